//! The program's own folders, and the settings file in them.

use std::path::{Path, PathBuf};

use super::files::{FileError, read, write_making_folder};
use super::sharing::{MOST_JSON_BYTES, SetAside, load_or_set_aside, wait_for_turn};
use crate::platform::folders;
use crate::profile::Settings;

const PROGRAM: &str = "shadow-dimension";

#[derive(Clone, Debug)]
pub struct Folders {
    pub(super) config: PathBuf,
    /// For profiles and their saves.
    pub(super) data: PathBuf,
    /// For recovery files and crash recordings.
    pub(super) state: PathBuf,
    /// For the games that hosts have sent.
    pub(super) cache: PathBuf,
}

impl Folders {
    /// The platform's usual ones, or a temporary one for a user with no home.
    pub fn of_user() -> Self {
        match folders::of_user() {
            Some(user) => Self {
                config: user.config.join(PROGRAM),
                data: user.data.join(PROGRAM),
                state: user.state.join(PROGRAM),
                cache: user.cache.join(PROGRAM),
            },
            None => Self::under(&folders::temporary().join(PROGRAM)),
        }
    }

    pub fn under(root: &Path) -> Self {
        Self {
            config: root.join("config"),
            data: root.join("data"),
            state: root.join("state"),
            cache: root.join("cache"),
        }
    }

    pub fn load_settings(&self) -> (Settings, Option<SetAside>) {
        match load_or_set_aside(&self.settings_path(), Settings::from_bytes) {
            Ok(settings) => (settings.unwrap_or_default(), None),
            Err(aside) => (Settings::default(), Some(aside)),
        }
    }

    /// The folders in the cabinet. Unlike [`Self::load_settings`], this never moves a file.
    pub fn added_games(&self) -> Vec<PathBuf> {
        let bytes = read(&self.settings_path(), MOST_JSON_BYTES).unwrap_or_default();
        Settings::from_bytes(&bytes).unwrap_or_default().game_folders
    }

    /// Writes what has changed since `before`, and leaves what another window has changed meanwhile.
    pub fn save_settings(&self, before: &Settings, after: &Settings) -> Result<Option<SetAside>, FileError> {
        let _turn = wait_for_turn(&self.config);
        let (merged, aside) = match load_or_set_aside(&self.settings_path(), Settings::from_bytes) {
            Ok(Some(stored)) => (stored.with_changes(before, after), None),
            other => (after.clone(), other.err()),
        };
        write_making_folder(&self.settings_path(), &merged.to_bytes()).map(|()| aside)
    }

    fn settings_path(&self) -> PathBuf {
        self.config.join("settings.json")
    }
}
