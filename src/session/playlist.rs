//! The levels of a course, and the one that is being played.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::level_map::{Bookmark, Facts};
use super::{LevelId, Library};
use crate::content::Game;
use crate::editor::Template;
use crate::profile::{Adjustment, Belongings, Course};
use crate::sim::Seed;
use crate::timeline::Start;

pub struct Playlist {
    pub(super) library: Box<dyn Library>,
    pub(super) level: LevelId,
    /// What the player brings to this level.
    pub(super) belongings: Option<Belongings>,
    /// For the level map, by each level's place in the campaign.
    pub(super) facts: BTreeMap<usize, Facts>,
    pub(super) bookmark: Option<Bookmark>,
}

impl Playlist {
    pub fn new(library: Box<dyn Library>, course: Course) -> Self {
        Self {
            library,
            level: LevelId { course, index: 0, room: None },
            belongings: None,
            facts: BTreeMap::new(),
            bookmark: None,
        }
    }

    pub fn game(&self) -> &Arc<Game> {
        self.library.game()
    }

    pub(super) fn len(&self) -> usize {
        self.level.course.files(self.game()).len().max(1)
    }

    /// To the last level, if there are fewer, and to the level itself, if the game has no such room.
    pub(super) fn go_to(&mut self, index: usize, room: Option<String>) {
        self.level.index = index.min(self.len() - 1);
        self.level.room = room.filter(|room| self.game().playable_files().any(|file| file == room));
    }

    /// The level that a win leads to. A win in a room that is a later level of the course has won that too.
    pub(super) fn next(&self) -> Option<usize> {
        let files = self.level.course.files(self.game());
        let of_room = files.iter().position(|&file| Some(file) == self.level.room.as_ref());
        let next = self.level.index.max(of_room.unwrap_or(0)) + 1;
        (next < self.len()).then_some(next)
    }

    /// The level's file as the game names it, if the course is one of the game's own.
    pub(super) fn file(&self) -> Option<&String> {
        self.level.course.files(self.game()).get(self.level.index).copied()
    }

    /// Stays on the same level, wherever the game of `library` has that.
    pub(super) fn move_to(&mut self, library: Box<dyn Library>) {
        let index = self.level.course.find_level(self.file(), self.level.index, library.game());
        self.library = library;
        self.facts.clear();
        self.bookmark = None;
        let room = self.level.room.take();
        self.go_to(index, room);
        self.gather_facts();
    }

    pub(super) fn load(&self) -> Result<(Start, Vec<Adjustment>), String> {
        let start = self.library.start(&self.level)?;
        Ok(match &self.belongings {
            Some(belongings) => belongings.brought_into(start),
            None => (start, Vec::new()),
        })
    }

    /// What stands in for a level that cannot be loaded.
    pub(super) fn blank(&self) -> Start {
        let sheet = Template::Gate.sheet(self.game());
        let name = self.library.file_of(&self.level).unwrap_or_default();
        Start::new(self.game().clone(), name, &sheet, Seed::default()).expect("a template has no errors")
    }
}
