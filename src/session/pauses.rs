//! The pauses that give weight to a blow and to a level's end. They take up time, and never a tick.

use super::{Session, Transport};
use crate::content::Goal;
use crate::geom::{TICKS_PER_SECOND, Tick, Ticks};
use crate::scene::Screen;
use crate::sim::{Event, Outcome};

const STOP_FOR_A_PLAYER: u32 = 5;
const STOP_FOR_AN_ENEMY: u32 = 3;
/// Blows that come closer than this share one stop, or a long fight would be played in slow motion.
const BETWEEN_STOPS: Ticks = Ticks(20);
const HOLD_SECONDS: f64 = 1.1;
const HOLD_SECONDS_AFTER_A_BOSS: f64 = 2.4;

#[derive(Debug, Default)]
pub struct Pauses {
    /// Whether play stops for a moment at a blow. "Reduce motion" turns that off.
    pub has_hit_stop: bool,
    /// The ticks' worth of time that the present stop has left.
    stop_left: u32,
    last_stop: Option<Tick>,
    /// The time at which the run ended, if it did so as it was played.
    ended_at: Option<f64>,
}

impl Pauses {
    pub(super) fn begin_run(&mut self) {
        *self = Self { has_hit_stop: self.has_hit_stop, ..Self::default() };
    }

    pub(super) fn is_stopped(&self) -> bool {
        self.stop_left > 0
    }

    /// Says whether this tick's time went on a stop.
    pub(super) fn wait_out_a_tick(&mut self) -> bool {
        let was_stopped = self.is_stopped();
        self.stop_left = self.stop_left.saturating_sub(1);
        was_stopped
    }
}

impl Session {
    /// After each new tick. Shadow Dimension has no pauses, and the other player of an online game would not share a stop.
    pub(super) fn note_pauses(&mut self) {
        let world = self.timeline.world();
        if !world.uses_shared_rules() || self.playback.transport != Transport::Live {
            return;
        }
        if world.is_over() {
            self.pauses.ended_at = Some(self.seats.now());
            return;
        }
        let now = world.tick();
        let is_too_soon = self.pauses.last_stop.is_some_and(|last| (last..last + BETWEEN_STOPS).contains(&now));
        if !self.pauses.has_hit_stop || is_too_soon || self.online.is_some() {
            return;
        }
        let game = self.timeline.game();
        let victims = self.timeline.events().iter().filter_map(Event::hit).map(|hit| &game[hit.on.kind]);
        let stops =
            victims.map(|kind| if kind.is_player() || kind.boss { STOP_FOR_A_PLAYER } else { STOP_FOR_AN_ENEMY });
        if let Some(stop) = stops.max() {
            self.pauses.stop_left = stop;
            self.pauses.last_stop = Some(now);
        }
    }

    /// In ticks, how long a run that is over has been so.
    pub(super) fn held_for(&self) -> f64 {
        let is_shown = self.timeline.world().is_over() && self.playback.transport == Transport::Live;
        match self.pauses.ended_at {
            Some(ended_at) if is_shown => (self.seats.now() - ended_at) * f64::from(TICKS_PER_SECOND),
            _ => 0.0,
        }
    }

    /// In ticks.
    pub(super) fn length_of_hold(&self) -> f64 {
        let world = self.timeline.world();
        let seconds = match (self.pauses.ended_at, world.outcome(), world.goal()) {
            (None, ..) | (_, Outcome::Playing, _) => 0.0,
            (_, Outcome::Won, Goal::Bosses) => HOLD_SECONDS_AFTER_A_BOSS,
            _ => HOLD_SECONDS,
        };
        seconds * f64::from(TICKS_PER_SECOND)
    }

    /// [`Self::screen`], once the scene has been held for its moment.
    pub fn shown_screen(&self) -> Option<Screen> {
        if self.held_for() < self.length_of_hold() { None } else { self.screen() }
    }
}
