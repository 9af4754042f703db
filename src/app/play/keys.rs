//! Which player and action a key belongs to.

use egui::Key;

use super::programme::{NEW_GAME_KEY, SKIP_KEY};
use super::{Pad, Play, Transport};
use crate::content::Action;
use crate::sim::Controls;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Seat {
    First,
    Second,
}

impl Play {
    pub(super) fn is_co_op(&self) -> bool {
        self.second_pad.is_some() || self.timeline.world().players().len() > 1
    }

    /// Alone, the second player has only the key that joins.
    fn bindings(&self) -> impl Iterator<Item = (Key, Seat, Action)> {
        let (game, is_co_op) = (self.timeline.game(), self.is_co_op());
        let first = game.co_op.as_ref().filter(|_| is_co_op).map_or(&game.keys, |co_op| &co_op.first);
        let second = game
            .co_op
            .iter()
            .flat_map(|co_op| &co_op.second)
            .filter(move |(action, _)| is_co_op || **action == Action::Attack);
        let all =
            first.iter().map(|binding| (Seat::First, binding)).chain(second.map(|binding| (Seat::Second, binding)));
        all.filter_map(|(seat, (&action, name))| Some((Key::from_name(name)?, seat, action)))
    }

    /// The keys that the game must have to itself.
    pub fn keys(&self) -> impl Iterator<Item = Key> {
        self.bindings().map(|(key, ..)| key).chain([SKIP_KEY, NEW_GAME_KEY])
    }

    fn pad_for(&mut self, key: Key) -> Option<(&mut Pad, Action)> {
        let (_, seat, action) = self.bindings().find(|&(bound, ..)| bound == key)?;
        Some((if seat == Seat::First { &mut self.pad } else { self.second_pad.get_or_insert_default() }, action))
    }

    pub fn key_down(&mut self, key: Key, repeat: bool) {
        if !repeat && self.screen_key(key) {
            return;
        }
        let (is_no_press, was_co_op) = (repeat || self.screen().is_some(), self.is_co_op());
        let Some((pad, action)) = self.pad_for(key) else { return };
        if is_no_press {
            pad.hold(action)
        } else {
            pad.press(action)
        }
        if self.is_co_op() != was_co_op {
            // The first player's keys have changed, so the release of an old one would go unheard.
            self.pad.release(Action::Attack);
            self.pad.release(Action::Jump);
        }
        if !is_no_press && matches!(self.transport, Transport::Replaying(_)) {
            self.set_transport(Transport::Live);
        }
    }

    pub fn key_up(&mut self, key: Key) {
        let Some((_, seat, action)) = self.bindings().find(|&(bound, ..)| bound == key) else { return };
        let pad = if seat == Seat::First { Some(&mut self.pad) } else { self.second_pad.as_mut() };
        pad.into_iter().for_each(|pad| pad.release(action));
    }

    pub fn release_keys(&mut self) {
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
