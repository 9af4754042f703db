//! The places of a level that matter to a player: where they can stand or be thrown from, and what they can touch.

use super::abilities::Abilities;
use super::curve::{Curve, Physics};
use super::pockets::{PocketId, Pockets};
use super::ranges::{Range, Ranges};
use super::terrain::Terrain;
use crate::content::{Action, Goal, Kind, Touch};
use crate::geom::{Factor, Length, Point, Rect};
use crate::sim::{Actor, EntityId, Who, standing_at};
use crate::solve::Stop;

const MOST_SITES: usize = 300_000;
const MOST_ARRIVALS: usize = 1000;
const WIDEST_FLOOR: Length = Length::pixels(96);
const WIDEST_GROUND: Length = Length::pixels(48);
/// In a large level, floors and ground are cut more coarsely, into about this many sites.
const MOST_CUT: i64 = 20_000;
/// An item is taken from this far beyond the player's last step.
const ARM: Length = Length::pixels(2);

pub type SiteId = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Where a player is put: at the start, by an exit, or after a death.
    Arrival,
    Floor,
    /// A piece of the ground, seen from above.
    Ground,
    /// The top of a lift, or of something that may have gone.
    Platform(Who),
    Spring,
    /// Where an enemy may be to bounce off.
    Stomp {
        enemy: EntityId,
        is_a_guess: bool,
    },
    /// An exit within the level, with the arrival that it leads to.
    Exit(SiteId),
    /// It leads to its arrival by way of a death.
    Checkpoint(SiteId),
    Gain(Abilities),
    PickUp(EntityId),
    /// The gate, or an exit to another level.
    Goal,
    /// Where a boss might be hurt from.
    Boss {
        boss: EntityId,
        is_afar: bool,
    },
    Danger,
}

#[derive(Clone, Copy, Debug)]
pub struct Site {
    /// Of the player's position, edges included.
    pub area: Rect,
    pub pocket: PocketId,
    pub role: Role,
    /// In a side view, the index of the flight that can begin here.
    pub curve: Option<usize>,
}

impl Site {
    /// The position that someone who comes `from` somewhere makes for.
    pub fn middle(&self, from: Point) -> Point {
        let may_be_vast = matches!(self.role, Role::Goal | Role::Boss { .. });
        if may_be_vast { self.area.nearest(from) } else { self.area.centre() }
    }
}

/// What to look at, besides what a win depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scope {
    Winning,
    /// Pick-ups and dangers too.
    Everything,
    /// As for winning, with a player who jumps this many per cent as high and as far.
    Stronger(i64),
}

pub struct Sites {
    pub pockets: Pockets,
    /// The first is the player's start.
    pub all: Vec<Site>,
    /// The first two are a fall and a jump.
    pub curves: Vec<Curve>,
}

pub const FALL: usize = 0;
pub const JUMP: usize = 1;

impl Sites {
    pub fn new(terrain: Terrain, player: &Actor, scope: Scope) -> Result<Self, Stop> {
        let Terrain { world, game, needs, held } = terrain;
        let stride = player.speed.step(Factor::ONE);
        let arrivals = arrivals(terrain, player)?;
        let starts: Vec<Point> = arrivals.iter().map(|&(_, at)| at).collect();
        let space = terrain.space_for(game.player().size, stride, &starts)?;

        let again_with = game.player().jump.as_ref().and_then(|jump| jump.again_with.as_ref());
        let physics = game.side_view.as_ref().map(|view| Physics {
            view,
            game,
            jumps_again: needs.has_item(held, again_with, game),
            glide_speed: needs.glide_speed(held, game),
            percent: if let Scope::Stronger(percent) = scope { percent } else { 100 },
        });
        let curves = match &physics {
            Some(physics) => vec![physics.fall()?, physics.jump(Length::ZERO)?],
            None => Vec::new(),
        };
        let springs = world.kinds().iter().filter_map(|&kind| game[kind].touch.as_ref()?.bounce);
        let strongest_spring = springs.map(|speed| speed.length()).max().unwrap_or_default();
        let magnets = world.kinds().iter().filter_map(|&kind| game[kind].magnet);
        let mut builder = Builder {
            terrain,
            scope,
            // A touch counts over all the box that a tick's move spans, corners too.
            margin: match physics {
                Some(_) => Point::new(stride + ARM, ARM),
                None => Point::new(stride + ARM + strongest_spring, stride + ARM + strongest_spring),
            },
            strongest_spring,
            strongest_magnet: Length::pixels(magnets.map(|magnet| magnet.range).max().unwrap_or(0).into()),
            lifts_speed: speed_of_lifts(terrain),
            physics,
            arrivals: Vec::new(),
            sites: Self { pockets: space.pockets, all: Vec::new(), curves },
        };
        builder.add_arrivals(&arrivals);
        builder.add_floors(&space.loose_floors)?;
        builder.add_fixtures()?;
        builder.add_enemies()?;
        Ok(builder.sites)
    }
}

/// Each lift that rises through a player's feet can give them one step of its own.
fn speed_of_lifts(Terrain { world, game, .. }: Terrain) -> Length {
    let lifts = world.things().iter().filter(|thing| game[thing.kind].blocks.is_some());
    lifts.fold(Length::ZERO, |sum, lift| sum + lift.speed.step(Factor::ONE))
}

/// Where a player can be put, and for which place or checkpoint. The start comes first.
fn arrivals(Terrain { world, game, .. }: Terrain, player: &Actor) -> Result<Vec<(Option<EntityId>, Point)>, Stop> {
    let mut arrivals = vec![(None, player.at)];
    for obstacle in world.all_obstacles() {
        let kind = &game[obstacle.kind];
        if kind.is_destination() || (is_checkpoint(kind) && game.lives() > 1) {
            let at = standing_at(obstacle.rect(game), game);
            arrivals.push((Some(obstacle.id), if kind.is_save_point() { at.rounded().point() } else { at }));
        }
    }
    // One that moves could put a player almost anywhere.
    let has_moving_checkpoint = game.lives() > 1 && world.things().iter().any(|thing| is_checkpoint(&game[thing.kind]));
    if arrivals.len() > MOST_ARRIVALS || has_moving_checkpoint {
        return Err(Stop::TooLarge);
    }
    let settled = world.settled(arrivals.iter().map(|&(_, at)| player.put_at(at)), game);
    let mut all = Vec::new();
    for ((owner, at), settled) in arrivals.into_iter().zip(settled) {
        // From above, a fresh start is left as it is, and a later life is not.
        if owner.is_none() && !game.is_seen_from_the_side() {
            all.push((owner, at));
        }
        all.push((owner, settled.at));
    }
    Ok(all)
}

fn is_checkpoint(kind: &Kind) -> bool {
    kind.touch.as_ref().is_some_and(|touch| touch.checkpoint) || kind.is_save_point()
}

struct Builder<'a> {
    terrain: Terrain<'a>,
    scope: Scope,
    physics: Option<Physics<'a>>,
    margin: Point,
    strongest_spring: Length,
    /// Of those in the level. One that is brought along is no reason to leave a pick-up out of reach.
    strongest_magnet: Length,
    lifts_speed: Length,
    arrivals: Vec<(EntityId, SiteId)>,
    sites: Sites,
}

impl Builder<'_> {
    fn add(&mut self, area: Rect, role: Role, curve: Option<usize>) -> Result<(), Stop> {
        for (pocket, area) in self.sites.pockets.shares_of(area) {
            self.sites.all.push(Site { area, pocket, role, curve });
        }
        if self.sites.all.len() > MOST_SITES { Err(Stop::TooLarge) } else { Ok(()) }
    }

    /// `None` from above.
    fn curve(&mut self, make: impl FnOnce(&Physics) -> Result<Curve, Stop>) -> Result<Option<usize>, Stop> {
        let Some(physics) = &self.physics else { return Ok(None) };
        let curve = make(physics)?;
        let curves = &mut self.sites.curves;
        if !curves.contains(&curve) {
            curves.push(curve.clone());
        }
        Ok(curves.iter().position(|known| *known == curve))
    }

    /// The positions at which the player touches something that is anywhere within `ground`.
    fn touching(&self, ground: Rect) -> Rect {
        ground.positions_overlapping(self.terrain.game.player().size).widened(self.margin)
    }

    fn add_arrivals(&mut self, arrivals: &[(Option<EntityId>, Point)]) {
        let Terrain { world, game, .. } = self.terrain;
        for &(owner, at) in arrivals {
            let Some(pocket) = self.sites.pockets.at(at) else { continue };
            // Whoever comes through an exit from a floor may still jump.
            let is_by_exit = owner.and_then(|id| world.entity(id)).is_some_and(|own| game[own.kind()].is_destination());
            let curve = self.physics.as_ref().map(|_| if is_by_exit { JUMP } else { FALL });
            self.arrivals.extend(owner.map(|id| (id, self.sites.all.len())));
            self.sites.all.push(Site { area: Rect::at(at), pocket, role: Role::Arrival, curve });
        }
    }

    fn arrival_at(&self, place: EntityId) -> Option<SiteId> {
        let index = self.arrivals.binary_search_by_key(&place, |&(id, _)| id).ok()?;
        Some(self.arrivals[index].1)
    }

    fn add_floors(&mut self, loose: &[(Who, Rect)]) -> Result<(), Stop> {
        let Terrain { world, .. } = self.terrain;
        let bounds = world.bounds();
        if self.physics.is_none() {
            return self.add_ground();
        }
        let widest = WIDEST_FLOOR.max(bounds.width() / MOST_CUT);
        for (pocket, own) in self.sites.pockets.all.iter().enumerate() {
            let Rect { min, max } = own.area;
            if max.y > bounds.max.y {
                let deadly = Rect { min: Point::new(min.x, min.y.max(bounds.max.y + Length(1))), max };
                self.sites.all.push(Site { area: deadly, pocket, role: Role::Danger, curve: None });
            } else if own.has_floor {
                for [left, right] in cut(min.x, max.x, widest) {
                    let area = Rect { min: Point::new(left, max.y), max: Point::new(right, max.y) };
                    self.sites.all.push(Site { area, pocket, role: Role::Floor, curve: Some(JUMP) });
                }
            }
            if self.sites.all.len() > MOST_SITES {
                return Err(Stop::TooLarge);
            }
        }
        for &(who, top) in loose {
            // A lift can hand on its speed to someone who is rising more slowly.
            let speed = world.actor(who.id).map_or(Length::ZERO, |lift| lift.speed.step(Factor::ONE));
            let curve = self.curve(|physics| physics.jump(speed))?;
            self.add(top.widened(Point::new(speed, Length::ZERO)), Role::Platform(who), curve)?;
        }
        Ok(())
    }

    fn add_ground(&mut self) -> Result<(), Stop> {
        let bounds = self.terrain.world.bounds();
        let square = i128::from(bounds.width().0) * i128::from(bounds.height().0) / i128::from(MOST_CUT);
        let longer_side = bounds.width().max(bounds.height());
        let widest = WIDEST_GROUND.max(Length(square.max(0).isqrt() as i64)).max(longer_side / MOST_CUT);
        for (pocket, own) in self.sites.pockets.all.iter().enumerate() {
            for [left, right] in cut(own.area.min.x, own.area.max.x, widest) {
                for [top, bottom] in cut(own.area.min.y, own.area.max.y, widest) {
                    let area = Rect { min: Point::new(left, top), max: Point::new(right, bottom) };
                    self.sites.all.push(Site { area, pocket, role: Role::Ground, curve: None });
                    if self.sites.all.len() > MOST_SITES {
                        return Err(Stop::TooLarge);
                    }
                }
            }
        }
        Ok(())
    }

    fn add_fixtures(&mut self) -> Result<(), Stop> {
        let Terrain { world, game, .. } = self.terrain;
        if let Goal::Gate(mut gate) = world.goal() {
            if self.physics.is_some() {
                gate.max.y = gate.max.y.min(world.bounds().max.y);
            }
            self.add(gate, Role::Goal, None)?;
        }
        for obstacle in world.all_obstacles() {
            self.add_fixture(obstacle.who(), obstacle.rect(game))?;
        }
        for thing in world.things().iter().filter(|thing| game[thing.kind].touch.is_some()) {
            for places in self.terrain.places_of(thing) {
                self.add_fixture(thing.who(), places.covered_by(game[thing.kind].size))?;
            }
        }
        Ok(())
    }

    fn add_fixture(&mut self, who: Who, ground: Rect) -> Result<(), Stop> {
        let Terrain { world, game, needs, held } = self.terrain;
        let kind = &game[who.kind];
        let area = self.touching(ground);
        let given = needs.given_by(who, world, game);
        if !held.has(given) {
            self.add(area, Role::Gain(given), None)?;
        }
        if kind.exit
            && let Some(target) = world.target_of(who.id)
        {
            if target.level().is_some() {
                self.add(area, Role::Goal, None)?;
            } else if let Some(arrival) = target.name().and_then(|name| self.arrival_at(world.destination(name)?)) {
                self.add(area, Role::Exit(arrival), None)?;
            }
        }
        if is_checkpoint(kind)
            && let Some(arrival) = self.arrival_at(who.id)
        {
            self.add(area, Role::Checkpoint(arrival), None)?;
        }
        if let Some(speed) = kind.touch.as_ref().and_then(|touch| touch.bounce)
            && let Some(physics) = &self.physics
        {
            // A player who rises through it and meets a ceiling is thrown from there.
            let stomp = game.player().jump.as_ref().map_or(Length::ZERO, |jump| jump.stomp_speed.length());
            let mut area = area;
            area.min.y -= self.strongest_spring.max(physics.jump_speed()).max(stomp);
            self.add_launch(area, Role::Spring, speed.length())?;
        }
        if self.scope == Scope::Everything {
            if hurts(kind) {
                self.add(area, Role::Danger, None)?;
            }
            if is_pick_up(kind) {
                let pull = if kind.only_scores() && !kind.secret { self.strongest_magnet } else { Length::ZERO };
                self.add(area.expanded(pull), Role::PickUp(who.id), None)?;
            }
        }
        Ok(())
    }

    fn add_launch(&mut self, mut area: Rect, role: Role, speed: Length) -> Result<(), Stop> {
        // What is slower than a jump gains nothing from a lift that a jump from that lift would not.
        if self.physics.as_ref().is_some_and(|physics| speed > physics.jump_speed()) {
            area = area.expanded(self.lifts_speed);
        }
        let curve = self.curve(|physics| physics.launch(speed))?;
        self.add(area, role, curve)
    }

    fn add_enemies(&mut self) -> Result<(), Stop> {
        let Terrain { world, game, .. } = self.terrain;
        let matters = |enemy: &Actor| {
            let kind = &game[enemy.kind];
            kind.boss || kind.stompable || (self.scope == Scope::Everything && hurts(kind))
        };
        let enemies = world.enemies().iter().copied().filter(matters);
        let enemies = if self.physics.is_some() { world.settled(enemies, game) } else { enemies.collect() };
        let mut ranges = Ranges::new(self.terrain);
        for enemy in &enemies {
            let range = ranges.of(enemy)?;
            if game[enemy.kind].boss && range.may_fall_out {
                let everywhere = self.terrain.limits(&[]);
                self.add(everywhere, Role::Boss { boss: enemy.id, is_afar: true }, None)?;
            }
            for places in &range.places {
                self.add_enemy(enemy, &range, self.touching(places.covered_by(game[enemy.kind].size)))?;
            }
        }
        Ok(())
    }

    /// `area` is where the player may touch it.
    fn add_enemy(&mut self, enemy: &Actor, range: &Range, area: Rect) -> Result<(), Stop> {
        let Terrain { game, needs, held, .. } = self.terrain;
        let kind = &game[enemy.kind];
        let player = game.player();
        let boss = |is_afar| Role::Boss { boss: enemy.id, is_afar };
        if kind.stompable
            && let Some(jump) = &player.jump
        {
            let role = Role::Stomp { enemy: enemy.id, is_a_guess: range.is_a_guess };
            self.add_launch(
                area.widened(Point::new(throw_of(kind, player), Length::ZERO)),
                role,
                jump.stomp_speed.length(),
            )?;
            if kind.boss {
                self.add(area, boss(false), None)?;
            }
        }
        if kind.boss
            && game.has_key_for(Action::Attack)
            && let Some(attack) = player.attack.as_ref().filter(|attack| attack.damage > 0)
        {
            self.add(area.expanded(Length::pixels(attack.size.width.max(attack.size.height))), boss(false), None)?;
        }
        if kind.boss
            && needs.can_throw(held, game)
            && let Some(throw) = &player.throw
        {
            let (flight, size) = self.flight_of(&throw.shot);
            let upright = if game.has_four_facings() { flight } else { Length::ZERO };
            self.add(area.widened(Point::new(flight, upright)).expanded(size), boss(true), None)?;
        }
        if self.scope == Scope::Everything && hurts(kind) {
            let mut reach =
                kind.fire.as_ref().map_or(Length::ZERO, |fire| enemy.range_or(fire.range) + game.largest_side());
            // Rain begins over the player, who may be as far off as wakes the enemy.
            let rain = kind.rain.as_ref().map(|rain| game.wake_range() + Length::pixels(rain.height.into()));
            for (_, shot) in kind.shots() {
                let (flight, size) = self.flight_of(shot);
                reach = reach.max(flight + size + rain.unwrap_or_default());
            }
            self.add(area.expanded(reach), Role::Danger, None)?;
        }
        Ok(())
    }

    /// How far a shot goes, through any wall, and its longer side.
    fn flight_of(&self, name: &str) -> (Length, Length) {
        let game = self.terrain.game;
        let Some(kind) = game.kind_named(name).map(|id| &game[id]) else { return Default::default() };
        let flight =
            kind.shot.as_ref().map_or(Length::ZERO, |shot| shot.speed.length() * (i64::from(shot.ticks.0) + 1));
        (flight, Length::pixels(kind.size.width.max(kind.size.height)))
    }
}

/// The most that being thrown off an enemy can add to a player's way sideways, before they have slowed to a run.
fn throw_of(enemy: &Kind, player: &Kind) -> Length {
    let (Some(speed), Some(run)) = (enemy.throws_off, &player.run) else { return Length::ZERO };
    let slowest_grip = run.air_acceleration.length().min(run.braking.length()).min(run.acceleration.length());
    speed.length() * (speed.length().0 / slowest_grip.0 / 2 + 1)
}

pub fn hurts(kind: &Kind) -> bool {
    let by_touch = kind.touch.as_ref().is_some_and(|touch| touch.hurt > 0);
    by_touch || kind.trap.is_some() || kind.fire.is_some() || kind.shots().next().is_some()
}

pub fn is_pick_up(kind: &Kind) -> bool {
    let is_taken = kind.touch.as_ref().is_some_and(Touch::is_picked_up);
    kind.health.is_none() && (is_taken || kind.is_a_boon())
}

/// Equal stretches from `low` to `high`, none longer than `longest`.
fn cut(low: Length, high: Length, longest: Length) -> impl Iterator<Item = [Length; 2]> {
    let pieces = (high - low).0 / longest.0 + 1;
    let step = (high - low) / pieces;
    (0..pieces)
        .map(move |piece| [low + step * piece, if piece + 1 == pieces { high } else { low + step * (piece + 1) }])
}
