//! The tick number, and the buttons that pause and step.

use egui::{Button, DragValue, RichText, Ui};

use super::{Body, Panel};
use crate::app::play::Play;
use crate::app::{Mode, theme};
use crate::geom::Tick;

pub const PANEL: Panel = Panel {
    title: "Frame stepper",
    modes: &[Mode::Play],
    body: Body::Form,
    show: |ui, app| show(ui, &mut app.states.stepper, app.play),
};

pub struct State {
    ticks: u32,
}

impl Default for State {
    fn default() -> Self {
        Self { ticks: 10 }
    }
}

fn show(ui: &mut Ui, state: &mut State, play: &mut Play) {
    let now = play.timeline().now();
    ui.horizontal(|ui| {
        ui.label(RichText::new(format!("Tick {now}")).size(18.0).strong());
        ui.weak(format!("{:.2} s", now.seconds()));
    });
    ui.horizontal_wrapped(|ui| {
        let label = if play.is_paused() { "Play on (F9)" } else { "Pause (F9)" };
        if ui.add(Button::new(label).min_size([92.0, 0.0].into())).clicked() {
            play.toggle_pause();
        }
        if ui.button("Step (F10)").clicked() {
            play.step(1);
        }
        if ui.add_enabled(now > Tick::START, Button::new("Step back")).on_hover_text("Shift+F10").clicked() {
            play.go_to(now.previous());
        }
        if ui.button("Step N").clicked() {
            play.step(state.ticks);
        }
        ui.add(DragValue::new(&mut state.ticks).range(1..=1_000_000));
    });
    let keys: Vec<_> = play.next_controls().held().iter().map(|action| action.name()).collect();
    theme::hint(
        ui,
        match keys.as_slice() {
            [] if now < play.timeline().end() => "Next keys: as recorded".into(),
            [] => "Next keys: none".into(),
            keys => format!("Next keys: {}", keys.join(" + ")),
        },
    );
}
