//! Which game a level is read in, and what becomes of the text and pictures that a game brings.

use super::*;

const ESCAPE_ROWS: &str = "Fae,100,613\nSlab,0,672\nTopLeft,0,0\nBottomRight,984,768\n";
const DEFINITION: &str = include_str!("../../res/shadow-dimension/game.toml");

impl Folder {
    /// A copy of Shadow Dimension with some of its text replaced, and pictures of one pixel.
    pub fn write_game(&self, name: &str, changes: &[(&str, &str)]) {
        let text = changes.iter().fold(DEFINITION.to_owned(), |text, (from, to)| text.replace(from, to));
        self.write(&format!("{name}/game.toml"), text);
        for picture in DEFINITION.split('"').skip(1).step_by(2).filter(|picture| !picture.contains(' ')) {
            for picture in [picture, &picture.replace("fae/", "kit/")] {
                RgbaImage::new(1, 1)
                    .save_with_format(self.path(&format!("{name}/pictures/{picture}.png")), image::ImageFormat::Png)
                    .unwrap();
            }
        }
    }

    fn ticks_to_win(&self, arguments: &str) -> Value {
        self.run(&format!("run {arguments} --keys right*200 --json"), 0).json()["tick"].clone()
    }
}

#[test]
fn a_level_belongs_to_the_game_that_it_names_and_fmt_keeps_that() {
    let folder = Folder::new();
    folder.write("wood.csv", format!("# game: escape\n{ESCAPE_ROWS}"));
    assert_eq!(folder.run("run wood.csv --keys jump --json", 0).json()["lives"], 3);
    assert_eq!(folder.run("check wood.csv open.csv --json", 0).json(), json!([]));
    assert_eq!(folder.run("fmt wood.csv", 0).out, folder.read("wood.csv"));
    folder.refuses("run wood.csv --game dash", 1, "looks like a level of Escape");

    folder.write("typo.csv", format!("# game: escpe\n{ESCAPE_ROWS}"));
    folder.refuses("run typo.csv", 1, "there is no game named `escpe`");
}

#[test]
fn every_shipped_level_is_clean_with_no_game_named() {
    let folder = Folder::new();
    let levels = Path::new(env!("CARGO_MANIFEST_DIR")).join("levels");
    let files = ["escape", "dash", "depths"].into_iter().flat_map(|game| fs::read_dir(levels.join(game)).unwrap());
    for file in files {
        fs::copy(file.unwrap().path(), folder.path("shipped.csv")).unwrap();
        assert_eq!(folder.run("check shipped.csv --json", 0).json(), json!([]));
    }
}

#[test]
fn a_level_of_another_built_in_game_gets_one_short_error() {
    let folder = Folder::new();
    folder.write("wood.csv", format!("{ESCAPE_ROWS}{}", "Crawler,5,5\n".repeat(500)));
    let printed = folder.run("check wood.csv --json", 1);
    assert_eq!(printed.json().as_array().unwrap().len(), 1);
    assert!(printed.err.contains("`--game escape`") && printed.err.lines().count() < 10, "{}", printed.err);
}

#[test]
fn a_level_belongs_to_the_game_above_it_which_also_beats_a_built_in_game_of_its_name() {
    let folder = Folder::new();
    folder.write_game("quick", &[("speed = 2", "speed = 5")]);
    folder.write("quick/levels/deep/a.csv", folder.read("open.csv"));
    folder.write("quick/named.csv", format!("# game: shadow-dimension\n{}", folder.read("open.csv")));
    let ticks =
        ["quick/levels/deep/a.csv", "quick/named.csv", "quick/../open.csv", "quick/named.csv --game shadow-dimension"];
    assert_eq!(ticks.map(|arguments| folder.ticks_to_win(arguments)), [40, 40, 100, 100]);
    folder.refuses("play quick", 1, "level0.csv");
    folder.refuses("edit quick", 1, "no window can be opened");
}

#[test]
fn a_level_that_needs_no_other_game_is_not_broken_by_a_comment_or_a_file_above_it() {
    let folder = Folder::new();
    folder.write("noted.csv", format!("# Game: my first try\n{}", folder.read("pit.csv")));
    folder.write("other/game.toml", "[window]\nwidth = 800\n");
    folder.write("other/a.csv", folder.read("pit.csv"));
    assert_eq!(["noted.csv", "other/a.csv"].map(|level| folder.ticks_to_win(level)), [101, 101]);
    assert!(folder.run("check other/a.csv", 0).err.contains("game.toml"));
}

#[test]
fn a_definition_and_a_key_script_are_read_as_windows_saves_them() {
    let folder = Folder::new();
    folder.write_game("cafe", &[]);
    let (before, after) = DEFINITION.split_once("title = \"Shadow Dimension").unwrap();
    folder.write("cafe/game.toml", [before.as_bytes(), b"title = \"Caf\xE9", after.as_bytes()].concat());
    assert!(folder.run("games --game cafe", 0).out.contains("Café"));
    folder.write("keys.txt", "\u{FEFF}right*7\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    assert_eq!(folder.run("run open.csv --keys-file keys.txt --json", 0).json()["tick"], 7);
}

#[test]
#[cfg(unix)]
fn nothing_that_is_printed_can_be_obeyed_by_a_terminal() {
    const NASTY: &str = "\u{1B}[2J\u{9B}31m\u{202E}";
    const IN_TOML: &str = "\\u001B[2J\\u009B31m\\u202E\\nforged";
    let folder = Folder::new();
    folder.write_game(
        "odd",
        &[("\"Kit\"", &format!("\"{IN_TOML}\"")), ("\"Shadow Dimension\"", &format!("\"{IN_TOML}\""))],
    );
    folder.write_game("wrong", &[("\"wall\"", &format!("\"wall\"\n\"{IN_TOML}\" = 1"))]);
    folder.write(&format!("{NASTY}.csv"), format!("Fae,0,0,{NASTY}\n{BOUNDS}"));
    folder.write("broken.csv", format!("Fae,0,0\n{NASTY},1,2\n{BOUNDS}"));
    let calls = [
        ("run pit.csv --game odd --keys p2.right*60 --record odd.sdrec".into(), 0),
        ("replay odd.sdrec".into(), 0),
        ("replay odd.sdrec --json".into(), 0),
        ("games --game odd".into(), 0),
        ("games --game odd --json".into(), 0),
        ("games --game wrong".into(), 1),
        ("check broken.csv --json".into(), 1),
        (format!("check {NASTY}.csv"), 0),
        (format!("fmt {NASTY}.csv"), 0),
        (format!("replay {NASTY}.sdrec"), 1),
        (format!("run open.csv {NASTY}"), 2),
    ];
    for (line, status) in calls {
        let Printed { out, err } = folder.run(&line, status);
        let all = out + &err;
        assert!(
            !all.contains(['\u{1B}', '\u{9B}', '\u{202E}']) && !all.contains("\nforged"),
            "{line:?} printed {all:?}"
        );
    }
    let title = folder.run("games --game odd --json", 0).json()[4]["title"].clone();
    assert_eq!(title, format!("{NASTY}\nforged"), "JSON keeps the value");
}

#[test]
fn res_takes_the_originals_first_part_and_draws_no_gate_over_its_portal() {
    let folder = Folder::new();
    let magenta = Rgba([255, 0, 255, 255]);
    let green = Rgba([0, 90, 0, 255]);
    for (name, colour) in [("res/faeRight.png", magenta), ("res/background0.png", green)] {
        RgbaImage::from_pixel(8, 8, colour).save(folder.path(name)).unwrap();
    }
    let drawn = |rows: &str, x, y| {
        folder.write("lab.csv", format!("Fae,500,400\n{rows}{BOUNDS}"));
        folder.run("render lab.csv --res res -o lab.png", 0);
        *image::open(folder.path("lab.png")).unwrap().into_rgba8().get_pixel(x, y)
    };
    assert_eq!([drawn("", 520, 430), drawn("", 987, 720)], [magenta, green]);
    assert_ne!(drawn("Gate,100,100\n", 137, 150), green);
}

#[test]
fn a_well_is_listed_by_solve_with_keys_that_lead_in_and_warned_of_by_check() {
    let folder = Folder::new();
    let rows = "Fae,20,541 Slab,0,600 Pillar,144,696 Slab,144,888 Pillar,288,696 Slab,288,600 Gate,400,520";
    folder
        .write("well.csv", format!("# game: escape\n{}\nTopLeft,0,0\nBottomRight,440,1000\n", rows.replace(' ', "\n")));
    assert_eq!(folder.run("solve well.csv --json", 0).json()[0].get("dead_ends"), None);

    let end = &folder.run("solve well.csv --dead-ends --json", 0).json()[0]["dead_ends"][0];
    folder.write("well.keys", end["keys"].as_str().unwrap());
    let player = &folder.run("run well.csv --keys-file well.keys --json", 0).json()["entities"][0];
    assert_eq!((&end["y"], player["y"].as_f64()), (&json!(829), Some(829.0)));
    assert!(folder.run("check well.csv --solve", 0).err.contains("dead end at"));
}
