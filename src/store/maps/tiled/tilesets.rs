//! Tiled's tilesets: one picture that is cut up, or a collection of pictures.

use std::path::PathBuf;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::cells::Gid;
use super::marks::take_mark;
use super::xml::{self, Element};
use crate::content::quoted;
use crate::geom::{Pixel, Size};
use crate::store::files::FileError;
use crate::store::maps::builder::{Builder, LARGEST_SIDE, beside};
use crate::store::maps::left_out::Lack;
use crate::store::maps::model::{ImageId, Look, LookId, Mark, Patch, Properties, Rgba, Source};

/// Of one animation.
const MOST_FRAMES: usize = 120;
const ANY_LENGTH: std::ops::RangeInclusive<i32> = 0..=Pixel::LIMIT;

pub(super) struct Set {
    name: String,
    /// `None` for a collection.
    sheet: Option<Sheet>,
    tiles: FxHashMap<u32, Described>,
    pub offset: [f64; 2],
    /// The point of a tile object that its position names, in parts of its width and its height.
    pub anchor: [f64; 2],
    /// In a tile layer, each tile is stretched over its cell.
    pub fills_the_cell: bool,
}

struct Sheet {
    picture: Picture,
    tile: Size,
    margin: i32,
    spacing: i32,
}

/// It is read only if it is used.
struct Picture {
    /// `None` if its bytes are in the XML, which Tiled itself never writes.
    path: Option<PathBuf>,
    key: Option<Rgba>,
}

/// What a tileset says of one tile.
#[derive(Default)]
struct Described {
    picture: Option<Picture>,
    /// The part of that which is the tile, where that is not all.
    part: Option<Patch>,
    class: Option<String>,
    mark: Option<Mark>,
    has_other_shapes: bool,
    frames: Vec<(u32, u32)>,
    properties: Properties,
}

/// A tile that is in use.
#[derive(Clone)]
pub(super) struct Tile {
    pub look: LookId,
    /// Before it is turned.
    pub size: Size,
    pub class: Option<String>,
    pub mark: Option<Mark>,
    pub properties: Properties,
}

/// Those of a map or a template, each with its first gid.
#[derive(Default)]
pub(super) struct Sets(Vec<(u32, Rc<Set>)>);

impl Sets {
    /// `known` has the external ones that have been read.
    pub fn read(
        owner: Element,
        known: &mut FxHashMap<PathBuf, Rc<Set>>,
        builder: &mut Builder,
    ) -> Result<Self, FileError> {
        let mut sets = Vec::new();
        for element in owner.children("tileset") {
            let first = element.id("firstgid")?.unwrap_or(1);
            let Some(source) = element.text("source") else {
                sets.push((first, Rc::new(Set::read(element, builder)?)));
                continue;
            };
            let path = beside(owner.file, source);
            if !known.contains_key(&path) {
                let text = builder.read_text(&path)?;
                let document = xml::parse(&path, &text)?;
                let set = Set::read(Element::root(&document, &path, "tileset")?, builder)?;
                known.insert(path.clone(), Rc::new(set));
            }
            sets.push((first, known[&path].clone()));
        }
        sets.sort_by_key(|&(first, _)| first);
        Ok(Self(sets))
    }

    /// With the tile's number in it.
    pub fn holding(&self, gid: Gid) -> Option<(Rc<Set>, u32)> {
        let after = self.0.partition_point(|&(first, _)| first <= gid.number());
        let (first, set) = &self.0[after.checked_sub(1)?];
        Some((set.clone(), gid.number() - first))
    }
}

impl Picture {
    fn read(image: Element) -> Result<Self, FileError> {
        Ok(Self { path: image.text("source").map(|source| beside(image.file, source)), key: image.colour("trans")? })
    }

    fn load(&self, owner: &str, builder: &mut Builder) -> Result<Option<ImageId>, FileError> {
        let Some(path) = &self.path else {
            builder.map.left_out.add_picture(format!("a picture of {}: it has no file of its own", quoted(owner)));
            return Ok(None);
        };
        builder.image(path, self.key)
    }
}

impl Set {
    fn read(element: Element, builder: &mut Builder) -> Result<Self, FileError> {
        let sheet = match element.child("image") {
            Some(image) => Some(Sheet {
                picture: Picture::read(image)?,
                tile: element.tile_size()?,
                margin: element.whole("margin", 0..=LARGEST_SIDE)?.unwrap_or(0),
                spacing: element.whole("spacing", 0..=LARGEST_SIDE)?.unwrap_or(0),
            }),
            None => None,
        };
        let mut tiles = FxHashMap::default();
        for tile in element.children("tile") {
            let described = Described::read(tile, sheet.as_ref().map(|sheet| sheet.tile))?;
            tiles.insert(tile.id("id")?.unwrap_or(0), described);
        }
        let mut offset = [0.0; 2];
        if let Some(stated) = element.child("tileoffset") {
            offset = [stated.number("x")?.unwrap_or(0.0), stated.number("y")?.unwrap_or(0.0)];
        }
        if element.text("fillmode") == Some("preserve-aspect-fit") {
            builder.lacks(Lack::Fitting);
        }
        builder.map.left_out.add_many(Lack::Property, element.properties().len());
        Ok(Self {
            name: element.text("name").unwrap_or_default().into(),
            sheet,
            tiles,
            offset,
            anchor: anchor_of(element.text("objectalignment").unwrap_or_default()),
            fills_the_cell: element.text("tilerendersize") == Some("grid"),
        })
    }

    /// `None` if it has no tile of that number.
    pub fn tile(&self, id: u32, is_turned: bool, tint: Rgba, builder: &mut Builder) -> Result<Option<Tile>, FileError> {
        let Some((source, size)) = self.source(id, builder)? else { return Ok(None) };
        let nothing = Described::default();
        let described = self.tiles.get(&id).unwrap_or(&nothing);
        let mut frames = Vec::new();
        for &(frame, milliseconds) in described.frames.iter().take(MOST_FRAMES) {
            match self.source(frame, builder)? {
                None | Some((Source::Missing, _)) => {}
                Some((source, _)) => frames.push((source, milliseconds)),
            }
        }
        if described.frames.len() > MOST_FRAMES {
            builder.lacks(Lack::LongAnimation);
        }
        if described.has_other_shapes {
            builder.lacks(Lack::TileShape);
        }
        let look = builder.look(Look { source, is_turned, tint, frames, tile: Some((self.name.clone(), id)) });
        let Described { class, mark, properties, .. } = described;
        Ok(Some(Tile { look, size, class: class.clone(), mark: *mark, properties: properties.clone() }))
    }

    fn source(&self, id: u32, builder: &mut Builder) -> Result<Option<(Source, Size)>, FileError> {
        if let Some(sheet) = &self.sheet {
            let Some(image) = sheet.picture.load(&self.name, builder)? else {
                return Ok(Some((Source::Missing, sheet.tile)));
            };
            let tileset = builder.tileset(image, sheet.tile, sheet.margin, sheet.spacing);
            return Ok((id < tileset.count).then_some((Source::Frame(tileset, id), sheet.tile)));
        }
        let Some(Described { picture: Some(picture), part, .. }) = self.tiles.get(&id) else { return Ok(None) };
        let source = match picture.load(&self.name, builder)? {
            Some(image) => builder.cut(image, part.unwrap_or(builder.whole(image))),
            None => Source::Missing,
        };
        let size = if let Source::Cut(_, part) = source { part.size() } else { builder.map.grid };
        Ok(Some((source, size)))
    }
}

impl Described {
    /// `size` is that of a sheet's tiles.
    fn read(tile: Element, size: Option<Size>) -> Result<Self, FileError> {
        let mut properties = tile.properties();
        let mut mark = take_mark(&mut properties);
        let mut has_other_shapes = false;
        for shape in tile.children("objectgroup").flat_map(|shapes| shapes.children("object")) {
            mark = mark.or(Some(Mark::Solid));
            let is_a_box = shape.elements().all(|child| child.tag() == "properties");
            let whole = size.map(|size| [size.width, size.height].map(|side| Some(f64::from(side))));
            has_other_shapes |= !is_a_box || whole != Some([shape.number("width")?, shape.number("height")?]);
        }
        let mut frames = Vec::new();
        for frame in tile.children("animation").flat_map(|animation| animation.children("frame")) {
            frames.push((frame.id("tileid")?.unwrap_or(0), frame.id("duration")?.unwrap_or(0)));
        }
        let length = |name| tile.whole(name, ANY_LENGTH);
        let at = Pixel::new(length("x")?.unwrap_or(0), length("y")?.unwrap_or(0));
        Ok(Self {
            picture: tile.child("image").map(Picture::read).transpose()?,
            part: length("width")?.zip(length("height")?).map(|(width, height)| Patch { at, width, height }),
            class: tile.class().map(String::from),
            mark,
            has_other_shapes,
            frames,
            properties,
        })
    }
}

fn anchor_of(alignment: &str) -> [f64; 2] {
    match alignment {
        "topleft" => [0.0, 0.0],
        "top" => [0.5, 0.0],
        "topright" => [1.0, 0.0],
        "left" => [0.0, 0.5],
        "center" => [0.5, 0.5],
        "right" => [1.0, 0.5],
        "bottom" => [0.5, 1.0],
        "bottomright" => [1.0, 1.0],
        _ => [0.0, 1.0],
    }
}
