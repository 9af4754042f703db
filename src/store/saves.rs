//! One profile's saves of one game.
//!
//! A save is never rewritten. Each goes to a new file, and then those that it is known to replace are deleted, so a
//! window cannot destroy a save that it has not seen.

use std::path::PathBuf;

use super::BestRuns;
use super::files::{FileError, check_size, list, read, write_making_folder};
use super::sharing::{MOST_JSON_BYTES, SetAside, set_aside, unique_name};
use crate::platform::disk;
use crate::profile::{Save, SaveHeader, Unusable};
use crate::timeline::MOST_RECORDING_BYTES;

const EXTENSION: &str = "sdsave";
const MOST_BYTES: u64 = MOST_JSON_BYTES + MOST_RECORDING_BYTES;

#[derive(Clone, Debug)]
pub struct Saves {
    folder: PathBuf,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SaveFile {
    pub path: PathBuf,
    pub header: SaveHeader,
}

#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Unusable(#[from] SetAside),
}

impl Saves {
    pub(super) fn in_folder(folder: PathBuf) -> Self {
        Self { folder }
    }

    pub fn best_runs(&self) -> BestRuns {
        BestRuns { folder: self.folder.join("best") }
    }

    /// By slot, and the newest first within one. What is unusable is added to `unusable`.
    pub fn list(&self, unusable: &mut Vec<SetAside>) -> Vec<SaveFile> {
        let mut saves = Vec::new();
        for path in list(&self.folder).unwrap_or_default().files {
            if path.extension().is_none_or(|ending| ending != EXTENSION) {
                continue;
            }
            // Another window may have replaced it by now.
            let Ok(line) = disk::read_first_line(&path, MOST_JSON_BYTES) else { continue };
            match SaveHeader::from_bytes(&line) {
                Ok(header) => saves.push(SaveFile { path, header }),
                Err(cause) => unusable.push(set_aside(&path, cause)),
            }
        }
        saves.sort_by_key(|save| (save.header.slot, std::cmp::Reverse(save.header.saved_at_ms)));
        saves
    }

    pub fn write<'a>(
        &self,
        save: &Save,
        replaced: impl IntoIterator<Item = &'a SaveFile>,
    ) -> Result<SaveFile, FileError> {
        let path = self.folder.join(unique_name()).with_extension(EXTENSION);
        let bytes =
            save.to_bytes().map_err(|error| FileError::new(&path, error.to_string(), "rename the level's file"))?;
        check_size(&path, &bytes, MOST_BYTES)?;
        write_making_folder(&path, &bytes)?;
        for file in replaced {
            file.delete();
        }
        Ok(SaveFile { path, header: save.header.clone() })
    }
}

impl SaveFile {
    pub fn load(&self) -> Result<Save, LoadError> {
        let bytes = read(&self.path, MOST_BYTES)?;
        Ok(Save::from_bytes(&bytes).map_err(|cause| self.set_aside(cause))?)
    }

    /// One that will not go only stays listed.
    pub fn delete(&self) {
        let _ = disk::remove_file(&self.path);
    }

    pub fn set_aside(&self, cause: Unusable) -> SetAside {
        set_aside(&self.path, cause)
    }
}
