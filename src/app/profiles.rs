//! Going from one profile to another, and what the window changes in the one that is playing.

use super::App;
use crate::profile::{Course, ProfileId};

impl App {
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
        let (mode, single) = (self.mode, self.play.course().filter(|course| matches!(course, Course::Single(_))));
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
