//! Progress on standard error.

use std::io::IsTerminal;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use crate::progress::Progress;
use crate::store;

/// Runs `work`, and shows how far it is if it takes a while and someone is watching.
pub fn with_progress<T>(label: &str, work: impl FnOnce(&Progress) -> T) -> T {
    let progress = &Progress::default();
    if !std::io::stderr().is_terminal() {
        return work(progress);
    }
    let (finished, waiting) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            while waiting.recv_timeout(Duration::from_millis(300)) == Err(RecvTimeoutError::Timeout) {
                store::print_progress(&format!("{label}: {:.0}%", progress.fraction() * 100.0));
            }
            store::print_progress(&" ".repeat(label.len() + 6));
        });
        let _ends_the_display = finished;
        work(progress)
    })
}
