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

/// Where frames are slow, slices are longer, or the work would hardly move.
const SHORTEST_SLICE: Duration = Duration::from_millis(8);
const LONGEST_SLICE: Duration = Duration::from_millis(60);

pub const GIVE_WAY: Option<fn()> = Some(give_way);

// It is not bound by wasm-bindgen, since a call through JavaScript cannot be suspended.
#[link(wasm_import_module = "page")]
unsafe extern "C" {
    safe fn pause();
}

#[derive(Clone, Copy)]
struct Slice {
    so_far: Stopwatch,
    length: Duration,
}

fn begin_slice(length: Duration) {
    SLICE.set(Some(Slice { so_far: Stopwatch::start(), length: length.clamp(SHORTEST_SLICE, LONGEST_SLICE) }));
}

struct Waiting {
    progress: Arc<Progress>,
    work: Box<dyn FnOnce()>,
}

thread_local! {
    static WAITING: RefCell<VecDeque<Waiting>> = RefCell::default();
    /// `None` while no job is running.
    static SLICE: Cell<Option<Slice>> = const { Cell::new(None) };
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
        begin_slice(SHORTEST_SLICE);
        (job.work)();
        SLICE.set(None);
    }
}

fn give_way() {
    if SLICE.get().is_some_and(|slice| slice.so_far.elapsed() >= slice.length) {
        SLICE.set(None);
        let paused = Stopwatch::start();
        pause();
        begin_slice(paused.elapsed() / 2);
    }
}
