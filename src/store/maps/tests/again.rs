//! A map that goes into a game which exists.

use super::*;
use crate::content::{Blocks, Prop};
use crate::geom::Size;

const LEVEL: &str = "out/levels/quarry.csv";

fn move_a_gem(desk: &Desk) {
    desk.change("quarry.tmx", r#"x="120" y="88""#, r#"x="124" y="88""#);
}

#[test]
fn an_unchanged_map_changes_no_file_and_leaves_edits_alone() {
    let desk = Desk::new();
    desk.import("quarry.tmx");
    let first = desk.snapshot();
    desk.import("quarry.tmx");
    assert!(desk.snapshot() == first, "{}", desk.read("out/game.toml"));
    desk.change(LEVEL, "Gem,120,", "Gem,121,");
    desk.import("quarry.tmx");
    assert!(desk.read(LEVEL).contains("Gem,121,"));
}

#[test]
fn the_choices_and_the_games_own_kinds_and_numbers_outlast_a_change_to_the_map() {
    let desk = Desk::new();
    desk.import_with(desk.asking("quarry.tmx"), &[("Trees", Role::Hazard)]);
    desk.change("out/game.toml", "gravity = 0.22", "gravity = 0.3 # heavier");
    desk.change("out/game.toml", "order = 6\ntouch = { collect = 10 }", "order = 6\ntouch = { collect = 77 }");
    let own = "\n[[kind]]\nname = \"Mine\"\nsize = [4, 4]\npicture = \"gate\"\n";
    desk.write("out/game.toml", desk.read("out/game.toml") + own);
    let kinds = desk.game().game.kinds().count();
    let order = desk.kind("Ground").order.unwrap();

    let map = desk.read("quarry.tmx").replace(r#"width="8" height="8""#, r#"width="16" height="16""#);
    desk.write("quarry.tmx", map.replacen("<layer ", "<objectgroup name=\"New\"/><layer ", 1));
    desk.import("quarry.tmx");
    let gem = desk.kind("Gem");
    assert_eq!((gem.touch.unwrap().collect, gem.size), (77, Size { width: 16, height: 16 }));
    assert_eq!(desk.kind("Ground").order, Some(order + 1));
    assert!(desk.kind("Tree").touch.is_some() && desk.read("out/game.toml").contains("gravity = 0.3 # heavier"));
    assert_eq!((desk.kind("Mine").name.as_str(), desk.game().game.kinds().count()), ("Mine", kinds));
}

#[test]
fn a_new_role_changes_the_kind_and_a_renamed_kind_is_still_known() {
    let desk = Desk::new();
    desk.import("quarry.tmx");
    desk.change("out/game.toml", "name = \"Cracks\"", "name = \"Rubble\"");
    desk.import_with(desk.asking("quarry.tmx"), &[("Ground", Role::Decoration), ("Cracks", Role::Solid)]);
    let [ground, rubble] = ["Ground", "Rubble"].map(|name| desk.kind(name));
    assert_eq!((ground.prop, ground.blocks), (Some(Prop::Behind), None));
    assert_eq!((rubble.prop, rubble.blocks), (None, Some(Blocks::Everyone)));
}

#[test]
fn edits_are_asked_about_and_are_kept_or_copied() {
    for edits in [Edits::Keep, Edits::Replace] {
        let desk = Desk::new();
        desk.import("quarry.tmx");
        desk.write(LEVEL, desk.read(LEVEL) + "# mine\n");
        move_a_gem(&desk);
        let plan = desk.plan("quarry.tmx").unwrap();
        assert_eq!(plan.edited, ["levels/quarry.csv"]);
        plan.write(edits).unwrap();
        let has_mine = |(_, bytes): &(String, Vec<u8>)| bytes.ends_with(b"# mine\n");
        let holders: Vec<String> = desk.snapshot().into_iter().filter(has_mine).map(|(name, _)| name).collect();
        assert_eq!(holders.len(), 1);
        assert_eq!(holders[0].contains(".replaced-"), edits == Edits::Replace);
        assert_eq!(desk.read(LEVEL).contains("Gem,124,"), edits == Edits::Replace);
        assert_eq!(desk.plan("quarry.tmx").unwrap().edited, [""; 0], "it is not asked twice");
    }
}

#[test]
fn a_write_that_fails_leaves_the_folder_as_it_was() {
    let desk = Desk::new();
    desk.import("quarry.tmx");
    move_a_gem(&desk);
    let plan = desk.plan("quarry.tmx").unwrap();
    fs::remove_file(desk.path("out/import.json")).unwrap();
    fs::create_dir(desk.path("out/import.json")).unwrap();
    let before = desk.snapshot();
    assert!(plan.write(Edits::Keep).is_err());
    assert!(desk.snapshot() == before);

    let other = Desk::new();
    fs::create_dir(other.path("out")).unwrap();
    other.write("out/notes.txt", "mine");
    assert!(other.refusal("quarry.tmx").contains("not empty"));
}

#[test]
fn a_second_map_is_added_and_the_first_looks_as_it_did() {
    let desk = Desk::new();
    desk.import("quarry.tmx");
    let player = desk.game().game.player().clone();
    desk.import("shafts.ldtk");
    assert_eq!((desk.game().game.levels.len(), desk.game().game.player()), (3, &player));
    assert_alike(&desk.picture(0), &picture_at(&desk.path("quarry-by-tiled.png")));
    assert!(desk.is_won(1));
}

#[test]
fn a_map_goes_into_a_copy_of_any_built_in_game() {
    for package in Package::built_in() {
        let desk = Desk::new();
        desk.import_with(Import { game: Some(package.source().into()), ..desk.asking("quarry.tmx") }, &[]);
        let copy = desk.game();
        assert_eq!(copy.game.player(), package.game.player());
        let level = copy.read_level(&copy.origin_of("levels/quarry.csv", "".as_ref())).unwrap();
        assert_eq!(level.read(&copy.game).first_error(), None);
    }
}

#[test]
fn version_1_of_the_record_keeps_its_choices_and_a_newer_one_is_refused() {
    let desk = Desk::new();
    desk.import("quarry.tmx");
    desk.write("out/import.json", desk.read("v1-import.json"));
    assert!(desk.roles("quarry.tmx").contains("Trees=hazard"));
    desk.change("out/import.json", "\"version\": 1", "\"version\": 2");
    assert!(desk.refusal("quarry.tmx").contains("newer release"));
}
