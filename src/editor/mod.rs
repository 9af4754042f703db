//! The level editor without its window: a document, its undo history, and what the pointer does to it.

mod arrange;
mod cells;
mod document;
mod easel;
mod edits;
mod gesture;
mod handles;
mod kit;
mod pointer;
mod safety;
mod selection;
mod snap;
mod snapshot;
mod stamp;
mod stroke;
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
pub use handles::{Handle, Knob};
pub use kit::Kit;
pub use pointer::{Grip, Pointer};
pub use selection::Selection;
pub use snap::Snap;
use snapshot::MOST_FOLLOWED_LIVE;
pub use snapshot::Snapshot;
pub use stamp::Stamp;
pub use stroke::{Refusal, Run, Stroke};
pub use templates::Template;
pub use tools::Tool;
use tools::{Hover, InUse};

use crate::content::Game;
use crate::content::making::Rename;
use crate::content::sheet::Shift;
use crate::geom::Pixel;
use crate::platform::jobs::{Job, Polled};
use crate::sim::Seed;

/// A change that the document has, and the snapshot does not have yet.
#[derive(Debug)]
enum Lag {
    Moved(Shift),
    Painted(Stroke),
    /// Rows have come or gone, so those of the snapshot are not the document's.
    Renumbered,
}

#[derive(Debug)]
pub struct Editor {
    document: Document,
    snapshot: Arc<Snapshot>,
    /// After a change to a large level, while it is being made.
    next_snapshot: Option<(Lag, Job<Snapshot>)>,
    gesture: Option<(Gesture, InUse)>,
    hover: Option<Hover>,
    pub kit: Kit,
}

impl Editor {
    pub fn new(document: Document, seed: Seed) -> Self {
        let snapshot = Arc::new(Snapshot::of(document.sheet(), document.game(), seed));
        let kit = Kit::new(document.game());
        Self { document, snapshot, next_snapshot: None, gesture: None, hover: None, kit }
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
        let awaited = self.awaited_shift().map(|shift| (&shift.rows, shift.offset));
        awaited.or_else(|| Some((&**self.document.selection(), self.previewed()?)))
    }

    /// How far the document has moved the selection from where the snapshot still has it.
    pub fn awaited_offset(&self) -> Pixel {
        self.awaited_shift().map(|shift| shift.offset).unwrap_or_default()
    }

    /// Whether a row of the document may be another row in the snapshot.
    pub fn awaits_renumbering(&self) -> bool {
        matches!(self.next_snapshot, Some((Lag::Renumbered, _)))
    }

    /// Whether work on the whole level takes longer than a frame.
    pub fn is_large(&self) -> bool {
        self.snapshot.is_large() || self.document.sheet().rows().len() > MOST_FOLLOWED_LIVE
    }

    fn awaited_shift(&self) -> Option<&Shift> {
        if let Some((Lag::Moved(shift), _)) = &self.next_snapshot { Some(shift) } else { None }
    }

    /// How far the selection has been dragged from where the document has it.
    pub fn previewed(&self) -> Option<Pixel> {
        self.gesture.as_ref()?.0.previewed
    }

    /// Whether the canvas shows a change that the snapshot does not have.
    pub fn is_ahead_of_snapshot(&self) -> bool {
        self.next_snapshot.is_some() || self.previewed().is_some()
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

    /// Waits until the snapshot has every change of the document.
    pub fn catch_up(&mut self) {
        if let Some((_, job)) = self.next_snapshot.take() {
            self.take_on(job.wait());
        }
    }

    fn take_on(&mut self, snapshot: Option<Snapshot>) {
        self.snapshot = Arc::new(snapshot.expect("any sheet has a snapshot"));
        self.next_snapshot = None;
    }

    pub fn set_seed(&mut self, seed: Seed) {
        if seed != self.snapshot.seed {
            self.catch_up();
            self.cancel_gesture();
            self.snapshot = Arc::new(Snapshot::of(self.document.sheet(), self.document.game(), seed));
        }
    }

    pub fn set_game(&mut self, game: Arc<Game>, rename: Option<&Rename>) {
        if !game.has_same_cast(self.document.game()) {
            self.kit = self.kit.for_other_cast(self.document.game(), &game);
        }
        self.hover = None;
        self.change(|document| document.set_game(game, rename));
        self.catch_up();
    }

    /// Changes the document. A gesture that is under way is cancelled first, since it refers to rows as they were.
    pub fn change<T>(&mut self, change: impl FnOnce(&mut Document) -> T) -> T {
        self.gesture = None;
        self.catch_up();
        let revision = self.document.revision();
        let rows = self.document.sheet().rows().len();
        self.document.withdraw();
        let result = change(&mut self.document);
        if self.document.sheet().rows().len() != rows && self.is_large() {
            self.follow_in_background(Lag::Renumbered);
        } else {
            self.follow_changes_since(revision);
        }
        result
    }

    pub fn apply(&mut self, edit: impl FnOnce(&Document) -> Edit) {
        self.change(|document| document.apply(edit(document)));
    }

    /// The next edit is a step of its own, even if it is of the same run as the last.
    pub fn end_run(&mut self) {
        self.document.end_run();
    }

    /// For when no state in the history matches the file. A gesture goes on.
    pub fn mark_unsaved(&mut self) {
        self.document.mark_unsaved();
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
        self.follow_changes_since(revision);
        result
    }

    fn follow_changes_since(&mut self, revision: u64) {
        match (self.document.revision() - revision, self.document.last_shift.take()) {
            (0, _) => {}
            (1, Some(shift)) if self.snapshot.is_large() => self.follow_in_background(Lag::Moved(shift)),
            _ => {
                self.snapshot = Arc::new(Snapshot::of(self.document.sheet(), self.document.game(), self.snapshot.seed))
            }
        }
    }

    fn follow_in_background(&mut self, lag: Lag) {
        let sheet = self.document.shared_sheet();
        let game = self.document.game().clone();
        let seed = self.snapshot.seed;
        self.next_snapshot = Some((lag, Job::spawn(&Polled, move |_| Snapshot::of(&sheet, &game, seed))));
    }
}
