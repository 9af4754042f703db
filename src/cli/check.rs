//! `check`, and the reading of a level that every other command shares with it.

use std::path::{Path, PathBuf};

use serde::Serialize;

use super::{Context, Failure, report};
use crate::content::sheet::{Reading, Sheet};
use crate::content::{Game, Level, Problem, Severity, advice, count};
use crate::progress::Progress;
use crate::sim::{Seed, World};
use crate::solve::{Verdict, clashes, dead_ends, solve_seeds};
use crate::store::{self, FileError, Origin, Package};
use crate::timeline::Start;

const SEEDS_TO_SOLVE: u32 = 20;

pub struct Checked {
    path: PathBuf,
    /// `None` if the file could not be read as text, or its game not opened.
    contents: Option<Contents>,
    problems: Vec<Problem>,
}

pub struct Contents {
    pub package: Package,
    pub sheet: Sheet,
    level: Level,
}

impl Checked {
    pub fn file(path: &Path, context: &Context) -> Self {
        Self::read(path, context).unwrap_or_else(|error| {
            let problem =
                |error: &FileError| if error.path == path { error.problem() } else { error.problem_with_path() };
            Self { path: path.into(), contents: None, problems: error.each().map(problem).collect() }
        })
    }

    /// The file is read once, since it may be a pipe.
    fn read(path: &Path, context: &Context) -> Result<Self, FileError> {
        let bytes = store::read_level_bytes(path)?;
        let package = context.game_of(path, &bytes)?.complete()?;
        let sheet = store::parse_sheet(path, &bytes, &package.game)?;
        let Reading { level, mut problems } = sheet.read(&package.game);
        if let Some(problem) = store::problem_of_other_game(&sheet, &package) {
            problems = vec![problem];
        }
        Ok(Self { path: path.into(), contents: Some(Contents { package, sheet, level }), problems })
    }

    pub fn report(&self) {
        let file = self.path.to_string_lossy();
        for problem in &self.problems {
            let place = problem.line.zip(self.contents.as_ref());
            let row = place.map(|(line, contents)| contents.sheet.rows()[line as usize - 1].text());
            store::print_problem(&file, row, problem);
        }
    }

    /// `None` if it has an error.
    pub fn playable(&self) -> Option<&Contents> {
        if self.number_of(Severity::Error) > 0 {
            return None;
        }
        self.contents.as_ref()
    }

    pub fn into_start(self, seed: Seed) -> Option<(Package, Start)> {
        self.playable()?;
        let Contents { package, sheet, level } = self.contents?;
        let start = Start {
            game: package.game.clone(),
            name: Origin::File(self.path).file_name(),
            text: sheet.to_text().into(),
            level: level.into(),
            seed,
            carried: None,
            collected: Default::default(),
        };
        Some((package, start))
    }

    fn number_of(&self, severity: Severity) -> usize {
        self.problems.iter().filter(|problem| problem.severity == severity).map(|problem| problem.count).sum()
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
        let Contents { package, level, .. } = self.playable()?;
        let seeds = context.seed().onwards(SEEDS_TO_SOLVE);
        let warnings = self.findings(level, &package.game, context.seed());
        let verdicts =
            report::with_progress("solving", |progress| solve_seeds(level, &package.game, &seeds, progress)).ok()?;
        let score = format!("won {} of {SEEDS_TO_SOLVE}", verdicts.iter().filter_map(Verdict::win).count());
        self.problems.extend(seeds.iter().zip(&verdicts).find_map(|(seed, verdict)| {
            if verdict.win().is_some() {
                return None;
            }
            let cause = format!("{score}; seed {seed} is {verdict}");
            Some(Problem::error(cause, format!("see for yourself with `edit --seed {seed}`")))
        }));
        self.problems.extend(warnings);
        Some(score)
    }

    fn findings(&self, level: &Level, game: &Game, seed: Seed) -> Vec<Problem> {
        let mut warnings = advice(level, game);
        for end in dead_ends(&World::new(level, game, seed), game, &Progress::default()).unwrap_or_default() {
            let cause = format!("dead end at {}: a player can get in, and then neither win nor die", end.at.rounded());
            warnings.push(Problem::warning(cause, "add a way out; `solve --dead-ends` gives the keys that lead in"));
        }
        let file = Origin::File(self.path.clone()).file_name();
        let found = report::with_progress("pairing chunks", |progress| clashes(level, &file, game, progress));
        for clash in found.unwrap_or_default() {
            warnings
                .push(Problem::warning(clash.to_string(), "leave more room at the ends of one, or widen the `gap`"));
        }
        warnings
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
    let mut items = Vec::new();
    let mut failed = false;
    for path in paths {
        let mut checked = Checked::file(path, context);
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
            store::print_line(&format!("{}: {}{score}", path.display(), checked.summary()))?;
        }
    }
    if json {
        store::print_json(&items)?;
    }
    if failed { Err(Failure::Reported) } else { Ok(()) }
}
