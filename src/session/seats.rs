//! Who is playing, and what their controls do.

use std::borrow::Cow;

use super::pad::Pad;
use super::{Session, Transport};
use crate::geom::Tick;
use crate::profile::{Control, Seat};
use crate::sim::{Controls, Poke};
use crate::timeline::Timeline;

/// Presses of one key that come closer than this are one spell of tapping.
const TAPPING_SECONDS: f64 = 0.7;

pub(super) struct Seats {
    pad: Pad,
    /// Once a second player has joined.
    second_pad: Option<Pad>,
    /// The tick from which the two players' keys are shown for a while.
    pub keys_shown_from: Option<Tick>,
    /// They left a run that was over, whose world therefore still has them.
    pub has_second_left: bool,
    tapping: Tapping,
}

impl Seats {
    pub fn new() -> Self {
        Self {
            pad: Pad::default(),
            second_pad: None,
            keys_shown_from: Some(Tick::START),
            has_second_left: false,
            tapping: Tapping::default(),
        }
    }

    pub fn forget_keys(&mut self) {
        self.pad = Pad::default();
        if let Some(pad) = &mut self.second_pad {
            *pad = Pad::default();
        }
    }

    /// Has them join a new run at once, though they may only have been in the recording of the last.
    pub fn keep_second_player(&mut self) {
        self.second_pad.get_or_insert_default();
        self.keys_shown_from = None;
    }

    /// Those of the player at this machine, for the next tick.
    pub fn take_own_controls(&mut self) -> Controls {
        self.pad.take()
    }

    /// The time of this frame, in seconds.
    pub fn now(&self) -> f64 {
        self.tapping.now
    }

    pub fn note_end_of_level(&mut self) {
        self.tapping.begin();
    }
}

/// Keeps a key that was being played with from dismissing the screen that ends the level, until it has been left alone.
#[derive(Default)]
struct Tapping {
    now: f64,
    until: f64,
}

impl Tapping {
    fn begin(&mut self) {
        self.until = self.now + TAPPING_SECONDS;
    }

    /// Takes in a press, and says whether it is of a spell that began in the level.
    fn goes_on(&mut self) -> bool {
        let goes_on = self.now < self.until;
        if goes_on {
            self.begin();
        }
        goes_on
    }
}

impl Session {
    /// In seconds, for the keys of this frame.
    pub fn note_time(&mut self, now: f64) {
        self.seats.tapping.now = now;
    }

    /// `None` for a player who is alone.
    pub fn second_players_name(&self) -> Option<&str> {
        let co_op = self.timeline.game().co_op.as_ref()?;
        self.is_co_op().then_some(&co_op.name)
    }

    pub fn drop_second_player(&mut self) {
        self.release_keys();
        self.seats.second_pad = None;
        self.seats.has_second_left = self.timeline.world().is_over();
        take_out_second_player(&mut self.timeline);
    }

    /// The run as a save should have it. An online guest will not be there when it is loaded.
    pub fn timeline_to_save(&self) -> Cow<'_, Timeline> {
        let mut timeline = Cow::Borrowed(&self.timeline);
        if self.is_together() {
            take_out_second_player(timeline.to_mut());
        }
        timeline
    }

    pub(super) fn is_co_op(&self) -> bool {
        self.seats.second_pad.is_some() || self.timeline.world().players().len() > 1 || self.is_together()
    }

    /// Online, each player has a keyboard to themselves.
    pub fn first_seat(&self) -> Seat {
        if self.is_co_op() && self.online.is_none() { Seat::First } else { Seat::Alone }
    }

    /// Alone, the second player has only the key that joins.
    pub fn listens_to(&self, control: Control) -> bool {
        match control {
            Control::Act(Seat::Second, _) | Control::Rewind if self.online.is_some() => false,
            Control::JOIN => true,
            Control::Act(Seat::Second, _) => self.is_co_op(),
            Control::Act(seat, _) => seat == self.first_seat(),
            _ => true,
        }
    }

    /// `controls` are all those of one key, of which the first that suits the moment acts.
    pub fn press(&mut self, controls: &[Control], repeat: bool) {
        let is_played_with =
            controls.iter().any(|&control| matches!(control, Control::Act(..)) && self.listens_to(control));
        let is_tapping = is_played_with && !repeat && self.screen().is_some() && self.seats.tapping.goes_on();
        if !repeat && !is_tapping && controls.iter().any(|&control| self.screen_key(control)) {
            return;
        }
        let is_no_press = repeat || self.screen().is_some();
        let was_co_op = self.is_co_op();
        match controls
            .iter()
            .find(|&&control| matches!(control, Control::Act(..) | Control::Rewind) && self.listens_to(control))
        {
            Some(&Control::Act(seat, action)) => {
                let pad = if seat == Seat::Second {
                    self.seats.second_pad.get_or_insert_default()
                } else {
                    &mut self.seats.pad
                };
                if is_no_press { pad.hold(action) } else { pad.press(action) }
            }
            Some(_) => {
                self.playback.is_rewinding = true;
                return;
            }
            None => return,
        }
        if self.is_co_op() != was_co_op {
            // The first player's keys have changed, so the release of an old one would go unheard.
            self.seats.pad.release_all();
            self.seats.keys_shown_from = Some(self.timeline.now());
        }
        if !is_no_press && matches!(self.playback.transport, Transport::Replaying(_)) {
            self.set_transport(Transport::Live);
        }
    }

    pub fn release(&mut self, control: Control) {
        match control {
            Control::Rewind => self.playback.is_rewinding = false,
            Control::Act(Seat::Second, action) => {
                if let Some(pad) = &mut self.seats.second_pad {
                    pad.release(action);
                }
            }
            Control::Act(seat, action) if seat == self.first_seat() => self.seats.pad.release(action),
            _ => {}
        }
    }

    pub fn release_keys(&mut self) {
        self.playback.is_rewinding = false;
        self.seats.pad.release_all();
        if let Some(pad) = &mut self.seats.second_pad {
            pad.release_all();
        }
    }

    /// The keys that a step would use, and whether those are the recorded ones.
    pub fn next_controls(&self) -> (Controls, bool) {
        let next = self.timeline.now().next();
        let recorded = &self.timeline.whole_take().keys;
        if next <= recorded.end() && !self.is_any_key_waiting() {
            return (recorded.at(next), true);
        }
        let first = self.seats.pad.peek();
        (self.seats.second_pad.as_ref().map_or(first, |second| first.with_second_player(second.peek())), false)
    }

    pub(super) fn is_any_key_waiting(&self) -> bool {
        [&self.seats.pad].into_iter().chain(&self.seats.second_pad).any(|pad| !pad.peek().held().is_empty())
    }

    pub(super) fn take_controls(&mut self) -> Controls {
        let first = self.seats.take_own_controls();
        self.seats.second_pad.as_mut().map_or(first, |second| first.with_second_player(second.take()))
    }
}

fn take_out_second_player(timeline: &mut Timeline) {
    if timeline.world().players().len() > 1 && !timeline.world().is_over() {
        timeline.poke(Poke::SecondPlayerLeaves);
    }
}
