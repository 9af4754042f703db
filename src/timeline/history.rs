//! What a timeline keeps of the ticks that were played.

use super::Take;
use super::keyframes::Keyframes;
use crate::geom::Tick;
use crate::sim::{Checksum, Event, Stance, World};

/// Later ones are not kept. Unlike the log's limit, this stops no run.
const MOST_NOTED: usize = 500_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Vitals {
    pub health: u16,
    pub stance: Stance,
    pub invincible: bool,
    pub is_in_the_air: bool,
}

#[derive(Clone, Debug)]
pub(super) struct History {
    /// Tick 0 before any poke.
    pub origin: World,
    pub take: Take,
    /// One for each tick, from tick 0.
    pub checksums: Vec<u16>,
    pub journal: Vec<(Tick, Event)>,
    /// The events that the debugger keeps, and the log does not.
    pub noted: Vec<(Tick, Event)>,
    /// Of each player, at each tick on which they changed. They are `None` while that one is not there.
    pub vitals: [Vec<(Tick, Option<Vitals>)>; 2],
    pub keyframes: Keyframes,
}

impl History {
    pub fn new(origin: World) -> Self {
        Self {
            origin,
            take: Take::default(),
            checksums: Vec::new(),
            journal: Vec::new(),
            noted: Vec::new(),
            vitals: Default::default(),
            keyframes: Keyframes::default(),
        }
    }

    /// Takes in the result of the newest tick.
    pub fn note(&mut self, world: &World, events: &[Event]) {
        let now = world.tick();
        self.checksums.push(Checksum::of(world).short());
        for &event in events {
            if event.is_logged() {
                self.journal.push((now, event));
            } else if event.is_noted() && self.noted.len() < MOST_NOTED {
                self.noted.push((now, event));
            }
        }
        for (index, changes) in self.vitals.iter_mut().enumerate() {
            let vitals = world.players().get(index).map(|player| Vitals {
                health: player.health,
                stance: player.stance(now),
                invincible: player.is_invincible(now),
                is_in_the_air: player.motion.is_in_the_air(),
            });
            if changes.last().and_then(|&(_, last)| last) != vitals {
                changes.push((now, vitals));
            }
        }
        self.keyframes.offer(world);
    }

    pub fn truncate(&mut self, end: Tick) {
        fn cut<T>(list: &mut Vec<(Tick, T)>, end: Tick) {
            list.truncate(list.partition_point(|&(tick, _)| tick <= end));
        }
        self.take.truncate(end);
        self.checksums.truncate(end.0 as usize + 1);
        cut(&mut self.journal, end);
        cut(&mut self.noted, end);
        for changes in &mut self.vitals {
            cut(changes, end);
        }
        self.keyframes.truncate(end);
    }

    /// The memory of everything but the keyframes, none of which can be thinned.
    pub fn log_bytes(&self) -> usize {
        fn capacity<T>(list: &Vec<T>) -> usize {
            list.capacity() * size_of::<T>()
        }
        let events = capacity(&self.journal) + capacity(&self.noted);
        self.take.bytes() + capacity(&self.checksums) + events + self.vitals.iter().map(capacity).sum::<usize>()
    }
}
