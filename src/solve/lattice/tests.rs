use std::cell::RefCell;
use std::collections::{HashSet, VecDeque};

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::TestRunner;

use super::*;
use crate::content::Action;
use crate::content::sheet::Sheet;
use crate::geom::{Direction, Pixel, Size, Tick};
use crate::sim::Seed;
use crate::sim::{Controls, Input, step};
use crate::solve::difficulty::{Attempt, DifficultyError};
use crate::solve::{Difficulty, solve_seeds};
use crate::testing::{GAME, LEVEL0, LEVEL1, level, seeded, start};

fn verdict(rows: &str) -> Verdict {
    solve(&start(rows, 0).world(), &GAME, &Progress::default()).unwrap()
}

/// Fae at the left end of a level one position high, with the gate at x = 900.
fn corridor(rows: &str) -> String {
    format!("Fae,0,0 {rows} Gate,900,0 TopLeft,0,0 BottomRight,934,0")
}

/// The least damage and then the fewest ticks of any win, by trying every key in every state.
fn brute_force(start: &World, game: &Game) -> Option<(u16, Tick)> {
    let mut queue = VecDeque::from([start.clone()]);
    let mut seen = HashSet::new();
    let mut wins = Vec::new();
    while let Some(parent) = queue.pop_front() {
        let arrows = Direction::ALL.into_iter().filter(|&direction| game.has_key_for(direction.into()));
        for arrow in arrows.map(Some).chain([None]) {
            let mut world = parent.clone();
            step(&mut world, game, &Input::of(Controls::walking(arrow)), &mut Vec::new());
            let player = *world.player().unwrap();
            match world.outcome() {
                Outcome::Won => wins.push((100 - player.health, world.tick())),
                Outcome::Playing if seen.insert((player.at, world.vanished().to_vec())) => queue.push_back(world),
                _ => {}
            }
        }
    }
    wins.into_iter().min()
}

/// Levels whose obstacles lie anywhere that they can touch Fae. She and the gate may be outside the bounds.
fn small_levels(game: &Game, width: i32, height: i32) -> impl Strategy<Value = String> + use<> {
    let fae = game.player().size;
    let rows = |name: &'static str, most: usize| {
        let size = game[game.kind_named(name).unwrap()].size;
        vec((-size.width..width + fae.width, -size.height..height + fae.height), 0..=most)
            .prop_map(move |places| places.iter().map(|(x, y)| format!("{name},{x},{y}\n")).collect::<String>())
    };
    let place = || (-4..width + 4, -4..height + 4);
    (place(), rows("Wall", 4), rows("Sinkhole", 5), place(), [0..3, 0..3, width - 3..width, height - 3..height]).prop_map(
        |((x, y), walls, sinkholes, (gate_x, gate_y), [left, top, right, bottom])| {
            format!(
                "Fae,{x},{y}\n{walls}{sinkholes}Gate,{gate_x},{gate_y}\nTopLeft,{left},{top}\nBottomRight,{right},{bottom}\n"
            )
        },
    )
}

fn assert_agrees_with_brute_force(game: &Game, levels: impl Strategy<Value = String>, cases: u32) {
    let met = RefCell::new(HashSet::new());
    let result = TestRunner::new(seeded(cases)).run(&levels, |text| {
        let world = World::new(&Sheet::from_text(&text, game).unwrap().read(game).level, game, Seed(0));
        let verdict = solve(&world, game, &Progress::default()).unwrap();
        let best = brute_force(&world, game);
        prop_assert_eq!(verdict.name(), if best.is_some() { "winnable" } else { "unwinnable" });
        prop_assert_eq!(verdict.win().map(|win| (win.route.damage, win.route.end)), best);

        let fae = world.player().unwrap();
        let traits = [
            ("unhurt", best.is_some_and(|(damage, _)| damage == 0)),
            ("hurt", best.is_some_and(|(damage, _)| damage > 0)),
            ("hurt twice", best.is_some_and(|(damage, _)| damage > 30)),
            ("unwinnable", best.is_none()),
            ("in an obstacle", world.obstacles().any(|obstacle| obstacle.rect(game).overlaps(fae.body(game)))),
            ("out of bounds", !world.bounds().contains(fae.at)),
            ("on the gate", matches!(world.goal(), Goal::Gate(gate) if gate.contains(fae.at))),
        ];
        met.borrow_mut().extend(traits.into_iter().filter(|&(_, holds)| holds).map(|(name, _)| name));
        Ok(())
    });
    result.unwrap();
    assert_eq!(met.borrow().len(), 7, "the levels were only {met:?}");
}

#[test]
fn the_exact_search_agrees_with_brute_force() {
    assert_agrees_with_brute_force(&GAME, small_levels(&GAME, 30, 24), 150);
}

/// Full-size boxes only cut the corners off a small level. These make mazes of it.
#[test]
fn the_exact_search_agrees_with_brute_force_among_tiny_boxes() {
    let definition = include_str!("../../../res/shadow-dimension/game.toml");
    let sizes = [("[40, 59]", "[3, 4]"), ("[58, 66]", "[4, 7]"), ("[62, 37]", "[5, 4]")];
    let definition = sizes.iter().fold(definition.to_owned(), |text, (from, to)| text.replace(from, to));
    let mut game = crate::content::definition::read(&definition).unwrap();
    game.gate.reach = Size { width: 4, height: 3 };
    assert_agrees_with_brute_force(&game, small_levels(&game, 24, 14), 300);
}

fn game_with(changes: &[(&str, &str)]) -> Game {
    let mut definition = include_str!("../../../res/shadow-dimension/game.toml").to_owned();
    for (from, to) in changes {
        assert!(definition.contains(from), "{from}");
        definition = definition.replacen(from, to, 1);
    }
    crate::content::definition::read(&definition).unwrap()
}

fn verdict_in(game: &Game, rows: &str) -> Verdict {
    let level = Sheet::from_text(&crate::testing::level_text(rows), game).unwrap().read(game).level;
    solve(&World::new(&level, game, Seed(0)), game, &Progress::default()).unwrap()
}

/// Games that lack keys, step over thin things, and have traps that do no harm or are walls too.
fn odd_games() -> impl Strategy<Value = Game> {
    let size = || (1..6, 1..6).prop_map(|(width, height)| format!("[{width}, {height}]"));
    let arrows = ["left = \"ArrowLeft\"\n", "right = \"ArrowRight\"\n", "up = \"ArrowUp\"\n", "down = \"ArrowDown\"\n"];
    let missing = prop_oneof![Just(Vec::new()), proptest::sample::subsequence(arrows.to_vec(), 1..3)];
    let numbers = (proptest::sample::select(vec![1.5, 2.0, 3.0, 7.0]), proptest::sample::select(vec![0, 0, 30, 60]));
    ([size(), size(), size()], numbers, missing).prop_map(|([fae, wall, trap], (speed, damage), missing)| {
        let speed = format!("speed = {speed} }}");
        let damage = format!("damage = {damage} }}");
        let mut changes = vec![
            ("[40, 59]", &*fae),
            ("[58, 66]", &wall),
            ("[62, 37]", &trap),
            ("speed = 2 }", &speed),
            ("damage = 30 }", &damage),
        ];
        changes.extend(missing.into_iter().map(|line| (line, "")));
        let mut game = game_with(&changes);
        game.gate.reach = Size { width: 7, height: 7 };
        game
    })
}

#[test]
fn the_exact_search_agrees_with_brute_force_in_any_game() {
    let cases = odd_games().prop_flat_map(|game| (small_levels(&game, 22, 14), Just(game)));
    let result = TestRunner::new(seeded(1500)).run(&cases, |(text, game)| {
        let world = World::new(&Sheet::from_text(&text, &game).unwrap().read(&game).level, &game, Seed(0));
        let verdict = solve(&world, &game, &Progress::default()).unwrap();
        let best = brute_force(&world, &game);
        prop_assert_eq!(verdict.name(), if best.is_some() { "winnable" } else { "unwinnable" });
        prop_assert_eq!(verdict.win().map(|win| (win.route.damage, win.route.end)), best);
        prop_assert!(verdict.win().is_none_or(|win| Script::parse(&win.keys.to_string(), &game).is_ok()));
        Ok(())
    });
    result.unwrap();
}

#[test]
fn the_bots_press_only_the_keys_that_the_game_has() {
    let game = game_with(&[("up = \"ArrowUp\"\n", ""), ("down = \"ArrowDown\"\n", ""), ("attack = \"A\"\n", "")]);
    for enemy in ["", "Demon,800,600,moves=none"] {
        assert_eq!(verdict_in(&game, &format!("Fae,0,100 Gate,200,300 {enemy}")).name(), "unwinnable");
    }
    let rows = "Fae,0,100 Demon,200,110,moves=none Gate,600,100";
    let keys = verdict_in(&game, rows).win().unwrap().keys.to_string();
    assert!(Script::parse(&keys, &game).is_ok(), "{keys}");
    let level = Sheet::from_text(&crate::testing::level_text(rows), &game).unwrap().read(&game).level;
    for attempt in Difficulty::measure(&level, &game, &Seed(0).onwards(3), &Progress::default()).unwrap().attempts {
        assert!(Script::parse(&attempt.keys.to_string(), &game).is_ok());
    }
    let verdict = verdict_in(&game, "Fae,0,100 Navec,200,100");
    assert_eq!(verdict.to_string(), "unwinnable: Fae has no attack that hurts Navec (proved for one player)");
}

#[test]
fn a_wall_that_a_step_clears_proves_nothing() {
    let game = game_with(&[("[40, 59]", "[4, 4]"), ("speed = 2 }", "speed = 10 }"), ("[58, 66]", "[4, 800]")]);
    assert_eq!(verdict_in(&game, "Fae,0,100 Wall,105,-20 Gate,200,100").win().unwrap().keys.to_string(), "right*20");
    assert_eq!(verdict_in(&game, "Fae,0,100 Wall,101,-20 Gate,200,100").name(), "unwinnable");
}

#[test]
fn a_boss_who_can_be_hurried_through_his_wall_is_fought_and_one_who_cannot_is_out_of_reach() {
    let changes = [("[61, 61]", "[20, 20]"), ("[58, 66]", "[10, 800]"), ("damage = 20, range", "damage = 0, range")];
    let rows = "Fae,100,100 Wall,400,-20 Navec,583,110,moves=left,speed=10";
    let verdict = verdict_in(&game_with(&changes), rows);
    assert!(verdict.win().is_some_and(|win| win.keys.to_string().starts_with("faster*3")), "{verdict}");
    let with_no_faster_key = [&changes[..], &[("faster = \"L\"\n", "")]].concat();
    assert_eq!(verdict_in(&game_with(&with_no_faster_key), rows).name(), "unwinnable");
}

#[test]
fn harmless_traps_are_walked_through_and_too_many_of_them_cost_only_the_claim_to_be_best() {
    let game = game_with(&[("damage = 30 }", "damage = 0 }")]);
    let win = verdict_in(&game, "Fae,0,100 Sinkhole,100,110 Gate,200,100").win().cloned().unwrap();
    assert_eq!((win.route.end, win.is_best), (Tick(101), true));
    let field: String =
        (0..30).map(|rank| format!("Sinkhole,{},{} ", 100 + rank % 6 * 130, 70 + rank / 6 * 120)).collect();
    assert_eq!(verdict_in(&game, &format!("Fae,0,0 {field}")).win().map(|win| win.is_best), Some(false));
}

#[test]
fn the_lab_is_won_unhurt_and_an_empty_level_by_the_shortest_walk() {
    assert_eq!(verdict(LEVEL0).win().map(|win| (win.route.damage, win.is_best)), Some((0, true)));
    assert_eq!(verdict("Fae,5,100").win().map(|win| win.route.end), Some(Tick(473 + 285)));
}

#[test]
fn three_sinkholes_in_a_corridor_can_be_survived_and_four_cannot() {
    let three = "Sinkhole,100,0 Sinkhole,300,0 Sinkhole,500,0";
    let route = verdict(&corridor(three)).win().unwrap().route.clone();
    assert_eq!((route.damage, route.end), (90, Tick(450 + 3)));
    let four = corridor(&format!("{three} Sinkhole,700,0"));
    assert_eq!(verdict(&four), Verdict::Unwinnable("Fae cannot reach the gate alive".into()));
}

#[test]
fn a_wall_across_the_way_is_a_proof_with_or_without_enemies() {
    for rows in ["Wall,400,0", "Wall,400,0 Demon,700,300"] {
        assert_eq!(verdict(&corridor(rows)), Verdict::Unwinnable("Fae cannot reach the gate".into()));
    }
}

#[test]
fn a_walled_in_navec_is_a_proof() {
    let rows = "Fae,0,0 Wall,865,580 Wall,923,580 Wall,981,580 Wall,865,646 Wall,865,712 Navec,950,680";
    assert_eq!(verdict(rows), Verdict::Unwinnable("Fae cannot reach any place from which Navec can be hit".into()));
    assert_eq!(verdict(&rows.replace("Wall,865,646 Wall,865,712", "")).name(), "winnable");
}

#[test]
fn a_huge_level_ends_in_unknown() {
    let walls: String = (1..=1500).map(|rank| format!("Wall,{0},{0} ", rank * 300)).collect();
    let rows = format!("Fae,0,0 {walls} Gate,499000,499000 TopLeft,0,0 BottomRight,500000,500000");
    assert_eq!(verdict(&rows), Verdict::Unknown("the level is too large for the search's budget".into()));
    let measured = Difficulty::measure(&level(&rows), &GAME, &[Seed(0)], &Progress::default());
    assert_eq!(measured.unwrap_err(), DifficultyError::TooLarge);
}

#[test]
fn a_cancelled_search_gives_no_verdict() {
    let progress = Progress::default();
    progress.cancel();
    for rows in [LEVEL0, LEVEL1] {
        assert_eq!(solve_seeds(&level(rows), &GAME, &Seed(0).onwards(3), &progress), Err(Cancelled));
    }
}

#[test]
fn the_bot_wins_the_over_under_without_the_timescale() {
    let seeds = Seed(0).onwards(2);
    let verdicts = solve_seeds(&level(LEVEL1), &GAME, &seeds, &Progress::default()).unwrap();
    assert_eq!(verdicts.iter().map(Verdict::name).collect::<Vec<_>>(), ["winnable"; 2]);
    for (seed, win) in seeds.iter().zip(verdicts.iter().filter_map(Verdict::win)) {
        let mut world = start(LEVEL1, seed.0).world();
        for controls in Script::parse(&win.keys.to_string(), &GAME).unwrap().after(Tick::START) {
            assert!(!controls.held().contains(Action::Faster) && !controls.held().contains(Action::Slower));
            step(&mut world, &GAME, &Input::of(controls), &mut Vec::new());
        }
        assert_eq!((world.outcome(), world.tick(), win.is_best), (Outcome::Won, win.route.end, false));
    }
}

#[test]
fn ground_is_shaded_only_where_fae_cannot_get_alive() {
    let shaded = |rows: &str| {
        let ground = unreachable_ground(&start(&corridor(rows), 0).world(), &GAME).unwrap();
        [20, 250, 650, 900].map(|x| ground.iter().any(|rect| rect.contains(Pixel::new(x, 30).point())))
    };
    assert_eq!(shaded(""), [false; 4]);
    assert_eq!(shaded("Wall,400,0"), [false, false, true, true]);
    assert_eq!(shaded("Sinkhole,100,0 Sinkhole,300,0 Sinkhole,500,0 Sinkhole,700,0"), [false, false, false, true]);
}

/// Attempts by their outcome, damage and last tick, on seeds that count from 0.
fn difficulty(runs: impl IntoIterator<Item = (Outcome, u16, u32)>) -> Difficulty {
    let world = World::new(&level("Fae,0,0 Gate,100,0"), &GAME, Seed(0));
    let attempt = |(seed, (outcome, damage, end))| Attempt {
        seed: Seed(seed),
        keys: Script::default(),
        route: Route { damage, end: Tick(end), outcome, ..Route::starting(&world, &GAME) },
    };
    Difficulty { attempts: (0..).zip(runs).map(attempt).collect() }
}

#[test]
fn the_win_rate_has_wilsons_interval() {
    for (won, runs, expected) in
        [(0, 10, [0.0, 0.2775]), (8, 10, [0.4902, 0.9433]), (50, 100, [0.4038, 0.5962]), (20, 20, [0.8389, 1.0])]
    {
        let outcomes = (0..runs).map(|run| (if run < won { Outcome::Won } else { Outcome::Lost }, 0, 1));
        assert_eq!(difficulty(outcomes).win_rate_interval().map(|rate| (rate * 1e4).round() / 1e4), expected);
    }
}

#[test]
fn the_hardest_seed_is_the_quickest_death() {
    let won = Outcome::Won;
    let lost = Outcome::Lost;
    let runs = difficulty([(won, 90, 600), (lost, 100, 900), (lost, 100, 300), (won, 0, 60), (won, 10, 120)]);
    assert_eq!(runs.hardest().unwrap().seed, Seed(2));
    assert_eq!((runs.win_rate(), runs.mean_damage(), runs.median_winning_seconds()), (0.6, 60.0, Some(2.0)));
}

#[test]
fn the_fallible_bot_takes_more_damage_among_more_demons() {
    let damage = [0, 1, 4].map(|demons| {
        let demons: String = (0..demons).map(|rank| format!("Demon,{},50,moves=none ", 200 + rank * 380)).collect();
        let level = level(&format!("Fae,0,0 {demons} Gate,1500,0 TopLeft,0,0 BottomRight,1534,10"));
        let runs = Difficulty::measure(&level, &GAME, &Seed(0).onwards(3), &Progress::default()).unwrap();
        let heat: u32 = runs.heat().iter().map(|heat| heat.damage).sum();
        assert_eq!(f64::from(heat) / 3.0, runs.mean_damage());
        runs.mean_damage()
    });
    assert!(damage[0] == 0.0 && damage[0] < damage[1] && damage[1] < damage[2], "{damage:?}");
}

#[test]
fn a_proof_says_where_and_walks_the_player_as_far_as_she_gets() {
    let verdict = crate::solve::solve(&start(&corridor("Wall,400,0"), 0).world(), &GAME, &Progress::default()).unwrap();
    let reason = verdict.reason().unwrap();
    assert_eq!(reason.to_string(), "Fae cannot reach the gate; no way leads to the gate at (900, 0)");
    let end = reason.furthest.as_ref().unwrap().route.centres.last().unwrap().rounded();
    assert!((340..400).contains(&end.x), "{end}");
}
