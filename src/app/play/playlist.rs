//! The levels of a course, and the one that is being played.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::content::Game;
use crate::editor::Template;
use crate::profile::{Adjustment, Belongings, Course};
use crate::sim::Seed;
use crate::store::{FileError, Origin, Package};
use crate::timeline::Start;

pub struct Playlist {
    pub(super) package: Package,
    working_folder: PathBuf,
    levels: Vec<Origin>,
    pub(super) course: Course,
    index: usize,
    /// `None` for a new one at each try.
    seed: Option<Seed>,
    /// What the player brings to this level.
    pub(super) belongings: Option<Belongings>,
}

impl Playlist {
    pub fn new(package: &Package, course: Course, working_folder: &Path, seed: Option<Seed>) -> Self {
        let levels = package.levels_of(&course, working_folder);
        let (package, working_folder) = (package.clone(), working_folder.into());
        Self { package, working_folder, levels, course, index: 0, seed, belongings: None }
    }

    pub fn game(&self) -> &Arc<Game> {
        &self.package.game
    }

    pub(super) fn index(&self) -> usize {
        self.index
    }

    /// To the last level, if there are fewer.
    pub(super) fn go_to(&mut self, index: usize) {
        self.index = index.min(self.levels.len() - 1);
    }

    pub(super) fn has_next(&self) -> bool {
        self.index + 1 < self.levels.len()
    }

    pub(super) fn origin(&self) -> &Origin {
        &self.levels[self.index]
    }

    /// The level's file as the game names it, if it is one of the game's own.
    pub(super) fn file(&self) -> Option<&String> {
        self.course.files(self.game()).get(self.index).copied()
    }

    /// Stays on the same level, wherever `package` has that.
    pub(super) fn move_to(&mut self, package: &Package) {
        let index = self.course.find_level(self.file(), self.index, &package.game);
        self.levels = package.levels_of(&self.course, &self.working_folder);
        self.package = package.clone();
        self.go_to(index);
    }

    /// Reads the level anew, so that a saved edit counts from the next try.
    pub(super) fn load(&self) -> Result<(Start, Vec<Adjustment>), FileError> {
        let origin = self.origin();
        let seed = self.seed.unwrap_or_else(Seed::random);
        let start = Start::new(self.game().clone(), origin.file_name(), &self.package.read_level(origin)?, seed)
            .map_err(|problem| FileError::of_problem(origin.to_string().as_ref(), problem))?;
        Ok(match &self.belongings {
            Some(belongings) => belongings.brought_into(start),
            None => (start, Vec::new()),
        })
    }

    /// What stands in for a level that cannot be loaded.
    pub(super) fn blank(&self) -> Start {
        let sheet = Template::Gate.sheet(self.game());
        Start::new(self.game().clone(), self.origin().file_name(), &sheet, Seed::default())
            .expect("a template has no errors")
    }
}
