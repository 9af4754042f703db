//! The files that are being chosen, read or written in the background.

mod chooser;
mod purpose;

use std::path::PathBuf;
use std::task::Poll;

pub use chooser::{Chooser, Choosing};
pub use purpose::Purpose;

use crate::app::common::job::{JOB_PANICKED, show_job};
use crate::app::play::advice::Advice;
use crate::editor::Editor;
use crate::geom::Tick;
use crate::platform::file_dialog::Answer;
use crate::platform::jobs::Job;
use crate::session::Session;
use crate::store::maps::Map;
use crate::store::{LevelFile, LoadError};
use crate::timeline::Recording;

/// A run made ready in the background.
pub struct Opened {
    pub play: Session,
    pub diverges_at: Option<Tick>,
}

#[derive(Default)]
pub struct FileJobs {
    /// The system's dialog, with the chooser that takes over if there turns out to be none.
    pub asking: Option<(Job<Answer>, Chooser)>,
    pub system_has_no_dialog: bool,
    pub opening: Option<Job<Result<Opened, String>>>,
    /// The tick that the next run to be opened is shown on, in place of its first.
    pub opens_on: Option<Tick>,
    pub exporting: Option<Job<Result<PathBuf, String>>>,
    /// A large level, for the editor.
    pub reading: Option<Job<Result<(LevelFile, Editor), String>>>,
    /// Of the editor's document, whose edits until then may be dropped.
    pub revision_when_asked: u64,
    pub reading_map: Option<Job<Result<Map, String>>>,
    /// A recording to compare with, and its file's name.
    pub reading_ghost: Option<Job<Result<(String, Recording), String>>>,
    pub advising: Option<Job<Result<Advice, String>>>,
    /// A saved game.
    pub loading: Option<Job<Result<Session, LoadError>>>,
}

impl FileJobs {
    /// Cancels what belongs to the open game. An export and a recording have all that they need, and go on.
    pub fn leave_game(&mut self) {
        *self = Self {
            asking: self.asking.take_if(|(_, chooser)| matches!(chooser.purpose, Purpose::SaveRecording(_, None))),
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
        show_job(ui, "Exporting", &mut self.exporting);
        show_job(ui, "Opening the level", &mut self.reading);
        show_job(ui, "Reading the map", &mut self.reading_map);
        show_job(ui, "Reading the recording", &mut self.reading_ghost);
        show_job(ui, "Asking the solver", &mut self.advising);
        show_job(ui, "Loading the game", &mut self.loading);
        if self.asking.is_some() {
            ui.label("Waiting for the file dialog…");
        }
    }
}

/// The result of a job that has ended, which is then let go of.
pub fn take_result<T: Send + 'static>(slot: &mut Option<Job<Result<T, String>>>) -> Option<Result<T, String>> {
    let Poll::Ready(result) = slot.as_ref()?.poll() else { return None };
    *slot = None;
    Some(result.unwrap_or_else(|| Err(JOB_PANICKED.into())))
}
