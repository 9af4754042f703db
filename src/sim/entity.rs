//! What names an entity, and a view of one that is an actor or an obstacle.

use serde::{Deserialize, Serialize};

use super::{Actor, Obstacle};
use crate::content::{Game, KindId, Level};
use crate::geom::{Point, Rect};

/// Names an entity for a whole run. Those of a level count up from 0 in file order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct EntityId(pub u32);

impl EntityId {
    pub fn line_in(self, level: &Level) -> Option<u32> {
        level.entities.get(self.0 as usize).map(|placement| placement.line)
    }

    pub fn on_line(line: u32, level: &Level) -> Option<Self> {
        level.index_on_line(line).map(|index| Self(index as u32))
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Entity<'a> {
    Actor(&'a Actor),
    Obstacle(&'a Obstacle),
}

impl<'a> Entity<'a> {
    pub fn id(self) -> EntityId {
        match self {
            Self::Actor(actor) => actor.id,
            Self::Obstacle(obstacle) => obstacle.id,
        }
    }

    pub fn kind(self) -> KindId {
        match self {
            Self::Actor(actor) => actor.kind,
            Self::Obstacle(obstacle) => obstacle.kind,
        }
    }

    pub fn who(self) -> Who {
        Who { id: self.id(), kind: self.kind() }
    }

    pub fn at(self) -> Point {
        match self {
            Self::Actor(actor) => actor.at,
            Self::Obstacle(obstacle) => obstacle.at,
        }
    }

    pub fn rect(self, game: &Game) -> Rect {
        Rect::new(self.at(), game[self.kind()].size)
    }

    pub fn actor(self) -> Option<&'a Actor> {
        match self {
            Self::Actor(actor) => Some(actor),
            Self::Obstacle(_) => None,
        }
    }
}

/// An entity in an event, which may be gone by the time the event is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Who {
    pub id: EntityId,
    pub kind: KindId,
}

impl Who {
    pub fn name(self, game: &Game) -> &str {
        match &game.co_op {
            Some(co_op) if self.id == EntityId::SECOND_PLAYER => &co_op.name,
            _ => &game[self.kind].name,
        }
    }
}
