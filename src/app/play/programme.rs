//! What is being played, and how one level leads to the next.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{Play, Playlist, Stage, Transport, Way};
use crate::geom::{Tick, Ticks};
use crate::profile::{Adjustment, Belongings, Control, Course, Place};
use crate::scene::Screen;
use crate::sim::Outcome;
use crate::store::{Origin, Package};
use crate::timeline::{Recording, Start, Take, Timeline};

const LEVEL_COMPLETE_TICKS: Ticks = Ticks(180);
const MOST_EARLIER_LINES: usize = 1000;

pub(super) enum Programme {
    Levels(Box<Playlist>),
    /// The editor's level.
    Test,
    /// With its input and bookmarks as they were opened or last saved.
    Recording(Box<(Take, BTreeSet<Tick>)>),
}

/// The playlist's level at its start screen, or the fault that keeps it from being played.
fn load(playlist: &Playlist) -> (Stage, Timeline, Vec<Adjustment>) {
    match playlist.load() {
        Ok((start, adjustments)) => (Stage::StartScreen, Timeline::new(start), adjustments),
        Err(error) => (Stage::Fault(error.to_string()), Timeline::new(playlist.blank()), Vec::new()),
    }
}

impl Play {
    pub fn of_levels(mut playlist: Playlist, index: usize) -> Self {
        playlist.go_to(index);
        let (stage, timeline, adjustments) = load(&playlist);
        Self { adjustments, ..Self::new(Programme::Levels(playlist.into()), stage, timeline) }
    }

    /// A saved game, which waits for a key on the tick that it was saved on.
    pub fn of_save(mut playlist: Playlist, place: &Place, mut timeline: Timeline) -> Self {
        let (index, game) = (place.level_in(playlist.game()), playlist.game().clone());
        playlist.go_to(index);
        playlist.belongings = Belongings::of_start(timeline.start());
        // A level that has not been begun is played as it is now.
        let has_changed = |(now, _): (Start, _)| now.game != timeline.start().game || now.text != timeline.start().text;
        let mut play = if place.tick.is_none() && playlist.load().is_ok_and(has_changed) {
            Self::of_levels(playlist, index)
        } else {
            timeline.seek(place.tick.unwrap_or(Tick::START));
            let stage = if place.tick.is_some() { Stage::Running } else { Stage::StartScreen };
            Self::new(Programme::Levels(playlist.into()), stage, timeline)
        };
        // With other kinds, the run goes on with the last numbers that it had.
        play.tuned_to = if game.has_same_cast(&play.tuned_to) { game } else { play.timeline.shared_game().clone() };
        play.waits_for_a_key = play.screen().is_none();
        play.achievements.was_helped = place.was_helped;
        play
    }

    /// `None` for what cannot be saved: a play-test, a recording, or a level that did not load.
    pub fn place(&self) -> Option<Place> {
        let playlist = self.playlist().filter(|_| self.fault().is_none())?;
        let tick = (self.stage == Stage::Running).then(|| self.timeline.now());
        Some(Place {
            course: playlist.course.clone(),
            level: playlist.index(),
            level_file: playlist.file().cloned(),
            tick,
            was_helped: self.achievements.was_helped,
        })
    }

    /// Whether there is progress that leaving would lose.
    pub fn is_begun(&self) -> bool {
        self.place().is_some_and(|place| place.level > 0 || place.tick > Some(Tick::START))
    }

    /// Leaves a level that has ended for what would follow it.
    pub fn move_on(&mut self) {
        match (self.timeline.world().outcome(), self.playlist()) {
            (Outcome::Lost, Some(playlist)) => self.begin_level(playlist.index()),
            (Outcome::Won, Some(playlist)) => {
                self.begin_level(if playlist.has_next() { playlist.index() + 1 } else { 0 })
            }
            _ => {}
        }
    }

    /// What had to change about the player's belongings, since this was last asked.
    pub fn take_adjustments(&mut self) -> Vec<Adjustment> {
        std::mem::take(&mut self.adjustments)
    }

    pub fn restart_level(&mut self) {
        if self.stage == Stage::Running {
            self.begin_level(self.playlist().map_or(0, Playlist::index));
        } else {
            self.reload_level();
        }
        self.leave_start_screen();
    }

    pub fn of_test(start: Start) -> Self {
        Self::new(Programme::Test, Stage::Running, Timeline::new(start))
    }

    pub fn of_bot(mut timeline: Timeline) -> Self {
        timeline.seek(Tick::START);
        Self { transport: Transport::Replaying(Way::Forwards), ..Self::new(Programme::Test, Stage::Running, timeline) }
    }

    pub fn of_recording(timeline: Timeline) -> Self {
        let programme = Programme::Recording((timeline.take().clone(), timeline.bookmarks.clone()).into());
        Self { programme, transport: Transport::Paused, ..Self::of_bot(timeline) }
    }

    /// Whether it is a recording that is no longer as its file has it. A game is saved by itself, and a test is not kept.
    pub fn has_unsaved_changes(&self) -> bool {
        let Programme::Recording(saved) = &self.programme else { return false };
        let (take, bookmarks) = &**saved;
        take != self.timeline.take() || !bookmarks.iter().eq(self.timeline.bookmarks.range(..=self.timeline.end()))
    }

    pub fn note_saved(&mut self, recording: &Recording) {
        if let Programme::Recording(saved) = &mut self.programme
            && Arc::ptr_eq(&recording.start.text, &self.timeline.start().text)
        {
            **saved = (recording.take.clone(), recording.bookmarks.clone());
        }
    }

    pub fn is_test(&self) -> bool {
        matches!(self.programme, Programme::Test)
    }

    fn playlist(&self) -> Option<&Playlist> {
        if let Programme::Levels(playlist) = &self.programme { Some(playlist) } else { None }
    }

    /// The level's place in the campaign, if that is what is being played.
    pub(super) fn campaign_level(&self) -> Option<usize> {
        self.playlist().filter(|playlist| playlist.course == Course::Campaign).map(|playlist| playlist.index())
    }

    pub fn course(&self) -> Option<&Course> {
        self.playlist().map(|playlist| &playlist.course)
    }

    pub(super) fn has_next_level(&self) -> bool {
        self.playlist().is_some_and(Playlist::has_next)
    }

    /// The file of a level that is one of the game's own, which is what its scores are filed under.
    pub(super) fn scored_level(&self) -> Option<String> {
        self.playlist()?.file().cloned()
    }

    /// The save point's place in the campaign.
    pub(super) fn level_of_save_point(&self) -> Option<usize> {
        Some(self.achievements.save_point.as_ref()?.level_in(self.playlist()?.game()))
    }

    /// Where the level of a campaign came from.
    pub fn origin(&self) -> Option<&Origin> {
        self.playlist().map(|playlist| playlist.origin())
    }

    pub fn description(&self) -> String {
        let name = &self.timeline.start().name;
        match &self.programme {
            Programme::Levels(playlist) => format!("Level: {}", playlist.origin()),
            Programme::Test => format!("Play-test of {name}"),
            Programme::Recording(_) => format!("Recording of {name}"),
        }
    }

    /// New numbers are input to the run. Other kinds count from the next try, and a recording keeps its own game.
    pub fn take_on_game(&mut self, package: &Package) {
        if let Programme::Levels(playlist) = &mut self.programme
            && (playlist.package.folder() != package.folder() || !Arc::ptr_eq(&playlist.package.game, &package.game))
        {
            playlist.move_to(package);
        }
        let is_new = !Arc::ptr_eq(&self.tuned_to, &package.game) && package.game.has_same_cast(&self.tuned_to);
        if is_new && !matches!(self.programme, Programme::Recording(_)) {
            self.tuned_to = package.game.clone();
            self.timeline.tune(package.game.clone());
        }
    }

    /// Going back to before a change of tuning does not take it back: new ticks have the newest numbers.
    pub(super) fn catch_up_with_tuning(&mut self) {
        let is_behind = !std::ptr::eq(self.timeline.game(), &*self.tuned_to);
        if is_behind && !matches!(self.programme, Programme::Recording(_)) {
            self.timeline.tune(self.tuned_to.clone());
        }
    }

    /// Says whether the control was one that leads from screen to screen.
    pub(super) fn screen_key(&mut self, control: Control) -> bool {
        let outcome = self.timeline.world().outcome();
        let next = self.playlist().filter(|list| list.has_next()).map(|list| list.index() + 1);
        match (control, outcome, next) {
            (Control::Start, ..) if self.stage == Stage::StartScreen => self.stage = Stage::Running,
            (Control::Start, Outcome::Lost, _) => self.restart_level(),
            (Control::Start, Outcome::Won, None) => self.begin_level(0),
            (Control::Skip, Outcome::Playing, Some(next)) if !self.is_co_op() => self.begin_level(next),
            _ => return false,
        }
        true
    }

    pub(super) fn leave_start_screen(&mut self) {
        if self.stage == Stage::StartScreen {
            self.stage = Stage::Running;
        }
    }

    /// Whether a screen is up that goes by itself.
    pub(super) fn screen_is_timed(&self) -> bool {
        self.screen() == Some(Screen::LevelComplete)
    }

    pub(super) fn tick_screen(&mut self) {
        self.over_for.0 += 1;
        if self.over_for >= LEVEL_COMPLETE_TICKS {
            self.begin_level(self.playlist().map_or(0, |playlist| playlist.index() + 1));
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
        if let Some(playlist) = self.playlist() {
            self.begin_level_with(playlist.index(), playlist.belongings.clone());
        }
    }

    /// Only going on to a later level keeps score, lives and power. A new try starts afresh.
    pub(super) fn begin_level(&mut self, index: usize) {
        let goes_on = self.playlist().is_some_and(|playlist| index > playlist.index());
        let brought = if goes_on { Belongings::on_leaving(self.timeline.world(), self.timeline.game()) } else { None };
        self.begin_level_with(index, brought);
    }

    /// A save point in that level comes before what is `brought`.
    fn begin_level_with(&mut self, index: usize, brought: Option<Belongings>) {
        let is_at_save_point = self.level_of_save_point() == Some(index);
        let save_point = if is_at_save_point { self.achievements.save_point.clone() } else { None };
        let (stage, timeline, adjustments) = match &mut self.programme {
            Programme::Levels(playlist) => {
                playlist.belongings = save_point.as_ref().map(|point| point.belongings.clone()).or(brought);
                playlist.go_to(index);
                self.tuned_to = playlist.game().clone();
                load(playlist)
            }
            Programme::Test | Programme::Recording(_) => {
                (Stage::Running, Timeline::new(self.timeline.start().with_game(self.tuned_to.clone())), Vec::new())
            }
        };
        self.adjustments = adjustments;
        self.achievements.noted = None;
        self.joined_on = Tick::START;
        let ended = std::mem::replace(&mut self.timeline, timeline);
        self.remember_run(&ended);
        self.earlier_log.extend(ended.journal().iter().filter_map(|(_, event)| event.log_line(ended.game())));
        self.earlier_log.drain(..self.earlier_log.len().saturating_sub(MOST_EARLIER_LINES));
        (self.stage, self.over_for, self.is_looping) = (stage, Ticks(0), false);
        self.achievements.has_new_best = false;
        // A score that is carried on carries its mark.
        self.achievements.was_helped &= self.timeline.start().carried.is_some();
        self.achievements.was_helped |= save_point.is_some_and(|point| point.was_helped);
        (self.selected, self.range, self.series, self.last_break) = (None, None, None, None);
        if self.transport != Transport::Paused {
            self.transport = Transport::Live;
        }
    }
}
