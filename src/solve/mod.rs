//! Plays levels with no one at the keys: an exact search, a bot that wins, and a bot that errs.
//!
//! Budgets count work and not time, so a verdict is the same on every machine.

mod bosses;
mod bot;
mod difficulty;
mod exact;
mod fallible;
mod guide;
mod limits;
mod map;
mod reach;
mod regions;
mod route;
#[cfg(test)]
mod tests;
mod traps;

use std::fmt;

pub use difficulty::Difficulty;
pub use fallible::FALLIBILITY;
pub use reach::unreachable_ground;
pub use route::Route;
use traps::Shortcuts;

use crate::content::{Game, Goal, Level};
use crate::geom::Rect;
use crate::platform::jobs::on_all_cores;
use crate::progress::{Cancelled, Progress};
use crate::sim::{Outcome, Script, Seed, World};

const ONLY_FROM_ABOVE: &str = "the bots only play games seen from above, with no gravity";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    Winnable(Win),
    /// Proved for one player, for this reason. A second could take a trap in their place.
    Unwinnable(String),
    /// Neither a win nor a proof was found, for this reason.
    Unknown(String),
}

impl Verdict {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Winnable(_) => "winnable",
            Self::Unwinnable(_) => "unwinnable",
            Self::Unknown(_) => "unknown",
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

/// Why a search ended without keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stop {
    WalledOff,
    /// Every way there leads through traps that kill.
    Deadly,
    TooLarge,
    BotGaveUp,
    Cancelled,
}

impl From<Cancelled> for Stop {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}

/// Judges a level from its first tick. Every win has been replayed through `step`.
pub fn solve(world: &World, game: &Game, progress: &Progress) -> Result<Verdict, Cancelled> {
    if game.is_seen_from_the_side() {
        return Ok(Verdict::Unknown(format!("{} cannot be judged, since {ONLY_FROM_ABOVE}", game.title)));
    }
    let verdict = search(world, game, progress)?;
    let Some(rule) = limits::unknown_rule(world, game) else { return Ok(verdict) };
    // A win that has been replayed holds whatever the search overlooked. Nothing else does.
    Ok(match verdict {
        Verdict::Winnable(win) => Verdict::Winnable(Win { is_best: false, ..win }),
        _ => Verdict::Unknown(format!("no win was found, and the solver does not know {rule}")),
    })
}

fn search(world: &World, game: &Game, progress: &Progress) -> Result<Verdict, Cancelled> {
    let Some(player) = world.player() else { return Ok(Verdict::Unwinnable("the level has no player".into())) };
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
        Goal::Exit => return Ok(Verdict::Unknown("the level leads on to another".into())),
        Goal::Endless => return Ok(Verdict::Unwinnable("the game has no end".into())),
        Goal::Bosses => {
            let name = world.bosses().next().map_or("the boss", |boss| &game[boss.kind].name);
            if !bosses::can_be_hurt(game) {
                return Ok(Verdict::Unwinnable(format!("{} has no attack that hurts {name}", game[player.kind].name)));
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
    let name = &game[player.kind].name;
    Ok(match search {
        Ok(keys) => match Route::of(world, &keys, game) {
            route if route.outcome == Outcome::Won => Verdict::Winnable(Win { keys, route, is_best }),
            _ => Verdict::Unknown("the keys that were found do not win when replayed".into()),
        },
        Err(Stop::WalledOff) => Verdict::Unwinnable(format!("{name} cannot reach {aim}")),
        Err(Stop::Deadly) => Verdict::Unwinnable(format!("{name} cannot reach {aim} alive")),
        Err(Stop::TooLarge) => Verdict::Unknown("the level is too large for the search's budget".into()),
        Err(Stop::BotGaveUp) => Verdict::Unknown("the bot found no win within its budget".into()),
        Err(Stop::Cancelled) => return Err(Cancelled),
    })
}

/// A verdict for each seed, worked out on all cores.
pub fn solve_seeds(level: &Level, game: &Game, seeds: &[Seed], progress: &Progress) -> Result<Vec<Verdict>, Cancelled> {
    let judge = |seed| solve(&World::new(level, game, seed), game, progress);
    if level.entities.iter().all(|entity| game[entity.kind].patrol.is_none()) {
        return Ok(vec![judge(Seed::default())?; seeds.len()]);
    }
    on_all_cores(seeds, progress, judge)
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
