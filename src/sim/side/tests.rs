use std::sync::{Arc, LazyLock};

use super::*;
use crate::content::sheet::Sheet;
use crate::content::{Pose, definition};
use crate::editor::Template;
use crate::geom::{Direction, Length, Pixel};
use crate::progress::Progress;
use crate::sim::{Actor, Carried, EntityId, Outcome, Script, Seed};
use crate::store::Package;
use crate::timeline::{Recording, Start, Timeline};

static ESCAPE: LazyLock<Package> = LazyLock::new(|| Package::open("escape".as_ref()).unwrap());
/// Its top is at y = 600, from x = 0 to 384. Fae stands on it at y = 541.
const FLOOR: &str = "Slab,0,600 Slab,192,600";

fn begin(game: &Arc<Game>, rows: &str) -> Timeline {
    let text = format!("{rows} Gate,2900,0 TopLeft,0,0 BottomRight,3000,768").replace(' ', "\n");
    Timeline::new(Start::new(game.clone(), "test".into(), &Sheet::from_text(&text, game).unwrap(), Seed(0)).unwrap())
}

fn play(run: &mut Timeline, keys: &str) {
    for controls in Script::parse(keys, run.game()).unwrap().after(Tick::START) {
        run.play(controls);
    }
}

fn played(rows: &str, keys: &str) -> Timeline {
    let mut run = begin(&ESCAPE.game, &format!("{rows} {FLOOR}"));
    play(&mut run, keys);
    run
}

fn tuned(from: &str, to: &str) -> Arc<Game> {
    assert!(ESCAPE.definition.contains(from));
    definition::read(&ESCAPE.definition.replacen(from, to, 1)).unwrap().into()
}

fn fae(run: &Timeline) -> Actor {
    *run.world().player().unwrap()
}

fn at(run: &Timeline) -> (i32, i32) {
    (fae(run).at.rounded().x, fae(run).at.rounded().y)
}

fn highest(run: &Timeline) -> i32 {
    (0..=run.end().0).map(|tick| run.world_at(Tick(tick)).players[0].at.rounded().y).min().unwrap()
}

#[test]
fn she_lands_flush() {
    assert_eq!(fae(&played("Fae,10,103", "wait*60")).at, Pixel::new(10, 541).point());
}

#[test]
fn she_speeds_up_to_her_limit_and_brakes() {
    let speed = |keys| fae(&played("Fae,10,541", keys)).motion.velocity.x.to_pixels();
    assert_eq!([speed("right*5"), speed("right*30"), speed("right*30 wait*9")], [2.0, 4.5, 0.0]);
}

#[test]
fn she_stops_flush_at_a_wall() {
    assert_eq!(fae(&played("Fae,10,541 Pillar,201,408", "right*90")).at.x, Length::pixels(161));
}

#[test]
fn a_held_jump_clears_three_tiles_and_a_tap_far_less() {
    let height = |keys| 541 - highest(&played("Fae,10,541", keys));
    assert_eq!([height("wait jump ~jump*40"), height("wait jump wait*40")], [153, 30]);
}

#[test]
fn a_route_keeps_every_bend_of_a_jump() {
    let run = played("Fae,10,541", "right right+jump right+~jump*19");
    let route = crate::solve::Route::of(&run.start().world(), &run.take().keys, &ESCAPE.game);
    assert_eq!(route.centres.len(), 22);
}

#[test]
fn the_drawn_arc_is_as_high_as_a_held_jump() {
    assert_eq!(jump_arc(&ESCAPE.game, Direction::Right).iter().map(|at| at.rounded().y).min(), Some(-153));
}

#[test]
fn a_jump_works_just_after_an_edge() {
    let off_edge =
        (1..).find(|ticks| fae(&played("Fae,300,541", &format!("right*{ticks}"))).motion.pose == Pose::Fall).unwrap();
    let jumps_late =
        |late| fae(&played("Fae,300,541", &format!("right*{} jump", off_edge + late))).motion.pose == Pose::Jump;
    assert_eq!([jumps_late(5), jumps_late(6)], [true, false]);
}

#[test]
fn a_press_just_before_landing_counts() {
    let landing = (1..).find(|ticks| at(&played("Fae,10,300", &format!("wait*{ticks}"))).1 == 541).unwrap();
    let jumps_early = |early| at(&played("Fae,10,300", &format!("wait*{} jump ~jump*12", landing - early))).1 < 541;
    assert_eq!([jumps_early(7), jumps_early(8)], [true, false]);
}

#[test]
fn a_ledge_holds_only_from_above() {
    assert_eq!(at(&played("Fae,10,541 Ledge,0,500", "wait jump ~jump*70")), (10, 441));
}

#[test]
fn a_lift_carries_her_there_and_back() {
    assert_eq!(at(&played("Fae,510,441 Lift,500,500,dx=120,dy=-160,speed=2", "wait*100")), (630, 281));
    assert_eq!(at(&played("Fae,510,441 Lift,500,500,dx=120,dy=-160,speed=2", "wait*200")), (510, 441));
}

#[test]
fn a_fast_fall_does_not_pass_through_a_ledge() {
    let mut run =
        begin(&tuned("gravity = 0.7\nfall_speed = 14", "gravity = 60\nfall_speed = 60"), "Fae,10,3 Ledge,0,400");
    play(&mut run, "wait*30");
    assert_eq!(at(&run), (10, 341));
}

#[test]
fn a_fast_shot_does_not_pass_through_a_thin_enemy_or_a_wall() {
    let game = tuned("speed = 9, damage = 1", "speed = 60, damage = 1");
    let game: Arc<Game> =
        serde_json::from_str(&serde_json::to_string(&game).unwrap().replace("[48,36]", "[1,36]")).unwrap();
    for (x, wall, survivors) in (200..260).step_by(7).map(|x| (x, "", 0)).chain([(260, "Steel,150,552", 1)]) {
        let mut run = begin(&game, &format!("Fae,10,541 Ember,10,560 Bat,{x},555 {FLOOR} {wall}"));
        play(&mut run, "wait attack wait*10");
        assert_eq!((run.world().enemies.len(), run.world().things.len()), (survivors, 0));
    }
}

#[test]
fn a_stomp_kills_and_scores_but_a_side_or_a_spiked_back_hurts() {
    let result = |rows| {
        let run = played(rows, "wait*30");
        (fae(&run).health, run.world().enemies.len(), run.world().state.carried.score)
    };
    assert_eq!(result("Fae,100,400 Crawler,110,564"), (3, 0, 50));
    assert_eq!(result("Fae,100,541 Crawler,150,564"), (2, 1, 0));
    assert_eq!(result("Fae,100,480 Hound,90,558"), (2, 1, 0));
}

#[test]
fn a_walker_turns_at_an_edge() {
    let enemy = |rows, keys| played(rows, keys).world().enemies[0];
    let walker = enemy("Fae,700,341 Ledge,650,400 Crawler,320,564,faces=right", "wait*20");
    assert_eq!((walker.facing, walker.at.rounded()), (Direction::Left, Pixel::new(325, 564)));
}

#[test]
fn a_chaser_comes_only_within_range_and_stops_at_an_edge() {
    let enemy = |rows, keys| played(rows, keys).world().enemies[0];
    assert_eq!(enemy("Fae,700,541 Ledge,650,600 Hound,200,558", "wait*99").at.rounded().x, 200);
    assert_eq!(enemy("Fae,460,541 Ledge,450,600 Hound,200,558", "wait*99").at.rounded().x, 323);
}

#[test]
fn a_shard_scores_and_vanishes() {
    let run = played("Fae,10,541 Shard,60,560", "right*30");
    assert_eq!((run.world().state.carried.score, run.world().vanished.as_slice()), (10, &[EntityId(1)][..]));
}

#[test]
fn a_heart_is_taken_only_by_someone_who_is_hurt() {
    let run = played("Fae,10,541 Heart,100,560 Spikes,170,576 Heart,260,560", "right*75");
    assert_eq!((fae(&run).health, run.world().vanished.as_slice()), (3, &[EntityId(3)][..]));
}

#[test]
fn she_throws_only_with_a_power_up() {
    let shots = |rows| played(rows, "wait attack").world().things.len();
    assert_eq!([shots("Fae,10,541"), shots("Fae,10,541 Ember,10,560")], [0, 1]);
}

#[test]
fn a_spring_throws_her_higher_than_a_jump() {
    assert!(highest(&played("Fae,10,500 Spring,0,572", "wait*45")) < 200);
}

#[test]
fn a_fall_costs_a_life_and_the_power_and_she_returns_at_the_checkpoint() {
    let run = played("Fae,10,541 Ember,100,560 Beacon,200,504", "right*100 wait*90");
    assert_eq!((at(&run), fae(&run).health), ((200, 541), 3));
    assert_eq!(run.world().state.carried, Carried { score: 0, lives: 2, is_powered: false, ..Carried::default() });
    assert!(run.world().vanished.is_empty(), "the ember is back");
}

#[test]
fn the_level_is_lost_with_the_last_life() {
    let mut run = played("Fae,10,541 Beacon,200,504", "right*100 wait*90");
    play(&mut run, "right*600");
    assert_eq!(run.world().outcome, Outcome::Lost);
}

#[test]
fn the_boss_warns_before_each_of_two_patterns() {
    let run = played("Fae,500,141 Ledge,450,200 Navec,10,488", "wait*400");
    let mut poses: Vec<_> = (0..400)
        .map(|tick| run.world_at(Tick(tick)))
        .map(|world| (world.enemies[0].motion.pose, world.things.len()))
        .collect();
    poses.dedup();
    use Pose::*;
    assert_eq!(poses[..6], [(Idle, 0), (BeforeCharge, 0), (Charge, 0), (Idle, 0), (BeforeVolley, 0), (Idle, 3)]);
}

#[test]
fn tuning_in_mid_run_is_input_so_it_rewinds_and_replays_with_what_was_carried() {
    let carried = Some(Carried { score: 70, lives: 1, is_powered: true, ..Carried::default() });
    let mut run = Timeline::new(Start { carried, ..played("Fae,10,541", "").start().clone() });
    play(&mut run, "right*20");
    run.tune(tuned("speed = 4.5", "speed = 2"));
    play(&mut run, "right*80 attack");
    let last = run.world().clone();
    assert_eq!((last.players[0].speed.to_string().as_str(), last.things.len()), ("2", 1));
    assert_eq!(run.world_at(Tick(19)).players[0].speed.to_string(), "4.5");
    let recording = Recording::from_bytes(&Recording::of(&run).to_bytes()).unwrap();
    assert_eq!(recording.verify(|_| {}), (last.clone(), None));

    run.seek(Tick::START);
    run.tune(tuned("speed = 4.5", "speed = 9"));
    run.restore(0);
    assert_eq!(run.world_at(run.end()), last, "an old future keeps the numbers that it began with");
}

#[test]
fn no_level_has_a_problem_or_is_won_by_holding_right_and_jumping() {
    for (number, origin) in (1..).zip(ESCAPE.campaign("/nowhere".as_ref())) {
        let sheet = ESCAPE.read_level(&origin).unwrap();
        assert_eq!(sheet.read(&ESCAPE.game).problems, []);
        let start = Start::new(ESCAPE.game.clone(), origin.file_name(), &sheet, Seed(0)).unwrap();
        let outcome = |keys: Script| {
            Timeline::of_take(start.clone(), &keys.into(), &Progress::default()).unwrap().world().outcome
        };
        for hops in ["right+jump*50 ", "right+jump right+~jump*30 right*19 "] {
            assert_ne!(
                outcome(Script::parse(&hops.repeat(120), &ESCAPE.game).unwrap()),
                Outcome::Won,
                "level {number}"
            );
        }
    }
}

#[test]
fn a_new_level_has_a_floor() {
    for template in Template::ALL {
        let reading = template.sheet(&ESCAPE.game).read(&ESCAPE.game);
        assert_eq!(reading.problems, []);
        let world = World::new(&reading.level, &ESCAPE.game, Seed(0));
        assert_eq!(world.players[0].body(&ESCAPE.game).max.y, Length::pixels(672));
    }
}
