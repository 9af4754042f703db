//! Where each enemy could ever be.

use std::collections::btree_map::{BTreeMap, Entry};

use super::pockets::PocketId;
use super::terrain::{Space, Terrain};
use crate::content::{KindId, SideView};
use crate::geom::{Direction, Factor, Length, Point, Rect, Speed};
use crate::sim::{Actor, Timescale};
use crate::solve::Stop;

pub struct Range {
    /// Of its position.
    pub places: Vec<Rect>,
    /// It might fall or be let out, so this is all that it is joined to.
    pub is_a_guess: bool,
    pub may_fall_out: bool,
}

impl Range {
    fn within(places: Vec<Rect>) -> Self {
        Self { places, is_a_guess: false, may_fall_out: false }
    }
}

pub struct Ranges<'a> {
    terrain: Terrain<'a>,
    spaces: BTreeMap<KindId, Space>,
}

impl<'a> Ranges<'a> {
    pub fn new(terrain: Terrain<'a>) -> Self {
        // An enemy may have got through while a switch was on.
        let held = terrain.held.with(terrain.needs.passing);
        Self { terrain: Terrain { held, ..terrain }, spaces: BTreeMap::new() }
    }

    /// In a side view, `enemy` has been got out of any floor.
    pub fn of(&mut self, enemy: &Actor) -> Result<Range, Stop> {
        let terrain = self.terrain;
        let kind = &terrain.game[enemy.kind];
        let stands_still = match kind.patrol {
            Some(_) => enemy.heading.is_none(),
            None => kind.usual_speed().is_none() && !terrain.game.is_seen_from_the_side(),
        };
        if kind.path.is_some() || stands_still {
            return Ok(Range::within(terrain.places_of(enemy)));
        }
        let space = match self.spaces.entry(enemy.kind) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(slot) => slot.insert(terrain.space_for(kind.size, longest_stride(terrain), &[])?),
        };
        let Some(first) = space.pockets.at(enemy.at) else {
            return Ok(Range { places: vec![terrain.limits(&[enemy.at])], is_a_guess: true, may_fall_out: true });
        };
        Ok(match &terrain.game.side_view {
            Some(view) => {
                on_its_floor(enemy, first, space, view, terrain).unwrap_or_else(|| below(enemy, space, view, terrain))
            }
            None => from_above(enemy, first, space, terrain),
        })
    }
}

fn longest_stride(terrain: Terrain) -> Length {
    let timescales = (-Timescale::LIMIT..=Timescale::LIMIT).map(Timescale::from);
    timescales.map(|timescale| Speed::FASTEST.step(timescale.factor(terrain.game))).max().unwrap_or_default()
}

fn from_above(enemy: &Actor, first: PocketId, space: &Space, terrain: Terrain) -> Range {
    let kind = &terrain.game[enemy.kind];
    let course = if kind.walk.is_some() { Some(enemy.facing) } else { kind.patrol.and(enemy.heading) };
    let mut line = terrain.limits(&[]);
    match course {
        Some(Direction::Left | Direction::Right) => {
            line.min.y = enemy.at.y;
            line.max.y = enemy.at.y;
        }
        Some(Direction::Up | Direction::Down) => {
            line.min.x = enemy.at.x;
            line.max.x = enemy.at.x;
        }
        None => {}
    }
    let joined = space.pockets.joined_to(first, |pocket| pocket.area.shared_with(line).is_some());
    Range::within(joined.into_iter().filter_map(|id| space.pockets.all[id].area.shared_with(line)).collect())
}

/// An enemy never walks off an edge. `None` unless it is sure to land on a floor that stays, and to meet no other.
fn on_its_floor(enemy: &Actor, first: PocketId, space: &Space, view: &SideView, terrain: Terrain) -> Option<Range> {
    let kind = &terrain.game[enemy.kind];
    let pocket = &space.pockets.all[first];
    let floor = pocket.area.max.y;
    let stride = stride_of(enemy, terrain);
    if !pocket.has_floor || floor > terrain.world.bounds().max.y || Length::pixels(kind.size.width) <= stride {
        return None;
    }
    let drift = stride * ticks_to_fall(floor - enemy.at.y, view)?;
    let fall = Rect::spanning(enemy.at, Point::new(enemy.at.x, floor)).widened(Point::new(drift, Length::ZERO));
    let shares = space.pockets.shares_of(fall);
    if shares.iter().any(|&(id, _)| !space.pockets.all[id].has_floor || space.pockets.all[id].area.max.y != floor) {
        return None;
    }

    let mut places = vec![fall];
    if stride > Length::ZERO {
        for id in space.pockets.joined_to(first, |other| other.has_floor && other.area.max.y == floor) {
            let area = space.pockets.all[id].area;
            places.push(Rect { min: Point::new(area.min.x, floor), max: area.max });
        }
    }
    let meets = |loose: Rect| places.iter().any(|place| place.expanded(stride).shared_with(loose).is_some());
    if space.loose_floors.iter().any(|&(_, loose)| meets(loose)) {
        return None;
    }
    Some(Range::within(places))
}

fn stride_of(enemy: &Actor, terrain: Terrain) -> Length {
    if terrain.game[enemy.kind].usual_speed().is_some() { enemy.speed.step(Factor::ONE) } else { Length::ZERO }
}

/// `None` if that takes very long.
fn ticks_to_fall(depth: Length, view: &SideView) -> Option<i64> {
    const MOST_TICKS: i64 = 600;
    let mut fallen = Length::ZERO;
    for tick in 0..MOST_TICKS {
        if fallen >= depth {
            return Some(tick);
        }
        fallen += (view.gravity.length() * (tick + 1)).min(view.fall_speed.length());
    }
    None
}

/// An enemy never rises.
fn below(enemy: &Actor, space: &Space, view: &SideView, terrain: Terrain) -> Range {
    let mut lower = terrain.limits(&[]);
    lower.min.y = enemy.at.y;
    if let Some([left, right]) = stretch_of_footing(enemy, lower, space, view, terrain) {
        lower.min.x = lower.min.x.max(left);
        lower.max.x = lower.max.x.min(right);
    }
    let mut range = Range { places: Vec::new(), is_a_guess: true, may_fall_out: false };
    let Some(first) = space.pockets.at(enemy.at) else { return range };
    for id in space.pockets.joined_to(first, |pocket| pocket.area.max.y >= enemy.at.y) {
        let area = space.pockets.all[id].area;
        range.places.extend(area.shared_with(lower));
        range.may_fall_out |= area.max.y > terrain.world.bounds().max.y;
    }
    range
}

/// How far left and right it can get within `lower`. It crosses a gap only by drifting as it falls, from its start or
/// from a floor that has left it.
fn stretch_of_footing(
    enemy: &Actor,
    lower: Rect,
    space: &Space,
    view: &SideView,
    terrain: Terrain,
) -> Option<[Length; 2]> {
    let stride = stride_of(enemy, terrain);
    if Length::pixels(terrain.game[enemy.kind].size.width) <= stride {
        return None;
    }
    let drift = stride * (ticks_to_fall(lower.height(), view)? + 1);
    let floors =
        space.pockets.all.iter().filter(|pocket| pocket.has_floor).map(|pocket| (pocket.area, stride + Length(1)));
    let loose = space.loose_floors.iter().map(|&(_, top)| (top, drift + stride));
    let all = floors.chain(loose).chain([(Rect::at(enemy.at), drift)]);
    let low_enough = all.filter(|(area, _)| area.max.y >= lower.min.y);
    let mut stretches: Vec<[Length; 2]> =
        low_enough.map(|(area, reach)| [area.min.x - reach, area.max.x + reach]).collect();
    stretches.sort_unstable();
    let mut joined = *stretches.first()?;
    for [left, right] in stretches {
        if left <= joined[1] {
            joined[1] = joined[1].max(right);
        } else if joined[1] < enemy.at.x {
            joined = [left, right];
        }
    }
    Some(joined)
}
