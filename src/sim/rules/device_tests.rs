//! What crumbles, pursues, spins, flies and is picked up, in both views.

use super::tests::{at, built_in, fae, play, played_in};
use crate::geom::{Length, Tick};
use crate::profile::Belongings;
use crate::progress::Progress;
use crate::sim::{Event, Outcome, Why, beads};
use crate::store::Package;
use crate::testing::{changed, keep};
use crate::timeline::{Recording, Timeline};

/// Its top is at y = 600, and Fae stands on it at y = 541.
const FLOOR: &str = "Slab,0,600 Slab,192,600 Slab,384,600 Slab,576,600 Slab,768,600 Gate,900,0";
const CAVE: &str = "Floor,0,600 Floor,192,600 Floor,384,600 Floor,576,600 Floor,768,600 Gate,900,0";
const TUNNEL: &str = "Fae,0,640 TopLeft,0,56 BottomRight,9000,640";

/// The Keep, with one more kind.
pub(super) fn keep_with(parts: &str) -> Package {
    let kind =
        format!("[[kind]]\nname = \"New\"\nsize = [48, 48]\npicture = \"block\"\n{parts}\n\n[[kind]]\nname = \"Rug\"");
    changed(&keep(), &[("[[kind]]\nname = \"Rug\"", &kind)])
}

fn in_game(name: &str, rows: &str, keys: &str) -> Timeline {
    let run = played_in(&built_in(name, &[]), rows, keys);
    let stored = Recording::from_bytes(&Recording::of(&run).to_bytes()).unwrap();
    assert_eq!(stored.open(&Progress::default()).unwrap().1, None, "it replays");
    run
}

pub(super) fn ticks_of(run: &Timeline, is_it: fn(&Event) -> bool) -> Vec<u32> {
    run.happenings().iter().filter(|(_, event)| is_it(event)).map(|(tick, _)| tick.0).collect()
}

#[test]
fn a_ledge_crumbles_a_while_after_it_is_stood_on_and_comes_back() {
    let mut run = in_game("escape", &format!("Fae,100,441 Crumbler,80,500 {FLOOR}"), "wait*41");
    assert_eq!(at(fae(&run)), (100, 441));
    play(&mut run, "wait*151");
    assert_eq!((ticks_of(&run, |event| matches!(event, Event::Crumbled(..))), at(fae(&run))), (vec![42], (100, 541)));
    assert_eq!(run.world().vanished().len(), 1);
    play(&mut run, "wait jump ~jump*45");
    assert_eq!(at(fae(&run)), (100, 441));
}

#[test]
fn a_ledge_that_is_only_jumped_into_holds() {
    let run = in_game("escape", &format!("Fae,100,541 Crumbler,80,400 {FLOOR}"), "jump ~jump*120");
    assert!(run.world().vanished().is_empty() && run.world().crumbling().next().is_none());
}

#[test]
fn a_cracked_wall_gives_way_in_both_views_and_does_not_come_back_on_a_player() {
    let side = in_game("escape", &format!("Fae,100,541 CrackedRock,200,504 {FLOOR}"), "right*90");
    assert!(at(fae(&side)).0 > 250);

    let game = keep_with("blocks = \"everyone\"\ncrumbles = { ticks = 10, gone_ticks = 20 }");
    let mut above = played_in(&game, "Fae,100,100 New,140,100", "right*22 wait*100");
    assert_eq!(above.world().vanished().len(), 1);
    play(&mut above, "right*40");
    assert!(above.world().vanished().is_empty() && at(fae(&above)).0 > 250);
}

#[test]
fn a_pursuer_keeps_up_kills_and_drops_back_for_the_next_life() {
    let gap = |run: &Timeline| at(fae(run)).0 - at(run.world().things()[0]).0 - 1040;
    let mut run = in_game("escape", &format!("Fae,100,541 Maw,-1360,0,dx=1500 {FLOOR}"), "right*120");
    assert!((420..=425).contains(&gap(&run)), "{}", gap(&run));
    while fae(&run).health > 0 {
        play(&mut run, "wait");
    }
    play(&mut run, "wait*50");
    assert_eq!((at(fae(&run)).0, gap(&run), run.world().state().carried.lives), (100, 420, 2));
}

#[test]
fn a_pursuer_stops_at_the_end_of_its_path_and_waits_for_its_switch() {
    let maw = in_game("escape", &format!("Fae,800,541 Maw,-1040,0,dx=100 {FLOOR}"), "wait*300");
    assert_eq!(at(maw.world().things()[0]), (-940, 0));
    let rows = format!("Fae,100,541 Flood,0,800,dy=-50,name=up Lever,300,552,to=up {FLOOR}");
    assert_eq!(at(in_game("escape", &rows, "wait*200").world().things()[0]).1, 800);
    assert_eq!(at(in_game("escape", &rows, "right*60 wait*140").world().things()[0]).1, 750);
}

#[test]
fn only_the_beads_of_what_spins_hurt() {
    // The bar is level at first, and its end sweeps down to her within a quarter of a turn.
    let run = in_game("escape", &format!("Fae,224,541 FireBar,100,290 {FLOOR}"), "wait*100");
    let hurt = ticks_of(&run, |event| event.hit().is_some());
    assert!(hurt.len() == 1 && (55..75).contains(&hurt[0]), "{hurt:?}");
}

#[test]
fn beads_go_round_a_circle_within_their_box() {
    let game = built_in("dash", &[]).game;
    let [one_way, other_way] = ["Turner", "BackTurner"].map(|name| &game[game.kind_named(name).unwrap()]);
    let body = crate::geom::Rect::new(Default::default(), one_way.size);
    for tick in (0..260).map(Tick) {
        let [end, mirrored] = [one_way, other_way].map(|kind| beads(kind.spin.unwrap(), body, tick).last().unwrap());
        let out = end.centre() - body.centre();
        assert!(
            (out.length().to_pixels() - 108.0).abs() < 0.3
                && body.expanded(Length::pixels(1)).union(end) == body.expanded(Length::pixels(1))
        );
        assert!((mirrored.centre().y - body.centre().y + out.y).abs() < Length::pixels(1));
    }
}

#[test]
fn a_missile_lines_up_with_a_player_and_then_flies_straight() {
    let rows = format!("{TUNNEL} Missile,1500,200");
    let caught = in_game("dash", &rows, "wait*400");
    assert_eq!(caught.world().outcome(), Outcome::Lost);
    let dodged = in_game("dash", &rows, "wait*135 ~jump*265");
    assert_eq!(dodged.world().outcome(), Outcome::Playing);
    assert!(dodged.world().things().iter().all(|thing| dodged.game()[thing.kind].missile.is_none()));

    let game = keep_with("touch = { hurt = 1 }\nmissile = { speed = 6, range = 300, warning_ticks = 30 }");
    assert_eq!(fae(&played_in(&game, "Fae,400,400 New,330,150,faces=down", "wait*100")).health, 2);
    assert_eq!(fae(&played_in(&game, "Fae,400,400 New,330,150,faces=up", "wait*100")).health, 3);
}

#[test]
fn a_shield_takes_one_blow() {
    let mut run = in_game("dash", &format!("{TUNNEL} Shield,200,645 Zapper,400,529 Zapper,1400,529"), "wait*200");
    assert_eq!(
        (run.world().outcome(), ticks_of(&run, |event| matches!(event, Event::Shielded(_))).len()),
        (Outcome::Playing, 1)
    );
    play(&mut run, "wait*100");
    assert_eq!(run.world().outcome(), Outcome::Lost);
}

#[test]
fn a_magnet_collects_within_its_range_for_its_time_and_distance_is_counted_apart() {
    let rows = format!("{TUNNEL} Magnet,200,645 Shard,600,420 Shard,700,300 Shard,4500,420");
    let run = in_game("dash", &rows, "wait*900");
    let state = run.world().state();
    assert_eq!(state.flown.collected, 1);
    assert_eq!((state.flown.distance, state.carried.score), (at(fae(&run)).0 as u32 / 20, state.flown.distance + 5));
}

#[test]
fn a_ware_is_refused_until_it_can_be_paid_for_and_a_magnet_that_is_an_item_lasts() {
    let rows = |shards: usize| {
        format!("Fae,100,541 {}Lodestone,300,560 Shard,600,430 {CAVE}", "Shard,200,560 ".repeat(shards))
    };
    let poor = in_game("depths", &rows(49), "right*130");
    let is_too_dear =
        |event: &Event| matches!(event, Event::Refused(refusal) if matches!(refusal.why, Why::TooDear { .. }));
    assert_eq!((poor.world().state().carried.score, ticks_of(&poor, is_too_dear).len()), (490, 1));
    assert_eq!(in_game("depths", &rows(50), "right*130").world().state().carried.score, 10);
}

#[test]
fn growth_is_kept_at_a_save_point_and_is_not_there_to_take_twice() {
    let run =
        in_game("depths", &format!("Fae,100,541 Vessel,200,550 Shrine,400,504 Spikes,600,576 {CAVE}"), "right*125");
    let log: Vec<String> = run.journal().iter().filter_map(|(_, event)| event.log_line(run.game())).collect();
    assert_eq!(log, ["Spikes inflicts 1 damage points on Fae. Fae's current health: 5/6"]);

    let kept = Belongings::at_save_point(None, run.world(), run.start(), run.game()).unwrap();
    let kept: Belongings = serde_json::from_str(&serde_json::to_string(&kept).unwrap()).unwrap();
    let mut again = Timeline::new(kept.brought_into(run.start().clone()).0);
    play(&mut again, "left*80");
    assert_eq!((fae(&again).health, fae(&again).full_health(again.game())), (6, 6));
}

#[test]
fn a_glide_needs_its_item_and_the_key() {
    let fallen = |rows: &str, keys| at(fae(&in_game("depths", &format!("Fae,100,0 {rows} {CAVE}"), keys))).1;
    assert_eq!(fallen("Cape,100,0", "~jump*100"), 198);
    assert_eq!([fallen("", "~jump*100"), fallen("Cape,100,0", "wait*100")], [541, 541]);
}

#[test]
fn an_item_that_is_far_down_the_list_of_kinds_is_told_from_an_early_one() {
    let filler: String = (0..110)
        .map(|number| format!("[[kind]]\nname = \"K{number}\"\nsize = [9, 9]\npicture = \"key\"\nitem = \"\"\n\n"))
        .collect();
    let game = changed(&keep(), &[("[[kind]]\nname = \"Rug\"", &format!("{filler}[[kind]]\nname = \"Rug\""))]);
    let run = played_in(&game, "Fae,100,100 K50,120,120 K109,120,120", "wait");
    let held: Vec<&str> = run.world().state().carried.held_items(run.game()).map(|kind| kind.name.as_str()).collect();
    assert_eq!(held, ["K50", "K109"]);
}
