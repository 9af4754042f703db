//! Where the system keeps a user's files.

use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

use super::IS_BROWSER;

/// On a page's own disk.
const IN_A_BROWSER: &str = "/browser";

pub struct UserFolders {
    pub config: PathBuf,
    pub data: PathBuf,
    pub state: PathBuf,
    pub cache: PathBuf,
}

/// `None` for a user with no home.
pub fn of_user() -> Option<UserFolders> {
    if IS_BROWSER {
        let [config, data, state, cache] =
            ["config", "data", "state", "cache"].map(|name| Path::new(IN_A_BROWSER).join(name));
        return Some(UserFolders { config, data, state, cache });
    }
    let base = etcetera::choose_base_strategy().ok()?;
    let state = base.state_dir().unwrap_or_else(|| base.data_dir());
    Some(UserFolders { config: base.config_dir(), data: base.data_dir(), state, cache: base.cache_dir() })
}

pub fn home() -> Option<PathBuf> {
    std::env::home_dir()
}

pub fn temporary() -> PathBuf {
    if IS_BROWSER { Path::new(IN_A_BROWSER).join("temporary") } else { std::env::temp_dir() }
}
