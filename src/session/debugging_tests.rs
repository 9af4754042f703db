//! Why a press did nothing, pokes of every part, edits of the keys, the solver's advice and ghosts, with no window.

use std::sync::Arc;

use super::{GhostOrigin, Session};
use crate::content::sheet::Sheet;
use crate::content::{Action, Game};
use crate::geom::{Tick, Ticks};
use crate::progress::Progress;
use crate::sim::{Event, Key, Outcome, Quantity, Script, Seed, Unit};
use crate::solve;
use crate::store::Package;
use crate::testing::{GAME, keep, level_text};
use crate::timeline::{Recording, Start, Timeline, Trigger};

const JUMP: Key = Key { player: 0, action: Action::Jump };
/// A floor to x = 384, a pit, and a floor with the gate.
const PIT: &str =
    "Fae,40,541 Slab,0,600 Slab,192,600 Slab,528,600 Slab,720,600 Gate,800,502 TopLeft,0,0 BottomRight,1100,768";

fn game(name: &str) -> Arc<Game> {
    Package::open(name.as_ref()).unwrap().game
}

fn played(game: &Arc<Game>, rows: &str, keys: &str) -> Timeline {
    let sheet = Sheet::from_text(&level_text(rows), game).unwrap();
    let mut run = Timeline::new(Start::new(game.clone(), "test.csv".into(), &sheet, Seed(0)).unwrap());
    run.play_script(&Script::parse(keys, game).unwrap());
    run
}

fn reasons(run: &Timeline) -> Vec<String> {
    let reason = |(_, event): &(Tick, Event)| {
        if let Event::Refused(refusal) = event { Some(run.why_not(refusal)) } else { None }
    };
    run.noted().iter().filter_map(reason).collect()
}

fn jumps(run: &Timeline) -> usize {
    run.noted().iter().filter(|(_, event)| matches!(event, Event::Jumped(..))).count()
}

#[test]
fn a_jump_that_misses_by_one_tick_is_said_to_miss_by_one() {
    let escape = game("escape");
    let again_after = |wait| played(&escape, PIT, &format!("wait*3 jump ~jump*9 wait*{wait} jump wait*40"));
    let soonest = (1..60).find(|&wait| jumps(&again_after(wait)) == 2).unwrap();
    assert_eq!(reasons(&again_after(soonest)), [""; 0]);
    assert_eq!(reasons(&again_after(soonest - 1)), ["jump pressed 8 ticks before landing; the buffer is 7"]);
    assert_eq!(reasons(&again_after(soonest - 2)), ["jump pressed 9 ticks before landing; the buffer is 7"]);

    let after_running = |ticks| played(&escape, PIT, &format!("right*{ticks} jump wait*10"));
    let too_late = (10..200).find(|&ticks| jumps(&after_running(ticks)) == 0).unwrap();
    assert_eq!(reasons(&after_running(too_late - 1)), [""; 0]);
    assert_eq!(reasons(&after_running(too_late)), ["jump pressed 7 ticks after leaving the ground; the grace is 6"]);
}

#[test]
fn each_rule_says_why_it_refused_and_the_log_says_nothing() {
    let cave = "Fae,40,541 Floor,0,600";
    for (game, rows, keys, reason) in [
        (GAME.clone(), "Fae,0,0", "attack wait*138 attack", "attack is cooling down for 41 more ticks"),
        (GAME.clone(), "Fae,0,0", "attack wait*9 attack", "attack is under way, and is ready again in 170 ticks"),
        (GAME.clone(), "Fae,0,0", "faster", "the level has no enemies to speed up or slow down"),
        (game("escape"), PIT, "attack", "attack needs a power-up"),
        (game("depths"), cave, "attack", "attack needs the Ember"),
        (keep().game, "Fae,0,0", "talk", "nobody is near enough to talk to"),
        (game("depths"), "Fae,40,0", "wait jump wait*9", "jump pressed in the air; a second one needs the Wings"),
        (keep().game, "Fae,0,0 Door,80,0", "right*60", "the Door needs the Key"),
    ] {
        let run = played(&game, rows, keys);
        assert_eq!((reasons(&run), run.journal()), (vec![reason.to_owned()], &[][..]), "{keys}");
    }
    assert_eq!(reasons(&played(&GAME, "Fae,0,0", "attack wait*179 attack")), [""; 0]);
}

#[test]
fn every_value_of_every_part_reads_as_it_was_poked_and_the_run_replays() {
    let mut poked = Vec::new();
    for package in Package::built_in().chain([keep()]) {
        let game = &package.game;
        for origin in package
            .all_levels("/nowhere".as_ref())
            .into_iter()
            .filter(|origin| !game.chunk_names().iter().any(|name| name.ends_with(&origin.file_name())))
        {
            let sheet = package.read_level(&origin).unwrap();
            let mut run = Timeline::new(Start::new(game.clone(), origin.file_name(), &sheet, Seed(0)).unwrap());
            run.play_script(&Script::parse("wait*2", game).unwrap());
            let mut subjects = vec![(None, game.player(), Quantity::of_the_run(game))];
            for (id, kind) in game.kinds() {
                let world = run.world();
                let actors = world.actors().chain(world.things()).map(|actor| actor.who());
                let mut everyone = actors.chain(world.obstacles().filter_map(|it| Some(world.entity(it.id)?.who())));
                subjects.extend(
                    everyone.find(|who| who.kind == id).map(|who| (Some(who.id), kind, Quantity::of_kind(kind, game))),
                );
            }
            for (id, kind, quantities) in subjects {
                for quantity in quantities.into_iter().filter(|quantity| !matches!(quantity, Quantity::X | Quantity::Y))
                {
                    let Some(old) = quantity.read(id, run.world(), game) else { continue };
                    let value = match quantity.unit(kind) {
                        Unit::Flag => 1.0 - old,
                        Unit::Whole(_, most, _) => most.min(2.0),
                        _ => 2.0,
                    };
                    let Some(poke) = quantity.poke(value, id, run.world(), game) else { continue };
                    if quantity == Quantity::Timescale && !run.world().began_with_enemies() {
                        continue;
                    }
                    run.poke(poke);
                    assert_eq!(
                        quantity.read(id, run.world(), game),
                        Some(value),
                        "{quantity:?} of {} in {origin}",
                        kind.name
                    );
                    poked.push(quantity);
                }
            }
            run.play_script(&Script::parse("wait*30", game).unwrap());
            let recording = Recording::from_bytes(&Recording::of(&run).to_bytes()).unwrap();
            assert_eq!(recording.verify(|_| {}), (run.world().clone(), None));
        }
    }
    use Quantity::*;
    for quantity in [Across, Down, Standing, Grace, Buffer, Pattern, Phase, Switch, Lives, Score, Powered] {
        assert!(poked.contains(&quantity), "{quantity:?}");
    }
    assert!(poked.iter().any(|quantity| matches!(quantity, Item(_))));
}

#[test]
fn a_game_offers_only_the_breakpoints_that_it_can_meet() {
    let offers = |name, trigger| Trigger::of_game(&game(name)).contains(trigger);
    assert!(offers("escape", Trigger::Jump) && offers("escape", Trigger::PickUp) && offers("depths", Trigger::Opening));
    assert!(
        [Trigger::Jump, Trigger::Landing, Trigger::PickUp, Trigger::Opening]
            .iter()
            .all(|&it| !offers("shadow-dimension", it))
    );
}

#[test]
fn an_earlier_death_keeps_the_later_keys_and_undo_brings_the_run_back() {
    let rows = format!("Fae,0,0 {}", "Sinkhole,0,100 ".repeat(4));
    let mut play = Session::of_bot(played(&GAME, &rows, "wait*60 right*40"));
    let before = play.timeline().take().clone();
    let down = Key { player: 0, action: Action::Down };
    play.edit_keys(before.keys.with_key(down, Tick(1)..=Tick(50), true));
    assert!(play.timeline().end() < Tick(50));
    assert_eq!(play.timeline().whole_take().keys.to_string(), "down*50 wait*10 right*40");

    let saved = Recording::from_bytes(&Recording::of(play.timeline()).to_bytes()).unwrap();
    assert_eq!(saved.open(&Progress::default()).unwrap().0.whole_take(), play.timeline().whole_take());
    play.undo_input();
    assert_eq!((play.timeline().take(), play.can_undo_input()), (&before, false));
    play.redo_input();
    assert!(play.timeline().end() < Tick(50));
}

#[test]
fn an_edit_is_compared_with_the_run_before_it() {
    let mut play = Session::of_bot(played(&game("escape"), PIT, "right*20 right+jump right*30"));
    let keys = &play.timeline().take().keys;
    play.edit_keys(keys.with_press_moved(keys.press_on(JUMP, Tick(21)).unwrap(), Tick(23)));
    assert!(!play.keep_up());
    assert_eq!(play.ghost().unwrap().origin, GhostOrigin::Suggested);
    assert_eq!(play.edited_paths()[0].len(), 51);
    let report = play.comparison().unwrap();
    assert_eq!((report.parting.keys, report.parting.worlds), (Some(Tick(21)), Some(Tick(21))));
    let standing = report.differences.iter().find(|difference| difference.name == "Standing").unwrap();
    assert_eq!(standing.values, ["yes", "no"]);
}

#[test]
fn the_solver_wins_from_the_middle_of_a_run_in_either_view() {
    for (game, rows, keys) in [
        (game("escape"), PIT, "right*20 right+jump right+~jump*5"),
        (GAME.clone(), "Fae,0,0 Wall,100,0 Gate,300,0", "down*7 right*9"),
        (keep().game, "Fae,0,0 Key,0,200 Door,200,200 Gate,400,0", "down*7"),
    ] {
        let mut run = played(&game, rows, keys);
        let later = solve::win_from(run.world(), &run.world_at(Tick::START), &game, &Progress::default());
        run.edit(run.take().going_on_with(run.end(), &later.unwrap().unwrap()));
        run.catch_up(Tick::LAST);
        assert_eq!(run.world_at(run.end()).outcome(), Outcome::Won, "{rows}");
    }
}

#[test]
fn the_last_chance_is_the_last_tick_from_which_a_death_is_avoided() {
    let chance_in = |run: &Timeline| {
        let player = run.world().player().unwrap().id;
        let death = run.deaths_of(player).next().unwrap();
        let world_on = |tick| (run.world_at(tick), run.game());
        let chance = solve::last_chance(Tick::START, death, world_on, &Progress::default()).unwrap().unwrap();
        let take = run.take().going_on_with(chance.tick, &chance.escape);
        let escaped = Timeline::of_take(run.start().clone(), &take, &Progress::default()).unwrap();
        assert_eq!(escaped.deaths_of(player).count(), 0);
        (chance.tick, death)
    };
    let (chance, death) = chance_in(&played(&GAME, &format!("Fae,0,0 {}", "Sinkhole,100,0 ".repeat(4)), "right*60"));
    assert_eq!(chance + Ticks(1), death);

    let escape = game("escape");
    let last_jump =
        (10..200).take_while(|ticks| jumps(&played(&escape, PIT, &format!("right*{ticks} jump"))) == 1).last();
    assert_eq!(Some(chance_in(&played(&escape, PIT, "right*200")).0), last_jump.map(Tick));
}
