//! Brings the run, the editor and the player's words in line when the open game is changed or replaced.

use std::path::Path;

use crate::app::App;
use crate::app::common::command::Beginning;
use crate::app::common::open_game::OpenGame;
use crate::app::common::{Mode, fonts};
use crate::app::edit::workbench::Workbench;
use crate::session::fresh_seed;
use crate::store::{GameFiles, Origin, Package, Recovery};

impl App {
    pub(super) fn tune(&mut self, definition: &str) {
        self.game.tune(definition);
        self.pass_on_definition();
    }

    pub(super) fn revert_tuning(&mut self) {
        self.game.revert(&self.ctx, &mut self.notices);
        self.pass_on_files();
    }

    pub(super) fn reload_game_when_due(&mut self, ctx: &egui::Context) {
        if self.game.is_due_for_reload(ctx) {
            self.reload_game(ctx);
        }
    }

    pub(super) fn reload_game(&mut self, ctx: &egui::Context) {
        self.game.reload(ctx, &mut self.notices);
        self.pass_on_files();
    }

    /// Says whether it was saved.
    pub(super) fn save_tuning(&mut self, ctx: &egui::Context) -> bool {
        let was_built_in = self.game.package.folder().is_none();
        let built_in_level = self.built_in_level();
        let is_saved = self.game.save(ctx, &self.folders, &self.working_folder, &mut self.notices);
        if let Some(folder) = self.game.package.folder()
            && was_built_in
        {
            // The copy is another game, with its own levels and saves.
            self.settings.add_game_folder(folder);
            self.panel_states.forget_thumbnails();
            self.settle_into_game();
            if let Some(level) = built_in_level {
                self.move_level_into_copy(&level);
            }
        }
        is_saved
    }

    /// Says whether that game is open now.
    pub(super) fn switch_game(&mut self, name_or_folder: &Path, beginning: Beginning, ctx: &egui::Context) -> bool {
        let res = self.res.as_ref().filter(|(game, _)| game == name_or_folder).map(|(_, folder)| folder.clone());
        let opened = Package::open(name_or_folder).and_then(|package| Ok((package.art(res.as_deref())?, package)));
        let (art, package) = match opened {
            Ok(opened) => opened,
            Err(error) => {
                self.notices.error(error);
                return false;
            }
        };
        if !self.keep_progress() {
            return false;
        }
        self.user.migrate_save_point(&package, &self.working_folder);
        if let Some(folder) = package.folder() {
            self.settings.add_game_folder(folder);
        }
        self.workbench.give_up_edits();
        self.workbench = Workbench::new(&package, self.seed.unwrap_or_else(fresh_seed), Recovery::new(&self.folders));
        fonts::install(ctx, &art);
        self.game = OpenGame::new(ctx, package, art, res);
        self.panel_states = Default::default();
        self.files.leave_game();
        let mut campaign = self.campaign();
        campaign.debugger.inherit_from(&self.play.debugger);
        self.play = campaign;
        self.waiting_play = None;
        self.played_revision = None;
        self.mode = Mode::Play;
        self.settle_into_game();
        self.offer_recovery();
        self.begin(beginning, ctx);
        true
    }

    /// What each game needs once it is the one that is open.
    pub(super) fn settle_into_game(&mut self) {
        self.user.load_languages(&self.folders, &self.game.package, &mut self.notices);
        self.user.refresh_keys(&self.game.package);
        self.look_for_continues();
        self.game.check_key_names(&mut self.notices);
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
        self.pass_on_definition();
    }

    /// A run takes new numbers as input, in `Session::take_on_game`. With other kinds, it has to start again.
    fn pass_on_definition(&mut self) {
        self.panel_states.forget_thumbnails();
        let old = self.workbench.game().clone();
        let new = self.game.package.game.clone();
        if old == new {
            return;
        }
        self.workbench.editor.set_game(new.clone());
        if !new.has_same_cast(&old) || new.levels != old.levels {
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
