//! Running and jumping.

use super::movement::fall;
use crate::content::{Action, Game, Jump, Level, Placement, Pose, Run, SideView};
use crate::geom::{Direction, Factor, Length, Pixel, Point, Tick};
use crate::sim::refusal::{Flight, Refusal, SecondJump, Why};
use crate::sim::solids::Solids;
use crate::sim::{Actor, Controls, Event, Seed, World};

impl Actor {
    /// Throws it up at a speed that letting go of the key does not cut.
    pub(in crate::sim) fn launch(&mut self, speed: Length) {
        self.motion.velocity.y = -speed;
        self.motion.jump.is_held = false;
        self.motion.jump.allowed_until = Tick::START;
    }
}

impl World {
    /// The fastest that a player falls with the jump key held, if they can glide now.
    pub fn glide_speed(&self, game: &Game) -> Option<Length> {
        let glide = game.player().glide.as_ref()?;
        let is_able = glide.needs.is_none() || self.state.carried.has_named(glide.needs.as_ref(), game);
        is_able.then(|| glide.fall_speed.length())
    }
}

pub(super) fn run_and_jump(
    world: &World,
    solids: &Solids,
    player: &mut Actor,
    controls: Controls,
    game: &Game,
    view: &SideView,
    events: &mut Vec<Event>,
) {
    let (Some(run), Some(jump)) = (&game[player.kind].run, &game[player.kind].jump) else { return };
    steer(player, controls, run);
    // A press that is used is wanted no longer, so this one has run out.
    if player.motion.jump.wanted_until == world.tick {
        events.push(Event::Refused(refusal(world, player, jump, game)));
    }
    if wants_and_may_jump(world, player, controls, jump, game) {
        player.launch(jump.speed.length());
        player.motion.jump.is_held = true;
        player.motion.jump.wanted_until = Tick::START;
        events.push(Event::Jumped(player.who(), player.feet(game)));
    }
    if player.motion.jump.is_held && !controls.held().contains(Action::Jump) {
        player.motion.velocity.y = player.motion.velocity.y.max(-jump.cut_speed.length());
        player.motion.jump.is_held = false;
    }
    if controls.held().contains(Action::Jump)
        && let Some(slowest) = world.glide_speed(game)
    {
        // Gravity is still to be added.
        player.motion.velocity.y = player.motion.velocity.y.min(slowest - view.gravity.length());
    }

    let stands = fall(world, solids, player, game, view).stands;
    if stands && player.motion.is_in_the_air() {
        events.push(Event::Landed(player.who(), player.feet(game)));
    }
    let motion = &mut player.motion;
    if stands {
        motion.jump.allowed_until = world.tick.next() + jump.grace_ticks;
        motion.jump.has_jumped_again = false;
        motion.pose = if motion.velocity.x == Length::ZERO { Pose::Idle } else { Pose::Run };
    } else {
        motion.pose = if motion.velocity.y < Length::ZERO { Pose::Jump } else { Pose::Fall };
    }
}

fn refusal(world: &World, player: &Actor, jump: &Jump, game: &Game) -> Refusal {
    let tried_on = world.tick.previous() - jump.buffer_ticks;
    let allowed_until = player.motion.jump.allowed_until;
    let ran_off_an_edge = allowed_until > Tick::START && allowed_until < tried_on;
    let second_jump = match jump.again_with.as_ref().and_then(|name| game.kind_named(name)) {
        None => SecondJump::NotInTheGame,
        Some(item) if world.state.carried.has(item) => SecondJump::Used,
        Some(item) => SecondJump::Needs(item),
    };
    let flight = Flight {
        buffer: jump.buffer_ticks,
        grace: jump.grace_ticks,
        since_the_ground: ran_off_an_edge.then(|| (allowed_until - jump.grace_ticks).until(tried_on)),
        second_jump,
    };
    Refusal { player: player.who(), action: Some(Action::Jump), tried_on, why: Why::InTheAir(flight) }
}

fn steer(player: &mut Actor, controls: Controls, run: &Run) {
    player.heading = Direction::SIDEWAYS.into_iter().find(|&way| controls.held().contains(way.into()));
    player.facing = player.heading.unwrap_or(player.facing);
    let wanted = player.heading.map_or(Length::ZERO, |way| way.offset(player.speed.step(Factor::ONE)).x);
    let present = player.motion.velocity.x;
    let grip = if player.motion.is_in_the_air() {
        run.air_acceleration
    } else if wanted == Length::ZERO || wanted.0.signum() == -present.0.signum() {
        run.braking
    } else {
        run.acceleration
    };
    player.motion.velocity.x += (wanted - present).clamp(-grip.length(), grip.length());
}

/// Takes in this tick's press, and uses up the second jump if that is what allows it.
fn wants_and_may_jump(world: &World, player: &mut Actor, controls: Controls, jump: &Jump, game: &Game) -> bool {
    let now = world.tick;
    let state = &mut player.motion.jump;
    let is_pressed = controls.pressed().contains(Action::Jump);
    if is_pressed {
        state.wanted_until = now.next() + jump.buffer_ticks;
    }
    if now <= state.allowed_until {
        return now < state.wanted_until;
    }
    let jumps_again =
        is_pressed && !state.has_jumped_again && world.state.carried.has_named(jump.again_with.as_ref(), game);
    state.has_jumped_again |= jumps_again;
    jumps_again
}

/// The positions of a player who takes off at full speed from (0, 0) and holds the jump, until well below that.
pub fn jump_arc(game: &Game, direction: Direction) -> Vec<Point> {
    const LONGEST: usize = 600;
    const DEEPEST: Length = Length::pixels(300);
    let (Some(view), Some(_)) = (&game.side_view, &game.player().jump) else { return Vec::new() };
    let level = Level {
        entities: vec![Placement { kind: game.player_id(), at: Pixel::default(), pins: Default::default(), line: 1 }],
        top_left: Pixel::new(-Pixel::LIMIT, 0),
        bottom_right: Pixel::new(Pixel::LIMIT, 0),
        ..Level::empty(game)
    };
    let mut world = World::new(&level, game, Seed(0));
    let solids = Solids::of(&world, game);
    let mut player = world.players[0];
    player.motion.velocity = direction.offset(player.speed.step(Factor::ONE));
    let mut keys = Controls::walking(Some(direction)).pressing(Action::Jump);
    let mut arc = vec![player.at];
    while arc.len() < LONGEST && player.at.y < DEEPEST {
        run_and_jump(&world, &solids, &mut player, keys, game, view, &mut Vec::new());
        world.tick = world.tick.next();
        keys = Controls::walking(Some(direction)).holding(Action::Jump);
        arc.push(player.at);
    }
    arc
}
