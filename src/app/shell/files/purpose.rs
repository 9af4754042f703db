//! What a file is being chosen for.

use std::path::{Path, PathBuf};

use crate::app::play::clip::Clip;
use crate::app::shell::loss::Pending;
use crate::store::maps::Map;
use crate::store::{self, Bundle, Package, RECORDING_EXTENSION};
use crate::timeline::Recording;

/// A run is taken as it is when the user asks, not when they have chosen.
pub enum Purpose {
    OpenLevel,
    /// With what to do once it is saved, like a recording.
    SaveLevel(Option<Pending>),
    OpenRecording,
    OpenGhost,
    SaveRecording(Box<Recording>, Option<Pending>),
    ExportGif(Box<Clip>),
    AddAsset,
    ImportMap,
    ExportMap,
    OpenBundle,
    ShareBundle(Package),
    SharePage(Package),
    /// The name is that of a new folder.
    ShareProgram(Package),
}

impl Purpose {
    pub fn title(&self) -> &'static str {
        match self {
            Self::OpenLevel => "Open a level",
            Self::SaveLevel(_) => "Save the level as",
            Self::OpenRecording => "Open a recording",
            Self::OpenGhost => "Compare with a recording",
            Self::SaveRecording(..) => "Save the recording as",
            Self::ExportGif(_) => "Export a GIF as",
            Self::AddAsset => "Add a picture or a sound",
            Self::ImportMap => "Import a Tiled map or an LDtk project",
            Self::ExportMap => "Export a Tiled map as",
            Self::OpenBundle => "Open a bundle",
            Self::ShareBundle(_) => "Save the bundle as",
            Self::SharePage(_) => "Save the web page as",
            Self::ShareProgram(_) => "Name a new folder for the program",
        }
    }

    /// A folder has none.
    pub fn extensions(&self) -> &'static [&'static str] {
        match self {
            Self::OpenLevel | Self::SaveLevel(_) => &["csv"],
            Self::OpenRecording | Self::OpenGhost | Self::SaveRecording(..) => &[RECORDING_EXTENSION],
            Self::ExportGif(_) => &["gif"],
            Self::AddAsset => &["png", "wav", "ogg"],
            Self::OpenBundle | Self::ShareBundle(_) => &[Bundle::ENDING],
            Self::ImportMap => &[Map::TILED, Map::LDTK],
            Self::ExportMap => &[Map::TILED],
            Self::SharePage(_) => &["html"],
            Self::ShareProgram(_) => &[],
        }
    }

    pub fn suits(&self, file: &Path) -> bool {
        file.extension().is_some_and(|own| self.extensions().iter().any(|ending| own.eq_ignore_ascii_case(ending)))
    }

    pub fn saves(&self) -> bool {
        !matches!(
            self,
            Self::OpenLevel
                | Self::OpenRecording
                | Self::OpenGhost
                | Self::AddAsset
                | Self::ImportMap
                | Self::OpenBundle
        )
    }

    /// `chosen` with the ending that the file is found by, as in `cave v1.2.csv`. A file that exists keeps its name.
    pub fn completed(&self, chosen: &Path) -> PathBuf {
        match self.extensions().first() {
            Some(ending) if !self.suits(chosen) && !store::exists(chosen) => chosen.with_added_extension(ending),
            _ => chosen.into(),
        }
    }
}
