//! Where a user's files are on the page's own disk.

use std::path::PathBuf;

const HOME: &str = "/browser";

pub struct UserFolders {
    pub config: PathBuf,
    pub data: PathBuf,
    pub state: PathBuf,
    pub cache: PathBuf,
}

pub fn of_user() -> Option<UserFolders> {
    let [config, data, state, cache] = ["config", "data", "state", "cache"].map(|name| PathBuf::from(HOME).join(name));
    Some(UserFolders { config, data, state, cache })
}

pub fn home() -> Option<PathBuf> {
    None
}

pub fn temporary() -> PathBuf {
    PathBuf::from(HOME).join("temporary")
}
