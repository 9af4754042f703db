//! A campaign's best score and save point, which outlast the window.

use super::Play;
use crate::profile::Achievements;
use crate::sim::Outcome;

impl Play {
    /// Goes on from the save point, if there is one.
    pub fn resuming(mut self, achievements: Achievements) -> Self {
        if self.campaign_level().is_some() {
            self.achievements = achievements;
            achievements.save_point.into_iter().for_each(|(level, _)| self.begin_level(level));
        }
        self
    }

    /// `None` unless this is the game's own campaign.
    pub fn achievements(&self) -> Option<Achievements> {
        self.campaign_level().map(|_| self.achievements)
    }

    pub(super) fn note_achievements(&mut self) {
        let (Some(level), world) = (self.campaign_level(), self.timeline.world()) else { return };
        let (journey, best) = (world.journey(), &mut self.achievements);
        best.save_point = journey.saved.map(|saved| (level, saved)).or(best.save_point);
        match world.outcome() {
            Outcome::Won => best.save_point = None,
            Outcome::Lost
                if self.timeline.game().endless().is_some()
                    && self.timeline.take().pokes.is_empty()
                    && self.timeline.take().tunings.is_empty() =>
            {
                self.has_new_best = journey.carried.score > best.best_score;
                best.best_score = best.best_score.max(journey.carried.score);
            }
            Outcome::Lost | Outcome::Playing => {}
        }
    }
}
