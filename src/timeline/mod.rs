//! A run that remembers its input, so that any of its ticks can be visited. No clock and no files.

mod breakpoints;
mod comparison;
mod editing;
mod futures;
mod happenings;
mod history;
mod keyframes;
mod numbered;
mod recording;
mod series;
mod start;
mod take;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::sync::Arc;

pub use breakpoints::{Break, Breakpoints, Trigger, Triggers};
pub use comparison::{Difference, Parting};
use editing::Ahead;
use futures::Future;
use history::History;
pub use history::Vitals;
pub use numbered::NumberedCarried;
pub use recording::{MOST_RECORDING_BYTES, Recording, RecordingError};
pub use series::Series;
pub use start::Start;
pub use take::Take;

use crate::content::Game;
use crate::geom::{Tick, Ticks};
use crate::progress::{Cancelled, Progress};
use crate::sim::{Controls, Edition, Event, Poke, Script, World, apply_pokes};

/// Memory for a run's history, unless the user sets another figure.
pub const DEFAULT_BUDGET_MIB: u32 = 256;
/// A run stops once its log has this many lines, since none of them can be thinned away.
pub const MOST_LOG_LINES: usize = 2_000_000;
const ACTOR_TICKS_A_STRIDE: usize = 3_500_000;

#[derive(Clone, Debug)]
pub struct Timeline {
    start: Start,
    history: History,
    /// After an edit, the input that goes on past the last tick that has been simulated.
    ahead: Option<Ahead>,
    world: World,
    /// The world one tick ago; on tick 0, the world before any poke.
    previous: World,
    /// What led from `previous` to `world`.
    events: Vec<Event>,
    futures: Vec<Future>,
    pub bookmarks: BTreeSet<Tick>,
    budget_bytes: usize,
    revision: u64,
}

impl Timeline {
    pub fn new(start: Start) -> Self {
        let world = start.world();
        let mut timeline = Self {
            start,
            history: History::new(world.clone()),
            ahead: None,
            previous: world.clone(),
            world,
            events: Vec::new(),
            futures: Vec::new(),
            bookmarks: BTreeSet::new(),
            budget_bytes: (DEFAULT_BUDGET_MIB as usize) << 20,
            revision: 0,
        };
        timeline.begin_again(&[]);
        timeline
    }

    /// The run that `take` gives, standing on its last tick.
    pub fn of_take(start: Start, take: &Take, progress: &Progress) -> Result<Self, Cancelled> {
        let mut timeline = Self::new(start);
        timeline.begin_again(take.pokes_at(Tick::START));
        timeline.follow(take, Tick::LAST, progress)?;
        Ok(timeline)
    }

    pub fn start(&self) -> &Start {
        &self.start
    }

    /// With the numbers that hold on the present tick.
    pub fn game(&self) -> &Game {
        self.shared_game()
    }

    pub fn shared_game(&self) -> &Arc<Game> {
        let tuned = self.history.take.tunings.range(..=self.now()).next_back();
        tuned.map_or(&self.start.game, |(_, game)| game)
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    pub fn previous(&self) -> &World {
        &self.previous
    }

    pub fn events(&self) -> &[Event] {
        &self.events
    }

    pub fn now(&self) -> Tick {
        self.world.tick()
    }

    /// The last tick that has been played.
    pub fn end(&self) -> Tick {
        self.history.take.keys.end()
    }

    /// The input up to [`Self::end`]. [`Self::whole_take`] may go on from there.
    pub fn take(&self) -> &Take {
        &self.history.take
    }

    /// The logged events of the whole run, in order.
    pub fn journal(&self) -> &[(Tick, Event)] {
        &self.history.journal
    }

    /// A player's health and states, at each tick on which they changed. They are `None` once that one has left.
    pub fn vitals(&self, player: usize) -> &[(Tick, Option<Vitals>)] {
        &self.history.vitals[player]
    }

    /// Changes whenever a tick that was played is replaced.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn can_play_on(&self) -> bool {
        !self.world.is_over() && self.now() < Tick::LAST && !self.is_log_full()
    }

    pub fn is_log_full(&self) -> bool {
        self.history.journal.get(MOST_LOG_LINES - 1).is_some_and(|&(tick, _)| tick <= self.now())
    }

    /// Plays one new tick. In the past, this starts a new future.
    pub fn play(&mut self, controls: Controls) {
        if self.can_play_on() {
            self.fork();
            self.append(controls, &[], None, Edition::default());
        }
    }

    /// Plays until the keys or the level end.
    pub fn play_script(&mut self, keys: &Script) {
        for controls in keys.after(Tick::START) {
            if !self.can_play_on() {
                break;
            }
            self.play(controls);
        }
    }

    /// Changes the present tick, as if the poke had been part of its input all along.
    pub fn poke(&mut self, poke: Poke) {
        self.fork();
        let now = self.now();
        let mut pokes = self.history.take.pokes_at(now).to_vec();
        pokes.pop_if(|last| poke.overrides(*last));
        pokes.push(poke);
        if now == Tick::START {
            self.begin_again(&pokes);
        } else {
            self.redo_tick(&pokes, self.history.take.tunings.get(&now).cloned());
        }
    }

    /// Changes the game's numbers from here on. `game` has the same cast. On tick 0 it is as if they always held.
    pub fn tune(&mut self, game: Arc<Game>) {
        self.fork();
        let pokes = self.history.take.pokes_at(self.now()).to_vec();
        if self.now() == Tick::START {
            self.start = self.start.with_game(game);
            self.history.origin = self.start.world();
            self.begin_again(&pokes);
        } else {
            self.redo_tick(&pokes, Some(game));
        }
    }

    fn redo_tick(&mut self, pokes: &[Poke], tuning: Option<Arc<Game>>) {
        let controls = self.history.take.keys.at(self.now());
        self.world.clone_from(&self.previous);
        self.forget_after_now();
        self.append(controls, pokes, tuning, Edition::default());
    }

    /// Goes to a tick that has been played, or to the last one.
    pub fn seek(&mut self, tick: Tick) {
        let tick = tick.min(self.end());
        if tick == self.now() {
            return;
        }
        if let Some(ahead) = &mut self.ahead {
            ahead.stand_on = None;
        }
        if tick == Tick::START {
            return self.stand_on_start();
        }
        let keyframe = self.history.keyframes.at_or_before(tick.previous());
        if !(keyframe.tick()..tick).contains(&self.now()) {
            self.world.clone_from(keyframe);
        }
        while self.now() < tick {
            if self.now().next() == tick {
                self.previous.clone_from(&self.world);
            }
            self.history.take.advance(&mut self.world, &self.start.game, &mut self.events);
        }
    }

    /// The furthest tick on the way to `tick` that a frame has time to seek to. In all but huge worlds, that is `tick`.
    pub fn stride_towards(&self, tick: Tick) -> Tick {
        let keyframe = self.keyframe_before(tick);
        let from = if (keyframe..=tick).contains(&self.now()) { self.now() } else { keyframe };
        tick.min(self.end()).min(from + self.stride())
    }

    /// As many ticks as a frame has time to simulate.
    pub fn stride(&self) -> Ticks {
        Ticks((ACTOR_TICKS_A_STRIDE / self.world.mover_count().max(16)).max(2) as u32)
    }

    /// The world on a tick that has been played, without going there.
    pub fn world_at(&self, tick: Tick) -> World {
        let mut world = self.history.keyframes.at_or_before(tick).clone();
        let mut events = Vec::new();
        while world.tick() < tick.min(self.end()) {
            self.history.take.advance(&mut world, &self.start.game, &mut events);
        }
        world
    }

    /// Shows `visit` the world before and after each tick from `after` + 1 to `last`, and that tick's events.
    pub fn scan(&self, after: Tick, last: Tick, mut visit: impl FnMut(&World, &World, &[Event]) -> ControlFlow<()>) {
        let mut world = self.world_at(after);
        let mut before = world.clone();
        let mut events = Vec::new();
        while world.tick() < last.min(self.end()) {
            before.clone_from(&world);
            self.history.take.advance(&mut world, &self.start.game, &mut events);
            if visit(&before, &world, &events).is_break() {
                return;
            }
        }
    }

    /// The tick from which a scan that ends on `tick` costs least for the ground that it covers.
    pub fn keyframe_before(&self, tick: Tick) -> Tick {
        self.history.keyframes.at_or_before(tick.previous()).tick()
    }

    pub fn set_budget(&mut self, bytes: usize) {
        self.budget_bytes = bytes;
        self.fit_budget();
    }

    /// The memory that the run's history takes.
    pub fn bytes(&self) -> usize {
        self.bytes_besides_keyframes() + self.history.keyframes.bytes()
    }

    pub fn keyframe_interval(&self) -> Ticks {
        self.history.keyframes.interval()
    }

    fn bytes_besides_keyframes(&self) -> usize {
        let ahead = self.ahead.as_ref().map_or(0, |ahead| ahead.take.bytes());
        self.history.log_bytes() + ahead + self.futures.iter().map(|future| future.take.bytes()).sum::<usize>()
    }

    fn fit_budget(&mut self) {
        self.history.keyframes.thin_to(self.budget_bytes.saturating_sub(self.bytes_besides_keyframes()));
    }

    fn forget_after_now(&mut self) {
        self.history.truncate(self.now());
        self.ahead = None;
        self.revision += 1;
    }

    fn begin_again(&mut self, pokes: &[Poke]) {
        self.history = History::new(self.history.origin.clone());
        self.history.take.set_pokes(Tick::START, pokes);
        self.ahead = None;
        self.stand_on_start();
        self.history.note(&self.world, &self.events);
        self.revision += 1;
    }

    fn stand_on_start(&mut self) {
        self.previous.clone_from(&self.history.origin);
        self.world.clone_from(&self.history.origin);
        self.events.clear();
        apply_pokes(&mut self.world, self.history.take.pokes_at(Tick::START), &self.start.game, &mut self.events);
    }

    fn follow(&mut self, take: &Take, last: Tick, progress: &Progress) -> Result<(), Cancelled> {
        progress.begin(self.now().until(take.keys.end()).0.into());
        for controls in take.keys.after(self.now()) {
            if !self.can_play_on() || self.now() >= last {
                break;
            }
            let next = self.now().next();
            self.append(controls, take.pokes_at(next), take.tunings.get(&next).cloned(), take.edition_at(next));
            progress.advance()?;
        }
        Ok(())
    }

    fn append(&mut self, controls: Controls, pokes: &[Poke], tuning: Option<Arc<Game>>, edition: Edition) {
        // The input is logged first, so that a recording written after a panic in this tick brings it about again.
        self.history.take.keys.push(controls, Ticks(1));
        self.history.take.set_pokes(self.now().next(), pokes);
        self.history.take.tunings.extend(tuning.map(|game| (self.world.tick().next(), game)));
        if edition == Edition::First {
            self.history.take.first_edition_until = self.now().next();
        }
        self.previous.clone_from(&self.world);
        self.history.take.advance(&mut self.world, &self.start.game, &mut self.events);
        self.history.note(&self.world, &self.events);
        self.fit_budget();
    }
}
