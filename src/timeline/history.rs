//! What a timeline keeps of the ticks that were played.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::keyframes::Keyframes;
use crate::content::Game;
use crate::geom::Tick;
use crate::sim::{Checksum, Edition, Event, Input, Poke, Script, Stance, World, step};

/// The input of a run. With its start, this decides every tick.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Take {
    pub keys: Script,
    pub pokes: BTreeMap<Tick, Vec<Poke>>,
    /// New numbers for the game, which hold from the end of their tick.
    pub tunings: BTreeMap<Tick, Arc<Game>>,
    /// The last tick that was played by the first edition of the rules. Only an old recording or save brings any.
    pub first_edition_until: Tick,
}

impl From<Script> for Take {
    fn from(keys: Script) -> Self {
        Self { keys, ..Self::default() }
    }
}

impl Take {
    pub fn pokes_at(&self, tick: Tick) -> &[Poke] {
        self.pokes.get(&tick).map_or(&[], Vec::as_slice)
    }

    pub fn edition_at(&self, tick: Tick) -> Edition {
        if tick <= self.first_edition_until { Edition::First } else { Edition::Second }
    }

    /// The numbers that hold after `tick`, in a run that began with `first`.
    pub fn game_after<'a>(&'a self, tick: Tick, first: &'a Game) -> &'a Game {
        self.tunings.range(..=tick).next_back().map_or(first, |(_, game)| game)
    }

    /// Runs the next tick of `world` in a run that began with `game`, and leaves its events in `events`.
    pub fn advance(&self, world: &mut World, game: &Game, events: &mut Vec<Event>) {
        let game = self.game_after(world.tick(), game);
        let tick = world.tick().next();
        events.clear();
        let edition = self.edition_at(tick);
        step(world, game, &Input { controls: self.keys.at(tick), pokes: self.pokes_at(tick), edition }, events);
        if let Some(tuned) = self.tunings.get(&tick) {
            world.retune(game, tuned, edition);
        }
    }

    pub(super) fn set_pokes(&mut self, tick: Tick, pokes: &[Poke]) {
        if !pokes.is_empty() {
            self.pokes.insert(tick, pokes.to_vec());
        }
    }

    /// The last tick up to which both have the same input, or `None` if even tick 0 differs.
    pub(super) fn shared_with(&self, other: &Self) -> Option<Tick> {
        let same_keys = self.keys.after(Tick::START).zip(other.keys.after(Tick::START)).take_while(|(a, b)| a == b);
        let mut last = Tick(same_keys.count() as u32);
        if self.first_edition_until != other.first_edition_until {
            last = last.min(self.first_edition_until).min(other.first_edition_until);
        }
        let poked = [self, other].into_iter().flat_map(|take| take.pokes.keys().chain(take.tunings.keys())).copied();
        match poked
            .filter(|&tick| {
                self.pokes_at(tick) != other.pokes_at(tick) || self.tunings.get(&tick) != other.tunings.get(&tick)
            })
            .min()
        {
            Some(Tick::START) => None,
            Some(differing) => Some(last.min(differing.previous())),
            None => Some(last),
        }
    }

    pub(super) fn bytes(&self) -> usize {
        // A map entry and its list, rounded up. Pokes are made by hand, so there are few.
        const POKED_TICK_BYTES: usize = 256;
        const TUNING_BYTES: usize = 32 << 10;
        self.keys.bytes() + self.pokes.len() * POKED_TICK_BYTES + self.tunings.len() * TUNING_BYTES
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Vitals {
    pub health: u16,
    pub stance: Stance,
    pub invincible: bool,
}

#[derive(Clone, Debug)]
pub(super) struct History {
    /// Tick 0 before any poke.
    pub origin: World,
    pub take: Take,
    /// One for each tick, from tick 0.
    pub checksums: Vec<u16>,
    pub journal: Vec<(Tick, Event)>,
    pub vitals: Vec<(Tick, Vitals)>,
    pub keyframes: Keyframes,
}

impl History {
    pub fn new(origin: World) -> Self {
        Self {
            origin,
            take: Take::default(),
            checksums: Vec::new(),
            journal: Vec::new(),
            vitals: Vec::new(),
            keyframes: Keyframes::default(),
        }
    }

    /// Takes in the result of the newest tick.
    pub fn note(&mut self, world: &World, events: &[Event]) {
        let now = world.tick();
        self.checksums.push(Checksum::of(world).short());
        self.journal.extend(events.iter().filter(|event| event.is_logged()).map(|&event| (now, event)));
        if let Some(player) = world.player() {
            let vitals =
                Vitals { health: player.health, stance: player.stance(now), invincible: player.is_invincible(now) };
            if self.vitals.last().is_none_or(|&(_, last)| last != vitals) {
                self.vitals.push((now, vitals));
            }
        }
        self.keyframes.offer(world);
    }

    pub fn truncate(&mut self, end: Tick) {
        self.take.keys.truncate(end);
        self.take.pokes.split_off(&end.next());
        self.take.tunings.split_off(&end.next());
        self.take.first_edition_until = self.take.first_edition_until.min(end);
        self.checksums.truncate(end.0 as usize + 1);
        self.journal.truncate(self.journal.partition_point(|&(tick, _)| tick <= end));
        self.vitals.truncate(self.vitals.partition_point(|&(tick, _)| tick <= end));
        self.keyframes.truncate(end);
    }

    /// The memory of everything but the keyframes, none of which can be thinned.
    pub fn log_bytes(&self) -> usize {
        fn capacity<T>(list: &Vec<T>) -> usize {
            list.capacity() * size_of::<T>()
        }
        self.take.bytes() + capacity(&self.checksums) + capacity(&self.journal) + capacity(&self.vitals)
    }
}
