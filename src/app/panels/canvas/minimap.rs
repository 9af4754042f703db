//! A map in the canvas's corner, for a level that is larger than what is shown.

use egui::{Mesh, Rect, Sense, Stroke, StrokeKind, Ui, Vec2, vec2};

use crate::app::paint::Projection;
use crate::app::theme::{self, colour};
use crate::app::workbench::Workbench;
use crate::scene::Colour;

const LARGEST: Vec2 = vec2(220.0, 150.0);
const MOST_DOTS: usize = 4000;

pub fn show(ui: &mut Ui, canvas: Projection, bench: &mut Workbench) {
    let (level, game) = (&bench.editor.snapshot().level, bench.game());
    let (all, view) = (level.area(game), canvas.view.rect());
    if !level.exceeds_view() || view.union(all) == view || canvas.screen.size().min_elem() < 240.0 {
        return;
    }
    let size = Projection::letterboxed(all.into(), Rect::from_min_size(egui::Pos2::ZERO, LARGEST)).screen.size();
    let map = Projection {
        view: all.into(),
        screen: Rect::from_min_size(canvas.screen.right_top() + vec2(-size.x - 14.0, 28.0), size),
    };
    let response = ui.interact(map.screen.expand(4.0), ui.scope_id().with("minimap"), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Image, true, "Minimap"));

    let painter = ui.painter().with_clip_rect(response.rect);
    painter.rect(response.rect, 4, colour(Colour::NIGHT), Stroke::new(1.0, theme::of(ui).edge), StrokeKind::Inside);
    let mut dots = Mesh::default();
    let mut dot = |rect: Rect, least: f32, fill| {
        dots.add_colored_rect(Rect::from_center_size(rect.center(), rect.size().max(Vec2::splat(least))), colour(fill))
    };
    for entity in level.entities.iter().step_by(level.entities.len() / MOST_DOTS + 1) {
        dot(map.rect(entity.rect(game)), 1.5, if game[entity.kind].is_obstacle() { Colour::DIM } else { Colour::ROSE });
    }
    if bench.editor.snapshot().shows_gate() {
        dot(map.rect(level.gate_area(game)), 5.0, Colour::VIOLET);
    }
    bench
        .editor
        .snapshot()
        .world
        .player()
        .into_iter()
        .for_each(|player| dot(map.rect(player.body(game)), 5.0, Colour::MINT));
    painter.add(dots);
    painter.rect_stroke(
        map.rect(canvas.view).intersect(map.screen).expand(1.0),
        0,
        Stroke::new(1.0, colour(Colour::GOLD)),
        StrokeKind::Middle,
    );

    if let Some(position) = response.interact_pointer_pos() {
        bench.camera.look_at(map.to_world(map.screen.clamp(position)));
        ui.ctx().request_repaint();
    }
}
