//! Choosing, opening and saving files. What may take long runs in the background.

mod choosing;
mod levels;
mod own_copy;
mod runs;

use std::path::PathBuf;
use std::task::Poll;

pub use choosing::Purpose;
use runs::Opened;

use super::dialogs::Chooser;
use super::saved_games::Beginning;
use super::{App, Command};
use crate::app::job::show_job;
use crate::editor::Editor;
use crate::platform::file_dialog::Answer;
use crate::platform::jobs::Job;
use crate::session::Session;
use crate::store::{LevelFile, LoadError, Package, RECORDING_EXTENSION};

#[derive(Default)]
pub struct FileJobs {
    /// The system's dialog, with the chooser that takes over if there turns out to be none.
    pub asking: Option<(Job<Answer>, Chooser)>,
    pub system_has_no_dialog: bool,
    opening: Option<Job<Result<Opened, String>>>,
    pub exporting: Option<Job<Result<PathBuf, String>>>,
    /// A large level, for the editor.
    reading: Option<Job<Result<(LevelFile, Editor), String>>>,
    /// Of the editor's document, whose edits until then may be dropped.
    revision_when_asked: u64,
    /// A saved game.
    pub loading: Option<Job<Result<Session, LoadError>>>,
}

impl FileJobs {
    /// Cancels what belongs to the open game. An export has all that it needs, and goes on.
    pub fn leave_game(&mut self) {
        *self = Self {
            exporting: self.exporting.take(),
            system_has_no_dialog: self.system_has_no_dialog,
            ..Self::default()
        };
    }

    /// The system's dialog leaves the window usable, and the level that is saved is the one open when it closes.
    pub fn is_naming_a_level(&self) -> bool {
        self.asking.as_ref().is_some_and(|(_, chooser)| matches!(chooser.purpose, Purpose::SaveLevel(_)))
    }

    pub fn show(&mut self, ui: &mut egui::Ui) {
        show_job(ui, "Opening the run", &mut self.opening);
        show_job(ui, "Exporting the GIF", &mut self.exporting);
        show_job(ui, "Opening the level", &mut self.reading);
        show_job(ui, "Loading the game", &mut self.loading);
        if self.asking.is_some() {
            ui.label("Waiting for the file dialog…");
        }
    }
}

/// The result of a job that has ended, which is then let go of.
fn take_result<T: Send + 'static>(slot: &mut Option<Job<Result<T, String>>>) -> Option<Result<T, String>> {
    let Poll::Ready(result) = slot.as_ref()?.poll() else { return None };
    *slot = None;
    Some(result.unwrap_or_else(|| Err("The work ended in a fault; standard error says where.".into())))
}

impl App {
    pub(super) fn finish_file_jobs(&mut self, ctx: &egui::Context) {
        self.finish_choosing(ctx);
        if let Some(Poll::Ready(loaded)) = self.files.loading.as_ref().map(Job::poll) {
            self.files.loading = None;
            loaded.into_iter().for_each(|loaded| self.finish_loading(loaded));
        }
        self.finish_reading();
        self.finish_opening(ctx);
        self.finish_exporting();
    }

    pub(super) fn take_dropped_files(&mut self, ctx: &egui::Context) {
        let Some(path) = ctx.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned())) else {
            return;
        };
        let is_game = Package::is_game_folder(&path);
        if self.window.game_only && !is_game {
            return self.notices.info("To open this file, start the program without `play`, or name a level after it.");
        }
        let is_recording = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(RECORDING_EXTENSION));
        self.commands.push(if is_game {
            Command::SwitchGame(path, Beginning::Campaign)
        } else if is_recording {
            Command::Watch(path)
        } else {
            Command::OpenFile(path)
        });
    }
}
