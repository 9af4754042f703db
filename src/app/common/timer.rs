//! Things that are to be done a little later, whether or not the window is shown by then.

use egui::Id;

/// What could not be written, as on a full disk, is tried again after this long.
pub const RETRY_SECONDS: f64 = 5.0;
/// Unsaved work is written for recovery this long after it was done, at the latest.
pub const RECOVERY_SECONDS: f64 = 0.5;
/// So that a frame which comes a moment early does not have to ask for another.
const SLACK_SECONDS: f64 = 0.02;

/// egui's own time stands still while the window is hidden. eframe still tells it, through `raw_input_hook`.
pub fn note_time(ctx: &egui::Context, seconds: f64) {
    ctx.data_mut(|data| data.insert_temp(Id::unique("time"), seconds));
}

/// In seconds since the window opened.
pub fn now(ctx: &egui::Context) -> f64 {
    let told: Option<f64> = ctx.data(|data| data.get_temp(Id::unique("time")));
    told.unwrap_or(0.0).max(ctx.time())
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Timer {
    due: Option<f64>,
}

impl Timer {
    /// Begins again if it is running.
    pub fn start(&mut self, ctx: &egui::Context, seconds: f64) {
        self.due = Some(now(ctx) + seconds);
        self.wake_when_due(ctx);
    }

    pub fn start_unless_running(&mut self, ctx: &egui::Context, seconds: f64) {
        if self.due.is_none() {
            self.start(ctx, seconds);
        }
    }

    pub fn stop(&mut self) {
        self.due = None;
    }

    /// Whether it has been started, and its time is not up.
    pub fn is_running(&self, ctx: &egui::Context) -> bool {
        self.due.is_some_and(|due| now(ctx) < due)
    }

    /// True once, when its time is up. Until then, this has the window woken for that.
    pub fn has_run_out(&mut self, ctx: &egui::Context) -> bool {
        if self.is_running(ctx) {
            self.wake_when_due(ctx);
            return false;
        }
        self.due.take().is_some()
    }

    fn wake_when_due(&self, ctx: &egui::Context) {
        if let Some(due) = self.due {
            ctx.request_repaint_after_secs((due - now(ctx) + SLACK_SECONDS) as f32);
        }
    }
}
