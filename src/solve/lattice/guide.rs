//! Tells a bot how far the goal is from any place, and which way leads there.

use super::Stop;
use super::bosses::striking_zone;
use super::map::{Map, UNREACHED};
use crate::content::{Action, Game, Goal};
use crate::geom::{Direction, Length, Point, Rect};
use crate::sim::{Controls, EntityId, Mover, Stance, World};

/// A detour of this many ticks is still better than one trap.
const TRAP_COST: u32 = 5000;
/// How far a boss moves before the way to it is worked out again.
const STALE_AFTER: Length = Length::pixels(20);

pub(super) struct Guide {
    map: Map,
    costs: Vec<u32>,
    /// The boss that it leads to, and where that was.
    quarry: Option<(EntityId, Point)>,
    traps_gone: usize,
}

impl Guide {
    pub fn new(world: &World, game: &Game) -> Result<Self, Stop> {
        Self::towards(None, world, game)
    }

    /// Works the way out again if the boss has moved or a trap has gone, and gives the work that this took.
    pub fn refresh(&mut self, world: &World, game: &Game) -> Result<usize, Stop> {
        let is_still_there = |(id, at)| world.actor(id).is_some_and(|boss| boss.at.walk_to(at) < STALE_AFTER);
        if self.quarry.is_none_or(is_still_there) && self.traps_gone == world.vanished().len() {
            return Ok(0);
        }
        *self = Self::towards(self.quarry.map(|(id, _)| id), world, game)?;
        Ok(self.map.node_count())
    }

    fn towards(quarry: Option<EntityId>, world: &World, game: &Game) -> Result<Self, Stop> {
        let player = world.player().ok_or(Stop::WalledOff)?;
        let nearest = || world.bosses().min_by_key(|boss| boss.at.walk_to(player.at));
        let boss = quarry.and_then(|id| world.actor(id)).or_else(nearest);
        // The middle of a boss is safe from its fire. If that is out of reach, the nearest part of its lane will do.
        let (zone, best) = match (world.goal(), boss) {
            (Goal::Gate(gate), _) => (gate, gate),
            (Goal::Bosses, Some(boss)) => {
                let middle = striking_zone(boss, Rect::at(boss.at), game).centre();
                let lane = world.lane(boss, Mover::Enemy, game);
                (striking_zone(boss, lane, game), Rect::at(middle).expanded(Length::pixels(2)))
            }
            (Goal::Bosses, None) | (Goal::Exit | Goal::Endless, _) => return Err(Stop::BotGaveUp),
        };
        let map = Map::new(world, &[zone, best], game)?;
        let waiting = |place: Point| (3 * place.walk_to(best.nearest(place)).0 / map.stride().0).min(1 << 30) as u32;
        let costs = map.costs_to(map.nodes_in(zone).map(|node| (node, waiting(map.place(node)))), TRAP_COST);
        Ok(Self { map, costs, quarry: boss.map(|boss| (boss.id, boss.at)), traps_gone: world.vanished().len() })
    }

    /// About how many ticks the goal is from a position.
    pub fn cost(&self, place: Point) -> u32 {
        let through = |node| {
            let ticks = self.map.place(node).walk_to(place).0 / self.map.stride().0;
            u32::saturating_add(self.costs[node], ticks.min(1 << 30) as u32)
        };
        self.map.nodes_around(place).map(through).into_iter().min().unwrap_or(UNREACHED)
    }

    /// An arrow that brings the player nearer to the goal; if it can be, the one that is held already.
    pub fn way(&self, world: &World, game: &Game) -> Option<Direction> {
        let player = world.player()?;
        let here = self.cost(player.at);
        let stride = self.map.stride();
        let open =
            Direction::ALL.into_iter().map(|direction| (self.cost(player.at + direction.offset(stride)), direction));
        let nearer = open.filter(|&(there, direction)| {
            there < here
                && game.has_key_for(direction.into())
                && !world.refuses(player.body(game), direction, stride, Mover::Player, game)
        });
        // A step that saves a trap's cost is a step into that trap, which is right only if nothing else helps.
        let falls = |there: u32| here - there > TRAP_COST / 2;
        let best = nearer.min_by_key(|&(there, direction)| (falls(there), player.heading != Some(direction)));
        best.map(|(_, direction)| direction)
    }

    /// The arrow, with an attack if that would hit. Near a boss the attack is saved for the boss.
    pub fn controls(&self, arrow: Option<Direction>, world: &World, game: &Game) -> Controls {
        const SAVE_WITHIN: Length = Length::pixels(360);
        let arrow = arrow.filter(|&direction| game.has_key_for(direction.into()));
        let controls = Controls::walking(arrow);
        let next = world.tick().next();
        if !game.has_key_for(Action::Attack) {
            return controls;
        }
        let Some(player) = world.player().filter(|player| player.stance(next) == Stance::Idle) else { return controls };
        let Some(attack) = &game[player.kind].attack else { return controls };
        let is_saving = self.quarry.is_some_and(|(_, at)| at.walk_to(player.at) < SAVE_WITHIN);
        let reach = Rect::new(player.at, attack.size);
        let would_hit = world.enemies().iter().any(|enemy| {
            reach.overlaps(enemy.body(game)) && !enemy.is_invincible(next) && (game[enemy.kind].boss || !is_saving)
        });
        if would_hit { controls.pressing(Action::Attack) } else { controls }
    }
}

/// What a bot does with the arrows for a few ticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Plan {
    Follow,
    Hold(Option<Direction>),
}

impl Plan {
    pub const ALL: [Self; 6] = [
        Self::Follow,
        Self::Hold(None),
        Self::Hold(Some(Direction::Left)),
        Self::Hold(Some(Direction::Right)),
        Self::Hold(Some(Direction::Up)),
        Self::Hold(Some(Direction::Down)),
    ];

    pub fn controls(self, guide: &Guide, world: &World, game: &Game) -> Controls {
        let arrow = match self {
            Self::Follow => guide.way(world, game),
            Self::Hold(arrow) => arrow,
        };
        guide.controls(arrow, world, game)
    }
}

/// The health that the bosses have left between them.
pub(super) fn boss_health(world: &World) -> u64 {
    world.bosses().map(|boss| u64::from(boss.health)).sum()
}

pub(super) fn player_health(world: &World) -> u16 {
    world.player().map_or(0, |player| player.health)
}
