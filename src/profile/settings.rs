//! The settings file.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::Layout;
use crate::geom::Size;
use crate::scene::{Overlay, Overlays};
use crate::sim::Carried;
use crate::timeline::DEFAULT_BUDGET_MIB;

const VERSION: u32 = 1;
const MOST_RECENT: usize = 10;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    version: u32,
    /// `None` until the user has moved a panel.
    pub play_layout: Option<Layout>,
    pub edit_layout: Option<Layout>,
    pub play_overlays: Overlays,
    pub edit_overlays: Overlays,
    pub snapping: Snapping,
    pub show_grid: bool,
    pub history_mib: u32,
    /// Use our own file chooser even where the system has one.
    pub own_file_chooser: bool,
    /// The newest first.
    pub recent_files: Vec<PathBuf>,
    /// The games that the user has added to the cabinet.
    pub game_folders: Vec<PathBuf>,
    /// By the name of the game.
    pub achievements: BTreeMap<String, Achievements>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snapping {
    pub cell: Size,
    pub to_grid: bool,
    pub to_edges: bool,
}

/// What a player has to show for one game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Achievements {
    pub best_score: u32,
    /// The level of the campaign in which a save point was last touched, and what was saved there.
    pub save_point: Option<(usize, Carried)>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: VERSION,
            play_layout: None,
            edit_layout: None,
            play_overlays: Overlays::new(),
            edit_overlays: [Overlay::Lanes, Overlay::Route, Overlay::Unreachable, Overlay::PlayTest].into(),
            snapping: Snapping { cell: Size { width: 16, height: 16 }, to_grid: true, to_edges: true },
            show_grid: true,
            history_mib: DEFAULT_BUDGET_MIB,
            own_file_chooser: false,
            recent_files: Vec::new(),
            game_folders: Vec::new(),
            achievements: BTreeMap::new(),
        }
    }
}

impl Settings {
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, String> {
        #[derive(Deserialize)]
        struct Header {
            version: u32,
        }
        let damaged = |error: serde_json::Error| format!("it is damaged ({error})");
        match serde_json::from_slice::<Header>(bytes).map_err(damaged)?.version {
            ..=VERSION => serde_json::from_slice(bytes).map_err(damaged),
            newer => Err(format!("it is version {newer}, from a newer release")),
        }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        serde_json::to_vec_pretty(self).expect("paths that are not UTF-8 are never remembered")
    }

    pub fn add_game_folder(&mut self, folder: &Path) {
        if folder.to_str().is_some() && self.game_folders.iter().all(|known| known != folder) {
            self.game_folders.push(folder.into());
        }
    }

    pub fn remember(&mut self, file: &Path) {
        if file.to_str().is_some() {
            self.recent_files.retain(|known| known != file);
            self.recent_files.insert(0, file.into());
            self.recent_files.truncate(MOST_RECENT);
        }
    }
}
