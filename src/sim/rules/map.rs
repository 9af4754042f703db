//! The map that fills in as the players go.

use crate::content::Game;
use crate::geom::{Length, Point, Rect};
use crate::sim::{Actor, MAP_SIDE, World};

/// How far round a player it fills in.
const SIGHT: Length = Length::pixels(160);

impl World {
    /// The ground that a cell of the map stands for.
    pub fn map_cell(&self, column: usize, row: usize, game: &Game) -> Rect {
        let all = self.ground(game);
        let part = |whole: Length, cells: usize| whole * cells as i64 / MAP_SIDE as i64;
        let corner = |column, row| all.min + Point::new(part(all.width(), column), part(all.height(), row));
        Rect { min: corner(column, row), max: corner(column + 1, row + 1) }
    }
}

pub(super) fn reveal(world: &mut World, player: &Actor, game: &Game) {
    let sight = player.body(game).expanded(game.in_proportion(SIGHT));
    let all = world.ground(game);
    let mut columns = 0;
    for column in cells_between(sight.min.x - all.min.x, sight.max.x - all.min.x, all.width()) {
        columns |= 1 << column;
    }
    for row in cells_between(sight.min.y - all.min.y, sight.max.y - all.min.y, all.height()) {
        world.state.carried.seen[row] |= columns;
    }
}

/// Of the cells that `whole` is cut into, those that overlap the stretch from `low` to `high`.
fn cells_between(low: Length, high: Length, whole: Length) -> impl Iterator<Item = usize> {
    let side = MAP_SIDE as i64;
    let edge = move |cell: i64| whole * cell / side;
    let near = |length: Length| length.0 * side / whole.0.max(1);
    let candidates = (near(low) - 1).max(0)..(near(high) + 2).min(side);
    candidates.filter(move |&cell| edge(cell) < high && low < edge(cell + 1)).map(|cell| cell as usize)
}
