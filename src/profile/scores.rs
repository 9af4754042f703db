//! What a player has to show for one game.

use std::collections::BTreeMap;
use std::num::NonZeroU32;

use serde::{Deserialize, Serialize};

use super::{Belongings, Course, Found, Tally};
use crate::content::Game;
use crate::geom::Tick;
use crate::timeline::{NumberedCarried, Start};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Standing {
    /// By the level's file, as the game names it.
    unaided: BTreeMap<String, Best>,
    helped: BTreeMap<String, Best>,
    #[serde(rename = "resume", skip_serializing_if = "Option::is_none")]
    pub save_point: Option<SavePoint>,
    /// From a version 1 profile. It waits here until its game is opened, since only that can name its numbers.
    #[serde(rename = "save_point", skip_serializing_if = "Option::is_none")]
    numbered_save_point: Option<NumberedSavePoint>,
}

/// The save point that was touched last, such as a shrine.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavePoint {
    /// Its level's file, as the game names it.
    pub level: String,
    /// That level's place in the campaign, which finds it once it has been renamed.
    pub level_index: usize,
    /// The file that exits had led to from that level.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub room: Option<String>,
    pub belongings: Belongings,
    /// Of the game until it was touched.
    #[serde(default, skip_serializing_if = "Tally::is_empty")]
    pub tally: Tally,
    pub was_helped: bool,
}

impl SavePoint {
    /// Its level's place in the campaign as that is now.
    pub fn level_in(&self, game: &Game) -> usize {
        Course::Campaign.find_level(Some(&self.level), self.level_index, game)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct NumberedSavePoint {
    level: usize,
    carried: NumberedCarried,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    was_helped: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Best {
    /// The tick of the win, for a level that was won from its start.
    pub time: Option<Tick>,
    pub score: u32,
    #[serde(skip_serializing_if = "Found::is_nothing")]
    pub found: Found,
    /// In an endless game, in points.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub distance: Option<NonZeroU32>,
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

    pub fn has_save_point(&self) -> bool {
        self.save_point.is_some() || self.numbered_save_point.is_some()
    }

    /// The campaign's level that a version 1 save point is in, until [`Self::name_save_point`] has migrated it.
    pub fn level_of_numbered_save_point(&self) -> Option<usize> {
        self.numbered_save_point.map(|numbered| numbered.level)
    }

    /// Migrates a version 1 save point, given the start of its level.
    pub fn name_save_point(&mut self, start: &Start) {
        let Some(numbered) = self.numbered_save_point.take() else { return };
        let Some(belongings) = Belongings::of_start(&numbered.carried.into_start(start.clone())) else { return };
        let level_index = numbered.level.min(start.game.levels.len() - 1);
        let level = start.game.levels[level_index].clone();
        self.save_point.get_or_insert(SavePoint {
            level,
            level_index,
            room: None,
            belongings,
            tally: Tally::default(),
            was_helped: numbered.was_helped,
        });
    }

    pub fn note(&mut self, finish: &Finish) {
        let bests = if finish.was_helped { &mut self.helped } else { &mut self.unaided };
        let best = bests.entry(finish.level.clone()).or_default();
        best.time = best.time.into_iter().chain(finish.result.time).min();
        best.score = best.score.max(finish.result.score);
        best.found = best.found.or_more(finish.result.found);
        best.distance = best.distance.max(finish.result.distance);
    }
}
