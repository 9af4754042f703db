//! How a session takes on a game that has changed.

use std::sync::Arc;

use super::campaign::Programme;
use super::{Library, Session};

impl Session {
    /// New numbers are input to the run. Other kinds count from the next try, and a recording keeps its own game.
    pub fn take_on_game(&mut self, library: Box<dyn Library>) {
        let game = library.game().clone();
        if let Programme::Levels(playlist) = &mut self.programme {
            playlist.move_to(library);
        }
        if !self.is_recording() && game != self.tuned_to && game.has_same_cast(&self.tuned_to) {
            self.tuned_to = game.clone();
            self.timeline.tune(game);
        }
    }

    /// Going back to before a change of tuning does not take it back: new ticks have the newest numbers.
    pub(super) fn catch_up_with_tuning(&mut self) {
        // The pointers spare nearly every tick a comparison of the games.
        if self.is_recording() || Arc::ptr_eq(self.timeline.shared_game(), &self.tuned_to) {
            return;
        }
        if *self.timeline.shared_game() == self.tuned_to {
            self.tuned_to = self.timeline.shared_game().clone();
        } else {
            self.timeline.tune(self.tuned_to.clone());
        }
    }
}
