//! Reads a Tiled map.

mod cells;
mod marks;
mod objects;
mod tile_layers;
mod tilesets;
mod xml;

use std::path::{Path, PathBuf};
use std::rc::Rc;

pub(super) use cells::flags_of;
use marks::take_mark;
use objects::Stated;
use rustc_hash::FxHashMap;
use tilesets::{Set, Sets};
use xml::Element;

use super::builder::{Builder, beside, parts_of};
use super::left_out::Lack;
use super::model::{GroupId, LayerId, Look, Map, Mark, Patch, Piece, Rgba, Sort};
use crate::content::quoted;
use crate::geom::Pixel;
use crate::store::files::FileError;

const DEEPEST_GROUP: usize = 50;

struct Reader {
    builder: Builder,
    sets: Sets,
    external_sets: FxHashMap<PathBuf, Rc<Set>>,
    templates: FxHashMap<PathBuf, Stated>,
    /// The way in which a tile layer's rows and columns are drawn, as `right-down`.
    render_order: String,
    /// Of all the layers so far, empty ones included.
    cells: usize,
    /// The first and the last column and row that have a tile.
    filled: Option<[Pixel; 2]>,
}

/// What a layer has, together with the groups that it is in.
#[derive(Clone, Copy)]
struct Inherited {
    offset: [f64; 2],
    tint: Rgba,
    is_hidden: bool,
    mark: Option<Mark>,
}

pub(super) fn read(path: &Path) -> Result<Map, FileError> {
    let mut builder = Builder::new(path);
    let text = builder.read_text(path)?;
    let document = xml::parse(path, &text)?;
    let map = Element::root(&document, path, "map")?;
    check_orientation(map)?;

    let grid = map.tile_size()?;
    let is_infinite = map.flag("infinite").unwrap_or(false);
    let length = |name, side: i32| match map.needed(name, 0..=i32::MAX)? {
        // An infinite map's size is only what it was when it was made.
        _ if is_infinite => Ok::<_, FileError>(f64::from(side)),
        cells => Ok(f64::from(cells) * f64::from(side)),
    };
    let area = builder.patch(0.0, 0.0, length("width", grid.width)?, length("height", grid.height)?)?;
    builder.map.grid = grid;
    builder.map.properties = map.properties();
    builder.begin_level(builder.map.title(), area, map.colour("backgroundcolor")?)?;

    let mut external_sets = FxHashMap::default();
    let mut reader = Reader {
        sets: Sets::read(map, &mut external_sets, &mut builder)?,
        builder,
        external_sets,
        templates: FxHashMap::default(),
        render_order: map.text("renderorder").unwrap_or_default().into(),
        cells: 0,
        filled: None,
    };
    let top = Inherited { offset: [0.0; 2], tint: Rgba::WHITE, is_hidden: false, mark: None };
    if is_infinite {
        reader.fit_to_the_tiles(map)?;
    }
    reader.read_layers(map, top, 0)?;
    if is_infinite && reader.filled.is_none() {
        reader.fit_to_the_objects()?;
    }
    Ok(reader.builder.map)
}

fn check_orientation(map: Element) -> Result<(), FileError> {
    let name = match map.text("orientation").unwrap_or("orthogonal") {
        "orthogonal" => return Ok(()),
        known @ ("isometric" | "hexagonal") => known.into(),
        "staggered" => "staggered isometric".into(),
        other => quoted(other),
    };
    Err(FileError::new(map.file, format!("the map is {name}"), "only an orthogonal map can be imported"))
}

impl Reader {
    fn read_layers(&mut self, owner: Element, outer: Inherited, depth: usize) -> Result<(), FileError> {
        if depth > DEEPEST_GROUP {
            return Err(self.builder.over_the_limit("50 groups within each other"));
        }
        for element in owner.elements() {
            if !matches!(element.tag(), "group" | "layer" | "objectgroup" | "imagelayer") {
                continue;
            }
            let mut properties = element.properties();
            let own = self.inherit(element, outer, take_mark(&mut properties))?;
            if element.tag() == "group" {
                self.builder.map.left_out.add_many(Lack::Property, properties.len());
                self.read_layers(element, own, depth + 1)?;
                continue;
            }
            let layer = self.builder.layer(element.text("name").unwrap_or_default(), properties)?;
            match element.tag() {
                "layer" => self.read_tiles(element, layer, own)?,
                "objectgroup" => self.read_objects(element, layer, own)?,
                _ => self.read_picture(element, layer, own)?,
            }
        }
        Ok(())
    }

    fn inherit(&mut self, layer: Element, outer: Inherited, mark: Option<Mark>) -> Result<Inherited, FileError> {
        let offset = [layer.number("offsetx")?.unwrap_or(0.0), layer.number("offsety")?.unwrap_or(0.0)];
        if offset.iter().any(|length| length.fract() != 0.0) {
            self.builder.lacks(Lack::Fraction);
        }
        if [layer.number("parallaxx")?, layer.number("parallaxy")?].into_iter().flatten().any(|factor| factor != 1.0) {
            self.builder.lacks(Lack::Parallax);
        }
        if layer.text("mode").is_some_and(|mode| mode != "normal") {
            self.builder.lacks(Lack::Blending);
        }
        let tint = layer.colour("tintcolor")?.unwrap_or(Rgba::WHITE);
        let opacity = Rgba::of_opacity(layer.number("opacity")?.unwrap_or(1.0));
        Ok(Inherited {
            offset: [outer.offset[0] + offset[0], outer.offset[1] + offset[1]],
            tint: outer.tint.times(tint).times(opacity),
            is_hidden: outer.is_hidden || layer.flag("visible") == Some(false),
            mark: mark.or(outer.mark),
        })
    }

    /// For what is no object with a class. `class` is that of a tile.
    fn group_in(&mut self, layer: LayerId, class: Option<&str>, mark: Option<Mark>) -> Result<GroupId, FileError> {
        match class.or(mark.map(Mark::name)) {
            Some(value) => self.builder.group(Sort::Value, layer, value, mark),
            None => self.builder.group(Sort::Layer, layer, "", None),
        }
    }

    fn read_picture(&mut self, element: Element, layer: LayerId, own: Inherited) -> Result<(), FileError> {
        let Some(stated) = element.child("image") else { return Ok(()) };
        let Some(source) = stated.text("source").filter(|source| !source.is_empty()) else { return Ok(()) };
        let Some(image) = self.builder.image(&beside(element.file, source), stated.colour("trans")?)? else {
            return Ok(());
        };
        let whole = self.builder.whole(image);
        let first = self.builder.patch(own.offset[0], own.offset[1], 1.0, 1.0)?.at;
        let all = self.builder.level().area;
        let lefts = copies(first.x, whole.width, element.flag("repeatx"), all.at.x..all.end().x);
        let tops = copies(first.y, whole.height, element.flag("repeaty"), all.at.y..all.end().y);
        let group = self.group_in(layer, None, own.mark)?;
        for part in parts_of(whole) {
            let source = self.builder.cut(image, part);
            let look = Some(self.builder.look(Look::plain(source, own.tint)));
            for top in tops.clone() {
                for left in lefts.clone() {
                    let area = Patch { at: part.at + Pixel::new(left, top), ..part };
                    let is_hidden = own.is_hidden;
                    self.builder.add(Piece { group, layer, area, look, flip: None, is_hidden, object: None })?;
                }
            }
        }
        Ok(())
    }

    fn fit_to_the_objects(&mut self) -> Result<(), FileError> {
        let level = self.builder.level();
        let mut first = level.area.at;
        let mut last = level.area.end();
        for piece in &level.pieces {
            first = first.min(piece.area.at);
            last = last.max(piece.area.end());
        }
        level.area = Patch { at: first, width: last.x - first.x, height: last.y - first.y };
        let area = level.area;
        self.builder.check_place(area)
    }
}

/// Where each copy of a picture begins along one axis. One that `repeats` covers `all`.
fn copies(
    first: i32,
    side: i32,
    repeats: Option<bool>,
    all: std::ops::Range<i32>,
) -> impl Iterator<Item = i32> + Clone {
    let starts = if repeats == Some(true) {
        all.start - (all.start - first).rem_euclid(side)..all.end
    } else {
        first..first + 1
    };
    starts.step_by(side as usize)
}
