//! A whole game as one `.sdgame` file: a zip archive of its folder. It is read into memory, and nothing is unpacked.

use std::io::{Cursor, Read, Write};
use std::path::{Path, PathBuf};

use serde::Deserialize;
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::Package;
use super::assets::check_has_levels;
use super::contents::{Contents, MOST_FILES, check_name, is_named_like_a_game_file};
use super::files::{FileError, has_ending, read, text_of};
use super::package::{DEFINITION, MOST_ASSET_BYTES, MOST_GAME_BYTES};
use crate::content::quoted;

/// Of the files in it together.
pub(super) const MOST_BYTES: usize = 256 << 20;
/// The archive has its own headers too.
const MOST_BYTES_PACKED: u64 = MOST_BYTES as u64 + (2 << 20);
/// Archivers add folders and files of their own.
const MOST_ENTRIES: usize = 4 * MOST_FILES;
/// Beside `game.toml`. An archive that was made by hand has none, and is of the first version.
const LABEL: &str = "sdgame.toml";
const VERSION: u32 = 1;

pub struct Bundle {
    pub(super) path: PathBuf,
    /// There is a `game.toml` among them.
    pub(super) contents: Contents,
}

impl std::fmt::Debug for Bundle {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.path.fmt(f)
    }
}

impl Package {
    /// The bytes of a bundle. The same game always gives the same ones. One with a file missing is refused.
    pub fn bundled(&self, working_folder: &Path) -> Result<Vec<u8>, FileError> {
        self.clone().complete()?.art(None)?;
        check_has_levels(self, working_folder)?;
        let mut contents = self.contents(working_folder, MOST_BYTES - LABEL.len() - 100)?;
        contents.insert(LABEL.into(), format!("version = {VERSION}\n").into());
        Ok(pack(&contents).expect("memory takes any archive"))
    }
}

fn pack(contents: &Contents) -> ZipResult<Vec<u8>> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in contents {
        let is_packed_already = name.ends_with(".png") || name.ends_with(".ogg");
        let method = if is_packed_already { CompressionMethod::Stored } else { CompressionMethod::Deflated };
        archive.start_file(name, SimpleFileOptions::DEFAULT.compression_method(method))?;
        archive.write_all(bytes)?;
    }
    Ok(archive.finish()?.into_inner())
}

impl Bundle {
    pub const ENDING: &str = "sdgame";

    pub fn is_named_by(path: &Path) -> bool {
        has_ending(path, Self::ENDING)
    }

    pub(super) fn read(path: &Path) -> Result<Self, FileError> {
        Self::of_bytes(path, &read(path, MOST_BYTES_PACKED)?)
    }

    pub(super) fn of_bytes(path: &Path, bytes: &[u8]) -> Result<Self, FileError> {
        let refusal = |cause| FileError::new(path, cause, "ask its maker for another copy");
        let mut contents = unpack(bytes).map_err(refusal)?;
        if let Some(label) = contents.remove(LABEL) {
            check_version(path, &label)?;
        }
        if !contents.contains_key(DEFINITION) {
            return Err(refusal(format!("it has no {DEFINITION}")));
        }
        Ok(Self { path: path.into(), contents })
    }
}

fn check_version(bundle: &Path, label: &[u8]) -> Result<(), FileError> {
    #[derive(Deserialize)]
    struct Label {
        version: u32,
    }
    let path = bundle.join(LABEL);
    let text = text_of(&path, label, MOST_GAME_BYTES)?;
    let Label { version } = toml::from_str(&text).map_err(|error| FileError::new(&path, error.message(), ""))?;
    if version > VERSION {
        let cause = format!("it is a version {version} bundle, and this program reads up to version {VERSION}");
        return Err(FileError::new(bundle, cause, "update the program"));
    }
    Ok(())
}

fn damaged(error: impl std::fmt::Display) -> String {
    format!("it is damaged, or is not a bundle ({error})")
}

fn unpack(bytes: &[u8]) -> Result<Contents, String> {
    let too_much =
        || format!("it is over the limit of {MOST_FILES} files, {} MiB unpacked, or 64 MiB a file", MOST_BYTES >> 20);
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    if archive.len() > MOST_ENTRIES {
        return Err(too_much());
    }
    let wanted = files_of_the_game(&archive)?;
    let mut sizes = Vec::new();
    for &(index, _) in &wanted {
        sizes.push(archive.by_index_raw(index).map_err(damaged)?.size());
    }
    let is_too_large =
        sizes.iter().any(|&size| size > MOST_ASSET_BYTES) || sizes.iter().sum::<u64>() > MOST_BYTES as u64;
    if is_too_large || wanted.len() > MOST_FILES + 1 {
        return Err(too_much());
    }

    let mut contents = Contents::new();
    for ((index, name), size) in wanted.into_iter().zip(sizes) {
        let mut file = Vec::new();
        // Reading to the end checks the file's checksum. One more byte shows a size that was understated.
        archive.by_index(index).map_err(damaged)?.take(size + 1).read_to_end(&mut file).map_err(damaged)?;
        if file.len() as u64 != size {
            return Err(damaged(format!("{} is not of its stated size", quoted(&name))));
        }
        contents.insert(name, file);
    }
    Ok(contents)
}

/// Each by its index, with its path from the folder that has `game.toml`. A path that leaves the archive is an error.
fn files_of_the_game(archive: &ZipArchive<Cursor<&[u8]>>) -> Result<Vec<(usize, String)>, String> {
    let mut files = Vec::new();
    for (index, name) in archive.file_names().enumerate() {
        // Some archivers on Windows write its own separator.
        let name = name.map_err(damaged)?.replace('\\', "/");
        let name = name.trim_start_matches("./");
        if name.starts_with('/') || name.split('/').any(|part| part == ".." || part.contains(':')) {
            return Err(format!("the path {} leaves it", quoted(name)));
        }
        let is_hidden = name.split('/').any(|part| part.starts_with('.') || part == "__MACOSX");
        if !is_hidden && is_named_like_a_game_file(name) {
            files.push((index, name.to_owned()));
        }
    }
    // A folder that is zipped by hand is usually inside the archive, and not the archive itself.
    let folders = files.iter().filter_map(|(_, name)| name.strip_suffix(DEFINITION));
    let mut folders: Vec<String> =
        folders.filter(|folder| folder.is_empty() || folder.ends_with('/')).map(String::from).collect();
    folders.sort_by_key(|folder| folder.matches('/').count());
    let root = folders.first().cloned().unwrap_or_default();
    if let Some(other) = folders.iter().find(|folder| !folder.starts_with(&root)) {
        return Err(format!("it has more than one game, in {} and {}", quoted(&root), quoted(other)));
    }

    let mut wanted = Vec::new();
    for (index, name) in files {
        if let Some(name) = name.strip_prefix(&root) {
            check_name(name)?;
            wanted.push((index, name.to_owned()));
        }
    }
    Ok(wanted)
}
