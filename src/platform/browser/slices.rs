//! Jobs on the page's one thread. Each runs for a slice of time, and the browser then suspends it until a frame is drawn.
//!
//! A suspended job keeps its part of the program's one stack, and whatever runs meanwhile uses the part below. That is
//! sound because `res/web/jobs.ts` only ever resumes the job that was suspended last.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use super::page;
use crate::platform::clock::Stopwatch;
use crate::progress::Progress;

const SLICE: Duration = Duration::from_millis(8);

pub const GIVE_WAY: Option<fn()> = Some(give_way);

// It is not bound by wasm-bindgen, since a call through JavaScript cannot be suspended.
#[link(wasm_import_module = "page")]
unsafe extern "C" {
    safe fn pause();
}

struct Waiting {
    progress: Arc<Progress>,
    work: Box<dyn FnOnce()>,
}

thread_local! {
    static WAITING: RefCell<VecDeque<Waiting>> = RefCell::default();
    /// Since the start of this slice. `None` while no job is running.
    static SLICE_SO_FAR: Cell<Option<Stopwatch>> = const { Cell::new(None) };
}

pub fn start(progress: &Arc<Progress>, work: impl FnOnce() + 'static) {
    WAITING.with_borrow_mut(|waiting| waiting.push_back(Waiting { progress: progress.clone(), work: Box::new(work) }));
    page::job_is_waiting();
}

/// The job with this progress, unless that has begun.
pub fn run_now(progress: &Arc<Progress>) {
    let job = WAITING.with_borrow_mut(|waiting| {
        let place = waiting.iter().position(|job| Arc::ptr_eq(&job.progress, progress))?;
        waiting.remove(place)
    });
    if let Some(job) = job {
        (job.work)();
    }
}

/// The page calls this once for each job that was started.
#[unsafe(no_mangle)]
extern "C" fn run_job() {
    if let Some(job) = WAITING.with_borrow_mut(VecDeque::pop_front) {
        SLICE_SO_FAR.set(Some(Stopwatch::start()));
        (job.work)();
        SLICE_SO_FAR.set(None);
    }
}

fn give_way() {
    if SLICE_SO_FAR.get().is_some_and(|slice| slice.elapsed() >= SLICE) {
        SLICE_SO_FAR.set(None);
        pause();
        SLICE_SO_FAR.set(Some(Stopwatch::start()));
    }
}
