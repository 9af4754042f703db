//! Editing the keys of a run, with undo.

use std::ops::ControlFlow;
use std::time::Duration;

use super::ghost::GhostOrigin;
use super::{Session, Transport};
use crate::geom::{Point, Tick, Ticks};
use crate::platform::clock::Stopwatch;
use crate::sim::Script;
use crate::timeline::{Take, Timeline};

const FRAME_WORK: Duration = Duration::from_millis(12);
/// The ticks between two looks at the clock.
const LONGEST_SLICE: u32 = 1024;
const MOST_STEPS: usize = 200;
/// The new path is drawn for so long before an edit, and after it.
const PATH_BEFORE: Ticks = Ticks(30);
const PATH_AFTER: Ticks = Ticks(600);

#[derive(Default)]
pub struct Edits {
    undo: Vec<Take>,
    redo: Vec<Take>,
    /// The run as the last edit left it. Once it has been played on, poked or tuned, the steps no longer fit it.
    left_as: Option<Stamp>,
    /// The last tick that the last edit has not changed.
    kept_until: Tick,
    /// Of each player, with the last tick that the run had when it was traced.
    paths: Option<(Tick, Vec<Vec<Point>>)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Stamp {
    revision: u64,
    last_keys: Tick,
}

impl Stamp {
    fn of(timeline: &Timeline) -> Self {
        Self { revision: timeline.revision(), last_keys: timeline.whole_take().keys.end() }
    }
}

/// Simulates `run` towards `tick`, until the frame that began with `watch` has no more time for it.
pub(super) fn catch_up(run: &mut Timeline, tick: Tick, watch: Stopwatch) {
    let slice = Ticks((run.stride().0 / 8).clamp(1, LONGEST_SLICE));
    while run.is_behind() && run.end() < tick {
        run.catch_up(tick.min(run.end() + slice));
        if watch.elapsed() > FRAME_WORK {
            break;
        }
    }
}

impl Session {
    fn edits_fit(&self) -> bool {
        self.debugger.edits.left_as == Some(Stamp::of(&self.timeline))
    }

    /// One step of undo. Before the first of several, the run is kept as an old future, and becomes the ghost.
    pub fn edit_input(&mut self, take: Take) {
        let old = self.timeline.whole_take().clone();
        if take == old {
            return;
        }
        if !self.edits_fit() {
            self.debugger.edits = Edits::default();
            self.keep_the_run_from(old.keys.shared_with(&take.keys));
        }
        let edits = &mut self.debugger.edits;
        edits.undo.push(old);
        edits.undo.drain(..edits.undo.len().saturating_sub(MOST_STEPS));
        edits.redo.clear();
        self.amend_input(take);
    }

    fn keep_the_run_from(&mut self, tick: Tick) {
        self.timeline.shelve(tick);
        if self.ghost().is_none_or(|ghost| ghost.origin != GhostOrigin::Chosen) {
            let start = self.timeline.start().clone();
            let take = self.timeline.whole_take().clone();
            self.set_ghost("the run before its edits".into(), start, take, GhostOrigin::Suggested);
        }
    }

    pub fn edit_keys(&mut self, keys: Script) {
        self.edit_input(self.timeline.whole_take().with_keys(keys));
    }

    /// Changes what the last step made of the input, as a drag does while it lasts.
    pub fn amend_input(&mut self, take: Take) {
        let old = self.timeline.whole_take();
        if take == *old {
            return;
        }
        let edits = &mut self.debugger.edits;
        edits.kept_until = edits.undo.last().unwrap_or(old).keys.shared_with(&take.keys);
        edits.paths = None;
        self.leave_start_screen();
        self.scoring.was_helped = true;
        if !matches!(self.playback.transport, Transport::Replaying(_)) {
            self.set_transport(Transport::Paused);
        }
        self.timeline.edit(take);
        catch_up(&mut self.timeline, Tick::LAST, Stopwatch::start());
        self.debugger.edits.left_as = Some(Stamp::of(&self.timeline));
    }

    pub fn can_undo_input(&self) -> bool {
        self.edits_fit() && !self.debugger.edits.undo.is_empty()
    }

    pub fn can_redo_input(&self) -> bool {
        self.edits_fit() && !self.debugger.edits.redo.is_empty()
    }

    pub fn undo_input(&mut self) {
        if self.edits_fit()
            && let Some(take) = self.debugger.edits.undo.pop()
        {
            self.debugger.edits.redo.push(self.timeline.whole_take().clone());
            self.amend_input(take);
        }
    }

    pub fn redo_input(&mut self) {
        if self.edits_fit()
            && let Some(take) = self.debugger.edits.redo.pop()
        {
            self.debugger.edits.undo.push(self.timeline.whole_take().clone());
            self.amend_input(take);
        }
    }

    /// After this tick or, with a range marked, as many as it has at its start.
    pub fn insert_ticks(&mut self) {
        let [after, last] = self.ticks_to_change();
        self.edit_input(self.timeline.whole_take().with_ticks_inserted(after, after.until(last)));
    }

    /// The next tick, or the marked range.
    pub fn delete_ticks(&mut self) {
        let [after, last] = self.ticks_to_change();
        self.playback.range = None;
        self.edit_input(self.timeline.whole_take().with_ticks_deleted(after, last));
    }

    fn ticks_to_change(&self) -> [Tick; 2] {
        let now = self.timeline.now();
        self.marked_range().unwrap_or([now, now.next()])
    }

    /// Where each player's centre goes round the last edit. There are none once the run has gone on from that.
    pub fn edited_paths(&self) -> &[Vec<Point>] {
        match &self.debugger.edits.paths {
            Some((_, paths)) if self.edits_fit() => paths,
            _ => &[],
        }
    }

    pub(super) fn trace_edited_paths(&mut self) {
        let edits = &self.debugger.edits;
        let timeline = &self.timeline;
        let first = edits.kept_until - PATH_BEFORE;
        let last = (first + PATH_AFTER.min(timeline.stride())).min(timeline.end());
        if !self.edits_fit() || edits.paths.as_ref().is_some_and(|&(traced_to, _)| traced_to == last) {
            return;
        }
        let mut paths = vec![Vec::new(); 2];
        timeline.scan(first, last, |_, world, _| {
            for (path, player) in paths.iter_mut().zip(world.players()) {
                path.push(player.body(timeline.game()).centre());
            }
            // The way back to a checkpoint is no path.
            let is_anyone_dead = world.players().iter().any(|player| player.health == 0);
            if is_anyone_dead { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        self.debugger.edits.paths = Some((last, paths));
    }
}
