//! The public API, as a program that depends on this crate sees it. Its example is tested in `lib.rs`.

use shadow_dimension::{Outcome, Run};

const DUEL: &str = "Fae,565,440\nDemon,500,400,moves=none\nTree,120,680";

#[test]
fn entities_and_the_log_are_those_of_the_present_tick() {
    let mut run = Run::new("shadow-dimension", DUEL, 0).unwrap();
    run.play("wait right*4").unwrap();
    let listed = |run: &Run| {
        run.entities().into_iter().map(|each| (each.kind, each.line, each.x, each.health)).collect::<Vec<_>>()
    };
    assert_eq!(listed(&run)[0], ("Fae".into(), Some(1), 573.0, Some(90)));
    assert_eq!((&listed(&run)[2], run.log().len()), (&("Tree".into(), Some(3), 120.0, None), 1));
    run.seek(0);
    assert_eq!((listed(&run)[0].3, run.log().len()), (Some(100), 0));
    run.seek(u32::MAX);
    assert_eq!((run.tick(), run.outcome()), (5, Outcome::Playing));
}

#[test]
fn every_refusal_names_its_cause_and_a_bad_script_plays_nothing() {
    let mut run = Run::new("shadow-dimension", DUEL, 0).unwrap();
    run.play("right*4").unwrap();
    let diverging = String::from_utf8(run.to_recording()).unwrap().replace("right*4", "left*4");
    for (error, words) in [
        (Run::new("chess", DUEL, 0).unwrap_err(), "the games are: shadow-dimension"),
        (Run::new("escape", DUEL, 0).unwrap_err(), "line 2: unknown type `Demon`"),
        (Run::from_recording(DUEL.as_bytes()).unwrap_err(), "not a recording"),
        (Run::from_recording(diverging.as_bytes()).unwrap_err(), "diverges from the recording at tick 1"),
        (run.play("up*9 dance").unwrap_err(), "step 2"),
    ] {
        assert!(error.to_string().contains(words), "{error}");
    }
    assert_eq!(run.tick(), 4);
}
