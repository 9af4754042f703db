//! `check`, and the reading of a level that every other command shares with it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Serialize;

use super::{Context, Failure, print_json, report};
use crate::content::sheet::Sheet;
use crate::content::{Game, Level, Problem, Severity, count};
use crate::sim::Seed;
use crate::solve::{Verdict, solve_seeds};
use crate::store::{self, Origin};
use crate::timeline::Start;

const SEEDS_TO_SOLVE: u32 = 20;

pub struct Checked {
    path: PathBuf,
    /// `None` if the file could not be read as text.
    contents: Option<(Sheet, Level)>,
    problems: Vec<Problem>,
}

impl Checked {
    pub fn file(path: &Path, game: &Game) -> Self {
        match store::read_sheet(path, game) {
            Ok(sheet) => {
                let reading = sheet.read(game);
                Self { path: path.into(), contents: Some((sheet, reading.level)), problems: reading.problems }
            }
            Err(error) => Self { path: path.into(), contents: None, problems: vec![error.problem()] },
        }
    }

    pub fn report(&self) {
        let file = self.path.to_string_lossy();
        for problem in &self.problems {
            let row =
                problem.line.zip(self.contents.as_ref()).map(|(line, (sheet, _))| &sheet.rows()[line as usize - 1]);
            report::problem(&file, row.map(|row| row.text()), problem);
        }
    }

    /// `None` if it has an error.
    pub fn playable(&self) -> Option<&(Sheet, Level)> {
        self.contents.as_ref().filter(|_| self.number_of(Severity::Error) == 0)
    }

    pub fn into_start(self, game: Arc<Game>, seed: Seed) -> Option<Start> {
        self.playable()?;
        let (sheet, level) = self.contents?;
        Some(Start {
            game,
            name: Origin::File(self.path).file_name(),
            text: sheet.to_text().into(),
            level: level.into(),
            seed,
            carried: None,
        })
    }

    fn number_of(&self, severity: Severity) -> usize {
        self.problems.iter().filter(|problem| problem.severity == severity).count()
    }

    fn summary(&self) -> String {
        match (self.number_of(Severity::Error), self.number_of(Severity::Warning)) {
            (0, 0) => "no problems".into(),
            (0, warnings) => count(warnings, "warning"),
            (errors, 0) => count(errors, "error"),
            (errors, warnings) => format!("{}, {}", count(errors, "error"), count(warnings, "warning")),
        }
    }

    /// Says how many seeds were won, and adds an error unless all were.
    fn solve(&mut self, context: &Context) -> Option<String> {
        let ((_, level), seeds) = (self.playable()?, context.seed().onwards(SEEDS_TO_SOLVE));
        if context.package.game.side_view.is_some() {
            self.problems.push(Problem::error("the solver judges only games seen from above", "leave out `--solve`"));
            return None;
        }
        let verdicts =
            report::with_progress("solving", |progress| solve_seeds(level, &context.package.game, &seeds, progress))
                .ok()?;
        let score = format!("won {} of {SEEDS_TO_SOLVE}", verdicts.iter().filter_map(Verdict::win).count());
        self.problems.extend(seeds.iter().zip(&verdicts).find_map(|(seed, verdict)| {
            let (Verdict::Unwinnable(reason) | Verdict::Unknown(reason)) = verdict else { return None };
            let cause = format!("{score}; seed {seed} is {}: {reason}", verdict.name());
            Some(Problem::error(cause, format!("see for yourself with `edit --seed {seed}`")))
        }));
        Some(score)
    }
}

#[derive(Serialize)]
struct Item {
    file: String,
    line: Option<u32>,
    severity: Severity,
    message: String,
}

pub fn check(context: &Context, paths: &[PathBuf], solve: bool, json: bool) -> Result<(), Failure> {
    let (mut items, mut failed) = (Vec::new(), false);
    for path in paths {
        let mut checked = Checked::file(path, &context.package.game);
        let score = if solve { checked.solve(context) } else { None };
        checked.report();
        failed |= checked.playable().is_none();
        if json {
            items.extend(checked.problems.iter().map(|problem| Item {
                file: path.to_string_lossy().into(),
                line: problem.line,
                severity: problem.severity,
                message: problem.to_string(),
            }));
        } else {
            let score = score.map(|score| format!("; {score}")).unwrap_or_default();
            store::print(&format!("{}: {}{score}\n", path.display(), checked.summary()))?;
        }
    }
    if json {
        print_json(&items)?;
    }
    if failed { Err(Failure::Reported) } else { Ok(()) }
}
