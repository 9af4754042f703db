//! Handing the open game on, or a link to a level or a run.

use std::path::{Path, PathBuf};

use crate::app::App;
use crate::app::shell::dialogs::{Dialog, EditedLevel, Links, Share};
use crate::geom::Tick;
use crate::platform::jobs::Job;
use crate::review::Review;
use crate::store::{self, FileError, Link, Package, WebPlayer};
use crate::timeline::Recording;

impl App {
    pub(super) fn offer_to_share(&mut self, ctx: &egui::Context) {
        if !self.may_export() {
            return;
        }
        let review = Review {
            package: self.game.package.clone(),
            working_folder: self.working_folder.clone(),
            edited: None,
            seed: self.seed.unwrap_or_default(),
        };
        self.dialog = Some(Dialog::Share(Box::new(Share::new(ctx, review, self.edited_level(), self.links()))));
    }

    fn edited_level(&self) -> Option<EditedLevel> {
        if !self.has_level_to_save() {
            return None;
        }
        let origin = self.workbench.origin();
        let levels = self.game.package.all_levels(&self.working_folder);
        Some(EditedLevel {
            file_name: origin.file_name(),
            sheet: self.workbench.editor.document().shared_sheet(),
            is_in_the_game: levels.iter().any(|level| level.is_same_level(origin)),
            is_modified: self.workbench.is_modified(),
        })
    }

    /// A link has no room for pictures, so it is only for a game that the web app has.
    fn links(&self) -> Option<Links> {
        let package = &self.game.package;
        if package.path().is_some() {
            return None;
        }
        let timeline = self.play.timeline();
        let run = || Link::Run { recording: Recording::of(timeline).to_bytes(), tick: timeline.now() };
        let (level_name, level) = if self.has_level_to_save() {
            (self.workbench.origin().file_name(), self.workbench.editor.document().sheet().to_bytes())
        } else {
            (timeline.start().name.clone(), timeline.start().text.as_bytes().to_vec())
        };
        Some(Links {
            address: self.settings.web_address.clone(),
            level_name,
            level: Link::Level { game: package.game.name.clone(), level },
            is_game_changed: self.game.is_modified(),
            run: (timeline.end() > Tick::START).then(run),
        })
    }

    pub(super) fn copy_link(&mut self, link: &Link, address: String, ctx: &egui::Context) {
        match link.at(&address) {
            Ok(text) => {
                self.notices.info(format!("Copied a link of {} characters.", text.len()));
                ctx.copy_text(text);
            }
            Err(cause) => self.notices.error(cause),
        }
        self.settings.web_address = address;
    }

    pub(super) fn write_bundle(&mut self, package: Package, path: PathBuf, ctx: &egui::Context) {
        self.export_file(path, ctx, move |working_folder| package.bundled(working_folder));
    }

    pub(super) fn write_page(&mut self, package: Package, path: PathBuf, ctx: &egui::Context) {
        self.export_file(path, ctx, move |working_folder| {
            Ok(WebPlayer::find()?.page_of(&package, working_folder)?.into())
        });
    }

    fn export_file(
        &mut self,
        path: PathBuf,
        ctx: &egui::Context,
        make: impl FnOnce(&Path) -> Result<Vec<u8>, FileError> + Send + 'static,
    ) {
        let working_folder = self.working_folder.clone();
        self.files.exporting = Some(Job::spawn(ctx, move |progress| {
            let bytes = make(&working_folder).map_err(|error| error.to_string())?;
            progress.check().map_err(|error| error.to_string())?;
            store::write(&path, &bytes).map_err(|error| error.to_string())?;
            Ok(path)
        }));
    }

    pub(super) fn write_program(&mut self, package: Package, folder: PathBuf, ctx: &egui::Context) {
        let working_folder = self.working_folder.clone();
        let write = move |_: &_| package.write_program(&folder, &working_folder).map_err(|error| error.to_string());
        self.files.exporting = Some(Job::spawn(ctx, write));
    }
}
