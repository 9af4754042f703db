//! One tick of a game seen from the side. The rules stand here in the order in which they run.

mod contact;
mod enemies;
mod motion;
mod player;
#[cfg(test)]
mod tests;

pub use player::jump_arc;
use serde::{Deserialize, Serialize};

use super::{Actor, Controls, EntityId, Event, World};
use crate::content::{Game, Pins, Pose, SideView};
use crate::geom::{Facing, Length, Pixel, Point, Tick};

/// What a player takes from one level into the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Carried {
    pub score: u32,
    pub lives: u8,
    pub is_powered: bool,
}

/// What a side-view world holds besides its entities.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Journey {
    pub carried: Carried,
    pub checkpoint: Option<EntityId>,
    pub(super) respawn_at: Point,
    pub(super) next_id: u32,
}

/// How an actor moves under gravity, or along a path.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Motion {
    /// For each tick.
    pub velocity: Point,
    pub pose: Pose,
    /// When a boss's pose, a shot's flight or a dead player's wait ends.
    pub(super) until: Tick,
    pub(super) may_jump_until: Tick,
    pub(super) wants_jump_until: Tick,
    pub(super) flag: Flag,
    /// From the start of a path to its far end, and how far it has gone on the way there and back.
    pub(super) path: Pixel,
    pub(super) travelled: Length,
}

/// The one fact that a player, a boss or a shot has to remember. Checksums use these numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Flag {
    #[default]
    None,
    Jumping,
    VolleyIsNext,
    ThrownByPlayer,
}

/// Gives a newly placed actor what its parts and its cells say.
pub(super) fn set_up(mut actor: Actor, pins: Pins, game: &Game) -> Actor {
    let kind = &game[actor.kind];
    if let Some(speed) = kind.usual_speed() {
        actor.speed = pins.speed.unwrap_or(speed);
        actor.facing = pins.faces.unwrap_or(Facing::Left);
        actor.motion.path = Pixel::new(pins.dx.unwrap_or(0).into(), pins.dy.unwrap_or(0).into());
    }
    actor
}

pub(super) fn step(world: &mut World, game: &Game, view: &SideView, controls: Controls, events: &mut Vec<Event>) {
    let Some(mut player) = world.player().copied() else { return };
    motion::move_platforms(world, &mut player, game);
    enemies::move_all(world, &player, game, view, events);
    let from = player.body(game);
    if player.health > 0 {
        player::run_and_jump(world, &mut player, controls, game, view);
        player::throw(world, &mut player, controls, game);
    }
    contact::move_shots(world, &mut player, game, events);
    contact::touch_enemies(world, &mut player, from, game, events);
    contact::touch_obstacles(world, &mut player, from, game, events);
    player::die_or_return(world, &mut player, game, view, events);
    world.enemies.retain(|enemy| enemy.health > 0);
    world.players[0] = player;
}
