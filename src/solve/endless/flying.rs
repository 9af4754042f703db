//! Looks for a way through an endless game, depth first. The one choice is whether to push up.

use rustc_hash::FxHashSet;

use crate::content::{Action, Game};
use crate::geom::{Length, Point, Rect};
use crate::progress::{Cancelled, Progress};
use crate::sim::{Controls, Script, World};
use crate::solve::region::hurts;
use crate::solve::search::{Attack, Pilot};

/// The heights at which a bot looks for a clear lane are this far apart.
const LANE: Length = Length::pixels(24);
const MOST_LANES: i64 = 64;
const LOOK_AHEAD_TICKS: i64 = 48;
/// It steers by where its speed would take it in this many ticks.
const DRIFT_TICKS: i64 = 7;

#[derive(Clone, Copy)]
pub struct Limits {
    /// Heights within this count as one.
    pub grain: Length,
    pub stroke_ticks: u32,
    pub may_be_hurt: bool,
    /// Each simulated tick counts 10, and 1 for each mover.
    pub work: usize,
}

#[derive(Default)]
pub struct Flight {
    /// To the end or, failing that, as far as any went.
    pub keys: Script,
    pub has_arrived: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stroke {
    Up,
    Glide,
}

impl Stroke {
    pub fn play(self, ticks: u32, pilot: &mut Pilot) {
        let flaps = pilot.game.player().flap.is_some();
        for tick in 0..ticks {
            let keys = match self {
                Self::Up if !flaps => Controls::default().holding(Action::Jump),
                Self::Up if tick == 0 => Controls::default().pressing(Action::Jump),
                _ => Controls::default(),
            };
            if !pilot.step(keys, Attack::Aimed) {
                return;
            }
        }
    }
}

/// Both, with the one that heads for the nearest clear lane first.
pub fn strokes(world: &World, game: &Game) -> [Stroke; 2] {
    let player = &world.players()[0];
    let heading_for = player.at.y + player.motion.velocity.y * DRIFT_TICKS;
    let lane = clear_lane(world, game);
    if heading_for > lane + LANE / 2 && player.at.y > lane - LANE && lane < world.bounds().max.y {
        [Stroke::Up, Stroke::Glide]
    } else {
        [Stroke::Glide, Stroke::Up]
    }
}

/// The height that is clear for longest and, of those, nearest.
fn clear_lane(world: &World, game: &Game) -> Length {
    let player = &world.players()[0];
    let body = player.body(game);
    let bounds = world.bounds();
    let sight = player.motion.velocity.x * LOOK_AHEAD_TICKS + body.width();
    let ahead = Rect {
        min: Point::new(body.min.x, bounds.min.y),
        max: Point::new(body.min.x + sight, world.ground(game).max.y),
    };
    let mut dangers = Vec::new();
    let is_in_the_way = |kind| hurts(&game[kind]) || game[kind].blocks.is_some();
    world.for_obstacles_in(ahead, |obstacle, rect| dangers.extend(is_in_the_way(obstacle.kind).then_some(rect)));
    for other in world.things().iter().chain(world.enemies()) {
        if other.body(game).overlaps(ahead) && is_in_the_way(other.kind) {
            dangers.push(other.body(game));
        }
    }

    let is_deadly = game.endless().is_some_and(|endless| endless.deadly_floor);
    let lowest = if is_deadly { bounds.max.y - bounds.height() / 4 } else { bounds.max.y };
    let apart = LANE.max(bounds.height() / MOST_LANES);
    let lanes = (0..=(lowest - bounds.min.y).0 / apart.0).map(|lane| lowest - apart * lane);
    let badness = |&y: &Length| {
        let blocks = |danger: &&Rect| danger.min.y < y + body.height() + LANE && y - LANE < danger.max.y;
        let clear = dangers.iter().filter(blocks).map(|danger| danger.min.x - body.min.x).min().unwrap_or(sight);
        // With nothing in the way, the floor is the most restful.
        (-clear, if dangers.is_empty() { lowest - y } else { (y - player.at.y).abs() })
    };
    lanes.min_by_key(badness).unwrap_or(lowest)
}

/// Where a missile flies depends on where the player has been, so it tells two worlds apart.
fn lanes_of_missiles(world: &World, grain: Length, game: &Game) -> i64 {
    let missiles = world.things().iter().filter(|thing| game[thing.kind].missile.is_some());
    missiles.map(|missile| missile.at.y.0.div_euclid(grain.0 * 12)).sum()
}

struct Fork {
    world: World,
    keys: Vec<Controls>,
    untried: Vec<Stroke>,
}

pub fn search(
    start: &World,
    game: &Game,
    limits: Limits,
    is_there: impl Fn(&World) -> bool,
    progress: &Progress,
) -> Result<Flight, Cancelled> {
    let fork = |world: World, keys| Fork { untried: strokes(&world, game).into_iter().rev().collect(), world, keys };
    let keys_of = |path: &[Fork]| path.iter().flat_map(|fork| fork.keys.iter().copied()).collect::<Script>();
    let mut path = vec![fork(start.clone(), Vec::new())];
    let mut furthest = Flight::default();
    let mut seen = FxHashSet::default();
    let mut work = 0;
    while let Some(last) = path.last_mut() {
        progress.check()?;
        let Some(stroke) = last.untried.pop() else {
            if last.world.tick() > furthest.keys.end() {
                furthest.keys = keys_of(&path);
            }
            path.pop();
            continue;
        };
        let mut pilot = Pilot::new(last.world.clone(), game);
        stroke.play(limits.stroke_ticks, &mut pilot);
        if limits.may_be_hurt {
            pilot.wait_for_next_life();
        }
        work += pilot.work(2);
        if work > limits.work {
            break;
        }
        let player = pilot.player();
        if !pilot.can_go_on() || (pilot.damage > 0 && !limits.may_be_hurt) {
            continue;
        }
        let height = player.at.y.0.div_euclid(limits.grain.0);
        let speed = (player.motion.velocity.y * 4).0.div_euclid(limits.grain.0);
        let safety = (player.health, player.shield.is_some(), pilot.world.state().carried.lives);
        if seen.insert((
            pilot.world.tick().0,
            height,
            speed,
            safety,
            lanes_of_missiles(&pilot.world, limits.grain, game),
        )) {
            let has_arrived = is_there(&pilot.world);
            path.push(fork(pilot.world, pilot.keys));
            if has_arrived {
                return Ok(Flight { keys: keys_of(&path), has_arrived });
            }
        }
    }
    if path.last().is_some_and(|last| last.world.tick() > furthest.keys.end()) {
        furthest.keys = keys_of(&path);
    }
    Ok(furthest)
}
