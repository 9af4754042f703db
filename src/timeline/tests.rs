use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, TestError, TestRunner};
use serde_json::{Value, json};

use super::recording::RecordingError;
use super::*;
use crate::content::Actions;
use crate::geom::{Direction, Pixel, Speed};
use crate::sim::{Change, EntityId, Input, Key, Outcome, Quantity, Script, step};
use crate::testing::{GAME, seeded, start};

/// Small enough for random keys to meet everything in it.
const ARENA: &str = "Fae,100,100 Demon,170,60,moves=down Navec,20,200 Sinkhole,100,170 Tree,0,40 \
                     TopLeft,0,0 BottomRight,260,260";
const FAE: EntityId = EntityId(0);

fn played(rows: &str, keys: &str) -> Timeline {
    let mut timeline = Timeline::new(start(rows, 7));
    play(&mut timeline, keys);
    timeline
}

fn play(timeline: &mut Timeline, keys: &str) {
    for controls in Script::parse(keys, &GAME).unwrap().after(Tick::START) {
        timeline.play(controls);
    }
}

#[derive(Clone, Debug)]
enum Move {
    Play(Controls, u32),
    Seek(u32),
    Poke(Poke),
    Restore(usize),
    Budget(usize),
    /// At a tick, with a length. It is simulated in two parts, the first of which ends there.
    Edit(Edit, u32, u32),
}

#[derive(Clone, Copy, Debug)]
enum Edit {
    Paint(Key),
    Erase(Key),
    MovePress(Key),
    Insert,
    Delete,
}

fn moves() -> impl Strategy<Value = Vec<Move>> {
    let keys = vec(select(Actions::all().iter().collect::<Vec<_>>()), 0..3)
        .prop_map(|actions| actions.into_iter().fold(Controls::default(), Controls::pressing));
    let change = prop_oneof![
        (0..260, 0..260).prop_map(|(x, y)| Change::Position(Pixel::new(x, y))),
        (0..60u16).prop_map(Change::Health),
        (select(vec![Change::Invincible, Change::Attack, Change::Cooldown]), 0..99u32)
            .prop_map(|(timer, ticks)| timer(Ticks(ticks))),
        proptest::option::of(select(&Direction::ALL[..])).prop_map(Change::Direction),
        (0.1..9.0).prop_map(|speed| Change::Speed(Speed::nearest(speed))),
    ];
    let key = || select(GAME.actions().collect::<Vec<_>>()).prop_map(|action| Key { player: 0, action });
    let edit = prop_oneof![
        key().prop_map(Edit::Paint),
        key().prop_map(Edit::Erase),
        key().prop_map(Edit::MovePress),
        select(vec![Edit::Insert, Edit::Delete]),
    ];
    let one = prop_oneof![
        6 => (edit, 0..300u32, 1..90u32).prop_map(|(edit, tick, length)| Move::Edit(edit, tick, length)),
        6 => (keys, 1..120u32).prop_map(|(keys, ticks)| Move::Play(keys, ticks)),
        3 => (0..400u32).prop_map(Move::Seek),
        1 => select(&[0, 1, 63, 64, 65, 128][..]).prop_map(Move::Seek),
        4 => (0..6u32, change).prop_map(|(id, change)| Move::Poke(Poke::Entity(EntityId(id), change))),
        1 => (-3..=3i8).prop_map(|steps| Move::Poke(Poke::Timescale(steps.into()))),
        2 => (0..3usize).prop_map(Move::Restore),
        1 => (0..4000usize).prop_map(Move::Budget),
    ];
    vec(one, 1..25)
}

/// The input of each tick from 0.
type Inputs = Vec<(Controls, Vec<Poke>)>;

/// What a timeline should be, with nothing kept but input.
struct Model {
    inputs: Inputs,
    now: usize,
    futures: Vec<(usize, Inputs)>,
}

impl Model {
    /// The world on each tick and the events that led to it, straight through `step`.
    fn fresh_run(&self, start: &Start) -> Vec<(World, Vec<Event>)> {
        let mut world = start.world();
        let mut run = Vec::new();
        for (tick, (keys, pokes)) in self.inputs.iter().enumerate() {
            let mut events = Vec::new();
            match tick {
                0 => apply_pokes(&mut world, pokes, &GAME, &mut events),
                _ if world.is_over() => break,
                _ => step(&mut world, &GAME, &Input { pokes, ..Input::of(*keys) }, &mut events),
            }
            run.push((world.clone(), events));
        }
        run
    }

    /// The keys come from the script's own edits, which have their own test. The pokes are moved here.
    fn edit(&mut self, edit: Edit, tick: u32, length: u32, take: &Take) -> Take {
        let after = Tick(tick).min(take.keys.end());
        let last = after + Ticks(length);
        let next = after.0 as usize + 1;
        let edited = match edit {
            Edit::Paint(key) => take.with_keys(take.keys.with_key(key, after..=last, true)),
            Edit::Erase(key) => take.with_keys(take.keys.with_key(key, after..=last, false)),
            Edit::MovePress(key) => match take.keys.presses_from(key, Tick::START).next() {
                Some(press) => take.with_keys(take.keys.with_press_moved(press, after)),
                None => take.clone(),
            },
            Edit::Insert => {
                self.inputs.splice(next..next, vec![Default::default(); length as usize]);
                take.with_ticks_inserted(after, Ticks(length))
            }
            Edit::Delete => {
                let deleted = self.inputs.drain(next..self.inputs.len().min(next + length as usize));
                let pokes: Vec<Poke> = deleted.flat_map(|(_, pokes)| pokes).collect();
                self.inputs[next - 1].1.extend(pokes);
                take.with_ticks_deleted(after, last)
            }
        };
        self.inputs.resize(self.inputs.len().max(edited.keys.end().0 as usize + 1), Default::default());
        for ((keys, _), new) in self.inputs[1..].iter_mut().zip(edited.keys.after(Tick::START)) {
            *keys = new;
        }
        edited
    }

    fn fork(&mut self) {
        if self.now + 1 < self.inputs.len() {
            self.futures.push((self.now, self.inputs.clone()));
            self.inputs.truncate(self.now + 1);
        }
    }

    fn follow(&mut self, next: &Move, timeline: &mut Timeline) {
        match *next {
            Move::Play(keys, ticks) => {
                for _ in 0..ticks {
                    if !timeline.world().is_over() {
                        self.fork();
                        self.inputs.push((keys, Vec::new()));
                        self.now += 1;
                    }
                    timeline.play(keys);
                }
            }
            Move::Seek(tick) => {
                self.now = tick as usize;
                timeline.seek(Tick(tick));
            }
            Move::Poke(poke) => {
                self.fork();
                self.inputs[self.now].1.pop_if(|last| poke.overrides(*last));
                self.inputs[self.now].1.push(poke);
                timeline.poke(poke);
            }
            Move::Restore(index) => {
                if index < self.futures.len() {
                    let (forked_at, inputs) = self.futures.remove(index);
                    let played = &self.inputs[..=timeline.end().0 as usize];
                    let shared = inputs.iter().zip(played).take_while(|(a, b)| a == b).count();
                    let replaced = std::mem::replace(&mut self.inputs, inputs);
                    self.futures.extend((shared < replaced.len()).then(|| (shared.saturating_sub(1), replaced)));
                    self.now = forked_at;
                }
                timeline.restore(index);
            }
            Move::Budget(bytes) => timeline.set_budget(bytes),
            Move::Edit(edit, tick, length) => {
                timeline.edit(self.edit(edit, tick, length, timeline.whole_take()));
                timeline.catch_up(Tick(tick));
                timeline.catch_up(Tick::LAST);
            }
        }
    }
}

/// `meddle` gets the live world after each move.
fn matches_a_fresh_run(moves: &[Move], mut meddle: impl FnMut(&mut World)) -> Result<(), TestCaseError> {
    let mut timeline = Timeline::new(start(ARENA, 7));
    let mut model = Model { inputs: vec![Default::default()], now: 0, futures: Vec::new() };
    for next in moves {
        model.follow(next, &mut timeline);
        meddle(&mut timeline.world);
        let run = model.fresh_run(timeline.start());
        model.now = model.now.min(run.len() - 1);
        let keys: Script = model.inputs[1..].iter().map(|&(keys, _)| keys).collect();
        prop_assert_eq!(&timeline.whole_take().keys, &keys);
        prop_assert_eq!(timeline.world(), &run[model.now].0, "the worlds differ");
        prop_assert_eq!(timeline.events(), &run[model.now].1);
        prop_assert_eq!(
            timeline.previous(),
            &run[..model.now].last().map_or(timeline.start().world(), |t| t.0.clone())
        );
        prop_assert_eq!(&timeline.world_at(timeline.end()), &run[run.len() - 1].0);
        let events = run.iter().flat_map(|(world, events)| events.iter().map(|&event| (world.tick(), event)));
        prop_assert_eq!(timeline.noted(), events.clone().filter(|(_, event)| event.is_noted()).collect::<Vec<_>>());
        prop_assert_eq!(timeline.journal(), events.filter(|(_, event)| event.is_logged()).collect::<Vec<_>>());
        prop_assert_eq!(timeline.futures().len(), model.futures.len());
    }
    let (reopened, diverges) =
        Recording::from_bytes(&Recording::of(&timeline).to_bytes()).unwrap().open(&Progress::default()).unwrap();
    prop_assert_eq!((reopened.vitals(0), diverges), (timeline.vitals(0), None));
    prop_assert_eq!(&reopened.whole_take().keys, &timeline.whole_take().keys);
    Ok(())
}

#[test]
fn any_mix_of_play_seek_poke_edit_and_restore_matches_a_fresh_run() {
    TestRunner::new(seeded(150)).run(&moves(), |moves| matches_a_fresh_run(&moves, |_| {})).unwrap();
}

#[test]
fn a_world_with_hidden_state_fails_that_comparison() {
    let result = TestRunner::new(Config { max_shrink_iters: 0, ..seeded(150) }).run(&moves(), |moves| {
        // This world remembers the furthest tick that it has seen, and slows a demon when it is back before that.
        let mut furthest = Tick::START;
        matches_a_fresh_run(&moves, |world| {
            furthest = furthest.max(world.tick());
            if world.tick() < furthest {
                apply_pokes(world, &[Poke::Entity(EntityId(1), Change::Speed(Speed::SLOWEST))], &GAME, &mut Vec::new());
            }
        })
    });
    assert!(
        matches!(&result, Err(TestError::Fail(why, _)) if why.message().contains("the worlds differ")),
        "{result:?}"
    );
}

#[test]
fn memory_stays_under_the_budget_and_no_tick_is_lost() {
    const BUDGET: usize = 48 << 10;
    let demons: String = (0..12).map(|rank| format!("Demon,{},500,moves=left ", rank * 70)).collect();
    let mut timeline = Timeline::new(start(&format!("Fae,0,0 {demons}"), 7));
    timeline.set_budget(BUDGET);
    let mut samples = Vec::new();
    for tick in 1..=8000 {
        timeline.play(Controls::walking(Some([Direction::Right, Direction::Left][tick / 100 % 2])));
        assert!(timeline.bytes() <= BUDGET, "{} bytes on tick {tick}", timeline.bytes());
        samples.extend((tick % 997 == 1).then(|| timeline.world().clone()));
    }
    assert!(timeline.keyframe_interval() > Ticks(64), "the budget was never felt");
    assert_eq!(timeline.end(), Tick(8000));
    for world in samples.iter().rev() {
        timeline.seek(world.tick());
        assert_eq!(timeline.world(), world);
    }
}

/// Each stop on the way from one end of the run to the other, as its tick and whom it is about.
fn stops(timeline: &mut Timeline, trigger: Trigger, only: Option<u32>, ends: [Tick; 2]) -> Vec<(u32, u32)> {
    let breakpoints = Breakpoints { armed: trigger.into(), health_below: 30, only: only.map(EntityId) };
    timeline.seek(ends[0]);
    let mut stops = Vec::new();
    while let Some(found) = timeline.travel(ends[1], &breakpoints) {
        assert_eq!((found.trigger, found.tick), (trigger, timeline.now()));
        stops.push((found.tick.0, found.who.id.0));
    }
    assert_eq!(timeline.now(), ends[1]);
    stops
}

#[test]
fn each_breakpoint_stops_on_the_same_ticks_forwards_and_backwards() {
    // Fae (0) falls in on tick 1, then strikes the demon that she stands on (1) on ticks 10 and 190.
    // The other demon (2) paces far away, between the left bound and a wall.
    let rows = "Fae,510,90 Demon,500,100,moves=none Demon,50,600,moves=left,speed=1 Sinkhole,500,100 Wall,160,600";
    let mut timeline = played(rows, "wait*9 attack wait*179 attack wait*70");
    type Case = (Trigger, Option<u32>, &'static [(u32, u32)]);
    let cases: [Case; 14] = [
        (Trigger::Damage, None, &[(1, 0), (10, 1), (190, 1)]),
        (Trigger::Damage, Some(1), &[(10, 1), (190, 1)]),
        (Trigger::Damage, Some(2), &[]),
        (Trigger::Death, None, &[(190, 1)]),
        (Trigger::Death, Some(1), &[(190, 1)]),
        (Trigger::Death, Some(0), &[]),
        (Trigger::HealthBelow, None, &[(10, 1)]),
        (Trigger::HealthBelow, Some(1), &[(10, 1)]),
        (Trigger::HealthBelow, Some(0), &[]),
        (Trigger::StateChange, None, &[(10, 0), (70, 0), (190, 0), (250, 0)]),
        (Trigger::StateChange, Some(1), &[(10, 1)]),
        (Trigger::Rebound, None, &[(51, 2), (152, 2), (253, 2)]),
        (Trigger::Rebound, Some(2), &[(51, 2), (152, 2), (253, 2)]),
        (Trigger::Rebound, Some(1), &[]),
    ];
    for (trigger, only, expected) in cases {
        let forwards = stops(&mut timeline, trigger, only, [Tick::START, Tick(260)]);
        let mut backwards = stops(&mut timeline, trigger, only, [Tick(260), Tick::START]);
        backwards.reverse();
        assert_eq!([forwards, backwards], [expected; 2], "{trigger:?} for {only:?}");
    }
}

#[test]
fn a_poke_can_take_back_a_loss() {
    let mut timeline = played("Fae,0,0 Sinkhole,60,0", "");
    timeline.poke(Poke::Entity(FAE, Change::Health(30)));
    play(&mut timeline, "right*50");
    assert_eq!((timeline.world().outcome(), timeline.end()), (Outcome::Lost, Tick(11)));
    timeline.poke(Poke::Entity(FAE, Change::Health(5)));
    play(&mut timeline, "right*4");
    assert_eq!((timeline.world().outcome(), timeline.end()), (Outcome::Playing, Tick(15)));
}

fn poked_run() -> Timeline {
    let mut timeline = played(ARENA, "");
    timeline.poke(Poke::Entity(FAE, Change::Health(95)));
    play(&mut timeline, "down*20 attack+left ~attack*9");
    timeline.poke(Poke::Entity(EntityId(1), Change::Speed(Speed::nearest(1.234))));
    timeline.poke(Poke::Timescale(2.into()));
    play(&mut timeline, "right*70");
    timeline.bookmarks = [Tick(5), Tick(100)].into();
    timeline
}

fn altered(change: impl FnOnce(&mut Value)) -> Result<Recording, RecordingError> {
    let mut file: Value = serde_json::from_slice(&Recording::of(&poked_run()).to_bytes()).unwrap();
    change(&mut file);
    Recording::from_bytes(file.to_string().as_bytes())
}

#[test]
fn a_recording_round_trips_with_its_pokes_and_bookmarks() {
    let timeline = poked_run();
    let bytes = Recording::of(&timeline).to_bytes();
    let recording = Recording::from_bytes(&bytes).unwrap();
    assert_eq!(recording.verify(|_| {}), (timeline.world().clone(), None));
    let (opened, diverges) = recording.open(&Progress::default()).unwrap();
    assert_eq!((opened.world(), opened.take(), diverges), (timeline.world(), timeline.take(), None));
    assert_eq!(opened.bookmarks, timeline.bookmarks);
    assert_eq!(Recording::of(&opened).to_bytes(), bytes);
}

#[test]
fn a_recording_names_the_first_tick_that_diverges() {
    for (field, value, tick) in [
        ("seed", json!(8), 0),
        ("keys", json!("down*20 attack+left ~attack*9 right*40 up*30"), 71),
        ("pokes", json!({"0": [{"entity": [0, {"health": 95}]}]}), 30),
    ] {
        let recording = altered(|file| file[field] = value).unwrap();
        assert_eq!(recording.verify(|_| {}).1, Some(Tick(tick)), "{field}");
        assert_eq!(recording.open(&Progress::default()).unwrap().1, Some(Tick(tick)), "{field}");
    }
}

#[test]
fn a_foreign_newer_or_damaged_recording_says_which_it_is() {
    let damaged = |cause: &str| RecordingError::Damaged(cause.into());
    assert_eq!(Recording::from_bytes(b"Fae,0,0\n").unwrap_err(), RecordingError::NotARecording);
    let bytes = Recording::of(&poked_run()).to_bytes();
    assert_eq!(Recording::from_bytes(&bytes[..300]).unwrap_err(), damaged("it is cut short"));
    for (field, value, error) in [
        ("version", json!(3), RecordingError::Newer(3)),
        ("keys", json!("wait*7"), damaged("it has keys for 7 ticks, and checksums for 100")),
        ("bookmarks", json!([101]), damaged("it has a poke or a bookmark after its last tick")),
        ("checksums", json!("?"), damaged("its checksums cannot be read")),
    ] {
        assert_eq!(altered(|file| file[field] = value).unwrap_err(), error);
    }
}

#[test]
fn a_series_has_each_change_of_health_and_speed_until_the_past_is_replaced() {
    let mut timeline = played("Fae,0,0 Sinkhole,60,0", "right*15 wait*5");
    // Being carried is not speed.
    timeline.poke(Poke::Entity(FAE, Change::Position(Pixel::new(300, 300))));
    let [mut health, mut speed] = [Quantity::Health, Quantity::Speed].map(|of| Series::new(&timeline, FAE, of));
    assert!(speed.catch_up(&timeline));
    play(&mut timeline, "down*5");
    let is_current = |series: &Series, timeline: &Timeline| series.is_for(timeline, FAE, Quantity::Speed);
    assert!(is_current(&speed, &timeline) && !is_current(&health, &timeline));
    assert!(!speed.is_for(&timeline, EntityId(1), Quantity::Speed));
    assert!(speed.catch_up(&timeline) && health.catch_up(&timeline));
    let changes = |series: &Series| series.changes().iter().map(|&(tick, value)| (tick.0, value)).collect::<Vec<_>>();
    assert_eq!(changes(&health), [(0, 100.0), (11, 70.0)]);
    assert_eq!(changes(&speed), [(0, 0.0), (1, 2.0), (11, 0.0), (12, 2.0), (16, 0.0), (21, 2.0)]);
    timeline.seek(Tick(3));
    assert!(is_current(&speed, &timeline));
    play(&mut timeline, "down");
    assert!(!is_current(&speed, &timeline));
}

fn playing(rows: &str, keys: &str) -> Timeline {
    let mut timeline = Timeline::new(start(rows, 0));
    timeline.play_script(&Script::parse(keys, &GAME).unwrap());
    timeline
}

#[test]
fn a_player_who_is_widened_beside_a_wall_does_not_walk_through_it() {
    let mut timeline = playing("Fae,60,100 Wall,100,100", "wait");
    let definition = include_str!("../../res/shadow-dimension/game.toml").replace("[40, 59]", "[44, 59]");
    timeline.tune(crate::content::definition::read(&definition).unwrap().into());
    timeline.play_script(&Script::parse("right*60", &GAME).unwrap());
    assert_eq!(timeline.world().player().unwrap().at.rounded().x, 56);
}

#[test]
fn the_second_player_leaves_and_comes_back_no_healthier_and_the_run_replays() {
    let mut timeline = playing("Fae,0,100 Sinkhole,60,100", "p2.right*20");
    timeline.poke(Poke::SecondPlayerLeaves);
    timeline.play_script(&Script::parse("wait*5", &GAME).unwrap());
    assert_eq!(timeline.world().players().len(), 1);
    timeline.play_script(&Script::parse("p2.wait", &GAME).unwrap());
    let health: Vec<u16> = timeline.world().players().iter().map(|player| player.health).collect();
    assert_eq!(health, [100, 70]);
    assert_eq!(Recording::from_bytes(&Recording::of(&timeline).to_bytes()).unwrap().verify(|_| {}).1, None);
}

#[test]
fn the_first_player_takes_over_when_the_only_one_alive_leaves() {
    let mut timeline = playing(&format!("Fae,0,100 {}", "Sinkhole,60,100 ".repeat(4)), "p2.down*40 right*20");
    assert_eq!(timeline.world().players()[0].health, 0);
    timeline.poke(Poke::SecondPlayerLeaves);
    timeline.play(Controls::default());
    let fae = timeline.world().player().unwrap();
    assert_eq!((timeline.world().is_over(), fae.health, fae.at.rounded().y), (false, 100, 180));
}
