//! `export`, and what is done with a bundle.

use super::*;

#[test]
fn a_bundle_stands_in_for_its_folder_and_unpacks_to_one() {
    let folder = Folder::new();
    folder.run("new moon-hop --template platformer", 0);
    let printed = folder.run("export --game moon-hop -o gift.sdgame", 0);
    assert_eq!((printed.out.as_str(), printed.err.as_str()), ("Exported Moon Hop as gift.sdgame\n", ""));
    let level = folder.read("moon-hop/levels/meadow.csv");
    let won = folder.run("solve moon-hop/levels/meadow.csv --json", 0).json();
    fs::remove_dir_all(folder.path("moon-hop")).unwrap();

    folder.write("meadow.csv", &level);
    assert_eq!(folder.run("solve meadow.csv --game gift.sdgame --json", 0).json(), won);
    let games = folder.run("games --game gift.sdgame --json", 0).json();
    assert!(games.as_array().unwrap().last().unwrap()["bundle"].as_str().unwrap().ends_with("gift.sdgame"));
    folder.refuses("play gift.sdgame", 1, "display");

    assert!(folder.run("new again --game gift.sdgame", 0).out.starts_with("Made Moon Hop in again"));
    assert_eq!(folder.read("again/levels/meadow.csv"), level);
}

#[test]
fn levels_that_were_not_won_are_warned_of_and_the_game_is_still_exported() {
    let folder = Folder::new();
    folder.write("levels/level0.csv", folder.read("shut.csv"));
    folder.write("levels/level1.csv", folder.read("bad.csv"));
    let printed = folder.run("export -o gift.sdgame --json", 0);
    let json = printed.json();
    let [shut, bad] = &json["warnings"].as_array().unwrap()[..] else { panic!("{json}") };
    assert!(shut.as_str().unwrap().starts_with("levels/level0.csv was not won on seed 0; it is unwinnable"), "{shut}");
    assert!(bad.as_str().unwrap().starts_with("levels/level1.csv cannot be played: line 2"), "{bad}");
    assert_eq!(printed.err.matches("warning: ").count(), 2);
    assert!(json["file"] == "gift.sdgame" && folder.path("gift.sdgame").exists());
}

#[test]
fn a_game_with_rooms_is_tried_through_them() {
    let folder = Folder::new();
    folder.run("new quest --template adventure", 0);
    assert_eq!(folder.run("export --game quest -o gift.sdgame", 0).err, "");
    let cellar = folder.read("quest/levels/cellar.csv");
    let keyless: Vec<&str> = cellar.lines().filter(|row| !row.starts_with("Key,")).collect();
    folder.write("quest/levels/cellar.csv", keyless.join("\n"));
    assert!(folder.run("export --game quest -o gift.sdgame", 0).err.contains("garden.csv was not won"));
}

#[test]
#[cfg(feature = "gui")]
fn a_program_opens_its_own_game() {
    let folder = Folder::new();
    folder.run("new moon-hop --template platformer", 0);
    folder.refuses("export --game moon-hop --desktop moon-hop", 1, "the folder is not empty");
    let program =
        folder.run("export --game moon-hop --desktop out --json", 0).json()["file"].as_str().unwrap().to_owned();

    // With no display it cannot be played, but a damaged bundle shows which game it goes for.
    folder.write("out/own-game.sdgame", "damaged");
    let output = Command::new(folder.path(&program)).env_clear().output().unwrap();
    let err = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.code() == Some(1) && err.contains("own-game.sdgame: it is damaged"), "{err}");
}

#[test]
fn without_the_web_player_a_page_is_refused_with_the_way_to_get_it() {
    let folder = Folder::new();
    let mut command = Command::new(env!("CARGO_BIN_EXE_shadow-dimension"));
    command.args(["export", "-o", "game.html"]).env("SHADOW_DIMENSION_WEB_PLAYER", "player").current_dir(&folder.0);
    let output = command.output().unwrap();
    assert!(
        output.status.code() == Some(1) && String::from_utf8(output.stderr).unwrap().contains("run `res/web/build`")
    );

    folder.write("player/player.js", "play()");
    folder.write("player/player.wasm.gz", "module");
    assert!(command.output().unwrap().status.success());
    assert!(folder.read("game.html").contains("play()"));
}

#[test]
fn wrong_calls_write_nothing() {
    let folder = Folder::new();
    folder.refuses("export", 2, "--desktop");
    folder.refuses("export -o open.csv", 2, "should end in .sdgame");
    folder.refuses("export -o gift.sdgame --desktop out", 2, "cannot be used with");
    folder.refuses("export --game lost.sdgame -o gift.sdgame", 1, "there is no such file");
    folder.refuses("new copy", 2, "--template");
    assert!(!folder.path("gift.sdgame").exists() && !folder.path("copy").exists());
}
