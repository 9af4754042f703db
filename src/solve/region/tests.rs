//! What is proved, in what words, and what must never be.

use crate::solve::Verdict;
use crate::solve::tests::across;
use crate::solve::trials::Trial;

#[track_caller]
fn proof(level: &Trial) -> String {
    match level.verdict() {
        Verdict::Unwinnable(reason) => reason.to_string(),
        other => panic!("{other}"),
    }
}

#[test]
fn a_pit_is_measured_against_her_longest_jump_and_she_is_walked_to_its_edge() {
    let level = across(384, "");
    assert_eq!(proof(&level), "the gap at (384, 600) is 384 px, and Fae's longest jump is 251");
    let furthest = level.verdict().reason().unwrap().furthest.clone().unwrap();
    assert!(furthest.route.centres.last().unwrap().rounded().x > 300);
}

#[test]
fn the_longest_jump_that_is_stated_can_be_made_and_a_longer_one_cannot() {
    across(251, "").win();
    assert!(proof(&across(252, "")).contains("252 px"));
}

#[test]
fn a_cliff_is_measured_against_her_highest_jump() {
    let rows =
        "Fae,20,541 Slab,0,600 Slab,192,600 Pillar,384,408 Slab,432,408 Gate,560,330 TopLeft,0,0 BottomRight,580,768";
    assert_eq!(
        proof(&Trial::from_the_side(rows)),
        "the ledge at (384, 408) is 192 px up, and Fae's highest jump is 153"
    );
}

#[test]
fn a_buried_gate_is_named() {
    assert_eq!(proof(&across(0, "Slab,600,504")), "the gate at (684, 520) is buried in Slab");
}

#[test]
fn a_key_behind_its_own_door_is_named_in_both_views() {
    assert_eq!(proof(&across(0, "Door,400,120 Key,500,560")), "the Key is behind its own Door at (400, 120)");
    let from_above = Trial::from_above("Fae,0,40 Door,200,0 Key,300,40 Gate,400,40 TopLeft,0,0 BottomRight,400,80");
    assert_eq!(proof(&from_above), "the Key is behind its own Door at (200, 0)");
}

#[test]
fn depths_cannot_be_won_without_any_one_of_its_items() {
    let Trial { game, text, .. } = Trial::shipped("depths", "depths/world.csv");
    for (item, words) in [
        ("Key", "needs the Key, and the level has none"),
        ("Ember", "needs the Ember"),
        ("Wings", "the Key, which is out of reach"),
    ] {
        let without: String = text.split_inclusive('\n').filter(|row| !row.starts_with(item)).collect();
        let proof = proof(&Trial::of(game.clone(), without));
        assert!(proof.contains(words), "{proof}");
    }
}

#[test]
fn a_bounce_off_a_bat_crosses_what_no_jump_does() {
    assert!(proof(&across(340, "")).contains("gap"));
    across(340, "Bat,540,590").win();
}

#[test]
fn spikes_that_can_only_be_crossed_by_being_hurt_are_crossed() {
    let spikes: String = (0..8).map(|rank| format!("Spikes,{},576 ", 200 + rank * 48)).collect();
    let win = across(0, &format!("{spikes} Slab,200,420 Slab,392,420 Pillar,200,228")).win();
    assert!(win.route.damage > 0 && win.route.deaths.is_empty());
}

#[test]
fn a_wall_that_a_switch_moves_is_never_part_of_a_proof() {
    let rows = "Fae,0,0 Slider,200,0,dy=200,name=way Gate,400,0 TopLeft,0,0 BottomRight,400,0";
    Trial::from_above(&format!("{rows} Lever,100,0,to=way")).win();
    assert!(matches!(Trial::from_above(&format!("{rows} Lever,300,0,to=way")).verdict(), Verdict::Unknown(_)));
}

#[test]
fn a_walker_that_could_step_onto_a_far_lift_is_no_bridge_over_a_pit() {
    let rows = "Fae,20,613 Slab,0,672 Slab,576,672 Lift,780,672,dx=200 Slab,1104,672 Crawler,1200,636 Gate,1220,574";
    let trial = Trial::from_the_side(&format!("{rows} TopLeft,0,0 BottomRight,1260,768"));
    assert_eq!(proof(&trial), "the gap at (192, 672) is 384 px, and Fae's longest jump is 251");
}
