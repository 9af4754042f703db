//! A debugger's change to a world. It is input like any key, so a run with pokes replays exactly.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::actor::Clearance;
use super::terrain::Terrain;
use super::{Actor, EntityId, Event, Timescale, World, co_op};
use crate::content::Game;
use crate::geom::{Direction, Pixel, Speed, Tick, Ticks};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Poke {
    Timescale(Timescale),
    Entity(EntityId, Change),
    SecondPlayerLeaves,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Change {
    Position(Pixel),
    /// Kept from 1 to the maximum: only the rules kill.
    Health(u16),
    /// Each timer counts the present tick.
    Invincible(Ticks),
    Attack(Ticks),
    /// The ticks of cooldown that are left, or that follow the running attack.
    Cooldown(Ticks),
    Direction(Option<Direction>),
    Speed(Speed),
}

impl Poke {
    /// Whether this sets what `earlier` set, so that `earlier` need not be kept. A change of timescale is
    /// a line in the log, so each of those is kept.
    pub fn overrides(self, earlier: Self) -> bool {
        match (self, earlier) {
            (Self::Entity(id, change), Self::Entity(earlier_id, earlier)) => {
                id == earlier_id && std::mem::discriminant(&change) == std::mem::discriminant(&earlier)
            }
            _ => false,
        }
    }

    /// A poke at someone who is gone, or at a part that they lack, does nothing.
    pub(super) fn apply(self, world: &mut World, game: &Game, events: &mut Vec<Event>) {
        let (id, change) = match self {
            Self::Timescale(timescale) => return set_timescale(world, timescale, events),
            Self::SecondPlayerLeaves => return co_op::leave(world),
            Self::Entity(id, change) => (id, change),
        };
        if let Some(actor) =
            world.players.iter_mut().chain(&mut world.enemies).chain(&mut world.things).find(|actor| actor.id == id)
        {
            change.apply(actor, world.tick, game);
        } else if let (Change::Position(at), Some(index)) = (change, world.terrain.index_of(id)) {
            let mut obstacles = world.terrain.obstacles.clone();
            obstacles[index].at = at.point();
            world.terrain = Arc::new(Terrain::new(obstacles, world.terrain.plan.clone(), game));
            world.forget_clearances();
        }
    }
}

impl Change {
    fn apply(self, actor: &mut Actor, now: Tick, game: &Game) {
        let kind = &game[actor.kind];
        match self {
            Self::Position(at) => {
                actor.at = at.point();
                actor.clearance = Clearance::default();
            }
            Self::Health(health) => actor.health = health.max(1).min(kind.full_health()),
            Self::Invincible(ticks) => actor.invincible_until = now + ticks,
            Self::Attack(ticks) if kind.attack.is_some() => {
                let cooldown = actor.attacking_until.max(now).until(actor.cooling_until);
                actor.attacking_until = now + ticks;
                actor.cooling_until = actor.attacking_until + cooldown;
            }
            Self::Cooldown(ticks) if kind.attack.is_some() => {
                actor.cooling_until = actor.attacking_until.max(now) + ticks;
            }
            Self::Direction(heading) if kind.patrol.is_some() => actor.head(heading, game),
            Self::Speed(speed) => actor.speed = speed,
            Self::Attack(_) | Self::Cooldown(_) | Self::Direction(_) => {}
        }
    }
}

pub(super) fn set_timescale(world: &mut World, to: Timescale, events: &mut Vec<Event>) {
    if world.began_with_enemies() && to != world.timescale {
        events.push(Event::Timescale { from: world.timescale, to });
        world.timescale = to;
    }
}
