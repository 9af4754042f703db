//! The four ways to move and to face.

use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

use super::{Length, Point};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Direction {
    Left,
    Right,
    Up,
    Down,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Up, Self::Down];
    pub const SIDEWAYS: [Self; 2] = [Self::Left, Self::Right];

    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn reversed(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
            Self::Up => Self::Down,
            Self::Down => Self::Up,
        }
    }

    pub fn offset(self, distance: Length) -> Point {
        // A table, not a match: this runs for every enemy on every tick, in no order that a branch could predict.
        let [x, y] = [[-1, 0], [1, 0], [0, -1], [0, 1]][self as usize];
        Point::new(distance * x, distance * y)
    }

    pub fn is_sideways(self) -> bool {
        matches!(self, Self::Left | Self::Right)
    }

    /// Left or right, by the sign of `across`.
    pub fn sideways_of(across: Length) -> Option<Self> {
        match across.0.signum() {
            -1 => Some(Self::Left),
            1 => Some(Self::Right),
            _ => None,
        }
    }

    /// The way in which `offset` goes furthest.
    pub fn nearest_to(offset: Point) -> Option<Self> {
        if offset.x.abs() >= offset.y.abs() {
            Self::sideways_of(offset.x)
        } else if offset.y < Length::ZERO {
            Some(Self::Up)
        } else {
            Some(Self::Down)
        }
    }
}
