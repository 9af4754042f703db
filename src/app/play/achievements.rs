//! What a run leaves in a profile: times, scores and the save point.

use super::{Play, Transport};
use crate::profile::{Best, Finish, Percent, SavePoint, Standing};
use crate::sim::Outcome;

#[derive(Debug, Default)]
pub(super) struct Achievements {
    /// Of an endless game, without help.
    pub best_score: u32,
    pub has_new_best: bool,
    pub save_point: Option<SavePoint>,
    pub was_helped: bool,
    /// The changes that the profile does not have yet.
    finishes: Vec<Finish>,
    kept_save_point: Option<SavePoint>,
}

impl Play {
    /// Takes on what the player has achieved, in a campaign that is under way.
    pub fn knowing(mut self, standing: &Standing) -> Self {
        if let Some(level) = self.campaign_level().and(self.scored_level()) {
            self.achievements.best_score =
                if self.timeline.game().endless().is_some() { standing.best(&level, false).score } else { 0 };
            (self.achievements.save_point, self.achievements.kept_save_point) =
                (standing.save_point, standing.save_point);
        }
        self
    }

    /// Goes on from the save point, if there is one.
    pub fn at_save_point(mut self) -> Self {
        self.achievements.save_point.into_iter().for_each(|point| self.begin_level(point.level));
        self
    }

    /// Forgets the save point, in the profile too.
    pub fn afresh(mut self) -> Self {
        self.achievements.save_point = None;
        self
    }

    /// What has been achieved since this was last asked, as a change to the player's standing.
    pub fn take_achievements(&mut self) -> Option<impl FnOnce(&mut Standing) + use<>> {
        let Achievements { finishes, save_point, kept_save_point, .. } = &mut self.achievements;
        let moved = (std::mem::replace(kept_save_point, *save_point) != *save_point).then_some(*save_point);
        let finishes = std::mem::take(finishes);
        (moved.is_some() || !finishes.is_empty()).then_some(move |standing: &mut Standing| {
            finishes.iter().for_each(|finish| standing.note(finish));
            standing.save_point = moved.unwrap_or(standing.save_point);
        })
    }

    /// Runs before each new tick. Playing on in the past is help, as is anything slower than the real game.
    pub(super) fn note_help(&mut self) {
        let (take, is_slowed) = (self.timeline.take(), self.speed < 1.0 || self.game_speed < Percent::WHOLE);
        let is_tuned = self.has_unsaved_tuning || !take.tunings.is_empty();
        let is_tampered = is_tuned || !take.pokes.is_empty() || self.transport != Transport::Live;
        self.achievements.was_helped |= is_slowed || is_tampered || self.timeline.now() < self.timeline.end();
    }

    pub(super) fn note_achievements(&mut self) {
        let (world, in_campaign) = (self.timeline.world(), self.campaign_level());
        let (journey, is_endless) = (world.journey(), self.timeline.game().endless().is_some());
        if let Some((level, carried)) = in_campaign.zip(journey.saved) {
            self.achievements.save_point = Some(SavePoint { level, carried, was_helped: self.achievements.was_helped });
        }
        let is_finish = world.outcome() == if is_endless { Outcome::Lost } else { Outcome::Won };
        let Some(level) = is_finish.then(|| self.scored_level()).flatten() else { return };

        let (so_far, score) = (&mut self.achievements, journey.carried.score);
        let is_whole_level =
            !is_endless && self.timeline.start().carried.is_none_or(|carried| carried.is_fresh_start());
        let result = Best { time: is_whole_level.then_some(world.tick()), score };
        so_far.finishes.push(Finish { level, result, was_helped: so_far.was_helped });
        so_far.has_new_best = is_endless && !so_far.was_helped && score > so_far.best_score;
        if so_far.has_new_best {
            so_far.best_score = score;
        }
        so_far.save_point.take_if(|_| in_campaign.is_some());
    }
}
