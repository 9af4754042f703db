//! Modal dialogs. At most one is open, and Escape always takes the choice that loses nothing.

mod command_palette;
mod file_chooser;
mod shortcuts;

use std::path::PathBuf;

use command_palette::CommandPalette;
use egui::{Frame, Id, Modal, Ui};
pub use file_chooser::Chooser;

use super::files::Purpose;
use super::leaving::{Loss, Pending};
use super::{App, theme};
use crate::store::Recovered;

pub enum Dialog {
    /// A command would lose something.
    Loss(Pending),
    /// Saving would overwrite another program's change. Like the next, it has what to do after a save.
    Conflict(Option<Pending>),
    /// The level is built in, so no file of its own would change the game.
    BuiltInLevel(Option<Pending>),
    /// A file exists under a name that the system's dialog did not ask about.
    Replace(Purpose, PathBuf),
    /// Offers the first; the others follow.
    Recover(Vec<Recovered>),
    Chooser(Chooser),
    CommandPalette(CommandPalette),
    Shortcuts,
}

impl App {
    pub(super) fn show_dialog(&mut self, ctx: &egui::Context) {
        let Some(dialog) = self.dialog.take() else { return };
        let loss = if let Dialog::Loss(pending) = &dialog { Some(pending.loss as u8) } else { None };
        let id = Id::unique(("dialog", std::mem::discriminant(&dialog), loss));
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
            Dialog::Loss(pending) => return self.ask_about_loss(pending, ui),
            Dialog::BuiltInLevel(then) => {
                let title = &self.game.package.game.title;
                let text = format!(
                    "{name} is built into {title}. In your own copy of the game, it plays as you have edited it. \
                     A file by itself leaves the game as it is."
                );
                match ask(ui, "Make your own copy?", &text, &["Make My Own Copy", "Save as a File…", "Cancel"]) {
                    Some(0) => self.save_in_own_copy(then, &ctx),
                    Some(1) => self.choose_file(Purpose::SaveLevel(then), &ctx),
                    Some(_) => {}
                    None => return Some(Dialog::BuiltInLevel(then)),
                }
            }
            Dialog::Replace(purpose, path) => {
                let text = format!("{} exists already.", path.display());
                match ask(ui, "Replace the file?", &text, &["Choose Another Name…", "Replace", "Cancel"]) {
                    Some(0) => self.choose_file(purpose, &ctx),
                    Some(1) => self.use_file(purpose, path, &ctx),
                    Some(_) => {}
                    None => return Some(Dialog::Replace(purpose, path)),
                }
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

    fn ask_about_loss(&mut self, pending: Pending, ui: &mut Ui) -> Option<Dialog> {
        let (ctx, name) = (ui.ctx().clone(), self.workbench.origin().file_name());
        let answer = match pending.loss {
            Loss::Export if self.files.exporting.is_none() => Some(1),
            Loss::Export => {
                let text = "The program will quit once it is exported.";
                ask(ui, "Finishing the GIF", text, &["Keep Working", "Quit Without It"])
            }
            Loss::Tuning => {
                let text = "The game's numbers have changes that are not saved.";
                ask(ui, "Save your tuning?", text, &["Save", "Discard Tuning", "Cancel"])
            }
            Loss::Run => {
                let text = "The recording has been played on, poked or bookmarked since it was saved.";
                ask(ui, "Save the recording?", text, &["Save…", "Discard Changes", "Cancel"])
            }
            Loss::Edits => {
                let text = format!("{name} has edits that are not saved.");
                ask(ui, "Save your edits?", &text, &["Save", "Discard Edits", "Cancel"])
            }
        };
        match (answer, pending.loss) {
            (None, _) => return Some(Dialog::Loss(pending)),
            (Some(0), Loss::Tuning) if self.save_tuning(&ctx) => self.go_on(Some(pending), &ctx),
            (Some(0), Loss::Run) => self.choose_recording_file(Some(pending), &ctx),
            (Some(0), Loss::Edits) => self.save(Some(pending), &ctx),
            (Some(1), _) => self.go_on(Some(pending), &ctx),
            (Some(_), _) => {}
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
