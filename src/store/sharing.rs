//! How our own files are kept safe from other windows, other releases and damage.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use super::files::read;
use crate::profile::Unusable;

/// A profile lists what has been collected, which the largest level has a million of.
pub(super) const MOST_JSON_BYTES: u64 = 64 << 20;

/// A file that could not be used, and was renamed so that it is never overwritten.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}. The file is kept as {}.", kept_at.display())]
pub struct SetAside {
    pub cause: Unusable,
    pub kept_at: PathBuf,
}

pub(super) fn set_aside(path: &Path, cause: Unusable) -> SetAside {
    let aside = path.with_added_extension(format!("unreadable-{}", unique_name()));
    SetAside { cause, kept_at: if fs::rename(path, &aside).is_ok() { aside } else { path.into() } }
}

/// `None` if there is no such file.
pub(super) fn load_or_set_aside<T>(
    path: &Path,
    parse: fn(&[u8]) -> Result<T, Unusable>,
) -> Result<Option<T>, SetAside> {
    if !path.exists() {
        return Ok(None);
    }
    let bytes = read(path, MOST_JSON_BYTES).map_err(|error| Unusable::Damaged(error.cause));
    bytes.and_then(|bytes| parse(&bytes)).map(Some).map_err(|cause| set_aside(path, cause))
}

/// While the result is held, no other window reads and rewrites a file in `folder`.
///
/// `None` where there can be no lock, or if its holder seems to hang. Each write is still whole then.
pub(super) fn wait_for_turn(folder: &Path) -> Option<File> {
    fs::create_dir_all(folder).ok()?;
    let file = open_for_locking(&folder.join(".lock"))?;
    for _ in 0..2000 {
        match file.try_lock() {
            Err(fs::TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(1)),
            other => return other.ok().map(|()| file),
        }
    }
    None
}

/// Windows will not lock a file that was opened only to append.
pub(super) fn open_for_locking(path: &Path) -> Option<File> {
    File::options().read(true).write(true).create(true).truncate(false).open(path).ok()
}

/// Sorts by time, and differs between two windows that start together.
pub(super) fn unique_name() -> String {
    let seconds = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
    format!("{seconds}-{:08x}", rand::random::<u32>())
}
