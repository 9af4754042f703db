//! Where some keys take the player, found by playing them.

use std::fmt;

use crate::content::Game;
use crate::geom::{Point, Tick};
use crate::sim::{Event, Input, Outcome, Script, World, step};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    /// The player's centre at the start, at each turn and at the end.
    pub centres: Vec<Point>,
    /// Where the player's centre was when hurt, and by how much.
    pub hurts: Vec<(Point, u16)>,
    /// The health that was lost.
    pub damage: u16,
    pub(super) health: u16,
    pub end: Tick,
    pub outcome: Outcome,
}

impl Route {
    pub fn of(start: &World, keys: &Script, game: &Game) -> Self {
        let mut world = start.clone();
        let mut events = Vec::new();
        let mut route = Self::starting(start, game);
        for controls in keys.after(start.tick()) {
            if world.is_over() {
                break;
            }
            events.clear();
            step(&mut world, game, &Input::of(controls), &mut events);
            route.extend(&world, &events, game);
        }
        route
    }

    pub fn starting(world: &World, game: &Game) -> Self {
        let centres = world.player().map(|player| player.body(game).centre()).into_iter().collect();
        Self {
            centres,
            hurts: Vec::new(),
            damage: 0,
            health: super::guide::player_health(world),
            end: world.tick(),
            outcome: world.outcome(),
        }
    }

    /// Takes in the tick that led to `world`.
    pub fn extend(&mut self, world: &World, events: &[Event], game: &Game) {
        self.end = world.tick();
        self.outcome = world.outcome();
        let Some(player) = world.player() else { return };
        let centre = player.body(game).centre();
        let goes_straight_on = |before: Point, last: Point| {
            let [[ax, ay], [bx, by]] =
                [last - before, centre - last].map(|leg| [leg.x, leg.y].map(|part| i128::from(part.0)));
            ax * by == ay * bx && ax * bx + ay * by > 0
        };
        match self.centres.as_mut_slice() {
            [.., last] if *last == centre => {}
            [.., before, last] if goes_straight_on(*before, *last) => *last = centre,
            _ => self.centres.push(centre),
        }
        self.hurts.extend(
            events.iter().filter_map(Event::hit).filter(|hit| hit.on.id == player.id).map(|hit| (centre, hit.damage)),
        );
        self.damage = self.damage.saturating_add(self.health.saturating_sub(player.health));
        self.health = player.health;
    }
}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ending = match self.outcome {
            Outcome::Won => "won in",
            Outcome::Lost => "lost after",
            Outcome::Playing => "not over after",
        };
        write!(f, "{ending} {} ticks ({:.1} s) with {} damage", self.end, self.end.seconds(), self.damage)
    }
}
