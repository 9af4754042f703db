//! For a level seen from above in which only walls, traps and patrols matter. There the player stands on a lattice of
//! whole steps, so a search can be exact, and a proof can count the damage.

mod bosses;
mod bot;
mod exact;
pub mod fallible;
mod guide;
mod limits;
mod map;
mod reach;
mod regions;
#[cfg(test)]
mod tests;
mod traps;

pub use limits::knows;
pub use reach::unreachable_ground;
use traps::Shortcuts;

use super::{Route, Stop, Verdict, Win};
use crate::content::{Game, Goal};
use crate::geom::{Rect, Tick};
use crate::progress::{Cancelled, Progress};
use crate::sim::{Outcome, Script, World};

pub fn solve(world: &World, game: &Game, progress: &Progress) -> Result<Verdict, Cancelled> {
    let mut is_best = false;
    let (search, aim) = match world.goal() {
        Goal::Gate(gate) if world.enemies().is_empty() => {
            let mut search = exact::best_keys(world, gate, Shortcuts::Tried, game, progress);
            is_best = search.is_ok();
            if search == Err(Stop::TooLarge) {
                search = exact::best_keys(world, gate, Shortcuts::Ignored, game, progress);
            }
            (search, "the gate".into())
        }
        Goal::Gate(gate) => (bot_unless_out_of_reach(world, &[gate], game, progress), "the gate".into()),
        Goal::Exit | Goal::Endless => (Err(Stop::BotGaveUp), String::new()),
        Goal::Bosses => {
            let name = world.bosses().next().map_or("the boss", |boss| &game[boss.kind].name);
            if !bosses::can_be_hurt(game) {
                return Ok(Verdict::Unwinnable(
                    format!("{} has no attack that hurts {name}", game.player().name).into(),
                ));
            }
            let zones: Vec<Rect> = world.bosses().map(|boss| bosses::widest_zone(boss, world, game)).collect();
            let mut search = bot_unless_out_of_reach(world, &zones, game, progress);
            if search == Err(Stop::BotGaveUp) {
                search = bosses::win_by_hurrying(world, game, progress);
            }
            let one = if zones.len() > 1 { "one " } else { "" };
            (search, format!("any place from which {one}{name} can be hit"))
        }
    };
    let name = &game.player().name;
    // A script counts from tick 0, and the search from `world`.
    Ok(match search.map(|keys| keys.with_ticks_inserted(Tick::START, Tick::START.until(world.tick()))) {
        Ok(keys) => match Route::of(world, &keys, game) {
            route if route.outcome == Outcome::Won => Verdict::Winnable(Win { keys, route, is_best }),
            _ => Verdict::Unknown("the keys that were found do not win when replayed".into()),
        },
        Err(Stop::WalledOff) => Verdict::Unwinnable(format!("{name} cannot reach {aim}").into()),
        Err(Stop::Deadly) => Verdict::Unwinnable(format!("{name} cannot reach {aim} alive").into()),
        Err(Stop::TooLarge) => Verdict::Unknown("the level is too large for the search's budget".into()),
        Err(Stop::BotGaveUp) => Verdict::Unknown("the bot found no win within its budget".into()),
        Err(Stop::Cancelled) => return Err(Cancelled),
    })
}

/// Enemies never block the player, so a target that is out of reach without them is out of reach with them.
fn bot_unless_out_of_reach(world: &World, targets: &[Rect], game: &Game, progress: &Progress) -> Result<Script, Stop> {
    const MOST_PROOFS: usize = 16;
    for &target in targets.iter().take(MOST_PROOFS) {
        let map = map::Map::new(world, &[target], game)?;
        match traps::Plans::search(&map, &regions::Regions::new(&map), target, Shortcuts::Ignored, progress) {
            Ok(_) | Err(Stop::TooLarge) => {}
            Err(stop) => return Err(stop),
        }
    }
    bot::find_win(world, game, progress)
}
