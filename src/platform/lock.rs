//! Locks between processes. The system lets go of one when its process ends, however it ends.

use std::fs::{File, TryLockError};
use std::path::Path;
use std::time::Duration;

use super::clock::Stopwatch;

#[derive(Debug)]
pub struct Lock(File);

impl Lock {
    /// `None` if someone else holds it, or its file cannot be made. Where the disk has no locks, nobody holds one.
    pub fn take(path: &Path) -> Option<Self> {
        Self::wait_for(path, Duration::ZERO)
    }

    /// Like [`Self::take`], once the holder has had this long to let go.
    pub fn wait_for(path: &Path, longest: Duration) -> Option<Self> {
        // Windows will not lock a file that was opened only to append.
        let file = File::options().read(true).write(true).create(true).truncate(false).open(path).ok()?;
        let waiting = Stopwatch::start();
        while let Err(TryLockError::WouldBlock) = file.try_lock() {
            if waiting.elapsed() >= longest {
                return None;
            }
            std::thread::sleep(Duration::from_millis(1));
        }
        Some(Self(file))
    }
}

impl Drop for Lock {
    /// Closing alone leaves it held by a child process that is just starting.
    fn drop(&mut self) {
        let _ = self.0.unlock();
    }
}
