//! How a guest who knows the secret gets a private line: Noise's `NNpsk0`, which is a hello and an answer.
//!
//! The layout of those two never changes, so that any two releases can tell each other what they are.

use std::collections::VecDeque;
use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use snow::{Builder, HandshakeState};

use super::seal::{Seal, mark};
use super::{Ending, Secret};

const PATTERN: &str = "Noise_NNpsk0_25519_ChaChaPoly_BLAKE2s";
/// Raise it with any change to the messages, the recordings or the rules of a tick.
pub(super) const PROTOCOL: u32 = 3;
const MOST_HANDSHAKE_BYTES: usize = 256;
/// Hellos that have been answered, and not yet followed up. Only a recording of real ones could fill this.
const MOST_CALLERS: usize = 32;

const HELLO_INTERVAL: Duration = Duration::from_millis(200);
/// Long enough for the host to give up on an earlier line to the same guest.
const LONGEST_CALL: Duration = Duration::from_secs(12);
/// Anyone could forge a refusal, so the real answer gets this long to come after one.
const DOUBT: Duration = Duration::from_secs(2);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Release {
    pub(super) protocol: u32,
    pub(super) version: String,
}

impl Release {
    pub fn own() -> Self {
        Self { protocol: PROTOCOL, version: env!("CARGO_PKG_VERSION").into() }
    }
}

impl fmt::Display for Release {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, protocol {}", self.version.escape_debug(), self.protocol)
    }
}

#[derive(Serialize, Deserialize)]
struct Answer {
    release: Release,
    is_full: bool,
}

fn begin(secret: &Secret, build: fn(Builder) -> Result<HandshakeState, snow::Error>) -> HandshakeState {
    let key = secret.key();
    let builder = Builder::new(PATTERN.parse().expect("it is one of Noise's patterns"));
    builder.psk(0, &key).and_then(build).expect("the pattern's parts are built in")
}

fn write(state: &mut HandshakeState, mark: u8, payload: &impl Serialize) -> Option<Vec<u8>> {
    let mut message = [0; MOST_HANDSHAKE_BYTES];
    let length = state.write_message(&postcard::to_stdvec(payload).ok()?, &mut message).ok()?;
    Some([&[mark], &message[..length]].concat())
}

/// A failure leaves `state` as it was.
fn read<T: for<'a> Deserialize<'a>>(state: &mut HandshakeState, message: &[u8]) -> Option<T> {
    let mut payload = [0; MOST_HANDSHAKE_BYTES];
    let length = state.read_message(message.get(1..)?, &mut payload).ok()?;
    postcard::from_bytes(&payload[..length]).ok()
}

/// The host's side.
pub struct Door {
    secret: Secret,
    callers: VecDeque<Caller>,
}

struct Caller {
    hello: Vec<u8>,
    answer: Vec<u8>,
    seal: Seal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seat {
    Free,
    Taken,
    /// The guest has fallen silent. The caller may be that guest again, so they are left to keep calling.
    InDoubt,
}

impl Door {
    pub fn new(secret: Secret) -> Self {
        Self { secret, callers: VecDeque::new() }
    }

    /// What to send back. A hello alone lets nobody in, since it could be a copy of an old one.
    pub fn answer(&mut self, hello: &[u8], seat: Seat) -> Option<Vec<u8>> {
        if let Some(caller) = self.callers.iter().find(|caller| caller.hello == hello && seat == Seat::Free) {
            return Some(caller.answer.clone());
        }
        let mut state = begin(&self.secret, |builder| builder.build_responder());
        let Some(theirs) = read::<Release>(&mut state, hello) else { return Some(vec![mark::REFUSAL]) };
        if seat == Seat::InDoubt {
            return None;
        }
        let answer = Answer { release: Release::own(), is_full: seat == Seat::Taken };
        let answer = write(&mut state, mark::ANSWER, &answer)?;
        if seat == Seat::Free && theirs.protocol == PROTOCOL {
            if self.callers.len() == MOST_CALLERS {
                self.callers.pop_front();
            }
            let seal = Seal::new(state.into_stateless_transport_mode().ok()?);
            self.callers.push_back(Caller { hello: hello.into(), answer: answer.clone(), seal });
        }
        Some(answer)
    }

    /// The seal of the caller who sent this datagram, which proves that they are there now, and what was in it.
    pub fn admit(&mut self, datagram: &[u8]) -> Option<(Seal, Vec<u8>)> {
        let mut callers = self.callers.iter_mut().enumerate();
        let (index, plain) = callers.find_map(|(index, caller)| Some((index, caller.seal.open(datagram)?)))?;
        let seal = self.callers.remove(index)?.seal;
        self.callers.clear();
        Some((seal, plain))
    }
}

/// The guest's side.
pub struct Call {
    /// `None` once it has been answered.
    state: Option<HandshakeState>,
    hello: Vec<u8>,
    began: Duration,
    next_hello: Duration,
    first_refusal: Option<Duration>,
}

impl Call {
    pub fn new(secret: &Secret, release: &Release, now: Duration) -> Self {
        let mut state = begin(secret, |builder| builder.build_initiator());
        let hello = write(&mut state, mark::HELLO, release).expect("a release's name is short");
        Self { state: Some(state), hello, began: now, next_hello: now, first_refusal: None }
    }

    /// The hello, whenever it is time to send it again.
    pub fn hello(&mut self, now: Duration) -> Option<&[u8]> {
        if now < self.next_hello {
            return None;
        }
        self.next_hello = now + HELLO_INTERVAL;
        Some(&self.hello)
    }

    /// `None` while the call goes on.
    pub fn hear(&mut self, datagram: &[u8], now: Duration) -> Option<Result<Seal, Ending>> {
        if datagram == [mark::REFUSAL] {
            self.first_refusal.get_or_insert(now);
        }
        if datagram.first() != Some(&mark::ANSWER) {
            return None;
        }
        let Answer { release, is_full } = read(self.state.as_mut()?, datagram)?;
        if release.protocol != PROTOCOL {
            return Some(Err(Ending::OtherRelease(release)));
        }
        if is_full {
            return Some(Err(Ending::Full));
        }
        Some(Ok(Seal::new(self.state.take()?.into_stateless_transport_mode().ok()?)))
    }

    pub fn failure(&self, now: Duration) -> Option<Ending> {
        if self.first_refusal.is_some_and(|first| now >= first + DOUBT) {
            return Some(Ending::WrongSecret);
        }
        (now >= self.began + LONGEST_CALL).then_some(Ending::NoAnswer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::Edition;

    const NOW: Duration = Duration::ZERO;

    #[test]
    fn new_rules_get_a_new_protocol() {
        assert_eq!((PROTOCOL, Edition::default()), (3, Edition::Second));
    }

    #[test]
    fn a_caller_of_another_release_is_told_the_hosts_and_is_not_let_in() {
        let secret = Secret::fresh();
        let mut door = Door::new(secret.clone());
        let mut call = Call::new(&secret, &Release { protocol: PROTOCOL + 1, version: "9.0.0".into() }, NOW);
        let answer = door.answer(call.hello(NOW).unwrap(), Seat::Free).unwrap();
        assert_eq!(read::<Answer>(call.state.as_mut().unwrap(), &answer).unwrap().release, Release::own());
        assert!(door.callers.is_empty());
    }

    #[test]
    fn a_host_of_another_release_is_named() {
        let secret = Secret::fresh();
        let mut call = Call::new(&secret, &Release::own(), NOW);
        let mut host = begin(&secret, |builder| builder.build_responder());
        read::<Release>(&mut host, call.hello(NOW).unwrap()).unwrap();
        let release = Release { protocol: 7, version: "9.0.0".into() };
        let answer = write(&mut host, mark::ANSWER, &Answer { release, is_full: false }).unwrap();
        let Some(Err(ending)) = call.hear(&answer, NOW) else { panic!("the call went on") };
        assert!(ending.describe(&crate::testing::WORDS).contains("9.0.0, protocol 7"));
    }

    #[test]
    fn a_forged_answer_or_refusal_does_not_spoil_the_call() {
        let secret = Secret::fresh();
        let mut door = Door::new(secret.clone());
        let mut call = Call::new(&secret, &Release::own(), NOW);
        let answer = door.answer(call.hello(NOW).unwrap(), Seat::Free).unwrap();
        let mut forged = answer.clone();
        forged[5] ^= 1;
        assert!(call.hear(&forged, NOW).is_none());
        assert!(call.hear(&[mark::REFUSAL], NOW).is_none());
        let mut seal = call.hear(&answer, NOW).unwrap().unwrap();
        let datagram = seal.close(b"in plain words");
        assert!(!datagram.windows(5).any(|bytes| bytes == b"plain"));
        assert_eq!(door.admit(&datagram).unwrap().1, b"in plain words");
    }

    #[test]
    fn callers_who_never_follow_up_cost_bounded_memory() {
        let secret = Secret::fresh();
        let mut door = Door::new(secret.clone());
        for _ in 0..MOST_CALLERS + 3 {
            door.answer(Call::new(&secret, &Release::own(), NOW).hello(NOW).unwrap(), Seat::Free);
        }
        assert_eq!(door.callers.len(), MOST_CALLERS);
    }
}
