//! Two players that find wins by trying keys, with no model of the level. Each says whether it won.

use std::collections::VecDeque;

use rand::RngExt;
use rand::seq::IndexedRandom;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::content::{Action, Game};
use crate::geom::{Direction, Length, Tick};
use crate::sim::{Controls, Input, Outcome, Script, Seed, World, step};

/// It is shown each world that a rival comes to.
pub type Watch<'a> = &'a mut dyn FnMut(&World);

pub fn after(start: &World, keys: &Script, game: &Game) -> World {
    let mut world = start.clone();
    for controls in keys.after(Tick::START) {
        step(&mut world, game, &Input::of(controls), &mut Vec::new());
    }
    world
}

/// Every set of keys that it makes sense to hold.
fn chords(game: &Game) -> Vec<Controls> {
    let sideways = [None, Some(Direction::Left), Some(Direction::Right)].map(Controls::walking);
    let others: &[Action] = if game.is_seen_from_the_side() { &[Action::Jump] } else { &[Action::Up, Action::Down] };
    let mut chords = sideways.to_vec();
    for &action in others {
        chords.extend(sideways.map(|keys| keys.holding(action)));
    }
    chords
}

/// A world, with the keys that are down in it.
#[derive(Clone)]
struct Hands {
    world: World,
    held: Controls,
}

impl Hands {
    /// Says whether the player can go on.
    fn hold(&mut self, chord: Controls, attacks: bool, ticks: usize, game: &Game, watch: Watch) -> bool {
        let mut events = Vec::new();
        for _ in 0..ticks {
            let mut keys = (chord.held() - self.held.held()).iter().fold(chord, Controls::pressing);
            if attacks && game.has_key_for(Action::Attack) {
                keys = keys.pressing(Action::Attack);
            }
            events.clear();
            step(&mut self.world, game, &Input::of(keys), &mut events);
            self.held = chord;
            watch(&self.world);
            if self.world.is_over() || self.world.players()[0].health == 0 {
                return false;
            }
        }
        true
    }

    fn has_won(&self) -> bool {
        self.world.outcome() == Outcome::Won
    }

    /// The player's cell, and what they have done that lasts.
    fn place(&self, cell: Length, game: &Game) -> ([i64; 2], Vec<usize>, u32) {
        let world = &self.world;
        let carried = &world.state().carried;
        let mut done: Vec<usize> = game.kinds().filter(|&(id, _)| carried.has(id)).map(|(id, _)| id.index()).collect();
        done.extend(world.switches_on().map(|id| 1000 + id.0 as usize));
        done.extend(carried.is_powered.then_some(usize::MAX));
        let at = world.players()[0].at;
        (
            [at.x, at.y].map(|part| part.0.div_euclid(cell.0)),
            done,
            world.bosses().map(|boss| u32::from(boss.health)).sum(),
        )
    }
}

/// Keeps one world for each 48 px cell and set of items, and plays short random bursts from the least tried.
pub fn explore(start: &World, game: &Game, seed: Seed, most_ticks: usize, watch: Watch) -> bool {
    const CELL: Length = Length::pixels(48);
    const HOLDS_A_BURST: usize = 6;
    let chords = chords(game);
    let mut random = seed.stream("explorer");
    let first = Hands { world: start.clone(), held: Controls::default() };
    let mut index_of = FxHashMap::from_iter([(first.place(CELL, game), 0)]);
    let mut kept = vec![first];
    let mut by_tries = std::collections::BinaryHeap::from([(std::cmp::Reverse(0), 0)]);
    let mut ticks = 0;
    while ticks < most_ticks
        && let Some((tries, index)) = by_tries.pop()
    {
        by_tries.push((std::cmp::Reverse(tries.0 + 1), index));
        let mut hands = kept[index].clone();
        for _ in 0..HOLDS_A_BURST {
            let length = random.random_range(2..=20);
            ticks += length;
            if !hands.hold(*chords.choose(&mut random).unwrap(), random.random_ratio(1, 3), length, game, watch) {
                break;
            }
            let index = *index_of.entry(hands.place(CELL, game)).or_insert(kept.len());
            if index == kept.len() {
                kept.push(hands.clone());
                by_tries.push((std::cmp::Reverse(0), index));
            } else if hands.world.players()[0].health > kept[index].world.players()[0].health {
                kept[index] = hands.clone();
            }
        }
        if hands.has_won() {
            return true;
        }
    }
    false
}

/// Tries every chord from every world, breadth first. Worlds with a like position and speed count as one.
pub fn brute_force(start: &World, game: &Game, most_ticks: usize, watch: Watch) -> bool {
    const CELL: Length = Length::pixels(12);
    const TICKS_A_CHORD: usize = 4;
    let chords = chords(game);
    let mut open = VecDeque::from([Hands { world: start.clone(), held: Controls::default() }]);
    let mut seen = FxHashSet::default();
    let mut ticks = 0;
    while ticks < most_ticks
        && let Some(from) = open.pop_front()
    {
        for &chord in &chords {
            let mut hands = from.clone();
            ticks += TICKS_A_CHORD;
            let can_go_on = hands.hold(chord, true, TICKS_A_CHORD, game, watch);
            if hands.has_won() {
                return true;
            }
            let velocity = hands.world.players()[0].motion.velocity;
            let speed = [velocity.x, velocity.y].map(|part| part.0 / Length::pixels(3).0);
            let speed = game.is_seen_from_the_side().then_some(speed);
            if can_go_on && seen.insert((hands.place(CELL, game), speed)) {
                open.push_back(hands);
            }
        }
    }
    false
}
