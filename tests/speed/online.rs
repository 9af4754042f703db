//! What an online game costs in time and in traffic.

use std::time::Duration;

use crate::content::Action;
use crate::measure::{Target, median, report, time};
use crate::net::simulation::{FRAME, Faults, GUEST, HOST, Simulation};
use crate::net::{Role, Rollback, Secret, Step};
use crate::sim::{Controls, Script, Seed};
use crate::store::Package;
use crate::timeline::Start;

const TICKS_ROLLED_BACK: usize = 8;
/// Of IPv6 and UDP, which are the larger.
const HEADER_BYTES: usize = 48;

pub fn all() {
    let mut slowest = (0.0, String::new());
    for package in Package::built_in().filter(|package| package.game.co_op.is_some()) {
        for origin in package.all_levels("/nowhere".as_ref()) {
            let sheet = package.read_level(&origin).unwrap();
            let start = Start::new(package.game.clone(), origin.file_name(), &sheet, Seed(0)).unwrap();
            let taken = rolling_back(&start);
            if taken > slowest.0 {
                slowest = (taken, start.name);
            }
        }
    }
    let frame = FRAME.as_secs_f64() * 1000.0;
    report(&format!("online: 8 ticks back, slowest ({}); a frame", slowest.1), slowest.0, frame, Target::AtMost(0.05));
    for (round_trip, loss) in [(30, 0.0), (250, 0.1)] {
        let faults = Faults { round_trip: Duration::from_millis(round_trip), loss, ..Faults::default() };
        let work = format!("online: kB/s at {round_trip} ms, {:.0}% lost; the limit", loss * 100.0);
        report(&work, traffic(faults), 20.0, Target::AtMost(1.0));
    }
}

fn pacing(turn: usize) -> Controls {
    Controls::default().holding(if turn.is_multiple_of(2) { Action::Right } else { Action::Left })
}

/// The tick on which the host learns that it has guessed wrong for eight, with all that GGRS does in it.
fn rolling_back(start: &Start) -> f64 {
    let [mut host, mut guest] =
        [Role::Host, Role::Guest].map(|role| Rollback::new(&start.world(), start.game.clone(), role));
    let mut times = Vec::new();
    for turn in 0..15 {
        for _ in 0..TICKS_ROLLED_BACK {
            host.advance(pacing(turn));
            guest.advance(pacing(turn));
        }
        let keys = guest.own_keys();
        times.push(time(|| host.take_in(&keys).map(|()| host.advance(pacing(turn))).unwrap()));
        assert!(host.guess().mistaken.is_some() && !host.guess().world.is_over());
        guest.take_in(&host.own_keys()).unwrap();
        guest.advance(pacing(turn));
        host.take_in(&guest.own_keys()).unwrap();
    }
    median(times)
}

/// What the busier side sends in a minute in which both change keys on every tick.
fn traffic(faults: Faults) -> f64 {
    let simulation = Simulation::new(faults, 0);
    let keys: Script = (0..3600).map(|tick| pacing(tick).pressing(Action::Attack)).collect();
    let start = crate::testing::start("Fae,50,50 Gate,900,700", 0);
    let mut sides = simulation.pair(start, [keys.clone(), keys], &Secret::fresh());
    while sides.each_mut().map(|side| side.step(1).unwrap()).iter().all(|step| *step != Step::Finished) {
        if !sides[1].together.is_opening_a_run() {
            simulation.pass_a_frame();
        }
    }
    let air = simulation.air();
    let bytes_from = |address| -> usize {
        air.sent.iter().filter(|(sender, _)| *sender == address).map(|(_, bytes)| bytes.len() + HEADER_BYTES).sum()
    };
    bytes_from(HOST).max(bytes_from(GUEST)) as f64 / 1000.0 / air.now.as_secs_f64()
}
