//! Colours, fonts and spacing, and the small widgets that every panel shares.

use std::sync::Arc;

use egui::{Color32, CornerRadius, FontData, FontDefinitions, FontFamily, Response, RichText, Stroke, Ui, vec2};

use crate::scene::{Art, Colour};

pub const BACKDROP: Color32 = Color32::from_rgb(14, 12, 21);
pub const PANEL: Color32 = Color32::from_rgb(27, 24, 38);
pub const RAISED: Color32 = Color32::from_rgb(46, 41, 64);
pub const EDGE: Color32 = Color32::from_rgb(58, 52, 80);
pub const TEXT: Color32 = Color32::from_rgb(220, 215, 234);
pub const WEAK: Color32 = opaque(Colour::DIM);
pub const ACCENT: Color32 = Color32::from_rgb(104, 72, 184);
pub const GOOD: Color32 = opaque(Colour::MINT);
pub const WARNING: Color32 = opaque(Colour::GOLD);
pub const ERROR: Color32 = opaque(Colour::ROSE);

const DISPLAY: &str = "display";

pub const fn opaque(Colour([red, green, blue, _]): Colour) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

pub fn colour(Colour([red, green, blue, alpha]): Colour) -> Color32 {
    Color32::from_rgba_unmultiplied(red, green, blue, alpha)
}

/// The game's own lettering.
pub fn display_family() -> FontFamily {
    FontFamily::Name(DISPLAY.into())
}

pub fn install(ctx: &egui::Context, art: &Art) {
    let mut fonts = FontDefinitions::default();
    fonts.font_data.insert(DISPLAY.into(), Arc::new(FontData::from_owned(art.font().as_slice().to_vec())));
    let fallbacks = fonts.families.get(&FontFamily::Proportional).cloned().unwrap_or_default();
    fonts.families.insert(display_family(), [DISPLAY.into()].into_iter().chain(fallbacks).collect());
    ctx.set_fonts(fonts);

    ctx.set_theme(egui::Theme::Dark);
    ctx.style_mut_of(egui::Theme::Dark, |style| {
        style.spacing.item_spacing = vec2(7.0, 5.0);
        style.spacing.button_padding = vec2(7.0, 2.0);
        style.spacing.interact_size.y = 21.0;
        style.interaction.selectable_labels = false;
        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (PANEL, PANEL, BACKDROP);
        (visuals.warn_fg_color, visuals.error_fg_color, visuals.weak_text_color) = (WARNING, ERROR, Some(WEAK));
        visuals.faint_bg_color = Color32::from_rgb(33, 30, 47);
        visuals.window_stroke = Stroke::new(1.0, EDGE);
        visuals.selection.bg_fill = ACCENT;
        visuals.selection.stroke.color = Color32::WHITE;
        let widgets = &mut visuals.widgets;
        widgets.noninteractive.bg_stroke.color = EDGE;
        let hovered = Color32::from_rgb(68, 60, 98);
        for (widget, fill, text) in [
            (&mut widgets.noninteractive, PANEL, TEXT),
            (&mut widgets.inactive, RAISED, TEXT),
            (&mut widgets.hovered, hovered, Color32::WHITE),
            (&mut widgets.active, ACCENT, Color32::WHITE),
            (&mut widgets.open, RAISED, Color32::WHITE),
        ] {
            (widget.bg_fill, widget.weak_bg_fill, widget.fg_stroke.color) = (fill, fill, text);
            widget.corner_radius = CornerRadius::same(4);
        }
    });
}

/// What an empty panel is for, or an aside in a full one.
pub fn hint(ui: &mut Ui, text: impl Into<String>) {
    ui.add(egui::Label::new(RichText::new(text).weak()).wrap());
}

/// The button that a dialog or panel expects to be pressed.
pub fn main_button(ui: &mut Ui, text: &str) -> Response {
    ui.add(egui::Button::new(RichText::new(text).color(Color32::WHITE)).fill(ACCENT))
}

/// A value that stands out if it differs from the tick before.
pub fn marked(text: impl Into<String>, has_changed: bool) -> RichText {
    let text = RichText::new(text);
    if has_changed { text.color(BACKDROP).background_color(WARNING) } else { text }
}
