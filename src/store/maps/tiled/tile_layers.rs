//! Tiled's tile layers, finite or in chunks.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::cells::{self, Gid};
use super::xml::Element;
use super::{Inherited, Reader};
use crate::geom::{Pixel, Size};
use crate::store::files::FileError;
use crate::store::maps::left_out::Lack;
use crate::store::maps::model::{GroupId, LayerId, LookId, Piece, flip_of};

const MOST_CELLS_IN_A_LAYER: usize = 16_000_000;
const MOST_CELLS: usize = 128_000_000;
/// No more of them can be rows.
const MOST_TILES_IN_A_LAYER: usize = 1_000_000;
/// Tiled grows an infinite map by so many cells at a time.
const CHUNK: i32 = 16;

/// How one gid is laid in one layer.
#[derive(Clone, Copy)]
struct Laying {
    group: GroupId,
    look: LookId,
    size: Size,
    /// From a cell's top left.
    offset: [f64; 2],
}

impl Reader {
    /// The cells that have a tile, by column and row.
    fn filled_cells(&mut self, layer: Element) -> Result<Vec<(Pixel, Gid)>, FileError> {
        let Some(data) = layer.child("data") else { return Ok(Vec::new()) };
        let mut holders: Vec<(Element, Element)> = data.children("chunk").map(|chunk| (chunk, chunk)).collect();
        let is_empty = data.contents().trim().is_empty() && data.elements().next().is_none();
        if holders.is_empty() && !is_empty {
            holders.push((data, layer));
        }
        let mut filled = Vec::new();
        let mut in_this_layer = 0;
        for (holder, sized) in holders {
            let anywhere = -Pixel::LIMIT..=Pixel::LIMIT;
            let first =
                Pixel::new(sized.whole("x", anywhere.clone())?.unwrap_or(0), sized.whole("y", anywhere)?.unwrap_or(0));
            let width = sized.needed("width", 0..=i32::MAX)? as usize;
            let count = width.saturating_mul(sized.needed("height", 0..=i32::MAX)? as usize);
            in_this_layer = count.saturating_add(in_this_layer);
            self.cells = self.cells.saturating_add(count);
            if in_this_layer > MOST_CELLS_IN_A_LAYER || self.cells > MOST_CELLS {
                return Err(self.builder.over_the_limit("16 million cells in a layer, or 128 million in all"));
            }
            for (index, gid) in cells::decode(data, holder, count)?.into_iter().enumerate() {
                if gid.number() == 0 {
                    continue;
                }
                if filled.len() == MOST_TILES_IN_A_LAYER {
                    return Err(self.builder.over_the_limit("999,000 tiles and objects in a level"));
                }
                filled.push((first + Pixel::new((index % width) as i32, (index / width) as i32), gid));
            }
        }
        Ok(filled)
    }

    pub(super) fn read_tiles(&mut self, element: Element, layer: LayerId, own: Inherited) -> Result<(), FileError> {
        let mut filled = self.filled_cells(element)?;
        let across = if self.render_order.starts_with("left") { -1 } else { 1 };
        let down = if self.render_order.ends_with("up") { -1 } else { 1 };
        filled.sort_by_key(|(cell, _)| (cell.y * down, cell.x * across));
        self.builder.level().tiles += filled.len();

        let grid = self.builder.map.grid;
        let mut layings: FxHashMap<Gid, Option<Laying>> = FxHashMap::default();
        for (cell, gid) in filled {
            let unflipped = Gid(gid.0 & !(Gid::ACROSS | Gid::DOWN));
            let laying = match layings.entry(unflipped) {
                Entry::Occupied(known) => *known.get(),
                Entry::Vacant(new) => *new.insert(self.laying_of(unflipped, layer, own)?),
            };
            let Some(Laying { group, look, size, offset }) = laying else {
                self.builder.lacks(Lack::UnknownTile);
                continue;
            };
            let left = f64::from(cell.x) * f64::from(grid.width) + offset[0];
            let top = f64::from(cell.y) * f64::from(grid.height) + offset[1];
            self.builder.add(Piece {
                group,
                layer,
                area: self.builder.patch(left, top, size.width.into(), size.height.into())?,
                look: Some(look),
                flip: flip_of(gid.has(Gid::ACROSS), gid.has(Gid::DOWN)),
                is_hidden: own.is_hidden,
                object: None,
            })?;
        }
        Ok(())
    }

    /// A tile that is larger than the grid stands on its cell's bottom left.
    fn laying_of(&mut self, gid: Gid, layer: LayerId, own: Inherited) -> Result<Option<Laying>, FileError> {
        let Some((set, id)) = self.sets.holding(gid) else { return Ok(None) };
        let is_turned = gid.has(Gid::DIAGONAL);
        let Some(tile) = set.tile(id, is_turned, own.tint, &mut self.builder)? else { return Ok(None) };
        self.builder.map.left_out.add_many(Lack::Property, tile.properties.len());
        let grid = self.builder.map.grid;
        let upright = if set.fills_the_cell { grid } else { tile.size };
        let size = if is_turned { Size { width: upright.height, height: upright.width } } else { upright };
        Ok(Some(Laying {
            group: self.group_in(layer, tile.class.as_deref(), tile.mark.or(own.mark))?,
            look: tile.look,
            size,
            offset: [
                own.offset[0] + set.offset[0],
                own.offset[1] + set.offset[1] + f64::from(grid.height - size.height),
            ],
        }))
    }

    /// Gives an infinite map the size at which Tiled draws it. Pictures that repeat need that before they are laid.
    pub(super) fn fit_to_the_tiles(&mut self, map: Element) -> Result<(), FileError> {
        let mut waiting = vec![map];
        while let Some(owner) = waiting.pop() {
            waiting.extend(owner.children("group"));
            for layer in owner.children("layer") {
                for (cell, _) in self.filled_cells(layer)? {
                    let [first, last] = self.filled.get_or_insert([cell; 2]);
                    *first = cell.min(*first);
                    *last = cell.max(*last);
                }
            }
        }
        self.cells = 0;
        let Some([first, last]) = self.filled else { return Ok(()) };
        let grid = self.builder.map.grid;
        let edge = |cell: i32, side: i32| f64::from(cell.div_euclid(CHUNK) * CHUNK) * f64::from(side);
        let left = edge(first.x, grid.width);
        let top = edge(first.y, grid.height);
        let right = edge(last.x + CHUNK, grid.width);
        let bottom = edge(last.y + CHUNK, grid.height);
        let area = self.builder.patch(left, top, right - left, bottom - top)?;
        self.builder.level().area = area;
        self.builder.check_place(area)
    }
}
