//! The sound that each event makes.

use strum::{EnumIter, IntoStaticStr};

use crate::content::Game;
use crate::sim::{Event, Outcome};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Effect {
    Attack,
    Hit,
    Hurt,
    Defeat,
    Fall,
    Ready,
    Faster,
    Slower,
    Jump,
    Collect,
    Item,
    Win,
    Lose,
    MenuMove,
    MenuChoose,
}

impl Effect {
    /// Of its file.
    pub(super) fn name(self) -> &'static str {
        self.into()
    }

    pub fn of(event: &Event, game: &Game) -> Option<Self> {
        Some(match *event {
            Event::Hit(hit) if game[hit.by.kind].trap.is_some() => Self::Fall,
            Event::Hit(hit) if game[hit.on.kind].is_player() => Self::Hurt,
            Event::Hit(hit) if hit.health_left == 0 => Self::Defeat,
            Event::Hit(_) => Self::Hit,
            Event::Timescale { from, to } if to > from => Self::Faster,
            Event::Timescale { .. } => Self::Slower,
            Event::Fell(_) => Self::Fall,
            Event::Attacked(_) => Self::Attack,
            Event::Recovered(_) => Self::Ready,
            Event::Jumped(_) => Self::Jump,
            Event::Collected(_) => Self::Collect,
            Event::Gained(_) | Event::Reached(_) => Self::Item,
            Event::Opened(_) | Event::Switched { .. } => Self::MenuChoose,
            Event::Exited { .. } => Self::MenuMove,
            Event::Ended(Outcome::Won) => Self::Win,
            Event::Ended(_) => Self::Lose,
            Event::Rebound(_) => return None,
        })
    }
}
