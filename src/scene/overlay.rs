//! Draws what the rules know and the pictures do not show.

use serde::{Deserialize, Serialize};

use super::{Align, Colour, Item, Moment, Scene, Spot};
use crate::content::Game;
use crate::geom::{Direction, Length, Point, Rect};
use crate::sim::{Actor, Corner, Hit, Mover, World, jump_arc};

/// With more actors near than this, their ranges and lanes would only hide the level.
const MOST_ACTORS: usize = 2000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Overlay {
    Boxes,
    Ranges,
    FirePlaces,
    Lanes,
    /// Obstacles grown by the player's box: where the player's centre cannot be.
    Clearance,
    /// In play only.
    Trails,
    /// In the editor only, like the next two.
    Route,
    Unreachable,
    PlayTest,
    /// From the pointer, in the editor of a side view.
    JumpArc,
}

impl Overlay {
    pub const ALL: [Self; 10] = [
        Self::Boxes,
        Self::Ranges,
        Self::FirePlaces,
        Self::Lanes,
        Self::Clearance,
        Self::Trails,
        Self::Route,
        Self::Unreachable,
        Self::PlayTest,
        Self::JumpArc,
    ];

    /// Ranges and lanes reach far, so entities this far outside the view count too.
    pub const REACH: Length = Length::pixels(1024);

    /// Whether it could show anything in a game.
    pub fn suits(self, game: &Game) -> bool {
        match self {
            Self::JumpArc => game.player().jump.is_some(),
            Self::FirePlaces => !game.is_seen_from_the_side(),
            Self::Unreachable => game.endless().is_none(),
            _ => true,
        }
    }
}

pub type Overlays = std::collections::BTreeSet<Overlay>;

impl Scene {
    /// Adds those of `overlays` that need nothing but the world. `actors` are those within [`Overlay::REACH`].
    pub fn add_overlays(&mut self, overlays: &Overlays, moment: Moment, actors: &[&Actor]) {
        let Moment { game, world, .. } = moment;
        let view = self.view.rect();
        let actors = if actors.len() <= MOST_ACTORS { actors } else { &[] };
        if overlays.contains(&Overlay::Clearance) {
            self.add_clearance(world, game);
        }
        if overlays.contains(&Overlay::Boxes) {
            let mut boxes = Vec::new();
            world.for_obstacles_in(view, |_, rect| boxes.push(rect));
            if boxes.len() <= MOST_ACTORS {
                for rect in boxes {
                    self.frame(rect, Colour::LIGHT.faded(0.7), 1.0);
                }
            }
            for actor in actors {
                self.frame(actor.present_box(world.tick(), game).moved(moment.lag(actor)), Colour::MINT, 1.0);
                if let Some((_, fire)) = world.fire_of(actor, game) {
                    self.frame(fire.moved(moment.lag(actor)), Colour::EMBER, 1.0);
                }
            }
        }
        for enemy in actors.iter().filter(|actor| !game[actor.kind].is_player()) {
            let body = enemy.body(game).moved(moment.lag(enemy));
            if overlays.contains(&Overlay::Lanes) {
                self.add_lane(enemy, body, world, game);
            }
            if let Some(chase) = game[enemy.kind].chase.as_ref()
                && overlays.contains(&Overlay::Ranges)
            {
                let radius = enemy.range_or(chase.range).to_pixels();
                self.ring(body.centre().into(), radius, Colour::ROSE.faded(0.7), 1.0);
            }
            let Some(fire) = &game[enemy.kind].fire else { continue };
            if overlays.contains(&Overlay::Ranges) {
                let centre = body.centre().into();
                let radius = enemy.range_or(fire.range).to_pixels();
                self.items.push(Item::Disc { centre, radius, colour: Colour::ROSE.faded(0.06) });
                self.ring(centre, radius, Colour::ROSE.faded(0.7), 1.0);
            }
            if overlays.contains(&Overlay::FirePlaces) {
                for corner in Corner::ALL {
                    self.highlight(corner.place(body, fire.size), Colour::EMBER.faded(0.9), 1.0);
                }
            }
        }
    }

    /// The two boxes that overlapped, and their overlap.
    pub fn add_hit(&mut self, hit: &Hit) {
        self.highlight(hit.victim_box, Colour::SKY, 2.0);
        self.highlight(hit.weapon_box, Colour::ROSE, 2.0);
        self.fill(hit.overlap(), Colour::LIGHT.faded(0.85));
        let both = hit.victim_box.union(hit.weapon_box);
        let below = Spot::from(Point::new(both.centre().x, both.max.y)).moved(0.0, 22.0 * self.unit);
        self.label(format!("-{}", hit.damage), below, Align::Centre, 24.0, Colour::ROSE);
    }

    /// The way that the player's centre went, with a mark where it was hurt and one where it ended.
    pub fn add_path(&mut self, centres: &[Point], hurts: &[(Point, u16)], colour: Colour) {
        let opacity = f32::from(colour.0[3]) / 255.0;
        self.line(centres.iter().copied(), Colour::NIGHT.faded(0.5 * opacity), 4.5);
        self.line(centres.iter().copied(), colour, 2.0);
        if let Some(&end) = centres.last() {
            self.dot(end.into(), 6.0, colour);
        }
        for &(at, damage) in hurts {
            let centre = Spot::from(at);
            self.dot(centre, 8.0, Colour::ROSE.faded(opacity));
            self.ring(centre, 8.0 * self.unit, colour, 2.0);
            self.label(format!("-{damage}"), centre.moved(0.0, -13.0 * self.unit), Align::Centre, 20.0, colour);
        }
    }

    /// The longest jump either way from `feet`, as the line of the player's leading toe.
    pub fn add_jump_arcs(&mut self, feet: Point, game: &Game) {
        let body = Rect::new(Point::default(), game.player().size);
        self.frame(body.moved(feet - Point::new(body.centre().x, body.max.y)), Colour::GOLD, 1.0);
        for way in [Direction::Left, Direction::Right] {
            let toe = feet + way.offset(body.width() / 2);
            self.line(jump_arc(game, way).into_iter().map(|at| toe + at), Colour::GOLD, 2.0);
        }
    }

    fn add_clearance(&mut self, world: &World, game: &Game) {
        let player = Rect::new(Point::default(), game.player().size);
        world.for_obstacles_in(self.view.rect().expanded(player.height()), |obstacle, rect| {
            let colour = if Mover::Player.is_blocked_by(obstacle.kind, game) { Colour::SKY } else { Colour::EMBER };
            let grown = rect.positions_overlapping(game.player().size).moved(player.centre());
            self.fill(grown, colour.faded(0.26));
        });
    }

    fn add_lane(&mut self, enemy: &Actor, body: Rect, world: &World, game: &Game) {
        let size = game[enemy.kind].size;
        if game[enemy.kind].path.is_some() {
            let mut stops: Vec<Rect> = enemy.path_legs().flatten().map(|stop| Rect::new(stop, size)).collect();
            stops.dedup();
            for &stop in &stops {
                self.frame(stop, Colour::VIOLET.faded(0.7), 1.0);
            }
            self.line(stops.into_iter().map(Rect::centre), Colour::VIOLET, 1.5);
        }
        if game[enemy.kind].patrol.is_none() {
            return;
        }
        let Some(heading) = enemy.heading else { return };
        let lane = world.lane(enemy, Mover::Enemy, game);
        self.highlight(lane.covered_by(size), Colour::VIOLET.faded(0.6), 1.0);
        let ahead =
            |pixels| body.centre() + heading.offset(body.width().max(body.height()) / 2 + Length::pixels(pixels));
        let across = if heading.is_sideways() { Direction::Up } else { Direction::Left }.offset(Length::pixels(8));
        self.line([ahead(6) + across, ahead(15), ahead(6) - across], Colour::VIOLET, 2.5);
    }
}
