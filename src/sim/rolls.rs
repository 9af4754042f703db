//! What chance decides at the start of a level.

use std::fmt;

use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};

use super::{Actor, Checksum};
use crate::content::{Game, Moves, Pins};
use crate::geom::Direction;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Seed(pub u64);

impl Seed {
    /// This seed and those that count up from it.
    pub fn onwards(self, count: u32) -> Vec<Self> {
        (0..count).map(|offset| Self(self.0.wrapping_add(offset.into()))).collect()
    }

    /// The random numbers that this seed has for one purpose. ChaCha gives the same in every release.
    pub fn stream(self, purpose: &str) -> ChaCha8Rng {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&self.0.to_le_bytes());
        key[8..16].copy_from_slice(&Checksum::of_bytes(purpose.as_bytes()).0.to_le_bytes());
        ChaCha8Rng::from_seed(key)
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A stream for each kind, of which each entity takes four numbers whatever is pinned. So its rolls depend only
/// on the seed, its kind and its rank among that kind.
pub(super) struct Rolls(Vec<ChaCha8Rng>);

impl Rolls {
    pub fn new(seed: Seed, game: &Game) -> Self {
        Self(game.kinds().map(|(_, kind)| seed.stream(&kind.name)).collect())
    }

    pub fn next(&mut self, mut enemy: Actor, pins: Pins, game: &Game) -> Actor {
        let Some(patrol) = game[enemy.kind].patrol else { return enemy };
        let stream = &mut self.0[enemy.kind.index()];
        let [moving, direction, speed, facing] = std::array::from_fn(|_| stream.next_u32());
        let is_moving = (u64::from(moving) * 100) >> 32 < patrol.percent_moving.into();
        let rolled = Moves(is_moving.then(|| Direction::ALL[direction as usize % 4]));
        enemy.speed = pins.speed.unwrap_or_else(|| patrol.slowest.up_to(patrol.fastest, speed));
        enemy.facing = pins.faces.unwrap_or(Direction::SIDEWAYS[facing as usize % 2]);
        enemy.motion.range = pins.range;
        enemy.head(pins.moves.unwrap_or(rolled).0, game);
        enemy
    }
}
