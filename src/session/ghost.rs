//! Another run beside this one: an old future or a recording to compare with, or a player's best to race.

use super::edits::catch_up;
use super::{Session, Transport};
use crate::geom::Tick;
use crate::platform::clock::Stopwatch;
use crate::scene::{Art, Moment, Scene};
use crate::sim::Outcome;
use crate::timeline::{Difference, Parting, Recording, Start, Take, Timeline};

/// For a ghost's copies of its world.
const BUDGET_BYTES: usize = 64 << 20;

pub struct Ghost {
    /// In a sentence, as in `the run before its edits`.
    pub name: String,
    pub origin: GhostOrigin,
    pub timeline: Timeline,
    /// With what the two runs were when it was made.
    report: Option<(Extents, Report)>,
}

/// How it came to be the ghost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GhostOrigin {
    /// The user chose it, so nothing else takes its place.
    Chosen,
    /// It came with an edit or with the solver's advice.
    Suggested,
    BestRun,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Extents {
    revision: u64,
    ends: [Tick; 2],
}

pub struct Report {
    pub parting: Parting,
    /// Of this run, and of the ghost's.
    pub endings: [(Tick, Outcome); 2],
    /// On the first tick on which the worlds differ.
    pub differences: Vec<Difference>,
}

/// A run that has just ended, and could be the best of its level.
pub struct FinishedRun {
    /// Its level's file, as the game names it.
    pub level: String,
    pub recording: Recording,
}

impl Session {
    pub fn ghost(&self) -> Option<&Ghost> {
        self.debugger.ghost.as_ref()
    }

    /// `start` is of the same game.
    pub fn set_ghost(&mut self, name: String, start: Start, take: Take, origin: GhostOrigin) {
        let mut timeline = Timeline::awaiting(start, take);
        timeline.set_budget(BUDGET_BYTES);
        self.debugger.ghost = Some(Ghost { name, origin, timeline, report: None });
    }

    pub fn compare_with_future(&mut self, index: usize) {
        let Some(future) = self.timeline.futures().get(index).cloned() else { return };
        let name = format!("the old future from tick {}", future.forked_at);
        self.set_ghost(name, future.start, future.take, GhostOrigin::Chosen);
    }

    pub fn stop_comparing(&mut self) {
        self.debugger.ghost = None;
    }

    /// Whether the ghost's input would play out in this run as it does in its own.
    pub fn can_take_ghosts_keys(&self) -> bool {
        let own = self.timeline.start();
        self.ghost().is_some_and(|ghost| {
            let other = ghost.timeline.start();
            let is_same_start =
                other.seed == own.seed && other.carried == own.carried && other.collected == own.collected;
            is_same_start && own.is_like(other) && ghost.timeline.whole_take() != self.timeline.whole_take()
        })
    }

    /// The run as it was becomes the ghost, unless the user chose that one.
    pub fn take_ghosts_keys(&mut self) {
        if self.can_take_ghosts_keys()
            && let Some(ghost) = self.ghost()
        {
            self.edit_input(ghost.timeline.whole_take().clone());
        }
    }

    /// Does a frame's worth of what an edit or a ghost has left to do. Says whether there is more.
    pub fn keep_up(&mut self) -> bool {
        let watch = Stopwatch::start();
        catch_up(&mut self.timeline, Tick::LAST, watch);
        self.trace_edited_paths();
        let now = self.timeline.now();
        let Some(ghost) = &mut self.debugger.ghost else { return self.timeline.is_behind() };
        // A race needs no more of it than has been run.
        let wanted = if ghost.origin == GhostOrigin::BestRun { now } else { Tick::LAST };
        let other = &mut ghost.timeline;
        catch_up(other, wanted, watch);
        other.seek(other.stride_towards(now));
        let is_behind = (other.is_behind() && other.end() < wanted) || other.now() < now.min(other.end());
        is_behind || self.timeline.is_behind()
    }

    /// It costs some seeks, so there is none while a run catches up, and live play does not renew it.
    pub fn comparison(&mut self) -> Option<&Report> {
        let timeline = &self.timeline;
        let ghost = self.debugger.ghost.as_mut()?;
        if timeline.is_behind() || (ghost.timeline.is_behind() && ghost.origin != GhostOrigin::BestRun) {
            return None;
        }
        let extents = Extents { revision: timeline.revision(), ends: [timeline.end(), ghost.timeline.end()] };
        let is_live = self.playback.transport == Transport::Live && !timeline.world().is_over();
        ghost.report.take_if(|(old, _)| old.revision != extents.revision || (*old != extents && !is_live));
        let (_, report) = ghost.report.get_or_insert_with(|| {
            let parting = timeline.parting_from(&ghost.timeline);
            let differences = timeline.first_differences_from(&ghost.timeline, parting);
            let endings = [timeline, &ghost.timeline].map(|run| (run.end(), run.world_at(run.end()).outcome()));
            (extents, Report { parting, endings, differences })
        });
        Some(report)
    }

    /// After its own end, it stays where that left it.
    pub fn add_ghost(&self, scene: &mut Scene, art: &Art) {
        let Some(Ghost { timeline, .. }) = self.ghost() else { return };
        let still = Moment::still(timeline.game(), &timeline.start().level, timeline.world());
        let blend = if timeline.now() == self.timeline.now() { self.moment().blend } else { 1.0 };
        scene.add_ghost(Moment { previous: timeline.previous(), blend, ..still }, art);
    }

    /// The file of the level whose best run this one could race. It is given once for each run.
    pub fn level_to_race(&mut self) -> Option<String> {
        if std::mem::replace(&mut self.debugger.has_looked_for_best, true) || self.ghost().is_some() {
            return None;
        }
        self.raced_level()
    }

    /// Only a run of one player from a level's own start is raced.
    pub(super) fn raced_level(&self) -> Option<String> {
        let is_from_the_start = self.timeline.start().is_fresh();
        let is_in_a_room = self.level()?.room.is_some();
        if is_from_the_start && !is_in_a_room && !self.is_co_op() && self.online.is_none() {
            self.scored_level()
        } else {
            None
        }
    }

    /// One of a level that has changed since is not shown.
    pub fn race(&mut self, best: Recording) {
        if best.start.is_like(self.timeline.start()) {
            self.set_ghost("your best run".into(), best.start, best.take, GhostOrigin::BestRun);
        }
    }

    pub fn stop_racing(&mut self) {
        self.debugger.ghost.take_if(|ghost| ghost.origin == GhostOrigin::BestRun);
        self.debugger.has_looked_for_best = false;
    }
}
