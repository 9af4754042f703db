//! Stands between GGRS and the link.
//!
//! GGRS trusts its peer, and panics on numbers that no honest one sends. So only keys and receipts cross the link, in
//! a form of ours that is checked, and GGRS's messages are made from those here. The link has a handshake, a ping and
//! a time limit already, so GGRS's own are answered on the spot or dropped.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use ggrs::Frame;
use serde::{Deserialize, Serialize};

use super::keys::Keys;
use super::message::to_bytes;

/// The most ticks that a side plays on guesses.
pub const MOST_GUESSED: Frame = 16;
/// GGRS gives each peer a number, which must not be 0.
const PEER_NUMBER: u16 = 1;
/// In GGRS's list of keys, each tick's begin with their length.
const LENGTH_OF_KEYS: [u8; 2] = (Keys::BYTES as u16).to_le_bytes();

/// All of a side's keys for which it has no receipt yet, and its receipt for the other's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct KeysSent {
    pub first: Frame,
    /// For each tick from `first`, the bits that differ from the tick before.
    pub changes: Vec<u32>,
    pub received: Frame,
}

impl KeysSent {
    fn last(&self) -> i64 {
        i64::from(self.first) + self.changes.len() as i64 - 1
    }

    /// How far the sender has played past the keys that it has from us.
    pub fn lead(&self) -> i64 {
        self.last() - i64::from(self.received)
    }

    /// Whether a side that keeps to the rules could have sent it, to one that has played so many ticks.
    fn is_possible(&self, played: Frame) -> bool {
        self.first >= 0 && (ggrs::NULL_FRAME..played).contains(&self.received) && self.lead() <= MOST_GUESSED.into()
    }
}

/// The part of GGRS's messages that we use, laid out as it has them.
#[derive(Serialize, Deserialize)]
struct Message {
    peer_number: u16,
    body: Body,
}

#[derive(Serialize, Deserialize)]
enum Body {
    SyncRequest(u32),
    SyncReply(u32),
    Input { players: Vec<(bool, Frame)>, is_leaving: bool, first: Frame, received: Frame, packed_changes: Vec<u8> },
    InputAck(Frame),
}

/// GGRS owns one copy as its socket.
#[derive(Clone)]
pub struct Wire(Arc<Mutex<Ends>>);

struct Ends {
    to_ggrs: Vec<Body>,
    own: KeysSent,
}

impl Wire {
    pub fn new() -> Self {
        let own = KeysSent { first: 0, changes: Vec::new(), received: ggrs::NULL_FRAME };
        Self(Arc::new(Mutex::new(Ends { to_ggrs: Vec::new(), own })))
    }

    fn ends(&self) -> MutexGuard<'_, Ends> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// What the other side should be told now.
    pub fn own_keys(&self) -> KeysSent {
        self.ends().own.clone()
    }

    pub fn take_in(&self, keys: &KeysSent, played: Frame) -> Result<(), String> {
        if !keys.is_possible(played) {
            return Err("its keys are for ticks that it cannot have reached".into());
        }
        let &KeysSent { first, received, .. } = keys;
        let body = if keys.changes.is_empty() {
            Body::InputAck(received)
        } else {
            let listed = keys.changes.iter().flat_map(|change| [&LENGTH_OF_KEYS[..], &change.to_le_bytes()].concat());
            let packed_changes = bitfield_rle::encode(listed.collect::<Vec<u8>>());
            let players = vec![(false, ggrs::NULL_FRAME); 2];
            Body::Input { players, is_leaving: false, first, received, packed_changes }
        };
        self.ends().to_ggrs.push(body);
        Ok(())
    }
}

impl ggrs::NonBlockingSocket<()> for Wire {
    fn send_to(&mut self, message: &ggrs::Message, _: &()) {
        let Ok(Message { body, .. }) = postcard::from_bytes(&to_bytes(message)) else { return };
        let mut ends = self.ends();
        match body {
            Body::SyncRequest(number) => ends.to_ggrs.push(Body::SyncReply(number)),
            Body::SyncReply(_) => {}
            Body::Input { first, received, packed_changes, .. } => {
                let listed = bitfield_rle::decode(packed_changes).expect("GGRS has just packed them");
                let changes = listed.as_chunks().0.iter().map(|&[_, _, a, b, c, d]| u32::from_le_bytes([a, b, c, d]));
                ends.own = KeysSent { first, changes: changes.collect(), received };
            }
            Body::InputAck(received) => ends.own.received = received,
        }
    }

    fn receive_all_messages(&mut self) -> Vec<((), ggrs::Message)> {
        let as_its_own = |body| {
            let bytes = to_bytes(&Message { peer_number: PEER_NUMBER, body });
            ((), postcard::from_bytes(&bytes).expect("the layouts are the same"))
        };
        self.ends().to_ggrs.drain(..).map(as_its_own).collect()
    }
}
