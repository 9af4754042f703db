//! The places on a game's screens that it can have words of its own for.

use serde::{Deserialize, Serialize};
use strum::{EnumIter, IntoStaticStr};

/// A piece of text that players read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, EnumIter, IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Phrase {
    Title,
    Start,
    FindGate,
    Attack,
    DefeatBoss,
    LevelComplete,
    Congratulations,
    GameOver,
    Paused,
    AnyKey,
    HintSkip,
    HintTimescale,
    HintRetry,
    HintStartOver,
    HintQuit,
    HintStopTest,
    HintCabinet,
    Score,
    Best,
    Talk,
    Saved,
    HintCoOp,
    HintNewGame,
    HintMenu,
    HintContinue,
    HintMoreLevels,
    HintRewind,
    HintLevels,
    HintGoOn,
    /// A line on the game's card in the cabinet.
    About,
    /// A few lines under the cards of the cabinet.
    Story,
    /// A line under `congratulations`.
    Epilogue,
    /// What its collectables are called.
    Found,
}

impl Phrase {
    /// As `game.toml` spells it.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The message for a game that has no text of its own for this: `game-hint-skip` for `hint_skip`.
    pub(super) fn message_id(self) -> String {
        format!("game-{}", self.name().replace('_', "-"))
    }
}
