//! What a run starts from.

use std::sync::Arc;

use crate::content::sheet::Sheet;
use crate::content::{Game, Level, Problem};
use crate::sim::{Carried, EntityId, Seed, Who, World};

/// All that decides tick 0.
#[derive(Clone, Debug)]
pub struct Start {
    pub game: Arc<Game>,
    /// What to call the level, such as `level1.csv`.
    pub name: String,
    /// The level's file as text, which is what a recording holds.
    pub text: Arc<str>,
    pub level: Arc<Level>,
    pub seed: Seed,
    /// From the level before, or from a save point.
    pub carried: Option<Carried>,
    /// What had been collected, opened or switched on by then.
    pub collected: Arc<[EntityId]>,
}

impl Start {
    /// Fails with the level's first error.
    pub fn new(game: Arc<Game>, name: String, sheet: &Sheet, seed: Seed) -> Result<Self, Problem> {
        let reading = sheet.read(&game);
        match reading.first_error() {
            Some(error) => Err(error.clone()),
            None => Ok(Self {
                game,
                name,
                text: sheet.to_text().into(),
                level: Arc::new(reading.level),
                seed,
                carried: None,
                collected: Arc::default(),
            }),
        }
    }

    /// With other numbers for the same cast. A level can leave its bounds to the game, so it is read again.
    pub fn with_game(&self, game: Arc<Game>) -> Self {
        let reread = Sheet::from_text(&self.text, &game).map(|sheet| Arc::new(sheet.read(&game).level));
        let mut carried = self.carried;
        if let Some(Carried { resumes_at: Some(at), .. }) = &mut carried {
            // The player's feet stay where they were.
            at.y -= game.player().size.height - self.game.player().size.height;
            *at = at.within_limit();
        }
        Self { level: reread.unwrap_or_else(|_| self.level.clone()), game, carried, ..self.clone() }
    }

    /// `Fae`, or `Demon 22` for the one on line 22.
    pub fn name_of(&self, who: Who) -> String {
        let kind = &self.game[who.kind];
        match who.id.line_in(&self.level) {
            Some(line) if !kind.is_player() => format!("{} {line}", kind.name),
            _ => who.name(&self.game).into(),
        }
    }

    /// Whether it is neither at a save point nor through an exit.
    pub fn is_fresh(&self) -> bool {
        self.carried.is_none_or(|carried| carried.is_fresh_start())
    }

    /// Whether both have the same level and the same game.
    pub fn is_like(&self, other: &Self) -> bool {
        self.text == other.text && self.game == other.game
    }

    pub fn world(&self) -> World {
        let world = World::new(&self.level, &self.game, self.seed);
        match self.carried {
            Some(carried) => world.carrying(carried, &self.collected, &self.game),
            None => world,
        }
    }
}
