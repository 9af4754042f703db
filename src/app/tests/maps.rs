//! Importing a map in the window, again after a change, and exporting a level.

use super::*;
use crate::app::Dialog;
use crate::content::Blocks;
use crate::testing::copy_sample_maps;

impl Window {
    fn wait_for_the_preview(&mut self) {
        self.wait_until(|window| matches!(&window.app().dialog, Some(Dialog::ImportMap(asking)) if asking.is_ready()));
        self.frames(2);
    }

    fn import(&mut self) {
        self.wait_for_the_preview();
        self.click("Import");
        self.frames(2);
    }
}

#[test]
fn a_dropped_map_is_played_with_the_chosen_roles_and_a_second_import_asks_about_edits() {
    let home = tempfile::tempdir().unwrap();
    copy_sample_maps(home.path());
    let map = home.path().join("quarry.tmx");
    let mut window = Window::open(home.path(), Opening::Campaign);
    window.drop_file(map.clone());
    window.wait_for_the_preview();
    assert!(window.shows("1 polygon"));
    window.harness.get_by_role_and_label(egui::Role::ComboBox, "mist").click();
    window.frames(3);
    window.click("Ledge to jump through");
    window.frames(2);
    window.import();
    window.wait_until(|window| window.shows("Imported 1 level"));
    let game = window.app().game.package.game.clone();
    assert_eq!(game[game.kind_named("Mist").unwrap()].blocks, Some(Blocks::FromAbove));
    let start = window.app().workbench.editor.snapshot().world.players()[0].at;
    window.tap(Key::F5);
    window.hold(Key::ArrowRight, 10);
    assert!(window.app().play.is_test() && window.world().players()[0].at.x > start.x);

    window.tap(Key::F3);
    window.chord(CTRL, Key::A);
    window.tap(Key::ArrowRight);
    window.chord(CTRL, Key::S);
    fs::write(&map, fs::read_to_string(&map).unwrap().replace(r#"x="120" y="88""#, r#"x="150" y="88""#)).unwrap();
    window.command(Command::ImportAgain);
    window.import();
    window.wait_until(|window| window.shows("Replace your edits?"));
    window.frames(2);
    window.click("Replace Them");
    window.wait_until(|window| window.shows("Imported 1 level"));
    assert!(window.rows().contains("Gem,150,80"), "{}", window.rows());
    assert_eq!(window.app().game.package.game, game);
}

#[test]
fn a_bad_map_says_why_and_a_level_is_exported_with_its_unsaved_edits() {
    let home = tempfile::tempdir().unwrap();
    let mut window = Window::editing(home.path(), "Fae,100,100");
    fs::write(home.path().join("slant.tmx"), "<map orientation='isometric'/>").unwrap();
    window.drop_file(home.path().join("slant.tmx"));
    window.wait_until(|window| window.shows("the map is isometric"));

    window.chord(CTRL, Key::A);
    window.tap(Key::ArrowRight);
    window.command(Command::ExportMap);
    window.frames(2);
    window.choose(&home.path().join("out").to_string_lossy());
    window.wait_until(|window| window.shows("Exported"));
    let map = fs::read_to_string(home.path().join("out.tmx")).unwrap();
    assert!(map.lines().any(|line| line.contains(r#"type="Fae""#) && line.contains(r#"x="101""#)), "{map}");
    assert!(home.path().join("out-pictures/Fae.png").exists());
}
