//! What is being played, and how one level leads to the next.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Play, Stage, Transport, Way};
use crate::editor::Template;
use crate::geom::{Tick, Ticks};
use crate::profile::{Control, Course, Place};
use crate::scene::Screen;
use crate::sim::{Carried, Outcome, Seed};
use crate::store::{FileError, Origin, Package};
use crate::timeline::{Start, Timeline};

const LEVEL_COMPLETE_TICKS: Ticks = Ticks(180);
const MOST_EARLIER_LINES: usize = 1000;

pub(super) enum Programme {
    Levels(Box<Playlist>),
    /// The editor's level.
    Test,
    Recording,
}

pub struct Playlist {
    package: Package,
    working_folder: PathBuf,
    levels: Vec<Origin>,
    course: Course,
    index: usize,
    /// `None` for a new one at each try.
    seed: Option<Seed>,
    carried: Option<Carried>,
}

impl Playlist {
    pub fn new(package: &Package, course: Course, working_folder: &Path, seed: Option<Seed>) -> Self {
        let levels = package.levels_of(&course, working_folder);
        let (package, working_folder) = (package.clone(), working_folder.into());
        Self { package, working_folder, levels, course, index: 0, seed, carried: None }
    }

    fn move_to(&mut self, package: &Package) {
        (self.levels, self.package) = (package.levels_of(&self.course, &self.working_folder), package.clone());
        self.index = self.index.min(self.levels.len() - 1);
    }

    /// Reads the level anew, so that a saved edit counts from the next try.
    fn load(&self) -> (Stage, Timeline) {
        let (origin, game) = (&self.levels[self.index], &self.package.game);
        let start =
            |sheet| Start::new(game.clone(), origin.file_name(), &sheet, self.seed.unwrap_or_else(Seed::random));
        let named = |problem| FileError::of_problem(origin.to_string().as_ref(), problem);
        match self.package.read_level(origin).and_then(|sheet| start(sheet).map_err(named)) {
            Ok(start) => (Stage::StartScreen, Timeline::new(Start { carried: self.carried, ..start })),
            Err(error) => {
                let blank = start(Template::Gate.sheet(game)).expect("a template has no errors");
                (Stage::Fault(error.to_string()), Timeline::new(blank))
            }
        }
    }

    fn has_next(&self) -> bool {
        self.index + 1 < self.levels.len()
    }
}

impl Play {
    pub fn of_levels(mut playlist: Playlist, index: usize) -> Self {
        playlist.index = index.min(playlist.levels.len() - 1);
        let (stage, timeline) = playlist.load();
        Self::new(Programme::Levels(playlist.into()), stage, timeline)
    }

    /// A saved game, which waits for a key on the tick that it was saved on.
    pub fn of_save(mut playlist: Playlist, place: &Place, mut timeline: Timeline) -> Self {
        (playlist.index, playlist.carried) = (place.level.min(playlist.levels.len() - 1), timeline.start().carried);
        timeline.seek(place.tick.unwrap_or(Tick::START));
        let (stage, tuned_to) =
            (if place.tick.is_some() { Stage::Running } else { Stage::StartScreen }, playlist.package.game.clone());
        let mut play = Self::new(Programme::Levels(playlist.into()), stage, timeline);
        play.tuned_to = if tuned_to.has_same_cast(&play.tuned_to) { tuned_to } else { play.tuned_to };
        (play.waits_for_a_key, play.achievements.was_helped) = (play.screen().is_none(), place.was_helped);
        play
    }

    /// `None` for what cannot be saved: a play-test, a recording, or a level that did not load.
    pub fn place(&self) -> Option<Place> {
        let playlist = self.playlist().filter(|_| self.fault().is_none())?;
        let tick = (self.stage == Stage::Running).then(|| self.timeline.now());
        Some(Place {
            course: playlist.course.clone(),
            level: playlist.index,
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
            (Outcome::Lost, Some(playlist)) => self.begin_level(playlist.index),
            (Outcome::Won, Some(playlist)) => {
                self.begin_level(if playlist.has_next() { playlist.index + 1 } else { 0 })
            }
            _ => {}
        }
    }

    pub fn restart_level(&mut self) {
        self.begin_level(self.playlist().map_or(0, |playlist| playlist.index));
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
        Self { programme: Programme::Recording, transport: Transport::Paused, ..Self::of_bot(timeline) }
    }

    pub fn is_test(&self) -> bool {
        matches!(self.programme, Programme::Test)
    }

    fn playlist(&self) -> Option<&Playlist> {
        if let Programme::Levels(playlist) = &self.programme { Some(playlist) } else { None }
    }

    /// The level's place in the campaign, if that is what is being played.
    pub(super) fn campaign_level(&self) -> Option<usize> {
        self.playlist().filter(|playlist| playlist.course == Course::Campaign).map(|playlist| playlist.index)
    }

    pub fn course(&self) -> Option<&Course> {
        self.playlist().map(|playlist| &playlist.course)
    }

    pub(super) fn has_next_level(&self) -> bool {
        self.playlist().is_some_and(Playlist::has_next)
    }

    /// The file of a level that is one of the game's own, which is what its scores are filed under.
    pub(super) fn scored_level(&self) -> Option<String> {
        let Playlist { package, course, index, .. } = self.playlist()?;
        match course {
            Course::Campaign => package.game.levels.get(*index).cloned(),
            Course::More => package.game.more_levels.get(*index).map(|level| level.file.clone()),
            Course::Single(_) => None,
        }
    }

    /// Where the level of a campaign came from.
    pub fn origin(&self) -> Option<&Origin> {
        self.playlist().map(|playlist| &playlist.levels[playlist.index])
    }

    pub fn description(&self) -> String {
        let name = &self.timeline.start().name;
        match &self.programme {
            Programme::Levels(playlist) => format!("Level: {}", playlist.levels[playlist.index]),
            Programme::Test => format!("Play-test of {name}"),
            Programme::Recording => format!("Recording of {name}"),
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
        if is_new && !matches!(self.programme, Programme::Recording) {
            self.tuned_to = package.game.clone();
            self.timeline.tune(package.game.clone());
        }
    }

    /// Going back to before a change of tuning does not take it back: new ticks have the newest numbers.
    pub(super) fn catch_up_with_tuning(&mut self) {
        let is_behind = !std::ptr::eq(self.timeline.game(), &*self.tuned_to);
        if is_behind && !matches!(self.programme, Programme::Recording) {
            self.timeline.tune(self.tuned_to.clone());
        }
    }

    /// Says whether the control was one that leads from screen to screen.
    pub(super) fn screen_key(&mut self, control: Control) -> bool {
        let outcome = self.timeline.world().outcome();
        let next = self.playlist().filter(|list| list.has_next()).map(|list| list.index + 1);
        match (control, outcome, next) {
            (Control::Start, ..) if self.stage == Stage::StartScreen => self.stage = Stage::Running,
            (Control::Start, Outcome::Lost, _) => self.restart_level(),
            (Control::Start, Outcome::Won, None) => self.begin_level(0),
            (Control::NewGame, ..) if self.achievements.save_point.is_some() && self.screen().is_some() => {
                self.achievements.save_point = None;
                self.begin_level(0);
            }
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
            self.begin_level(self.playlist().map_or(0, |playlist| playlist.index + 1));
        }
    }

    /// Takes up a change to the level's file, unless it is being played.
    pub fn refresh_if_not_begun(&mut self) {
        if self.stage != Stage::Running {
            self.reload_level();
        }
    }

    /// Goes back to the start screen of a level that comes from a file.
    pub fn reload_level(&mut self) {
        if let Some(playlist) = self.playlist() {
            self.begin_level(playlist.index);
        }
    }

    pub(super) fn begin_level(&mut self, index: usize) {
        let save_point = self.achievements.save_point.filter(|point| point.level == index);
        let (stage, timeline) = match &mut self.programme {
            Programme::Levels(playlist) => {
                // Only going on to a later level keeps score, lives and power; a new try starts afresh.
                let goes_on = index > playlist.index && playlist.package.game.side_view.is_some();
                playlist.carried = if goes_on {
                    Some(self.timeline.world().journey().carried)
                } else {
                    playlist.carried.filter(|_| self.stage != Stage::Running)
                };
                playlist.carried = save_point.map(|point| point.carried).or(playlist
                    .carried
                    .filter(|carried| carried.is_fresh_start() || goes_on)
                    .map(Carried::into_next_level));
                playlist.index = index.min(playlist.levels.len() - 1);
                self.tuned_to = playlist.package.game.clone();
                playlist.load()
            }
            Programme::Test | Programme::Recording => {
                (Stage::Running, Timeline::new(self.timeline.start().with_game(self.tuned_to.clone())))
            }
        };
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
