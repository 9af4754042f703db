//! The part of a world that no tick changes. Copies of a world share it.

use super::{Checksum, EntityId, Who};
use crate::content::{Blocks, Game, Goal, KindId};
use crate::geom::{Grid, Point, Rect};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Obstacle {
    pub id: EntityId,
    pub kind: KindId,
    pub at: Point,
}

impl Obstacle {
    pub fn who(&self) -> Who {
        Who { id: self.id, kind: self.kind }
    }

    pub fn rect(&self, game: &Game) -> Rect {
        Rect::new(self.at, game[self.kind].size)
    }
}

/// Who takes a step, which decides what refuses it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mover {
    Player,
    Enemy,
    /// An enemy once every trap has vanished: the most ground that it could ever cover.
    EnemyWithoutTraps,
}

impl Mover {
    pub fn is_blocked_by(self, obstacle: KindId, game: &Game) -> bool {
        let kind = &game[obstacle];
        match self {
            Self::Player => kind.blocks == Some(Blocks::Everyone),
            Self::Enemy => kind.blocks.is_some(),
            Self::EnemyWithoutTraps => kind.blocks.is_some() && kind.trap.is_none(),
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Terrain {
    /// By ascending id, those that have vanished included.
    pub obstacles: Vec<Obstacle>,
    pub grid: Grid,
    pub bounds: Rect,
    pub goal: Goal,
    pub began_with_enemies: bool,
    /// Of the fields above, so that a world's checksum need not walk them on every tick.
    pub checksum: Checksum,
}

impl Terrain {
    pub fn new(obstacles: Vec<Obstacle>, bounds: Rect, goal: Goal, began_with_enemies: bool, game: &Game) -> Self {
        let grid = Grid::new(obstacles.iter().map(|obstacle| obstacle.rect(game)));
        let checksum = Checksum::of_terrain(&obstacles, bounds, goal);
        Self { obstacles, grid, bounds, goal, began_with_enemies, checksum }
    }

    pub fn index_of(&self, id: EntityId) -> Option<usize> {
        self.obstacles.binary_search_by_key(&id, |obstacle| obstacle.id).ok()
    }
}

impl PartialEq for Terrain {
    fn eq(&self, other: &Self) -> bool {
        (&self.obstacles, self.bounds, self.goal, self.began_with_enemies)
            == (&other.obstacles, other.bounds, other.goal, other.began_with_enemies)
    }
}

impl Eq for Terrain {}
