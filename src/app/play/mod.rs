//! A game in progress: its run, its clock, its keys, and the debugger's hold on it.

mod achievements;
mod clock;
mod keys;
mod pad;
mod playlist;
mod programme;
mod screens;
mod transport;

use std::sync::Arc;
use std::time::Duration;

use achievements::Achievements;
use clock::Clock;
use keys::Tapping;
use pad::Pad;
pub use playlist::Playlist;
use programme::Programme;
pub use screens::Outlook;
pub use transport::{Transport, Way};

use super::Command;
use super::sound::Effect;
use crate::content::Game;
use crate::geom::{Tick, Ticks};
use crate::profile::{Adjustment, Percent};
use crate::scene::Moment;
use crate::sim::{EntityId, Event, Poke};
use crate::timeline::{Break, Breakpoints, Recording, Series, Timeline};

#[derive(Clone, Debug, PartialEq, Eq)]
enum Stage {
    StartScreen,
    Running,
    /// The level cannot be played, for this reason.
    Fault(String),
}

pub struct Play {
    programme: Programme,
    stage: Stage,
    timeline: Timeline,
    transport: Transport,
    clock: Clock,
    pad: Pad,
    /// Once a second player has joined.
    second_pad: Option<Pad>,
    /// The tick from which the two players' keys are shown for a while.
    joined_on: Tick,
    tapping: Tapping,
    achievements: Achievements,
    /// For the player to be told of.
    adjustments: Vec<Adjustment>,
    /// The player is holding the key that turns time back.
    is_rewinding: bool,
    /// The player's own setting, which unlike `speed` is for live play only.
    pub game_speed: Percent,
    /// The numbers are not those of the game that the scores are filed under.
    pub has_unsaved_tuning: bool,
    /// How long the screen after the level's end has been up.
    over_for: Ticks,
    /// Paused because the window lost the focus, which is apart from the debugger's pause.
    waits_for_a_key: bool,
    /// The playback speed. It has nothing to do with the game's timescale.
    pub speed: f64,
    pub selected: Option<EntityId>,
    pub triggers: Breakpoints,
    pub breaks_on_selected_only: bool,
    pub last_break: Option<Break>,
    /// For looping and exporting.
    pub range: Option<[Tick; 2]>,
    pub is_looping: bool,
    /// The newest numbers that this has been given, wherever in its past it stands.
    tuned_to: Arc<Game>,
    series: Option<Series>,
    previous_run: Option<Recording>,
    /// The log of the levels and tries before this one.
    earlier_log: Vec<String>,
    unprinted: Vec<String>,
    unheard: Vec<Effect>,
    /// Of the newest tick, with its keeping in the history, until that is taken.
    pub tick_cost: Option<Duration>,
}

impl Play {
    fn new(programme: Programme, stage: Stage, timeline: Timeline) -> Self {
        Self {
            tuned_to: timeline.start().game.clone(),
            programme,
            stage,
            timeline,
            transport: Transport::Live,
            clock: Clock::default(),
            pad: Pad::default(),
            second_pad: None,
            joined_on: Tick::START,
            tapping: Tapping::default(),
            achievements: Achievements::default(),
            adjustments: Vec::new(),
            is_rewinding: false,
            game_speed: Percent::WHOLE,
            has_unsaved_tuning: false,
            over_for: Ticks(0),
            waits_for_a_key: false,
            speed: 1.0,
            selected: None,
            triggers: Breakpoints::default(),
            breaks_on_selected_only: false,
            last_break: None,
            range: None,
            is_looping: false,
            series: None,
            previous_run: None,
            earlier_log: Vec::new(),
            unprinted: Vec::new(),
            unheard: Vec::new(),
            tick_cost: None,
        }
    }

    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    pub fn fault(&self) -> Option<&str> {
        if let Stage::Fault(cause) = &self.stage { Some(cause) } else { None }
    }

    /// For a command that depends on the run, whether that allows it.
    pub fn can(&self, command: &Command) -> Option<bool> {
        use Command::*;
        let (now, end, is_armed) = (self.timeline.now(), self.timeline.end(), self.breakpoints().any_armed());
        let is_allowed = match command {
            PreviousRun => return Some(self.previous_run.is_some()),
            Pause | Step | Bookmark | SaveRecording => true,
            StepBack | ReplayBackwards | ToFirstTick => now > Tick::START,
            Replay | Loop => end > Tick::START,
            ExportGif => matches!(self.range_or_all(), [first, last] if first < last),
            ToLastTick => now < end,
            NextBreak => is_armed && now < end,
            PreviousBreak => is_armed && now > Tick::START,
            _ => return None,
        };
        Some(is_allowed && self.fault().is_none())
    }

    /// The world as it should be drawn in this frame.
    pub fn moment(&self) -> Moment<'_> {
        let blend = match self.transport {
            _ if self.waits_for_a_key || self.timeline.world().is_over() => 1.0,
            _ if self.is_rewinding() => 1.0 - self.clock.fraction(),
            Transport::Live | Transport::Replaying(Way::Forwards) => self.clock.fraction(),
            Transport::Replaying(Way::Backwards) => 1.0 - self.clock.fraction(),
            _ => 1.0,
        };
        let start = self.timeline.start();
        let still = Moment::still(self.timeline.game(), &start.level, self.timeline.world());
        Moment { previous: self.timeline.previous(), blend, ..still }.remembering(self.timeline.journal())
    }

    /// Whether a player's keys are driving the world right now.
    pub fn is_live(&self) -> bool {
        self.transport == Transport::Live
            && self.stage == Stage::Running
            && !self.waits_for_a_key
            && !self.timeline.world().is_over()
    }

    pub fn take_sounds(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.unheard)
    }

    pub fn set_history_budget(&mut self, mebibytes: u32) {
        self.timeline.set_budget((mebibytes as usize) << 20);
    }

    pub fn lose_focus(&mut self) {
        self.is_rewinding = false;
        self.pad = Pad::default();
        self.second_pad.iter_mut().for_each(|pad| *pad = Pad::default());
        self.waits_for_a_key |= self.transport == Transport::Live && self.screen().is_none();
    }

    /// Says whether the game was waiting for this.
    pub fn regain_focus(&mut self) -> bool {
        std::mem::take(&mut self.waits_for_a_key)
    }

    pub fn waits_for_a_key(&self) -> bool {
        self.waits_for_a_key
    }

    pub fn poke(&mut self, poke: Poke) {
        if !matches!(poke, Poke::Timescale(_)) {
            self.leave_start_screen();
        }
        let timescale = self.timeline.world().timescale();
        self.timeline.poke(poke);
        if self.timeline.world().timescale() != timescale {
            self.unprinted.extend(self.timeline.events().last().and_then(|event| event.log_line(self.timeline.game())));
        }
    }

    /// Goes to the tick of a logged event, and selects who did it.
    pub fn explain(&mut self, tick: Tick, event: &Event) {
        self.go_to(tick);
        self.selected = event.hit().map(|hit| hit.by.id).or(self.selected);
    }

    pub fn toggle_bookmark(&mut self) {
        let now = self.timeline.now();
        if !self.timeline.bookmarks.remove(&now) {
            self.timeline.bookmarks.insert(now);
        }
    }

    pub fn breakpoints(&self) -> Breakpoints {
        match (self.breaks_on_selected_only, self.selected) {
            (true, None) => Breakpoints::default(),
            (true, only) => Breakpoints { only, ..self.triggers },
            (false, _) => self.triggers,
        }
    }

    /// The health and speed of `entity` over the run, and whether they reach its end yet.
    pub fn series(&mut self, entity: EntityId) -> (&Series, bool) {
        self.series.take_if(|series| !series.is_for(&self.timeline, entity));
        let series = self.series.get_or_insert_with(|| Series::new(&self.timeline, entity));
        let is_whole = series.catch_up(&self.timeline);
        (series, is_whole)
    }

    pub fn remember_run(&mut self, timeline: &Timeline) {
        if timeline.end() > Tick::START {
            self.previous_run = Some(Recording::of(timeline));
        }
    }

    /// What the debugger keeps from run to run.
    pub fn inherit_from(&mut self, earlier: &Self) {
        self.previous_run.clone_from(&earlier.previous_run);
        (self.triggers, self.breaks_on_selected_only) = (earlier.triggers, earlier.breaks_on_selected_only);
    }

    pub fn previous_run(&self) -> Option<&Recording> {
        self.previous_run.as_ref()
    }

    pub fn earlier_log(&self) -> &[String] {
        &self.earlier_log
    }

    /// Only ticks that were newly played have any, so going back and forth prints nothing twice.
    pub fn take_new_log_lines(&mut self) -> Vec<String> {
        std::mem::take(&mut self.unprinted)
    }
}
