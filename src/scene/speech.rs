//! What is said to the player: a talker's line, or news of an item or a save point.

use super::{Align, Area, Colour, Moment, Scene, Spot};
use crate::content::{Phrase, Words};

const WIDEST_PLATE: f64 = 860.0;

impl Scene {
    pub(super) fn add_speech(&mut self, moment: Moment, words: &Words) {
        let Moment { game, world, .. } = moment;
        if let Some(talk) = world.state().talk
            && let Some(line) = world.line_of(talk, game)
        {
            let plate = self.add_plate(words.of_game(line), WIDEST_PLATE);
            let speaker = words.name(&game[talk.speaker.kind].name);
            self.label(speaker, plate.min.moved(14.0, 6.0), Align::Left, 24.0, Colour::GOLD);
        } else if let Some(news) = world.state().news
            && world.tick() < news.until
        {
            let line = match &game[news.about].item {
                Some(message) => words.of_game(message),
                None if game[news.about].grows.is_some() => words.text("game-grown"),
                None => words.phrase(Phrase::Saved, game),
            };
            let width: f64 = line.chars().map(|letter| if letter.len_utf8() > 2 { 28.0 } else { 13.0 }).sum();
            self.add_plate(line, (80.0 + width).min(WIDEST_PLATE));
        }
    }

    fn add_plate(&mut self, line: String, width: f64) -> Area {
        let plate = Area::around(Spot::new(self.view.centre().x, self.view.max.y - 68.0), width, 76.0);
        self.fill(plate, Colour::NIGHT.faded(0.92));
        self.frame(plate, Colour::GOLD, 2.0);
        self.label(line, plate.centre().moved(0.0, 12.0), Align::Centre, 28.0, Colour::LIGHT);
        plate
    }

    pub(super) fn add_prompt_to_talk(&mut self, moment: Moment, words: &Words) {
        let Moment { game, world, .. } = moment;
        let Some(talker) = world.player().and_then(|player| world.talker_near(player, game)) else { return };
        let Some(rect) = world.entity(talker.id).map(|talker| talker.rect(game)) else { return };
        let above = self.spot_above(rect, 12.0);
        self.label(words.phrase(Phrase::Talk, game), above, Align::Centre, 20.0, Colour::GOLD);
    }
}
