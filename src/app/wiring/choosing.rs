//! The ways in which a file comes: from the system's dialog, from our own, or dropped on the window.

use std::path::{Path, PathBuf};
use std::task::Poll;

use super::assets::is_asset;
use crate::app::App;
use crate::app::common::Command;
use crate::app::common::command::{Beginning, Making};
use crate::app::shell::dialogs::Dialog;
use crate::app::shell::files::{Chooser, Purpose};
use crate::platform::IS_BROWSER;
use crate::platform::file_dialog::{self, Answer, Request};
use crate::platform::jobs::Job;
use crate::store::maps::Map;
use crate::store::{self, Package, RECORDING_EXTENSION};

impl App {
    pub(super) fn choose_file(&mut self, purpose: Purpose, ctx: &egui::Context) {
        if self.files.asking.is_some() {
            return self.notices.info("A file dialog is open already.");
        }
        let known =
            self.workbench.origin().path().map(Path::to_owned).or_else(|| self.settings.recent_files.first().cloned());
        let is_among_levels = match purpose {
            Purpose::SaveLevel(_) => true,
            // What stands in for a game's folder does not belong in it.
            Purpose::ShareBundle(_) | Purpose::SharePage(_) | Purpose::ShareProgram(_) => false,
            Purpose::ImportMap | Purpose::ExportMap => false,
            // In a browser, only what is saved in the working folder is downloaded.
            _ => !IS_BROWSER,
        };
        let known = if is_among_levels { known } else { None };
        let folder =
            known.and_then(|file| Some(file.parent()?.to_owned())).filter(|folder| store::list(folder).is_ok());
        let folder = folder.unwrap_or_else(|| store::absolute(&self.working_folder.join(".")));
        let name = match &purpose {
            Purpose::SaveLevel(_) => self.workbench.origin().file_name().into(),
            Purpose::OpenLevel
            | Purpose::OpenRecording
            | Purpose::OpenGhost
            | Purpose::AddAsset
            | Purpose::ImportMap
            | Purpose::OpenBundle => PathBuf::new(),
            Purpose::ExportMap => Path::new(&self.workbench.origin().file_name()).with_extension(Map::TILED),
            Purpose::ShareBundle(package) | Purpose::SharePage(package) | Purpose::ShareProgram(package) => {
                Path::new(&package.file_stem()).with_extension(purpose.extensions().first().unwrap_or(&""))
            }
            _ => Path::new(&self.play.timeline().start().name).with_extension(purpose.extensions()[0]),
        };
        let name = name.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let request = Request {
            title: purpose.title(),
            folder: folder.clone(),
            name: name.clone(),
            extensions: purpose.extensions(),
            saves: purpose.saves(),
        };
        let chooser = Chooser::new(purpose, folder, name);
        let wants_our_own = self.settings.own_file_chooser || self.files.system_has_no_dialog;
        let systems_dialog = if wants_our_own { None } else { file_dialog::open(ctx, request) };
        match systems_dialog {
            Some(job) => self.files.asking = Some((job, chooser)),
            None => self.dialog = Some(Dialog::Chooser(chooser)),
        }
    }

    pub(super) fn finish_choosing(&mut self, ctx: &egui::Context) {
        let Some(Poll::Ready(answer)) = self.files.asking.as_ref().map(|(job, _)| job.poll()) else { return };
        let Some((_, chooser)) = self.files.asking.take() else { return };
        match answer.unwrap_or(Answer::NoDialog) {
            Answer::Chosen(chosen) => {
                // The dialog has asked about replacing only the name that was typed.
                let path = chooser.purpose.completed(&chosen);
                if chooser.purpose.saves() && path != chosen && store::exists(&path) {
                    self.dialog = Some(Dialog::Replace(chooser.purpose, path));
                } else {
                    self.use_file(chooser.purpose, path, ctx);
                }
            }
            Answer::Cancelled => {}
            Answer::NoDialog => {
                self.files.system_has_no_dialog = true;
                self.dialog = Some(Dialog::Chooser(chooser));
            }
        }
    }

    pub(super) fn use_file(&mut self, purpose: Purpose, path: PathBuf, ctx: &egui::Context) {
        match purpose {
            Purpose::OpenLevel => self.commands.push(Command::OpenFile(path)),
            Purpose::AddAsset => self.commands.push(Command::Make(Making::AddFiles(vec![path]))),
            Purpose::ImportMap => self.read_map(path, ctx),
            Purpose::ExportMap => self.write_map(path, ctx),
            Purpose::OpenBundle => self.commands.push(Command::SwitchGame(path, Beginning::Campaign)),
            Purpose::OpenRecording => self.commands.push(Command::Watch(path)),
            Purpose::OpenGhost => self.read_ghost(path, ctx),
            Purpose::SaveLevel(then) => self.save_as(&path, then, ctx),
            Purpose::SaveRecording(recording, then) => self.save_recording(&path, &recording, then, ctx),
            Purpose::ExportGif(clip) => self.export_gif(path, *clip, ctx),
            Purpose::ShareBundle(package) => self.write_bundle(package, path, ctx),
            Purpose::SharePage(package) => self.write_page(package, path, ctx),
            Purpose::ShareProgram(package) => self.write_program(package, path, ctx),
        }
    }

    pub(super) fn finish_file_jobs(&mut self, ctx: &egui::Context) {
        self.poll_saving(ctx);
        self.finish_choosing(ctx);
        if let Some(Poll::Ready(loaded)) = self.files.loading.as_ref().map(Job::poll) {
            self.files.loading = None;
            if let Some(loaded) = loaded {
                self.finish_loading(loaded);
            }
        }
        self.finish_reading();
        self.finish_reading_map();
        self.finish_opening(ctx);
        self.finish_exporting();
        self.finish_advising();
        self.finish_reading_ghost();
    }

    pub(super) fn take_dropped_files(&mut self, ctx: &egui::Context) {
        let paths: Vec<PathBuf> =
            ctx.input(|input| input.raw.dropped_files.iter().map(|file| file.path().into()).collect());
        let Some(path) = paths.first().cloned() else { return };
        if self.is_online() {
            return self.notices.info("Leave the online game first, and then drop the file again.");
        }
        let is_game = Package::is_game(&path);
        if self.window.game_only && !is_game {
            return self.notices.info("To open this file, start the program without `play`, or name a level after it.");
        }
        if self.dialog.is_some() {
            return self.notices.info("Close the dialog first, and then drop the file again.");
        }
        // Its tilesets and pictures may come with it.
        if let Some(map) = paths.iter().find(|path| Map::is_named_by(path)) {
            return self.read_map(map.clone(), ctx);
        }
        let is_recording = store::has_ending(&path, RECORDING_EXTENSION);
        self.commands.push(if is_game {
            Command::SwitchGame(path, Beginning::Campaign)
        } else if paths.iter().any(|path| is_asset(path)) {
            Command::Make(Making::AddFiles(paths))
        } else if is_recording {
            Command::Watch(path)
        } else {
            Command::OpenFile(path)
        });
    }
}
