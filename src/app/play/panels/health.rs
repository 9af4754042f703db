//! A bar for each living thing.

use egui::{Align2, FontId, Role, ScrollArea, Sense, Stroke, StrokeKind, Ui, WidgetInfo, vec2};

use crate::app::common::theme;
use crate::scene::{health_colour, health_percent};
use crate::session::Session;

const ROW_HEIGHT: f32 = 32.0;

pub fn show(ui: &mut Ui, play: &mut Session) {
    let moment = play.moment();
    let mut selected = play.debugger.selected;
    ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW_HEIGHT, moment.world.actor_count(), |ui, shown| {
        for actor in moment.world.actors().skip(shown.start).take(shown.len()) {
            let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::CLICK);
            let name = play.timeline().start().name_of(actor.who());
            let full = actor.full_health(moment.game);
            let gained =
                moment.previous.actor(actor.id).map_or(0, |before| i32::from(actor.health) - i32::from(before.health));
            let change = (gained != 0 && play.is_paused()).then(|| format!("{gained:+}   "));
            let figure = format!("{}{}/{full}", change.as_deref().unwrap_or_default(), actor.health);
            response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("{name}: {figure}")));
            if response.clicked() {
                selected = Some(actor.id);
            }

            let painter = ui.painter();
            let inner = rect.shrink2(vec2(4.0, 3.0));
            let font = FontId::proportional(13.0);
            if selected == Some(actor.id) {
                painter.rect(rect, 4, theme::of(ui).raised, Stroke::new(1.0, theme::of(ui).accent), StrokeKind::Inside);
            }
            painter.text(inner.left_top(), Align2::LEFT_TOP, name, font.clone(), theme::of(ui).text);
            painter.text(
                inner.right_top(),
                Align2::RIGHT_TOP,
                figure,
                font,
                if change.is_some() { theme::of(ui).warning } else { theme::of(ui).text },
            );
            let track = inner.with_min_y(inner.max.y - 8.0);
            let percent = health_percent(actor, moment.game);
            painter.rect_filled(track, 4, theme::of(ui).backdrop);
            let filled = track.with_max_x(track.min.x + track.width() * percent as f32 / 100.0);
            painter.rect_filled(filled, 4, theme::colour(health_colour(percent)));
        }
    });
    play.debugger.selected = selected;
}
