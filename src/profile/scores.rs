//! What a player has to show for one game.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::geom::Tick;
use crate::sim::Carried;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Standing {
    /// By the level's file, as the game names it.
    unaided: BTreeMap<String, Best>,
    helped: BTreeMap<String, Best>,
    pub save_point: Option<SavePoint>,
}

/// The save point that was touched last, such as a shrine.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavePoint {
    /// Its place in the campaign.
    pub level: usize,
    pub carried: Carried,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub was_helped: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Best {
    /// The tick of the win, for a level that was won from its start.
    pub time: Option<Tick>,
    pub score: u32,
}

/// The end of a run that counts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finish {
    pub level: String,
    pub result: Best,
    pub was_helped: bool,
}

impl Standing {
    pub fn best(&self, level: &str, with_help: bool) -> Best {
        if with_help { &self.helped } else { &self.unaided }.get(level).copied().unwrap_or_default()
    }

    pub fn note(&mut self, finish: &Finish) {
        let bests = if finish.was_helped { &mut self.helped } else { &mut self.unaided };
        let best = bests.entry(finish.level.clone()).or_default();
        best.time = best.time.into_iter().chain(finish.result.time).min();
        best.score = best.score.max(finish.result.score);
    }
}
