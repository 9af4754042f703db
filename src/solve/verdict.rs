//! What the solver says of a level.

use std::fmt;

use super::Route;
use crate::content::Game;
use crate::geom::{Point, Rect};
use crate::sim::{Script, World};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    Winnable(Win),
    /// Proved for one player, for this reason. A second could take a trap in their place.
    Unwinnable(Reason),
    /// Neither a win nor a proof was found, for this reason.
    Unknown(Reason),
}

impl Verdict {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Winnable(_) => "winnable",
            Self::Unwinnable(_) => "unwinnable",
            Self::Unknown(_) => "unknown",
        }
    }

    pub fn reason(&self) -> Option<&Reason> {
        match self {
            Self::Winnable(_) => None,
            Self::Unwinnable(reason) | Self::Unknown(reason) => Some(reason),
        }
    }

    pub fn win(&self) -> Option<&Win> {
        match self {
            Self::Winnable(win) => Some(win),
            Self::Unwinnable(_) | Self::Unknown(_) => None,
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Winnable(Win { route, is_best: true, .. }) => {
                write!(f, "winnable: {route}, which is the best possible")
            }
            Self::Winnable(Win { route, .. }) => write!(f, "winnable: the bot {route}"),
            Self::Unwinnable(reason) => write!(f, "unwinnable: {reason} (proved for one player)"),
            Self::Unknown(reason) => write!(f, "unknown: {reason}"),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Win {
    pub keys: Script,
    pub route: Route,
    /// No win takes less damage, or as little in fewer ticks.
    pub is_best: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Reason {
    pub words: String,
    /// What the region can add to the words of the lattice.
    pub detail: Option<String>,
    /// The ground that the words are about.
    pub place: Option<Rect>,
    /// The position from which the player would have to go on.
    pub(super) last_foothold: Option<Point>,
    /// How far a bot got.
    pub furthest: Option<Box<Trip>>,
}

/// Some keys, and where they lead.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trip {
    pub keys: Script,
    pub route: Route,
}

impl Trip {
    pub(super) fn of(start: &World, keys: Script, game: &Game) -> Self {
        Self { route: Route::of(start, &keys, game), keys }
    }
}

impl Reason {
    pub(super) fn at(words: String, place: Rect) -> Self {
        Self { words, place: Some(place), ..Self::default() }
    }
}

impl<T: Into<String>> From<T> for Reason {
    fn from(words: T) -> Self {
        Self { words: words.into(), ..Self::default() }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.detail {
            Some(detail) => write!(f, "{}; {detail}", self.words),
            None => f.write_str(&self.words),
        }
    }
}
