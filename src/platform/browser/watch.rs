//! Notices when a file of the page's disk is written. As on a desktop, the program's own writing counts.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, Weak};

use super::disk;
use super::jobs::Wake;

static SUBJECTS: Mutex<Vec<Weak<Subject>>> = Mutex::new(Vec::new());

struct Subject {
    path: PathBuf,
    was_touched: AtomicBool,
    wake: Box<dyn Fn() + Send + Sync>,
}

pub struct Watch(Arc<Subject>);

impl Watch {
    pub fn file(path: &Path, owner: &impl Wake) -> Option<Self> {
        let owner = owner.clone();
        let wake = Box::new(move || owner.wake());
        let subject = Arc::new(Subject { path: disk::absolute(path), was_touched: false.into(), wake });
        SUBJECTS.lock().ok()?.push(Arc::downgrade(&subject));
        Some(Self(subject))
    }

    /// No other program leaves files there, so any ending counts.
    pub fn folder(folder: &Path, _endings: &'static [&'static str], owner: &impl Wake) -> Option<Self> {
        Self::file(folder, owner)
    }

    pub fn was_touched(&mut self) -> bool {
        self.0.was_touched.swap(false, Relaxed)
    }
}

pub(super) fn note_touch(path: &Path) {
    let Ok(mut subjects) = SUBJECTS.lock() else { return };
    subjects.retain(|subject| subject.strong_count() > 0);
    for subject in subjects.iter().filter_map(Weak::upgrade).filter(|subject| path.starts_with(&subject.path)) {
        subject.was_touched.store(true, Relaxed);
        (subject.wake)();
    }
}
