//! The program's own folders, and the settings file in them.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use etcetera::BaseStrategy;

use super::files::{FileError, read, write_making_folder};
use crate::profile::Settings;

const PROGRAM: &str = "shadow-dimension";
const MOST_SETTINGS_BYTES: u64 = 1 << 20;

#[derive(Clone, Debug)]
pub struct Folders {
    pub(super) config: PathBuf,
    /// For recovery files and crash recordings.
    pub(super) state: PathBuf,
}

impl Folders {
    /// The platform's usual ones, or a temporary one for a user with no home.
    pub fn of_user() -> Self {
        match etcetera::choose_base_strategy() {
            Ok(base) => Self {
                config: base.config_dir().join(PROGRAM),
                state: base.state_dir().unwrap_or_else(|| base.data_dir()).join(PROGRAM),
            },
            Err(_) => Self::under(&std::env::temp_dir().join(PROGRAM)),
        }
    }

    pub fn under(root: &Path) -> Self {
        Self { config: root.join("config"), state: root.join("state") }
    }

    /// A file that cannot be used is set aside, and the second value says so.
    pub fn load_settings(&self) -> (Settings, Option<String>) {
        let path = self.settings_path();
        if !path.exists() {
            return (Settings::default(), None);
        }
        match read(&path, MOST_SETTINGS_BYTES)
            .map_err(|error| error.cause)
            .and_then(|bytes| Settings::from_bytes(&bytes))
        {
            Ok(settings) => (settings, None),
            Err(cause) => {
                (Settings::default(), Some(format!("The settings were not loaded: {cause}. {}", set_aside(&path))))
            }
        }
    }

    /// The folders in the cabinet. Unlike [`Self::load_settings`], this never moves a file.
    pub fn added_games(&self) -> Vec<PathBuf> {
        let bytes = read(&self.settings_path(), MOST_SETTINGS_BYTES).unwrap_or_default();
        Settings::from_bytes(&bytes).unwrap_or_default().game_folders
    }

    pub fn save_settings(&self, settings: &Settings) -> Result<(), FileError> {
        write_making_folder(&self.settings_path(), &settings.to_bytes())
    }

    fn settings_path(&self) -> PathBuf {
        self.config.join("settings.json")
    }
}

/// Renames a file that cannot be used, so that it is never overwritten, and says where it is.
pub(super) fn set_aside(path: &Path) -> String {
    let aside = path.with_extension(format!("unreadable-{}", unique_name()));
    let kept_at = if fs::rename(path, &aside).is_ok() { &aside } else { path };
    format!("The file is kept as {}.", kept_at.display())
}

/// Sorts by time, and differs between two windows that start together.
pub(super) fn unique_name() -> String {
    let seconds = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
    format!("{seconds}-{:08x}", rand::random::<u32>())
}
