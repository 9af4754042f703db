//! Plays levels with no one at the keys, and proves what cannot be done in them.
//!
//! `search` finds wins, and `region` proves that there are none. `lattice` does both exactly where the rules are simple
//! enough, and `endless` where there is no goal. Budgets count work and not time, so a verdict is the same on every
//! machine.

mod dead_ends;
mod difficulty;
mod endless;
mod erring;
mod fallibility;
mod lattice;
mod onward;
mod region;
mod route;
mod search;
mod survey;
#[cfg(test)]
mod tests;
mod tightness;
mod tour;
#[cfg(test)]
pub mod trials;
mod verdict;

pub use dead_ends::{DeadEnd, dead_ends};
pub use difficulty::Difficulty;
pub use endless::{Clash, clashes};
pub use fallibility::FALLIBILITY;
pub use onward::{LastChance, last_chance, win_from};
use region::{Abilities, Model, Scope};
pub use route::Route;
use search::{Aim, Guide, Haste, Limits, Search};
pub use survey::Survey;
pub use tightness::{TightJump, tight_jumps};
pub use tour::{Tour, tour, ways_out};
pub use verdict::{Reason, Trip, Verdict, Win};

use crate::content::{Game, Goal, Level};
use crate::geom::Rect;
use crate::platform::jobs::on_all_cores;
use crate::progress::{Cancelled, Progress};
use crate::sim::{Outcome, Script, Seed, World};

const WITHOUT_DYING: Limits = Limits::of_work(60_000_000);
const WITH_DEATHS: Limits = Limits { may_die: true, ..Limits::of_work(20_000_000) };
/// For a second win, when the first stands about for long.
const IN_HASTE: Limits = Limits { haste: Haste::MUCH, ..Limits::of_work(1_500_000) };
/// For showing how near a player can come to what has been proved out of reach.
const TO_THE_FURTHEST: Limits = Limits::of_work(1_500_000);

/// Why a search ended without keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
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
    solve_after(None, world, game, progress)
}

/// Like [`solve`], for a level that `last` won before it was edited. As much of that route is used as still holds.
pub fn solve_after(last: Option<&Win>, world: &World, game: &Game, progress: &Progress) -> Result<Verdict, Cancelled> {
    if world.player().is_none() {
        return Ok(Verdict::Unwinnable("the level has no player".into()));
    }
    if game.endless().is_some() {
        return endless::solve(last, world, game, progress);
    }
    if lattice::knows(world, game) {
        let mut verdict = lattice::solve(world, game, progress)?;
        if let Verdict::Unwinnable(reason) | Verdict::Unknown(reason) = &mut verdict {
            locate(reason, &mut Model::new(world, game, progress))?;
        }
        return Ok(verdict);
    }
    if let Some(last) = last
        && let Some(win) = replayed(last.keys.clone(), world, game)
        && win.route.damage <= last.route.damage
        && (!win.route.has_left || world.goal() == Goal::Exit)
    {
        return Ok(Verdict::Winnable(win));
    }
    let mut model = Model::new(world, game, progress);
    match proof(&mut model) {
        Ok(Some(reason)) => Ok(Verdict::Unwinnable(reason)),
        Err(Stop::Cancelled) => Err(Cancelled),
        Ok(None) | Err(_) => look_for_a_win(last, &mut model),
    }
}

/// `None` unless the keys win. Any that follow the win are left out.
fn replayed(mut keys: Script, world: &World, game: &Game) -> Option<Win> {
    let route = Route::of(world, &keys, game);
    keys.truncate(route.end);
    (route.result() == Outcome::Won).then_some(Win { keys, route, is_best: false })
}

fn proof(model: &mut Model) -> Result<Option<Reason>, Stop> {
    let region = model.region(Abilities::default(), Scope::Winning)?;
    if region.has_goal_of(model.world) {
        return Ok(None);
    }
    let mut reason = model.why_not(&region)?;
    let place = reason.place.unwrap_or_default();
    let last = reason.last_foothold.unwrap_or_else(|| region::nearest_foothold(&region, place.centre()));
    let world = model.world;
    let game = model.game;
    let mut guide = Guide::new(model, Aim::Place(Rect::at(last), region.held));
    let search = Search::new(world, &mut guide, TO_THE_FURTHEST, Seed::default());
    let keys = search.run(|_, distance| distance == Some(Default::default()))?.keys();
    reason.furthest = Some(Trip::of(world, keys, game).into());
    Ok(Some(reason))
}

/// Gives a reason of the lattice its place, and a trip that comes as near to the goal as a bot can.
fn locate(reason: &mut Reason, model: &mut Model) -> Result<(), Cancelled> {
    let found = match proof(model) {
        Ok(Some(found)) => found,
        Ok(None) => {
            let world = model.world;
            let game = model.game;
            let mut guide = Guide::new(model, Aim::Win);
            let keys = Search::new(world, &mut guide, TO_THE_FURTHEST, Seed::default()).run(|_, _| false)?.keys();
            no_further(Trip::of(world, keys, game))
        }
        Err(Stop::Cancelled) => return Err(Cancelled),
        Err(_) => return Ok(()),
    };
    reason.detail = Some(found.words);
    reason.place = found.place;
    reason.furthest = found.furthest;
    Ok(())
}

fn look_for_a_win(last: Option<&Win>, model: &mut Model) -> Result<Verdict, Cancelled> {
    let world = model.world;
    let game = model.game;
    // The way back out of a room is a win too, but the room's own goal says more about it.
    if !ways_out(world, game).is_empty()
        && let Some(keys) = tour::keys_to_own_goal(world, game, model.progress)?
        && let Some(win) = replayed(keys, world, game)
    {
        return Ok(Verdict::Winnable(win));
    }
    let mut guide = Guide::new(model, Aim::Win);
    let is_won = |world: &World, _| world.outcome() == Outcome::Won;
    let mut search = Search::new(world, &mut guide, WITHOUT_DYING, Seed::default());
    if let Some(last) = last {
        search.learn_from(&last.keys);
    }
    let mut found = search.run(is_won)?;
    if !found.has_arrived && game.lives() > 1 {
        let with_deaths = Search::new(world, &mut guide, WITH_DEATHS, Seed(1)).run(is_won)?;
        if with_deaths.has_arrived {
            found = with_deaths;
        }
    }
    if !found.has_arrived {
        return Ok(Verdict::Unknown(no_further(Trip::of(world, found.keys(), game))));
    }

    let mut wins = Vec::new();
    if found.has_a_long_wait() && last.is_none() {
        wins.push(Search::new(world, &mut guide, IN_HASTE, Seed::default()).run(is_won)?);
    }
    wins.push(found);
    wins.retain(|found| found.has_arrived);
    let wins =
        wins.into_iter().filter_map(|found| replayed(search::tidy(world, found, &mut guide).keys(), world, game));
    Ok(match wins.min_by_key(|win| (win.route.damage, win.route.end)) {
        Some(win) => Verdict::Winnable(win),
        None => Verdict::Unknown("the keys that were found do not win when replayed".into()),
    })
}

fn no_further(trip: Trip) -> Reason {
    let end = trip.route.centres.last().copied().unwrap_or_default();
    let mut reason = Reason::at(format!("the bot got no further than {}", end.rounded()), Rect::at(end));
    reason.furthest = Some(trip.into());
    reason
}

/// Whether the seed can change how a level plays.
pub fn depends_on_seed(level: &Level, game: &Game) -> bool {
    game.endless().is_some() || level.entities.iter().any(|entity| game[entity.kind].patrol.is_some())
}

/// A verdict for each seed, worked out on all cores.
pub fn solve_seeds(level: &Level, game: &Game, seeds: &[Seed], progress: &Progress) -> Result<Vec<Verdict>, Cancelled> {
    let judge = |seed| solve(&World::new(level, game, seed), game, progress);
    if !depends_on_seed(level, game) {
        return Ok(vec![judge(Seed::default())?; seeds.len()]);
    }
    on_all_cores(seeds, progress, judge)
}
