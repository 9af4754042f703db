//! What the run stops on.

use egui::{Button, DragValue, Ui};

use super::{Body, Panel, command_button};
use crate::app::play::Play;
use crate::app::{Command, Mode, theme};
use crate::geom::Tick;
use crate::timeline::Trigger;

pub const PANEL: Panel = Panel {
    title: "Breakpoints",
    modes: &[Mode::Play],
    body: Body::Form,
    show: |ui, app| show(ui, app.play, app.commands),
};

fn show(ui: &mut Ui, play: &mut Play, commands: &mut Vec<Command>) {
    ui.weak("Stop, going either way, on:");
    for trigger in [Trigger::Damage, Trigger::Death, Trigger::StateChange, Trigger::Rebound, Trigger::HealthBelow] {
        ui.horizontal(|ui| {
            ui.checkbox(&mut play.triggers.armed[trigger as usize], trigger.name());
            if trigger == Trigger::HealthBelow {
                ui.add(DragValue::new(&mut play.triggers.health_below).range(1..=u16::MAX));
            }
        });
    }
    ui.separator();

    let (is_armed, now) = (play.breakpoints().any_armed(), play.timeline().now());
    ui.horizontal_wrapped(|ui| {
        ui.radio_value(&mut play.breaks_on_selected_only, false, "For any entity");
        ui.radio_value(&mut play.breaks_on_selected_only, true, "For the selected one");
        command_button(ui, Button::new("⏴ Previous"), is_armed && now > Tick::START, Command::PreviousBreak, commands);
        command_button(
            ui,
            Button::new("Next ⏵"),
            is_armed && now < play.timeline().end(),
            Command::NextBreak,
            commands,
        );
    });
    if play.breaks_on_selected_only && play.selected.is_none() {
        ui.colored_label(theme::of(ui).warning, "Nothing is selected, so nothing stops the run.");
    }
}
