//! Where the panels are until the user moves them. One that is not here opens afloat.

use crate::app::Mode;
use crate::app::panels::*;
use crate::profile::{Layout, Pane};

pub(super) fn default_layout(mode: Mode) -> Layout {
    Layout { docked: if mode == Mode::Play { for_playing() } else { for_editing() }, floating: Vec::new() }
}

fn for_playing() -> Pane {
    let time = tabs(&[stepper::PANEL, timescale::PANEL]);
    let everyone = tabs(&[states::PANEL, health::PANEL, entities::PANEL]);
    let selected = tabs(&[inspector::PANEL, plots::PANEL, kinds::PANEL, performance::PANEL]);
    let events = tabs(&[log::PANEL, breakpoints::PANEL]);
    beside(
        0.66,
        stacked(0.76, tabs(&[game::PANEL]), tabs(&[timeline::PANEL])),
        stacked(0.135, time, stacked(0.32, everyone, stacked(0.52, selected, events))),
    )
}

fn for_editing() -> Pane {
    let sources = stacked(0.45, tabs(&[palette::PANEL]), tabs(&[levels::PANEL]));
    let level = stacked(0.88, tabs(&[canvas::PANEL]), tabs(&[problems::PANEL]));
    let details = tabs(&[properties::PANEL, entities::PANEL, history::PANEL]);
    let judgement = tabs(&[verdict::PANEL, difficulty::PANEL, kinds::PANEL]);
    beside(0.135, sources, beside(0.76, level, stacked(0.52, details, judgement)))
}

fn tabs(panels: &[Panel]) -> Pane {
    Pane::Tabs { panels: panels.iter().map(|panel| panel.title.into()).collect(), active: 0 }
}

fn beside(share: f32, left: Pane, right: Pane) -> Pane {
    Pane::Beside { share, panes: Box::new([left, right]) }
}

fn stacked(share: f32, upper: Pane, lower: Pane) -> Pane {
    Pane::Stacked { share, panes: Box::new([upper, lower]) }
}
