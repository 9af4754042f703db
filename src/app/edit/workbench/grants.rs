//! What a player holds at the start of Play from Here.

use std::collections::BTreeSet;

use crate::content::{Game, Kind, KindId};
use crate::sim::Carried;

/// By their kinds' names, which outlast a change of the game.
#[derive(Debug, Default)]
pub struct Grants(BTreeSet<String>);

impl Grants {
    /// The game's items and power-ups.
    pub fn offered(game: &Game) -> impl Iterator<Item = (KindId, &Kind)> {
        game.kinds().filter(|(_, kind)| kind.item.is_some() || is_power_up(kind))
    }

    pub fn has(&self, kind: &Kind) -> bool {
        self.0.contains(&kind.name)
    }

    pub fn toggle(&mut self, kind: &Kind) {
        if !self.0.remove(&kind.name) {
            self.0.insert(kind.name.clone());
        }
    }

    /// `None` if nothing is granted.
    pub(super) fn carried(&self, game: &Game) -> Option<Carried> {
        let mut granted = Self::offered(game).filter(|(_, kind)| self.has(kind)).peekable();
        granted.peek()?;
        let mut carried = Carried::default();
        carried.lives = game.lives();
        for (id, kind) in granted {
            carried.is_powered |= is_power_up(kind);
            if kind.item.is_some() {
                carried.give(id);
            }
        }
        Some(carried)
    }
}

fn is_power_up(kind: &Kind) -> bool {
    kind.touch.as_ref().is_some_and(|touch| touch.power_up)
}
