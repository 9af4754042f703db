use super::menus::playing;
use super::*;
use crate::profile::{Course, Percent, Profile, Save, Slot, Theme};
use crate::sim::Checksum;

fn save_files(home: &Path) -> Vec<PathBuf> {
    crate::store::list(&home.join("data/profiles/0/saves/shadow-dimension")).unwrap_or_default().files
}

fn wait_for_load(window: &mut Window) {
    window.wait_until(|window| window.app().files.loading.is_none());
    window.frames(2);
}

#[test]
fn every_game_is_saved_and_loaded_on_the_exact_tick_from_the_cabinet() {
    let home = home();
    for package in Package::built_in() {
        let mut window = playing(home.path());
        window.command(Command::SwitchGame(package.source().into(), Beginning::Campaign));
        window.taps(&[Key::W, Key::Space]);
        window.send([key(Key::ArrowRight, true), key(Key::Space, true)]);
        window.frames(25);
        window.menu(&["Save"]);
        let saved = window.world().clone();
        window.click("Slot 2");

        let mut window = playing(home.path());
        window.menu(&["Choose a game", &format!("{}: ", package.game.title.to_uppercase()), "Load", "Slot 2"]);
        wait_for_load(&mut window);
        assert_eq!(*window.world(), saved, "{}", package.game.name);
        window.tap(Key::ArrowLeft);
        assert!(window.world().tick() > saved.tick() && !window.app().play.place().unwrap().was_helped);
    }
}

#[test]
fn quitting_keeps_one_continue_and_quitting_at_the_title_leaves_it() {
    let home = home();
    for _ in 0..2 {
        playing(home.path()).taps(&[Key::W, Key::Space, Key::ArrowUp, Key::Escape]);
    }
    playing(home.path()).tap(Key::Escape);
    let [file] = &save_files(home.path())[..] else { panic!("there is not just one") };
    let tick = Save::from_bytes(&fs::read(file).unwrap()).unwrap().header.place.tick;

    let mut window = playing(home.path());
    assert!(window.game_text().contains("C  CONTINUE"));
    window.tap(Key::C);
    wait_for_load(&mut window);
    assert_eq!((window.app().play.timeline().start().name.as_str(), Some(window.world().tick())), ("level1.csv", tick));
}

#[test]
fn leaving_the_campaign_for_a_recording_or_more_levels_keeps_its_continue() {
    for leave in [Command::Watch("tests/samples/v1-level0.sdrec".into()), Command::Begin(Beginning::More(0))] {
        let home = home();
        let mut window = Window::open(home.path(), Opening::Campaign);
        window.taps(&[Key::W, Key::Space]);
        window.command(leave);
        window.wait_until(|window| window.app().play.course() != Some(&Course::Campaign));
        window.taps(&[Key::Space, Key::Escape]);
        let places = save_files(home.path())
            .into_iter()
            .map(|file| Save::from_bytes(&fs::read(file).unwrap()).unwrap().header.place);
        assert_eq!(places.filter(|place| (&place.course, place.level) == (&Course::Campaign, 1)).count(), 1);
    }
}

#[test]
fn quitting_after_the_game_has_ended_leaves_no_older_continue() {
    let home = home();
    fs::create_dir(home.path().join("levels")).unwrap();
    fs::write(home.path().join("levels/level0.csv"), level_text(&format!("Fae,5,5 {}", "Sinkhole,46,5 ".repeat(4))))
        .unwrap();
    playing(home.path()).taps(&[Key::Space, Key::Escape]);
    let mut window = playing(home.path());
    window.tap(Key::C);
    wait_for_load(&mut window);
    assert_eq!(save_files(home.path()).len(), 1);
    window.send([key(Key::ArrowRight, true)]);
    window.wait_until(|window| window.world().is_over());
    window.tap(Key::Escape);
    assert_eq!(save_files(home.path()).len(), 0);
}

#[test]
fn two_windows_keep_each_others_saves_and_preferences() {
    let home = home();
    let mut windows = [(); 2].map(|()| playing(home.path()));
    for window in &mut windows {
        window.tap(Key::Space);
        window.menu(&["Save"]);
    }
    for (window, setting) in windows.iter_mut().zip(["Theme", "Mute"]) {
        window.click("Slot 1");
        window.menu(&["Settings", setting]);
        window.chord(CTRL, Key::Q);
    }
    let third = playing(home.path());
    let preferences = third.app().user.preferences();
    assert_eq!((save_files(home.path()).len(), preferences.theme, preferences.is_muted), (4, Theme::Light, true));
}

#[test]
fn a_damaged_or_newer_save_or_profile_is_set_aside_whole_and_the_game_starts() {
    type Spoil = fn(String) -> String;
    let spoilers: [(Spoil, &str); 4] = [
        (|text| text[..40].into(), "A damaged file"),
        (|text| text[..text.len() - 40].into(), "A damaged file"),
        (|text| text.replacen("2,", "3,", 1), "from a newer release"),
        (|text| text.replace("\"seed\":0", "\"seed\":1").replace("Player 1", ""), "A damaged file"),
    ];
    for (is_save, (spoil, message)) in
        [true, false].into_iter().flat_map(|is_save| spoilers.map(|spoiler| (is_save, spoiler)))
    {
        let home = home();
        playing(home.path()).taps(&[Key::W, Key::Space, Key::Escape]);
        let path =
            if is_save { save_files(home.path()).remove(0) } else { home.path().join("data/profiles/0/profile.json") };
        let spoilt = spoil(fs::read_to_string(&path).unwrap());
        fs::write(&path, &spoilt).unwrap();

        let mut window = playing(home.path());
        window.tap(Key::C);
        wait_for_load(&mut window);
        assert!(window.shows(message), "{message}");
        window.taps(&[Key::M, Key::Space, Key::Escape]);
        let files = crate::store::list(path.parent().unwrap()).unwrap().files;
        assert!(window.app().window.may_close && files.iter().any(|file| fs::read_to_string(file).unwrap() == spoilt));
    }
}

#[test]
fn a_continue_that_cannot_be_written_is_told_of_before_the_window_closes() {
    let home = home();
    fs::write(home.path().join("data"), "a file in the folder's place").unwrap();
    let mut window = playing(home.path());
    window.taps(&[Key::Space, Key::M, Key::Escape]);
    assert!(
        window.shows("The game was not saved")
            && window.app().user.preferences().is_muted
            && !window.app().window.may_close
    );
    window.tap(Key::Escape);
    assert!(window.app().window.may_close);
}

#[test]
fn version_2_profiles_and_saves_open_whole() {
    let bytes = include_bytes!("../../../tests/samples/v2-profile.json");
    let profile = Profile::from_bytes(bytes).unwrap();
    let point = profile.standings.values().find_map(|standing| standing.save_point.as_ref()).unwrap();
    assert_eq!((profile.to_bytes().as_slice(), point.belongings.score), (bytes.as_slice(), 440));

    // It was begun by the first release, and played on by the next.
    let Save { header, recording } = Save::from_bytes(include_bytes!("../../../tests/samples/v2.sdsave")).unwrap();
    assert_eq!(
        (header.place.level_file.as_deref(), recording.verify(|_| {}).1),
        (Some("levels/depths/world.csv"), None)
    );
    assert!((1..recording.take.keys.end().0).contains(&recording.take.first_edition_until.0));
}

#[test]
fn a_save_in_a_room_opens_whole() {
    let Save { header, recording } = Save::from_bytes(include_bytes!("../../../tests/samples/v2-room.sdsave")).unwrap();
    assert_eq!((header.place.room.as_deref(), recording.verify(|_| {}).1), (Some("vault.csv"), None));
    assert!(header.place.belongings.is_some_and(|belongings| belongings.spans_rooms()));
}

#[test]
fn version_1_profiles_and_saves_open_whole() {
    let bytes = include_bytes!("../../../tests/samples/v1-profile.json");
    let profile = Profile::from_bytes(bytes).unwrap();
    let as_json = |bytes: &[u8]| serde_json::from_slice::<serde_json::Value>(bytes).unwrap();
    let mut old = as_json(bytes);
    let new = as_json(&profile.to_bytes());
    old["version"] = 2.into();
    old["standings"]["shadow-dimension"].as_object_mut().unwrap().remove("save_point");
    assert_eq!((new, profile.preferences.game_speed), (old, Percent(90)));

    let bytes = include_bytes!("../../../tests/samples/v1.sdsave");
    let Save { header, recording } = Save::from_bytes(bytes).unwrap();
    let (world, diverges_at) = recording.verify(|_| {});
    assert_eq!((header.slot, header.place.tick, diverges_at), (Slot::Numbered(1), Some(world.tick()), None));
    assert!(
        crate::scene::decode_png(&header.png()).is_ok()
            && Checksum::of(&world) != Checksum::of(&recording.start.world())
    );
}
