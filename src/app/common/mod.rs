//! What every part of the window uses. Nothing here knows of those parts.

pub mod command;
pub mod field;
pub mod fonts;
pub mod job;
pub mod keys;
pub mod notices;
pub mod open_game;
pub mod orbiting;
pub mod paint;
mod panel;
pub mod pictures;
pub mod plot;
pub mod sound;
pub mod theme;
pub mod thumbnail;
pub mod timer;
pub mod user;
pub mod watching;
pub mod widgets;

pub use command::Command;
pub use panel::{Mode, Panel};
