//! The world, the input that advances it, and the tick. No clock, no file, no drawing, and no kind by name.

mod above;
mod actor;
mod blow;
mod checksum;
mod co_op;
mod entity;
mod event;
mod fire;
mod footing;
mod input;
mod poke;
mod queries;
mod retune;
mod rolls;
mod script;
mod side;
mod step;
mod terrain;
#[cfg(test)]
mod tests;
mod timescale;
mod world;

pub use actor::{Actor, Stance};
pub use checksum::Checksum;
pub use entity::{Entity, EntityId, Who};
pub use event::{Event, Hit};
pub use fire::Corner;
pub use input::{Controls, Edition, Input};
pub use poke::{Change, Poke};
pub use rolls::Seed;
pub use script::Script;
pub use side::{Carried, MAP_SIDE, jump_arc, standing_at};
pub use step::{apply_pokes, step};
pub use terrain::{Mover, Obstacle};
pub use timescale::Timescale;
pub use world::{Outcome, World};
