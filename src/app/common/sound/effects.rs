//! The cue that each event gives, and the program's sound for that.

use crate::content::{Cue, Game};
use crate::sim::{Event, Outcome};

pub fn cue_of(event: &Event, game: &Game) -> Option<Cue> {
    Some(match *event {
        Event::Hit(hit) if game[hit.by.kind].trap.is_some() => Cue::Fall,
        Event::Hit(hit) if game[hit.on.kind].is_player() => Cue::Hurt,
        Event::Hit(hit) if hit.health_left == 0 => Cue::Defeat,
        Event::Hit(_) => Cue::Hit,
        Event::Timescale { from, to } if to > from => Cue::Faster,
        Event::Timescale { .. } => Cue::Slower,
        Event::Fell(_) => Cue::Fall,
        Event::Attacked(_) => Cue::Attack,
        Event::Recovered(_) => Cue::Ready,
        Event::Jumped(_) => Cue::Jump,
        Event::Collected(_) => Cue::Collect,
        Event::Gained(_) | Event::Reached(_) => Cue::Item,
        Event::Opened(_) => Cue::Open,
        Event::Switched { .. } => Cue::Switch,
        Event::Exited { .. } => Cue::Exit,
        Event::Ended(Outcome::Won) => Cue::Win,
        Event::Ended(_) => Cue::Lose,
        Event::Rebound(_) | Event::Landed(_) | Event::Refused(_) => return None,
    })
}

/// The name of its file, with no ending.
pub(super) fn usual_sound(cue: Cue) -> &'static str {
    match cue {
        Cue::Open | Cue::Switch | Cue::MenuChoose => "menu-choose",
        Cue::Exit | Cue::MenuMove => "menu-move",
        _ => cue.name(),
    }
}
