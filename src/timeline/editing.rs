//! Changing the input of a run. The later input stays, and the run is simulated again from the first tick that differs.

use super::{MOST_LOG_LINES, Start, Take, Timeline};
use crate::geom::Tick;
use crate::sim::World;

/// Input that has not been simulated: for want of time so far, or because the level ends before it.
#[derive(Clone, Debug)]
pub(super) struct Ahead {
    /// All of it, from tick 0.
    pub take: Take,
    /// On the last tick that has been simulated.
    last: World,
    /// The tick that was shown before the edit, which is shown again once the run has it.
    pub stand_on: Option<Tick>,
}

impl Timeline {
    /// A run of which nothing has been simulated yet.
    pub fn awaiting(start: Start, take: Take) -> Self {
        let mut timeline = Self::new(start);
        timeline.edit(take);
        timeline
    }

    /// All the input, whether or not the run has come to it.
    pub fn whole_take(&self) -> &Take {
        self.ahead.as_ref().map_or(&self.history.take, |ahead| &ahead.take)
    }

    /// Gives the run other input. [`Self::catch_up`] then simulates that.
    pub fn edit(&mut self, take: Take) {
        let stand_on = self.ahead.as_ref().and_then(|ahead| ahead.stand_on).unwrap_or(self.now());
        match self.history.take.shared_with(&take) {
            Some(shared) => {
                self.seek(self.now().min(shared));
                self.history.truncate(shared);
                self.revision += 1;
            }
            None => self.begin_again(take.pokes_at(Tick::START)),
        }
        let goes_on = self.end() < take.keys.end();
        self.ahead = goes_on.then(|| Ahead { take, last: self.world_at(self.end()), stand_on: Some(stand_on) });
    }

    /// Whether there is input that could be simulated, and has not been yet.
    pub fn is_behind(&self) -> bool {
        self.ahead.as_ref().is_some_and(|ahead| !ahead.last.is_over() && self.history.journal.len() < MOST_LOG_LINES)
    }

    /// Does a frame's worth of work, and goes no further than `tick`.
    pub fn catch_up(&mut self, tick: Tick) {
        if !self.is_behind() || self.end() >= tick {
            return;
        }
        let until = tick.min(self.end() + self.stride());
        let Some(mut ahead) = self.ahead.take() else { return };
        let until = until.min(ahead.take.keys.end());
        let mut events = Vec::new();
        while ahead.last.tick() < until && !ahead.last.is_over() && self.history.journal.len() < MOST_LOG_LINES {
            ahead.take.advance(&mut ahead.last, &self.start.game, &mut events);
            self.history.note(&ahead.last, &events);
            if ahead.last.tick().0.is_multiple_of(self.keyframe_interval().0) {
                self.fit_budget();
            }
        }
        self.history.take.clone_from(&ahead.take);
        self.history.take.truncate(ahead.last.tick());

        let is_done = self.end() == ahead.take.keys.end();
        if let Some(tick) = ahead.stand_on.filter(|&tick| tick <= self.end() || is_done || ahead.last.is_over()) {
            self.seek(tick);
        }
        if !is_done {
            self.ahead = Some(ahead);
        }
    }
}
