//! How long the last frames and ticks took.

use std::collections::VecDeque;
use std::time::Duration;

use egui::Ui;
use egui_plot::Line;

use crate::app::common::plot::still_plot;
use crate::app::common::theme;

const MOST_SAMPLES: usize = 300;

/// In milliseconds, the oldest first.
#[derive(Default)]
pub struct State {
    frames: VecDeque<f64>,
    ticks: VecDeque<f64>,
}

impl State {
    pub fn note(&mut self, frame: Option<Duration>, tick: Option<Duration>) {
        for (samples, cost) in [(&mut self.frames, frame), (&mut self.ticks, tick)] {
            samples.extend(cost.map(|cost| cost.as_secs_f64() * 1000.0));
            samples.drain(..samples.len().saturating_sub(MOST_SAMPLES));
        }
    }
}

/// It never asks for a frame itself, so watching it does not keep the window busy.
pub fn show(ui: &mut Ui, state: &State) {
    let colours = theme::of(ui);
    let height = (ui.available_height() / 2.0 - 28.0).max(30.0);
    for (name, samples, colour, about) in [
        ("Frame", &state.frames, colours.cool, "The window's CPU time, with its ticks and its drawing"),
        ("Tick", &state.ticks, colours.good, "The rules, the checksum and the history. Play a level to see it"),
    ] {
        let mut sorted = Vec::from(samples.clone());
        sorted.sort_by(f64::total_cmp);
        let Some((median, most)) = sorted.get(sorted.len() / 2).zip(sorted.last()) else {
            theme::hint(ui, format!("{name}: {about}."));
            continue;
        };
        ui.label(format!("{name}: median {median:.3} ms, longest {most:.3} ms")).on_hover_text(about);
        let points: Vec<_> = samples.iter().enumerate().map(|(index, &cost)| [index as f64, cost]).collect();
        let plot =
            still_plot(name).height(height).include_y(0.0).include_x(MOST_SAMPLES as f64).show_axes([false, true]);
        plot.show(ui, |plot| plot.line(Line::new(name, points).color(colour).allow_band(false)));
    }
}
