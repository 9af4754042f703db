//! Gives a file new contents, so that a crash or a full disk never leaves a part of them as all there is.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Seek};
use std::path::Path;

use tempfile::NamedTempFile;

use super::disk::link_target;

pub(super) fn replace(path: &Path, fill: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    if let Some(metadata) = &existing {
        // A rename would replace a file that its owner has protected, so ask as a plain write would.
        if metadata.permissions().readonly() {
            return Err(ErrorKind::PermissionDenied.into());
        }
        let mut file = File::options().append(true).open(path)?;
        if !metadata.is_file() {
            return fill(&mut file);
        }
    }
    let target = link_target(path)?;
    let folder = target.parent().ok_or(ErrorKind::IsADirectory)?;
    let mut draft = draft_in(folder)?;
    fill(draft.as_file_mut())?;
    if let Some(metadata) = &existing {
        keep_owner(draft.as_file(), metadata);
        // Some disks have no permissions to keep.
        let _ = draft.as_file().set_permissions(metadata.permissions());
    }
    draft.as_file().sync_all()?;
    if existing.as_ref().is_some_and(has_other_names) {
        return copy_over(draft, &target);
    }
    draft.persist(&target)?;
    // This makes the rename itself outlast a power cut, where a folder can be opened.
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}

/// Its name is short whatever the file's is, and it has the permissions of any new file.
fn draft_in(folder: &Path) -> io::Result<NamedTempFile> {
    let create = |path: &Path| File::options().read(true).write(true).create_new(true).open(path);
    tempfile::Builder::new().prefix(".saving-").make_in(folder, create)
}

/// A rename would part a file from its hard links. If this is cut short, the whole draft is still beside it.
fn copy_over(mut draft: NamedTempFile, target: &Path) -> io::Result<()> {
    draft.disable_cleanup(true);
    draft.rewind()?;
    let mut file = File::options().write(true).open(target)?;
    let length = io::copy(&mut draft, &mut file)?;
    file.set_len(length)?;
    file.sync_all()?;
    draft.close()
}

#[cfg(unix)]
fn has_other_names(metadata: &Metadata) -> bool {
    std::os::unix::fs::MetadataExt::nlink(metadata) > 1
}

#[cfg(not(unix))]
fn has_other_names(_: &Metadata) -> bool {
    false
}

/// Only root may give a file away, and others only to a group of their own.
#[cfg(unix)]
fn keep_owner(draft: &File, old: &Metadata) {
    use std::os::unix::fs::{MetadataExt, fchown};
    let _ = fchown(draft, None, Some(old.gid()));
    let _ = fchown(draft, Some(old.uid()), None);
}

#[cfg(not(unix))]
fn keep_owner(_: &File, _: &Metadata) {}

#[test]
fn a_disk_that_fills_half_way_leaves_the_old_file_whole_and_no_litter() {
    use std::io::Write;

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("level.csv");
    fs::write(&path, "old").unwrap();
    let result = replace(&path, |file| {
        file.write_all(b"ne")?;
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        Err(ErrorKind::StorageFull.into())
    });
    assert_eq!(result.unwrap_err().kind(), ErrorKind::StorageFull);
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}
