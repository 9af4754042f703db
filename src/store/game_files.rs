//! A game's levels as they are on disk or in the binary, for a session to play.

use std::path::PathBuf;
use std::sync::Arc;

use super::{FileError, Origin, Package, is_same_file};
use crate::content::Game;
use crate::profile::Course;
use crate::session::{LevelId, Library, fresh_seed};
use crate::sim::Seed;
use crate::timeline::Start;

#[derive(Clone)]
pub struct GameFiles {
    pub package: Package,
    pub working_folder: PathBuf,
    /// `None` for a new one at each try.
    pub seed: Option<Seed>,
}

impl GameFiles {
    pub fn origin_of(&self, level: &LevelId) -> Origin {
        if let Some(room) = &level.room {
            return self.package.origin_of(room, &self.working_folder);
        }
        let mut levels = self.package.levels_of(&level.course, &self.working_folder);
        levels.swap_remove(level.index.min(levels.len() - 1))
    }
}

impl Library for GameFiles {
    fn game(&self) -> &Arc<Game> {
        &self.package.game
    }

    fn start(&self, level: &LevelId) -> Result<Start, String> {
        let origin = self.origin_of(level);
        let sheet = self.package.read_level(&origin).map_err(|error| error.to_string())?;
        let seed = self.seed.unwrap_or_else(fresh_seed);
        Start::new(self.game().clone(), origin.file_name(), &sheet, seed)
            .map_err(|problem| FileError::of_problem(origin.to_string().as_ref(), problem).to_string())
    }

    fn file_of(&self, level: &LevelId) -> Option<String> {
        if level.room.is_some() {
            return level.room.clone();
        }
        let Course::Single(path) = &level.course else {
            return level.course.files(self.game()).get(level.index).map(|&file| file.clone());
        };
        let is_it = |file: &&String| {
            self.package.origin_of(file, &self.working_folder).path().is_some_and(|own| is_same_file(own, path))
        };
        self.game().playable_files().find(is_it).cloned()
    }
}
