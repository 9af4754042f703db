//! A guest's session, which plays whichever run the host sends.

use std::sync::Arc;

use super::Online;
use crate::content::Game;
use crate::net::{About, Together, Wish};
use crate::session::campaign::Programme;
use crate::session::{LevelId, Library, Playlist, Session, Stage};
use crate::timeline::{Start, Timeline};

/// All that a guest has of the host's levels is the one being played.
struct Lent(Start);

impl Library for Lent {
    fn game(&self) -> &Arc<Game> {
        &self.0.game
    }

    fn start(&self, _: &LevelId) -> Result<Start, String> {
        Ok(self.0.clone())
    }

    fn file_of(&self, _: &LevelId) -> Option<String> {
        None
    }
}

fn programme_of(timeline: &Timeline, about: &About) -> Programme {
    let mut playlist = Playlist::new(Box::new(Lent(timeline.start().clone())), about.course.clone());
    playlist.go_to(about.level as usize, about.room.clone());
    Programme::Levels(playlist.into())
}

impl Session {
    pub fn of_guest(together: Together, timeline: Timeline, about: &About) -> Self {
        let blank = Timeline::new(timeline.start().clone());
        let mut session = Self::new(programme_of(&timeline, about), Stage::StartScreen, blank);
        session.online = Some(Online::new(together));
        session.follow(timeline, about);
        session.seats.keys_shown_from = Some(session.timeline.now());
        session
    }

    pub(super) fn follow(&mut self, timeline: Timeline, about: &About) {
        self.close_tally_of_run();
        self.programme = programme_of(&timeline, about);
        self.tuned_to = timeline.shared_game().clone();
        self.take_up(if about.is_at_start_screen { Stage::StartScreen } else { Stage::Running }, timeline);
        self.scoring.was_helped = about.was_helped;
    }

    pub(in crate::session) fn wish(&mut self, wish: Wish) {
        if let Some(online) = &mut self.online {
            online.together.wish(wish);
        }
    }
}
