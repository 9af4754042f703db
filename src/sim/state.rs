//! What the shared rules keep besides the entities.

use serde::{Deserialize, Serialize};

use super::{EntityId, Seed, Who};
use crate::content::{Game, Kind, KindId, Target, Throw};
use crate::geom::{Length, Pixel, Point, Tick};

/// The map has this many cells each way, whatever the level's size.
pub const MAP_SIDE: usize = 16;

/// All zero in a game that does not use the shared rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LevelState {
    pub carried: Carried,
    /// As of the last save point.
    pub saved: Option<Carried>,
    pub(super) collected_when_saved: usize,
    pub checkpoint: Option<EntityId>,
    pub(super) respawn_at: Point,
    pub(super) next_id: u32,
    pub talk: Option<Talk>,
    pub news: Option<News>,
    /// A key that is only held has no presses of its own, and `up` can be the one that talks.
    pub(super) was_talk_key_down: bool,
    /// Where the exit that ended the level leads.
    pub leaves_for: Option<Target>,
    pub(super) chunks: Chunks,
    /// Of the last magnet that was picked up.
    pub pull: Option<Pull>,
    /// In an endless game. It changes no later tick.
    pub flown: Flown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pull {
    pub magnet: KindId,
    pub until: Tick,
}

/// The two things that an endless game's score is mostly made of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Flown {
    /// In the points that it has scored.
    pub distance: u32,
    pub collected: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Talk {
    pub speaker: Who,
    pub line: u32,
}

/// An item or a save point to tell the player of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct News {
    pub about: KindId,
    pub until: Tick,
}

/// How far an endless game has been laid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Chunks {
    pub seed: Seed,
    pub laid_to: Length,
    pub count: u32,
    pub last: u32,
}

impl LevelState {
    pub(super) fn new_id(&mut self) -> EntityId {
        let id = EntityId(self.next_id);
        self.next_id = self.next_id.saturating_add(1);
        id
    }
}

/// What a player has. It goes by the numbers of one game's kinds, so only a run and its recording may keep it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Carried {
    pub score: u32,
    pub lives: u8,
    pub is_powered: bool,
    /// What the players' full health has grown by.
    #[serde(skip_serializing_if = "is_default")]
    pub extra_health: u8,
    /// A bit for each kind of item that is held, of the first 64 kinds.
    pub(super) items: u64,
    /// Likewise, of the kinds after those.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) later_items: [u64; Game::MOST_ITEM_KINDS / 64 - 1],
    /// For each row of the map, a bit for each cell that has been seen.
    pub seen: [u16; MAP_SIDE],
    /// Where a player who goes on from a save point starts.
    pub resumes_at: Option<Pixel>,
    /// For a player who has come through an exit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub arrival: Option<Arrival>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Arrival {
    pub at: Pixel,
    pub health: u16,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Carried {
    pub fn has(&self, item: KindId) -> bool {
        let word = match item.index() / 64 {
            0 => self.items,
            later => self.later_items.get(later - 1).copied().unwrap_or(0),
        };
        word >> (item.index() % 64) & 1 == 1
    }

    pub fn has_any_item(&self) -> bool {
        self.items != 0 || !is_default(&self.later_items)
    }

    pub fn give(&mut self, item: KindId) {
        if let Some(word) = self.word_of(item) {
            *word |= 1 << (item.index() % 64);
        }
    }

    pub(super) fn take_away(&mut self, item: KindId) {
        if let Some(word) = self.word_of(item) {
            *word &= !(1 << (item.index() % 64));
        }
    }

    fn word_of(&mut self, item: KindId) -> Option<&mut u64> {
        std::iter::once(&mut self.items).chain(&mut self.later_items).nth(item.index() / 64)
    }

    pub fn held_items<'a>(&self, game: &'a Game) -> impl Iterator<Item = &'a Kind> {
        game.kinds().filter(|&(id, kind)| kind.item.is_some() && self.has(id)).map(|(_, kind)| kind)
    }

    pub fn has_named(&self, item: Option<&String>, game: &Game) -> bool {
        item.and_then(|name| game.kind_named(name)).is_some_and(|item| self.has(item))
    }

    pub fn allows(&self, throw: &Throw, game: &Game) -> bool {
        throw.always || self.is_powered || self.has_named(throw.needs.as_ref(), game)
    }

    pub(super) fn add_score(&mut self, points: u32) {
        self.score = self.score.saturating_add(points);
    }

    /// Whether it is neither from a save point nor through an exit.
    pub fn is_fresh_start(&self) -> bool {
        self.resumes_at.is_none() && self.arrival.is_none()
    }

    pub fn has_seen(&self, column: usize, row: usize) -> bool {
        self.seen[row] >> column & 1 == 1
    }
}
