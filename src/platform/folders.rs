//! Where the system keeps a user's files.

use std::path::PathBuf;

use etcetera::BaseStrategy;

pub struct UserFolders {
    pub config: PathBuf,
    pub data: PathBuf,
    pub state: PathBuf,
    pub cache: PathBuf,
}

/// `None` for a user with no home.
pub fn of_user() -> Option<UserFolders> {
    let base = etcetera::choose_base_strategy().ok()?;
    let state = base.state_dir().unwrap_or_else(|| base.data_dir());
    Some(UserFolders { config: base.config_dir(), data: base.data_dir(), state, cache: base.cache_dir() })
}

pub fn home() -> Option<PathBuf> {
    std::env::home_dir()
}

pub fn temporary() -> PathBuf {
    std::env::temp_dir()
}
