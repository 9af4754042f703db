//! The files that an import would write, and writing all of them or none.

use std::path::{Path, PathBuf};

use super::import::{Base, Import, State};
use super::left_out::LeftOut;
use super::record::{Imported, RECORD, Record, fingerprint};
use crate::content::making::{Change, LevelList};
use crate::content::{Game, definition, sheet};
use crate::platform::disk;
use crate::store::contents::Contents;
use crate::store::files::{FileError, check_size, exists, read, write_making_folder};
use crate::store::new_game::fill_new_folder;
use crate::store::package::{DEFINITION, MOST_ASSET_BYTES, MOST_GAME_BYTES};
use crate::store::sharing::unique_name;
use crate::store::{Bundle, Package};

const MOST_BYTES_COPIED: usize = 512 << 20;

pub struct Plan {
    pub folder: PathBuf,
    /// The game that is in the folder now.
    existing: Option<Package>,
    /// What a new game has from the one that it starts as.
    copied: Contents,
    definition: String,
    /// What comes of the map.
    files: Contents,
    record: Vec<u8>,
    pub levels: Vec<Counted>,
    pub(super) left_out: LeftOut,
    /// What was decided for the user.
    pub notes: Vec<String>,
    /// Files that have been changed here, and in the map too.
    pub edited: Vec<String>,
}

/// What the map held for one level.
pub struct Counted {
    pub file: PathBuf,
    pub tiles: usize,
    pub objects: usize,
}

/// What becomes of [`Plan::edited`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edits {
    Keep,
    /// A copy of each is kept beside it.
    Replace,
}

impl Plan {
    pub(super) fn begin(import: &Import, Base { package, state, .. }: &Base) -> Result<Self, FileError> {
        let mut plan = Self {
            folder: import.folder.clone(),
            existing: (*state == State::InPlace).then(|| package.clone()),
            copied: Contents::new(),
            definition: package.definition.to_string(),
            files: Contents::new(),
            record: Vec::new(),
            levels: Vec::new(),
            left_out: LeftOut::default(),
            notes: Vec::new(),
            edited: Vec::new(),
        };
        if plan.existing.is_none() {
            plan.definition =
                package.retitled(&import.title).map_err(|cause| FileError::new(&import.folder, cause, ""))?;
            plan.copied = package.contents("".as_ref(), MOST_BYTES_COPIED)?;
            plan.copied.remove(DEFINITION);
        }
        if *state == State::Template {
            plan.copied.retain(|name, _| package.game.level_files().all(|file| file != name));
        }
        Ok(plan)
    }

    /// As it is so far.
    pub(super) fn game(&self) -> Game {
        definition::read(&self.definition).expect("each change has been checked")
    }

    pub(super) fn change(&mut self, change: &Change) -> Result<(), String> {
        self.definition = change.applied_to(&self.definition)?;
        Ok(())
    }

    /// Those that the game does not name yet go at the end of its campaign or, in an endless game, of its chunks.
    pub(super) fn list_levels(&mut self, files: &[String]) -> Result<(), String> {
        let mut game = self.game();
        let list = if game.endless().is_some() { LevelList::Chunks } else { LevelList::Campaign };
        let mut change: Option<Change> = None;
        for file in files {
            if game.level_files().any(|own| own == file) {
                continue;
            }
            change = Some(change.unwrap_or_default().and(list.adding(file, &game)));
            if list == LevelList::Campaign {
                game.levels.push(file.clone());
            }
        }
        change.map_or(Ok(()), |change| self.change(&change))
    }

    pub(super) fn add(&mut self, file: String, bytes: Vec<u8>) {
        self.files.insert(file, bytes);
    }

    /// Finds the files that have been edited. `imported.files` may have what one is known to have held.
    pub(super) fn finish(
        mut self,
        name: String,
        mut imported: Imported,
        mut record: Record,
    ) -> Result<Self, FileError> {
        check_size(&self.folder.join(DEFINITION), self.definition.as_bytes(), MOST_GAME_BYTES)?;
        let known = std::mem::take(&mut imported.files);
        imported.files = record.maps.get(&name).map(|earlier| earlier.files.clone()).unwrap_or_default();
        for (file, bytes) in std::mem::take(&mut self.files) {
            let path = self.folder.join(&file);
            check_size(&path, &bytes, sheet::MOST_BYTES.min(MOST_ASSET_BYTES))?;
            let new = fingerprint(&bytes);
            let old = imported.files.insert(file.clone(), new.clone());
            if self.existing.is_some() && exists(&path) {
                let now = fingerprint(&read(&path, MOST_ASSET_BYTES)?);
                let is_edited = Some(&now) != old.as_ref() && Some(&now) != known.get(&file);
                if now == new || (is_edited && old == Some(new)) {
                    continue;
                }
                if is_edited {
                    self.edited.push(file.clone());
                }
            }
            self.files.insert(file, bytes);
        }
        record.maps.insert(name, imported);
        self.record = record.to_bytes();
        Ok(self)
    }

    pub fn left_out(&self) -> Vec<String> {
        self.left_out.lines()
    }

    /// The game as it would be, in memory, and the name that it has for the map's first level.
    pub fn preview(&self) -> Result<(Package, String), FileError> {
        let mut contents = match &self.existing {
            Some(package) => package.contents("".as_ref(), MOST_BYTES_COPIED)?,
            None => self.copied.clone(),
        };
        contents.extend(self.files.clone());
        contents.insert(DEFINITION.into(), self.definition.clone().into());
        let first = self.levels[0].file.strip_prefix(&self.folder).unwrap_or(Path::new(""));
        let package = Package::in_bundle(Bundle { path: self.folder.clone(), contents })?;
        Ok((package, first.to_string_lossy().into()))
    }

    /// After a failure, the folder is as it was.
    pub fn write(&self, edits: Edits) -> Result<(), FileError> {
        let is_kept = |file: &str| edits == Edits::Keep && self.edited.iter().any(|own| own == file);
        let copied = self.copied.iter().filter(|(file, _)| !self.files.contains_key(*file));
        let of_the_map = copied.chain(&self.files).map(|(file, bytes)| (file.as_str(), bytes.as_slice()));
        // The definition comes last, so that a folder with a game in it has the whole game.
        let last = [(RECORD, self.record.as_slice()), (DEFINITION, self.definition.as_bytes())];
        let files: Vec<(&str, &[u8])> = of_the_map.filter(|(file, _)| !is_kept(file)).chain(last).collect();
        let Some(package) = &self.existing else {
            return fill_new_folder(&self.folder, || {
                for (file, bytes) in files {
                    write_making_folder(&self.folder.join(file), bytes)?;
                }
                Package::in_folder(&self.folder).map(drop)
            });
        };

        let mut replaced = Vec::new();
        let written = self.write_over(package, &files, &mut replaced);
        if written.is_err() {
            // If one will not go back, the first error is still the one to tell of.
            for (path, old) in replaced {
                let _ = old.map_or_else(|| disk::remove_file(&path), |bytes: Vec<u8>| disk::write(&path, &bytes));
            }
        }
        written
    }

    /// `replaced` gets each file that is written, with what it held.
    fn write_over(
        &self,
        package: &Package,
        files: &[(&str, &[u8])],
        replaced: &mut Vec<(PathBuf, Option<Vec<u8>>)>,
    ) -> Result<(), FileError> {
        for &(file, bytes) in files {
            let path = package.path_to_write(file)?;
            let old = exists(&path).then(|| read(&path, MOST_ASSET_BYTES)).transpose()?;
            if old.as_deref() == Some(bytes) {
                continue;
            }
            if let Some(old) = &old
                && self.edited.iter().any(|own| own == file)
            {
                let copy = path.with_added_extension(format!("replaced-{}", unique_name()));
                write_making_folder(&copy, old)?;
                replaced.push((copy, None));
            }
            write_making_folder(&path, bytes)?;
            replaced.push((path, old));
        }
        Package::in_folder(&self.folder).map(drop)
    }
}
