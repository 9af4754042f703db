//! The world, the input that advances it, and the tick. No clock, no file, no drawing, and no kind by name.
//!
//! `above` and `side` each move the players in their own way, and call on the `rules` that they share.

mod above;
mod actor;
mod checksum;
mod co_op;
mod entity;
mod event;
mod footing;
mod input;
mod links;
mod motion;
mod plan;
mod poke;
mod quantity;
mod queries;
mod refusal;
mod retune;
mod rolls;
mod rules;
mod script;
mod script_edits;
#[cfg(test)]
mod script_tests;
mod side;
mod solids;
mod state;
mod step;
mod terrain;
#[cfg(test)]
mod tests;
mod timescale;
mod track;
mod world;

pub use above::Corner;
pub use actor::{Actor, Stance};
pub use checksum::Checksum;
pub use entity::{Entity, EntityId, Who};
pub use event::{Event, Hit};
pub use input::{Controls, Edition, Input};
pub use poke::{Change, Poke};
pub use quantity::{Quantity, Unit};
pub use refusal::{Refusal, Why};
pub use rolls::Seed;
pub use rules::damage::graze;
pub use rules::spin::beads;
pub use rules::standing_at;
pub use script::Script;
pub use script_edits::{Key, Press};
pub use side::jump_arc;
pub use state::{Arrival, Carried, LevelState, MAP_SIDE};
pub use step::{apply_pokes, step};
pub use terrain::{Mover, Obstacle};
pub use timescale::Timescale;
pub use track::Track;
pub use world::{Outcome, World};
