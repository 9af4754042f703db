//! The moves to try from a world: first those that the chart suggests, and then any.

use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;

use super::guide::{Chart, FIGHT_RANGE, Waypoint};
use super::moves::{Attack, Leap, Move, TakeOff, Wait};
use super::pilot::{Steering, ways_from_above};
use crate::content::Game;
use crate::geom::{Direction, Factor, Length, Point, Rect, Tick};
use crate::sim::{Actor, World};
use crate::solve::region::{Role, Site, is_a_walk};

/// One run or walk is about this long, which is more than a place of the search is wide.
const STRETCH: Length = Length::pixels(40);
const MOST_TARGETS: usize = 4;
const HELD_TO_THE_TOP: u32 = u32::MAX;
const PAUSE: u32 = 20;

pub struct Planner<'a> {
    world: &'a World,
    game: &'a Game,
    chart: Option<&'a Chart>,
    player: &'a Actor,
    /// The ticks of one [`STRETCH`].
    stretch: u32,
    /// The ticks for which a held jump rises.
    rise: u32,
    grace: u32,
    jumps_again: bool,
}

impl<'a> Planner<'a> {
    /// `world` has a player.
    pub fn new(world: &'a World, game: &'a Game, chart: Option<&'a Chart>) -> Self {
        let player = &world.players()[0];
        let jump = game.player().jump.as_ref();
        let gravity = game.side_view.as_ref().map_or(Length(1), |view| view.gravity.length());
        Self {
            world,
            game,
            chart,
            player,
            stretch: (STRETCH.0 / player.speed.step(Factor::ONE).0).clamp(4, 400) as u32 + 1,
            rise: jump.map_or(0, |jump| jump.speed.length().0 / gravity.0).clamp(2, 400) as u32,
            grace: jump.map_or(0, |jump| jump.grace_ticks.0.min(60)),
            jumps_again: jump.is_some_and(|jump| world.state().carried.has_named(jump.again_with.as_ref(), game)),
        }
    }

    /// The likeliest first. `target` is for when there is no chart.
    pub fn planned(&self, target: Point) -> Vec<Move> {
        let mut moves = Vec::new();
        if self.game.is_seen_from_the_side() {
            self.plan_from_the_side(target, &mut moves);
        } else {
            self.plan_from_above(target, &mut moves);
        }
        moves.push(Move { wait: Wait::Ticks(PAUSE), ..Move::default() });
        moves
    }

    fn boss_in_range(&self) -> Option<&Actor> {
        let distance = |boss: &Actor| boss.at.walk_to(self.player.at);
        self.world.bosses().filter(|boss| distance(boss) < FIGHT_RANGE).min_by_key(|boss| distance(boss))
    }

    fn plan_from_above(&self, target: Point, moves: &mut Vec<Move>) {
        if let Some(boss) = self.boss_in_range() {
            moves.push(Move::steering(Steering::After(boss.id), self.stretch));
        }
        let onwards = if self.chart.is_some() { Steering::Guided } else { Steering::Onto(Rect::at(target)) };
        moves.push(Move::steering(onwards, self.stretch));
        moves.push(Move::steering(onwards, 3 * self.stretch));
        moves.extend(
            ways_from_above(self.game).map(|(arrows, _)| Move::steering(Steering::Arrows(arrows), self.stretch)),
        );
    }

    fn plan_from_the_side(&self, target: Point, moves: &mut Vec<Move>) {
        let at = self.player.at;
        let targets = self.targets();
        let way = targets.first().map_or(Direction::sideways_of(target.x - at.x), |first| first.way);
        let way = way.unwrap_or(self.player.facing);
        let ahead = Steering::towards(Some(way));
        if let Some(boss) = self.boss_in_range() {
            self.plan_fight(boss, moves);
        }
        if self.player.motion.is_in_the_air() {
            moves.extend(targets.iter().map(|target| Move::steering(self.steering_to(&target.site), 1)));
            moves.push(Move::steering(ahead, 1));
            if self.world.glide_speed(self.game).is_some() {
                moves.push(self.leap(ahead, TakeOff::Past, None));
            }
            if self.jumps_again {
                moves.push(self.leap(ahead, TakeOff::After(self.rise), None));
            }
            return;
        }

        let footholds = self.chart.map(|chart| chart.graph.footholds_at(at)).unwrap_or_default();
        let here = self.chart.zip(footholds.first()).map(|(chart, &site)| *chart.graph.site(site));
        let is_on_the_way = |site: &Site| {
            let is_level = site.curve.is_none() && (site.area.min.y..=site.area.max.y).contains(&at.y);
            is_level || here.is_some_and(|here| is_a_walk(&here, site))
        };
        match targets.first() {
            Some(first) if !is_on_the_way(&first.site) => self.plan_for(first, here, moves),
            _ => {
                moves.push(Move::steering(ahead, self.stretch));
                // From a standing start, one stretch can end in the same place, whose next try would be a jump.
                moves.extend((self.world.tick() == Tick::START).then(|| Move::steering(ahead, 2 * self.stretch)));
            }
        }
        moves.push(self.leap(ahead, TakeOff::After(0), None));
        for other in targets.iter().skip(1) {
            self.plan_for(other, here, moves);
        }
        if here.is_some_and(|here| matches!(here.role, Role::Platform(_))) {
            moves.push(Move { wait: Wait::ToBeCarried, ..Move::default() });
        }
        moves.push(Move::steering(ahead, self.stretch));
        moves.push(Move::steering(Steering::towards(Some(way.reversed())), self.stretch));
    }

    /// The best few sites to go to, with no two on one floor or on one lift.
    fn targets(&self) -> Vec<Waypoint> {
        let mut targets: Vec<Waypoint> = Vec::new();
        for next in self.chart.map(|chart| chart.waypoints(self.player.at)).unwrap_or_default() {
            let site = next.site;
            let is_like = |Waypoint { site: other, .. }: &Waypoint| {
                other.role == site.role && (site.role != Role::Floor || other.area.max.y == site.area.max.y)
            };
            if !targets.iter().any(is_like) {
                targets.push(next);
            }
            if targets.len() == MOST_TARGETS {
                break;
            }
        }
        targets
    }

    fn steering_to(&self, site: &Site) -> Steering {
        match site.role {
            Role::Platform(who) if self.world.actor(who.id).is_some() => Steering::After(who.id),
            Role::Stomp { enemy: id, .. } | Role::Boss { boss: id, .. } => Steering::After(id),
            _ => Steering::Onto(site.area),
        }
    }

    fn plan_for(&self, Waypoint { site, way }: &Waypoint, here: Option<Site>, moves: &mut Vec<Move>) {
        let at = self.player.at;
        let stride = self.player.speed.step(Factor::ONE);
        let steering = self.steering_to(site);
        let ahead = Steering::towards(*way);
        let in_time = |near, late| TakeOff::InTime { of: site.area, near, late };
        let at_the_top = stride * i64::from(self.rise);
        let at_the_edge = Length(-1);

        if let Role::Platform(lift) = site.role
            && self.world.actor(lift.id).is_some()
        {
            if here.is_some_and(|here| here.role == site.role) {
                moves.push(Move::steering(ahead, self.stretch));
                moves.push(Move { wait: Wait::ToBeCarried, ..Move::default() });
                return;
            }
            let onto = Move { turn: Some((0, steering)), ..self.leap(ahead, in_time(at_the_top, 0), None) };
            moves.push(onto);
            for near in [at_the_top * 3 / 2, Length::ZERO] {
                moves.push(Move { wait: Wait::ForLift(lift.id, near), ..onto });
            }
            return;
        }
        if site.area.max.y > at.y {
            moves.push(Move::steering(ahead, 3 * self.stretch));
            moves.push(Move { turn: Some((0, steering)), ..self.leap(ahead, TakeOff::StepOff, None) });
        }
        let steered = |take_off, again| Move { turn: Some((0, steering)), ..self.leap(ahead, take_off, again) };
        moves.push(self.leap(ahead, in_time(at_the_top, 0), None));
        moves.push(steered(in_time(at_the_top, 0), None));
        if self.jumps_again {
            moves.push(steered(in_time(at_the_top, 0), Some(self.rise)));
            moves.push(steered(in_time(at_the_edge, 0), Some(2 * self.rise)));
        }
        moves.push(steered(in_time(at_the_edge, self.grace), None));
    }

    fn plan_fight(&self, boss: &Actor, moves: &mut Vec<Move>) {
        let after = Steering::After(boss.id);
        if self.player.motion.is_in_the_air() {
            return moves.push(Move::steering(after, 1));
        }
        let towards = Direction::sideways_of(boss.at.x - self.player.at.x).unwrap_or(self.player.facing);
        let stand_and_throw = Move::steering(Steering::towards(Some(towards)), PAUSE);
        moves.push(Move { turn: Some((1, Steering::default())), ..stand_and_throw });
        moves.push(self.leap(after, TakeOff::After(0), None));
        moves.push(self.leap(after, TakeOff::After(self.stretch), self.jumps_again.then_some(self.rise)));
    }

    fn leap(&self, steering: Steering, take_off: TakeOff, again: Option<u32>) -> Move {
        Move { steering, leap: Some(Leap { take_off, hold: HELD_TO_THE_TOP, again }), ..Move::default() }
    }

    pub fn random(&self, random: &mut ChaCha8Rng) -> Move {
        let mut chosen = Move::steering(self.any_steering(random), spread(random, 3 * self.stretch));
        if random.random_ratio(1, 6) && !self.player.motion.is_in_the_air() {
            chosen.wait = Wait::Ticks(spread(random, 500));
        }
        chosen.attack =
            *[Attack::Aimed, Attack::Aimed, Attack::Never, Attack::Always].choose(random).unwrap_or(&Attack::Aimed);
        if random.random_ratio(2, 3) {
            chosen.turn = Some((random.random_range(0..2 * self.rise.max(self.stretch)), self.any_steering(random)));
        }
        if !self.game.is_seen_from_the_side() {
            return chosen;
        }
        if random.random_ratio(1, 5) {
            chosen.cut_off = Some(random.random_range(1..3 * self.rise));
        }
        if random.random_ratio(3, 4) {
            let never_near = Length(-1);
            let take_off = match random.random_range(0..3) {
                _ if self.player.motion.is_in_the_air() => TakeOff::Past,
                0 => {
                    TakeOff::InTime { of: Rect::default(), near: never_near, late: random.random_range(0..=self.grace) }
                }
                _ => TakeOff::After(spread(random, 3 * self.stretch) - 1),
            };
            let hold = if random.random_ratio(1, 2) { HELD_TO_THE_TOP } else { random.random_range(1..self.rise) };
            let again = (self.jumps_again && random.random_ratio(2, 3)).then(|| random.random_range(1..3 * self.rise));
            chosen.leap = Some(Leap { take_off, hold, again });
        }
        chosen
    }

    fn any_steering(&self, random: &mut ChaCha8Rng) -> Steering {
        if random.random_ratio(1, 4) {
            if !self.game.is_seen_from_the_side() {
                return Steering::Guided;
            }
            let waypoints = self.chart.map(|chart| chart.waypoints(self.player.at)).unwrap_or_default();
            if let Some(next) = waypoints.choose(random) {
                return self.steering_to(&next.site);
            }
        }
        if self.game.is_seen_from_the_side() {
            let ways =
                [Some(Direction::Left), Some(Direction::Right), Some(Direction::Left), Some(Direction::Right), None];
            return Steering::towards(ways.choose(random).copied().flatten());
        }
        let ways: Vec<_> = ways_from_above(self.game).collect();
        ways.choose(random).map_or(Steering::default(), |&(arrows, _)| Steering::Arrows(arrows))
    }
}

/// From 1 to `most`, with short ones as likely as long ones of twice the range.
fn spread(random: &mut ChaCha8Rng, most: u32) -> u32 {
    let limit = (most >> random.random_range(0..most.ilog2().max(1))).max(1);
    random.random_range(limit.div_ceil(2)..=limit)
}
