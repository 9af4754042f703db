//! Datagrams to and from other machines.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs, UdpSocket};
use std::time::Duration;

use super::clock::Stopwatch;

/// More than any of ours. A longer one is cut, and so fails its check.
const MOST_DATAGRAM_BYTES: usize = 1500;

pub struct Datagram {
    pub bytes: Vec<u8>,
    pub from: SocketAddr,
}

/// It brings its own clock, so that a simulated one can run faster than real time.
pub trait Network: Send {
    fn now(&self) -> Duration;

    /// Any datagram may be lost, so a failure to send is no news.
    fn send(&mut self, bytes: &[u8], to: SocketAddr);

    /// It never waits.
    fn receive(&mut self) -> Option<Datagram>;
}

pub struct Udp {
    socket: UdpSocket,
    address: SocketAddr,
    opened: Stopwatch,
}

impl Udp {
    pub fn listening_at(address: SocketAddr) -> io::Result<Self> {
        let socket = UdpSocket::bind(address)?;
        socket.set_nonblocking(true)?;
        Ok(Self { address: socket.local_addr()?, socket, opened: Stopwatch::start() })
    }

    /// One for calling `host`. A call within this machine opens nothing to others.
    pub fn for_calling(host: SocketAddr) -> io::Result<Self> {
        let own: IpAddr = match host.ip() {
            IpAddr::V4(host) if host.is_loopback() => Ipv4Addr::LOCALHOST.into(),
            IpAddr::V6(host) if host.is_loopback() => Ipv6Addr::LOCALHOST.into(),
            IpAddr::V4(_) => Ipv4Addr::UNSPECIFIED.into(),
            IpAddr::V6(_) => Ipv6Addr::UNSPECIFIED.into(),
        };
        Self::listening_at(SocketAddr::new(own, 0))
    }

    /// Where others can reach it, the likeliest first. Never empty.
    pub fn addresses(&self) -> Vec<SocketAddr> {
        if !self.address.ip().is_unspecified() {
            return vec![self.address];
        }
        let mut own = addresses_like(self.address.ip());
        if own.is_empty() {
            own.push(if self.address.is_ipv4() { Ipv4Addr::LOCALHOST.into() } else { Ipv6Addr::LOCALHOST.into() });
        }
        own.into_iter().map(|ip| SocketAddr::new(ip, self.address.port())).collect()
    }
}

/// This machine's of the same family as `like`, the likeliest first.
#[cfg(not(target_arch = "wasm32"))]
fn addresses_like(like: IpAddr) -> Vec<IpAddr> {
    let mut interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    interfaces.retain(|interface| !interface.is_loopback() && !interface.is_link_local());
    interfaces.retain(|interface| interface.ip().is_ipv4() == like.is_ipv4());
    // Home networks are mostly 192.168.x.x, and the bridges of containers are not.
    interfaces.sort_by_key(|interface| (!interface.is_oper_up(), !is_home_network(interface.ip())));
    interfaces.iter().map(if_addrs::Interface::ip).collect()
}

#[cfg(target_arch = "wasm32")]
fn addresses_like(_: IpAddr) -> Vec<IpAddr> {
    Vec::new()
}

fn is_home_network(ip: IpAddr) -> bool {
    matches!(ip, IpAddr::V4(ip) if ip.octets().starts_with(&[192, 168]))
}

impl Network for Udp {
    fn now(&self) -> Duration {
        self.opened.elapsed()
    }

    fn send(&mut self, bytes: &[u8], to: SocketAddr) {
        let _ = self.socket.send_to(bytes, to);
    }

    fn receive(&mut self) -> Option<Datagram> {
        let mut buffer = [0; MOST_DATAGRAM_BYTES];
        match self.socket.recv_from(&mut buffer) {
            Ok((length, from)) => Some(Datagram { bytes: buffer[..length].into(), from }),
            Err(error) if error.kind() == ErrorKind::WouldBlock => None,
            // Windows reports a long datagram, or an earlier one that bounced, as an error. More may wait behind it.
            Err(_) => Some(Datagram { bytes: Vec::new(), from: self.address }),
        }
    }
}

/// Of `NAME:PORT`. For a name that is no number, it waits for the system's answer.
pub fn look_up(place: &str) -> io::Result<SocketAddr> {
    // A host listens on IPv4 unless told otherwise.
    let found = place.to_socket_addrs()?.min_by_key(SocketAddr::is_ipv6);
    found.ok_or_else(|| ErrorKind::NotFound.into())
}
