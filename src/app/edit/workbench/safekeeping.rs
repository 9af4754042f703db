//! Keeps work from being lost: saving, the recovery file, and changes that other programs make to the level's file.

use std::path::Path;
use std::task::Poll;

use super::Workbench;
use crate::app::common::Command;
use crate::app::common::notices::Notices;
use crate::app::common::timer::{RECOVERY_SECONDS, RETRY_SECONDS, Timer};
use crate::app::common::watching::Watching;
use crate::platform::jobs::Job;
use crate::platform::watch::Watch;
use crate::store::{FileError, LevelFile, Origin, OutsideChange, Recovered, Recovery, Rewritten, SaveError};

pub(super) struct Safekeeping {
    file: Option<LevelFile>,
    /// `None` until the first upkeep with this file.
    watching: Option<Watching>,
    outside_change: Option<OutsideChange>,
    recovery: Recovery,
    /// The document's revision in the recovery file.
    kept_revision: Option<u64>,
    keep: Timer,
    saving: Option<Saving>,
}

/// A large level on its way to its file.
struct Saving {
    /// Of the document, when its rows were taken.
    revision: u64,
    job: Job<Result<LevelFile, SaveError>>,
}

impl Safekeeping {
    pub fn new(recovery: Recovery) -> Self {
        Self {
            file: None,
            watching: None,
            outside_change: None,
            recovery,
            kept_revision: None,
            keep: Timer::default(),
            saving: None,
        }
    }

    pub fn start_on(&mut self, file: Option<LevelFile>) {
        if let Some(saving) = self.saving.take() {
            saving.job.wait();
        }
        self.file = file;
        self.watching = None;
        self.outside_change = None;
        self.discard_recovery();
    }

    fn discard_recovery(&mut self) {
        self.recovery.discard();
        self.kept_revision = None;
        self.keep.stop();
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

    /// Like [`Self::save`] for a large level, and says whether it has begun. [`Self::finish_saving`] gives the result.
    pub fn save_in_background(&mut self, ctx: &egui::Context) -> bool {
        let Some(mut file) = self.keeping.file.clone() else { return false };
        if !self.editor.is_large() {
            return false;
        }
        self.editor.cancel_gesture();
        let revision = self.editor.document().revision();
        let sheet = self.editor.document().shared_sheet();
        let job = Job::spawn(ctx, move |_| file.save(&sheet).map(|()| file));
        self.keeping.saving = Some(Saving { revision, job });
        true
    }

    /// The result of a save in the background, if one has ended.
    pub fn poll_saving(&mut self) -> Option<Result<(), SaveError>> {
        let Poll::Ready(written) = self.keeping.saving.as_ref()?.job.poll() else { return None };
        let revision = self.keeping.saving.take()?.revision;
        Some(self.take_written(written, revision))
    }

    /// Waits for a save in the background, if there is one.
    pub fn finish_saving(&mut self) -> Option<Result<(), SaveError>> {
        let Saving { revision, job } = self.keeping.saving.take()?;
        Some(self.take_written(job.wait(), revision))
    }

    fn take_written(&mut self, written: Option<Result<LevelFile, SaveError>>, revision: u64) -> Result<(), SaveError> {
        let written = written.expect("saving gives an error, and does not panic");
        if let Err(SaveError::ChangedOutside) = written {
            self.keeping.outside_change = self.look_at_file();
        }
        self.keeping.file = Some(written?);
        if revision == self.editor.document().revision() && !self.editor.is_in_gesture() {
            self.mark_saved();
        } else {
            self.editor.mark_unsaved();
        }
        Ok(())
    }

    pub fn save_as(&mut self, path: &Path) -> Result<(), FileError> {
        self.editor.cancel_gesture();
        let file = LevelFile::create(path, self.editor.document().sheet())?;
        self.move_to(file);
        self.mark_saved();
        Ok(())
    }

    /// For a built-in level whose game has been copied: from now on it is saved to the copy's file.
    pub fn move_to(&mut self, file: LevelFile) {
        self.origin = Origin::File(file.path().into());
        self.keeping.start_on(Some(file));
    }

    /// For after a rename, which may have rewritten or moved the level's file.
    pub fn follow_file(&mut self, rewritten: &[Rewritten]) {
        if let Some(file) = &mut self.keeping.file {
            file.follow(rewritten);
            self.origin = Origin::File(file.path().into());
            self.keeping.watching = None;
        }
    }

    fn mark_saved(&mut self) {
        self.editor.change(|document| document.mark_saved());
        self.follows_the_game = false;
        self.keeping.outside_change = None;
        self.keeping.discard_recovery();
    }

    /// For when the designer has said that the edits are not wanted.
    pub fn give_up_edits(&mut self) {
        self.mark_saved();
    }

    pub fn recover(&mut self, work: Recovered) {
        let origin =
            if work.name == Origin::Untitled.file_name() { Origin::Untitled } else { Origin::Named(work.name) };
        // Changes to the game may have been recovered since the level was read.
        self.replace(origin, work.file, work.sheet.reread(self.game()));
        self.editor.mark_unsaved();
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
        self.editor.mark_unsaved();
        Some(change)
    }

    fn look_at_file(&self) -> Option<OutsideChange> {
        self.keeping.file.as_ref()?.outside_change(self.editor.document().sheet(), self.game())
    }

    pub fn keep_for_recovery(&mut self) -> Result<(), FileError> {
        let document = self.editor.document();
        let keeping = &mut self.keeping;
        keeping.recovery.keep(&self.origin.file_name(), keeping.file.as_ref(), document.sheet(), document.game())?;
        keeping.kept_revision = Some(document.revision());
        Ok(())
    }

    /// Does what has come due. `may_reload` is false while a play-test relies on the level's lines staying put.
    pub fn upkeep(&mut self, ctx: &egui::Context, may_reload: bool, notices: &mut Notices) {
        self.editor.poll();
        self.finish_pasting(notices);
        if self.keeping.keep.has_run_out(ctx)
            && let Err(error) = self.keep_for_recovery()
        {
            notices.error_once(format!("Unsaved work cannot be kept for recovery, so save often. {error}"));
            self.keeping.keep.start(ctx, RETRY_SECONDS);
        }
        let Some(watching) = &mut self.keeping.watching else { return self.schedule_upkeep(ctx) };
        let has_come_back = ctx.input(|input| input.events.contains(&egui::Event::WindowFocused(true)));
        if has_come_back {
            watching.suspect_a_touch(ctx);
        }
        // Until a save has ended, what it writes would pass for another program's change.
        if may_reload && self.keeping.saving.is_none() && watching.has_settled(ctx) {
            self.keeping.outside_change = self.look_at_file();
            let is_safe = !self.is_modified() && !self.editor.is_in_gesture();
            if is_safe && self.outside_change().is_some_and(|change| change.doubt.is_none()) {
                self.take_theirs();
                let name = self.origin.file_name();
                let undo = Command::Undo.shortcut_text(ctx);
                notices.info(format!("{name} changed on disk, and was reloaded. {undo} undoes that."));
            }
        }
        self.schedule_upkeep(ctx);
    }

    /// Notes what has to be done later, and has the window woken for it.
    pub fn schedule_upkeep(&mut self, ctx: &egui::Context) {
        let document = self.editor.document();
        let keeping = &mut self.keeping;
        if let Some(file) = &keeping.file
            && keeping.watching.is_none()
        {
            keeping.watching = Some(Watching::new(Watch::file(file.path(), ctx)));
        }
        match (document.is_modified(), keeping.kept_revision) {
            (true, kept) if kept != Some(document.revision()) => {
                keeping.keep.start_unless_running(ctx, RECOVERY_SECONDS)
            }
            (false, Some(_)) => keeping.discard_recovery(),
            (false, None) => keeping.keep.stop(),
            (true, _) => {}
        }
    }
}
