//! How the bots that measure difficulty err.

use std::fmt;

use serde::Serialize;

use crate::geom::Ticks;

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Fallibility {
    /// It sees enemies where they were this long ago.
    pub reaction_ticks: Ticks,
    /// It chooses what to do this often.
    pub decision_ticks: Ticks,
    /// So many choices in a hundred go wrong.
    pub mistake_percent: u32,
    pub look_ahead_ticks: Ticks,
    /// A run that is not over by then is not won.
    pub time_limit_ticks: Ticks,
}

/// Figures from different releases can be compared only while these stay as they are.
pub const FALLIBILITY: Fallibility = Fallibility {
    reaction_ticks: Ticks(15),
    decision_ticks: Ticks(6),
    mistake_percent: 10,
    look_ahead_ticks: Ticks(30),
    time_limit_ticks: Ticks(5 * 60 * 60),
};

impl fmt::Display for Fallibility {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let milliseconds = self.reaction_ticks.seconds() * 1000.0;
        write!(f, "It sees enemies {milliseconds:.0} ms late, and {}% of its moves are mistakes.", self.mistake_percent)
    }
}
