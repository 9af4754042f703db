//! Choosing a level of the campaign from its map.

use std::ops::Range;

use super::{LevelId, Playlist, Session, Stage};
use crate::content::Action;
use crate::geom::{Tick, Ticks};
use crate::profile::{Belongings, Best, Course, Found};

/// A longer campaign's map moves along with the player.
const MOST_STOPS: usize = 8;

/// What the map says of a level, whoever plays it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Facts {
    pub par: Option<Ticks>,
    pub all: Found,
}

/// Where a player was when they began to look through the map. Going back there gives back what they had.
pub(super) struct Bookmark {
    pub index: usize,
    belongings: Option<Belongings>,
}

impl Playlist {
    /// The levels that the map has in sight.
    pub(super) fn stops(&self) -> Range<usize> {
        let first = self.level.index.saturating_sub(MOST_STOPS / 2).min(self.len().saturating_sub(MOST_STOPS));
        first..self.len().min(first + MOST_STOPS)
    }

    pub(super) fn has_map(&self) -> bool {
        self.level.course == Course::Campaign && self.len() > 1 && self.game().uses_shared_rules()
    }

    /// Reads the levels in sight that have not been read, and the present one anew.
    pub(super) fn gather_facts(&mut self) {
        if !self.has_map() || self.level.room.is_some() {
            return;
        }
        self.facts.remove(&self.level.index);
        for index in self.stops() {
            if self.facts.contains_key(&index) {
                continue;
            }
            let start = self.library.start(&LevelId { course: Course::Campaign, index, room: None });
            let facts = start
                .map(|start| Facts { par: start.level.properties.par, all: Found::all_in(&start.level, &start.game) });
            self.facts.insert(index, facts.unwrap_or_default());
        }
    }
}

impl Session {
    /// A guest has only the level that is being played.
    pub(super) fn offers_level_map(&self) -> bool {
        self.stage == Stage::StartScreen && !self.is_guest() && self.playlist().is_some_and(Playlist::has_map)
    }

    /// The first level has the title, until an arrow is pressed there.
    pub(super) fn shows_level_map(&self) -> bool {
        self.offers_level_map() && self.playlist().is_some_and(|list| list.level.index > 0 || list.bookmark.is_some())
    }

    /// With help or without, but for its time.
    pub(super) fn record_of(&self, index: usize) -> Option<Best> {
        let file = self.playlist()?.game().levels.get(index)?;
        let [unaided, helped] = [false, true].map(|with_help| self.scoring.standing.best(file, with_help));
        let is_won = unaided != Best::default() || helped != Best::default();
        is_won.then(|| Best { found: unaided.found.or_more(helped.found), ..unaided })
    }

    /// The level after the furthest that has been won, or the one that the player has come to.
    pub(super) fn furthest_open_level(&self) -> usize {
        let Some(list) = self.playlist() else { return 0 };
        let reached = list.bookmark.as_ref().map_or(0, |bookmark| bookmark.index).max(list.level.index);
        let after_a_win = (0..list.len()).rfind(|&index| self.record_of(index).is_some()).map_or(0, |won| won + 1);
        reached.max(after_a_win).min(list.len() - 1)
    }

    pub(super) fn move_on_level_map(&mut self, way: Action) {
        if !self.offers_level_map() {
            return;
        }
        let was_shown = self.shows_level_map();
        let furthest = self.furthest_open_level();
        let Some(list) = self.playlist_mut() else { return };
        let from = list.level.index;
        let bookmark =
            list.bookmark.take().unwrap_or_else(|| Bookmark { index: from, belongings: list.belongings.clone() });
        let to = if way == Action::Left { from.saturating_sub(1) } else { furthest.min(from + 1) };
        if was_shown && to != from {
            let brought = if to == bookmark.index { bookmark.belongings.clone() } else { None };
            self.begin_level_with(to, brought);
        }
        if let Some(list) = self.playlist_mut() {
            list.bookmark = Some(bookmark);
        }
    }
}

/// Whether a time is within a par time.
pub(super) fn meets(time: Option<Tick>, par: Ticks) -> bool {
    time.is_some_and(|time| time <= Tick::START + par)
}
