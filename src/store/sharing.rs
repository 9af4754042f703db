//! How our own files are kept safe from other windows, other releases and damage.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::files::read;
use crate::platform::lock::Lock;
use crate::platform::{clock, disk, random};
use crate::profile::Unusable;

/// A profile lists what has been collected, which the largest level has a million of.
pub(super) const MOST_JSON_BYTES: u64 = 64 << 20;
const LONGEST_WAIT: Duration = Duration::from_secs(2);

/// A file that could not be used, and was renamed so that it is never overwritten.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}. The file is kept as {}.", kept_at.display())]
pub struct SetAside {
    pub cause: Unusable,
    pub kept_at: PathBuf,
}

pub(super) fn set_aside(path: &Path, cause: Unusable) -> SetAside {
    let aside = path.with_added_extension(format!("unreadable-{}", unique_name()));
    SetAside { cause, kept_at: if disk::rename(path, &aside).is_ok() { aside } else { path.into() } }
}

/// `None` if there is no such file.
pub(super) fn load_or_set_aside<T>(
    path: &Path,
    parse: fn(&[u8]) -> Result<T, Unusable>,
) -> Result<Option<T>, SetAside> {
    if !disk::exists(path) {
        return Ok(None);
    }
    let bytes = read(path, MOST_JSON_BYTES).map_err(|error| Unusable::Damaged(error.cause));
    bytes.and_then(|bytes| parse(&bytes)).map(Some).map_err(|cause| set_aside(path, cause))
}

/// While the result is held, no other window reads and rewrites a file in `folder`.
///
/// `None` where there can be no lock, or if its holder seems to hang. Each write is still whole then.
pub(super) fn wait_for_turn(folder: &Path) -> Option<Lock> {
    disk::make_folder(folder).ok()?;
    Lock::wait_for(&folder.join(".lock"), LONGEST_WAIT)
}

/// Sorts by time, and differs between two windows that start together.
pub(super) fn unique_name() -> String {
    format!("{}-{:08x}", clock::unix_time().as_secs(), random::number())
}
