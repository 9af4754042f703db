//! Keyboard layouts with no Latin letters, on which a letter is the key in its US place.
//!
//! egui does that for a key whose own sign it has no name for. That leaves the few where such a layout has punctuation.

use egui::{Event, Key, RawInput};

/// A letter's place, and what Hebrew or Greek has there.
const PUNCTUATED: [(Key, Key); 4] =
    [(Key::Q, Key::Slash), (Key::W, Key::Quote), (Key::Q, Key::Semicolon), (Key::Q, Key::Colon)];

#[derive(Default)]
struct Layouts {
    /// A Latin letter has come from another place, so this is a layout like Dvorak, whose punctuation means itself.
    is_latin: bool,
}

impl egui::Plugin for Layouts {
    fn debug_name(&self) -> &'static str {
        "layouts"
    }

    fn input_hook(&mut self, _: &egui::Context, input: &mut RawInput) {
        for event in &mut input.events {
            let Event::Key { key, physical_key: Some(place), .. } = event else { continue };
            if key != place && (Key::A..=Key::Z).contains(key) {
                self.is_latin = true;
            }
            if !self.is_latin && PUNCTUATED.contains(&(*place, *key)) {
                *key = *place;
            }
        }
    }
}

pub fn install(ctx: &egui::Context) {
    ctx.add_plugin(Layouts::default());
}
