//! Reading and writing level files, and reading a game's definition.

use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::*;
use crate::content::Severity::{self, Error, Warning};
use crate::geom::Pixel;
use crate::testing::{GAME, LEVEL0, LEVEL1, level_text, seeded, sheet};

const CLEAN: &str = "Fae,5,696\nTree,120,300\nDemon,300,200,moves=left,speed=0.5\nTopLeft,0,50\nBottomRight,984,709\n";

/// The level without its line numbers, and its problems. Checks that saving would change no byte.
fn load(bytes: &[u8]) -> Result<Reading, Problem> {
    let sheet = Sheet::from_bytes(bytes, &GAME)?;
    assert_eq!(sheet.to_bytes(), bytes);
    let mut reading = sheet.read(&GAME);
    for entity in reading.level.entities.iter_mut() {
        entity.line = 0;
    }
    Ok(reading)
}

fn utf16(text: &str, bytes_of: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{FEFF}{text}").encode_utf16().flat_map(bytes_of).collect()
}

fn spellings() -> Vec<Vec<u8>> {
    let semicolons = CLEAN.replace(',', ";");
    let accented = format!("# Café €\n{}", CLEAN.replace(',', ",\u{A0}"));
    let texts = [
        CLEAN.into(),
        accented.clone(),
        format!("\u{FEFF}{CLEAN}"),
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replacen('\n', "\r\n", 1).replace("300\n", "300\r"),
        CLEAN.trim_end().into(),
        CLEAN.trim_end().replace('\n', "\r\n"),
        semicolons.clone(),
        CLEAN.replace(',', "\t"),
        format!("sep=;\r\n{semicolons}"),
        CLEAN.lines().flat_map(|line| ["\"", &line.replace(',', "\" , \""), "\"\n"].map(String::from)).collect(),
        CLEAN.replace(',', "  , ").replace('\n', " \n "),
        CLEAN.replace('\n', ",,\n"),
        CLEAN.to_uppercase(),
        CLEAN.to_lowercase(),
        CLEAN.replace("Fae", "Player"),
        CLEAN.replace("120", "120.0").replace("696", "+696"),
        semicolons.replace("120", "120,0").replace("0.5", "0,5"),
        CLEAN.replace('\n', "\n\n,,,\n  \n# Wall,1,1\n\"# a note, quoted\"\n"),
        format!("My level; part 2\nType,x,y\n{CLEAN}"),
        format!("A \"title, with one quote\n{semicolons}"),
        "x,y,Type\n5,696,Fae\n120,300,Tree\n300,200,Demon,moves=left,speed=0.5\n0,50,TopLeft\n984,709,BottomRight"
            .into(),
        "BottomRight,984,709\nFae,5,696\nTopLeft,0,50\nTree,120,300\nDemon,300,200,speed=0.5,moves=left\n".into(),
    ];
    let encoded = [
        utf16(&accented, u16::to_le_bytes),
        utf16(&accented, u16::to_be_bytes),
        encoding_rs::WINDOWS_1252.encode(&accented).0.into_owned(),
    ];
    texts.into_iter().map(String::into_bytes).chain(encoded).collect()
}

#[test]
fn the_clean_file_gives_what_it_says() {
    let level = sheet(CLEAN).read(&GAME).level;
    let described = |entity: &Placement| {
        let pins: String = entity.pins.iter().map(|pin| format!(" {pin}")).collect();
        format!("{}: {} {} {}{pins}", entity.line, GAME[entity.kind].name, entity.at.x, entity.at.y)
    };
    let entities: Vec<_> = level.entities.iter().map(described).collect();
    assert_eq!(entities, ["1: Fae 5 696", "2: Tree 120 300", "3: Demon 300 200 moves=left speed=0.5"]);
    assert_eq!((level.top_left, level.bottom_right, level.gate), (Pixel::new(0, 50), Pixel::new(984, 709), None));
}

#[test]
fn every_spelling_gives_the_same_level_and_plain_form_and_saves_byte_for_byte() {
    let clean = load(CLEAN.as_bytes()).unwrap().level;
    for bytes in spellings() {
        let reading = load(&bytes).unwrap();
        let shown = bytes.escape_ascii();
        assert_eq!((&reading.level, reading.problems), (&clean, vec![]), "{shown}");
        assert_eq!(Sheet::from_bytes(&bytes, &GAME).unwrap().plain_form(&GAME), CLEAN, "{shown}");
    }
}

#[test]
fn moving_an_entity_changes_only_that_cell_in_every_spelling() {
    for bytes in spellings() {
        let mut sheet = Sheet::from_bytes(&bytes, &GAME).unwrap();
        let before = sheet.to_text();
        let index = sheet.index_of(Type::named("Demon", &GAME).unwrap()).unwrap();
        let moved = Entry { at: Pixel::new(300, 7), ..sheet.rows()[index].entry().unwrap() };
        let mut splice = Splice::default();
        splice.replace(index, sheet.row_changed(index, moved, &GAME).unwrap());
        let undo = sheet.apply(splice, &GAME);
        assert_eq!(sheet.to_text(), before.replace("200", "7"));
        sheet.apply(undo, &GAME);
        assert_eq!(sheet.to_bytes(), bytes);
    }
}

#[test]
fn the_shipped_levels_are_plain_and_have_no_problems() {
    for text in [LEVEL0, LEVEL1] {
        assert_eq!(load(text.as_bytes()).unwrap().problems, []);
        assert_eq!(sheet(text).plain_form(&GAME), text);
    }
}

fn assert_one_problem(rows: &str, severity: Severity, line: Option<u32>, words: &str) -> Problem {
    let problems = load(level_text(rows).as_bytes()).unwrap().problems;
    let [problem] = problems.as_slice() else { panic!("{rows}: {problems:?}") };
    assert_eq!((problem.severity, problem.line), (severity, line), "{rows}: {problem}");
    assert!(problem.to_string().contains(words) && !problem.remedy.is_empty(), "{rows}: {problem}");
    problem.clone()
}

#[test]
fn a_bad_cell_is_named_and_pointed_at() {
    for (row, severity, cell, words) in [
        ("Demn,300,300", Error, "Demn", "unknown type `Demn`; did you mean `Demon`?"),
        ("Tree2,300,300", Error, "Tree2", "did you mean `Tree`?"),
        ("remember", Error, "remember", "start it with `#`"),
        (",300,300", Error, "", "the type is missing"),
        ("Wall,300", Error, "", "y is missing"),
        ("Wall,,300", Error, "", "x is missing"),
        ("Wall,\"3OO\",300", Error, "3OO", "x is `3OO`, which is not a number"),
        ("Wall,300,NaN", Error, "NaN", "not a number"),
        ("Wall,10000001,300", Error, "10000001", "limit of ±10,000,000"),
        ("Wall,300,-1e999", Error, "-1e999", "limit of ±10,000,000"),
        ("Demon,300,300,moves=north", Error, "moves=north", "none, left, right, up or down"),
        ("Demon,300,300,faces=up", Error, "faces=up", "left or right"),
        ("Demon,300,300,speed=0", Error, "speed=0", "above 0"),
        ("Demon,300,300,speed=10.001", Error, "speed=10.001", "up to 10"),
        ("Demon,300,300,speed=0.1234", Error, "speed=0.1234", "three decimals"),
        ("Demon,300,300,speed=1,speed=2", Error, "speed=2", "two values"),
        ("Wall,300.6,300", Warning, "300.6", "rounded to 301"),
        ("Demon,300,300,colour=red", Warning, "colour=red", "kept on saving"),
        ("Wall,300,300,moves=left", Warning, "moves=left", "nothing to pin"),
    ] {
        let problem = assert_one_problem(&format!("Fae,5,5 {row}"), severity, Some(2), words);
        assert_eq!(&row[problem.span.unwrap()], cell);
    }
}

#[test]
fn a_problem_with_the_level_has_its_severity_line_and_cause() {
    for (rows, severity, line, words) in [
        ("Wall,300,300", Error, None, "no player"),
        ("Fae,5,5 Player,90,90", Error, Some(2), "already on line 1"),
        ("Fea,5,5 Fae,5,5", Error, Some(1), "did you mean `Fae`?"),
        ("Wall,300 Fae,5,5", Error, Some(1), "y is missing"),
        ("Fae,5,5 Wall;300;300", Error, Some(2), "separator"),
        ("Fae,5,5 Gate,90,90 Gate,90,90", Error, Some(3), "`Gate` is given twice, first on line 2"),
        ("Fae,5,5 BottomRight,984,709", Error, Some(4), "`BottomRight` is given twice"),
        ("Fae,5,5 TopLeft,0,710 BottomRight,984,709", Error, Some(3), "inside out"),
        ("Fae,5,5 TopLeft,985,0 BottomRight,984,709", Error, Some(3), "inside out"),
        ("Fae,5,5 Gate,985,90", Warning, Some(2), "outside the bounds"),
        ("Fae,5,5 TopLeft,0,0 BottomRight,984,669", Warning, Some(3), "outside the bounds"),
        ("Fae,5,5 TopLeft,0,0 BottomRight,2000,709", Warning, Some(3), "exceed the view"),
        ("Fae,-1,5", Warning, Some(1), "Fae starts outside the bounds"),
        ("Fae,5,5 Navec,985,5", Warning, Some(2), "Navec starts outside the bounds"),
        ("Fae,5,5 Wall,44,5", Warning, Some(1), "inside the Wall on line 2"),
        ("Fae,5,5 Tree,300,300 Demon,310,310", Warning, Some(3), "inside the Tree on line 2"),
    ] {
        assert_one_problem(rows, severity, line, words);
    }
}

#[test]
fn what_is_just_allowed_is_no_problem() {
    for rows in [
        "Fae,5,5 Wall,45,5 Wall,50,10 Wall,10000000,-10000000",
        "Fae,984,709 Demon,300,300,speed=10 Demon,300,300,speed=0.001",
        "Fae,5,5 Tree,300,300 Demon,310,310,moves=none",
        "Fae,5,5 Navec,200,200 TopLeft,0,0 BottomRight,400,400",
        "Fae,5,5 Gate,1900,90 TopLeft,0,0 BottomRight,2000,709",
    ] {
        assert_eq!(sheet(rows).read(&GAME).problems, [], "{rows}");
    }
}

#[test]
fn every_problem_is_reported_at_once_in_line_order_and_the_good_rows_are_kept() {
    let reading = sheet("Fae,-9,5 Wal,1,1 # Tree,a,b Tree,200,200 Demon,1.5,400").read(&GAME);
    let found: Vec<_> = reading.problems.iter().map(|problem| (problem.line.unwrap(), problem.severity)).collect();
    assert_eq!(found, [(1, Warning), (2, Error), (4, Error), (4, Error), (6, Warning)]);
    assert_eq!(reading.level.entities.iter().map(|entity| entity.line).collect::<Vec<_>>(), [1, 5, 6]);
}

#[test]
fn fractions_round_with_halves_away_from_zero() {
    for (text, whole) in [("120.4", 120), ("120.5", 121), ("-120.5", -121), ("-0.4", 0)] {
        assert_eq!(sheet(&format!("Wall,{text},0")).read(&GAME).level.entities[0].at.x, whole);
    }
}

#[test]
fn missing_corners_take_their_defaults_with_a_warning_each() {
    let Reading { level, problems } = load(b"Fae,5,5").unwrap();
    assert_eq!((level.top_left, level.bottom_right), (Pixel::new(0, 0), Pixel::new(984, 709)));
    assert_eq!(problems.iter().map(|problem| problem.severity).collect::<Vec<_>>(), [Warning; 2]);
}

#[test]
fn a_file_that_is_no_level_gets_an_error_that_says_why() {
    for (bytes, words) in [
        (&b""[..], "empty"),
        (b"\xEF\xBB\xBF \r\n", "empty"),
        (b"Title\n# note\n", "no row that places anything"),
        (b"\x89PNG\r\n\x1A\n\0\0\0\rIHDR", "binary"),
        (b"F\0a\0e\0", "UTF-16 without a BOM"),
        (b"\xFF\xFEF\0a", "cut short"),
        (&[b'\n'; MOST_ROWS + 1], "1,000,000 rows"),
    ] {
        let problem = load(bytes).map_or_else(|problem| problem, |reading| reading.first_error().unwrap().clone());
        assert!(problem.is_error() && problem.to_string().contains(words), "{words}: {problem}");
    }
}

#[test]
fn the_plain_form_puts_fae_first_and_corners_last_and_keeps_pins_extras_and_the_gate() {
    let text = "Title\rtopleft;0;9\r# note\rdemon;300,6;200;a,b;SPEED=1,50\rgate;70;80\rplayer;5;50;hers";
    let plain = "Fae,5,50,hers\nDemon,301,200,speed=1.5,\"a,b\"\nGate,70,80\nTopLeft,0,9\nBottomRight,984,709\n";
    assert_eq!(Sheet::from_text(text, &GAME).unwrap().plain_form(&GAME), plain);
}

#[test]
fn a_game_that_is_malformed_or_contradicts_itself_is_refused_with_the_cause() {
    let good = include_str!("../../../res/shadow-dimension/game.toml");
    assert_eq!(crate::content::definition::read(good).as_ref(), Ok(&**GAME));
    for (from, to, words) in [
        ("version = 1", "version = 3", "version 3"),
        ("version = 1", "version = ", "must be quoted"),
        ("boss = true", "bos = true", "unknown field `bos`"),
        ("size = [58, 66]", "size = [0, 66]", "from 1 to 4096"),
        ("speed = 2", "speed = 0", "above 0"),
        ("\"levels/level0.csv\", \"levels/level1.csv\"", "", "one level"),
        ("player = { speed = 2 }", "", "exactly one kind"),
        ("boss = true", "player = { speed = 2 }", "exactly one kind"),
        ("health = { points = 100, invincible_ticks = 180 }", "", "a player needs `health`"),
        ("name = \"over-under\"", "name = \"over-under\"\nmusic = \"wods\"", "no music \"wods\""),
        ("points = 40", "points = 0", "above 0"),
        ("picture = \"wall\"", "picture = \"wall\"\nboss = true", "`boss` is for enemies"),
        ("boss = true", "trap = { damage = 1 }", "`trap` is for what neither lives nor moves"),
        ("slowest = 0.2", "slowest = 0.8", "above `fastest`"),
        ("percent_moving = 50", "percent_moving = 101", "above 100"),
        ("name = \"over-under\"", "name = \"elsewhere\"", "its setting"),
        ("name = \"Tree\"", "name = \"PLAYER\"", "used twice"),
        ("name = \"Tree\"", "name = \"gate\"", "used twice"),
        ("name = \"Tree\"", "name = \"Old,Tree\"", "letters and digits"),
    ] {
        let cause = crate::content::definition::read(&good.replacen(from, to, 1)).expect_err(to).remove(0);
        let cause = cause.line.map(|line| format!("line {line}: ")).unwrap_or_default() + &cause.cause;
        assert!(cause.contains(words), "{to}: {cause}");
    }
}

/// Whatever loads saves unchanged, blames real cells, and if it can be played means the same in its plain form.
fn assert_sound(bytes: &[u8]) {
    let Ok(reading) = load(bytes) else { return };
    let sheet = Sheet::from_bytes(bytes, &GAME).unwrap();
    for problem in &reading.problems {
        if let (Some(line), Some(span)) = (problem.line, problem.span.clone()) {
            assert!(sheet.rows()[line as usize - 1].text().get(span).is_some(), "{problem}");
        }
    }
    if reading.first_error().is_none() {
        let mut plain = load(sheet.plain_form(&GAME).as_bytes()).unwrap().level;
        let mut level = reading.level;
        for level in [&mut plain, &mut level] {
            level.entities.sort_by_key(|entity| entity.kind != GAME.player_id());
        }
        assert_eq!(plain, level);
    }
}

fn fragment() -> impl Strategy<Value = Vec<u8>> {
    let known = ",|;|\t|\"|\"\"|\r|\n| |#|=|-|.|9|e9|é|\u{A0}|\u{FEFF}|sep=;|x,y,Type\n|Fae|Gate|speed=|";
    let known: Vec<Vec<u8>> = known.split('|').map(Vec::from).collect();
    prop_oneof![4 => select(known), 1 => any::<u8>().prop_map(|byte| vec![byte])]
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn random_bytes_are_refused_or_load_soundly(
        mark in select(vec![&b""[..], b"\xEF\xBB\xBF", b"\xFF\xFE", b"\xFE\xFF"]),
        bytes in prop_oneof![
            prop::collection::vec(any::<u8>(), 0..40),
            prop::collection::vec(fragment(), 0..30).prop_map(|fragments| fragments.concat()),
        ],
    ) {
        assert_sound(&[mark, &bytes].concat());
    }

    #[test]
    fn mutated_files_are_refused_or_load_soundly(
        mut bytes in select(spellings()),
        mutations in prop::collection::vec((any::<Index>(), 0..3usize, fragment()), 1..4),
    ) {
        for (place, removed, inserted) in mutations {
            let at = place.index(bytes.len() + 1);
            bytes.splice(at..bytes.len().min(at + removed), inserted);
        }
        assert_sound(&bytes);
    }
}

#[test]
fn deleting_between_mixed_line_ends_keeps_every_other_line() {
    let mut sheet = Sheet::from_text("Fae,5,5\rWall,100,100\n\nTree,300,300\n", &GAME).unwrap();
    sheet.apply(Splice { remove: vec![1], ..Splice::default() }, &GAME);
    assert_eq!(sheet.to_text(), "Fae,5,5\r\rTree,300,300\n");
}

#[test]
fn a_version_2_game_file_opens_whole() {
    let game = crate::content::definition::read(include_str!("../../../tests/samples/v2-keep.toml")).unwrap();
    assert_eq!((game.kinds().count(), game.lives(), game.playable_files().count()), (16, 2, 2));
}

#[test]
fn version_1_game_files_still_open_whole() {
    for (name, kinds) in [("shadow-dimension", 6), ("escape", 21), ("dash", 5), ("depths", 21)] {
        let text = std::fs::read_to_string(format!("tests/samples/v1-{name}.toml")).unwrap();
        let game = crate::content::definition::read(&text).unwrap();
        assert_eq!((game.name.as_str(), game.kinds().count()), (name, kinds));
    }
}

#[test]
fn a_number_that_may_have_a_thousands_separator_gets_a_message_that_says_so() {
    let escape = crate::store::Package::open("escape".as_ref()).unwrap().game;
    let problems = |row: &str| {
        let sheet = Sheet::from_text(row, &escape).unwrap();
        sheet.problems_of(&sheet.rows()[0], &escape)
    };
    let cases = [
        ("Slab;1.056;672", Warning),
        ("Slab;1,056;672", Warning),
        ("Slab,1.000,672", Warning),
        ("Slab;0;-1.056", Warning),
        ("Slab,1,056,672", Warning),
        ("Lift;0;0;dx=2.000", Warning),
        ("Lift;0;0;dy=1.056", Error),
        ("Slab,\"1,056\",672", Error),
        ("Slab;1.056.000;672", Error),
        ("Slab;1.056,00;672", Error),
        ("Slab;1\u{202F}056;672", Error),
        ("Slab;1'056;672", Error),
    ];
    for (row, severity) in cases {
        let [problem] = &problems(row)[..] else { panic!("{row} has {:?}", problems(row)) };
        assert!(problem.severity == severity && problem.remedy.contains("thousands separator"), "{row}: {problem}");
    }
    for row in ["Slab,0.500,672", "Slab,1056.000,672", "Slab,10.25,672", "Lift,0,0,speed=1.500"] {
        assert!(problems(row).iter().all(|problem| !problem.remedy.contains("thousands")), "{row}");
    }
}

#[test]
fn like_problems_are_counted_after_the_first_twenty() {
    let rows = ["Wall,500,500,a,b,c ", "Wal,1,1 ", "Fae,5,5 ", "Demon,500,500 "].map(|row| row.repeat(1000)).concat();
    let problems = sheet(&rows).read(&GAME).problems;
    let counted: Vec<_> = problems.iter().filter(|problem| problem.count > 1).map(|problem| problem.count).collect();
    assert_eq!((problems.len(), counted), (4 * 21, vec![993, 980, 979, 980]));
    assert_eq!(problems[20].cause, "993 more rows with a cell that does nothing, from here on");
}

#[test]
fn the_line_that_names_a_game_is_found_as_a_spreadsheet_saves_it() {
    for text in
        ["# game: escape", "Title\r\n#Game:escape;;\r\n", "\"# game: escape\",,", "Fae,1,1\n # GAME : escape\t\t"]
    {
        assert_eq!(named_game(text).map(|(_, name)| name), Some("escape"), "{text}");
    }
    assert_eq!(["# a game: escape", "game: escape", "# game:"].map(named_game), [None; 3]);
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn the_short_way_to_read_a_row_agrees_with_the_long(
        line in "(Wall|demon|Player|Gate|#Wall|Wal| Tree|)(,[-+ ]?[0-9]{0,9}(\\.0|,| )?){1,3}",
    ) {
        let (meaning, flaws) = row::read(&line, Dialect::PLAIN, &GAME);
        let (long_meaning, long_flaws) = row::read_by_cells(&line, Dialect::PLAIN, &GAME);
        prop_assert_eq!((meaning, flaws), (long_meaning, long_flaws));
    }
}
