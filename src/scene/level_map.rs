//! The map of a campaign: a winding path, with what has been done at each stop. It is laid out on the screen.

use std::f64::consts::TAU;

use super::{Align, Area, Colour, Item, PictureId, Scene, Spot};

const RADIUS: f64 = 31.0;
const WIDEST_STEP: f64 = 160.0;

pub struct LevelMap {
    /// Those that are in sight, in order.
    pub stops: Vec<Stop>,
    /// The player's, who stands on the present stop, with the size of their box.
    pub player: (PictureId, Spot),
    /// Beside what has been collected.
    pub coin: Option<PictureId>,
}

pub struct Stop {
    /// From 1.
    pub number: usize,
    pub is_present: bool,
    pub is_open: bool,
    pub is_won: bool,
    /// Its par time, and whether the player has met that.
    pub par: Option<(String, bool)>,
    /// How many of its collectables have been found, and how many it has.
    pub found: [u32; 2],
    pub secrets: [u32; 2],
}

impl Scene {
    /// The path winds about the height `middle`.
    pub fn add_level_map(&mut self, map: &LevelMap, middle: f64, seconds: f64) {
        let step = WIDEST_STEP.min((self.view.width() - 60.0) / map.stops.len() as f64);
        let first = self.view.centre().x - step * (map.stops.len() as f64 - 1.0) / 2.0;
        let place = |along: f64| Spot::new(first + step * along, middle + 46.0 * (along * 1.9 + 0.9).sin());
        for (rank, next) in map.stops.iter().enumerate().skip(1) {
            let colour = if next.is_open { Colour::GOLD } else { Colour::DIM.faded(0.6) };
            for dot in 1..10 {
                self.dot(place(rank as f64 - f64::from(dot) / 10.0), 3.5, colour);
            }
        }
        for (rank, stop) in map.stops.iter().enumerate() {
            let centre = place(rank as f64);
            self.add_stop(stop, centre);
            self.add_record(stop, centre.moved(0.0, RADIUS + 30.0), map.coin);
            if stop.is_present {
                let (picture, size) = map.player;
                let [width, height] = [size.x, size.y].map(|side| side * 62.0 / size.x.max(size.y));
                let hop = 5.0 * (seconds * 3.0).sin().abs();
                self.sprite(
                    picture,
                    Area::around(centre.moved(0.0, -RADIUS - 3.0 - height / 2.0 - hop), width, height),
                    1.0,
                );
            }
        }
    }

    fn add_stop(&mut self, stop: &Stop, centre: Spot) {
        let rim = match (stop.is_present, stop.is_open) {
            (true, _) => Colour::LIGHT,
            (false, true) => Colour::GOLD,
            (false, false) => Colour::DIM,
        };
        self.dot(centre, RADIUS + 4.0, rim);
        self.dot(centre, RADIUS, if stop.is_won { Colour::rgb(150, 92, 20) } else { Colour::NIGHT });
        let ink = if stop.is_open { Colour::LIGHT } else { Colour::DIM };
        self.label(stop.number.to_string(), centre.moved(0.0, 13.0), Align::Centre, 38.0, ink);
        let [found, all] = stop.secrets;
        if all > 0 {
            let badge = centre.moved(0.85 * RADIUS, -0.7 * RADIUS);
            self.add_star(badge, 18.0, if found == all { Colour::NIGHT } else { Colour::DIM });
            self.add_star(badge, 13.0, if found == all { Colour::SKY } else { Colour::NIGHT });
        }
    }

    /// What is all done is gold.
    fn add_record(&mut self, stop: &Stop, mut at: Spot, coin: Option<PictureId>) {
        let ink = |is_done: bool| match (is_done, stop.is_open) {
            (true, _) => Colour::GOLD,
            (false, true) => Colour::LIGHT,
            (false, false) => Colour::DIM,
        };
        if let Some((par, is_met)) = &stop.par {
            self.label(par.clone(), at, Align::Centre, 22.0, ink(*is_met));
            at.y += 27.0;
        }
        let [found, all] = stop.found;
        if all == 0 {
            return;
        }
        let count = format!("{found}/{all}");
        let Some(coin) = coin else { return self.label(count, at, Align::Centre, 22.0, ink(found == all)) };
        let left = -5.0 * count.len() as f64;
        self.sprite(coin, Area::around(at.moved(left - 2.0, -8.0), 18.0, 20.0), if stop.is_open { 1.0 } else { 0.5 });
        self.label(count, at.moved(left + 12.0, 0.0), Align::Left, 22.0, ink(found == all));
    }

    /// A polygon is convex, so this is one for each point.
    fn add_star(&mut self, centre: Spot, radius: f64, colour: Colour) {
        let at = |turn: f64, share: f64| {
            centre.moved(radius * share * (turn * TAU).sin(), -radius * share * (turn * TAU).cos())
        };
        for point in 0..5 {
            let turn = f64::from(point) / 5.0;
            let points = vec![at(turn, 1.0), at(turn + 0.1, 0.48), at(turn + 0.5, 0.2), at(turn - 0.1, 0.48)];
            self.items.push(Item::Polygon { points, colour });
        }
    }
}
