//! A key or a click does what it was meant for, and nothing else.

use super::*;
use crate::editor::Tool;
use crate::scene::Screen;

fn playing(home: &Path, game: &str) -> Window {
    Window::of_game(home, Package::open(game.as_ref()).unwrap(), Opening::Campaign)
}

#[test]
fn a_click_that_closes_a_menu_or_a_list_does_nothing_else() {
    let home = home();
    let mut window = Window::editing(home.path(), "Fae,5,5");
    window.click("Place Wall");
    window.reveal(Panel::Levels);
    for menu in ["Arrange", "New…"] {
        window.click(menu);
        window.frames(3);
        window.click_level(800.0, 600.0, Modifiers::NONE);
        window.frames(2);
        assert!(window.rows() == "Fae,5,5" && !window.shows("Align Left") && !window.shows("New Level"), "{menu}");
    }
    assert_eq!(window.app().workbench.editor.kit.tool, Tool::Brush);
    window.click_level(800.0, 600.0, Modifiers::NONE);
    assert!(window.rows().contains("Wall"));
}

#[test]
fn the_gate_is_dragged_by_any_part_of_its_handle() {
    let home = home();
    let mut window = Window::editing(home.path(), "Fae,5,5 Wall,460,460 Gate,496,496");
    window.drag(window.at(492.0, 492.0), window.at(300.0, 300.0), Modifiers::NONE);
    assert_eq!(window.rows(), "Fae,5,5 Wall,460,460 Gate,304,304");
}

#[test]
fn tapping_through_a_death_leaves_the_result_up_until_the_key_has_rested() {
    let home = home();
    let mut window = playing(home.path(), "dash");
    let tap = |window: &mut Window| {
        window.tap(Key::Space);
        window.frames(17);
    };
    while !window.world().is_over() {
        tap(&mut window);
    }
    for _ in 0..12 {
        tap(&mut window);
    }
    assert!(window.world().is_over());
    window.frames(45);
    window.tap(Key::Space);
    assert!(!window.world().is_over());
}

#[test]
fn joining_shows_both_players_keys_and_the_menu_drops_the_second() {
    let home = home();
    let mut window = playing(home.path(), "shadow-dimension");
    window.taps(&[Key::Space, Key::F]);
    let text = window.game_text();
    assert!(text.contains("ATTACK:  ENTER") && text.contains("MOVE:  W / A / S / D"), "{text}");
    window.menu(&["Play on without KIT"]);
    window.frames(5);
    assert!(window.world().players().len() == 1 && !window.game_text().contains("ENTER"));
    window.tap(Key::A);
    assert_eq!(window.world().players()[0].stance(window.world().tick()), crate::sim::Stance::Attack);
    assert!(!window.app().play.place().unwrap().was_helped);
}

fn press_at(window: &mut Window, place: Key, key: Key, modifiers: Modifiers) {
    window.send([true, false].map(|pressed| Event::Key {
        key,
        physical_key: Some(place),
        pressed,
        repeat: false,
        modifiers,
    }));
    window.frames(2);
}

#[test]
fn hebrew_and_greek_punctuation_is_the_letter_in_its_place_but_dvoraks_is_not() {
    for sign_at_q in [Key::Slash, Key::Semicolon] {
        let home = home();
        let mut window = playing(home.path(), "shadow-dimension");
        press_at(&mut window, Key::W, Key::Quote, Modifiers::NONE);
        assert_eq!(window.app().play.screen(), Some(Screen::DefeatBoss));
        press_at(&mut window, Key::Q, sign_at_q, CTRL);
        assert!(window.app().window.may_close);
    }
    let home = home();
    let mut window = playing(home.path(), "shadow-dimension");
    press_at(&mut window, Key::S, Key::O, Modifiers::NONE);
    press_at(&mut window, Key::Q, Key::Semicolon, CTRL);
    assert!(!window.app().window.may_close);
}

#[test]
fn leaving_full_screen_through_the_window_manager_brings_the_panels_back() {
    let home = home();
    let mut window = playing(home.path(), "shadow-dimension");
    let report = |window: &mut Window, is_full| {
        window.harness.input_mut().viewports.entry(egui::ViewportId::ROOT).or_default().fullscreen = Some(is_full);
        window.frames(2);
        window.app().has_panels()
    };
    assert!(report(&mut window, false));
    window.tap(Key::F11);
    assert_eq!([false, true, false].map(|is_full| report(&mut window, is_full)), [false, false, true]);
}

#[test]
#[cfg(target_os = "linux")]
fn under_x11_a_window_that_shrinks_has_left_full_screen() {
    let home = home();
    let mut window = playing(home.path(), "shadow-dimension");
    window.tap(Key::F11);
    let has_panels_at = |height| {
        let viewport = window.harness.input_mut().viewports.entry(egui::ViewportId::ROOT).or_default();
        viewport.fullscreen = Some(true);
        viewport.monitor_size = Some(egui::vec2(1600.0, 1000.0));
        viewport.inner_rect = Some(egui::Rect::from_min_size(Pos2::ZERO, egui::vec2(1600.0, height)));
        window.frames(2);
        window.app().has_panels()
    };
    assert_eq!([940.0, 1000.0, 940.0].map(has_panels_at), [false, false, true]);
}

#[test]
fn a_long_menu_uses_the_height_of_the_window() {
    let home = home();
    let mut window = playing(home.path(), "shadow-dimension");
    window.click("File");
    window.frames(3);
    window.click("Quit");
    assert!(window.app().window.may_close);
}

#[test]
fn states_has_the_speed_and_the_way_of_a_jump_straight_up() {
    let home = home();
    let mut window = playing(home.path(), "escape");
    window.tap(Key::Space);
    window.frames(10);
    window.send([key(Key::Space, true)]);
    window.tap(Key::F9);
    let speed = -window.world().players()[0].motion.velocity.y.to_pixels();
    assert!(speed > 5.0 && window.shows("in the air") && window.shows(&(-speed).to_string()));
}

#[test]
fn a_picture_that_is_too_large_for_the_graphics_card_is_scaled_down() {
    let ctx = egui::Context::default();
    let limit = ctx.input(|input| input.max_texture_side);
    let picture = tiny_skia::Pixmap::new(2 * limit as u32, 8).unwrap();
    assert_eq!(crate::app::common::paint::texture_of(&ctx, &picture).size(), [limit, 8]);
}
