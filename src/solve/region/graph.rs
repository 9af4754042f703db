//! The sites of a level for a player with certain abilities, and which of them might lead to which.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::flights::{Flights, Touch};
use super::sites::{Role, Scope, Site, SiteId, Sites, hurts};
use super::terrain::Terrain;
use crate::geom::{Factor, Grid, Length, Point, Rect};
use crate::progress::Progress;
use crate::solve::Stop;

/// Each site that a flight is tested against counts one.
const MOST_WORK: usize = 60_000_000;
const MOST_WAYS: usize = 8_000_000;

// What a bot would rather avoid, as the ticks of a detour that it is worth.
const A_JUMP: i64 = 3;
const A_HARD_JUMP: i64 = 90;
const A_HURTFUL_PLACE: i64 = 40;
const A_LIFT: i64 = 12;
const A_BOUNCE: i64 = 150;
const A_GUESS: i64 = 2000;

#[derive(Clone, Copy, Debug)]
pub struct Way {
    pub to: SiteId,
    /// In a side view, the x to make for first.
    pub via: Option<Length>,
    /// Beyond the distance to that or, with none, to the site.
    pub extra: Length,
}

impl Way {
    fn straight(to: SiteId, extra: Length) -> Self {
        Self { to, via: None, extra }
    }
}

pub struct Graph {
    pub sites: Sites,
    pub in_pocket: Vec<Vec<SiteId>>,
    /// From each site.
    pub ways: Vec<Vec<Way>>,
    /// The player's longest step.
    pub stride: Length,
    pub work: usize,
}

impl Graph {
    pub const START: SiteId = 0;

    pub fn new(terrain: Terrain, scope: Scope, progress: &Progress) -> Result<Self, Stop> {
        let player = terrain.world.player().ok_or(Stop::WalledOff)?;
        let sites = Sites::new(terrain, player, scope)?;
        let mut in_pocket = vec![Vec::new(); sites.pockets.all.len()];
        for (id, site) in sites.all.iter().enumerate() {
            in_pocket[site.pocket].push(id);
        }
        let work = 20 * (sites.all.len() + terrain.world.all_obstacles().len());
        let mut graph = Self { sites, in_pocket, ways: Vec::new(), stride: player.speed.step(Factor::ONE), work };
        let dislikes: Vec<Length> = graph.sites.all.iter().map(|site| graph.stride * dislike(site, terrain)).collect();
        if terrain.game.is_seen_from_the_side() {
            graph.join_by_flights(&dislikes, progress)?;
        } else {
            graph.join_by_touching(&dislikes, progress)?;
        }
        for (id, site) in graph.sites.all.iter().enumerate() {
            match site.role {
                Role::Exit(to) => graph.ways[id] = vec![Way::straight(to, Length::ZERO)],
                Role::Checkpoint(to) => graph.ways[id] = vec![Way::straight(to, graph.stride * A_GUESS)],
                _ => {}
            }
        }
        Ok(graph)
    }

    fn join_by_flights(&mut self, dislikes: &[Length], progress: &Progress) -> Result<(), Stop> {
        let mut flights = Flights::new(&self.sites, &self.in_pocket);
        let mut touches = Vec::new();
        let mut all_ways = 0;
        for (id, site) in self.sites.all.iter().enumerate() {
            progress.check()?;
            touches.clear();
            flights.from(id, &mut touches);
            let middle = site.area.centre();
            let length = |touch: &Touch| (touch.via - middle.x).abs() + touch.beyond;
            touches.sort_unstable_by_key(|touch| (touch.site, touch.is_hard, length(touch), touch.via));
            touches.dedup_by_key(|touch| touch.site);
            let mut ways = Vec::with_capacity(touches.len());
            for touch in touches.iter().filter(|touch| touch.site != id) {
                let to = &self.sites.all[touch.site];
                let mut extra = touch.beyond + (to.middle(middle).y - middle.y).abs() / 3 + dislikes[touch.site];
                if !is_a_walk(site, to) {
                    // The longer a flight, the likelier it is that only the model can make it.
                    extra += self.stride * if touch.is_hard { A_HARD_JUMP } else { A_JUMP } + length(touch) / 6;
                }
                ways.push(Way { to: touch.site, via: Some(touch.via), extra });
            }
            all_ways += ways.len();
            self.ways.push(ways);
            if flights.work > MOST_WORK || all_ways > MOST_WAYS {
                return Err(Stop::TooLarge);
            }
        }
        self.work += flights.work;
        Ok(())
    }

    fn join_by_touching(&mut self, dislikes: &[Length], progress: &Progress) -> Result<(), Stop> {
        let around = |site: &Site| site.area.expanded(Length(1));
        let grid = Grid::new(self.sites.all.iter().map(around));
        for (id, site) in self.sites.all.iter().enumerate() {
            progress.check()?;
            let mut ways = Vec::new();
            if matches!(site.role, Role::Ground | Role::Arrival) {
                grid.for_each(around(site), |to, _| {
                    if to != id {
                        ways.push(Way::straight(to, dislikes[to]));
                    }
                });
            }
            ways.sort_unstable_by_key(|way| way.to);
            self.work += ways.len();
            self.ways.push(ways);
            if self.work > MOST_WAYS {
                return Err(Stop::TooLarge);
            }
        }
        // From above, the start is in twice: as it is placed, and as a later life begins.
        self.ways[Self::START].push(Way::straight(Self::START + 1, Length::ZERO));
        Ok(())
    }

    pub fn site(&self, id: SiteId) -> &Site {
        &self.sites.all[id]
    }

    /// About how far it is from a position to the end of a way.
    pub fn length_of(&self, way: Way, from: Point) -> Length {
        if let Some(via) = way.via {
            return (via - from.x).abs() + way.extra;
        }
        let offset = self.site(way.to).middle(from) - from;
        let across = offset.x.abs();
        let upright = offset.y.abs();
        across.max(upright) + across.min(upright) / 2 + way.extra
    }

    fn length_from(&self, from: SiteId, way: Way) -> Length {
        match self.site(from).role {
            Role::Exit(_) | Role::Checkpoint(_) => way.extra,
            _ => self.length_of(way, self.site(from).area.centre()),
        }
    }

    /// For each site, whether it might be reached from the start.
    pub fn reached(&self) -> Vec<bool> {
        let mut reached = vec![false; self.ways.len()];
        reached[Self::START] = true;
        let mut open = vec![Self::START];
        while let Some(site) = open.pop() {
            for way in &self.ways[site] {
                if !reached[way.to] {
                    reached[way.to] = true;
                    open.push(way.to);
                }
            }
        }
        reached
    }

    /// For each site, how far it is to any for which `end` gives a length, with that length. `None` if it leads to none.
    pub fn distances_to(&self, end: impl Fn(&Site) -> Option<Length>) -> Vec<Option<Length>> {
        let mut first_into = vec![0; self.ways.len() + 1];
        for way in self.ways.iter().flatten() {
            first_into[way.to + 1] += 1;
        }
        for site in 0..self.ways.len() {
            first_into[site + 1] += first_into[site];
        }
        let mut next_into = first_into.clone();
        let mut into = vec![(0, Length::ZERO); first_into[self.ways.len()]];
        for (from, ways) in self.ways.iter().enumerate() {
            for &way in ways {
                into[next_into[way.to]] = (from, self.length_from(from, way));
                next_into[way.to] += 1;
            }
        }

        let mut distances: Vec<Option<Length>> = self.sites.all.iter().map(end).collect();
        let ends = distances.iter().enumerate().filter_map(|(site, distance)| Some(Reverse(((*distance)?, site))));
        let mut queue: BinaryHeap<_> = ends.collect();
        while let Some(Reverse((distance, site))) = queue.pop() {
            if distances[site] != Some(distance) {
                continue;
            }
            for &(from, length) in &into[first_into[site]..first_into[site + 1]] {
                if distances[from].is_none_or(|known| distance + length < known) {
                    distances[from] = Some(distance + length);
                    queue.push(Reverse((distance + length, from)));
                }
            }
        }
        distances
    }

    /// The sites that a player at a position can set off from: a floor that they are on, or else any.
    pub fn footholds_at(&self, at: Point) -> Vec<SiteId> {
        let Some(pocket) = self.sites.pockets.at(at) else { return Vec::new() };
        let mut footholds = Vec::new();
        for &id in &self.in_pocket[pocket] {
            let site = self.site(id);
            if !site.area.contains(at) {
                continue;
            }
            if matches!(site.role, Role::Floor | Role::Ground) {
                return vec![id];
            }
            if site.curve.is_some() {
                footholds.push(id);
            }
        }
        footholds
    }
}

pub fn is_a_walk(from: &Site, to: &Site) -> bool {
    let are_floors = from.role == Role::Floor && to.role == Role::Floor;
    are_floors && from.area.min.y == to.area.min.y && from.area.distance_across(to.area) <= Length(1)
}

/// In ticks.
fn dislike(site: &Site, Terrain { world, game, .. }: Terrain) -> i64 {
    match site.role {
        Role::Floor | Role::Ground if world.kinds().iter().any(|&kind| hurts(&game[kind])) => {
            let mut is_hurtful = false;
            let middle = Rect::new(site.area.centre(), game.player().size);
            world.for_obstacles_in(middle, |obstacle, _| is_hurtful |= hurts(&game[obstacle.kind]));
            if is_hurtful { A_HURTFUL_PLACE } else { 0 }
        }
        Role::Platform(who) if game[who.kind].is_obstacle() => A_BOUNCE,
        Role::Platform(_) => A_LIFT,
        Role::Stomp { is_a_guess: true, .. } | Role::Arrival => A_GUESS,
        Role::Stomp { .. } => A_BOUNCE,
        _ => 0,
    }
}
