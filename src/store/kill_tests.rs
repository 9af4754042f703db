//! A process that saves everything there is to save, over and over, and is killed at random moments.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use rand::RngExt;

use super::*;
use crate::profile::{Course, Percent, Place, Save, SaveHeader, Settings, Slot};
use crate::sim::Seed;
use crate::testing::{GAME, level_text, sheet, start};
use crate::timeline::{Recording, Timeline};

const KILLS: u32 = 200;
/// Names the home folder in the process that is to be killed, which is this test run again.
const VICTIM: &str = "SAVE_UNTIL_KILLED_IN";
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

#[test]
fn every_file_is_whole_after_each_of_200_kills() {
    if let Some(home) = std::env::var_os(VICTIM) {
        return save_until_killed(home.as_ref());
    }
    let home = tempfile::tempdir().unwrap();
    let mut random = Seed(0).stream("kills");
    for _ in 0..KILLS {
        let mut command = Command::new(std::env::current_exe().unwrap());
        let mut victim =
            command.arg("store::kill_tests").env(VICTIM, home.path()).stdout(Stdio::piped()).spawn().unwrap();
        let is_saving = BufReader::new(victim.stdout.as_mut().unwrap()).lines().any(|line| line.unwrap() == READY);
        std::thread::sleep(Duration::from_micros(random.random_range(0..15_000)));
        victim.kill().unwrap();
        assert!(!victim.wait().unwrap().success() && is_saving);
        assert_all_is_whole(home.path());
    }
}
