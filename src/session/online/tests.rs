//! A host's and a guest's session, on a simulated network.

use std::time::Duration;

use super::OnlineNews;
use crate::content::Action;
use crate::geom::{Pixel, Tick};
use crate::net::simulation::{Faults, GUEST, HOST, Simulation};
use crate::net::{Ending, Happening, Parcel, Role, Secret, Together};
use crate::profile::{Control, Course, Seat, Standing};
use crate::scene::{Item, Moment, Scene, Screen};
use crate::session::{Playlist, Session};
use crate::sim::{Change, EntityId, Poke, Seed};
use crate::store::{GameFiles, Package};
use crate::testing::keep;
use crate::timeline::Recording;

const RIGHT: Control = Control::Act(Seat::Alone, Action::Right);

struct Pair {
    simulation: Simulation,
    secret: Secret,
    host: Session,
    guest: Option<Session>,
    pauses: [bool; 2],
    _levels: tempfile::TempDir,
}

impl Pair {
    /// `levels` take the place of the first game's own.
    fn hosting(package: Package, levels: &[&str]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        std::fs::create_dir(folder.path().join("levels")).unwrap();
        for (index, rows) in levels.iter().enumerate() {
            std::fs::write(folder.path().join(format!("levels/level{index}.csv")), crate::testing::level_text(rows))
                .unwrap();
        }
        let files = GameFiles { package, working_folder: folder.path().into(), seed: Some(Seed(0)) };
        let mut host = Session::of_levels(Playlist::new(Box::new(files), Course::Campaign), 0);
        let faults = Faults { round_trip: Duration::from_millis(150), loss: 0.05, ..Faults::default() };
        let simulation = Simulation::new(faults, 0);
        let secret = Secret::fresh();
        host.host(Together::host(simulation.socket(HOST), secret.clone(), Parcel::default()));
        Self { simulation, secret, host, guest: None, pauses: [false; 2], _levels: folder }
    }

    fn playing(package: Package, levels: &[&str]) -> Self {
        let mut pair = Self::hosting(package, levels);
        pair.join();
        pair.guest().press(&[Control::Start], false);
        pair.until(|pair| pair.guest().timeline.now() > Tick::START);
        pair
    }

    fn in_the_open() -> Self {
        Self::playing(Package::default_game(), &["Fae,0,0 Gate,900,700"])
    }

    fn join(&mut self) {
        self.guest = None;
        let mut together = Together::join(self.simulation.socket(GUEST), HOST, &self.secret);
        loop {
            if !together.is_opening_a_run() {
                self.frames(1);
            }
            match together.listen(None).pop() {
                Some(Happening::Offered(_)) => together.take_seat(),
                Some(Happening::Run(timeline, about)) => {
                    self.guest = Some(Session::of_guest(together, *timeline, &about));
                    return;
                }
                Some(_) => panic!("the guest was not let in"),
                None => {}
            }
            together.speak();
        }
    }

    fn guest(&mut self) -> &mut Session {
        self.guest.as_mut().unwrap()
    }

    fn frames(&mut self, count: u32) {
        for _ in 0..count {
            self.simulation.pass_a_frame();
            self.host.keep_in_touch(self.pauses[0]);
            if !self.host.is_together() {
                self.host.advance(self.simulation.now().as_secs_f64());
            }
            let Some(guest) = &mut self.guest else { continue };
            guest.keep_in_touch(self.pauses[1]);
            while guest.online.as_ref().unwrap().together.is_opening_a_run() {
                guest.keep_in_touch(self.pauses[1]);
            }
        }
    }

    #[track_caller]
    fn until(&mut self, is_so: impl Fn(&mut Self) -> bool) {
        for _ in 0..1500 {
            if is_so(self) {
                return;
            }
            self.frames(1);
        }
        panic!("it never came about");
    }

    #[track_caller]
    fn until_both_show(&mut self, screen: Screen) {
        self.until(|pair| pair.host.screen() == Some(screen) && pair.guest().screen() == Some(screen));
    }

    fn have_the_same_recording(&mut self) -> bool {
        Recording::of(&self.host.timeline).to_bytes() == Recording::of(&self.guest().timeline).to_bytes()
    }
}

fn shown_x(session: &Session, player: usize) -> f64 {
    session.moment().world.players()[player].at.x.to_pixels()
}

#[test]
fn own_keys_show_on_the_third_tick_and_the_others_arrive_later() {
    let mut pair = Pair::in_the_open();
    pair.frames(300);
    pair.guest().press(&[RIGHT], false);
    let tick = pair.guest().moment().world.tick();
    pair.until(|pair| shown_x(pair.guest(), 1) > 0.0);
    assert_eq!(tick.until(pair.guest().moment().world.tick()).0, 3);
    assert_eq!(shown_x(&pair.host, 1), 0.0);

    // The host's picture of the guest sets out from where it was, though the world has jumped.
    pair.until(|pair| shown_x(&pair.host, 1) > 0.0);
    let moment = Moment { blend: 0.0, ..pair.host.moment() };
    let second = &moment.world.players()[1];
    assert!(second.at.x.to_pixels() > 2.0);
    assert_eq!((second.at + moment.lag(second)).x.to_pixels(), 0.0);
    assert_eq!(shown_x(&pair.host, 0), 0.0);
}

#[test]
fn the_campaign_goes_on_together_through_a_win_a_loss_and_a_retry() {
    let deadly = format!("Fae,5,5 Gate,900,700 {}", "Sinkhole,5,5 Sinkhole,150,5 ".repeat(4));
    let mut pair = Pair::playing(Package::default_game(), &["Fae,0,0 Sinkhole,100,10 Gate,200,0", &deadly]);
    pair.guest().press(&[RIGHT], false);
    pair.until_both_show(Screen::LevelComplete);
    assert!(pair.have_the_same_recording());
    for session in [&mut pair.host, pair.guest.as_mut().unwrap()] {
        assert_eq!(session.news.log_lines.len(), 1, "{:?}", session.news.log_lines);
        let mut standing = Standing::default();
        session.take_achievements().unwrap()(&mut standing);
        assert_eq!(standing.best("levels/level0.csv", false).time, Some(session.timeline.now()));
    }

    pair.until_both_show(Screen::FindGate);
    assert_eq!(pair.guest().level().unwrap().index, 1);
    pair.host.press(&[Control::Start], false);
    pair.until_both_show(Screen::GameOver);
    pair.frames(60);
    pair.host.news.log_lines.clear();
    pair.guest().press(&[Control::Start], false);
    pair.until(|pair| !pair.host.news.log_lines.is_empty());
    pair.until_both_show(Screen::GameOver);
    assert!(pair.have_the_same_recording());
}

#[test]
fn both_go_through_an_exit_with_what_they_carry() {
    let mut pair = Pair::playing(keep(), &[]);
    let hall = pair.host.timeline.start().name.clone();
    pair.host.press(&[RIGHT], false);
    pair.until(|pair| pair.guest().timeline.start().name != hall && pair.guest().timeline.now() > Tick::START);
    assert_eq!(pair.guest().timeline.start().name.clone(), pair.host.timeline.start().name);
    assert!(pair.guest().timeline.world().state().carried.score > 0);
    assert_eq!(pair.guest().timeline.world().players().len(), 2);
    assert!(pair.guest().place().is_none() && pair.host.place().is_some());
}

#[test]
fn a_pause_pauses_both_and_says_whose_it_is() {
    let mut pair = Pair::in_the_open();
    for (pauses, signs) in
        [([true, false], [None, Some("online-host-paused")]), ([false, true], [Some("online-guest-paused"), None])]
    {
        pair.pauses = pauses;
        pair.frames(60);
        let ticks = |pair: &mut Pair| [pair.host.moment().world.tick(), pair.guest().moment().world.tick()];
        let stopped = ticks(&mut pair);
        // Longer than a silence that would lose the other side.
        pair.frames(700);
        assert_eq!(ticks(&mut pair), stopped);
        assert_eq!([pair.host.hold_up(), pair.guest().hold_up()], signs);
        pair.pauses = [false; 2];
        pair.until(|pair| pair.host.timeline.now().0 > stopped[0].0 + 30);
    }
}

#[test]
fn the_side_that_is_ahead_waits_until_both_guess_equally_far() {
    let mut pair = Pair::in_the_open();
    let guest = pair.guest.take();
    pair.frames(60);
    pair.guest = guest;
    pair.frames(400);
    let [host, guest] = [pair.host.moment().world.tick().0, pair.guest().moment().world.tick().0];
    assert!(host.abs_diff(guest) <= 2, "{host} and {guest}");
}

#[test]
fn a_host_plays_on_without_a_lost_guest_who_can_join_again() {
    let mut pair = Pair::in_the_open();
    pair.frames(60);
    pair.simulation.cut_for(Duration::from_secs(11));
    pair.frames(60);
    assert_eq!(pair.host.hold_up(), Some("online-waiting-for-guest"));
    assert_eq!(pair.guest().hold_up(), Some("online-waiting-for-host"));
    pair.until(|pair| !pair.host.is_together() && !pair.guest().is_together());
    assert!(matches!(pair.host.news.online.last(), Some(OnlineNews::Ended(Ending::Lost(Role::Guest)))));

    assert!(pair.host.regain_focus());
    pair.host.press(&[RIGHT], false);
    pair.frames(60);
    pair.host.release_keys();
    assert_eq!(pair.host.timeline.world().players().len(), 1);
    let reached = shown_x(&pair.host, 0);
    assert!(reached > 100.0);

    pair.join();
    pair.until(|pair| pair.guest().timeline.world().players().len() == 2);
    assert_eq!(shown_x(pair.guest(), 1), reached);
    assert!(!pair.host.scoring.was_helped);
}

#[test]
fn rewinding_skipping_and_a_local_second_player_are_off() {
    let mut pair = Pair::in_the_open();
    for control in [Control::Rewind, Control::Skip, Control::JOIN] {
        pair.host.press(&[control], false);
        pair.guest().press(&[control], false);
    }
    pair.frames(60);
    assert!(pair.host.timeline.now() > Tick(50) && pair.host.level().unwrap().index == 0);
    assert!(pair.host.timeline.take().keys.after(Tick::START).all(|keys| keys.of_player(1).held().is_empty()));
}

#[test]
fn a_desync_stops_the_game_and_the_hosting() {
    let mut pair = Pair::in_the_open();
    pair.guest().timeline.poke(Poke::Entity(EntityId(0), Change::Position(Pixel::new(300, 300))));
    pair.until(|pair| pair.host.role().is_none() && !pair.guest().is_together());
    assert!(pair.host.waits_for_a_key());
    for session in [&pair.host, pair.guest.as_ref().unwrap()] {
        assert!(matches!(session.news.online.last(), Some(OnlineNews::Ended(Ending::Desync(_)))));
    }
}

#[test]
fn the_score_that_is_shown_waits_for_the_ticks_that_count() {
    let mut pair = Pair::playing(keep(), &[]);
    pair.host.press(&[RIGHT], false);
    pair.until(|pair| pair.host.moment().world.state().carried.score > 0);
    let art = keep().art(None).unwrap();
    let score = pair.host.moment().world.state().carried.score.to_string();
    let shows_it = |pair: &mut Pair| {
        let scene = Scene::of_play(pair.host.moment(), &art, &crate::testing::WORDS);
        scene.items.iter().any(|item| matches!(item, Item::Text(text) if text.text == score))
    };
    assert!(!shows_it(&mut pair));
    pair.until(shows_it);
}

#[test]
fn a_hosts_save_is_for_one_player_and_the_guest_cannot_restart_behind_it() {
    let mut pair = Pair::in_the_open();
    pair.frames(60);
    pair.pauses = [true, false];
    pair.guest().restart_level();
    pair.frames(60);
    let saved = pair.host.timeline_to_save();
    assert!(saved.now() > Tick(40));
    assert_eq!([&*saved, &pair.host.timeline].map(|timeline| timeline.world().players().len()), [1, 2]);
}

#[test]
fn the_guest_comes_along_into_a_save_that_the_host_loads() {
    let mut pair = Pair::playing(keep(), &[]);
    pair.host.press(&[RIGHT], false);
    pair.frames(30);
    pair.host.release_keys();
    let (place, timeline) = (pair.host.place().unwrap(), pair.host.timeline_to_save().into_owned());
    let saved_x = timeline.world().players()[0].at.x.to_pixels();
    pair.frames(30);
    assert!(shown_x(&pair.host, 0) > saved_x);

    let files = GameFiles { package: keep(), working_folder: "/nowhere".into(), seed: Some(Seed(0)) };
    let mut loaded = Session::of_save(Playlist::new(Box::new(files), Course::Campaign), &place, timeline);
    loaded.take_company_of(&mut pair.host);
    pair.host = loaded;
    pair.frames(120);
    assert!(!pair.host.waits_for_a_key() && pair.guest().timeline.now() > Tick(80));
    assert_eq!(shown_x(pair.guest(), 1).round(), saved_x.round());
}

#[test]
fn a_guest_is_told_of_a_level_that_cannot_be_played() {
    let mut pair = Pair::playing(Package::default_game(), &["Fae,0,0 Gate,20,0", "Fae,0,0 Demn,5,5"]);
    pair.host.press(&[RIGHT], false);
    pair.until(|pair| !pair.guest().is_together());
    assert!(matches!(pair.guest().news.online.last(), Some(OnlineNews::Ended(Ending::Unusable(Role::Host, _)))));
    assert!(pair.host.fault().is_some());
}

#[test]
fn a_host_who_stops_at_an_exit_goes_through_it_alone() {
    let mut pair = Pair::playing(keep(), &[]);
    pair.host.press(&[RIGHT], false);
    pair.until(|pair| pair.host.timeline.world().is_over());
    pair.host.stop_hosting();
    pair.host.regain_focus();
    pair.frames(20);
    assert_eq!((&*pair.host.timeline.start().name, pair.host.timeline.world().players().len()), ("vault.csv", 1));
}
