//! A spatial hash of boxes that never move.

use std::ops::ControlFlow;

use super::{Direction, Length, Point, Rect};

/// A cell is 2^27 millionths of a pixel, or about 134 px, wide: two sprites. In a pile it goes down to 8 px.
const CELL_SHIFTS: [u32; 5] = [27, 26, 25, 24, 23];
/// Cells are made smaller while the average box shares its own with more than this many.
const MOST_NEIGHBOURS: u64 = 24;

/// Finds the boxes that overlap an area. Its memory follows the number of boxes, not how far apart they are.
///
/// Each box is filed once, under the cell of its top left corner, so a query never meets it twice.
#[derive(Clone, Debug)]
pub struct Grid {
    /// Each box with its index in the list that the grid was built from, grouped by bucket.
    entries: Vec<(Rect, u32)>,
    /// Bucket `b` is `entries[starts[b]..starts[b + 1]]`.
    starts: Vec<u32>,
    smallest: Point,
    largest: Point,
    cell_shift: u32,
}

impl Grid {
    pub fn new(boxes: impl IntoIterator<Item = Rect>) -> Self {
        let boxes: Vec<Rect> = boxes.into_iter().collect();
        let buckets = (boxes.len() * 2).next_power_of_two();
        let sizes = || boxes.iter().map(|rect| rect.max - rect.min);
        let mut grid = Self {
            entries: vec![(Rect::default(), 0); boxes.len()],
            starts: vec![0; buckets + 1],
            smallest: sizes().reduce(|a, b| Rect::spanning(a, b).min).unwrap_or_default(),
            largest: sizes().reduce(|a, b| Rect::spanning(a, b).max).unwrap_or_default(),
            cell_shift: 0,
        };
        for shift in CELL_SHIFTS {
            grid.cell_shift = shift;
            grid.starts.fill(0);
            for rect in &boxes {
                let bucket = grid.bucket(grid.cell(rect.min));
                grid.starts[bucket] += 1;
            }
            if grid.starts.iter().map(|&count| u64::from(count).pow(2)).sum::<u64>()
                <= MOST_NEIGHBOURS * boxes.len() as u64
            {
                break;
            }
        }
        for bucket in 1..=buckets {
            grid.starts[bucket] += grid.starts[bucket - 1];
        }
        for (index, &rect) in boxes.iter().enumerate().rev() {
            let bucket = grid.bucket(grid.cell(rect.min));
            grid.starts[bucket] -= 1;
            grid.entries[grid.starts[bucket] as usize] = (rect, index as u32);
        }
        grid
    }

    /// Whether `test` holds for some box that overlaps `area`, given its index and the box.
    pub fn any(&self, area: Rect, mut test: impl FnMut(usize, Rect) -> bool) -> bool {
        self.visit(self.corners_for(area), area, |index, rect| {
            if test(index, rect) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })
        .is_break()
    }

    /// Visits each box that overlaps `area` once, in no useful order.
    pub fn for_each(&self, area: Rect, mut visit: impl FnMut(usize, Rect)) {
        let _ = self.visit(self.corners_for(area), area, |index, rect| {
            visit(index, rect);
            ControlFlow::Continue(())
        });
    }

    /// Like [`Self::any`], for the boxes that `from` does not overlap yet. `area` is on its way in `direction`.
    pub fn any_ahead(
        &self,
        from: Rect,
        direction: Direction,
        area: Rect,
        mut test: impl FnMut(usize, Rect) -> bool,
    ) -> bool {
        let mut corners = self.corners_for(area);
        match direction {
            Direction::Left => corners.max.x = from.min.x - self.smallest.x,
            Direction::Right => corners.min.x = from.max.x,
            Direction::Up => corners.max.y = from.min.y - self.smallest.y,
            Direction::Down => corners.min.y = from.max.y,
        }
        let stops = |index, rect: Rect| {
            if !rect.overlaps(from) && test(index, rect) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        self.visit(corners, area, stops).is_break()
    }

    pub fn cell_side(&self) -> Length {
        Length(1 << self.cell_shift)
    }

    /// The indices of the boxes that overlap `area`, ascending. `None` where looking at every box would be as quick.
    pub fn few_in(&self, area: Rect) -> Option<Vec<usize>> {
        let most = self.entries.len() / 16;
        let mut found = Vec::new();
        let is_many = self.cell_count(self.corners_for(area)) > 2 * most as i64
            || self.any(area, |index, _| {
                found.push(index);
                found.len() > most
            });
        found.sort_unstable();
        (!is_many).then_some(found)
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.entries.as_slice()) + size_of_val(self.starts.as_slice())
    }

    /// Where the top left corner of a box that overlaps `area` can be.
    fn corners_for(&self, area: Rect) -> Rect {
        Rect { min: area.min - self.largest, max: area.max }
    }

    fn cell_count(&self, corners: Rect) -> i64 {
        let first = self.cell(corners.min);
        let last = self.cell(corners.max);
        (last.0 - first.0 + 1).saturating_mul(last.1 - first.1 + 1)
    }

    fn cell(&self, point: Point) -> (i64, i64) {
        (point.x.0 >> self.cell_shift, point.y.0 >> self.cell_shift)
    }

    fn visit(
        &self,
        corners: Rect,
        area: Rect,
        mut visit: impl FnMut(usize, Rect) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let first = self.cell(corners.min);
        let last = self.cell(corners.max);
        if self.cell_count(corners) >= self.entries.len() as i64 {
            let mut overlapping = self.entries.iter().filter(|(rect, _)| rect.overlaps(area));
            return overlapping.try_for_each(|&(rect, index)| visit(index as usize, rect));
        }
        for row in first.1..=last.1 {
            for column in first.0..=last.0 {
                let bucket = self.bucket((column, row));
                for &(rect, index) in &self.entries[self.starts[bucket] as usize..self.starts[bucket + 1] as usize] {
                    if rect.overlaps(area) && self.cell(rect.min) == (column, row) {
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

            #[test]
            fn finds_what_lies_ahead_in_a_pile_too(boxes in prop::collection::vec(any_box(), 0..300), from in any_box(), way in 0..4_usize, pile in 1..40_i64) {
                let piled = |rect: Rect| rect.moved(Point::new(rect.min.x / pile, rect.min.y / pile) - rect.min);
                let (boxes, from, way): (Vec<_>, _, _) = (boxes.into_iter().map(piled).collect(), piled(from), Direction::ALL[way]);
    let area = from.union(from.moved(way.offset(Length::pixels(9))));
    let mut found = Vec::new();
                Grid::new(boxes.iter().copied()).any_ahead(from, way, area, |index, _| {
                    found.push(index);
                    false
                });
                found.sort_unstable();
                let scanned: Vec<_> = (0..boxes.len()).filter(|&index| boxes[index].overlaps(area) && !boxes[index].overlaps(from)).collect();
                prop_assert_eq!(found, scanned);
            }
        }
}
