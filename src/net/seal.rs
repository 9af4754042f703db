//! Encrypts each datagram by itself, and refuses any that is forged or has come before.

use snow::StatelessTransportState;

/// The first byte of each datagram.
pub mod mark {
    pub const HELLO: u8 = 1;
    pub const ANSWER: u8 = 2;
    /// It is all of its datagram. The host could not read a hello.
    pub const REFUSAL: u8 = 3;
    pub const SEALED: u8 = 4;
}

const TAG_BYTES: usize = 16;

pub struct Seal {
    cipher: StatelessTransportState,
    sent: u64,
    seen: Seen,
}

impl Seal {
    pub fn new(cipher: StatelessTransportState) -> Self {
        Self { cipher, sent: 0, seen: Seen::default() }
    }

    /// The mark, the datagram's number, which is its nonce, and the cipher text.
    pub fn close(&mut self, plain: &[u8]) -> Vec<u8> {
        self.sent += 1;
        let mut sealed = vec![0; plain.len() + TAG_BYTES];
        self.cipher.write_message(self.sent, plain, &mut sealed).expect("a packet is far below Noise's limit");
        [&[mark::SEALED][..], &self.sent.to_le_bytes(), &sealed].concat()
    }

    pub fn open(&mut self, datagram: &[u8]) -> Option<Vec<u8>> {
        let (number, sealed) = datagram.strip_prefix(&[mark::SEALED])?.split_first_chunk()?;
        let number = u64::from_le_bytes(*number);
        let mut plain = vec![0; sealed.len().checked_sub(TAG_BYTES)?];
        self.cipher.read_message(number, sealed, &mut plain).ok()?;
        self.seen.note(number).then_some(plain)
    }
}

/// The numbers that have come. Those that are more than 127 behind the newest count as seen.
#[derive(Default)]
struct Seen {
    newest: u64,
    /// Bit N is for the number that is N before the newest.
    recent: u128,
}

impl Seen {
    /// Says whether it is new.
    fn note(&mut self, number: u64) -> bool {
        let shifted = |bits: u128, by: u64| if by < u128::BITS.into() { bits << by } else { 0 };
        if number > self.newest {
            self.recent = shifted(self.recent, number - self.newest);
            self.newest = number;
        }
        let bit = shifted(1, self.newest - number);
        let is_new = bit & !self.recent != 0;
        self.recent |= bit;
        is_new
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_counts_once_in_any_order_until_it_is_too_old() {
        let mut seen = Seen::default();
        let numbers = [2, 1, 2, 1, 130, 3, 3, 2, u64::MAX, 131];
        assert_eq!(
            numbers.map(|number| seen.note(number)),
            [true, true, false, false, true, true, false, false, true, false]
        );
    }
}
