//! All that has happened in the run, of the sorts that the user asks for.

use egui::{ScrollArea, TextWrapMode, Ui};

use super::log::event_row;
use crate::app::common::theme;
use crate::geom::Tick;
use crate::session::Session;
use crate::sim::Event;
use crate::timeline::{Timeline, Trigger, Triggers};

#[derive(Default)]
pub struct State {
    /// With none, every event is listed.
    sorts: Triggers,
    listed: Option<(Source, Vec<(Tick, Event)>)>,
}

/// All that the list depends on.
#[derive(PartialEq)]
struct Source {
    sorts: Triggers,
    revision: u64,
    counts: [usize; 2],
    newest: [Option<(Tick, Event)>; 2],
}

impl State {
    fn events_of(&mut self, timeline: &Timeline) -> &[(Tick, Event)] {
        let sorts = self.sorts & Trigger::of_game(timeline.game());
        let lists = [timeline.journal(), timeline.noted()];
        let source = Source {
            sorts,
            revision: timeline.revision(),
            counts: lists.map(<[_]>::len),
            newest: lists.map(|list| list.last().copied()),
        };
        self.listed.take_if(|(old, _)| *old != source);
        let (_, events) = self.listed.get_or_insert_with(|| {
            let mut events = timeline.happenings();
            events
                .retain(|(_, event)| sorts.is_empty() || sorts.iter().any(|sort| sort.subjects_of(event)[0].is_some()));
            (source, events)
        });
        events
    }
}

pub fn show(ui: &mut Ui, state: &mut State, play: &mut Session) {
    let timeline = play.timeline();
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::vec2(2.0, 2.0);
        if ui.selectable_label(state.sorts.is_empty(), "All").clicked() {
            state.sorts.clear();
        }
        for sort in Trigger::of_game(timeline.game()) & Trigger::OF_EVENTS {
            if ui.selectable_label(state.sorts.contains(sort), sort.name()).clicked() {
                state.sorts ^= sort;
            }
        }
    });
    let events = state.events_of(timeline);
    if events.is_empty() {
        return theme::hint(ui, "Nothing like this has happened yet.");
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
    let mut clicked = None;
    let area =
        ScrollArea::both().auto_shrink(false).min_scrolled_height(theme::SHORTEST_SCROLLED).stick_to_bottom(true);
    area.show_rows(ui, ui.spacing().interact_size.y, events.len(), |ui, shown| {
        for &(tick, event) in &events[shown] {
            if event_row(ui, tick, &event, timeline).clicked() {
                clicked = Some((tick, event));
            }
        }
    });
    if let Some((tick, event)) = clicked {
        play.explain(tick, &event);
    }
}
