//! What happened in a tick. The log, sound, effects and breakpoints all listen to these.

use super::refusal::Why;
use super::{Outcome, Refusal, Timescale, Who};
use crate::content::{Action, Game, Target};
use crate::geom::{Point, Rect, Tick};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Hit(Hit),
    Timescale {
        from: Timescale,
        to: Timescale,
    },
    /// An enemy's step was refused, and it turned round.
    Rebound(Who),
    /// A player dropped out of the level, or out of an endless game's view.
    Fell(Who),
    /// A player struck or threw.
    Attacked(Who),
    /// A player's attack is ready again.
    Recovered(Who),
    /// A player took off, by the key, a stomp or a spring, with their feet here.
    Jumped(Who, Point),
    /// A player came down on something, here.
    Landed(Who, Point),
    /// This spring threw a player.
    Sprang(Who),
    /// This enemy or missile shows what it is about to do.
    Warned(Who),
    /// This enemy shot, or this missile flew.
    Fired(Who),
    /// A blow did nothing to this enemy, which has this box.
    Glanced(Who, Rect),
    /// This player's shield took a blow.
    Shielded(Who),
    Crumbled(Who, Rect),
    /// This was paid for. It is gained too.
    Bought(Who),
    /// This talker began a line.
    Spoke(Who),
    Refused(Refusal),
    /// This was taken for its points, from here.
    Collected(Who, Rect),
    /// This item, power-up or cure was taken.
    Gained(Who),
    /// This has become the checkpoint.
    Reached(Who),
    /// This was unlocked or burnt.
    Opened(Who),
    Switched {
        switch: Who,
        is_on: bool,
    },
    Exited {
        player: Who,
        to: Target,
    },
    Ended(Outcome),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hit {
    pub by: Who,
    pub on: Who,
    /// The full amount, even on a killing blow.
    pub damage: u16,
    pub health_left: u16,
    /// What the victim has grown by.
    pub extra_health: u8,
    /// The attack, fire or trap.
    pub weapon_box: Rect,
    /// What it overlapped. For a trap, this is where the victim was stepping to.
    pub victim_box: Rect,
}

impl Hit {
    /// The part that the two boxes share.
    pub fn overlap(&self) -> Rect {
        Rect { min: self.victim_box.nearest(self.weapon_box.min), max: self.victim_box.nearest(self.weapon_box.max) }
    }
}

impl Event {
    /// A press on `now` that did nothing.
    pub(super) fn refused(player: Who, action: Action, now: Tick, why: Why) -> Self {
        Self::Refused(Refusal { player, action: Some(action), tried_on: now, why })
    }

    pub fn is_logged(&self) -> bool {
        matches!(
            self,
            Self::Hit(_) | Self::Timescale { .. } | Self::Fell(_) | Self::Switched { .. } | Self::Exited { .. }
        )
    }

    /// Whether the debugger keeps it, though the log does not.
    pub fn is_noted(&self) -> bool {
        use Event::*;
        let is_a_find = matches!(self, Collected(..) | Gained(_) | Bought(_) | Reached(_) | Opened(_));
        is_a_find || matches!(self, Jumped(..) | Landed(..) | Refused(_) | Glanced(..) | Shielded(_) | Crumbled(..))
    }

    /// The tick to go to for it, if it came on `tick`.
    pub fn tick_of_cause(&self, tick: Tick) -> Tick {
        if let Self::Refused(refusal) = self { refusal.tried_on } else { tick }
    }

    /// Whom it has killed.
    pub fn victim(&self) -> Option<Who> {
        match *self {
            Self::Hit(hit) if hit.health_left == 0 => Some(hit.on),
            Self::Fell(who) => Some(who),
            _ => None,
        }
    }

    pub fn hit(&self) -> Option<&Hit> {
        match self {
            Self::Hit(hit) => Some(hit),
            _ => None,
        }
    }

    /// Its line in the log, if it has one. Programs read these, so they are always in English.
    pub fn log_line(&self, game: &Game) -> Option<String> {
        match *self {
            Self::Hit(Hit { by, on, damage, health_left, extra_health, .. }) => {
                let full = game[on.kind].full_health().saturating_add(extra_health.into());
                let by = by.name(game);
                let on = on.name(game);
                Some(format!(
                    "{by} inflicts {damage} damage points on {on}. {on}'s current health: {health_left}/{full}"
                ))
            }
            Self::Timescale { from, to } if to > from => Some(format!("Sped up, Speed: {}", to.get())),
            Self::Timescale { to, .. } => Some(format!("Slowed down, Speed: {}", to.get())),
            Self::Fell(who) => Some(format!("{} falls out of the level.", who.name(game))),
            Self::Switched { switch, is_on } => {
                Some(format!("{} is switched {}.", switch.name(game), if is_on { "on" } else { "off" }))
            }
            Self::Exited { player, to } => Some(format!("{} takes the exit to {to}.", player.name(game))),
            _ => None,
        }
    }
}
