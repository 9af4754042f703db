//! Feeds each parser its samples with random damage, and then uses whatever it accepts.
//!
//! `FUZZ_CASES` is the number of cases for each parser, and `FUZZ_SEED` the first one's seed.

mod damage;
mod findings;
mod guided;
mod targets;

use std::panic::catch_unwind;
use std::path::Path;

use crate::sim::Seed;
use crate::testing::number_from_environment;

/// The files of some of the project's folders whose names end so.
fn samples(folders: &[&str], ending: &str) -> Vec<Vec<u8>> {
    let files = folders
        .iter()
        .flat_map(|folder| crate::store::list(&Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap().files);
    files.filter(|path| path.to_string_lossy().ends_with(ending)).map(|path| std::fs::read(path).unwrap()).collect()
}

/// `target` says whether its parser accepted the bytes.
pub fn fuzz(samples: &[Vec<u8>], target: fn(&[u8]) -> bool) {
    if cfg!(fuzzing) {
        return guided::fuzz(samples, target);
    }
    let first = number_from_environment("FUZZ_SEED", 0);
    let cases = number_from_environment("FUZZ_CASES", 200);
    let mut accepted = 0;
    let mut failed = Vec::new();
    for seed in first..first + cases {
        let bytes = damage::damaged(samples, &mut Seed(seed).stream("damage"));
        match catch_unwind(|| target(&bytes)) {
            Ok(is_accepted) => accepted += u64::from(is_accepted),
            Err(_) => failed.push(seed),
        }
    }
    assert_eq!(failed, [0; 0], "the cases with these seeds panicked");
    assert!(
        cases < 100 || (cases / 20..cases).contains(&accepted),
        "{accepted} of {cases} is no fair mix of good and bad"
    );
}

#[test]
fn levels() {
    fuzz(&samples(&["levels", "levels/more", "levels/escape", "levels/dash"], ".csv"), targets::level);
}

#[test]
fn game_files() {
    fuzz(&samples(&["tests/samples"], ".toml"), targets::game);
}

#[test]
fn key_scripts() {
    let scripts = ["right*40 attack left+attack*10 wait*180", "faster ~faster*2 p1.up+p2.down*9 p2.wait slower*3"];
    fuzz(&scripts.map(Vec::from), targets::key_script);
}

#[test]
fn recordings() {
    let mut recordings = samples(&["tests/samples"], ".sdrec");
    // These are short, so more of the damage falls on their pokes, tuning and carried state.
    recordings.extend(targets::eventful_recordings());
    fuzz(&recordings, targets::recording);
}

#[test]
fn saves() {
    fuzz(&targets::small_saves(), targets::save);
}

#[test]
fn profiles() {
    fuzz(&samples(&["tests/samples"], "profile.json"), targets::profile);
}

#[test]
fn settings() {
    fuzz(&samples(&["tests/samples"], "settings.json"), targets::settings);
}

#[test]
fn recovery_files() {
    fuzz(&samples(&["tests/samples"], "recovery.json"), targets::recovery);
}

#[test]
fn language_files() {
    fuzz(&samples(&["res/languages"], ".ftl"), targets::language);
}

#[test]
fn games_that_a_host_sends() {
    let definition = crate::testing::keep().definition.as_bytes().to_vec();
    let level = b"Fae,0,0\n".to_vec();
    let files = [("game.toml", definition), ("levels/hall.csv", level), ("pictures/fae/idle.png", vec![7; 9000])];
    fuzz(&[postcard::to_stdvec(&files[..]).unwrap()], targets::parcel);
}

#[test]
fn bundles() {
    fuzz(&samples(&["tests/samples"], ".sdgame"), targets::bundle);
}

#[test]
fn tiled_maps() {
    fuzz(&samples(&["tests/samples/maps"], ".tmx"), |bytes| targets::map("quarry.tmx", "quarry.tmx", bytes));
}

#[test]
fn tiled_tilesets() {
    fuzz(&samples(&["tests/samples/maps"], ".tsx"), |bytes| targets::map("quarry.tmx", "rocks.tsx", bytes));
}

#[test]
fn ldtk_projects() {
    fuzz(&samples(&["tests/samples/maps"], ".ldtk"), |bytes| targets::map("shafts.ldtk", "shafts.ldtk", bytes));
}

#[test]
fn records_of_imports() {
    fuzz(&samples(&["tests/samples/maps"], "import.json"), targets::import_record);
}

#[test]
fn recovery_files_of_games() {
    fuzz(&samples(&["tests/samples/game-recovery"], ".json"), targets::game_recovery);
}

#[test]
fn links() {
    fuzz(&["v=1&game=escape&level=c0tM1THQMeACAA", "v=1&tick=77&run=c0tM1THQMeACAA"].map(Vec::from), targets::link);
}

#[test]
fn invites() {
    let invites = ["127.0.0.1:47820/abcdefghijkmnpqr", "Join: \"https://[::1]:9/abcdefghijkmnpqr\"."];
    fuzz(&invites.map(Vec::from), targets::invite);
}
