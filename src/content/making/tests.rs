use std::collections::BTreeSet;
use std::fmt::Write;

use serde_json::{Value, json};

use super::*;
use crate::content::part_table::Since;
use crate::content::sheet::Sheet;
use crate::content::{Game, Part, definition};
use crate::geom::Size;
use crate::store::Package;

const KEEP: &str = include_str!("../../../tests/games/keep/game.toml");
const MANUAL: &str = include_str!("../../../docs/making-a-game.md");

fn game_of(text: &str) -> Game {
    definition::read(text).unwrap()
}

fn path_of(kind: &str, keys: &str, text: &str) -> Path {
    Path::of_kind(game_of(text).kind_named(kind).unwrap()).then(keys)
}

/// The lines of `after` that `before` lacks.
fn new_lines<'a>(before: &str, after: &'a str) -> Vec<&'a str> {
    after.lines().filter(|line| before.lines().all(|own| own != *line)).collect()
}

fn every_game() -> impl Iterator<Item = Package> {
    Package::built_in().chain(Package::templates()).chain([crate::testing::keep()])
}

/// A definition, and the path in it of a part that the kind has or has been given.
fn example_of(part: Part) -> (String, Path) {
    let with_part = |package: Package| {
        let game = &package.game;
        let own = game.kinds().find(|(_, kind)| kind.has(part)).map(|(id, _)| (package.definition.to_string(), id));
        own.map(|(text, id)| (text, Path::of_kind(id).key(&part.to_string())))
    };
    // Only from above, and without `tiles`, does `in_3d` take all of its values.
    let changes = [
        ("exit = true", "place = true"),
        ("picture = \"key\"", "picture = \"key\"\nin_3d = {}"),
        ("picture = \"rug\"", "picture = \"rug\"\norder = 1\nunseen = true"),
    ];
    let changed = crate::testing::changed(&crate::testing::keep(), &changes);
    let first = (part == Part::In3d).then(|| changed.clone());
    first
        .into_iter()
        .chain(every_game())
        .chain([changed])
        .find_map(with_part)
        .unwrap_or_else(|| panic!("no game has `{part}`"))
}

/// With dots between the keys of inner tables. Pictures and poses count as one value.
fn keys_in(value: &Value, outer: &str, keys: &mut BTreeSet<String>) {
    let is_one_value = ["picture", "poses", "up", "down", "powered"].contains(&outer);
    match value.as_object().filter(|_| !is_one_value) {
        Some(table) => {
            for (key, inner) in table {
                keys_in(inner, format!("{outer}.{key}").trim_start_matches('.'), keys);
            }
        }
        None => _ = keys.insert(outer.into()),
    }
}

#[test]
fn a_change_keeps_every_other_byte_with_either_line_end() {
    let commented = KEEP.replace("player = { speed = 4 }", "# Brisk.\nplayer = {speed=4}   # No faster!");
    for text in [commented.clone(), commented.replace('\n', "\r\n")] {
        let change = Change::of_field(path_of("Fae", "player.speed", &text), json!(2.125));
        assert_eq!(change.applied_to(&text).unwrap(), text.replace("{speed=4}", "{speed=2.125}"));
    }
    for package in every_game() {
        assert_eq!(Change::named("").applied_to(&package.definition).unwrap(), *package.definition);
    }
}

#[test]
fn what_is_added_is_written_as_a_maker_would() {
    let game = game_of(KEEP);
    let change = Role::Chaser.new_kind("Wisp", "wisp#0", Size { width: 16, height: 16 }, &game).unwrap();
    let change = change.setting(Path::of("sheets").key("wisp"), json!({ "margin": 1, "frame": [16, 16] }));
    let changed = change.pushing(Path::of("rooms"), "attic.csv").applied_to(KEEP).unwrap();
    let expected = [
        "rooms = [\"vault.csv\", \"attic.csv\"]",
        "name = \"Wisp\"",
        "size = [16, 16]",
        "picture = \"wisp#0\"",
        "chase = { speed = 1.8, range = 295 }",
        "health = { points = 1, invincible_ticks = 20 }",
        "[sheets]",
        "wisp = { frame = [16, 16], margin = 1 }",
    ];
    assert_eq!(new_lines(KEEP, &changed), expected);
    assert!(changed.contains("prop = \"behind\"\n\n[[kind]]\nname = \"Wisp\""));
}

#[test]
fn a_version_1_game_stays_so_until_it_needs_version_2() {
    let text = include_str!("../../../tests/samples/v1-escape.toml");
    let faster = Change::of_field(path_of("Fae", "player.speed", text), json!(5)).applied_to(text).unwrap();
    let crisp = Change::of_field(Path::of("pixel_art"), json!(true)).applied_to(text).unwrap();
    assert!(faster.contains("version = 1") && crisp.contains("version = 2"));
}

#[test]
fn a_change_that_would_break_the_game_is_refused_with_its_cause() {
    let game = game_of(KEEP);
    let refusal = |change: Change| change.applied_to(KEEP).unwrap_err();
    assert!(refusal(Change::removing_part(Part::Health, game.player_id(), &game)).contains("a player needs `health`"));
    assert!(refusal(Named::Kind("Key".into()).deletion(&game).unwrap()).contains("\"Door\""));
    assert!(refusal(LevelList::Campaign.removing(0, &game)).contains("at least one level"));
    assert!(refusal(Change::of_field(Path::of("kind").index(99).key("size"), json!([1, 1]))).contains("no longer has"));
    for name in ["Door", "door", "Gate", "Two Words", ""] {
        let rename = Rename { from: Named::Kind("Key".into()), to: name.into() };
        assert!(refusal(rename.change(&game).unwrap()).contains("is used twice, or is not all letters"), "{name}");
    }
}

#[test]
fn every_kind_can_be_duplicated_and_its_copy_deleted_again() {
    for package in every_game() {
        for (id, kind) in package.game.kinds().filter(|(_, kind)| !kind.is_player()) {
            let text = Change::duplicating_kind(id, &package.game).applied_to(&package.definition).unwrap();
            let game = game_of(&text);
            let (_, copy) = game.kinds().last().unwrap();
            assert_eq!(
                *copy,
                crate::content::Kind { name: format!("{}2", kind.name), aliases: Vec::new(), ..kind.clone() }
            );
            let deletion = Named::Kind(copy.name.clone()).deletion(&game).unwrap();
            assert_eq!(deletion.applied_to(&text).unwrap(), *package.definition);
        }
    }
}

#[test]
fn every_role_makes_a_kind_in_the_walking_templates() {
    for package in Package::templates().filter(|package| ["exploration", "adventure"].contains(&&*package.game.name)) {
        for role in Role::all() {
            let change = role.new_kind("Fresh", "hero#0", Size { width: 16, height: 16 }, &package.game).unwrap();
            assert!(game_of(&change.applied_to(&package.definition).unwrap()).kind_named("Fresh").is_some());
        }
    }
}

#[test]
fn every_part_can_be_added_to_some_kind_with_the_values_that_it_starts_with() {
    // A game has one player, and a side view's cannot be without its way of moving.
    let fixed = [Part::Player, Part::Run, Part::Jump, Part::Fly, Part::Flap];
    for part in Part::all() {
        let (text, path) = example_of(part);
        let game = game_of(&text);
        let first = part.first_value(Size { width: 16, height: 16 }, "any", &game);
        assert!(Change::of_field(path, first).applied_to(&text).is_ok(), "{part}");
        let can_be_added = |package: Package| {
            let game = &package.game;
            let adds =
                |id| Change::adding_part(part, id, game).and_then(|change| change.applied_to(&package.definition));
            game.kinds().any(|(id, kind)| !kind.has(part) && adds(id).is_ok())
        };
        let barer = crate::testing::changed(
            &crate::testing::keep(),
            &[("\nthrow =", "\n# throw ="), ("\nprop =", "\n# prop =")],
        );
        assert!(fixed.contains(&part) || Package::templates().chain([barer]).any(can_be_added), "{part}");
    }
}

#[test]
fn the_table_has_each_field_of_each_part_with_the_range_that_the_reader_takes() {
    for part in Part::all() {
        let (text, table) = example_of(part);
        let mut read = BTreeSet::new();
        keys_in(table.in_values(&game_of(&text).values()), "", &mut read);
        let fields = part.fields();
        read.retain(|key| !fields.iter().any(|field| field.key == key));
        assert!(read.is_empty() || (fields.is_empty() && read.contains("")), "{part} also has {read:?}");

        for field in fields {
            let takes = |value: Value| Change::of_field(table.then(field.key), value).applied_to(&text).is_ok();
            let is_as_said = match field.shape {
                // The two speeds of a patrol limit each other.
                _ if part == Part::Patrol && field.key != "percent_moving" => continue,
                Shape::TICKS => takes(json!(0)) && takes(json!(216_000)) && !takes(json!(-1)),
                Shape::Whole { least, most, .. } => {
                    [least, most, least - 1, most + 1].map(|number| takes(json!(number))) == [true, true, false, false]
                }
                Shape::Decimal { most, .. } => {
                    [0.001, most, 0.0, most + 0.001].map(|number| takes(json!(number))) == [true, true, false, false]
                }
                Shape::Size { .. } => takes(json!([1, 4096])) && !takes(json!([1, 4097])),
                Shape::Place { furthest } => takes(json!([-furthest, furthest])) && !takes(json!([0, furthest + 1])),
                Shape::Flag => takes(json!(true)),
                _ => !takes(json!(1.5)),
            };
            assert!(is_as_said, "{part}.{}", field.key);
            assert!(field.key.is_empty() || takes(Value::Null) == field.is_optional, "{part}.{}", field.key);
        }
    }
}

#[test]
fn every_field_of_the_setup_is_one_that_the_game_has() {
    for package in Package::templates() {
        let values = package.game.values();
        for group in Group::of_world(&package.game).into_iter().chain([Group::general()]) {
            for field in group.fields {
                let path = group.path.then(field.key);
                let value = match (field.shape, path.in_values(&values)) {
                    (Shape::Flag, _) => json!(true),
                    (Shape::Whole { least, .. }, Value::Null) if field.is_optional => json!(least),
                    (_, value) => value.clone(),
                };
                assert!(
                    !value.is_null() && Change::of_field(path, value).applied_to(&package.definition).is_ok(),
                    "{}",
                    field.key
                );
            }
        }
    }
}

/// What a field may hold, as the manual says it.
fn allowed(shape: Shape) -> String {
    match shape {
        Shape::Flag => "`true` or `false`".into(),
        Shape::Whole { least, most, unit } => format!("{least} to {most} {unit}").trim_end().into(),
        Shape::Decimal { most, unit } => format!("{} to {most} {unit}", Shape::SLOWEST),
        Shape::Size { least } => format!("`[width, height]`, {least} to {} px", Shape::LARGEST_SIDE),
        Shape::Place { furthest } => format!("`[x, y]`, within ±{furthest} px"),
        Shape::Word(words) => words.iter().map(|word| format!("`\"{word}\"`")).collect::<Vec<_>>().join(", "),
        Shape::Text => "a text".into(),
        Shape::Lines => "a list of texts".into(),
        Shape::Picture => "a picture".into(),
        Shape::Faced => "a picture, or one for each facing".into(),
        Shape::Poses => "a list of pictures for each pose".into(),
        Shape::Phases => "up to 16 of `{ health, rest_ticks, attacks }`".into(),
        Shape::Kind(part) => format!("a kind with `{part}`"),
        Shape::Setting => "a setting".into(),
        Shape::Music => "a tune".into(),
        Shape::Sound => "a sound".into(),
        Shape::Key => "a key".into(),
    }
}

#[test]
fn the_manuals_reference_of_parts_is_the_table() {
    let mut reference = String::from("| Part | Field | Value | Meaning |\n|---|---|---|---|\n");
    for part in Part::all() {
        let row = part.row();
        let view = match (row.from_above, row.from_the_side) {
            (Since::Never, _) => " Only in a side view",
            (_, Since::Never) => " Only from above",
            _ => "",
        };
        let value = if part.fields().is_empty() { "`true`" } else { "" };
        writeln!(reference, "| **`{part}`** | | {value} | {}.{view} |", part.help()).unwrap();
        for Field { key, shape, help, is_optional } in part.fields() {
            let mark = if is_optional { "*" } else { "" };
            let key = if key.is_empty() { String::new() } else { format!("{mark}`{key}`{mark}") };
            writeln!(reference, "| | {key} | {} | {help} |", allowed(shape)).unwrap();
        }
    }
    let reference = reference.replace("|  |", "| |").replace(". |", " |");
    assert!(MANUAL.contains(&format!("\n{reference}\n")), "docs/making-a-game.md should have:\n{reference}");
}

#[test]
fn a_rename_follows_every_reference_and_keeps_the_rest_of_each_row() {
    let game = game_of(KEEP);
    let rename = |from, to: &str| Rename { from, to: to.into() };
    let key = rename(Named::Kind("Key".into()), "Crest");
    let changed = key.change(&game).unwrap().applied_to(KEEP).unwrap();
    assert_eq!(new_lines(KEEP, &changed), ["name = \"Crest\"", "lock = \"Crest\""]);

    let level = "# level.setting: Cave\r\nx;y;Type\r\n1;2; KEY ;odd\r\n# Key\r\n3;4;Stairs;to=vault.csv:up;name=a\r\n";
    let after = |rename: Rename| Sheet::from_text(level, &game).unwrap().recast(Some(&rename), &game).to_text();
    assert_eq!(after(key), level.replace("KEY", "Crest"));
    assert_eq!(after(rename(Named::Level("vault.csv".into()), "crypt.csv")), level.replace("vault", "crypt"));
    assert_eq!(after(rename(Named::Setting("cave".into()), "pit")), level.replace("Cave", "pit"));

    let renamed = rename(Named::Setting("cave".into()), "pit").change(&game).unwrap().applied_to(KEEP).unwrap();
    assert_eq!(game_of(&renamed).settings[0].music(), "cave", "it had that tune by its name");
}

#[test]
fn the_names_of_levels_follow_them_through_the_campaign() {
    let escape = Package::open("escape".as_ref()).unwrap();
    let names = escape.game.level_names.clone();
    let after = |change: Change| game_of(&change.applied_to(&escape.definition).unwrap());
    let swapped = after(LevelList::Campaign.swapping(1, &escape.game));
    assert_eq!((&swapped.levels[2], &swapped.level_names[2]), (&escape.game.levels[1], &names[1]));
    assert_eq!(after(LevelList::Campaign.removing(0, &escape.game)).level_names, names[1..]);
    assert_eq!(after(LevelList::Campaign.adding("levels/top.csv", &escape.game)).level_names[8], "TOP");

    let first = Package::default_game();
    let swapped = game_of(&LevelList::More.swapping(0, &first.game).applied_to(&first.definition).unwrap());
    assert_eq!([&swapped.more_levels[1], &swapped.more_levels[0]], [0, 1].map(|index| &first.game.more_levels[index]));
}

#[test]
fn a_typed_name_becomes_one_that_any_system_takes() {
    let names = ["Moon Hop!", " ../../etc ", "a:b/c", "Ünï 洞"].map(|typed| file_name_for(typed).unwrap());
    assert_eq!(names, ["moon-hop", "etc", "a-b-c", "ünï-洞"]);
    assert!(file_name_for("../").is_err() && file_name_for(&"x".repeat(41)).is_err());
    let game = game_of(KEEP);
    assert_eq!(
        ["old-key", "key", "gate", "", "7"].map(|name| game.free_name(name)),
        ["OldKey", "Key2", "Gate2", "Kind2", "7"]
    );
}

#[test]
fn every_game_can_be_given_a_second_player_with_keys_of_their_own_and_lose_them_again() {
    for package in every_game() {
        let alone = Change::removing_second_player().applied_to(&package.definition).unwrap();
        assert_eq!(game_of(&alone).co_op, None);
        let together = Change::adding_second_player(&game_of(&alone)).applied_to(&alone).unwrap();
        let co_op = game_of(&together).co_op.unwrap();
        assert!(co_op.first.keys().eq(package.game.keys.keys()));
        let keys: BTreeSet<_> = co_op.first.values().chain(co_op.second.values()).collect();
        assert_eq!(keys.len(), co_op.first.len() + co_op.second.len(), "{co_op:?}");
    }
}
