//! The one way to do work in the background.

use std::fmt;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, TryRecvError};
use std::sync::{Arc, Mutex};
use std::task::Poll;
use std::thread;
use std::time::Duration;

#[cfg(browser)]
use super::browser::slices::{GIVE_WAY, start};
use crate::progress::{Cancelled, Progress};

#[cfg(not(browser))]
const GIVE_WAY: Option<fn()> = None;

#[cfg(not(browser))]
fn start(_: &Arc<Progress>, work: impl FnOnce() + Send + 'static) {
    thread::spawn(work);
}

/// Whoever has to be told, from any thread, that there is news.
pub trait Wake: Clone + Send + Sync + 'static {
    fn wake(&self);
}

/// For an owner who looks for the news by itself.
#[derive(Clone)]
pub struct Polled;

impl Wake for Polled {
    fn wake(&self) {}
}

/// Dropping it cancels the work.
pub struct Job<T> {
    progress: Arc<Progress>,
    result: Receiver<T>,
}

impl<T: Send + 'static> Job<T> {
    /// `owner` is woken when `work` ends.
    pub fn spawn(owner: &impl Wake, work: impl FnOnce(&Progress) -> T + Send + 'static) -> Self {
        let (sender, result) = mpsc::channel();
        let progress = Arc::new(Progress::giving_way(GIVE_WAY));
        let shared = progress.clone();
        let owner = owner.clone();
        start(&progress, move || {
            if sender.send(work(&shared)).is_ok() {
                owner.wake();
            }
        });
        Self { progress, result }
    }

    /// One whose result comes from elsewhere, such as the page.
    #[cfg(browser)]
    pub(super) fn awaiting(result: Receiver<T>) -> Self {
        Self { progress: Arc::default(), result }
    }

    /// Ready with `None` if the work panicked.
    pub fn poll(&self) -> Poll<Option<T>> {
        match self.result.try_recv() {
            Ok(result) => Poll::Ready(Some(result)),
            Err(TryRecvError::Disconnected) => Poll::Ready(None),
            Err(TryRecvError::Empty) => Poll::Pending,
        }
    }

    /// `None` if the work panicked. It is only for work that never checks its progress, which a browser cannot pause.
    pub fn wait(self) -> Option<T> {
        #[cfg(browser)]
        super::browser::slices::run_now(&self.progress);
        self.result.recv().ok()
    }

    pub fn progress(&self) -> &Progress {
        &self.progress
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

impl<T> fmt::Debug for Job<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Job").field(&self.progress).finish()
    }
}

/// Does `work` for each input, and gives the results in the inputs' order.
pub fn on_all_cores<I: Copy + Sync, T: Send>(
    inputs: &[I],
    progress: &Progress,
    work: impl Fn(I) -> Result<T, Cancelled> + Sync,
) -> Result<Vec<T>, Cancelled> {
    progress.begin(inputs.len() as u64);
    let mut results: Vec<Result<T, Cancelled>> = inputs.iter().map(|_| Err(Cancelled)).collect();
    let queue = Mutex::new(inputs.iter().zip(&mut results));
    let next = || queue.lock().ok()?.next();
    let work_through_the_queue = || {
        while let Some((&input, result)) = next() {
            *result = work(input);
            if progress.advance().is_err() {
                return;
            }
        }
    };
    // This thread is one of them, and in a browser the only one.
    let cores = thread::available_parallelism().map_or(1, usize::from).min(inputs.len());
    if cores <= 1 {
        work_through_the_queue();
    } else {
        thread::scope(|scope| {
            for _ in 1..cores {
                scope.spawn(work_through_the_queue);
            }
            work_through_the_queue();
        });
    }
    results.into_iter().collect()
}

/// Does `work` here, and meanwhile calls `report` at each `interval`.
pub fn reporting<T>(interval: Duration, report: impl Fn() + Send, work: impl FnOnce() -> T) -> T {
    let (working, ended) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || {
            while ended.recv_timeout(interval) == Err(RecvTimeoutError::Timeout) {
                report();
            }
        });
        let _until_the_work_ends = working;
        work()
    })
}
