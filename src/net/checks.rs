//! Compares the two sides' checksums of the ticks that count.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::geom::Tick;
use crate::sim::{Checksum, World};

/// And on a run's last tick.
const TICKS_BETWEEN_CHECKS: u32 = 30;
/// A side that is this many checks ahead or behind is not playing the same run.
const MOST_WAITING: usize = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Check {
    tick: Tick,
    sum: u64,
}

/// Those that wait for the other side's of the same tick.
#[derive(Default)]
pub struct Checks {
    own: VecDeque<Check>,
    theirs: VecDeque<Check>,
    /// The newest tick that counts here.
    counted: Tick,
}

impl Checks {
    /// Gives the check to send, if this tick has one.
    pub fn note(&mut self, world: &World, is_last: bool) -> Option<Check> {
        self.counted = world.tick();
        if !is_last && !world.tick().0.is_multiple_of(TICKS_BETWEEN_CHECKS) {
            return None;
        }
        let check = Check { tick: world.tick(), sum: Checksum::of(world).0 };
        self.own.push_back(check);
        Some(check)
    }

    pub fn take_in(&mut self, theirs: Check) {
        self.theirs.push_back(theirs);
    }

    /// The first tick that is known to differ.
    pub fn difference(&mut self) -> Option<Tick> {
        while let (Some(own), Some(theirs)) = (self.own.front(), self.theirs.front()) {
            if own != theirs {
                return Some(own.tick.min(theirs.tick));
            }
            self.own.pop_front();
            self.theirs.pop_front();
        }
        // Their run has ended on a tick on which ours went on.
        if let Some(theirs) = self.theirs.front().filter(|theirs| theirs.tick <= self.counted) {
            return Some(theirs.tick);
        }
        [&self.own, &self.theirs].into_iter().find(|checks| checks.len() > MOST_WAITING).map(|checks| checks[0].tick)
    }

    /// Whether the other side has agreed to all of ours.
    pub fn are_agreed(&self) -> bool {
        self.own.is_empty()
    }
}
