//! All that the two sides say to each other, once their line is private.

use blake2::{Blake2s256, Digest};
use serde::{Deserialize, Serialize};

use super::checks::Check;
use super::wire::KeysSent;
use crate::geom::Tick;
use crate::profile::Course;
use crate::timeline::Recording;

/// Of a game with its pictures and sounds.
pub const MOST_PARCEL_BYTES: usize = 128 << 20;
/// Of a run's recording, which holds its level.
pub const MOST_RUN_BYTES: usize = 32 << 20;

/// What one datagram holds. It may be lost, or come late.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Packet {
    /// A part of the letters' traffic.
    Post(Vec<u8>),
    Keys(RunId, KeysSent),
    /// With the sender's clock in milliseconds, which comes back in the pong.
    Ping(u64),
    Pong(u64),
    Goodbye,
}

/// Letters all arrive, and in order.
#[derive(Debug, Serialize, Deserialize)]
pub enum Letter {
    /// The host's first. The guest answers with `SendGame`, or with `Seated` if it needs none.
    Offer(Offer),
    SendGame,
    Game(Vec<u8>),
    Seated,
    /// From the host: a run to go on with from its last tick. The guest answers with `Ready`.
    Run(RunId, About, PackedRun),
    /// From the host, whose level cannot be played.
    NoRun,
    Ready(RunId),
    /// From the host: the ticks begin.
    Go(RunId),
    Wish(RunId, Wish),
    /// Whether the sender has paused.
    Pause(bool),
    Check(RunId, Check),
    /// The sender's run, after a desync by this tick.
    Evidence(Tick, PackedRun),
}

/// Counts the runs that a host has shared, so that what is late for one is not taken for the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct RunId(pub u32);

/// What a guest must know of a run besides its recording.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct About {
    /// A single level has only its name, and not its path.
    pub course: Course,
    pub level: u32,
    pub room: Option<String>,
    pub is_at_start_screen: bool,
    pub was_helped: bool,
    /// Where the host's key script runs out, if it has one.
    pub last_tick: Option<Tick>,
}

/// The host leads the campaign, so the guest asks for these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Wish {
    /// The key that leads on from a screen.
    Start,
    Restart,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Offer {
    /// Of the game's parcel.
    pub digest: [u8; 32],
    pub bytes: u64,
}

/// A game's files in one piece. `store` packs and unpacks it.
#[derive(Clone, Debug, Default)]
pub struct Parcel(pub Vec<u8>);

impl Parcel {
    pub fn offer(&self) -> Offer {
        Offer { digest: Blake2s256::digest(&self.0).into(), bytes: self.0.len() as u64 }
    }
}

/// A recording's file, deflated.
#[derive(Debug, Serialize, Deserialize)]
pub struct PackedRun(Vec<u8>);

impl PackedRun {
    pub fn of(recording: &Recording) -> Self {
        Self(miniz_oxide::deflate::compress_to_vec(&recording.to_bytes(), 3))
    }

    /// It is checked as a recording from a file is.
    pub fn unpack(&self) -> Result<Recording, String> {
        let bytes = miniz_oxide::inflate::decompress_to_vec_with_limit(&self.0, MOST_RUN_BYTES)
            .map_err(|_| format!("the run is damaged, or over the limit of {} MiB", MOST_RUN_BYTES >> 20))?;
        Recording::from_bytes(&bytes).map_err(|error| error.to_string())
    }
}

pub fn to_bytes(message: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(message).expect("every path in a message is text")
}
