//! What a player keeps from one run to another. It names things, so it outlasts a change to the game or the level.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::places::Places;
use crate::content::{Game, KindId, Pose};
use crate::geom::{Length, Pixel, Rect, Ticks, VIEW};
use crate::sim::{Carried, EntityId, Input, MAP_SIDE, World, standing_at, step};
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
    /// By the names of their kinds.
    pub items: BTreeSet<String>,
    /// `None` for a player who is about to enter a level.
    pub visit: Option<Visit>,
}

/// What belongs to one level.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Visit {
    /// The middle of the save point's foot, or `None` at the level's own start.
    foot: Option<Pixel>,
    /// The corners of the level that `seen` is a map of.
    bounds: [Pixel; 2],
    seen: [u16; MAP_SIDE],
    /// Where the level places each thing that has been collected, by the name of its kind.
    collected: BTreeMap<String, Places>,
}

/// What could not be as it was, because the game or the level has changed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Adjustment {
    /// The game no longer has an item of this name.
    ItemDropped(String),
    SavePointMoved,
    /// It is gone, or she would fall from it, so she is at the level's start.
    SavePointLost,
}

impl Belongings {
    /// What a player takes out of `world` into the next level.
    pub fn on_leaving(world: &World, game: &Game) -> Option<Self> {
        game.side_view.as_ref()?;
        Some(Self::without_visit(world.journey().carried, game))
    }

    /// As of the last save point in `world`, which is of a run from `start` that now has the numbers of `game`.
    pub fn at_save_point(world: &World, start: &Start, game: &Game) -> Option<Self> {
        Some(Self::of(world.journey().saved?, world.collected_when_saved(), start, game))
    }

    /// What a run began with.
    pub fn of_start(start: &Start) -> Option<Self> {
        Some(Self::of(start.carried?, &start.collected, start, &start.game))
    }

    fn of(carried: Carried, collected: &[EntityId], start: &Start, game: &Game) -> Self {
        let visit = carried.resumes_at.map(|at| {
            let mut by_kind = BTreeMap::<String, Places>::new();
            for placed in collected.iter().filter_map(|id| start.level.entities.get(id.0 as usize)) {
                by_kind.entry(game[placed.kind].name.clone()).or_default().0.push(placed.at);
            }
            let is_at_save_point = Some(at) != players_place(start);
            Visit {
                foot: is_at_save_point.then(|| foot_of(Rect::new(at.point(), game.player().size))),
                bounds: [start.level.top_left, start.level.bottom_right],
                seen: carried.seen,
                collected: by_kind,
            }
        });
        Self { visit, ..Self::without_visit(carried, game) }
    }

    fn without_visit(carried: Carried, game: &Game) -> Self {
        let held = game.kinds().filter(|&(id, kind)| kind.item.is_some() && carried.has(id));
        Self {
            score: carried.score,
            lives: carried.lives,
            is_powered: carried.is_powered,
            items: held.map(|(_, kind)| kind.name.clone()).collect(),
            visit: None,
        }
    }

    /// `start` for a player who brings these along, checked against its game and its level.
    pub fn brought_into(&self, start: Start) -> (Start, Vec<Adjustment>) {
        let mut adjustments = Vec::new();
        if start.game.side_view.is_none() {
            return (start, adjustments);
        }
        let mut carried = Carried::default();
        carried.score = self.score;
        carried.lives = self.lives.max(1);
        carried.is_powered = self.is_powered;
        for name in &self.items {
            match start.game.kind_named(name) {
                Some(kind) if start.game[kind].item.is_some() => carried.give(kind),
                _ => adjustments.push(Adjustment::ItemDropped(name.clone())),
            }
        }
        let Some(visit) = &self.visit else { return (Start { carried: Some(carried), ..start }, adjustments) };

        if visit.bounds == [start.level.top_left, start.level.bottom_right] {
            carried.seen = visit.seen;
        }
        carried.resumes_at = players_place(&start);
        let mut start = Start { carried: Some(carried), collected: visit.collected_in(&start).into(), ..start };
        if let Some(foot) = visit.foot {
            adjustments.extend(go_to_save_point(&mut start, carried, foot));
        }
        (start, adjustments)
    }
}

impl Visit {
    /// Of several things of one kind in one place, as many are gone as were collected.
    fn collected_in(&self, start: &Start) -> Vec<EntityId> {
        let mut remaining = rustc_hash::FxHashMap::<(KindId, Pixel), usize>::default();
        for (name, places) in &self.collected {
            let Some(kind) = start.game.kind_named(name) else { continue };
            if start.game[kind].is_collectable() {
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
