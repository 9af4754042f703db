//! Fuzzes what is parsed behind the seal, where the other side has the secret and still cannot be trusted.
//!
//! `FUZZ_CASES` is the number of cases for each test, and `FUZZ_SEED` the first one's seed.

use std::time::Duration;

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use super::crowded_level;
use crate::geom::Tick;
use crate::net::checks::Checks;
use crate::net::line::Line;
use crate::net::message::{Letter, PackedRun, Packet, RunId, to_bytes};
use crate::net::post::Post;
use crate::net::rollback::Rollback;
use crate::net::simulation::{Faults, GUEST, HOST, Simulation};
use crate::net::wire::KeysSent;
use crate::net::{About, Parcel, Role, Scripted, Secret, Wish};
use crate::profile::Course;
use crate::sim::{Controls, Script, Seed};
use crate::testing::number_from_environment;
use crate::timeline::{Recording, Timeline};

fn seeds() -> impl Iterator<Item = u64> {
    let first = number_from_environment("FUZZ_SEED", 0);
    (first..first + number_from_environment("FUZZ_CASES", 200)).inspect(|seed| println!("seed {seed}"))
}

/// Most of the damage falls on the first bytes, which have the numbers.
fn damaged(mut bytes: Vec<u8>, rng: &mut impl Rng) -> Vec<u8> {
    for _ in 0..rng.random_range(1..4) {
        let reach = if rng.random_bool(0.8) { 16 } else { usize::MAX };
        let at = rng.random_range(0..bytes.len().min(reach).max(1));
        match rng.random_range(0..8) {
            0 => bytes.truncate(at),
            1 => drop(bytes.splice(at..at, [0xFF; 8])),
            2 => bytes.insert(at, rng.random()),
            _ if bytes.is_empty() => {}
            3 | 4 => bytes[at] = rng.random_range(0..12),
            _ => bytes[at] = rng.random(),
        }
    }
    bytes
}

/// One of each, in an order that is right for the side that sends them.
fn letters_of(role: Role, timeline: &Timeline) -> Vec<Letter> {
    let run = || PackedRun::of(&Recording::of(timeline));
    let id = RunId(1);
    let about = About {
        course: Course::Campaign,
        level: 1,
        room: None,
        is_at_start_screen: true,
        was_helped: false,
        last_tick: None,
    };
    let mut letters = match role {
        Role::Host => vec![Letter::Offer(Parcel::default().offer()), Letter::Run(id, about, run()), Letter::Go(id)],
        Role::Guest => vec![Letter::SendGame, Letter::Seated, Letter::Ready(id), Letter::Wish(id, Wish::Start)],
    };
    let check = Checks::default().note(timeline.world(), true).unwrap();
    letters.extend([Letter::Pause(false), Letter::Check(id, check), Letter::Evidence(Tick(3), run())]);
    letters.push(Letter::Game(vec![1, 2, 3]));
    letters
}

fn wild_keys(played: i32, rng: &mut impl Rng) -> KeysSent {
    let mut near = |frame: i32| match rng.random_range(0..40) {
        0 => *[i32::MIN, -2, -1, i32::MAX].choose(rng).unwrap(),
        1..6 => frame + rng.random_range(-140..140),
        _ => frame - rng.random_range(1..18),
    };
    let [first, received] = [near(played).max(near(1)), near(played)];
    KeysSent { first, changes: (0..rng.random_range(0..24)).map(|_| rng.random()).collect(), received }
}

#[test]
fn fuzzed_keys_never_bring_ggrs_down() {
    let start = crowded_level();
    let mut counted = 0;
    let mut refused = 0;
    for seed in seeds() {
        let mut rng = Seed(seed).stream("keys");
        let mut rollback = Rollback::new(&start.world(), start.game.clone(), Role::Host);
        for _ in 0..300 {
            let keys = wild_keys(rollback.played().0 as i32, &mut rng);
            refused += usize::from(rollback.take_in(&keys).is_err());
            if rollback.can_advance() && rng.random_bool(0.7) {
                counted += rollback.advance(Controls::default()).len();
            }
        }
    }
    assert!(counted > 0 && refused > 0, "{counted} ticks counted, and {refused} messages were refused");
}

#[test]
fn fuzzed_post_is_read_or_refused() {
    let letters = letters_of(Role::Host, &Timeline::new(crowded_level()));
    let mut refused = 0;
    for seed in seeds() {
        let mut rng = Seed(seed).stream("post");
        let mut posts = [(); 2].map(|()| Post::new(1 << 20, Duration::ZERO));
        for (turn, letter) in (1..).zip(&letters) {
            for (from, to) in [(0, 1), (1, 0)] {
                posts[from].send(letter);
                for packet in posts[from].packets_due(Duration::from_millis(200) * turn) {
                    let packet = if rng.random_bool(0.2) { damaged(packet, &mut rng) } else { packet };
                    refused += usize::from(posts[to].receive(&packet).is_err());
                }
            }
        }
    }
    assert!(refused > 0);
}

#[test]
fn fuzzed_letters_and_packets_end_the_game_at_worst() {
    let timeline = Timeline::new(crowded_level());
    let letters =
        [Role::Host, Role::Guest].map(|role| letters_of(role, &timeline).iter().map(to_bytes).collect::<Vec<_>>());
    let mut played = 0;
    for seed in seeds() {
        let mut rng = Seed(seed).stream("letters");
        let simulation = Simulation::new(Faults::default(), seed);
        let secret = Secret::fresh();
        let role = if seed % 2 == 0 { Role::Host } else { Role::Guest };
        let keys = [(); 2].map(|()| Script::parse_recorded("right*99").unwrap());
        let [host, guest] = simulation.pair(timeline.start().clone(), keys, &secret);
        let (mut liar, mut victim): (Line, Scripted) = match role {
            Role::Host => (Line::of_host(simulation.socket(HOST), secret), guest),
            Role::Guest => (Line::of_guest(simulation.socket(GUEST), HOST, &secret), host),
        };
        let mut letters = letters[role.index()].iter();
        for frame in 0..80 {
            simulation.pass_a_frame();
            liar.listen();
            if liar.link().is_some() && frame % 6 == 0 {
                let bytes = letters.next().cloned().unwrap_or_default();
                let bytes = if rng.random_bool(0.25) { damaged(bytes, &mut rng) } else { bytes };
                if let Ok(letter) = postcard::from_bytes(&bytes) {
                    liar.post(&letter);
                }
            }
            let keys = Packet::Keys(RunId(1), KeysSent { first: 0, changes: vec![1; 9], received: -1 });
            let packet = to_bytes([keys, Packet::Ping(u64::MAX), Packet::Pong(u64::MAX)].choose(&mut rng).unwrap());
            let packet = if rng.random_bool(0.05) { damaged(packet, &mut rng) } else { packet };
            if let Ok(packet) = postcard::from_bytes(&packet) {
                liar.send(&packet);
            }
            liar.send_what_is_due();
            let mut step = victim.step(1);
            while victim.together.is_opening_a_run() {
                step = victim.step(1);
            }
            if step.is_err() {
                break;
            }
        }
        played += victim.timeline.map_or(0, |timeline| timeline.now().0);
    }
    assert!(played > 0, "no case got as far as playing");
}

#[test]
fn a_letter_over_the_limit_is_refused_as_it_arrives() {
    let [mut sender, mut receiver] = [(); 2].map(|()| Post::new(1 << 10, Duration::ZERO));
    sender.send(&Letter::Game(vec![0; 1 << 20]));
    let packets = sender.packets_due(Duration::from_secs(1));
    assert_eq!(packets.iter().position(|packet| receiver.receive(packet).is_err()), Some(1));
}

#[test]
fn a_host_of_a_game_for_one_is_refused() {
    let simulation = Simulation::new(Faults::default(), 0);
    let start = super::first_level(&crate::store::Package::open("dash".as_ref()).unwrap(), 0);
    let secret = Secret::fresh();
    let [mut host, mut guest] = simulation.pair(start, Default::default(), &secret);
    let ending = loop {
        if !guest.together.is_opening_a_run() {
            simulation.pass_a_frame();
            host.step(1).unwrap();
        }
        if let Err(ending) = guest.step(1) {
            break ending;
        }
    };
    assert!(ending.describe(&crate::testing::WORDS).contains("no second player"));
}
