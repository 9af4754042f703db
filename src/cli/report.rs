//! Progress on standard error.

use std::time::Duration;

use crate::platform::{jobs, terminal};
use crate::progress::Progress;
use crate::store;

const INTERVAL: Duration = Duration::from_millis(300);

/// Runs `work`, and shows how far it is if it takes a while and someone is watching.
pub fn with_progress<T>(label: &str, work: impl FnOnce(&Progress) -> T) -> T {
    let progress = &Progress::default();
    if !terminal::is_watched() {
        return work(progress);
    }
    let report = || store::print_progress(&format!("{label}: {:.0}%", progress.fraction() * 100.0));
    let result = jobs::reporting(INTERVAL, report, || work(progress));
    store::print_progress(&" ".repeat(label.len() + ": 100%".len()));
    result
}
