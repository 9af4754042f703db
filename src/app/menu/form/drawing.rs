//! The cover over the window, and the lettering on it.

use egui::text::LayoutJob;
use egui::{Align, Align2, Color32, FontId, Id, Pos2, Rect, Role, Sense, Shape, Stroke, Ui, WidgetInfo, vec2};

use super::ROW_WIDTH;
use crate::app::common::paint::lay_out_to_fit;
use crate::app::common::{fonts, theme};

pub fn show_progress(ctx: &egui::Context, label: &str, fraction: f32) {
    ctx.request_repaint_after_secs(0.05);
    cover(ctx, 1.0, |ui, unit| {
        let bar = Rect::from_center_size(ctx.content_rect().center(), vec2(360.0, 8.0) * unit);
        write(
            ui,
            bar.translate(vec2(0.0, -36.0 * unit)),
            Align::Center,
            label,
            display(32.0 * unit),
            theme::of(ctx).text,
        );
        ui.painter().rect_filled(bar, 4, theme::of(ctx).raised);
        ui.painter().rect_filled(
            bar.with_max_x(bar.left() + bar.width() * fraction.min(1.0)),
            4,
            theme::of(ctx).accent,
        );
    });
}

/// Hides the window, and keeps the pointer from what is in it. `contents` is given the unit of size.
pub(super) fn cover<T>(ctx: &egui::Context, opacity: f32, contents: impl FnOnce(&mut Ui, f32) -> T) -> T {
    let window = ctx.content_rect();
    // The window is measured in points, which the player's choice of scale has made larger.
    let fitted = (window.size() / vec2(1024.0, 768.0)).min_elem() * ctx.zoom_factor();
    // On a phone, rows that a thumb can hit are worth some scrolling.
    let least = if ctx.input(|input| input.has_touch_screen()) { 0.75 } else { 0.0 };
    let unit = fitted.max(least).min(window.width() / ROW_WIDTH).max(0.3);
    let area = egui::Area::new(Id::unique("players' menu"))
        .order(egui::Order::Foreground)
        .fixed_pos(window.min)
        .default_size(window.size())
        .fade_in(false);
    let shown = area.show(ctx, |ui| {
        ui.painter().rect_filled(window, 0, theme::of(ctx).backdrop.gamma_multiply(opacity));
        ui.allocate_rect(window, Sense::CLICK | Sense::DRAG);
        contents(ui, unit)
    });
    shown.inner
}

pub(super) fn display(size: f32) -> FontId {
    FontId::new(size, fonts::display_family())
}

/// Text that is no part of a button, which a screen reader is told of.
pub(super) fn write(ui: &Ui, room: Rect, align: Align, text: &str, font: FontId, ink: Color32) {
    if !text.is_empty() {
        let id = Id::unique(("menu text", room.min.x as i32, room.min.y as i32));
        ui.interact(room, id, Sense::hover()).widget_info(|| WidgetInfo::labeled(Role::Label, true, text));
        draw(ui, room, align, text, font, ink);
    }
}

pub(super) fn draw(ui: &Ui, room: Rect, align: Align, text: &str, font: FontId, ink: Color32) {
    let galley = lay_out_to_fit(ui.painter(), &fonts::drawable(ui, text), font, room.width());
    ui.painter().galley(Align2([align, Align::Center]).align_size_within_rect(galley.size(), room).min, galley, ink);
}

/// Centred lines, as many as the text needs and `room` holds.
pub(super) fn wrap(ui: &Ui, room: Rect, text: &str, font: FontId, ink: Color32) {
    let rows = (room.height() / (1.15 * font.size)) as usize;
    let mut job = LayoutJob::simple(fonts::drawable(ui, text), font, ink, room.width());
    job.halign = Align::Center;
    job.wrap.max_rows = rows.max(1);
    let galley = ui.painter().layout_job(job);
    ui.painter().galley(room.center() - vec2(0.0, galley.size().y / 2.0), galley, ink);
    let id = Id::unique(("menu lines", room.min.x as i32, room.min.y as i32));
    ui.interact(room, id, Sense::empty()).widget_info(|| WidgetInfo::labeled(Role::Label, true, text));
}

/// A triangle that points right for a positive `size`.
pub(super) fn pointer(at: Pos2, size: f32, colour: Color32) -> Shape {
    let corners = [vec2(-0.7, -1.0), vec2(0.8, 0.0), vec2(-0.7, 1.0)].map(|corner| at + corner * size);
    Shape::convex_polygon(corners.into(), colour, Stroke::NONE)
}
