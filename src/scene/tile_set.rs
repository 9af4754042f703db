//! A set of tiles: one picture, from which any shape of terrain is put together.
//!
//! It is three square tiles high. The first three columns are a block of terrain. The fourth has a tile with four inner
//! corners, over two variations of the middle. Each further column has one more of the top, the middle and the bottom.

use tiny_skia::{IntRect, Pixmap};

use super::PictureId;

const ROWS: usize = 3;
const COLUMNS: std::ops::RangeInclusive<usize> = 4..=16;
const INNER_CORNERS: Cell = Cell { column: 3, row: 0 };
/// A plain tile is picked so many times as often as each of its variations.
const PLAIN_SHARE: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Cell {
    column: usize,
    row: usize,
}

/// Whether the terrain goes on beyond one corner of a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Beyond {
    pub sideways: bool,
    pub upright: bool,
    pub diagonally: bool,
}

/// The corners and quarters of a tile are in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tile {
    Whole(PictureId),
    Quarters([PictureId; 4]),
}

#[derive(Debug)]
pub(super) struct TileSet {
    columns: usize,
    /// Row by row.
    wholes: Vec<PictureId>,
    /// Of the first four columns, row by row.
    quarters: Vec<[PictureId; 4]>,
}

impl TileSet {
    /// Each piece becomes a picture of its own through `add`, so that filtering never takes in its neighbours.
    pub fn cut(sheet: &Pixmap, mut add: impl FnMut(Pixmap) -> PictureId) -> Result<Self, String> {
        let side = sheet.height() as usize / ROWS;
        let columns = sheet.width() as usize / side.max(1);
        let is_whole = side * ROWS == sheet.height() as usize && side * columns == sheet.width() as usize;
        if side < 2 || !is_whole || !COLUMNS.contains(&columns) {
            let size = format!("{} × {}", sheet.width(), sheet.height());
            return Err(format!("it is {size}, and a set of `tiles` is 3 square tiles high and 4 to 16 wide"));
        }
        let mut piece = |[left, top]: [usize; 2], side: usize| {
            let area = IntRect::from_xywh(left as i32, top as i32, side as u32, side as u32);
            add(area.and_then(|area| sheet.clone_rect(area)).expect("it lies within the sheet"))
        };
        let mut set = Self { columns, wholes: Vec::new(), quarters: Vec::new() };
        let half = side / 2;
        for row in 0..ROWS {
            for column in 0..columns {
                let [left, top] = [column * side, row * side];
                set.wholes.push(piece([left, top], side));
                if column <= INNER_CORNERS.column {
                    let corner =
                        |quarter: usize| [left + quarter % 2 * (side - half), top + quarter / 2 * (side - half)];
                    set.quarters.push(std::array::from_fn(|quarter| piece(corner(quarter), half)));
                }
            }
        }
        Ok(set)
    }

    pub fn top(&self) -> PictureId {
        self.wholes[1]
    }

    pub fn buried(&self) -> PictureId {
        self.wholes[self.columns + 1]
    }

    /// `chance` picks among the variations.
    pub fn tile(&self, corners: [Beyond; 4], chance: usize) -> Tile {
        match plain_cell(corners) {
            Some(plain) => {
                let Cell { column, row } = self.varied(plain, chance);
                Tile::Whole(self.wholes[row * self.columns + column])
            }
            None => Tile::Quarters(std::array::from_fn(|quarter| {
                let Cell { column, row } = cell_for(quarter, corners[quarter]);
                self.quarters[row * (INNER_CORNERS.column + 1) + column][quarter]
            })),
        }
    }

    fn varied(&self, plain: Cell, chance: usize) -> Cell {
        if plain.column != 1 {
            return plain;
        }
        let further = self.columns - COLUMNS.start();
        let in_the_fourth = if plain.row == 1 { 2 } else { 0 };
        match chance % (PLAIN_SHARE * (1 + in_the_fourth) + further + in_the_fourth) {
            pick if pick < further => Cell { column: COLUMNS.start() + pick, row: plain.row },
            pick if pick < further + in_the_fourth => Cell { column: INNER_CORNERS.column, row: 1 + pick - further },
            _ => plain,
        }
    }
}

/// The tile that one quarter is cut from.
fn cell_for(quarter: usize, beyond: Beyond) -> Cell {
    if beyond.sideways && beyond.upright && !beyond.diagonally {
        return INNER_CORNERS;
    }
    let column = if beyond.sideways { 1 } else { quarter % 2 * 2 };
    let row = if beyond.upright { 1 } else { quarter / 2 * 2 };
    Cell { column, row }
}

/// The one of the block's nine tiles that fits all four corners, if any does.
fn plain_cell(corners: [Beyond; 4]) -> Option<Cell> {
    let cells: [Cell; 4] = std::array::from_fn(|quarter| cell_for(quarter, corners[quarter]));
    let [top_left, top_right, bottom_left, bottom_right] = cells;
    let has_straight_edges = top_left.column == bottom_left.column
        && top_right.column == bottom_right.column
        && top_left.row == top_right.row
        && bottom_left.row == bottom_right.row;
    if cells.contains(&INNER_CORNERS) || !has_straight_edges {
        return None;
    }
    // A tile that is open on two opposite sides is in no block.
    let either = |near: usize, far: usize| match (near, far) {
        (1, other) | (other, 1) => Some(other),
        _ => None,
    };
    Some(Cell { column: either(top_left.column, top_right.column)?, row: either(top_left.row, bottom_left.row)? })
}
