//! The display of an exploration game: the inventory, the map, and what is said.

use super::{Align, Area, Art, Colour, Item, Moment, Scene, Spot};
use crate::content::{Blocks, Phrase, Words};
use crate::geom::{Facing, Point, Rect};
use crate::sim::MAP_SIDE;

const MAP_WIDTH: f64 = 220.0;
const MAP_HEIGHT: f64 = 130.0;

impl Scene {
    pub(super) fn add_inventory(&mut self, moment: Moment, art: &Art) {
        let held =
            moment.game.kinds().filter(|(id, kind)| kind.item.is_some() && moment.world.journey().carried.has(*id));
        for (slot, (_, kind)) in (0..).zip(held) {
            let centre = self.view.min.moved(36.0 + 44.0 * f64::from(slot), 78.0);
            self.fill(Area::around(centre, 40.0, 40.0), Colour::NIGHT.faded(0.7));
            self.sprite(art.id(kind.picture.facing(Facing::Right)), Area::around(centre, 30.0, 30.0), 1.0);
        }
    }

    /// Shows the rock of the cells that have been seen, with what is worth coming back to.
    pub(super) fn add_map(&mut self, moment: Moment) {
        let Moment { game, world, .. } = moment;
        let all = Area::from(world.bounds().covered_by(game.player().size));
        let scale = (MAP_WIDTH / all.width()).min(MAP_HEIGHT / all.height());
        let corner = self.view.min.moved(1008.0 - all.width() * scale, 58.0);
        let place = |point: Point| {
            corner.moved((point.x.to_pixels() - all.min.x) * scale, (point.y.to_pixels() - all.min.y) * scale)
        };
        let small = |rect: Rect| Area { min: place(rect.min), max: place(rect.max) };
        self.fill(small(all.rect()), Colour::NIGHT.faded(0.85));
        let cells = (0..MAP_SIDE * MAP_SIDE).map(|cell| (cell % MAP_SIDE, cell / MAP_SIDE));
        for (column, row) in cells.filter(|&(column, row)| world.journey().carried.has_seen(column, row)) {
            let cell = world.map_cell(column, row, game);
            self.fill(small(cell), Colour::rgb(58, 92, 150));
            world.for_obstacles_in(cell, |obstacle, rect| {
                let kind = &game[obstacle.kind];
                let colour = match kind.blocks {
                    _ if kind.burns || kind.lock.is_some() || kind.item.is_some() => Colour::EMBER,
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

    pub(super) fn add_speech(&mut self, moment: Moment, words: &Words) {
        let Moment { game, world, .. } = moment;
        let journey = world.journey();
        let said = journey.talk.and_then(|(who, line)| {
            Some((words.name(&game[who.kind].name), words.of_game(game[who.kind].talk.get(line as usize)?)))
        });
        let news = journey.news.filter(|&(_, until)| world.tick() < until);
        let news = news.map(|(kind, _)| {
            (
                String::new(),
                game[kind].item.as_ref().map_or_else(|| words.phrase(Phrase::Saved, game), |item| words.of_game(item)),
            )
        });
        if let Some((speaker, line)) = said.or(news) {
            let width: f64 = line.chars().map(|letter| if letter.len_utf8() > 2 { 28.0 } else { 13.0 }).sum();
            let plate = Area::around(
                self.view.min.moved(512.0, 700.0),
                if speaker.is_empty() { (80.0 + width).min(860.0) } else { 860.0 },
                76.0,
            );
            self.fill(plate, Colour::NIGHT.faded(0.92));
            self.frame(plate, Colour::GOLD, 2.0);
            self.label(speaker, plate.min.moved(14.0, 6.0), Align::Left, 24.0, Colour::GOLD);
            self.label(line, plate.centre().moved(0.0, 12.0), Align::Centre, 28.0, Colour::LIGHT);
        }
        let talker = world.player().and_then(|player| world.entity(world.talker_near(player, game)?.id));
        if let Some(rect) = talker.map(|talker| talker.rect(game)) {
            let above = Spot::from(Point::new(rect.centre().x, rect.min.y)).moved(0.0, -12.0);
            self.label(words.phrase(Phrase::Talk, game), above, Align::Centre, 20.0, Colour::GOLD);
        }
    }
}
