//! Notices when another program touches a file.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use notify::{RecommendedWatcher, RecursiveMode, Watcher};

use super::files::link_target;

pub struct Watch {
    touched: Arc<AtomicBool>,
    _watcher: RecommendedWatcher,
}

impl Watch {
    /// Calls `wake` from another thread on each touch. `None` if the system will not watch the file.
    pub fn new(path: &Path, wake: impl Fn() + Send + 'static) -> Option<Self> {
        // Most programs save by renaming over the file, so it is the folder that must be watched.
        let target: PathBuf = link_target(path).ok()?;
        let name = target.file_name()?.to_owned();
        Self::start(target.parent()?, RecursiveMode::NonRecursive, move |path| path.file_name() == Some(&name), wake)
    }

    /// Watches a game's definition, pictures and chunks.
    pub fn game_folder(folder: &Path, wake: impl Fn() + Send + 'static) -> Option<Self> {
        let is_part = |path: &Path| {
            path.extension().is_some_and(|ending| ["toml", "png", "csv", "ftl"].iter().any(|part| ending == *part))
        };
        Self::start(folder, RecursiveMode::Recursive, is_part, wake)
    }

    fn start(
        folder: &Path,
        depth: RecursiveMode,
        counts: impl Fn(&Path) -> bool + Send + 'static,
        wake: impl Fn() + Send + 'static,
    ) -> Option<Self> {
        let touched = Arc::new(AtomicBool::new(false));
        let flag = touched.clone();
        let on_event = move |event: notify::Result<notify::Event>| {
            let is_ours = |event: notify::Event| !event.kind.is_access() && event.paths.iter().any(|path| counts(path));
            if event.is_ok_and(is_ours) {
                flag.store(true, Relaxed);
                wake();
            }
        };
        let mut watcher = notify::recommended_watcher(on_event).ok()?;
        watcher.watch(folder, depth).ok()?;
        Some(Self { touched, _watcher: watcher })
    }

    /// Whether it was touched since this was last asked.
    pub fn was_touched(&self) -> bool {
        self.touched.swap(false, Relaxed)
    }
}
