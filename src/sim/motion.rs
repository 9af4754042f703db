//! What an actor is in the middle of: a jump, a path, a pattern or a flight.

use std::num::NonZeroU16;

use super::Track;
use crate::content::Pose;
use crate::geom::{Length, Point, Tick};

/// All zero, but for a `range`, in a game that does not use the shared rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Motion {
    /// For each tick.
    pub velocity: Point,
    pub pose: Pose,
    pub(super) countdown: Countdown,
    pub(super) jump: JumpState,
    pub(super) path: PathState,
    /// In pixels, in place of its kind's.
    pub(super) range: Option<NonZeroU16>,
}

impl Motion {
    /// In a side view.
    pub fn is_in_the_air(&self) -> bool {
        matches!(self.pose, Pose::Jump | Pose::Fall)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Countdown {
    #[default]
    None,
    /// A dead player's wait.
    Respawn { ends: Tick },
    /// A boss's present pose. `turn` is the place among its attacks of the one that is next, or under way.
    Pattern { ends: Tick, turn: u8 },
    /// At a stop of a path, or before a shot or a missile's flight.
    Rest { ends: Tick },
    /// A shot's or a missile's.
    Flight { ends: Tick, is_players: bool },
}

impl Countdown {
    pub fn end(mut self) -> Option<Tick> {
        self.end_to_change().copied()
    }

    pub fn end_on(&mut self, tick: Tick) {
        if let Some(end) = self.end_to_change() {
            *end = tick;
        }
    }

    fn end_to_change(&mut self) -> Option<&mut Tick> {
        match self {
            Self::None => None,
            Self::Respawn { ends } | Self::Pattern { ends, .. } | Self::Rest { ends } | Self::Flight { ends, .. } => {
                Some(ends)
            }
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct JumpState {
    /// A jump works for a moment after the ground has gone.
    pub allowed_until: Tick,
    /// A press counts for a moment before the ground has come.
    pub wanted_until: Tick,
    /// Letting go of the key now would cut it short.
    pub is_held: bool,
    pub has_jumped_again: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct PathState {
    pub track: Track,
    /// The ticks that it rests for at each stop.
    pub pause: u16,
    /// On the way there and back.
    pub travelled: Length,
    /// It waits for a switch.
    pub is_halted: bool,
}
