//! The endless and the exploration game, and two players in a side view.

use std::collections::HashSet;

use super::*;
use crate::content::sheet::Sheet;
use crate::content::{Action, Endless, Level};
use crate::geom::{Direction, Length, Pace, Pixel, TICKS_PER_SECOND};
use crate::sim::{Actor, Carried, Change, Controls, EntityId, Input, Outcome, Poke, Script, Seed, apply_pokes};
use crate::store::Package;

fn package(name: &str) -> Package {
    Package::open(name.as_ref()).unwrap()
}

fn first_level(package: &Package) -> Sheet {
    package.read_level(&package.campaign("/nowhere".as_ref())[0]).unwrap()
}

fn world_of(rows: &str, game: &Game) -> World {
    let text = format!("{rows} TopLeft,0,0 BottomRight,3000,768").replace(' ', "\n");
    World::new(&Sheet::from_text(&text, game).unwrap().read(game).level, game, Seed(0))
}

fn from_above(rows: &str) -> World {
    crate::testing::start(rows, 0).world()
}

fn play(world: &mut World, game: &Game, keys: &str) {
    for controls in Script::parse(keys, game).unwrap().after(Tick::START) {
        tick(world, game, controls);
    }
}

fn tick(world: &mut World, game: &Game, controls: Controls) {
    crate::sim::step(world, game, &Input::of(controls), &mut Vec::new());
}

fn poke(world: &mut World, game: &Game, player: usize, change: Change) {
    apply_pokes(world, &[Poke::Entity(world.players[player].id, change)], game, &mut Vec::new());
}

/// Depth first over `moves`, each held for four ticks. Places within 8 px at like speeds count as one.
fn can_reach(
    start: &World,
    game: &Game,
    moves: &[Controls],
    is_in_play: impl Fn(&World) -> bool,
    is_there: impl Fn(&World) -> bool,
) -> bool {
    let mut open = vec![start.clone()];
    let mut seen = HashSet::new();
    while let Some(parent) = open.pop() {
        for &controls in moves {
            let mut world = parent.clone();
            let held = controls.held().iter().fold(Controls::default(), Controls::holding);
            for controls in [controls, held, held, held] {
                tick(&mut world, game, controls);
            }
            let Actor { at, motion, .. } = world.players[0];
            if world.is_over() || !is_in_play(&world) {
                continue;
            }
            if is_there(&world) {
                return true;
            }
            let at = at.rounded();
            let speed = motion.velocity.rounded();
            if seen.insert((
                at.x / 8,
                at.y / 8,
                speed.x / 2,
                speed.y / 3,
                motion.jump.is_held,
                motion.jump.has_jumped_again,
                world.vanished.len(),
            )) {
                open.push(world);
            }
        }
    }
    false
}

#[test]
fn any_chunk_can_follow_any_other_at_the_first_speed_and_the_top_one() {
    let dash = package("dash");
    let pieces = dash.game.endless().unwrap().pieces.len();
    assert!(pieces >= 8);
    for speed in [5.0, 10.0] {
        let mut game = Game::clone(&dash.game);
        let endless = game.side_view.as_mut().unwrap().endless.as_mut().unwrap();
        endless.top_speed = Pace::try_from(speed).unwrap();
        endless.speed_gain_a_second = Pace::try_from(60.0).unwrap();
        let endless = Endless { pieces: std::mem::take(&mut endless.pieces), ..endless.clone() };
        for (first, second) in (0..pieces * pieces).map(|pair| (pair / pieces, pair % pieces)) {
            let mut world =
                World::new(&Level { bottom_right: Pixel::new(0, 640), ..Level::empty(&game) }, &game, Seed(0));
            for piece in [first, second] {
                endless::lay(&mut world, piece, &game, &endless);
            }
            world.things.retain(|thing| game[thing.kind].touch.as_ref().is_some_and(|touch| touch.hurt > 0));
            let moves = [Controls::default().holding(Action::Jump), Controls::default()];
            let is_past = |world: &World| world.players[0].at.x > world.state.chunks.laid_to;
            assert!(
                can_reach(&world, &game, &moves, |_| true, is_past),
                "chunks {first} and {second} at speed {speed}"
            );
        }
    }
}

/// Dash with a player who cannot be hurt, and the most memory that a world of it took.
fn dash_after(seed: u64, seconds: u32) -> (World, usize) {
    let dash = package("dash");
    let game = &*dash.game;
    let mut world = World::new(&first_level(&dash).read(game).level, game, Seed(seed));
    poke(&mut world, game, 0, Change::Invincible(crate::geom::Ticks(u32::MAX)));
    let mut largest = 0;
    for _ in 0..seconds * TICKS_PER_SECOND {
        tick(&mut world, game, Controls::default());
        largest = largest.max(world.bytes_beside(None));
    }
    (world, largest)
}

#[test]
fn the_chunks_follow_the_seed() {
    let [first, again, other] = [1, 1, 2].map(|seed| dash_after(seed, 60).0);
    assert!(first == again && first.things != other.things);
}

#[test]
fn a_runner_speeds_up_to_the_top_speed() {
    let speed_after = |seconds| dash_after(1, seconds).0.players[0].motion.velocity.x.to_pixels();
    assert_eq!([60, 600].map(speed_after), [8.0, 10.0]);
}

#[test]
fn distance_scores() {
    let (world, _) = dash_after(1, 600);
    assert!(f64::from(world.state.carried.score) >= (world.players[0].at.x.to_pixels() - 140.0) / 20.0);
}

#[test]
fn an_endless_world_stays_small_for_an_hour() {
    let (_, largest) = dash_after(1, 3600);
    assert!(largest < 32 << 10, "{largest} bytes");
}

#[test]
fn each_dead_end_of_depths_is_passed_with_its_ability_and_not_without() {
    let depths = package("depths");
    let game = &*depths.game;
    let sheet = first_level(&depths);
    for (place, ability, other) in [("# cliff:", "Wings", "Ember"), ("# bramble:", "Ember", "Wings")] {
        let note = sheet.rows().iter().find_map(|row| row.text().strip_prefix(place)).unwrap();
        let numbers: Vec<i32> = note.split([' ', ',']).filter_map(|word| word.parse().ok()).collect();
        let before = Pixel::new(numbers[0], numbers[1]);
        let beyond = Pixel::new(numbers[2], numbers[3]).point();
        let passes = |items: &[&str]| {
            let items = items.iter().map(|name| 1 << game.kind_named(name).unwrap().index()).sum();
            let carried = Carried { lives: 1, items, resumes_at: Some(before), ..Carried::default() };
            let mut world = World::new(&sheet.read(game).level, game, Seed(0)).carrying(carried, &[], game);
            world
                .enemies
                .retain(|enemy| game[enemy.kind].boss || enemy.at.walk_to(before.point()) < Length::pixels(500));
            let walks = [None, Some(Direction::Left), Some(Direction::Right)]
                .map(|way| Controls::walking(way).pressing(Action::Attack));
            let moves: Vec<_> = walks
                .into_iter()
                .flat_map(|walk| [walk, walk.holding(Action::Jump), walk.pressing(Action::Jump)])
                .collect();
            let is_near = |world: &World| {
                (world.players[0].at.x - before.point().x).abs() < Length::pixels(220)
                    && world.players[0].at.y < before.point().y + Length::pixels(100)
            };
            can_reach(&world, game, &moves, is_near, |world| world.players[0].at.walk_to(beyond) < Length::pixels(24))
        };
        assert_eq!([passes(&[other, "Key"]), passes(&[ability])], [false, true], "{place}");
    }
}

const HALL: &str = "Fae,200,541 Key,20,560 Shard,60,560 Hermit,210,536 Shrine,100,504 Door,300,456 \
    Floor,0,600 Floor,192,600 Floor,384,600";

fn hall_after(keys: &str) -> World {
    let game = package("depths").game;
    let mut world = world_of(HALL, &game);
    play(&mut world, &game, keys);
    world
}

#[test]
fn each_press_shows_the_hermits_next_line_until_she_walks_away() {
    let line = |keys| hall_after(keys).state.talk.map(|talk| talk.line);
    assert_eq!(["up*5", "up*5 wait up", "up left*70"].map(line), [Some(0), Some(1), None]);
}

#[test]
fn a_door_needs_its_key() {
    let x = |keys| hall_after(keys).players[0].at.rounded().x;
    assert_eq!(x("right*40"), 260);
    assert!(x("left*70 right*95") > 350);
}

#[test]
fn the_map_fills_in_round_the_player() {
    let carried = hall_after("right*40").state.carried;
    assert!(carried.has_seen(1, 10) && !carried.has_seen(9, 10));
}

#[test]
fn a_shrine_keeps_the_place_and_what_was_taken_by_then() {
    let game = package("depths").game;
    let world = hall_after("left*70 right*95");
    let resumed = world_of(HALL, &game).carrying(world.state.saved.unwrap(), &world.used_when_saved(), &game);
    assert_eq!(resumed.players[0].at.rounded(), Pixel::new(108, 541));
    assert_eq!(resumed.vanished, [EntityId(1), EntityId(2)]);
}

#[test]
fn two_runners_stay_in_one_view_and_one_comes_back_beside_the_other() {
    let game = package("escape").game;
    let floor: String = (0..12).map(|slab| format!(" Slab,{},600", slab * 192)).collect();
    let mut world = world_of(&format!("Fae,100,541{floor}"), &game);
    play(&mut world, &game, "p2.right*400");
    assert_eq!(world.players[1].at.rounded().x, 100 + 1366 - 40 - 48);
    poke(&mut world, &game, 0, Change::Position(Pixel::new(100, 800)));
    play(&mut world, &game, "wait*60");
    assert_eq!((world.players[0].at, world.players[0].health, world.state.carried.lives), (world.players[1].at, 3, 2));
}

#[test]
fn fire_aims_at_the_nearer_living_player_and_both_must_die() {
    let game = &*crate::testing::GAME;
    let mut world = from_above("Fae,400,340 Demon,500,400,moves=none,faces=left");
    play(&mut world, game, "p2.right*30");
    assert_eq!(world.players.iter().map(|player| player.health).collect::<Vec<_>>(), [100, 90]);
    poke(&mut world, game, 0, Change::Position(Pixel::new(600, 440)));
    let corner = |world: &World| world.fire_of(&world.enemies[0], game).unwrap().0.name();
    assert_eq!(corner(&world), "top left");
    poke(&mut world, game, 1, Change::Health(10));
    play(&mut world, game, "wait*200 p2.down*9");
    assert_eq!((world.players[1].health, world.players[1].at.rounded().y, world.outcome), (0, 340, Outcome::Playing));
    assert_eq!(corner(&world), "bottom right");
    play(&mut world, game, "left*10 wait*2000");
    assert_eq!(world.outcome, Outcome::Lost);
}

#[test]
fn two_walkers_stay_in_one_view() {
    let game = &*crate::testing::GAME;
    let mut world = from_above("Fae,100,100 Gate,2900,0 TopLeft,0,0 BottomRight,3000,3000");
    play(&mut world, game, "p2.right*600 p2.down*600");
    assert_eq!(world.players[1].at.rounded(), Pixel::new(100 + 936, 100 + 660));
}

#[test]
fn either_player_wins() {
    let game = &*crate::testing::GAME;
    let mut world = from_above("Fae,940,680");
    play(&mut world, game, "left+p2.right*9");
    assert_eq!((world.outcome, world.tick), (Outcome::Won, Tick(5)));
}

#[test]
fn a_script_keeps_the_second_players_keys() {
    let game = &*crate::testing::GAME;
    let keys = "left+p2.right*9 wait+p2.attack up+p2.~attack wait+p2.wait wait";
    assert_eq!(Script::parse(keys, game).unwrap().to_string(), keys);
}
