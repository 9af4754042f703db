//! Where a boss could ever be hit from. A proof rests on this, so it errs on the generous side.

use super::{Stop, bot};
use crate::content::{Action, Game};
use crate::geom::{Direction, Length, Point, Rect, Tick, Ticks};
use crate::progress::Progress;
use crate::sim::{Actor, Controls, Input, Mover, Script, Timescale, World, step};

pub(super) fn can_be_hurt(game: &Game) -> bool {
    let attack = game.player().attack.as_ref();
    game.has_key_for(Action::Attack) && attack.is_some_and(|attack| attack.damage > 0 && attack.ticks > Ticks(0))
}

/// The positions from which the player's attack overlaps `enemy` while it is somewhere in `lane`, edges included.
pub(super) fn striking_zone(enemy: &Actor, lane: Rect, game: &Game) -> Rect {
    let player = game.player();
    let reach = player.attack.as_ref().map_or(player.size, |attack| attack.size);
    lane.covered_by(game[enemy.kind].size).positions_overlapping(reach).expanded(Length(-1))
}

/// Its [`striking_zone`] with every trap gone, and at whatever timescale the player can choose.
pub(super) fn widest_zone(boss: &Actor, world: &World, game: &Game) -> Rect {
    striking_zone(boss, widest_lane(boss, quickest(game), world, game), game)
}

/// Only the end of a step is tested, so a boss whose step is longer than itself can get over a thin wall.
fn widest_lane(boss: &Actor, timescale: Timescale, world: &World, game: &Game) -> Rect {
    let stride = boss.speed.step(timescale.factor(game));
    let body = boss.body(game);
    let leaps = match boss.heading {
        Some(Direction::Left | Direction::Right) => Point::new(stride - body.width(), Length::ZERO),
        _ => Point::new(Length::ZERO, stride - body.height()),
    };
    world.lane(boss, Mover::EnemyAtMost { leaps }, game)
}

/// Of the timescales that the game's keys lead to, the one at which enemies go fastest.
fn quickest(game: &Game) -> Timescale {
    let lowest = if game.has_key_for(Action::Slower) { -Timescale::LIMIT } else { 0 };
    let highest = if game.has_key_for(Action::Faster) { Timescale::LIMIT } else { 0 };
    let speed = |timescale: &Timescale| f64::from(timescale.factor(game));
    (lowest..=highest).map(Timescale::from).max_by(|a, b| speed(a).total_cmp(&speed(b))).unwrap_or_default()
}

/// The bot never changes the timescale. This does so for it first, if that lets a boss out of a pen.
pub(super) fn win_by_hurrying(start: &World, game: &Game, progress: &Progress) -> Result<Script, Stop> {
    let quickest = quickest(game);
    let lane_at = |boss, timescale| widest_lane(boss, timescale, start, game);
    if start.bosses().all(|boss| lane_at(boss, quickest) == lane_at(boss, Timescale::default())) {
        return Err(Stop::BotGaveUp);
    }
    let press = Controls::default().pressing(if quickest.get() > 0 { Action::Faster } else { Action::Slower });
    let mut world = start.clone();
    let mut keys = Script::default();
    for _ in 0..quickest.get().abs() {
        step(&mut world, game, &Input::of(press), &mut Vec::new());
        keys.push(press, Ticks(1));
    }
    for controls in bot::find_win(&world, game, progress)?.after(Tick::START) {
        keys.push(controls, Ticks(1));
    }
    Ok(keys)
}
