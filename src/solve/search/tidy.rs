//! Takes the detours out of a win, so that it looks like play.

use super::guide::Guide;
use super::{Found, Leg, Move, Pilot};
use crate::geom::Length;
use crate::sim::{Outcome, World};

/// Simulated ticks, for each tick of the win.
const TICKS_A_TICK: usize = 12;
/// The most moves that one cut takes out.
const LONGEST_CUT: usize = 12;

/// A win, with the world before each of its moves.
struct Played {
    legs: Vec<Leg>,
    before: Vec<Before>,
    damage: u32,
}

#[derive(Clone)]
struct Before {
    world: World,
    distance: Option<Length>,
    damage: u32,
}

impl Played {
    fn ticks(&self) -> usize {
        self.legs.iter().map(|leg| leg.keys.len()).sum()
    }
}

/// Tries the win without each stretch that brought the goal no nearer. Moves steer by what they see, so those that
/// follow often still work.
pub fn tidy(start: &World, found: Found, guide: &mut Guide) -> Found {
    let Some(moves) = found.legs.iter().map(|leg| leg.played).collect::<Option<Vec<Move>>>() else { return found };
    let first = Before { world: start.clone(), distance: guide.distance(start), damage: 0 };
    let mut ticks_left = TICKS_A_TICK * found.legs.iter().map(|leg| leg.keys.len()).sum::<usize>();
    let Some(mut best) = play(first, &moves, guide, &mut ticks_left) else { return found };

    // From the end, where a try costs least.
    let mut from = best.legs.len();
    while from > 0 && ticks_left > 0 {
        from -= 1;
        let Some(to) = end_of_detour(&best, from, guide.stride) else { continue };
        let rest: Vec<Move> = best.legs[to..].iter().filter_map(|leg| leg.played).collect();
        let Some(shorter) = play(best.before[from].clone(), &rest, guide, &mut ticks_left) else { continue };
        let ticks_before: usize = best.legs[..from].iter().map(|leg| leg.keys.len()).sum();
        if shorter.damage <= best.damage && ticks_before + shorter.ticks() < best.ticks() {
            best.legs.splice(from.., shorter.legs);
            best.before.splice(from.., shorter.before);
            best.damage = shorter.damage;
        }
    }
    Found { legs: best.legs, ..found }
}

/// The last move before which the goal was hardly nearer than before the move `from`.
fn end_of_detour(played: &Played, from: usize, stride: Length) -> Option<usize> {
    let here = played.before[from].distance?;
    let later = from + 1..played.before.len().min(from + 1 + LONGEST_CUT);
    later.rev().find(|&to| played.before[to].distance.is_some_and(|there| there + stride * 2 >= here))
}

/// `None` unless the moves win.
fn play(mut at: Before, moves: &[Move], guide: &mut Guide, ticks_left: &mut usize) -> Option<Played> {
    let mut played = Played { legs: Vec::new(), before: Vec::new(), damage: 0 };
    for &next in moves {
        let chart = guide.chart(&at.world);
        let mut pilot = Pilot::new(at.world.clone(), guide.model.game);
        next.play(&mut pilot, chart.as_deref());
        *ticks_left = ticks_left.saturating_sub(pilot.keys.len() + 1);
        if pilot.player().health == 0 {
            return None;
        }
        played.damage = at.damage + pilot.damage;
        played.before.push(at);
        played.legs.push(Leg { played: Some(next), keys: pilot.keys });
        if pilot.world.outcome() == Outcome::Won {
            return Some(played);
        }
        at = Before { distance: guide.distance(&pilot.world), world: pilot.world, damage: played.damage };
    }
    None
}
