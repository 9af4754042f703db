//! The settings of the editor and the debugger, which all profiles share.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{Layout, ProfileId, Unusable, versioned};
use crate::geom::Size;
use crate::scene::{Overlay, Overlays};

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
    /// The one that was chosen last.
    pub profile: Option<ProfileId>,
    /// Of the web app that links lead to.
    pub web_address: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snapping {
    pub cell: Size,
    pub to_grid: bool,
    pub to_edges: bool,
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
            profile: None,
            web_address: String::new(),
        }
    }
}

impl Settings {
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Unusable> {
        let mut settings: Self = versioned::parse(bytes, VERSION)?;
        for layout in [&mut settings.play_layout, &mut settings.edit_layout].into_iter().flatten() {
            layout.keep_within_limits();
        }
        Ok(settings)
    }

    /// These settings, with each one that differs between `before` and `after` taken from `after`.
    pub fn with_changes(self, before: &Self, after: &Self) -> Self {
        let [mut merged, before, changed] =
            [&self, before, after].map(|each| serde_json::to_value(each).unwrap_or_default());
        for (name, value) in changed.as_object().into_iter().flatten().filter(|(name, value)| before[name] != **value) {
            merged[name] = value.clone();
        }
        // Lists of the user's own are merged item by item, so that neither window loses what it added.
        let mut merged = serde_json::from_value(merged).unwrap_or_else(|_| after.clone());
        let Self { game_folders, recent_files, .. } = &mut merged;
        for (list, theirs, name) in
            [(game_folders, self.game_folders, "game_folders"), (recent_files, self.recent_files, "recent_files")]
        {
            let known: Vec<PathBuf> = serde_json::from_value(before[name].clone()).unwrap_or_default();
            let added: Vec<_> =
                theirs.into_iter().filter(|path| !known.contains(path) && !list.contains(path)).collect();
            list.extend(added);
        }
        merged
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
