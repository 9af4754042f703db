//! Inputs that once broke a parser, or the code behind it.

use super::targets;
use crate::content::{Language, definition};
use crate::profile::{Pane, Settings};

const ESCAPE: &str = include_str!("../../tests/samples/v1-escape.toml");

fn with_bounds(top_left: &str, bottom_right: &str) -> String {
    ESCAPE.replace("top_left = [0, 0]", &format!("top_left = {top_left}")).replace("[984, 768]", bottom_right)
}

#[test]
fn a_games_bounds_are_refused_inside_out_and_make_playable_templates_at_the_limit() {
    let problem = definition::read(&with_bounds("[9, 0]", "[8, 0]"));
    assert!(problem.unwrap_err()[0].cause.contains("inside out"));
    for corner in ["[10000000, 10000000]", "[-10000000, -10000000]"] {
        assert!(targets::game(with_bounds(corner, corner).as_bytes()));
    }
}

#[test]
fn a_share_beyond_an_f32_is_brought_within_reach_and_can_be_written_again() {
    let text = include_str!("../../tests/samples/v1-settings.json").replace("0.75", "1e308");
    let layout = Settings::from_bytes(text.as_bytes()).unwrap().play_layout.unwrap();
    assert!(matches!(layout.docked, Pane::Beside { share: 0.98, .. }) && targets::settings(text.as_bytes()));
}

#[test]
fn a_save_of_the_last_possible_level_has_a_name() {
    let save = String::from_utf8(targets::small_saves().remove(0)).unwrap();
    assert!(targets::save(save.replacen("\"level\":1,", &format!("\"level\":{},", usize::MAX), 1).as_bytes()));
}

#[test]
fn endless_brackets_in_a_language_do_not_overflow_the_stack() {
    for opening in ["{", "{ F(", "{ $x ->\n *[a] "] {
        let problem = Language::new("en").add(&format!("\nmenu-quit = {}", opening.repeat(100_000))).unwrap_err();
        assert!(problem.cause.contains("nested too deeply") && problem.line >= Some(2));
    }
}
