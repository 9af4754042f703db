use super::*;
use crate::geom::Tick;
use crate::profile::{Control, Seat};
use crate::progress::Progress;
use crate::scene::Screen;
use crate::store::Origin;

fn screen(window: &Window) -> Option<Screen> {
    window.app().play.screen()
}

fn is_closing(window: &Window) -> bool {
    window.app().window.may_close
}

/// Plays the level that is up with the solver's keys, one key event at a time.
fn win_level(window: &mut Window) {
    let game = window.app().game.package.game.clone();
    let verdict = crate::solve::solve(window.world(), &game, &Progress::default()).unwrap();
    let control = |action| Control::Act(Seat::Alone, action);
    window.tap(Key::F9);
    window.tap(Key::Space);
    let play = &mut window.harness.state_mut().play;
    for controls in verdict.win().unwrap().keys.after(Tick::START) {
        for action in controls.held().iter() {
            play.press(&[control(action)], false);
        }
        play.step(1);
        for action in controls.held().iter() {
            play.release(control(action));
        }
    }
    window.tap(Key::F9);
}

#[test]
fn the_whole_campaign_can_be_won_through_every_screen() {
    let home = home();
    let mut window = Window::open(home.path(), Opening::Campaign);
    assert_eq!(screen(&window), Some(Screen::FindGate));
    assert!(window.shows("level0.csv (built in)"));
    win_level(&mut window);
    window.frames(170);
    assert_eq!(screen(&window), Some(Screen::LevelComplete));
    window.frames(12);
    assert_eq!(screen(&window), Some(Screen::DefeatBoss));
    win_level(&mut window);
    window.frames(200);
    assert_eq!(screen(&window), Some(Screen::Congratulations));
    assert!(window.game_text().contains("C  MORE LEVELS"));
    window.tap(Key::C);
    assert!(window.shows("Not won yet"));
    window.taps(&[Key::Escape, Key::Space]);
    assert_eq!(screen(&window), Some(Screen::FindGate));
    window.menu(&["Choose a game", "SHADOW DIMENSION", "More levels"]);
    window.taps(&[Key::ArrowDown, Key::Enter]);
    assert!(window.app().play.timeline().start().name.starts_with("4-"));
}

#[test]
fn levels_in_the_working_folder_are_played_and_space_retries_a_loss() {
    let home = home();
    let path = home.path().join("levels/level0.csv");
    fs::create_dir(home.path().join("levels")).unwrap();
    fs::write(&path, level_text(&format!("Fae,0,0 {}", "Sinkhole,50,0 ".repeat(4)))).unwrap();
    let mut window = Window::open(home.path(), Opening::Campaign);
    assert_eq!(window.app().played_origin(), Some(Origin::File(path)));
    window.tap(Key::Space);
    window.send([key(Key::ArrowRight, true)]);
    window.frames(10);
    window.send([key(Key::ArrowRight, false)]);
    assert_eq!(screen(&window), Some(Screen::GameOver));
    window.tap(Key::Space);
    assert_eq!((screen(&window), window.world().player().unwrap().health), (None, 100));
    window.tap(Key::W);
    assert_eq!(screen(&window), Some(Screen::DefeatBoss));
    window.tap(Key::Escape);
    assert!(is_closing(&window));
}

#[test]
fn a_broken_campaign_level_says_why_and_opens_in_the_editor() {
    let home = home();
    fs::create_dir(home.path().join("levels")).unwrap();
    fs::write(home.path().join("levels/level0.csv"), level_text("Fae,0,0 Wal,90,0")).unwrap();
    let mut window = Window::open(home.path(), Opening::Campaign);
    assert!(window.shows("line 2: unknown type `Wal`"));
    window.click("Mend It in the Editor");
    assert_eq!((window.app().mode, window.rows().as_str()), (Mode::Edit, "Fae,0,0 Wal,90,0"));
}

#[test]
fn a_tap_within_one_frame_moves_one_step() {
    let home = home();
    let mut window = Window::editing(home.path(), "Fae,100,100");
    window.tap(Key::F5);
    window.tap(Key::ArrowRight);
    window.frames(5);
    assert_eq!(window.fae(), Pixel::new(102, 100));
}

#[test]
fn losing_focus_releases_the_keys_and_pauses_until_any_key() {
    let home = home();
    let mut window = Window::editing(home.path(), "Fae,100,100");
    window.tap(Key::F5);
    window.send([key(Key::ArrowRight, true)]);
    window.send([Event::WindowFocused(false)]);
    let tick = window.world().tick();
    let at = window.fae();
    window.send([Event::WindowFocused(true)]);
    window.frames(5);
    assert_eq!(window.world().tick(), tick);
    window.tap(Key::Escape);
    assert!(window.world().tick() > tick && window.app().play.is_test());
    assert_eq!(window.fae(), at);
}

#[test]
fn game_keys_leave_widgets_alone_and_typing_leaves_the_game_alone() {
    let home = home();
    let mut window = Window::paused_in(home.path(), "Fae,100,100 Demon,700,100 Wall,300,300");
    window.harness.get_by_label("Step (F10)").focus();
    window.frames(2);
    for key in [Key::ArrowDown, Key::Space] {
        window.tap(key);
    }
    assert!(window.harness.get_by_label("Step (F10)").is_focused());
    assert_eq!(window.world().tick(), Tick::START);
    window.tap(Key::F10);

    window.reveal(Panel::Entities);
    window.click("Filter");
    for key in [Key::ArrowLeft, Key::A, Key::L] {
        window.tap(key);
    }
    window.type_text("wal");
    window.tap(Key::F10);
    assert!(window.shows("1 shown"));
    assert_eq!(window.app().play.timeline().take().keys.to_string(), "down wait");
    window.tap(Key::Escape);
    assert!(window.app().play.is_test(), "Escape only left the field");
}

#[test]
fn full_screen_has_no_panels_and_a_still_screen_asks_for_no_repaint() {
    let home = home();
    let mut window = Window::open(home.path(), Opening::Campaign);
    assert!(window.shows("Tick 0"));
    window.tap(Key::F11);
    assert!(!window.shows("Tick 0"));
    assert!(window.harness.run_ok().is_some());
}
