//! Maps from Tiled and LDtk, and a level for Tiled.

use std::path::PathBuf;

use crate::app::App;
use crate::app::common::command::Beginning;
use crate::app::common::{Mode, Panel};
use crate::app::shell::dialogs::{Dialog, ImportMap};
use crate::app::shell::files::take_result;
use crate::content::count;
use crate::platform::jobs::Job;
use crate::store::maps::{Map, Plan, export_level};
use crate::store::{self, Origin};

impl App {
    pub(super) fn read_map(&mut self, path: PathBuf, ctx: &egui::Context) {
        self.files.reading_map = Some(Job::spawn(ctx, move |_| Map::read(&path).map_err(|error| error.to_string())));
    }

    pub(super) fn read_map_again(&mut self, ctx: &egui::Context) {
        match self.game.package.imported_map(self.workbench.origin().path()) {
            Ok(Some(path)) => self.read_map(path, ctx),
            Ok(None) => self.notices.info("No map has been imported into this game."),
            Err(error) => self.notices.error(error),
        }
    }

    /// It waits for any other dialog.
    pub(super) fn finish_reading_map(&mut self) {
        if self.dialog.is_some() {
            return;
        }
        match take_result(&mut self.files.reading_map) {
            Some(Ok(map)) => {
                let asking = ImportMap::new(map, &self.game.package, self.folders.games());
                self.dialog = Some(Dialog::ImportMap(Box::new(asking)));
            }
            Some(Err(cause)) => self.notices.error(format!("Nothing was imported. {cause}")),
            None => {}
        }
    }

    /// The level that was being edited stays so, if it is one of the map's.
    pub(super) fn open_imported(&mut self, plan: &Plan, ctx: &egui::Context) {
        let mut files = plan.levels.iter().map(|level| store::absolute(&level.file));
        let first = files.next().unwrap_or_default();
        let level = files.find(|file| self.workbench.origin().path() == Some(file)).unwrap_or(first);
        if self.switch_game(&plan.folder, Beginning::Campaign, ctx) {
            self.open_level(&Origin::File(level));
            self.docks.reveal(Mode::Edit, Panel::Canvas);
            let levels = count(plan.levels.len(), "level");
            self.notices.info(format!("Imported {levels} into {}. F5 plays this one.", plan.folder.display()));
        }
    }

    /// As it is in the editor, saved or not.
    pub(super) fn write_map(&mut self, path: PathBuf, ctx: &egui::Context) {
        if !self.may_export() {
            return;
        }
        let package = self.game.package.clone();
        let art = self.game.art().clone();
        let sheet = self.workbench.editor.document().sheet().clone();
        let origin = self.workbench.origin().clone();
        self.files.exporting = Some(Job::spawn(ctx, move |_| {
            export_level(&package, &art, &sheet, &origin, &path).map(|()| path).map_err(|error| error.to_string())
        }));
    }
}
