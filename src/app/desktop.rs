//! Opens the window on a desktop.

use std::sync::Arc;

use super::App;
use super::launch::Launch;
use super::shell::window::WindowState;
use crate::content::Game;
use crate::platform::display;
use crate::platform::fonts::SystemFonts;
use crate::store::Package;

const WINDOW_SIZE: [f32; 2] = [1500.0, 940.0];
const SMALLEST_WINDOW: [f32; 2] = [480.0, 360.0];

pub fn run(launch: Launch) -> Result<(), String> {
    let mut options = window_options(&launch);
    display::prepare(&mut options)?;
    eframe::run_native("shadow-dimension", options, Box::new(|creation| Ok(create(&creation.egui_ctx, launch))))
        .map_err(|error| display::explain(&error))
}

pub fn create(ctx: &egui::Context, launch: Launch) -> Box<dyn eframe::App> {
    ctx.add_font_provider(Arc::new(SystemFonts::default()));
    Box::new(App::new(ctx, launch))
}

/// The shape of the game's view, so that it has no bars.
fn size_for_playing(game: &Game) -> [f32; 2] {
    const HEIGHT: f32 = 768.0;
    let view = game.view_size();
    [(HEIGHT * view.x as f32 / view.y as f32).min(WINDOW_SIZE[0]), HEIGHT]
}

pub fn window_options(launch: &Launch) -> eframe::NativeOptions {
    let window = WindowState::new(&launch.opening);
    let mut viewport = egui::ViewportBuilder::default()
        .with_title(&launch.package.game.title)
        .with_app_id("shadow-dimension")
        .with_inner_size(if window.game_only { size_for_playing(&launch.package.game) } else { WINDOW_SIZE })
        .with_min_inner_size(SMALLEST_WINDOW)
        .with_fullscreen(window.full_screen);
    let icon =
        Package::default_game().picture("icon").ok().and_then(|(_, png)| eframe::icon_data::from_png_bytes(&png).ok());
    if let Some(icon) = icon {
        viewport = viewport.with_icon(icon);
    }
    eframe::NativeOptions { viewport, system_font_fallback: false, ..Default::default() }
}
