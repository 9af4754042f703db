//! All that comes into the world from outside in one tick.

use super::{Key, Poke};
use crate::content::{Action, Actions};
use crate::geom::Direction;

#[derive(Clone, Copy, Debug, Default)]
pub struct Input<'a> {
    pub controls: Controls,
    /// Applied after the rules have run, so that pausing on the tick shows them.
    pub pokes: &'a [Poke],
    pub edition: Edition,
}

impl<'a> Input<'a> {
    /// Keys and nothing else.
    pub fn of(controls: Controls) -> Self {
        Self { controls, ..Self::default() }
    }
}

/// The rules that a tick is played by. A recorded tick keeps its edition, and so its checksum, when a rule is mended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Edition {
    /// That of version 1 recordings.
    First,
    /// Nobody is left sunk in a floor or a wall, and an endless game lays its chunks again for each life.
    #[default]
    Second,
}

/// The keys of one tick. The methods speak of the first player, and [`Controls::of_player`] gives the second's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Controls {
    held: Actions,
    /// Those of `held` that act on the press and went down on this tick.
    pressed: Actions,
    /// What the second player holds and presses, if there is input for one.
    second: Option<[Actions; 2]>,
}

impl Controls {
    pub fn walking(direction: Option<Direction>) -> Self {
        direction.map_or_else(Self::default, |direction| Self::default().holding(direction.into()))
    }

    pub fn holding(mut self, action: Action) -> Self {
        self.held.insert(action);
        self
    }

    pub fn holding_all(mut self, actions: Actions) -> Self {
        self.held |= actions;
        self
    }

    pub fn pressing(mut self, action: Action) -> Self {
        if action.acts_on_press() {
            self.pressed.insert(action);
        }
        self.holding(action)
    }

    pub fn with_second_player(self, second: Self) -> Self {
        Self { second: Some([second.held, second.pressed]), ..self }
    }

    /// With one of a player's keys up, down, or newly pressed. Only a key of the second player's brings them in.
    pub(super) fn with_key(self, key: Key, is_held: bool, is_pressed: bool) -> Self {
        if key.player > 0 && !is_held && !self.has_second_player() {
            return self;
        }
        let mut own = self.of_player(key.player);
        own.held.remove(key.action);
        own.pressed.remove(key.action);
        if is_held {
            own = if is_pressed { own.pressing(key.action) } else { own.holding(key.action) };
        }
        if key.player > 0 { self.with_second_player(own) } else { Self { second: self.second, ..own } }
    }

    pub fn has_second_player(self) -> bool {
        self.second.is_some()
    }

    pub fn of_player(self, index: usize) -> Self {
        let [held, pressed] = if index == 0 { [self.held, self.pressed] } else { self.second.unwrap_or_default() };
        Self { held, pressed, second: None }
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
        by_priority.into_iter().find(|&direction| self.held.contains(direction.into()))
    }
}
