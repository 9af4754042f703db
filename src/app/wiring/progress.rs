//! Starting, saving and resuming games, for the profile that is playing.

use crate::app::App;
use crate::app::common::command::Beginning;
use crate::app::common::notices::ERROR_SECONDS_SHOWN;
use crate::app::play::saved_games::{resume, save_of};
use crate::platform::jobs::Job;
use crate::profile::{Adjustment, Course, ProfileId, Slot};
use crate::session::{Playlist, Session};
use crate::store::{LoadError, SaveFile};

impl App {
    pub(super) fn campaign(&self) -> Session {
        self.play_of(Course::Campaign, 0)
    }

    pub(super) fn play_of(&self, course: Course, level: usize) -> Session {
        self.with_standing(Session::of_levels(self.playlist(course), level)).at_save_point()
    }

    fn with_standing(&self, play: Session) -> Session {
        play.with_standing(&self.user.profile().standing(&self.game.package.id()))
    }

    fn playlist(&self, course: Course) -> Playlist {
        Playlist::new(Box::new(self.game_files()), course)
    }

    pub(super) fn begin(&mut self, beginning: Beginning, ctx: &egui::Context) {
        let course = match &beginning {
            Beginning::Campaign | Beginning::NewGame => Course::Campaign,
            Beginning::More(_) => Course::More,
            Beginning::Save(file) => file.header.place.course.clone(),
        };
        if self.main_play().course() != Some(&course) && !self.keep_progress() {
            return;
        }
        match beginning {
            Beginning::Campaign => self.show_play(self.campaign()),
            Beginning::NewGame => {
                self.show_play(self.with_standing(Session::of_levels(self.playlist(course), 0)).afresh())
            }
            Beginning::More(level) => self.show_play(self.play_of(course, level)),
            Beginning::Save(file) => {
                let playlist = self.playlist(course);
                self.files.loading = Some(Job::spawn(ctx, move |progress| resume(&file, playlist, progress)));
            }
        }
    }

    pub(super) fn finish_loading(&mut self, loaded: Result<Session, LoadError>) {
        match loaded {
            Ok(play) => self.show_play(self.with_standing(play)),
            Err(LoadError::Unusable(set_aside)) => self.user.tell_of([set_aside]),
            Err(LoadError::File(error)) => self.notices.error(self.user.text_with_cause("saves-not-loaded", error)),
        }
        self.look_for_continues();
    }

    pub(super) fn save_game(&mut self, slot: Slot, replaced: Option<SaveFile>) {
        let Some(save) = save_of(&self.play, slot, self.game.art()) else { return };
        match self.user.saves(&self.game.package).write(&save, &replaced) {
            Ok(_) => self.notices.info(self.user.words().text("saves-saved")),
            Err(error) => self.notices.error(self.user.text_with_cause("saves-not-saved", error)),
        }
    }

    /// Saves the profile and the game that is being left. Says whether the player may go: a failure holds them back
    /// once, so that they see it.
    pub(super) fn keep_progress(&mut self) -> bool {
        self.keep_achievements();
        let profile = self.user.catch_up();
        let left = self.waiting_play.as_mut().unwrap_or(&mut self.play);
        // A guest's game is the host's to keep.
        let game = if left.is_guest() { Ok(()) } else { self.continues.keep(left, &mut self.user, &self.game) };
        let failure = match (game, profile) {
            (Ok(()), Ok(())) => return true,
            (Err(error), _) => self.user.text_with_cause("saves-not-saved", error),
            (_, Err(error)) => self.user.text_with_cause("notice-not-kept", error),
        };
        if self.continues.warning.is_running(&self.ctx) {
            return true;
        }
        self.notices.error(format!("{failure}\n{}", self.user.words().text("saves-quit-anyway")));
        self.continues.warning.start(&self.ctx, ERROR_SECONDS_SHOWN);
        false
    }

    pub(super) fn tell_of_adjustments(&mut self) {
        let words = self.user.words();
        for adjustment in std::mem::take(&mut self.play.news.adjustments) {
            self.notices.error(match adjustment {
                Adjustment::ItemDropped(name) => words.text_with("saves-item-dropped", &[("item", &name)]),
                Adjustment::PlaceMissing(name) => words.text_with("saves-place-missing", &[("place", &name)]),
                Adjustment::SavePointMoved => words.text("saves-point-moved"),
                Adjustment::SavePointLost => words.text("saves-point-lost"),
            });
        }
    }

    pub(super) fn look_for_continues(&mut self) {
        self.continues.look(&mut self.user, &self.game.package);
    }

    pub(super) fn choose_profile(&mut self, id: &ProfileId) {
        if id != self.user.id() && self.keep_progress() {
            self.play_as(id);
        }
    }

    pub(super) fn delete_profile(&mut self, id: &ProfileId) {
        self.user.delete(id);
        if id == self.user.id() {
            self.play_as(id);
        }
    }

    fn play_as(&mut self, id: &ProfileId) {
        self.user.choose(id);
        self.settings.profile = Some(self.user.id().clone());
        self.user.migrate_save_point(&self.game.package, &self.working_folder);
        self.look_for_continues();
        let mode = self.mode;
        let single = self.play.course().filter(|course| matches!(course, Course::Single(_)));
        self.show_play(self.play_of(single.cloned().unwrap_or(Course::Campaign), 0));
        self.mode = mode;
    }

    pub(super) fn toggle_mute(&mut self) {
        let is_muted = !self.user.preferences().is_muted;
        self.user.change(move |profile| profile.preferences.is_muted = is_muted);
        self.notices.info(self.user.words().text(if is_muted { "notice-muted" } else { "notice-unmuted" }));
    }

    pub(super) fn keep_achievements(&mut self) {
        if let Some(change) = self.play.take_achievements() {
            let game = self.game.package.id();
            self.user.change(move |profile| change(profile.standings.entry(game.clone()).or_default()));
        }
    }
}
