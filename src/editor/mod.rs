//! The level editor without its window: a document, its undo history, and what the pointer does to it.

mod arrange;
mod document;
mod edits;
mod gesture;
mod pointer;
mod safety;
mod selection;
mod snap;
mod templates;
#[cfg(test)]
mod tests;
mod tools;

use std::sync::Arc;
use std::task::Poll;

pub use arrange::Arrangement;
use bit_set::BitSet;
pub use document::{Document, Edit};
use gesture::Gesture;
pub use pointer::{Grip, Pointer};
pub use selection::Selection;
pub use snap::Snap;
pub use templates::Template;
pub use tools::Tool;

use crate::content::sheet::{Reading, Sheet, Shift};
use crate::content::{Game, Level, Placement, Problem, advice};
use crate::geom::{Pixel, Point, Rect};
use crate::platform::jobs::{Job, Polled};
use crate::sim::{Actor, EntityId, Seed, World};

/// With more entities than this, a snapshot takes too long to be made for each step of a drag.
const MOST_FOLLOWED_LIVE: usize = 4000;

/// The level as it stands, with all that follows from it. Background work shares it.
#[derive(Debug)]
pub struct Snapshot {
    pub level: Level,
    /// Its first tick, with the editor's seed.
    pub world: World,
    pub seed: Seed,
    /// The reader's, in line order, then an unsafe start and other advice.
    pub problems: Vec<Problem>,
    has_errors: bool,
}

impl Snapshot {
    fn of(sheet: &Sheet, game: &Game, seed: Seed) -> Self {
        let Reading { level, mut problems } = sheet.read(game);
        problems.extend(safety::unsafe_start(&level, game));
        problems.extend(advice(&level, game));
        let world = World::new(&level, game, seed);
        // The canvas may want them all in order, and this need not be its thread.
        world.for_stacked_obstacles(level.area(game), game, |_, _| {});
        world.index_enemies(game);
        Self { has_errors: problems.iter().any(Problem::is_error), world, level, seed, problems }
    }

    pub fn has_errors(&self) -> bool {
        self.has_errors
    }

    /// The entity that a row of the sheet places.
    pub fn placement(&self, row: usize) -> Option<&Placement> {
        self.level.index_on_line(row as u32 + 1).map(|index| &self.level.entities[index])
    }

    /// The ids of the entities on `rows`.
    pub fn entities_on(&self, rows: &BitSet) -> BitSet {
        // This runs on every frame of a drag, and a bit at a time would take as long as the drawing.
        let byte = |eight: &[Placement]| {
            let bits = eight.iter().map(|entity| u8::from(rows.contains(entity.line as usize - 1)));
            bits.fold(0, |byte, bit| byte << 1 | bit) << (8 - eight.len())
        };
        BitSet::from_bytes(&self.level.entities.chunks(8).map(byte).collect::<Vec<u8>>())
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
    /// In a large level, the snapshot after a move while it is being made. The old one is `Shift` behind.
    next_snapshot: Option<(Shift, Job<Snapshot>)>,
    gesture: Option<Gesture>,
    pub tool: Tool,
}

impl Editor {
    pub fn new(document: Document, seed: Seed) -> Self {
        let snapshot = Arc::new(Snapshot::of(document.sheet(), document.game(), seed));
        Self { document, snapshot, next_snapshot: None, gesture: None, tool: Tool::Select }
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    /// A new one after every change of the level or the seed, so `Arc::ptr_eq` tells whether a result is stale.
    pub fn snapshot(&self) -> &Arc<Snapshot> {
        &self.snapshot
    }

    /// The rows that are not yet where the snapshot has them, and by how much. Only a large level has any.
    pub fn displacement(&self) -> Option<(&BitSet, Pixel)> {
        let awaited = self.next_snapshot.as_ref().map(|(shift, _)| (&shift.rows, shift.offset));
        awaited.or_else(|| Some((&**self.document.selection(), self.previewed()?)))
    }

    /// How far the document has moved the selection from where the snapshot still has it.
    pub fn awaited_offset(&self) -> Pixel {
        self.next_snapshot.as_ref().map(|(shift, _)| shift.offset).unwrap_or_default()
    }

    /// How far the selection has been dragged from where the document has it.
    pub fn previewed(&self) -> Option<Pixel> {
        self.gesture.as_ref()?.previewed
    }

    /// Takes in a snapshot that has been made meanwhile, and says whether one is still awaited.
    pub fn poll(&mut self) -> bool {
        if let Some((_, job)) = &self.next_snapshot
            && let Poll::Ready(snapshot) = job.poll()
        {
            self.take_on(snapshot);
        }
        self.next_snapshot.is_some()
    }

    fn catch_up(&mut self) {
        if let Some((_, job)) = self.next_snapshot.take() {
            self.take_on(job.wait());
        }
    }

    fn take_on(&mut self, snapshot: Option<Snapshot>) {
        self.snapshot = Arc::new(snapshot.expect("any sheet has a snapshot"));
        self.next_snapshot = None;
    }

    fn is_large(&self) -> bool {
        self.snapshot.level.entities.len() > MOST_FOLLOWED_LIVE
    }

    pub fn set_seed(&mut self, seed: Seed) {
        if seed != self.snapshot.seed {
            self.catch_up();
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
        self.change_keeping_gesture(|document| {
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

    fn change_keeping_gesture<T>(&mut self, change: impl FnOnce(&mut Document) -> T) -> T {
        self.catch_up();
        let revision = self.document.revision();
        let result = change(&mut self.document);
        let sheet = self.document.shared_sheet();
        let game = self.document.game().clone();
        let seed = self.snapshot.seed;
        let snapshot = move || Snapshot::of(&sheet, &game, seed);
        match (self.document.revision() - revision, self.document.last_shift.take()) {
            (0, _) => {}
            (1, Some(shift)) if self.is_large() => {
                self.next_snapshot = Some((shift, Job::spawn(&Polled, move |_| snapshot())))
            }
            _ => self.snapshot = Arc::new(snapshot()),
        }
        result
    }
}
