//! Wins, dead ends, tight jumps, endless games and difficulty, in games that the lattice does not know.

use std::fmt::Write;

use super::trials::{Tally, Trial, plain_level, rivals};
use super::*;
use crate::content::advice;
use crate::content::sheet::Sheet;
use crate::geom::Tick;
use crate::profile::Found;
use crate::store::{Package, read_recording};
use crate::testing::{changed, level_text, number_from_environment};

impl Trial {
    pub(super) fn verdict(&self) -> Verdict {
        solve(&self.world, &self.game, &Progress::default()).unwrap()
    }

    #[track_caller]
    pub(super) fn win(&self) -> Win {
        match self.verdict() {
            Verdict::Winnable(win) => win,
            other => panic!("{other}"),
        }
    }

    fn survey(&self) -> Survey {
        Survey::of(&self.world, self.verdict().win(), &self.game, &Progress::default()).unwrap()
    }

    pub(super) fn shipped(game: &str, file: &str) -> Self {
        let game = Game::clone(&Package::open(game.as_ref()).unwrap().game);
        Self::of(game, std::fs::read_to_string(format!("levels/{file}")).unwrap())
    }
}

/// Two floors with their tops at 600, from 0 to 384 and from `gap` beyond that, with the gate on the second.
pub(super) fn across(gap: i32, more: &str) -> Trial {
    let far = 384 + gap;
    let floors = format!("Slab,0,600 Slab,192,600 Slab,{far},600 Slab,{},600", far + 192);
    let rest = format!("Gate,{},520 TopLeft,0,0 BottomRight,{},768", far + 300, far + 340);
    Trial::from_the_side(&format!("Fae,20,541 {floors} {more} {rest}"))
}

/// A well that is 96 px wide and 288 deep, between the two floors.
const WELL: &str = "Pillar,336,696 Pillar,480,696 Slab,336,888";

fn with_a_well(more: &str) -> Trial {
    let shallow = across(96, &format!("{WELL} {more}"));
    Trial::of(shallow.game, shallow.text.replace(",768", ",1000"))
}

#[test]
fn the_level_of_each_sample_is_won_with_no_death_and_as_quickly_as_its_recording() {
    for sample in ["escape-1", "escape-2", "escape-3", "depths"] {
        let recording = read_recording(format!("tests/samples/{sample}.sdrec").as_ref()).unwrap();
        let win = Trial::of((*recording.start.game).clone(), recording.start.text.to_string()).win();
        let (recorded, _) = recording.verify(|_| {});
        assert!(win.route.end <= recorded.tick() && win.route.deaths.is_empty(), "{sample}: {}", win.route);
    }
}

#[test]
fn each_shipped_level_is_won_within_its_par_and_has_a_secret_and_no_dead_end_or_tight_jump() {
    let of_escape = (1..=8).map(|number| ("escape", format!("escape/{number}.csv")));
    let of_depths = ["world", "grove", "forge"].map(|region| ("depths", format!("depths/{region}.csv")));
    for (game, file) in of_escape.chain(of_depths) {
        let Trial { game, text, world } = Trial::shipped(game, &file);
        let level = Sheet::from_text(&text, &game).unwrap().read(&game).level;
        let win = solve(&world, &game, &Progress::default()).unwrap().win().expect(&file).clone();
        assert!(win.route.deaths.is_empty(), "{file}: {}", win.route);
        assert_eq!(rivals::after(&world, &win.keys, &game).outcome(), Outcome::Won);
        assert!(level.properties.par.is_none_or(|par| win.route.end.0 < par.0), "{file}");
        assert_eq!(Found::all_in(&level, &game).secrets, 1, "{file}");

        let survey = Survey::of(&world, Some(&win), &game, &Progress::default()).unwrap();
        assert!(survey.dead_ends.is_empty(), "{file}");
        assert_eq!((survey.unreachable_pick_ups, survey.tight_jumps), (vec![], vec![]), "{file}");
    }
}

#[test]
fn depths_is_won_from_its_start_through_all_three_regions() {
    let package = crate::store::Package::open("depths".as_ref()).unwrap();
    let review = crate::review::Review { package, working_folder: "/nowhere".into(), edited: None, seed: Seed(0) };
    let tours = review.tours(&Progress::default()).unwrap();
    assert!(matches!(&tours[0].tour, Tour::Won(way) if way.len() == 2), "{:?}", tours[0].tour);
}

/// `TRIALS=1000` is the full set.
#[test]
fn on_random_levels_no_claim_is_disproved_and_what_the_rivals_win_is_won() {
    let first = number_from_environment("FIRST_TRIAL", 0);
    let tally = Tally::of(first..first + number_from_environment("TRIALS", 42));
    println!("{tally}");
    assert_eq!(tally.disproved, Vec::<String>::new());
    assert!(tally.missed.len() * 100 <= tally.won_by_rivals, "{tally}");
    assert!(tally.won_by_rivals > tally.levels / 3 && tally.proved > tally.levels / 6, "{tally}");
}

#[test]
fn a_long_plain_level_is_run_through_with_hardly_a_pause() {
    let win = Trial::of(across(0, "").game, plain_level(Seed(0))).win();
    // At full speed its 9,444 px take 2,099 ticks.
    assert!(win.route.end < Tick(2300) && win.route.damage == 0, "{}", win.route);
}

#[test]
fn a_slow_lift_is_waited_for() {
    let win = across(900, "Lift,1160,600,dx=-770,speed=0.25").win();
    assert!(win.route.end > Tick(4000) && win.route.deaths.is_empty(), "{}", win.route);
}

#[test]
fn a_spring_reaches_a_high_gate() {
    Trial::from_the_side(
        "Fae,20,541 Slab,0,600 Slab,192,600 Spring,300,572 Gate,300,220 TopLeft,0,0 BottomRight,340,768",
    )
    .win();
}

#[test]
fn a_key_is_fetched_from_the_wrong_side_of_the_start() {
    let rows = "Fae,400,541 Slab,0,600 Slab,192,600 Slab,384,600 Key,530,560 Door,200,120 Gate,20,520";
    let level = Trial::from_the_side(&format!("{rows} TopLeft,0,0 BottomRight,530,768"));
    assert!(level.win().keys.to_string().starts_with("right"));
}

#[test]
fn from_above_a_lever_a_key_and_a_shot_are_used_in_turn() {
    let rows = "Fae,200,40 Lever,0,50,to=bars Bars,300,0,name=bars Key,380,0 Door,480,0 Ember,560,100 Bramble,680,0";
    Trial::from_above(&format!("{rows} Gate,800,40 TopLeft,0,0 BottomRight,800,80")).win();
}

#[test]
fn an_exit_within_the_level_is_taken_and_one_to_another_level_wins() {
    let stairs = "Stairs,200,536,name=here,to=there Stairs,1400,536,name=there,to=here";
    assert!(across(1000, stairs).win().route.to_string().starts_with("won in"));
    let leaving = across(1000, "Stairs,200,536,to=levels/escape/2.csv").win();
    assert!(leaving.route.to_string().starts_with("left by an exit"), "{}", leaving.route);
}

#[test]
fn a_way_round_is_preferred_to_damage() {
    assert_eq!(across(0, "Spikes,300,576 Spikes,348,576 Crawler,600,564").win().route.damage, 0);
}

#[test]
fn a_route_that_still_wins_is_kept_and_one_that_does_not_is_mended() {
    let last = across(100, "").win();
    let again = |level: Trial| solve_after(Some(&last), &level.world, &level.game, &Progress::default()).unwrap();
    assert_eq!(again(across(100, "Shard,0,0")).win().unwrap().keys, last.keys);
    assert_ne!(again(across(200, "")).win().unwrap().keys, last.keys);
}

#[test]
fn a_well_is_a_dead_end_and_its_keys_lead_into_it() {
    let level = with_a_well("");
    let [end] = &level.survey().dead_ends[..] else { panic!("one well, one dead end") };
    let stuck = rivals::after(&level.world, &end.trip.keys, &level.game);
    assert_eq!(stuck.players()[0].at, end.at);
    assert_eq!(end.at.rounded().y, 888 - 59);
}

#[test]
fn a_well_with_a_way_out_or_a_way_to_die_is_no_dead_end() {
    for more in ["Spring,400,860", "Spikes,400,864", "Ledge,360,750", "Wings,400,840"] {
        assert_eq!(with_a_well(more).survey().dead_ends, [], "{more}");
    }
}

#[test]
fn a_pick_up_above_any_jump_is_out_of_reach() {
    let survey = across(100, "Shard,100,400 Shard,200,200 Ledge,0,100").survey();
    let places: Vec<_> = survey.unreachable_pick_ups.iter().map(|(_, place)| place.min.rounded().y).collect();
    assert_eq!(places, [200]);
    assert!(!survey.unreachable_ground.is_empty());
    assert!(survey.unreachable_ground.iter().all(|strip| strip.max.rounded().y == 100));
}

#[test]
fn only_a_jump_at_the_limit_is_tight() {
    assert_eq!(across(150, "").survey().tight_jumps, []);
    let [tight] = across(246, "").survey().tight_jumps[..] else { panic!("one gap, one jump") };
    assert!(tight.leeway < 4 && (380..460).contains(&tight.at.rounded().x), "{tight:?}");
}

#[test]
fn the_erring_bot_dies_more_at_a_wider_gap_and_its_deaths_are_mapped_there() {
    let deaths = [0, 200].map(|gap| {
        let Trial { game, text, .. } = across(gap, "");
        let level = Sheet::from_text(&text, &game).unwrap().read(&game).level;
        let difficulty = Difficulty::measure(&level, &game, &Seed(0).onwards(60), &Progress::default()).unwrap();
        assert!(difficulty.win_rate() > 0.9);
        let heat = difficulty.heat();
        assert!(heat.iter().all(|heat| (330..620).contains(&heat.square.min.rounded().x)), "{heat:?}");
        heat.iter().map(|heat| heat.deaths).sum::<u32>()
    });
    assert!(deaths[0] == 0 && deaths[1] > 0, "{deaths:?}");
}

#[test]
fn advice_names_a_beacon_over_a_pit_a_lift_with_no_path_and_a_copy() {
    let Trial { game, text, .. } = across(100, "Beacon,100,504 Beacon,414,504 Lift,0,300 Lift,0,200,dx=9 Slab,0,600");
    let level = Sheet::from_text(&text, &game).unwrap().read(&game).level;
    assert_eq!(advice(&level, &game).iter().map(|problem| problem.line).collect::<Vec<_>>(), [7, 8, 10].map(Some));
}

/// Dash, with these in place of its first chunks and no others.
fn dash_of(chunks: &[&str], changes: &[(&str, &str)]) -> (Game, Level) {
    let package = changed(&Package::open("dash".as_ref()).unwrap(), changes);
    let mut game = Game::clone(&package.game);
    let read = |rows: &str, game: &Game| Sheet::from_text(&level_text(rows), game).unwrap().read(game).level;
    game.side_view.as_mut().unwrap().endless.as_mut().unwrap().pieces.clear();
    for chunk in chunks {
        game.add_piece(&read(chunk, &game));
    }
    let runway = read("Fae,0,640 TopLeft,0,0 BottomRight,0,640", &game);
    (game, runway)
}

/// A chunk that is 40 px long, with a column of zappers whose tops are at these heights.
fn zappers(tops: &[i32]) -> String {
    let mut rows = String::from("TopLeft,0,0 BottomRight,40,640");
    for top in tops {
        write!(rows, " Zapper,0,{top}").unwrap();
    }
    rows
}

#[test]
fn dash_is_survived_for_two_minutes() {
    let level = Trial::shipped("dash", "dash/start.csv");
    let after = rivals::after(&level.world, &level.win().keys, &level.game);
    assert_eq!((after.tick(), after.outcome()), (Tick(7200), Outcome::Playing));
}

#[test]
fn a_wall_of_zappers_is_proved_to_end_every_flight() {
    let (game, runway) = dash_of(&[&zappers(&[0, 170, 340, 510, 600])], &[]);
    let verdict = solve(&World::new(&runway, &game, Seed(0)), &game, &Progress::default()).unwrap();
    assert!(
        matches!(&verdict, Verdict::Unwinnable(reason) if reason.to_string().contains("nobody gets past the Zapper")),
        "{verdict}"
    );
}

#[test]
fn chunks_whose_openings_are_too_far_apart_clash() {
    let low = zappers(&[0, 170, 340]);
    let high = zappers(&[200, 370, 540]);
    let clashing = |chunks: &[&str]| {
        let (game, runway) = dash_of(chunks, &[("\ngap =", "\ngap = 100\n#")]);
        clashes(&runway, "start.csv", &game, &Progress::default()).unwrap().len()
    };
    assert_eq!([clashing(&[&low, &low]), clashing(&[&low, &high])], [0, 2]);
}

#[test]
fn a_flat_floor_is_walked_with_no_jump() {
    for start in [0, 20, 64] {
        let floor = "Slab,0,672 Slab,192,672 Slab,384,672 Gate,480,574 TopLeft,0,0 BottomRight,530,768";
        let keys = Trial::from_the_side(&format!("Fae,{start},613 {floor}")).win().keys.to_string();
        assert!(!keys.contains("jump"), "{keys}");
    }
}
