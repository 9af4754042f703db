//! The commands, run as a user would run them, in an empty folder and with no display.

#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "it stands outside the program")]

mod export;
mod games;
mod limits;
mod maps;
mod new;
mod online;

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use image::{Rgba, RgbaImage};
use serde_json::{Value, json};
use tempfile::TempDir;

const BOUNDS: &str = "TopLeft,0,0\nBottomRight,984,709\n";
const BURN: &str = "Demon inflicts 10 damage points on Fae. Fae's current health: 90/100";

struct Folder(TempDir);

struct Printed {
    out: String,
    err: String,
}

impl Printed {
    fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap()
    }
}

impl Folder {
    /// A folder with a few small levels in it.
    fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        for (name, rows) in [
            ("fire.csv", "Fae,565,440\nDemon,500,400,moves=none,faces=left\nTree,120,680\n"),
            ("rolled.csv", "Fae,5,600\nNavec,500,300\n"),
            ("bad.csv", "Fae,5,5\nWall,12x,300\nDemn,300,300\n"),
            ("odd.csv", "Fae,5,5\nWall,120.6,300\n"),
        ] {
            folder.write(name, format!("{rows}{BOUNDS}"));
        }
        // Corridors one position high, with the gate 200 pixels along.
        for (name, rows) in [("open.csv", ""), ("pit.csv", "Sinkhole,100,10\n"), ("shut.csv", "Wall,100,0\n")] {
            folder.write(name, format!("Fae,0,0\n{rows}Gate,200,0\nTopLeft,0,0\nBottomRight,240,0\n"));
        }
        folder.write("deadly.csv", format!("Fae,5,5\n{}{BOUNDS}", "Sinkhole,5,5\n".repeat(4)));
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        path
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.path(name), bytes).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Runs a command line, in which single quotes keep words together, and checks its exit status.
    #[track_caller]
    fn run(&self, line: &str, status: i32) -> Printed {
        let mut command = Command::new(env!("CARGO_BIN_EXE_shadow-dimension"));
        for (index, part) in line.split('\'').enumerate() {
            command.args(if index % 2 == 1 { vec![part] } else { part.split_whitespace().collect() });
        }
        for name in ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"] {
            command.env_remove(name);
        }
        let output = command.current_dir(&self.0).output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(output.status.code(), Some(status), "{line}\n{out}{err}");
        Printed { out, err }
    }

    #[track_caller]
    fn refuses(&self, line: &str, status: i32, words: &str) {
        let Printed { out, err } = self.run(line, status);
        assert!(out.is_empty() && err.contains(words), "{line}\n{out}{err}");
    }

    fn recording(&self) -> Value {
        self.run("run fire.csv --keys 'wait*4 right*6 faster' --record run.sdrec", 0);
        serde_json::from_str(&self.read("run.sdrec")).unwrap()
    }
}

#[test]
fn run_prints_the_log_or_the_whole_state_as_json() {
    let folder = Folder::new();
    let printed = folder.run("run fire.csv --keys 'wait faster'", 0);
    assert_eq!((printed.out, printed.err), (format!("{BURN}\nSped up, Speed: 1\n"), String::new()));
    let entities = json!([
        {"line": 1, "kind": "Fae", "x": 565, "y": 440, "health": 90, "facing": "right",
         "invincible": true, "attacking": false},
        {"line": 2, "kind": "Demon", "x": 500, "y": 400, "health": 40, "facing": "left",
         "invincible": false, "fire": [560, 438]},
        {"line": 3, "kind": "Tree", "x": 120, "y": 680},
    ]);
    assert_eq!(
        folder.run("run fire.csv --keys wait --json", 0).json(),
        json!({"tick": 1, "outcome": "playing", "timescale": 0, "entities": entities, "log": [BURN]})
    );
    let far = folder.run("run fire.csv --keys right*100 --json", 0).json();
    assert_eq!(far["entities"][1].get("fire"), Some(&Value::Null));
}

#[test]
fn run_stops_when_the_level_ends_and_succeeds_even_if_it_is_lost() {
    let folder = Folder::new();
    folder.write("keys.txt", "\u{FEFF}wait*5\r\nright*500\r\n");
    for (level, tick, outcome) in [("open.csv", 105, "won"), ("deadly.csv", 1, "lost")] {
        let state = folder.run(&format!("run {level} --keys-file keys.txt --json"), 0).json();
        assert_eq!((&state["tick"], &state["outcome"]), (&json!(tick), &json!(outcome)));
    }
}

#[test]
fn the_seed_decides_the_rolls_and_is_0_by_default() {
    let folder = Folder::new();
    let [default, zero, one] =
        ["", "--seed 0", "--seed 1"].map(|seed| folder.run(&format!("run rolled.csv --keys wait*9 --json {seed}"), 0));
    assert_eq!(default.out, zero.out);
    assert_ne!(zero.out, one.out);
}

#[test]
fn a_recording_replays_to_the_same_state_without_its_level_file() {
    let folder = Folder::new();
    let run = folder.run("run rolled.csv --seed 7 --keys 'up*20 faster attack*9' --json --record run.sdrec", 0);
    fs::remove_file(folder.path("rolled.csv")).unwrap();
    assert_eq!(folder.run("replay run.sdrec --json", 0).json(), run.json());
    let replay = folder.run("replay run.sdrec", 0);
    assert_eq!(replay.out, "Sped up, Speed: 1\n");
    assert!(replay.err.contains("verified 30 ticks"), "{}", replay.err);
}

#[test]
fn replay_names_the_first_tick_that_diverges() {
    let folder = Folder::new();
    let mut recording = folder.recording();
    recording["keys"] = json!("wait*4 right*2 left*4 faster");
    folder.write("run.sdrec", recording.to_string());
    let printed = folder.run("replay run.sdrec --json", 1);
    assert!(printed.err.contains("diverges from the recording at tick 7;"), "{}", printed.err);
    assert_eq!(printed.json()["diverges_at"], 7);
}

#[test]
fn a_damaged_or_newer_recording_is_refused_with_the_cause() {
    let folder = Folder::new();
    let good = folder.recording();
    folder.write("cut.sdrec", &folder.read("run.sdrec")[..300]);
    folder.refuses("replay cut.sdrec", 1, "damaged: it is cut short");
    folder.refuses("replay fire.csv", 1, "not a recording");
    for (field, value, words) in [
        ("version", json!(3), "version 3 recording"),
        ("seed", json!("seven"), "damaged"),
        ("keys", json!("hop"), "`hop` is not a key"),
        ("keys", json!("wait*500"), "keys for 500 ticks, and checksums for 11"),
        ("level", json!("Wall,1,1"), "no player"),
        ("checksums", json!("?"), "checksums cannot be read"),
    ] {
        let mut recording = good.clone();
        recording[field] = value;
        folder.write("run.sdrec", recording.to_string());
        folder.refuses("replay run.sdrec", 1, words);
    }
}

#[test]
fn an_oversized_file_is_refused_by_naming_the_limit() {
    let folder = Folder::new();
    for (command, mebibytes) in [("run", 64), ("replay", 256)] {
        File::create(folder.path("huge")).unwrap().set_len((mebibytes << 20) + 1).unwrap();
        folder.refuses(&format!("{command} huge"), 1, &format!("limit of {mebibytes} MiB"));
    }
}

#[test]
fn every_stored_recording_still_replays_and_is_not_lost() {
    let folder = Folder::new();
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples");
    let mut paths: Vec<_> = fs::read_dir(samples).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|ending| ending == "sdrec"));
    assert!(paths.len() >= 2);
    for path in paths {
        fs::copy(&path, folder.path("sample.sdrec")).unwrap();
        assert_ne!(folder.run("replay sample.sdrec --json", 0).json()["outcome"], "lost", "{}", path.display());
    }
}

/// These have pokes, tunings, a second player and carried state, so they hold every part of the checksum still.
#[test]
fn every_recording_of_the_first_release_still_verifies() {
    let folder = Folder::new();
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/released");
    let paths: Vec<_> = fs::read_dir(samples).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(paths.len() >= 25);
    for path in paths {
        fs::copy(&path, folder.path("sample.sdrec")).unwrap();
        assert!(folder.run("replay sample.sdrec", 0).err.contains("verified"), "{}", path.display());
    }
}

#[test]
fn check_shows_each_bad_line_with_its_cell_underlined() {
    let Printed { out, err } = Folder::new().run("check bad.csv odd.csv open.csv", 1);
    assert_eq!(out, "bad.csv: 2 errors\nodd.csv: 1 warning\nopen.csv: no problems\n");
    for words in ["bad.csv:2:6", "2 | Wall,12x,300\n  |      ^^^\n", "3 | Demn,300,300\n  | ^^^^\n", "mean `Demon`?"] {
        assert!(err.contains(words), "{words}\n{err}");
    }
}

#[test]
fn check_lists_the_problems_of_every_file_as_json_and_passes_with_warnings_only() {
    let folder = Folder::new();
    assert_eq!(folder.run("check open.csv --json", 0).json(), json!([]));
    let message = "x is `120.6`, which is rounded to 121; write whole pixels";
    assert_eq!(
        folder.run("check odd.csv --json", 0).json(),
        json!([{"file": "odd.csv", "line": 2, "severity": "warning", "message": message}])
    );
    let items = folder.run("check gone.csv bad.csv --json", 1).json();
    let places = items.as_array().unwrap().iter().map(|item| json!([item["file"], item["line"], item["severity"]]));
    let expected = json!([["gone.csv", null, "error"], ["bad.csv", 2, "error"], ["bad.csv", 3, "error"]]);
    assert_eq!(places.collect::<Value>(), expected);
}

#[test]
fn check_with_solve_fails_unless_all_20_seeds_are_won() {
    let folder = Folder::new();
    assert_eq!(folder.run("check --solve open.csv", 0).out, "open.csv: no problems; won 20 of 20\n");
    assert_eq!(folder.run("check --solve shut.csv", 1).out, "shut.csv: 1 error; won 0 of 20\n");
}

#[test]
fn fmt_writes_the_plain_form_to_standard_output_or_a_file() {
    let folder = Folder::new();
    folder.write("messy.csv", "\u{FEFF}Type;x;y\r\n# note\r\ndemon; 300;200;speed=0,5\r\nPlayer;5;6");
    let plain = format!("Fae,5,6\nDemon,300,200,speed=0.5\n{BOUNDS}");
    assert_eq!(folder.run("fmt messy.csv", 0).out, plain);
    assert_eq!(folder.run("fmt messy.csv -o messy.csv", 0).out, "");
    folder.refuses("fmt bad.csv -o messy.csv", 1, "unknown type");
    assert_eq!(folder.read("messy.csv"), plain);
}

#[test]
fn solve_gives_the_best_keys_which_run_and_its_recording_win_with() {
    let folder = Folder::new();
    let win = |seed| json!({"seed": seed, "verdict": "winnable", "ticks": 101, "damage": 30, "keys": "right*101"});
    let verdicts = folder.run("solve pit.csv --seed 4 --seeds 2 --json --record win.sdrec", 0).json();
    assert_eq!(verdicts, json!([win(4), win(5)]));
    assert!(folder.run("solve pit.csv", 0).out.ends_with("best possible\nkeys: right*101\n"));
    for line in ["run pit.csv --keys right*101 --json", "replay win.sdrec --json"] {
        assert_eq!(folder.run(line, 0).json()["outcome"], "won");
    }
}

#[test]
fn solve_fails_and_records_nothing_when_there_is_no_way() {
    let folder = Folder::new();
    let verdict = &folder.run("solve shut.csv --json --record win.sdrec", 1).json()[0];
    assert_eq!((&verdict["verdict"], verdict.get("keys")), (&json!("unwinnable"), None));
    assert!(!folder.path("win.sdrec").exists());
}

#[test]
fn difficulty_is_labelled_as_a_bots_and_counts_its_wins_and_damage() {
    let folder = Folder::new();
    let text = folder.run("difficulty pit.csv --seeds 3", 0).out;
    assert!(text.starts_with("A bot's difficulty") && text.contains("3 won, 0 lost"), "{text}");
    let figures = folder.run("difficulty pit.csv --seeds 3 --seed 8 --json", 0).json();
    assert_eq!(
        ["seeds", "wins", "win_rate", "mean_damage"].map(|key| figures[key].as_f64().unwrap()),
        [3., 3., 1., 30.]
    );
    assert_eq!([0, 1, 2].map(|run| figures["runs"][run]["seed"].clone()), [8, 9, 10]);
}

#[test]
fn games_lists_the_built_in_game_with_its_levels() {
    let folder = Folder::new();
    assert!(folder.run("games", 0).out.starts_with("shadow-dimension "));
    let game = &folder.run("games --json", 0).json()[0];
    assert_eq!(game["name"], "shadow-dimension");
    assert_eq!(game["levels"], json!(["levels/level0.csv", "levels/level1.csv"]));
}

#[test]
fn a_game_folder_brings_its_own_numbers() {
    let folder = Folder::new();
    let definition = include_str!("../../res/shadow-dimension/game.toml");
    folder.write("quick/game.toml", definition.replace("speed = 2", "speed = 5"));
    folder.refuses("run open.csv --game quick", 1, "`pictures/background0.png` is missing");
    // `run` draws nothing, so each picture only has to be there.
    for name in definition.split('"').skip(1).step_by(2).filter(|name| !name.contains(' ')) {
        for name in [name, &name.replace("fae/", "kit/")] {
            folder.write(&format!("quick/pictures/{name}.png"), "");
        }
    }
    assert_eq!(folder.run("run open.csv --game quick --keys right*99 --json", 0).json()["tick"], 40);
    folder.write("quick/game.toml", definition.replace("version = 1", "version = 9"));
    folder.refuses("run open.csv --game quick", 1, "version 9");
}

#[test]
fn render_draws_one_screen_and_res_replaces_only_the_pictures_that_it_has() {
    let folder = Folder::new();
    folder.write("scene.csv", format!("Fae,500,400\nDemon,400,300,moves=left\nWall,100,100\nTree,700,100\n{BOUNDS}"));
    let magenta = Rgba([255, 0, 255, 255]);
    let cyan = Rgba([0, 255, 255, 255]);
    for (name, colour) in [("res/WALL.PNG", magenta), ("res/Demon/demonleft.Png", cyan)] {
        RgbaImage::from_pixel(8, 8, colour).save(folder.path(name)).unwrap();
    }
    let [own, replaced] = ["", "--res res"].map(|res| {
        folder.run(&format!("render scene.csv -o out.png {res}"), 0);
        image::open(folder.path("out.png")).unwrap().into_rgba8()
    });
    assert_eq!((own.dimensions(), replaced.dimensions()), ((1024, 768), (1024, 768)));
    // A picture of any size fills its box, and no more.
    assert_eq!([replaced[(102, 102)], replaced[(155, 163)], replaced[(430, 319)]], [magenta, magenta, cyan]);
    assert!(own[(102, 102)] != magenta && replaced[(160, 130)] != magenta);
    assert!((700..759).all(|x| replaced[(x, 130)] == own[(x, 130)]));
}

#[test]
fn a_res_folder_that_cannot_be_used_is_named() {
    let folder = Folder::new();
    folder.write("pictures/background0.png", "not a picture");
    folder.write("original/Demon/fire.png", "not a picture, but taken for demonFire");
    folder.write("font/frostbite.ttf", "not a font");
    folder.write("notes/notes.txt", "");
    for (res, words) in [
        ("pictures", "background0.png: "),
        ("original", "fire.png: "),
        ("font", "frostbite.ttf: "),
        ("notes", "none of the game's pictures"),
        ("gone", "gone: "),
    ] {
        folder.refuses(&format!("render open.csv -o out.png --res {res}"), 1, words);
    }
    assert!(!folder.path("out.png").exists());
}

#[test]
fn a_bad_file_exits_with_1_and_a_wrong_call_with_2() {
    let folder = Folder::new();
    folder.write("empty.csv", "");
    folder.write("binary.csv", [0; 9]);
    for (line, status, words) in [
        ("run gone.csv", 1, "no such file"),
        ("run .", 1, "a folder"),
        ("run empty.csv", 1, "is empty"),
        ("run binary.csv", 1, "is binary"),
        ("run bad.csv --json", 1, "unknown type"),
        ("play bad.csv", 1, "unknown type"),
        ("run open.csv --keys-file gone.txt", 1, "gone.txt"),
        ("run open.csv --record gone/run.sdrec", 1, "folder does not exist"),
        ("run open.csv --keys 'up jump'", 2, "step 2 of the key script"),
        ("run open.csv --keys up --keys-file keys.txt", 2, "cannot be used with"),
        ("run open.csv --game chess", 2, "the games are: shadow-dimension"),
        ("render open.csv -o out.jpg", 2, "should end in .png"),
        ("render open.csv -o out.png --view 3d", 2, "`--view` is for the commands that open a window"),
        ("play --view 4d", 2, "2d, 3d"),
        ("solve open.csv --seeds 0", 2, "--seeds"),
        ("check", 2, "<LEVEL>"),
        ("dance", 2, "dance"),
    ] {
        folder.refuses(line, status, words);
    }
}

#[test]
#[cfg(any(not(feature = "gui"), all(unix, not(target_os = "macos"))))]
fn without_a_display_the_error_names_the_commands_that_need_none() {
    let folder = Folder::new();
    folder.recording();
    for line in ["", "play", "edit open.csv", "replay run.sdrec --watch"] {
        let err = folder.run(line, 1).err;
        assert!(err.contains("display"), "{err}");
        assert!(err.contains("run, check, fmt, replay, diff, solve, difficulty, render, games"), "{err}");
    }
}

#[test]
fn the_version_and_a_script_for_each_shell_are_printed() {
    let folder = Folder::new();
    assert_eq!(folder.run("--version", 0).out, format!("shadow-dimension {}\n", env!("CARGO_PKG_VERSION")));
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        let script = folder.run(&format!("completions {shell}"), 0).out;
        assert!(script.contains("difficulty") && script.contains("keys-file"), "{shell}");
    }
    folder.refuses("completions cmd", 2, "bash");
}

#[test]
#[cfg(target_os = "linux")]
fn bash_completes_commands_and_what_follows_them() {
    let folder = Folder::new();
    folder.write("completions.bash", folder.run("completions bash", 0).out);
    let press_tab = r#"
        source completions.bash
        COMP_WORDS=(shadow-dimension "$@") COMP_CWORD=$#
        [[ $(complete -p shadow-dimension) =~ -F\ ([^ ]+) ]]
        "${BASH_REMATCH[1]}" shadow-dimension "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
        echo "${COMPREPLY[@]}"
    "#;
    for (typed, offered) in [("diff", "diff difficulty"), ("run --keys-", "--keys-file"), ("completions z", "zsh")] {
        let mut bash = Command::new("bash");
        bash.current_dir(folder.0.path()).args(["-c", press_tab, "bash"]).args(typed.split(' '));
        assert_eq!(String::from_utf8_lossy(&bash.output().unwrap().stdout).trim(), offered, "after `{typed}`");
    }
}

#[test]
fn a_reader_that_has_gone_away_is_no_failure_and_the_files_are_still_written() {
    let folder = Folder::new();
    for line in
        ["run fire.csv --keys wait --record run.sdrec", "replay run.sdrec", "fmt odd.csv", "games", "completions zsh"]
    {
        let [out, err] = [(); 2].map(|()| Stdio::from(std::io::pipe().unwrap().1));
        let mut command = Command::new(env!("CARGO_BIN_EXE_shadow-dimension"));
        assert!(
            command.args(line.split(' ')).current_dir(&folder.0).stdout(out).stderr(err).status().unwrap().success(),
            "{line}"
        );
    }
}

#[test]
fn a_bad_chunk_of_a_built_in_game_is_named_and_the_games_are_still_listed() {
    let folder = Folder::new();
    folder.write("levels/dash/chunk01.csv", "Nonsense,1,2\n");
    assert!(folder.run("run open.csv --game dash", 1).err.contains("chunk01.csv"));
    assert!(folder.run("games", 0).out.contains("Dash"));
}

#[test]
fn a_recording_never_replaces_its_own_level_or_keys() {
    let folder = Folder::new();
    folder.write("keys.txt", "right");
    let level = folder.read("open.csv");
    for line in [
        "run open.csv --record ./open.csv",
        "solve open.csv --record open.csv",
        "run open.csv --keys-file keys.txt --record keys.txt",
    ] {
        assert!(folder.run(line, 2).err.contains("would replace"), "{line}");
    }
    assert_eq!((folder.read("open.csv"), folder.read("keys.txt")), (level, "right".into()));
}

#[test]
fn diff_says_where_two_runs_part() {
    let folder = Folder::new();
    for (name, keys) in
        [("a", "wait*40 right*9"), ("b", "wait*40 left*9"), ("c", "wait*40"), ("d", "wait*40 right*4 right+~attack*5")]
    {
        folder.run(&format!("run rolled.csv --seed 1 --keys '{keys}' --record {name}.sdrec"), 0);
    }
    let parting = |other: &str, status| {
        let json = folder.run(&format!("diff a.sdrec {other}.sdrec --json"), status).json();
        json!([json["keys_differ_at"], json["worlds_differ_at"]])
    };
    assert_eq!(parting("a", 0), json!([null, null]));
    assert_eq!(parting("b", 1), json!([41, 41]));
    assert_eq!(parting("c", 1), json!([41, 41]));
    assert_eq!(parting("d", 1), json!([45, null]));
    let printed = folder.run("diff a.sdrec b.sdrec", 1).out;
    assert!(
        printed.contains("A has `right`, and B has `left`") && printed.contains("Fae, x: 7 in A, 3 in B"),
        "{printed}"
    );
    folder.refuses("diff a.sdrec fire.csv", 1, "fire.csv");
}
