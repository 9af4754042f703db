//! Ticks of a side view, in the crowds that once cost the square of their size.

use std::fmt::Write;

use crate::content::sheet::Sheet;
use crate::measure::{Target, median, report, time};
use crate::sim::{Controls, Seed};
use crate::store::Package;
use crate::timeline::{Start, Timeline};

const SIZES: [usize; 3] = [1000, 10_000, 100_000];

struct Case {
    name: &'static str,
    game: &'static str,
    rows: fn(usize) -> String,
    /// The ticks that are played first, and those that are then timed.
    ticks: [u32; 2],
    /// Whether the crowd did what it is there for.
    is_busy: fn(&Timeline, usize) -> bool,
}

const CASES: [Case; 3] = [
    Case {
        name: "awake crawlers and distant lifts",
        game: "escape",
        rows: crawlers_and_lifts,
        ticks: [2, 16],
        is_busy: |run, size| {
            run.world().enemies().iter().filter(|crawler| crawler.heading.is_some()).count() > size / 3
        },
    },
    Case {
        name: "Navecs and their shots",
        game: "escape",
        rows: navecs,
        ticks: [362, 16],
        is_busy: |run, size| run.world().things().len() > size / 2,
    },
    Case {
        name: "shards collected at a shrine",
        game: "depths",
        rows: shards,
        ticks: [0, 16],
        is_busy: |run, size| run.world().used_when_saved().len() > size / 2,
    },
];

/// Half walk on one floor, within waking range. The other half are far away, each in a place of its own.
fn crawlers_and_lifts(size: usize) -> String {
    let mut text = String::from("Fae,0,41\nSlab,0,100\nSlab,200,600\nSlab,392,600\n");
    for rank in 0..size / 2 {
        writeln!(text, "Crawler,{},564", 220 + rank % 280).unwrap();
        writeln!(text, "Lift,{},{},dx=60", 5000 + rank / 8 * 200, rank % 8 * 90).unwrap();
    }
    text
}

/// A quarter are Navecs, who have just loosed three shots each. They share a floor, and she is out of their way.
fn navecs(size: usize) -> String {
    let mut text = String::from("Fae,0,41\nSlab,0,100\n");
    for slab in 0..3 {
        writeln!(text, "Slab,{},700", 100 + slab * 192).unwrap();
    }
    for rank in 0..size / 4 {
        writeln!(text, "Navec,{},588", 300 + rank % 200).unwrap();
    }
    text
}

/// She falls through a column of them, in no order of rows, beside a shrine that saves on every tick.
fn shards(size: usize) -> String {
    let mut text = String::from("Fae,100,0\nShrine,100,0\nShrine,100,96\nFloor,50,300\n");
    for rank in 0..size {
        writeln!(text, "Shard,100,{}", 60 + rank * 37 % 80).unwrap();
    }
    text
}

/// With the checksum and the history.
fn mean_tick(case: &Case, size: usize) -> f64 {
    let game = Package::open(case.game.as_ref()).unwrap().game;
    let text = (case.rows)(size) + "Gate,2000000,0\nTopLeft,0,0\nBottomRight,2000000,768\n";
    let start = Start::new(game.clone(), "crowd".into(), &Sheet::from_text(&text, &game).unwrap(), Seed(0)).unwrap();
    let [before, timed] = case.ticks;
    let mut ready = Timeline::new(start);
    for _ in 0..before {
        ready.play(Controls::default());
    }
    median((0..9).map(|_| {
        let mut run = ready.clone();
        let cost = time(|| (0..timed).for_each(|_| run.play(Controls::default())));
        assert!(run.can_play_on() && (case.is_busy)(&run, size), "{}", case.name);
        cost / f64::from(timed)
    }))
}

pub fn scaling() {
    for case in &CASES {
        let [small, middle, large] = SIZES.map(|size| mean_tick(case, size));
        report(&format!("{}, 10,000 against 1,000", case.name), middle, small, Target::AtMost(15.0));
        report(&format!("{}, 100,000 against 10,000", case.name), large, middle, Target::AtMost(15.0));
    }
}
