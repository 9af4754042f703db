//! Key scripts, read and written.

use super::{Controls, Script};
use crate::content::Action;
use crate::geom::Tick;
use crate::testing::GAME;

fn script(keys: &str) -> Script {
    Script::parse(keys, &GAME).unwrap()
}

#[test]
fn a_script_prints_in_its_shortest_form_which_parses_back() {
    for (text, printed, ticks) in [
        ("", "", 0),
        ("right*40 attack left+attack*10 wait*180", "right*40 attack left+attack*10 wait*180", 231),
        ("\u{FEFF} UP\tup*2\r\n Attack+Left*1 down*0 wait+slower", "up*3 left+attack slower", 5),
        ("faster ~faster*5 ~up", "faster ~faster*5 up", 7),
    ] {
        let keys = script(text);
        assert_eq!((keys.to_string().as_str(), keys.end()), (printed, Tick(ticks)));
        assert_eq!(script(printed), keys);
        assert_eq!(keys.after(Tick::START).collect::<Script>(), keys);
    }
}

#[test]
fn a_script_gives_the_keys_of_any_tick_and_can_be_cut_anywhere() {
    let none = Controls::default();
    let mut keys = script("up*2 attack*3");
    let up = none.holding(Action::Up);
    let attack = none.pressing(Action::Attack);
    assert_eq!([0, 1, 2, 3, 5, 6].map(|tick| keys.at(Tick(tick))), [none, up, up, attack, attack, none]);
    assert_eq!(keys.after(Tick(1)).collect::<Vec<_>>(), [up, attack, attack, attack]);
    for (end, left) in [(9, "up*2 attack*3"), (3, "up*2 attack"), (2, "up*2"), (0, "")] {
        keys.truncate(Tick(end));
        assert_eq!(keys.to_string(), left);
    }
}

#[test]
fn a_bad_script_names_its_step_and_the_cause() {
    for (step, cause) in [
        ("jump", "`jump` is not a key; the keys are left, right, up, down, attack, faster, slower and wait"),
        ("left+", "`` is not a key"),
        ("*3", "`` is not a key"),
        ("left*", "whole number"),
        ("left*-1", "whole number"),
        ("left*1.5", "whole number"),
        ("left*2*2", "whole number"),
        ("wait*36288000", "at most 36288000 ticks"),
        ("wait*99999999999999999999", "at most 36288000 ticks"),
    ] {
        let message = Script::parse(&format!("up {step} down"), &GAME).unwrap_err().to_string();
        assert!(message.starts_with(&format!("step 2 of the key script, `{step}`")), "{message}");
        assert!(message.contains(cause), "{message}");
    }
}
