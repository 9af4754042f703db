//! Sorts a level's rows into Tiled's layers. What lies on the grid and has no cells of its own becomes tiles.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::content::Layer;
use crate::geom::{Pixel, Size};
use crate::store::maps::model::{Patch, Properties};

/// A tile layer is written out cell by cell, so a wider level has only objects.
const MOST_CELLS: i64 = 4_000_000;
/// Rows that lie on more tiles than this are objects.
const DEEPEST_PILE: usize = 6;

/// From the back to the front.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Depth {
    Ordered(u16),
    Behind,
    Terrain,
    Things,
    OrderedInFront(u16),
    InFront,
    /// What would spoil the picture: the corners, what is `unseen`, and what an import had to make up.
    Hidden,
}

impl Depth {
    pub fn of(layer: Layer, order: Option<u16>) -> Self {
        match (layer, order) {
            (Layer::InFront, Some(order)) => Self::OrderedInFront(order),
            (_, Some(order)) => Self::Ordered(order),
            (Layer::Behind, None) => Self::Behind,
            (Layer::Terrain, None) => Self::Terrain,
            (Layer::Things, None) => Self::Things,
            (Layer::InFront, None) => Self::InFront,
        }
    }

    fn name(self) -> Option<&'static str> {
        match self {
            Self::Ordered(_) | Self::OrderedInFront(_) => None,
            Self::Behind => Some(Layer::Behind.name()),
            Self::Terrain => Some(Layer::Terrain.name()),
            Self::Things => Some(Layer::Things.name()),
            Self::InFront => Some(Layer::InFront.name()),
            Self::Hidden => Some("Unseen"),
        }
    }
}

/// One row, as Tiled is to have it.
pub struct Item<'a> {
    pub line: u32,
    pub class: &'a str,
    pub depth: Depth,
    /// With its flips. A corner has none.
    pub gid: Option<u32>,
    /// From the map's top left.
    pub area: Patch,
    /// Its kind suits a tile layer, and its picture is not stretched.
    pub may_be_a_tile: bool,
    pub properties: Properties,
}

pub enum Contents<'a> {
    /// By the index of each one's cell.
    Tiles(BTreeMap<usize, Item<'a>>),
    Objects(Vec<Item<'a>>),
}

pub struct MapLayer<'a> {
    pub name: String,
    pub is_hidden: bool,
    pub contents: Contents<'a>,
}

#[derive(Clone, Copy)]
pub struct Grid {
    pub cell: Size,
    pub columns: i32,
    pub rows: i32,
}

impl Grid {
    /// The cell on whose bottom left an item stands.
    fn index_of(self, item: &Item) -> Option<usize> {
        let foot = Pixel::new(item.area.at.x, item.area.end().y);
        let is_on_it = foot.x % self.cell.width == 0 && foot.y % self.cell.height == 0;
        let column = foot.x / self.cell.width;
        let row = foot.y / self.cell.height - 1;
        let is_inside = (0..self.columns).contains(&column) && (0..self.rows).contains(&row);
        let is_small = i64::from(self.columns) * i64::from(self.rows) <= MOST_CELLS;
        let suits = item.may_be_a_tile && item.properties.is_empty();
        (suits && is_on_it && is_inside && is_small).then(|| (row * self.columns + column) as usize)
    }

    /// Whether tiles are drawn as these are, one after another.
    fn keeps_the_order_of(self, items: &[Item]) -> bool {
        let cells: Option<Vec<usize>> = items.iter().map(|item| self.index_of(item)).collect();
        let stay_in_their_cells = items.iter().all(|item| item.area.size() == self.cell);
        cells.is_some_and(|cells| stay_in_their_cells || cells.is_sorted_by(|one, next| one < next))
    }
}

/// `items` are in the order of their lines.
pub fn layers_of(items: Vec<Item>, grid: Grid) -> Vec<MapLayer> {
    let mut depths: BTreeMap<Depth, Vec<Item>> = BTreeMap::new();
    for item in items {
        depths.entry(item.depth).or_default().push(item);
    }
    let mut layers = Vec::new();
    for (depth, items) in depths {
        // The kinds of one layer are such as `Ground`, `Ground2` and `GroundTurned`.
        let shortest_class = items.iter().map(|item| item.class).min_by_key(|class| class.len());
        let name = depth.name().or(shortest_class).unwrap_or_default();
        let takes_tiles = depth.name().is_some() || grid.keeps_the_order_of(&items);
        let mut piles: FxHashMap<usize, usize> = FxHashMap::default();
        let mut tile_layers: Vec<BTreeMap<usize, Item>> = Vec::new();
        let mut objects = Vec::new();
        for item in items {
            let is_free = |cell: &usize| takes_tiles && piles.get(cell) != Some(&DEEPEST_PILE);
            let Some(cell) = grid.index_of(&item).filter(is_free) else {
                objects.push(item);
                continue;
            };
            let below = piles.entry(cell).or_default();
            if *below == tile_layers.len() {
                tile_layers.push(BTreeMap::new());
            }
            tile_layers[*below].insert(cell, item);
            *below += 1;
        }

        let is_hidden = depth == Depth::Hidden;
        let of_objects = if tile_layers.is_empty() { name.into() } else { format!("{name} objects") };
        for (tiles, number) in tile_layers.into_iter().zip(1..) {
            let name = if number == 1 { name.into() } else { format!("{name} {number}") };
            layers.push(MapLayer { name, is_hidden, contents: Contents::Tiles(tiles) });
        }
        if !objects.is_empty() {
            layers.push(MapLayer { name: of_objects, is_hidden, contents: Contents::Objects(objects) });
        }
    }
    layers
}
