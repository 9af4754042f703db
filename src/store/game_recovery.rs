//! Unsaved changes to a `game.toml`, which outlive a crash as a level's do.

use serde::{Deserialize, Serialize};

use super::recovery::Slot;
use super::{FileError, Folders, Package};
use crate::content::quoted;
use crate::profile::versioned;

const VERSION: u32 = 1;
const FOLDER: &str = "game-recovery";

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    /// Its folder, or the name of a built-in game.
    source: String,
    title: String,
    /// What the file held, so that a later change to it is still noticed.
    saved: String,
    changed: String,
}

/// One window's recovery file for its game.
#[derive(Debug)]
pub struct GameRecovery(Slot);

/// The texts of `game.toml` that a window left behind.
#[derive(Debug)]
pub struct RecoveredGame {
    pub saved: String,
    pub changed: String,
    /// Holding it keeps other windows from offering the same work.
    pub recovery: GameRecovery,
}

impl GameRecovery {
    pub fn new(folders: &Folders) -> Self {
        Self(Slot::new(&folders.state.join(FOLDER)))
    }

    pub fn keep(&mut self, changed: &Package, saved: &str) -> Result<(), FileError> {
        self.0.keep(&Stored {
            version: VERSION,
            source: changed.source().to_string_lossy().into(),
            title: changed.game.title.clone(),
            saved: saved.into(),
            changed: changed.definition.to_string(),
        })
    }

    pub fn discard(&mut self) {
        self.0.discard();
    }

    /// The work on `package` that no living window holds, newest first, and a message for each other file.
    pub fn orphans(folders: &Folders, package: &Package) -> (Vec<RecoveredGame>, Vec<String>) {
        Slot::orphans(&folders.state.join(FOLDER), |bytes, slot| {
            let Stored { source, title, saved, changed, .. } = versioned::parse(bytes, VERSION)?;
            if source != package.source().to_string_lossy() {
                return Ok(Err(format!(
                    "The game {} has unsaved changes. Choose it (F4) to recover them.",
                    quoted(&title)
                )));
            }
            Ok(Ok(RecoveredGame { saved, changed, recovery: Self(slot) }))
        })
    }
}
