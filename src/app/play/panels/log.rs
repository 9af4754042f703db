//! The log. Clicking a line shows why it happened.

use egui::{Button, Response, RichText, ScrollArea, TextWrapMode, Ui};

use crate::app::common::theme;
use crate::geom::Tick;
use crate::session::Session;
use crate::sim::Event;
use crate::timeline::Timeline;

pub fn show(ui: &mut Ui, play: &mut Session) {
    let timeline = play.timeline();
    let earlier = play.debugger.earlier_log();
    let lines = earlier.len() + timeline.journal().len();
    if lines == 0 {
        return theme::hint(
            ui,
            "Hits and changes of timescale appear here. Click one to go to its tick and see why it happened.",
        );
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
    let mut clicked = None;
    let area = ScrollArea::both().auto_shrink(false).stick_to_bottom(true);
    area.show_rows(ui, ui.spacing().interact_size.y, lines, |ui, shown| {
        for index in shown {
            let Some(&(tick, event)) = index.checked_sub(earlier.len()).map(|index| &timeline.journal()[index]) else {
                ui.add_enabled(false, Button::selectable(false, &earlier[index]))
                    .on_disabled_hover_text("From an earlier run");
                continue;
            };
            if event_row(ui, tick, &event, timeline).clicked() {
                clicked = Some((tick, event));
            }
        }
    });
    if let Some((tick, event)) = clicked {
        play.explain(tick, &event);
    }
}

/// It is faint until the run has come to it.
pub(super) fn event_row(ui: &mut Ui, tick: Tick, event: &Event, timeline: &Timeline) -> Response {
    let number = RichText::new(format!("{:>5}", tick.0)).monospace().size(11.0).color(theme::of(ui).warning);
    let words = RichText::new(timeline.words_for(event));
    let words = if tick > timeline.now() { words.weak() } else { words };
    ui.add(Button::selectable(tick == timeline.now(), (number, words)))
}
