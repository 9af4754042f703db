//! Dust, rubble, sparks, and what flies to the player who has collected it.

use std::f64::consts::TAU;

use super::{Area, Art, Colour, Moment, Scene, Spot};
use crate::geom::{Direction, Point, Rect};
use crate::sim::{Event, Who};

const DUST_TICKS: f64 = 20.0;
const RUBBLE_TICKS: f64 = 36.0;
const FLIGHT_TICKS: f64 = 12.0;
const DUST: Colour = Colour::rgb(226, 218, 238);

impl Scene {
    pub(super) fn add_particles(&mut self, moment: Moment, art: &Art) {
        for (event, age) in moment.noted_within(DUST_TICKS) {
            match *event {
                Event::Jumped(_, feet) | Event::Landed(_, feet) if !moment.game.player().flies() => {
                    self.add_dust(feet, age);
                }
                Event::Glanced(_, body) => self.add_sparks(body, age, Colour::LIGHT),
                Event::Collected(_, body) => self.add_sparks(body, age, Colour::GOLD),
                Event::Shielded(player) => {
                    if let Some(player) = moment.world.actor(player.id) {
                        self.add_sparks(player.body(moment.game), age, Colour::SKY);
                    }
                }
                _ => {}
            }
        }
        for (event, age) in moment.noted_within(RUBBLE_TICKS) {
            if let Event::Crumbled(who, body) = *event {
                self.add_rubble(who, body.into(), age, moment, art);
            }
        }
        for (event, age) in moment.noted_within(FLIGHT_TICKS) {
            if let Event::Collected(who, body) = *event {
                self.add_flight(who, body, age, moment, art);
            }
        }
    }

    fn add_dust(&mut self, feet: Point, age: f64) {
        for (way, size) in [(-1.0, 6.0), (-0.5, 4.5), (0.5, 4.5), (1.0, 6.0)] {
            let across = way * (10.0 + 24.0 * age.sqrt());
            let centre = Spot::from(feet).moved(across * self.unit, -(3.0 + 8.0 * age) * self.unit);
            self.dot(centre, size * (1.0 - 0.5 * age), DUST.faded(0.5 * (1.0 - age) as f32));
        }
    }

    fn add_sparks(&mut self, body: Rect, age: f64, colour: Colour) {
        const SPARKS: u8 = 7;
        let body = Area::from(body);
        let reach = body.width().max(body.height()) * 0.4 + 26.0 * age.sqrt() * self.unit;
        for spark in 0..SPARKS {
            let angle = f64::from(spark) * TAU / f64::from(SPARKS);
            let centre = body.centre().moved(reach * angle.cos(), reach * angle.sin());
            self.dot(centre, 3.5 * (1.0 - age), colour);
        }
    }

    /// Small copies of it, which drop.
    fn add_rubble(&mut self, who: Who, body: Area, age: f64, moment: Moment, art: &Art) {
        let picture = art.sample_of(&moment.game[who.kind]);
        for (across, down, haste) in [(-0.3, -0.2, 0.8), (0.0, 0.25, 1.2), (0.3, -0.1, 1.0)] {
            let fallen = 150.0 * haste * age * age * self.unit;
            let centre = body.centre().moved(across * body.width() * (1.0 + age), down * body.height() + fallen);
            self.sprite(picture, Area::around(centre, body.width() * 0.45, body.height() * 0.55), (1.0 - age) as f32);
        }
    }

    /// This is what shows a magnet at work.
    fn add_flight(&mut self, who: Who, from: Rect, age: f64, moment: Moment, art: &Art) {
        let game = moment.game;
        let Some(player) = moment.world.nearest_player(from.centre(), game) else { return };
        let to = Spot::from(player.body(game).centre() + moment.lag(player));
        let from = Area::from(from);
        let start = from.centre();
        let centre = start.moved((to.x - start.x) * age, (to.y - start.y) * age);
        let size = 1.0 - 0.6 * age;
        let area = Area::around(centre, from.width() * size, from.height() * size);
        let picture = art.id(game[who.kind].picture.facing(Direction::Right));
        self.sprite(picture, area, 1.0);
    }
}
