//! The jumps of a route that have to be timed closely.

use super::search::Pilot;
use crate::content::{Action, Game};
use crate::geom::{Length, Point, Tick};
use crate::sim::{Controls, Outcome, Script, World};

/// A jump is tight if it works on fewer ticks than this.
pub const ENOUGH_LEEWAY: usize = 4;
/// A landing within this of another is on the same thing.
const SAME_PLACE: Point = Point::new(Length::pixels(80), Length::pixels(20));
/// How much longer than the route's own a shifted jump may take.
const EXTRA_TICKS: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TightJump {
    /// The player's centre as they take off.
    pub at: Point,
    /// The ticks in a row on which a press gets there.
    pub leeway: usize,
}

struct Jump {
    /// The indices of its press and its landing among the keys.
    press: usize,
    landing: usize,
    from: Point,
    /// `None` if it ends in the win.
    to: Option<Point>,
}

pub fn tight_jumps(start: &World, keys: &Script, game: &Game) -> Vec<TightJump> {
    if game.player().jump.is_none() || start.player().is_none() {
        return Vec::new();
    }
    let keys: Vec<Controls> = keys.after(Tick::START).collect();
    let mut pilot = Pilot::new(start.clone(), game);
    let mut tight = Vec::new();
    for jump in jumps(start, &keys, game) {
        let first = jump.press.saturating_sub(ENOUGH_LEEWAY - 1).max(pilot.keys.len());
        while pilot.keys.len() < first {
            pilot.press(keys[pilot.keys.len()]);
        }
        let works = |press: &usize| {
            [false, true]
                .into_iter()
                .any(|is_all_out| gets_there(&pilot.world, &keys, first, &jump, *press, is_all_out, game))
        };
        let earlier = (first..jump.press).rev().take_while(works).count();
        let later = (jump.press + 1..jump.press + ENOUGH_LEEWAY - earlier).take_while(works).count();
        if earlier + 1 + later < ENOUGH_LEEWAY {
            tight.push(TightJump { at: jump.from, leeway: earlier + 1 + later });
        }
    }
    tight
}

fn has_come_down(pilot: &Pilot, keys: Controls) -> bool {
    let has_bounced = !keys.pressed().contains(Action::Jump) && pilot.has_taken_off();
    has_bounced || !pilot.player().motion.is_in_the_air() || pilot.world.is_over()
}

fn jumps(start: &World, keys: &[Controls], game: &Game) -> Vec<Jump> {
    let mut pilot = Pilot::new(start.clone(), game);
    let mut jumps = Vec::new();
    let mut under_way = None;
    for (index, &controls) in keys.iter().enumerate() {
        let centre = pilot.player().body(game).centre();
        pilot.press(controls);
        if under_way.is_none() && controls.pressed().contains(Action::Jump) && pilot.has_taken_off() {
            under_way = Some((index, centre));
        } else if has_come_down(&pilot, controls)
            && let Some((press, from)) = under_way.take()
        {
            let to = (!pilot.world.is_over()).then_some(pilot.player().at);
            jumps.push(Jump { press, landing: index, from, to });
        }
    }
    jumps
}

/// Plays the route from its key `first`, with the jump key moved to `press`. Someone who goes all out keeps that key
/// down, and the arrow that they took off with.
fn gets_there(
    world: &World,
    keys: &[Controls],
    first: usize,
    jump: &Jump,
    press: usize,
    is_all_out: bool,
    game: &Game,
) -> bool {
    let mut pilot = Pilot::new(world.clone(), game);
    for index in first..jump.landing + EXTRA_TICKS {
        let arrows =
            keys[index.min(if is_all_out { jump.press } else { jump.landing })].held() - Action::Jump - Action::Attack;
        let mut controls = Controls::default().holding_all(arrows);
        if index >= press {
            let own = keys[(jump.press + index - press).min(jump.landing)];
            if own.pressed().contains(Action::Jump) {
                controls = controls.pressing(Action::Jump);
            } else if is_all_out || own.held().contains(Action::Jump) {
                controls = controls.holding(Action::Jump);
            }
        }
        pilot.press(controls);
        if !pilot.can_go_on() {
            return pilot.world.outcome() == Outcome::Won;
        }
        if index > press.max(jump.press) + 1 && has_come_down(&pilot, controls) {
            // A jump into the gate that misses it can be tried again.
            let Some(to) = jump.to else { return true };
            let off = pilot.player().at - to;
            return off.x.abs() <= SAME_PLACE.x && off.y <= SAME_PLACE.y;
        }
    }
    false
}
