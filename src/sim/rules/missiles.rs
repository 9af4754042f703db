//! A missile waits, lines up with a player while it warns them, and flies.

use crate::content::{Game, Missile, Pose};
use crate::geom::{Factor, Length, Point, Ticks};
use crate::sim::motion::Countdown;
use crate::sim::{Actor, Event, World};

pub fn move_all(world: &mut World, game: &Game, events: &mut Vec<Event>) {
    let mut spent = Vec::new();
    for index in 0..world.things.len() {
        let Some(part) = game[world.things[index].kind].missile else { continue };
        let mut missile = world.things[index];
        let before = missile.at;
        match missile.motion.countdown {
            Countdown::Flight { ends, .. } if world.tick >= ends => spent.push(missile.id),
            Countdown::Flight { .. } => missile.at = missile.at + missile.facing.offset(stride_of(&missile)),
            Countdown::Rest { ends } if world.tick >= ends => launch(world, &mut missile, part, events),
            Countdown::Rest { .. } => line_up(world, &mut missile, part, game),
            _ => wait(world, &mut missile, part, game, events),
        }
        missile.motion.velocity = missile.at - before;
        world.things[index] = missile;
    }
    world.vanish(spent);
}

fn stride_of(missile: &Actor) -> Length {
    missile.speed.step(Factor::ONE)
}

/// How far the nearest player is ahead of it, and the way from its line to theirs.
fn sighting(world: &World, missile: &Actor, game: &Game) -> Option<(Length, Point)> {
    let centre = missile.body(game).centre();
    let offset = world.nearest_player(centre, game)?.body(game).centre() - centre;
    let forwards = missile.facing.offset(Length(1));
    let ahead = offset.x * forwards.x.0 + offset.y * forwards.y.0;
    Some((ahead, offset - missile.facing.offset(ahead)))
}

fn wait(world: &World, missile: &mut Actor, part: Missile, game: &Game, events: &mut Vec<Event>) {
    let range = Length::pixels(part.range.into());
    let Some((ahead, aside)) = sighting(world, missile, game) else { return };
    if (Length::ZERO..=range).contains(&ahead) && aside.length() <= range {
        missile.motion.pose = Pose::BeforeCharge;
        missile.motion.countdown = Countdown::Rest { ends: world.tick + part.warning_ticks };
        events.push(Event::Warned(missile.who()));
    }
}

/// It backs away from a player who comes on, so that the warning is as long at any speed.
fn line_up(world: &World, missile: &mut Actor, part: Missile, game: &Game) {
    let Some((ahead, aside)) = sighting(world, missile, game) else { return };
    let too_near_by = (Length::pixels(part.range.into()) - ahead).clamp(Length::ZERO, Length::pixels(60));
    let sideways = aside.scaled_to(stride_of(missile).min(aside.length()));
    missile.at = missile.at + sideways - missile.facing.offset(too_near_by);
}

fn launch(world: &World, missile: &mut Actor, part: Missile, events: &mut Vec<Event>) {
    let ticks = (Length::pixels(part.range.into()) * 2).0 / stride_of(missile).0;
    missile.motion.pose = Pose::Charge;
    missile.motion.countdown = Countdown::Flight { ends: world.tick + Ticks(ticks as u32), is_players: false };
    events.push(Event::Fired(missile.who()));
}
