//! Making a game with forms: what each field may hold, and changes to the text of `game.toml` that keep its comments.

mod change;
mod field;
mod game_fields;
mod kinds;
mod levels;
mod part_fields;
mod rename;
mod rewrite;
mod roles;
mod scale;
mod second_player;
#[cfg(test)]
mod tests;

pub use change::{Change, Path};
pub use field::{Field, Shape};
pub use game_fields::{Group, KIND_FIELDS, PHASE_FIELDS, SETTING_FIELDS, SHEET_FIELDS, STAGE_FIELDS};
pub use kinds::{Proportions, kind_name_like};
pub use levels::{LevelList, file_name_for, stem_of};
pub use rename::{Named, Rename};
pub use roles::Role;
