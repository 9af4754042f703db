//! The pictures that an imported map needs. A row cannot be tinted or turned, so that is done to a copy of its picture.
//!
//! A tileset is copied whole, so that a frame keeps its number whichever tiles the map uses, and any can be painted.

use std::collections::BTreeMap;

use image::{ImageEncoder, RgbaImage};
use rustc_hash::FxHashMap;

use super::builder::{LARGEST_SIDE, MOST_PIXELS};
use super::model::{ImageId, Look, Map, Patch, Rgba, Source, Tileset};
use crate::content::frame_name;
use crate::geom::{Pixel, Size};
use crate::scene::Art;
use crate::store::assets::PICTURES;
use crate::store::contents::Contents;

/// A larger tileset becomes several sheets, of which only those in use count towards a game's frames.
const FRAMES_ON_A_PAGE: u32 = 1024;
/// The templates' own sheets have fewer than this.
const OTHER_FRAMES: usize = 500;
const SIDE_OF_A_BLOCK: u32 = 8;
/// A pixel that is fainter than this is not counted into a box.
const FAINT: u8 = 64;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Original {
    Page(Tileset, u32),
    Cut(ImageId, Patch),
    Block(Rgba),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Recipe {
    original: Original,
    is_turned: bool,
    tint: Rgba,
}

/// A picture, or one frame of a sheet.
pub(super) struct Named {
    pub file: String,
    pub frame: Option<u16>,
}

impl Named {
    pub fn name(&self) -> String {
        self.frame.map_or(self.file.clone(), |frame| frame_name(&self.file, frame.into()))
    }
}

pub(super) struct Pictures<'a> {
    map: &'a Map,
    folder: String,
    names: FxHashMap<Recipe, String>,
    recipes: BTreeMap<String, Recipe>,
}

impl Tileset {
    /// The columns and the frames of each of its sheets. They fit whether or not the tiles are turned.
    fn page(self) -> (u32, u32) {
        let fitting = (LARGEST_SIDE / self.tile.width.max(self.tile.height)) as u32;
        let columns = self.columns.min(fitting).min(FRAMES_ON_A_PAGE);
        (columns, columns * fitting.min(FRAMES_ON_A_PAGE / columns))
    }
}

impl Recipe {
    /// Its columns, and the part of a picture that each frame has.
    fn frames(self) -> Option<(u32, ImageId, Vec<Patch>)> {
        match self.original {
            Original::Page(tileset, page) => {
                let (columns, frames) = tileset.page();
                let indices = page * frames..((page + 1) * frames).min(tileset.count);
                Some((columns, tileset.image, indices.map(|index| tileset.patch_of(index)).collect()))
            }
            Original::Cut(image, part) => Some((1, image, vec![part])),
            Original::Block(_) => None,
        }
    }

    fn size_of(self, part: Patch) -> Size {
        if self.is_turned { Size { width: part.height, height: part.width } } else { part.size() }
    }

    /// Of `part`, as it is once it is turned.
    fn pixel(self, image: &RgbaImage, part: Patch, x: i32, y: i32) -> Rgba {
        let at = part.at + if self.is_turned { Pixel::new(y, x) } else { Pixel::new(x, y) };
        let own = Rgba(image.get_pixel(at.x as u32, at.y as u32).0);
        if self.tint == Rgba::WHITE { own } else { own.times(self.tint) }
    }

    fn draw(self, map: &Map) -> RgbaImage {
        let Some((columns, image, parts)) = self.frames() else {
            let colour = if let Original::Block(colour) = self.original { colour } else { Rgba::WHITE };
            return RgbaImage::from_pixel(SIDE_OF_A_BLOCK, SIDE_OF_A_BLOCK, colour.times(self.tint).0.into());
        };
        let size = self.size_of(parts[0]);
        let width = size.width as u32;
        let height = size.height as u32;
        let rows = (parts.len() as u32).div_ceil(columns);
        RgbaImage::from_fn(columns * width, rows * height, |x, y| {
            let Some(&part) = parts.get((y / height * columns + x / width) as usize) else { return [0; 4].into() };
            self.pixel(&map.images[image.0].pixels, part, (x % width) as i32, (y % height) as i32).0.into()
        })
    }
}

impl<'a> Pictures<'a> {
    /// They go in `folder`, within the game's pictures.
    pub fn new(map: &'a Map, folder: String) -> Self {
        Self { map, folder, names: FxHashMap::default(), recipes: BTreeMap::new() }
    }

    pub fn block(&mut self, colour: Rgba) -> String {
        self.file_of(Recipe { original: Original::Block(colour), is_turned: false, tint: Rgba::WHITE })
    }

    /// `source` is the look's own, or one of its frames.
    pub fn of(&mut self, source: Source, look: &Look) -> Named {
        let (original, frame) = match source {
            Source::Frame(tileset, index) => {
                let (_, frames) = tileset.page();
                (Original::Page(tileset, index / frames), Some((index % frames) as u16))
            }
            Source::Cut(image, part) => (Original::Cut(image, part), None),
            Source::Colour(colour) => (Original::Block(colour), None),
            Source::Missing => (Original::Block(Rgba([0; 4])), None),
        };
        Named { file: self.file_of(Recipe { original, is_turned: look.is_turned, tint: look.tint }), frame }
    }

    fn file_of(&mut self, recipe: Recipe) -> String {
        if let Some(known) = self.names.get(&recipe) {
            return known.clone();
        }
        let mut wanted = format!("{}/{}", self.folder, self.stem_of(recipe.original));
        if recipe.is_turned {
            wanted.push_str("-turned");
        }
        if recipe.tint != Rgba::WHITE {
            wanted = format!("{wanted}-{}", recipe.tint.digits());
        }
        while self.recipes.contains_key(&wanted) {
            wanted.push('_');
        }
        self.names.insert(recipe, wanted.clone());
        self.recipes.insert(wanted.clone(), recipe);
        wanted
    }

    fn stem_of(&self, original: Original) -> String {
        let images = &self.map.images;
        match original {
            Original::Page(tileset, 0) => images[tileset.image.0].name.clone(),
            Original::Page(tileset, page) => format!("{}-page{}", images[tileset.image.0].name, page + 1),
            Original::Cut(image, Patch { at, width, height }) => {
                let image = &images[image.0];
                let is_whole = image.pixels.dimensions() == (width as u32, height as u32);
                if is_whole { image.name.clone() } else { format!("{}-{}-{}-{width}x{height}", image.name, at.x, at.y) }
            }
            Original::Block(colour) => format!("colour-{}", colour.digits()),
        }
    }

    /// The part of a look that is not clear, when it is stretched to `size`.
    pub fn body_of(&self, look: &Look, size: Size) -> Patch {
        let all = Patch::new(Pixel::default(), size);
        let (image, part) = match look.source {
            Source::Frame(tileset, index) => (tileset.image, tileset.patch_of(index)),
            Source::Cut(image, part) => (image, part),
            Source::Colour(_) | Source::Missing => return all,
        };
        let recipe = Recipe { original: Original::Cut(image, part), is_turned: look.is_turned, tint: Rgba::WHITE };
        let own = recipe.size_of(part);
        let is_there = |x, y| recipe.pixel(&self.map.images[image.0].pixels, part, x, y).0[3] >= FAINT;
        let has_column = |&x: &i32| (0..own.height).any(|y| is_there(x, y));
        let has_row = |&y: &i32| (0..own.width).any(|x| is_there(x, y));
        let columns = (0..own.width).find(has_column).zip((0..own.width).rfind(has_column));
        let rows = (0..own.height).find(has_row).zip((0..own.height).rfind(has_row));
        let (Some((left, right)), Some((top, bottom))) = (columns, rows) else { return all };
        let stretched = |x: i32, y: i32| Pixel::new(x * size.width / own.width, y * size.height / own.height);
        let at = stretched(left, top);
        let end = stretched(right + 1, bottom + 1);
        Patch { at, width: (end.x - at.x).max(1), height: (end.y - at.y).max(1) }
    }

    /// Each sheet, with the size of its frames.
    pub fn sheets(&self) -> impl Iterator<Item = (&String, Size)> {
        self.recipes.iter().filter_map(|(name, recipe)| match recipe.original {
            Original::Page(tileset, _) => Some((name, recipe.size_of(tileset.patch_of(0)))),
            Original::Cut(..) | Original::Block(_) => None,
        })
    }

    /// Fails with the limit of a game that they are over.
    pub fn files(&self) -> Result<Contents, &'static str> {
        let parts = self.recipes.values().filter_map(|recipe| recipe.frames()).flat_map(|(_, _, parts)| parts);
        let pixels: Vec<u64> = parts.map(|part| part.width as u64 * part.height as u64).collect();
        if pixels.len() + OTHER_FRAMES > Art::MOST_FRAMES || pixels.iter().sum::<u64>() > MOST_PIXELS * 9 / 10 {
            return Err("49,500 frames or 90 million pixels, with a copy of a tileset for each tint and turn");
        }
        let file =
            |(name, recipe): (&String, &Recipe)| (format!("{PICTURES}/{name}.png"), png_of(&recipe.draw(self.map)));
        Ok(self.recipes.iter().map(file).collect())
    }
}

pub(super) fn png_of(image: &RgbaImage) -> Vec<u8> {
    let mut bytes = Vec::new();
    image::codecs::png::PngEncoder::new(&mut bytes)
        .write_image(image, image.width(), image.height(), image::ExtendedColorType::Rgba8)
        .expect("memory takes any picture");
    bytes
}
