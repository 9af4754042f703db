//! Tells a search how far any world is from its aim, by the region's graphs.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::content::Goal;
use crate::geom::{Direction, Factor, Length, Point, Rect};
use crate::sim::{Actor, World};
use crate::solve::region::{Abilities, Graph, Model, Role, Scope, Site, Way};

/// For each ability that is lacking and each boss that lives. It is more than any walk, so that gaining one always counts.
const STAGE: Length = Length::pixels(1_000_000);
const NO_WAY: Length = Length(STAGE.0 * 1000);
/// A boss's whole health, as the ticks of walking that it is worth.
const BOSS_TICKS: i64 = 1200;
/// Likewise, each point of a boss that has to be waited for. It is more than such a wait.
const ROUND_TICKS: i64 = 1000;
/// Within this, the way to a boss is straight at it.
pub const FIGHT_RANGE: Length = Length::pixels(420);
const FROM_AFAR_TICKS: i64 = 300;

#[derive(Clone, Copy, Debug)]
pub enum Aim {
    Win,
    /// A win by the bosses, and not by an exit.
    Bosses,
    /// A foothold among these positions, with no abilities but these.
    Place(Rect, Abilities),
    /// A foothold among these positions, with any abilities.
    Near(Rect),
    /// The gate or the exit that is there, and no other.
    Goal(Rect),
}

impl Aim {
    /// The gate or the bosses of a level that can also be left by an exit.
    pub fn own_goal_of(world: &World) -> Option<Self> {
        match world.goal() {
            Goal::Gate(area) => Some(Self::Goal(area)),
            Goal::Bosses => Some(Self::Bosses),
            Goal::Exit | Goal::Endless => None,
        }
    }
}

/// A graph, with each site's distance from the aim.
pub struct Chart {
    pub graph: Rc<Graph>,
    to_go: Vec<Option<Length>>,
}

impl Chart {
    /// `None` where there is no foothold.
    pub fn distance(&self, at: Point) -> Option<Length> {
        let mut least = None;
        for site in self.graph.footholds_at(at) {
            let by_ways = self.graph.ways[site].iter().filter_map(|&way| self.by_way(way, at)).min();
            let distance =
                if self.to_go[site] == Some(Length::ZERO) { Length::ZERO } else { by_ways.unwrap_or(NO_WAY) };
            least = Some(distance.min(least.unwrap_or(NO_WAY)));
        }
        least
    }

    fn by_way(&self, way: Way, from: Point) -> Option<Length> {
        Some(self.to_go[way.to]? + self.graph.length_of(way, from))
    }

    /// The sites to go to next, the best first.
    pub fn waypoints(&self, at: Point) -> Vec<Waypoint> {
        let ways = self.graph.footholds_at(at).into_iter().flat_map(|site| &self.graph.ways[site]);
        let mut next: Vec<_> = ways.filter_map(|&way| Some((self.by_way(way, at)?, way.to, way.via))).collect();
        next.sort_unstable();
        let waypoint = |(_, site, via): (_, _, Option<Length>)| {
            let site = *self.graph.site(site);
            Waypoint { site, way: Direction::sideways_of(via.unwrap_or(site.area.centre().x) - at.x) }
        };
        next.into_iter().map(waypoint).collect()
    }
}

/// A site, and the way to set off for it.
#[derive(Clone, Copy)]
pub struct Waypoint {
    pub site: Site,
    pub way: Option<Direction>,
}

pub struct Guide<'m, 'a> {
    pub model: &'m mut Model<'a>,
    aim: Aim,
    /// By the abilities that are held and the bosses that live. `None` for a level that is too large.
    charts: FxHashMap<(Abilities, u64), Option<Rc<Chart>>>,
    pub stride: Length,
}

impl<'m, 'a> Guide<'m, 'a> {
    pub fn new(model: &'m mut Model<'a>, aim: Aim) -> Self {
        let stride = model.world.player().map_or(Length(1), |player| player.speed.step(Factor::ONE));
        Self { model, aim, charts: FxHashMap::default(), stride }
    }

    pub fn chart(&mut self, world: &World) -> Option<Rc<Chart>> {
        let held = self.model.needs.held_in(world);
        let bosses =
            world.bosses().fold(0_u64, |sum, boss| sum.wrapping_mul(31).wrapping_add(u64::from(boss.id.0) + 1));
        if let Some(known) = self.charts.get(&(held, bosses)) {
            return known.clone();
        }
        let chart = self.model.graph(held, Scope::Winning).ok().map(|graph| {
            let to_go = graph.distances_to(|site| self.length_from_end(site, held, world));
            Rc::new(Chart { graph, to_go })
        });
        self.charts.insert((held, bosses), chart.clone());
        chart
    }

    /// For a site that is an end of the chart, how much is left to do there.
    fn length_from_end(&self, site: &Site, held: Abilities, world: &World) -> Option<Length> {
        let lacking = i64::from(self.model.needs.all().without(held).count());
        match (site.role, self.aim) {
            (Role::Goal, Aim::Win) => Some(Length(1)),
            (Role::Boss { boss, is_afar }, Aim::Win | Aim::Bosses) if world.actor(boss).is_some() => {
                Some(if is_afar { self.stride * FROM_AFAR_TICKS } else { Length(1) })
            }
            (Role::Goal, Aim::Goal(area)) => site.area.shared_with(area).map(|_| Length(1)),
            (Role::Gain(_), Aim::Win | Aim::Bosses | Aim::Near(_) | Aim::Goal(_)) => Some(STAGE * lacking),
            (Role::Gain(given), Aim::Place(_, allowed)) if allowed.has(given) => Some(STAGE * lacking),
            (Role::Floor | Role::Ground, Aim::Place(area, _) | Aim::Near(area)) => {
                site.area.shared_with(area).map(|_| Length::ZERO)
            }
            _ => None,
        }
    }

    /// `None` for a player who is in the air.
    pub fn distance(&mut self, world: &World) -> Option<Length> {
        let player = world.player()?;
        let walk = match self.chart(world) {
            Some(chart) => chart.distance(player.at)?,
            None => self.target(world).walk_to(player.at),
        };
        Some(if let Aim::Win | Aim::Bosses = self.aim { walk + self.fight_left(player, world) } else { walk })
    }

    fn fight_left(&self, player: &Actor, world: &World) -> Length {
        let game = self.model.game;
        let mut left = Length::ZERO;
        for boss in world.bosses() {
            if let Some(wait) = boss.ticks_until_dazed(world.tick(), game) {
                left += STAGE * 100
                    + self.stride * (ROUND_TICKS * i64::from(boss.health) + i64::from(wait.0).min(ROUND_TICKS - 1));
                continue;
            }
            let health = BOSS_TICKS * i64::from(boss.health) / i64::from(game[boss.kind].full_health());
            // Waiting for it to be open to a blow again is progress, though less than the blow was.
            let one_point = BOSS_TICKS / i64::from(game[boss.kind].full_health());
            let safe = i64::from(world.tick().until(boss.invincible_until).0).min(one_point) * 3 / 4;
            left += STAGE * 100 + self.stride * (health + safe);
        }
        let nearest = world.bosses().map(|boss| boss.body(game).centre().walk_to(player.body(game).centre())).min();
        left + nearest.unwrap_or_default().min(FIGHT_RANGE) / 3
    }

    /// Where the aim is, as the crow flies.
    pub fn target(&self, world: &World) -> Point {
        let at = world.player().map(|player| player.at).unwrap_or_default();
        match (self.aim, world.goal()) {
            (Aim::Place(area, _) | Aim::Near(area) | Aim::Goal(area), _) | (Aim::Win, Goal::Gate(area)) => {
                area.nearest(at)
            }
            _ => world.bosses().map(|boss| boss.at).min_by_key(|boss| boss.walk_to(at)).unwrap_or(at),
        }
    }
}
