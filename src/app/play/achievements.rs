//! What a run leaves in a profile: times, scores and the save point.

use super::{Play, Transport};
use crate::profile::{Belongings, Best, Finish, Percent, SavePoint, Standing};
use crate::sim::{Carried, Outcome, Poke};

#[derive(Debug, Default)]
pub(super) struct Achievements {
    /// Of an endless game, without help.
    pub best_score: u32,
    pub has_new_best: bool,
    pub save_point: Option<SavePoint>,
    pub was_helped: bool,
    /// The changes that the profile does not have yet.
    finishes: Vec<Finish>,
    has_save_point_changed: bool,
    /// What the run held at the save point that was noted last, and whether with help. Naming its things takes time.
    pub noted: Option<(Carried, bool)>,
}

impl Achievements {
    fn set_save_point(&mut self, save_point: Option<SavePoint>) {
        self.has_save_point_changed |= save_point != self.save_point;
        self.save_point = save_point;
    }
}

impl Play {
    /// Takes on what the player has achieved, in a campaign that is under way.
    pub fn knowing(mut self, standing: &Standing) -> Self {
        if let Some(level) = self.campaign_level().and(self.scored_level()) {
            self.achievements.best_score =
                if self.timeline.game().endless().is_some() { standing.best(&level, false).score } else { 0 };
            self.achievements.save_point.clone_from(&standing.save_point);
        }
        self
    }

    /// Goes on from the save point, if there is one.
    pub fn at_save_point(mut self) -> Self {
        if let Some(level) = self.level_of_save_point() {
            self.begin_level(level);
        }
        self
    }

    /// Forgets the save point, in the profile too.
    pub fn afresh(mut self) -> Self {
        self.achievements.set_save_point(None);
        self
    }

    /// What has been achieved since this was last asked, as a change to the player's standing.
    pub fn take_achievements(&mut self) -> Option<impl Fn(&mut Standing) + use<>> {
        let so_far = &mut self.achievements;
        let new_save_point = std::mem::take(&mut so_far.has_save_point_changed).then(|| so_far.save_point.clone());
        let finishes = std::mem::take(&mut so_far.finishes);
        (new_save_point.is_some() || !finishes.is_empty()).then_some(move |standing: &mut Standing| {
            finishes.iter().for_each(|finish| standing.note(finish));
            if let Some(save_point) = &new_save_point {
                standing.save_point.clone_from(save_point);
            }
        })
    }

    /// Runs before each new tick. Playing on in the past is help, as is anything slower than the real game.
    pub(super) fn note_help(&mut self) {
        let (take, is_slowed) = (self.timeline.take(), self.speed < 1.0 || self.game_speed < Percent::WHOLE);
        let is_tuned = self.has_unsaved_tuning || !take.tunings.is_empty();
        let is_poked = take.pokes.values().flatten().any(|&poke| poke != Poke::SecondPlayerLeaves);
        let is_tampered = is_tuned || is_poked || self.transport != Transport::Live;
        self.achievements.was_helped |= is_slowed || is_tampered || self.timeline.now() < self.timeline.end();
    }

    fn note_save_point(&mut self) {
        let (timeline, was_helped) = (&self.timeline, self.achievements.was_helped);
        let saved = timeline.world().journey().saved.map(|carried| (carried, was_helped));
        if std::mem::replace(&mut self.achievements.noted, saved) == saved {
            return;
        }
        if let Some(level_index) = self.campaign_level()
            && let Some(level) = self.scored_level()
            && let Some(belongings) = Belongings::at_save_point(timeline.world(), timeline.start(), timeline.game())
        {
            self.achievements.set_save_point(Some(SavePoint { level, level_index, belongings, was_helped }));
        }
    }

    pub(super) fn note_achievements(&mut self) {
        self.note_save_point();
        let (world, in_campaign) = (self.timeline.world(), self.campaign_level());
        let (journey, is_endless) = (world.journey(), self.timeline.game().endless().is_some());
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
        if in_campaign.is_some() {
            so_far.set_save_point(None);
        }
    }
}
