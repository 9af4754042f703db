//! Colours and spacing, and the small widgets that every panel shares.

use egui::{Color32, CornerRadius, Response, RichText, Stroke, Ui, vec2};

use crate::profile::{Preferences, Rgb, Theme};
use crate::scene::Colour;

/// egui panics at a click on a scroll bar that is shorter than its handle.
pub const SHORTEST_SCROLLED: f32 = 24.0;

pub struct Colours {
    /// Behind and between the panels.
    pub backdrop: Color32,
    pub panel: Color32,
    stripe: Color32,
    pub raised: Color32,
    hovered: Color32,
    pub edge: Color32,
    pub text: Color32,
    strong: Color32,
    pub weak: Color32,
    /// White text can be read on this.
    pub accent: Color32,
    selection: Color32,
    pub good: Color32,
    pub warning: Color32,
    pub error: Color32,
    pub cool: Color32,
}

const DARK: Colours = Colours {
    backdrop: Color32::from_rgb(14, 12, 21),
    panel: Color32::from_rgb(27, 24, 38),
    stripe: Color32::from_rgb(33, 30, 47),
    raised: Color32::from_rgb(46, 41, 64),
    hovered: Color32::from_rgb(68, 60, 98),
    edge: Color32::from_rgb(58, 52, 80),
    text: Color32::from_rgb(220, 215, 234),
    strong: Color32::WHITE,
    weak: opaque(Colour::DIM),
    accent: Color32::from_rgb(104, 72, 184),
    selection: Color32::from_rgb(104, 72, 184),
    good: opaque(Colour::MINT),
    warning: opaque(Colour::GOLD),
    error: opaque(Colour::ROSE),
    cool: opaque(Colour::SKY),
};

const LIGHT: Colours = Colours {
    backdrop: Color32::from_rgb(226, 221, 238),
    panel: Color32::from_rgb(249, 247, 253),
    stripe: Color32::from_rgb(240, 236, 248),
    raised: Color32::from_rgb(216, 209, 234),
    hovered: Color32::from_rgb(202, 192, 228),
    edge: Color32::from_rgb(186, 177, 210),
    text: Color32::from_rgb(36, 29, 56),
    strong: Color32::BLACK,
    weak: Color32::from_rgb(94, 85, 122),
    accent: Color32::from_rgb(104, 72, 184),
    selection: Color32::from_rgb(196, 176, 246),
    good: Color32::from_rgb(8, 108, 60),
    warning: Color32::from_rgb(140, 82, 0),
    error: Color32::from_rgb(184, 22, 52),
    cool: Color32::from_rgb(0, 94, 150),
};

pub fn of(ctx: &egui::Context) -> &'static Colours {
    if ctx.theme() == egui::Theme::Dark { &DARK } else { &LIGHT }
}

pub const fn opaque(Colour([red, green, blue, _]): Colour) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

pub fn colour(Colour([red, green, blue, alpha]): Colour) -> Color32 {
    Color32::from_rgba_unmultiplied(red, green, blue, alpha)
}

pub fn install(ctx: &egui::Context) {
    // The size of the panels is a profile's preference, and egui's own keys for it would fight with that.
    ctx.options_mut(|options| options.zoom_with_keyboard = false);
    ctx.style_mut_of(egui::Theme::Dark, |style| DARK.dress(style));
    ctx.style_mut_of(egui::Theme::Light, |style| LIGHT.dress(style));
}

pub fn follow(ctx: &egui::Context, preferences: &Preferences) {
    ctx.set_theme(match preferences.theme {
        Theme::Dark => egui::ThemePreference::Dark,
        Theme::Light => egui::ThemePreference::Light,
        Theme::System => egui::ThemePreference::System,
    });
    if ctx.zoom_factor() != preferences.ui_scale.factor() {
        ctx.set_zoom_factor(preferences.ui_scale.factor());
    }
    let seconds = if preferences.reduce_motion { 0.0 } else { 0.1 };
    if ctx.global_style().animation_time != seconds {
        ctx.all_styles_mut(|style| style.animation_time = seconds);
    }
}

impl Colours {
    fn dress(&self, style: &mut egui::Style) {
        style.spacing.item_spacing = vec2(7.0, 5.0);
        style.spacing.button_padding = vec2(7.0, 2.0);
        style.spacing.interact_size.y = 21.0;
        style.interaction.selectable_labels = false;
        let visuals = &mut style.visuals;
        visuals.panel_fill = self.panel;
        visuals.window_fill = self.panel;
        visuals.extreme_bg_color = self.backdrop;
        visuals.warn_fg_color = self.warning;
        visuals.error_fg_color = self.error;
        visuals.weak_text_color = Some(self.weak);
        visuals.faint_bg_color = self.stripe;
        visuals.window_stroke = Stroke::new(1.0, self.edge);
        visuals.selection.bg_fill = self.selection;
        visuals.selection.stroke.color = self.strong;
        let widgets = &mut visuals.widgets;
        widgets.noninteractive.bg_stroke.color = self.edge;
        for (widget, fill, text) in [
            (&mut widgets.noninteractive, self.panel, self.text),
            (&mut widgets.inactive, self.raised, self.text),
            (&mut widgets.hovered, self.hovered, self.strong),
            (&mut widgets.active, self.selection, self.strong),
            (&mut widgets.open, self.raised, self.strong),
        ] {
            widget.bg_fill = fill;
            widget.weak_bg_fill = fill;
            widget.fg_stroke.color = text;
            widget.corner_radius = CornerRadius::same(4);
        }
    }
}

pub fn rgb(Rgb([red, green, blue]): Rgb) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

/// What an empty panel is for, or an aside in a full one.
pub fn hint(ui: &mut Ui, text: impl Into<String>) {
    ui.add(egui::Label::new(RichText::new(text).weak()).wrap());
}

/// The button that a dialog or panel expects to be pressed.
pub fn main_button(ui: &mut Ui, text: &str) -> Response {
    ui.add(egui::Button::new(RichText::new(text).color(Color32::WHITE)).fill(of(ui).accent))
}

/// A value that stands out if it differs from the tick before.
pub fn marked(ui: &Ui, text: impl Into<String>, has_changed: bool) -> RichText {
    let text = RichText::new(text);
    if has_changed { text.color(of(ui).backdrop).background_color(of(ui).warning) } else { text }
}
