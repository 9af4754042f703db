//! Brings the run, the editor and the player's words in line when the open game is changed or replaced.

use std::path::{Path, PathBuf};

use crate::app::App;
use crate::app::common::command::Beginning;
use crate::app::common::open_game::OpenGame;
use crate::app::common::{Mode, Panel, fonts};
use crate::app::edit::workbench::Workbench;
use crate::app::shell::dialogs::AfterCopy;
use crate::app::shell::loss::Pending;
use crate::content::making::Rename;
use crate::scene::Art;
use crate::session::{Session, fresh_seed};
use crate::store::{GameFiles, GameRecovery, Origin, Package, RecoveredGame, Recovery};

impl App {
    /// It is a step of the history, so the changes can be had back.
    pub(super) fn revert_definition(&mut self, ctx: &egui::Context) {
        let saved = self.game.saved_definition().clone();
        if let Err(cause) = self.step_to("Revert the game".into(), &saved, None, ctx) {
            self.notices.error(cause);
        }
        self.reload_game(ctx);
    }

    pub(super) fn reload_game_when_due(&mut self, ctx: &egui::Context) {
        if !self.is_online() && self.game.is_due_for_reload(ctx) {
            self.reload_game(ctx);
        }
    }

    pub(super) fn reload_game(&mut self, ctx: &egui::Context) {
        self.game.reload(ctx, &mut self.notices);
        self.pass_on_files();
    }

    pub(super) fn has_game_to_save(&self) -> bool {
        self.game.is_modified() && self.game.package.folder().is_some()
    }

    /// A built-in game has no file, so the maker is offered a copy that has.
    pub(super) fn save_definition(&mut self, then: Option<Pending>) {
        if self.game.package.folder().is_none() {
            self.offer_own_copy(AfterCopy::GoOn(then));
        } else if self.game.save(&mut self.notices) {
            self.go_on(then, &self.ctx.clone());
        }
    }

    pub(super) fn start_game(&mut self, template: &str, title: &str, folder: &Path, ctx: &egui::Context) {
        let Some(template) = Package::template(template) else { return };
        let package = match template.copy_to(folder, title, None, &self.working_folder) {
            Ok(package) => package,
            Err(error) => return self.notices.error(format!("The game was not made. {error}")),
        };
        if self.switch_game(package.source(), Beginning::Campaign, ctx) {
            self.switch_to_editing();
            self.docks.reveal(Mode::Edit, Panel::Canvas);
            self.notices.info(format!("Made {title} in {}. F5 plays it, and F4 lists it.", folder.display()));
        }
    }

    pub(super) fn recover_game(&mut self, work: RecoveredGame, ctx: &egui::Context) {
        match self.game.recover(ctx, work) {
            Ok(()) => self.pass_on_definition(None),
            Err(cause) => self.notices.error(format!("The changes to the game could not be recovered: {cause}")),
        }
    }

    /// Says whether that game is open now.
    pub(super) fn switch_game(&mut self, name_or_folder: &Path, beginning: Beginning, ctx: &egui::Context) -> bool {
        let Some((package, art, res)) = self.open_game(name_or_folder) else { return false };
        if !self.keep_progress() {
            return false;
        }
        // The cache lets go of a host's game in time, so that stays out of the cabinet.
        let is_own = |folder: &&Path| !self.folders.games_received().iter().any(|received| received == folder);
        if let Some(folder) = package.path().filter(is_own) {
            self.settings.add_game_folder(folder);
        }
        self.take_up_game(package, art, res, ctx);
        self.offer_recovery();
        self.begin(beginning, ctx);
        true
    }

    /// With its pictures, and the folder of `--res` if that is for this game. A failure is shown.
    pub(super) fn open_game(&mut self, name_or_folder: &Path) -> Option<(Package, Art, Option<PathBuf>)> {
        let res = self.res.as_ref().filter(|(game, _)| game == name_or_folder).map(|(_, folder)| folder.clone());
        let opened = Package::open(name_or_folder)
            .and_then(|package| Ok((package.art_with_stand_ins(res.as_deref())?, package)));
        let (art, package) = opened.inspect_err(|error| self.notices.error(error)).ok()?;
        Some((package, art, res))
    }

    /// Puts a game in place of the open one, at its title screen. Gives the session that was being played.
    pub(super) fn take_up_game(
        &mut self,
        package: Package,
        art: Art,
        res: Option<PathBuf>,
        ctx: &egui::Context,
    ) -> Session {
        // What was wrong with the last game, or waited in this one, no longer holds.
        self.notices.clear();
        self.user.migrate_save_point(&package, &self.working_folder);
        self.workbench.give_up_edits();
        self.workbench = Workbench::new(&package, self.seed.unwrap_or_else(fresh_seed), Recovery::new(&self.folders));
        fonts::install(ctx, &art);
        self.game.give_up_changes();
        self.game = OpenGame::new(ctx, package, art, res, &self.working_folder, GameRecovery::new(&self.folders));
        self.panel_states = Default::default();
        self.files.leave_game();
        let mut campaign = self.campaign();
        campaign.debugger.inherit_from(&self.play.debugger);
        let left = std::mem::replace(&mut self.play, campaign);
        self.waiting_play = None;
        self.played_revision = None;
        self.mode = Mode::Play;
        self.settle_into_game();
        left
    }

    /// What each game needs once it is the one that is open.
    pub(super) fn settle_into_game(&mut self) {
        self.user.load_languages(&self.folders, &self.game.package, &mut self.notices);
        self.user.refresh_keys(&self.game.package);
        self.look_for_continues();
        self.game.check_key_names(&mut self.notices);
        if let Some(fault) = self.game.faults().next() {
            self.notices.error(fault);
        }
    }

    pub(super) fn game_files(&self) -> GameFiles {
        GameFiles { package: self.game.package.clone(), working_folder: self.working_folder.clone(), seed: self.seed }
    }

    /// Where the level that is being played is. `None` for a play-test or a recording.
    pub fn played_origin(&self) -> Option<Origin> {
        Some(self.game_files().origin_of(self.play.level()?))
    }

    pub(super) fn pass_game_to_play(&mut self) {
        self.play.take_on_game(Box::new(self.game_files()));
        self.played_revision = Some(self.game.revision());
    }

    fn pass_on_files(&mut self) {
        self.user.load_languages(&self.folders, &self.game.package, &mut self.notices);
        self.pass_on_definition(None);
    }

    /// A run takes new numbers as input, in `Session::take_on_game`. With other kinds, it has to start again.
    pub(super) fn pass_on_definition(&mut self, rename: Option<&Rename>) {
        self.panel_states.forget_thumbnails();
        let old = self.workbench.game().clone();
        let new = self.game.package.game.clone();
        if old == new {
            return;
        }
        self.workbench.editor.set_game(new.clone(), rename);
        self.user.refresh_keys(&self.game.package);
        if !new.has_same_cast(&old) || !new.level_files().eq(old.level_files()) {
            if self.play.is_test() {
                self.enter_editor();
            }
            self.pass_game_to_play();
            self.play.reload_level();
            self.workbench.analysis = Default::default();
        }
        self.game.check_key_names(&mut self.notices);
    }
}
