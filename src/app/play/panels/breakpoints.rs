//! What the run stops on.

use egui::{Button, Ui};

use super::run_button;
use crate::app::common::field::Number;
use crate::app::common::{Command, theme};
use crate::session::Session;
use crate::timeline::Trigger;

pub fn show(ui: &mut Ui, play: &mut Session, commands: &mut Vec<Command>) {
    ui.weak("Stop, going either way, on:");
    for trigger in [Trigger::Damage, Trigger::Death, Trigger::StateChange, Trigger::Rebound, Trigger::HealthBelow] {
        ui.horizontal(|ui| {
            ui.checkbox(&mut play.debugger.triggers.armed[trigger as usize], trigger.name());
            if trigger == Trigger::HealthBelow {
                Number::new(play.debugger.triggers.health_below, 1..=u16::MAX).edit(
                    ui,
                    "health",
                    &mut play.debugger.triggers.health_below,
                );
            }
        });
    }
    ui.separator();

    ui.horizontal_wrapped(|ui| {
        ui.radio_value(&mut play.debugger.breaks_on_selected_only, false, "For any entity");
        ui.radio_value(&mut play.debugger.breaks_on_selected_only, true, "For the selected one");
        run_button(ui, Button::new("⏴ Previous"), Command::PreviousBreak, play, commands);
        run_button(ui, Button::new("Next ⏵"), Command::NextBreak, play, commands);
    });
    if play.debugger.breaks_on_selected_only && play.debugger.selected.is_none() {
        ui.colored_label(theme::of(ui).warning, "Nothing is selected, so nothing stops the run.");
    }
}
