//! The system's fonts, for the letters that ours lack.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use egui::epaint::text::{FallbackRequest, FontInsert, FontProvider};
use egui_system_font_provider::SystemFontProvider;

/// Looks at the system's fonts only once a letter is missing, which keeps that off the start of the program.
#[derive(Default)]
pub struct SystemFonts {
    provider: OnceLock<SystemFontProvider>,
    has_failed: AtomicBool,
}

impl FontProvider for SystemFonts {
    fn font_for(&self, request: &FallbackRequest<'_>) -> Option<FontInsert> {
        if self.has_failed.load(Relaxed) {
            return None;
        }
        // The provider panics on a system that has fontconfig and not one font.
        let find = AssertUnwindSafe(|| self.provider.get_or_init(SystemFontProvider::new).font_for(request));
        match catch_unwind(find) {
            Ok(font) => font,
            Err(_) => {
                self.has_failed.store(true, Relaxed);
                None
            }
        }
    }
}
