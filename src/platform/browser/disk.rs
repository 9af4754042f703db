//! Files and folders in memory. The page keeps a copy of each in the browser's storage, and brings them back at the start.
//!
//! [`EXCHANGE`] is the way in and out: a file that is picked or dropped is put there, and one that is written there is
//! downloaded.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};

use super::browser::page;

/// It is also the folder that a relative path starts from.
pub const EXCHANGE: &str = "/downloads";
/// Of those in that folder, only levels and games are wanted again after a reload.
const KEPT_ENDINGS: [&str; 2] = ["csv", "sdgame"];

enum Entry {
    File(Vec<u8>),
    Folder,
}

thread_local! {
    static ENTRIES: RefCell<BTreeMap<PathBuf, Entry>> =
        RefCell::new(["/", EXCHANGE].map(|folder| (folder.into(), Entry::Folder)).into());
}

fn look<T>(path: &Path, at: impl FnOnce(&Entry) -> T) -> Option<T> {
    ENTRIES.with_borrow(|entries| entries.get(&absolute(path)).map(at))
}

/// One that the page kept at an earlier visit, or that needs no keeping.
pub fn restore(path: &Path, bytes: Vec<u8>) {
    let path = absolute(path);
    if path.parent().is_some_and(|folder| make_folder(folder).is_ok()) {
        ENTRIES.with_borrow_mut(|entries| entries.insert(path, Entry::File(bytes)));
    }
}

/// One that comes from outside. Gives its path, which is never that of another file.
pub fn bring_in(name: &str, bytes: Vec<u8>) -> PathBuf {
    let wanted = Path::new(EXCHANGE).join(Path::new(name).file_name().unwrap_or("file".as_ref()));
    let stem = wanted.file_stem().unwrap_or_default().to_string_lossy();
    let ending = wanted.extension().unwrap_or_default();
    let numbered = (2..).map(|number| wanted.with_file_name(format!("{stem}-{number}")).with_added_extension(ending));
    let is_free =
        |path: &PathBuf| look(path, |entry| matches!(entry, Entry::File(own) if *own == bytes)) != Some(false);
    let path = std::iter::once(wanted.clone()).chain(numbered).find(is_free).expect("the names never end");
    put(&path, bytes);
    path
}

fn put(path: &Path, bytes: Vec<u8>) {
    let has_kept_ending =
        path.extension().is_some_and(|own| KEPT_ENDINGS.iter().any(|kept| own.eq_ignore_ascii_case(kept)));
    if has_kept_ending || !path.starts_with(EXCHANGE) {
        page::keep_file(&path.to_string_lossy(), &bytes);
    }
    restore(path, bytes);
    super::watch::note_touch(path);
}

pub fn read(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let read = look(path, |entry| match entry {
        Entry::File(bytes) if bytes.len() as u64 > limit => Err(ErrorKind::FileTooLarge),
        Entry::File(bytes) => Ok(bytes.clone()),
        Entry::Folder => Err(ErrorKind::IsADirectory),
    });
    Ok(read.ok_or(ErrorKind::NotFound)??)
}

pub fn read_first_line(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let mut line = read(path, u64::MAX)?;
    let end = line.iter().position(|&byte| byte == b'\n').map_or(line.len(), |place| place + 1);
    line.truncate(end.min(limit as usize));
    Ok(line)
}

/// The browser's storage takes it a moment later. If that fails, the page says so.
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = absolute(path);
    if is_folder(&path) {
        return Err(ErrorKind::IsADirectory.into());
    }
    if !path.parent().is_some_and(is_folder) {
        return Err(ErrorKind::NotFound.into());
    }
    if path.parent() == Some(EXCHANGE.as_ref()) {
        page::download(&path.file_name().unwrap_or_default().to_string_lossy(), bytes);
    }
    put(&path, bytes.into());
    Ok(())
}

/// Only a file.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    put(&absolute(to), read(from, u64::MAX)?);
    remove_file(from)
}

pub fn remove_file(path: &Path) -> io::Result<()> {
    if !is_file(path) {
        return Err(ErrorKind::NotFound.into());
    }
    remove_folder(path)
}

pub fn make_folder(path: &Path) -> io::Result<()> {
    let path = absolute(path);
    if path.ancestors().any(is_file) {
        return Err(ErrorKind::NotADirectory.into());
    }
    ENTRIES.with_borrow_mut(|entries| entries.extend(path.ancestors().map(|folder| (folder.into(), Entry::Folder))));
    Ok(())
}

pub fn remove_folder(path: &Path) -> io::Result<()> {
    let folder = real_path(path).ok_or(ErrorKind::NotFound)?;
    ENTRIES.with_borrow_mut(|entries| {
        for (path, _) in entries.extract_if(.., |path, _| path.starts_with(&folder)) {
            page::forget_file(&path.to_string_lossy());
        }
    });
    Ok(())
}

pub fn entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    if !is_folder(folder) {
        return Err(ErrorKind::NotFound.into());
    }
    let whole = absolute(folder);
    Ok(ENTRIES.with_borrow(|entries| {
        let own = entries.keys().filter(|path| path.parent() == Some(&whole));
        own.map(|path| folder.join(path.file_name().unwrap_or_default())).collect()
    }))
}

pub fn exists(path: &Path) -> bool {
    look(path, |_| ()).is_some()
}

pub fn is_file(path: &Path) -> bool {
    look(path, |entry| matches!(entry, Entry::File(_))) == Some(true)
}

pub fn is_folder(path: &Path) -> bool {
    look(path, |entry| matches!(entry, Entry::Folder)) == Some(true)
}

pub fn is_same_file(one: &Path, other: &Path) -> bool {
    is_file(one) && absolute(one) == absolute(other)
}

pub fn size(path: &Path) -> u64 {
    look(path, |entry| if let Entry::File(bytes) = entry { bytes.len() as u64 } else { 0 }).unwrap_or(0)
}

/// There are no links, so it can leave out each `..` too.
pub fn absolute(path: &Path) -> PathBuf {
    let mut whole = PathBuf::from(EXCHANGE);
    for part in path.components() {
        match part {
            Component::ParentDir => _ = whole.pop(),
            Component::CurDir => {}
            _ => whole.push(part),
        }
    }
    whole
}

pub fn real_path(path: &Path) -> Option<PathBuf> {
    exists(path).then(|| absolute(path))
}
