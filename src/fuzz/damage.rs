//! Changes to a file that mostly keep its syntax, so that they reach the code behind the parser.

use std::ops::Range;

use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;

/// The edges of every type and limit that a format has.
const NUMBERS: &[&str] = &[
    "0",
    "1",
    "2",
    "3",
    "-1",
    "0.001",
    "0.5",
    "10",
    "60",
    "64",
    "100",
    "255",
    "256",
    "4096",
    "30000",
    "-30000",
    "65535",
    "10000000",
    "-10000000",
    "2147483647",
    "4294967295",
    "18446744073709551615",
    "1e38",
    "1e308",
    "nan",
];
const SCRAPS: &[&str] = &[
    "\"", ",", ";", "\t", "\n", "\r", "\0", "#", "=", "*", "+", "~", "[", "{", "}", "null", "\\", "\u{FEFF}", "小",
    "../",
];

pub fn damaged(samples: &[Vec<u8>], random: &mut ChaCha8Rng) -> Vec<u8> {
    let mut bytes = samples.choose(random).unwrap().clone();
    for _ in 0..*[1, 1, 2, 3, 8].choose(random).unwrap() {
        let other = samples.choose(random).unwrap();
        let at = random.random_range(0..=bytes.len());
        let is_in_number = |byte: &u8| byte.is_ascii_digit() || *byte == b'.';
        let is_in_line = |byte: &u8| *byte != b'\n';
        let (span, new) = match random.random_range(0..16) {
            0..8 => (any_run(&bytes, is_in_number, random), NUMBERS.choose(random).unwrap().as_bytes()),
            8 | 9 => (
                any_run(&bytes, u8::is_ascii_alphabetic, random),
                &other[any_run(other, u8::is_ascii_alphabetic, random)],
            ),
            10 | 11 => (any_run(&bytes, is_in_line, random), &other[any_run(other, is_in_line, random)]),
            12 => (any_run(&bytes, is_in_line, random), &[][..]),
            13 => (at..at, SCRAPS.choose(random).unwrap().as_bytes()),
            14 => (at..bytes.len().min(at + 1), &[random.random::<u8>()][..]),
            _ => (at..bytes.len().min(at + random.random_range(0..2000)), &[][..]),
        };
        bytes.splice(span, new.iter().copied());
    }
    bytes
}

/// One of the stretches of bytes that `belongs` holds for, outside any Base64, of which a file can be nearly all.
fn any_run(bytes: &[u8], belongs: impl Fn(&u8) -> bool, random: &mut ChaCha8Rng) -> Range<usize> {
    let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || b"+/".contains(byte);
    let mut runs = Vec::new();
    let mut end = 0;
    for run in bytes.chunk_by(|a, b| belongs(a) == belongs(b)) {
        let span = end..end + run.len();
        let is_in_base64 = bytes.get(span.start..span.start + 30).is_some_and(|next| next.iter().all(is_word));
        end = span.end;
        runs.extend((belongs(&run[0]) && !is_in_base64).then_some(span));
    }
    runs.choose(random).cloned().unwrap_or(0..0)
}
