//! The window's own state: its title, whether it fills the screen, and whether it is closing.

use egui::{ViewportCommand, ViewportInfo};

use crate::content::harmless;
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
    /// What the system last said of full screen, which lags behind what was asked for.
    reported_full_screen: Option<bool>,
}

impl WindowState {
    pub fn new(opening: &Opening) -> Self {
        match *opening {
            Opening::Play { full_screen, .. } => Self { full_screen, game_only: true, ..Self::default() },
            Opening::Host { .. } | Opening::Join(_) => Self { game_only: true, ..Self::default() },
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
            ctx.send_viewport_cmd(ViewportCommand::Title(harmless(&title).into()));
            self.title = title;
        }
    }

    /// The window manager has its own ways into and out of full screen.
    pub fn follow_the_system(&mut self, ctx: &egui::Context) {
        let Some(reported) = ctx.input(|input| is_full_screen(input.viewport())) else { return };
        if self.reported_full_screen.replace(reported) == Some(!reported) && reported != self.full_screen {
            // Where winit has not noticed, it would ignore the next request for what it thinks holds already.
            self.toggle_full_screen(ctx);
        }
    }

    /// For a close that has been met with a question or a warning, which a minimised window would hide.
    pub fn stay_and_come_forward(&self, ctx: &egui::Context) {
        ctx.send_viewport_cmd(ViewportCommand::CancelClose);
        if ctx.input(|input| input.viewport().minimized) == Some(true) {
            ctx.send_viewport_cmd(ViewportCommand::Minimized(false));
        }
        ctx.send_viewport_cmd(ViewportCommand::Focus);
        ctx.request_repaint();
    }

    pub fn toggle_full_screen(&mut self, ctx: &egui::Context) {
        self.full_screen = !self.full_screen;
        ctx.send_viewport_cmd(ViewportCommand::Fullscreen(self.full_screen));
    }

    pub fn close(&mut self, ctx: &egui::Context) {
        self.may_close = true;
        ctx.send_viewport_cmd(ViewportCommand::Close);
    }
}

/// Under X11, winit only repeats what it last asked for, and the window's size has to tell.
fn is_full_screen(viewport: &ViewportInfo) -> Option<bool> {
    const ROUNDING: f32 = 2.0;
    let is_smaller = match (viewport.inner_rect, viewport.monitor_size) {
        (Some(window), Some(screen)) => (screen - window.size()).max_elem() > ROUNDING,
        _ => false,
    };
    Some(viewport.fullscreen? && !(cfg!(target_os = "linux") && is_smaller))
}
