//! Makes a game's folder from a template or from another game.

use std::path::{Path, PathBuf};

use super::assets::{LANGUAGES, PICTURES, SOUNDS, name_like, names_like};
use super::files::{FileError, exists, write_making_folder};
use super::package::DEFINITION;
use super::{Folders, Package, Prefabs};
use crate::content::is_longer_than;
use crate::content::making::{self, Change, file_name_for};
use crate::platform::{IS_BROWSER, disk};

pub const LONGEST_TITLE: usize = 40;

impl Folders {
    /// Where a new game goes, unless its maker says otherwise.
    pub fn games(&self) -> PathBuf {
        disk::absolute(&self.config.join("games"))
    }
}

/// A folder in `parent` that does not exist yet, for a game of this title. Fails with what is wrong with the title.
pub fn folder_for_game(parent: &Path, title: &str) -> Result<PathBuf, String> {
    // To a browser's build, no path is absolute.
    let is_whole = if IS_BROWSER { parent.has_root() } else { parent.is_absolute() };
    if !is_whole {
        return Err("the place to keep it is a whole path, such as ~/games".into());
    }
    if is_longer_than(title, LONGEST_TITLE) {
        return Err(format!("a name has at most {LONGEST_TITLE} characters"));
    }
    let mut folders = names_like(&file_name_for(title)?, "game").map(|name| parent.join(name));
    Ok(folders.find(|folder| !exists(folder)).expect("the names never end"))
}

pub(super) fn check_is_new(folder: &Path) -> Result<(), FileError> {
    if exists(folder) && !disk::entries(folder).is_ok_and(|entries| entries.is_empty()) {
        let cause = if disk::is_folder(folder) { "the folder is not empty" } else { "this is a file, not a folder" };
        return Err(FileError::new(folder, cause, "name a new or an empty folder"));
    }
    Ok(())
}

/// Refuses a folder that is not new or empty. If `fill` fails, nothing is left behind.
pub(super) fn fill_new_folder<T>(folder: &Path, fill: impl FnOnce() -> Result<T, FileError>) -> Result<T, FileError> {
    check_is_new(folder)?;
    let was_there = exists(folder);
    let filled = fill();
    if filled.is_err() {
        // All that is in it is ours. If it will not go, the first error is still the one to tell of.
        for entry in disk::entries(folder).unwrap_or_default() {
            let _ = disk::remove_folder(&entry).or_else(|_| disk::remove_file(&entry));
        }
        if !was_there {
            let _ = disk::remove_folder(folder);
        }
    }
    filled
}

impl Package {
    /// Copies it whole, under another title, into a folder that is new or empty. A failure leaves nothing behind.
    ///
    /// The `prefabs` go with it.
    pub fn copy_to(
        &self,
        folder: &Path,
        title: &str,
        prefabs: Option<&Prefabs>,
        working_folder: &Path,
    ) -> Result<Self, FileError> {
        fill_new_folder(folder, || self.write_copy(folder, title, prefabs, working_folder))
    }

    fn write_copy(
        &self,
        folder: &Path,
        title: &str,
        prefabs: Option<&Prefabs>,
        working_folder: &Path,
    ) -> Result<Self, FileError> {
        let definition = self.retitled(title).map_err(|cause| FileError::new(folder, cause, ""))?;
        for name in self.pictures_at_hand() {
            let (path, bytes) = self.picture(&name)?;
            let file = Path::new(&name).with_file_name(path.file_name().unwrap_or_default());
            write_making_folder(&folder.join(PICTURES).join(file), &bytes)?;
        }
        for (name, origin) in self.game.level_files().zip(self.all_levels(working_folder)) {
            if self.has_level(&origin) {
                write_making_folder(&folder.join(name), &self.read_level(&origin)?.without_game_line().to_bytes())?;
            }
        }
        for inner in [SOUNDS, LANGUAGES] {
            for file in self.own_files_in(inner) {
                write_making_folder(&folder.join(inner).join(&file), &self.own_file(&format!("{inner}/{file}"))?)?;
            }
        }
        if let Some(prefabs) = prefabs {
            prefabs.copy_to(&Prefabs::in_game(folder))?;
        }
        // This comes last, so that a folder with a game in it has the whole game.
        write_making_folder(&folder.join(DEFINITION), definition.as_bytes())?;
        Self::in_folder(&disk::absolute(folder))
    }

    pub(super) fn retitled(&self, title: &str) -> Result<String, String> {
        let name = name_like(title, "game");
        // A recording finds its pictures by its game's name.
        let name = if Self::built_in().any(|game| game.game.name == name) { format!("my-{name}") } else { name };
        Change::default()
            .setting(making::Path::of("name"), name)
            .setting(making::Path::of("title"), title)
            .removing(making::Path::of("text.title"))
            .applied_to(&self.definition)
    }
}
