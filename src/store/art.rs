//! Loads a game's pictures and font, with those of a `--res` folder laid over them.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::Package;
use super::assets::PICTURES;
use super::files::{FileError, list, read};
use super::package::MOST_ASSET_BYTES;
use crate::content::split_frame_name;
use crate::geom::Pixel;
use crate::scene::{Art, pixels_in_png};

const FONT: &[u8] = include_bytes!("../../res/font/display.ttf");
/// Of all a game's pictures together. Each pixel takes four bytes once it is decoded.
const MOST_PIXELS: u64 = 100_000_000;
const MOST_PICTURE_BYTES: usize = 256 << 20;
/// The original game has no picture of a gate, but one that is painted into this background, at this place.
const ORIGINAL_LAB: &str = "background0";
const ORIGINAL_GATE: Pixel = Pixel::new(950, 670);

impl Package {
    /// Fails if any picture cannot be used.
    pub fn art(&self, replacements: Option<&Path>) -> Result<Art, FileError> {
        let (art, faults) = self.load_art(replacements)?;
        faults.into_iter().next().map_or(Ok(art), Err)
    }

    /// A picture that cannot be used has a stand-in, and is among the art's `faults`.
    pub fn art_with_stand_ins(&self, replacements: Option<&Path>) -> Result<Art, FileError> {
        let (mut art, mut faults) = self.load_art(replacements)?;
        for fault in &mut faults {
            fault.path = fault.path.strip_prefix(self.source()).unwrap_or(&fault.path).into();
        }
        art.faults = faults.iter().map(FileError::problem_with_path).collect();
        Ok(art)
    }

    fn load_art(&self, replacements: Option<&Path>) -> Result<(Art, Vec<FileError>), FileError> {
        let others = replacements.map(Replacements::in_folder).transpose()?.unwrap_or_default();
        let mut art = match others.font() {
            Some(path) => Art::new(read(path, MOST_ASSET_BYTES)?).map_err(|cause| unusable(path, cause))?,
            None => Art::new(FONT.into()).expect("a test loads the built-in font"),
        };
        let names = self.game.picture_files();
        if let Some(folder) = replacements
            && others.font().is_none()
            && names.iter().all(|name| others.picture(name).is_none())
        {
            let remedy = format!("name the folder that holds files such as {}.png", self.game.settings[0].background);
            return Err(FileError::new(folder, "the folder has no font and none of the game's pictures", remedy));
        }
        let mut faults = Vec::new();
        for (name, (path, bytes)) in self.read_pictures(&names, &others, &mut faults) {
            faults.extend(self.add_to(&mut art, name, bytes).err().map(|cause| unusable(&path, cause)));
        }
        faults.extend(self.frames_out_of_range(&art));
        art.is_pixel_art = self.game.pixel_art;
        art.backgrounds = self.game.backgrounds().map(|name| art.id(name)).collect();
        if others.picture(ORIGINAL_LAB).is_some() && others.picture(&self.game.gate.picture).is_none() {
            art.painted_gate = Some((art.id(ORIGINAL_LAB), ORIGINAL_GATE));
        }
        Ok((art, faults))
    }

    fn add_to(&self, art: &mut Art, name: &str, png: Cow<'static, [u8]>) -> Result<(), String> {
        match png {
            Cow::Borrowed(png) => art.add_built_in_picture(name, png),
            Cow::Owned(png) => art.add_picture(name, &png)?,
        }
        if self.game.cell_of_set(name).is_some() {
            art.add_tile_set(name)?;
        }
        self.game.sheets.get(name).map_or(Ok(()), |&sheet| art.add_sheet(name, sheet))
    }

    fn frames_out_of_range(&self, art: &Art) -> Vec<FileError> {
        let fault = |name: &String| {
            let (sheet, frame) = split_frame_name(name)?;
            let last = art.sheet(sheet)?.each.len() - 1;
            let cause = format!("the game names its frame {frame}, and it has frames 0 to {last}");
            let path = self.source().join(PICTURES).join(format!("{sheet}.png"));
            (frame > last).then(|| FileError::new(&path, cause, "choose another frame, or correct the frames' size"))
        };
        self.game.picture_names().iter().filter_map(fault).collect()
    }

    /// They are measured before any is decoded, so that too many are refused at once.
    fn read_pictures<'a>(
        &self,
        names: &'a BTreeSet<String>,
        others: &Replacements,
        faults: &mut Vec<FileError>,
    ) -> Vec<(&'a String, PictureFile)> {
        let mut files = Vec::new();
        let mut all_pixels = 0;
        let mut all_bytes = 0;
        for name in names {
            let ((path, bytes), pixels) = match self.read_picture(name, others) {
                Ok(read) => read,
                Err(fault) => {
                    faults.push(fault);
                    continue;
                }
            };
            all_pixels += pixels;
            all_bytes += bytes.len();
            if all_pixels > MOST_PIXELS || all_bytes > MOST_PICTURE_BYTES {
                let cause = "with this one, the game's pictures are over the limit of 100 million pixels or 256 MiB";
                faults.push(FileError::new(&path, cause, "make the largest ones smaller"));
                return Vec::new();
            }
            files.push((name, (path, bytes)));
        }
        files
    }

    /// With its number of pixels, unless it is built in.
    fn read_picture(&self, name: &str, others: &Replacements) -> Result<(PictureFile, u64), FileError> {
        // Our own steps would not match someone else's standing figure, so that figure stands in for them.
        let standing = || others.picture(name.trim_end_matches(char::is_numeric).strip_suffix("Step")?);
        let (path, bytes) = match others.picture(name).or_else(standing) {
            Some(path) => (path.clone(), read(path, MOST_ASSET_BYTES)?.into()),
            None if self.has_picture(name) => self.picture(name)?,
            None => {
                let path = self.source().join(PICTURES).join(format!("{name}.png"));
                return Err(FileError::new(&path, "it is missing", "add that file, or choose another picture"));
            }
        };
        let pixels = match &bytes {
            Cow::Owned(png) => pixels_in_png(png).map_err(|cause| unusable(&path, cause))?,
            Cow::Borrowed(_) => 0,
        };
        Ok(((path, bytes), pixels))
    }
}

type PictureFile = (PathBuf, Cow<'static, [u8]>);

fn unusable(path: &Path, cause: String) -> FileError {
    FileError::new(path, cause, "replace the file, or take it away")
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

    /// As copies of the original game have it, `demon/demonFire` may also be `demon/fire` or `demonFire`.
    fn picture(&self, name: &str) -> Option<&PathBuf> {
        let name = name.to_lowercase();
        let mut spellings = vec![name.clone()];
        if let Some((owner, file)) = name.split_once('/')
            && let Some(rest) = file.strip_prefix(owner)
        {
            spellings.extend([format!("{owner}/{rest}"), file.to_owned()]);
        }
        let find = |name: &String| self.0.get(&format!("{name}@2x.png")).or(self.0.get(&format!("{name}.png")));
        spellings.iter().find_map(find)
    }
}

#[test]
fn every_built_in_picture_can_be_decoded() {
    for package in Package::built_in().chain(Package::templates()) {
        for name in package.game.picture_files() {
            assert!(crate::scene::decode_png(&package.picture(&name).unwrap().1).is_ok(), "{name}");
        }
    }
}
