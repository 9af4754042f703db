//! The tick number, and the buttons that pause and step.

use egui::{Button, Label, RichText, Ui};

use super::run_button;
use crate::app::common::Command;
use crate::app::common::field::Number;
use crate::session::Session;

pub struct State {
    ticks: u32,
}

impl Default for State {
    fn default() -> Self {
        Self { ticks: 10 }
    }
}

pub fn show(ui: &mut Ui, state: &mut State, play: &mut Session, commands: &mut Vec<Command>) {
    let now = play.timeline().now();
    ui.horizontal(|ui| {
        ui.label(RichText::new(format!("Tick {now}")).size(18.0).strong());
        ui.weak(format!("{:.2} s", now.seconds()));
        ui.add(Label::new(RichText::new(next_keys(play)).weak()).truncate());
    });
    ui.horizontal_wrapped(|ui| {
        let label = if play.is_paused() { "Play on (F9)" } else { "Pause (F9)" };
        run_button(ui, Button::new(label).min_size([92.0, 0.0].into()), Command::Pause, play, commands);
        run_button(ui, Button::new("Step (F10)"), Command::Step, play, commands);
        run_button(ui, Button::new("Step back"), Command::StepBack, play, commands);
        if ui.button("Step N").clicked() {
            play.step(state.ticks);
        }
        Number::new(state.ticks, 1..=1_000_000).edit(ui, "ticks", &mut state.ticks);
    });
}

fn next_keys(play: &Session) -> String {
    let (controls, is_recorded) = play.next_controls();
    let held_by = |player: usize, prefix: &'static str| {
        controls.of_player(player).held().iter().map(move |action| format!("{prefix}{}", action.name()))
    };
    let keys: Vec<String> = held_by(0, "").chain(held_by(1, "P2 ")).collect();
    let keys = if keys.is_empty() { "none".into() } else { keys.join(" + ") };
    format!("Next keys: {keys}{}", if is_recorded { ", as recorded" } else { "" })
}
