//! Looks for keys that reach an aim, in any game with a goal, by playing moves through the real `step`.
//!
//! It keeps a few worlds for each place that it has come to. It goes on from the place that seems nearest to the aim,
//! and likes a place less each time that it has been tried. Once it is stuck, it also explores the least tried.

mod guide;
mod moves;
mod pilot;
mod plans;
mod tidy;

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::hash_map::Entry;
use std::hash::BuildHasher;

pub use guide::{Aim, Guide};
pub use moves::{Attack, Move, TakeOff};
pub use pilot::{Pilot, ways_from_above};
use plans::Planner;
use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rustc_hash::{FxBuildHasher, FxHashMap};
pub use tidy::tidy;

use super::region::Abilities;
use crate::content::Game;
use crate::geom::{Length, Tick};
use crate::progress::Cancelled;
use crate::sim::{Controls, Script, Seed, World};

/// The ticks that beginning a move counts as.
const MOVE_TICKS: usize = 10;
const MOST_BYTES: usize = 256 << 20;
const MOST_WORLDS_A_PLACE: usize = 8;
/// After so many moves that brought the aim no nearer, every other one explores.
const PATIENCE: u32 = 150;
/// After so many that found no new place either, the search ends.
const MOST_FRUITLESS_MOVES: u32 = 15_000;
/// Losing all of one's health, as the ticks of walking that it is worth.
const HEALTH_TICKS: i64 = 700;
/// A player who is in the air is taken to be this many ticks further from the aim than where they took off.
const IN_THE_AIR_TICKS: i64 = 30;
const PLACE_SIDE: Length = Length::pixels(32);
/// Movers within this of the player tell one world of a place from another.
const NEARBY: Length = Length::pixels(500);

#[derive(Clone, Copy)]
pub struct Limits {
    /// Each simulated tick counts 10, and 1 for each mover.
    pub work: usize,
    pub may_die: bool,
    pub haste: Haste,
}

impl Limits {
    pub const fn of_work(work: usize) -> Self {
        Self { work, may_die: false, haste: Haste::LITTLE }
    }
}

/// How much a search minds time. The more it does, the more it tries before it settles for a wait.
#[derive(Clone, Copy)]
pub struct Haste {
    /// Of the distance that could have been covered in a tick, what that tick costs.
    percent: i64,
    /// A move counts as no longer than this, so that a wait which is needed is not held against what follows it.
    longest_counted: usize,
}

impl Haste {
    const LITTLE: Self = Self { percent: 33, longest_counted: 90 };
    pub const MUCH: Self = Self { percent: 75, longest_counted: 150 };

    fn cost_of(self, ticks: usize, stride: Length) -> Length {
        stride * ticks.min(self.longest_counted) as i64 * self.percent / 100
    }
}

/// The keys of a move that was played. Keys that were given have no move.
#[derive(Clone)]
pub struct Leg {
    pub played: Option<Move>,
    pub keys: Vec<Controls>,
}

pub struct Found {
    /// To the aim or, failing that, to what seemed nearest to it.
    pub legs: Vec<Leg>,
    pub has_arrived: bool,
    pub work: usize,
}

impl Found {
    pub fn has_a_long_wait(&self) -> bool {
        const TICKS: usize = 200;
        self.legs.iter().any(|leg| leg.keys.len() > TICKS)
    }

    pub fn keys(&self) -> Script {
        self.legs.iter().flat_map(|leg| leg.keys.iter().copied()).collect()
    }
}

struct Node {
    /// `None` once its place has let go of it.
    world: Option<World>,
    parent: Option<usize>,
    leg: Leg,
    /// Of the time and the health that it took to get here.
    cost: Length,
    distance: Length,
    /// Tells it from the other worlds of its place.
    detail: u64,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct PlaceKey {
    cell: [i64; 2],
    /// In the air, whether they are rising.
    flight: Option<bool>,
    held: Abilities,
    health: u16,
    lives: u8,
    /// The bosses' health, and roughly how long they are safe for.
    fight: u64,
}

struct Place {
    /// The first is the one that cost least.
    nodes: Vec<usize>,
    tries: u32,
    /// For the first node, from its first try.
    planned: Vec<Move>,
}

pub struct Search<'g, 'm, 'a> {
    guide: &'g mut Guide<'m, 'a>,
    game: &'a Game,
    limits: Limits,
    random: ChaCha8Rng,
    nodes: Vec<Node>,
    places: Vec<Place>,
    place_of: FxHashMap<PlaceKey, usize>,
    /// Each entry has the tries that its place had, and is stale once those have changed.
    by_promise: BinaryHeap<Reverse<(Length, u32, usize)>>,
    by_tries: BinaryHeap<(Reverse<u32>, usize)>,
    nearest: usize,
    moves_since_nearer: u32,
    moves_since_new_place: u32,
    work: usize,
    bytes: usize,
}

impl<'g, 'm, 'a> Search<'g, 'm, 'a> {
    /// `start` has a player.
    pub fn new(start: &World, guide: &'g mut Guide<'m, 'a>, limits: Limits, seed: Seed) -> Self {
        let mut search = Self {
            game: guide.model.game,
            guide,
            limits,
            random: seed.stream("search"),
            nodes: Vec::new(),
            places: Vec::new(),
            place_of: FxHashMap::default(),
            by_promise: BinaryHeap::new(),
            by_tries: BinaryHeap::new(),
            nearest: 0,
            moves_since_nearer: 0,
            moves_since_new_place: 0,
            work: 0,
            bytes: 0,
        };
        search.offer(None, None, Pilot::new(start.clone(), search.game));
        search
    }

    /// Takes in the places that some keys lead through, for as long as the player lives.
    pub fn learn_from(&mut self, keys: &Script) {
        const LEAST_TICKS: usize = 12;
        let Some(start) = self.nodes[0].world.clone() else { return };
        let mut parent = 0;
        let mut pilot = Pilot::new(start, self.game);
        for controls in keys.after(Tick::START) {
            pilot.press(controls);
            if !pilot.can_go_on() {
                return;
            }
            if pilot.keys.len() >= LEAST_TICKS
                && !pilot.player().motion.is_in_the_air()
                && let Some(node) = self.offer(Some(parent), None, pilot.clone())
            {
                parent = node;
                pilot = Pilot::new(pilot.world, self.game);
            }
        }
    }

    /// `is_there` is given each new world, with its distance from the aim where that is known.
    pub fn run(mut self, is_there: impl Fn(&World, Option<Length>) -> bool) -> Result<Found, Cancelled> {
        while self.work < self.limits.work
            && self.bytes < MOST_BYTES
            && self.moves_since_new_place < MOST_FRUITLESS_MOVES
        {
            self.guide.model.progress.check()?;
            let Some(place) = self.next_place() else { break };
            let (parent, chosen) = self.choose_move(place);
            let Some(world) = &self.nodes[parent].world else { continue };
            let chart = self.guide.chart(world);
            let mut pilot = Pilot::new(world.clone(), self.game);
            chosen.play(&mut pilot, chart.as_deref());
            if self.limits.may_die {
                pilot.wait_for_next_life();
            }
            self.work += pilot.work(MOVE_TICKS);
            self.moves_since_nearer += 1;
            self.moves_since_new_place += 1;
            if pilot.player().health == 0 || pilot.keys.is_empty() {
                continue;
            }
            if is_there(&pilot.world, self.guide.distance(&pilot.world)) {
                let mut legs = self.legs_to(parent);
                legs.push(Leg { played: Some(chosen), keys: pilot.keys });
                return Ok(Found { legs, has_arrived: true, work: self.work });
            }
            if !pilot.world.is_over() {
                self.offer(Some(parent), Some(chosen), pilot);
            }
        }
        Ok(Found { legs: self.legs_to(self.nearest), has_arrived: false, work: self.work })
    }

    fn next_place(&mut self) -> Option<usize> {
        let explores = self.moves_since_nearer > PATIENCE && self.moves_since_nearer.is_multiple_of(2);
        loop {
            let (tries, place) = if explores {
                self.by_tries.pop().map(|(Reverse(tries), place)| (tries, place))?
            } else {
                self.by_promise.pop().map(|Reverse((_, tries, place))| (tries, place))?
            };
            if self.places[place].tries == tries {
                return Some(place);
            }
        }
    }

    /// Gives the node to play it from, and counts the try.
    fn choose_move(&mut self, index: usize) -> (usize, Move) {
        let place = &mut self.places[index];
        let tries = place.tries as usize;
        let is_planned = tries == 0 || tries < place.planned.len();
        let node =
            if is_planned { place.nodes[0] } else { place.nodes[self.random.random_range(0..place.nodes.len())] };
        let mut chosen = Move::default();
        if let Some(world) = &self.nodes[node].world {
            let chart = self.guide.chart(world);
            let planner = Planner::new(world, self.game, chart.as_deref());
            if tries == 0 {
                place.planned = planner.planned(self.guide.target(world));
            }
            chosen = if is_planned {
                place.planned[tries]
            } else if self.random.random_ratio(1, 4) {
                place.planned[self.random.random_range(0..place.planned.len())]
            } else {
                planner.random(&mut self.random)
            };
        }
        place.tries += 1;
        self.queue(index);
        (node, chosen)
    }

    fn queue(&mut self, index: usize) {
        let place = &self.places[index];
        let best = &self.nodes[place.nodes[0]];
        let tries = i64::from(place.tries);
        let weariness = self.guide.stride * (3 * tries + tries * tries / 8);
        self.by_promise.push(Reverse((best.distance + best.cost + weariness, place.tries, index)));
        self.by_tries.push((Reverse(place.tries), index));
    }

    /// Keeps a world if it is news, and then gives its node.
    fn offer(&mut self, parent: Option<usize>, played: Option<Move>, pilot: Pilot) -> Option<usize> {
        let Pilot { world, keys, damage, .. } = pilot;
        let stride = self.guide.stride;
        let before = parent.map(|parent| &self.nodes[parent]);
        let hurt = HEALTH_TICKS * i64::from(damage) / i64::from(self.game.player().full_health());
        let cost = before.map_or(Length::ZERO, |node| node.cost)
            + self.limits.haste.cost_of(keys.len(), stride)
            + stride * hurt;
        let in_the_air = before.map_or(Length(i64::MAX / 4), |node| node.distance + stride * IN_THE_AIR_TICKS);
        let distance = self.guide.distance(&world).unwrap_or(in_the_air);
        let detail = detail_of(&world);

        let node = self.nodes.len();
        let index = match self.place_of.entry(place_key(&world, self.guide)) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(slot) => {
                self.moves_since_new_place = 0;
                self.places.push(Place { nodes: Vec::new(), tries: 0, planned: Vec::new() });
                *slot.insert(self.places.len() - 1)
            }
        };
        let place = &mut self.places[index];
        if place.nodes.iter().any(|&other| self.nodes[other].detail == detail && self.nodes[other].cost <= cost) {
            return None;
        }
        if place.nodes.len() == MOST_WORLDS_A_PLACE {
            let dropped = place.nodes.swap_remove(self.random.random_range(1..MOST_WORLDS_A_PLACE));
            self.bytes -= self.nodes[dropped].world.take().map_or(0, |old| old.bytes_beside(Some(&world)));
        }
        let is_best =
            place.nodes.first().is_none_or(|&best| cost + distance < self.nodes[best].cost + self.nodes[best].distance);
        place.nodes.insert(if is_best { 0 } else { place.nodes.len() }, node);
        self.bytes += world.bytes_beside(Some(&world)) + size_of::<Node>() + size_of_val(keys.as_slice());
        self.nodes.push(Node { world: Some(world), parent, leg: Leg { played, keys }, cost, distance, detail });
        if is_best {
            self.queue(index);
        }
        if distance < self.nodes[self.nearest].distance {
            self.nearest = node;
            self.moves_since_nearer = 0;
        }
        Some(node)
    }

    fn legs_to(&self, node: usize) -> Vec<Leg> {
        let backwards = std::iter::successors(Some(node), |&node| self.nodes[node].parent);
        let mut legs: Vec<Leg> = backwards.map(|node| self.nodes[node].leg.clone()).collect();
        // The start has no keys.
        legs.pop();
        legs.reverse();
        legs
    }
}

fn place_key(world: &World, guide: &Guide) -> PlaceKey {
    const STEPS_OF_HEALTH: u32 = 8;
    const TICKS_A_STEP: u32 = 16;
    let player = &world.players()[0];
    let full = u32::from(guide.model.game.player().full_health());
    let mut fight = 0_u64;
    for boss in world.bosses() {
        let safe = world.tick().until(boss.invincible_until).0 / TICKS_A_STEP;
        // Against armour, the way on is to last until the boss is open.
        let round = guide.model.game[boss.kind].armour.map(|_| (boss.motion.pose as u8, boss.turn()));
        fight = FxBuildHasher.hash_one((fight, boss.health, safe));
        if let Some(round) = round {
            fight = FxBuildHasher.hash_one((fight, round));
        }
    }
    PlaceKey {
        cell: [player.at.x, player.at.y].map(|part| part.0.div_euclid(PLACE_SIDE.0)),
        flight: player.motion.is_in_the_air().then_some(player.motion.velocity.y < Length::ZERO),
        held: guide.model.needs.held_in(world),
        health: (u32::from(player.health) * STEPS_OF_HEALTH).div_ceil(full) as u16,
        lives: world.state().carried.lives,
        fight,
    }
}

fn detail_of(world: &World) -> u64 {
    let player = &world.players()[0];
    let coarse = |length: Length, pixels: i32| length.0.div_euclid(Length::pixels(pixels).0);
    let velocity = player.motion.velocity;
    let own = [coarse(player.at.x, 4), coarse(player.at.y, 4), coarse(velocity.x, 1), coarse(velocity.y, 2)];
    let mut detail =
        FxBuildHasher.hash_one((own, world.state().carried.is_powered, world.state().checkpoint.map(|id| id.0)));
    for other in world.enemies().iter().chain(world.things()).filter(|other| other.at.walk_to(player.at) < NEARBY) {
        detail = FxBuildHasher.hash_one((detail, coarse(other.at.x, 24), coarse(other.at.y, 24)));
    }
    for (id, falls_on) in world.crumbling() {
        detail = FxBuildHasher.hash_one((detail, id.0, (i64::from(falls_on.0) - i64::from(world.tick().0)) / 16));
    }
    detail
}
