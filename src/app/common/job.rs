//! Work in the background, as the window uses it.

use std::sync::Arc;
use std::task::Poll;

use crate::platform::jobs::{Job, Wake};
use crate::progress::Progress;

pub const JOB_PANICKED: &str = "The work ended in a fault; standard error says where.";

impl Wake for egui::Context {
    fn wake(&self) {
        self.request_repaint();
    }
}

/// A progress bar for the job in `slot`, if there is one, and a button that cancels it.
pub fn show_job<T: Send + 'static>(ui: &mut egui::Ui, label: &str, slot: &mut Option<Job<T>>) {
    let Some(job) = slot else { return };
    ui.ctx().request_repaint_after_secs(0.1);
    let bar = egui::ProgressBar::new(job.progress().fraction()).text(label).desired_width(170.0);
    ui.horizontal(|ui| {
        ui.add(bar);
        if ui.button("Cancel").clicked() {
            *slot = None;
        }
    });
}

/// A result that is worked out again whenever its input is replaced, by one thread at a time.
pub struct Latest<K, T> {
    running: Option<(Arc<K>, Job<Option<T>>)>,
    done: Option<(Arc<K>, T)>,
}

impl<K, T> Default for Latest<K, T> {
    fn default() -> Self {
        Self { running: None, done: None }
    }
}

impl<K: Send + Sync + 'static, T: Send + 'static> Latest<K, T> {
    /// Takes in finished work, and says whether work on `input` is needed and can start.
    pub fn wants(&mut self, input: &Arc<K>) -> bool {
        if let Some((of, job)) = self.running.as_ref() {
            match job.poll() {
                Poll::Pending if Arc::ptr_eq(of, input) => {}
                Poll::Pending => job.progress().cancel(),
                // Starting again after a panic would only panic again, so the dead job stays until the input changes.
                Poll::Ready(None) if Arc::ptr_eq(of, input) => {}
                Poll::Ready(result) => {
                    if let Some(result) = result.flatten() {
                        self.done = Some((of.clone(), result));
                    }
                    self.running = None;
                }
            }
        }
        self.running.is_none() && self.current(input).is_none()
    }

    /// `work` gives `None` if it was cancelled.
    pub fn start(
        &mut self,
        ctx: &egui::Context,
        input: &Arc<K>,
        work: impl FnOnce(&K, &Progress) -> Option<T> + Send + 'static,
    ) {
        let shared = input.clone();
        self.running = Some((input.clone(), Job::spawn(ctx, move |progress| work(&shared, progress))));
    }

    pub fn finish(&mut self, input: &Arc<K>, result: T) {
        self.done = Some((input.clone(), result));
    }

    pub fn current(&self, input: &Arc<K>) -> Option<&T> {
        self.done.as_ref().filter(|(of, _)| Arc::ptr_eq(of, input)).map(|(_, result)| result)
    }

    /// The newest result, which may be for an earlier input.
    pub fn last(&self) -> Option<&T> {
        self.done.as_ref().map(|(_, result)| result)
    }
}
