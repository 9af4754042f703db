//! What only a browser has. `res/web` is the other half of it.

pub mod page;
pub(super) mod slices;
pub mod speakers;
