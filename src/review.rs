//! What the solver makes of a whole game, level by level and through its rooms.

use std::path::PathBuf;
use std::sync::Arc;

use crate::content::Target;
use crate::content::sheet::Sheet;
use crate::profile::Belongings;
use crate::progress::{Cancelled, Progress};
use crate::sim::{Seed, World};
use crate::solve::{Tour, solve, tour, ways_out};
use crate::store::{FileError, Origin, Package};
use crate::timeline::Start;

pub struct Review {
    pub package: Package,
    pub working_folder: PathBuf,
    /// The level in the editor, which takes the place of its file.
    pub edited: Option<(Origin, Arc<Sheet>)>,
    pub seed: Seed,
}

/// From a level of the campaign that has an exit to another.
pub struct LevelsTour {
    pub first: String,
    pub tour: Tour,
    /// Whether the bot came to the level in the editor.
    pub has_edited_level: bool,
}

struct Room {
    file: String,
    start: Start,
    brought: Option<Belongings>,
}

impl Review {
    fn origin_of(&self, file: &str) -> Origin {
        self.package.origin_of(file, &self.working_folder)
    }

    fn edited_sheet(&self, file: &str) -> Option<&Arc<Sheet>> {
        let (edited, sheet) = self.edited.as_ref()?;
        self.origin_of(file).is_same_level(edited).then_some(sheet)
    }

    fn enter(&self, file: &str, brought: Option<Belongings>) -> Result<(Room, World), FileError> {
        let sheet = match self.edited_sheet(file) {
            Some(sheet) => sheet.clone(),
            None => self.package.read_level(&self.origin_of(file))?.into(),
        };
        let start = Start::new(self.package.game.clone(), file.into(), &sheet, self.seed);
        let mut start = start.map_err(|problem| FileError::of_problem(file.as_ref(), problem))?;
        if let Some(brought) = &brought {
            start = brought.brought_into(start).0;
        }
        let world = start.world();
        Ok((Room { file: file.into(), start, brought }, world))
    }

    fn through_exit(&self, left: &Room, end: &World, target: Target) -> Option<(Room, World)> {
        let game = &self.package.game;
        let brought = Belongings::through_exit(target, &left.file, left.brought.as_ref(), end, &left.start, game);
        self.enter(target.level()?, Some(brought)).ok()
    }

    /// `None` if it has no exit to another level.
    fn tour_from(&self, room: Room, world: World, progress: &Progress) -> Result<Option<Tour>, Cancelled> {
        let game = &self.package.game;
        if ways_out(&world, game).is_empty() {
            return Ok(None);
        }
        tour((room, world), |left, end, target| self.through_exit(left, end, target), game, progress).map(Some)
    }

    pub fn tours(&self, progress: &Progress) -> Result<Vec<LevelsTour>, Cancelled> {
        let mut tours = Vec::new();
        for first in &self.package.game.levels {
            progress.check()?;
            let Ok((room, world)) = self.enter(first, None) else { continue };
            let Some(tour) = self.tour_from(room, world, progress)? else { continue };
            let (Tour::Won(way) | Tour::NotWon(way)) = &tour;
            let mut visited = way.iter().filter_map(|to| to.level()).chain([first.as_str()]);
            let has_edited_level = visited.any(|file| self.edited_sheet(file).is_some());
            tours.push(LevelsTour { first: first.clone(), tour, has_edited_level });
        }
        Ok(tours)
    }

    /// A line for each level that cannot be played, and for each that a player starts in and the bot did not win.
    pub fn warnings(&self, progress: &Progress) -> Result<Vec<String>, Cancelled> {
        let game = &self.package.game;
        let mut warnings = Vec::new();
        for file in game.levels.iter().chain(game.more_levels.iter().map(|level| &level.file)) {
            progress.check()?;
            warnings.extend(self.why_not_won(file, progress)?.map(|why| format!("{file} {why}")));
        }
        for file in &game.rooms {
            progress.check()?;
            if let Err(error) = self.enter(file, None) {
                warnings.push(format!("{file} {}", unplayable(&error)));
            }
        }
        Ok(warnings)
    }

    fn why_not_won(&self, file: &str, progress: &Progress) -> Result<Option<String>, Cancelled> {
        let (room, world) = match self.enter(file, None) {
            Ok(entered) => entered,
            Err(error) => return Ok(Some(unplayable(&error))),
        };
        Ok(match self.tour_from(room, world.clone(), progress)? {
            Some(Tour::Won(_)) => None,
            Some(Tour::NotWon(_)) => Some("was not won: the bot found no way through its rooms to a goal".into()),
            None => {
                let verdict = solve(&world, &self.package.game, progress)?;
                verdict.win().is_none().then(|| format!("was not won on seed {}; it is {verdict}", self.seed))
            }
        })
    }
}

fn unplayable(error: &FileError) -> String {
    format!("cannot be played: {}", error.cause)
}
