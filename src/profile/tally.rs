//! What a whole play of a game comes to: its time, its deaths, and what was found.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::content::{Game, Kind, KindId, Level};
use crate::geom::Ticks;
use crate::sim::World;
use crate::timeline::Timeline;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Tally {
    /// With the tries that were lost.
    pub time: Ticks,
    pub deaths: u32,
    /// By each level's or room's file, as it was last left.
    levels: BTreeMap<String, Share>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
struct Share {
    found: Found,
    all: Found,
}

/// A count of collectables, with the secrets apart. What adds to a player's health is a secret too, unless it is sold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Found {
    pub things: u32,
    pub secrets: u32,
}

impl Found {
    /// All that there is to find. What moves is not counted.
    pub fn all_in(level: &Level, game: &Game) -> Self {
        Self::among(level.entities.iter().map(|placed| placed.kind), game)
    }

    pub fn so_far_in(world: &World, game: &Game) -> Self {
        Self::among(world.collected().map(|obstacle| obstacle.kind), game)
    }

    fn among(kinds: impl Iterator<Item = KindId>, game: &Game) -> Self {
        let is_secret = |kind: &Kind| kind.secret || (kind.grows.is_some() && kind.price.is_none());
        let mut found = Self::default();
        for kind in kinds.map(|id| &game[id]).filter(|kind| kind.is_obstacle()) {
            if is_secret(kind) {
                found.secrets += 1;
            } else if kind.is_collectable() {
                found.things += 1;
            }
        }
        found
    }

    pub fn is_nothing(&self) -> bool {
        *self == Self::default()
    }

    /// The greater of each count.
    pub fn or_more(self, other: Self) -> Self {
        Self { things: self.things.max(other.things), secrets: self.secrets.max(other.secrets) }
    }

    fn plus(self, other: Self) -> Self {
        Self { things: self.things.saturating_add(other.things), secrets: self.secrets.saturating_add(other.secrets) }
    }
}

impl Tally {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// With a run of the level `file`, as far as that has come.
    pub fn with_run(mut self, file: String, run: &Timeline) -> Self {
        let game = run.game();
        let past = run.journal().iter().take_while(|&&(tick, _)| tick <= run.now());
        let deaths = past.filter_map(|(_, event)| event.victim()).filter(|who| game[who.kind].is_player()).count();
        self.time = Ticks(self.time.0.saturating_add(run.now().0));
        self.deaths = self.deaths.saturating_add(deaths as u32);
        let share = Share { found: Found::so_far_in(run.world(), game), all: Found::all_in(&run.start().level, game) };
        self.levels.insert(file, share);
        self
    }

    /// What was found, and what there was, in the levels that were played.
    pub fn found_of_all(&self) -> [Found; 2] {
        let add = |[found, all]: [Found; 2], share: &Share| [found.plus(share.found), all.plus(share.all)];
        self.levels.values().fold(Default::default(), add)
    }
}
