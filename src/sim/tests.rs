//! The rules, played through `step` from key scripts, and the rolls.

use proptest::prelude::*;

use super::*;
use crate::geom::Direction::{self, Down, Left, Right, Up};
use crate::geom::{Pixel, Point, Tick};
use crate::testing::{GAME, level, seeded};

struct Run {
    world: World,
    log: Vec<String>,
}

fn script(keys: &str) -> Script {
    Script::parse(keys, &GAME).unwrap()
}

fn world(rows: &str, seed: u64) -> World {
    World::new(&level(rows), &GAME, Seed(seed))
}

fn play(rows: &str, keys: &str) -> Run {
    let mut world = world(rows, 0);
    let mut events = Vec::new();
    for controls in script(keys).after(Tick::START) {
        step(&mut world, &GAME, &Input::of(controls), &mut events);
    }
    Run { world, log: events.iter().filter_map(|event| event.log_line(&GAME)).collect() }
}

fn xy(at: Point) -> (f64, f64) {
    (at.x.to_pixels(), at.y.to_pixels())
}

impl Run {
    fn fae(&self) -> Actor {
        self.world.players[0]
    }

    fn enemy(&self) -> Actor {
        self.world.enemies[0]
    }

    fn enemy_healths(&self) -> Vec<u16> {
        self.world.enemies.iter().map(|enemy| enemy.health).collect()
    }

    fn ending(&self) -> (Outcome, u32) {
        (self.world.outcome, self.world.tick.0)
    }
}

/// Each case is rows, keys, and where Fae ends.
fn assert_walks(cases: &[(&str, &str, (i32, i32))]) {
    for &(rows, keys, (x, y)) in cases {
        assert_eq!(xy(play(rows, keys).fae().at), (x.into(), y.into()), "{rows}: {keys}");
    }
}

#[test]
fn a_level_starts_with_fae_whole_idle_and_facing_right() {
    let run = play("Fae,30,40 Demon,700,100", "");
    let fae = run.fae();
    assert_eq!((fae.health, fae.stance(Tick::START), fae.facing), (100, Stance::Idle, Direction::Right));
    assert_eq!((run.ending(), run.world.timescale.get()), ((Outcome::Playing, 0), 0));
}

#[test]
fn fae_walks_two_pixels_and_up_beats_down_beats_left_beats_right() {
    assert_walks(&[
        ("Fae,200,200", "right+left+down+up*7", (200, 186)),
        ("Fae,200,200", "right+left+down*7", (200, 214)),
        ("Fae,200,200", "right+left*7", (186, 200)),
        ("Fae,200,200", "right+attack right*6 wait*3", (214, 200)),
    ]);
}

#[test]
fn only_left_and_right_turn_her_even_if_the_step_is_refused() {
    let facings = ["left", "left up+right down", "left right"].map(|keys| play("Fae,0,200", keys).fae().facing);
    assert_eq!(facings, [Direction::Left, Direction::Left, Direction::Right]);
}

#[test]
fn the_bounds_limit_her_position_only_on_the_side_she_heads_for() {
    assert_walks(&[
        ("Fae,60,60 TopLeft,50,50 BottomRight,80,80", "left*20 up*20", (50, 50)),
        ("Fae,60,60 TopLeft,50,50 BottomRight,80,80", "right*20 down*20", (80, 80)),
        ("Fae,61,61 TopLeft,50,50 BottomRight,80,80", "left*20 down*20", (51, 79)),
        ("Fae,10,120 TopLeft,50,50 BottomRight,80,80", "left down", (10, 120)),
        ("Fae,10,120 TopLeft,50,50 BottomRight,80,80", "right*25 up*25", (60, 70)),
    ]);
}

#[test]
fn walls_and_trees_stop_her_where_the_boxes_touch() {
    assert_walks(&[
        ("Fae,200,300 Wall,300,300", "right*50", (260, 300)),
        ("Fae,201,300 Wall,300,300", "right*50", (259, 300)),
        ("Fae,400,300 Wall,300,300", "left*50", (358, 300)),
        ("Fae,300,400 Wall,300,300", "up*50", (300, 366)),
        ("Fae,300,201 Tree,300,300", "down*50", (300, 241)),
        ("Fae,401,300 Tree,300,300", "left*50", (359, 300)),
        ("Fae,300,401 Tree,300,300", "up*50", (300, 363)),
        ("Fae,260,200 Wall,300,300", "down*100", (260, 400)),
    ]);
}

#[test]
fn she_walks_out_of_an_obstacle_but_not_into_another_and_attacking_changes_neither() {
    assert_walks(&[
        ("Fae,310,300 Wall,300,300 Wall,420,300", "right*60", (380, 300)),
        ("Fae,200,300 Tree,300,300", "attack right*50", (260, 300)),
        ("Fae,260,200 Tree,300,300", "attack down*50", (260, 300)),
    ]);
}

#[test]
fn an_attack_lasts_60_ticks_and_a_new_press_works_after_180() {
    for (keys, stance) in [
        ("wait*4 attack wait*59", Stance::Attack),
        ("wait*4 attack wait*60", Stance::Cooldown),
        ("wait*4 attack*180", Stance::Cooldown),
        ("wait*4 attack wait*180", Stance::Idle),
        ("wait*4 attack*181", Stance::Attack),
        ("wait*4 attack ~attack*190", Stance::Idle),
    ] {
        let run = play("Fae,200,200", keys);
        assert_eq!(run.fae().stance(run.world.tick), stance, "{keys}");
    }
}

#[test]
fn a_sinkhole_hurts_once_costs_the_step_vanishes_and_gives_no_invincibility() {
    let rows = "Fae,200,200 Sinkhole,244,210";
    assert_eq!(play(rows, "attack right*2").fae().health, 100);
    let run = play(rows, "right*3");
    assert_eq!((xy(run.fae().at), run.world.obstacles().count()), ((204.0, 200.0), 0));
    assert!(!run.fae().is_invincible(run.world.tick));
    let run = play(rows, "right*13");
    assert_eq!(xy(run.fae().at), (224.0, 200.0));
    assert_eq!(run.log, ["Sinkhole inflicts 30 damage points on Fae. Fae's current health: 70/100"]);
}

#[test]
fn a_sinkhole_hurts_her_standing_or_invincible_but_not_through_a_wall() {
    assert_eq!(play("Fae,200,200 Sinkhole,210,210", "wait").fae().health, 70);
    assert_eq!(play("Fae,465,340 Demon,400,300,moves=none Sinkhole,509,350", "right*3").fae().health, 60);
    assert_eq!(play("Fae,200,200 Wall,240,200 Sinkhole,240,210", "right*3").fae().health, 100);
}

#[test]
fn dying_in_the_gate_loses_and_nothing_is_dealt_to_the_dead() {
    let run = play(&format!("Fae,960,680 {}", "Sinkhole,950,690 ".repeat(6)), "wait*9");
    assert_eq!((run.ending(), run.log.len(), run.world.obstacles().count()), ((Outcome::Lost, 1), 4, 0));
    assert_eq!(run.log[3], "Sinkhole inflicts 30 damage points on Fae. Fae's current health: 0/100");
}

#[test]
fn her_attack_still_lands_on_the_tick_that_she_dies() {
    let run = play(&format!("Fae,400,300 Navec,400,300,moves=none {}", "Sinkhole,400,300 ".repeat(4)), "attack");
    assert_eq!((run.ending(), run.enemy_healths()), ((Outcome::Lost, 1), vec![60]));
}

#[test]
fn an_attack_hits_every_enemy_in_her_46_pixel_box_whichever_way_she_faces() {
    let rows = "Fae,0,200 Demon,45,200,moves=none Demon,46,200,moves=none Navec,0,258,moves=none";
    assert_eq!(play(rows, "left attack").enemy_healths(), [20, 40, 60]);
    assert_eq!(play(rows, "wait*5").enemy_healths(), [40, 40, 80]);
}

#[test]
fn a_demon_dies_of_two_hits_180_ticks_apart_and_its_body_is_harmless() {
    let rows = "Fae,390,290 Demon,390,300,moves=none";
    let run = play(rows, "attack*180");
    assert_eq!((run.enemy().health, run.enemy().is_invincible(Tick(180))), (20, true));
    let run = play(rows, "attack*181");
    assert_eq!((run.enemy_healths(), run.fae().health, run.ending()), (vec![], 100, (Outcome::Playing, 181)));
    let hit = |left| format!("Fae inflicts 20 damage points on Demon. Demon's current health: {left}/40");
    assert_eq!(run.log, [hit(20), hit(0)]);
}

#[test]
fn an_enemy_killed_on_a_tick_does_not_burn_on_it() {
    // She stands in both its body and its fire, which is due again on tick 181.
    let rows = "Fae,440,320 Demon,400,300,moves=none";
    assert_eq!(play(rows, "attack wait*180").fae().health, 80);
    assert_eq!(play(rows, "attack*181").fae().health, 90);
}

#[test]
fn fire_burns_at_the_corner_towards_her_within_range_the_limit_included() {
    let demon = "Demon,400,300,moves=none";
    let sinking = "Demon,400,300,moves=down,speed=0.5";
    let navec = "Navec,400,300,moves=right,speed=0.5";
    for (fae, enemy, keys, expected) in [
        ("350,200", demon, "wait", Some((0, (367.0, 266.0)))),
        ("480,200", demon, "wait", Some((1, (460.0, 266.0)))),
        ("480,380", demon, "wait", Some((2, (460.0, 338.0)))),
        ("350,380", demon, "wait", Some((3, (367.0, 338.0)))),
        // Centres level in x, until her attack widens her box.
        ("410,380", demon, "wait", Some((3, (367.0, 338.0)))),
        ("410,380", demon, "attack", Some((2, (460.0, 338.0)))),
        // Centres level in y, exactly at the range and then past it.
        ("560,290", sinking, "wait", Some((1, (460.0, 266.5)))),
        ("561,290", sinking, "wait", None),
        ("560,290", sinking, "attack", None),
        ("211,301", navec, "wait", Some((0, (346.5, 255.0)))),
        ("210,301", navec, "wait", None),
        // The range is a circle.
        ("516,395", demon, "wait", Some((2, (460.0, 338.0)))),
        ("517,396", demon, "wait", None),
    ] {
        let run = play(&format!("Fae,{fae} {enemy}"), keys);
        let fire = run.world.fire_of(&run.enemy(), &GAME).map(|(corner, fire)| (corner.quarter_turns(), xy(fire.min)));
        assert_eq!(fire, expected, "{fae} {enemy}: {keys}");
    }
}

#[test]
fn fire_hurts_at_once_and_then_every_180_ticks() {
    let rows = "Fae,470,370 Navec,400,300,moves=none";
    for (keys, health) in [("wait", 80), ("wait*180", 80), ("wait*181", 60), ("wait right*200", 80)] {
        assert_eq!(play(rows, keys).fae().health, health, "{keys}");
    }
    assert_eq!(play(rows, "wait*999").ending(), (Outcome::Lost, 721));
}

#[test]
fn fire_must_overlap_her_present_box_and_the_first_in_the_file_burns() {
    let rows = "Fae,327,240 Demon,400,300,moves=none";
    assert_eq!((play(rows, "wait").fae().health, play(rows, "attack").fae().health), (100, 90));
    let run = play("Fae,470,365 Navec,400,300,moves=none Demon,400,300,moves=none", "wait");
    assert_eq!(run.log, ["Navec inflicts 20 damage points on Fae. Fae's current health: 80/100"]);
}

#[test]
fn a_refused_enemy_stays_put_and_reverses() {
    for (rows, ticks, at, heading, facing) in [
        ("Demon,400,300,moves=right,speed=1 Wall,470,300", 11, (410.0, 300.0), Left, Direction::Left),
        ("Demon,400,300,moves=left,speed=0.3 Tree,340,300", 4, (399.1, 300.0), Right, Direction::Right),
        ("Demon,400,300,moves=down,speed=2 Sinkhole,400,342", 4, (400.0, 302.0), Up, Direction::Right),
        ("Navec,400,3,moves=up,speed=0.5", 7, (400.0, 0.0), Down, Direction::Right),
        // Not refused: by a tree that it starts in, by Fae or an enemy, or by bounds that it comes into.
        ("Demon,400,300,moves=left,speed=5 Tree,390,300", 30, (250.0, 300.0), Left, Direction::Left),
        ("Demon,0,600,moves=right,speed=9 Demon,200,600,moves=none", 40, (360.0, 600.0), Right, Direction::Right),
        ("Demon,1000,100,moves=left,speed=1", 30, (970.0, 100.0), Left, Direction::Left),
    ] {
        let run = play(&format!("Fae,100,600 {rows}"), &format!("wait*{ticks}"));
        let enemy = run.enemy();
        assert_eq!((xy(enemy.at), enemy.heading, enemy.facing), (at, Some(heading), facing), "{rows}");
        assert_eq!(run.world.vanished, [], "{rows}");
    }
}

#[test]
fn each_timescale_multiplies_enemy_speed_exactly_from_the_tick_of_the_press() {
    for (keys, timescale, x) in [
        ("slower*3 wait*1000", -3, 0.000875 + 0.125),
        ("slower*2 wait*1000", -2, 0.00075 + 0.25),
        ("slower wait*999", -1, 0.5),
        ("faster+slower wait*999", 0, 1.0),
        ("faster ~faster*999", 1, 1.5),
        ("faster*2 wait*1000", 2, 0.00375 + 2.25),
        ("faster*3 wait*1000", 3, 0.007125 + 3.375),
    ] {
        let run = play("Fae,100,600 Demon,0,100,moves=right,speed=0.001", keys);
        assert_eq!(run.world.timescale.get(), timescale, "{keys}");
        assert!((xy(run.enemy().at).0 - x).abs() < 1e-9, "{keys}: {:?}", run.enemy().at);
    }
}

#[test]
fn the_timescale_is_logged_stops_silently_at_its_limits_and_needs_a_start_with_enemies() {
    let rows = "Fae,390,290 Demon,390,300,moves=none";
    let [up, down] = ["Sped up", "Slowed down"].map(|verb| move |speed: i8| format!("{verb}, Speed: {speed}"));
    assert_eq!(play(rows, "faster*5 faster+slower").log, [up(1), up(2), up(3), down(2)]);
    assert_eq!(play(rows, "slower*5 faster+slower").log, [down(-1), down(-2), down(-3), up(-2), down(-3)]);
    assert_eq!(play(rows, "attack*181 faster").log.last(), Some(&up(1)));
    assert_eq!(xy(play(rows, "faster*3 up*5").fae().at), (390.0, 280.0));
    let run = play("Fae,100,100 Tree,300,300", "faster*2 slower");
    assert_eq!((run.world.timescale.get(), run.log.len()), (0, 0));
}

#[test]
fn the_gate_is_met_on_its_edges_and_not_while_a_navec_lives() {
    for (rows, is_won) in [
        ("Fae,950,670", true),
        ("Fae,949,700", false),
        ("Fae,980,669", false),
        ("Fae,950,670 Demon,100,100", true),
        ("Fae,950,670 Navec,100,100", false),
        ("Fae,950,670 Gate,200,300", false),
        ("Fae,200,300 Gate,200,300", true),
        ("Fae,234,339 Gate,200,300", true),
        ("Fae,235,339 Gate,200,300", false),
        ("Fae,234,340 Gate,200,300", false),
        ("Fae,199,300 Gate,200,300", false),
        ("Fae,200,299 Gate,200,300", false),
    ] {
        let expected = if is_won { (Outcome::Won, 1) } else { (Outcome::Playing, 3) };
        assert_eq!(play(rows, "wait*3").ending(), expected, "{rows}");
    }
}

#[test]
fn four_hits_kill_navec_and_every_navec_must_die() {
    let rows = "Fae,405,301 Navec,400,300,moves=none";
    assert_eq!(play(rows, "attack*600").ending(), (Outcome::Won, 541));
    let run = play(&format!("{rows} Navec,800,50,moves=none"), "attack*600");
    assert_eq!((run.ending(), run.enemy_healths()), ((Outcome::Playing, 600), vec![80]));
}

/// What was rolled for each enemy of a kind, in file order.
fn rolls(rows: &str, kind: &str, seed: u64) -> Vec<(Option<Direction>, f64, Direction)> {
    let of_kind = world(rows, seed).enemies.into_iter().filter(|enemy| GAME[enemy.kind].name == kind);
    of_kind.map(|enemy| (enemy.heading, enemy.speed.into(), enemy.facing)).collect()
}

#[test]
fn rolls_depend_only_on_seed_kind_and_rank() {
    let plain = "Fae,0,0 Demon,100,100 Demon,200,200 Navec,300,300";
    let rearranged = "# navec;5;5 Tree;9;9 DEMON;700;10 Player;50;600 Demon;1;400 Demon;2;2 TopLeft;0;0";
    let pinned = "Fae,0,0 Demon,100,100,moves=up,speed=3,faces=left Demon,200,200";
    for seed in 0..8 {
        let demons = rolls(plain, "Demon", seed);
        assert_eq!(rolls(rearranged, "Demon", seed)[..2], demons);
        assert_eq!(rolls(rearranged, "Navec", seed), rolls(plain, "Navec", seed));
        assert_eq!(rolls(pinned, "Demon", seed)[1], demons[1]);
        assert_ne!(rolls(plain, "Demon", seed + 1), demons);
    }
}

#[test]
fn rolls_are_even_and_cover_their_ranges() {
    let rows = format!("Fae,0,0 {}", "Demon,300,300 Navec,600,300 ".repeat(800));
    let demons = rolls(&rows, "Demon", 1);
    let navecs = rolls(&rows, "Navec", 1);
    for facing in Direction::SIDEWAYS {
        let standing = demons.iter().filter(|roll| (roll.0, roll.2) == (None, facing)).count();
        assert!((160..240).contains(&standing), "{standing} stand facing {facing:?}");
    }
    assert!(navecs.iter().all(|roll| roll.0.is_some()));
    for direction in Direction::ALL {
        let facing = if direction == Left { Direction::Left } else { Direction::Right };
        let moving: Vec<_> = demons.iter().chain(&navecs).filter(|roll| roll.0 == Some(direction)).collect();
        assert!((250..350).contains(&moving.len()), "{} move {direction:?}", moving.len());
        assert!(moving.iter().all(|roll| roll.2 == facing && (0.2..=0.7).contains(&roll.1)));
        assert!(moving.iter().any(|roll| roll.1 < 0.22) && moving.iter().any(|roll| roll.1 > 0.68));
    }
}

#[test]
fn a_pin_fixes_its_own_roll_and_only_moves_decides_whether_it_moves() {
    for seed in 0..8 {
        let roll = |kind, pins| rolls(&format!("Fae,0,0 {kind},300,300,{pins}"), kind, seed)[0];
        let (heading, speed, _) = roll("Demon", "");
        assert_eq!(roll("Demon", "moves=left,faces=right"), (Some(Left), speed, Direction::Left));
        assert_eq!(roll("Navec", "moves=none,faces=left,speed=4"), (None, 4.0, Direction::Left));
        let (pinned_heading, pinned_speed, _) = roll("Demon", "speed=1.234,faces=left");
        assert_eq!((pinned_heading, pinned_speed), (heading, 1.234));
    }
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn the_clearance_cache_changes_no_result(
        obstacles in prop::collection::vec((0..3usize, 0..500, 0..500), 0..14),
        enemies in prop::collection::vec((0..4usize, 1..=10_000, -30..530, -30..530), 1..6),
        moves in prop::collection::vec((0..6usize, prop::option::of((0..20u32, 0..500, 0..500))), 12),
    ) {
        let mut rows = String::from("Fae,250,250 TopLeft,0,0 BottomRight,500,500");
        for (kind, x, y) in obstacles {
            rows += &format!(" {},{x},{y}", ["Wall", "Tree", "Sinkhole"][kind]);
        }
        for (way, speed, x, y) in enemies {
            rows += &format!(" Demon,{x},{y},moves={},speed={}", Direction::ALL[way].name(), f64::from(speed) / 1000.0);
        }
        let mut world = world(&rows, 0);
        for (key, drag) in moves {
            let drag = drag.map(|(id, x, y)| Poke::Entity(EntityId(id), Change::Position(Pixel::new(x, y))));
            apply_pokes(&mut world, drag.as_slice(), &GAME, &mut Vec::new());
            let keys = ["left*25", "right*25", "up*25", "down*25", "faster wait*24", "slower wait*24"][key];
            for controls in script(keys).after(Tick::START) {
                if world.is_over() {
                    return Ok(());
                }
                let before = world.clone();
                step(&mut world, &GAME, &Input::of(controls), &mut Vec::new());
                for (old, new) in before.enemies.iter().zip(&world.enemies) {
let heading = old.heading.unwrap();
let distance = old.speed.step(world.timescale.factor(&GAME));
                    let expected = if before.refuses(old.body(&GAME), heading, distance, Mover::Enemy, &GAME) {
                        (old.at, Some(heading.reversed()))
                    } else {
                        (old.at + heading.offset(distance), Some(heading))
                    };
                    prop_assert_eq!((new.at, new.heading), expected, "tick {}", world.tick);
                }
            }
        }
    }
}

#[test]
fn an_index_of_the_enemies_finds_what_a_scan_finds_and_does_not_outlast_a_change() {
    let rows: String =
        (0..900).map(|rank| format!(" Demon,{},{},moves=right,speed=10", rank % 30 * 99, rank / 30 * 99)).collect();
    let mut world =
        crate::testing::start(&format!("Fae,-900,0{rows} Gate,9000,0 TopLeft,0,0 BottomRight,9000,9000"), 0).world();
    let area = crate::geom::Rect::spanning(Pixel::new(500, 500).point(), Pixel::new(700, 600).point());
    for tick in 0..30 {
        assert_eq!(world.stacked_in(area, &GAME), world.clone().stacked_in(area, &GAME));
        world.index_enemies(&GAME);
        assert_eq!(world.stacked_in(area, &GAME), world.clone().stacked_in(area, &GAME));
        match tick % 2 {
            0 => step(&mut world, &GAME, &Input::default(), &mut Vec::new()),
            _ => apply_pokes(
                &mut world,
                &[Poke::Entity(EntityId(tick), Change::Position(Pixel::new(600, 550)))],
                &GAME,
                &mut Vec::new(),
            ),
        }
    }
    assert!(world.stacked_in(area, &GAME).len() > 4);
}
