//! Saving a built-in level. The game has no file for it, so the designer is offered a copy of the game that has.

use crate::app::App;
use crate::app::shell::dialogs::Dialog;
use crate::app::shell::files::Purpose;
use crate::app::shell::loss::Pending;
use crate::editor::Document;
use crate::profile::Course;
use crate::store::{LevelFile, Origin};

impl App {
    pub(super) fn ask_where_to_save(&mut self, then: Option<Pending>, ctx: &egui::Context) {
        if self.built_in_level().is_some() {
            self.dialog = Some(Dialog::BuiltInLevel(then));
        } else {
            self.choose_file(Purpose::SaveLevel(then), ctx);
        }
    }

    /// The file that the game names for the editor's level, if that is built in. Recovered work has only its name.
    pub(super) fn built_in_level(&self) -> Option<String> {
        let origin = self.workbench.origin();
        if self.game.package.folder().is_some() || !matches!(origin, Origin::Embedded(_) | Origin::Named(_)) {
            return None;
        }
        let is_it = |file: &&String| Origin::Embedded(file.to_string()).file_name() == origin.file_name();
        self.game.package.game.level_files().find(is_it).cloned()
    }

    pub(super) fn save_in_own_copy(&mut self, then: Option<Pending>, ctx: &egui::Context) {
        let level = self.built_in_level();
        if !self.keep_progress() || !self.save_tuning(ctx) {
            return;
        }
        // The copy is played from this level, since a run that is under way would go on in the old one.
        let game = &self.game.package.game;
        let place = [Course::Campaign, Course::More].into_iter().find_map(|course| {
            let index = course.files(game).into_iter().position(|file| Some(file) == level.as_ref())?;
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

    /// Once the game has been copied, gives the editor's built-in level its file in the copy.
    pub(super) fn move_level_into_copy(&mut self, level: &str) {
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
