//! Tiled's objects, and the templates that they take after.

use std::collections::hash_map::Entry;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::cells::Gid;
use super::marks::take_mark;
use super::tilesets::{Set, Sets, Tile};
use super::xml::{self, Element};
use super::{Inherited, Reader};
use crate::store::files::FileError;
use crate::store::maps::builder::beside;
use crate::store::maps::left_out::Lack;
use crate::store::maps::model::{LayerId, Object, Piece, Properties, Sort, flip_of};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Outline {
    #[default]
    Box,
    Point,
    Ellipse,
    Polygon,
    Text,
}

/// An object as its element and its template have it.
#[derive(Clone, Default)]
pub(super) struct Stated {
    class: Option<String>,
    name: String,
    gid: Option<Gid>,
    /// The tileset that has that tile, if any has, and its number in that.
    holder: Option<(Rc<Set>, u32)>,
    width: Option<f64>,
    height: Option<f64>,
    degrees: f64,
    is_hidden: bool,
    outline: Outline,
    properties: Properties,
}

impl Stated {
    fn changed_by(mut self, object: Element, sets: &Sets) -> Result<Self, FileError> {
        self.class = object.class().map(String::from).or(self.class);
        self.name = object.text("name").map_or(self.name, |name| name.trim().into());
        if let Some(gid) = object.id("gid")?.map(Gid).filter(|gid| gid.number() != 0) {
            self.gid = Some(gid);
            self.holder = sets.holding(gid);
        }
        self.width = object.number("width")?.or(self.width);
        self.height = object.number("height")?.or(self.height);
        self.degrees = object.number("rotation")?.unwrap_or(self.degrees);
        self.is_hidden = object.flag("visible").map_or(self.is_hidden, |is_visible| !is_visible);
        for child in object.elements() {
            self.outline = match child.tag() {
                "point" => Outline::Point,
                "ellipse" | "capsule" => Outline::Ellipse,
                "polygon" | "polyline" => Outline::Polygon,
                "text" => Outline::Text,
                _ => self.outline,
            };
        }
        self.properties = overlaid(self.properties, object.properties());
        Ok(self)
    }
}

fn overlaid(mut lower: Properties, upper: Properties) -> Properties {
    let replaced: FxHashSet<&String> = upper.iter().map(|(name, _)| name).collect();
    lower.retain(|(name, _)| !replaced.contains(name));
    lower.extend(upper);
    lower
}

/// How a picture is mirrored: about its diagonal first, and then across and down.
#[derive(Clone, Copy)]
struct Mirroring {
    is_turned: bool,
    across: bool,
    down: bool,
}

impl Mirroring {
    fn of(gid: Gid, quarter_turns: u8) -> Self {
        let mut own = Self { is_turned: false, across: gid.has(Gid::ACROSS), down: gid.has(Gid::DOWN) };
        for _ in 0..quarter_turns {
            own = Self { is_turned: !own.is_turned, across: !own.down, down: own.across };
        }
        own
    }
}

/// The tiles that a layer has used: by tileset, number and whether they are turned.
type Used = FxHashMap<(*const Set, u32, bool), Option<Tile>>;

impl Reader {
    pub(super) fn read_objects(&mut self, element: Element, layer: LayerId, own: Inherited) -> Result<(), FileError> {
        let mut objects = Vec::new();
        for object in element.children("object") {
            objects.push(([object.number("x")?.unwrap_or(0.0), object.number("y")?.unwrap_or(0.0)], object));
        }
        if element.text("draworder") != Some("index") {
            objects.sort_by(|([_, one], _), ([_, other], _)| one.total_cmp(other));
        }
        self.builder.level().objects += objects.len();
        let mut used = Used::default();
        for ([x, y], object) in objects {
            let stated = self.template_of(object)?.changed_by(object, &self.sets)?;
            let id = object.id("id")?.unwrap_or(0);
            self.add_object(stated, id, [x + own.offset[0], y + own.offset[1]], (layer, own), &mut used)?;
        }
        Ok(())
    }

    fn template_of(&mut self, object: Element) -> Result<Stated, FileError> {
        let Some(name) = object.text("template") else { return Ok(Stated::default()) };
        let path = beside(object.file, name);
        if !self.templates.contains_key(&path) {
            let text = self.builder.read_text(&path)?;
            let document = xml::parse(&path, &text)?;
            let root = Element::root(&document, &path, "template")?;
            let sets = Sets::read(root, &mut self.external_sets, &mut self.builder)?;
            let object = root.child("object").ok_or_else(|| root.error("the template has no object"))?;
            self.templates.insert(path.clone(), Stated::default().changed_by(object, &sets)?);
        }
        Ok(self.templates[&path].clone())
    }

    fn add_object(
        &mut self,
        stated: Stated,
        id: u32,
        position: [f64; 2],
        (layer, own): (LayerId, Inherited),
        used: &mut Used,
    ) -> Result<(), FileError> {
        let unusable = match stated.outline {
            Outline::Polygon => Some(Lack::Polygon),
            Outline::Text => Some(Lack::Text),
            Outline::Box | Outline::Point | Outline::Ellipse => None,
        };
        if let Some(lack) = unusable {
            self.builder.lacks(lack);
            return Ok(());
        }
        let quarter_turns = (stated.degrees / 90.0).round().rem_euclid(4.0) as u8;
        let mut flip = None;
        let mut tile = None;
        let mut extent = self.extent_of_shape(&stated);
        if let Some(gid) = stated.gid {
            let mirroring = Mirroring::of(gid, quarter_turns);
            let Some((set, found)) = self.tile_of(&stated.holder, mirroring.is_turned, own, used)? else {
                self.builder.lacks(Lack::UnknownTile);
                return Ok(());
            };
            flip = flip_of(mirroring.across, mirroring.down);
            extent = extent_of_tile(&stated, &set, &found);
            tile = Some(found);
        }

        let [left, top, width, height] = turned_about(position, extent, stated.degrees, quarter_turns);
        let is_free = (stated.degrees % 90.0).abs() > 0.001;
        if is_free {
            self.builder.lacks(Lack::FreeRotation);
        } else if [left, top, width, height].iter().any(|length| (length - length.round()).abs() > 0.001) {
            self.builder.lacks(Lack::Fraction);
        }
        if stated.outline == Outline::Ellipse {
            self.builder.lacks(Lack::Ellipse);
        }

        let of_the_tile = tile.as_ref().map(|tile| tile.properties.clone()).unwrap_or_default();
        let mut properties = overlaid(of_the_tile, stated.properties);
        let mark = take_mark(&mut properties).or(tile.as_ref().and_then(|tile| tile.mark)).or(own.mark);
        let class = stated.class.as_deref().or(tile.as_ref().and_then(|tile| tile.class.as_deref()));
        // Many maps have no classes, and tell their objects apart by name.
        let group = match class.unwrap_or(&stated.name) {
            "" => self.group_in(layer, None, mark)?,
            class => self.builder.group(Sort::Class, layer, class, mark)?,
        };
        self.builder.add(Piece {
            group,
            layer,
            area: self.builder.patch(left, top, width, height)?,
            look: tile.map(|tile| tile.look),
            flip,
            is_hidden: own.is_hidden || stated.is_hidden,
            object: Some(Box::new(Object { id, name: stated.name, properties })),
        })
    }

    fn tile_of(
        &mut self,
        holder: &Option<(Rc<Set>, u32)>,
        is_turned: bool,
        own: Inherited,
        used: &mut Used,
    ) -> Result<Option<(Rc<Set>, Tile)>, FileError> {
        let Some((set, id)) = holder else { return Ok(None) };
        let tile = match used.entry((Rc::as_ptr(set), *id, is_turned)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(set.tile(*id, is_turned, own.tint, &mut self.builder)?),
        };
        Ok(tile.clone().map(|tile| (set.clone(), tile)))
    }

    /// Its left, top, width and height, from its position. A point is the foot of a box of the grid's size.
    fn extent_of_shape(&self, stated: &Stated) -> [f64; 4] {
        let width = stated.width.unwrap_or(0.0);
        let height = stated.height.unwrap_or(0.0);
        if stated.outline != Outline::Point && (width > 0.0 || height > 0.0) {
            return [0.0, 0.0, width.max(1.0), height.max(1.0)];
        }
        let grid = self.builder.map.grid;
        [-grid.width / 2, -grid.height, grid.width, grid.height].map(f64::from)
    }
}

fn extent_of_tile(stated: &Stated, set: &Set, tile: &Tile) -> [f64; 4] {
    let along = |axis: usize, stated: Option<f64>, own: i32| {
        let length = stated.filter(|&length| length > 0.0).unwrap_or(own.into());
        (set.offset[axis] * length / f64::from(own) - set.anchor[axis] * length, length)
    };
    let (left, width) = along(0, stated.width, tile.size.width);
    let (top, height) = along(1, stated.height, tile.size.height);
    [left, top, width, height]
}

/// Its middle is turned clockwise by `degrees`, and the box itself by whole quarters.
fn turned_about([x, y]: [f64; 2], [left, top, width, height]: [f64; 4], degrees: f64, quarter_turns: u8) -> [f64; 4] {
    let (sine, cosine) = degrees.to_radians().sin_cos();
    let middle = [left + width / 2.0, top + height / 2.0];
    let middle_x = x + middle[0] * cosine - middle[1] * sine;
    let middle_y = y + middle[0] * sine + middle[1] * cosine;
    let [width, height] = if quarter_turns % 2 == 1 { [height, width] } else { [width, height] };
    [middle_x - width / 2.0, middle_y - height / 2.0, width, height]
}
