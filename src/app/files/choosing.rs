//! Asking the user for a file: through the system's dialog, or else our own.

use std::path::{Path, PathBuf};
use std::task::Poll;

use super::runs::Clip;
use crate::app::dialogs::{Chooser, Dialog};
use crate::app::leaving::Pending;
use crate::app::{App, Command};
use crate::platform::file_dialog::{self, Answer, Request};
use crate::platform::jobs::Job;
use crate::store::{self, RECORDING_EXTENSION};
use crate::timeline::Recording;

/// What a file is being chosen for. A run is taken as it is when the user asks, not when they have chosen.
pub enum Purpose {
    OpenLevel,
    /// With what to do once it is saved, like a recording.
    SaveLevel(Option<Pending>),
    OpenRecording,
    SaveRecording(Box<Recording>, Option<Pending>),
    ExportGif(Box<Clip>),
}

impl Purpose {
    pub fn title(&self) -> &'static str {
        match self {
            Self::OpenLevel => "Open a level",
            Self::SaveLevel(_) => "Save the level as",
            Self::OpenRecording => "Open a recording",
            Self::SaveRecording(..) => "Save the recording as",
            Self::ExportGif(_) => "Export a GIF as",
        }
    }

    pub fn extension(&self) -> &'static str {
        match self {
            Self::OpenLevel | Self::SaveLevel(_) => "csv",
            Self::OpenRecording | Self::SaveRecording(..) => RECORDING_EXTENSION,
            Self::ExportGif(_) => "gif",
        }
    }

    pub fn saves(&self) -> bool {
        !matches!(self, Self::OpenLevel | Self::OpenRecording)
    }

    /// `chosen` with the ending that the file is found by, as in `cave v1.2.csv`. A file that exists keeps its name.
    pub fn completed(&self, chosen: &Path) -> PathBuf {
        let has_ending = chosen.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(self.extension()));
        if has_ending || store::exists(chosen) { chosen.into() } else { chosen.with_added_extension(self.extension()) }
    }
}

impl App {
    pub fn choose_file(&mut self, purpose: Purpose, ctx: &egui::Context) {
        if self.files.asking.is_some() {
            return self.notices.info("A file dialog is open already.");
        }
        let known =
            self.workbench.origin().path().map(Path::to_owned).or_else(|| self.settings.recent_files.first().cloned());
        let folder =
            known.and_then(|file| Some(file.parent()?.to_owned())).filter(|folder| store::list(folder).is_ok());
        let folder = folder.unwrap_or_else(|| store::absolute(&self.working_folder.join(".")));
        let name = match &purpose {
            Purpose::SaveLevel(_) => self.workbench.origin().file_name().into(),
            Purpose::OpenLevel | Purpose::OpenRecording => PathBuf::new(),
            _ => Path::new(&self.play.timeline().start().name).with_extension(purpose.extension()),
        };
        let name = name.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let request = Request {
            title: purpose.title(),
            folder: folder.clone(),
            name: name.clone(),
            extension: purpose.extension(),
            saves: purpose.saves(),
        };
        let chooser = Chooser::new(purpose, folder, name);
        if self.settings.own_file_chooser || self.files.system_has_no_dialog {
            self.dialog = Some(Dialog::Chooser(chooser));
        } else {
            self.files.asking = Some((Job::spawn(ctx, move |_| file_dialog::ask(&request)), chooser));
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

    pub fn use_file(&mut self, purpose: Purpose, path: PathBuf, ctx: &egui::Context) {
        match purpose {
            Purpose::OpenLevel => self.commands.push(Command::OpenFile(path)),
            Purpose::OpenRecording => self.commands.push(Command::Watch(path)),
            Purpose::SaveLevel(then) => self.save_as(&path, then, ctx),
            Purpose::SaveRecording(recording, then) => self.save_recording(&path, &recording, then, ctx),
            Purpose::ExportGif(clip) => self.export_gif(path, *clip, ctx),
        }
    }
}
