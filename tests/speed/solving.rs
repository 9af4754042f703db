//! The solver: against an explorer that knows nothing of the level, after an edit, and against playing its keys.

use crate::content::Game;
use crate::measure::{Target, median, median_time, report, time};
use crate::progress::Progress;
use crate::sim::Seed;
use crate::solve::trials::{Trial, plain_level, rivals};
use crate::solve::{Verdict, Win, solve, solve_after};
use crate::store::Package;

const SHIPPED: [(&str, &str); 4] = [
    ("escape", "escape/1.csv"),
    ("escape", "escape/2.csv"),
    ("escape", "escape/3.csv"),
    ("depths", "depths/world.csv"),
];
/// An explorer that has not won by then counts as if it had.
const EXPLORERS_TICKS: usize = 4_000_000;

pub fn all() {
    against_the_explorer();
    after_edits();
    on_plain_levels();
}

fn game(name: &str) -> Game {
    Game::clone(&Package::open(name.as_ref()).unwrap().game)
}

fn shipped(name: &str, file: &str) -> Trial {
    Trial::of(game(name), std::fs::read_to_string(format!("{}/levels/{file}", env!("CARGO_MANIFEST_DIR"))).unwrap())
}

fn win(level: &Trial) -> Win {
    match solve(&level.world, &level.game, &Progress::default()) {
        Ok(Verdict::Winnable(win)) => win,
        other => panic!("{other:?}"),
    }
}

fn against_the_explorer() {
    for (game, file) in SHIPPED {
        let level = shipped(game, file);
        let explore = |seed| rivals::explore(&level.world, &level.game, Seed(seed), EXPLORERS_TICKS, &mut |_| {});
        let explorer = median((0..7).map(|seed| time(|| explore(seed))));
        report(
            &format!("solve {file}, against the explorer"),
            median_time(7, || win(&level)),
            explorer,
            Target::Faster(5.0),
        );
    }
}

/// Each edit moves one row that is not a shard by a tile, or deletes it.
fn after_edits() {
    let mut times = Vec::new();
    for (game, file) in &SHIPPED[..3] {
        let level = shipped(game, file);
        let last = win(&level);
        let rows: Vec<&str> = level.text.lines().collect();
        let is_edited = |row: &str| {
            row.contains(',')
                && !["#", "Shard", "Fae", "Gate", "Top", "Bottom"].iter().any(|start| row.starts_with(start))
        };
        for (rank, index) in (0..rows.len()).filter(|&index| is_edited(rows[index])).step_by(5).enumerate() {
            let mut cells: Vec<String> = rows[index].split(',').map(String::from).collect();
            match rank % 3 {
                0 => cells[1] = (cells[1].parse::<i32>().unwrap() + 48).to_string(),
                1 => cells[2] = (cells[2].parse::<i32>().unwrap() - 48).to_string(),
                _ => cells.clear(),
            }
            let text = [rows[..index].join("\n"), cells.join(","), rows[index + 1..].join("\n")].join("\n");
            times.push(time(|| {
                let edited = Trial::of(level.game.clone(), text);
                solve_after(Some(&last), &edited.world, &edited.game, &Progress::default())
            }));
        }
    }
    times.sort_by(f64::total_cmp);
    let edits = times.len();
    report(
        &format!("verdict after the median of {edits} edits, against 100 ms"),
        times[edits / 2],
        100.0,
        Target::AtMost(1.0),
    );
    report("the same for the edit at the 90th percentile", times[edits * 9 / 10], 100.0, Target::None);
    report("the same for the slowest edit", times[edits - 1], 100.0, Target::None);
}

fn on_plain_levels() {
    let escape = game("escape");
    let mut pairs = Vec::new();
    for seed in 0..41 {
        let level = Trial::of(escape.clone(), plain_level(Seed(seed)));
        let keys = win(&level).keys;
        pairs
            .push([median_time(3, || win(&level)), median_time(3, || rivals::after(&level.world, &keys, &level.game))]);
    }
    pairs.sort_by(|one, other| (one[0] / one[1]).total_cmp(&(other[0] / other[1])));
    let [solving, playing] = pairs[pairs.len() / 2];
    report("solve 200 x 16 tiles, against the bare ticks of its keys", solving, playing, Target::AtMost(5.0));
}
