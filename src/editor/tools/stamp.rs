//! Lays a copy of the stamp with a click, and copies side by side with a drag.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::Painter;
use crate::content::sheet::MOST_ROWS;
use crate::editor::cells::{Cell, in_whole_cells};
use crate::editor::easel::Easel;
use crate::editor::stamp::Names;
use crate::editor::{Pointer, Refusal, Run, Selection, Stamp, Stroke};
use crate::geom::{Pixel, Point};

#[derive(Debug)]
pub struct Stamping {
    stamp: Option<Arc<Stamp>>,
    pressed_at: Point,
    /// The top left of the first copy.
    origin: Pixel,
    /// Each is counted in copies from the first.
    last: Cell,
    copies: FxHashSet<Cell>,
    names: Names,
    laid: Vec<Run>,
}

impl Stamping {
    pub fn new(stamp: Option<Arc<Stamp>>, easel: Easel, pointer: Pointer) -> Self {
        let has_names = stamp.iter().flat_map(|stamp| stamp.entries()).any(|entry| entry.pins.name.is_some());
        Self {
            origin: stamp.as_ref().map(|stamp| corner_under(stamp, easel, pointer)).unwrap_or_default(),
            stamp,
            pressed_at: pointer.at,
            last: Cell { column: 0, row: 0 },
            copies: FxHashSet::default(),
            names: if has_names { Names::in_level(&easel.snapshot.level) } else { Names::default() },
            laid: Vec::new(),
        }
    }
}

impl Painter for Stamping {
    fn stroke(&mut self, _: Easel, pointer: Pointer) -> Result<Stroke, Refusal> {
        let stamp = self.stamp.as_ref().ok_or(Refusal::NoStamp)?;
        let size = stamp.area().max.rounded();
        let dragged = (pointer.at - self.pressed_at).rounded();
        let copies = |pixels: i32, side: i32| (pixels + side / 2).div_euclid(side);
        let now = Cell { column: copies(dragged.x, size.x), row: copies(dragged.y, size.y) };
        let line = self.last.line_to(now);
        if (line.len() - 1).saturating_mul(stamp.entries().len()) + self.laid.len() > MOST_ROWS {
            return Err(Refusal::TooMany);
        }
        for copy in line.filter(|&copy| self.copies.insert(copy)) {
            let corner = self.origin + Pixel::new(copy.column * size.x, copy.row * size.y);
            self.laid.extend(stamp.copy_at(corner, &mut self.names).map(Run::single));
        }
        self.last = now;
        Ok(Stroke::Lay(self.laid.clone()))
    }
}

fn corner_under(stamp: &Stamp, easel: Easel, pointer: Pointer) -> Pixel {
    let wanted = stamp.area().moved(pointer.at - stamp.area().centre());
    match stamp.grid {
        Some(cell) if !pointer.is_free => in_whole_cells(wanted.min.rounded(), cell),
        _ => easel.snapped(wanted, pointer.snap, &Selection::new()),
    }
}
