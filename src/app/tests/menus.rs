use Key::{ArrowDown as Down, ArrowLeft as Left, ArrowRight as Right, ArrowUp as Up, Enter, Escape};

use super::*;
use crate::geom::Tick;
use crate::profile::{Percent, Theme};
use crate::scene::Screen;

pub(super) fn playing(home: &Path) -> Window {
    Window::open(home, Opening::Play { level: None, full_screen: true })
}

/// The campaign's first level is made of `rows`.
fn in_level(home: &Path, rows: &str) -> Window {
    fs::create_dir_all(home.join("levels")).unwrap();
    fs::write(home.join("levels/level0.csv"), level_text(rows)).unwrap();
    let mut window = playing(home);
    window.tap(Key::Space);
    window
}

fn hold(window: &mut Window, held: Key, frames: usize) {
    window.send([key(held, true)]);
    window.frames(frames);
    window.send([key(held, false)]);
}

#[test]
fn the_menu_stops_the_game_and_escape_closes_only_the_menu() {
    let home = home();
    let mut window = playing(home.path());
    assert!(window.game_text().contains("P  MENU"));
    window.taps(&[Key::Space, Key::P]);
    let tick = window.world().tick();
    window.taps(&[Down, Up]);
    assert_eq!(window.world().tick(), tick);
    assert!(window.harness.run_ok().is_some(), "an open menu asks for no repaint");
    window.tap(Escape);
    assert!(window.world().tick() > tick && !window.app().window.may_close);
    window.frames(20);
    window.taps(&[Key::P, Down, Enter]);
    assert!(window.world().tick() < Tick(5), "the level has restarted");
    window.taps(&[Key::P, Up, Enter]);
    assert!(window.app().window.may_close);
}

#[test]
fn profiles_are_made_renamed_and_deleted_by_keyboard_and_each_has_its_own_settings() {
    let home = home();
    let mut window = playing(home.path());
    let name = |window: &Window| window.app().user.profile().name.to_string();
    window.taps(&[Key::M, Key::P, Up, Up, Up, Enter, Down, Enter]);
    window.type_text("player 1");
    window.tap(Enter);
    assert!(window.shows("with that name already"));
    window.chord(CTRL, Key::A);
    window.type_text("Аня 小");
    window.tap(Enter);
    assert_eq!((name(&window).as_str(), window.app().user.preferences().is_muted), ("Аня 小", false));
    assert_eq!(name(&playing(home.path())), "Аня 小");

    window.taps(&[Up, Enter, Down, Enter]);
    window.type_text("st");
    window.taps(&[Enter, Enter, Enter]);
    assert_eq!((name(&window).as_str(), window.app().user.preferences().is_muted), ("Player 1st", true));
    window.menu(&["Profiles", "Player 1st", "Delete", "Delete"]);
    assert!(name(&window) == "Аня 小" && !window.shows("Player 1st"));
}

#[test]
fn a_rebound_key_works_is_named_in_prompts_shows_its_clash_and_can_be_reset() {
    let home = home();
    let mut window = playing(home.path());
    window.tap(Key::W);
    window.menu(&["Settings", "Keys", "Attack: A"]);
    window.tap(Key::F5);
    assert!(window.shows("F5 is kept for the program"));
    window.tap(Key::L);
    assert!(window.shows("Clash: L is both \"Attack\" and \"Faster enemies\""));
    window.taps(&[Enter, Key::J, Up, Enter, Key::Num2]);
    assert!(!window.shows("Clash"));

    let mut window = playing(home.path());
    assert!(window.game_text().contains("USE UP / LEFT / 2 / RIGHT TO FIND GATE"));
    window.tap(Key::W);
    assert!(window.game_text().contains("PRESS J TO ATTACK"));
    window.taps(&[Key::Space, Key::A, Key::J]);
    assert_eq!(window.app().play.timeline().take().keys.to_string().matches("attack").count(), 1);
    window.menu(&["Settings", "Keys", "Reset"]);
    assert!(window.shows("Attack: A"));
}

#[test]
fn on_azerty_a_prompts_letter_holds_and_the_second_player_keeps_the_shape_of_their_keys() {
    let home = home();
    let mut window = in_level(home.path(), "Fae,300,300");
    let mut tap = |label, place| {
        window.send([true, false].map(|pressed| Event::Key {
            key: label,
            physical_key: Some(place),
            pressed,
            repeat: false,
            modifiers: Modifiers::NONE,
        }));
        window.frames(1);
    };
    for (label, place) in [(Key::A, Key::Q), (Key::F, Key::F), (Key::Z, Key::W), (Key::Q, Key::A)] {
        tap(label, place);
    }
    let keys = window.app().play.timeline().take().keys.to_string();
    assert!([" attack ", "p2.attack", "p2.up", "p2.left"].iter().all(|step| keys.contains(step)), "{keys}");
}

#[test]
fn no_games_own_keys_clash() {
    for package in Package::built_in() {
        let keymap = crate::profile::Keymap::of_game(&package.game, str::to_owned);
        assert!(
            keymap.bindings().all(|(control, key)| keymap.clash(control).is_none() && Key::from_name(key).is_some())
        );
    }
}

#[test]
fn looks_apply_at_once_and_chinese_with_no_font_says_so_and_stays_english() {
    let home = home();
    let mut window = playing(home.path());
    window.menu(&["Settings", "Theme", "Size of menus"]);
    assert_eq!(window.app().user.preferences().theme, Theme::Light);
    assert_eq!((window.harness.ctx.theme(), window.harness.ctx.zoom_factor()), (egui::Theme::Light, 1.1));
    window.tap(Up);
    window.taps(&[Right; 8]);
    window.type_text("#12ab3C");
    window.tap(Enter);
    assert_eq!(window.app().user.preferences().background.0, [0x12, 0xAB, 0x3C]);

    // The tests' window has no system fonts.
    window.click("Language");
    window.frames(2);
    assert!(window.shows("no font for Simplified Chinese") && window.game_text().contains("PRESS SPACE"));
}

#[test]
fn rewinding_takes_back_a_loss_and_help_is_marked_in_the_scores() {
    let home = home();
    let mut window = in_level(home.path(), &format!("Fae,900,670 {}", "Sinkhole,820,680 ".repeat(4)));
    let best = |window: &Window, with_help| {
        window.app().user.profile().standing(&window.app().game.package.id()).best("levels/level0.csv", with_help).time
    };
    hold(&mut window, Left, 15);
    assert_eq!(window.app().play.screen(), Some(Screen::GameOver));
    hold(&mut window, Key::R, 30);
    assert_eq!((window.app().play.screen(), window.fae()), (None, Pixel::new(900, 670)));
    hold(&mut window, Right, 30);
    assert!(best(&window, true).is_some() && best(&window, false).is_none());

    window.menu(&["Restart"]);
    hold(&mut window, Right, 30);
    let unaided = best(&window, false).unwrap();
    window.harness.state_mut().user.change(|profile| profile.preferences.game_speed = Percent(50));
    window.command(Command::RestartLevel);
    hold(&mut window, Right, 30);
    assert!(window.world().tick() < Tick(20), "at half speed");
    hold(&mut window, Right, 30);
    assert!(window.world().is_over() && window.world().tick() < unaided && best(&window, false) == Some(unaided));
}

#[test]
fn music_and_effects_have_their_own_volumes_and_a_muted_or_still_game_is_silent() {
    let home = home();
    let mut window = playing(home.path());
    // Half a second for fades to end, and then the loudest sample of the next.
    let peak = |window: &mut Window, skip| {
        (0..skip + 11_025).map(|_| window.heard.next().unwrap_or(0.0).abs()).skip(skip).fold(0.0, f32::max)
    };
    assert_eq!(peak(&mut window, 0), 0.0);
    window.taps(&[Key::W, Key::Space]);
    assert!(peak(&mut window, 11_025) > 0.01, "music");
    window.harness.state_mut().user.change(|profile| profile.preferences.music_volume = Percent(0));
    window.frames(1);
    assert_eq!(peak(&mut window, 11_025), 0.0);
    window.tap(Key::A);
    assert!(peak(&mut window, 0) > 0.1, "the attack");
    window.taps(&[Key::M, Key::L]);
    assert_eq!(peak(&mut window, 0), 0.0);
    assert!(window.game_text().contains("ENEMY SPEED +1"));
}
