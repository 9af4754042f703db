//! The shared rules from above, and those of version 2 in both views.

use crate::content::sheet::Sheet;
use crate::content::{Game, Goal};
use crate::geom::{Direction, Pixel};
use crate::sim::{Actor, Checksum, Event, Outcome, Script, Seed};
use crate::store::{Package, read_recording};
use crate::testing::{changed, keep, level_text};
use crate::timeline::{Recording, Start, Timeline};

const FOUR_WAYS: (&str, &str) = ("diagonal = true", "diagonal = false");

pub(super) fn played_in(package: &Package, rows: &str, keys: &str) -> Timeline {
    let sheet = Sheet::from_text(&level_text(rows), &package.game).unwrap();
    let mut run = Timeline::new(Start::new(package.game.clone(), "test".into(), &sheet, Seed(0)).unwrap());
    play(&mut run, keys);
    run
}

fn played(rows: &str, keys: &str) -> Timeline {
    played_in(&keep(), rows, keys)
}

pub(super) fn play(run: &mut Timeline, keys: &str) {
    run.play_script(&Script::parse(keys, run.game()).unwrap());
}

pub(super) fn fae(run: &Timeline) -> Actor {
    run.world().players()[0]
}

pub(super) fn at(actor: Actor) -> (i32, i32) {
    let Pixel { x, y } = actor.at.rounded();
    (x, y)
}

pub(super) fn built_in(name: &str, changes: &[(&str, &str)]) -> Package {
    changed(&Package::open(name.as_ref()).unwrap(), changes)
}

#[test]
fn a_diagonal_step_is_as_long_as_a_straight_one() {
    assert_eq!(at(fae(&played("Fae,100,100", "right*25"))), (200, 100));
    assert_eq!(at(fae(&played("Fae,100,100", "right+down*25"))), (171, 171));
}

#[test]
fn a_diagonal_walk_goes_along_a_wall() {
    assert_eq!(at(fae(&played("Fae,100,100 Door,141,100", "right+down*25"))), (101, 171));
}

#[test]
fn a_door_opens_for_its_key_however_far_short_of_it_a_step_stops() {
    let game = changed(&keep(), &[FOUR_WAYS]);
    for gap in 0..4 {
        let door = format!("Door,{},80", 240 + gap);
        assert_eq!(at(fae(&played_in(&game, &format!("Fae,100,100 {door}"), "right*60"))).0, 200);
        assert!(at(fae(&played_in(&game, &format!("Fae,100,100 Key,150,110 {door}"), "right*60"))).0 > 300);
    }
}

#[test]
fn she_throws_the_way_that_she_faces() {
    for (key, beetle) in [("up", "300,50"), ("down", "300,650"), ("left", "10,350"), ("right", "600,350")] {
        let run = played(&format!("Fae,300,340 Ember,300,340 Beetle,{beetle}"), &format!("{key} attack wait*40"));
        assert_eq!((run.world().enemies().len(), run.world().state().carried.score), (0, 50), "{key}");
    }
}

#[test]
fn she_strikes_the_way_that_she_faces() {
    let survivors = |keys| played("Fae,300,300 Beetle,295,250", keys).world().enemies().len();
    assert_eq!([survivors("up+attack"), survivors("down+attack")], [0, 1]);
}

#[test]
fn a_shot_burns_brambles() {
    let run = played("Fae,100,100 Ember,100,100 Bramble,300,60", "wait attack wait*30 right*70");
    assert_eq!(at(fae(&run)).0, 380);
}

#[test]
fn a_chaser_comes_from_any_side_but_only_within_range() {
    let beetle = |place: &str| at(played(&format!("Fae,300,300 Beetle,{place}"), "wait*20").world().enemies()[0]);
    assert_eq!(beetle("294,150"), (294, 180));
    assert_eq!(beetle("294,50"), (294, 50));
}

#[test]
fn a_walker_goes_up_and_down_and_turns_at_a_wall() {
    let run = played("Fae,100,100 Bat,300,100,faces=down Block,300,156", "wait*16");
    let bat = run.world().enemies()[0];
    assert_eq!((at(bat), bat.facing), ((300, 110), Direction::Up));
}

#[test]
fn a_death_costs_a_life_and_she_returns_at_the_shrine() {
    let mut run = played("Fae,100,100 Shrine,200,80 Beetle,700,110", "right*130");
    while run.world().state().carried.lives == 2 {
        play(&mut run, "wait");
    }
    play(&mut run, "wait*50");
    assert_eq!((at(fae(&run)), fae(&run).health, run.world().outcome()), ((208, 117), 3, Outcome::Playing));
}

#[test]
fn a_spring_throws_her_back() {
    let game = changed(&keep(), &[("touch = { collect = 10 }", "touch = { bounce = 16 }")]);
    let run = played_in(&game, "Fae,200,100 Shard,260,114", "right*6 wait*40");
    assert!((90..130).contains(&at(fae(&run)).0), "{:?}", at(fae(&run)));
}

#[test]
fn the_talk_key_talks_and_up_only_walks() {
    let line = |keys| played("Fae,100,100 Hermit,150,100", keys).world().state().talk.map(|talk| talk.line);
    assert_eq!([line("up"), line("talk"), line("talk*2"), line("talk*3")], [None, Some(0), Some(1), None]);
}

#[test]
fn each_sort_of_switch_works_its_bars_in_its_own_way() {
    // Onto it, off it, and onto it again.
    for (sort, expected) in
        [("once", [true, true, true]), ("toggle", [true, true, false]), ("held", [true, false, true])]
    {
        let game = changed(&keep(), &[("\"toggle\"", &format!("\"{sort}\""))]);
        let mut run = played_in(&game, "Fae,100,100 Lever,150,100,to=North Bars,500,0,name=north Bars,600,0", "");
        let is_open = ["right*5", "left*5", "right*5"].map(|keys| {
            play(&mut run, keys);
            run.world().vanished().len() == 1
        });
        assert_eq!(is_open, expected, "{sort}");
    }
}

#[test]
fn bars_stay_open_while_any_of_their_switches_is_on() {
    let rows = "Fae,100,100 Lever,150,100,to=a Lever,250,100,to=a Bars,500,0,name=a";
    let run = played(rows, "right*60 left*20");
    assert_eq!((run.world().switches.on.len(), run.world().vanished().len()), (1, 1));
}

#[test]
fn a_linked_block_moves_only_while_its_switch_is_on() {
    let mut run = played("Fae,100,100 Lever,150,100,to=a Slider,500,100,dy=200,name=a", "wait*9");
    assert_eq!(at(run.world().things()[0]), (500, 100));
    play(&mut run, "right*3 wait*10");
    assert_eq!(at(run.world().things()[0]), (500, 120));
}

#[test]
fn a_moving_block_waits_for_her_and_stops_her() {
    let run = played("Fae,100,100 Lever,150,100,to=a Slider,300,100,dx=-300,name=a", "right*3 wait*200 right*20");
    assert_eq!((at(fae(&run)).0, at(run.world().things()[0]).0), (112, 152));
}

#[test]
fn an_exit_takes_both_players_to_its_place_and_not_straight_back() {
    let rows = "Fae,100,100 Stairs,150,100,name=a,to=b Stairs,600,400,name=b,to=a";
    let run = played(rows, "right+p2.wait*3 p2.wait*30");
    assert_eq!(run.world().players().iter().map(|&player| at(player)).collect::<Vec<_>>(), [(612, 405); 2]);
}

#[test]
fn an_exit_to_another_level_ends_this_one_and_stands_in_for_its_gate() {
    let run = played("Fae,100,100 Stairs,150,100,to=vault.csv:stairs", "right*9");
    let target = run.world().state().leaves_for.unwrap();
    assert_eq!(
        (run.world().goal(), run.world().outcome(), target.level()),
        (Goal::Exit, Outcome::Won, Some("vault.csv"))
    );
}

#[test]
fn switches_and_exits_work_in_a_side_view_too() {
    let game = built_in(
        "escape",
        &[
            ("touch = { checkpoint = true }", "switch = \"once\""),
            ("touch = { heal = 1 }", "exit = true"),
            ("name = \"Pillar\"", "name = \"Pillar\"\nlinked = \"opens\""),
        ],
    );
    let rows = "Fae,10,541 Slab,0,600 Slab,192,600 Beacon,60,504,to=p Pillar,150,408,name=p \
        Heart,300,570,to=far Slab,700,300 Heart,750,270,name=far";
    assert_eq!(at(fae(&played_in(&game, rows, "right*62 wait*30"))).1, 241);
}

#[test]
fn a_link_that_leads_nowhere_is_a_problem_of_its_row() {
    let game = keep().game;
    let cases = [
        ("Lever,1,1", "this Lever leads nowhere"),
        ("Lever,1,1,to=a", "nothing that a switch can work is named `a`"),
        ("Lever,1,1,to=vault.csv:a", "a switch works only within its own level"),
        ("Stairs,1,1,to=a", "no place or exit is named `a`"),
        ("Stairs,1,1,to=attic.csv", "the game has no level `attic.csv`"),
        ("Bars,500,1,name=a!", "`name` cannot be `a!`"),
    ];
    for (row, cause) in cases {
        let sheet = Sheet::from_text(&level_text(&format!("Fae,100,100 {row}")), &game).unwrap();
        let problems = sheet.read(&game).problems;
        assert_eq!(
            problems.iter().map(|problem| (problem.line, &*problem.cause)).collect::<Vec<_>>(),
            [(Some(2), cause)]
        );
    }
}

#[test]
fn rules_say_what_happened() {
    let run = played("Fae,100,100 Shard,150,100 Key,200,100 Door,250,60 Shrine,330,80", "attack right*60");
    let mut said = Vec::new();
    run.scan(Default::default(), run.end(), |_, _, events| {
        said.extend_from_slice(events);
        std::ops::ControlFlow::Continue(())
    });
    use Event::*;
    assert!(
        matches!(said[..], [Attacked(_), Collected(..), Gained(_), Recovered(_), Opened(_), Reached(_)]),
        "{said:?}"
    );
}

fn dash_with_chunk(changes: &[(&str, &str)], chunk: &str) -> Package {
    let mut package = built_in("dash", changes);
    let game: &mut Game = std::sync::Arc::make_mut(&mut package.game);
    game.side_view.as_mut().unwrap().endless.as_mut().unwrap().pieces.clear();
    let level = Sheet::from_text(&level_text(chunk), game).unwrap().read(game).level;
    game.add_piece(&level);
    package
}

const RUNWAY: &str = "Fae,0,640 TopLeft,0,0 BottomRight,0,640";
const FLAP: (&str, &str) = ("\nfly = {", "\nflap = { speed = 8 }\n# {");

#[test]
fn a_flap_lifts_her_once_for_each_press() {
    let game = dash_with_chunk(&[FLAP], "Shard,0,0");
    let height = |keys| 640 - at(fae(&played_in(&game, RUNWAY, keys))).1;
    assert_eq!(height("jump ~jump*9"), height("jump wait*9"));
    assert!(height("jump wait*9") > 30 && height("jump ~jump*200") == 0);
}

#[test]
fn a_deadly_floor_ends_the_run() {
    let game = dash_with_chunk(&[FLAP, ("\ngap =", "\ndeadly_floor = true\ngap =")], "Shard,0,0");
    let outcome = |keys: &str| played_in(&game, "Fae,0,300 TopLeft,0,0 BottomRight,0,640", keys).world().outcome();
    assert_eq!([outcome("wait*100"), outcome(&"jump wait*19 ".repeat(5))], [Outcome::Lost, Outcome::Playing]);
}

#[test]
fn a_chunks_enemies_stand_on_the_floor_and_are_forgotten_behind() {
    let walker = ("touch = { collect = 5 }", "health = { points = 1, invincible_ticks = 0 }\nwalk = { speed = 1 }");
    let run = played_in(&dash_with_chunk(&[walker], "Shard,100,0"), RUNWAY, "wait*3000");
    let world = run.world();
    let game = run.game();
    assert!((1..5).contains(&world.enemies().len()) && world.enemies()[0].id.0 > 5);
    assert_eq!(world.enemies()[0].body(game).max.y, world.ground(game).max.y);
}

#[test]
fn a_chunks_item_is_taken() {
    let game = dash_with_chunk(&[("touch = { collect = 5 }", "item = \"A CHARM\"")], "Shard,100,650");
    let run = played_in(&game, RUNWAY, "wait*200");
    assert_eq!(run.world().state().carried.held_items(run.game()).count(), 1);
}

#[test]
fn two_fliers_score_their_ground_once() {
    let co_op =
        "[co_op]\nname = \"Kit\"\npictures = {}\nfirst = { jump = \"K\" }\nsecond = { jump = \"F\" }\n[side_view]";
    let game = dash_with_chunk(&[("[side_view]", co_op)], "Shard,0,300");
    let [alone, both] = ["wait*300", "p2.jump*300"].map(|keys| played_in(&game, RUNWAY, keys));
    assert_eq!(both.world().players().iter().map(|&player| at(player).1).collect::<Vec<_>>(), [640, 0]);
    assert_eq!(alone.world().state().carried.score, both.world().state().carried.score);
}

#[test]
fn a_version_1_game_plays_the_same_with_version_2() {
    for entry in std::fs::read_dir("tests/samples/released").unwrap() {
        let old = read_recording(&entry.unwrap().path()).unwrap();
        let mut file: serde_json::Value = serde_json::from_slice(&old.to_bytes()).unwrap();
        file["game"]["version"] = 2.into();
        let new = Recording::from_bytes(file.to_string().as_bytes()).unwrap();
        let (world, diverges_at) = new.verify(|_| {});
        assert_eq!((diverges_at, Checksum::of(&world)), (None, Checksum::of(&old.verify(|_| {}).0)));
    }
}

#[test]
fn a_stored_run_of_a_version_2_game_still_replays() {
    let recording = read_recording("tests/samples/v2-keep.sdrec".as_ref()).unwrap();
    let (world, diverges_at) = recording.verify(|_| {});
    assert_eq!((diverges_at, world.state().leaves_for.unwrap().to_string()), (None, "hall.csv:stairs".into()));
    for (name, outcome) in [("escape-7", Outcome::Won), ("depths-forge", Outcome::Won), ("dash", Outcome::Playing)] {
        let (world, diverges_at) =
            read_recording(format!("tests/samples/v2-{name}.sdrec").as_ref()).unwrap().verify(|_| {});
        assert_eq!((diverges_at, world.outcome()), (None, outcome), "{name}");
    }
}

/// Where the first lift is after each of these numbers of ticks.
fn lift_after<const N: usize>(cells: &str, ticks: [usize; N]) -> [(i32, i32); N] {
    let game = built_in("escape", &[]);
    ticks.map(|ticks| {
        let run =
            played_in(&game, &format!("Fae,0,613 Slab,0,672 Lift,300,300,speed=2,{cells}"), &format!("wait*{ticks}"));
        at(run.world().things()[0])
    })
}

#[test]
fn a_path_goes_by_its_waypoints_and_back_or_else_round() {
    assert_eq!(
        lift_after("dx=100,dy=-40,via=100:0", [50, 70, 90, 140]),
        [(400, 300), (400, 260), (400, 300), (300, 300)]
    );
    assert_eq!(lift_after("via=100:0", [50, 75, 100]), [(400, 300), (350, 300), (300, 300)]);
}

#[test]
fn a_pause_rests_at_each_end_and_a_phase_starts_part_of_the_way() {
    assert_eq!(lift_after("dx=100,pause=30", [50, 80, 90]).map(|(x, _)| x), [400, 400, 380]);
    assert_eq!(lift_after("dx=100,phase=75", [1, 25]).map(|(x, _)| x), [348, 300]);
}

#[test]
fn a_row_sets_its_own_range() {
    let has_moved =
        |cells: &str| at(played(&format!("Fae,100,100 Beetle,700,100{cells}"), "wait*5").world().enemies()[0]).0 < 700;
    assert_eq!(["", ",range=700"].map(has_moved), [false, true]);
}

#[test]
fn a_talker_says_their_own_lines() {
    let says = |keys| {
        let run = played("Fae,100,100 Hermit,150,100,say=Hush|Go", keys);
        run.world().state().talk.and_then(|talk| run.world().line_of(talk, run.game())).map(str::to_owned)
    };
    let lines = ["talk", "talk wait talk", "talk wait talk wait talk"].map(says);
    assert_eq!(lines, [Some("Hush".into()), Some("Go".into()), None]);
}

#[test]
fn props_and_properties_change_no_run() {
    let game = built_in("escape", &[]);
    let checksum = |rows: &str| Checksum::of(played_in(&game, rows, "right*60 right+jump*40").world());
    assert_eq!(
        checksum("Fae,0,613 Slab,0,672 Slab,192,672 Crawler,300,636"),
        checksum(
            "#level.setting:lab Oak,0,384 Fae,0,613 Hollow,48,624 Slab,0,672 Slab,192,672 Fern,90,624 Crawler,300,636"
        )
    );
}
