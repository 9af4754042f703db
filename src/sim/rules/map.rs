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
    let sight = player.body(game).expanded(SIGHT);
    let mut columns = 0;
    for column in 0..MAP_SIDE {
        let cell = world.map_cell(column, 0, game);
        if cell.min.x < sight.max.x && sight.min.x < cell.max.x {
            columns |= 1 << column;
        }
    }
    for row in 0..MAP_SIDE {
        let cell = world.map_cell(0, row, game);
        if cell.min.y < sight.max.y && sight.min.y < cell.max.y {
            world.state.carried.seen[row] |= columns;
        }
    }
}
