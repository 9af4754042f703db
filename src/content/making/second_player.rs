//! Gives a game a second player, with keys for two on one keyboard.

use serde_json::{Map, json};

use super::{Change, Path};
use crate::content::{Action, Game};

impl Change {
    pub fn adding_second_player(game: &Game) -> Self {
        let mut first = Map::new();
        let mut second = Map::new();
        // The key that joins is the second player's attack, so they have it in any game.
        second.insert(Action::Attack.name().into(), "F".into());
        for action in game.actions() {
            let (firsts_key, seconds_key) = keys_for_two(action, game);
            first.insert(action.name().into(), firsts_key.into());
            second.extend(seconds_key.map(|key| (action.name().into(), key.into())));
        }
        let co_op = json!({ "name": "Two", "pictures": {}, "first": first, "second": second });
        Self::named("Add a second player").setting(Path::of("co_op"), co_op)
    }

    pub fn removing_second_player() -> Self {
        Self::named("Remove the second player").removing(Path::of("co_op"))
    }
}

fn keys_for_two(action: Action, game: &Game) -> (&'static str, Option<&'static str>) {
    match action {
        Action::Left => ("ArrowLeft", Some("A")),
        Action::Right => ("ArrowRight", Some("D")),
        Action::Down => ("ArrowDown", Some("S")),
        // In a side view Up only talks, which the second player does not.
        Action::Up if game.has_key_for(Action::Jump) => ("Slash", None),
        Action::Up | Action::Jump => ("ArrowUp", Some("W")),
        Action::Attack => ("Enter", Some("F")),
        Action::Talk => ("Period", None),
        Action::Faster => ("L", None),
        Action::Slower => ("K", None),
    }
}
