//! Whether a game with rooms can be won as a whole, with the level in the editor as it is now.

use std::sync::Arc;

use super::Workbench;
use crate::app::common::job::Latest;
use crate::content::Target;
use crate::content::sheet::Sheet;
use crate::editor::Snapshot;
use crate::profile::Belongings;
use crate::progress::{Cancelled, Progress};
use crate::sim::{Seed, World};
use crate::solve::{Tour, tour, ways_out};
use crate::store::{self, Origin, Package};
use crate::timeline::Start;

#[derive(Default)]
pub struct Rooms {
    tours: Latest<Snapshot, Vec<LevelsTour>>,
}

/// From a level of the campaign that has an exit to another.
pub struct LevelsTour {
    pub first: String,
    pub tour: Tour,
    /// Whether the bot came to the level in the editor.
    has_open_level: bool,
}

impl Rooms {
    /// `None` while they are being worked out.
    pub fn tours(&self, snapshot: &Arc<Snapshot>) -> Option<&[LevelsTour]> {
        self.tours.current(snapshot).map(Vec::as_slice)
    }

    pub(super) fn is_on_a_winning_way(&self, snapshot: &Arc<Snapshot>) -> bool {
        self.tours(snapshot)
            .unwrap_or_default()
            .iter()
            .any(|own| own.has_open_level && matches!(own.tour, Tour::Won(_)))
    }
}

impl Workbench {
    /// It waits for the level's own verdict, which is wanted sooner.
    pub fn tour_rooms(&mut self, ctx: &egui::Context, package: &Package) {
        let snapshot = self.editor.snapshot();
        let is_due = self.verdict_by_itself().is_some() || snapshot.has_errors();
        if package.game.rooms.is_empty() || !self.rooms.tours.wants(snapshot) || !is_due {
            return;
        }
        let files = Files {
            package: package.clone(),
            open: self.origin.clone(),
            sheet: self.editor.document().shared_sheet(),
            seed: snapshot.seed,
        };
        self.rooms.tours.start(ctx, snapshot, move |_, progress| files.tours(progress).ok());
    }
}

/// The game's levels, with the editor's in place of its file.
struct Files {
    package: Package,
    open: Origin,
    sheet: Arc<Sheet>,
    seed: Seed,
}

struct Room {
    file: String,
    start: Start,
    brought: Option<Belongings>,
}

impl Files {
    fn is_open(&self, file: &str) -> bool {
        let origin = self.package.origin_of(file, "".as_ref());
        origin == self.open
            || origin.path().zip(self.open.path()).is_some_and(|(own, open)| store::is_same_file(own, open))
    }

    fn enter(&self, file: &str, brought: Option<Belongings>) -> Option<(Room, World)> {
        let on_disk = || self.package.read_level(&self.package.origin_of(file, "".as_ref())).ok().map(Arc::new);
        let sheet = if self.is_open(file) { self.sheet.clone() } else { on_disk()? };
        let mut start = Start::new(self.package.game.clone(), file.into(), &sheet, self.seed).ok()?;
        if let Some(brought) = &brought {
            start = brought.brought_into(start).0;
        }
        let world = start.world();
        Some((Room { file: file.into(), start, brought }, world))
    }

    fn through_exit(&self, left: &Room, end: &World, target: Target) -> Option<(Room, World)> {
        let game = &self.package.game;
        let brought = Belongings::through_exit(target, &left.file, left.brought.as_ref(), end, &left.start, game);
        self.enter(target.level()?, Some(brought))
    }

    fn tours(&self, progress: &Progress) -> Result<Vec<LevelsTour>, Cancelled> {
        let game = &self.package.game;
        let mut tours = Vec::new();
        for first in &game.levels {
            progress.check()?;
            let Some(room) = self.enter(first, None).filter(|(_, world)| !ways_out(world, game).is_empty()) else {
                continue;
            };
            let tour = tour(room, |left, end, target| self.through_exit(left, end, target), game, progress)?;
            let (Tour::Won(way) | Tour::NotWon(way)) = &tour;
            let has_open_level =
                self.is_open(first) || way.iter().filter_map(|to| to.level()).any(|file| self.is_open(file));
            tours.push(LevelsTour { first: first.clone(), tour, has_open_level });
        }
        Ok(tours)
    }
}
