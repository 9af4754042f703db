//! What a guest needs to find a host and be let in: `ADDRESS:PORT/SECRET`.

use std::fmt;
use std::io::ErrorKind;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::str::FromStr;

use blake2::{Blake2s256, Digest};

use super::Ending;
use crate::platform::network::{self, Udp};
use crate::platform::random;

const USUAL_PORT: u16 = 47820;
/// 32 of them, so each is 5 bits. None looks like another.
const LETTERS: &[u8; 32] = b"abcdefghijkmnpqrstuvwxyz23456789";
const LONGEST_INVITE: usize = 400;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Secret(String);

impl Secret {
    pub fn fresh() -> Self {
        Self(random::bytes().iter().map(|&byte| char::from(LETTERS[usize::from(byte) % LETTERS.len()])).collect())
    }

    pub(super) fn key(&self) -> [u8; 32] {
        Blake2s256::digest(self.0.as_bytes()).into()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invite {
    /// An address or a name, with its port.
    pub place: String,
    pub secret: Secret,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("an invite is ADDRESS:PORT/SECRET, as the host's game shows it")]
pub struct NotAnInvite;

impl FromStr for Invite {
    type Err = NotAnInvite;

    /// It may have come through a chat, with its label, quotes or a full stop.
    fn from_str(text: &str) -> Result<Self, NotAnInvite> {
        let word = text.split_whitespace().find(|word| word.contains('/')).ok_or(NotAnInvite)?;
        let word = word.trim_matches(|letter: char| !letter.is_ascii_alphanumeric() && letter != '[');
        let (place, secret) = word.rsplit_once('/').ok_or(NotAnInvite)?;
        // Some chats make a link of it.
        let place = place.rsplit('/').next().unwrap_or(place);
        let (name, port) = place.rsplit_once(':').ok_or(NotAnInvite)?;
        let is_plain = word.len() <= LONGEST_INVITE && word.bytes().all(|byte| byte.is_ascii_graphic());
        if !is_plain || name.is_empty() || !port.parse::<u16>().is_ok_and(|port| port > 0) {
            return Err(NotAnInvite);
        }
        Ok(Self { place: place.into(), secret: Secret(secret.to_ascii_lowercase()) })
    }
}

impl fmt::Display for Invite {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.place, self.secret.0)
    }
}

impl Invite {
    /// A socket, and the host's address. Looking up a name can take a while.
    pub fn dial(&self) -> Result<(Udp, SocketAddr), Ending> {
        let host = network::look_up(&self.place).map_err(|_| Ending::NoSuchPlace(self.place.clone()))?;
        let socket = Udp::for_calling(host).map_err(|error| Ending::NoSocket(error.to_string()))?;
        Ok((socket, host))
    }
}

/// Where a host waits for a guest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Listening {
    pub address: IpAddr,
    /// `None` for the usual one, or any other if that is taken.
    pub port: Option<u16>,
}

impl Default for Listening {
    fn default() -> Self {
        Self { address: Ipv4Addr::UNSPECIFIED.into(), port: None }
    }
}

impl Listening {
    /// With an invite for each of its addresses, of which there is at least one.
    pub fn open(self) -> Result<(Udp, Vec<Invite>), Ending> {
        let address = SocketAddr::new(self.address, self.port.unwrap_or(USUAL_PORT));
        let opened = match Udp::listening_at(address) {
            Err(error) if error.kind() == ErrorKind::AddrInUse && self.port.is_none() => {
                Udp::listening_at(SocketAddr::new(self.address, 0))
            }
            other => other,
        };
        let socket = opened.map_err(|error| Ending::NoSocket(format!("{address}: {error}")))?;
        let secret = Secret::fresh();
        let invite = |address: SocketAddr| Invite { place: address.to_string(), secret: secret.clone() };
        let invites = socket.addresses().into_iter().map(invite).collect();
        Ok((socket, invites))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_invite_is_read_as_people_pass_it_on() {
        let plain = "192.168.1.7:47820/abc234";
        for text in [
            plain,
            "invite: 192.168.1.7:47820/abc234\r\n",
            "  “192.168.1.7:47820/ABC234”.",
            "`192.168.1.7:47820/abc234`",
            "http://192.168.1.7:47820/abc234",
        ] {
            assert_eq!(text.parse::<Invite>().unwrap().to_string(), plain);
        }
        for text in ["[::1]:9/abc", "home.example:9/abc"] {
            assert_eq!(text.parse::<Invite>().unwrap().to_string(), text);
        }
    }

    #[test]
    fn what_lacks_a_part_is_no_invite() {
        let long = format!("a:1/{}", "b".repeat(LONGEST_INVITE));
        for text in
            ["", "abc", "10.0.0.1:9", "10.0.0.1:9/", "10.0.0.1/abc", "a:0/b", "a:70000/b", "a\u{1b}b:1/c", &long]
        {
            assert_eq!(text.parse::<Invite>(), Err(NotAnInvite), "{text}");
        }
    }

    #[test]
    fn each_secret_is_new() {
        let [one, other] = [Secret::fresh(), Secret::fresh()];
        assert_eq!(one.0.len(), 32);
        assert_ne!(one.key(), other.key());
    }
}
