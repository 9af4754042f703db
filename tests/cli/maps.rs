//! `import`, and `export` of a level.

use super::*;

const MAPS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/maps");

fn role_of(printed: &Value, name: &str) -> Value {
    printed["roles"].as_array().unwrap().iter().find(|group| group["name"] == name).unwrap()["role"].clone()
}

#[test]
fn a_map_becomes_a_game_that_can_be_won_and_its_level_goes_out_and_comes_back() {
    let folder = Folder::new();
    let printed = folder.run(&format!("import '{MAPS}/quarry.tmx' -o pit --json"), 0).json();
    assert_eq!(printed["levels"], json!([{ "file": "pit/levels/quarry.csv", "tiles": 168, "objects": 11 }]));
    assert_eq!(printed["left_out"][0], "1 polygon");
    assert_eq!(folder.run("solve pit/levels/quarry.csv --json", 0).json()[0]["verdict"], "winnable");

    let level = folder.read("pit/levels/quarry.csv");
    folder.run("export pit/levels/quarry.csv -o back.tmx", 0);
    folder.run("import back.tmx -o copy --game pit", 0);
    assert_eq!(folder.read("copy/levels/quarry.csv"), level);
}

#[test]
fn roles_are_chosen_by_name_and_are_kept() {
    let folder = Folder::new();
    let import = format!("import '{MAPS}/quarry.tmx' -o pit");
    folder.run(&format!("{import} --solid trees --solid Collision --player gem --role spikes=left-out"), 0);
    let again = folder.run(&format!("{import} --json"), 0).json();
    let roles = ["Trees", "Ground", "gem", "Hero", "Ground:spikes"].map(|name| role_of(&again, name));
    assert_eq!(roles, ["solid", "decoration", "player", "decoration", "left-out"]);

    folder.write("pit/levels/quarry.csv", folder.read("pit/levels/quarry.csv") + "# mine\n");
    folder.refuses(&format!("{import} --player Hero"), 1, "edited here: levels/quarry.csv");
    folder.run(&format!("{import} --player Hero --replace-edits"), 0);
    assert!(!folder.read("pit/levels/quarry.csv").contains("# mine"));
}

#[test]
fn a_wrong_call_or_a_bad_map_makes_no_folder() {
    let folder = Folder::new();
    let import = format!("import '{MAPS}/quarry.tmx' -o pit");
    folder.write("slant.tmx", "<map orientation='isometric'/>");
    folder.refuses("import slant.tmx -o pit", 1, "the map is isometric");
    folder.refuses("import gone.tmx -o pit", 1, "no such file");
    folder.refuses("import fire.csv -o pit", 1, "a Tiled map (.tmx)");
    folder.refuses(&format!("{import} --solid Rok"), 2, "the map has no `Rok`; it has `Sky`");
    folder.refuses(&format!("{import} --role Sky=wet"), 2, "the roles are decoration");
    folder.refuses(&format!("{import} --template adventure --role Sky=ledge"), 2, "seen from above");
    folder.refuses(&format!("{import} --template adventure --game escape"), 2, "only one");
    folder.refuses("solve slant.tmx", 1, "import it first");
    assert!(!folder.path("pit").exists());

    folder.refuses("export fire.csv -o fire.html", 2, "should end in .tmx");
    folder.refuses("export -o fire.tmx", 2, "one level");
    folder.refuses("export bad.csv -o bad.tmx", 1, "unknown type");
    folder.refuses("export fire.csv -o gone/fire.tmx", 1, "its folder does not exist");
}
