//! The window's own state: its title, whether it fills the screen, and whether it is closing.

use egui::ViewportCommand;

use crate::profile::Opening;

#[derive(Default)]
pub struct WindowState {
    pub full_screen: bool,
    /// Started with `play`, so there are no panels even in a window.
    pub game_only: bool,
    /// Nothing is left to ask about or to save.
    pub may_close: bool,
    title: String,
}

impl WindowState {
    pub fn new(opening: &Opening) -> Self {
        match *opening {
            Opening::Play { full_screen, .. } => Self { full_screen, game_only: true, ..Self::default() },
            _ => Self::default(),
        }
    }

    pub fn set_title(&mut self, ctx: &egui::Context, title: String) {
        if title != self.title {
            ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }

    pub fn toggle_full_screen(&mut self, ctx: &egui::Context) {
        self.full_screen ^= true;
        ctx.send_viewport_cmd(ViewportCommand::Fullscreen(self.full_screen));
    }

    pub fn close(&mut self, ctx: &egui::Context) {
        self.may_close = true;
        ctx.send_viewport_cmd(ViewportCommand::Close);
    }
}
