//! An endless game has no goal. It is won on a seed by lasting two minutes.

mod flying;
mod pairs;
mod proof;

use flying::{Flight, Limits};
pub use flying::{Stroke, strokes};
pub use pairs::{Clash, clashes};

use super::{Trip, Verdict, Win, no_further, replayed};
use crate::content::Game;
use crate::geom::{Length, TICKS_PER_SECOND, Tick, Ticks};
use crate::progress::{Cancelled, Progress};
use crate::sim::{Script, World};

pub const SURVIVAL: Tick = Tick(120 * TICKS_PER_SECOND);

/// A rough search that takes no damage, a fine one, and then one that may be hurt.
const TRIES: [Limits; 3] = [
    Limits { grain: Length::pixels(8), stroke_ticks: 4, may_be_hurt: false, work: 15_000_000 },
    Limits { grain: Length::pixels(2), stroke_ticks: 2, may_be_hurt: false, work: 40_000_000 },
    Limits { grain: Length::pixels(8), stroke_ticks: 4, may_be_hurt: true, work: 20_000_000 },
];

/// Keys from `world` on that last until the usual win, and for a while in any case.
pub(super) fn keys_from(world: &World, game: &Game, progress: &Progress) -> Result<Option<Script>, Cancelled> {
    let until = SURVIVAL.max(world.tick() + Ticks(30 * TICKS_PER_SECOND));
    for limits in TRIES {
        let flight = flying::search(world, game, limits, |world| world.tick() >= until, progress)?;
        if flight.has_arrived {
            return Ok(Some(flight.keys));
        }
    }
    Ok(None)
}

pub(super) fn solve(last: Option<&Win>, world: &World, game: &Game, progress: &Progress) -> Result<Verdict, Cancelled> {
    if let Some(last) = last
        && let Some(win) = replayed(last.keys.clone(), world, game)
        && win.route.damage <= last.route.damage
    {
        return Ok(Verdict::Winnable(win));
    }
    let mut furthest = Flight::default();
    let mut proved = None;
    for (rank, limits) in TRIES.into_iter().enumerate() {
        let flight = flying::search(world, game, limits, |world| world.tick() >= SURVIVAL, progress)?;
        if flight.has_arrived {
            let mut keys = flight.keys;
            keys.truncate(SURVIVAL);
            return Ok(match replayed(keys, world, game) {
                Some(win) => Verdict::Winnable(win),
                None => Verdict::Unknown("the keys that were found do not last when replayed".into()),
            });
        }
        if flight.keys.end() > furthest.keys.end() {
            furthest = flight;
        }
        if rank == 0 {
            proved = proof::no_way_through(world, game, SURVIVAL);
        }
        if proved.is_some() {
            break;
        }
    }
    let trip = Trip::of(world, furthest.keys, game);
    Ok(match proved {
        Some(mut reason) => {
            reason.furthest = Some(trip.into());
            Verdict::Unwinnable(reason)
        }
        None => Verdict::Unknown(no_further(trip)),
    })
}
