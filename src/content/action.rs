//! What a player can do. A game chooses which of these it has, and their keys.

use serde::{Deserialize, Serialize};

use crate::geom::Direction;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Action {
    Left,
    Right,
    Up,
    Down,
    Attack,
    Faster,
    Slower,
    Jump,
}

impl Action {
    pub const ALL: [Self; 8] =
        [Self::Left, Self::Right, Self::Up, Self::Down, Self::Attack, Self::Faster, Self::Slower, Self::Jump];

    /// Its name in a key script.
    pub fn name(self) -> &'static str {
        match self {
            Self::Left => "left",
            Self::Right => "right",
            Self::Up => "up",
            Self::Down => "down",
            Self::Attack => "attack",
            Self::Faster => "faster",
            Self::Slower => "slower",
            Self::Jump => "jump",
        }
    }

    /// Whether it acts once on the press, and not for as long as it is held.
    pub fn acts_on_press(self) -> bool {
        matches!(self, Self::Attack | Self::Faster | Self::Slower | Self::Jump)
    }
}

impl From<Direction> for Action {
    fn from(direction: Direction) -> Self {
        match direction {
            Direction::Left => Self::Left,
            Direction::Right => Self::Right,
            Direction::Up => Self::Up,
            Direction::Down => Self::Down,
        }
    }
}

/// A set of actions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Actions(u16);

impl Actions {
    pub fn has(self, action: Action) -> bool {
        self.0 & (1 << action as u16) != 0
    }

    pub fn set(&mut self, action: Action, present: bool) {
        self.0 = self.0 & !(1 << action as u16) | u16::from(present) << action as u16;
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn iter(self) -> impl Iterator<Item = Action> {
        Action::ALL.into_iter().filter(move |&action| self.has(action))
    }
}
