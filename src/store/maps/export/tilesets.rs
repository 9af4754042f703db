//! The tilesets of an exported level. Each is of one kind, and has its name.

use std::collections::{BTreeMap, BTreeSet};

use image::RgbaImage;
use tiny_skia::{FilterQuality, Paint, Pattern, Pixmap, SpreadMode, Transform};

use super::labels::FRAMES;
use crate::content::{Game, Kind, KindId, Marker, PinKey, Placement, Pose};
use crate::geom::{Direction, Point, Size, TICKS_PER_SECOND, Tick};
use crate::scene::{Art, Moment, PictureId, Portrait};
use crate::store::maps::pictures::png_of;

/// Past this, further shapes of a kind's tiles all look like its first.
const MOST_PIXELS: usize = 16_000_000;
const MOST_ANIMATED: u32 = 240;

pub struct Tileset {
    pub name: String,
    /// Without its ending.
    pub picture: String,
    pub tile: Size,
    pub columns: usize,
    pub tiles: Vec<Portrait>,
    /// For its first tile: each frame's tile, and how long that is shown.
    pub animation: Vec<(usize, u32)>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Subject {
    Kind(KindId),
    /// All of the sheet that the kind's picture is from.
    Frames(KindId),
    Gate,
}

pub struct Tilesets {
    pub all: BTreeMap<Subject, Tileset>,
    /// By line, for rows that are drawn to fit their neighbours.
    shapes: BTreeMap<u32, usize>,
}

fn whole(picture: PictureId, size: Size) -> Portrait {
    Portrait(vec![(picture, [Point::default(), size.diagonal()])])
}

impl Tileset {
    fn of_picture(name: &str, picture: PictureId, tile: Size) -> Self {
        let tiles = vec![whole(picture, tile)];
        Self { name: name.into(), picture: name.into(), tile, columns: 1, tiles, animation: Vec::new() }
    }

    fn of_kind(kind: &Kind, art: &Art) -> Self {
        if kind.tiles.is_some() {
            return Self::of_picture(&kind.name, art.sample_of(kind), kind.size);
        }
        let mut frames = Vec::new();
        let mut milliseconds = 0;
        if let Some(animation) = &kind.animation {
            let ticks = animation.frame_ticks().0;
            let frame = |beat| animation.frame(Pose::Idle, Direction::Right, false, Tick(beat * ticks));
            frames.extend(
                (0..animation.beats_of(Pose::Idle).min(MOST_ANIMATED)).filter_map(frame).map(|name| art.id(name)),
            );
            milliseconds = ticks * 1000 / TICKS_PER_SECOND;
        }
        let first = frames.first().copied().unwrap_or(art.sample_of(kind));
        let mut set = Self::of_picture(&kind.name, first, art.size_of(first));
        if frames.len() > 1 {
            set.animation =
                frames.into_iter().map(|frame| (set.index_of(whole(frame, set.tile)), milliseconds)).collect();
        }
        set
    }

    fn of_frames(kind: &Kind, art: &Art) -> Option<Self> {
        if !kind.pin_keys().contains(PinKey::Frame) {
            return None;
        }
        let sheet = kind.sheet()?;
        let frames = art.sheet(sheet)?;
        let tile = art.size_of(frames.each[0]);
        Some(Self {
            name: format!("{}{FRAMES}", kind.name),
            picture: format!("sheet-{}", sheet.replace(|letter: char| !letter.is_alphanumeric(), "-")),
            tile,
            columns: frames.columns,
            tiles: frames.each.iter().map(|&frame| whole(frame, tile)).collect(),
            animation: Vec::new(),
        })
    }

    /// It is added if it is new, and there is room.
    fn index_of(&mut self, portrait: Portrait) -> usize {
        if let Some(known) = self.tiles.iter().position(|own| *own == portrait) {
            return known;
        }
        if (self.tiles.len() + 1) * (self.tile.width * self.tile.height) as usize > MOST_PIXELS {
            return 0;
        }
        self.tiles.push(portrait);
        self.columns = self.tiles.len().isqrt();
        self.tiles.len() - 1
    }

    pub fn rows(&self) -> usize {
        self.tiles.len().div_ceil(self.columns)
    }

    /// In pixels.
    pub fn extent(&self) -> [u32; 2] {
        [self.columns as u32 * self.tile.width as u32, self.rows() as u32 * self.tile.height as u32]
    }

    pub fn png(&self, art: &Art) -> Vec<u8> {
        let [width, height] = self.extent();
        let mut sheet = Pixmap::new(width, height).expect("it has a tile");
        for (index, Portrait(parts)) in self.tiles.iter().enumerate() {
            let left = (index % self.columns) as f32 * self.tile.width as f32;
            let top = (index / self.columns) as f32 * self.tile.height as f32;
            for &(picture, corners) in parts {
                let [min, max] =
                    corners.map(|corner| [left + corner.x.to_pixels() as f32, top + corner.y.to_pixels() as f32]);
                if let Some(area) = tiny_skia::Rect::from_ltrb(min[0], min[1], max[0], max[1]) {
                    stretch(art.picture(picture), area, art.is_pixel_art, &mut sheet);
                }
            }
        }
        png_of(&RgbaImage::from_raw(width, height, sheet.take_demultiplied()).expect("it has four bytes a pixel"))
    }
}

fn stretch(picture: &Pixmap, area: tiny_skia::Rect, is_pixel_art: bool, onto: &mut Pixmap) {
    let scale = [area.width() / picture.width() as f32, area.height() / picture.height() as f32];
    let placing = Transform::from_row(scale[0], 0.0, 0.0, scale[1], area.x(), area.y());
    let quality = if is_pixel_art || scale == [1.0; 2] { FilterQuality::Nearest } else { FilterQuality::Bilinear };
    let shader = Pattern::new(picture.as_ref(), SpreadMode::Pad, quality, 1.0, placing);
    onto.fill_rect(area, &Paint { shader, anti_alias: false, ..Paint::default() }, Transform::identity(), None);
}

impl Tilesets {
    /// Kinds that the level does not have are there too, so that they can be placed in Tiled.
    pub fn of(moment: Moment, rows: &[&Placement], art: &Art) -> Self {
        let game: &Game = moment.game;
        let used: BTreeSet<Subject> = rows.iter().map(|row| subject_of(row)).collect();
        let mut all = BTreeMap::new();
        for (id, kind) in game.kinds() {
            let frames = Tileset::of_frames(kind, art);
            let is_a_layer = frames.is_some() && kind.order.is_some() && kind.animation.is_none();
            if used.contains(&Subject::Kind(id)) || (!is_a_layer && kind.shot.is_none()) || frames.is_none() {
                all.insert(Subject::Kind(id), Tileset::of_kind(kind, art));
            }
            if let Some(frames) = frames
                && (is_a_layer || used.contains(&Subject::Frames(id)))
            {
                all.insert(Subject::Frames(id), frames);
            }
        }
        let gate = art.id(&game.gate.picture);
        all.insert(Subject::Gate, Tileset::of_picture(Marker::Gate.name(), gate, art.size_of(gate)));

        let mut portraits = moment.portraits(art);
        let mut shapes = BTreeMap::new();
        for row in rows {
            if let Some(portrait) = portraits.remove(&row.line)
                && let Some(set) = all.get_mut(&Subject::Kind(row.kind))
            {
                shapes.insert(row.line, set.index_of(portrait));
            }
        }
        Self { all, shapes }
    }

    /// `None` for a frame that its sheet does not have.
    pub fn tile_of(&self, row: &Placement) -> Option<(Subject, usize)> {
        let subject = subject_of(row);
        let tile = row.pins.frame.map_or_else(|| self.shapes.get(&row.line).copied().unwrap_or(0), usize::from);
        (tile < self.all.get(&subject)?.tiles.len()).then_some((subject, tile))
    }

    pub fn first_gids(&self) -> BTreeMap<Subject, u32> {
        let mut next = 1;
        let mut firsts = BTreeMap::new();
        for (&subject, set) in &self.all {
            firsts.insert(subject, next);
            next += (set.columns * set.rows()) as u32;
        }
        firsts
    }
}

fn subject_of(row: &Placement) -> Subject {
    if row.pins.frame.is_some() { Subject::Frames(row.kind) } else { Subject::Kind(row.kind) }
}
