//! What a run leaves in a profile: times, scores and the save point.

use std::num::NonZeroU32;

use super::{FinishedRun, Session, Stage, Transport};
use crate::profile::{Belongings, Best, Finish, Found, Percent, SavePoint, Standing, Tally};
use crate::sim::{Carried, EntityId, Outcome, Poke};
use crate::timeline::{Recording, Start};

#[derive(Debug, Default)]
pub struct Scoring {
    /// The numbers are not those of the game that the scores are filed under.
    pub has_unsaved_tuning: bool,
    /// Of an endless game, without help.
    pub(super) best_score: u32,
    pub(super) has_new_best: bool,
    /// Of an endless game, without help, as it was when this run began.
    pub(super) best_distance: Option<NonZeroU32>,
    /// The player's, with what they have done since it was given.
    pub(super) standing: Standing,
    /// Of the runs of this game before the present one.
    pub(super) tally: Tally,
    pub(super) save_point: Option<SavePoint>,
    pub(super) was_helped: bool,
    /// The changes that the profile does not have yet.
    finishes: Vec<Finish>,
    has_save_point_changed: bool,
    /// What the run held at the save point that was noted last. Naming its things takes time.
    noted: Option<Noted>,
}

#[derive(Clone, Debug, PartialEq)]
struct Noted {
    carried: Carried,
    switched_on: Vec<EntityId>,
    was_helped: bool,
}

impl Scoring {
    pub(super) fn begin_run(&mut self, start: &Start) {
        self.noted = None;
        self.has_new_best = false;
        // A score that is carried on carries its mark.
        self.was_helped &= start.carried.is_some();
    }

    fn set_save_point(&mut self, save_point: Option<SavePoint>) {
        self.has_save_point_changed |= save_point != self.save_point;
        self.save_point = save_point;
    }
}

impl Session {
    /// Takes on what the player has achieved, in a campaign that is under way.
    pub fn with_standing(mut self, standing: &Standing) -> Self {
        if let Some(level) = self.campaign_level().and(self.scored_level()) {
            self.scoring.best_score =
                if self.timeline.game().endless().is_some() { standing.best(&level, false).score } else { 0 };
            self.scoring.save_point = if self.is_guest() { None } else { standing.save_point.clone() };
        }
        self.scoring.standing = standing.clone();
        self.look_up_best_distance();
        self
    }

    pub(super) fn look_up_best_distance(&mut self) {
        self.scoring.best_distance =
            self.scored_level().and_then(|level| self.scoring.standing.best(&level, false).distance);
    }

    /// Of the whole game, with the present run.
    pub(super) fn tally(&self) -> Tally {
        let before = self.scoring.tally.clone();
        if self.stage != Stage::Running || !self.timeline.world().uses_shared_rules() {
            return before;
        }
        let room = self.level().and_then(|level| level.room.clone());
        before.with_run(room.or(self.scored_level()).unwrap_or_default(), &self.timeline)
    }

    /// For a run that is being left. What follows the end of a game, or any endless run or play-test, is a new game.
    pub(super) fn close_tally_of_run(&mut self) {
        let world = self.timeline.world();
        let is_finished =
            world.outcome() == Outcome::Won && self.exit_to_follow().is_none() && self.next_level().is_none();
        let starts_anew = is_finished || self.playlist().is_none() || self.timeline.game().endless().is_some();
        self.scoring.tally = if starts_anew { Tally::default() } else { self.tally() };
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
        self.scoring.set_save_point(None);
        self
    }

    /// What has been achieved since this was last asked, as a change to the player's standing.
    pub fn take_achievements(&mut self) -> Option<impl Fn(&mut Standing) + use<>> {
        let so_far = &mut self.scoring;
        let new_save_point = std::mem::take(&mut so_far.has_save_point_changed).then(|| so_far.save_point.clone());
        let finishes = std::mem::take(&mut so_far.finishes);
        (new_save_point.is_some() || !finishes.is_empty()).then_some(move |standing: &mut Standing| {
            for finish in finishes.iter() {
                standing.note(finish);
            }
            if let Some(save_point) = &new_save_point {
                standing.save_point.clone_from(save_point);
            }
        })
    }

    /// Runs before each new tick. Playing on in the past is help, as is anything slower than the real game.
    pub(super) fn note_help(&mut self) {
        let take = self.timeline.take();
        let is_slowed = self.playback.speed < 1.0 || self.playback.game_speed < Percent::WHOLE;
        let is_tuned = self.scoring.has_unsaved_tuning || !take.tunings.is_empty();
        let is_poked = take.pokes.values().flatten().any(|&poke| poke != Poke::SecondPlayerLeaves);
        let is_tampered = is_tuned || is_poked || self.playback.transport != Transport::Live;
        self.scoring.was_helped |= is_slowed || is_tampered || self.timeline.now() < self.timeline.end();
    }

    /// The file of a level that is one of the game's own, which is what its scores are filed under.
    pub(super) fn scored_level(&self) -> Option<String> {
        self.playlist()?.file().cloned()
    }

    fn note_save_point(&mut self) {
        let world = self.timeline.world();
        let was_helped = self.scoring.was_helped;
        let Some(carried) = world.state().saved else { return };
        let noted = Some(Noted { carried, switched_on: world.switched_on_when_saved().collect(), was_helped });
        if self.scoring.noted == noted {
            return;
        }
        self.scoring.noted = noted;
        let (Some(level_index), Some(level)) = (self.campaign_level(), self.scored_level()) else { return };
        let Some(playlist) = self.playlist() else { return };
        let room = playlist.level.room.clone();
        let brought = playlist.belongings.as_ref();
        if let Some(belongings) = Belongings::at_save_point(brought, world, self.timeline.start(), self.timeline.game())
        {
            let tally = self.tally();
            self.scoring.set_save_point(Some(SavePoint { level, level_index, room, belongings, tally, was_helped }));
        }
    }

    pub(super) fn note_achievements(&mut self) {
        // The campaign is the host's. A guest has no save point in it, and so never loses their own.
        if !self.is_guest() {
            self.note_save_point();
        }
        if self.exit_to_follow().is_some() {
            return;
        }
        let world = self.timeline.world();
        let in_campaign = self.campaign_level();
        let state = world.state();
        let is_endless = self.timeline.game().endless().is_some();
        let is_finish = world.outcome() == if is_endless { Outcome::Lost } else { Outcome::Won };
        if !is_finish {
            return;
        }
        let Some(level) = self.scored_level() else { return };
        if !self.scoring.was_helped && self.raced_level().is_some() {
            self.news.finished_run =
                Some(FinishedRun { level: level.clone(), recording: Recording::of(&self.timeline) });
        }

        let so_far = &mut self.scoring;
        let score = state.carried.score;
        let is_whole_level = !is_endless && self.timeline.start().is_fresh();
        let result = Best {
            time: is_whole_level.then_some(world.tick()),
            score,
            found: Found::so_far_in(world, self.timeline.game()),
            distance: NonZeroU32::new(state.flown.distance),
        };
        let finish = Finish { level, result, was_helped: so_far.was_helped };
        so_far.standing.note(&finish);
        so_far.finishes.push(finish);
        so_far.has_new_best = is_endless && !so_far.was_helped && score > so_far.best_score;
        if so_far.has_new_best {
            so_far.best_score = score;
        }
        if in_campaign.is_some() {
            so_far.set_save_point(None);
        }
    }
}
