//! One quantity over a whole run, for plots.

use super::Timeline;
use crate::geom::{Point, Tick};
use crate::sim::{Change, EntityId, Poke, Quantity, World};

/// Worked out by simulating the run again, a slice at a time, so that nothing is stored that nobody asks about.
#[derive(Debug)]
pub struct Series {
    entity: EntityId,
    quantity: Quantity,
    revision: u64,
    cursor: World,
    /// The ticks on which it changed. It is 0 where the entity is gone.
    changes: Vec<(Tick, f64)>,
}

impl Series {
    pub fn new(timeline: &Timeline, entity: EntityId, quantity: Quantity) -> Self {
        let cursor = timeline.world_at(Tick::START);
        let mut series = Self { entity, quantity, revision: timeline.revision(), cursor, changes: Vec::new() };
        series.note(timeline, None);
        series
    }

    pub fn is_for(&self, timeline: &Timeline, entity: EntityId, quantity: Quantity) -> bool {
        self.entity == entity && self.quantity == quantity && self.revision == timeline.revision()
    }

    /// Does a frame's worth of work, and says whether the series now reaches the end of the run.
    pub fn catch_up(&mut self, timeline: &Timeline) -> bool {
        const ACTOR_TICKS_A_CALL: usize = 100_000;
        let mut events = Vec::new();
        for _ in 0..(ACTOR_TICKS_A_CALL / self.cursor.mover_count().max(4)).max(1) {
            if self.end() >= timeline.end() {
                break;
            }
            let was_at = self.cursor.actor(self.entity).map(|actor| actor.at);
            timeline.take().advance(&mut self.cursor, &timeline.start().game, &mut events);
            self.note(timeline, was_at);
        }
        self.end() >= timeline.end()
    }

    fn note(&mut self, timeline: &Timeline, was_at: Option<Point>) {
        let value = match self.quantity {
            Quantity::Speed => self.distance_from(was_at, timeline),
            quantity => {
                let game = timeline.take().game_after(self.end(), &timeline.start().game);
                quantity.read(Some(self.entity), &self.cursor, game)
            }
        };
        let value = value.unwrap_or(0.0);
        if self.changes.last().is_none_or(|&(_, last)| last != value) {
            self.changes.push((self.end(), value));
        }
    }

    /// How far it really moved, which is 0 if its step was refused, or if it was only put elsewhere.
    fn distance_from(&self, was_at: Option<Point>, timeline: &Timeline) -> Option<f64> {
        let carries_it = |poke: &Poke| matches!(*poke, Poke::Entity(id, Change::Position(_)) if id == self.entity);
        let take = timeline.take();
        if take.pokes_at(self.end()).iter().any(carries_it) || take.tunings.contains_key(&self.end()) {
            return None;
        }
        Some((self.cursor.actor(self.entity)?.at - was_at?).length().to_pixels())
    }

    pub fn changes(&self) -> &[(Tick, f64)] {
        &self.changes
    }

    pub fn end(&self) -> Tick {
        self.cursor.tick()
    }
}
