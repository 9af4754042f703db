//! A network for tests and benchmarks, with its own clock and seeded faults.

use std::collections::BTreeMap;
use std::net::{Ipv4Addr, SocketAddr};
use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::{Parcel, Scripted, Secret, Together};
use crate::platform::network::{Datagram, Network};
use crate::sim::Script;
use crate::timeline::{Start, Timeline};

pub const FRAME: Duration = Duration::from_nanos(16_666_667);
pub const HOST: SocketAddr = address(1);
pub const GUEST: SocketAddr = address(2);
pub const STRANGER: SocketAddr = address(3);

const fn address(port: u16) -> SocketAddr {
    SocketAddr::new(std::net::IpAddr::V4(Ipv4Addr::LOCALHOST), port)
}

#[derive(Clone, Debug, Default)]
pub struct Faults {
    pub round_trip: Duration,
    /// Each datagram is late by up to this much more, which reorders them.
    pub jitter: Duration,
    pub loss: f64,
    pub duplication: f64,
    pub outage: Range<Duration>,
}

pub struct Air {
    pub now: Duration,
    pub faults: Faults,
    rng: ChaCha8Rng,
    /// By where and when each arrives. The number keeps them apart.
    on_the_way: BTreeMap<(SocketAddr, Duration, usize), Datagram>,
    /// Every datagram, with its sender.
    pub sent: Vec<(SocketAddr, Vec<u8>)>,
}

#[derive(Clone)]
pub struct Simulation(Arc<Mutex<Air>>);

impl Simulation {
    pub fn new(faults: Faults, seed: u64) -> Self {
        let rng = ChaCha8Rng::seed_from_u64(seed);
        let air = Air { now: Duration::ZERO, faults, rng, on_the_way: BTreeMap::new(), sent: Vec::new() };
        Self(Arc::new(Mutex::new(air)))
    }

    pub fn air(&self) -> MutexGuard<'_, Air> {
        self.0.lock().unwrap()
    }

    pub fn now(&self) -> Duration {
        self.air().now
    }

    pub fn pass_a_frame(&self) {
        self.air().now += FRAME;
    }

    /// Nothing gets through for so long, from now.
    pub fn cut_for(&self, time: Duration) {
        let now = self.now();
        self.air().faults.outage = now..now + time;
    }

    pub fn socket(&self, address: SocketAddr) -> Box<dyn Network> {
        Box::new(Socket { simulation: self.clone(), address })
    }

    /// A host and a guest who are about to play these scripts.
    pub fn pair(&self, start: Start, [hosts, guests]: [Script; 2], secret: &Secret) -> [Scripted; 2] {
        let host = Together::host(self.socket(HOST), secret.clone(), Parcel::default());
        let guest = Together::join(self.socket(GUEST), HOST, secret);
        [Scripted::new(host, Some(Timeline::new(start)), hosts), Scripted::new(guest, None, guests)]
    }
}

struct Socket {
    simulation: Simulation,
    address: SocketAddr,
}

impl Network for Socket {
    fn now(&self) -> Duration {
        self.simulation.now()
    }

    fn send(&mut self, bytes: &[u8], to: SocketAddr) {
        let Air { now, faults, rng, on_the_way, sent } = &mut *self.simulation.air();
        sent.push((self.address, bytes.into()));
        for copy in 0..1 + usize::from(rng.random_bool(faults.duplication)) {
            let arrival = *now + faults.round_trip / 2 + faults.jitter.mul_f64(rng.random());
            if !rng.random_bool(faults.loss) && !faults.outage.contains(now) {
                let datagram = Datagram { bytes: bytes.into(), from: self.address };
                on_the_way.insert((to, arrival, 2 * sent.len() + copy), datagram);
            }
        }
    }

    fn receive(&mut self) -> Option<Datagram> {
        let mut air = self.simulation.air();
        let arrived = (self.address, Duration::ZERO, 0)..=(self.address, air.now, usize::MAX);
        let key = *air.on_the_way.range(arrived).next()?.0;
        air.on_the_way.remove(&key)
    }
}
