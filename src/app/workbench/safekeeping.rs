//! Keeps work from being lost: saving, the recovery file, and changes that other programs make to the level's file.

use std::path::Path;

use super::Workbench;
use crate::app::notices::Notices;
use crate::store::{FileError, LevelFile, Origin, OutsideChange, Recovered, Recovery, SaveError, Watch};

/// Unsaved work is written for recovery this long after it was done, at the latest.
const RECOVERY_SECONDS: f64 = 1.0;
/// A file that was touched is read once it has been left alone for this long.
const SETTLE_SECONDS: f64 = 0.3;

pub(super) struct Safekeeping {
    file: Option<LevelFile>,
    /// `None` until it has been tried for this file.
    watch: Option<Option<Watch>>,
    look_at_file_at: Option<f64>,
    outside_change: Option<OutsideChange>,
    recovery: Recovery,
    /// The document's revision in the recovery file.
    kept_revision: Option<u64>,
    keep_at: Option<f64>,
}

impl Safekeeping {
    pub fn new(recovery: Recovery) -> Self {
        Self {
            file: None,
            watch: None,
            look_at_file_at: None,
            outside_change: None,
            recovery,
            kept_revision: None,
            keep_at: None,
        }
    }

    pub fn start_on(&mut self, file: Option<LevelFile>) {
        (self.file, self.watch, self.outside_change) = (file, None, None);
        self.discard_recovery();
    }

    fn discard_recovery(&mut self) {
        self.recovery.discard();
        (self.kept_revision, self.keep_at) = (None, None);
    }
}

impl Workbench {
    /// `None` if the level has no file to be saved to.
    pub fn save(&mut self) -> Option<Result<(), SaveError>> {
        self.editor.cancel_gesture();
        let saved = self.keeping.file.as_mut()?.save(self.editor.document().sheet());
        match saved {
            Ok(()) => self.mark_saved(),
            Err(SaveError::ChangedOutside) => self.keeping.outside_change = self.look_at_file(),
            Err(SaveError::File(_)) => {}
        }
        Some(saved)
    }

    pub fn save_as(&mut self, path: &Path) -> Result<(), FileError> {
        self.editor.cancel_gesture();
        let file = LevelFile::create(path, self.editor.document().sheet())?;
        self.origin = Origin::File(file.path().into());
        self.keeping.start_on(Some(file));
        self.mark_saved();
        Ok(())
    }

    fn mark_saved(&mut self) {
        self.editor.change(|document| document.mark_saved());
        (self.follows_the_game, self.keeping.outside_change) = (false, None);
        self.keeping.discard_recovery();
    }

    /// For when the designer has said that the edits are not wanted.
    pub fn give_up_edits(&mut self) {
        self.mark_saved();
    }

    pub fn recover(&mut self, work: Recovered) {
        let origin =
            if work.name == Origin::Untitled.file_name() { Origin::Untitled } else { Origin::Named(work.name) };
        self.replace(origin, work.file, work.sheet);
        self.editor.change(|document| document.mark_unsaved());
        self.keeping.recovery = work.recovery;
        self.keeping.kept_revision = Some(self.editor.document().revision());
        self.keeping.outside_change = self.look_at_file();
    }

    /// A change to the file that waits for the designer's choice.
    pub fn outside_change(&self) -> Option<&OutsideChange> {
        self.keeping.outside_change.as_ref()
    }

    /// One undo brings the editor's own version back.
    pub fn take_theirs(&mut self) {
        if let Some(sheet) = self.accept_outside_change().and_then(|change| change.sheet) {
            self.editor.apply(|document| document.reload(sheet));
            self.mark_saved();
        }
    }

    pub fn keep_ours(&mut self) {
        self.accept_outside_change();
    }

    fn accept_outside_change(&mut self) -> Option<OutsideChange> {
        let change = self.keeping.outside_change.take()?;
        self.keeping.file.as_mut()?.accept(&change);
        self.editor.change(|document| document.mark_unsaved());
        Some(change)
    }

    fn look_at_file(&self) -> Option<OutsideChange> {
        self.keeping.file.as_ref()?.outside_change(self.editor.document().sheet(), self.game())
    }

    pub fn keep_for_recovery(&mut self) -> Result<(), FileError> {
        let (document, keeping) = (self.editor.document(), &mut self.keeping);
        (keeping.kept_revision, keeping.keep_at) = (Some(document.revision()), None);
        keeping.recovery.keep(&self.origin.file_name(), keeping.file.as_ref(), document.sheet(), document.game())
    }

    /// Does what has come due. `may_reload` is false while a play-test relies on the level's lines staying put.
    pub fn upkeep(&mut self, ctx: &egui::Context, may_reload: bool, notices: &mut Notices) {
        let now = ctx.time();
        if self.keeping.keep_at.is_some_and(|due| due <= now)
            && let Err(error) = self.keep_for_recovery()
        {
            notices.error_once(format!("Unsaved work cannot be kept for recovery, so save often. {error}"));
        }
        let has_come_back = ctx.input(|input| input.events.contains(&egui::Event::WindowFocused(true)));
        if has_come_back || self.keeping.watch.iter().flatten().any(Watch::was_touched) {
            self.keeping.look_at_file_at = Some(now + SETTLE_SECONDS);
        }
        if may_reload && self.keeping.look_at_file_at.take_if(|due| *due <= now).is_some() {
            self.keeping.outside_change = self.look_at_file();
            let is_safe = !self.is_modified() && !self.editor.is_in_gesture();
            if is_safe && self.outside_change().is_some_and(|change| change.doubt.is_none()) {
                self.take_theirs();
                notices.info(format!(
                    "{} changed on disk, and was reloaded. Ctrl+Z undoes that.",
                    self.origin.file_name()
                ));
            }
        }
        self.schedule_upkeep(ctx);
    }

    /// Notes what has to be done later, and has the window woken for it.
    pub fn schedule_upkeep(&mut self, ctx: &egui::Context) {
        let (document, keeping, now) = (self.editor.document(), &mut self.keeping, ctx.time());
        if let (Some(file), None) = (&keeping.file, &keeping.watch) {
            let ctx = ctx.clone();
            keeping.watch = Some(Watch::new(file.path(), move || ctx.request_repaint()));
        }
        match (document.is_modified(), keeping.kept_revision) {
            (true, kept) if kept != Some(document.revision()) => {
                keeping.keep_at = keeping.keep_at.or(Some(now + RECOVERY_SECONDS))
            }
            (false, Some(_)) => keeping.discard_recovery(),
            (false, None) => keeping.keep_at = None,
            (true, _) => {}
        }
        for due in [keeping.keep_at, keeping.look_at_file_at].into_iter().flatten().filter(|&due| due > now) {
            ctx.request_repaint_after_secs((due - now) as f32 + 0.02);
        }
    }
}
