//! `new`, and the games that it makes.

use super::*;

#[test]
fn every_template_is_clean_and_each_of_its_levels_is_won() {
    let folder = Folder::new();
    for template in ["platformer", "exploration", "adventure", "runner", "flappy"] {
        folder.run(&format!("new {template} --template {template}"), 0);
        for file in fs::read_dir(folder.path(&format!("{template}/levels"))).unwrap() {
            let level = format!("{template}/levels/{}", file.unwrap().file_name().to_string_lossy());
            assert_eq!(folder.run(&format!("check {level} --json"), 0).json(), json!([]));
            let solved = folder.run(&format!("solve {level} --dead-ends --json"), 0).json();
            assert_eq!((&solved[0]["verdict"], &solved[0]["dead_ends"]), (&json!("winnable"), &json!([])), "{level}");
        }
    }
}

#[test]
fn a_game_is_named_after_its_folder_which_must_be_new_or_empty() {
    let folder = Folder::new();
    fs::create_dir(folder.path("deep/moon-hop")).unwrap();
    assert!(folder.run("new deep/moon-hop --template runner", 0).out.starts_with("Made Moon Hop in"));
    assert!(folder.read("deep/moon-hop/game.toml").contains("name = \"moon-hop\"\ntitle = \"Moon Hop\"\n"));

    folder.write("used/.hidden", "mine");
    folder.refuses("new used --template flappy", 1, "the folder is not empty");
    folder.refuses("new open.csv --template flappy", 1, "this is a file");
    folder.refuses("new other --template shooter", 2, "platformer, exploration, adventure, runner, flappy");
    assert!(fs::read_dir(folder.path("used")).unwrap().count() == 1 && !folder.path("other").exists());
}

#[test]
fn a_missing_picture_or_sound_stops_a_command_and_not_the_editor() {
    let folder = Folder::new();
    folder.run("new hop --template platformer", 0);
    let text = folder.read("hop/game.toml");
    folder.write("hop/game.toml", format!("{text}\n[sounds]\njump = \"boing.ogg\"\n"));
    fs::remove_file(folder.path("hop/pictures/hero.png")).unwrap();
    for command in ["run hop/levels/meadow.csv", "games --game hop", "play hop"] {
        folder.refuses(command, 1, "`pictures/hero.png` is missing");
        folder.refuses(command, 1, "`sounds/boing.ogg` is missing");
    }
    folder.refuses("edit hop", 1, "no window can be opened");
    folder.write("hop/game.toml", format!("{text}\n[sounds]\njump = \"../../boing.ogg\"\n"));
    folder.refuses("edit hop", 1, "leaves the game's folder");
}

#[test]
fn a_frame_that_its_sheet_lacks_is_named() {
    let folder = Folder::new();
    folder.run("new hop --template platformer", 0);
    folder.write("hop/game.toml", folder.read("hop/game.toml").replace("hero#7", "hero#8"));
    folder.refuses(
        "render hop/levels/meadow.csv -o a.png",
        1,
        "hero.png: the game names its frame 8, and it has frames 0 to 7",
    );
}
