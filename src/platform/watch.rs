//! Notices when another program touches a file or a folder.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use notify::{RecommendedWatcher, RecursiveMode, Watcher};

use super::disk::{link_target, real_path};
use super::jobs::Wake;

pub struct Watch {
    subject: Arc<Subject>,
    _watcher: RecommendedWatcher,
}

/// What the watcher's thread shares.
struct Subject {
    path: PathBuf,
    is_folder: bool,
    /// Of the files that count, in a folder.
    endings: &'static [&'static str],
    was_touched: AtomicBool,
    /// A folder has come or gone, and the system watches a folder itself, not its name.
    must_look_again: AtomicBool,
    wake: Box<dyn Fn() + Send + Sync>,
}

impl Watch {
    /// Wakes `owner` on each touch. `None` if the system will not watch the file.
    pub fn file(path: &Path, owner: &impl Wake) -> Option<Self> {
        Self::new(link_target(path).ok()?, false, &[], owner)
    }

    /// Like [`Self::file`], for every file with one of these endings at any depth of a folder.
    pub fn folder(folder: &Path, endings: &'static [&'static str], owner: &impl Wake) -> Option<Self> {
        Self::new(real_path(folder)?, true, endings, owner)
    }

    fn new(path: PathBuf, is_folder: bool, endings: &'static [&'static str], owner: &impl Wake) -> Option<Self> {
        let owner = owner.clone();
        Self::start(Arc::new(Subject {
            path,
            is_folder,
            endings,
            was_touched: false.into(),
            must_look_again: false.into(),
            wake: Box::new(move || owner.wake()),
        }))
    }

    fn start(subject: Arc<Subject>) -> Option<Self> {
        let shared = subject.clone();
        let on_event = move |event: notify::Result<notify::Event>| {
            if let Ok(event) = event {
                shared.note(&event);
            }
        };
        let mut watcher = notify::recommended_watcher(on_event).ok()?;
        // Most programs save by renaming, and a folder may be deleted and made again. Only the one above sees that.
        let above = subject.path.ancestors().skip(1).find(|folder| folder.is_dir());
        let sees_above = above.is_some_and(|above| watcher.watch(above, RecursiveMode::NonRecursive).is_ok());
        let sees_within = subject.is_folder && watcher.watch(&subject.path, RecursiveMode::Recursive).is_ok();
        (sees_above || sees_within).then_some(Self { subject, _watcher: watcher })
    }

    /// Whether it was touched since this was last asked.
    pub fn was_touched(&mut self) -> bool {
        if self.subject.must_look_again.swap(false, Relaxed)
            && let Some(fresh) = Self::start(self.subject.clone())
        {
            *self = fresh;
        }
        self.subject.was_touched.swap(false, Relaxed)
    }
}

impl Subject {
    fn note(&self, event: &notify::Event) {
        if event.kind.is_access() {
            return;
        }
        for path in &event.paths {
            let is_file_itself = !self.is_folder && *path == self.path;
            let is_within = self.is_folder && path.starts_with(&self.path);
            let leads_to_it = self.path.starts_with(path) && !is_file_itself;
            let is_folder_within = is_within && path.is_dir();
            if leads_to_it || is_folder_within {
                self.must_look_again.store(true, Relaxed);
            }
            if is_file_itself || leads_to_it || is_folder_within || (is_within && self.counts(path)) {
                self.was_touched.store(true, Relaxed);
                (self.wake)();
            }
        }
    }

    fn counts(&self, file: &Path) -> bool {
        file.extension().is_some_and(|ending| self.endings.iter().any(|counted| ending.eq_ignore_ascii_case(counted)))
    }
}
