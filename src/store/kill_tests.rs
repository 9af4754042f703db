//! A process that saves everything there is to save, over and over, and is killed at random moments.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use rand::RngExt;

use super::*;
use crate::profile::{Course, Percent, Place, Save, SaveHeader, Settings, Slot};
use crate::sim::Seed;
use crate::testing::{GAME, copy_sample_maps, keep, level_text, number_from_environment, sheet, start};
use crate::timeline::{Recording, Timeline};

/// Names the home folder in the process that is to be killed, which is this test run again.
const VICTIM: &str = "SAVE_UNTIL_KILLED_IN";
/// Tells that process how many have been killed before it.
const LIFE: &str = "KILLED_SO_FAR";
const PREFAB_ROWS: usize = 3000;
const READY: &str = "everything has been saved once";

/// Of different lengths, so that a mixture of the two is neither.
fn versions() -> [String; 2] {
    [300, 700].map(|walls| format!("Fae,5,5 {}", format!("Wall,{walls},100 ").repeat(walls)))
}

fn save_until_killed(home: &Path) {
    let folders = Folders::under(home);
    let id = Package::default_game().id();
    let mut profiles = Profiles::new(&folders);
    let mut recovery = Recovery::new(&folders);
    let (who, mut profile) = profiles.all().remove(0);
    let saves = profiles.saves(&who, &id);
    let place = Place {
        tally: Default::default(),
        room: None,
        belongings: None,
        course: Course::Campaign,
        level: 0,
        level_file: None,
        tick: None,
        was_helped: false,
    };
    let versions = versions().map(|rows| (sheet(&rows), Timeline::new(start(&rows, 0))));
    for (round, (level, run)) in (0..u16::MAX).zip(versions.iter().cycle()) {
        LevelFile::create(&home.join("level.csv"), level).unwrap();
        write_recording(&home.join("run.sdrec"), &Recording::of(run)).unwrap();
        recovery.keep("level.csv", None, level, &GAME).unwrap();
        let save =
            Save { header: SaveHeader::new(Slot::Continue, 0, place.clone(), &[]), recording: Recording::of(run) };
        saves.write(&save, &saves.list(&mut Vec::new())).unwrap();
        profiles
            .change(&who, &mut profile, move |profile| profile.preferences.music_volume = Percent(round % 2 + 1))
            .unwrap();
        let mut settings = Settings::default();
        settings.history_mib = u32::from(round % 2) + 17;
        folders.save_settings(&Settings::default(), &settings).unwrap();
        if round == 0 {
            print_lines(["", READY]).unwrap();
        }
    }
}

fn assert_all_is_whole(home: &Path) {
    let folders = Folders::under(home);
    let texts = versions().map(|rows| level_text(&rows));
    let is_whole = |text: &str| texts.iter().any(|whole| whole == text);
    assert!(is_whole(&std::fs::read_to_string(home.join("level.csv")).unwrap()));
    assert!(is_whole(&read_recording(&home.join("run.sdrec")).unwrap().start.text));

    let [mut work] = Recovery::orphans(&folders, &GAME).0.try_into().unwrap();
    assert!(is_whole(&work.sheet.to_text()));
    work.recovery.discard();

    let mut profiles = Profiles::new(&folders);
    let mut unusable = Vec::new();
    let (who, profile) = profiles.all().remove(0);
    let saves = profiles.saves(&who, &Package::default_game().id()).list(&mut unusable);
    assert!(!saves.is_empty() && saves.iter().all(|save| is_whole(&save.load().unwrap().recording.start.text)));
    assert!(unusable.is_empty() && [1, 2].contains(&profile.preferences.music_volume.0));
    assert!([17, 18].contains(&folders.load_settings().0.history_mib));
}

/// Two texts of The Keep's `game.toml`, of different lengths.
fn versions_of(game: &Package) -> [Package; 2] {
    let text = game.definition.trim_end_matches(['#', '\n']);
    [1, 9000].map(|marks| game.with_definition(&format!("{text}\n{}\n", "#".repeat(marks))).unwrap())
}

/// Whatever goes into a game's folder, or is made from one.
fn make_until_killed(home: &Path) {
    let folders = Folders::under(home);
    let game = Package::open(&home.join("keep")).unwrap();
    let mut recovery = GameRecovery::new(&folders);
    let prefabs = Prefabs::of(&game, &folders);
    let best_runs = best_runs_in(&folders, &game);
    let runs = versions().map(|rows| Recording::of(&Timeline::new(start(&rows, 0))));
    let (_, picture) = game.picture("floor").unwrap();
    let map = maps::Map::read(&home.join("quarry.tmx")).unwrap();
    let games = versions_of(&game);
    let bundles = games.each_ref().map(|game| game.bundled(home).unwrap());
    recovery.keep(&games[0], &game.definition).unwrap();
    print_lines(["", READY]).unwrap();

    // Each life begins at another kind, so that the kills fall on all of them.
    let first = number_from_environment(LIFE, 0);
    for turn in first.. {
        let version = (turn / 9 % 2) as usize;
        let name = format!("{first}-{turn}");
        match turn % 9 {
            0 => games[version].save().unwrap(),
            1 => recovery.keep(&games[version], &game.definition).unwrap(),
            2 => prefabs.keep(&name, &"Block,0,0\n".repeat(PREFAB_ROWS)).unwrap(),
            3 => best_runs.offer("hall.csv", &runs[version]).unwrap(),
            4 => game.add_picture(&format!("new-{name}"), &picture).unwrap(),
            5 => write(&home.join("keep.sdgame"), &bundles[version]).unwrap(),
            6 => drop(game.copy_to(&home.join("made").join(name), "Copy", None, home).unwrap()),
            7 => drop(folders.receive_game(&games[version].parcel(home).unwrap()).unwrap()),
            _ => {
                let import = maps::Import {
                    map: home.join("quarry.tmx"),
                    folder: home.join("made").join(name),
                    title: "Quarry".into(),
                    template: None,
                    game: None,
                    roles: Default::default(),
                };
                import.plan(&map).unwrap().write(maps::Edits::Keep).unwrap();
            }
        }
    }
}

fn best_runs_in(folders: &Folders, game: &Package) -> BestRuns {
    let mut profiles = Profiles::new(folders);
    let (who, _) = profiles.all().remove(0);
    profiles.saves(&who, &game.id()).best_runs()
}

fn assert_is_playable(game: Package) {
    let game = game.complete().unwrap();
    game.art(None).unwrap();
    for level in game.all_levels("".as_ref()) {
        assert_eq!(game.read_level(&level).unwrap().read(&game.game).first_error(), None);
    }
}

fn assert_all_that_was_made_is_whole(home: &Path) {
    let folders = Folders::under(home);
    let game = Package::open(&home.join("keep")).unwrap();
    let games = versions_of(&game);
    let is_whole = |text: &str| games.iter().any(|whole| *whole.definition == *text);
    assert!(is_whole(&game.definition));

    let [mut work] = GameRecovery::orphans(&folders, &game).0.try_into().unwrap();
    assert!(is_whole(&work.changed));
    work.recovery.discard();

    let prefabs = Prefabs::of(&game, &folders);
    for name in prefabs.names() {
        assert_eq!(prefabs.read(&name, &game.game).unwrap().len(), PREFAB_ROWS);
        prefabs.delete(&name).unwrap();
    }
    let best_runs = best_runs_in(&folders, &game);
    let has_best_run = list(&best_runs.folder).unwrap_or_default().files.iter().any(|file| file.extension().is_some());
    assert_eq!(best_runs.of_level("hall.csv").is_some(), has_best_run);
    for name in game.pictures_at_hand().iter().filter(|name| name.starts_with("new-")) {
        let (path, bytes) = game.picture(name).unwrap();
        assert_eq!(bytes, game.picture("floor").unwrap().1);
        std::fs::remove_file(path).unwrap();
    }
    if exists(&home.join("keep.sdgame")) {
        assert!(is_whole(&Package::open(&home.join("keep.sdgame")).unwrap().definition));
    }
    // A folder that was cut short is no game, and a cached one is not taken for the host's.
    for folder in list(&home.join("made")).unwrap_or_default().folders {
        if Package::is_game_folder(&folder) {
            assert_is_playable(Package::open(&folder).unwrap());
        }
        std::fs::remove_dir_all(folder).unwrap();
    }
    for version in &games {
        if let Some(cached) = folders.game_offered(&version.parcel(home).unwrap().offer()) {
            assert_is_playable(cached);
        }
    }
}

/// Runs the test of this name again as the victim, kills it within `longest_life` of its being ready, and checks.
fn kill_repeatedly(test: &str, kills: u64, longest_life: Duration, home: &Path, check: fn(&Path)) {
    let mut random = Seed(0).stream("kills");
    for life in 0..number_from_environment("KILLS", kills) {
        let mut command = Command::new(std::env::current_exe().unwrap());
        command.arg(test).env(VICTIM, home).env(LIFE, life.to_string()).stdout(Stdio::piped());
        let mut victim = command.spawn().unwrap();
        let is_saving = BufReader::new(victim.stdout.as_mut().unwrap()).lines().any(|line| line.unwrap() == READY);
        std::thread::sleep(longest_life.mul_f64(random.random::<f64>().powi(2)));
        let is_alive = victim.try_wait().unwrap().is_none();
        victim.kill().unwrap();
        victim.wait().unwrap();
        assert!(is_saving && is_alive);
        check(home);
    }
}

#[test]
fn every_file_is_whole_after_each_kill() {
    if let Some(home) = std::env::var_os(VICTIM) {
        return save_until_killed(home.as_ref());
    }
    let home = tempfile::tempdir().unwrap();
    let test = "every_file_is_whole_after_each_kill";
    kill_repeatedly(test, 200, Duration::from_millis(15), home.path(), assert_all_is_whole);
}

#[test]
fn every_game_is_whole_after_each_kill() {
    if let Some(home) = std::env::var_os(VICTIM) {
        return make_until_killed(home.as_ref());
    }
    let home = tempfile::tempdir().unwrap();
    copy_sample_maps(home.path());
    let game = keep().copy_to(&home.path().join("keep"), "Keep", None, home.path()).unwrap();
    versions_of(&game)[0].save().unwrap();
    let test = "every_game_is_whole_after_each_kill";
    kill_repeatedly(test, 45, Duration::from_millis(150), home.path(), assert_all_that_was_made_is_whole);
}
