//! Where a session gets its game and its levels from.

use std::sync::Arc;

use crate::content::Game;
use crate::platform::random;
use crate::profile::Course;
use crate::sim::Seed;
use crate::timeline::Start;

/// A level of a course, or a room that exits have led to from that level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LevelId {
    pub course: Course,
    pub index: usize,
    /// Its file, as the game names it.
    pub room: Option<String>,
}

pub trait Library: Send {
    fn game(&self) -> &Arc<Game>;

    /// Reads a level anew, so that a saved edit counts from the next try. It fails with words for the player.
    fn start(&self, level: &LevelId) -> Result<Start, String>;

    /// A level's file as the game names it, if it is one of the game's own.
    fn file_of(&self, level: &LevelId) -> Option<String>;
}

/// For a try that was given no seed. It is short enough to read out and type in.
pub fn fresh_seed() -> Seed {
    Seed(u64::from(random::number() % 1_000_000))
}
