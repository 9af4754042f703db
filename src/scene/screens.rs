//! The message screens between levels, and the notice over a paused game.

use super::{Align, Area, Colour, Item, Scene, Spot, Text};
use crate::content::{Game, Phrase, Words};

const MARGIN: f64 = 20.0;
const HEADLINE_SIZE: f32 = 75.0;
const INSTRUCTION_SIZE: f32 = 40.0;
const INSTRUCTION_SPACING: f64 = 54.0;
const WAY_SIZE: f32 = 28.0;
/// Capitals are about 0.7 of a text's size high, so a baseline this far below the middle centres them.
const HALF_CAPITAL: f64 = 0.35;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Screen {
    FindGate,
    DefeatBoss,
    LevelComplete,
    Congratulations,
    GameOver,
}

impl Scene {
    /// Plain words on the night, as Shadow Dimension has them.
    pub fn of_screen(screen: Screen, game: &Game, words: &Words) -> Self {
        let mut scene = Self::new(Area::VIEW);
        match screen {
            Screen::FindGate => {
                let (at, align) = placed(Spot::new(260.0, 250.0), game, words);
                scene.write(&words.phrase(Phrase::Title, game), at, align, HEADLINE_SIZE, Colour::LIGHT);
                scene.instructions(&[Phrase::Start, Phrase::FindGate], Spot::new(350.0, 440.0), game, words);
            }
            Screen::DefeatBoss => {
                let lines = [Phrase::Start, Phrase::Attack, Phrase::DefeatBoss];
                scene.instructions(&lines, Spot::new(350.0, 350.0), game, words);
            }
            Screen::LevelComplete => scene.headline(&words.phrase(Phrase::LevelComplete, game)),
            Screen::Congratulations => scene.headline(&words.phrase(Phrase::Congratulations, game)),
            Screen::GameOver => scene.headline(&words.phrase(Phrase::GameOver, game)),
        }
        scene
    }

    /// The small line at the foot of the screen.
    pub fn add_hints(&mut self, hints: &[Phrase], game: &Game, words: &Words) {
        let texts: Vec<String> =
            hints.iter().map(|&hint| words.phrase(hint, game)).filter(|text| !text.is_empty()).collect();
        if !texts.is_empty() {
            let at = Spot::new(self.view.centre().x, self.view.max.y - 32.0);
            self.write(&texts.join("    ·    "), at, Align::Centre, 20.0, Colour::DIM);
        }
    }

    /// A level's name or a time, `below` pixels under the middle of a plain screen, and a smaller line under that.
    pub fn add_caption(&mut self, text: &str, detail: &str, below: f64) {
        let at = self.view.centre().moved(0.0, below);
        self.write(text, at, Align::Centre, INSTRUCTION_SIZE, Colour::GOLD);
        if !detail.is_empty() {
            self.write(detail, at.moved(0.0, 38.0), Align::Centre, 26.0, Colour::LIGHT);
        }
    }

    /// The ways to begin, where there are several: each key, with what it does. `down` is the first baseline.
    pub fn add_ways(&mut self, ways: &[(String, String)], down: f64) {
        self.table(ways, Spot::new(self.view.centre().x - 260.0, down), 600.0, WAY_SIZE);
    }

    /// A line over a running level, in a `row` counted from the top, where the health display leaves room.
    pub fn add_note(&mut self, text: String, row: usize, opacity: f32, game: &Game) {
        let first = if game.hud().health.is_some() || game.endless().is_some() { 96.0 } else { 26.0 };
        let at = self.view.min.moved(self.view.width() / 2.0, first + 30.0 * row as f64);
        self.label(text, at, Align::Centre, 26.0, Colour::LIGHT.faded(opacity));
    }

    /// A line for each player, with their name and their keys. Over a level they keep clear of the ground.
    pub fn add_keys(&mut self, players: &[(String, String)], is_over_level: bool) {
        if players.is_empty() {
            return;
        }
        let middle =
            self.view.min.moved(self.view.width() / 2.0, if is_over_level { 200.0 } else { self.view.height() - 90.0 });
        let plate = Area::around(middle, 620.0, 66.0);
        self.fill(plate, Colour::NIGHT.faded(0.85));
        self.frame(plate, Colour::DIM, 1.0);
        self.table(players, plate.min.moved(16.0, 26.0), plate.width() - 32.0, 22.0);
    }

    /// Lines of a short heading and its text. `first` is where the first baseline begins.
    fn table(&mut self, rows: &[(String, String)], first: Spot, width: f64, size: f32) {
        let spacing = 1.3 * f64::from(size);
        let heading_room = 3.2 * f64::from(size);
        let indent = heading_room + f64::from(size) / 2.0;
        for (row, (heading, text)) in (0..).zip(rows) {
            let start = first.moved(0.0, spacing * f64::from(row));
            let cells = [
                (heading, start, heading_room, Colour::GOLD),
                (text, start.moved(indent, 0.0), width - indent, Colour::LIGHT),
            ];
            for (text, at, room, colour) in cells {
                let text = text.clone();
                let room = room as f32;
                self.items.push(Item::Text(Text { text, at, align: Align::Left, size, colour, outline: None, room }));
            }
        }
    }

    /// A small line in the view's lower left corner.
    pub fn add_corner_note(&mut self, text: String) {
        self.label(text, Spot::new(self.view.min.x + 12.0, self.view.max.y - 12.0), Align::Left, 18.0, Colour::LIGHT);
    }

    /// A line on a plate, for what holds an online game up.
    pub fn add_hold_up(&mut self, text: &str) {
        let middle = self.view.min.moved(self.view.width() / 2.0, 110.0);
        let plate = Area::around(middle, 620.0, 46.0);
        self.fill(plate, Colour::NIGHT.faded(0.9));
        self.frame(plate, Colour::GOLD, 1.0);
        self.write(text, middle.moved(0.0, 9.0), Align::Centre, 26.0, Colour::GOLD);
    }

    pub fn add_pause_notice(&mut self, game: &Game, words: &Words) {
        self.fill(self.view, Colour::NIGHT.faded(0.72));
        self.headline(&words.phrase(Phrase::Paused, game));
        self.write(
            &words.phrase(Phrase::AnyKey, game),
            self.view.centre().moved(0.0, 84.0),
            Align::Centre,
            30.0,
            Colour::LIGHT,
        );
    }

    fn headline(&mut self, text: &str) {
        let at = self.view.centre().moved(0.0, f64::from(HEADLINE_SIZE) * HALF_CAPITAL);
        self.write(text, at, Align::Centre, HEADLINE_SIZE, Colour::LIGHT);
    }

    fn instructions(&mut self, lines: &[Phrase], first: Spot, game: &Game, words: &Words) {
        for (row, &line) in (0..).zip(lines) {
            let (at, align) = placed(first.moved(0.0, f64::from(row) * INSTRUCTION_SPACING), game, words);
            self.write(&words.phrase(line, game), at, align, INSTRUCTION_SIZE, Colour::LIGHT);
        }
    }

    fn write(&mut self, text: &str, at: Spot, align: Align, size: f32, colour: Colour) {
        let room =
            (if align == Align::Left { self.view.max.x - at.x } else { self.view.width() } - 2.0 * MARGIN) as f32;
        self.items.push(Item::Text(Text { text: text.into(), at, align, size, colour, outline: None, room }));
    }
}

/// The original game fixes where its lines begin, which suits its own words alone. Any others are centred.
fn placed(original: Spot, game: &Game, words: &Words) -> (Spot, Align) {
    if words.phrase(Phrase::Title, game) == "SHADOW DIMENSION" {
        (original, Align::Left)
    } else {
        (Spot::new(Area::VIEW.centre().x, original.y), Align::Centre)
    }
}
