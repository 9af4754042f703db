//! Clocks, a count of memory, and the lines of the report.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::AtomicIsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

/// In milliseconds.
pub fn time<T>(work: impl FnOnce() -> T) -> f64 {
    let began = Instant::now();
    let result = std::hint::black_box(work());
    let taken = began.elapsed().as_secs_f64() * 1000.0;
    drop(result);
    taken
}

pub fn median(samples: impl IntoIterator<Item = f64>) -> f64 {
    let mut samples: Vec<f64> = samples.into_iter().collect();
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}

pub fn median_time<T>(times: usize, mut work: impl FnMut() -> T) -> f64 {
    median((0..times).map(|_| time(&mut work)))
}

pub enum Target {
    AtMost(f64),
    /// For a baseline that is to be beaten by this factor.
    Faster(f64),
    None,
}

/// `figure` and `baseline` are in the unit that `work` names, or else in milliseconds.
pub fn report(work: &str, figure: f64, baseline: f64, target: Target) {
    let judged = |is_met: bool| if is_met { "met" } else { "MISSED" };
    let verdict = match target {
        Target::AtMost(most) => {
            format!("{:.2}x, at most {most}x: {}", figure / baseline, judged(figure <= baseline * most))
        }
        Target::Faster(least) => {
            format!("{:.1}x as fast, at least {least}x: {}", baseline / figure, judged(baseline >= figure * least))
        }
        Target::None => format!("{:.2}x", figure / baseline),
    };
    println!("{work:<58} {figure:>10.4} {baseline:>10.3}  {verdict}");
}

static BYTES: AtomicIsize = AtomicIsize::new(0);

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: every call goes to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        BYTES.fetch_add(layout.size() as isize, Relaxed);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        BYTES.fetch_sub(layout.size() as isize, Relaxed);
        unsafe { System.dealloc(pointer, layout) }
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        BYTES.fetch_add(size as isize - layout.size() as isize, Relaxed);
        unsafe { System.realloc(pointer, layout, size) }
    }
}

/// The mebibytes that what `make` gives holds on to.
pub fn memory<T>(make: impl FnOnce() -> T) -> f64 {
    let before = BYTES.load(Relaxed);
    let _held = make();
    (BYTES.load(Relaxed) - before) as f64 / f64::from(1 << 20)
}
