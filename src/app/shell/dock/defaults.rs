//! Where the panels are until the user moves them. One that is not here opens afloat.

use crate::app::common::{Mode, Panel};
use crate::profile::{Layout, Pane};

pub(super) fn default_layout(mode: Mode) -> Layout {
    Layout { docked: if mode == Mode::Play { for_playing() } else { for_editing() }, floating: Vec::new() }
}

fn for_playing() -> Pane {
    let time = tabs(&[Panel::Stepper, Panel::Timescale]);
    let everyone = tabs(&[Panel::States, Panel::Health, Panel::Entities]);
    let selected = tabs(&[Panel::Inspector, Panel::Plots, Panel::Kinds]);
    let events = tabs(&[Panel::Log, Panel::Events, Panel::Breakpoints, Panel::Compare]);
    beside(
        0.66,
        stacked(0.69, tabs(&[Panel::Game]), tabs(&[Panel::Timeline])),
        stacked(0.125, time, stacked(0.26, everyone, stacked(0.52, selected, events))),
    )
}

fn for_editing() -> Pane {
    let sources = tabs(&[Panel::Palette, Panel::Levels]);
    let level = stacked(0.88, tabs(&[Panel::Canvas, Panel::Kinds, Panel::Setup]), tabs(&[Panel::Problems]));
    let details = tabs(&[Panel::Properties, Panel::Entities, Panel::History]);
    let judgement = tabs(&[Panel::Verdict, Panel::Difficulty]);
    beside(0.175, sources, beside(0.755, level, stacked(0.52, details, judgement)))
}

fn tabs(panels: &[Panel]) -> Pane {
    Pane::Tabs { panels: panels.iter().map(|panel| panel.title().into()).collect(), active: 0 }
}

fn beside(share: f32, left: Pane, right: Pane) -> Pane {
    Pane::Beside { share, panes: Box::new([left, right]) }
}

fn stacked(share: f32, upper: Pane, lower: Pane) -> Pane {
    Pane::Stacked { share, panes: Box::new([upper, lower]) }
}
