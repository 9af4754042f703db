//! Work that runs off the UI thread.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::task::Poll;

use crate::progress::Progress;

/// Dropping it cancels the work.
pub struct Job<T> {
    progress: Arc<Progress>,
    result: Receiver<T>,
}

impl<T: Send + 'static> Job<T> {
    /// The window is woken when `work` ends.
    pub fn spawn(ctx: &egui::Context, work: impl FnOnce(&Progress) -> T + Send + 'static) -> Self {
        let (sender, result) = mpsc::channel();
        let (progress, ctx) = (Arc::new(Progress::default()), ctx.clone());
        let shared = progress.clone();
        std::thread::spawn(move || {
            if sender.send(work(&shared)).is_ok() {
                ctx.request_repaint();
            }
        });
        Self { progress, result }
    }

    /// Ready with `None` if the work panicked.
    pub fn poll(&self) -> Poll<Option<T>> {
        match self.result.try_recv() {
            Err(TryRecvError::Empty) => Poll::Pending,
            ended => Poll::Ready(ended.ok()),
        }
    }

    pub fn fraction(&self) -> f32 {
        self.progress.fraction()
    }

    /// A progress bar and a button. Says whether the user wants the work cancelled.
    pub fn show(&self, ui: &mut egui::Ui, label: &str) -> bool {
        ui.ctx().request_repaint_after_secs(0.1);
        let bar = egui::ProgressBar::new(self.progress.fraction()).text(label).desired_width(170.0);
        ui.horizontal(|ui| {
            ui.add(bar);
            ui.button("Cancel").clicked()
        })
        .inner
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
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
                Poll::Pending => job.progress.cancel(),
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
