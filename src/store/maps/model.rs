//! A map from Tiled or LDtk, with the differences between the two left behind.

use std::collections::BTreeSet;
use std::path::PathBuf;

use image::RgbaImage;
use serde::{Deserialize, Serialize};

use super::left_out::LeftOut;
use crate::content::{Flip, hex};
use crate::geom::{Pixel, Size};

pub struct Map {
    pub path: PathBuf,
    pub(super) grid: Size,
    pub(super) levels: Vec<MapLevel>,
    /// From the back to the front.
    pub(super) layers: Vec<MapLayer>,
    pub groups: Vec<Group>,
    pub(super) looks: Vec<Look>,
    pub(super) images: Vec<Image>,
    pub(super) properties: Properties,
    pub(super) left_out: LeftOut,
}

/// Names and values, in the file's order.
pub(super) type Properties = Vec<(String, String)>;

pub(super) fn property<'a>(properties: &'a Properties, name: &str) -> Option<&'a str> {
    properties.iter().find(|(own, _)| own == name).map(|(_, value)| value.as_str())
}

pub(super) struct MapLevel {
    pub name: String,
    pub area: Patch,
    pub background: Option<Rgba>,
    /// From the back to the front.
    pub pieces: Vec<Piece>,
    /// All that it held, whether or not each became a piece.
    pub tiles: usize,
    pub objects: usize,
}

pub(super) struct MapLayer {
    /// No other layer has it.
    pub name: String,
    pub properties: Properties,
}

/// One tile, object, or cell of an IntGrid.
#[derive(Clone)]
pub(super) struct Piece {
    pub group: GroupId,
    pub layer: LayerId,
    pub area: Patch,
    /// A mere shape has none.
    pub look: Option<LookId>,
    pub flip: Option<Flip>,
    pub is_hidden: bool,
    pub object: Option<Box<Object>>,
}

#[derive(Clone)]
pub(super) struct Object {
    pub id: u32,
    pub name: String,
    pub properties: Properties,
}

/// A rectangle of whole pixels, which may be larger than any kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct Patch {
    pub at: Pixel,
    pub width: i32,
    pub height: i32,
}

impl Patch {
    pub fn new(at: Pixel, size: Size) -> Self {
        Self { at, width: size.width, height: size.height }
    }

    pub fn size(self) -> Size {
        Size { width: self.width, height: self.height }
    }

    /// Its bottom right.
    pub fn end(self) -> Pixel {
        self.at + Pixel::new(self.width, self.height)
    }

    /// The top left of a box that stands at its foot, in the middle.
    pub fn standing(self, size: Size) -> Pixel {
        self.at + Pixel::new((self.width - size.width) / 2, self.height - size.height)
    }

    pub fn centred(self, size: Size) -> Pixel {
        self.at + Pixel::new((self.width - size.width) / 2, (self.height - size.height) / 2)
    }
}

/// Pieces that all get one role.
pub struct Group {
    pub sort: Sort,
    /// Of the layer or the class. A value's is `LAYER:VALUE`.
    pub name: String,
    pub count: usize,
    /// Its layer's name, without the value. For a class, that of the first layer that has it.
    pub(super) layer_name: String,
    /// What a layer's properties or a tile's shapes say of it.
    pub(super) mark: Option<Mark>,
    /// Those in which some of it is visible.
    pub(super) shown_in: BTreeSet<LayerId>,
    /// The pixels that its pieces cover, with overlaps counted twice.
    pub(super) pixels: u64,
    /// How far down they reach.
    pub(super) bottom: i32,
    pub(super) has_tiles: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sort {
    Layer,
    /// The tiles of a layer that have one class or mark.
    Value,
    /// The cells of an IntGrid that have one value.
    Cells,
    Class,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mark {
    Solid,
    Ledge,
}

impl Mark {
    /// As a value of its layer.
    pub fn name(self) -> &'static str {
        match self {
            Self::Solid => "solid",
            Self::Ledge => "one-way",
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Look {
    pub source: Source,
    /// Mirrored about the diagonal from its top left, before any flip.
    pub is_turned: bool,
    /// What its colours and its alpha are multiplied by.
    pub tint: Rgba,
    /// The frames of an animation, each with its milliseconds.
    pub frames: Vec<(Source, u32)>,
    /// In Tiled, the name of its tileset and its number in that.
    pub tile: Option<(String, u32)>,
}

impl Look {
    pub fn plain(source: Source, tint: Rgba) -> Self {
        Self { source, is_turned: false, tint, frames: Vec::new(), tile: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Source {
    Frame(Tileset, u32),
    Cut(ImageId, Patch),
    Colour(Rgba),
    /// Its picture could not be had.
    Missing,
}

/// A picture that is cut into a grid of tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Tileset {
    pub image: ImageId,
    pub tile: Size,
    pub margin: i32,
    pub spacing: i32,
    pub columns: u32,
    pub count: u32,
}

impl Tileset {
    /// Where a tile is in its picture.
    pub fn patch_of(self, index: u32) -> Patch {
        let start = |rank: u32, side: i32| self.margin + rank as i32 * (side + self.spacing);
        let at =
            Pixel::new(start(index % self.columns, self.tile.width), start(index / self.columns, self.tile.height));
        Patch::new(at, self.tile)
    }
}

pub(super) struct Image {
    /// Fit for a file, and no other image has it.
    pub name: String,
    /// Of its own file.
    pub stem: String,
    pub pixels: RgbaImage,
}

/// Not premultiplied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Rgba(pub [u8; 4]);

impl Rgba {
    pub const WHITE: Self = Self([255; 4]);

    /// From `#RRGGBB` or `#AARRGGBB`. The `#` is optional.
    pub fn parse(text: &str) -> Option<Self> {
        let digits = text.trim().trim_start_matches('#');
        let [alpha, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
        match digits.len() {
            6 => Some(Self([red, green, blue, 255])),
            8 => Some(Self([red, green, blue, alpha])),
            _ => None,
        }
    }

    pub fn of_opacity(opacity: f64) -> Self {
        Self([255, 255, 255, (opacity.clamp(0.0, 1.0) * 255.0).round() as u8])
    }

    pub fn times(self, other: Self) -> Self {
        let product = |channel: usize| (u16::from(self.0[channel]) * u16::from(other.0[channel]) + 127) / 255;
        Self(std::array::from_fn(|channel| product(channel) as u8))
    }

    /// As `rrggbb`, with the alpha after it unless it is opaque.
    pub fn digits(self) -> String {
        let shown = if self.0[3] == 255 { &self.0[..3] } else { &self.0[..] };
        hex(shown)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct GroupId(pub usize);

/// It is also the `order` of the layer's kinds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct LayerId(pub u16);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct LookId(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct ImageId(pub usize);

pub(super) fn flip_of(across: bool, down: bool) -> Option<Flip> {
    match (across, down) {
        (false, false) => None,
        (true, false) => Some(Flip::Across),
        (false, true) => Some(Flip::Down),
        (true, true) => Some(Flip::Both),
    }
}

impl Map {
    pub fn file_name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into()
    }

    /// The name of its file without the ending, as a person would read it.
    pub fn title(&self) -> String {
        self.path.file_stem().unwrap_or_default().to_string_lossy().replace(['_', '-'], " ")
    }

    pub(super) fn layer(&self, id: LayerId) -> &MapLayer {
        &self.layers[usize::from(id.0)]
    }

    pub(super) fn pieces(&self) -> impl Iterator<Item = &Piece> {
        self.levels.iter().flat_map(|level| &level.pieces)
    }

    /// What a piece looks like, if it is to be seen and is more than a block of colour.
    pub(super) fn picture_of(&self, piece: &Piece) -> Option<&Look> {
        let look = &self.looks[piece.look?.0];
        let is_a_picture = matches!(look.source, Source::Frame(..) | Source::Cut(..));
        (is_a_picture && !piece.is_hidden).then_some(look)
    }
}
