//! Other runs beside the one that is played: the solver's, a recording, and the player's best.

use std::path::PathBuf;

use crate::app::App;
use crate::app::common::{Mode, Panel};
use crate::app::play::advice::Question;
use crate::app::shell::files::take_result;
use crate::content::quoted;
use crate::platform::jobs::Job;
use crate::session::{FinishedRun, GhostOrigin, Transport};
use crate::store;

impl App {
    pub(super) fn ask_the_solver(&mut self, question: Option<Question>, ctx: &egui::Context) {
        let Some(question) = question else { return };
        self.play.set_transport(Transport::Paused);
        self.files.advising =
            Some(Job::spawn(ctx, |progress| question.answer(progress).map_err(|error| error.to_string())));
    }

    pub(super) fn finish_advising(&mut self) {
        match take_result(&mut self.files.advising) {
            Some(Ok(advice)) => self.notices.info(advice.apply(&mut self.play)),
            Some(Err(cause)) => self.notices.error(cause),
            None => {}
        }
    }

    pub(super) fn read_ghost(&mut self, path: PathBuf, ctx: &egui::Context) {
        let name = path.file_name().unwrap_or_default().display().to_string();
        self.files.reading_ghost = Some(Job::spawn(ctx, move |_| {
            Ok((name, store::read_recording(&path).map_err(|error| error.to_string())?))
        }));
    }

    pub(super) fn finish_reading_ghost(&mut self) {
        let (name, recording) = match take_result(&mut self.files.reading_ghost) {
            Some(Ok(read)) => read,
            Some(Err(cause)) => return self.notices.error(cause),
            None => return,
        };
        let own = self.play.timeline().start();
        if recording.start.game.name != own.game.name {
            let game = quoted(&recording.start.game.name);
            return self.notices.error(format!("{name} is a recording of another game, {game}."));
        }
        if recording.start.text != own.text {
            self.notices.info(format!("{name} has another level, so its ghost may walk through walls."));
        }
        self.play.set_ghost(name, recording.start.clone(), recording.whole_take(), GhostOrigin::Chosen);
        self.docks.reveal(Mode::Play, Panel::Compare);
    }

    /// Keeps a run that may be the best of its level, and shows the best to a player who wants to race it.
    pub(super) fn race_best_runs(&mut self) {
        let best_runs = |app: &Self| app.user.saves(&app.game.package).best_runs();
        if let Some(FinishedRun { level, recording }) = self.play.news.finished_run.take()
            && let Err(error) = best_runs(self).offer(&level, &recording)
        {
            self.notices.error_once(self.user.text_with_cause("notice-not-kept", error));
        }
        if !self.user.preferences().races_best_run {
            self.play.stop_racing();
        } else if let Some(best) = self.play.level_to_race().and_then(|level| best_runs(self).of_level(&level)) {
            self.play.race(best);
        }
    }
}
