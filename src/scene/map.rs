//! The map in the corner, of the cells that have been seen.

use super::{Area, Colour, Item, Moment, Scene};
use crate::content::Blocks;
use crate::geom::{Point, Rect};
use crate::sim::MAP_SIDE;

const MAP_WIDTH: f64 = 220.0;
const MAP_HEIGHT: f64 = 130.0;

impl Scene {
    /// Shows the rock of the cells that have been seen, with what is worth coming back to.
    pub(super) fn add_map(&mut self, moment: Moment) {
        let Moment { game, world, .. } = moment;
        let all = Area::from(world.ground(game));
        let scale = (MAP_WIDTH / all.width()).min(MAP_HEIGHT / all.height());
        let corner = self.view.min.moved(self.view.width() - 16.0 - all.width() * scale, 58.0);
        let place = |point: Point| {
            corner.moved((point.x.to_pixels() - all.min.x) * scale, (point.y.to_pixels() - all.min.y) * scale)
        };
        let small = |rect: Rect| Area { min: place(rect.min), max: place(rect.max) };
        self.fill(small(all.rect()), Colour::NIGHT.faded(0.85));
        let cells = (0..MAP_SIDE * MAP_SIDE).map(|cell| (cell % MAP_SIDE, cell / MAP_SIDE));
        for (column, row) in cells.filter(|&(column, row)| world.state().carried.has_seen(column, row)) {
            let cell = world.map_cell(column, row, game);
            self.fill(small(cell), Colour::rgb(58, 92, 150));
            world.for_obstacles_in(cell, |obstacle, rect| {
                let kind = &game[obstacle.kind];
                let colour = match kind.blocks {
                    _ if kind.burns || kind.lock.is_some() || kind.linked.is_some() || kind.item.is_some() => {
                        Colour::EMBER
                    }
                    _ if kind.exit => Colour::GOLD,
                    _ if kind.is_save_point() => Colour::MINT,
                    Some(Blocks::Everyone) => Colour::rgb(24, 28, 52),
                    _ => return,
                };
                self.fill(small(Rect { min: cell.nearest(rect.min), max: cell.nearest(rect.max) }), colour);
            });
        }
        self.frame(small(all.rect()), Colour::DIM, 1.0);
        for player in world.players() {
            self.items.push(Item::Disc {
                centre: place(player.body(game).centre()),
                radius: 3.5,
                colour: Colour::LIGHT,
            });
        }
    }
}
