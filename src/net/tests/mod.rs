//! Two scripted sides on a simulated network.

mod intruders;
mod misbehaving;

use std::time::Duration;

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::simulation::{Faults, GUEST, HOST, Simulation};
use super::{Ending, Happening, Parcel, Role, Scripted, Secret, Step, Together};
use crate::content::{Action, Game};
use crate::geom::{Pixel, Tick, Ticks};
use crate::sim::{Change, Checksum, Controls, EntityId, Poke, Script, Seed};
use crate::store::Package;
use crate::testing::{LEVEL1, keep, number_from_environment};
use crate::timeline::{Recording, Start, Timeline};

const SECOND: Duration = Duration::from_secs(1);
const MOST_FRAMES: u32 = 60 * 120;

fn first_level(package: &Package, seed: u64) -> Start {
    let sheet = package.read_level(&package.campaign("/nowhere".as_ref())[0]).unwrap();
    Start::new(package.game.clone(), "level.csv".into(), &sheet, Seed(seed)).unwrap()
}

fn crowded_level() -> Start {
    crate::testing::start(LEVEL1, 0)
}

fn random_keys(game: &Game, ticks: u32, seed: u64) -> Script {
    let mut rng = Seed(seed).stream("keys");
    let actions: Vec<Action> = game.actions().chain([Action::Right]).collect();
    let mut script = Script::default();
    while script.end().0 < ticks {
        let [one, other] = [(); 2].map(|()| *actions.choose(&mut rng).unwrap());
        script.push(Controls::default().pressing(one).pressing(other), Ticks(1));
        script.push(Controls::default().holding(one), Ticks(rng.random_range(0..20)));
    }
    script
}

fn local_run(start: &Start, [first, second]: &[Script; 2]) -> Timeline {
    let merged = (1..=first.end().0).map(Tick).map(|tick| first.at(tick).with_second_player(second.at(tick)));
    let mut timeline = Timeline::new(start.clone());
    timeline.play_script(&merged.collect());
    timeline
}

/// A host and a guest, each of which plays a tick in a frame.
struct Table {
    simulation: Simulation,
    secret: Secret,
    /// A side that has stopped is gone from the network too.
    sides: [Option<Scripted>; 2],
    results: [Option<Result<Timeline, Ending>>; 2],
    expected: Timeline,
}

impl Table {
    fn new(start: Start, ticks: u32, faults: Faults, seed: u64) -> Self {
        let keys = [2 * seed, 2 * seed + 1].map(|seed| random_keys(&start.game, ticks, seed));
        let simulation = Simulation::new(faults, seed);
        let secret = Secret::fresh();
        let expected = local_run(&start, &keys);
        let sides = simulation.pair(start, keys, &secret).map(Some);
        Self { simulation, secret, sides, results: [None, None], expected }
    }

    fn calm() -> Self {
        Self::new(crowded_level(), 400, Faults { round_trip: SECOND / 10, ..Faults::default() }, 0)
    }

    fn frame(&mut self) {
        self.simulation.pass_a_frame();
        for (slot, result) in self.sides.iter_mut().zip(&mut self.results) {
            let Some(side) = slot else { continue };
            let mut step = side.step(1);
            // Another thread opens the run, which must take none of the simulated time.
            while side.together.is_opening_a_run() {
                step = side.step(1);
            }
            match step {
                Ok(Step::Finished) => *result = slot.take().and_then(|side| side.timeline).map(Ok),
                Ok(_) => {}
                Err(ending) => (*slot, *result) = (None, Some(Err(ending))),
            }
        }
    }

    fn timeline(&mut self, role: Role) -> Option<&mut Timeline> {
        self.sides[role.index()].as_mut()?.timeline.as_mut()
    }

    fn play_to(&mut self, tick: u32) {
        while self.results[1].is_none() && self.timeline(Role::Guest).is_none_or(|run| run.now().0 < tick) {
            self.frame();
        }
    }

    fn finish(&mut self) -> [Result<Timeline, Ending>; 2] {
        for _ in 0..MOST_FRAMES {
            if self.results.iter().all(Option::is_some) {
                return std::mem::take(&mut self.results).map(Option::unwrap);
            }
            self.frame();
        }
        panic!("it never ended");
    }

    #[track_caller]
    fn ends_as_a_local_run(&mut self) {
        for timeline in self.finish().map(Result::unwrap) {
            assert_eq!(Checksum::of(timeline.world()), Checksum::of(self.expected.world()));
            // That has the keys, and a checksum for every tick.
            assert!(Recording::of(&timeline).to_bytes() == Recording::of(&self.expected).to_bytes());
        }
    }
}

#[test]
fn on_any_link_both_worlds_end_as_a_local_run_of_the_merged_keys() {
    let games = [Package::default_game(), Package::open("escape".as_ref()).unwrap(), keep()];
    for seed in 0..number_from_environment("ONLINE_GAMES", 36) {
        let start = if seed % 4 == 3 { crowded_level() } else { first_level(&games[seed as usize % 4], seed) };
        let mut rng = Seed(seed).stream("faults");
        let share = if seed < 12 { 1.0 } else { rng.random() };
        let faults = Faults {
            round_trip: (SECOND / 4).mul_f64(share),
            jitter: (SECOND / 12).mul_f64(rng.random()),
            loss: 0.1 * share,
            duplication: 0.05,
            ..Faults::default()
        };
        println!("seed {seed}: {faults:?}");
        let mut table = Table::new(start, 500, faults, seed);
        if seed % 3 != 2 {
            table.play_to(rng.random_range(0..=table.expected.now().0));
            table.simulation.cut_for(5 * SECOND);
        }
        table.ends_as_a_local_run();
    }
}

#[test]
fn a_host_with_no_keys_ends_at_once() {
    let mut table = Table::new(crowded_level(), 0, Faults::default(), 0);
    table.ends_as_a_local_run();
    assert_eq!(table.expected.now(), Tick::START);
}

#[test]
fn a_quarter_of_a_second_there_and_back_does_not_slow_the_game() {
    let mut table = Table::new(first_level(&keep(), 0), 700, Faults { round_trip: SECOND / 4, ..Faults::default() }, 2);
    table.sides.iter_mut().flatten().for_each(|side| side.keys = Script::parse_recorded("wait*700").unwrap());
    table.play_to(60);
    let began = table.simulation.now();
    table.play_to(660);
    assert_eq!((table.simulation.now() - began).as_millis(), 10_000);
    let ping = table.sides[0].as_ref().unwrap().together.ping().unwrap();
    assert!((250..290).contains(&ping.as_millis()), "{ping:?}");
}

#[test]
fn a_side_whose_world_is_wrong_is_caught_and_both_get_both_recordings() {
    for role in [Role::Host, Role::Guest] {
        let mut table = Table::calm();
        table.simulation.air().faults.loss = 0.1;
        table.play_to(40);
        let broken = table.timeline(role).unwrap();
        broken.poke(Poke::Entity(EntityId::SECOND_PLAYER, Change::Position(Pixel::new(300, 300))));
        for result in table.finish() {
            let Err(Ending::Desync(desync)) = result else { panic!("{:?}", result.err()) };
            assert_eq!((desync.tick, desync.recordings.len()), (Tick(60), 2));
            for (owner, recording) in desync.recordings {
                assert_eq!(recording.verify(|_| {}).1, None);
                assert_eq!(recording.take.pokes.is_empty(), owner != role);
            }
        }
    }
}

#[test]
fn a_run_that_ends_on_one_side_only_is_caught() {
    let start = crate::testing::start("Fae,0,0 Gate,500,500", 0);
    let mut table = Table::new(start, 400, Faults::default(), 0);
    table.play_to(35);
    table.timeline(Role::Guest).unwrap().poke(Poke::Entity(EntityId(0), Change::Position(Pixel::new(600, 600))));
    assert!(table.finish().iter().all(|result| matches!(result, Err(Ending::Desync(_)))));
}

#[test]
fn silence_loses_the_other_side_after_ten_seconds_and_a_goodbye_at_once() {
    let mut table = Table::calm();
    table.play_to(50);
    let cut = table.simulation.now();
    table.simulation.cut_for(60 * SECOND);
    assert!(matches!(table.finish(), [Err(Ending::Lost(Role::Guest)), Err(Ending::Lost(Role::Host))]));
    assert_eq!((table.simulation.now() - cut).as_secs(), 10);

    let mut table = Table::calm();
    table.play_to(50);
    table.sides[1] = None;
    for _ in 0..6 {
        table.frame();
    }
    assert!(matches!(table.results[0], Some(Err(Ending::Left(Role::Guest)))));
}

#[test]
fn a_large_game_arrives_whole_over_a_bad_link() {
    let faults =
        Faults { round_trip: SECOND / 4, jitter: SECOND / 20, loss: 0.1, duplication: 0.05, ..Faults::default() };
    let simulation = Simulation::new(faults, 0);
    let mut rng = Seed(0).stream("parcel");
    let parcel = Parcel((0..2_000_000).map(|_| rng.random()).collect());
    let secret = Secret::fresh();
    let mut host = Together::host(simulation.socket(HOST), secret.clone(), parcel.clone());
    let mut guest = Together::join(simulation.socket(GUEST), HOST, &secret);
    while simulation.now() < 20 * SECOND {
        simulation.pass_a_frame();
        assert!(host.listen(None).is_empty());
        host.speak();
        match guest.listen(None).pop() {
            Some(Happening::Offered(_)) => guest.ask_for_game(),
            Some(Happening::GameArrived(arrived)) => {
                assert!(arrived.0 == parcel.0);
                return assert!(simulation.air().sent.iter().all(|(_, datagram)| datagram.len() <= 1280));
            }
            Some(_) => panic!("the link has ended"),
            None => {}
        }
        guest.speak();
    }
    panic!("only {:?} has arrived", guest.share_arrived());
}
