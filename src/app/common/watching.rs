//! Files that another program may change. It may write them in several steps, so they are read once it has stopped.

use super::timer::Timer;
use crate::platform::watch::Watch;

/// Files that were touched have settled once they have been left alone for this long.
const SETTLE_SECONDS: f64 = 0.3;

pub struct Watching {
    /// `None` if there is nothing to watch, or the system will not watch it.
    watch: Option<Watch>,
    settling: Timer,
}

impl Watching {
    pub fn new(watch: Option<Watch>) -> Self {
        Self { watch, settling: Timer::default() }
    }

    /// For a touch that the system may not have told of.
    pub fn suspect_a_touch(&mut self, ctx: &egui::Context) {
        self.settling.start(ctx, SETTLE_SECONDS);
    }

    /// True once after each spell of touches. Until then, this has the window woken for that.
    pub fn has_settled(&mut self, ctx: &egui::Context) -> bool {
        if self.watch.as_mut().is_some_and(Watch::was_touched) {
            self.settling.start(ctx, SETTLE_SECONDS);
        }
        self.settling.has_run_out(ctx)
    }
}
