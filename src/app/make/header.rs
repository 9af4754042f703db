//! What stands over both panels: saving, reverting, and why a change was refused.

use egui::{Button, Ui};

use crate::app::common::open_game::OpenGame;
use crate::app::common::widgets::command_button;
use crate::app::common::{Command, theme};

pub(super) fn buttons(ui: &mut Ui, open: &OpenGame, commands: &mut Vec<Command>) {
    if open.package.folder().is_some() {
        command_button(ui, Button::new("Save the game"), open.is_modified(), Command::SaveDefinition, commands);
    } else {
        command_button(ui, Button::new("Make my own copy…"), true, Command::OwnCopy, commands);
    }
    command_button(ui, Button::new("Revert"), open.is_modified(), Command::RevertDefinition, commands);
}

/// They are at the foot, so that the fields stay put when one comes or goes.
pub(super) fn complaints(ui: &mut Ui, open: &OpenGame) {
    if !open.is_in_conflict && open.mistake.is_none() {
        return;
    }
    let frame = egui::Frame::new().inner_margin(egui::Margin { top: 6, ..Default::default() });
    egui::Panel::bottom(ui.scope_id().with("complaints")).frame(frame).show(ui, |ui| {
        if open.is_in_conflict {
            let words = "game.toml has changed on disk. Revert loads it, and saving sets it aside.";
            ui.colored_label(theme::of(ui).warning, words);
        }
        if let Some(mistake) = &open.mistake {
            ui.colored_label(theme::of(ui).error, mistake);
        }
    });
}
