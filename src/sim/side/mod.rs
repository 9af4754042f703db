//! One tick of a game seen from the side. The rules stand here in the order in which they run.

mod contact;
mod enemies;
mod exploring;
#[cfg(test)]
mod footing_tests;
#[cfg(test)]
mod game_tests;
mod motion;
mod player;
mod stream;
#[cfg(test)]
mod tests;

pub use exploring::{MAP_SIDE, standing_at};
pub(super) use motion::{Platforms, has_floor};
pub use player::jump_arc;
use serde::{Deserialize, Serialize};

use super::{Actor, Edition, EntityId, Event, Input, Seed, Who, World, footing};
use crate::content::{Game, KindId, Pins, Pose, SideView};
use crate::geom::{Facing, Length, Pixel, Point, Tick};

/// What a player has. It goes by the numbers of one game's kinds, so only a run and its recording may keep it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Carried {
    pub score: u32,
    pub lives: u8,
    pub is_powered: bool,
    /// A bit for each kind of item that is held.
    items: u64,
    /// For each row of the map, a bit for each cell that has been seen.
    pub seen: [u16; MAP_SIDE],
    /// Where a player who goes on from a save point starts.
    pub resumes_at: Option<Pixel>,
}

/// What a side-view world holds besides its entities.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Journey {
    pub carried: Carried,
    pub checkpoint: Option<EntityId>,
    pub(super) respawn_at: Point,
    pub(super) next_id: u32,
    /// As of the last save point.
    pub saved: Option<Carried>,
    collected_when_saved: usize,
    /// Who is speaking, and which of their lines.
    pub talk: Option<(Who, u32)>,
    /// An item or save point to tell the player of, until a tick.
    pub news: Option<(KindId, Tick)>,
    was_up: bool,
    pub(super) stream: Stream,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Stream {
    pub seed: Seed,
    pub laid_to: Length,
    chunks_laid: u32,
    last_chunk: u32,
}

impl Journey {
    /// The values that only endless and exploration games have, for a checksum. Other games give none.
    pub(super) fn further_values(&self) -> impl Iterator<Item = i64> {
        let Stream { laid_to, chunks_laid, last_chunk, .. } = self.stream;
        let talk = self.talk.map_or(0, |(who, line)| i64::from(who.id.0) << 16 | i64::from(line + 1));
        let saved = self.saved.map_or(0, |saved| saved.items as i64 ^ i64::from(saved.score) << 20);
        let values = [laid_to.0, chunks_laid.into(), last_chunk.into(), talk, saved, self.carried.items as i64];
        values.into_iter().chain(self.carried.seen.map(i64::from)).filter(|&value| value != 0)
    }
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
    pub(super) has_jumped_again: bool,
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

pub(super) fn step(world: &mut World, game: &Game, view: &SideView, input: &Input, events: &mut Vec<Event>) {
    if world.tick == Tick(1) && input.edition >= Edition::Second {
        settle_everyone(world, game);
    }
    motion::move_platforms(world, game);
    let mut platforms = Platforms::of(world, game);
    enemies::move_all(world, &platforms, game, view, events);
    for index in 0..world.players.len() {
        if index > 0 {
            // The first player may have collected one.
            platforms = Platforms::of(world, game);
        }
        let (mut player, controls) = (world.players[index], input.controls.of_player(index));
        let from = player.body(game);
        if player.health > 0 {
            stream::fly(world, &platforms, &mut player, controls, game, view);
            player::run_and_jump(world, &platforms, &mut player, controls, game, view);
            player::throw(world, &mut player, controls, game);
            exploring::explore(world, &mut player, controls, game, view.map);
        }
        contact::move_shots(world, &platforms, &mut player, index == 0, game, events);
        contact::touch_enemies(world, &mut player, from, game, events);
        contact::touch_obstacles(world, &mut player, from, game, events);
        let has_returned = player::die_or_return(world, &mut player, index, game, view, events);
        if has_returned && input.edition >= Edition::Second {
            footing::settle(world, &platforms, &mut player, game);
            if view.endless.is_some() {
                stream::begin_again(world, &player, game);
            }
        }
        world.players[index] = player;
    }
    world.enemies.retain(|enemy| enemy.health > 0);
    if let Some(endless) = &view.endless {
        stream::extend(world, game, endless);
    }
}

fn settle_everyone(world: &mut World, game: &Game) {
    let platforms = Platforms::of(world, game);
    let mut players = std::mem::take(&mut world.players);
    let mut enemies = std::mem::take(&mut world.enemies);
    for actor in players.iter_mut().chain(&mut enemies) {
        footing::settle(world, &platforms, actor, game);
    }
    world.players = players;
    world.enemies = enemies;
}
