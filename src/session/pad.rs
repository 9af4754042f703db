//! Collects key events between ticks into the controls of the next one.

use crate::content::{Action, Actions};
use crate::sim::Controls;

/// Enough for the timescale to go from one end to the other while the game is paused.
const MOST_WAITING: u8 = 6;

#[derive(Debug, Default)]
pub struct Pad {
    held: Actions,
    /// For each action, the presses that no tick has seen yet.
    waiting: [u8; Action::COUNT],
}

impl Pad {
    pub fn press(&mut self, action: Action) {
        let waiting = &mut self.waiting[action as usize];
        *waiting = if matches!(action, Action::Faster | Action::Slower) { (*waiting + 1).min(MOST_WAITING) } else { 1 };
        self.hold(action);
    }

    /// For a key that repeats: it is down, but this is no new press.
    pub fn hold(&mut self, action: Action) {
        self.held.insert(action);
    }

    pub fn release(&mut self, action: Action) {
        self.held.remove(action);
    }

    /// Presses that are waiting stay, since they were made while the game had the keyboard.
    pub fn release_all(&mut self) {
        self.held = Actions::default();
    }

    /// A key that went down and up again since the last tick counts as held for this one.
    pub fn peek(&self) -> Controls {
        let held = Controls::default().holding_all(self.held);
        Actions::all().iter().filter(|&action| self.waiting[action as usize] > 0).fold(held, Controls::pressing)
    }

    pub fn take(&mut self) -> Controls {
        let controls = self.peek();
        self.waiting = self.waiting.map(|presses| presses.saturating_sub(1));
        controls
    }
}
