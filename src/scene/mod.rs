//! A world or a screen as a list of things to draw, and that list as a picture. Never changes a world.

mod animation;
mod art;
mod entities;
mod exploring;
mod feel;
mod item;
mod overlay;
mod raster;
mod screens;
mod side_view;
#[cfg(test)]
mod tests;
mod world;

pub use animation::export_gif;
pub use art::{Art, PictureId, decode_png, pixels_in_png};
pub use entities::Marks;
pub use item::{Align, Area, Colour, Item, Scene, Spot, Stamp, Text};
pub use overlay::{Overlay, Overlays};
pub use raster::{png, rasterise};
pub use screens::Screen;
pub use world::{Moment, health_colour, health_percent};
