//! A maker's own copy of a game. A built-in one has no files, so whatever would write one offers this first.

use std::path::Path;

use crate::app::App;
use crate::app::common::open_game::OpenGame;
use crate::app::shell::dialogs::{AfterCopy, Dialog, OwnCopy};
use crate::app::shell::files::Purpose;
use crate::app::shell::loss::Pending;
use crate::editor::Document;
use crate::profile::Course;
use crate::store::{self, GameRecovery, LevelFile, Origin};

impl App {
    pub(super) fn ask_where_to_save(&mut self, then: Option<Pending>, ctx: &egui::Context) {
        if self.game.package.folder().is_none() && self.games_own_level().is_some() {
            self.offer_own_copy(AfterCopy::SaveLevel(then));
        } else {
            self.choose_file(Purpose::SaveLevel(then), ctx);
        }
    }

    pub(super) fn offer_own_copy(&mut self, after: AfterCopy) {
        self.dialog = Some(Dialog::OwnCopy(OwnCopy::new(&self.game.package.game.title, self.folders.games(), after)));
    }

    /// The file that the game names for the editor's level. Recovered work of a built-in game has only its name.
    fn games_own_level(&self) -> Option<String> {
        let package = &self.game.package;
        let origin = self.workbench.origin();
        let is_it = |file: &&String| match (origin, package.folder()) {
            (Origin::File(path), Some(folder)) => store::is_same_file(path, &folder.join(file)),
            (Origin::Embedded(_) | Origin::Named(_), None) => {
                Origin::Embedded(file.to_string()).file_name() == origin.file_name()
            }
            _ => false,
        };
        package.game.level_files().find(is_it).cloned()
    }

    pub(super) fn make_own_copy(&mut self, title: &str, folder: &Path, after: AfterCopy, ctx: &egui::Context) {
        let level = self.games_own_level();
        if !self.keep_progress() {
            return;
        }
        let copied = self.game.package.copy_to(folder, title, Some(&self.prefabs()), &self.working_folder);
        let (art, package) = match copied.and_then(|package| Ok((package.art_with_stand_ins(None)?, package))) {
            Ok(copied) => copied,
            Err(error) => return self.notices.error(format!("The copy was not made. {error}")),
        };
        // The copy has the unsaved changes. It is another game, with its own levels and saves.
        self.game.give_up_changes();
        self.settings.add_game_folder(package.source());
        self.game = OpenGame::new(ctx, package, art, None, &self.working_folder, GameRecovery::new(&self.folders));
        self.played_revision = None;
        self.pass_on_definition(None);
        self.settle_into_game();
        if let Some(level) = &level {
            self.move_level_into_copy(level);
        }
        self.notices.info(format!("Your copy is in {}. It is open now, and F4 lists it.", folder.display()));
        match after {
            AfterCopy::Nothing => {}
            AfterCopy::GoOn(then) => self.go_on(then, ctx),
            AfterCopy::Make(making) => self.make(making, ctx),
            AfterCopy::SaveLevel(then) => self.save_in_own_copy(level.as_ref(), then, ctx),
        }
    }

    fn save_in_own_copy(&mut self, level: Option<&String>, then: Option<Pending>, ctx: &egui::Context) {
        // The copy is played from this level, since a run that is under way would go on in the old one.
        let game = &self.game.package.game;
        let place = [Course::Campaign, Course::More].into_iter().find_map(|course| {
            let index = course.files(game).into_iter().position(|file| Some(file) == level)?;
            Some((course, index))
        });
        self.save(None, ctx);
        if self.workbench.is_modified() {
            return;
        }
        if !self.main_play().has_unsaved_changes() {
            let (course, index) = place.unwrap_or((Course::Campaign, 0));
            self.show_play(self.play_of(course, index));
        }
        self.enter_editor();
        let folder = self.game.package.source().display();
        self.notices.info(format!("Saved in your copy of the game, {folder}. It is open now, and F4 lists it."));
        self.go_on(then, ctx);
    }

    /// Once the game has been copied, gives the editor's level its file in the copy.
    fn move_level_into_copy(&mut self, level: &str) {
        let path = self.game.package.source().join(level);
        match LevelFile::open(&path, &self.game.package.game) {
            Ok((file, _)) if self.workbench.is_modified() => {
                self.workbench.editor.apply(Document::drop_game_line);
                self.workbench.move_to(file);
            }
            Ok((file, sheet)) => self.workbench.replace(Origin::File(path), Some(file), sheet),
            Err(error) => self.notices.error(error),
        }
    }
}
