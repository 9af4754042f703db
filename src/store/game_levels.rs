//! Work on all of a game's level files at once: adding one, and finding and changing a name in every one.

use std::path::{Path, PathBuf};

use super::assets::{files_below, names_like};
use super::files::{FileError, exists, is_same_file, write, write_making_folder};
use super::{LevelFile, Package, is_level_of};
use crate::content::making::{Named, Rename};
use crate::content::sheet::Sheet;
use crate::platform::disk;

/// A level's file that a rename has changed or moved.
pub struct Rewritten {
    before: LevelFile,
    after: LevelFile,
}

impl LevelFile {
    /// Takes in what a rename did to this file, so that this does not pass for another program's change.
    pub fn follow(&mut self, rewritten: &[Rewritten]) {
        for Rewritten { before, after } in rewritten {
            if self.path == before.path || is_same_file(&self.path, &after.path) {
                self.path.clone_from(&after.path);
                if self.known == before.known {
                    self.known = after.known;
                }
            }
        }
    }
}

impl Package {
    /// The levels and prefabs in its folder, listed or not, by their paths from there.
    pub fn sheets_in_folder(&self) -> Vec<String> {
        let Some(folder) = self.folder() else { return Vec::new() };
        let mut files = files_below(folder);
        files.retain(|file| file.to_lowercase().ends_with(".csv") && is_level_of(&folder.join(file), self));
        for listed in self.game.level_files() {
            if !files.contains(listed) && exists(&folder.join(listed)) {
                files.push(listed.clone());
            }
        }
        files
    }

    /// The first file and line that refer to something. `skipped` is a file whose rows are in the editor.
    pub fn first_use_of(&self, named: &Named, skipped: Option<&Path>) -> Option<(String, u32)> {
        let mut files = self.sheets_in_folder();
        // A file that has been taken off the lists is no part of the game.
        files.retain(|file| {
            self.game.level_files().any(|listed| listed == file) && *named != Named::Level(file.clone())
        });
        files.into_iter().find_map(|file| {
            let path = self.source().join(&file);
            if skipped.is_some_and(|skipped| is_same_file(skipped, &path)) {
                return None;
            }
            let (_, sheet) = LevelFile::open(&path, &self.game).ok()?;
            Some((file, sheet.line_naming(named, &self.game)?))
        })
    }

    /// Writes a new level beside the game's first, under a name like `wanted`, and gives that as the game spells it.
    pub fn add_level(&self, wanted: &str, sheet: &Sheet) -> Result<String, FileError> {
        let beside = self.game.levels[0].rsplit_once('/').map_or(String::new(), |(folder, _)| format!("{folder}/"));
        let is_free =
            |file: &String| !exists(&self.source().join(file)) && self.game.level_files().all(|own| own != file);
        let file = names_like(wanted, "level").map(|name| format!("{beside}{name}.csv")).find(is_free);
        let file = file.expect("the names never end");
        write_making_folder(&self.path_to_write(&file)?, &sheet.to_bytes())?;
        Ok(file)
    }

    /// All that a rename would write, with nothing written yet.
    pub fn plan_rename(&self, rename: &Rename) -> Result<RenamePlan, FileError> {
        let mut plan = RenamePlan { files: Vec::new() };
        for file in self.sheets_in_folder() {
            let (before, sheet) = LevelFile::open(&self.source().join(&file), &self.game)?;
            let is_moved = rename.from == Named::Level(file.clone());
            if !is_moved && sheet.line_naming(&rename.from, &self.game).is_none() {
                continue;
            }
            let old_path = self.path_to_write(&file)?;
            let path = if is_moved { self.path_to_write(&rename.to)? } else { old_path };
            if is_moved && exists(&path) {
                return Err(FileError::new(&path, "there is such a file already", "choose another name"));
            }
            let bytes = sheet.recast(Some(rename), &self.game).to_bytes();
            plan.files.push(Planned { before, old_bytes: sheet.to_bytes(), path, bytes });
        }
        Ok(plan)
    }
}

struct Planned {
    before: LevelFile,
    old_bytes: Vec<u8>,
    path: PathBuf,
    bytes: Vec<u8>,
}

pub struct RenamePlan {
    files: Vec<Planned>,
}

impl RenamePlan {
    pub fn is_empty(&self) -> bool {
        self.files.is_empty()
    }

    /// Writes the levels, and then calls `save_game`. If any of it fails, the levels are put back as they were.
    ///
    /// A level that moves keeps its old file until the game no longer names that.
    pub fn carry_out(self, save_game: impl FnOnce() -> Result<(), FileError>) -> Result<Vec<Rewritten>, FileError> {
        let mut written = 0;
        let write_next = |file: &Planned| write(&file.path, &file.bytes).map(|()| written += 1);
        let result = self.files.iter().try_for_each(write_next).and_then(|()| save_game());
        if let Err(error) = result {
            for file in &self.files[..written] {
                file.take_back();
            }
            return Err(error);
        }
        let finish = |file: Planned| {
            if file.is_moved() {
                // A file that will not go is only a spare copy.
                let _ = disk::remove_file(&file.before.path);
            }
            Rewritten { after: LevelFile::holding(&file.path, &file.bytes), before: file.before }
        };
        Ok(self.files.into_iter().map(finish).collect())
    }
}

impl Planned {
    fn is_moved(&self) -> bool {
        self.before.path != self.path
    }

    /// The error that led to this is the one to tell of.
    fn take_back(&self) {
        if self.is_moved() {
            let _ = disk::remove_file(&self.path);
        } else {
            let _ = write(&self.path, &self.old_bytes);
        }
    }
}
