//! One profile's best run of each level of one game, as a recording, for its ghost.

use std::path::PathBuf;

use super::files::{FileError, read, write_making_folder};
use super::recordings::RECORDING_EXTENSION;
use crate::sim::Checksum;
use crate::timeline::Recording;

/// One is read as its level begins, so a run of a huge level is not kept.
const MOST_BYTES: u64 = 4 << 20;

pub struct BestRuns {
    pub(super) folder: PathBuf,
}

impl BestRuns {
    /// `level` is a file as the game names it, which may have any characters.
    fn path_of(&self, level: &str) -> PathBuf {
        self.folder.join(format!("{:016x}.{RECORDING_EXTENSION}", Checksum::of_bytes(level.as_bytes()).0))
    }

    /// One that cannot be read is as good as none, and the next run replaces it.
    pub fn of_level(&self, level: &str) -> Option<Recording> {
        Recording::from_bytes(&read(&self.path_of(level), MOST_BYTES).ok()?).ok()
    }

    /// Keeps it if it is the quickest, or in an endless game the longest, or if the level has changed.
    pub fn offer(&self, level: &str, run: &Recording) -> Result<(), FileError> {
        let is_as_good = |best: Recording| {
            let [old, new] = [&best, run].map(|each| each.take.keys.end());
            best.start.is_like(&run.start) && if run.start.game.endless().is_some() { old >= new } else { old <= new }
        };
        if run.start.text.len() as u64 > MOST_BYTES || self.of_level(level).is_some_and(is_as_good) {
            return Ok(());
        }
        let bytes = run.to_bytes();
        if bytes.len() as u64 > MOST_BYTES { Ok(()) } else { write_making_folder(&self.path_of(level), &bytes) }
    }
}
