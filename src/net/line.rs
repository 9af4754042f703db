//! One side's socket. It makes a link, and for a host another when that has ended.

use std::net::SocketAddr;
use std::time::Duration;

use super::handshake::{Call, Door, Release, Seat};
use super::link::{Heard, Link};
use super::message::{Letter, Packet};
use super::seal::mark;
use super::{Ending, Role, Secret};
use crate::platform::network::{Datagram, Network};

/// A flood of junk cannot hold a frame up for longer than this many take.
const MOST_DATAGRAMS_AT_ONCE: usize = 1000;
const SILENCE_OF_DOUBT: Duration = Duration::from_millis(500);

enum Approach {
    Door(Door),
    Call(Box<Call>, SocketAddr),
    /// A guest calls once.
    Over,
}

pub struct Line {
    network: Box<dyn Network>,
    approach: Approach,
    link: Option<Link>,
    other: Role,
}

impl Line {
    pub fn of_host(network: Box<dyn Network>, secret: Secret) -> Self {
        Self { network, approach: Approach::Door(Door::new(secret)), link: None, other: Role::Guest }
    }

    pub fn of_guest(network: Box<dyn Network>, host: SocketAddr, secret: &Secret) -> Self {
        let call = Call::new(secret, &Release::own(), network.now());
        Self { network, approach: Approach::Call(call.into(), host), link: None, other: Role::Host }
    }

    pub fn now(&self) -> Duration {
        self.network.now()
    }

    pub fn link(&self) -> Option<&Link> {
        self.link.as_ref()
    }

    /// An ending comes last, and leaves no link.
    pub fn listen(&mut self) -> Vec<Heard> {
        let mut heard = Vec::new();
        if let Err(ending) = self.take_in(&mut heard) {
            self.hang_up();
            heard.push(Heard::Ended(ending));
        }
        heard
    }

    fn take_in(&mut self, heard: &mut Vec<Heard>) -> Result<(), Ending> {
        let now = self.now();
        for _ in 0..MOST_DATAGRAMS_AT_ONCE {
            let Some(datagram) = self.network.receive() else { break };
            let had_link = self.link.is_some();
            let plain = self.open(datagram, now)?;
            let Some(link) = &mut self.link else { continue };
            if !had_link {
                heard.push(Heard::Connected);
            }
            if let Some(plain) = plain {
                heard.extend(link.hear(&plain, now)?);
            }
        }
        match (&self.link, &self.approach) {
            (Some(link), _) if link.is_lost(now) => Err(Ending::Lost(self.other)),
            (None, Approach::Call(call, _)) => call.failure(now).map_or(Ok(()), Err),
            _ => Ok(()),
        }
    }

    /// What the other side has sealed in it. Anything else belongs to the handshake, or is junk.
    fn open(&mut self, Datagram { bytes, from }: Datagram, now: Duration) -> Result<Option<Vec<u8>>, Ending> {
        match (&mut self.approach, &mut self.link) {
            (Approach::Door(door), link) if bytes.first() == Some(&mark::HELLO) => {
                let seat = match link {
                    None => Seat::Free,
                    Some(link) if link.silence(now) < SILENCE_OF_DOUBT => Seat::Taken,
                    Some(_) => Seat::InDoubt,
                };
                if let Some(answer) = door.answer(&bytes, seat) {
                    self.network.send(&answer, from);
                }
            }
            (_, Some(link)) => return Ok(link.open(&bytes, from)),
            (Approach::Door(door), None) => {
                if let Some((seal, plain)) = door.admit(&bytes) {
                    self.link = Some(Link::new(seal, self.other, from, now));
                    return Ok(Some(plain));
                }
            }
            (Approach::Call(call, host), None) => {
                if let Some(seal) = call.hear(&bytes, now).transpose()? {
                    self.link = Some(Link::new(seal, self.other, *host, now));
                    self.approach = Approach::Over;
                }
            }
            (Approach::Over, None) => {}
        }
        Ok(None)
    }

    pub fn post(&mut self, letter: &Letter) {
        if let Some(link) = &mut self.link {
            link.post.send(letter);
        }
    }

    pub fn send(&mut self, packet: &Packet) {
        if let Some(link) = &mut self.link {
            link.send(packet, &mut *self.network);
        }
    }

    pub fn send_what_is_due(&mut self) {
        if let Some(link) = &mut self.link {
            link.send_what_is_due(&mut *self.network);
        } else if let Approach::Call(call, host) = &mut self.approach
            && let Some(hello) = call.hello(self.network.now())
        {
            self.network.send(hello, *host);
        }
    }

    /// A host goes on listening.
    pub fn hang_up(&mut self) {
        if let Some(link) = self.link.take() {
            link.say_goodbye(&mut *self.network);
        }
        if self.other == Role::Host {
            self.approach = Approach::Over;
        }
    }
}

impl Drop for Line {
    fn drop(&mut self) {
        self.hang_up();
    }
}
