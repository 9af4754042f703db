//! The values of pins that hold a list. They are interned, so that a row stays small and cheap to copy.

use std::fmt;

use serde::{Deserialize, Serialize};
use symbol_table::GlobalSymbol;

use super::is_longer_than;
use crate::geom::Pixel;

/// Of any part of a path from its row's position, on each axis.
pub const FURTHEST_ON_A_PATH: i32 = 30_000;

/// What a `via=` cell says: `96:0 96:-48`, each from the row's position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Waypoints(GlobalSymbol);

impl Waypoints {
    pub const MOST: usize = 32;

    /// `None` if there are none or too many, or one is too far.
    pub fn of(points: &[Pixel]) -> Option<Self> {
        let is_near = |point: &Pixel| point.x.unsigned_abs().max(point.y.unsigned_abs()) <= FURTHEST_ON_A_PATH as u32;
        if points.is_empty() || points.len() > Self::MOST || !points.iter().all(is_near) {
            return None;
        }
        let pairs: Vec<String> = points.iter().map(|point| format!("{}:{}", point.x, point.y)).collect();
        Some(Self(GlobalSymbol::from(&pairs.join(" "))))
    }

    pub fn new(text: &str) -> Option<Self> {
        let points: Option<Vec<Pixel>> = text.split_whitespace().take(Self::MOST + 1).map(point_of).collect();
        Self::of(&points?)
    }

    pub fn points(self) -> impl Iterator<Item = Pixel> {
        self.0.as_str().split(' ').filter_map(point_of)
    }
}

fn point_of(pair: &str) -> Option<Pixel> {
    let (x, y) = pair.split_once(':')?;
    Some(Pixel::new(x.parse().ok()?, y.parse().ok()?))
}

impl TryFrom<String> for Waypoints {
    type Error = &'static str;
    fn try_from(text: String) -> Result<Self, Self::Error> {
        Self::new(&text).ok_or("expected waypoints such as `96:0 96:-48`")
    }
}

impl From<Waypoints> for String {
    fn from(waypoints: Waypoints) -> Self {
        waypoints.to_string()
    }
}

impl fmt::Display for Waypoints {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// What a `say=` cell says: a talker's lines, with `|` between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lines(GlobalSymbol);

impl Lines {
    const LONGEST: usize = 1000;

    /// A line break parts lines too.
    pub fn new(text: &str) -> Option<Self> {
        if is_longer_than(text, Self::LONGEST) {
            return None;
        }
        let lines: Vec<&str> = text.split(['|', '\n']).map(str::trim).filter(|line| !line.is_empty()).collect();
        let text = lines.join("|").replace(char::is_control, " ");
        (!text.is_empty()).then(|| Self(GlobalSymbol::from(&text)))
    }

    pub fn each(self) -> impl Iterator<Item = &'static str> {
        self.0.as_str().split('|')
    }
}

impl fmt::Display for Lines {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
