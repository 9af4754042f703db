//! An endless game: flying, and the chunks that are laid ahead and forgotten behind.

use rand::Rng;

use crate::content::{Action, Endless, Game, Piece, Pose, SideView};
use crate::geom::{Factor, Length, Point, TICKS_PER_SECOND};
use crate::sim::rules::enemies;
use crate::sim::solids::Solids;
use crate::sim::{Actor, Controls, Event, Seed, World};

/// Narrow chunks that are piled with things could otherwise fill the memory.
const MOST_LAID: usize = 1_000_000;

/// Chunks are laid this far ahead of the player, and things are dropped this far behind: well out of view.
fn horizon(game: &Game) -> Length {
    Length::pixels(game.view_size().x + 256)
}

/// Readies a new world. A chunk has no player, and is played from a run-up as it would be in the game.
pub(in crate::sim) fn begin(world: &mut World, seed: Seed, game: &Game, endless: &Endless) {
    let bounds = world.bounds();
    if world.players.is_empty() {
        let height = if endless.deadly_floor { bounds.centre().y } else { bounds.max.y };
        let run_up = Point::new(bounds.min.x - Length::pixels(endless.gap.into()) * 2, height);
        world.players.push(Actor::new(world.state.new_id(), game.player_id(), run_up, game));
    }
    world.state.chunks.seed = seed;
    world.state.chunks.laid_to = world.ground(game).max.x;
}

/// The one button pushes up. The bounds are the floor and the ceiling.
pub(super) fn fly(
    world: &mut World,
    solids: &Solids,
    player: &mut Actor,
    controls: Controls,
    game: &Game,
    view: &SideView,
    events: &mut Vec<Event>,
) {
    let Some(endless) = &view.endless else { return };
    let gained = endless.speed_gain_a_second.length() * i64::from(world.tick.0) / i64::from(TICKS_PER_SECOND);
    let across = (player.speed.step(Factor::ONE) + gained).min(endless.top_speed.length());

    let mut down = player.motion.velocity.y + view.gravity.length();
    let mut is_lifted = false;
    if let Some(fly) = &game[player.kind].fly {
        is_lifted = controls.held().contains(Action::Jump);
        if is_lifted {
            down -= fly.thrust.length();
        }
        down = down.max(-fly.rise_speed.length());
    } else if let Some(flap) = &game[player.kind].flap {
        if controls.pressed().contains(Action::Jump) {
            down = -flap.speed.length();
            events.push(Event::Jumped(player.who(), player.feet(game)));
        }
        is_lifted = down < Length::ZERO;
    }
    down = down.min(view.fall_speed.length());

    let before = player.at;
    let bounds = world.bounds();
    let allowed = (before.y + down).min(bounds.max.y).max(bounds.min.y) - before.y;
    let is_stopped = solids.slide(world, player, Point::new(across, allowed), game).upright || allowed != down;
    player.motion.velocity = Point::new(across, if is_stopped { Length::ZERO } else { down });
    player.motion.pose = if is_lifted {
        Pose::Jump
    } else if is_stopped && down > Length::ZERO {
        if player.motion.is_in_the_air() {
            events.push(Event::Landed(player.who(), player.feet(game)));
        }
        Pose::Run
    } else {
        Pose::Fall
    };

    // Two players share the score, so the ground that they cover counts once.
    if !player.is_second_player() || world.partner_of(player).is_none() {
        let points = |x: Length| x.0.div_euclid(Length::pixels(endless.pixels_a_point.get().into()).0);
        let gained = (points(player.at.x) - points(before.x)) as u32;
        world.state.carried.add_score(gained);
        world.state.flown.distance = world.state.flown.distance.saturating_add(gained);
    }
}

/// Whether a player has touched a deadly floor, or has been left behind.
pub(super) fn is_lost(world: &World, player: &Actor, game: &Game) -> bool {
    let Some(endless) = game.endless() else { return false };
    // A player whom a wall holds back further than this would be out of the view.
    let furthest_behind = Length::pixels(game.view_size().x / 4);
    let is_left_behind = world.partner_of(player).is_some_and(|partner| partner.at.x - player.at.x > furthest_behind);
    is_left_behind || (endless.deadly_floor && player.at.y >= world.bounds().max.y)
}

/// A player who comes back is behind all that was laid, so the chunks go on from in front of them.
pub(super) fn begin_again(world: &mut World, player: &Actor, game: &Game) {
    let start = world.ground(game).max.x.max(player.body(game).max.x);
    world.things.retain(|thing| thing.at.x < start);
    world.enemies.retain(|enemy| enemy.at.x < start);
    world.state.chunks.laid_to = start;
}

pub(super) fn extend(world: &mut World, game: &Game, endless: &Endless) {
    let living = world.players.iter().find(|player| player.health > 0);
    let Some(x) = living.or(world.player()).map(|player| player.at.x) else { return };
    let horizon = horizon(game);
    world.things.retain(|thing| thing.at.x > x - horizon);
    world.enemies.retain(|enemy| enemy.at.x > x - horizon);
    let choices = endless.pieces.len() as u32;
    if choices == 0 || world.state.chunks.laid_to > x + horizon || world.things.len() + world.enemies.len() > MOST_LAID
    {
        return;
    }
    let chunks = &mut world.state.chunks;
    chunks.last = (chunks.last + skip(chunks.seed, chunks.count, choices)) % choices;
    chunks.count += 1;
    let index = chunks.last as usize;
    lay(world, index, game, endless);
}

/// How many places further down the list a chunk is than the one before. It is never the same one twice running.
fn skip(seed: Seed, rank: u32, choices: u32) -> u32 {
    let mut random = seed.stream("chunks");
    random.set_word_pos(rank.into());
    1 + random.next_u32() % (choices - 1).max(1)
}

impl World {
    /// The chunks that reach beyond `x`, each with its left edge. They are worked out backwards from the newest.
    pub fn chunks_beyond<'a>(&self, x: Length, game: &'a Game) -> Vec<(&'a Piece, Length)> {
        const MOST: usize = 64;
        let Some(endless) = game.endless() else { return Vec::new() };
        let choices = endless.pieces.len() as u32;
        let mut chunks = self.state.chunks;
        let mut found = Vec::new();
        while chunks.count > 0
            && chunks.laid_to > x.max(self.ground(game).max.x)
            && found.len() < MOST
            && let Some(piece) = endless.pieces.get(chunks.last as usize)
        {
            let left = chunks.laid_to - Length::pixels(piece.width.get().into());
            found.push((piece, left));
            chunks.laid_to = left - Length::pixels(endless.gap.into());
            chunks.count -= 1;
            chunks.last = (chunks.last + choices - skip(chunks.seed, chunks.count, choices)) % choices;
        }
        found
    }
}

pub(super) fn lay(world: &mut World, index: usize, game: &Game, endless: &Endless) {
    let piece = &endless.pieces[index];
    let left = world.state.chunks.laid_to + Length::pixels(endless.gap.into());
    world.state.chunks.laid_to = left + Length::pixels(piece.width.get().into());
    for row in &piece.rows {
        let Some(kind) = game.kind_named(&row.kind) else { continue };
        let at = row.at.point() + Point::new(left, Length::ZERO);
        let actor = enemies::set_up(Actor::new(world.state.new_id(), kind, at, game), row.pins(), game);
        if game[kind].is_enemy() { world.enemies.push(actor) } else { world.things.push(actor) }
    }
}
