//! The grids that tools paint on.

use crate::content::sheet::{Entry, Type};
use crate::content::{Game, KindId};
use crate::geom::{Length, Pixel, Point, Rect, Size};

/// Keeps every cell, of the largest kind too, within the limit of a level's coordinates.
const FURTHEST: Length = Length::pixels(Pixel::LIMIT - 10_000);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Cell {
    pub column: i32,
    pub row: i32,
}

impl Cell {
    /// Those on the straight line to `end`, both ends included.
    pub fn line_to(self, end: Self) -> impl ExactSizeIterator<Item = Self> {
        let columns = end.column - self.column;
        let rows = end.row - self.row;
        let steps = columns.abs().max(rows.abs());
        let part =
            move |whole: i32, step: i32| (f64::from(whole) * f64::from(step) / f64::from(steps.max(1))).round() as i32;
        (0..steps + 1)
            .map(move |step| Self { column: self.column + part(columns, step), row: self.row + part(rows, step) })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Lattice {
    pub size: Size,
    origin: Pixel,
    /// From the pointer to the place whose cell it means.
    aim: Point,
}

impl Lattice {
    /// The own grid of a tile of this size.
    pub fn of_tiles(size: Size) -> Self {
        Self { size, origin: Pixel::default(), aim: Point::default() }
    }

    /// One with a cell at `origin`, which is the cell that a pointer at `pointer` means.
    pub fn through(origin: Pixel, size: Size, pointer: Point) -> Self {
        Self { size, origin, aim: Rect::new(origin.point(), size).centre() - pointer }
    }

    pub fn cell_under(self, pointer: Point) -> Cell {
        self.cell_at(pointer + self.aim)
    }

    pub fn cell_at(self, at: Point) -> Cell {
        let offset = Rect::speck(Point::default()).expanded(FURTHEST).nearest(at) - self.origin.point();
        let side = self.size.diagonal();
        Cell { column: offset.x.0.div_euclid(side.x.0) as i32, row: offset.y.0.div_euclid(side.y.0) as i32 }
    }

    /// The first and the last that `area` overlaps.
    pub fn cells_over(self, area: Rect) -> [Cell; 2] {
        [area.min, area.max - Point::new(Length(1), Length(1))].map(|corner| self.cell_at(corner))
    }

    /// Its top left.
    pub fn place_of(self, cell: Cell) -> Pixel {
        self.origin + Pixel::new(cell.column * self.size.width, cell.row * self.size.height)
    }

    pub fn area_of(self, cell: Cell) -> Rect {
        Rect::new(self.place_of(cell).point(), self.size)
    }
}

/// The size of the tiles that a kind is made of.
pub(super) fn cell_of(kind: KindId, game: &Game) -> Size {
    game[game.tile_of(kind)].size
}

/// The grid of the first tile that lies on its own. Copies that are moved by whole cells of it stay on it.
pub(super) fn grid_of(entries: impl IntoIterator<Item = Entry>, game: &Game) -> Option<Size> {
    let cells: Vec<Option<Size>> =
        game.kinds().map(|(id, kind)| kind.tiles.is_some().then(|| cell_of(id, game))).collect();
    if cells.iter().all(Option::is_none) {
        return None;
    }
    entries.into_iter().find_map(|entry| {
        let Type::Kind(kind) = entry.what else { return None };
        cells[kind.index()].filter(|cell| entry.at.x % cell.width == 0 && entry.at.y % cell.height == 0)
    })
}

/// The nearest offset that is whole cells.
pub(super) fn in_whole_cells(offset: Pixel, cell: Size) -> Pixel {
    let nearest = |pixels: i32, side: i32| (pixels + side / 2).div_euclid(side) * side;
    Pixel::new(nearest(offset.x, cell.width), nearest(offset.y, cell.height))
}
