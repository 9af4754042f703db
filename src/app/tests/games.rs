use super::*;
use crate::scene::Screen;
use crate::store::Origin;

fn in_escape(home: &Path) -> Window {
    let mut window = Window::open(home, Opening::Campaign);
    for key in [Key::F4, Key::ArrowRight, Key::Enter] {
        window.tap(key);
    }
    assert_eq!(
        (window.app().game.package.game.name.as_str(), window.app().play.screen()),
        ("escape", Some(Screen::FindGate))
    );
    window
}

fn run_speed(window: &Window) -> f64 {
    window.world().player().unwrap().speed.into()
}

#[test]
fn tuning_acts_at_once_is_saved_with_its_comments_and_the_copy_joins_the_cabinet() {
    let home = home();
    let mut window = in_escape(home.path());
    let original = window.app().game.package.definition.clone();
    window.tap(Key::Space);
    window.reveal(Panel::Kinds);
    window.set_field("player.speed", "99");
    assert_eq!(run_speed(&window), 10.0, "a number past its range goes to the end of that");
    window.set_field("player.speed", "6.25");
    assert_eq!(run_speed(&window), 6.25);
    for key in [Key::Home, Key::F9] {
        window.tap(key);
    }
    assert_eq!(run_speed(&window), 6.25, "playing on from before the change keeps it");
    window.chord(CTRL, Key::Q);
    assert!(window.shows("Save the game?"));
    window.tap(Key::Enter);
    window.choose("Quick Fae");
    let folder = home.path().join("config/games/quick-fae");
    let changes = [
        ("speed = 4.5", "speed = 6.25"),
        ("name = \"escape\"", "name = \"quick-fae\""),
        ("title = \"Escape\"", "title = \"Quick Fae\""),
        ("title = \"escape-title\"\n", ""),
    ];
    let expected = changes.into_iter().fold(original.to_string(), |text, (from, to)| text.replace(from, to));
    assert_eq!(fs::read_to_string(folder.join("game.toml")).unwrap(), expected);

    let mut window = Window::open(home.path(), Opening::Campaign);
    window.taps(&[Key::F4, Key::ArrowDown, Key::ArrowRight, Key::Enter]);
    window.click("New game");
    assert_eq!((window.app().game.package.folder(), run_speed(&window)), (Some(folder.as_path()), 6.25));
}

#[test]
fn a_changed_game_file_or_picture_reloads_and_a_mistake_leaves_the_last_good_version() {
    let home = home();
    let copy = copy_of(&Package::open("escape".as_ref()).unwrap(), "copy", home.path());
    let folder = copy.folder().unwrap();
    let good = &copy.definition;
    let mut window = Window::open(home.path(), Opening::Campaign);
    window.command(Command::SwitchGame(folder.into(), Beginning::Campaign));
    for (from, to, cause) in [
        ("braking", "breaking", "in `kind.run.breaking`: unknown field `breaking`"),
        ("gravity = 0.7", "gravity = 7000", "in `side_view.gravity`: expected a number from 0.001 to 60"),
        ("\"spikes\"", "\"../../spikes\"", "the path `../../spikes` leaves the game's folder"),
    ] {
        let line = good.lines().position(|line| line.contains(from)).unwrap() + 1;
        fs::write(folder.join("game.toml"), good.replacen(from, to, 1)).unwrap();
        window.wait_until(|window| window.shows(&format!("game.toml: line {line}: {cause}")));
        assert_eq!(window.app().game.package.game, copy.game);
    }
    fs::write(folder.join("game.toml"), good.replace("speed = 4.5", "speed = 3")).unwrap();
    window.wait_until(|window| run_speed(window) == 3.0);
    window.set_players_speed(7.0);
    fs::write(folder.join("game.toml"), "edited by hand").unwrap();
    window.command(Command::SaveDefinition);
    let texts: Vec<_> =
        fs::read_dir(folder).unwrap().filter_map(|entry| fs::read_to_string(entry.unwrap().path()).ok()).collect();
    assert!(texts.len() == 2 && texts.contains(&"edited by hand".into()), "saving keeps what it replaces");
    fs::copy(folder.join("pictures/rock@2x.png"), folder.join("pictures/heart@2x.png")).unwrap();
    window.wait_until(|window| window.app().game.art().picture(window.app().game.art().id("heart")).width() == 96);
}

#[test]
fn a_platforms_path_is_edited_in_the_properties_panel() {
    let home = home();
    fs::write(home.path().join("level.csv"), level_text("Fae,10,10 Lift,300,300")).unwrap();
    let mut window = in_escape(home.path());
    window.command(Command::Open(Origin::File(home.path().join("level.csv"))));
    window.click_level(320.0, 310.0, Modifiers::NONE);
    window.set_field("Path dy", "-120");
    assert_eq!(window.rows(), "Fae,10,10 Lift,300,300,dy=-120");
}

#[test]
fn a_recording_of_another_game_opens_in_that_game_and_a_score_is_carried_on() {
    let home = home();
    let mut window = Window::open(home.path(), Opening::Watch("tests/samples/escape-1.sdrec".into()));
    window.wait_until(|window| window.shows("Recording of 1.csv"));
    assert_eq!(window.app().game.package.game.name, "escape");

    window.command(Command::RestartCampaign);
    window.tap(Key::Space);
    window.tap(Key::F9);
    let shard = window
        .world()
        .obstacles()
        .find(|obstacle| window.app().game.package.game[obstacle.kind].name == "Shard")
        .unwrap();
    let onto_it =
        crate::sim::Poke::Entity(window.world().player().unwrap().id, crate::sim::Change::Position(shard.at.rounded()));
    window.harness.state_mut().play.poke(onto_it);
    window.tap(Key::F10);
    let score = window.world().state().carried.score;
    window.tap(Key::W);
    assert_eq!(
        (score > 0, window.app().play.timeline().start().name.as_str(), window.world().state().carried.score),
        (true, "2.csv", score)
    );
}

#[test]
fn a_second_player_joins_with_f_and_then_w_walks_and_skips_nothing() {
    let home = home();
    let mut window = Window::open(home.path(), Opening::Campaign);
    for key in [Key::Space, Key::F9, Key::Home, Key::F, Key::F10, Key::W, Key::ArrowDown, Key::Enter, Key::F10] {
        window.tap(key);
    }
    assert_eq!(window.app().play.timeline().take().keys.to_string(), "wait+p2.attack down+attack+p2.up");
    window.reveal(Panel::Health);
    assert!(window.shows("Kit: 100/100") && window.shows("level0.csv"));
    window.tap(Key::Home);
    assert_eq!(window.world().players().len(), 1);
}

#[test]
fn dash_keeps_its_best_score_and_retries_at_once() {
    let home = home();
    let mut window = Window::open(home.path(), Opening::Campaign);
    window.command(Command::SwitchGame("dash".into(), Beginning::Campaign));
    window.harness.state_mut().play.playback.speed = 16.0;
    window.tap(Key::Space);
    window.wait_until(|window| window.world().is_over());
    let score = window.world().state().carried.score;
    assert_eq!(window.app().play.screen(), Some(Screen::Congratulations));
    window.frames(45);
    window.tap(Key::Space);
    assert_eq!(window.app().play.screen(), None);
    window.wait_until(|window| window.world().is_over());
    assert_eq!(window.app().play.screen(), Some(Screen::GameOver));
    let package = &window.app().game.package;
    assert_eq!(
        Window::open(home.path(), Opening::Campaign)
            .app()
            .user
            .profile()
            .standing(&package.id())
            .best(&package.game.levels[0], false)
            .score,
        score
    );
}

fn in_depths(home: &Path) -> Window {
    let mut window = Window::open(home, Opening::Campaign);
    window.command(Command::SwitchGame("depths".into(), Beginning::Campaign));
    window
}

/// Gives its place.
fn touch_the_last_shrine(window: &mut Window) -> Pixel {
    let game = window.app().game.package.game.clone();
    let shrine =
        window.world().obstacles().filter(|obstacle| game[obstacle.kind].name == "Shrine").last().unwrap().at.rounded();
    let there = crate::sim::Poke::Entity(window.world().player().unwrap().id, crate::sim::Change::Position(shrine));
    window.harness.state_mut().play.poke(there);
    window.frames(5);
    shrine
}

#[test]
fn depths_goes_on_from_its_shrine_at_the_next_start_until_a_new_game() {
    let home = home();
    let mut window = in_depths(home.path());
    let start = window.fae();
    let shrine = touch_the_last_shrine(&mut window);
    let mut window = in_depths(home.path());
    assert_eq!(window.fae(), shrine + Pixel::new(8, 37));
    window.taps(&[Key::N, Key::ArrowDown, Key::Enter]);
    assert_eq!((window.fae(), in_depths(home.path()).fae()), (start, start));
}

#[test]
fn new_game_in_the_cabinet_forgets_the_shrine() {
    let home = home();
    let mut window = in_depths(home.path());
    let start = window.fae();
    touch_the_last_shrine(&mut window);
    window.chord(CTRL, Key::Q);

    let mut window = in_depths(home.path());
    assert_ne!(window.fae(), start);
    window.menu(&["Choose a game", "DEPTHS: ", "New game", "Begin a new game"]);
    assert_eq!((window.fae(), in_depths(home.path()).fae()), (start, start));
}

#[test]
fn a_copy_of_a_game_plays_its_own_levels_and_leaves_the_originals_continue() {
    let home = home();
    fs::create_dir(home.path().join("levels")).unwrap();
    fs::write(home.path().join("levels/level0.csv"), level_text("Fae,77,77")).unwrap();
    let open = || Window::open(home.path(), Opening::Campaign);
    open().taps(&[Key::Space, Key::Escape]);
    let mut window = open();
    window.tap(Key::Space);
    window.set_players_speed(3.0);
    window.command(Command::SaveDefinition);
    window.click("Make My Own Copy");
    let copied = home.path().join("config/games/my-shadow-dimension/levels/level0.csv");
    assert_eq!(fs::read_to_string(&copied).unwrap(), level_text("Fae,77,77"));
    assert_eq!(window.app().played_origin(), Some(Origin::File(copied)));
    window.tap(Key::Escape);
    assert!(open().app().continues.newest(None).is_some());
}

#[test]
fn a_run_with_unsaved_tuning_is_helped_from_its_first_tick() {
    let home = home();
    let mut window = Window::open(home.path(), Opening::Campaign);
    window.set_players_speed(9.0);
    window.tap(Key::Space);
    assert!(window.app().play.place().unwrap().was_helped);
}

#[test]
fn a_save_from_before_a_new_kind_gives_way_to_it_at_the_next_try() {
    let home = home();
    let copy = copy_of(&Package::default_game(), "copy", home.path());
    let folder = copy.folder().unwrap();
    let open = || {
        let mut window = Window::open(home.path(), Opening::Campaign);
        window.command(Command::SwitchGame(folder.into(), Beginning::Campaign));
        window
    };
    open().taps(&[Key::Space, Key::Escape]);
    fs::write(folder.join("game.toml"), copy.definition.replace("name = \"Tree\"", "name = \"Oak\"")).unwrap();

    let mut window = open();
    window.tap(Key::C);
    window.wait_until(|window| window.app().play.timeline().game().kind_named("Tree").is_some());
    window.command(Command::RestartLevel);
    window.tap(Key::ArrowUp);
    assert!(window.world().tick().0 > 0 && window.app().play.timeline().game().kind_named("Oak").is_some());
}

#[test]
fn a_games_missing_level_opens_as_a_new_one_and_is_saved_in_its_place() {
    let home = home();
    let copy = copy_of(&Package::default_game(), "copy", home.path());
    let folder = copy.folder().unwrap();
    fs::remove_dir_all(folder.join("levels")).unwrap();
    let mut window = Window::open(home.path(), Opening::Campaign);
    window.command(Command::SwitchGame(folder.into(), Beginning::Campaign));
    assert!(window.app().play.fault().is_some());
    window.tap(Key::F3);
    window.chord(CTRL, Key::S);
    window.tap(Key::F2);
    assert!(window.app().play.fault().is_none() && folder.join("levels/level0.csv").is_file());
}

#[test]
fn a_save_point_keeps_the_mark_of_help() {
    let home = home();
    touch_the_last_shrine(&mut in_depths(home.path()));
    assert!(in_depths(home.path()).app().play.place().unwrap().was_helped);
}

#[test]
fn choosing_the_game_that_is_under_way_goes_on_with_it() {
    let home = home();
    let mut window = in_escape(home.path());
    window.taps(&[Key::W, Key::F4]);
    window.click("ESCAPE: ");
    assert!(window.app().menu.is_none() && window.app().play.place().unwrap().level == 1);
}

#[test]
fn tuning_is_discarded_even_when_the_games_files_are_broken_and_a_new_kind_keeps_the_level() {
    let home = home();
    let copy = copy_of(&Package::default_game(), "copy", home.path());
    let folder = copy.folder().unwrap();
    let mut window = Window::open(home.path(), Opening::Campaign);
    window.command(Command::SwitchGame(folder.into(), Beginning::Campaign));
    window.taps(&[Key::W, Key::Space]);
    let tree = crate::content::making::Path::of_kind(copy.game.kind_named("Tree").unwrap());
    window.change(Change::of_field(tree.key("name"), "Oak".into()).pushing(tree.key("aliases"), "Tree"));
    let play = &window.app().play;
    assert!(play.place().unwrap().level == 1 && play.timeline().game().kind_named("Oak").is_some());

    fs::write(folder.join("game.toml"), "broken").unwrap();
    window.chord(CTRL, Key::Q);
    window.click("Discard the Changes");
    window.wait_until(|window| window.app().window.may_close);
}
