//! Bosses and other enemies that attack: their phases, their defences, and that none falls to a repeated input.

use super::device_tests::{keep_with, ticks_of};
use super::tests::{at, built_in, fae, play, played_in};
use crate::content::{Action, Game, Pose};
use crate::geom::{Length, Pixel, Point, Tick};
use crate::sim::{Change, Controls, Event, Input, Outcome, Poke, Seed, World, apply_pokes, step};
use crate::store::Package;
use crate::timeline::Timeline;

const HALL: &str = "Slab,0,600 Slab,192,600 Slab,384,600 Slab,576,600 Slab,768,600 Slab,960,600";
const CAVE: &str = "Floor,0,600 Floor,192,600 Floor,384,600 Floor,576,600 Floor,768,600 Floor,960,600";

/// The poses that the first enemy warns with, from now on, for a player who cannot be hurt.
fn warnings(run: &mut Timeline, count: usize) -> Vec<Pose> {
    run.poke(Poke::Entity(fae(run).id, Change::Invincible(crate::geom::Ticks(100_000))));
    let mut poses = Vec::new();
    while poses.len() < count {
        play(run, "wait");
        if run.events().iter().any(|event| matches!(event, Event::Warned(_))) {
            poses.push(run.world().enemies()[0].motion.pose);
        }
    }
    poses
}

#[test]
fn navec_attacks_in_new_ways_as_his_health_falls() {
    for (health, expected) in [(12, Pose::BeforeVolley), (8, Pose::BeforeRing), (4, Pose::BeforeRain)] {
        let mut run = played_in(&built_in("escape", &[]), &format!("Fae,400,541 Navec,700,488 {HALL}"), "");
        run.poke(Poke::Entity(run.world().enemies()[0].id, Change::Health(health)));
        let mut poses = warnings(&mut run, 4);
        assert!(poses.contains(&expected) && poses.contains(&Pose::BeforeCharge), "{poses:?}");
        poses.retain(|&pose| pose > expected);
        assert_eq!(poses, [], "at {health}");
    }
}

#[test]
fn navec_throws_off_whoever_stays_on_his_head_even_in_a_corner() {
    for x in [500, 872] {
        let rows = format!("Fae,{},380 Navec,{x},488 Pillar,984,408 Pillar,984,216 {HALL}", x + 60);
        let run = played_in(&built_in("escape", &[]), &rows, "wait*100");
        let navec = run.world().enemies()[0];
        assert!((at(fae(&run)).0 - x - 36).abs() > 90 && navec.health == 11, "{:?}", at(fae(&run)));
    }
}

#[test]
fn the_warden_is_hurt_only_while_he_is_dazed_and_then_once() {
    let game = built_in(
        "depths",
        &[("needs = \"Ember\"", "always = true"), ("points = 5,", "points = 500,"), (", stops_shots = true", "")],
    );
    let mut run = played_in(&game, &format!("Fae,250,541 Warden,800,488 {CAVE}"), "");
    let health = |run: &Timeline| run.world().enemies()[0].health;
    while run.world().enemies()[0].motion.pose != Pose::Dazed {
        play(&mut run, "attack");
    }
    assert!(health(&run) == 8 && ticks_of(&run, |event| matches!(event, Event::Glanced(..))).len() > 3);
    play(&mut run, "left");
    for _ in 0..150 {
        play(&mut run, "attack");
    }
    assert_eq!(health(&run), 7);
}

#[test]
fn only_a_stomp_gets_through_the_wardens_armour() {
    let game = built_in("depths", &[("needs = \"Ember\"", "always = true"), ("points = 5,", "points = 500,")]);
    let mut run = played_in(&game, &format!("Fae,250,541 Warden,800,488 {CAVE}"), "");
    while run.world().enemies()[0].motion.pose != Pose::Dazed {
        play(&mut run, "wait");
    }
    play(&mut run, "left attack*60");
    let warden = run.world().enemies()[0];
    assert!(warden.health == 8 && !ticks_of(&run, |event| matches!(event, Event::Glanced(..))).is_empty());
    run.poke(Poke::Entity(fae(&run).id, Change::Position(warden.at.rounded() + Pixel::new(36, -100))));
    play(&mut run, "wait*20");
    assert_eq!(run.world().enemies()[0].health, 7);
}

#[test]
fn a_wave_runs_two_ways_from_the_side_and_four_from_above() {
    let mut side = played_in(&built_in("depths", &[]), &format!("Fae,100,541 Warden,600,488 {CAVE}"), "");
    while side.world().things().is_empty() {
        play(&mut side, "wait");
    }
    let feet: Vec<Length> = side.world().things().iter().map(|wave| wave.feet(side.game()).y).collect();
    assert_eq!(feet, [Length::pixels(600); 2]);

    let game = keep_with(
        "health = { points = 3, invincible_ticks = 0 }\nwave = { shot = \"Fireball\" }\n\
         phases = [{ health = 3, rest_ticks = 5, attacks = [\"wave\"] }]\n\
         patterns = { rest_ticks = 9, warning_ticks = 5, charge = { speed = 1, ticks = 1 }, volley = { shot = \"Fireball\", count = 1, spread = 0 } }",
    );
    assert_eq!(played_in(&game, "Fae,100,100 New,400,400", "wait*12").world().things().len(), 4);
}

#[test]
fn what_shoots_needs_to_see_a_player_within_its_range() {
    let game = keep_with(
        "health = { points = 1, invincible_ticks = 0 }\n\
         shoots = { shot = \"Fireball\", range = 300, rest_ticks = 500, warning_ticks = 20 }",
    );
    let health = |rows| fae(&played_in(&game, rows, "wait*100")).health;
    assert_eq!(health("Fae,100,100 New,300,250"), 2);
    assert_eq!([health("Fae,100,100 New,450,100"), health("Fae,100,100 New,300,100 Door,200,50")], [3, 3]);
}

/// An arrow that is held or that turns round every so many ticks, with a jump and a throw at steady rates.
#[derive(Clone, Copy, Debug)]
struct Habit {
    arrow: Option<Action>,
    turns_every: Option<u32>,
    /// With the ticks for which the key is held.
    jumps_every: Option<(u32, u32)>,
    throws: bool,
}

impl Habit {
    fn all() -> Vec<Self> {
        let mut walks = vec![(None, None), (Some(Action::Left), None), (Some(Action::Right), None)];
        walks.extend([8, 30, 75].map(|ticks| (Some(Action::Right), Some(ticks))));
        let jumps = [None, Some((2, 1)), Some((12, 6)), Some((25, 24)), Some((44, 43)), Some((70, 69))];
        let mut all = Vec::new();
        for (arrow, turns_every) in walks {
            for jumps_every in jumps {
                all.extend([false, true].map(|throws| Self { arrow, turns_every, jumps_every, throws }));
            }
        }
        all
    }

    fn keys_on(self, tick: u32) -> Controls {
        let mut keys = Controls::default();
        if let Some(arrow) = self.arrow {
            let has_turned = self.turns_every.is_some_and(|ticks| tick / ticks % 2 == 1);
            keys = keys.holding(if has_turned { Action::Left } else { arrow });
        }
        match self.jumps_every {
            Some((ticks, _)) if tick.is_multiple_of(ticks) => keys = keys.pressing(Action::Jump),
            Some((ticks, held)) if tick % ticks < held => keys = keys.holding(Action::Jump),
            _ => {}
        }
        if self.throws && tick.is_multiple_of(4) { keys.pressing(Action::Attack) } else { keys }
    }
}

/// A boss's own level, with the player put `offset` from him, with all that the game can give them.
fn armed_beside_the_boss(package: &Package, file: &str, offset: Pixel) -> World {
    let game = &package.game;
    let level = package.read_level(&package.origin_of(file, "/nowhere".as_ref())).unwrap().read(game).level;
    let world = World::new(&level, game, Seed(0));
    let mut carried = world.state().carried;
    carried.is_powered = true;
    carried.extra_health = if game.has_part(crate::content::Part::Grows) { 4 } else { 0 };
    for (id, _) in game.kinds().filter(|(_, kind)| kind.item.is_some()) {
        carried.give(id);
    }
    let mut world = world.carrying(carried, &[], game);
    let place: Point = world.bosses().next().unwrap().at + offset.point();
    let poke = Poke::Entity(world.players()[0].id, Change::Position(place.rounded()));
    apply_pokes(&mut world, &[poke], game, &mut Vec::new());
    world
}

fn wins(mut world: World, habit: Habit, game: &Game) -> bool {
    const THREE_MINUTES: Tick = Tick(10_800);
    let mut events = Vec::new();
    while !world.is_over() && world.tick() < THREE_MINUTES {
        let keys = habit.keys_on(world.tick().0);
        step(&mut world, game, &Input::of(keys), &mut events);
        events.clear();
    }
    world.outcome() == Outcome::Won && world.bosses().next().is_none()
}

#[test]
fn no_boss_falls_to_any_one_repeated_input() {
    let mut fallen = Vec::new();
    for (name, file) in [("escape", "levels/escape/8.csv"), ("depths", "levels/depths/forge.csv")] {
        let package = built_in(name, &[]);
        // On his head, near him, and far off.
        for offset in [Pixel::new(36, -120), Pixel::new(-200, 0), Pixel::new(-480, 0)] {
            let world = armed_beside_the_boss(&package, file, offset);
            let winning = Habit::all().into_iter().filter(|&habit| wins(world.clone(), habit, &package.game));
            fallen.extend(winning.map(|habit| format!("{name} from {offset}: {habit:?}")));
        }
    }
    assert!(fallen.is_empty(), "{fallen:#?}");
}

#[test]
fn a_boss_with_one_point_left_does_fall_to_one() {
    let package = built_in("escape", &[]);
    let mut world = armed_beside_the_boss(&package, "levels/escape/8.csv", Pixel::new(-200, 0));
    let weakening = Poke::Entity(world.bosses().next().unwrap().id, Change::Health(1));
    apply_pokes(&mut world, &[weakening], &package.game, &mut Vec::new());
    assert!(Habit::all().into_iter().any(|habit| wins(world.clone(), habit, &package.game)));
}
