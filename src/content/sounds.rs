//! What a game can have sounds of its own for, and the names of its music.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use strum::{EnumIter, IntoStaticStr};

use super::Game;

/// The loops that the program has.
pub const USUAL_MUSIC: [&str; 11] =
    ["lab", "over-under", "woods", "tunnel", "cave", "rift", "grove", "forge", "title", "boss", "ending"];
const SOUND_ENDINGS: [&str; 2] = ["wav", "ogg"];

/// An occasion for a sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, EnumIter, IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Cue {
    Jump,
    Attack,
    Hit,
    Defeat,
    Hurt,
    Fall,
    Ready,
    Collect,
    Item,
    Open,
    Switch,
    Exit,
    Faster,
    Slower,
    Win,
    Lose,
    MenuMove,
    MenuChoose,
    Land,
    Bounce,
    Checkpoint,
    Crumble,
    Shield,
    Warning,
    Shoot,
    Clank,
    Buy,
    Secret,
    Denied,
    Talk,
}

impl Cue {
    /// As `game.toml` spells it.
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn occasion(self) -> &'static str {
        match self {
            Self::Jump => "A player jumps or flaps",
            Self::Attack => "A player strikes or throws",
            Self::Hit => "An enemy is hurt",
            Self::Defeat => "An enemy dies",
            Self::Hurt => "A player is hurt",
            Self::Fall => "A player falls into a pit or a trap",
            Self::Ready => "The attack can be used again",
            Self::Collect => "Something is collected",
            Self::Item => "An item or a power-up is taken",
            Self::Open => "A lock opens, or something burns",
            Self::Switch => "A switch is worked",
            Self::Exit => "A player takes an exit",
            Self::Faster => "The timescale goes up",
            Self::Slower => "The timescale goes down",
            Self::Win => "The level is won",
            Self::Lose => "The level is lost",
            Self::MenuMove => "The menu's cursor moves",
            Self::MenuChoose => "A row of the menu is chosen",
            Self::Land => "A player comes down on something",
            Self::Bounce => "A spring throws a player",
            Self::Checkpoint => "A checkpoint or a save point is reached",
            Self::Crumble => "Something crumbles",
            Self::Shield => "A shield breaks",
            Self::Warning => "A missile, or a boss's attack, is coming",
            Self::Shoot => "An enemy shoots, or a missile flies",
            Self::Clank => "A blow glances off",
            Self::Buy => "Something is paid for",
            Self::Secret => "A secret is found",
            Self::Denied => "A lock holds, or a price is too high",
            Self::Talk => "Someone speaks",
        }
    }
}

/// What has music of its own, whatever the level's is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, EnumIter, IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Occasion {
    Title,
    Boss,
    Ending,
}

impl Occasion {
    /// As `game.toml` spells it. The program's loop for it has the same name.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// Whether a name is that of a file in a game's `sounds`, and not one of the program's loops.
pub fn is_sound_file(name: &str) -> bool {
    name.rsplit_once('.').is_some_and(|(_, own)| SOUND_ENDINGS.iter().any(|ending| ending.eq_ignore_ascii_case(own)))
}

impl Game {
    /// All that a level can have for its music: the game's own, and then the program's.
    pub fn tunes(&self) -> Vec<&str> {
        self.own_tunes().into_iter().chain(USUAL_MUSIC).collect()
    }

    pub fn tune_for(&self, occasion: Occasion) -> &str {
        self.music_for.get(&occasion).map_or(occasion.name(), String::as_str)
    }

    fn own_tunes(&self) -> BTreeSet<&str> {
        let of_settings = self.settings.iter().filter_map(|setting| setting.music.as_ref());
        let named = self.music.iter().chain(of_settings).chain(self.music_for.values());
        named.map(String::as_str).filter(|name| is_sound_file(name)).collect()
    }

    /// Every file in `sounds` that it names.
    pub fn sound_files(&self) -> BTreeSet<&str> {
        self.own_tunes().into_iter().chain(self.sounds.values().map(String::as_str)).collect()
    }
}
