//! Unsaved work, kept apart from the level so that it outlives a crash.
//!
//! Each window has a recovery file and holds a lock on a file beside it. The system drops the lock when the process
//! dies, however it dies, and that is how work is known to be orphaned.

use std::path::{Path, PathBuf};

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
const FOLDER: &str = "recovery";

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

/// A file that one window keeps its unsaved work in.
#[derive(Debug)]
pub(super) struct Slot {
    path: PathBuf,
    lock: Option<Lock>,
}

impl Slot {
    pub fn new(folder: &Path) -> Self {
        Self { path: folder.join(unique_name()).with_extension("json"), lock: None }
    }

    pub fn keep(&mut self, work: &impl Serialize) -> Result<(), FileError> {
        if self.lock.is_none() {
            write_making_folder(&self.lock_path(), b"")?;
            self.lock = Lock::take(&self.lock_path());
        }
        write_making_folder(&self.path, &serde_json::to_vec(work).expect("its paths are UTF-8"))
    }

    /// A file that will not go is only offered once more.
    pub fn discard(&mut self) {
        let _ = disk::remove_file(&self.path);
        let _ = disk::remove_file(&self.lock_path());
        self.lock = None;
    }

    /// What `load` makes of each file that no living window holds, newest first, and a message for each other file.
    /// Work on another game gives a message that says so.
    pub fn orphans<T>(
        folder: &Path,
        load: impl Fn(&[u8], Self) -> Result<Result<T, String>, Unusable>,
    ) -> (Vec<T>, Vec<String>) {
        let mut found = Vec::new();
        let mut messages = Vec::new();
        let files = list(folder).unwrap_or_default().files;
        for path in files.into_iter().rev().filter(|path| path.extension().is_some_and(|ending| ending == "json")) {
            let Some(lock) = Lock::take(&path.with_extension("lock")) else { continue };
            let bytes = read(&path, 2 * MOST_BYTES).map_err(|error| Unusable::Damaged(error.cause));
            match bytes.and_then(|bytes| load(&bytes, Self { path: path.clone(), lock: Some(lock) })) {
                Ok(Ok(work)) => found.push(work),
                Ok(Err(elsewhere)) => messages.push(elsewhere),
                Err(cause) => {
                    messages.push(format!("Unsaved work could not be recovered: {}", set_aside(&path, cause)))
                }
            }
        }
        (found, messages)
    }

    fn lock_path(&self) -> PathBuf {
        self.path.with_extension("lock")
    }
}

/// One window's recovery file for its level.
#[derive(Debug)]
pub struct Recovery(Slot);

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
        Self(Slot::new(&folders.state.join(FOLDER)))
    }

    pub fn keep(&mut self, name: &str, file: Option<&LevelFile>, sheet: &Sheet, game: &Game) -> Result<(), FileError> {
        self.0.keep(&Stored {
            version: VERSION,
            game: game.name.clone(),
            name: name.into(),
            file: file.filter(|file| file.path.to_str().is_some()).map(|file| (file.path.clone(), file.known.0)),
            level: BASE64.encode(sheet.to_bytes()),
        })
    }

    /// For when the work has been saved, or given up on purpose.
    pub fn discard(&mut self) {
        self.0.discard();
    }

    /// The work on `game` that no living window holds, newest first, and a message for each other file.
    pub fn orphans(folders: &Folders, game: &Game) -> (Vec<Recovered>, Vec<String>) {
        Slot::orphans(&folders.state.join(FOLDER), |bytes, slot| {
            let stored: Stored = versioned::parse(bytes, VERSION)?;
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
                recovery: Self(slot),
            }))
        })
    }
}
