//! The map in the corner, of the cells that have been seen.

use std::collections::BTreeMap;

use super::{Area, Art, Colour, Moment, Scene};
use crate::content::{Blocks, Kind};
use crate::geom::{Point, Rect};
use crate::sim::MAP_SIDE;

const MAP_WIDTH: f64 = 290.0;
const MAP_HEIGHT: f64 = 170.0;
/// Of the disc that a landmark's picture is on.
const BADGE_RADIUS: f64 = 8.5;
/// More would hide the map.
const MOST_BADGES: usize = 40;

/// The colour round the picture of something that is worth coming back to.
fn badge_of(kind: &Kind) -> Option<Colour> {
    if kind.exit {
        Some(Colour::VIOLET)
    } else if kind.is_save_point() {
        Some(Colour::MINT)
    } else if kind.burns || kind.lock.is_some() || kind.linked.is_some() {
        Some(Colour::EMBER)
    } else if kind.item.is_some() || kind.price.is_some() {
        Some(Colour::GOLD)
    } else {
        None
    }
}

impl Scene {
    /// Shows the rock of the cells that have been seen, with their doors, save points, exits and items.
    pub(super) fn add_map(&mut self, moment: Moment, art: &Art) {
        let Moment { game, world, .. } = moment;
        let all = Area::from(world.ground(game));
        let scale = (MAP_WIDTH / all.width()).min(MAP_HEIGHT / all.height());
        let corner = self.view.min.moved(self.view.width() - 16.0 - all.width() * scale, 58.0);
        let place = |point: Point| {
            corner.moved((point.x.to_pixels() - all.min.x) * scale, (point.y.to_pixels() - all.min.y) * scale)
        };
        let small = |rect: Rect| Area { min: place(rect.min), max: place(rect.max) };
        self.fill(small(all.rect()), Colour::NIGHT.faded(0.7));
        let mut badges = BTreeMap::new();
        let cells = (0..MAP_SIDE * MAP_SIDE).map(|cell| (cell % MAP_SIDE, cell / MAP_SIDE));
        for (column, row) in cells.filter(|&(column, row)| world.state().carried.has_seen(column, row)) {
            let cell = world.map_cell(column, row, game);
            self.fill(small(cell), Colour::rgb(58, 92, 150));
            world.for_obstacles_in(cell, |obstacle, rect| {
                let kind = &game[obstacle.kind];
                if let Some(colour) = badge_of(kind) {
                    badges.insert(obstacle.id, (kind, rect.centre(), colour));
                } else if kind.blocks == Some(Blocks::Everyone) {
                    let within = Rect { min: cell.nearest(rect.min), max: cell.nearest(rect.max) };
                    self.fill(small(within), Colour::rgb(24, 28, 52));
                }
            });
        }
        self.frame(small(all.rect()), Colour::DIM, 1.0);
        for (kind, at, colour) in badges.into_values().take(MOST_BADGES) {
            self.dot(place(at), BADGE_RADIUS + 1.5, colour);
            self.dot(place(at), BADGE_RADIUS, Colour::NIGHT);
            let shrinking = 1.7 * BADGE_RADIUS / f64::from(kind.size.width.max(kind.size.height));
            let [width, height] = [kind.size.width, kind.size.height].map(|side| f64::from(side) * shrinking);
            self.sprite(art.sample_of(kind), Area::around(place(at), width, height), 1.0);
        }
        for player in world.players() {
            let at = place(player.body(game).centre());
            self.dot(at, 5.0, Colour::NIGHT);
            self.dot(at, 3.5, Colour::LIGHT);
        }
    }
}
