//! The input of a run, apart from how much of it has been simulated.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::content::Game;
use crate::geom::{Tick, Ticks};
use crate::sim::{Edition, Event, Input, Poke, Script, World, step};

/// With a run's start, this decides every tick.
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
        let mut last = self.keys.shared_with(&other.keys);
        if self.first_edition_until.min(last) != other.first_edition_until.min(last) {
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

    pub(super) fn truncate(&mut self, end: Tick) {
        self.keys.truncate(end);
        self.pokes.split_off(&end.next());
        self.tunings.split_off(&end.next());
        self.first_edition_until = self.first_edition_until.min(end);
    }

    /// With other keys, and its pokes and tunings on the same ticks as before.
    pub fn with_keys(&self, keys: Script) -> Self {
        let mut take = Self { keys, ..self.clone() };
        take.truncate(take.keys.end());
        take
    }

    /// All of it up to `tick`, and then `later`.
    pub fn going_on_with(&self, tick: Tick, later: &Script) -> Self {
        let mut take = self.clone();
        take.truncate(tick);
        take.keys.append(later, Tick::START);
        take
    }

    pub fn with_ticks_inserted(&self, after: Tick, ticks: Ticks) -> Self {
        let keys = self.keys.with_ticks_inserted(after, ticks);
        let added = self.keys.end().until(keys.end());
        self.retimed(keys, |tick| if tick > after { tick + added } else { tick })
    }

    /// The pokes and tunings of those ticks are not lost, but fall on the tick before them.
    pub fn with_ticks_deleted(&self, after: Tick, last: Tick) -> Self {
        let new_tick = |tick: Tick| if tick > last { tick - after.until(last) } else { tick.min(after) };
        self.retimed(self.keys.with_ticks_deleted(after, last), new_tick)
    }

    fn retimed(&self, keys: Script, new_tick: impl Fn(Tick) -> Tick) -> Self {
        let mut take = Self { first_edition_until: new_tick(self.first_edition_until), ..Self::from(keys) };
        for (&tick, pokes) in &self.pokes {
            take.pokes.entry(new_tick(tick)).or_default().extend(pokes);
        }
        // Tick 0's numbers are the start's own.
        take.tunings.extend(self.tunings.iter().map(|(&tick, game)| (new_tick(tick).max(Tick(1)), game.clone())));
        take.truncate(take.keys.end());
        take
    }

    pub(super) fn bytes(&self) -> usize {
        // A map entry and its list, rounded up. Pokes are made by hand, so there are few.
        const POKED_TICK_BYTES: usize = 256;
        const TUNING_BYTES: usize = 32 << 10;
        self.keys.bytes() + self.pokes.len() * POKED_TICK_BYTES + self.tunings.len() * TUNING_BYTES
    }
}
