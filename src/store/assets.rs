//! The files of a game's pictures and sounds: finding, listing and adding them.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::Package;
use super::files::{FileError, exists, list, read, text_of, write_making_folder};
use super::package::{DEFINITION, Home, MOST_ASSET_BYTES};
use crate::content::making::file_name_for;
use crate::content::{Problem, definition, is_sound_file, quoted};
use crate::platform::disk;

pub(super) const PICTURES: &str = "pictures";
pub(super) const SOUNDS: &str = "sounds";
pub(super) const LANGUAGES: &str = "languages";
/// A folder is listed no further than this, since a link can make it endless.
const MOST_LISTED: usize = 5000;

/// The bytes of a picture or a sound that is to be added to a game.
pub fn read_asset(path: &Path) -> Result<Vec<u8>, FileError> {
    read(path, MOST_ASSET_BYTES)
}

impl Package {
    /// A file of its folder or its bundle, by its path in that. A built-in game has none.
    pub(super) fn own_file(&self, name: &str) -> Result<Vec<u8>, FileError> {
        let missing = || FileError::new(&self.source().join(name), "the game has no such file", "");
        match &self.home {
            Home::Binary(_) => Err(missing()),
            Home::Folder(folder) => read_asset(&folder.join(name)),
            Home::Bundle(bundle) => bundle.contents.get(name).cloned().ok_or_else(missing),
        }
    }

    pub(super) fn own_text(&self, name: &str, limit: u64) -> Result<String, FileError> {
        text_of(&self.source().join(name), &self.own_file(name)?, limit)
    }

    pub(super) fn has_own_file(&self, name: &str) -> bool {
        match &self.home {
            Home::Binary(_) => false,
            Home::Folder(folder) => disk::is_file(&folder.join(name)),
            Home::Bundle(bundle) => bundle.contents.contains_key(name),
        }
    }

    /// At any depth, by their paths from `inner`.
    pub(super) fn own_files_in(&self, inner: &str) -> Vec<String> {
        match &self.home {
            Home::Binary(_) => Vec::new(),
            Home::Folder(folder) => files_below(&folder.join(inner)),
            Home::Bundle(bundle) => {
                let names = bundle.contents.keys();
                names.filter_map(|name| Some(name.strip_prefix(inner)?.strip_prefix('/')?.to_owned())).collect()
            }
        }
    }

    /// A picture's bytes and the path to blame for them. The sharper `@2x` one is taken where there is one.
    pub fn picture(&self, name: &str) -> Result<(PathBuf, Cow<'static, [u8]>), FileError> {
        let [sharp, plain] = spellings_of(name);
        match &self.home {
            Home::Binary(shipped) => {
                let find = |file: &String| Some((file.into(), shipped.pictures.get(file)?.into()));
                let found = find(&sharp).or_else(|| find(&plain));
                found.ok_or_else(|| FileError::new(plain.as_ref(), "no such picture is built in", ""))
            }
            Home::Folder(_) | Home::Bundle(_) => {
                let [sharp, plain] = [sharp, plain].map(|file| format!("{PICTURES}/{file}"));
                let file = if self.has_own_file(&sharp) { sharp } else { plain };
                Ok((self.source().join(&file), self.own_file(&file)?.into()))
            }
        }
    }

    pub fn has_picture(&self, name: &str) -> bool {
        spellings_of(name).iter().any(|file| match &self.home {
            Home::Binary(shipped) => shipped.pictures.get(file).is_some(),
            Home::Folder(_) | Home::Bundle(_) => self.has_own_file(&format!("{PICTURES}/{file}")),
        })
    }

    /// The bytes of one of its own.
    pub fn sound(&self, name: &str) -> Result<Vec<u8>, FileError> {
        self.own_file(&format!("{SOUNDS}/{name}"))
    }

    pub(super) fn has_sound(&self, name: &str) -> bool {
        self.has_own_file(&format!("{SOUNDS}/{name}"))
    }

    fn path_of_sound(&self, name: &str) -> PathBuf {
        self.source().join(SOUNDS).join(name)
    }

    /// The name of every picture that it has a file for, whether it uses that or not.
    pub fn pictures_at_hand(&self) -> BTreeSet<String> {
        let files = match &self.home {
            Home::Binary(shipped) => shipped.pictures.names(),
            Home::Folder(_) | Home::Bundle(_) => self.own_files_in(PICTURES),
        };
        let name = |file: &String| file.strip_suffix("@2x.png").or(file.strip_suffix(".png")).map(String::from);
        files.iter().filter_map(name).collect()
    }

    /// Likewise for its sounds.
    pub fn sounds_at_hand(&self) -> Vec<String> {
        self.own_files_in(SOUNDS).into_iter().filter(|file| is_sound_file(file)).collect()
    }

    /// The name that a picture from `source` gets: that of a missing one which it is, or else a free one like its own.
    pub fn name_for_picture(&self, source: &Path, bytes: &[u8]) -> String {
        let stem = source.file_stem().unwrap_or_default().to_string_lossy();
        let stem = stem.trim_end_matches("@2x");
        let is_awaited = |name: &String| name.rsplit('/').next() == Some(stem) && !self.has_picture(name);
        let is_free =
            |name: &String| !self.has_picture(name) || self.picture(name).is_ok_and(|(_, own)| *own == *bytes);
        let awaited = self.game.picture_files().into_iter().find(is_awaited);
        awaited.unwrap_or_else(|| names_like(stem, "picture").find(is_free).expect("the names never end"))
    }

    /// It never replaces a file. `name` is from [`Self::name_for_picture`].
    pub fn add_picture(&self, name: &str, png: &[u8]) -> Result<(), FileError> {
        if self.has_picture(name) {
            return Ok(());
        }
        write_making_folder(&self.path_to_write(format!("{PICTURES}/{name}.png"))?, png)
    }

    /// It never replaces a file. Gives the name that the game knows it by.
    pub fn add_sound(&self, source: &Path, bytes: &[u8]) -> Result<String, FileError> {
        let own_name = source.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let ending = source.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let stem = source.file_stem().unwrap_or_default().to_string_lossy();
        let awaited = self.game.sound_files().contains(own_name.as_str()).then_some(own_name);
        let mut names = awaited.into_iter().chain(names_like(&stem, "sound").map(|name| format!("{name}.{ending}")));
        let is_free = |path: &Path| !exists(path) || read_asset(path).is_ok_and(|own| own == bytes);
        let name = names.find(|name| is_free(&self.path_of_sound(name))).expect("the names never end");
        write_making_folder(&self.path_to_write(format!("{SOUNDS}/{name}"))?, bytes)?;
        Ok(name)
    }
}

fn spellings_of(picture: &str) -> [String; 2] {
    [format!("{picture}@2x.png"), format!("{picture}.png")]
}

/// `wanted` as a file's name. `otherwise` is for a name that has nothing to keep.
pub(super) fn name_like(wanted: &str, otherwise: &str) -> String {
    file_name_for(wanted).unwrap_or(otherwise.into())
}

/// `wisp`, `wisp-2`, and so on.
pub(super) fn names_like(wanted: &str, otherwise: &str) -> impl Iterator<Item = String> + use<> {
    let first = name_like(wanted, otherwise);
    (1..).map(move |number| if number == 1 { first.clone() } else { format!("{first}-{number}") })
}

/// At any depth, by their paths from `folder`.
pub(super) fn files_below(folder: &Path) -> Vec<String> {
    let mut files = Vec::new();
    let mut waiting = vec![folder.to_owned()];
    let mut listed = 0;
    while listed < MOST_LISTED
        && let Some(next) = waiting.pop()
    {
        let listing = list(&next).unwrap_or_default();
        listed += 1 + listing.files.len();
        waiting.extend(listing.folders);
        let relative = |path: &PathBuf| Some(path.strip_prefix(folder).ok()?.to_str()?.replace('\\', "/"));
        files.extend(listing.files.iter().filter_map(relative));
    }
    files.truncate(MOST_LISTED);
    files
}

/// A level may be missing, so that a new game can be opened to make its first.
pub(super) fn missing_files(package: &Package) -> Vec<Problem> {
    let game = &package.game;
    let pictures = game.picture_files();
    let pictures = pictures.iter().filter(|name| !package.has_picture(name));
    let pictures = pictures.map(|name| (name.as_str(), format!("{PICTURES}/{name}.png")));
    let sounds = game.sound_files().into_iter().filter(|name| !package.has_sound(name));
    let sounds = sounds.map(|name| (name, format!("{SOUNDS}/{name}")));
    let problem = |(name, file): (&str, String)| Problem {
        line: definition::line_naming(&package.definition, name),
        ..Problem::error(format!("{} is missing", quoted(&file)), remedy_for_missing(&file, package))
    };
    let mut problems: Vec<Problem> = pictures.chain(sounds).take(definition::MOST_PROBLEMS).map(problem).collect();
    problems.sort_by_key(|problem| problem.line);
    problems
}

/// It may be there in other letter case, or with its ending twice, or the name may have lost its `/`.
fn remedy_for_missing(file: &str, package: &Package) -> String {
    let loosely = |name: &str| name.to_lowercase().replace("@2x", "").replace(".png", "");
    if file.contains(|letter: char| letter == '\\' || letter.is_control()) {
        return "write `/` between folders, and not `\\`".into();
    }
    let at_hand = package.folder().map(files_below).unwrap_or_default();
    match at_hand.iter().find(|own| loosely(own) == loosely(file)) {
        Some(own) if file.ends_with(".png.png") => format!("{} is named without its `.png`", quoted(own)),
        Some(own) => format!("there is {}, and a name must match exactly", quoted(own)),
        None => "add that file, or correct the name".into(),
    }
}

/// Refuses a game that lists a level which is not there.
pub(super) fn check_has_levels(package: &Package, working_folder: &Path) -> Result<(), FileError> {
    let is_missing = |name: &&String| !package.has_level(&package.origin_of(name, working_folder));
    let Some(name) = package.game.level_files().find(is_missing) else { return Ok(()) };
    let problem = Problem {
        line: definition::line_naming(&package.definition, name),
        ..Problem::error(format!("{} is missing", quoted(name)), remedy_for_missing(name, package))
    };
    Err(FileError::of_problem(&package.source().join(DEFINITION), problem))
}
