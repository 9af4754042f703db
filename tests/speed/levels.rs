//! Generated levels: half demons, and half walls, trees and sinkholes.

use std::fmt::Write;

use rand::RngExt;

use crate::sim::Seed;

/// Each entity has a square of this side to itself, so a screen holds about as many as a real level.
const CELL: i32 = 120;
const KINDS: [&str; 6] = ["Demon", "Wall", "Demon", "Tree", "Demon", "Sinkhole"];

/// The rows are in no order of place, as in a level that has been edited for a long time.
pub fn spread(entities: usize) -> String {
    let side = (entities as f64).sqrt().ceil() as i32;
    let mut random = Seed(1).stream("spread");
    let mut cells: Vec<(i32, i32)> = (0..side * side).map(|cell| (cell % side, cell / side)).collect();
    rand::seq::SliceRandom::shuffle(&mut cells[..], &mut random);
    let places =
        cells.into_iter().map(|cell| <[i32; 2]>::from(cell).map(|along| along * CELL + random.random_range(0..50)));
    level(places.take(entities), side * CELL, side * CELL)
}

/// All in one screen.
pub fn pile(entities: usize) -> String {
    let mut random = Seed(1).stream("pile");
    level((0..entities).map(|_| [random.random_range(0..984), random.random_range(0..709)]), 984, 709)
}

/// A real level's worth, as far apart as a level allows.
pub fn vast() -> String {
    let mut random = Seed(1).stream("vast");
    level((0..60).map(|_| [(); 2].map(|()| random.random_range(0..10_000_000))), 10_000_000, 10_000_000)
}

/// Nothing is near enough to hurt her.
pub fn with_fae_in_the_middle(text: &str, side: i32) -> String {
    let is_clear = |(_, [x, y]): &(&str, [i32; 2])| (x - side / 2).abs().max((y - side / 2).abs()) > 150;
    let others = rows(text).skip(1).filter(is_clear).map(|(kind, [x, y])| format!("{kind},{x},{y}\n"));
    format!("Fae,{},{}\n", side / 2 - 20, side / 2 - 30) + &others.collect::<String>()
}

/// The rows of `text` that place something on the screen in its middle, as a level of one screen.
pub fn middle_screen(text: &str, side: i32) -> String {
    let moved = rows(text).map(|(kind, [x, y])| (kind, x - (side / 2 - 512), y - (side / 2 - 384)));
    let shown = moved.filter(|(_, x, y)| (0..984).contains(x) && (0..709).contains(y));
    shown.map(|(kind, x, y)| format!("{kind},{x},{y}\n")).collect::<String>() + "TopLeft,0,0\nBottomRight,984,709\n"
}

fn rows(text: &str) -> impl Iterator<Item = (&str, [i32; 2])> {
    text.lines().map(|row| {
        let cells: Vec<_> = row.split(',').collect();
        (cells[0], [1, 2].map(|column| cells[column].parse().unwrap()))
    })
}

/// Fae stands well outside, where no fire ends the run, and the gate is the goal.
fn level(places: impl Iterator<Item = [i32; 2]>, width: i32, height: i32) -> String {
    let mut text = String::from("Fae,-300,0\n");
    for ([x, y], kind) in places.zip(KINDS.iter().cycle()) {
        writeln!(text, "{kind},{x},{y}").unwrap();
    }
    text + &format!("Gate,{},{}\nTopLeft,0,0\nBottomRight,{width},{height}\n", width - 40, height - 40)
}
