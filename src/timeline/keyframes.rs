//! Copies of the world at regular ticks, from which the ticks between are simulated again.

use crate::geom::{Tick, Ticks};
use crate::sim::World;

const FIRST_INTERVAL: Ticks = Ticks(64);

#[derive(Clone, Debug)]
pub(super) struct Keyframes {
    /// `worlds[n]` is on tick `n * interval`. Tick 0 is always kept.
    worlds: Vec<World>,
    interval: Ticks,
    bytes: usize,
}

impl Default for Keyframes {
    fn default() -> Self {
        Self { worlds: Vec::new(), interval: FIRST_INTERVAL, bytes: 0 }
    }
}

impl Keyframes {
    /// Keeps a copy of the newest tick's world if one is due.
    pub fn offer(&mut self, world: &World) {
        if world.tick().0.is_multiple_of(self.interval.0) {
            self.bytes += world.bytes_beside(self.worlds.last());
            self.worlds.push(world.clone());
        }
    }

    pub fn at_or_before(&self, tick: Tick) -> &World {
        &self.worlds[((tick.0 / self.interval.0) as usize).min(self.worlds.len() - 1)]
    }

    pub fn truncate(&mut self, end: Tick) {
        while let Some(dropped) = self.worlds.pop_if(|world| world.tick() > end) {
            self.bytes -= dropped.bytes_beside(self.worlds.last());
        }
    }

    /// Drops every other keyframe until the rest fit. Seeking gets slower, and no tick is lost.
    pub fn thin_to(&mut self, bytes: usize) {
        while self.bytes() > bytes && self.worlds.len() > 1 {
            self.interval.0 *= 2;
            self.worlds.retain(|world| world.tick().0.is_multiple_of(self.interval.0));
            self.worlds.shrink_to_fit();
            let earlier = [None].into_iter().chain(self.worlds.iter().map(Some));
            self.bytes = self.worlds.iter().zip(earlier).map(|(world, earlier)| world.bytes_beside(earlier)).sum();
        }
    }

    pub fn bytes(&self) -> usize {
        self.bytes + (self.worlds.capacity() - self.worlds.len()) * size_of::<World>()
    }

    pub fn interval(&self) -> Ticks {
        self.interval
    }
}
