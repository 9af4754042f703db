//! One tick: what all games share, round the rules of `above` or of `side`.

use super::refusal::Why;
use super::{Event, Input, Outcome, Poke, World, above, co_op, side};
use crate::content::{Game, Goal, View};

/// Advances `world` by one tick and adds what happened to `events`. A world that is over stays as it is.
pub fn step(world: &mut World, game: &Game, input: &Input, events: &mut Vec<Event>) {
    if world.is_over() {
        return;
    }
    world.tick = world.tick.next();
    co_op::join(world, input.controls, game);
    for (index, player) in world.players.iter().enumerate().filter(|(_, player)| player.health == 0) {
        let refused = |action| Event::refused(player.who(), action, world.tick, Why::Dead);
        events.extend(input.controls.of_player(index).pressed().iter().map(refused));
    }
    match game.view() {
        View::Side(view) => side::step(world, game, view, input, events),
        View::Above(view) => above::step(world, game, view, input.controls, events),
    }
    world.outcome = judge(world);
    // An exit has said for itself that the level has ended.
    if world.is_over() && world.state.leaves_for.is_none() {
        events.push(Event::Ended(world.outcome));
    }
    apply_pokes(world, input.pokes, game, events);
}

/// The end of a tick, and all there is to tick 0. A poke can take back a win or a loss, but never causes one.
pub fn apply_pokes(world: &mut World, pokes: &[Poke], game: &Game, events: &mut Vec<Event>) {
    world.enemy_index = Default::default();
    for poke in pokes {
        poke.apply(world, game, events);
    }
    if world.is_over() && judge(world) != world.outcome {
        world.outcome = Outcome::Playing;
    }
}

fn judge(world: &World) -> Outcome {
    let mut living = world.players.iter().filter(|player| player.health > 0).peekable();
    if living.peek().is_none() {
        return if world.state.carried.lives > 0 { Outcome::Playing } else { Outcome::Lost };
    }
    let goal_is_met = match world.goal() {
        Goal::Endless | Goal::Exit => false,
        Goal::Bosses => world.bosses().next().is_none(),
        Goal::Gate(gate) => living.any(|player| gate.contains(player.at)),
    };
    if goal_is_met || world.state.leaves_for.is_some() { Outcome::Won } else { Outcome::Playing }
}
