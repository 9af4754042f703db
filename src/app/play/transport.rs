//! How time moves in a run: live, paused, replayed either way, stepped, or searched.

use std::time::{Duration, Instant};

use super::{Play, Stage};
use crate::app::sound::Effect;
use crate::geom::{Tick, Ticks};
use crate::sim::Outcome;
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

impl Play {
    pub fn transport(&self) -> Transport {
        self.transport
    }

    pub fn is_paused(&self) -> bool {
        self.transport == Transport::Paused
    }

    pub fn set_transport(&mut self, transport: Transport) {
        (self.transport, self.waits_for_a_key, self.over_for, self.last_break) = (transport, false, Ticks(0), None);
        self.is_looping &= transport != Transport::Live;
        self.clock.stop();
    }

    pub fn toggle_pause(&mut self) {
        self.set_transport(if self.is_paused() { Transport::Live } else { Transport::Paused });
    }

    pub fn toggle_replay(&mut self, way: Way) {
        if self.transport == Transport::Replaying(way) {
            return self.set_transport(Transport::Paused);
        }
        if way == Way::Forwards && self.timeline.now() == self.timeline.end() {
            self.timeline.seek(self.range_or_all()[0]);
        }
        self.set_transport(Transport::Replaying(way));
    }

    pub fn toggle_loop(&mut self) {
        self.is_looping ^= true;
        if self.is_looping {
            self.set_transport(Transport::Replaying(Way::Forwards));
        }
    }

    pub fn range_or_all(&self) -> [Tick; 2] {
        let end = self.timeline.end();
        self.range
            .map(|range| range.map(|tick| tick.min(end)))
            .filter(|[first, last]| first < last)
            .unwrap_or([Tick::START, end])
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
        self.clock.stop();
    }

    /// Moves time on by one frame's worth.
    pub fn advance(&mut self, ctx: &egui::Context) {
        if !self.is_moving() {
            // In a scrub or a drag the world changes with every frame, and an index would cost more than it saves.
            if !ctx.input(|input| input.pointer.any_down()) {
                self.timeline.world().index_enemies(self.timeline.game());
            }
            return self.hold();
        }
        let game_speed = if self.transport == Transport::Live { self.game_speed.factor().into() } else { 1.0 };
        let due = self.clock.due(ctx.time(), self.speed * game_speed);
        match self.transport {
            Transport::Live if self.is_rewinding() => self.rewind(Ticks(due)),
            Transport::Live => self.work(due, Self::live_once),
            Transport::Replaying(way) if due > 0 => self.replay(way, Ticks(due)),
            Transport::Stepping(left) => self.work(left, Self::step_once),
            Transport::Searching(_) => self.work(u32::MAX, Self::search_once),
            Transport::Seeking(tick) => self.go_to(tick),
            Transport::Restoring(index) => self.restore_future(index),
            Transport::Replaying(_) | Transport::Paused => {}
        }
        ctx.request_repaint();
    }

    /// A win is not taken back.
    pub fn is_rewinding(&self) -> bool {
        let is_live = self.transport == Transport::Live && self.stage == Stage::Running;
        self.is_rewinding && is_live && self.timeline.world().outcome() != Outcome::Won
    }

    fn rewind(&mut self, ticks: Ticks) {
        self.timeline.seek(self.timeline.now() - ticks);
        self.achievements.has_new_best = false;
    }

    fn is_moving(&self) -> bool {
        match self.transport {
            _ if self.stage != Stage::Running || self.waits_for_a_key => false,
            Transport::Live if self.is_rewinding() => self.timeline.now() > Tick::START,
            Transport::Live => self.timeline.can_play_on() || self.screen_is_timed(),
            Transport::Paused => false,
            _ => true,
        }
    }

    fn work(&mut self, times: u32, once: fn(&mut Self)) {
        let (began, always) = (Instant::now(), if self.timeline.world().mover_count() < 1000 { 8 } else { 1 });
        for done in 0..times {
            // The few ticks of an ordinary frame always run, so that a hiccup of the machine loses none.
            if !self.is_moving() || (done >= always && began.elapsed() > FRAME_WORK) {
                return;
            }
            once(self);
        }
    }

    fn live_once(&mut self) {
        if self.screen_is_timed() { self.tick_screen() } else { self.play_new_tick() }
    }

    /// In the past, a step follows what was recorded unless a key says otherwise.
    fn step_once(&mut self) {
        let Transport::Stepping(left) = self.transport else { return };
        self.transport = if left > 1 { Transport::Stepping(left - 1) } else { Transport::Paused };
        if self.timeline.now() < self.timeline.end() && !self.is_any_key_waiting() {
            self.travel(self.timeline.now().next());
        } else if self.timeline.can_play_on() {
            self.play_new_tick();
        } else {
            self.transport = Transport::Paused;
        }
    }

    fn play_new_tick(&mut self) {
        self.catch_up_with_tuning();
        self.note_help();
        let controls = self.take_controls();
        let began = Instant::now();
        self.timeline.play(controls);
        self.tick_cost = Some(began.elapsed());
        self.note_achievements();
        if self.timeline.world().is_over() {
            self.tapping.begin();
        }
        let timeline = &self.timeline;
        self.unprinted.extend(timeline.events().iter().filter_map(|event| event.log_line(timeline.game())));
        self.unheard.extend(Effect::of_tick(timeline));
        let found = self.breakpoints().check(timeline.previous(), timeline.world(), timeline.events());
        self.stop_for(found);
    }

    fn replay(&mut self, way: Way, ticks: Ticks) {
        let now = self.timeline.now();
        let [first, last] = if self.is_looping { self.range_or_all() } else { [Tick::START, self.timeline.end()] };
        let (target, end, restart) = match way {
            Way::Forwards => ((now + ticks).min(last), last, first),
            Way::Backwards => ((now - ticks).max(first), first, last),
        };
        if now != end && (first..=last).contains(&now) {
            self.travel(target);
        } else if self.is_looping {
            self.timeline.seek(restart);
        } else {
            self.transport = Transport::Paused;
        }
    }

    fn search_once(&mut self) {
        let now = self.timeline.now();
        let target = match self.transport {
            Transport::Searching(Way::Backwards) => self.timeline.keyframe_before(now),
            _ => (now + self.timeline.keyframe_interval()).min(self.timeline.end()),
        };
        if target == now { self.transport = Transport::Paused } else { self.travel(target) }
    }

    fn travel(&mut self, target: Tick) {
        let found = self.timeline.travel(target, &self.breakpoints());
        self.stop_for(found);
    }

    fn stop_for(&mut self, found: Option<Break>) {
        if let Some(found) = found {
            (self.transport, self.last_break) = (Transport::Paused, Some(found));
        }
    }
}
