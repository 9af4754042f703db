//! Unsaved work, kept apart from the level so that it outlives a crash.
//!
//! Each window has a recovery file and holds a lock on a file beside it. The system drops the lock when the process
//! dies, however it dies, and that is how work is known to be orphaned.

use std::path::PathBuf;

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use serde::{Deserialize, Serialize};

use super::files::{FileError, list, read, write_making_folder};
use super::sharing::{set_aside, unique_name};
use super::{Folders, LevelFile};
use crate::content::sheet::{MOST_BYTES, Sheet};
use crate::content::{Game, quoted};
use crate::platform::disk;
use crate::platform::lock::Lock;
use crate::profile::{Unusable, versioned};
use crate::sim::Checksum;

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    game: String,
    name: String,
    /// The level's own file, with the checksum of what it held, so that a later change to it is still noticed.
    file: Option<(PathBuf, u64)>,
    /// The bytes that saving would have written, in Base64.
    level: String,
}

/// One window's recovery file.
#[derive(Debug)]
pub struct Recovery {
    path: PathBuf,
    lock: Option<Lock>,
}

/// Work that a window left behind.
#[derive(Debug)]
pub struct Recovered {
    pub name: String,
    pub file: Option<LevelFile>,
    pub sheet: Sheet,
    /// Holding it keeps other windows from offering the same work.
    pub recovery: Recovery,
}

impl Recovery {
    pub fn new(folders: &Folders) -> Self {
        Self { path: folders.state.join("recovery").join(unique_name()).with_extension("json"), lock: None }
    }

    pub fn keep(&mut self, name: &str, file: Option<&LevelFile>, sheet: &Sheet, game: &Game) -> Result<(), FileError> {
        if self.lock.is_none() {
            write_making_folder(&self.lock_path(), b"")?;
            self.lock = Lock::take(&self.lock_path());
        }
        let stored = Stored {
            version: VERSION,
            game: game.name.clone(),
            name: name.into(),
            file: file.filter(|file| file.path.to_str().is_some()).map(|file| (file.path.clone(), file.known.0)),
            level: BASE64.encode(sheet.to_bytes()),
        };
        write_making_folder(&self.path, &serde_json::to_vec(&stored).expect("the path is UTF-8"))
    }

    /// For when the work has been saved, or given up on purpose. A file that will not go is only offered once more.
    pub fn discard(&mut self) {
        let _ = disk::remove_file(&self.path);
        let _ = disk::remove_file(&self.lock_path());
        self.lock = None;
    }

    /// The work on `game` that no living window holds, newest first, and a message for each other file.
    pub fn orphans(folders: &Folders, game: &Game) -> (Vec<Recovered>, Vec<String>) {
        let mut found = Vec::new();
        let mut messages = Vec::new();
        let files = list(&folders.state.join("recovery")).unwrap_or_default().files;
        for path in files.into_iter().rev().filter(|path| path.extension().is_some_and(|ending| ending == "json")) {
            let Some(lock) = Lock::take(&path.with_extension("lock")) else { continue };
            match (Self { path: path.clone(), lock: Some(lock) }).load(game) {
                Ok(Ok(work)) => found.push(work),
                Ok(Err(elsewhere)) => messages.push(elsewhere),
                Err(cause) => {
                    messages.push(format!("Unsaved work could not be recovered: {}", set_aside(&path, cause)))
                }
            }
        }
        (found, messages)
    }

    /// Work on another game gives a message that says so.
    fn load(self, game: &Game) -> Result<Result<Recovered, String>, Unusable> {
        let bytes = read(&self.path, 2 * MOST_BYTES).map_err(|error| Unusable::Damaged(error.cause))?;
        let stored: Stored = versioned::parse(&bytes, VERSION)?;
        if stored.game != game.name {
            let name = quoted(&stored.name);
            let game = quoted(&stored.game);
            return Ok(Err(format!("{name} has unsaved edits. Choose the game {game} (F4) to recover them.")));
        }
        let level = BASE64.decode(stored.level).map_err(|error| Unusable::Damaged(error.to_string()))?;
        Ok(Ok(Recovered {
            name: stored.name,
            file: stored.file.map(|(path, known)| LevelFile { path, known: Checksum(known) }),
            sheet: Sheet::from_bytes(&level, game).map_err(|problem| Unusable::Damaged(problem.cause))?,
            recovery: self,
        }))
    }

    fn lock_path(&self) -> PathBuf {
        self.path.with_extension("lock")
    }
}
