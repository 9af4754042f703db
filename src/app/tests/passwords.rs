use super::menus::playing;
use super::*;

fn name(window: &Window) -> String {
    window.app().user.profile().name.to_string()
}

fn answer(window: &mut Window, password: &str) {
    window.type_text(password);
    window.tap(Key::Enter);
    window.frames(2);
}

fn with_a_password(home: &Path) -> Window {
    let mut window = playing(home);
    window.menu(&["Profiles", "Player 1", "Set a password"]);
    assert!(window.shows("does not encrypt"));
    for typed in ["sesame", "sesame!"] {
        answer(&mut window, typed);
    }
    assert!(window.shows("were not the same"));
    for _ in 0..2 {
        answer(&mut window, "open sesame");
    }
    window
}

#[test]
fn a_password_is_stored_as_a_hash_and_asked_for_at_the_next_start() {
    let home = home();
    let id = with_a_password(home.path()).app().user.id().clone();
    let file = home.path().join("data/profiles").join(id.0).join("profile.json");
    let stored = fs::read_to_string(file).unwrap();
    assert!(stored.contains("$argon2id$") && !stored.contains("sesame"));

    let mut window = playing(home.path());
    window.frames(2);
    answer(&mut window, "barley");
    assert!(window.shows("That is not the password of Player 1") && name(&window) == "Player 2");
    answer(&mut window, "open sesame");
    assert!(name(&window) == "Player 1" && window.app().menu.is_none());

    window.menu(&["Profiles", "Player 1", "Remove the password"]);
    let window = playing(home.path());
    assert!(name(&window) == "Player 1" && window.app().menu.is_none());
}

#[test]
fn without_its_password_a_profile_is_not_reached_by_the_list_or_by_deleting_the_others() {
    let home = home();
    with_a_password(home.path());
    let mut window = playing(home.path());
    window.frames(2);
    window.click("Play as Player 2");
    window.frames(2);
    window.menu(&["Profiles", "Player 1"]);
    assert!(window.shows("Type this profile's password") && !window.shows("Delete"));
    window.taps(&[Key::Escape; 3]);
    window.menu(&["Profiles", "Player 2", "Delete", "Delete"]);
    assert_eq!((name(&window).as_str(), &window.app().user.profile().password), ("Player 2", &None));
}

#[test]
fn a_field_that_keeps_the_focus_does_not_restart_the_input_method_on_each_frame() {
    let home = home();
    let mut window = playing(home.path());
    let restarts = |window: &mut Window| {
        window.harness.input_mut().focused = false;
        window.frames(3);
        window.harness.output().platform_output.ime.is_some_and(|ime| ime.should_interrupt_composition)
    };
    window.menu(&["Profiles", "Player 1", "Set a password"]);
    assert!(!restarts(&mut window));
    let mut window = Window::open(home.path(), Opening::Edit(None));
    window.command(Command::OpenPalette);
    assert!(!restarts(&mut window));
}
