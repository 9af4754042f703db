//! The lettering of a game's title and results, over an illustration or a level. It is laid out on the screen.

use super::{Align, Area, Colour, Item, Scene, Spot, Text};

/// From the foot of the screen to the top of the plate that holds figures or prompts.
const PLATE_HEIGHT: f64 = 200.0;
const WIDEST_FIGURE: f64 = 230.0;
const SHADES: u8 = 12;

impl Scene {
    /// Large letters with a shadow, whose baseline is `down` from the top.
    pub fn add_heading(&mut self, text: &str, down: f64, size: f32) {
        let at = Spot::new(self.view.centre().x, down);
        let drop = f64::from(size) / 18.0;
        for (at, colour) in [(at.moved(drop / 2.0, drop), Colour::NIGHT), (at, Colour::GOLD)] {
            let outline = Some(1.0 + size / 36.0);
            let room = self.view.width() as f32 - 80.0;
            self.items.push(Item::Text(Text {
                text: text.into(),
                at,
                align: Align::Centre,
                size,
                colour,
                outline,
                room,
            }));
        }
    }

    /// An outlined line across the middle, whose baseline is `down` from the top.
    pub fn add_line(&mut self, text: String, down: f64, size: f32, colour: Colour) {
        self.label(text, Spot::new(self.view.centre().x, down), Align::Centre, size, colour);
    }

    /// Darkens the foot of the screen, with a soft edge. Gives the height at which it is fully dark.
    pub fn add_foot_plate(&mut self) -> f64 {
        let top = self.view.max.y - PLATE_HEIGHT;
        for shade in 0..SHADES {
            let min = Spot::new(self.view.min.x, top - 5.0 * f64::from(shade));
            self.fill(Area { min, max: self.view.max }, Colour::NIGHT.faded(0.11));
        }
        top
    }

    /// Side by side, each with its name over its value. `down` is the baseline of the names.
    pub fn add_figures(&mut self, figures: &[(String, String)], down: f64) {
        let width = WIDEST_FIGURE.min((self.view.width() - 40.0) / figures.len() as f64);
        let first = self.view.centre().x - width * (figures.len() as f64 - 1.0) / 2.0;
        for (column, (name, value)) in (0..).zip(figures) {
            let at = Spot::new(first + width * f64::from(column), down);
            for (text, at, size, colour) in
                [(name, at, 24.0, Colour::DIM), (value, at.moved(0.0, 50.0), 48.0, Colour::LIGHT)]
            {
                let room = width as f32 - 16.0;
                let text = text.clone();
                self.items.push(Item::Text(Text { text, at, align: Align::Centre, size, colour, outline: None, room }));
            }
        }
    }
}
