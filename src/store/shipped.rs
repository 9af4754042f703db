//! The games and the templates that the binary holds.

use include_dir::{Dir, include_dir};

use super::resources::{Resources, resources};

#[derive(Debug)]
pub(super) struct Shipped {
    pub name: &'static str,
    pub definition: &'static str,
    pub pictures: Resources,
    /// What its `levels/` stands for.
    pub levels: &'static Dir<'static>,
    /// For a template, what it is and what it teaches.
    pub about: Option<&'static str>,
}

static LEVELS: Dir = include_dir!("$CARGO_MANIFEST_DIR/levels");

pub(super) static GAMES: [Shipped; 4] = [
    Shipped {
        name: "shadow-dimension",
        definition: include_str!("../../res/shadow-dimension/game.toml"),
        pictures: resources!("shadow-dimension", "$CARGO_MANIFEST_DIR/res/shadow-dimension/pictures"),
        levels: &LEVELS,
        about: None,
    },
    Shipped {
        name: "escape",
        definition: include_str!("../../res/escape/game.toml"),
        pictures: resources!("escape", "$CARGO_MANIFEST_DIR/res/escape/pictures"),
        levels: &LEVELS,
        about: None,
    },
    Shipped {
        name: "dash",
        definition: include_str!("../../res/dash/game.toml"),
        pictures: resources!("dash", "$CARGO_MANIFEST_DIR/res/dash/pictures"),
        levels: &LEVELS,
        about: None,
    },
    Shipped {
        name: "depths",
        definition: include_str!("../../res/depths/game.toml"),
        pictures: resources!("depths", "$CARGO_MANIFEST_DIR/res/depths/pictures"),
        levels: &LEVELS,
        about: None,
    },
];

pub(super) static TEMPLATES: [Shipped; 5] = [
    Shipped {
        name: "platformer",
        definition: include_str!("../../res/templates/platformer/game.toml"),
        pictures: resources!("platformer", "$CARGO_MANIFEST_DIR/res/templates/platformer/pictures"),
        levels: &include_dir!("$CARGO_MANIFEST_DIR/res/templates/platformer/levels"),
        about: Some("Run and jump to the gate, past enemies, springs and lifts"),
    },
    Shipped {
        name: "exploration",
        definition: include_str!("../../res/templates/exploration/game.toml"),
        pictures: resources!("exploration", "$CARGO_MANIFEST_DIR/res/templates/exploration/pictures"),
        levels: &include_dir!("$CARGO_MANIFEST_DIR/res/templates/exploration/levels"),
        about: Some("One large cave, which opens up with each item that is found"),
    },
    Shipped {
        name: "adventure",
        definition: include_str!("../../res/templates/adventure/game.toml"),
        pictures: resources!("adventure", "$CARGO_MANIFEST_DIR/res/templates/adventure/pictures"),
        levels: &include_dir!("$CARGO_MANIFEST_DIR/res/templates/adventure/levels"),
        about: Some("Rooms seen from above, with keys, doors and someone to talk to"),
    },
    Shipped {
        name: "runner",
        definition: include_str!("../../res/templates/runner/game.toml"),
        pictures: resources!("runner", "$CARGO_MANIFEST_DIR/res/templates/runner/pictures"),
        levels: &include_dir!("$CARGO_MANIFEST_DIR/res/templates/runner/levels"),
        about: Some("Hold one key to fly through chunks that never end"),
    },
    Shipped {
        name: "flappy",
        definition: include_str!("../../res/templates/flappy/game.toml"),
        pictures: resources!("flappy", "$CARGO_MANIFEST_DIR/res/templates/flappy/pictures"),
        levels: &include_dir!("$CARGO_MANIFEST_DIR/res/templates/flappy/levels"),
        about: Some("Tap one key to swim through the gaps"),
    },
];
