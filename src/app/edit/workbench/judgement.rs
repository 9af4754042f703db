//! What the solver makes of the level after each edit: first the verdict, and then the survey, which takes longer.

use std::sync::Arc;

use crate::app::common::job::Latest;
use crate::content::Game;
use crate::editor::Snapshot;
use crate::geom::Rect;
use crate::sim::Script;
use crate::solve::{Survey, Verdict, Win, clashes, solve_after};

#[derive(Default)]
pub struct Judgement {
    verdict: Latest<Snapshot, Verdict>,
    survey: Latest<Snapshot, Survey>,
    /// Kept while the level cannot be won, since the next edit is likely to mend it.
    last_win: Option<Arc<Win>>,
}

/// Something that the solver has found wrong.
pub struct Finding<'a> {
    pub title: &'static str,
    pub words: String,
    pub place: Option<Rect>,
    /// Those that lead there.
    pub keys: Option<&'a Script>,
}

impl Judgement {
    pub(super) fn update(&mut self, ctx: &egui::Context, snapshot: &Arc<Snapshot>, game: &Arc<Game>, file: &str) {
        if self.verdict.wants(snapshot) && !snapshot.has_errors() {
            if let Some(win) = self.verdict.last().and_then(Verdict::win) {
                self.last_win = Some(Arc::new(win.clone()));
            }
            let game = game.clone();
            let last_win = self.last_win.clone();
            self.verdict.start(ctx, snapshot, move |snapshot, progress| {
                solve_after(last_win.as_deref(), &snapshot.world, &game, progress).ok()
            });
        }
        if self.survey.wants(snapshot)
            && let Some(verdict) = self.verdict.current(snapshot)
        {
            let game = game.clone();
            let win = verdict.win().cloned();
            let file = file.to_owned();
            self.survey.start(ctx, snapshot, move |snapshot, progress| {
                let mut survey = Survey::of(&snapshot.world, win.as_ref(), &game, progress).ok()?;
                survey.clashes = clashes(&snapshot.level, &file, &game, progress).ok()?;
                Some(survey)
            });
        }
    }

    pub fn verdict(&self, snapshot: &Arc<Snapshot>) -> Option<&Verdict> {
        self.verdict.current(snapshot)
    }

    pub fn survey(&self, snapshot: &Arc<Snapshot>) -> Option<&Survey> {
        self.survey.current(snapshot)
    }

    /// Those of the survey, the gravest first.
    pub fn findings(&self, snapshot: &Arc<Snapshot>, game: &Game) -> Vec<Finding<'_>> {
        let Some(survey) = self.survey(snapshot) else { return Vec::new() };
        let mut findings = Vec::new();
        for end in &survey.dead_ends {
            let words = format!("at {} a player can neither win nor die", end.at.rounded());
            findings.push(Finding { title: "Dead end", words, place: Some(end.area), keys: Some(&end.trip.keys) });
        }
        for clash in &survey.clashes {
            findings.push(Finding { title: "Clash", words: clash.to_string(), place: None, keys: None });
        }
        // In a level that cannot be won, all that lies beyond the cause would only bury it.
        if self.verdict(snapshot).is_some_and(|verdict| verdict.win().is_some()) {
            for &(who, place) in &survey.unreachable_pick_ups {
                let words = format!("the {} at {}", game[who.kind].name, place.min.rounded());
                findings.push(Finding { title: "Out of reach", words, place: Some(place), keys: None });
            }
        }
        findings
    }
}
