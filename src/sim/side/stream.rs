//! An endless game: flying, and the stream of chunks that is laid ahead and forgotten behind.

use rand::Rng;

use super::{Platforms, motion, set_up};
use crate::content::{Action, Endless, Game, Pose, SideView};
use crate::geom::{Factor, Length, Pixel, Point, TICKS_PER_SECOND, VIEW};
use crate::sim::{Actor, Controls, EntityId, World};

/// Chunks are laid this far ahead of the player, and things are dropped this far behind: well out of view.
const HORIZON: Length = Length::pixels(VIEW.x + 256);
/// Narrow chunks that are piled with things could otherwise fill the memory.
const MOST_LAID: usize = 1_000_000;

/// The one button pushes up. The bounds are the floor and the ceiling.
pub(super) fn fly(
    world: &mut World,
    platforms: &Platforms,
    player: &mut Actor,
    controls: Controls,
    game: &Game,
    view: &SideView,
) {
    let (Some(fly), Some(endless)) = (&game[player.kind].fly, &view.endless) else { return };
    let gained = endless.speed_gain_a_second.length() * i64::from(world.tick.0) / i64::from(TICKS_PER_SECOND);
    let is_pushing = controls.held().has(Action::Jump);
    let push = if is_pushing { fly.thrust.length() } else { Length::ZERO };
    let across = (player.speed.step(Factor::ONE) + gained).min(endless.top_speed.length());
    let down = (player.motion.velocity.y + view.gravity.length() - push)
        .clamp(-fly.rise_speed.length(), view.fall_speed.length());

    let (before, bounds) = (player.at, world.bounds());
    let allowed = (before.y + down).min(bounds.max.y).max(bounds.min.y) - before.y;
    let is_stopped = motion::slide(world, platforms, player, Point::new(across, allowed), game)[1] || allowed != down;
    player.motion.velocity = Point::new(across, if is_stopped { Length::ZERO } else { down });
    player.motion.pose = if is_pushing {
        Pose::Jump
    } else if is_stopped && down > Length::ZERO {
        Pose::Run
    } else {
        Pose::Fall
    };

    let points = |x: Length| x.0.div_euclid(Length::pixels(endless.pixels_a_point.get().into()).0);
    let score = &mut world.journey.carried.score;
    *score = score.saturating_add((points(player.at.x) - points(before.x)) as u32);
}

/// A player who comes back is behind all that was laid, so the stream goes on from in front of them.
pub(super) fn begin_again(world: &mut World, player: &Actor, game: &Game) {
    let end_of_level = world.bounds().covered_by(game.player().size).max.x;
    let start = end_of_level.max(player.body(game).max.x);
    world.things.retain(|thing| thing.at.x < start);
    world.journey.stream.laid_to = start;
}

pub(super) fn extend(world: &mut World, game: &Game, endless: &Endless) {
    let Some(x) = world.player().map(|player| player.at.x) else { return };
    world.things.retain(|thing| thing.at.x > x - HORIZON);
    let choices = endless.pieces.len() as u32;
    if choices == 0 || world.journey.stream.laid_to > x + HORIZON || world.things.len() > MOST_LAID {
        return;
    }
    let stream = &mut world.journey.stream;
    let mut random = stream.seed.stream("chunks");
    random.set_word_pos(stream.chunks_laid.into());
    // Never the same chunk twice running.
    stream.last_chunk = (stream.last_chunk + 1 + random.next_u32() % (choices - 1).max(1)) % choices;
    stream.chunks_laid += 1;
    let index = stream.last_chunk as usize;
    lay(world, index, game, endless);
}

pub(super) fn lay(world: &mut World, index: usize, game: &Game, endless: &Endless) {
    let (piece, journey) = (&endless.pieces[index], &mut world.journey);
    let left = journey.stream.laid_to + Length::pixels(endless.gap.into());
    journey.stream.laid_to = left + Length::pixels(piece.width.get() as i32);
    for row in &piece.rows {
        let Some(kind) = game.kind_named(&row.kind) else { continue };
        let at = row.at.point() + Point::new(left, Length::ZERO);
        let mut thing = set_up(Actor::new(EntityId(journey.next_id), kind, at, game), Default::default(), game);
        (thing.motion.path, thing.speed) =
            (Pixel::new(row.path[0].into(), row.path[1].into()), row.speed.unwrap_or(thing.speed));
        journey.next_id = journey.next_id.saturating_add(1);
        world.things.push(thing);
    }
}
