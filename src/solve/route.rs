//! Where some keys take the player, found by playing them.

use std::fmt;

use super::endless::SURVIVAL;
use crate::content::{Game, Goal};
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
    /// Where the player's centre was at each death.
    pub deaths: Vec<Point>,
    /// Whether it has lasted as long as counts for a win, in an endless game.
    pub(super) has_survived: bool,
    /// Whether its last tick took an exit.
    pub(super) has_left: bool,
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
            deaths: Vec::new(),
            has_survived: false,
            has_left: false,
            health: world.player().map_or(0, |player| player.health),
            end: world.tick(),
            outcome: world.outcome(),
        }
    }

    /// Its outcome, with survival in an endless game as a win.
    pub fn result(&self) -> Outcome {
        if self.has_survived { Outcome::Won } else { self.outcome }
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
        if player.health == 0 && self.health > 0 {
            // A fall ends below the level, where no mark would be seen.
            let place = world.ground(game).nearest(centre);
            let place = if game.endless().is_some() { Point::new(centre.x, place.y) } else { place };
            self.deaths.push(place);
            if events.contains(&Event::Fell(player.who())) {
                self.hurts.push((place, self.health));
            }
        }
        self.has_left = events.iter().any(|event| matches!(event, Event::Exited { .. }));
        self.has_survived = world.goal() == Goal::Endless && !world.is_over() && world.tick() >= SURVIVAL;
        self.damage = self.damage.saturating_add(self.health.saturating_sub(player.health));
        self.health = player.health;
    }
}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ending = match self.outcome {
            Outcome::Won if self.has_left => "left by an exit after",
            Outcome::Won => "won in",
            Outcome::Lost => "lost after",
            Outcome::Playing if self.has_survived => "survived",
            Outcome::Playing => "not over after",
        };
        write!(f, "{ending} {} ticks ({:.1} s) with {} damage", self.end, self.end.seconds(), self.damage)?;
        match self.deaths.len() - usize::from(self.outcome == Outcome::Lost && !self.deaths.is_empty()) {
            0 => Ok(()),
            1 => f.write_str(" and a life lost on the way"),
            lives => write!(f, " and {lives} lives lost on the way"),
        }
    }
}
