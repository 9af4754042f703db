//! A spatial hash of boxes that never move.

use std::ops::ControlFlow;

use super::{Point, Rect};

/// A cell is 2^27 millionths of a pixel, or about 134 px, wide: two sprites.
const CELL_SHIFT: u32 = 27;

/// Finds the boxes that overlap an area. Its memory follows the number of boxes, not how far apart they are.
///
/// Each box is filed once, under the cell of its top left corner, so a query never meets it twice.
#[derive(Clone, Debug)]
pub struct Grid {
    /// Each box with its index in the list that the grid was built from, grouped by bucket.
    entries: Vec<(Rect, u32)>,
    /// Bucket `b` is `entries[starts[b]..starts[b + 1]]`.
    starts: Vec<u32>,
    largest: Point,
}

impl Grid {
    pub fn new(boxes: impl IntoIterator<Item = Rect>) -> Self {
        let boxes: Vec<Rect> = boxes.into_iter().collect();
        let buckets = (boxes.len() * 2).next_power_of_two();
        let mut grid = Self {
            entries: vec![(Rect::default(), 0); boxes.len()],
            starts: vec![0; buckets + 1],
            largest: Point::default(),
        };
        for rect in &boxes {
            let bucket = grid.bucket(cell(rect.min));
            grid.starts[bucket] += 1;
            grid.largest = Point::new(grid.largest.x.max(rect.width()), grid.largest.y.max(rect.height()));
        }
        for bucket in 1..=buckets {
            grid.starts[bucket] += grid.starts[bucket - 1];
        }
        for (index, &rect) in boxes.iter().enumerate().rev() {
            let bucket = grid.bucket(cell(rect.min));
            grid.starts[bucket] -= 1;
            grid.entries[grid.starts[bucket] as usize] = (rect, index as u32);
        }
        grid
    }

    /// Whether `test` holds for some box that overlaps `area`, given its index and the box.
    pub fn any(&self, area: Rect, mut test: impl FnMut(usize, Rect) -> bool) -> bool {
        self.visit(
            area,
            |index, rect| if test(index, rect) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) },
        )
        .is_break()
    }

    /// Visits each box that overlaps `area` once, in no useful order.
    pub fn for_each(&self, area: Rect, mut visit: impl FnMut(usize, Rect)) {
        let _ = self.visit(area, |index, rect| {
            visit(index, rect);
            ControlFlow::Continue(())
        });
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.entries.as_slice()) + size_of_val(self.starts.as_slice())
    }

    fn visit(&self, area: Rect, mut visit: impl FnMut(usize, Rect) -> ControlFlow<()>) -> ControlFlow<()> {
        let (first, last) = (cell(area.min - self.largest), cell(area.max));
        let cells = (last.0 - first.0 + 1).saturating_mul(last.1 - first.1 + 1);
        if cells >= self.entries.len() as i64 {
            let mut overlapping = self.entries.iter().filter(|(rect, _)| rect.overlaps(area));
            return overlapping.try_for_each(|&(rect, index)| visit(index as usize, rect));
        }
        for row in first.1..=last.1 {
            for column in first.0..=last.0 {
                let bucket = self.bucket((column, row));
                for &(rect, index) in &self.entries[self.starts[bucket] as usize..self.starts[bucket + 1] as usize] {
                    if rect.overlaps(area) && cell(rect.min) == (column, row) {
                        visit(index as usize, rect)?;
                    }
                }
            }
        }
        ControlFlow::Continue(())
    }

    /// Neighbours in a row get neighbouring buckets, which keeps a query within a few cache lines.
    fn bucket(&self, (column, row): (i64, i64)) -> usize {
        let row_start = (row as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32;
        row_start.wrapping_add(column as u64) as usize & (self.starts.len() - 2)
    }
}

fn cell(point: Point) -> (i64, i64) {
    (point.x.0 >> CELL_SHIFT, point.y.0 >> CELL_SHIFT)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::geom::{Pixel, Size};
    use crate::testing::seeded;

    fn any_box() -> impl Strategy<Value = Rect> {
        (-900..900, -900..900, 1..300, 1..300)
            .prop_map(|(x, y, width, height)| Rect::new(Pixel::new(x, y).point(), Size { width, height }))
    }

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn finds_what_a_scan_finds(boxes in prop::collection::vec(any_box(), 0..120), area in any_box()) {
            let mut found = Vec::new();
            Grid::new(boxes.iter().copied()).for_each(area, |index, _| found.push(index));
            found.sort_unstable();
            let scanned: Vec<_> = (0..boxes.len()).filter(|&index| boxes[index].overlaps(area)).collect();
            prop_assert_eq!(found, scanned);
        }
    }
}
