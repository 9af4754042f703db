//! An over-generous model of where a player could ever get to. What lies outside it is proved out of reach.
//!
//! It knows walls, the highest flight from each foothold, and what items and switches open. It takes every enemy to be
//! wherever it helps, every lift to be everywhere on its path, and no damage to matter. It also guides the search.

mod abilities;
mod curve;
mod flights;
mod graph;
mod pockets;
mod ranges;
mod reasons;
mod sites;
mod terrain;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::rc::Rc;

pub use abilities::Abilities;
use abilities::Needs;
pub use graph::{Graph, Way, is_a_walk};
pub use reasons::nearest_foothold;
use rustc_hash::FxHashMap;
pub use sites::{Role, Scope, Site, SiteId, hurts, is_pick_up};
use terrain::Terrain;

use super::Stop;
use crate::content::{Game, Goal};
use crate::progress::Progress;
use crate::sim::World;

/// Of all the graphs of one level.
const MOST_WORK: usize = 200_000_000;

/// A level at its start, with a graph for each set of abilities that has been asked about.
pub struct Model<'a> {
    pub world: &'a World,
    pub game: &'a Game,
    pub progress: &'a Progress,
    pub needs: Needs,
    graphs: FxHashMap<(Abilities, Scope), Rc<Graph>>,
    work: usize,
}

/// What might be reached with certain abilities.
pub struct Region {
    pub held: Abilities,
    pub graph: Rc<Graph>,
    reached: Vec<bool>,
}

impl<'a> Model<'a> {
    pub fn new(world: &'a World, game: &'a Game, progress: &'a Progress) -> Self {
        Self { world, game, progress, needs: Needs::of(world, game), graphs: FxHashMap::default(), work: 0 }
    }

    pub fn graph(&mut self, held: Abilities, scope: Scope) -> Result<Rc<Graph>, Stop> {
        if let Some(known) = self.graphs.get(&(held, scope)) {
            return Ok(known.clone());
        }
        if self.work > MOST_WORK {
            return Err(Stop::TooLarge);
        }
        let terrain = Terrain { world: self.world, game: self.game, needs: &self.needs, held };
        let graph = Rc::new(Graph::new(terrain, scope, self.progress)?);
        self.work += graph.work;
        self.graphs.insert((held, scope), graph.clone());
        Ok(graph)
    }

    /// A player who brings `brought` gains all that lies within reach, and so reaches more, until `is_enough`.
    pub fn grow(
        &mut self,
        brought: Abilities,
        scope: Scope,
        is_enough: impl Fn(&Region) -> bool,
    ) -> Result<Region, Stop> {
        let mut held = self.needs.held_in(self.world).with(brought);
        loop {
            let graph = self.graph(held, scope)?;
            let region = Region { held, reached: graph.reached(), graph };
            held = held.with(region.gains());
            if held == region.held || is_enough(&region) {
                return Ok(region);
            }
        }
    }

    /// All that a player could reach or, if that includes the goal, enough to show it.
    pub fn region(&mut self, brought: Abilities, scope: Scope) -> Result<Region, Stop> {
        let world = self.world;
        self.grow(brought, scope, |region| region.has_goal_of(world))
    }
}

impl Region {
    pub fn has(&self, site: SiteId) -> bool {
        self.reached[site]
    }

    pub fn sites(&self) -> impl Iterator<Item = (SiteId, &Site)> {
        self.graph.sites.all.iter().enumerate().filter(|&(id, _)| self.reached[id])
    }

    /// What can be gained within it.
    pub fn gains(&self) -> Abilities {
        let mut gains = Abilities::default();
        for (_, site) in self.sites() {
            if let Role::Gain(given) = site.role {
                gains = gains.with(given);
            }
        }
        gains
    }

    pub fn has_goal_of(&self, world: &World) -> bool {
        let mut bosses = BTreeSet::new();
        for (_, site) in self.sites() {
            match site.role {
                Role::Goal => return true,
                Role::Boss { boss, .. } => {
                    bosses.insert(boss);
                }
                _ => {}
            }
        }
        world.goal() == Goal::Bosses && world.bosses().all(|boss| bosses.contains(&boss.id))
    }
}
