//! Locks within one page. Each tab has its own copy of the disk, so there is nobody else to wait for.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

static HELD: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

#[derive(Debug)]
pub struct Lock(PathBuf);

impl Lock {
    pub fn take(path: &Path) -> Option<Self> {
        HELD.lock().ok()?.insert(path.into()).then(|| Self(path.into()))
    }

    pub fn wait_for(path: &Path, _longest: Duration) -> Option<Self> {
        Self::take(path)
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        if let Ok(mut held) = HELD.lock() {
            held.remove(&self.0);
        }
    }
}
