//! Games, kinds and levels: parsing, writing and problems. Works on bytes and text, never on files.

mod action;
pub mod definition;
#[cfg(test)]
mod definition_tests;
mod encoding;
mod flaw;
mod game;
mod game_checks;
mod kind;
mod language;
mod level;
mod level_checks;
mod phrase;
mod pictures;
mod pins;
mod problem;
pub mod sheet;
mod side_view;
mod text;

pub use action::{Action, Actions};
pub use encoding::decode_text;
pub use game::{Game, Setting};
pub use kind::{Blocks, Kind, KindId};
pub use language::{Language, Words};
pub use level::{Goal, Level, Marker, Placement};
pub use phrase::Phrase;
pub use pictures::Pictures;
pub use pins::{Moves, Pin, PinKey, Pins};
pub use problem::{Problem, Severity};
pub use side_view::{Endless, Patterns, Pose, SideView};
pub use text::{count, harmless, is_obeyed, quoted};
