//! The positions that a box can have among walls, cut into rectangles.
//!
//! Every rectangle here includes its edges. A gap just as wide as the box is a pocket of no width.

use std::ops::Range;

use crate::geom::{Length, Point, Rect};
use crate::solve::Stop;

/// Of walls in columns.
const MOST_CROSSINGS: usize = 4_000_000;

pub type PocketId = usize;

#[derive(Clone, Debug)]
pub struct Pocket {
    pub area: Rect,
    /// Whether something holds the box up at its bottom.
    pub has_floor: bool,
    /// Those to its left and right that share some height with it.
    pub beside: Vec<PocketId>,
    /// Those whose floor is a ledge that forms its top.
    pub above: Vec<PocketId>,
}

pub struct Pockets {
    pub all: Vec<Pocket>,
    /// Where each column begins, from left to right.
    lefts: Vec<Length>,
    /// Each column's part of `stacks`.
    columns: Vec<Range<usize>>,
    /// From top to bottom.
    stacks: Vec<PocketId>,
}

/// The positions that an obstacle forbids. A ledge forbids none, and has its `max.y` just above its `min.y`.
#[derive(Clone, Copy, Debug)]
pub struct Barrier(Rect);

impl Barrier {
    /// `overlapping` are the positions at which the box overlaps or touches the obstacle.
    pub fn wall(overlapping: Rect) -> Self {
        Self(overlapping.expanded(Length(-1)))
    }

    pub fn ledge(overlapping: Rect) -> Self {
        let Self(inside) = Self::wall(overlapping);
        Self(Rect { min: inside.min, max: Point::new(inside.max.x, overlapping.min.y) })
    }

    pub fn forbids(self, at: Point) -> bool {
        self.0.contains(at)
    }
}

impl Pockets {
    pub fn new(mut barriers: Vec<Barrier>, limits: Rect) -> Result<Self, Stop> {
        barriers.retain(|Barrier(rect)| rect.distance_across(limits) == Length::ZERO);
        barriers.sort_unstable_by_key(|Barrier(rect)| rect.min.y);
        let mut lefts = vec![limits.min.x];
        for Barrier(rect) in &barriers {
            lefts.extend([rect.min.x, rect.max.x + Length(1)]);
        }
        lefts.retain(|x| (limits.min.x..=limits.max.x).contains(x));
        lefts.sort_unstable();
        lefts.dedup();

        let heights = free_heights(&barriers, &lefts, limits)?;
        let mut pockets = Self { all: Vec::new(), lefts, columns: Vec::new(), stacks: Vec::new() };
        for (column, heights) in heights.iter().enumerate() {
            let right = pockets.lefts.get(column + 1).map_or(limits.max.x, |&next| next - Length(1));
            pockets.add_column(pockets.lefts[column], right, heights);
        }
        Ok(pockets)
    }

    fn add_column(&mut self, left: Length, right: Length, heights: &[Height]) {
        let mut earlier = self.columns.last().cloned().unwrap_or(0..0);
        let first = self.stacks.len();
        for height in heights {
            while earlier.start < earlier.end && self.all[self.stacks[earlier.start]].area.max.y < height.top {
                earlier.start += 1;
            }
            let stack = self.stacks[earlier.clone()].iter().copied();
            let beside: Vec<PocketId> = stack.take_while(|&id| self.all[id].area.min.y <= height.bottom).collect();
            let id = match beside[..] {
                [id] if height.is_that_of(&self.all[id]) => id,
                _ => self.add_pocket(left, *height, beside),
            };
            self.all[id].area.max.x = right;
            if let Some(&upper) = self.stacks[first..].last()
                && self.all[upper].area.max.y + Length(1) == height.top
                && !self.all[id].above.contains(&upper)
            {
                self.all[id].above.push(upper);
            }
            self.stacks.push(id);
        }
        self.columns.push(first..self.stacks.len());
    }

    fn add_pocket(&mut self, left: Length, height: Height, beside: Vec<PocketId>) -> PocketId {
        let id = self.all.len();
        for &other in &beside {
            self.all[other].beside.push(id);
        }
        let area = Rect { min: Point::new(left, height.top), max: Point::new(left, height.bottom) };
        self.all.push(Pocket { area, has_floor: height.has_floor, beside, above: Vec::new() });
        id
    }

    pub fn at(&self, at: Point) -> Option<PocketId> {
        let column = self.lefts.partition_point(|&left| left <= at.x).checked_sub(1)?;
        let stack = &self.stacks[self.columns[column].clone()];
        let &id = stack.get(stack.partition_point(|&id| self.all[id].area.max.y < at.y))?;
        self.all[id].area.contains(at).then_some(id)
    }

    /// Each pocket's share of `area`.
    pub fn shares_of(&self, area: Rect) -> Vec<(PocketId, Rect)> {
        let first = self.lefts.partition_point(|&left| left <= area.min.x).saturating_sub(1);
        let end = self.lefts.partition_point(|&left| left <= area.max.x);
        let mut shares = Vec::new();
        for column in first..end {
            for &id in &self.stacks[self.columns[column].clone()] {
                let is_new = column == first || self.all[id].area.min.x == self.lefts[column];
                if is_new && let Some(share) = self.all[id].area.shared_with(area) {
                    shares.push((id, share));
                }
            }
        }
        shares
    }

    /// `first`, and all that it leads to sideways or upwards through pockets that are `open`.
    pub fn joined_to(&self, first: PocketId, open: impl Fn(&Pocket) -> bool) -> Vec<PocketId> {
        let mut seen = rustc_hash::FxHashSet::from_iter([first]);
        let mut found = vec![first];
        let mut next = 0;
        while let Some(&id) = found.get(next) {
            next += 1;
            for &other in self.all[id].beside.iter().chain(&self.all[id].above) {
                if open(&self.all[other]) && seen.insert(other) {
                    found.push(other);
                }
            }
        }
        found
    }
}

/// A free stretch of a column.
#[derive(Clone, Copy)]
struct Height {
    top: Length,
    bottom: Length,
    has_floor: bool,
}

impl Height {
    fn is_that_of(self, pocket: &Pocket) -> bool {
        self.top == pocket.area.min.y && self.bottom == pocket.area.max.y && self.has_floor == pocket.has_floor
    }
}

/// For each column, from top to bottom. `barriers` are in the order of their tops.
fn free_heights(barriers: &[Barrier], lefts: &[Length], limits: Rect) -> Result<Vec<Vec<Height>>, Stop> {
    let mut heights = vec![Vec::new(); lefts.len()];
    let mut free_from = vec![limits.min.y; lefts.len()];
    let mut crossings = 0;
    for Barrier(rect) in barriers {
        let floor = rect.min.y - Length(1);
        if floor > limits.max.y {
            break;
        }
        let columns =
            lefts.partition_point(|&left| left < rect.min.x)..lefts.partition_point(|&left| left <= rect.max.x);
        crossings += columns.len();
        if crossings > MOST_CROSSINGS {
            return Err(Stop::TooLarge);
        }
        for column in columns {
            let top = free_from[column];
            if top <= floor {
                heights[column].push(Height { top, bottom: floor, has_floor: true });
            }
            free_from[column] = top.max(rect.max.y + Length(1));
        }
    }
    for (column, &top) in heights.iter_mut().zip(&free_from) {
        if top <= limits.max.y {
            column.push(Height { top, bottom: limits.max.y, has_floor: false });
        }
    }
    Ok(heights)
}
