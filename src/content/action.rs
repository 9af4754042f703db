//! What a player can do. A game chooses which of these it has, and their keys.

use enumset::{EnumSet, EnumSetType};
use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

use crate::geom::Direction;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, EnumSetType, IntoStaticStr)]
#[enumset(no_super_impls)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Action {
    Left,
    Right,
    Up,
    Down,
    Attack,
    Faster,
    Slower,
    Jump,
    Talk,
}

pub type Actions = EnumSet<Action>;

impl Action {
    pub const COUNT: usize = Actions::variant_count() as usize;

    /// Its name in a key script.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Whether it acts once on the press, and not for as long as it is held.
    pub fn acts_on_press(self) -> bool {
        !matches!(self, Self::Left | Self::Right | Self::Up | Self::Down)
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
