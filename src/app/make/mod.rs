//! The panels that change the game itself: its kinds, and its setup.

mod boxes;
mod form;
mod gallery;
mod header;
pub mod kinds;
mod phases;
mod poses;
pub mod setup;
mod shelf;

pub use shelf::Shelf;
