//! A broad phase for boxes that are somewhere else on every tick.

use std::cell::{Cell, OnceCell};

use super::{Grid, Rect};

/// Building a grid costs about as much as looking at every box this many times.
const SCANS_BEFORE_GRID: u32 = 8;
/// Up to this many boxes, a scan is as quick as a grid.
const MOST_ALWAYS_SCANNED: usize = 16;

/// Finds the boxes that overlap an area, and builds a [`Grid`] only once it has been asked often enough to need one.
pub struct LazyGrid {
    boxes: Vec<Rect>,
    scans: Cell<u32>,
    grid: OnceCell<Grid>,
}

impl LazyGrid {
    pub fn new(boxes: Vec<Rect>) -> Self {
        Self { boxes, scans: Cell::new(0), grid: OnceCell::new() }
    }

    /// Visits each box that overlaps `area` once, with its index, in no useful order.
    pub fn for_each(&self, area: Rect, mut visit: impl FnMut(usize, Rect)) {
        if self.boxes.len() > MOST_ALWAYS_SCANNED && self.scans.get() >= SCANS_BEFORE_GRID {
            let grid = self.grid.get_or_init(|| Grid::new(self.boxes.iter().copied()));
            return grid.for_each(area, visit);
        }
        self.scans.set(self.scans.get().saturating_add(1));
        for (index, &rect) in self.boxes.iter().enumerate() {
            if rect.overlaps(area) {
                visit(index, rect);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geom::{Pixel, Size};

    #[test]
    fn it_finds_the_same_before_and_after_it_builds_its_grid() {
        let square = |x| Rect::new(Pixel::new(x, 0).point(), Size { width: 30, height: 30 });
        let boxes = LazyGrid::new((0..100).map(|rank| square(rank * 20)).collect());
        for _ in 0..=SCANS_BEFORE_GRID {
            assert!(boxes.grid.get().is_none());
            let mut found = Vec::new();
            boxes.for_each(square(205), |index, _| found.push(index));
            found.sort_unstable();
            assert_eq!(found, [9, 10, 11]);
        }
        assert!(boxes.grid.get().is_some());
    }
}
