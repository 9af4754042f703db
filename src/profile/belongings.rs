//! What a player keeps from one run to another. It names things, so it outlasts a change to the game or the level.

use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZeroU8;

use serde::{Deserialize, Serialize};

use super::places::Places;
use crate::content::{Game, Kind, KindId, Name, Pose, Target};
use crate::geom::{Length, Pixel, Rect, Ticks, VIEW};
use crate::sim::{Arrival, Carried, EntityId, Input, MAP_SIDE, World, standing_at, step};
use crate::timeline::Start;

/// A save point that has moved no further than this is still taken for the same one.
const FURTHEST_MOVE: Length = Length::pixels(VIEW.x);
/// Within this, it has not moved. Positions are rounded to whole pixels.
const ROUNDING: Length = Length::pixels(2);
/// A player who goes on from a save point must have landed by then.
const LONGEST_DROP: Ticks = Ticks(180);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Belongings {
    pub score: u32,
    pub lives: u8,
    pub is_powered: bool,
    /// What the players' full health has grown by.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    extra_health: Option<NonZeroU8>,
    /// By the names of their kinds.
    pub items: BTreeSet<String>,
    /// `None` for a player who is about to enter a level.
    pub visit: Option<Visit>,
    /// The other rooms of this level that the player has been in, by their files.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    rooms: BTreeMap<String, Visit>,
    /// For a player who comes through an exit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    entrance: Option<Entrance>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Entrance {
    /// The name of a place. `None` is where the level starts the player.
    place: Option<String>,
    health: u16,
}

/// What belongs to one level's file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Visit {
    /// The middle of the save point's foot, or `None` at the level's own start.
    foot: Option<Pixel>,
    /// The corners of the level that `seen` is a map of.
    bounds: [Pixel; 2],
    seen: [u16; MAP_SIDE],
    /// Where the level places each thing that has been collected, opened or switched on, by the name of its kind.
    collected: BTreeMap<String, Places>,
}

/// What could not be as it was, because the game or the level has changed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Adjustment {
    /// The game no longer has an item of this name.
    ItemDropped(String),
    SavePointMoved,
    /// It is gone, or the player would fall from it, so they are at the level's start.
    SavePointLost,
    /// An exit leads to this name, which its level lacks, so the player is at that level's start.
    PlaceMissing(String),
}

impl Belongings {
    /// What a player takes out of `world` into the next level.
    pub fn on_leaving(world: &World, game: &Game) -> Option<Self> {
        world.uses_shared_rules().then(|| Self::without_visit(world.state().carried, game))
    }

    /// What a player takes through an exit of the room `left`, whose run from `start` has ended in `world`.
    /// `brought` is what they had on entering it.
    pub fn through_exit(
        to: Target,
        left: &str,
        brought: Option<&Self>,
        world: &World,
        start: &Start,
        game: &Game,
    ) -> Self {
        let carried = world.state().carried;
        let mut rooms = brought.map(|brought| brought.rooms.clone()).unwrap_or_default();
        rooms.insert(left.into(), Visit::of(None, carried, &world.used(game), start, game));
        let visit = to.level().and_then(|file| rooms.remove(file));
        let living = world.players().iter().find(|player| player.health > 0);
        let entrance = Entrance {
            place: to.name().map(|name| name.to_string()),
            health: living.map_or(1, |player| player.health),
        };
        Self { visit, rooms, entrance: Some(entrance), ..Self::without_visit(carried, game) }
    }

    /// As of the last save point in `world`, which is of a run from `start` that now has the numbers of `game`.
    pub fn at_save_point(brought: Option<&Self>, world: &World, start: &Start, game: &Game) -> Option<Self> {
        let rooms = brought.map(|brought| brought.rooms.clone()).unwrap_or_default();
        Some(Self { rooms, ..Self::of(world.state().saved?, &world.used_when_saved(), start, game) })
    }

    /// What a run began with, as far as its recording says.
    pub fn of_start(start: &Start) -> Option<Self> {
        Some(Self::of(start.carried?, &start.collected, start, &start.game))
    }

    /// Whether the player has come through an exit.
    pub fn has_arrived(&self) -> bool {
        self.entrance.is_some()
    }

    /// Whether it holds more than [`Self::of_start`] can give back.
    pub fn spans_rooms(&self) -> bool {
        !self.rooms.is_empty() || self.has_arrived()
    }

    fn of(carried: Carried, used: &[EntityId], start: &Start, game: &Game) -> Self {
        let visit = carried.resumes_at.map(|at| {
            let is_at_save_point = Some(at) != players_place(start);
            let foot = is_at_save_point.then(|| foot_of(Rect::new(at.point(), game.player().size)));
            Visit::of(foot, carried, used, start, game)
        });
        Self { visit, ..Self::without_visit(carried, game) }
    }

    fn without_visit(carried: Carried, game: &Game) -> Self {
        Self {
            score: carried.score,
            lives: carried.lives,
            is_powered: carried.is_powered,
            extra_health: NonZeroU8::new(carried.extra_health),
            items: carried.held_items(game).map(|kind| kind.name.clone()).collect(),
            visit: None,
            rooms: BTreeMap::new(),
            entrance: None,
        }
    }

    /// `start` for a player who brings these along, checked against its game and its level.
    pub fn brought_into(&self, mut start: Start) -> (Start, Vec<Adjustment>) {
        let mut adjustments = Vec::new();
        if !start.game.uses_shared_rules() {
            return (start, adjustments);
        }
        let mut carried = Carried::default();
        carried.score = self.score;
        carried.lives = self.lives.max(1);
        carried.is_powered = self.is_powered;
        carried.extra_health = self.extra_health.map_or(0, NonZeroU8::get);
        for name in &self.items {
            match start.game.kind_named(name) {
                Some(kind) if start.game[kind].item.is_some() => carried.give(kind),
                _ => adjustments.push(Adjustment::ItemDropped(name.clone())),
            }
        }
        if let Some(visit) = &self.visit {
            start.collected = visit.collected_in(&start).into();
            if visit.bounds == [start.level.top_left, start.level.bottom_right] {
                carried.seen = visit.seen;
            }
        }
        if let Some(entrance) = &self.entrance {
            carried.arrival = entrance.arrival_in(&start, &mut adjustments);
        } else if self.visit.is_some() {
            carried.resumes_at = players_place(&start);
        }
        start.carried = Some(carried);
        if let Some(foot) = self.visit.as_ref().and_then(|visit| visit.foot) {
            adjustments.extend(go_to_save_point(&mut start, carried, foot));
        }
        (start, adjustments)
    }
}

impl Entrance {
    fn arrival_in(&self, start: &Start, adjustments: &mut Vec<Adjustment>) -> Option<Arrival> {
        let mut at = players_place(start)?;
        if let Some(place) = &self.place {
            match Name::new(place).and_then(|name| start.level.destination(name, &start.game)) {
                Some(destination) => at = standing_at(destination.rect(&start.game), &start.game).rounded(),
                None => adjustments.push(Adjustment::PlaceMissing(place.clone())),
            }
        }
        Some(Arrival { at, health: self.health })
    }
}

impl Visit {
    fn of(foot: Option<Pixel>, carried: Carried, used: &[EntityId], start: &Start, game: &Game) -> Self {
        let mut collected = BTreeMap::<String, Places>::new();
        for placed in used.iter().filter_map(|id| start.level.entities.get(id.0 as usize)) {
            collected.entry(game[placed.kind].name.clone()).or_default().0.push(placed.at);
        }
        Self { foot, bounds: [start.level.top_left, start.level.bottom_right], seen: carried.seen, collected }
    }

    /// Of several things of one kind in one place, as many are gone as were collected.
    fn collected_in(&self, start: &Start) -> Vec<EntityId> {
        let mut remaining = rustc_hash::FxHashMap::<(KindId, Pixel), usize>::default();
        for (name, places) in &self.collected {
            let Some(kind) = start.game.kind_named(name) else { continue };
            if stays_used(&start.game[kind]) {
                for &at in &places.0 {
                    *remaining.entry((kind, at)).or_default() += 1;
                }
            }
        }
        let mut ids = Vec::new();
        for (id, placed) in (0..).map(EntityId).zip(&start.level.entities) {
            if let Some(number @ 1..) = remaining.get_mut(&(placed.kind, placed.at)) {
                *number -= 1;
                ids.push(id);
            }
        }
        ids
    }
}

fn stays_used(kind: &Kind) -> bool {
    let is_taken = kind.is_collectable() || kind.grows.is_some();
    is_taken || kind.lock.is_some() || kind.burns || kind.switch.is_some()
}

/// Has `start` begin at the save point that is nearest to `foot`, if that is safe.
fn go_to_save_point(start: &mut Start, mut carried: Carried, foot: Pixel) -> Option<Adjustment> {
    let game = &start.game;
    let distance = |save_point: &Rect| foot_of(*save_point).point().walk_to(foot.point());
    let save_points = start.level.entities.iter().filter(|placed| game[placed.kind].is_save_point());
    let nearest = save_points.map(|placed| placed.rect(game)).min_by_key(distance);
    let Some(nearest) = nearest.filter(|save_point| distance(save_point) <= FURTHEST_MOVE) else {
        return Some(Adjustment::SavePointLost);
    };
    carried.resumes_at = Some(standing_at(nearest, game).rounded());
    let there = Start { carried: Some(carried), ..start.clone() };
    if !lands_safely(&there) {
        return Some(Adjustment::SavePointLost);
    }
    *start = there;
    (distance(&nearest) > ROUNDING).then_some(Adjustment::SavePointMoved)
}

/// Whether a player who presses nothing comes to stand on something, alive.
fn lands_safely(start: &Start) -> bool {
    let mut world = start.world();
    for _ in 0..LONGEST_DROP.0 {
        step(&mut world, &start.game, &Input::default(), &mut Vec::new());
        match world.player() {
            Some(player) if player.health == 0 => return false,
            Some(player) if player.motion.pose == Pose::Idle => return true,
            _ => {}
        }
    }
    false
}

fn players_place(start: &Start) -> Option<Pixel> {
    start.level.entities.iter().find(|placed| start.game[placed.kind].is_player()).map(|player| player.at)
}

fn foot_of(rect: Rect) -> Pixel {
    Pixel::nearest(rect.centre().x.to_pixels(), rect.max.y.to_pixels())
}
