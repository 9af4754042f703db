//! Dying, and coming back at a checkpoint or beside the other player.

use super::damage::make_invincible;
use super::pursuit;
use crate::content::{Game, Pose};
use crate::geom::{Point, Rect};
use crate::sim::motion::{Countdown, Motion};
use crate::sim::{Actor, Event, Who, World};

/// The position of a player who stands at the foot of a checkpoint, a save point or a place, in its middle.
pub fn standing_at(place: Rect, game: &Game) -> Point {
    let size = game.player().size.diagonal();
    Point::new(place.centre().x - size.x / 2, place.max.y - size.y)
}

pub(super) fn reach_checkpoint(world: &mut World, checkpoint: Who, respawn_at: Point, events: &mut Vec<Event>) {
    if world.state.checkpoint != Some(checkpoint.id) {
        events.push(Event::Reached(checkpoint));
    }
    world.state.checkpoint = Some(checkpoint.id);
    world.state.respawn_at = respawn_at;
}

/// For a player with no health, who `was_alive` as the tick began or was not. Says whether they have come back.
pub fn die_or_return(world: &mut World, player: &mut Actor, was_alive: bool, game: &Game) -> bool {
    if player.health > 0 {
        return false;
    }
    if was_alive {
        die(world, player, game);
        return false;
    }
    let is_waiting = matches!(player.motion.countdown, Countdown::Respawn { ends } if world.tick < ends);
    if is_waiting || world.state.carried.lives == 0 {
        return false;
    }
    let Some(place) = place_to_return_to(world, player, game) else { return false };
    *player = Actor::new(player.id, player.kind, place, game);
    player.grow_to(world.state.carried.extra_health, game);
    make_invincible(player, world.tick, game);
    if world.partner_of(player).is_none() {
        pursuit::drop_back(world, player.body(game), game);
    }
    bring_back_power_ups(world, game);
    true
}

fn die(world: &mut World, player: &mut Actor, game: &Game) {
    let carried = &mut world.state.carried;
    carried.lives = carried.lives.saturating_sub(1);
    carried.is_powered = false;
    let countdown = Countdown::Respawn { ends: world.tick + game.respawn_ticks() };
    player.motion = Motion { countdown, pose: Pose::Fall, ..Motion::default() };
}

/// `None` while the other player is in the air, and so perhaps over a pit.
fn place_to_return_to(world: &World, player: &Actor, game: &Game) -> Option<Point> {
    let Some(partner) = world.partner_of(player) else { return Some(world.state.respawn_at) };
    let is_safe = game[partner.kind].flies() || matches!(partner.motion.pose, Pose::Idle | Pose::Run);
    is_safe.then_some(partner.at)
}

/// What lies ahead may have been built for one.
fn bring_back_power_ups(world: &mut World, game: &Game) {
    let terrain = &world.terrain;
    let touch_of = |id| game[terrain.obstacles[terrain.index_of(id)?].kind].touch.as_ref();
    world.vanished.retain(|&id| touch_of(id).is_none_or(|touch| !touch.power_up || touch.collect > 0));
}
