//! What is said of a `game.toml` with a mistake in it.

use super::{Problem, definition};

const FROM_ABOVE: &str = include_str!("../../res/shadow-dimension/game.toml");
const FROM_THE_SIDE: &str = include_str!("../../res/escape/game.toml");
const KEEP: &str = include_str!("../../tests/games/keep/game.toml");
const ENDLESS: &str = include_str!("../../res/dash/game.toml");

/// The problem, once `from` is replaced, and the line that it names.
fn mistake(text: &str, from: &str, to: &str) -> (String, String) {
    assert!(text.contains(from), "{from}");
    let text = text.replacen(from, to, 1);
    let [Problem { cause, line, .. }] = &definition::read(&text).unwrap_err()[..] else {
        panic!("{to}: {:?}", definition::read(&text).err())
    };
    (cause.clone(), text.lines().nth(line.unwrap() as usize - 1).unwrap().into())
}

#[test]
fn an_unknown_field_is_refused_on_its_line_in_every_table() {
    let mut tried = 0;
    for text in [FROM_ABOVE, FROM_THE_SIDE, ENDLESS] {
        let inline = text.match_indices(" }").map(|(offset, _)| (offset, ", banana = 3"));
        let headed = text
            .match_indices("\n[")
            .map(|(offset, _)| (offset + 1 + text[offset + 1..].find('\n').unwrap(), "\nbanana = 3"));
        for (offset, field) in inline.chain(headed) {
            let text = [&text[..offset], field, &text[offset..]].concat();
            let problem = definition::read(&text).expect_err(&text[offset - 30..offset + 12]).remove(0);
            let line = text.lines().nth(problem.line.unwrap() as usize - 1).unwrap();
            assert!(problem.cause.contains("banana") && line.contains("banana"), "{problem}, at {line}");
            tried += 1;
        }
    }
    assert!(tried > 100);
}

#[test]
fn a_list_with_a_number_too_many_is_refused() {
    for (from, to) in [("[58, 66]", "[58, 66, 3]"), ("[950, 670]", "[950, 670, 0]"), ("3.375]", "3.375, 5]")] {
        assert!(mistake(FROM_ABOVE, from, to).1.contains(to));
    }
}

#[test]
fn a_part_that_does_not_fit_is_named_on_its_own_line() {
    let cases = [
        (
            FROM_ABOVE,
            "trap = { damage = 30 }",
            "touch = { hurt = 1 }",
            "kind \"Sinkhole\": `touch` from above needs `version = 2`",
        ),
        (
            FROM_ABOVE,
            "trap = { damage = 30 }",
            "stompable = true",
            "kind \"Sinkhole\": `stompable` works only in a side view",
        ),
        (
            FROM_THE_SIDE,
            "touch = { bounce = 22 }",
            "trap = { damage = 1 }",
            "kind \"Spring\": `trap` works only from above",
        ),
        (FROM_THE_SIDE, "touch = { heal = 1 }", "walk = { speed = 1 }", "kind \"Heart\": `walk` is for enemies"),
        (FROM_THE_SIDE, "score = 100", "burns = true", "kind \"Hound\": `burns` is for what neither lives nor moves"),
        (FROM_THE_SIDE, "touch = { heal = 1 }", "lock = \"Kee\"", "kind \"Heart\": \"Kee\" is not one of"),
    ];
    for (text, from, to, cause) in cases {
        let (said, line) = mistake(text, from, to);
        assert!(said.starts_with(cause) && line == to, "{said}, at {line}");
    }
}

#[test]
fn a_wrong_value_is_described_in_a_makers_words() {
    let cases = [
        ("picture = \"wall\"", "picture = { left = \"wall\" }", "in `kind.picture`: missing field `right`"),
        (
            "picture = \"wall\"",
            "picture = 3",
            "in `kind.picture`: found the number `3`, expected a picture's name in quotes",
        ),
        (
            "points = 40",
            "points = 1.500",
            "in `kind.health.points`: found the fraction `1.5`, expected a whole number from 0",
        ),
        ("trap = { damage = 30 }", "trap = true", "in `kind.trap`: found `true`, expected a table of fields"),
        (
            "blocks = \"enemies\"",
            "blocks = \"foes\"",
            "in `kind.blocks`: unknown word `foes`, expected one of `everyone`",
        ),
    ];
    for (from, to, cause) in cases {
        let (said, line) = mistake(FROM_ABOVE, from, to);
        assert!(said.starts_with(cause) && line.contains(to), "{said}, at {line}");
    }
}

/// The line of each problem, once each of `changes` is made.
fn lines_of_problems(text: &str, changes: &[(&str, &str)]) -> Vec<String> {
    let mut text = text.to_owned();
    for (from, to) in changes {
        assert!(text.contains(from), "{from}");
        text = text.replacen(from, to, 1);
    }
    let problems = definition::read(&text).unwrap_err();
    problems.iter().map(|problem| text.lines().nth(problem.line.unwrap() as usize - 1).unwrap().into()).collect()
}

#[test]
fn parts_that_do_not_fit_are_all_listed() {
    let changes = [
        ("lock = \"Key\"", "lock = \"Kee\""),
        ("linked = \"opens\"", "linked = \"moves\""),
        ("score = 50", "exit = true"),
    ];
    assert_eq!(lines_of_problems(KEEP, &changes), changes.map(|(_, to)| to));
}

#[test]
fn fields_that_cannot_be_read_are_all_listed_with_none_that_follow_from_them() {
    let changes = [
        ("health = { points = 3, invincible_ticks = 90 }", "health = { pints = 3 }"),
        ("size = [48, 48]", "size = [48]"),
        ("switch = \"toggle\"", "switch = \"flip\""),
        ("exit = true", "walk = { speed = 1 }"),
        ("score = 50", "scor = 50"),
    ];
    assert_eq!(lines_of_problems(KEEP, &changes), changes.map(|(_, to)| to));
}

#[test]
fn a_wrong_name_is_listed_beside_a_field_that_cannot_be_read() {
    let changes = [("lock = \"Key\"", "lock = \"Kye\""), ("score = 50", "scor = 50")];
    assert_eq!(lines_of_problems(KEEP, &changes), changes.map(|(_, to)| to));
}

#[test]
fn a_name_is_not_blamed_for_a_mistake_in_the_kind_that_it_names() {
    let changes = [("item = \"THE KEY TO THE HALL'S DOOR\"", "item = 3")];
    assert_eq!(lines_of_problems(KEEP, &changes), ["item = 3"]);
}

#[test]
fn what_is_new_needs_version_2() {
    let problems = definition::read(&KEEP.replace("version = 2", "version = 1")).unwrap_err();
    assert!(problems.len() > 10 && problems.iter().all(|problem| problem.cause.ends_with("needs `version = 2`")));
}

#[test]
fn what_is_not_toml_gets_the_remedy_for_how_it_was_typed() {
    for (line, remedy) in [
        ("title = “Mine”", "straight quotes"),
        ("title\u{A0}= 'Mine'", "no-break"),
        ("picture = \"props\\lift\"", "between folders"),
        ("gravity = 0,22", "with a point"),
        ("walk = { speed = 1,7 }", "with a point"),
        ("gravity = .22", "before the point"),
        ("size = [1, 2", "brackets"),
    ] {
        let problems = crate::content::definition::read(&format!("version = 2\n{line}\n")).unwrap_err();
        assert!(problems[0].remedy.contains(remedy), "{line}: {problems:?}");
    }
}
