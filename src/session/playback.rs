//! How time moves in a run: live, paused, replayed either way, stepped, or searched.

use std::time::Duration;

use super::tick_clock::TickClock;
use super::{Session, Stage};
use crate::geom::{Tick, Ticks};
use crate::platform::clock::Stopwatch;
use crate::profile::Percent;
use crate::scene::Moment;
use crate::sim::{Controls, Event, Outcome};
use crate::timeline::Break;

/// A frame gives up on the ticks that are left after this long, so that the window stays alive.
const FRAME_WORK: Duration = Duration::from_millis(25);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Forwards,
    Backwards,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transport {
    /// The keys drive new ticks.
    Live,
    Paused,
    /// Through ticks that were played.
    Replaying(Way),
    /// So many ticks more, as fast as can be.
    Stepping(u32),
    /// As fast as can be, until a breakpoint is met.
    Searching(Way),
    /// To a tick, or into an old future, that is too far for one frame.
    Seeking(Tick),
    Restoring(usize),
}

pub struct Playback {
    pub(super) transport: Transport,
    pub(super) clock: TickClock,
    /// It has nothing to do with the game's timescale.
    pub speed: f64,
    /// The player's own setting, which unlike `speed` is for live play only.
    pub game_speed: Percent,
    /// For looping and exporting.
    pub range: Option<[Tick; 2]>,
    pub is_looping: bool,
    /// The player is holding the key that turns time back.
    pub(super) is_rewinding: bool,
    /// Paused because the window lost the focus, which is apart from the debugger's pause.
    pub(super) waits_for_a_key: bool,
    /// How long the screen after the level's end has been up.
    pub(super) over_for: Ticks,
}

impl Default for Playback {
    fn default() -> Self {
        Self {
            transport: Transport::Live,
            clock: TickClock::default(),
            speed: 1.0,
            game_speed: Percent::WHOLE,
            range: None,
            is_looping: false,
            is_rewinding: false,
            waits_for_a_key: false,
            over_for: Ticks(0),
        }
    }
}

impl Playback {
    /// The debugger's pause outlasts a run.
    pub(super) fn begin_run(&mut self) {
        self.over_for = Ticks(0);
        self.is_looping = false;
        self.range = None;
        if self.transport != Transport::Paused {
            self.transport = Transport::Live;
        }
    }
}

impl Session {
    /// The world as it should be drawn in this frame.
    pub fn moment(&self) -> Moment<'_> {
        if let Some(guessed) = self.guessed_moment() {
            return guessed;
        }
        let fraction = self.playback.clock.fraction();
        let blend = match self.playback.transport {
            _ if self.playback.waits_for_a_key || self.timeline.world().is_over() || self.pauses.is_stopped() => 1.0,
            _ if self.is_rewinding() => 1.0 - fraction,
            Transport::Live | Transport::Replaying(Way::Forwards) => fraction,
            Transport::Replaying(Way::Backwards) => 1.0 - fraction,
            _ => 1.0,
        };
        let still = Moment::still(self.timeline.game(), &self.timeline.start().level, self.timeline.world());
        Moment { previous: self.timeline.previous(), blend, ..still }.remembering(self.timeline.journal())
    }

    /// Whether a player's keys are driving the world right now.
    pub fn is_live(&self) -> bool {
        self.playback.transport == Transport::Live
            && self.stage == Stage::Running
            && !self.playback.waits_for_a_key
            && (!self.timeline.world().is_over() || self.exit_to_follow().is_some())
    }

    pub fn lose_focus(&mut self) {
        self.playback.is_rewinding = false;
        self.seats.forget_keys();
        // Online, a glance at a chat should not stop the other player.
        let is_played = self.playback.transport == Transport::Live && self.screen().is_none();
        self.playback.waits_for_a_key |= is_played && !self.is_together();
    }

    /// Says whether the game was waiting for this.
    pub fn regain_focus(&mut self) -> bool {
        std::mem::take(&mut self.playback.waits_for_a_key)
    }

    pub fn waits_for_a_key(&self) -> bool {
        self.playback.waits_for_a_key
    }

    pub fn transport(&self) -> Transport {
        self.playback.transport
    }

    pub fn is_paused(&self) -> bool {
        self.playback.transport == Transport::Paused
    }

    pub fn set_transport(&mut self, transport: Transport) {
        self.playback.transport = transport;
        self.playback.waits_for_a_key = false;
        self.playback.over_for = Ticks(0);
        self.debugger.last_break = None;
        self.playback.is_looping &= transport != Transport::Live;
        self.playback.clock.stop();
    }

    pub fn toggle_pause(&mut self) {
        self.set_transport(if self.is_paused() { Transport::Live } else { Transport::Paused });
    }

    pub fn toggle_replay(&mut self, way: Way) {
        if self.playback.transport == Transport::Replaying(way) {
            return self.set_transport(Transport::Paused);
        }
        if way == Way::Forwards && self.timeline.now() == self.timeline.end() {
            self.timeline.seek(self.range_or_all()[0]);
        }
        self.set_transport(Transport::Replaying(way));
    }

    pub fn toggle_loop(&mut self) {
        self.playback.is_looping = !self.playback.is_looping;
        if self.playback.is_looping {
            self.set_transport(Transport::Replaying(Way::Forwards));
        }
    }

    /// So much of the marked range as the run has.
    pub(super) fn marked_range(&self) -> Option<[Tick; 2]> {
        let [first, last] = self.playback.range?.map(|tick| tick.min(self.timeline.end()));
        (first < last).then_some([first, last])
    }

    pub fn range_or_all(&self) -> [Tick; 2] {
        self.marked_range().unwrap_or([Tick::START, self.timeline.end()])
    }

    pub fn go_to(&mut self, tick: Tick) {
        let tick = tick.min(self.timeline.end());
        self.timeline.seek(self.timeline.stride_towards(tick));
        self.set_transport(if self.timeline.now() == tick { Transport::Paused } else { Transport::Seeking(tick) });
    }

    pub fn restore_future(&mut self, index: usize) {
        let unfinished = self.timeline.restore(index);
        self.set_transport(unfinished.map_or(Transport::Paused, Transport::Restoring));
    }

    pub fn step(&mut self, ticks: u32) {
        self.leave_start_screen();
        self.set_transport(Transport::Stepping(ticks));
        self.work(ticks, Self::step_once);
    }

    /// For frames in which the game is not shown.
    pub fn hold(&mut self) {
        self.playback.clock.stop();
    }

    /// Readies a world that stands still for being drawn again and again.
    pub fn prepare_still_frames(&self) {
        self.timeline.world().index_enemies(self.timeline.game());
    }

    /// Moves time on to `seconds`. Says whether it is moving, and so wants another frame.
    pub fn advance(&mut self, seconds: f64) -> bool {
        if !self.is_moving() {
            self.hold();
            return false;
        }
        let game_speed =
            if self.playback.transport == Transport::Live { self.playback.game_speed.factor().into() } else { 1.0 };
        let due = self.playback.clock.due(seconds, self.playback.speed * game_speed);
        match self.playback.transport {
            Transport::Live if self.is_rewinding() => self.rewind(Ticks(due)),
            Transport::Live => self.work(due, Self::live_once),
            Transport::Replaying(way) if due > 0 => self.replay(way, Ticks(due)),
            Transport::Stepping(left) => self.work(left, Self::step_once),
            Transport::Searching(_) => self.work(u32::MAX, Self::search_once),
            Transport::Seeking(tick) => self.go_to(tick),
            Transport::Restoring(index) => self.restore_future(index),
            Transport::Replaying(_) | Transport::Paused => {}
        }
        true
    }

    /// A win is not taken back.
    pub fn is_rewinding(&self) -> bool {
        let is_live = self.playback.transport == Transport::Live && self.stage == Stage::Running;
        self.playback.is_rewinding && is_live && self.timeline.world().outcome() != Outcome::Won
    }

    fn rewind(&mut self, ticks: Ticks) {
        self.timeline.seek(self.timeline.now() - ticks);
        self.scoring.has_new_best = false;
    }

    fn is_moving(&self) -> bool {
        match self.playback.transport {
            _ if self.stage != Stage::Running || self.playback.waits_for_a_key => false,
            Transport::Live if self.is_rewinding() => self.timeline.now() > Tick::START,
            Transport::Live => self.timeline.can_play_on() || self.goes_on_by_itself(),
            Transport::Paused => false,
            _ => true,
        }
    }

    fn work(&mut self, times: u32, once: fn(&mut Self)) {
        let began = Stopwatch::start();
        let always = if self.timeline.world().mover_count() < 1000 { 8 } else { 1 };
        for done in 0..times {
            // The few ticks of an ordinary frame always run, so that a hiccup of the machine loses none.
            if !self.is_moving() || (done >= always && began.elapsed() > FRAME_WORK) {
                return;
            }
            once(self);
        }
    }

    fn live_once(&mut self) {
        if self.goes_on_by_itself() {
            self.tick_after_end();
        } else if !self.pauses.wait_out_a_tick() {
            self.play_new_tick();
        }
    }

    /// In the past, a step follows what was recorded unless a key says otherwise.
    fn step_once(&mut self) {
        let Transport::Stepping(left) = self.playback.transport else { return };
        self.playback.transport = if left > 1 { Transport::Stepping(left - 1) } else { Transport::Paused };
        self.timeline.catch_up(self.timeline.now().next());
        if self.timeline.now() < self.timeline.end() && !self.is_any_key_waiting() {
            self.travel(self.timeline.now().next());
        } else if self.timeline.can_play_on() {
            self.play_new_tick();
        } else {
            self.playback.transport = Transport::Paused;
        }
    }

    fn play_new_tick(&mut self) {
        self.catch_up_with_tuning();
        let controls = self.take_controls();
        self.play_tick(controls);
        if self.online.is_none() {
            let timeline = &self.timeline;
            let found = self.debugger.breakpoints().check(timeline.previous(), timeline.world(), timeline.events());
            self.stop_for(found);
        }
    }

    /// A new tick, with all that it adds to the news and the scores.
    pub(super) fn play_tick(&mut self, controls: Controls) {
        self.note_help();
        let began = Stopwatch::start();
        self.timeline.play(controls);
        self.news.tick_cost = Some(began.elapsed());
        self.note_achievements();
        self.note_pauses();
        self.note_bosses();
        if self.timeline.world().is_over() {
            self.seats.note_end_of_level();
        }
        let timeline = &self.timeline;
        self.news.log_lines.extend(timeline.events().iter().filter_map(|event| event.log_line(timeline.game())));
        self.news.events.extend(timeline.events().iter().filter(|event| !matches!(event, Event::Rebound(_))));
    }

    fn replay(&mut self, way: Way, ticks: Ticks) {
        let now = self.timeline.now();
        let [first, last] =
            if self.playback.is_looping { self.range_or_all() } else { [Tick::START, self.timeline.end()] };
        let (target, end, restart) = match way {
            Way::Forwards => ((now + ticks).min(last), last, first),
            Way::Backwards => ((now - ticks).max(first), first, last),
        };
        if now != end && (first..=last).contains(&now) {
            self.travel(target);
        } else if self.playback.is_looping {
            self.timeline.seek(restart);
        } else if way == Way::Backwards || !self.timeline.is_behind() {
            self.playback.transport = Transport::Paused;
        }
    }

    fn search_once(&mut self) {
        let now = self.timeline.now();
        let target = match self.playback.transport {
            Transport::Searching(Way::Backwards) => self.timeline.keyframe_before(now),
            _ => (now + self.timeline.keyframe_interval()).min(self.timeline.end()),
        };
        if target == now { self.playback.transport = Transport::Paused } else { self.travel(target) }
    }

    fn travel(&mut self, target: Tick) {
        let found = self.timeline.travel(target, &self.debugger.breakpoints());
        self.stop_for(found);
    }

    fn stop_for(&mut self, found: Option<Break>) {
        if let Some(found) = found {
            self.playback.transport = Transport::Paused;
            self.debugger.last_break = Some(found);
        }
    }
}
