//! Titles, the level map, the pauses of play, and endings.

use super::*;
use crate::geom::Tick;
use crate::scene::{Item, Screen};

/// Fae, a shard and a secret on the way to the gate, and a shard that is out of reach.
const STROLL: &str = "Fae,0,541 Slab,0,600 Slab,192,600 Shard,80,560 Moonstone,140,550 Shard,80,100 Gate,250,502";

/// A copy of Escape whose campaign has these levels.
fn campaign(home: &Path, levels: &[&str]) -> Window {
    let mut text = Package::open("escape".as_ref()).unwrap().definition.to_string();
    for number in levels.len() + 1..=8 {
        text = text.replace(&format!("    \"levels/escape/{number}.csv\",\n"), "");
        text = text.replace(&format!("    \"escape-level-{number}\",\n"), "");
    }
    fs::create_dir_all(home.join("levels/escape")).unwrap();
    for (number, rows) in (1..).zip(levels) {
        fs::write(home.join(format!("levels/escape/{number}.csv")), format!("# level.par: 5\n{}", level_text(rows)))
            .unwrap();
    }
    let package = Package::open("escape".as_ref()).unwrap().with_definition(&text).unwrap();
    Window::of_game(home, package, Opening::Play { level: None, full_screen: true })
}

fn run_to_the_end(window: &mut Window) {
    window.tap(Key::Space);
    window.send([key(Key::ArrowRight, true)]);
    while !window.world().is_over() {
        window.frames(1);
    }
    window.send([key(Key::ArrowRight, false)]);
}

fn reduce_motion(window: &mut Window) {
    window.harness.state_mut().user.change(|profile| profile.preferences.reduce_motion = true);
}

fn level(window: &Window) -> usize {
    window.app().play.level().unwrap().index
}

fn sprites(window: &Window) -> Vec<Item> {
    window.app().play.scene(window.app().user.presentation(window.app().game.art(), false)).items
}

#[test]
fn a_win_is_held_and_then_shows_its_figures_and_the_ending_adds_them_up() {
    let home = home();
    let pit = "Fae,0,541 Slab,0,600 Gate,900,0";
    let mut window = campaign(home.path(), &[STROLL, pit]);
    run_to_the_end(&mut window);
    assert_eq!((window.app().play.shown_screen(), window.app().play.tune()), (None, None));
    window.frames(70);
    let text = window.game_text();
    assert!(
        ["LEVEL COMPLETE!", "UNDER PAR!", "SHARDS\n1 / 2", "SECRETS\n1 / 1"].iter().all(|own| text.contains(own)),
        "{text}"
    );

    window.tap(Key::Space);
    run_to_the_end(&mut window);
    fs::write(home.path().join("levels/escape/2.csv"), level_text(STROLL)).unwrap();
    window.frames(70);
    assert_eq!(window.app().play.shown_screen(), Some(Screen::GameOver));
    run_to_the_end(&mut window);
    window.frames(70);
    let text = window.game_text();
    assert!(
        ["FAE IS HOME!", "DEATHS\n3", "SHARDS\n2 / 4", "SECRETS\n2 / 2"].iter().all(|own| text.contains(own)),
        "{text}"
    );
    assert_eq!(window.app().play.tune(), Some("ending"));
}

#[test]
fn the_level_map_opens_as_far_as_has_been_won_and_looking_through_it_loses_nothing() {
    let home = home();
    let mut window = campaign(home.path(), &[STROLL; 3]);
    assert!(!window.game_text().contains("PAR") && window.app().play.tune() == Some("title"));
    window.taps(&[Key::ArrowRight; 2]);
    assert_eq!((window.game_text().matches("PAR 0:05\n0/2").count(), level(&window)), (3, 0));

    run_to_the_end(&mut window);
    window.frames(400);
    let score = |window: &Window| window.world().state().carried.score;
    window.taps(&[Key::ArrowRight, Key::ArrowLeft]);
    assert!((level(&window), score(&window)) == (0, 0) && window.game_text().contains("BEST TIME"));
    window.tap(Key::ArrowRight);
    assert_eq!((level(&window), score(&window)), (1, 510));

    let mut next_day = campaign(home.path(), &[STROLL; 3]);
    next_day.taps(&[Key::ArrowRight; 4]);
    assert!(level(&next_day) == 1 && next_day.game_text().contains("1/2") && !next_day.app().play.is_begun());
}

#[test]
fn a_blow_stops_play_for_a_moment_and_changes_no_run_and_reduce_motion_takes_that_away() {
    let ticks_and_checksum = |is_calm: bool| {
        let home = home();
        let mut window = campaign(home.path(), &["Fae,0,541 Slab,0,600 Spikes,0,576 Gate,900,0"]);
        if is_calm {
            reduce_motion(&mut window);
        }
        window.tap(Key::Space);
        window.frames(60);
        let run = window.app().play.timeline();
        (run.now().0, crate::sim::Checksum::of(&run.world_at(Tick(50))))
    };
    let [lively, calm] = [false, true].map(ticks_and_checksum);
    assert_eq!((lively.0 + 5, lively.1), calm);
}

#[test]
fn a_title_moves_unless_motion_is_reduced() {
    let home = home();
    let mut window = campaign(home.path(), &[STROLL]);
    let mut moves = |is_calm| {
        if is_calm {
            reduce_motion(&mut window);
        }
        let before = sprites(&window);
        window.frames(5);
        sprites(&window) != before
    };
    assert_eq!([moves(false), moves(true)], [true, false]);
}

#[test]
fn a_boss_has_his_own_music() {
    let home = home();
    let floor: String = (0..12).map(|slab| format!(" Slab,{},600", slab * 192)).collect();
    let mut window =
        campaign(home.path(), &[&format!("Fae,0,541 Navec,1200,488 TopLeft,0,0 BottomRight,2200,768{floor}")]);
    window.tap(Key::Space);
    window.frames(5);
    assert_eq!(window.app().play.tune(), Some("woods"));
    window.hold(Key::ArrowRight, 160);
    assert_eq!(window.app().play.tune(), Some("boss"));
}

#[test]
fn a_further_level_of_shadow_dimension_has_its_name_its_idea_and_its_time() {
    let home = home();
    fs::create_dir_all(home.path().join("levels/more")).unwrap();
    fs::write(home.path().join("levels/more/1-eye-of-the-fire.csv"), level_text("Fae,0,0 Gate,60,0")).unwrap();
    let mut window = menus::playing(home.path());
    window.command(Command::Begin(crate::app::common::command::Beginning::More(0)));
    assert!(window.game_text().contains("Eye of the Fire\nFire burns at the corners"));
    run_to_the_end(&mut window);
    assert!(window.game_text().contains("TIME  0:00.5"), "{}", window.game_text());
}
