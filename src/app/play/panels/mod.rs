//! The panels that show a run.

pub mod breakpoints;
pub mod compare;
pub mod diorama;
pub mod events;
pub mod game;
pub mod health;
pub mod inspector;
pub mod log;
mod marks;
pub mod plots;
pub mod states;
pub mod stepper;
pub mod timeline;
pub mod timescale;

use egui::Ui;

use crate::app::common::Command;
use crate::app::common::widgets::command_button;
use crate::session::Session;

/// A [`command_button`] that is enabled when the run allows its command.
fn run_button(ui: &mut Ui, button: egui::Button, command: Command, play: &Session, commands: &mut Vec<Command>) {
    command_button(ui, button, command.suits_run(play) != Some(false), command, commands);
}
