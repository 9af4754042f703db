//! Notices when another program touches a file or a game's folder.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use notify::{RecommendedWatcher, RecursiveMode, Watcher};

use super::files::link_target;

pub struct Watch {
    subject: Arc<Subject>,
    _watcher: RecommendedWatcher,
}

/// What the watcher's thread shares.
struct Subject {
    path: PathBuf,
    is_folder: bool,
    was_touched: AtomicBool,
    /// A folder has come or gone, and the system watches a folder itself, not its name.
    must_look_again: AtomicBool,
    wake: Box<dyn Fn() + Send + Sync>,
}

impl Watch {
    /// Calls `wake` from another thread on each touch. `None` if the system will not watch the file.
    pub fn file(path: &Path, wake: impl Fn() + Send + Sync + 'static) -> Option<Self> {
        Self::new(link_target(path).ok()?, false, Box::new(wake))
    }

    /// Watches a game's definition, pictures, levels and languages.
    pub fn game_folder(folder: &Path, wake: impl Fn() + Send + Sync + 'static) -> Option<Self> {
        Self::new(std::fs::canonicalize(folder).ok()?, true, Box::new(wake))
    }

    fn new(path: PathBuf, is_folder: bool, wake: Box<dyn Fn() + Send + Sync>) -> Option<Self> {
        let subject = Subject { path, is_folder, was_touched: false.into(), must_look_again: false.into(), wake };
        Self::start(Arc::new(subject))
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
            if is_file_itself || leads_to_it || is_folder_within || (is_within && is_part_of_game(path)) {
                self.was_touched.store(true, Relaxed);
                (self.wake)();
            }
        }
    }
}

fn is_part_of_game(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ["toml", "png", "csv", "ftl"].iter().any(|part| ending == *part))
}
