//! What is being played, and the screens that lead from one level to the next.

use std::sync::Arc;

use egui::Key;

use super::{Play, Stage, Transport, Way};
use crate::content::{Goal, Phrase};
use crate::editor::Template;
use crate::geom::{Tick, Ticks};
use crate::scene::Screen;
use crate::sim::{Carried, Outcome, Seed};
use crate::store::{FileError, Origin, Package};
use crate::timeline::{Start, Timeline};

pub(super) const SKIP_KEY: Key = Key::W;
pub(super) const NEW_GAME_KEY: Key = Key::N;
const LEVEL_COMPLETE_TICKS: Ticks = Ticks(180);
const MOST_EARLIER_LINES: usize = 1000;

pub(super) enum Programme {
    /// The campaign, or a single level.
    Levels(Playlist),
    /// The editor's level.
    Test,
    Recording,
}

pub(super) struct Playlist {
    package: Package,
    levels: Vec<Origin>,
    is_campaign: bool,
    index: usize,
    /// `None` for a new one at each try.
    seed: Option<Seed>,
    carried: Option<Carried>,
}

impl Playlist {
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
    pub fn of_levels(package: Package, levels: Vec<Origin>, seed: Option<Seed>) -> Self {
        let is_listed = |(origin, name): (&Origin, &String)| origin.path().is_none_or(|path| path.ends_with(name));
        let is_campaign =
            levels.len() == package.game.levels.len() && levels.iter().zip(&package.game.levels).all(is_listed);
        let playlist = Playlist { is_campaign, package, levels, index: 0, seed, carried: None };
        let (stage, timeline) = playlist.load();
        Self::new(Programme::Levels(playlist), stage, timeline)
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
        self.playlist().filter(|playlist| playlist.is_campaign).map(|playlist| playlist.index)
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

    /// The message screen to show in place of the world. The debugger's pause shows the last tick instead.
    pub fn screen(&self) -> Option<Screen> {
        let world = self.timeline.world();
        match world.outcome() {
            _ if self.stage == Stage::StartScreen && world.goal() == Goal::Bosses => Some(Screen::DefeatBoss),
            _ if self.stage == Stage::StartScreen => Some(Screen::FindGate),
            _ if self.transport != Transport::Live => None,
            Outcome::Playing => None,
            Outcome::Lost if self.has_new_best => Some(Screen::Congratulations),
            Outcome::Lost => Some(Screen::GameOver),
            Outcome::Won if self.playlist().is_some_and(Playlist::has_next) => Some(Screen::LevelComplete),
            Outcome::Won => Some(Screen::Congratulations),
        }
    }

    pub fn hints(&self, screen: Screen) -> Vec<Phrase> {
        let own = match screen {
            Screen::LevelComplete => return Vec::new(),
            Screen::FindGate | Screen::DefeatBoss
                if self.playlist().is_some_and(Playlist::has_next) && !self.is_co_op() =>
            {
                Some(Phrase::HintSkip)
            }
            Screen::FindGate | Screen::DefeatBoss => {
                self.timeline.world().began_with_enemies().then_some(Phrase::HintTimescale)
            }
            Screen::GameOver => Some(Phrase::HintRetry),
            Screen::Congratulations => Some(Phrase::HintStartOver),
        };
        let cabinet = (self.playlist().is_some() && screen != Screen::GameOver).then_some(Phrase::HintCabinet);
        let is_start = matches!(screen, Screen::FindGate | Screen::DefeatBoss);
        let co_op = (is_start && !self.is_co_op()).then_some(Phrase::HintCoOp);
        let new_game = self.achievements.save_point.map(|_| Phrase::HintNewGame);
        own.into_iter()
            .chain(co_op)
            .chain(new_game)
            .chain(cabinet)
            .chain([if self.is_test() { Phrase::HintStopTest } else { Phrase::HintQuit }])
            .collect()
    }

    /// The level's name or the score, and how far below the middle of the screen it goes.
    pub fn caption(&self, screen: Screen) -> Option<(String, f64)> {
        let game = self.timeline.game();
        let best = format!("{}  {}", game.text(Phrase::Best), self.achievements.best_score);
        let score = format!("{}  {}", game.text(Phrase::Score), self.timeline.world().journey().carried.score);
        match screen {
            Screen::FindGate | Screen::DefeatBoss if self.achievements.best_score > 0 => Some((best, 0.0)),
            Screen::GameOver if self.achievements.best_score > 0 => Some((format!("{score}    ·    {best}"), 100.0)),
            Screen::FindGate | Screen::DefeatBoss => {
                let playlist = self.playlist().filter(|playlist| playlist.is_campaign)?;
                Some((format!("{}  ·  {}", playlist.index + 1, game.level_names.get(playlist.index)?), 0.0))
            }
            _ => game.side_view.as_ref().map(|_| (score, 100.0)),
        }
    }

    /// Takes on new numbers for the game, as input to the run. A recording keeps its own.
    pub fn follow(&mut self, package: &Package) {
        match &mut self.programme {
            _ if Arc::ptr_eq(&self.tuned_to, &package.game) || !package.game.has_same_cast(&self.tuned_to) => return,
            Programme::Recording => return,
            Programme::Levels(playlist) => playlist.package = package.clone(),
            Programme::Test => {}
        }
        self.tuned_to = package.game.clone();
        self.timeline.tune(package.game.clone());
    }

    /// Going back to before a change of tuning does not take it back: new ticks have the newest numbers.
    pub(super) fn catch_up_with_tuning(&mut self) {
        let is_behind = !std::ptr::eq(self.timeline.game(), &*self.tuned_to);
        if is_behind && !matches!(self.programme, Programme::Recording) {
            self.timeline.tune(self.tuned_to.clone());
        }
    }

    /// Says whether the key was one that leads from screen to screen.
    pub(super) fn screen_key(&mut self, key: Key) -> bool {
        let (outcome, playlist) = (self.timeline.world().outcome(), self.playlist());
        let (index, next) =
            (playlist.map_or(0, |list| list.index), playlist.filter(|list| list.has_next()).map(|list| list.index + 1));
        match (key, outcome, next) {
            (Key::Space, ..) if self.stage == Stage::StartScreen => self.stage = Stage::Running,
            (Key::Space, Outcome::Lost, _) => {
                self.begin_level(index);
                self.leave_start_screen();
            }
            (Key::Space, Outcome::Won, None) => self.begin_level(0),
            (NEW_GAME_KEY, ..) if self.achievements.save_point.is_some() && self.screen().is_some() => {
                self.achievements.save_point = None;
                self.begin_level(0);
            }
            (SKIP_KEY, Outcome::Playing, Some(next)) if !self.is_co_op() => self.begin_level(next),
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
        if let Some(playlist) = self.playlist().filter(|_| self.stage != Stage::Running) {
            self.begin_level(playlist.index);
        }
    }

    pub(super) fn begin_level(&mut self, index: usize) {
        let (stage, timeline) = match &mut self.programme {
            Programme::Levels(playlist) => {
                // Only going on to a later level keeps score, lives and power; a new try starts afresh.
                let goes_on = index > playlist.index && playlist.package.game.side_view.is_some();
                playlist.carried = if goes_on {
                    Some(self.timeline.world().journey().carried)
                } else {
                    playlist.carried.filter(|_| self.stage != Stage::Running)
                };
                let saved = self.achievements.save_point.filter(|&(level, _)| level == index).map(|(_, saved)| saved);
                playlist.carried = saved.or(playlist
                    .carried
                    .filter(|carried| carried.is_fresh_start() || goes_on)
                    .map(Carried::into_next_level));
                playlist.index = index.min(playlist.levels.len() - 1);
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
        self.has_new_best = false;
        (self.selected, self.range, self.series, self.last_break) = (None, None, None, None);
        if self.transport != Transport::Paused {
            self.transport = Transport::Live;
        }
    }
}
