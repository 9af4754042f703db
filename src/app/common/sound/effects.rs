//! The cue that each event gives.

use crate::content::{Cue, Game};
use crate::sim::{Event, Outcome, Why};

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
        Event::Jumped(..) => Cue::Jump,
        Event::Landed(..) => Cue::Land,
        Event::Sprang(_) => Cue::Bounce,
        Event::Collected(what, _) if game[what.kind].secret => Cue::Secret,
        Event::Collected(..) => Cue::Collect,
        Event::Gained(what) if game[what.kind].grows.is_some() => Cue::Secret,
        Event::Gained(_) => Cue::Item,
        Event::Bought(_) => Cue::Buy,
        Event::Reached(_) => Cue::Checkpoint,
        Event::Crumbled(..) => Cue::Crumble,
        Event::Shielded(_) => Cue::Shield,
        Event::Glanced(..) => Cue::Clank,
        Event::Spoke(_) => Cue::Talk,
        // Lesser enemies warn out of sight too.
        Event::Warned(who) if game[who.kind].boss || game[who.kind].missile.is_some() => Cue::Warning,
        Event::Fired(_) => Cue::Shoot,
        Event::Refused(refusal) if matches!(refusal.why, Why::Locked { .. } | Why::TooDear { .. }) => Cue::Denied,
        Event::Opened(_) => Cue::Open,
        Event::Switched { .. } => Cue::Switch,
        Event::Exited { .. } => Cue::Exit,
        Event::Ended(Outcome::Won) => Cue::Win,
        Event::Ended(_) => Cue::Lose,
        Event::Rebound(_) | Event::Warned(_) | Event::Refused(_) => return None,
    })
}
