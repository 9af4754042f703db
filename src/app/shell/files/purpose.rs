//! What a file is being chosen for.

use std::path::{Path, PathBuf};

use crate::app::play::clip::Clip;
use crate::app::shell::loss::Pending;
use crate::store::{self, RECORDING_EXTENSION};
use crate::timeline::Recording;

/// A run is taken as it is when the user asks, not when they have chosen.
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
