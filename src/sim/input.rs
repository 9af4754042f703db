//! All that comes into the world from outside in one tick.

use super::Poke;
use crate::content::{Action, Actions};
use crate::geom::Direction;

#[derive(Clone, Copy, Debug, Default)]
pub struct Input<'a> {
    /// For each player in turn. One who is left out does nothing.
    pub controls: &'a [Controls],
    /// Applied after the rules have run, so that pausing on the tick shows them.
    pub pokes: &'a [Poke],
}

impl<'a> Input<'a> {
    /// The keys of a lone player.
    pub fn solo(controls: &'a Controls) -> Self {
        Self { controls: std::slice::from_ref(controls), pokes: &[] }
    }
}

/// One player's keys in one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Controls {
    held: Actions,
    /// Those of `held` that act on the press and went down on this tick.
    pressed: Actions,
}

impl Controls {
    pub fn walking(direction: Option<Direction>) -> Self {
        direction.map_or_else(Self::default, |direction| Self::default().holding(direction.into()))
    }

    pub fn holding(mut self, action: Action) -> Self {
        self.held.set(action, true);
        self
    }

    pub fn pressing(mut self, action: Action) -> Self {
        self.pressed.set(action, action.acts_on_press());
        self.holding(action)
    }

    pub fn held(self) -> Actions {
        self.held
    }

    pub fn pressed(self) -> Actions {
        self.pressed
    }

    /// Of the arrows held, up beats down beats left beats right.
    pub fn direction(self) -> Option<Direction> {
        let by_priority = [Direction::Up, Direction::Down, Direction::Left, Direction::Right];
        by_priority.into_iter().find(|&direction| self.held.has(direction.into()))
    }
}
