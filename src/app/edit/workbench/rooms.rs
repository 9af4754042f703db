//! Whether a game with rooms can be won as a whole, with the level in the editor as it is now.

use std::sync::Arc;

use super::Workbench;
use crate::app::common::job::Latest;
use crate::app::common::open_game::OpenGame;
use crate::editor::Snapshot;
use crate::review::{LevelsTour, Review};
use crate::solve::Tour;

#[derive(Default)]
pub struct Rooms {
    tours: Latest<Snapshot, Vec<LevelsTour>>,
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
            .any(|own| own.has_edited_level && matches!(own.tour, Tour::Won(_)))
    }
}

impl Workbench {
    /// It waits for the level's own verdict, which is wanted sooner.
    pub fn tour_rooms(&mut self, ctx: &egui::Context, open: &OpenGame) {
        let snapshot = self.editor.snapshot();
        let is_due = self.verdict_by_itself().is_some() || snapshot.has_errors();
        if open.package.game.rooms.is_empty() || !self.rooms.tours.wants(snapshot) || !is_due {
            return;
        }
        let edited = Some((self.origin.clone(), self.editor.document().shared_sheet()));
        let review = Review {
            package: open.package.clone(),
            working_folder: open.working_folder.clone(),
            edited,
            seed: snapshot.seed,
        };
        self.rooms.tours.start(ctx, snapshot, move |_, progress| review.tours(progress).ok());
    }
}
