//! A game as a program of its own: a copy of this one, with the game's bundle beside it.

use std::path::{Path, PathBuf};

use super::Package;
use super::assets::name_like;
use super::files::{FileError, exists, write_making_folder};
use super::new_game::check_is_new;
use crate::platform::{disk, program};

/// A program with this file beside it opens straight into that game.
pub(super) const OWN_GAME: &str = "own-game.sdgame";

/// The bundle that this program was handed on with.
pub fn own_game() -> Option<PathBuf> {
    let bundle = program::path().ok()?.with_file_name(OWN_GAME);
    disk::is_file(&bundle).then_some(bundle)
}

impl Package {
    /// What files that hold it are called, before their endings.
    pub fn file_stem(&self) -> String {
        name_like(&self.game.name, "game")
    }

    /// Into a folder that is new or empty, or that was written so before. Gives the program's path.
    pub fn write_program(&self, folder: &Path, working_folder: &Path) -> Result<PathBuf, FileError> {
        let was_there = exists(folder);
        if !exists(&folder.join(OWN_GAME)) {
            check_is_new(folder)?;
        }
        let bundle = self.bundled(working_folder)?;
        let path = folder.join(self.file_stem() + std::env::consts::EXE_SUFFIX);
        let written = write_making_folder(&folder.join(OWN_GAME), &bundle)
            .and_then(|()| program::copy_to(&path).map_err(|error| FileError::writing(&path, &error)));
        if written.is_err() && !was_there {
            // If it will not go, the first error is still the one to tell of.
            let _ = disk::remove_folder(folder);
        }
        written.map(|()| path)
    }
}
