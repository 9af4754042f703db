//! A game's prefabs: groups of rows that are kept under a name, each in a file of its own.

use std::path::{Path, PathBuf};

use super::files::{FileError, check_size, exists, list, read, write_making_folder};
use super::{Folders, Package, parse_sheet};
use crate::content::sheet::{Entry, Row};
use crate::content::{Game, is_longer_than};
use crate::platform::disk;

const FOLDER: &str = "prefabs";
const EXTENSION: &str = "csv";
const VERSION_LINE: &str = "# prefab version ";
const VERSION: u32 = 1;
const MOST_BYTES: u64 = 1 << 20;
const MOST_PREFABS: usize = 500;
const LONGEST_NAME: usize = 40;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Prefabs {
    folder: PathBuf,
}

impl Prefabs {
    /// A built-in game or a bundle has no folder, so its prefabs are kept with the settings.
    pub fn of(package: &Package, folders: &Folders) -> Self {
        match package.folder() {
            Some(folder) => Self::in_game(folder),
            None => Self { folder: folders.config.join(FOLDER).join(package.id().as_str()) },
        }
    }

    pub(super) fn in_game(folder: &Path) -> Self {
        Self { folder: folder.join(FOLDER) }
    }

    pub fn names(&self) -> Vec<String> {
        let files = list(&self.folder).unwrap_or_default().files;
        let own = files.iter().filter(|path| path.extension().is_some_and(|ending| ending == EXTENSION));
        own.filter_map(|path| Some(path.file_stem()?.to_str()?.to_owned())).take(MOST_PREFABS).collect()
    }

    /// Why a new one cannot have this name, if it cannot.
    pub fn objection_to(&self, name: &str) -> Option<String> {
        let is_allowed = |character: char| character.is_alphanumeric() || " -_".contains(character);
        let names = self.names();
        if name.is_empty() || is_longer_than(name, LONGEST_NAME) || !name.chars().all(is_allowed) {
            Some(format!("A name is up to {LONGEST_NAME} letters, digits, spaces, - and _."))
        } else if names.iter().any(|taken| taken.to_lowercase() == name.to_lowercase()) || exists(&self.path_of(name)) {
            Some("The game has a prefab of that name already.".into())
        } else if names.len() == MOST_PREFABS {
            Some(format!("A game has up to {MOST_PREFABS} prefabs."))
        } else {
            None
        }
    }

    /// `rows` are plain CSV. It never replaces one.
    pub fn keep(&self, name: &str, rows: &str) -> Result<(), FileError> {
        if let Some(objection) = self.objection_to(name) {
            return Err(FileError::new(&self.folder, objection, ""));
        }
        let path = self.path_of(name);
        let text = format!("{VERSION_LINE}{VERSION}\n{rows}");
        check_size(&path, text.as_bytes(), MOST_BYTES)?;
        write_making_folder(&path, text.as_bytes())
    }

    /// Any level's file will do for one, so the version line may be left out.
    pub fn read(&self, name: &str, game: &Game) -> Result<Vec<Entry>, FileError> {
        let path = self.path_of(name);
        let sheet = parse_sheet(&path, &read(&path, MOST_BYTES)?, game)?;
        let version =
            sheet.rows().first().and_then(|row| row.text().strip_prefix(VERSION_LINE)?.trim().parse::<u32>().ok());
        if version.is_some_and(|version| version > VERSION) {
            return Err(FileError::new(&path, "it is from a later release", "update the program"));
        }
        match sheet.first_bad_row(game) {
            Some(problem) => Err(FileError::of_problem(&path, problem)),
            None => Ok(sheet.rows().iter().filter_map(Row::entry).collect()),
        }
    }

    pub fn delete(&self, name: &str) -> Result<(), FileError> {
        let path = self.path_of(name);
        disk::remove_file(&path).map_err(|error| FileError::writing(&path, &error))
    }

    pub(super) fn copy_to(&self, other: &Self) -> Result<(), FileError> {
        for name in self.names() {
            write_making_folder(&other.path_of(&name), &read(&self.path_of(&name), MOST_BYTES)?)?;
        }
        Ok(())
    }

    fn path_of(&self, name: &str) -> PathBuf {
        self.folder.join(format!("{name}.{EXTENSION}"))
    }
}
