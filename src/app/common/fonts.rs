//! The game's own lettering, and what can be drawn.

use std::sync::Arc;

use egui::{FontData, FontDefinitions, FontFamily};

use crate::platform::IS_BROWSER;
use crate::scene::Art;

const DISPLAY: &str = "display";

/// The game's own lettering.
pub fn display_family() -> FontFamily {
    FontFamily::Name(DISPLAY.into())
}

pub fn install(ctx: &egui::Context, art: &Art) {
    let mut fonts = FontDefinitions::default();
    fonts.font_data.insert(DISPLAY.into(), Arc::new(FontData::from_owned(art.font().as_slice().to_vec())));
    // Only the text font: the icon fonts have their own, much bolder, Chinese punctuation.
    let fallbacks = fonts.families.get(&FontFamily::Proportional).and_then(|fonts| fonts.first()).cloned();
    fonts.families.insert(display_family(), [DISPLAY.into()].into_iter().chain(fallbacks).collect());
    ctx.set_fonts(fonts);
}

/// Whether our fonts or the system's have every letter of `text`.
pub fn can_draw(ctx: &egui::Context, text: &str) -> bool {
    // A browser draws those that egui lacks, and egui cannot ask it beforehand.
    IS_BROWSER || ctx.fonts_mut(|fonts| fonts.has_glyphs(&egui::FontId::proportional(12.0), text))
}

/// A user's text with a `?` for each letter that would be an empty box.
pub fn drawable(ctx: &egui::Context, text: &str) -> String {
    text.chars().map(|letter| if can_draw(ctx, letter.encode_utf8(&mut [0; 4])) { letter } else { '?' }).collect()
}
