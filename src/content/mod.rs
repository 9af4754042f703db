//! Games, kinds and levels: parsing, writing and problems. Works on bytes and text, never on files.

mod action;
mod advice;
mod animation;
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
mod link_checks;
mod links;
pub mod numbers;
mod part_table;
mod parts;
mod phrase;
mod pictures;
mod pins;
mod problem;
pub mod sheet;
mod text;
mod view;

pub use action::{Action, Actions};
pub use advice::advice;
pub use animation::{Animation, Pose};
pub use encoding::decode_text;
pub use game::{Game, Setting};
pub use kind::{Kind, KindId};
pub use language::{Language, Words};
pub use level::{Goal, Level, Marker, Placement};
pub use links::{Name, Target};
pub use part_table::Part;
pub use parts::{Blocks, Jump, Linked, Patterns, Run, Switch, Touch};
pub use phrase::Phrase;
pub use pictures::Pictures;
pub use pins::{Moves, Pin, PinKey, Pins};
pub use problem::{Problem, Severity};
pub use text::{count, harmless, is_obeyed, quoted};
pub use view::{Endless, SideView, TopView, View};
