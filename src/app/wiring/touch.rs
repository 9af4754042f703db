//! Passes touches to the game, where that is shown alone.

use egui::Ui;

use crate::app::App;
use crate::app::play::touch::{self, TouchButton};
use crate::profile::Control;

impl App {
    pub fn touch_buttons(&self, ctx: &egui::Context) -> Vec<TouchButton> {
        if self.has_panels() || self.menu.is_some() || self.dialog.is_some() {
            return Vec::new();
        }
        let has_continue = self.play.is_at_title() && self.continues.newest(self.play.course()).is_some();
        let offered = [
            (Control::Start, self.play.screen().is_some()),
            (Control::Continue, has_continue || self.play.offers_more_levels()),
            (Control::NewGame, self.play.offers_new_game()),
        ];
        let of_the_screen: Vec<Control> =
            offered.iter().filter(|(_, is_on)| *is_on).map(|(control, _)| *control).collect();
        touch::lay_out(
            ctx.content_rect(),
            self.user.keymap(),
            self.play.first_seat(),
            &of_the_screen,
            self.user.words(),
        )
    }

    pub(super) fn route_touches(&mut self, ctx: &egui::Context) {
        let has_a_touch =
            ctx.input(|input| input.events.iter().any(|event| matches!(event, egui::Event::Touch { .. })));
        if !has_a_touch && !self.touches.is_in_use {
            return;
        }
        let buttons = self.touch_buttons(ctx);
        for (control, is_down) in ctx.input(|input| self.touches.follow(&input.events, &buttons)) {
            if is_down {
                self.play.regain_focus();
                self.press(&[control], false, ctx);
            } else {
                self.play.release(control);
            }
        }
    }

    pub(super) fn show_touch_buttons(&self, ui: &Ui) {
        if self.touches.is_in_use {
            self.touches.paint(ui, &self.touch_buttons(ui.ctx()));
        }
    }
}
