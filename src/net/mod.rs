//! Two players on two machines. `docs/online.md` is its manual.
//!
//! From the bottom up: `handshake` and `seal` make a private line, `post` and `link` carry letters and keys over it,
//! `rollback` guesses the other's keys until they come, and [`Together`] is all of that for one side.

mod checks;
mod ending;
mod handshake;
mod invite;
mod keys;
mod line;
mod link;
mod message;
mod post;
mod rollback;
mod scripted;
mod seal;
mod shared_run;
#[cfg(test)]
pub mod simulation;
#[cfg(test)]
mod tests;
mod together;
mod wire;

pub use ending::{Desync, Ending};
pub use invite::{Invite, Listening, Secret};
pub use message::{About, MOST_PARCEL_BYTES, Offer, Parcel, Wish};
pub use rollback::Guess;
#[cfg(test)]
#[allow(unused, reason = "the benchmark times it")]
pub use rollback::Rollback;
pub use scripted::{Scripted, Step};
pub use together::{Happening, Together};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The first player, whose game and campaign it is.
    Host,
    Guest,
}

impl Role {
    pub fn other(self) -> Self {
        if self == Self::Host { Self::Guest } else { Self::Host }
    }

    /// Their place among the world's players.
    fn index(self) -> usize {
        self as usize
    }
}
