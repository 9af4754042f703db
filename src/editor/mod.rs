//! The level editor without its window: a document, its undo history, and what the pointer does to it.

mod arrange;
mod document;
mod edits;
mod gesture;
mod safety;
mod snap;
mod templates;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use arrange::Arrangement;
pub use document::{Document, Edit, Selection};
use gesture::Gesture;
pub use gesture::{Grip, Pointer, Tool};
pub use snap::Snap;
pub use templates::Template;

use crate::content::sheet::{Reading, Sheet};
use crate::content::{Game, Level, Placement, Problem};
use crate::geom::{Point, Rect};
use crate::sim::{Actor, EntityId, Seed, World};

/// The level as it stands, with all that follows from it. Background work shares it.
#[derive(Debug)]
pub struct Snapshot {
    pub level: Level,
    /// Its first tick, with the editor's seed.
    pub world: World,
    pub seed: Seed,
    /// The reader's, in line order, and an unsafe start.
    pub problems: Vec<Problem>,
}

impl Snapshot {
    fn of(sheet: &Sheet, game: &Game, seed: Seed) -> Self {
        let Reading { level, mut problems } = sheet.read(game);
        problems.extend(safety::unsafe_start(&level, game));
        Self { world: World::new(&level, game, seed), level, seed, problems }
    }

    pub fn has_errors(&self) -> bool {
        self.problems.iter().any(Problem::is_error)
    }

    /// The entity that a row of the sheet places.
    pub fn placement(&self, row: usize) -> Option<&Placement> {
        self.level.index_on_line(row as u32 + 1).map(|index| &self.level.entities[index])
    }

    pub fn actor(&self, row: usize) -> Option<&Actor> {
        self.world.actor(EntityId::on_line(row as u32 + 1, &self.level)?)
    }

    /// The rows of the entities that overlap `area`, with their boxes, from the back to the front.
    pub fn rows_in(&self, area: Rect, game: &Game) -> Vec<(usize, Rect)> {
        let row = |id: EntityId| Some(id.line_in(&self.level)? as usize - 1);
        self.world.stacked_in(area, game).into_iter().filter_map(|(who, rect)| Some((row(who.id)?, rect))).collect()
    }

    /// From the front to the back.
    pub fn rows_at(&self, at: Point, game: &Game) -> Vec<usize> {
        self.rows_in(Rect::speck(at), game).into_iter().rev().map(|(row, _)| row).collect()
    }
}

#[derive(Debug)]
pub struct Editor {
    document: Document,
    snapshot: Arc<Snapshot>,
    gesture: Option<Gesture>,
    pub tool: Tool,
}

impl Editor {
    pub fn new(document: Document, seed: Seed) -> Self {
        let snapshot = Arc::new(Snapshot::of(document.sheet(), document.game(), seed));
        Self { document, snapshot, gesture: None, tool: Tool::Select }
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    /// A new one after every change of the level or the seed, so `Arc::ptr_eq` tells whether a result is stale.
    pub fn snapshot(&self) -> &Arc<Snapshot> {
        &self.snapshot
    }

    pub fn set_seed(&mut self, seed: Seed) {
        if seed != self.snapshot.seed {
            self.cancel_gesture();
            self.snapshot = Arc::new(Snapshot::of(self.document.sheet(), self.document.game(), seed));
        }
    }

    pub fn set_game(&mut self, game: Arc<Game>) {
        self.tool = Tool::Select;
        self.change(|document| document.set_game(game));
    }

    /// Changes the document. A gesture that is under way is cancelled first, since it refers to rows as they were.
    pub fn change<T>(&mut self, change: impl FnOnce(&mut Document) -> T) -> T {
        self.gesture = None;
        self.in_gesture(|document| {
            document.withdraw();
            change(document)
        })
    }

    pub fn apply(&mut self, edit: impl FnOnce(&Document) -> Edit) {
        self.change(|document| document.apply(edit(document)));
    }

    /// The next edit is a step of its own, even if it is of the same run as the last.
    pub fn end_run(&mut self) {
        self.document.end_run();
    }

    /// In mid-gesture, this undoes the gesture and nothing more.
    pub fn undo(&mut self) {
        if !self.cancel_gesture() {
            self.change(Document::undo);
        }
    }

    fn in_gesture<T>(&mut self, change: impl FnOnce(&mut Document) -> T) -> T {
        let revision = self.document.revision();
        let result = change(&mut self.document);
        if self.document.revision() != revision {
            self.snapshot = Arc::new(Snapshot::of(self.document.sheet(), self.document.game(), self.snapshot.seed));
        }
        result
    }
}
