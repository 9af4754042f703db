//! Handing the open game on.

use std::path::PathBuf;

use crate::app::App;
use crate::app::shell::dialogs::{Dialog, Share};
use crate::platform::jobs::Job;
use crate::review::Review;
use crate::store::{self, Package};

impl App {
    pub(super) fn offer_to_share(&mut self, ctx: &egui::Context) {
        if self.files.exporting.is_some() {
            return self.notices.info("An export is under way already.");
        }
        let review = Review {
            package: self.game.package.clone(),
            working_folder: self.working_folder.clone(),
            edited: None,
            seed: self.seed.unwrap_or_default(),
        };
        let unsaved_level = self.workbench.is_modified().then(|| self.workbench.origin().file_name());
        self.dialog = Some(Dialog::Share(Share::new(ctx, review, unsaved_level)));
    }

    pub(super) fn write_bundle(&mut self, package: Package, path: PathBuf, ctx: &egui::Context) {
        let working_folder = self.working_folder.clone();
        self.files.exporting = Some(Job::spawn(ctx, move |progress| {
            let bundle = package.bundled(&working_folder).map_err(|error| error.to_string())?;
            progress.check().map_err(|error| error.to_string())?;
            store::write(&path, &bundle).map_err(|error| error.to_string())?;
            Ok(path)
        }));
    }

    pub(super) fn write_program(&mut self, package: Package, folder: PathBuf, ctx: &egui::Context) {
        let working_folder = self.working_folder.clone();
        let write = move |_: &_| package.write_program(&folder, &working_folder).map_err(|error| error.to_string());
        self.files.exporting = Some(Job::spawn(ctx, write));
    }
}
