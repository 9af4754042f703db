//! Editing a run's keys, asking the solver about it, and ghosts.

use super::*;
use crate::app::play::panels::timeline::lanes::Lane;
use crate::content::Action;
use crate::geom::Tick;
use crate::sim::Outcome;

const WAY_OUT: &str = "Fae,0,0 Gate,300,0";

fn lane_of(action: Action) -> Lane {
    Lane::Key(crate::sim::Key { player: 0, action })
}

/// With these keys on the timeline.
fn watching(home: &Path, rows: &str, keys: &str) -> Window {
    let mut window = Window::editing(home, rows);
    window.command(Command::TestSeed(Seed(0), Some(crate::sim::Script::parse_recorded(keys).unwrap())));
    window.wait_until(|window| window.app().play.is_test());
    window.tap(Key::End);
    window
}

fn keys(window: &Window) -> String {
    window.app().play.timeline().whole_take().keys.to_string()
}

#[test]
fn presses_are_painted_moved_stretched_and_erased_and_each_drag_is_one_step_of_undo() {
    let home = home();
    let mut window = watching(home.path(), "Fae,0,0", "wait*200 down*50");
    let drag = |window: &mut Window, [from, to]: [f32; 2]| {
        let [from, to] = [from, to].map(|tick| window.on_lane(lane_of(Action::Right), tick));
        window.drag(from, to, Modifiers::NONE);
        keys(window)
    };
    assert_eq!((drag(&mut window, [10.0, 60.0]).as_str(), window.world().tick()), ("wait*200 down*50", Tick(60)));
    window.tap(Key::End);
    window.click("Edit keys");
    assert_eq!(drag(&mut window, [10.5, 59.5]), "wait*10 right*50 wait*140 down*50");
    assert_eq!(window.fae(), Pixel::new(100, 100));
    assert_eq!(drag(&mut window, [30.0, 50.0]), "wait*30 right*50 wait*120 down*50");
    assert_eq!(drag(&mut window, [79.5, 99.5]), "wait*30 right*70 wait*100 down*50");
    assert_eq!(drag(&mut window, [150.5, 150.5]), "wait*30 right*70 wait*50 right wait*49 down*50");

    window.right_click(window.on_lane(lane_of(Action::Right), 50.0));
    window.click("Erase the Press");
    assert_eq!(keys(&window), "wait*150 right wait*49 down*50");
    for _ in 0..4 {
        window.chord(CTRL, Key::Z);
    }
    assert_eq!(keys(&window), "wait*10 right*50 wait*140 down*50");
    window.tap(Key::Home);
    window.chord(CTRL, Key::I);
    assert_eq!(keys(&window), "wait*11 right*50 wait*140 down*50");
    window.reveal(Panel::Compare);
    assert!(window.shows("The ghost is the run before its edits") && window.shows("Worlds differ from tick 12"));
}

#[test]
fn a_press_that_did_nothing_is_marked_and_listed_with_its_reason() {
    let home = home();
    let mut window = watching(home.path(), "Fae,0,0", "attack wait*138 attack right*20");
    let mark = window.on_lane(lane_of(Action::Attack), 140.0);
    window.drag(mark, mark, Modifiers::NONE);
    assert!(window.shows("Why not? attack is cooling down for 41 more ticks"));
    assert!(window.shows("Next keys: right, as recorded"));
    window.tap(Key::Home);
    window.reveal(Panel::Events);
    window.click("Fae: attack is cooling down");
    assert_eq!(window.world().tick(), Tick(140));
}

#[test]
fn the_solver_shows_the_last_chance_and_wins_from_there() {
    let home = home();
    let mut window = watching(home.path(), &format!("{WAY_OUT} {}", "Sinkhole,100,0 ".repeat(4)), "right*60");
    let death = window.world().tick();
    window.command(Command::LastChance);
    window.wait_until(|window| window.shows("is the last from which the solver avoids the death"));
    assert!(window.world().tick().next() == death && window.app().play.ghost().is_some());
    window.command(Command::WinFromHere);
    window.wait_until(|window| window.shows("the solver wins on"));
    window.tap(Key::End);
    assert_eq!(window.world().outcome(), Outcome::Won);
    window.chord(CTRL, Key::Z);
    assert_eq!((window.world().tick(), window.world().outcome()), (death, Outcome::Lost));
}

#[test]
fn a_recording_is_compared_with_the_run_and_its_keys_can_be_taken() {
    let home = home();
    let mut window = watching(home.path(), WAY_OUT, "wait*40 down*9");
    window.command(Command::SaveRecording);
    window.choose("run");
    window.tap(Key::Home);
    window.chord(CTRL, Key::K);
    window.command(Command::CompareWithRecording);
    window.choose("run.sdrec");
    window.wait_until(|window| window.shows("The ghost is run.sdrec"));
    assert!(window.shows("Keys differ from tick 40"));
    window.click("Take the Ghost's Keys");
    assert!(window.shows("Worlds are the same"));
}

#[test]
fn a_player_who_asks_for_it_races_their_quickest_run() {
    let home = home();
    let package = crate::testing::copy_of(&Package::default_game(), "race", home.path());
    fs::write(package.folder().unwrap().join(&package.game.levels[0]), level_text("Fae,0,0 Gate,30,0")).unwrap();
    let mut window = Window::of_game(home.path(), package, Opening::Campaign);
    let win_after = |window: &mut Window, frames| {
        window.command(Command::RestartCampaign);
        window.tap(Key::Space);
        window.frames(frames);
        window.send([key(Key::ArrowRight, true)]);
        window.wait_until(|window| window.world().is_over());
        window.send([key(Key::ArrowRight, false)]);
        window.world().tick()
    };
    let ends = [20, 5, 30].map(|frames| win_after(&mut window, frames));
    assert!(window.app().play.ghost().is_none());
    window.harness.state_mut().user.change(|profile| profile.preferences.races_best_run = true);
    win_after(&mut window, 10);
    assert_eq!(window.app().play.ghost().unwrap().timeline.whole_take().keys.end(), ends[1]);
}
