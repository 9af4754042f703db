//! A game of two linked rooms, played with no window.

use super::{Playlist, Session};
use crate::content::Actions;
use crate::geom::Tick;
use crate::profile::{Control, Course, Save, SaveHeader, Seat, Slot, Standing};
use crate::progress::Progress;
use crate::scene::Screen;
use crate::sim::{Script, Seed};
use crate::store::GameFiles;
use crate::timeline::Recording;

/// Past the hall's shard and down its stairs.
const TO_THE_VAULT: &str = "right*66";
/// Over the lever and the shard, and through the bars.
const TO_THE_KEY: &str = "right*160";
/// Round the lever, which would close the bars again.
const BACK_TO_THE_HALL: &str = "left*85 down*20 left*50 up*20 left*14";
const TO_THE_GATE: &str = "right*125";

fn playlist(course: Course) -> Playlist {
    let files = GameFiles { package: crate::testing::keep(), working_folder: "/nowhere".into(), seed: Some(Seed(0)) };
    Playlist::new(Box::new(files), course)
}

fn begun(course: Course) -> Session {
    let mut session = Session::of_levels(playlist(course), 0).with_standing(&Standing::default());
    session.press(&[Control::Start], false);
    session
}

/// Holds each tick's keys for a sixtieth of a second, and then lets a room that has ended give way to the next.
fn play(session: &mut Session, keys: &str) {
    let script = Script::parse_recorded(keys).unwrap();
    session.hold();
    session.advance(0.0);
    let mut frames = 0.0;
    for held in script.after(Tick::START).map(|controls| controls.held()).chain([Actions::empty(); 2]) {
        session.release_keys();
        for action in held {
            session.press(&[Control::Act(Seat::Alone, action)], false);
        }
        frames += 1.0;
        session.advance(frames / 60.0);
    }
}

fn room(session: &Session) -> &str {
    &session.timeline().start().name
}

fn score(session: &Session) -> u32 {
    session.timeline().world().state().carried.score
}

fn saved_and_loaded(session: &Session) -> Session {
    let header = SaveHeader::new(Slot::Continue, 0, session.place().unwrap(), &[]);
    let bytes = Save { header, recording: Recording::of(session.timeline()) }.to_bytes().unwrap();
    let Save { header, recording } = Save::from_bytes(&bytes).unwrap();
    let (timeline, diverges_at) = recording.open(&Progress::default()).unwrap();
    assert_eq!(diverges_at, None);
    let mut loaded = Session::of_save(playlist(header.place.course.clone()), &header.place, timeline);
    loaded.regain_focus();
    loaded
}

#[test]
fn the_key_from_one_room_opens_the_door_of_the_other() {
    let mut session = begun(Course::Campaign);
    for (keys, next_room) in [(TO_THE_VAULT, "vault.csv"), (TO_THE_KEY, "vault.csv"), (BACK_TO_THE_HALL, "hall.csv")] {
        play(&mut session, keys);
        assert_eq!((room(&session), session.screen()), (next_room, None), "{keys}");
    }
    play(&mut session, TO_THE_GATE);
    assert_eq!(session.screen(), Some(Screen::Congratulations));
}

#[test]
fn only_the_last_room_files_a_score() {
    let mut session = begun(Course::Campaign);
    let mut standing = Standing::default();
    for (keys, best) in [(TO_THE_VAULT, 0), (TO_THE_KEY, 0), (BACK_TO_THE_HALL, 0), (TO_THE_GATE, 20)] {
        play(&mut session, keys);
        if let Some(change) = session.take_achievements() {
            change(&mut standing);
        }
        assert_eq!(standing.best("hall.csv", false).score, best);
    }
}

#[test]
fn a_room_stays_as_it_was_left_also_across_a_save() {
    let hall = crate::testing::keep().folder().unwrap().join("hall.csv");
    for course in [Course::Campaign, Course::Single(hall)] {
        let mut session = begun(course);
        play(&mut session, &format!("{TO_THE_VAULT} wait {TO_THE_KEY}"));
        session = saved_and_loaded(&session);
        play(&mut session, BACK_TO_THE_HALL);
        session = saved_and_loaded(&session);
        play(&mut session, "left*60");
        assert_eq!((room(&session), score(&session)), ("hall.csv", 20), "its shard does not score again");
        play(&mut session, "right*58");
        let world = session.timeline().world();
        assert_eq!(
            (room(&session), world.vanished().len()),
            ("vault.csv", 3),
            "the shard, the key and the bars are gone"
        );
    }
}

#[test]
fn health_goes_through_an_exit() {
    let mut session = begun(Course::Campaign);
    session.poke(crate::sim::Poke::Entity(crate::sim::EntityId(0), crate::sim::Change::Health(1)));
    play(&mut session, TO_THE_VAULT);
    assert_eq!((room(&session), session.timeline().world().players()[0].health), ("vault.csv", 1));
}

#[test]
fn a_new_try_begins_at_the_save_point_in_its_room() {
    let mut session = begun(Course::Campaign);
    play(&mut session, &format!("{TO_THE_VAULT} wait right*84 down*35 up*35 {TO_THE_KEY}"));
    session.restart_level();
    let world = session.timeline().world();
    assert_eq!((room(&session), world.players()[0].at.rounded().y), ("vault.csv", 537));
    assert_eq!(world.state().carried.held_items(session.timeline().game()).count(), 0);
    assert!(world.is_switched_on(crate::sim::EntityId(2)));
}

#[test]
fn a_new_try_with_no_save_point_begins_in_the_first_room() {
    let mut session = begun(Course::Campaign);
    play(&mut session, TO_THE_VAULT);
    session.restart_level();
    assert_eq!((room(&session), score(&session)), ("hall.csv", 0));
}

#[test]
fn rewinding_takes_a_switch_back() {
    let mut session = begun(Course::Campaign);
    play(&mut session, &format!("{TO_THE_VAULT} wait right*60"));
    assert_eq!(session.timeline().world().vanished().len(), 1);
    session.go_to(Tick(10));
    assert_eq!(session.timeline().world().vanished().len(), 0);
}

#[test]
fn a_game_that_has_only_been_put_at_its_save_point_has_nothing_to_lose() {
    let mut session = begun(Course::Campaign);
    play(&mut session, &format!("{TO_THE_VAULT} wait right*84 down*35 up*35"));
    let mut standing = Standing::default();
    session.take_achievements().unwrap()(&mut standing);
    let mut later = Session::of_levels(playlist(Course::Campaign), 0).with_standing(&standing).at_save_point();
    assert_eq!((room(&later), later.is_begun()), ("vault.csv", false));
    later.press(&[Control::Start], false);
    play(&mut later, "left");
    assert!(later.is_begun());
}
