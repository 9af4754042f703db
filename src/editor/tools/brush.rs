//! Paints wherever the pointer goes: tiles on their grid, and other things side by side along the ground.

use rustc_hash::FxHashSet;

use super::Painter;
use crate::content::KindId;
use crate::content::sheet::{Entry, MOST_ROWS, Type};
use crate::editor::cells::{Cell, Lattice};
use crate::editor::easel::Easel;
use crate::editor::{Pointer, Refusal, Run, Stroke};
use crate::geom::{Length, Point, Rect};

/// Of things that are no tiles, in one stroke.
const MOST_SCATTERED: usize = 2000;
/// For one move of the pointer.
const MOST_STEPS: i64 = 400;
const STEP: Length = Length::pixels(4);

#[derive(Debug)]
pub struct Brush {
    kind: KindId,
    lattice: Lattice,
    last: Point,
    laid: Vec<Run>,
    cells: FxHashSet<Cell>,
}

impl Brush {
    pub fn new(kind: KindId, easel: Easel, pointer: Pointer) -> Self {
        Self {
            kind,
            lattice: easel.lattice(kind, pointer),
            last: pointer.at,
            laid: Vec::new(),
            cells: FxHashSet::default(),
        }
    }

    fn lay_tiles(&mut self, to: Point) -> Result<(), Refusal> {
        let line = self.lattice.cell_under(self.last).line_to(self.lattice.cell_under(to));
        if line.len() + self.laid.len() > MOST_ROWS {
            return Err(Refusal::TooMany);
        }
        let fresh = line.filter(|&cell| self.cells.insert(cell));
        self.laid.extend(fresh.map(|cell| Run::block(self.kind, self.lattice, cell, cell)));
        Ok(())
    }

    fn scatter(&mut self, easel: Easel, pointer: Pointer) {
        let what = Type::Kind(self.kind);
        for at in steps(self.last, pointer.at) {
            let run = Run::single(Entry::new(what, easel.place_under(what, Pointer { at, ..pointer })));
            let area = run.area(easel.game);
            // A hand that only trembles lays one, though that may then snap to either of two places.
            let is_clear_of = |other: Rect| !other.overlaps(area) && !other.contains(at);
            if self.laid.len() < MOST_SCATTERED
                && self.laid.iter().rev().all(|other| is_clear_of(other.area(easel.game)))
            {
                self.laid.push(run);
            }
        }
    }
}

impl Painter for Brush {
    fn stroke(&mut self, easel: Easel, pointer: Pointer) -> Result<Stroke, Refusal> {
        if easel.game[self.kind].is_tile() {
            self.lay_tiles(pointer.at)?;
        } else {
            self.scatter(easel, pointer);
        }
        self.last = pointer.at;
        Ok(Stroke::Lay(self.laid.clone()))
    }
}

/// Points along a move of the pointer, so that a quick one leaves no gaps. The last is `to`.
pub(super) fn steps(from: Point, to: Point) -> impl Iterator<Item = Point> {
    let way = to - from;
    let steps = (from.walk_to(to).0 / STEP.0).clamp(1, MOST_STEPS);
    (1..=steps).map(move |step| from + Point::new(way.x * step / steps, way.y * step / steps))
}
