//! A private line that has been made: its packets, its ping, and whether the other side is still there.

use std::net::SocketAddr;
use std::time::Duration;

use super::message::{self, Letter, MOST_PARCEL_BYTES, MOST_RUN_BYTES, Packet, RunId};
use super::post::Post;
use super::seal::Seal;
use super::wire::KeysSent;
use super::{Ending, Role};
use crate::platform::network::Network;

const PING_INTERVAL: Duration = Duration::from_millis(200);
const LONGEST_SILENCE: Duration = Duration::from_secs(10);
/// Nobody waits for a goodbye's receipt, so it is said more than once.
const GOODBYES: usize = 3;

/// What has come over a line.
#[derive(Debug)]
pub enum Heard {
    Connected,
    Letter(Letter),
    Keys(RunId, KeysSent),
    Ended(Ending),
}

pub struct Link {
    seal: Seal,
    pub post: Post,
    other: Role,
    address: SocketAddr,
    last_heard: Duration,
    next_ping: Duration,
    /// The time there and back, smoothed.
    ping: Option<Duration>,
    pongs_due: Vec<u64>,
}

impl Link {
    pub fn new(seal: Seal, other: Role, address: SocketAddr, now: Duration) -> Self {
        let most_incoming_bytes = if other == Role::Host { MOST_PARCEL_BYTES } else { MOST_RUN_BYTES };
        let post = Post::new(most_incoming_bytes, now);
        Self { seal, post, other, address, last_heard: now, next_ping: now, ping: None, pongs_due: Vec::new() }
    }

    pub fn ping(&self) -> Option<Duration> {
        self.ping
    }

    pub fn silence(&self, now: Duration) -> Duration {
        now.saturating_sub(self.last_heard)
    }

    pub fn is_lost(&self, now: Duration) -> bool {
        self.silence(now) >= LONGEST_SILENCE
    }

    /// `None` for a datagram that is not from the other side, or has come before.
    pub fn open(&mut self, datagram: &[u8], from: SocketAddr) -> Option<Vec<u8>> {
        let plain = self.seal.open(datagram)?;
        // A router may give the guest another port. The host stays where the invite says.
        if self.other == Role::Guest {
            self.address = from;
        }
        Some(plain)
    }

    pub fn hear(&mut self, plain: &[u8], now: Duration) -> Result<Vec<Heard>, Ending> {
        self.last_heard = now;
        let other = self.other;
        let unusable = |cause| Ending::Unusable(other, cause);
        match postcard::from_bytes(plain).map_err(|_| unusable("a packet cannot be read".into()))? {
            Packet::Post(packet) => {
                let letters = self.post.receive(&packet).map_err(unusable)?;
                return Ok(letters.into_iter().map(Heard::Letter).collect());
            }
            Packet::Keys(run, keys) => return Ok(vec![Heard::Keys(run, keys)]),
            Packet::Ping(sent) => self.pongs_due.push(sent),
            Packet::Pong(sent) => {
                let taken = now.saturating_sub(Duration::from_millis(sent));
                self.ping = Some(self.ping.map_or(taken, |ping| (ping * 3 + taken) / 4));
            }
            Packet::Goodbye => return Err(Ending::Left(other)),
        }
        Ok(Vec::new())
    }

    pub fn send(&mut self, packet: &Packet, network: &mut dyn Network) {
        network.send(&self.seal.close(&message::to_bytes(packet)), self.address);
    }

    pub fn send_what_is_due(&mut self, network: &mut dyn Network) {
        let now = network.now();
        if now >= self.next_ping {
            self.next_ping = now + PING_INTERVAL;
            self.send(&Packet::Ping(now.as_millis() as u64), network);
        }
        for sent in std::mem::take(&mut self.pongs_due) {
            self.send(&Packet::Pong(sent), network);
        }
        for packet in self.post.packets_due(now) {
            self.send(&Packet::Post(packet), network);
        }
    }

    pub fn say_goodbye(mut self, network: &mut dyn Network) {
        for _ in 0..GOODBYES {
            self.send(&Packet::Goodbye, network);
        }
    }
}
