//! How far a long piece of work has come, and whether it is still wanted.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

#[derive(Debug, Default)]
pub struct Progress {
    done: AtomicU64,
    total: AtomicU64,
    cancelled: AtomicBool,
    give_way: Option<fn()>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cancelled")]
pub struct Cancelled;

impl Progress {
    /// For work that shares its thread with the window. `give_way` is called at every check.
    pub fn giving_way(give_way: Option<fn()>) -> Self {
        Self { give_way, ..Self::default() }
    }

    pub fn begin(&self, total: u64) {
        self.total.store(total, Relaxed);
        self.done.store(0, Relaxed);
    }

    pub fn advance(&self) -> Result<(), Cancelled> {
        self.done.fetch_add(1, Relaxed);
        self.check()
    }

    pub fn check(&self) -> Result<(), Cancelled> {
        if let Some(give_way) = self.give_way {
            give_way();
        }
        if self.cancelled.load(Relaxed) { Err(Cancelled) } else { Ok(()) }
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    pub fn fraction(&self) -> f32 {
        self.done.load(Relaxed) as f32 / self.total.load(Relaxed).max(1) as f32
    }
}
