//! Nobody ends up inside a floor, and old recordings keep the rules that they were made with.

use std::sync::Arc;

use crate::content::sheet::Sheet;
use crate::content::{Game, definition};
use crate::geom::{Pixel, Tick};
use crate::progress::Progress;
use crate::sim::{Outcome, Script, Seed};
use crate::store::Package;
use crate::timeline::{Recording, Start, Take, Timeline};

fn game(name: &str, changes: &[(&str, &str)]) -> Arc<Game> {
    let package = Package::open(name.as_ref()).unwrap();
    let mut text = package.definition.to_string();
    for (from, to) in changes {
        assert!(text.contains(from), "{from}");
        text = text.replacen(from, to, 1);
    }
    let mut game = definition::read(&text).unwrap();
    game.side_view.as_mut().unwrap().endless = package.game.endless().cloned();
    game.into()
}

fn escape_with_fae(size: &str) -> Arc<Game> {
    game("escape", &[("[40, 59]", size)])
}

fn start(game: Arc<Game>, rows: &str) -> Start {
    let text = format!("{rows} Gate,2900,0 TopLeft,0,0 BottomRight,3000,768").replace(' ', "\n");
    Start::new(game.clone(), "test".into(), &Sheet::from_text(&text, &game).unwrap(), Seed(0)).unwrap()
}

fn play(run: &mut Timeline, keys: &str) {
    run.play_script(&Script::parse_recorded(keys).unwrap());
}

fn fae(run: &Timeline) -> Pixel {
    run.world().player().unwrap().at.rounded()
}

#[test]
fn a_change_of_size_leaves_her_standing_on_whatever_she_stood_on() {
    for floor in ["Slab,0,600", "Ledge,0,600", "Lift,0,600"] {
        for (size, top) in [("[40, 60]", 540), ("[40, 300]", 300), ("[90, 10]", 590)] {
            let mut run = Timeline::new(start(game("escape", &[]), &format!("Fae,10,541 {floor}")));
            play(&mut run, "wait*5");
            run.tune(escape_with_fae(size));
            play(&mut run, "wait*90");
            assert_eq!(fae(&run), Pixel::new(10, top), "{size} on {floor}");
        }
    }
}

#[test]
fn she_stays_on_an_edge_when_narrowed_and_out_of_a_wall_when_widened() {
    let tuned = |rows: &str, size| {
        let mut run = Timeline::new(start(game("escape", &[]), rows));
        play(&mut run, "wait*5");
        run.tune(escape_with_fae(size));
        play(&mut run, "wait*30");
        fae(&run)
    };
    assert_eq!(tuned("Fae,65,541 Slab,100,600", "[20, 59]"), Pixel::new(85, 541));
    assert_eq!(tuned("Fae,60,541 Slab,0,600 Pillar,100,408", "[50, 59]"), Pixel::new(50, 541));
}

#[test]
fn enemies_keep_their_footing_too() {
    let mut run = Timeline::new(start(game("escape", &[]), "Fae,0,541 Slab,0,600 Crawler,400,564 Slab,350,600"));
    play(&mut run, "wait*5");
    run.tune(game("escape", &[("[52, 36]", "[52, 50]")]));
    play(&mut run, "wait*90");
    assert_eq!(run.world().enemies()[0].at.rounded().y, 550);
}

#[test]
fn a_level_made_for_a_shorter_player_holds_her_at_its_start_and_after_a_death() {
    let mut run = Timeline::new(start(escape_with_fae("[40, 60]"), "Fae,10,541 Slab,0,600"));
    play(&mut run, "wait*30");
    assert_eq!(fae(&run), Pixel::new(10, 540));
    play(&mut run, "right*70 wait*200");
    assert_eq!((fae(&run), run.world().state().carried.lives), (Pixel::new(10, 540), 2));
}

#[test]
fn old_ticks_keep_the_first_edition_and_new_ones_in_the_same_run_have_the_second() {
    let keys = Script::parse_recorded("wait*10").unwrap();
    let fall = Take { first_edition_until: Tick(10), ..keys.clone().into() };
    let sunk = start(escape_with_fae("[40, 60]"), "Fae,10,541 Slab,0,600");
    assert!(fae(&Timeline::of_take(sunk, &fall, &Progress::default()).unwrap()).y > 570);

    let standing = start(game("escape", &[]), "Fae,10,541 Slab,0,600");
    let mut run = Timeline::of_take(standing, &fall, &Progress::default()).unwrap();
    run.tune(escape_with_fae("[40, 60]"));
    play(&mut run, "wait*60");
    assert_eq!((fae(&run).y, run.take().first_edition_until), (540, Tick(9)));
    let again = Recording::from_bytes(&Recording::of(&run).to_bytes()).unwrap();
    assert_eq!((again.verify(|_| {}).1, &again.take), (None, run.take()));
}

#[test]
fn an_endless_tunnel_has_its_chunks_for_every_life() {
    let package = Package::open("dash".as_ref()).unwrap();
    let sheet = package.read_level(&package.campaign("/nowhere".as_ref())[0]).unwrap();
    let game = game("dash", &[("lives = 1", "lives = 2")]);
    let mut run = Timeline::new(Start::new(game, "start".into(), &sheet, Seed(0)).unwrap());
    // With no key she meets the first thing on the floor.
    while run.world().state().carried.lives == 2 {
        play(&mut run, "wait");
    }
    let died_at = fae(&run).x;
    play(&mut run, "wait*100");
    let nearest = run.world().things().iter().map(|thing| thing.at.rounded().x).min().unwrap();
    assert!(fae(&run).x < died_at && nearest < died_at + 200, "{nearest} is the first thing; she died at {died_at}");
    play(&mut run, "wait*3000");
    assert_eq!(run.world().outcome(), Outcome::Lost);
}

#[test]
fn many_lifts_hold_their_walkers_and_a_shot_finds_the_first_of_many_enemies() {
    let on_lifts: String =
        (0..30).map(|rank| format!("Lift,600,{0} Crawler,630,{1} ", rank * 70 - 700, rank * 70 - 736)).collect();
    let mut run = Timeline::new(start(game("escape", &[]), &format!("Fae,10,541 Slab,0,600 {on_lifts}")));
    let heights = |run: &Timeline| run.world().enemies().iter().map(|enemy| enemy.at.y).take(20).collect::<Vec<_>>();
    let before = heights(&run);
    play(&mut run, "wait*120");
    assert_eq!(heights(&run), before);

    let pile = "Bat,300,550 ".repeat(40);
    let mut run = Timeline::new(start(game("escape", &[]), &format!("Fae,10,541 Ember,10,541 Slab,0,600 {pile}")));
    play(&mut run, "wait attack wait*40");
    assert_eq!((run.world().enemies().len(), run.world().enemies()[0].id.0), (39, 4));
}
