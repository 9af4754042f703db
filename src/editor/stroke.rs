//! What a painting tool has drawn, and the edit that puts it into the level.

use rustc_hash::FxHashSet;

use super::cells::{Cell, Lattice};
use super::easel::{Easel, shape_of};
use super::snapshot::Placed;
use super::{Document, Edit, Selection};
use crate::content::sheet::{Entry, MOST_ROWS, Row, Splice, Type};
use crate::content::{Game, KindId, Layer, Pins, Placement};
use crate::geom::{Pixel, Rect};

#[derive(Clone, Debug, PartialEq)]
pub enum Stroke {
    Lay(Vec<Run>),
    /// Moves the player or the gate, of which a level has one.
    Put(Run),
    /// Takes out all of one layer that is in some areas.
    Wipe(Layer, Vec<Rect>),
    Cut(Vec<Piece>),
}

/// Why a tool does nothing here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("The {} layer is hidden or locked", .0.name())]
    Closed(Layer),
    #[error("That would be more than a level's 1,000,000 rows")]
    TooMany,
    #[error("This is outside the level's bounds")]
    OutOfBounds,
    #[error("Select something first, or choose a prefab")]
    NoStamp,
}

/// A block of copies of one entry, side by side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Run {
    /// The one at the top left.
    pub entry: Entry,
    pub columns: i32,
    pub rows: i32,
}

impl Run {
    pub fn single(entry: Entry) -> Self {
        Self { entry, columns: 1, rows: 1 }
    }

    /// The cells between two opposite corners.
    pub(super) fn block(kind: KindId, lattice: Lattice, one: Cell, other: Cell) -> Self {
        let first = Cell { column: one.column.min(other.column), row: one.row.min(other.row) };
        let entry = Entry::new(Type::Kind(kind), lattice.place_of(first));
        Self { entry, columns: (one.column - other.column).abs() + 1, rows: (one.row - other.row).abs() + 1 }
    }

    pub fn count(self) -> usize {
        (self.columns as usize).saturating_mul(self.rows as usize)
    }

    pub fn area(self, game: &Game) -> Rect {
        let mut area = shape_of(self.entry.what, game);
        area.max.x = area.max.x * self.columns.into();
        area.max.y = area.max.y * self.rows.into();
        area.moved(self.entry.at.point())
    }

    /// In reading order.
    pub fn places(self, game: &Game) -> impl Iterator<Item = Pixel> + use<> {
        let size = shape_of(self.entry.what, game).max.rounded();
        let row_of = move |row| (0..self.columns).map(move |column| Pixel::new(column * size.x, row * size.y));
        (0..self.rows).flat_map(row_of).map(move |offset| self.entry.at + offset)
    }

    /// The box of each.
    pub fn boxes(self, game: &Game) -> impl Iterator<Item = Rect> + use<> {
        let shape = shape_of(self.entry.what, game);
        self.places(game).map(move |at| shape.moved(at.point()))
    }

    fn has_copy_at(self, at: Pixel, game: &Game) -> bool {
        let size = shape_of(self.entry.what, game).max.rounded();
        let offset = at - self.entry.at;
        offset.x % size.x == 0 && offset.y % size.y == 0
    }
}

/// One tile of a row, which for most rows is all of it.
pub type Piece = Placed;

impl Placed {
    /// In reading order. `tile` is the kind that it is cut into.
    pub(super) fn pieces(self, tile: KindId, game: &Game) -> impl Iterator<Item = Piece> + use<> {
        let whole = game[self.kind].size;
        let size = game[tile].size;
        let row_of = move |row| {
            (0..whole.width / size.width).map(move |column| Pixel::new(column * size.width, row * size.height))
        };
        let offsets = (0..whole.height / size.height).flat_map(row_of);
        offsets.map(move |offset| Piece {
            row: self.row,
            kind: tile,
            rect: Rect::new(self.rect.min + offset.point(), size),
        })
    }
}

impl Stroke {
    /// Of the rows that it lays.
    pub fn count(&self) -> usize {
        self.runs().iter().fold(0, |sum, run| sum.saturating_add(run.count()))
    }

    pub fn runs(&self) -> &[Run] {
        match self {
            Self::Lay(runs) => runs,
            Self::Put(run) => std::slice::from_ref(run),
            Self::Wipe(..) | Self::Cut(_) => &[],
        }
    }

    /// The ground that it clears.
    pub fn erased(&self) -> Vec<Rect> {
        match self {
            Self::Wipe(_, areas) => areas.clone(),
            Self::Cut(pieces) => pieces.iter().map(|piece| piece.rect).collect(),
            Self::Lay(_) | Self::Put(_) => Vec::new(),
        }
    }

    /// Itself, if the level can take it. `rows` are those that the level has.
    pub(super) fn checked(self, rows: usize, easel: Easel) -> Result<Self, Refusal> {
        let layer_of =
            |run: &Run| if let Type::Kind(kind) = run.entry.what { Some(easel.game[kind].layer()) } else { None };
        let wiped = if let Self::Wipe(layer, _) = self { Some(layer) } else { None };
        if let Some(layer) =
            self.runs().iter().filter_map(layer_of).chain(wiped).find(|&layer| !easel.open.contains(layer))
        {
            return Err(Refusal::Closed(layer));
        }
        if self.count() > MOST_ROWS - rows { Err(Refusal::TooMany) } else { Ok(self) }
    }
}

/// What a stroke meets in the level.
struct Clearing<'a> {
    easel: Easel<'a>,
    /// For each kind, the one that it is cut into.
    tiles: Vec<KindId>,
    cut: Vec<Piece>,
    /// What the stroke would lay, and is there already.
    present: FxHashSet<(Type, Pixel)>,
}

impl<'a> Clearing<'a> {
    fn of(stroke: &Stroke, easel: Easel<'a>) -> Self {
        let tiles = easel.game.kinds().map(|(id, _)| easel.game.tile_of(id)).collect();
        let mut clearing = Self { easel, tiles, cut: Vec::new(), present: FxHashSet::default() };
        match stroke {
            Stroke::Lay(runs) => {
                for &run in runs {
                    clearing.make_room_for(run);
                }
            }
            Stroke::Wipe(layer, areas) => {
                for &area in areas {
                    clearing.wipe(*layer, area);
                }
            }
            Stroke::Cut(pieces) => clearing.cut.clone_from(pieces),
            Stroke::Put(_) => {}
        }
        clearing.cut.sort_unstable_by_key(order);
        clearing.cut.dedup();
        clearing
    }

    fn pieces_in(&self, layer: Layer, area: Rect) -> Vec<Piece> {
        let Easel { snapshot, game, .. } = self.easel;
        let found = snapshot.placed_in(area, layer.into(), game).into_iter();
        let pieces = found.flat_map(|placed| placed.pieces(self.tiles[placed.kind.index()], game));
        // A neighbour that is off the grid, and only juts into the area, stays.
        pieces
            .filter(|piece| {
                Rect::speck(piece.rect.centre()).overlaps(area) || Rect::speck(area.centre()).overlaps(piece.rect)
            })
            .collect()
    }

    fn wipe(&mut self, layer: Layer, area: Rect) {
        let pieces = self.pieces_in(layer, area);
        self.cut.extend(pieces.into_iter().filter(|piece| !self.easel.game[piece.kind].is_player()));
    }

    fn make_room_for(&mut self, run: Run) {
        let game = self.easel.game;
        let Type::Kind(ink) = run.entry.what else { return };
        for piece in self.pieces_in(game[ink].layer(), run.area(game)) {
            let at = piece.rect.min.rounded();
            let is_a_copy = |row: &Placement| row.pins == run.entry.pins;
            let is_same = piece.kind == ink
                && run.has_copy_at(at, game)
                && self.easel.snapshot.placement(piece.row).is_some_and(is_a_copy);
            if is_same {
                self.present.insert((run.entry.what, at));
            } else if game[ink].takes_the_place_of(&game[piece.kind]) {
                self.cut.push(piece);
            }
        }
    }

    fn rows_cut(&self) -> impl Iterator<Item = &[Piece]> {
        self.cut.chunk_by(|one, next| one.row == next.row)
    }

    /// What is left of the slabs that have been cut.
    fn remnants(&self) -> Vec<Entry> {
        let game = self.easel.game;
        let mut remnants = Vec::new();
        for gone in self.rows_cut() {
            let Piece { row, kind: tile, .. } = gone[0];
            let Some(slab) = self.easel.snapshot.placement(row).filter(|slab| slab.kind != tile) else { continue };
            let pieces = Placed { row, kind: slab.kind, rect: slab.rect(game) }.pieces(tile, game);
            let left = pieces.filter(|piece| gone.binary_search_by_key(&order(piece), order).is_err());
            remnants.extend(left.map(|piece| Entry::new(Type::Kind(tile), piece.rect.min.rounded())));
        }
        remnants
    }
}

fn order(piece: &Piece) -> (usize, i64, i64) {
    (piece.row, piece.rect.min.y.0, piece.rect.min.x.0)
}

impl Document {
    /// `easel` has this document's level.
    pub(super) fn paint(&self, stroke: &Stroke, easel: Easel) -> Edit {
        if let Stroke::Put(Run { entry, .. }) = stroke {
            return self.put(entry.what, entry.at);
        }
        let game = easel.game;
        let clearing = Clearing::of(stroke, easel);
        let remove: Vec<usize> = clearing.rows_cut().map(|pieces| pieces[0].row).collect();
        let remnants = clearing.remnants();

        let place = self.sheet().place_for_more(game);
        let first = place - remove.partition_point(|&row| row < place);
        let mut insert: Vec<(usize, Row)> = Vec::with_capacity(remnants.len() + stroke.count());
        let mut selection = Selection::new();
        // Each row is a copy of the last that was written for its kind, which is a hundred times as fast.
        let mut written: Vec<Option<(Pins, Row)>> = vec![None; clearing.tiles.len()];
        for run in remnants.iter().copied().map(Run::single).chain(stroke.runs().iter().copied()) {
            let Entry { what: what @ Type::Kind(kind), pins, .. } = run.entry else { continue };
            written[kind.index()].take_if(|(own, _)| *own != pins);
            let (_, model) = written[kind.index()].get_or_insert_with(|| (pins, self.sheet().row_for(run.entry, game)));
            let start = first + insert.len();
            let is_remnant = insert.len() < remnants.len();
            let fresh = run.places(game).filter(|&at| is_remnant || !clearing.present.contains(&(what, at)));
            insert.extend((start..).zip(fresh.map(|at| model.copied_to(at))));
            // What has pins is likely to be adjusted next.
            if what.takes_pins(game) {
                selection.extend(start..first + insert.len());
            }
        }
        if self.sheet().rows().len() - remove.len() + insert.len() > MOST_ROWS {
            return Edit::new("", Splice::default());
        }
        let name = if stroke.runs().is_empty() {
            format!("Erase {}", self.describe(clearing.cut.iter().map(|piece| Type::Kind(piece.kind))))
        } else {
            let laid = insert[remnants.len()..].iter().filter_map(|(_, row)| row.entry());
            format!("Paint {}", self.describe(laid.map(|entry| entry.what)))
        };
        Edit::new(name, Splice { remove, insert, ..Splice::default() }).selecting(selection)
    }
}
