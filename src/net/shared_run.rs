//! One run as both sides play it: from the host's sending it, to their agreeing on its end.

use std::time::Duration;

use super::Role;
use super::checks::{Check, Checks};
use super::message::RunId;
use super::rollback::Rollback;
use super::wire::KeysSent;
use crate::geom::Tick;
use crate::timeline::Timeline;

/// In a stall no new keys go out, so the last are sent again this often.
const RESENDING_INTERVAL: Duration = Duration::from_millis(50);
/// The side that is ahead by more ticks than this runs slower, so that the two guess equally far.
const LEAD_ALLOWED: f64 = 1.0;
const SLOWER: f64 = 0.9;
/// The share that each tick has in the average lead.
const SMOOTHING: f64 = 0.05;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// The guest has not opened it yet.
    Sent,
    Ready,
    Going,
    /// Both sides have played it to its end, with the same result.
    Settled,
}

pub struct SharedRun {
    pub id: RunId,
    pub phase: Phase,
    pub rollback: Rollback,
    pub checks: Checks,
    pub first_tick: Tick,
    last_tick: Tick,
    /// The last tick that counts has been played here.
    pub has_ended: bool,
    last_sent: Option<(KeysSent, Duration)>,
    their_lead: i64,
    /// In ticks, by which this side is ahead of the other.
    average_lead: f64,
}

impl SharedRun {
    pub fn new(id: RunId, timeline: &Timeline, last_tick: Option<Tick>, role: Role) -> Self {
        let last_tick = last_tick.unwrap_or(Tick::LAST);
        Self {
            id,
            phase: if role == Role::Host { Phase::Sent } else { Phase::Ready },
            rollback: Rollback::new(timeline.world(), timeline.shared_game().clone(), role),
            checks: Checks::default(),
            first_tick: timeline.now(),
            last_tick,
            has_ended: !timeline.can_play_on() || timeline.now() >= last_tick,
            last_sent: None,
            their_lead: 0,
            average_lead: 0.0,
        }
    }

    pub fn take_in(&mut self, keys: &KeysSent) -> Result<(), String> {
        self.rollback.take_in(keys)?;
        self.their_lead = keys.lead();
        Ok(())
    }

    pub fn keys_due(&mut self, now: Duration) -> Option<KeysSent> {
        let keys = self.rollback.own_keys();
        // A new receipt alone can wait for the next keys.
        let is_known = |(sent, when): &(KeysSent, Duration)| {
            (sent.first, &sent.changes) == (keys.first, &keys.changes) && now < *when + RESENDING_INTERVAL
        };
        if self.phase != Phase::Going || self.last_sent.as_ref().is_some_and(is_known) {
            return None;
        }
        let lead = (keys.lead() - self.their_lead) as f64 / 2.0;
        self.average_lead += (lead - self.average_lead) * SMOOTHING;
        self.last_sent = Some((keys.clone(), now));
        Some(keys)
    }

    /// A factor on the speed of this side's clock.
    pub fn pace(&self) -> f64 {
        if self.average_lead > LEAD_ALLOWED { SLOWER } else { 1.0 }
    }

    /// For after each tick that counts. Gives the check to send, if there is one.
    pub fn note_counted(&mut self, timeline: &Timeline) -> Option<Check> {
        self.has_ended = !timeline.can_play_on() || timeline.now() >= self.last_tick;
        self.checks.note(timeline.world(), self.has_ended)
    }

    /// Says whether it has become settled just now.
    pub fn settle(&mut self) -> bool {
        let settles = self.phase == Phase::Going && self.has_ended && self.checks.are_agreed();
        if settles {
            self.phase = Phase::Settled;
        }
        settles
    }
}
