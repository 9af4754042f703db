//! Loads a game's pictures and font, with those of a `--res` folder laid over them.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::Package;
use super::files::{FileError, list, read};
use super::package::MOST_ASSET_BYTES;
use crate::scene::Art;

const FONT: &[u8] = include_bytes!("../../res/font/display.ttf");

impl Package {
    pub fn art(&self, replacements: Option<&Path>) -> Result<Art, FileError> {
        let others = replacements.map(Replacements::in_folder).transpose()?.unwrap_or_default();
        let unusable = |path: &Path, cause| FileError::new(path, cause, "replace the file, or take it away");
        let mut art = match others.font() {
            Some(path) => Art::new(read(path, MOST_ASSET_BYTES)?).map_err(|cause| unusable(path, cause))?,
            None => Art::new(FONT.into()).expect("a test loads the built-in font"),
        };
        let names = self.game.picture_names();
        if let Some(folder) = replacements
            && others.font().is_none()
            && names.iter().all(|name| others.picture(name).is_none())
        {
            let remedy = format!("name the folder that holds files such as {}.png", self.game.settings[0].background);
            return Err(FileError::new(folder, "the folder has no font and none of the game's pictures", remedy));
        }
        for name in &names {
            // Our own steps would not match someone else's standing figure, so that figure stands in for them.
            let standing = || others.picture(name.trim_end_matches(char::is_numeric).strip_suffix("Step")?);
            let (path, bytes) = match others.picture(name).or_else(standing) {
                Some(path) => (path.clone(), read(path, MOST_ASSET_BYTES)?.into()),
                None => self.picture(name)?,
            };
            match bytes {
                Cow::Borrowed(png) => art.add_built_in_picture(name, png),
                Cow::Owned(png) => art.add_picture(name, &png).map_err(|cause| unusable(&path, cause))?,
            }
        }
        Ok(art)
    }
}

/// A folder's files, and those one level down, by their relative paths in lower case.
#[derive(Default)]
struct Replacements(BTreeMap<String, PathBuf>);

impl Replacements {
    fn in_folder(folder: &Path) -> Result<Self, FileError> {
        let mut top = list(folder)?;
        top.files.extend(top.folders.iter().flat_map(|inner| list(inner).unwrap_or_default().files));
        let key =
            |path: &Path| path.strip_prefix(folder).unwrap_or(path).to_string_lossy().replace('\\', "/").to_lowercase();
        Ok(Self(top.files.into_iter().map(|path| (key(&path), path)).collect()))
    }

    fn font(&self) -> Option<&PathBuf> {
        let any =
            || self.0.iter().find(|(name, _)| name.ends_with(".ttf") || name.ends_with(".otf")).map(|(_, path)| path);
        self.0.get("frostbite.ttf").or_else(any)
    }

    /// `demon/demonFire` may also be `demon/fire`, as some copies of the original game have it.
    fn picture(&self, name: &str) -> Option<&PathBuf> {
        let name = name.to_lowercase();
        let short =
            name.split_once('/').and_then(|(owner, file)| Some(format!("{owner}/{}", file.strip_prefix(owner)?)));
        [Some(format!("{name}@2x")), Some(name), short]
            .into_iter()
            .flatten()
            .find_map(|name| self.0.get(&format!("{name}.png")))
    }
}

#[test]
fn every_built_in_picture_can_be_decoded() {
    for package in Package::built_in() {
        for name in package.game.picture_names() {
            assert!(crate::scene::decode_png(&package.picture(&name).unwrap().1).is_ok(), "{name}");
        }
    }
}
