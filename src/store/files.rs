//! Bounded reads and atomic writes, with errors in plain words.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use crate::content::{Problem, decode_text};
use crate::platform::disk;
pub use crate::platform::disk::{absolute, exists, is_same_file, size};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.lines().join("\n"))]
pub struct FileError {
    pub path: PathBuf,
    pub cause: String,
    pub remedy: String,
    /// The same file's later problems.
    pub further: Vec<FileError>,
}

impl FileError {
    pub fn new(path: &Path, cause: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self { path: path.into(), cause: cause.into(), remedy: remedy.into(), further: Vec::new() }
    }

    pub fn of_problem(path: &Path, problem: Problem) -> Self {
        let line = problem.line.map(|line| format!("line {line}: ")).unwrap_or_default();
        Self::new(path, line + &problem.cause, problem.remedy)
    }

    /// `None` if there are none.
    pub fn of_problems(path: &Path, problems: Vec<Problem>) -> Option<Self> {
        let mut errors = problems.into_iter().map(|problem| Self::of_problem(path, problem));
        let first = errors.next()?;
        Some(Self { further: errors.collect(), ..first })
    }

    /// It and the further ones.
    pub fn each(&self) -> impl Iterator<Item = &Self> {
        std::iter::once(self).chain(&self.further)
    }

    /// One for each problem.
    pub fn lines(&self) -> Vec<String> {
        let line = |error: &Self| {
            let separator = if error.remedy.is_empty() { "" } else { "; " };
            format!("{}: {}{separator}{}", error.path.display(), error.cause, error.remedy)
        };
        self.each().map(line).collect()
    }

    pub fn problem(&self) -> Problem {
        Problem::error(&self.cause, &self.remedy)
    }

    /// As a problem of another file, which depends on this one.
    pub fn problem_with_path(&self) -> Problem {
        Problem::error(format!("{}: {}", self.path.display(), self.cause), &self.remedy)
    }

    fn reading(path: &Path, error: &io::Error) -> Self {
        match error.kind() {
            ErrorKind::NotFound => Self::new(path, "there is no such file", "check the path"),
            ErrorKind::IsADirectory => Self::new(path, "this is a folder, not a file", "name a file in it"),
            ErrorKind::PermissionDenied => Self::new(path, "it is unreadable for you", "check its permissions"),
            _ => Self::new(path, format!("it is unreadable ({error})"), "check the path and the disk"),
        }
    }

    pub(super) fn too_large(path: &Path, limit: u64) -> Self {
        Self::new(path, format!("the file is over the limit of {} MiB", limit >> 20), "check that it is the right file")
    }

    pub(super) fn writing(path: &Path, error: &io::Error) -> Self {
        let (cause, remedy) = match error.kind() {
            ErrorKind::NotFound => ("its folder does not exist".into(), "save it somewhere else"),
            ErrorKind::IsADirectory => ("this is a folder, not a file".into(), "name a file in it"),
            ErrorKind::InvalidFilename => ("the name is too long, or is not allowed there".into(), "choose another"),
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded => {
                ("the disk is full".into(), "free some space, or save it somewhere else")
            }
            ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => {
                ("the file or its folder is read-only".into(), "change that, or save it somewhere else")
            }
            _ => (format!("it cannot be written ({error})"), "save it somewhere else"),
        };
        Self::new(path, cause, remedy)
    }
}

/// The bytes of a file of up to `limit` bytes.
pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>, FileError> {
    disk::read(path, limit).map_err(|error| match error.kind() {
        ErrorKind::FileTooLarge => FileError::too_large(path, limit),
        _ => FileError::reading(path, &error),
    })
}

/// The text of a file that someone has written, of up to `limit` bytes.
pub fn read_text(path: &Path, limit: u64) -> Result<String, FileError> {
    text_of(path, &read(path, limit)?, limit)
}

/// Likewise, for a file that has been read.
pub(super) fn text_of(path: &Path, bytes: &[u8], limit: u64) -> Result<String, FileError> {
    if bytes.len() as u64 > limit {
        return Err(FileError::too_large(path, limit));
    }
    decode_text(bytes).map(String::from).map_err(|problem| FileError::of_problem(path, problem))
}

/// Replaces a file whole or not at all. It follows a symlink, and keeps the file's permissions and hard links.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    disk::write(path, bytes).map_err(|error| FileError::writing(path, &error))
}

/// Refuses to let us write what is past the `limit` that it would be read with.
pub(super) fn check_size(path: &Path, bytes: &[u8], limit: u64) -> Result<(), FileError> {
    if bytes.len() as u64 <= limit {
        return Ok(());
    }
    let cause = format!("it would be over the limit of {} MiB, and could not be opened again", limit >> 20);
    Err(FileError::new(path, cause, ""))
}

/// Like [`write`], for our own folders, which are made when first needed.
pub(super) fn write_making_folder(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    if let Some(folder) = path.parent() {
        disk::make_folder(folder).map_err(|error| FileError::writing(path, &error))?;
    }
    write(path, bytes)
}

/// In any letter case. `ending` has no dot.
pub fn has_ending(path: &Path, ending: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending))
}

/// A path as a user types it, where `~/` is their home.
pub fn typed_path(typed: &str) -> PathBuf {
    let in_home = typed.strip_prefix("~/").and_then(|rest| Some(crate::platform::folders::home()?.join(rest)));
    in_home.unwrap_or_else(|| typed.into())
}

/// The reverse of [`typed_path`].
pub fn path_as_typed(path: &Path) -> String {
    let in_home =
        crate::platform::folders::home().and_then(|home| Some(Path::new("~").join(path.strip_prefix(home).ok()?)));
    in_home.as_deref().unwrap_or(path).to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

pub fn make_folder(path: &Path) -> Result<(), FileError> {
    disk::make_folder(path).map_err(|error| FileError::writing(path, &error))
}

#[derive(Debug, Default)]
pub struct Listing {
    pub folders: Vec<PathBuf>,
    pub files: Vec<PathBuf>,
}

/// What a folder holds, sorted by name, without hidden entries.
pub fn list(folder: &Path) -> Result<Listing, FileError> {
    let mut paths = disk::entries(folder).map_err(|error| match error.kind() {
        ErrorKind::NotFound | ErrorKind::NotADirectory => {
            FileError::new(folder, "there is no such folder", "check the path")
        }
        _ => FileError::reading(folder, &error),
    })?;
    paths.retain(|path| !path.file_name().unwrap_or_default().as_encoded_bytes().starts_with(b"."));
    paths.sort_by_cached_key(|path| path.to_string_lossy().to_lowercase());
    let (folders, files) = paths.into_iter().partition(|path| disk::is_folder(path));
    Ok(Listing { folders, files })
}
