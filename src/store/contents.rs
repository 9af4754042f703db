//! All the files that a game names, as they are handed to another computer.

use std::collections::BTreeMap;
use std::path::Path;

use super::assets::{LANGUAGES, PICTURES, SOUNDS};
use super::package::DEFINITION;
use super::{FileError, Package};
use crate::content::quoted;

pub(super) const MOST_FILES: usize = 5000;
const LONGEST_NAME: usize = 200;
/// Windows takes these for devices, in any folder and with any ending.
const DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "conin$", "conout$"];

/// By their paths in the game's folder.
pub(super) type Contents = BTreeMap<String, Vec<u8>>;

impl Package {
    /// With their names, they take no more than `most_bytes`. A file that is missing is left out.
    pub(super) fn contents(&self, working_folder: &Path, most_bytes: usize) -> Result<Contents, FileError> {
        let mut files = Contents::new();
        let mut total = 0;
        let mut add = |name: String, bytes: Vec<u8>| {
            total += name.len() + bytes.len() + 2 * size_of::<u32>();
            if total > most_bytes || files.len() == MOST_FILES {
                let cause = format!("it is over the limit of {MOST_FILES} files or {} MiB", most_bytes >> 20);
                return Err(FileError::new(self.source(), cause, "use fewer or smaller pictures and sounds"));
            }
            check_name(&name).map_err(|cause| FileError::new(self.source(), cause, "rename it"))?;
            files.insert(name, bytes);
            Ok(())
        };
        add(DEFINITION.into(), self.definition.as_bytes().into())?;
        for name in self.game.picture_files().iter().filter(|name| self.has_picture(name)) {
            let (path, bytes) = self.picture(name)?;
            let ending = if path.to_string_lossy().ends_with("@2x.png") { "@2x.png" } else { ".png" };
            add(format!("{PICTURES}/{name}{ending}"), bytes.into())?;
        }
        for name in self.game.sound_files().into_iter().filter(|name| self.has_sound(name)) {
            add(format!("{SOUNDS}/{name}"), self.sound(name)?)?;
        }
        for name in self.game.level_files() {
            // One that cannot be read is reported when it is to be played.
            if let Ok(sheet) = self.read_level(&self.origin_of(name, working_folder)) {
                add(name.clone(), sheet.without_game_line().to_bytes())?;
            }
        }
        for name in self.own_files_in(LANGUAGES).into_iter().filter(|name| name.ends_with(".ftl")) {
            let name = format!("{LANGUAGES}/{name}");
            let bytes = self.own_file(&name)?;
            add(name, bytes)?;
        }
        Ok(files)
    }
}

/// A name must stay inside the game's folder on every system, and be that of a game's file.
pub(super) fn check_name(name: &str) -> Result<(), String> {
    let is_plain = |part: &str| {
        let stem = part.split('.').next().unwrap_or_default().trim_end().to_lowercase();
        let is_port = stem.len() == 4 && (stem.starts_with("com") || stem.starts_with("lpt"));
        let is_device = DEVICES.contains(&stem.as_str()) || (is_port && stem.ends_with(|last: char| last.is_numeric()));
        let has_odd_letter = part.contains(|letter: char| letter.is_control() || "\\:*?\"<>|".contains(letter));
        !part.is_empty() && !part.ends_with(['.', ' ']) && !has_odd_letter && !is_device
    };
    if name.len() <= LONGEST_NAME && name.split('/').all(is_plain) && is_named_like_a_game_file(name) {
        Ok(())
    } else {
        Err(format!("{} is not a name that a game's file can have on every system", quoted(name)))
    }
}

pub(super) fn is_named_like_a_game_file(name: &str) -> bool {
    let ending = name.rsplit_once('.').map(|(_, ending)| ending.to_lowercase()).unwrap_or_default();
    Package::FILE_ENDINGS.contains(&ending.as_str())
}
