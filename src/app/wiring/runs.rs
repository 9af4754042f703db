//! Recordings and GIFs of a run.

use std::path::{Path, PathBuf};

use crate::app::App;
use crate::app::common::command::Beginning;
use crate::app::play::clip::Clip;
use crate::app::shell::dialogs::Dialog;
use crate::app::shell::files::{Opened, Purpose, take_result};
use crate::app::shell::loss::{Loss, Pending};
use crate::content::{Words, quoted};
use crate::platform::jobs::Job;
use crate::progress::Cancelled;
use crate::session::Session;
use crate::sim::Script;
use crate::store::{self, Package};
use crate::timeline::{Recording, Start, Timeline};

impl App {
    /// With a command that waits, it is for the recording that this would drop, and not for a play-test before it.
    pub(super) fn choose_recording_file(&mut self, then: Option<Pending>, ctx: &egui::Context) {
        let play = if then.is_some() { self.main_play() } else { &self.play };
        self.choose_file(Purpose::SaveRecording(Recording::of(play.timeline()).into(), then), ctx);
    }

    pub(super) fn save_recording(
        &mut self,
        path: &Path,
        recording: &Recording,
        then: Option<Pending>,
        ctx: &egui::Context,
    ) {
        if let Err(error) = store::write_recording(path, recording) {
            return self.notices.error(format!("The recording was not saved. {error}"));
        }
        self.notices.info(format!("Saved the recording as {}", path.display()));
        self.waiting_play.as_mut().unwrap_or(&mut self.play).note_saved(recording);
        self.go_on(then, ctx);
    }

    pub(super) fn open_recording(&mut self, path: PathBuf, ctx: &egui::Context) {
        self.watch_recording(move || store::read_recording(&path).map_err(|error| error.to_string()), ctx);
    }

    pub(super) fn reopen_previous_run(&mut self, ctx: &egui::Context) {
        if let Some(recording) = self.play.debugger.previous_run().cloned() {
            self.watch_recording(move || Ok(recording), ctx);
        }
    }

    fn watch_recording(
        &mut self,
        fetch: impl FnOnce() -> Result<Recording, String> + Send + 'static,
        ctx: &egui::Context,
    ) {
        self.files.opening = Some(Job::spawn(ctx, move |progress| {
            let (timeline, diverges_at) = fetch()?.open(progress).map_err(|error: Cancelled| error.to_string())?;
            Ok(Opened { play: Session::of_recording(timeline), diverges_at })
        }));
    }

    /// Opens a bot's run of the edited level on the timeline.
    pub(super) fn watch_keys(&mut self, start: Start, keys: Script, ctx: &egui::Context) {
        self.files.opening = Some(Job::spawn(ctx, move |progress| {
            let timeline = Timeline::of_take(start, &keys.into(), progress).map_err(|error| error.to_string())?;
            Ok(Opened { play: Session::of_bot(timeline), diverges_at: None })
        }));
    }

    pub(super) fn finish_opening(&mut self, ctx: &egui::Context) {
        let Opened { play, diverges_at } = match take_result(&mut self.files.opening) {
            Some(Ok(opened)) => opened,
            Some(Err(cause)) => {
                self.files.opens_on = None;
                return self.notices.error(cause);
            }
            None => return,
        };
        let opens_on = self.files.opens_on.take();
        let name = &play.timeline().game().name;
        if *name != self.game.package.game.name {
            // A recording has its game's numbers, but not its pictures.
            let folders = self.settings.game_folders.clone().into_iter().chain(self.folders.games_received());
            let others = folders.filter_map(|folder| Package::open(&folder).ok());
            match Package::built_in().chain(others).find(|package| package.game.name == *name) {
                Some(package) if !self.workbench.is_modified() && !self.game.is_modified() => {
                    if !self.switch_game(package.source(), Beginning::Campaign, ctx) {
                        return;
                    }
                }
                _ => {
                    let name = quoted(name);
                    return self
                        .notices
                        .error(format!("This is a recording of the game {name}. Choose that game first (F4)."));
                }
            }
        }
        // A play-test gives the game back when it ends. A recording has no end, so the game is saved.
        if !play.is_test() && !self.keep_progress() {
            return;
        }
        self.show_play(play);
        if let Some(tick) = opens_on {
            self.play.go_to(tick);
        }
        if let Some(tick) = diverges_at {
            self.play.go_to(tick);
            self.notices.error(format!("The replay diverges from the recording at tick {tick}, which is shown."));
        }
    }

    /// There is one export at a time. If another is under way, the user is told so.
    pub(super) fn may_export(&mut self) -> bool {
        let is_busy = self.files.exporting.is_some();
        if is_busy {
            self.notices.info("An export is under way already.");
        }
        !is_busy
    }

    pub(super) fn choose_gif_file(&mut self, ctx: &egui::Context) {
        if !self.may_export() {
            return;
        }
        self.choose_file(Purpose::ExportGif(Clip::of(&self.play).into()), ctx);
    }

    pub(super) fn export_gif(&mut self, path: PathBuf, clip: Clip, ctx: &egui::Context) {
        // A picture has only our own font, so its text is in the fallback language.
        let words = Words::new(self.user.languages()[0].clone());
        let art = self.game.art().clone();
        let words = self.user.keymap().prompting(words, self.play.first_seat());
        self.files.exporting = Some(Job::spawn(ctx, move |progress| {
            clip.write_gif(&path, &art, &words, progress)?;
            Ok(path)
        }));
    }

    pub(super) fn finish_exporting(&mut self) {
        match take_result(&mut self.files.exporting) {
            Some(Ok(path)) => self.notices.info(format!("Exported {}", path.display())),
            Some(Err(cause)) => {
                // A quit that was waiting for it is called off, so that this is seen.
                self.dialog.take_if(|dialog| matches!(dialog, Dialog::Loss(pending) if pending.loss == Loss::Export));
                self.notices.error(cause);
            }
            None => {}
        }
    }
}
