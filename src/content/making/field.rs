//! One field of `game.toml`, as a form shows it.

use crate::content::Part;
use crate::geom::Size;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Field {
    /// With dots between the keys of inner tables. It is empty for a part that is one value.
    pub key: &'static str,
    pub shape: Shape,
    pub help: &'static str,
    pub is_optional: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Flag,
    Whole {
        least: i32,
        most: i32,
        unit: &'static str,
    },
    /// From 0.001, with three decimals.
    Decimal {
        most: f64,
        unit: &'static str,
    },
    /// A width and a height.
    Size {
        least: i32,
    },
    /// An x and a y.
    Place {
        furthest: i32,
    },
    Word(&'static [&'static str]),
    Text,
    Lines,
    Picture,
    /// One picture, or one for each way of facing.
    Faced,
    /// Lists of pictures, by pose.
    Poses,
    /// A list of a health, a rest and attacks.
    Phases,
    /// The name of a kind that has this part.
    Kind(Part),
    Setting,
    Music,
    Sound,
    Key,
}

impl Shape {
    pub const LARGEST_SIDE: i32 = Size::LARGEST_SIDE;
    pub const SLOWEST: f64 = 0.001;

    pub(super) const SIZE: Self = Self::Size { least: 1 };
    pub(super) const SPEED: Self = Self::Decimal { most: 10.0, unit: "px/tick" };
    pub(super) const PACE: Self = Self::Decimal { most: 60.0, unit: "px/tick" };
    pub(super) const ACCELERATION: Self = Self::Decimal { most: 60.0, unit: "px/tick²" };
    pub(super) const TICKS: Self = Self::Whole { least: 0, most: 216_000, unit: "ticks" };
    pub(super) const SOME_TICKS: Self = Self::Whole { least: 1, most: 65_535, unit: "ticks" };
    pub(super) const PIXELS: Self = Self::Whole { least: 0, most: 65_535, unit: "px" };
    pub(super) const HEALTH: Self = Self::Whole { least: 0, most: 65_535, unit: "health" };
    pub(super) const POINTS: Self = Self::Whole { least: 0, most: 65_535, unit: "points" };
    pub(super) const PERCENT: Self = Self::Whole { least: 0, most: 255, unit: "%" };
}

pub(super) const fn needed(key: &'static str, shape: Shape, help: &'static str) -> Field {
    Field { key, shape, help, is_optional: false }
}

pub(super) const fn optional(key: &'static str, shape: Shape, help: &'static str) -> Field {
    Field { key, shape, help, is_optional: true }
}
