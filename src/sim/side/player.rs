//! Running, jumping, throwing, dying and coming back.

use super::{Flag, Motion, Platforms, contact, motion};
use crate::content::{Action, Game, Level, Placement, Pose, SideView};
use crate::geom::{Direction, Facing, Factor, Length, Pixel, Point, Tick};
use crate::sim::blow::make_invincible;
use crate::sim::{Actor, Controls, Event, Seed, Stance, World};

pub(super) fn run_and_jump(
    world: &World,
    platforms: &Platforms,
    player: &mut Actor,
    controls: Controls,
    game: &Game,
    view: &SideView,
) {
    let (Some(run), Some(jump)) = (&game[player.kind].run, &game[player.kind].jump) else { return };
    let now = world.tick;
    player.heading = [Direction::Left, Direction::Right].into_iter().find(|&way| controls.held().has(way.into()));
    player.facing = player.heading.and_then(Direction::facing).unwrap_or(player.facing);
    let state = &mut player.motion;

    let wanted = player.heading.map_or(Length::ZERO, |way| way.offset(player.speed.step(Factor::ONE)).x);
    let grip = match state.pose {
        Pose::Jump | Pose::Fall => run.air_acceleration,
        _ if wanted == Length::ZERO || wanted.0.signum() == -state.velocity.x.0.signum() => run.braking,
        _ => run.acceleration,
    };
    state.velocity.x += (wanted - state.velocity.x).clamp(-grip.length(), grip.length());

    if controls.pressed().has(Action::Jump) {
        state.wants_jump_until = now.next() + jump.buffer_ticks;
    }
    let jumps_again = now > state.may_jump_until
        && controls.pressed().has(Action::Jump)
        && !state.has_jumped_again
        && world.journey.carried.has_named(jump.again_with.as_ref(), game);
    state.has_jumped_again |= jumps_again;
    if jumps_again || (now < state.wants_jump_until && now <= state.may_jump_until) {
        (state.velocity.y, state.flag) = (-jump.speed.length(), Flag::Jumping);
        (state.wants_jump_until, state.may_jump_until) = (Tick::START, Tick::START);
    }
    if state.flag == Flag::Jumping && !controls.held().has(Action::Jump) {
        (state.velocity.y, state.flag) = (state.velocity.y.max(-jump.cut_speed.length()), Flag::None);
    }

    let [_, stands] = motion::fall(world, platforms, player, game, view);
    let state = &mut player.motion;
    if stands {
        (state.may_jump_until, state.has_jumped_again) = (now.next() + jump.grace_ticks, false);
    }
    state.pose = match stands {
        true if state.velocity.x == Length::ZERO => Pose::Idle,
        true => Pose::Run,
        false if state.velocity.y < Length::ZERO => Pose::Jump,
        false => Pose::Fall,
    };
}

pub(super) fn throw(world: &mut World, player: &mut Actor, controls: Controls, game: &Game) {
    if let Some(throw) = &game[player.kind].throw
        && controls.pressed().has(Action::Attack)
        && (world.journey.carried.is_powered || world.journey.carried.has_named(throw.needs.as_ref(), game))
        && player.stance(world.tick) == Stance::Idle
    {
        let ahead = if player.facing == Facing::Left { Direction::Left } else { Direction::Right };
        contact::shoot(world, player, &throw.shot, ahead.offset(Length::pixels(1)), game);
        player.cooling_until = world.tick + throw.cooldown_ticks;
    }
}

/// A death costs a life and the power-up. The player comes back at the last checkpoint, after a pause.
/// With two players, one comes back beside the other, once that one stands on something.
/// Says whether the player has just come back.
pub(super) fn die_or_return(
    world: &mut World,
    player: &mut Actor,
    index: usize,
    game: &Game,
    view: &SideView,
    events: &mut Vec<Event>,
) -> bool {
    if player.health > 0 && player.at.y > world.bounds().max.y {
        player.health = 0;
        events.push(Event::Fell(player.who()));
    }
    let partner = world.players.iter().find(|other| other.id != player.id && other.health > 0);
    let place = partner.map_or(Some(world.journey.respawn_at), |partner| {
        matches!(partner.motion.pose, Pose::Idle | Pose::Run).then_some(partner.at)
    });
    let (was_alive, journey) = (world.players[index].health > 0, &mut world.journey);
    if player.health == 0 && was_alive {
        (journey.carried.lives, journey.carried.is_powered) = (journey.carried.lives.saturating_sub(1), false);
        player.motion = Motion { until: world.tick + view.respawn_ticks, pose: Pose::Fall, ..Motion::default() };
    } else if player.health == 0
        && world.tick >= player.motion.until
        && let Some(place) = place.filter(|_| journey.carried.lives > 0)
    {
        *player = Actor::new(player.id, player.kind, place, game);
        make_invincible(player, world.tick, game);
        // Power-ups come back with her, since what lies ahead may have been built for one.
        let terrain = &world.terrain;
        let touch_of = |id| game[terrain.obstacles[terrain.index_of(id)?].kind].touch.as_ref();
        world.vanished.retain(|&id| touch_of(id).is_none_or(|touch| !touch.power_up || touch.collect > 0));
        return true;
    }
    false
}

/// The positions of a player who takes off at full speed from (0, 0) and holds the jump, until well below that.
pub fn jump_arc(game: &Game, direction: Direction) -> Vec<Point> {
    const LONGEST: usize = 600;
    let Some(view) = game.side_view.as_ref().filter(|_| game.player().jump.is_some()) else { return Vec::new() };
    let placement = Placement { kind: game.player_id(), at: Pixel::default(), pins: Default::default(), line: 1 };
    let (top_left, bottom_right) = (Pixel::new(-Pixel::LIMIT, 0), Pixel::new(Pixel::LIMIT, 0));
    let mut world = World::new(&Level { entities: vec![placement], top_left, bottom_right, gate: None }, game, Seed(0));
    let mut player = world.players[0];
    player.motion.velocity = direction.offset(player.speed.step(Factor::ONE));
    let mut keys = Controls::walking(Some(direction)).pressing(Action::Jump);
    let mut arc = vec![player.at];
    while arc.len() < LONGEST && player.at.y < Length::pixels(300) {
        run_and_jump(&world, &Platforms::of(&world, game), &mut player, keys, game, view);
        (world.tick, keys) = (world.tick.next(), Controls::walking(Some(direction)).holding(Action::Jump));
        arc.push(player.at);
    }
    arc
}
