//! Looks for a way through a game's rooms, with the items that each gives to the next.
//!
//! In each room the bot takes every item that it can, and then tries the goal and each exit. So a win is real, since it
//! is played through `step`, but there is never a proof that there is none.

use std::collections::VecDeque;

use super::region::Model;
use super::search::{Aim, Guide, Limits, Search, tidy};
use crate::content::{Game, KindId, Target};
use crate::geom::{Length, Rect, Tick};
use crate::progress::{Cancelled, Progress};
use crate::sim::{Input, Outcome, Script, Seed, World, step};

const MOST_VISITS: usize = 60;
/// For one item, or one way out.
const ERRAND: Limits = Limits::of_work(12_000_000);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Tour {
    /// By the exits that lead to these, in turn.
    Won(Vec<Target>),
    /// The bot came to these, and won in none.
    NotWon(Vec<Target>),
}

/// A room as it is entered. `R` is whatever its maker needs to go on from it.
struct Visit<R> {
    room: R,
    world: World,
    way: Vec<Target>,
}

/// `enter` gives the room that an exit leads to from one whose run has ended in that world, unless it cannot be played.
pub fn tour<R>(
    (room, world): (R, World),
    enter: impl Fn(&R, &World, Target) -> Option<(R, World)>,
    game: &Game,
    progress: &Progress,
) -> Result<Tour, Cancelled> {
    let mut waiting = VecDeque::from([Visit { room, world, way: Vec::new() }]);
    let mut known: Vec<(Target, Vec<KindId>)> = Vec::new();
    while let Some(Visit { room, world, way }) = waiting.pop_front() {
        let world = with_every_item(world, game, progress)?;
        if keys_to_own_goal(&world, game, progress)?.is_some() {
            return Ok(Tour::Won(way));
        }
        for (area, target) in ways_out(&world, game) {
            let news = (target, items_in(&world, game));
            if known.contains(&news) || known.len() == MOST_VISITS {
                continue;
            }
            let has_left = |world: &World| world.state().leaves_for == Some(target);
            if let Some(end) = errand(&world, Aim::Goal(area), has_left, game, progress)?
                && let Some((room, world)) = enter(&room, &end, target)
            {
                known.push(news);
                waiting.push_back(Visit { room, world, way: [&way[..], &[target]].concat() });
            }
        }
    }
    Ok(Tour::NotWon(known.into_iter().map(|(target, _)| target).collect()))
}

fn items_in(world: &World, game: &Game) -> Vec<KindId> {
    game.kinds().filter(|&(id, kind)| kind.item.is_some() && world.state().carried.has(id)).map(|(id, _)| id).collect()
}

/// Each exit to another level.
pub fn ways_out(world: &World, game: &Game) -> Vec<(Rect, Target)> {
    let exits = world.obstacles().filter(|obstacle| game[obstacle.kind].exit);
    let ways = exits.filter_map(|exit| Some((exit.rect(game), world.target_of(exit.id)?)));
    ways.filter(|(_, target)| target.level().is_some()).collect()
}

fn with_every_item(mut world: World, game: &Game, progress: &Progress) -> Result<World, Cancelled> {
    let items: Vec<_> = world.obstacles().filter(|obstacle| game[obstacle.kind].item.is_some()).copied().collect();
    // One item may open the way to another, so a gain starts the list again.
    let mut next = 0;
    while let Some(item) = items.get(next) {
        next += 1;
        let has_it = |world: &World| world.state().carried.has(item.kind) && !world.is_over();
        if has_it(&world) {
            continue;
        }
        let near = item.rect(game).expanded(Length::pixels(game.player().size.height));
        if let Some(later) = errand(&world, Aim::Near(near), has_it, game, progress)? {
            world = later;
            next = 0;
        }
    }
    Ok(world)
}

/// To the gate or through the bosses, and not out by an exit.
pub(super) fn keys_to_own_goal(world: &World, game: &Game, progress: &Progress) -> Result<Option<Script>, Cancelled> {
    let Some(aim) = Aim::own_goal_of(world) else { return Ok(None) };
    let is_won = |world: &World, _| world.outcome() == Outcome::Won && world.state().leaves_for.is_none();
    let mut model = Model::new(world, game, progress);
    let mut guide = Guide::new(&mut model, aim);
    let found = Search::new(world, &mut guide, ERRAND, Seed::default()).run(is_won)?;
    Ok(found.has_arrived.then(|| tidy(world, found, &mut guide).keys()))
}

/// The world in which the errand is done, if the bot finds a way.
fn errand(
    world: &World,
    aim: Aim,
    is_done: impl Fn(&World) -> bool,
    game: &Game,
    progress: &Progress,
) -> Result<Option<World>, Cancelled> {
    let mut model = Model::new(world, game, progress);
    let mut guide = Guide::new(&mut model, aim);
    let keys = Search::new(world, &mut guide, ERRAND, Seed::default()).run(|world, _| is_done(world))?.keys();
    let mut end = world.clone();
    let mut events = Vec::new();
    for controls in keys.after(Tick::START) {
        step(&mut end, game, &Input::of(controls), &mut events);
    }
    Ok(is_done(&end).then_some(end))
}
