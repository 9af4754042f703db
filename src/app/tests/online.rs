//! Two windows, on loopback.

use super::*;
use crate::net::Role;
use crate::testing::keep;

/// The ticks of an online game follow the real clock.
#[track_caller]
fn until(windows: &mut [Window; 2], is_so: impl Fn(&Window, &Window) -> bool) {
    for _ in 0..5000 {
        if is_so(&windows[0], &windows[1]) {
            return;
        }
        for window in windows.iter_mut() {
            window.frames(1);
        }
        std::thread::sleep(Duration::from_millis(4));
    }
    panic!("it never came about");
}

fn ticks(window: &Window) -> u32 {
    window.world().tick().0
}

/// The host has a game that the guest has never seen.
fn joined(hosts_home: &Path, guests_home: &Path) -> [Window; 2] {
    let mut host = Window::of_game(hosts_home, keep(), Opening::Campaign);
    host.menu(&["Play online", "Host this game"]);
    host.frames(2);
    let invite = host.app().lobby.invites[0].to_string();
    assert!(host.shows(&invite));

    let mut guest = Window::open(guests_home, Opening::Campaign);
    guest.menu(&["Play online", "Join a game"]);
    guest.frames(2);
    guest.type_text(&format!("invite: {invite}"));
    guest.tap(Key::Enter);
    let mut windows = [host, guest];
    until(&mut windows, |_, guest| guest.app().play.is_guest());
    windows[1].frames(2);
    windows[1].tap(Key::Space);
    until(&mut windows, |host, guest| ticks(host) > 0 && ticks(guest) > 0);
    windows
}

#[test]
fn a_guest_gets_the_game_plays_with_their_own_keys_and_goes_back_to_their_own() {
    let homes = [home(), home()];
    let mut windows = joined(homes[0].path(), homes[1].path());
    let game = &windows[1].app().game.package;
    assert!(game.game == keep().game && game.folder().unwrap().starts_with(homes[1].path().join("cache")));

    windows[1].send([key(Key::ArrowDown, true)]);
    until(&mut windows, |host, _| matches!(host.world().players(), [first, second] if second.at.y > first.at.y));
    for window in &windows {
        let debugging = [Command::Pause, Command::StepBack, Command::EditMode, Command::Test, Command::Cabinet];
        assert!(!window.app().has_panels() && !debugging.iter().any(|command| window.app().can(command)));
    }

    windows[1].menu(&["Play online", "Leave the game"]);
    until(&mut windows, |host, _| !host.app().play.is_together());
    let [host, guest] = &mut windows;
    assert_eq!((host.app().play.role(), host.world().players().len()), (Some(Role::Host), 1));
    assert_eq!(guest.app().game.package.game.name, "shadow-dimension");
    assert!(guest.app().has_panels());

    // The run opens in the debugger, with the pictures that came with it.
    guest.command(Command::PreviousRun);
    guest.wait_until(|guest| guest.app().play.is_recording());
    guest.command(Command::ToLastTick);
    assert_eq!((guest.world().players().len(), &guest.app().game.package.game), (2, &keep().game));
    assert!(guest.app().settings.game_folders.is_empty());
}

#[test]
fn a_host_listens_only_while_hosting() {
    let homes = [home(), home()];
    let mut windows = joined(homes[0].path(), homes[1].path());
    let place = windows[0].app().lobby.invites[0].place.clone();
    assert!(std::net::UdpSocket::bind(&place).is_err());
    windows[0].command(Command::GoOffline);
    // A process that another test is starting holds a copy of the socket for a moment.
    until(&mut windows, |_, _| std::net::UdpSocket::bind(&place).is_ok());
    until(&mut windows, |_, guest| guest.shows("The host has left."));
    assert!(!windows[1].app().is_online());
}

#[test]
fn a_game_for_one_cannot_be_hosted_and_half_an_invite_is_refused() {
    let home = home();
    let mut window = Window::of_game(home.path(), Package::open("dash".as_ref()).unwrap(), Opening::Campaign);
    window.command(Command::OnlineMenu);
    window.frames(2);
    assert!(!window.app().can(&Command::Host) && window.shows("This game is for one player"));
    window.click("Join a game");
    window.frames(2);
    window.type_text("127.0.0.1:47820");
    window.tap(Key::Enter);
    window.frames(2);
    assert!(window.shows("not a whole invite") && !window.app().is_online());
}

#[test]
fn leaving_the_page_calls_joining_off() {
    let home = home();
    let silent = std::net::UdpSocket::bind("127.0.0.1:0").unwrap();
    let mut window = Window::editing(home.path(), "Fae,0,0");
    window.command(Command::Join(format!("{}/secret", silent.local_addr().unwrap()).parse().unwrap()));
    window.frames(2);
    assert!(window.shows("Calling the host"));
    window.tap(Key::Escape);
    window.frames(2);
    assert!(!window.app().is_online() && window.app().mode == Mode::Edit);
}

#[test]
fn a_template_can_be_hosted_once_its_box_for_a_second_player_is_ticked() {
    let home = home();
    let template = Package::templates().next().unwrap();
    let mut window = Window::of_game(home.path(), copy_of(&template, "mine", home.path()), Opening::Edit(None));
    window.reveal(Panel::Setup);
    window.click("Keys");
    window.click("A second player can join, at this keyboard or online");
    window.command(Command::OnlineMenu);
    window.frames(2);
    window.click("Host this game");
    window.frames(2);
    assert_eq!(window.app().play.role(), Some(Role::Host));
    assert!(window.app().play.timeline().game().co_op.is_some());
}
