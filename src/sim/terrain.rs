//! The part of a world that no tick changes. Copies of a world share it.

use std::borrow::Cow;
use std::sync::OnceLock;

use super::links::Links;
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
    /// An enemy once every trap has vanished, which also gets over what is no wider or no higher than `leaps`.
    EnemyAtMost {
        leaps: Point,
    },
}

impl Mover {
    pub fn is_blocked_by(self, obstacle: KindId, game: &Game) -> bool {
        let kind = &game[obstacle];
        match self {
            Self::Player => kind.blocks == Some(Blocks::Everyone),
            Self::Enemy => kind.blocks.is_some(),
            Self::EnemyAtMost { leaps } => {
                let size = kind.size.diagonal();
                kind.blocks.is_some() && kind.trap.is_none() && size.x > leaps.x && size.y > leaps.y
            }
        }
    }
}

/// What a level says of itself as a whole.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Plan {
    pub bounds: Rect,
    pub goal: Goal,
    pub began_with_enemies: bool,
    pub uses_shared_rules: bool,
    pub links: Links,
    /// These two spare each tick and frame a look at every entity.
    pub bosses: Vec<EntityId>,
    pub kinds: Vec<KindId>,
}

#[derive(Clone, Debug)]
pub(super) struct Terrain {
    /// By ascending id, those that have vanished included.
    pub obstacles: Vec<Obstacle>,
    pub grid: Grid,
    /// Those of `obstacles`, in a list that is small enough to stay in the cache.
    pub kinds: Vec<KindId>,
    pub plan: Plan,
    /// Of the obstacles, bounds and goal, so that a world's checksum need not walk them on every tick.
    pub checksum: Checksum,
    /// Sorted when a wide view first asks for it.
    stacked: OnceLock<Vec<Obstacle>>,
}

impl Terrain {
    pub fn new(obstacles: Vec<Obstacle>, plan: Plan, game: &Game) -> Self {
        let grid = Grid::new(obstacles.iter().map(|obstacle| obstacle.rect(game)));
        let checksum = Checksum::of_terrain(&obstacles, plan.bounds, plan.goal);
        Self {
            kinds: obstacles.iter().map(|obstacle| obstacle.kind).collect(),
            obstacles,
            grid,
            plan,
            checksum,
            stacked: OnceLock::new(),
        }
    }

    pub fn index_of(&self, id: EntityId) -> Option<usize> {
        self.obstacles.binary_search_by_key(&id, |obstacle| obstacle.id).ok()
    }

    /// From the back to the front, and at least those that overlap `area`: traps, which lie on the floor, and then
    /// the others with the nearer in front.
    pub fn stacked_near(&self, area: Rect, game: &Game) -> Cow<'_, [Obstacle]> {
        let stack = |mut obstacles: Vec<Obstacle>| {
            obstacles.sort_by_cached_key(|each| (game[each.kind].trap.is_none(), each.rect(game).max.y, each.id));
            obstacles
        };
        match self.grid.few_in(area) {
            Some(near) => stack(near.into_iter().map(|index| self.obstacles[index]).collect()).into(),
            None => self.stacked.get_or_init(|| stack(self.obstacles.clone())).into(),
        }
    }
}

impl PartialEq for Terrain {
    fn eq(&self, other: &Self) -> bool {
        (&self.obstacles, &self.plan) == (&other.obstacles, &other.plan)
    }
}

impl Eq for Terrain {}
