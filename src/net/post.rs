//! Letters of any size that all arrive, in order. They go in pieces through a reliable channel of renet.

use std::collections::VecDeque;
use std::time::Duration;

use renet::{ChannelConfig, ConnectionConfig, RenetClient, SendType};

use super::message::{self, Letter};

const CHANNEL: u8 = 0;
/// With its headers, a piece fits the smallest datagram that IPv6 and VPNs carry whole.
const PIECE_BYTES: usize = 1100;
/// The first byte of a piece.
const MORE_FOLLOWS: u8 = 0;
const LAST_PIECE: u8 = 1;

const MOST_BYTES_ON_THE_WAY: usize = 256 << 10;
/// Of the pieces that wait behind a lost one.
const MOST_BYTES_HELD: usize = 8 << 20;
/// A larger burst would overflow the other side's socket.
const MOST_BYTES_AT_ONCE: u64 = 48 << 10;
const SENDING_INTERVAL: Duration = Duration::from_millis(30);
const RESENDING_INTERVAL: Duration = Duration::from_millis(300);

/// The first bytes of renet's packets for whole messages and for receipts. It trusts the numbers in its other kinds,
/// which we never send.
const KINDS_USED: [u8; 2] = [0, 4];

pub struct Post {
    channel: RenetClient,
    outgoing: VecDeque<Vec<u8>>,
    incoming: Vec<u8>,
    most_incoming_bytes: usize,
    last_sent: Duration,
}

impl Post {
    pub fn new(most_incoming_bytes: usize, now: Duration) -> Self {
        let holding = |max_memory_usage_bytes| {
            let send_type = SendType::ReliableOrdered { resend_time: RESENDING_INTERVAL };
            vec![ChannelConfig { channel_id: CHANNEL, max_memory_usage_bytes, send_type }]
        };
        // Each side is a client, which sends on the client's channels and receives on the server's.
        let mut channel = RenetClient::new(ConnectionConfig {
            available_bytes_per_tick: MOST_BYTES_AT_ONCE,
            client_channels_config: holding(MOST_BYTES_ON_THE_WAY),
            server_channels_config: holding(MOST_BYTES_HELD),
        });
        channel.set_connected();
        Self { channel, outgoing: VecDeque::new(), incoming: Vec::new(), most_incoming_bytes, last_sent: now }
    }

    pub fn send(&mut self, letter: &Letter) {
        let bytes = message::to_bytes(letter);
        let mut pieces = bytes.chunks(PIECE_BYTES).peekable();
        while let Some(piece) = pieces.next() {
            let mark = if pieces.peek().is_some() { MORE_FOLLOWS } else { LAST_PIECE };
            self.outgoing.push_back([&[mark], piece].concat());
        }
    }

    /// Whether all that was sent has arrived.
    pub fn is_delivered(&self) -> bool {
        self.outgoing.is_empty() && self.channel.channel_available_memory(CHANNEL) == MOST_BYTES_ON_THE_WAY
    }

    /// Of the letter that is on its way in.
    pub fn bytes_arrived(&self) -> usize {
        self.incoming.len()
    }

    pub fn packets_due(&mut self, now: Duration) -> Vec<Vec<u8>> {
        let waited = now.saturating_sub(self.last_sent);
        if waited < SENDING_INTERVAL {
            return Vec::new();
        }
        self.last_sent = now;
        while let Some(piece) = self.outgoing.pop_front_if(|piece| self.channel.can_send_message(CHANNEL, piece.len()))
        {
            self.channel.send_message(CHANNEL, piece);
        }
        self.channel.update(waited);
        self.channel.get_packets_to_send()
    }

    /// Gives the letters that this packet completes, or fails with what is wrong.
    pub fn receive(&mut self, packet: &[u8]) -> Result<Vec<Letter>, String> {
        if !packet.first().is_some_and(|kind| KINDS_USED.contains(kind)) {
            return Err("a packet is of an unknown kind".into());
        }
        self.channel.process_packet(packet);
        if let Some(reason) = self.channel.disconnect_reason() {
            return Err(reason.to_string());
        }
        let mut letters = Vec::new();
        while let Some(piece) = self.channel.receive_message(CHANNEL) {
            let (&mark, bytes) = piece.split_first().ok_or("a piece of a message is empty")?;
            self.incoming.extend(bytes);
            if self.incoming.len() > self.most_incoming_bytes + PIECE_BYTES {
                return Err(format!("a message is over the limit of {} MiB", self.most_incoming_bytes >> 20));
            }
            if mark == LAST_PIECE {
                let whole = std::mem::take(&mut self.incoming);
                letters.push(postcard::from_bytes(&whole).map_err(|_| "a message cannot be read")?);
            }
        }
        Ok(letters)
    }
}
