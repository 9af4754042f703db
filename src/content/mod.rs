//! Games, kinds and levels: parsing, writing and problems. Works on bytes and text, never on files.

mod action;
pub mod definition;
mod game;
mod game_checks;
mod kind;
mod language;
mod level;
mod level_checks;
mod phrase;
mod pins;
mod problem;
pub mod sheet;
mod side_view;

pub use action::{Action, Actions};
pub use game::{Game, Setting};
pub use kind::{Blocks, Kind, KindId, Pictures};
pub use language::{Language, Words};
pub use level::{Goal, Level, Marker, Placement};
pub use phrase::Phrase;
pub use pins::{Moves, Pin, PinKey, Pins};
pub use problem::{Problem, Severity, count, quoted};
pub use side_view::{Endless, Patterns, Pose, SideView};
