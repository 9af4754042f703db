//! Which tune goes with what is on the screen.

use super::Session;
use crate::content::Occasion;
use crate::geom::Length;
use crate::scene::Screen;
use crate::sim::Outcome;

impl Session {
    /// The level's own, or its boss's. Shadow Dimension has only the first.
    pub fn tune_of_level(&self) -> &str {
        let game = self.timeline.game();
        if self.is_fighting_a_boss {
            return game.tune_for(Occasion::Boss);
        }
        let level = &self.timeline.start().level;
        level.properties.music.as_deref().unwrap_or_else(|| self.timeline.world().setting(level, game).music())
    }

    /// `None` for silence, as after a death, when its own sound is to be heard.
    pub fn tune(&self) -> Option<&str> {
        let game = self.timeline.game();
        let world = self.timeline.world();
        match self.shown_screen() {
            None => self.is_live().then(|| self.tune_of_level()),
            Some(_) if !world.uses_shared_rules() || self.fault().is_some() => None,
            Some(Screen::FindGate | Screen::DefeatBoss) => Some(game.tune_for(Occasion::Title)),
            Some(Screen::Congratulations) if world.outcome() == Outcome::Won => Some(game.tune_for(Occasion::Ending)),
            Some(_) => None,
        }
    }

    /// After each new tick. Once a fight has begun, hiding behind a wall does not end it.
    pub(super) fn note_bosses(&mut self) {
        let game = self.timeline.game();
        let world = self.timeline.world();
        if !world.uses_shared_rules() {
            return;
        }
        let Some(player) = world.player() else { return };
        let view = Length::pixels(game.view_size().x);
        let Some(boss) = world.bosses().min_by_key(|boss| boss.at.walk_to(player.at)) else {
            self.is_fighting_a_boss = false;
            return;
        };
        let distance = boss.at.walk_to(player.at);
        self.is_fighting_a_boss = if self.is_fighting_a_boss {
            distance < view * 2
        } else {
            distance < view / 2 && world.has_met(boss, game)
        };
    }
}
