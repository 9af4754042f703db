use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::files::read;
use super::*;
use crate::content::Game;
use crate::content::sheet::Sheet;
use crate::geom::{Size, Tick};
use crate::profile::{Floating, Layout, NameError, Pane, Profile, Settings, Snapping};
use crate::progress::Progress;
use crate::scene::Overlay;
use crate::sim::{Checksum, Script};
use crate::testing::{GAME, LEVEL0, LEVEL1, level_text, sheet, start};
use crate::timeline::Timeline;

const OLD: &str = "Fae,5,5 Wall,100,100";
const NEW: &str = "Fae,5,5 Wall,200,100";
const V1_SETTINGS: &str = include_str!("../../tests/samples/v1-settings.json");
const V1_RECOVERY: &str = include_str!("../../tests/samples/v1-recovery.json");

/// A temporary folder with one file in it, and that file's path.
fn folder_with(name: &str, text: &str) -> (TempDir, PathBuf) {
    let root = TempDir::new().unwrap();
    let path = root.path().join(name);
    files::write_making_folder(&path, text.as_bytes()).unwrap();
    (root, path)
}

fn opened() -> (TempDir, PathBuf, LevelFile) {
    let (root, path) = folder_with("levels/a.csv", &level_text(OLD));
    let (file, _) = LevelFile::open(&path, &GAME).unwrap();
    (root, path, file)
}

fn text(path: &Path) -> String {
    fs::read_to_string(path).unwrap()
}

fn failure(result: Result<(), SaveError>) -> String {
    match result {
        Err(SaveError::File(error)) => error.cause,
        other => panic!("expected a file error, and got {other:?}"),
    }
}

/// What the file holds that a message says has been set aside.
fn kept_text(message: &str) -> String {
    text(message.split_once("The file is kept as ").unwrap().1.trim_end_matches('.').as_ref())
}

#[test]
fn opening_and_saving_changes_no_byte() {
    let (_root, path, _) = opened();
    let bytes = b"Caf\xE9\r\nplayer ; 5,0;5\n\n# note\rWal;1;2";
    fs::write(&path, bytes).unwrap();
    let (mut file, sheet) = LevelFile::open(&path, &GAME).unwrap();
    file.save(&sheet).unwrap();
    assert_eq!(fs::read(&path).unwrap(), bytes);
}

#[test]
fn a_full_disk_is_named_as_the_cause() {
    let error = FileError::writing("level.csv".as_ref(), &ErrorKind::StorageFull.into());
    assert_eq!(error.cause, "the disk is full");
}

#[cfg(unix)]
#[test]
fn a_save_follows_symlinks_and_keeps_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let (root, path, _) = opened();
    let [inner, outer] = ["inner.csv", "outer.csv"].map(|name| root.path().join(name));
    symlink("levels/a.csv", &inner).unwrap();
    symlink(&inner, &outer).unwrap();
    fs::set_permissions(&path, fs::Permissions::from_mode(0o660)).unwrap();
    LevelFile::open(&outer, &GAME).unwrap().0.save(&sheet(NEW)).unwrap();
    assert!(inner.is_symlink() && outer.is_symlink());
    assert_eq!((text(&path), path.metadata().unwrap().permissions().mode() & 0o777), (level_text(NEW), 0o660));
}

#[test]
fn a_read_only_file_stays_whole_and_can_be_saved_once_that_is_changed() {
    let (_root, path, mut file) = opened();
    let writable = path.metadata().unwrap().permissions();
    let mut read_only = writable.clone();
    read_only.set_readonly(true);
    fs::set_permissions(&path, read_only).unwrap();
    assert_eq!(failure(file.save(&sheet(NEW))), "the file or its folder is read-only");
    assert_eq!(text(&path), level_text(OLD));
    fs::set_permissions(&path, writable).unwrap();
    file.save(&sheet(NEW)).unwrap();
    assert_eq!(text(&path), level_text(NEW));
}

#[test]
fn a_deleted_file_is_made_again_but_a_deleted_folder_is_an_error() {
    let (_root, path, mut file) = opened();
    fs::remove_file(&path).unwrap();
    file.save(&sheet(NEW)).unwrap();
    assert_eq!(text(&path), level_text(NEW));
    fs::remove_dir_all(path.parent().unwrap()).unwrap();
    assert_eq!(failure(file.save(&sheet(NEW))), "its folder does not exist");
}

#[test]
fn a_change_from_outside_is_not_overwritten_until_it_is_accepted() {
    let (_root, path, mut file) = opened();
    let ours = sheet(NEW);
    let theirs = level_text("Fae,5,5 Wall,300,100");
    file.save(&ours).unwrap();
    assert!(file.outside_change(&ours, &GAME).is_none(), "our own save is no outside change");

    // Neither the length nor the time gives this change away.
    let time = path.metadata().unwrap().modified().unwrap();
    fs::write(&path, &theirs).unwrap();
    fs::File::options().write(true).open(&path).unwrap().set_modified(time).unwrap();
    assert!(matches!(file.save(&ours), Err(SaveError::ChangedOutside)));
    assert_eq!(text(&path), theirs);

    let change = file.outside_change(&ours, &GAME).unwrap();
    assert_eq!((change.sheet.as_ref().map(Sheet::to_text), &change.doubt), (Some(theirs), &None));
    file.accept(&change);
    file.save(&ours).unwrap();
    assert_eq!(text(&path), level_text(NEW));
}

#[test]
fn a_file_that_is_cut_off_anywhere_or_is_not_text_is_doubted() {
    let (_root, path, file) = opened();
    let whole = level_text(OLD);
    let cuts = (0..whole.trim_end().len()).map(|length| &whole[..length]);
    for partial in cuts.chain(["Fae,5,5\nTree,7,7\n", "\0\0\0\0"]) {
        fs::write(&path, partial).unwrap();
        assert!(file.outside_change(&sheet(OLD), &GAME).unwrap().doubt.is_some(), "{partial:?}");
    }
}

#[test]
fn reading_says_whether_a_file_is_missing_a_folder_or_too_large() {
    let (root, path) = folder_with("big.csv", &"x".repeat((1 << 20) + 1));
    let causes = [&root.path().join("none"), root.path(), &path].map(|path| read(path, 1 << 20).unwrap_err().cause);
    assert_eq!(
        causes,
        ["there is no such file", "this is a folder, not a file", "the file is over the limit of 1 MiB"]
    );
}

#[test]
fn unsaved_work_is_offered_to_one_window_once_its_owner_is_gone() {
    let (root, path, file) = opened();
    let folders = Folders::under(root.path());
    let offered = |game: &Game| Recovery::orphans(&folders, game).0;
    let mut owner = Recovery::new(&folders);
    for rows in ["Fae,1,1", NEW] {
        owner.keep("a.csv", Some(&file), &sheet(rows), &GAME).unwrap();
    }
    assert_eq!(offered(&GAME).len(), 0);
    drop(owner);

    let mut other_game = Game::clone(&GAME);
    other_game.name = "other".into();
    let (work, messages) = Recovery::orphans(&folders, &other_game);
    assert!(work.is_empty() && messages[0].contains("Choose the game `shadow-dimension`"), "{messages:?}");
    let [mut work] = offered(&GAME).try_into().unwrap();
    assert_eq!((&*work.name, &work.file, work.sheet.to_text()), ("a.csv", &Some(file), level_text(NEW)));
    assert_eq!((offered(&GAME).len(), text(&path)), (0, level_text(OLD)));

    work.recovery.discard();
    assert_eq!(fs::read_dir(folders.state.join("recovery")).unwrap().count(), 0);
}

#[test]
fn a_damaged_or_newer_recovery_file_is_set_aside_and_reported_once() {
    let newer = V1_RECOVERY.replace("\"version\":1", "\"version\":2").replace("\"level\"", "\"rows\"");
    for (content, cause) in [(&V1_RECOVERY[..40], "damaged"), (&newer, "newer release")] {
        let (root, _) = folder_with("state/recovery/1.json", content);
        let orphans = || Recovery::orphans(&Folders::under(root.path()), &GAME);
        let (work, messages) = orphans();
        assert!(work.is_empty() && messages[0].contains(cause), "{messages:?}");
        assert_eq!((kept_text(&messages[0]).as_str(), orphans().1.len()), (content, 0));
    }
}

#[test]
fn a_version_1_recovery_file_opens_whole() {
    let (root, _) = folder_with("state/recovery/1.json", V1_RECOVERY);
    let [work] = Recovery::orphans(&Folders::under(root.path()), &GAME).0.try_into().unwrap();
    let file = LevelFile { path: "/home/ada/levels/cave.csv".into(), known: Checksum::of_bytes(b"Fae;5;5\r\n") };
    assert_eq!((&*work.name, work.file), ("cave.csv", Some(file)));
    assert_eq!(work.sheet.to_bytes(), b"# Caf\xE9\r\nFae;5;5\r\nDemon;300;200;moves=left\r\n");
}

#[test]
fn damaged_or_newer_settings_are_set_aside_and_outlive_the_next_save() {
    for (content, cause) in [(&V1_SETTINGS[..40], "damaged"), ("{\"version\": 2}", "version 2, from a newer release")] {
        let (root, _) = folder_with("config/settings.json", content);
        let folders = Folders::under(root.path());
        let (settings, set_aside) = folders.load_settings();
        let message = set_aside.unwrap().to_string();
        assert!(settings == Settings::default() && message.contains(cause), "{message}");
        assert_eq!(folders.load_settings(), (Settings::default(), None));
        folders.save_settings(&settings, &settings).unwrap();
        assert_eq!(kept_text(&message), content);
    }
}

#[test]
fn version_1_settings_open_whole_and_survive_a_save() {
    let tabs =
        |panels: &[&str], active| Pane::Tabs { panels: panels.iter().map(|&name| name.into()).collect(), active };
    let right = Pane::Stacked { share: 0.5, panes: [tabs(&["Inspector", "Log"], 1), tabs(&["Timeline"], 0)].into() };
    let mut expected = Settings::default();
    expected.play_layout = Some(Layout {
        docked: Pane::Beside { share: 0.75, panes: [tabs(&["Game"], 0), right].into() },
        floating: vec![Floating { position: [40.0, 60.0], size: [320.0, 240.0], pane: tabs(&["Entities"], 0) }],
    });
    expected.edit_layout = Some(Layout { docked: tabs(&["Canvas", "Problems"], 0), floating: Vec::new() });
    expected.play_overlays = [Overlay::Boxes, Overlay::Ranges, Overlay::FirePlaces, Overlay::Trails].into();
    expected.edit_overlays = [Overlay::Lanes, Overlay::Clearance, Overlay::PlayTest].into();
    expected.snapping = Snapping { cell: Size { width: 58, height: 66 }, to_grid: false, to_edges: true };
    expected.show_grid = false;
    expected.history_mib = 64;
    expected.own_file_chooser = true;
    expected.recent_files = vec!["/home/ada/levels/cave.csv".into()];

    let (root, _) = folder_with("config/settings.json", V1_SETTINGS);
    assert_eq!(Folders::under(root.path()).load_settings(), (expected.clone(), None));
    let fresh = Folders::under(&root.path().join("fresh"));
    fresh.save_settings(&Settings::default(), &expected).unwrap();
    assert_eq!(fresh.load_settings(), (expected, None));
}

#[test]
fn a_crashed_run_is_kept_as_a_recording_that_replays() {
    let root = TempDir::new().unwrap();
    let take = Script::parse("up*30 attack right*29", &GAME).unwrap().into();
    let timeline = Timeline::of_take(start(LEVEL1, 5), &take, &Progress::default()).unwrap();
    let message = Folders::under(root.path()).keep_crashed_run(&timeline);
    let path = Path::new(message.strip_prefix("The run up to this fault is recorded in ").unwrap());
    assert_eq!(path.parent().unwrap(), root.path().join("state/crashes"));
    let (world, diverges) = read_recording(path).unwrap().verify(|_| {});
    assert_eq!((&world, world.tick(), diverges), (timeline.world(), Tick(60), None));
}

#[test]
fn the_campaign_prefers_a_level_in_the_working_folder() {
    let (root, path) = folder_with("levels/level1.csv", &level_text(OLD));
    let package = Package::default_game();
    let campaign = package.campaign(root.path());
    assert_eq!(campaign, [Origin::Embedded("levels/level0.csv".into()), Origin::File(path)]);
    let texts: Vec<_> = campaign.iter().map(|origin| package.read_level(origin).unwrap().to_text()).collect();
    assert_eq!(texts, [LEVEL0, &level_text(OLD)]);
}

#[test]
fn two_windows_keep_each_others_settings() {
    let home = tempfile::tempdir().unwrap();
    let folders = Folders::under(home.path());
    let before = Settings::default();
    let mut first = before.clone();
    let mut second = before.clone();
    first.show_grid = false;
    second.history_mib = 64;
    first.add_game_folder("/a".as_ref());
    second.add_game_folder("/b".as_ref());
    for after in [first, second].iter() {
        folders.save_settings(&before, after).unwrap();
    }
    let (both, _) = folders.load_settings();
    assert_eq!((both.show_grid, both.history_mib, both.game_folders), (false, 64, vec!["/b".into(), "/a".into()]));
}

#[test]
fn a_profile_takes_any_name_but_none_that_reads_as_another() {
    let home = tempfile::tempdir().unwrap();
    let mut profiles = Profiles::new(&Folders::under(home.path()));
    let mut create = |name: &str| profiles.create(&Profile::new(name.to_owned().try_into()?));
    for name in ["Zoé", "小明", "../../etc", "Straße", "مريم", "CON"] {
        create(name).unwrap();
    }
    for name in ["ZOE\u{301}", " 小明\t", "小\u{200B}明", "STRASSE", "ｐｌａｙｅｒ　1"] {
        assert_eq!(create(name), Err(NameError::Taken.into()), "{name}");
    }
    assert_eq!(
        [create(" \u{200B}"), create(&"x".repeat(61))],
        [NameError::Empty, NameError::TooLong].map(|error| Err(error.into()))
    );
    assert_eq!((profiles.all().len(), list(&home.path().join("data/profiles")).unwrap().folders.len()), (7, 7));
}

#[test]
#[cfg(unix)]
fn saving_keeps_hard_links_takes_the_longest_name_and_leaves_no_draft() {
    let folder = TempDir::new().unwrap();
    let [first, second, long] = ["a.csv", "b.csv", &"n".repeat(255)].map(|name| folder.path().join(name));
    fs::write(&first, "a longer old text").unwrap();
    fs::hard_link(&first, &second).unwrap();
    for path in [&first, &long, &long] {
        write(path, b"new").unwrap();
    }
    assert_eq!([&first, &second, &long].map(|path| fs::read_to_string(path).unwrap()), ["new"; 3]);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3);
    assert!(write(&folder.path().join("n".repeat(256)), b"").unwrap_err().cause.contains("too long"));
}

#[test]
fn a_change_to_a_profile_that_could_not_be_written_is_written_with_the_next() {
    let home = TempDir::new().unwrap();
    let mut profiles = Profiles::new(&Folders::under(home.path()));
    let (id, mut profile) = profiles.all().remove(0);
    let path = home.path().join("data/profiles").join(&id.0).join("profile.json");
    let writable = fs::metadata(&path).unwrap().permissions();
    let mut read_only = writable.clone();
    read_only.set_readonly(true);

    fs::set_permissions(&path, read_only).unwrap();
    assert!(profiles.change(&id, &mut profile, |profile| profile.preferences.reduce_motion = true).is_err());
    fs::set_permissions(&path, writable).unwrap();
    profiles.change(&id, &mut profile, |profile| profile.preferences.is_muted = true).unwrap();
    let stored = Profile::from_bytes(&fs::read(&path).unwrap()).unwrap().preferences;
    assert!(stored.reduce_motion && stored.is_muted && !profiles.has_unwritten(&id));
}

#[test]
#[cfg(feature = "gui")]
fn a_games_folder_is_still_watched_after_it_or_its_pictures_are_replaced() {
    use crate::platform::jobs::Polled;
    use crate::platform::watch::Watch;

    let home = TempDir::new().unwrap();
    let game = home.path().join("game");
    let other = home.path().join("other");
    fs::create_dir_all(game.join("pictures")).unwrap();
    let mut watch = Watch::folder(&game, Package::FILE_ENDINGS, &Polled).unwrap();
    let mut is_noticed = |change: &dyn Fn() -> std::io::Result<()>| {
        // What is left of the last change must not pass for this one.
        while {
            std::thread::sleep(std::time::Duration::from_millis(50));
            watch.was_touched()
        } {}
        change().unwrap();
        (0..2000).any(|_| {
            std::thread::sleep(std::time::Duration::from_millis(5));
            watch.was_touched()
        })
    };
    assert!(is_noticed(&|| fs::remove_dir_all(&game)));
    assert!(is_noticed(&|| fs::create_dir(&game)));
    assert!(is_noticed(&|| fs::write(game.join("game.toml"), "")));
    fs::create_dir(&other).unwrap();
    assert!(is_noticed(&|| fs::rename(&other, game.join("pictures"))));
    assert!(is_noticed(&|| fs::write(game.join("pictures/wall.png"), "")));
}

const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples");

#[test]
fn the_samples_of_a_level_with_properties_and_of_a_prefab_open_whole() {
    let escape = Package::open("escape".as_ref()).unwrap();
    let game = &escape.game;
    let reading = escape.read_level(&Origin::File(Path::new(SAMPLES).join("v2-level.csv"))).unwrap().read(game);
    let level = reading.level;
    assert_eq!((reading.problems, level.entities.len(), level.props.all().len()), (vec![], 5, 3));
    let own = level.properties;
    assert_eq!(
        (own.name.as_deref(), own.music.as_deref(), own.par.map(|par| par.0)),
        (Some("Over the Brook"), Some("cave"), Some(750))
    );
    let pins: Vec<String> = level.entities[3].pins.iter().map(|pin| pin.to_string()).collect();
    assert_eq!(pins, ["dx=440", "via=220:-96", "pause=30", "phase=90"]);
    assert_eq!(Prefabs::in_game(SAMPLES.as_ref()).read("v1", game).unwrap().len(), 3);
}

#[test]
fn a_prefab_stays_in_its_folder_and_goes_into_a_copy_of_its_game() {
    let home = tempfile::tempdir().unwrap();
    let folders = Folders::under(home.path());
    let dash = Package::open("dash".as_ref()).unwrap();
    let prefabs = Prefabs::of(&dash, &folders);
    prefabs.keep("Coins", "Shard,0,0\n").unwrap();
    for name in ["", "../up", "a/b", "coins", &"x".repeat(41)] {
        assert!(prefabs.keep(name, "Shard,9,9\n").is_err(), "{name}");
    }
    let copy = dash.copy_to(&home.path().join("copy"), "Copy", Some(&prefabs), home.path()).unwrap();
    assert_eq!(Prefabs::of(&copy, &folders).read("Coins", &copy.game), prefabs.read("Coins", &dash.game));
    assert_eq!(Prefabs::of(&copy, &folders).names(), ["Coins"]);
}

#[test]
fn the_samples_of_a_game_with_its_own_art_and_of_its_recovery_open_whole() {
    let game = crate::content::definition::read(include_str!("../../tests/samples/v2-pixel-art.toml")).unwrap();
    assert_eq!((game.view_size().x, game.pixel_art, game.sheets["wisp"].spacing), (320, true, 2));
    assert!(game.sound_files().into_iter().eq(["boss.ogg", "drip.wav", "ting.wav"]));

    let home = tempfile::tempdir().unwrap();
    let folders = Folders::under(home.path());
    let sample = include_bytes!("../../tests/samples/game-recovery/v1.json");
    files::write_making_folder(&folders.state.join("game-recovery/v1.json"), sample).unwrap();
    let (work, _) = GameRecovery::orphans(&folders, &Package::open("dash".as_ref()).unwrap());
    assert_eq!([&work[0].saved, &work[0].changed], ["before", "after"]);
}
