//! The parts of hazards and pick-ups that do more than `touch` can say.

use std::num::{NonZeroU8, NonZeroU16};

use serde::{Deserialize, Serialize};

use crate::geom::{Speed, Ticks};

/// Gives way a moment after a player has come to it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Crumbles {
    pub ticks: Ticks,
    /// How long it is gone for. With none, that is for good.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gone_ticks: Option<Ticks>,
}

/// Follows its path once, on the heels of the players.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pursues {
    /// The widest gap that it leaves.
    pub behind: u16,
}

/// Waits for a player, lines up with them during a warning, and then flies.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Missile {
    pub speed: Speed,
    pub range: u16,
    pub warning_ticks: Ticks,
}

/// A row of beads across its box, which turns about the middle.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spin {
    pub beads: NonZeroU8,
    /// For one whole turn.
    pub ticks: NonZeroU16,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub anticlockwise: bool,
}

/// Takes the next blow in the place of the player who has picked it up.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shield {
    /// How long they are invincible once it has broken.
    pub safe_ticks: NonZeroU16,
}

/// Collects what is near the players.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Magnet {
    pub range: u16,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ticks: Option<Ticks>,
}
