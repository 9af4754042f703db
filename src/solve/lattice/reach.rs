//! The ground that the player can never set foot on.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::map::{Map, UNREACHED};
use super::regions::{Regions, START};
use super::traps::{Entering, SprungSets};
use crate::content::Game;
use crate::geom::{Direction, Length, Point, Rect};
use crate::sim::World;

/// The ground is judged in at most this many squares along its longer side.
const SQUARES: i64 = 256;

/// The parts of the bounds that the player's box never covers while alive. `None` if the level is too large to say.
pub fn unreachable_ground(world: &World, game: &Game) -> Option<Vec<Rect>> {
    let map = Map::new(world, &[], game).ok()?;
    let regions = Regions::new(&map);
    let survivable = survivable(&map, &regions);
    let is_reached = |node: usize| regions.of_node[node] != UNREACHED && survivable[regions.of_node[node] as usize];

    let size = game.player().size;
    let with_key = |way: Direction| if game.has_key_for(way.into()) { way } else { way.reversed() };
    let sideways = with_key(Direction::Right);
    let upright = with_key(Direction::Down);
    let mut mask = Mask::over(world.bounds().covered_by(size));
    for node in (0..map.node_count()).filter(|&node| is_reached(node)) {
        let next = |node, direction| map.exit(node, direction).map(|(next, _)| next).filter(|&next| is_reached(next));
        let beside = next(node, sideways);
        let over = next(node, upright);
        // A cell with a way round all four sides could still be the inside of one wall, but then it is under that wall.
        let across = match (beside, over) {
            (Some(beside), Some(_)) => next(beside, upright),
            _ => None,
        };
        for far in [Some(node), beside, over, across].into_iter().flatten() {
            mask.clear(Rect::spanning(map.place(node), map.place(far)).covered_by(size).expanded(map.stride()));
        }
    }
    for obstacle in world.obstacles() {
        mask.clear(obstacle.rect(game));
    }
    mask.drop_patches_narrower_than(Length::pixels(size.width.min(size.height)) * 3 / 4);
    Some(mask.runs())
}

/// Which regions can be reached alive, going to each by a way of least damage.
fn survivable(map: &Map, regions: &Regions) -> Vec<bool> {
    let mut sets = SprungSets::new();
    let mut reached = vec![false; regions.zones.len()];
    let mut queue = BinaryHeap::from([Reverse((0, START, 0))]);
    while let Some(Reverse((_, region, sprung))) = queue.pop() {
        if std::mem::replace(&mut reached[region as usize], true) {
            continue;
        }
        for &next in &regions.exits[region as usize] {
            match sets.enter(sprung, regions.zones[next as usize], map) {
                Entering::Free => queue.push(Reverse((sets.damage(sprung), next, sprung))),
                Entering::Falls(more) => queue.push(Reverse((sets.damage(more), next, more))),
                Entering::Dies => {}
            }
        }
    }
    reached
}

struct Mask {
    area: Rect,
    side: Length,
    columns: usize,
    shaded: Vec<bool>,
}

impl Mask {
    fn over(area: Rect) -> Self {
        let side = (area.width().max(area.height()) / SQUARES).max(Length::pixels(1));
        let count = |length: Length| (length.0.max(1) as u64).div_ceil(side.0 as u64) as usize;
        let columns = count(area.width());
        Self { area, side, columns, shaded: vec![true; columns * count(area.height())] }
    }

    /// Clears every square that `rect` overlaps.
    fn clear(&mut self, rect: Rect) {
        let min = self.area.nearest(rect.min) - self.area.min;
        let max = self.area.nearest(rect.max) - self.area.min;
        let squares = |from: Length, to: Length| {
            (from.0 / self.side.0) as usize..(to.0 as u64).div_ceil(self.side.0 as u64) as usize
        };
        for row in squares(min.y, max.y) {
            self.shaded[row * self.columns..][squares(min.x, max.x)].fill(false);
        }
    }

    /// A sliver between two obstacles is unreachable too, but nobody took it for somewhere to go.
    fn drop_patches_narrower_than(&mut self, width: Length) {
        let block = (width.0 / self.side.0).max(1) as usize;
        let columns = self.columns;
        let mut kept = vec![false; self.shaded.len()];
        for corner in (0..self.shaded.len()).filter(|corner| corner % columns + block <= columns) {
            let rows = (0..block).map(|row| corner + row * columns..corner + row * columns + block);
            if rows.clone().all(|row| self.shaded.get(row).is_some_and(|squares| !squares.contains(&false))) {
                for row in rows {
                    kept[row].fill(true);
                }
            }
        }
        self.shaded = kept;
    }

    fn runs(&self) -> Vec<Rect> {
        let corner = |column: usize, row: usize| {
            self.area.nearest(self.area.min + Point::new(self.side * column as i64, self.side * row as i64))
        };
        let mut runs = Vec::new();
        for (row, squares) in self.shaded.chunks(self.columns).enumerate() {
            let mut column = 0;
            for run in squares.chunk_by(bool::eq) {
                if run[0] {
                    runs.push(Rect { min: corner(column, row), max: corner(column + run.len(), row + 1) });
                }
                column += run.len();
            }
        }
        runs
    }
}
