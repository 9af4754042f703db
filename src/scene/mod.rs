//! A world or a screen as a list of things to draw, and that list as a picture. Never changes a world.

mod animation;
mod art;
#[cfg(test)]
mod art_tests;
mod backdrop;
mod corrections;
pub mod diorama;
mod entities;
mod feel;
mod figure;
mod flat;
mod ghost;
mod hud;
mod illustration;
mod item;
mod level_map;
mod look;
mod map;
mod ordered;
mod overlay;
mod particles;
mod placards;
mod portraits;
mod posing;
mod props;
mod raster;
mod screens;
mod signs;
mod sink;
mod speech;
mod strips;
#[cfg(test)]
mod tests;
mod tile_set;
mod tiling;
mod viewpoint;
mod world;

pub use animation::export_gif;
pub use art::{Art, PictureId, decode_png, pixels_in_png, size_of_picture};
pub use corrections::Corrections;
pub use entities::Marks;
pub use hud::{health_colour, health_percent};
pub use item::{Align, Area, Colour, Item, Scene, Spot, Stamp, Text};
pub use level_map::{LevelMap, Stop};
pub use overlay::{Overlay, Overlays};
pub use portraits::Portrait;
pub use raster::{png, rasterise};
pub use screens::Screen;
pub use strips::in_strips;
pub use viewpoint::{Dimensions, Viewpoint};
pub use world::Moment;
