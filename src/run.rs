//! The library's front door. Every public item here is a promise, so it shows none of the types behind it.

use std::path::Path;

use crate::content::harmless;
use crate::content::sheet::Sheet;
use crate::geom::Tick;
use crate::progress::Progress;
use crate::sim::{self, Script, Seed};
use crate::store::Package;
use crate::timeline::{MOST_LOG_LINES, Recording, Start, Timeline};

/// One level being played, with every tick that it has had. The [crate's page](crate) has an example.
#[derive(Clone)]
pub struct Run(Timeline);

/// How a level stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// It is not over.
    Playing,
    /// Its goal has been met.
    Won,
    /// No player has a life left.
    Lost,
}

/// Something in a level, on one tick.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Entity {
    /// Such as `Demon`.
    pub kind: String,
    /// Its line in the level's file, from 1. What appeared in mid-run has none.
    pub line: Option<u32>,
    /// The left edge of its box, in pixels.
    pub x: f64,
    /// The top edge of its box, in pixels, counted downwards.
    pub y: f64,
    /// `None` for what cannot be hurt.
    pub health: Option<u16>,
}

/// Why a game, a level, a key script or a recording was refused. Its text is for people, and may change.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

impl Run {
    /// Starts a level on tick 0.
    ///
    /// `game` is a built-in game's name, or a folder with a `game.toml`. `level` is the contents of a level's file,
    /// and `seed` decides whatever that leaves to chance.
    ///
    /// # Errors
    /// If the game cannot be opened, or the level has an error.
    pub fn new(game: impl AsRef<Path>, level: impl AsRef<[u8]>, seed: u64) -> Result<Self, Error> {
        let game = Package::open(game.as_ref()).map_err(refusal)?.complete().map_err(refusal)?.game;
        let start = Sheet::from_bytes(level.as_ref(), &game)
            .and_then(|sheet| Start::new(game, "level.csv".into(), &sheet, Seed(seed)))
            .map_err(|problem| match problem.line {
                Some(line) => refusal(format!("line {line}: {problem}")),
                None => refusal(problem),
            })?;
        Ok(Self(Timeline::new(start)))
    }

    /// Plays the contents of a `.sdrec` file, and stands on its last tick.
    ///
    /// # Errors
    /// If it is damaged, is from a newer release, or does not go as it was recorded.
    pub fn from_recording(bytes: &[u8]) -> Result<Self, Error> {
        match Recording::from_bytes(bytes).map_err(refusal)?.open(&Progress::default()).map_err(refusal)? {
            (timeline, None) => Ok(Self(timeline)),
            (_, Some(tick)) => Err(Error(format!("the replay diverges from the recording at tick {tick}"))),
        }
    }

    /// The whole run as the contents of a `.sdrec` file, which `shadow-dimension replay` opens.
    pub fn to_recording(&self) -> Vec<u8> {
        Recording::of(&self.0).to_bytes()
    }

    /// Plays a key script such as `right*40 attack`, until it or the level ends. After a [`seek`](Self::seek) into
    /// the past, this replaces the ticks that followed.
    ///
    /// # Errors
    /// If the script has a mistake, in which case nothing is played, or if the log reaches 2,000,000 lines.
    pub fn play(&mut self, keys: &str) -> Result<(), Error> {
        self.0.play_script(&Script::parse(keys, self.0.game()).map_err(refusal)?);
        if self.0.is_log_full() {
            return Err(refusal(format!("the log has {MOST_LOG_LINES} lines, which is the limit")));
        }
        Ok(())
    }

    /// Goes back or forward to a tick that has been played, or else to the last one.
    pub fn seek(&mut self, tick: u32) {
        self.0.seek(Tick(tick));
    }

    /// The tick that it stands on. There are 60 in a second.
    pub fn tick(&self) -> u32 {
        self.0.now().0
    }

    /// On the present tick.
    pub fn outcome(&self) -> Outcome {
        match self.0.world().outcome() {
            sim::Outcome::Playing => Outcome::Playing,
            sim::Outcome::Won => Outcome::Won,
            sim::Outcome::Lost => Outcome::Lost,
        }
    }

    /// Those that remain on the present tick, in the file's order.
    pub fn entities(&self) -> Vec<Entity> {
        let game = self.0.game();
        let level = &self.0.start().level;
        let public = |entity: sim::Entity| Entity {
            kind: entity.who().name(game).into(),
            line: entity.id().line_in(level),
            x: entity.at().x.to_pixels(),
            y: entity.at().y.to_pixels(),
            health: game[entity.kind()].health.and(entity.actor()).map(|actor| actor.health),
        };
        self.0.world().entities().into_iter().map(public).collect()
    }

    /// The lines that `shadow-dimension run` would have printed by the present tick.
    pub fn log(&self) -> Vec<String> {
        let past = self.0.journal().iter().take_while(|(tick, _)| *tick <= self.0.now());
        past.filter_map(|(_, event)| event.log_line(self.0.game())).collect()
    }
}

impl std::fmt::Debug for Run {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Run").field("tick", &self.tick()).field("outcome", &self.outcome()).finish_non_exhaustive()
    }
}

fn refusal(cause: impl ToString) -> Error {
    Error(harmless(&cause.to_string()).into())
}
