//! What the run stops on.

use egui::{Button, Grid, Ui};

use super::run_button;
use crate::app::common::field::Number;
use crate::app::common::{Command, theme};
use crate::session::Session;
use crate::timeline::Trigger;

pub fn show(ui: &mut Ui, play: &mut Session, commands: &mut Vec<Command>) {
    ui.weak("Stop, going either way, on:");
    let offered = Trigger::of_game(play.timeline().game());
    let triggers = &mut play.debugger.triggers;
    triggers.armed &= offered;
    Grid::new("triggers").show(ui, |ui| {
        for (index, trigger) in offered.iter().enumerate() {
            ui.horizontal(|ui| {
                if ui.checkbox(&mut triggers.armed.contains(trigger), trigger.name()).changed() {
                    triggers.armed ^= trigger;
                }
                if trigger == Trigger::HealthBelow {
                    Number::new(triggers.health_below, 1..=u16::MAX).edit(ui, "health", &mut triggers.health_below);
                }
            });
            if index % 2 == 1 {
                ui.end_row();
            }
        }
    });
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
