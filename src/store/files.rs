//! Bounded reads and atomic writes, with errors in plain words.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use super::replace::replace;
use crate::content::{Problem, decode_text};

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
    let too_large = || {
        FileError::new(
            path,
            format!("the file is over the limit of {} MiB", limit >> 20),
            "check that it is the right file",
        )
    };
    let fail = |error| FileError::reading(path, &error);
    let metadata = fs::metadata(path).map_err(fail)?;
    if metadata.is_dir() {
        return Err(fail(ErrorKind::IsADirectory.into()));
    }
    if metadata.len() > limit {
        return Err(too_large());
    }
    // A pipe has no length to ask for.
    let mut bytes = Vec::with_capacity(metadata.len() as usize);
    File::open(path).and_then(|file| file.take(limit + 1).read_to_end(&mut bytes)).map_err(fail)?;
    if bytes.len() as u64 > limit { Err(too_large()) } else { Ok(bytes) }
}

/// The text of a file that someone has written, of up to `limit` bytes.
pub fn read_text(path: &Path, limit: u64) -> Result<String, FileError> {
    decode_text(&read(path, limit)?).map_err(|problem| FileError::of_problem(path, problem))
}

/// Replaces a file whole or not at all. It follows a symlink, and keeps the file's permissions and hard links.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    write_with(path, |file| file.write_all(bytes))
}

pub(super) fn write_with(path: &Path, fill: impl FnOnce(&mut File) -> io::Result<()>) -> Result<(), FileError> {
    replace(path, fill).map_err(|error| FileError::writing(path, &error))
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
    path.parent().map_or(Ok(()), fs::create_dir_all).map_err(|error| FileError::writing(path, &error))?;
    write(path, bytes)
}

pub fn make_folder(path: &Path) -> Result<(), FileError> {
    fs::create_dir_all(path).map_err(|error| FileError::writing(path, &error))
}

/// Where a chain of symlinks ends, even if nothing is there yet.
pub(super) fn link_target(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..40 {
        let Ok(target) = fs::read_link(&path) else { return Ok(path) };
        path.pop();
        path.push(target);
    }
    Err(io::Error::other("its symlinks go round in a circle"))
}

#[derive(Debug, Default)]
pub struct Listing {
    pub folders: Vec<PathBuf>,
    pub files: Vec<PathBuf>,
}

/// What a folder holds, sorted by name, without hidden entries.
pub fn list(folder: &Path) -> Result<Listing, FileError> {
    let entries = fs::read_dir(folder).map_err(|error| match error.kind() {
        ErrorKind::NotFound | ErrorKind::NotADirectory => {
            FileError::new(folder, "there is no such folder", "check the path")
        }
        _ => FileError::reading(folder, &error),
    })?;
    let visible = entries.flatten().filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let mut paths: Vec<PathBuf> = visible.map(|entry| entry.path()).collect();
    paths.sort_by_cached_key(|path| path.to_string_lossy().to_lowercase());
    let (folders, files) = paths.into_iter().partition(|path| path.is_dir());
    Ok(Listing { folders, files })
}

pub fn exists(path: &Path) -> bool {
    fs::symlink_metadata(path).is_ok()
}

pub fn is_same_file(one: &Path, other: &Path) -> bool {
    one.is_file() && fs::canonicalize(one).ok() == fs::canonicalize(other).ok()
}

/// In bytes, and 0 for what cannot be read.
pub fn size(path: &Path) -> u64 {
    fs::metadata(path).map_or(0, |metadata| metadata.len())
}
