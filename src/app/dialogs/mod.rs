//! Modal dialogs. At most one is open, and Escape always takes the choice that loses nothing.

mod command_palette;
mod file_chooser;
mod shortcuts;

use command_palette::CommandPalette;
use egui::{Frame, Id, Modal, Ui};
pub use file_chooser::Chooser;

use super::files::Purpose;
use super::{App, Command, theme};
use crate::store::Recovered;

pub enum Dialog {
    /// This command would drop edits.
    Unsaved(Command),
    /// This command would drop changes to the game's numbers.
    UnsavedTuning(Command),
    /// Quitting would cancel a GIF.
    UnfinishedExport,
    /// Saving would overwrite another program's change. With what to do after a save.
    Conflict(Option<Command>),
    /// Offers the first; the others follow.
    Recover(Vec<Recovered>),
    Chooser(Chooser),
    CommandPalette(CommandPalette),
    Shortcuts,
}

impl App {
    pub(super) fn show_dialog(&mut self, ctx: &egui::Context) {
        let Some(dialog) = self.dialog.take() else { return };
        let id = Id::unique(("dialog", std::mem::discriminant(&dialog)));
        let mut modal = Modal::new(id).frame(Frame::popup(&ctx.global_style()).inner_margin(16));

        if matches!(dialog, Dialog::CommandPalette(_)) {
            modal = modal.area(Modal::default_area(id).anchor(egui::Align2::CENTER_TOP, [0.0, 70.0]));
        }
        let response = modal.show(ctx, |ui| self.dialog_contents(dialog, ui));
        let is_dismissed = response.should_close();
        // What was chosen may have opened another dialog.
        self.dialog = self.dialog.take().or(response.inner.filter(|_| !is_dismissed));
        if self.dialog.is_none() {
            ctx.request_repaint();
        }
    }

    /// Gives the dialog back if it stays open.
    fn dialog_contents(&mut self, dialog: Dialog, ui: &mut Ui) -> Option<Dialog> {
        let (ctx, name) = (ui.ctx().clone(), self.workbench.origin().file_name());
        match dialog {
            Dialog::Unsaved(command) => {
                let text = format!("{name} has edits that are not saved.");
                match ask(ui, "Save your edits?", &text, &["Save", "Discard Edits", "Cancel"]) {
                    Some(0) => self.save(Some(command), &ctx),
                    Some(1) => self.apply(command, &ctx),
                    Some(_) => {}
                    None => return Some(Dialog::Unsaved(command)),
                }
            }
            Dialog::UnsavedTuning(command) => {
                match ask(
                    ui,
                    "Save your tuning?",
                    "The game's numbers have changes that are not saved.",
                    &["Save", "Discard Tuning", "Cancel"],
                ) {
                    Some(0) if self.save_tuning(&ctx) => self.commands.push(command),
                    Some(1) => self.commands.extend([Command::RevertTuning, command]),
                    Some(_) => {}
                    None => return Some(Dialog::UnsavedTuning(command)),
                }
            }
            Dialog::UnfinishedExport => {
                let answer = ask(
                    ui,
                    "Finishing the GIF",
                    "The program will quit once it is exported.",
                    &["Keep Working", "Quit Without It"],
                );
                match answer {
                    Some(1) => self.files.exporting = None,
                    Some(_) => return None,
                    None if self.files.exporting.is_some() => return Some(Dialog::UnfinishedExport),
                    None => {}
                }
                self.commands.push(Command::Quit);
            }
            Dialog::Conflict(then) => {
                let text = format!(
                    "Another program has changed {name} since it was opened. Saving would replace that change."
                );
                match ask(ui, "The file has changed", &text, &["Save As…", "Overwrite Theirs", "Cancel"]) {
                    Some(0) => self.choose_file(Purpose::SaveLevel(then), &ctx),
                    Some(1) => self.use_file(Purpose::SaveLevel(then), self.workbench.origin().path()?.into(), &ctx),
                    Some(_) => {}
                    None => return Some(Dialog::Conflict(then)),
                }
            }
            Dialog::Recover(mut orphans) => {
                let work = orphans.first()?;
                let name =
                    work.file.as_ref().map_or_else(|| work.name.clone(), |file| file.path().display().to_string());
                let text = format!("The program ended while {name} had edits that were not saved.");
                match ask(ui, "Recover unsaved work?", &text, &["Recover", "Discard", "Ask Next Time"]) {
                    Some(0) => {
                        self.workbench.recover(orphans.remove(0));
                        self.enter_editor();
                        return None;
                    }
                    Some(1) => orphans.remove(0).recovery.discard(),
                    Some(_) => drop(orphans.remove(0)),
                    None => {}
                }
                return (!orphans.is_empty()).then_some(Dialog::Recover(orphans));
            }
            Dialog::Chooser(mut chooser) => match chooser.show(ui) {
                Some(Some(path)) => self.use_file(chooser.purpose, path, &ctx),
                Some(None) => {}
                None => return Some(Dialog::Chooser(chooser)),
            },
            Dialog::CommandPalette(mut palette) => match palette.show(ui, |command| self.can(command)) {
                Some(command) => self.commands.push(command),
                None => return Some(Dialog::CommandPalette(palette)),
            },
            Dialog::Shortcuts => {
                return (!shortcuts::show(ui, self.user.keymap(), self.user.words())).then_some(Dialog::Shortcuts);
            }
        }
        None
    }
}

/// A question with buttons. Gives the index of the one pressed; Enter presses the first.
fn ask(ui: &mut Ui, heading: &str, text: &str, answers: &[&str]) -> Option<usize> {
    ui.set_width(390.0);
    ui.heading(heading);
    ui.add_space(4.0);
    ui.label(text);
    ui.add_space(10.0);
    let is_entered =
        ui.input(|input| input.key_pressed(egui::Key::Enter)) && ui.memory(|memory| memory.focused().is_none());
    let mut pressed = (is_entered && !ui.is_sizing_pass()).then_some(0);
    ui.horizontal(|ui| {
        for (index, &answer) in answers.iter().enumerate() {
            if if index == 0 { theme::main_button(ui, answer) } else { ui.button(answer) }.clicked() {
                pressed = Some(index);
            }
        }
    });
    pressed
}
