//! What the tests of every layer share.

use std::sync::{Arc, LazyLock};

use proptest::test_runner::{Config, RngSeed};

use crate::content::sheet::Sheet;
use crate::content::{Game, Level, Words};
use crate::profile::{Keymap, Seat};
use crate::scene::Art;
use crate::sim::Seed;
use crate::store::Package;
use crate::timeline::Start;

pub static GAME: LazyLock<Arc<Game>> = LazyLock::new(|| Package::default_game().game);
pub static ART: LazyLock<Art> = LazyLock::new(|| Package::default_game().art(None).unwrap());

pub static WORDS: LazyLock<Words> = LazyLock::new(|| {
    let english = crate::store::languages(None, &Package::default_game()).0.remove(0);
    Keymap::of_game(&GAME, str::to_owned).prompting(Words::new(english), Seat::Alone)
});

/// The game of `tests/games/keep`, which is seen from above and has most of the shared parts.
pub fn keep() -> Package {
    Package::open(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/games/keep").as_ref()).unwrap()
}

/// A game with each of `changes` made to its `game.toml`.
pub fn changed(package: &Package, changes: &[(&str, &str)]) -> Package {
    let mut text = package.definition.to_string();
    for (from, to) in changes {
        assert!(text.contains(from), "{from}");
        text = text.replacen(from, to, 1);
    }
    package.with_definition(&text).unwrap()
}

/// Property tests try the same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2026), failure_persistence: None, ..Config::default() }
}

/// For a test that can be told to go on for longer.
pub fn number_from_environment(name: &str, usual: u64) -> u64 {
    std::env::var(name).map_or(usual, |number| number.parse().unwrap())
}

/// A level's text from rows separated by white space, with the usual bounds unless it has its own.
pub fn level_text(rows: &str) -> String {
    let bounds = if rows.contains("TopLeft") { "" } else { " TopLeft,0,0 BottomRight,984,709" };
    rows.split_whitespace().chain(bounds.split_whitespace()).flat_map(|row| [row, "\n"]).collect()
}

pub fn sheet(rows: &str) -> Sheet {
    Sheet::from_text(&level_text(rows), &GAME).unwrap()
}

pub fn start(rows: &str, seed: u64) -> Start {
    Start::new(GAME.clone(), "test.csv".into(), &sheet(rows), Seed(seed)).unwrap()
}

pub fn level(rows: &str) -> Level {
    Level::clone(&start(rows, 0).level)
}

pub const LEVEL0: &str = include_str!("../levels/level0.csv");
pub const LEVEL1: &str = include_str!("../levels/level1.csv");

/// A copy of a game in the folder `name` of the user's games.
pub fn copy_of(package: &Package, name: &str, home: &std::path::Path) -> Package {
    package.copy_to(&home.join("config/games").join(name), name, None, home).unwrap()
}

/// Those of `tests/samples/maps`, with their tilesets and pictures.
pub fn copy_sample_maps(to: &std::path::Path) {
    let from = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/maps");
    for inner in ["", "props"] {
        crate::store::make_folder(&to.join(inner)).unwrap();
        for file in crate::store::list(&from.join(inner)).unwrap().files {
            std::fs::copy(&file, to.join(inner).join(file.file_name().unwrap())).unwrap();
        }
    }
}
