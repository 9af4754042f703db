//! What is being played, and how one level or room leads to the next.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{LevelId, Playlist, Session, Stage, Transport, Way};
use crate::content::{Action, Target};
use crate::geom::{Tick, Ticks};
use crate::net::Wish;
use crate::profile::{Adjustment, Belongings, Control, Course, Place};
use crate::scene::Screen;
use crate::sim::Outcome;
use crate::timeline::{Recording, Start, Take, Timeline};

const LEVEL_COMPLETE_TICKS: Ticks = Ticks(180);
/// For a screen that has figures to read, with the hold before it.
const RESULTS_TICKS: Ticks = Ticks(360);

pub(super) enum Programme {
    Levels(Box<Playlist>),
    /// The editor's level.
    Test,
    Recording(Box<AsSaved>),
}

/// A recording as it was opened or last saved.
pub(super) struct AsSaved {
    take: Take,
    bookmarks: BTreeSet<Tick>,
}

/// The playlist's level at its start screen, or the fault that keeps it from being played.
fn load(playlist: &mut Playlist) -> (Stage, Timeline, Vec<Adjustment>) {
    playlist.gather_facts();
    match playlist.load() {
        Ok((start, adjustments)) => (Stage::StartScreen, Timeline::new(start), adjustments),
        Err(cause) => (Stage::Fault(cause), Timeline::new(playlist.blank()), Vec::new()),
    }
}

impl Session {
    pub fn of_levels(mut playlist: Playlist, index: usize) -> Self {
        playlist.go_to(index, None);
        Self::at_start_of(playlist)
    }

    fn at_start_of(mut playlist: Playlist) -> Self {
        let (stage, timeline, adjustments) = load(&mut playlist);
        let mut session = Self::new(Programme::Levels(playlist.into()), stage, timeline);
        session.news.adjustments = adjustments;
        session
    }

    /// A saved game, which waits for a key on the tick that it was saved on.
    pub fn of_save(mut playlist: Playlist, place: &Place, mut timeline: Timeline) -> Self {
        let game = playlist.game().clone();
        playlist.go_to(place.level_in(&game), place.room.clone());
        playlist.belongings = place.belongings.as_deref().cloned().or_else(|| Belongings::of_start(timeline.start()));
        // A level that has not been begun is played as it is now.
        let has_changed = |(now, _): (Start, _)| now.game != timeline.start().game || now.text != timeline.start().text;
        let mut session = if place.tick.is_none() && playlist.load().is_ok_and(has_changed) {
            Self::at_start_of(playlist)
        } else {
            playlist.gather_facts();
            timeline.seek(place.tick.unwrap_or(Tick::START));
            let stage = if place.tick.is_some() { Stage::Running } else { Stage::StartScreen };
            Self::new(Programme::Levels(playlist.into()), stage, timeline)
        };
        // With other kinds, the run goes on with the last numbers that it had.
        let is_same_cast = game.has_same_cast(&session.tuned_to);
        session.tuned_to = if is_same_cast { game } else { session.timeline.shared_game().clone() };
        session.playback.waits_for_a_key = session.screen().is_none();
        session.scoring.was_helped = place.was_helped;
        session.scoring.tally = place.tally.clone();
        session
    }

    pub fn of_test(start: Start) -> Self {
        Self::new(Programme::Test, Stage::Running, Timeline::new(start))
    }

    pub fn of_bot(mut timeline: Timeline) -> Self {
        timeline.seek(Tick::START);
        let mut session = Self::new(Programme::Test, Stage::Running, timeline);
        session.set_transport(Transport::Replaying(Way::Forwards));
        session
    }

    pub fn of_recording(mut timeline: Timeline) -> Self {
        timeline.seek(Tick::START);
        let saved = AsSaved { take: timeline.whole_take().clone(), bookmarks: timeline.bookmarks.clone() };
        let mut session = Self::new(Programme::Recording(saved.into()), Stage::Running, timeline);
        session.set_transport(Transport::Paused);
        session
    }

    /// `None` for what cannot be saved: a play-test, a recording, a level that did not load, or a host's game.
    pub fn place(&self) -> Option<Place> {
        if self.fault().is_some() || self.is_guest() {
            return None;
        }
        let playlist = self.playlist()?;
        Some(Place {
            course: playlist.level.course.clone(),
            level: playlist.level.index,
            level_file: playlist.file().cloned(),
            room: playlist.level.room.clone(),
            belongings: playlist
                .belongings
                .as_ref()
                .filter(|belongings| belongings.spans_rooms())
                .cloned()
                .map(Box::new),
            tick: (self.stage == Stage::Running).then(|| self.timeline.now()),
            was_helped: self.scoring.was_helped,
            tally: self.scoring.tally.clone(),
        })
    }

    /// Whether there is progress that leaving would lose.
    pub fn is_begun(&self) -> bool {
        let Some(level) = self.level() else { return false };
        let has_arrived = self.timeline.world().state().carried.arrival.is_some();
        let has_played = self.stage == Stage::Running && self.timeline.now() > Tick::START;
        // The profile has that much, and a save that is further on must not give way to it.
        let is_at_save_point =
            self.stage == Stage::StartScreen && self.level_of_save_point().is_some_and(|index| index == level.index);
        // Looking through the level map is no progress.
        let reached = match self.playlist().and_then(|list| list.bookmark.as_ref()) {
            Some(bookmark) if self.stage == Stage::StartScreen => bookmark.index,
            _ => level.index,
        };
        self.fault().is_none() && !is_at_save_point && (reached > 0 || has_arrived || has_played)
    }

    /// Whether it is a recording that is no longer as its file has it. A game is saved by itself, and a test is not kept.
    pub fn has_unsaved_changes(&self) -> bool {
        let Programme::Recording(saved) = &self.programme else { return false };
        let bookmarks = self.timeline.bookmarks.range(..=self.timeline.end());
        saved.take != *self.timeline.whole_take() || !saved.bookmarks.iter().eq(bookmarks)
    }

    pub fn note_saved(&mut self, recording: &Recording) {
        if let Programme::Recording(saved) = &mut self.programme
            && Arc::ptr_eq(&recording.start.text, &self.timeline.start().text)
        {
            saved.take = recording.whole_take();
            saved.bookmarks = recording.bookmarks.clone();
        }
    }

    pub fn is_test(&self) -> bool {
        matches!(self.programme, Programme::Test)
    }

    pub fn is_recording(&self) -> bool {
        matches!(self.programme, Programme::Recording(_))
    }

    pub(super) fn playlist(&self) -> Option<&Playlist> {
        if let Programme::Levels(playlist) = &self.programme { Some(playlist) } else { None }
    }

    pub(super) fn playlist_mut(&mut self) -> Option<&mut Playlist> {
        if let Programme::Levels(playlist) = &mut self.programme { Some(playlist) } else { None }
    }

    /// `None` for a play-test or a recording.
    pub fn level(&self) -> Option<&LevelId> {
        Some(&self.playlist()?.level)
    }

    pub fn course(&self) -> Option<&Course> {
        Some(&self.level()?.course)
    }

    /// The level's place in the campaign, if that is what is being played.
    pub(super) fn campaign_level(&self) -> Option<usize> {
        let level = self.level()?;
        (level.course == Course::Campaign).then_some(level.index)
    }

    pub(super) fn next_level(&self) -> Option<usize> {
        self.playlist()?.next()
    }

    /// The save point's place in the campaign.
    pub(super) fn level_of_save_point(&self) -> Option<usize> {
        Some(self.scoring.save_point.as_ref()?.level_in(self.playlist()?.game()))
    }

    /// Where the exit that has ended the run leads, if there is a game to go on in.
    pub(super) fn exit_to_follow(&self) -> Option<Target> {
        self.playlist()?;
        self.timeline.world().state().leaves_for
    }

    /// Leaves a level that has ended for what would follow it.
    pub fn move_on(&mut self) {
        if self.is_guest() {
            return;
        }
        let Some(index) = self.level().map(|level| level.index) else { return };
        match (self.timeline.world().outcome(), self.exit_to_follow()) {
            (Outcome::Playing, _) => {}
            (Outcome::Lost, _) => self.begin_level(index),
            (Outcome::Won, Some(target)) => self.follow_exit(target),
            (Outcome::Won, None) => self.begin_level(self.next_level().unwrap_or(0)),
        }
    }

    pub fn restart_level(&mut self) {
        if self.is_guest() {
            return self.wish(Wish::Restart);
        }
        if self.stage == Stage::Running {
            self.begin_level(self.level().map_or(0, |level| level.index));
        } else {
            self.reload_level();
        }
        self.leave_start_screen();
    }

    /// Says whether the control was one that leads from screen to screen.
    pub(super) fn screen_key(&mut self, control: Control) -> bool {
        match (control, self.timeline.world().outcome(), self.next_level()) {
            (Control::Start, ..) if self.awaits_agreement() => {}
            (Control::Start, ..) if self.is_guest() && self.screen().is_some() => self.wish(Wish::Start),
            _ if self.is_guest() => return false,
            (Control::Start, ..) if self.stage == Stage::StartScreen => self.stage = Stage::Running,
            (Control::Start, Outcome::Lost, _) => self.restart_level(),
            (Control::Start, Outcome::Won, None) if self.exit_to_follow().is_none() => self.begin_level(0),
            (Control::Start, Outcome::Won, Some(_)) if self.has_results_to_dismiss() => self.move_on(),
            // The key is still held, for a player who is getting ready to run.
            (Control::Act(seat, way @ (Action::Left | Action::Right)), ..) if seat == self.first_seat() => {
                self.move_on_level_map(way);
                return false;
            }
            (Control::Skip, Outcome::Playing, Some(next)) if !self.is_co_op() => self.begin_level(next),
            _ => return false,
        }
        true
    }

    /// Shadow Dimension's screen after a level takes its own time.
    fn has_results_to_dismiss(&self) -> bool {
        self.timeline.world().uses_shared_rules() && self.shown_screen() == Some(Screen::LevelComplete)
    }

    pub(super) fn leave_start_screen(&mut self) {
        if self.stage == Stage::StartScreen {
            self.stage = Stage::Running;
        }
    }

    /// Whether the run has ended, and what follows it comes without a key.
    pub(super) fn goes_on_by_itself(&self) -> bool {
        self.exit_to_follow().is_some() || (self.screen() == Some(Screen::LevelComplete) && self.playlist().is_some())
    }

    /// A tick's worth of time after such an end.
    pub(super) fn tick_after_end(&mut self) {
        self.playback.over_for.0 += 1;
        let wait = if self.timeline.world().uses_shared_rules() { RESULTS_TICKS } else { LEVEL_COMPLETE_TICKS };
        if self.exit_to_follow().is_some() || self.playback.over_for >= wait {
            self.move_on();
        }
    }

    /// Takes up a change to the level's file, unless it is being played.
    pub fn refresh_if_not_begun(&mut self) {
        if self.stage != Stage::Running {
            self.reload_level();
        }
    }

    /// Goes back to the start screen of a level that comes from a file, with what the player had brought to it.
    pub fn reload_level(&mut self) {
        let Some(playlist) = self.playlist() else { return };
        let LevelId { index, room, .. } = playlist.level.clone();
        let brought = playlist.belongings.clone();
        let has_arrived = brought.as_ref().is_some_and(Belongings::has_arrived);
        if has_arrived || !self.begin_at_save_point_in(index) {
            self.begin(index, room, brought);
        }
    }

    /// Only going on to a later level keeps score, lives and power. A new try starts afresh, or at the save point.
    pub(super) fn begin_level(&mut self, index: usize) {
        let goes_on = self.level().is_some_and(|level| index > level.index);
        let brought = if goes_on { Belongings::on_leaving(self.timeline.world(), self.timeline.game()) } else { None };
        self.begin_level_with(index, brought);
    }

    /// A save point in that level takes the place of what is `brought`.
    pub(super) fn begin_level_with(&mut self, index: usize, brought: Option<Belongings>) {
        if !self.begin_at_save_point_in(index) {
            self.begin(index, None, brought);
        }
    }

    /// Says whether that level has the save point.
    fn begin_at_save_point_in(&mut self, index: usize) -> bool {
        if self.level_of_save_point() != Some(index) {
            return false;
        }
        let Some(save_point) = self.scoring.save_point.clone() else { return false };
        self.begin(index, save_point.room, Some(save_point.belongings));
        self.scoring.was_helped |= save_point.was_helped;
        // After a death, this session's own count has gone further.
        if save_point.tally.time > self.scoring.tally.time {
            self.scoring.tally = save_point.tally;
        }
        true
    }

    /// Play goes straight on, with no start screen.
    fn follow_exit(&mut self, target: Target) {
        let Some(playlist) = self.playlist() else { return };
        let left = playlist.library.file_of(&playlist.level).unwrap_or_default();
        let run = &self.timeline;
        let brought = playlist.belongings.as_ref();
        let belongings = Belongings::through_exit(target, &left, brought, run.world(), run.start(), run.game());
        let was_co_op = self.is_co_op() && !self.seats.has_second_left;
        self.begin(playlist.level.index, target.level().map(String::from), Some(belongings));
        self.leave_start_screen();
        if was_co_op && self.online.is_none() {
            self.seats.keep_second_player();
        }
    }

    fn begin(&mut self, index: usize, room: Option<String>, brought: Option<Belongings>) {
        self.close_tally_of_run();
        let (stage, timeline, adjustments) = match &mut self.programme {
            Programme::Levels(playlist) => {
                playlist.belongings = brought;
                playlist.bookmark = None;
                playlist.go_to(index, room);
                self.tuned_to = playlist.game().clone();
                load(playlist)
            }
            Programme::Test | Programme::Recording(_) => {
                (Stage::Running, Timeline::new(self.timeline.start().with_game(self.tuned_to.clone())), Vec::new())
            }
        };
        self.news.adjustments = adjustments;
        self.take_up(stage, timeline);
    }

    pub(super) fn take_up(&mut self, stage: Stage, timeline: Timeline) {
        self.debugger.let_go_of(&self.timeline, &timeline);
        self.stage = stage;
        self.timeline = timeline;
        self.seats.keys_shown_from = Some(Tick::START);
        self.seats.has_second_left = false;
        self.scoring.begin_run(self.timeline.start());
        self.playback.begin_run();
        self.look_up_best_distance();
        self.pauses.begin_run();
        self.is_fighting_a_boss = false;
        if let Some(online) = &mut self.online {
            online.begin_run();
        }
    }
}
