//! Going on from the middle of a run: to a win, or just out of the way of a death. Both play for the first player.
//!
//! They prove nothing. The keys that they give begin with the tick after the world's, and have been played through `step`.

use rustc_hash::FxHashSet;

use super::region::Model;
use super::search::{Aim, Guide, Pilot, Search, tidy, ways_from_above};
use super::{WITH_DEATHS, WITHOUT_DYING, endless, lattice};
use crate::content::{Action, Game};
use crate::geom::{Direction, Length, Tick, Ticks};
use crate::progress::{Cancelled, Progress};
use crate::sim::{Controls, Outcome, Script, Seed, World};

/// A player who lives this long after the death that they were to die has avoided it.
const SAFE_AFTER: Ticks = Ticks(60);
/// One who is in the air by then has so much longer to come down.
const TO_COME_DOWN: Ticks = Ticks(120);
/// The keys of an escape change at most this often.
const HOLD_TICKS: u32 = 4;
/// For each tick that is tried. Each simulated tick counts 10, and 1 for each mover.
const ESCAPE_WORK: usize = 10_000_000;

/// `first` is the run's first world, from which all of the level can be charted.
pub fn win_from(world: &World, first: &World, game: &Game, progress: &Progress) -> Result<Option<Script>, Cancelled> {
    if world.player().is_none() {
        return Ok(None);
    }
    let mut pilot = Pilot::new(world.clone(), game);
    pilot.wait_for_next_life();
    if !pilot.can_go_on() {
        return Ok(None);
    }
    let mut keys: Script = pilot.keys.iter().copied().collect();
    let Some(later) = win_while_alive(&pilot.world, first, game, progress)? else { return Ok(None) };
    keys.append(&later, Tick::START);
    Ok(Some(keys))
}

fn win_while_alive(
    world: &World,
    first: &World,
    game: &Game,
    progress: &Progress,
) -> Result<Option<Script>, Cancelled> {
    if game.endless().is_some() {
        return endless::keys_from(world, game, progress);
    }
    if lattice::knows(world, game)
        && let Some(win) = lattice::solve(world, game, progress)?.win()
    {
        return Ok(Some(win.keys.with_ticks_deleted(Tick::START, world.tick())));
    }
    // What is charted from a player in mid-air leaves out where their speed would take them.
    let mut tries = vec![(world, WITHOUT_DYING), (first, WITHOUT_DYING)];
    if world.state().carried.lives > 1 {
        tries.push((first, WITH_DEATHS));
    }
    for (charted_from, limits) in tries {
        let mut model = Model::new(charted_from, game, progress);
        let mut guide = Guide::new(&mut model, Aim::Win);
        let search = Search::new(world, &mut guide, limits, Seed::default());
        let found = search.run(|world, _| world.outcome() == Outcome::Won)?;
        if found.has_arrived {
            return Ok(Some(tidy(world, found, &mut guide).keys()));
        }
    }
    Ok(None)
}

pub struct LastChance {
    pub tick: Tick,
    pub escape: Script,
}

/// The latest tick from `earliest` on from which the death on `death` can be avoided. `world_on` gives the run's worlds.
pub fn last_chance<'a>(
    earliest: Tick,
    death: Tick,
    world_on: impl Fn(Tick) -> (World, &'a Game),
    progress: &Progress,
) -> Result<Option<LastChance>, Cancelled> {
    let from = |tick: Tick| {
        let (world, game) = world_on(tick);
        Ok(escape(world, death + SAFE_AFTER, game, progress)?.map(|escape| LastChance { tick, escape }))
    };
    // Whoever can escape from one tick can from any before it, by doing as the run did until then.
    let mut too_late = death;
    let mut back = Ticks(1);
    let mut latest = loop {
        if too_late <= earliest {
            return Ok(None);
        }
        let tick = (death - back).max(earliest);
        match from(tick)? {
            Some(chance) => break chance,
            None => too_late = tick,
        }
        back.0 *= 2;
    };
    while latest.tick.next() < too_late {
        let middle = Tick(latest.tick.0.midpoint(too_late.0));
        match from(middle)? {
            Some(chance) => latest = chance,
            None => too_late = middle,
        }
    }
    Ok(Some(latest))
}

/// What a player can hold, with no key at all first.
fn choices(game: &Game) -> Vec<Controls> {
    let mut choices = vec![Controls::default()];
    if !game.is_seen_from_the_side() {
        choices.extend(ways_from_above(game).map(|(keys, _)| keys));
    } else if game.endless().is_none() {
        choices.extend(Direction::SIDEWAYS.map(|way| Controls::walking(Some(way))));
    }
    for action in [Action::Jump, Action::Attack].into_iter().filter(|&action| game.has_key_for(action)) {
        let with_it: Vec<Controls> = choices.iter().map(|keys| keys.holding(action)).collect();
        choices.extend(with_it);
    }
    choices
}

struct Fork {
    world: World,
    keys: Vec<Controls>,
    /// The last of them is tried first.
    untried: Vec<Controls>,
}

/// Depth first, since most escapes are a key or two that are simply held.
fn escape(start: World, safe_from: Tick, game: &Game, progress: &Progress) -> Result<Option<Script>, Cancelled> {
    if start.is_over() || start.player().is_none_or(|player| player.health == 0) {
        return Ok(None);
    }
    let choices = choices(game);
    let fork = |world: World, keys: Vec<Controls>, held: Controls| {
        let others = choices.iter().rev().copied().filter(|&keys| keys != held);
        Fork { world, keys, untried: others.chain([held]).collect() }
    };
    let mut path = vec![fork(start, Vec::new(), Controls::default())];
    let mut seen = FxHashSet::default();
    let mut work = 0;
    while work < ESCAPE_WORK
        && let Some(last) = path.last_mut()
    {
        progress.check()?;
        let Some(held) = last.untried.pop() else {
            path.pop();
            continue;
        };
        let mut pilot = Pilot::new(last.world.clone(), game);
        hold(held, last.keys.last().copied().unwrap_or_default(), &mut pilot);
        work += pilot.work(2);

        let player = *pilot.player();
        let now = pilot.world.tick();
        let is_flying = player.motion.is_in_the_air() && game.endless().is_none();
        let is_safe = pilot.world.outcome() == Outcome::Won || (pilot.can_go_on() && now >= safe_from && !is_flying);
        if is_safe {
            return Ok(Some(path.iter().flat_map(|fork| &fork.keys).chain(&pilot.keys).copied().collect()));
        }
        let grain = game.in_proportion(Length::pixels(4)).0.max(4);
        let place = [player.at.x, player.at.y].map(|length| length.0.div_euclid(grain));
        let speed = [player.motion.velocity.x, player.motion.velocity.y].map(|length| length.0.div_euclid(grain / 4));
        let state =
            (now, place, speed, player.health, player.cooling_until.max(now), held.held().contains(Action::Jump));
        if pilot.can_go_on() && now < safe_from + TO_COME_DOWN && seen.insert(state) {
            path.push(fork(pilot.world, pilot.keys, held));
        }
    }
    Ok(None)
}

/// A key that was not down `before` is pressed.
fn hold(held: Controls, before: Controls, pilot: &mut Pilot) {
    let mut keys = (held.held() - before.held()).iter().fold(held, Controls::pressing);
    for _ in 0..HOLD_TICKS {
        if pilot.can_go_on() {
            pilot.press(keys);
        }
        keys = held;
    }
}
