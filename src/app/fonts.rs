//! The game's own lettering, and the system's fonts for the letters that ours lack.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use egui::epaint::text::{FallbackRequest, FontInsert, FontProvider};
use egui::{FontData, FontDefinitions, FontFamily};
use egui_system_font_provider::SystemFontProvider;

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
    ctx.fonts_mut(|fonts| fonts.has_glyphs(&egui::FontId::proportional(12.0), text))
}

/// A user's text with a `?` for each letter that would be an empty box.
pub fn drawable(ctx: &egui::Context, text: &str) -> String {
    text.chars().map(|letter| if can_draw(ctx, letter.encode_utf8(&mut [0; 4])) { letter } else { '?' }).collect()
}

/// Looks at the system's fonts only once a letter is missing, which keeps that off the start of the program.
#[derive(Default)]
pub struct SystemFonts {
    provider: OnceLock<SystemFontProvider>,
    has_failed: AtomicBool,
}

impl FontProvider for SystemFonts {
    fn font_for(&self, request: &FallbackRequest<'_>) -> Option<FontInsert> {
        // The provider panics on a system that has fontconfig and not one font.
        let find = AssertUnwindSafe(|| self.provider.get_or_init(SystemFontProvider::new).font_for(request));
        let found = (!self.has_failed.load(Relaxed)).then(|| catch_unwind(find))?;
        found.inspect_err(|_| self.has_failed.store(true, Relaxed)).ok()?
    }
}

/// Chinese and Japanese draw some characters differently, and with neither for a locale fontconfig picks Japanese.
pub fn prefer_chinese_shapes() {
    let is_only_thread = crate::store::list("/proc/self/task".as_ref()).is_ok_and(|tasks| tasks.folders.len() == 1);
    if is_only_thread && std::env::var_os("FC_LANG").is_none() {
        // SAFETY: there is no other thread that could be reading the environment.
        unsafe { std::env::set_var("FC_LANG", "en:zh-cn") };
    }
}
