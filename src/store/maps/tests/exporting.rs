//! Levels on their way to Tiled, and back.

use super::*;
use crate::store::Origin;
use crate::store::maps::export_level;
use crate::testing::{ART, keep};

impl Desk {
    fn export(&self, package: &Package, file: &str) {
        let origin = package.origin_of(file, self.0.path());
        let sheet = package.read_level(&origin).unwrap();
        export_level(package, &package.art(None).unwrap(), &sheet, &origin, &self.path("back.tmx")).unwrap();
    }

    fn with_a_copy_of(template: &str) -> Self {
        let desk = Self::new();
        let template = Package::templates().find(|own| own.game.name == template).unwrap();
        template.copy_to(&desk.path("out"), "Out", None, desk.0.path()).unwrap();
        desk
    }
}

#[test]
fn every_level_of_every_game_comes_back_as_it_was() {
    for package in Package::built_in().chain(Package::templates()).chain([keep()]) {
        let desk = Desk::new();
        let copy = package.copy_to(&desk.path("out"), "Out", None, desk.0.path()).unwrap();
        let art = copy.art(None).unwrap();
        for file in copy.game.playable_files().chain(copy.game.chunk_names().first()) {
            let origin = copy.origin_of(file, desk.0.path());
            let sheet = copy.read_level(&origin).unwrap();
            export_level(&copy, &art, &sheet, &origin, &desk.path("back.tmx")).unwrap();
            // Otherwise a file that says the same would be left as it is.
            fs::write(origin.path().unwrap(), sheet.to_text() + "# changed\n").unwrap();
            let plan = desk.plan("back.tmx").unwrap();
            plan.write(Edits::Replace).unwrap();
            assert_eq!(plan.left_out(), [""; 0], "{file}");
            assert_eq!(copy.read_level(&origin).unwrap().to_text(), sheet.to_text(), "{file}");
        }
    }
}

/// Read as any other map, an export has only its pictures to go by.
#[test]
fn a_map_that_went_in_and_out_has_its_size_its_tile_layers_and_its_looks() {
    let desk = Desk::new();
    desk.import("quarry.tmx");
    desk.export(&desk.game(), "levels/quarry.csv");
    let map = desk.read("back.tmx");
    assert!(map.contains(r#"width="14" height="8" tilewidth="16" tileheight="16""#));
    assert!(map.contains(r#"name="Ground" width="14""#) && map.contains("<animation>"));

    fs::remove_dir_all(desk.path("out")).unwrap();
    desk.import_with(desk.asking("back.tmx"), &[("Exit", Role::Goal)]);
    assert_alike(&desk.picture(0), &picture_at(&desk.path("quarry-by-tiled.png")));
}

#[test]
fn an_export_with_the_name_of_the_original_map_leaves_that_maps_choices_alone() {
    let desk = Desk::new();
    desk.import_with(desk.asking("quarry.tmx"), &[("Trees", Role::Hazard)]);
    let original = desk.read("quarry.tmx");
    desk.export(&desk.game(), "levels/quarry.csv");
    desk.write("quarry.tmx", desk.read("back.tmx"));
    desk.import("quarry.tmx");
    desk.write("quarry.tmx", original);
    assert!(desk.roles("quarry.tmx").contains("Trees=hazard"));
}

#[test]
fn cells_are_properties_and_odd_ones_come_back_too() {
    let desk = Desk::new();
    let rows = "# a <b> & \"c\"\n\nFae,5,-5\nDemon,60,30,moves=left,speed=0.4,\"a, b\",mood=cross\nTopLeft,0,-40\nBottomRight,984,709\n";
    let package = Package::default_game();
    let sheet = crate::content::sheet::Sheet::from_text(rows, &package.game).unwrap();
    export_level(&package, &ART, &sheet, &Origin::File("My Cave.csv".into()), &desk.path("back.tmx")).unwrap();
    assert!(desk.read("back.tmx").contains(r#"<property name="speed" value="0.4"/>"#));
    desk.import("back.tmx");
    assert_eq!(desk.read("out/levels/my-cave.csv"), rows);
    assert_eq!(desk.game().game.levels.last().unwrap(), "levels/my-cave.csv");
}

#[test]
fn what_is_changed_in_tiled_comes_back_and_edits_made_meanwhile_are_asked_about() {
    const FILE: &str = "out/levels/meadow.csv";
    let desk = Desk::with_a_copy_of("platformer");
    desk.write(FILE, desk.read(FILE).replace(',', ";").replace("NGY.", "NGY").replace('\n', "\r\n"));
    let spelt = desk.read(FILE);
    desk.export(&desk.game(), "levels/meadow.csv");
    desk.import("back.tmx");
    assert_eq!(desk.read(FILE), spelt, "it says the same, and so keeps its spelling");

    let new = r#"<objectgroup name="More"><object id="9999" type="Beetle" x="64" y="32" width="16" height="16"/>
        <object id="10000" type="Dragon" x="0" y="0" width="9" height="9"/></objectgroup></map>"#;
    desk.change("back.tmx", "</map>", new);
    assert_eq!(desk.import("back.tmx").left_out(), ["1 piece of no kind that the game has"]);
    assert!(desk.read(FILE).contains("Beetle,65,38\nTopLeft,"), "{}", desk.read(FILE));

    desk.change(FILE, "Beetle,65,38", "Beetle,66,38");
    desk.change("back.tmx", r#"x="64" y="32""#, r#"x="80" y="32""#);
    assert_eq!(desk.plan("back.tmx").unwrap().edited, ["levels/meadow.csv"]);
}

#[test]
fn version_1_of_an_export_comes_back_and_cannot_name_a_file_outside_the_game() {
    let desk = Desk::with_a_copy_of("platformer");
    desk.change("v1-export.tmx", "levels/ledge.csv", "../ledge.csv");
    desk.import("v1-export.tmx");
    let rows = "# level.name: Ledge\nFox,3,17\nGround,16,32\nGround,0,32\nPlant,16,16,frame=17,flip=across\nBeetle,17,22,faces=left\n\
                Gate,40,0\nTopLeft,0,0\nBottomRight,406,240\n";
    assert_eq!(desk.read("out/levels/v1-export.csv"), rows);
    desk.change("v1-export.tmx", r#""shadow-dimension" value="1""#, r#""shadow-dimension" value="2""#);
    assert!(desk.refusal("v1-export.tmx").contains("newer release"));
}
