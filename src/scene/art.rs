//! A game's decoded pictures and font.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Cursor;
use std::sync::{LazyLock, OnceLock};

use ab_glyph::{Font, FontVec};
use tiny_skia::{ColorU8, IntRect, Pixmap};

use super::Colour;
use super::diorama::Model;
use super::tile_set::TileSet;
use crate::content::{Kind, Problem, SpriteSheet, split_frame_name};
use crate::geom::{Direction, Pixel, Size};

const LARGEST_SIDE: u32 = 4096;
const MISSING_COLOUR: Colour = Colour::rgb(255, 0, 200);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PictureId(u32);

impl PictureId {
    /// Stands in for a picture that could not be had.
    pub const MISSING: Self = Self(0);
    /// A block of the selection's colour.
    pub const MARK: Self = Self(1);

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Debug)]
struct Picture {
    pixels: LazyLock<Pixmap, Box<dyn FnOnce() -> Pixmap + Send>>,
    /// Most games are never seen in 3D.
    model: OnceLock<Box<Model>>,
}

impl Picture {
    fn new(make: impl FnOnce() -> Pixmap + Send + 'static) -> Self {
        Self { pixels: LazyLock::new(Box::new(make)), model: OnceLock::new() }
    }
}

#[derive(Debug)]
pub struct Art {
    pictures: Vec<Picture>,
    ids: BTreeMap<String, PictureId>,
    tile_sets: BTreeMap<String, TileSet>,
    sheets: BTreeMap<String, Frames>,
    font: FontVec,
    /// Those that are laid side by side without end.
    pub backgrounds: BTreeSet<PictureId>,
    pub is_pixel_art: bool,
    /// Why some pictures have a stand-in.
    pub faults: Vec<Problem>,
    /// A background that shows a gate already, and the position of that gate.
    pub painted_gate: Option<(PictureId, Pixel)>,
}

/// The pictures that a sheet was cut into.
#[derive(Clone, Debug)]
pub struct Frames {
    pub columns: usize,
    /// In reading order.
    pub each: Vec<PictureId>,
}

impl Art {
    /// Of all a game's sheets together.
    pub const MOST_FRAMES: usize = 50_000;

    pub fn new(font: Vec<u8>) -> Result<Self, String> {
        let font = FontVec::try_from_vec(font).map_err(|_| "it is not a TrueType or OpenType font")?;
        if font.height_unscaled() <= 0.0 || font.units_per_em().is_none() {
            return Err("the font gives no height for its letters".into());
        }
        Ok(Self {
            pictures: vec![Picture::new(stand_in), Picture::new(|| block(Colour::GOLD))],
            ids: BTreeMap::new(),
            tile_sets: BTreeMap::new(),
            sheets: BTreeMap::new(),
            font,
            backgrounds: BTreeSet::new(),
            is_pixel_art: false,
            faults: Vec::new(),
            painted_gate: None,
        })
    }

    pub fn add_picture(&mut self, name: &str, png: &[u8]) -> Result<(), String> {
        let pixmap = decode_png(png)?;
        self.add(name, Picture::new(|| pixmap));
        Ok(())
    }

    /// It is known to be good, so decoding it waits until it is drawn, and does not hold up the start.
    pub fn add_built_in_picture(&mut self, name: &str, png: &'static [u8]) {
        self.add(name, Picture::new(|| decode_png(png).unwrap_or_else(|_| stand_in())));
    }

    fn add(&mut self, name: &str, picture: Picture) {
        self.ids.insert(name.into(), PictureId(self.pictures.len() as u32));
        self.pictures.push(picture);
    }

    /// For a picture that has no name.
    fn add_piece(&mut self, piece: Pixmap) -> PictureId {
        self.pictures.push(Picture::new(|| piece));
        PictureId(self.pictures.len() as u32 - 1)
    }

    /// Cuts up a picture that has been added.
    pub fn add_tile_set(&mut self, name: &str) -> Result<(), String> {
        let sheet = self.picture(self.id(name)).clone();
        let set = TileSet::cut(&sheet, |piece| self.add_piece(piece))?;
        self.tile_sets.insert(name.into(), set);
        Ok(())
    }

    /// Cuts up a picture that has been added. Its plain name then stands for its first frame.
    pub fn add_sheet(&mut self, name: &str, sheet: SpriteSheet) -> Result<(), String> {
        let whole = self.id(name);
        let size = self.size_of(whole);
        let corners = sheet.corners(size)?;
        if self.sheets.values().map(|frames| frames.each.len()).sum::<usize>() + corners.len() > Self::MOST_FRAMES {
            return Err("with this one, the game's sheets are over the limit of 50,000 frames".into());
        }
        let mut each = Vec::new();
        for corner in corners {
            let area = IntRect::from_xywh(corner.x, corner.y, sheet.frame.width as u32, sheet.frame.height as u32);
            let frame = area.and_then(|area| self.picture(whole).clone_rect(area)).expect("it lies within the sheet");
            each.push(self.add_piece(frame));
        }
        self.ids.insert(name.into(), each[0]);
        self.sheets.insert(name.into(), Frames { columns: sheet.grid(size)[0] as usize, each });
        Ok(())
    }

    pub fn sheet(&self, name: &str) -> Option<&Frames> {
        self.sheets.get(name)
    }

    pub fn frame(&self, sheet: &str, frame: usize) -> PictureId {
        self.sheet(sheet).and_then(|frames| frames.each.get(frame).copied()).unwrap_or(PictureId::MISSING)
    }

    pub(super) fn tile_set(&self, name: &str) -> Option<&TileSet> {
        self.tile_sets.get(name)
    }

    /// What stands for a kind in the editor: its picture, or a tile from the top of its set.
    pub fn sample_of(&self, kind: &Kind) -> PictureId {
        let set = kind.tiles.as_deref().and_then(|name| self.tile_set(name));
        set.map_or_else(|| self.id(kind.picture.facing(Direction::Right)), TileSet::top)
    }

    pub fn id(&self, name: &str) -> PictureId {
        let of_a_sheet = || split_frame_name(name).map(|(sheet, frame)| self.frame(sheet, frame));
        self.ids.get(name).copied().or_else(of_a_sheet).unwrap_or(PictureId::MISSING)
    }

    /// In its own pixels.
    pub fn size_of(&self, id: PictureId) -> Size {
        size_of_picture(self.picture(id))
    }

    /// With premultiplied alpha.
    pub fn picture(&self, id: PictureId) -> &Pixmap {
        &self.pictures[id.index()].pixels
    }

    pub(super) fn model(&self, id: PictureId) -> &Model {
        self.pictures[id.index()].model.get_or_init(Box::default)
    }

    /// In the order of their ids.
    pub fn pictures(&self) -> impl Iterator<Item = (PictureId, &Pixmap)> {
        (0..).map(PictureId).zip(self.pictures.iter().map(|picture| &*picture.pixels))
    }

    pub fn font(&self) -> &FontVec {
        &self.font
    }

    /// The font's em, as a part of a text's size.
    pub fn em(&self) -> f32 {
        self.font.units_per_em().map_or(1.0, |em| em / self.font.height_unscaled())
    }

    pub fn text_width(&self, text: &str, size: f32) -> f32 {
        let units: f32 = text.chars().map(|letter| self.font.h_advance_unscaled(self.font.glyph_id(letter))).sum();
        units * size / self.font.height_unscaled()
    }
}

pub fn size_of_picture(picture: &Pixmap) -> Size {
    Size { width: picture.width() as i32, height: picture.height() as i32 }
}

/// A crossed box, which nobody takes for a game's own.
fn stand_in() -> Pixmap {
    const SIDE: usize = 16;
    let mut picture = Pixmap::new(SIDE as u32, SIDE as u32).expect("its size is not zero");
    for (index, pixel) in picture.pixels_mut().iter_mut().enumerate() {
        let x = index % SIDE;
        let y = index / SIDE;
        let is_edge = x.min(y) == 0 || x.max(y) == SIDE - 1;
        let is_cross = x == y || x + y == SIDE - 1;
        let Colour([red, green, blue, alpha]) = if is_edge || is_cross { MISSING_COLOUR } else { Colour::NIGHT };
        *pixel = ColorU8::from_rgba(red, green, blue, alpha).premultiply();
    }
    picture
}

fn block(Colour([red, green, blue, alpha]): Colour) -> Pixmap {
    let mut block = Pixmap::new(2, 2).expect("its size is not zero");
    block.fill(tiny_skia::Color::from_rgba8(red, green, blue, alpha));
    block
}

/// From its header alone.
pub fn pixels_in_png(png: &[u8]) -> Result<u64, String> {
    let (width, height) = reader_of(png).into_dimensions().map_err(explain)?;
    Ok(u64::from(width) * u64::from(height))
}

fn reader_of(png: &[u8]) -> image::ImageReader<Cursor<&[u8]>> {
    let mut reader = image::ImageReader::with_format(Cursor::new(png), image::ImageFormat::Png);
    let mut limits = image::Limits::default();
    limits.max_image_width = Some(LARGEST_SIDE);
    limits.max_image_height = Some(LARGEST_SIDE);
    reader.limits(limits);
    reader
}

fn explain(error: image::ImageError) -> String {
    match error {
        image::ImageError::Limits(_) => format!("a picture is at most {LARGEST_SIDE} pixels wide and high"),
        other => format!("it is not a readable PNG ({other})"),
    }
}

pub fn decode_png(png: &[u8]) -> Result<Pixmap, String> {
    let image = reader_of(png).decode().map_err(explain)?;
    let image = image.into_rgba8();
    let mut pixmap = Pixmap::new(image.width(), image.height()).ok_or("the picture is empty")?;
    for (pixel, &[red, green, blue, alpha]) in pixmap.pixels_mut().iter_mut().zip(image.as_chunks().0) {
        *pixel = ColorU8::from_rgba(red, green, blue, alpha).premultiply();
    }
    Ok(pixmap)
}
