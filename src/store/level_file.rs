//! A level's file while it is open in the editor, where other programs may change it too.

use std::fmt;
use std::path::{Path, PathBuf};

use super::files::{FileError, check_size, read, write};
use crate::content::sheet::{MOST_BYTES, Sheet, Type};
use crate::content::{Game, Marker};
use crate::platform::disk;
use crate::sim::Checksum;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    Untitled,
    /// The copy of this path that is in the binary, or in a bundle.
    Embedded(String),
    /// With no file behind it: recovered work, or the level of a recording.
    Named(String),
    File(PathBuf),
}

impl Origin {
    pub fn file_name(&self) -> String {
        let path = match self {
            Self::Untitled => Path::new("untitled.csv"),
            Self::Embedded(name) | Self::Named(name) => name.as_ref(),
            Self::File(path) => path,
        };
        path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into()
    }

    /// However the path of its file is spelt.
    pub fn is_same_level(&self, other: &Self) -> bool {
        self == other || self.path().zip(other.path()).is_some_and(|(own, other)| disk::is_same_file(own, other))
    }

    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::File(path) => Some(path),
            Self::Untitled | Self::Embedded(_) | Self::Named(_) => None,
        }
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Untitled => f.write_str("not saved yet"),
            Self::Embedded(_) => write!(f, "{} (built in)", self.file_name()),
            Self::Named(_) => write!(f, "{} (not saved yet)", self.file_name()),
            Self::File(path) => path.display().fmt(f),
        }
    }
}

pub fn read_level_bytes(path: &Path) -> Result<Vec<u8>, FileError> {
    if super::maps::Map::is_named_by(path) {
        return Err(FileError::new(path, "it is another tool's map, and not a level", "import it first"));
    }
    read(path, MOST_BYTES)
}

pub fn read_sheet(path: &Path, game: &Game) -> Result<Sheet, FileError> {
    parse_sheet(path, &read(path, MOST_BYTES)?, game)
}

/// `path` is the file to blame.
pub fn parse_sheet(path: &Path, bytes: &[u8], game: &Game) -> Result<Sheet, FileError> {
    Sheet::from_bytes(bytes, game).map_err(|problem| FileError::of_problem(path, problem))
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LevelFile {
    pub(super) path: PathBuf,
    /// Of the bytes that we last read or wrote. Times of change are too coarse, and can be set.
    pub(super) known: Checksum,
}

#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    #[error("the file was changed by another program")]
    ChangedOutside,
    #[error(transparent)]
    File(#[from] FileError),
}

/// What the file holds now, when that is not what we last read or wrote.
#[derive(Debug)]
pub struct OutsideChange {
    /// `None` if it is no longer a level's text at all.
    pub sheet: Option<Sheet>,
    /// Why it looks half-written, if it does.
    pub doubt: Option<String>,
    pub checksum: Checksum,
}

impl LevelFile {
    pub fn open(path: &Path, game: &Game) -> Result<(Self, Sheet), FileError> {
        let bytes = read(path, MOST_BYTES)?;
        Ok((Self::holding(path, &bytes), parse_sheet(path, &bytes, game)?))
    }

    /// For a level that has no file yet. If its folder cannot be made, saving says so.
    pub fn planned(path: &Path) -> Self {
        let _ = path.parent().map(disk::make_folder);
        Self::holding(path, b"")
    }

    /// Writes over whatever is there.
    pub fn create(path: &Path, sheet: &Sheet) -> Result<Self, FileError> {
        let bytes = sheet.to_bytes();
        check_size(path, &bytes, MOST_BYTES)?;
        write(path, &bytes)?;
        Ok(Self::holding(path, &bytes))
    }

    pub(super) fn holding(path: &Path, bytes: &[u8]) -> Self {
        Self { path: disk::absolute(path), known: Checksum::of_bytes(bytes) }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Refuses to write over a change from outside. A file that has been deleted is made again.
    pub fn save(&mut self, sheet: &Sheet) -> Result<(), SaveError> {
        let is_as_known = || read(&self.path, MOST_BYTES).is_ok_and(|bytes| Checksum::of_bytes(&bytes) == self.known);
        if disk::is_file(&self.path) && !is_as_known() {
            return Err(SaveError::ChangedOutside);
        }
        *self = Self::create(&self.path, sheet)?;
        Ok(())
    }

    /// `ours` is the level in the editor, beside which a cut-off file gives itself away.
    pub fn outside_change(&self, ours: &Sheet, game: &Game) -> Option<OutsideChange> {
        let bytes = read(&self.path, MOST_BYTES).ok()?;
        let checksum = Checksum::of_bytes(&bytes);
        if checksum == self.known {
            return None;
        }
        Some(match Sheet::from_bytes(&bytes, game) {
            Ok(sheet) => OutsideChange { doubt: doubt_about(&sheet, ours, game), sheet: Some(sheet), checksum },
            Err(problem) => OutsideChange { sheet: None, doubt: Some(problem.cause), checksum },
        })
    }

    /// Takes the file as it was in `change` for the one that we know.
    pub fn accept(&mut self, change: &OutsideChange) {
        self.known = change.checksum;
    }
}

fn doubt_about(theirs: &Sheet, ours: &Sheet, game: &Game) -> Option<String> {
    if let Some(error) = theirs.read(game).first_error()
        && ours.read(game).first_error().is_none()
    {
        return Some(error.cause.clone());
    }
    let lacks =
        |corner| ours.index_of(Type::Marker(corner)).is_some() && theirs.index_of(Type::Marker(corner)).is_none();
    let their_text = theirs.to_text();
    let our_text = ours.to_text();
    let is_cut_off = our_text.strip_prefix(&their_text).is_some_and(|rest| !rest.trim().is_empty());
    (lacks(Marker::TopLeft) || lacks(Marker::BottomRight) || is_cut_off).then(|| "its end is missing".into())
}
