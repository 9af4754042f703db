//! Puts a [`Map`] together for either reader, and holds both to the limits.

use std::io::Cursor;
use std::path::{Path, PathBuf};

use image::RgbaImage;
use rustc_hash::FxHashMap;

use super::left_out::{Lack, LeftOut};
use super::model::{
    Group, GroupId, Image, ImageId, LayerId, Look, LookId, Map, MapLayer, MapLevel, Mark, Patch, Piece, Properties,
    Rgba, Sort, Source, Tileset,
};
use crate::content::quoted;
use crate::geom::{Pixel, Size};
use crate::platform::{IS_BROWSER, disk};
use crate::store::assets::names_like;
use crate::store::files::{FileError, read, text_of};

pub(super) const LARGEST_SIDE: i32 = Size::LARGEST_SIDE;
const MOST_FILE_BYTES: u64 = 128 << 20;
/// Of the map and all the files that it names.
const MOST_BYTES: usize = 512 << 20;
const MOST_FILES: usize = 5000;
pub(super) const MOST_PIXELS: u64 = 100_000_000;
const MOST_LAYERS: usize = 1000;
const MOST_LEVELS: usize = 1000;
const MOST_GROUPS: usize = 1000;
/// A level's file has a few further rows.
const MOST_PIECES_IN_A_LEVEL: usize = 999_000;
const MOST_PIECES: usize = 4_000_000;

pub(super) struct Builder {
    pub map: Map,
    groups: FxHashMap<(Sort, String), GroupId>,
    /// By path and colour key. `None` for one that could not be had.
    images: FxHashMap<(PathBuf, Option<Rgba>), Option<ImageId>>,
    files: usize,
    bytes: usize,
    pixels: u64,
    pieces: usize,
}

impl Builder {
    pub fn new(path: &Path) -> Self {
        let map = Map {
            path: path.into(),
            grid: Size { width: 1, height: 1 },
            levels: Vec::new(),
            layers: Vec::new(),
            groups: Vec::new(),
            looks: Vec::new(),
            images: Vec::new(),
            properties: Properties::new(),
            left_out: LeftOut::default(),
        };
        Self { map, groups: Default::default(), images: Default::default(), files: 0, bytes: 0, pixels: 0, pieces: 0 }
    }

    pub fn over_the_limit(&self, limit: &str) -> FileError {
        over_the_limit(&self.map.path, limit)
    }

    pub fn lacks(&mut self, lack: Lack) {
        self.map.left_out.add(lack);
    }

    fn read(&mut self, path: &Path) -> Result<Vec<u8>, FileError> {
        // A map could name a pipe, which would never end.
        if disk::exists(path) && !disk::is_file(path) && !disk::is_folder(path) {
            return Err(FileError::new(path, "it is not an ordinary file", "check the path"));
        }
        let bytes = read(path, MOST_FILE_BYTES)?;
        self.bytes += bytes.len();
        Ok(bytes)
    }

    fn count_file(&mut self) -> Result<(), FileError> {
        self.files += 1;
        self.check_files()
    }

    fn check_files(&self) -> Result<(), FileError> {
        if self.files > MOST_FILES || self.bytes > MOST_BYTES {
            return Err(self.over_the_limit("5,000 files or 512 MiB, with those that it names"));
        }
        Ok(())
    }

    pub fn read_text(&mut self, path: &Path) -> Result<String, FileError> {
        self.count_file()?;
        if path != self.map.path && !disk::exists(path) {
            let remedy = if IS_BROWSER { "drop it together with the map" } else { "put it there" };
            return Err(FileError::new(path, "the map needs this file, and it is not there", remedy));
        }
        text_of(path, &self.read(path)?, MOST_FILE_BYTES)
    }

    /// `None` if it cannot be had, which is then listed. Pixels of the colour `key` are made clear.
    pub fn image(&mut self, path: &Path, key: Option<Rgba>) -> Result<Option<ImageId>, FileError> {
        if let Some(&known) = self.images.get(&(path.into(), key)) {
            return Ok(known);
        }
        self.count_file()?;
        let id = match self.decode(path) {
            Ok(pixels) => Some(self.add_image(path, pixels, key)),
            Err(_) if self.pixels > MOST_PIXELS => return Err(self.over_the_limit("100 million pixels of pictures")),
            Err(cause) => {
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                self.map.left_out.add_picture(format!("the picture {}: {cause}", quoted(&name)));
                None
            }
        };
        self.images.insert((path.into(), key), id);
        Ok(id)
    }

    /// It is measured before it is unpacked.
    fn decode(&mut self, path: &Path) -> Result<RgbaImage, String> {
        if !disk::exists(path) {
            return Err("it is missing".into());
        }
        let bytes = self.read(path).map_err(|error| error.cause)?;
        let reader = || image::ImageReader::with_format(Cursor::new(&bytes), image::ImageFormat::Png);
        let unreadable = |_| "it is not a readable PNG".to_owned();
        let (width, height) = reader().into_dimensions().map_err(unreadable)?;
        self.pixels += u64::from(width) * u64::from(height);
        if self.pixels > MOST_PIXELS {
            return Err("it is too large".into());
        }
        Ok(reader().decode().map_err(unreadable)?.into_rgba8())
    }

    fn add_image(&mut self, path: &Path, mut pixels: RgbaImage, key: Option<Rgba>) -> ImageId {
        if let Some(Rgba(key)) = key {
            for pixel in pixels.pixels_mut().filter(|pixel| pixel.0[..3] == key[..3]) {
                pixel.0 = [0; 4];
            }
        }
        let images = &mut self.map.images;
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let is_free = |name: &String| images.iter().all(|image| image.name != *name);
        let name = names_like(&stem, "picture").find(is_free).expect("the names never end");
        images.push(Image { name, stem: stem.into(), pixels });
        ImageId(images.len() - 1)
    }

    /// All of a picture.
    pub fn whole(&self, image: ImageId) -> Patch {
        let (width, height) = self.map.images[image.0].pixels.dimensions();
        Patch { at: Pixel::default(), width: width as i32, height: height as i32 }
    }

    /// So much of `part` as the picture has.
    pub fn cut(&mut self, image: ImageId, part: Patch) -> Source {
        let whole = self.whole(image);
        let at = Pixel::new(part.at.x.max(0), part.at.y.max(0));
        let width = part.end().x.min(whole.width) - at.x;
        let height = part.end().y.min(whole.height) - at.y;
        if width < 1 || height < 1 || width.max(height) > LARGEST_SIDE {
            let name = quoted(&self.map.images[image.0].name);
            let cause = format!("a part of the picture {name}: it lies outside that, or is over 4,096 pixels a side");
            self.map.left_out.add_picture(cause);
            return Source::Missing;
        }
        Source::Cut(image, Patch { at, width, height })
    }

    /// As both tools do, it goes by the picture as it is now, and not by the size that the map remembers.
    pub fn tileset(&self, image: ImageId, tile: Size, margin: i32, spacing: i32) -> Tileset {
        let whole = self.whole(image);
        let fitting = |room: i32, side: i32| ((room - margin + spacing).max(0) / (side + spacing)) as u32;
        let columns = fitting(whole.width, tile.width);
        Tileset { image, tile, margin, spacing, columns, count: columns * fitting(whole.height, tile.height) }
    }

    pub fn look(&mut self, look: Look) -> LookId {
        self.map.looks.push(look);
        LookId(self.map.looks.len() - 1)
    }

    /// A new one, in front of the others.
    pub fn layer(&mut self, name: &str, properties: Properties) -> Result<LayerId, FileError> {
        let layers = &self.map.layers;
        if layers.len() == MOST_LAYERS {
            return Err(self.over_the_limit("1,000 layers"));
        }
        let wanted = if name.trim().is_empty() { "Layer" } else { name.trim() };
        let mut names = std::iter::once(wanted.to_owned()).chain((2..).map(|number| format!("{wanted} ({number})")));
        let name = names.find(|name| layers.iter().all(|layer| layer.name != *name)).expect("the names never end");
        self.map.layers.push(MapLayer { name, properties });
        Ok(LayerId(self.map.layers.len() as u16 - 1))
    }

    /// `label` is the class or the value. A whole layer has none.
    pub fn group(&mut self, sort: Sort, layer: LayerId, label: &str, mark: Option<Mark>) -> Result<GroupId, FileError> {
        let layer_name = &self.map.layer(layer).name;
        let name = match sort {
            Sort::Layer => layer_name.clone(),
            Sort::Value | Sort::Cells => format!("{layer_name}:{label}"),
            Sort::Class => label.to_owned(),
        };
        let key = (sort, name);
        if let Some(&known) = self.groups.get(&key) {
            return Ok(known);
        }
        if self.groups.len() == MOST_GROUPS {
            return Err(self.over_the_limit("1,000 layers, values and classes"));
        }
        let id = GroupId(self.map.groups.len());
        self.map.groups.push(Group {
            sort,
            name: key.1.clone(),
            count: 0,
            layer_name: layer_name.clone(),
            mark,
            shown_in: Default::default(),
            pixels: 0,
            bottom: i32::MIN,
            has_tiles: false,
        });
        self.groups.insert(key, id);
        Ok(id)
    }

    /// The pieces that follow are its.
    pub fn begin_level(&mut self, name: String, area: Patch, background: Option<Rgba>) -> Result<(), FileError> {
        if self.map.levels.len() == MOST_LEVELS {
            return Err(self.over_the_limit("1,000 levels"));
        }
        self.check_place(area)?;
        self.map.levels.push(MapLevel { name, area, background, pieces: Vec::new(), tiles: 0, objects: 0 });
        Ok(())
    }

    pub fn level(&mut self) -> &mut MapLevel {
        self.map.levels.last_mut().expect("a reader begins a level first")
    }

    /// `left` and `top` may be any numbers at all.
    pub fn patch(&self, left: f64, top: f64, width: f64, height: f64) -> Result<Patch, FileError> {
        let limit = f64::from(Pixel::LIMIT);
        if ![left, top, width, height].iter().all(|length| length.abs() <= limit) {
            return Err(self.over_the_limit("±10,000,000 pixels"));
        }
        // A half goes up and to the left on either side of 0, so that neighbours stay neighbours.
        let whole = |length: f64| (length - 0.5).ceil() as i32;
        let at = Pixel::new(whole(left), whole(top));
        Ok(Patch { at, width: (whole(left + width) - at.x).max(1), height: (whole(top + height) - at.y).max(1) })
    }

    pub fn check_place(&self, area: Patch) -> Result<(), FileError> {
        let is_within = |corner: Pixel| corner == corner.within_limit();
        if is_within(area.at) && is_within(area.end()) {
            Ok(())
        } else {
            Err(self.over_the_limit("±10,000,000 pixels"))
        }
    }

    /// A shape that is larger than a kind can be is laid in parts.
    pub fn add(&mut self, piece: Piece) -> Result<(), FileError> {
        self.check_place(piece.area)?;
        if piece.area.width.max(piece.area.height) <= LARGEST_SIDE {
            return self.push(piece);
        }
        if piece.look.is_some_and(|look| !matches!(self.map.looks[look.0].source, Source::Colour(_))) {
            self.lacks(Lack::TooLarge);
            return Ok(());
        }
        for area in parts_of(piece.area) {
            self.push(Piece { area, ..piece.clone() })?;
        }
        Ok(())
    }

    fn push(&mut self, piece: Piece) -> Result<(), FileError> {
        self.pieces += 1;
        if self.pieces > MOST_PIECES || self.level().pieces.len() == MOST_PIECES_IN_A_LEVEL {
            return Err(self.over_the_limit("999,000 tiles and objects in a level, or 4,000,000 in all"));
        }
        if let Some(object) = &piece.object {
            // A template gives its texts to any number of objects.
            let texts = object.properties.iter().map(|pair| size_of_val(pair) + pair.0.len() + pair.1.len());
            self.bytes += object.name.len() + texts.sum::<usize>();
            self.check_files()?;
        }
        let group = &mut self.map.groups[piece.group.0];
        group.count += 1;
        group.pixels += piece.area.width as u64 * piece.area.height as u64;
        group.bottom = group.bottom.max(piece.area.end().y);
        group.has_tiles |= piece.object.is_none();
        if !piece.is_hidden && piece.look.is_some() {
            group.shown_in.insert(piece.layer);
        }
        self.level().pieces.push(piece);
        Ok(())
    }
}

pub(super) fn over_the_limit(map: &Path, limit: &str) -> FileError {
    FileError::new(map, format!("it is over the limit of {limit}"), "split the map")
}

/// Each is small enough for a kind.
pub(super) fn parts_of(area: Patch) -> impl Iterator<Item = Patch> {
    let starts = |length: i32| (0..length).step_by(LARGEST_SIDE as usize);
    starts(area.height).flat_map(move |y| {
        starts(area.width).map(move |x| Patch {
            at: area.at + Pixel::new(x, y),
            width: (area.width - x).min(LARGEST_SIDE),
            height: (area.height - y).min(LARGEST_SIDE),
        })
    })
}

/// A file that `owner` names. In a browser, the files that were dropped with a map all lie in one folder.
pub(super) fn beside(owner: &Path, name: &str) -> PathBuf {
    let name = name.replace('\\', "/");
    let name = if IS_BROWSER { name.rsplit('/').next().unwrap_or_default() } else { &name };
    let path = owner.parent().unwrap_or("".as_ref()).join(name);
    disk::real_path(&path).unwrap_or(path)
}
