//! The one way to do work in the background.

use std::fmt;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, TryRecvError};
use std::sync::{Arc, Mutex};
use std::task::Poll;
use std::thread;
use std::time::Duration;

use crate::progress::{Cancelled, Progress};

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
        let progress = Arc::new(Progress::default());
        let shared = progress.clone();
        let owner = owner.clone();
        thread::spawn(move || {
            if sender.send(work(&shared)).is_ok() {
                owner.wake();
            }
        });
        Self { progress, result }
    }

    /// Ready with `None` if the work panicked.
    pub fn poll(&self) -> Poll<Option<T>> {
        match self.result.try_recv() {
            Ok(result) => Poll::Ready(Some(result)),
            Err(TryRecvError::Disconnected) => Poll::Ready(None),
            Err(TryRecvError::Empty) => Poll::Pending,
        }
    }

    /// `None` if the work panicked.
    pub fn wait(self) -> Option<T> {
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
    let cores = thread::available_parallelism().map_or(1, usize::from);
    thread::scope(|scope| {
        for _ in 0..cores.min(inputs.len()) {
            scope.spawn(|| {
                while let Some((&input, result)) = next() {
                    *result = work(input);
                    if progress.advance().is_err() {
                        return;
                    }
                }
            });
        }
    });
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
