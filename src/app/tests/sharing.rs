//! File > Share, and what the window does with a bundle.

use super::*;
use crate::store::Link;
use crate::timeline::Recording;

#[test]
fn sharing_warns_first_and_the_bundle_opens_by_a_drop_and_unpacks_when_it_is_saved() {
    let home = tempfile::tempdir().unwrap();
    let own = copy_of(&Package::default_game(), "maze", home.path());
    let folder = own.folder().unwrap().to_owned();
    fs::write(folder.join("levels/level1.csv"), "Fae,0,0\nWall,100,0\nGate,200,0\nTopLeft,0,0\nBottomRight,240,0\n")
        .unwrap();
    let mut window = Window::of_game(home.path(), own, Opening::Campaign);
    window.command(Command::Share);
    window.wait_until(|window| window.shows("levels/level1.csv was not won"));
    window.frames(2);
    window.click("As a Bundle…");
    window.frames(2);
    let gift = home.path().join("gift.sdgame");
    window.choose(&home.path().join("gift").to_string_lossy());
    window.wait_until(|window| window.shows("Exported"));
    drop(window);
    fs::remove_dir_all(folder).unwrap();

    let friend = tempfile::tempdir().unwrap();
    let mut window = Window::open(friend.path(), Opening::Campaign);
    window.drop_file(gift.clone());
    assert_eq!(window.app().game.package.source(), gift);
    assert_eq!(window.app().settings.game_folders, std::slice::from_ref(&gift));
    window.tap(Key::Space);
    assert!(window.world().tick().0 > 0);

    window.tap(Key::F3);
    window.chord(CTRL, Key::A);
    window.tap(Key::ArrowRight);
    window.chord(CTRL, Key::S);
    assert!(window.shows("level0.csv is bundled with maze"));
    window.click("Make My Own Copy");
    window.frames(3);
    let copy = window.app().game.package.folder().unwrap();
    assert!(fs::read_to_string(copy.join("levels/level1.csv")).unwrap().contains("Wall,100,0"));
    assert!(!window.app().workbench.is_modified());
}

#[test]
fn a_damaged_bundle_is_refused_and_the_game_stays() {
    let home = tempfile::tempdir().unwrap();
    let mut window = Window::open(home.path(), Opening::Campaign);
    fs::write(home.path().join("gift.sdgame"), "PK").unwrap();
    window.drop_file(home.path().join("gift.sdgame"));
    assert!(window.shows("it is damaged") && window.app().game.package.path().is_none());
}

#[test]
fn a_link_has_the_run_and_its_tick_and_the_address_is_kept() {
    let home = tempfile::tempdir().unwrap();
    let mut window = Window::paused_in(home.path(), "Fae,100,100");
    window.taps(&[Key::F10, Key::F10, Key::F10]);
    window.command(Command::Share);
    window.click("Copy a Link to the Run");
    assert!(window.app().dialog.is_some(), "there is no address yet");
    window.enter_in(egui::Role::TextInput, "The web app is at", "https://example.org/play");
    window.harness.get_by_label("Copy a Link to the Run").click();
    window.frames(1);
    let [egui::OutputCommand::CopyText(copied)] = &window.harness.output().platform_output.commands[..] else {
        panic!("nothing was copied");
    };
    let (address, fragment) = copied.split_once('#').unwrap();
    let Some(Ok(Link::Run { recording, tick })) = Link::in_fragment(fragment) else { panic!("{fragment}") };
    assert_eq!((address, tick.0), (window.app().settings.web_address.as_str(), 3));
    assert_eq!(Recording::from_bytes(&recording).unwrap().verify(|_| ()).0, *window.world());
}

#[test]
fn a_level_that_is_not_the_games_is_shared_by_itself_with_its_unsaved_edits() {
    let home = tempfile::tempdir().unwrap();
    let mut window = Window::editing(home.path(), "Fae,100,100 Tree,400,400");
    window.chord(CTRL, Key::A);
    window.tap(Key::ArrowRight);
    window.command(Command::Share);
    window.wait_until(|window| window.shows("The solver won it."));
    window.frames(2);
    window.click("The whole game");
    window.wait_until(|window| window.shows("The game goes without level.csv."));
    window.frames(2);
    window.click("Only level.csv");
    window.wait_until(|window| window.shows("The solver won it."));
    window.frames(2);
    window.click("As a Bundle…");
    window.choose(&home.path().join("gift").to_string_lossy());
    window.wait_until(|window| window.shows("Exported"));

    let gift = Package::open(&home.path().join("gift.sdgame")).unwrap();
    let [level] = gift.all_levels("".as_ref()).try_into().unwrap();
    assert!(gift.read_level(&level).unwrap().to_text().contains("Tree,401,400"));
}

#[test]
fn while_the_editor_is_not_in_use_the_link_is_to_the_level_that_is_played() {
    let home = tempfile::tempdir().unwrap();
    let mut window = Window::open(home.path(), Opening::Campaign);
    window.command(Command::Share);
    assert!(window.shows("Opens level0.csv in the editor"));
}
