//! `import.json`: what was chosen for each map of a game, and what was made of it. The next import goes by that.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use blake2::{Blake2s256, Digest};
use serde::{Deserialize, Serialize};

use super::casting::Fields;
use super::model::{Map, Patch};
use super::roles::{Role, Roles};
use crate::content::hex;
use crate::geom::Size;
use crate::profile::versioned;
use crate::store::files::{FileError, exists, read_text};
use crate::store::{Package, typed_path};

pub(super) const RECORD: &str = "import.json";
const VERSION: u32 = 1;
const MOST_BYTES: u64 = 16 << 20;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Record {
    version: u32,
    /// By the name of each one's file, so that a map can be moved.
    pub maps: BTreeMap<String, Imported>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Imported {
    /// Where the map was, as a user types it.
    pub source: String,
    /// For the map that the game was made from. The player's looks and the gate's follow only that one.
    pub template: Option<String>,
    pub roles: Roles,
    /// By the key of each one's design.
    pub kinds: BTreeMap<String, Made>,
    pub gate: Fields,
    pub levels: BTreeMap<String, Extent>,
    /// The [`fingerprint`] of each file as it was written, which tells whether it has been edited.
    pub files: BTreeMap<String, String>,
}

/// A kind as it was written, which tells which of its fields have been changed.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Made {
    pub name: String,
    pub group: String,
    pub role: Role,
    pub fields: Fields,
    pub is_a_stand_in: bool,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Extent {
    pub area: Patch,
    pub grid: Size,
}

impl Default for Record {
    fn default() -> Self {
        Self { version: VERSION, maps: BTreeMap::new() }
    }
}

impl Record {
    /// It is empty for a game that nothing was imported into.
    pub fn in_folder(folder: &Path) -> Result<Self, FileError> {
        let path = folder.join(RECORD);
        if !exists(&path) {
            return Ok(Self::default());
        }
        versioned::parse(read_text(&path, MOST_BYTES)?.as_bytes(), VERSION)
            .map_err(|cause| FileError::new(&path, cause.to_string(), "without it, the map is imported as a new one"))
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        (serde_json::to_string_pretty(self).expect("every key is a string") + "\n").into()
    }
}

impl Package {
    pub(super) fn record(&self) -> Result<Record, FileError> {
        Ok(self.folder().map(Record::in_folder).transpose()?.unwrap_or_default())
    }

    /// Where the map was that `level` came from or, failing that, any that was imported into this game.
    pub fn imported_map(&self, level: Option<&Path>) -> Result<Option<PathBuf>, FileError> {
        let maps = self.record()?.maps;
        let has_it = |map: &&Imported| map.files.keys().any(|file| level.is_some_and(|level| level.ends_with(file)));
        Ok(maps.values().find(has_it).or(maps.values().next()).map(|map| typed_path(&map.source)))
    }

    /// Whether a map has been imported into it before, or was exported from it.
    pub fn knows(&self, map: &Map) -> bool {
        map.exported_from() == Some(&self.game.name)
            || self.record().is_ok_and(|own| own.maps.contains_key(&map.file_name()))
    }
}

pub(super) fn fingerprint(bytes: &[u8]) -> String {
    hex(&Blake2s256::digest(bytes)[..12])
}
