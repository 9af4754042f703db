//! One entity's health and speed over a whole run, for plots.

use super::Timeline;
use crate::geom::Tick;
use crate::sim::{Change, EntityId, Poke, World};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sample {
    pub health: u16,
    /// How far it really moved, in pixels a tick; 0 when its step was refused.
    pub speed: f64,
}

/// Worked out by simulating the run again, a slice at a time, so that nothing is stored for entities nobody asks about.
#[derive(Debug)]
pub struct Series {
    entity: EntityId,
    revision: u64,
    cursor: World,
    /// The ticks on which the sample changed.
    changes: Vec<(Tick, Sample)>,
}

impl Series {
    pub fn new(timeline: &Timeline, entity: EntityId) -> Self {
        let cursor = timeline.world_at(Tick::START);
        let health = cursor.actor(entity).map_or(0, |actor| actor.health);
        Self {
            entity,
            revision: timeline.revision(),
            cursor,
            changes: vec![(Tick::START, Sample { health, speed: 0.0 })],
        }
    }

    pub fn is_for(&self, timeline: &Timeline, entity: EntityId) -> bool {
        self.entity == entity && self.revision == timeline.revision()
    }

    /// Does a frame's worth of work, and says whether the series now reaches the end of the run.
    pub fn catch_up(&mut self, timeline: &Timeline) -> bool {
        const ACTOR_TICKS_A_CALL: usize = 200_000;
        let mut events = Vec::new();
        for _ in 0..(ACTOR_TICKS_A_CALL / self.cursor.mover_count().max(4)).max(2) {
            if self.end() >= timeline.end() {
                break;
            }
            let was_at = self.cursor.actor(self.entity).map(|actor| actor.at);
            timeline.take().advance(&mut self.cursor, &timeline.start().game, &mut events);
            let sample = match self.cursor.actor(self.entity).zip(was_at) {
                Some((actor, was_at)) => {
                    let carries_it =
                        |poke: &Poke| matches!(*poke, Poke::Entity(id, Change::Position(_)) if id == actor.id);
                    let was_carried = timeline.take().pokes_at(self.end()).iter().any(carries_it)
                        || timeline.take().tunings.contains_key(&self.end());
                    let speed = if was_carried { 0.0 } else { (actor.at - was_at).length().to_pixels() };
                    Sample { health: actor.health, speed }
                }
                None => Sample { health: 0, speed: 0.0 },
            };
            if self.changes.last().is_none_or(|&(_, last)| last != sample) {
                self.changes.push((self.end(), sample));
            }
        }
        self.end() >= timeline.end()
    }

    pub fn changes(&self) -> &[(Tick, Sample)] {
        &self.changes
    }

    pub fn end(&self) -> Tick {
        self.cursor.tick()
    }
}
