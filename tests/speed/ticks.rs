//! The simulation and its history, with no window.

use std::hint::black_box;

use rand::RngExt;

use crate::content::sheet::{MOST_ROWS, Sheet};
use crate::geom::{Tick, Ticks};
use crate::levels;
use crate::measure::{Target, median, median_time, memory, report, time};
use crate::progress::Progress;
use crate::sim::{Controls, Input, Seed, step};
use crate::testing::{GAME, LEVEL1};
use crate::timeline::{Recording, Start, Timeline};

fn start(text: &str, seed: u64) -> Start {
    Start::new(GAME.clone(), "level.csv".into(), &Sheet::from_bytes(text.as_bytes(), &GAME).unwrap(), Seed(seed))
        .unwrap()
}

fn load(text: &str) -> Timeline {
    Timeline::new(start(text, 0))
}

/// The mean of many, so that keyframes and rebounds count.
fn mean_tick(mut tick: impl FnMut()) -> f64 {
    median_time(5, || (0..128).for_each(|_| tick())) / 128.0
}

fn rules_alone(text: &str) -> f64 {
    let mut world = start(text, 0).world();
    let mut events = Vec::new();
    let attacking = Input::of(Controls::default().pressing(crate::content::Action::Attack));
    let cost = mean_tick(|| {
        events.clear();
        step(&mut world, &GAME, &attacking, &mut events);
    });
    assert!(!world.is_over());
    cost
}

fn with_history(text: &str) -> f64 {
    let mut timeline = load(text);
    mean_tick(|| timeline.play(Controls::default()))
}

pub fn tick() {
    let from = vec![[1_u8; 64]; 100_000];
    let mut to = vec![[2_u8; 64]; 100_000];
    let copy = median_time(200, || black_box(&mut to).copy_from_slice(black_box(&from)));
    let spread = levels::spread(100_000);
    report("tick, 100,000: the rules", rules_alone(&spread), copy, Target::AtMost(4.0));
    report("tick, 100,000: with checksum and history", with_history(&spread), copy, Target::AtMost(4.0));
    report("tick, 100,000 piled on one screen: the rules", rules_alone(&levels::pile(100_000)), copy, Target::None);
    report(
        "tick, 60 in the largest bounds, against 60 together",
        rules_alone(&levels::vast()),
        rules_alone(&levels::spread(60)),
        Target::None,
    );
}

pub fn scaling() {
    let [small, large] = [10_000, 100_000].map(levels::spread);
    report("tick, 100,000 against 10,000: the rules", rules_alone(&large), rules_alone(&small), Target::AtMost(15.0));
    report(
        "tick, 100,000 against 10,000: with checksum and history",
        with_history(&large),
        with_history(&small),
        Target::AtMost(15.0),
    );
    let [load_small, load_large] = [&small, &large].map(|text| median_time(15, || load(text)));
    report("load, 100,000 against 10,000", load_large, load_small, Target::AtMost(15.0));
    report(
        "memory in MiB, 100,000 against 10,000",
        memory(|| load(&large)),
        memory(|| load(&small)),
        Target::AtMost(11.0),
    );
    let largest = levels::spread(MOST_ROWS - 4);
    report("load, the row limit against 100,000", time(|| load(&largest)), load_large, Target::None);
    report("tick, the row limit against 100,000", with_history(&largest), with_history(&large), Target::None);
}

pub fn replay() {
    let record = |seed| {
        let start = start(LEVEL1, seed);
        let progress = Progress::default();
        let keys = crate::solve::solve(&start.world(), &GAME, &progress).unwrap().win().unwrap().keys.clone();
        Recording::of(&Timeline::of_take(start, &keys.into(), &progress).unwrap())
    };
    let wins: Vec<Recording> = (0..20).map(record).collect();
    let real_time = wins.iter().map(|win| win.take.keys.end().seconds() * 1000.0).sum();
    let replayed = median_time(50, || wins.iter().for_each(|win| assert_eq!(win.verify(|_| {}).1, None)));
    report("replaying and verifying 20 wins of level 1", replayed, real_time, Target::Faster(50_000.0));
}

pub fn seek() {
    const HOUR: Tick = Tick(60 * 60 * 60);
    let mut timeline = load(LEVEL1);
    let mut random = Seed(1).stream("seek");
    // Fae paces about at her start, where nothing can reach her.
    while timeline.now() < HOUR {
        let way = [crate::geom::Direction::Up, crate::geom::Direction::Down][timeline.now().0 as usize / 10 % 2];
        timeline.play(Controls::walking(Some(way)));
        assert!(timeline.can_play_on());
    }
    let ticks: Vec<Tick> = (0..2000).map(|_| Tick(random.random_range(0..=HOUR.0))).collect();
    let mut cost_of = |tick| {
        median((0..3).map(|_| {
            timeline.seek(Tick::START);
            time(|| timeline.seek(tick))
        }))
    };
    let slowest = ticks.into_iter().map(&mut cost_of).fold(0.0, f64::max);
    report(
        "the slowest of 2,000 seeks in an hour of level 1",
        slowest,
        Ticks(1).seconds() * 1000.0,
        Target::AtMost(0.1),
    );
}
