//! The one way in which a command that would lose something is carried out, quitting included.
//!
//! Each loss is asked about in turn. Nothing is given up until the last has been answered.

use crate::app::App;
use crate::app::common::Command;
use crate::app::shell::dialogs::{Decision, Dialog, Facts, Outcome};
use crate::app::shell::loss::{Loss, Pending};

impl App {
    /// Carries a command out, if it is available, once the user has answered for all that it would lose.
    pub(super) fn request(&mut self, command: Command, ctx: &egui::Context) {
        self.finish_saving(ctx);
        if command.replaces_level() && self.files.is_naming_a_level() && command != Command::Quit {
            self.notices.info("Finish or cancel the Save As dialog first.");
        } else if self.can(&command) {
            self.ask_or_apply(command, None, ctx);
        }
    }

    /// Goes on with a command whose loss has been saved, or given up.
    pub(super) fn go_on(&mut self, pending: Option<Pending>, ctx: &egui::Context) {
        if let Some(Pending { loss, command }) = pending {
            self.ask_or_apply(command, Some(loss), ctx);
        }
    }

    fn ask_or_apply(&mut self, command: Command, answered: Option<Loss>, ctx: &egui::Context) {
        match Loss::ALL.into_iter().find(|&loss| Some(loss) > answered && self.would_lose(loss, &command)) {
            Some(loss) => {
                self.workbench.editor.cancel_gesture();
                self.dialog = Some(Dialog::Loss(Pending { loss, command }));
            }
            None => self.apply(command, ctx),
        }
    }

    pub fn would_lose(&self, loss: Loss, command: &Command) -> bool {
        match loss {
            Loss::Export => *command == Command::Quit && self.files.exporting.is_some(),
            Loss::Game => command.replaces_game() && self.game.is_modified(),
            Loss::Run if *command == Command::RestartLevel => self.play.has_unsaved_changes(),
            Loss::Run => command.replaces_run() && self.main_play().has_unsaved_changes(),
            Loss::Edits => command.replaces_level() && self.workbench.is_modified(),
        }
    }

    pub(super) fn show_dialog(&mut self, ctx: &egui::Context) {
        let Some(dialog) = self.dialog.take() else { return };
        let facts = Facts {
            origin: self.workbench.origin(),
            game_title: &self.game.package.game.title,
            is_bundle: self.game.package.is_bundle(),
            is_exporting: self.files.exporting.is_some(),
            user: &self.user,
            is_available: &|command| self.can(command),
        };
        match dialog.show(ctx, &facts) {
            Outcome::Open(dialog) => self.dialog = Some(dialog),
            Outcome::Closed => ctx.request_repaint(),
            Outcome::Decided(decision) => {
                self.carry_out(decision, ctx);
                ctx.request_repaint();
            }
        }
    }

    fn carry_out(&mut self, decision: Decision, ctx: &egui::Context) {
        match decision {
            Decision::GoOn(pending) => self.go_on(Some(pending), ctx),
            Decision::SaveGame(pending) => self.save_definition(Some(pending)),
            Decision::SaveRecording(pending) => self.choose_recording_file(Some(pending), ctx),
            Decision::SaveLevel(pending) => self.save(Some(pending), ctx),
            Decision::MakeOwnCopy { title, folder, after } => self.make_own_copy(&title, &folder, after, ctx),
            Decision::AddPicture { picture, makes_a_kind } => self.add_picture(*picture, makes_a_kind, ctx),
            Decision::RecoverGame(work) => {
                if let Some(work) = work {
                    self.recover_game(work, ctx);
                }
                self.offer_recovery_of_levels();
            }
            Decision::OpenImported(plan) => self.open_imported(&plan, ctx),
            Decision::ChooseFile(purpose) => self.choose_file(purpose, ctx),
            Decision::UseFile(purpose, path) => self.use_file(purpose, path, ctx),
            Decision::Recover(work) => {
                self.workbench.recover(work);
                self.enter_editor();
            }
            Decision::CopyLink { link, address } => self.copy_link(&link, address, ctx),
            Decision::Command(command) => self.commands.push(command),
        }
    }

    pub(super) fn quit(&mut self, ctx: &egui::Context) {
        // The game that is kept is for one player.
        self.go_offline(ctx);
        if self.keep_progress() {
            self.workbench.give_up_edits();
            self.game.give_up_changes();
            self.store_settings(ctx);
            self.window.close(ctx);
        }
    }

    /// The window's close button is the command to quit, and no more.
    pub(super) fn answer_close_request(&mut self, ctx: &egui::Context) {
        if !ctx.input(|input| input.viewport().close_requested()) || self.window.may_close {
            return;
        }
        if ctx.current_pass_index() == 0 {
            self.request(Command::Quit, ctx);
        }
        if !self.window.may_close {
            self.window.stay_and_come_forward(ctx);
        }
    }

    /// The system can end the program with no time for questions, as on logging out. Then everything is kept.
    pub fn keep_everything(&mut self) {
        if !self.window.may_close {
            self.keep_progress();
            self.keep_unsaved_work();
        }
    }

    /// Says whether any is kept. There is nobody left to tell of a failure.
    pub fn keep_unsaved_work(&mut self) -> bool {
        self.workbench.finish_saving();
        let has_kept_level = self.workbench.is_modified() && self.workbench.keep_for_recovery().is_ok();
        let has_kept_game = self.game.is_modified() && self.game.keep_for_recovery().is_ok();
        has_kept_level || has_kept_game
    }
}
