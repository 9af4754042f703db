//! Places that a player can get into, and then neither win from nor die in.
//!
//! The region proves that nothing leads out of one. The search finds the keys that lead in.

use super::region::{Abilities, Graph, Model, Region, Role, Scope, SiteId};
use super::search::{Aim, Guide, Limits, Search};
use super::{Stop, Trip};
use crate::content::Game;
use crate::geom::{Length, Point, Rect};
use crate::progress::{Cancelled, Progress};
use crate::sim::{Seed, World};

const MOST_LOOKED_FOR: usize = 24;
const FOR_EACH: Limits = Limits::of_work(4_000_000);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DeadEnd {
    /// The ground that a player who is stuck there stands on.
    pub area: Rect,
    /// The player's position at the end of the trip.
    pub at: Point,
    pub trip: Trip,
}

pub fn dead_ends(world: &World, game: &Game, progress: &Progress) -> Result<Vec<DeadEnd>, Cancelled> {
    if game.endless().is_some() || world.player().is_none() {
        return Ok(Vec::new());
    }
    match find(&mut Model::new(world, game, progress)) {
        Ok(found) => Ok(found),
        Err(Stop::Cancelled) => Err(Cancelled),
        Err(_) => Ok(Vec::new()),
    }
}

pub(super) fn find(model: &mut Model) -> Result<Vec<DeadEnd>, Stop> {
    let mut found: Vec<DeadEnd> = Vec::new();
    let mut looked_for = 0;
    // A well may trap only someone who has not found the wings yet.
    let mut region = model.grow(Abilities::default(), Scope::Everything, |_| true)?;
    loop {
        // A switch that is off may have been on, and have left a lift elsewhere.
        let held = region.held.with(model.needs.passing);
        let generous = model.grow(held, Scope::Everything, |_| true)?;
        for trap in traps(&generous) {
            let area = trap.iter().map(|&site| generous.graph.site(site).area).reduce(Rect::union).unwrap_or_default();
            if looked_for == MOST_LOOKED_FOR || found.iter().any(|known| area.contains(known.at)) {
                continue;
            }
            looked_for += 1;
            found.extend(way_into(&trap, area, &generous, model)?);
        }
        let next = model.grow(region.held.with(region.gains()), Scope::Everything, |_| true)?;
        if next.held == region.held {
            return Ok(found);
        }
        region = next;
    }
}

/// Each group of footholds from which nothing new, no goal and no danger can be reached.
fn traps(region: &Region) -> Vec<Vec<SiteId>> {
    let graph = &region.graph;
    let is_a_way_out = |role| matches!(role, Role::Goal | Role::Boss { .. } | Role::Gain(_) | Role::Danger);
    let way_out = graph.distances_to(|site| is_a_way_out(site.role).then_some(Length::ZERO));
    // Then there is nothing to get into, and the verdict says so.
    if way_out[Graph::START].is_none() {
        return Vec::new();
    }
    let mut is_open: Vec<bool> = (0..way_out.len()).map(|site| region.has(site) && way_out[site].is_none()).collect();
    let is_foothold = |site: SiteId| matches!(graph.site(site).role, Role::Floor | Role::Ground);
    let mut traps = Vec::new();
    for first in (0..is_open.len()).filter(|&site| is_foothold(site)) {
        if !std::mem::take(&mut is_open[first]) {
            continue;
        }
        let mut trap = vec![first];
        let mut next = 0;
        while let Some(&site) = trap.get(next) {
            next += 1;
            trap.extend(graph.ways[site].iter().map(|way| way.to).filter(|&to| std::mem::take(&mut is_open[to])));
        }
        trap.retain(|&site| is_foothold(site));
        traps.push(trap);
    }
    traps
}

fn way_into(trap: &[SiteId], area: Rect, region: &Region, model: &mut Model) -> Result<Option<DeadEnd>, Cancelled> {
    let start = model.world;
    let game = model.game;
    let needs = model.needs.clone();
    let is_trapped = |world: &World, _| {
        let player = &world.players()[0];
        let is_within = region.graph.footholds_at(player.at).iter().any(|site| trap.contains(site));
        is_within && !world.is_over() && !player.motion.is_in_the_air() && region.held.has(needs.held_in(world))
    };
    let mut guide = Guide::new(model, Aim::Place(region.graph.site(trap[0]).area, region.held));
    let found = Search::new(start, &mut guide, FOR_EACH, Seed::default()).run(is_trapped)?;
    if !found.has_arrived {
        return Ok(None);
    }
    let trip = Trip::of(start, found.keys(), game);
    let body = Rect::new(Point::default(), game.player().size);
    let at = trip.route.centres.last().map_or(area.min, |&centre| centre - body.centre());
    Ok(Some(DeadEnd { area: area.covered_by(game.player().size), at, trip }))
}
