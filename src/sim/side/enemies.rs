//! Walkers, chasers, flyers and bosses.

use super::{Flag, Platforms, contact, motion};
use crate::content::{Game, Patterns, Pose, SideView};
use crate::geom::{Direction, Facing, Factor, Length, Point, Rect, Tick, VIEW};
use crate::sim::{Actor, Event, World};

/// A chaser this near to being under the player keeps its course, and so does not shiver.
const OVERSHOOT: Length = Length::pixels(48);

pub(super) fn move_all(
    world: &mut World,
    platforms: &Platforms,
    game: &Game,
    view: &SideView,
    events: &mut Vec<Event>,
) {
    let mut enemies = std::mem::take(&mut world.enemies);
    for enemy in &mut enemies {
        let kind = &game[enemy.kind];
        let Some(&player) = world.nearest_player(enemy.body(game).centre(), game) else { continue };
        let to_player = player.body(game).centre() - enemy.body(game).centre();
        if kind.path.is_some() {
            enemy.follow_path();
            enemy.facing = facing_of(enemy.motion.velocity.x).unwrap_or(enemy.facing);
        } else if to_player.x.abs() > Length::pixels(view.wake_range.into())
            || to_player.y.abs() > Length::pixels(VIEW.y)
        {
            continue;
        } else if let Some(patterns) = &kind.patterns {
            next_pose(world, enemy, patterns, to_player, game);
            if walk(world, platforms, enemy, enemy.motion.pose == Pose::Charge, game, view) {
                enemy.motion.until = world.tick;
            }
        } else if let Some(chase) = &kind.chase {
            let sees = player.health > 0
                && to_player.distance_squared(Point::default()) <= Length::pixels(chase.range.into()).squared();
            enemy.facing =
                facing_of(to_player.x).filter(|_| sees && to_player.x.abs() > OVERSHOOT).unwrap_or(enemy.facing);
            let is_stopped = walk(world, platforms, enemy, sees, game, view);
            enemy.motion.pose = if sees && !is_stopped { Pose::Run } else { Pose::Idle };
        } else {
            enemy.motion.pose = if kind.walk.is_some() { Pose::Run } else { Pose::Idle };
            if walk(world, platforms, enemy, kind.walk.is_some(), game, view) {
                enemy.facing = if enemy.facing == Facing::Left { Facing::Right } else { Facing::Left };
                events.push(Event::Rebound(enemy.who()));
            }
        }
    }
    enemies.retain(|enemy| game[enemy.kind].path.is_some() || enemy.at.y <= world.bounds().max.y);
    world.enemies = enemies;
}

fn facing_of(across: Length) -> Option<Facing> {
    (across != Length::ZERO).then_some(if across < Length::ZERO { Facing::Left } else { Facing::Right })
}

/// Falls, and if `goes` takes a step the way it faces. Says whether a wall or an edge stopped that.
fn walk(world: &World, platforms: &Platforms, enemy: &mut Actor, goes: bool, game: &Game, view: &SideView) -> bool {
    let way = if enemy.facing == Facing::Left { Direction::Left } else { Direction::Right };
    let (body, stride) = (enemy.body(game), way.offset(enemy.speed.step(Factor::ONE)));
    let has_floor = |rect: Rect| motion::has_floor(world, platforms, rect, game);
    let toe =
        Point::new(if way == Direction::Left { body.min.x } else { body.max.x - Length(1) }, body.max.y - Length(1));
    let at_edge = goes && has_floor(body) && !has_floor(Rect::speck(toe + stride));
    enemy.heading = Some(way).filter(|_| goes && !at_edge);
    enemy.motion.velocity.x = enemy.heading.map_or(Length::ZERO, |_| stride.x);
    motion::fall(world, platforms, enemy, game, view)[0] || at_edge
}

fn next_pose(world: &mut World, boss: &mut Actor, patterns: &Patterns, to_player: Point, game: &Game) {
    if boss.motion.pose == Pose::Idle {
        boss.facing = facing_of(to_player.x).unwrap_or(boss.facing);
    }
    if world.tick < boss.motion.until {
        return;
    }
    let (pose, ticks, flag) = match (boss.motion.pose, boss.motion.flag) {
        _ if boss.motion.until == Tick::START => (Pose::Idle, patterns.rest_ticks, Flag::None),
        (Pose::Idle, Flag::VolleyIsNext) => (Pose::BeforeVolley, patterns.warning_ticks, Flag::None),
        (Pose::Idle, _) => (Pose::BeforeCharge, patterns.warning_ticks, Flag::None),
        (Pose::BeforeCharge, _) => (Pose::Charge, patterns.charge.ticks, Flag::None),
        (Pose::BeforeVolley, _) => {
            for rank in 0..patterns.volley.count {
                let above = Direction::Up.offset(Length::pixels(i32::from(patterns.volley.spread) * i32::from(rank)));
                contact::shoot(world, boss, &patterns.volley.shot, to_player + above, game);
            }
            (Pose::Idle, patterns.rest_ticks, Flag::None)
        }
        _ => (Pose::Idle, patterns.rest_ticks, Flag::VolleyIsNext),
    };
    (boss.motion.pose, boss.motion.until, boss.motion.flag) = (pose, world.tick + ticks, flag);
}
