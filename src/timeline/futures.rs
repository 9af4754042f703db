//! The branches of a run that were replaced, and the way back into one.

use super::{Start, Take, Timeline};
use crate::geom::Tick;
use crate::progress::Progress;

const MOST_FUTURES: usize = 32;

/// A future that was replaced by playing on, or poking, in the past.
#[derive(Clone, Debug)]
pub struct Future {
    pub forked_at: Tick,
    pub take: Take,
    /// Tuning on tick 0 changes even this.
    pub start: Start,
}

impl Timeline {
    pub fn futures(&self) -> &[Future] {
        &self.futures
    }

    /// Brings back one of [`Self::futures`], and keeps the present one there in its place.
    ///
    /// It plays a stride at most. If there is more to play, the future stays on the list, at the index that is given.
    pub fn restore(&mut self, index: usize) -> Option<usize> {
        let future = (index < self.futures.len()).then(|| self.futures.remove(index))?;
        let Future { forked_at, take, start } = &future;
        let shared = if start.game == self.start.game { self.history.take.shared_with(take) } else { None };
        if shared != Some(self.whole_take().keys.end()) {
            self.shelve(shared.unwrap_or(Tick::START));
        }
        match shared {
            Some(tick) => {
                self.seek(tick);
                self.forget_after_now();
            }
            None => {
                self.history.origin = start.world();
                self.start = start.clone();
                self.begin_again(take.pokes_at(Tick::START));
            }
        }
        self.follow(take, self.now() + self.stride(), &Progress::default()).expect("nobody else can cancel it");
        if self.now() < take.keys.end() && self.can_play_on() {
            self.futures.push(future);
            return Some(self.futures.len() - 1);
        }
        self.seek(*forked_at);
        if self.end() < take.keys.end() {
            self.edit(take.clone());
        }
        None
    }

    /// Sets aside all that was played after the present tick.
    pub fn fork(&mut self) {
        if self.now() < self.whole_take().keys.end() {
            self.shelve(self.now());
            self.forget_after_now();
        }
    }

    /// Keeps the run as it is now among [`Self::futures`].
    pub fn shelve(&mut self, forked_at: Tick) {
        self.futures.push(Future { forked_at, take: self.whole_take().clone(), start: self.start.clone() });
        if self.futures.len() > MOST_FUTURES {
            self.futures.remove(0);
        }
    }
}
