//! The window's own state: its title, whether it fills the screen, and whether it is closing.

use egui::ViewportCommand;

use crate::profile::Opening;

/// In points, for a title bar.
const FRAME_HEIGHT: f32 = 40.0;

#[derive(Default)]
pub struct WindowState {
    pub full_screen: bool,
    /// Started with `play`, so there are no panels even in a window.
    pub game_only: bool,
    /// Nothing is left to ask about or to save.
    pub may_close: bool,
    title: String,
    has_seen_the_screen: bool,
}

impl WindowState {
    pub fn new(opening: &Opening) -> Self {
        match *opening {
            Opening::Play { full_screen, .. } => Self { full_screen, game_only: true, ..Self::default() },
            _ => Self::default(),
        }
    }

    /// A window that was cut down to a small screen still has its frame and its foot outside.
    pub fn fit_the_screen(&mut self, ctx: &egui::Context) {
        let Some(screen) = ctx.input(|input| input.viewport().monitor_size) else { return };
        let is_too_large =
            (screen - ctx.viewport_rect().size()).y < FRAME_HEIGHT || screen.x <= ctx.viewport_rect().width();
        if !std::mem::replace(&mut self.has_seen_the_screen, true)
            && is_too_large
            && !self.full_screen
            && !self.game_only
        {
            ctx.send_viewport_cmd(ViewportCommand::Maximized(true));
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
