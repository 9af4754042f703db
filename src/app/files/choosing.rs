//! Asking the user for a file: through the system's dialog, or else our own.

use std::path::{Path, PathBuf};
use std::task::Poll;
use std::time::{Duration, Instant};

use super::runs::Clip;
use crate::app::dialogs::{Chooser, Dialog};
use crate::app::job::Job;
use crate::app::{App, Command};
use crate::store::{self, Origin, RECORDING_EXTENSION};
use crate::timeline::Recording;

/// rfd gives nothing both for a cancel and for having no dialog to show. Nobody cancels this fast.
const TOO_QUICK_FOR_A_CANCEL: Duration = Duration::from_millis(700);

/// What a file is being chosen for. A run is taken as it is when the user asks, not when they have chosen.
pub enum Purpose {
    OpenLevel,
    /// With what to do once it is saved.
    SaveLevel(Option<Command>),
    OpenRecording,
    SaveRecording(Box<Recording>),
    ExportGif(Box<Clip>),
}

impl Purpose {
    pub fn title(&self) -> &'static str {
        match self {
            Self::OpenLevel => "Open a level",
            Self::SaveLevel(_) => "Save the level as",
            Self::OpenRecording => "Open a recording",
            Self::SaveRecording(_) => "Save the recording as",
            Self::ExportGif(_) => "Export a GIF as",
        }
    }

    pub fn extension(&self) -> &'static str {
        match self {
            Self::OpenLevel | Self::SaveLevel(_) => "csv",
            Self::OpenRecording | Self::SaveRecording(_) => RECORDING_EXTENSION,
            Self::ExportGif(_) => "gif",
        }
    }

    pub fn saves(&self) -> bool {
        !matches!(self, Self::OpenLevel | Self::OpenRecording)
    }
}

/// What the system's dialog gave, and how long that took.
pub type Answer = (Option<PathBuf>, Duration);

impl App {
    pub fn choose_file(&mut self, purpose: Purpose, ctx: &egui::Context) {
        if self.files.asking.is_some() {
            return self.notices.info("A file dialog is open already.");
        }
        let known =
            self.workbench.origin().path().map(Path::to_owned).or_else(|| self.settings.recent_files.first().cloned());
        let folder =
            known.and_then(|file| Some(file.parent()?.to_owned())).filter(|folder| store::list(folder).is_ok());
        let folder = folder.unwrap_or_else(|| std::path::absolute(self.working_folder.join(".")).unwrap_or_default());
        let name = match &purpose {
            Purpose::SaveLevel(_) => self.workbench.origin().file_name().into(),
            Purpose::OpenLevel | Purpose::OpenRecording => PathBuf::new(),
            _ => Path::new(&self.play.timeline().start().name).with_extension(purpose.extension()),
        };
        let name = name.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let dialog = rfd::FileDialog::new()
            .set_title(purpose.title())
            .set_directory(&folder)
            .set_file_name(&name)
            .add_filter(purpose.extension(), &[purpose.extension().into(), purpose.extension().to_uppercase()])
            .add_filter("All files", &["*"]);
        let saves = purpose.saves();
        let chooser = Chooser::new(purpose, folder, name);
        if self.settings.own_file_chooser || self.files.system_has_no_dialog {
            self.dialog = Some(Dialog::Chooser(chooser));
        } else {
            let job = Job::spawn(ctx, move |_| {
                let asked = Instant::now();
                (if saves { dialog.save_file() } else { dialog.pick_file() }, asked.elapsed())
            });
            self.files.asking = Some((job, chooser));
        }
    }

    pub(super) fn finish_choosing(&mut self, ctx: &egui::Context) {
        let Some(Poll::Ready(answer)) = self.files.asking.as_ref().map(|(job, _)| job.poll()) else { return };
        let Some((_, chooser)) = self.files.asking.take() else { return };
        match answer {
            Some((Some(path), _)) => {
                // The dialog has asked about replacing only the name that was typed.
                let completed = path.with_extension(chooser.purpose.extension());
                let complete = chooser.purpose.saves() && path.extension().is_none() && !store::exists(&completed);
                self.use_file(chooser.purpose, if complete { completed } else { path }, ctx);
            }
            Some((None, waited)) if waited > TOO_QUICK_FOR_A_CANCEL => {}
            _ => (self.files.system_has_no_dialog, self.dialog) = (true, Some(Dialog::Chooser(chooser))),
        }
    }

    pub fn use_file(&mut self, purpose: Purpose, path: PathBuf, ctx: &egui::Context) {
        match purpose {
            Purpose::OpenLevel => self.commands.push(Command::Open(Origin::File(path))),
            Purpose::OpenRecording => self.commands.push(Command::Watch(path)),
            Purpose::SaveLevel(then) => self.save_as(&path, then, ctx),
            Purpose::SaveRecording(recording) => self.save_recording(&path, &recording),
            Purpose::ExportGif(clip) => self.export_gif(path, *clip, ctx),
        }
    }
}
