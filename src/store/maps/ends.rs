//! Finds a start and a goal for a level whose map names none, so that it can be played at once.
//!
//! It goes by cells and by a rough idea of a jump. The solver has the last word.

use std::collections::VecDeque;

use super::model::Patch;
use crate::content::{Blocks, Game, Kind};
use crate::geom::{Pixel, Size};

/// A larger level gets its corners.
const MOST_CELLS: i64 = 4_000_000;
/// Past this, further overlapping boxes are not looked at.
const MOST_PAINTED: i64 = 50 * MOST_CELLS;
const MOST_STARTS_TRIED: usize = 12;
const HIGHEST_JUMP: u8 = 8;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Cell {
    Open,
    Ledge,
    Hurts,
    Solid,
}

pub(super) struct Ground {
    area: Patch,
    cell: Size,
    columns: i32,
    rows: i32,
    cells: Vec<Cell>,
    painted: i64,
    /// The columns and rows that the player takes up. A place is the bottom left one of those.
    span: Pixel,
    /// In cells. `None` from above.
    jump: Option<u8>,
}

/// What can be reached from one place.
struct Reach {
    start: Pixel,
    furthest: Pixel,
    footholds: usize,
}

impl Ground {
    /// `None` for a level that is too large.
    pub fn new(area: Patch, grid: Size, game: &Game) -> Option<Self> {
        let player = game.player().size;
        // Finer cells than this would only take longer.
        let cell = Size { width: grid.width.max(player.width / 4), height: grid.height.max(player.height / 4) };
        let cells_in = |length: i32, side: i32| (length + side - 1) / side;
        let columns = area.width / cell.width;
        let rows = area.height / cell.height;
        let height_of_jump =
            game.side_view.as_ref().zip(game.player().jump.as_ref()).map(|(view, jump)| {
                jump.speed.length().to_pixels().powi(2) / (2.0 * view.gravity.length().to_pixels())
            });
        (i64::from(columns) * i64::from(rows) <= MOST_CELLS).then(|| Self {
            area,
            cell,
            columns,
            rows,
            cells: vec![Cell::Open; (columns * rows) as usize],
            painted: 0,
            span: Pixel::new(cells_in(player.width, cell.width), cells_in(player.height, cell.height)),
            jump: height_of_jump.map(|height| ((height * 0.9 / f64::from(cell.height)) as u8).min(HIGHEST_JUMP)),
        })
    }

    pub fn add(&mut self, kind: &Kind, at: Pixel) {
        let what = match kind.blocks {
            Some(Blocks::Everyone) => Cell::Solid,
            Some(Blocks::FromAbove) => Cell::Ledge,
            _ if kind.touch.as_ref().is_some_and(|touch| touch.hurt > 0) && kind.is_obstacle() => Cell::Hurts,
            _ => return,
        };
        let first = at - self.area.at;
        let last = first + Pixel::new(kind.size.width - 1, if what == Cell::Ledge { 0 } else { kind.size.height - 1 });
        let Size { width, height } = self.cell;
        self.painted += i64::from(kind.size.width / width + 1) * i64::from(kind.size.height / height + 1);
        if self.painted > MOST_PAINTED {
            return;
        }
        for row in first.y.div_euclid(height).max(0)..=last.y.div_euclid(height).min(self.rows - 1) {
            for column in first.x.div_euclid(width).max(0)..=last.x.div_euclid(width).min(self.columns - 1) {
                let cell = &mut self.cells[(row * self.columns + column) as usize];
                *cell = what.max(*cell);
            }
        }
    }

    /// The cells that a player takes up at the start, and as far from there as they can get.
    pub fn ends(&self, player: Option<Patch>) -> Option<[Patch; 2]> {
        let mut lifts = vec![None; self.cells.len()];
        let given = player.and_then(|player| self.place_of(player));
        let reach = match given {
            Some(start) => self.reach_from(start, &mut lifts),
            None => self.widest_reach(&mut lifts)?,
        };
        Some([reach.start, reach.furthest].map(|place| Patch {
            at: self.area.at + Pixel::new(place.x * self.cell.width, (place.y + 1 - self.span.y) * self.cell.height),
            width: self.span.x * self.cell.width,
            height: self.span.y * self.cell.height,
        }))
    }

    fn place_of(&self, player: Patch) -> Option<Pixel> {
        let from_corner = player.at - self.area.at;
        let nearest =
            Pixel::new(from_corner.x / self.cell.width, (from_corner.y + player.height - 1) / self.cell.height);
        let round_it = [(0, 0), (1, 0), (-1, 0), (0, -1), (1, -1), (-1, -1)];
        round_it.into_iter().map(|(x, y)| nearest + Pixel::new(x, y)).find(|&place| self.fits(place))
    }

    /// Starts are tried from the left, and the one from which most is new is taken.
    fn widest_reach(&self, lifts: &mut [Option<u8>]) -> Option<Reach> {
        let mut reaches: Vec<Reach> = Vec::new();
        for place in (0..self.columns).flat_map(|x| (0..self.rows).map(move |y| Pixel::new(x, y))) {
            if lifts[self.index_of(place)].is_none() && self.fits(place) && self.stands(place) {
                reaches.push(self.reach_from(place, lifts));
            }
            if reaches.len() == MOST_STARTS_TRIED {
                break;
            }
        }
        reaches.into_iter().rev().max_by_key(|reach| reach.footholds)
    }

    /// `lifts` has, for each place that has been come to, the most moves that were left there before a fall.
    fn reach_from(&self, start: Pixel, lifts: &mut [Option<u8>]) -> Reach {
        let mut reach = Reach { start, furthest: start, footholds: 0 };
        let mut waiting = VecDeque::from([(start, 0)]);
        while let Some((place, lift)) = waiting.pop_front() {
            let stands = self.stands(place);
            let lift = if stands { self.jump.unwrap_or(1) } else { lift };
            let best = &mut lifts[self.index_of(place)];
            if *best >= Some(lift) {
                continue;
            }
            *best = Some(lift);
            if stands {
                reach.footholds += 1;
            }
            // A gate is higher than the player, and should not stick out of the level.
            if stands && place.y > self.span.y {
                reach.furthest = place;
            }
            for (x, y) in [(1, 0), (-1, 0), (0, -1), (0, 1)] {
                let next = place + Pixel::new(x, y);
                let is_possible = match (x, y) {
                    _ if self.jump.is_none() => true,
                    (_, 1) => !stands,
                    (_, -1) => lift > 0,
                    _ => lift > 0 || self.stands(next),
                };
                if is_possible && self.fits(next) {
                    waiting.push_back((next, if y == 1 { 0 } else { lift.saturating_sub(1) }));
                }
            }
        }
        reach
    }

    fn index_of(&self, place: Pixel) -> usize {
        (place.y * self.columns + place.x) as usize
    }

    /// `None` outside the level.
    fn cell(&self, x: i32, y: i32) -> Option<Cell> {
        let is_inside = (0..self.columns).contains(&x) && (0..self.rows).contains(&y);
        is_inside.then(|| self.cells[self.index_of(Pixel::new(x, y))])
    }

    fn fits(&self, place: Pixel) -> bool {
        let is_free = |x, y| matches!(self.cell(place.x + x, place.y - y), Some(Cell::Open | Cell::Ledge));
        (0..self.span.y).all(|y| (0..self.span.x).all(|x| is_free(x, y)))
    }

    fn stands(&self, place: Pixel) -> bool {
        let bears = |x| matches!(self.cell(place.x + x, place.y + 1), Some(Cell::Solid | Cell::Ledge));
        self.jump.is_none() || (0..self.span.x).any(bears)
    }
}
