//! The speed of the enemies, which a player can change.

use serde::{Deserialize, Serialize};

use crate::content::Game;
use crate::geom::Factor;

/// How much enemies are sped up or slowed down, from -3 to 3.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "i8")]
pub struct Timescale(i8);

impl Timescale {
    pub const LIMIT: i8 = 3;

    pub fn get(self) -> i8 {
        self.0
    }

    pub fn factor(self, game: &Game) -> Factor {
        game.timescale_factors[(self.0 + Self::LIMIT) as usize]
    }
}

impl From<i8> for Timescale {
    fn from(steps: i8) -> Self {
        Self(steps.clamp(-Self::LIMIT, Self::LIMIT))
    }
}
