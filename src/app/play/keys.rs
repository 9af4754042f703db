//! What a player's controls do to a game in progress.

use super::{Pad, Play, Transport};

use crate::profile::{Control, Seat};
use crate::sim::Controls;

impl Play {
    pub(super) fn is_co_op(&self) -> bool {
        self.second_pad.is_some() || self.timeline.world().players().len() > 1
    }

    pub fn first_seat(&self) -> Seat {
        if self.is_co_op() { Seat::First } else { Seat::Alone }
    }

    /// Alone, the second player has only the key that joins.
    pub fn listens_to(&self, control: Control) -> bool {
        match control {
            Control::JOIN => true,
            Control::Act(Seat::Second, _) => self.is_co_op(),
            Control::Act(seat, _) => seat == self.first_seat(),
            _ => true,
        }
    }

    /// `controls` are all those of one key, of which the first that suits the moment acts.
    pub fn press(&mut self, controls: &[Control], repeat: bool) {
        if !repeat && controls.iter().any(|&control| self.screen_key(control)) {
            return;
        }
        let (is_no_press, was_co_op) = (repeat || self.screen().is_some(), self.is_co_op());
        match controls
            .iter()
            .find(|&&control| matches!(control, Control::Act(..) | Control::Rewind) && self.listens_to(control))
        {
            Some(&Control::Act(seat, action)) => {
                let pad = if seat == Seat::Second { self.second_pad.get_or_insert_default() } else { &mut self.pad };
                if is_no_press { pad.hold(action) } else { pad.press(action) }
            }
            Some(_) => return self.is_rewinding = true,
            None => return,
        }
        if self.is_co_op() != was_co_op {
            // The first player's keys have changed, so the release of an old one would go unheard.
            self.pad.release_all();
        }
        if !is_no_press && matches!(self.transport, Transport::Replaying(_)) {
            self.set_transport(Transport::Live);
        }
    }

    pub fn release(&mut self, control: Control) {
        match control {
            Control::Rewind => self.is_rewinding = false,
            Control::Act(Seat::Second, action) => self.second_pad.iter_mut().for_each(|pad| pad.release(action)),
            Control::Act(seat, action) if seat == self.first_seat() => self.pad.release(action),
            _ => {}
        }
    }

    pub fn release_keys(&mut self) {
        self.is_rewinding = false;
        self.pad.release_all();
        self.second_pad.iter_mut().for_each(Pad::release_all);
    }

    /// The first player's keys for the next tick.
    pub fn next_controls(&self) -> Controls {
        self.pad.peek()
    }

    pub(super) fn is_any_key_waiting(&self) -> bool {
        [&self.pad].into_iter().chain(&self.second_pad).any(|pad| !pad.peek().held().is_empty())
    }

    pub(super) fn take_controls(&mut self) -> Controls {
        let first = self.pad.take();
        self.second_pad.as_mut().map_or(first, |second| first.with_second_player(second.take()))
    }
}
