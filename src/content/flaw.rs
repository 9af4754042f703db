//! The problems that a level can have on any number of rows, and the list that counts them after the first few.

use enumset::{EnumSet, EnumSetType};

use super::{Problem, Severity, count};

/// So many problems of one flaw are listed. Nobody reads more, and a million would fill the memory.
const MOST_LISTED: usize = 20;

#[derive(Debug, EnumSetType)]
pub(super) enum Flaw {
    UnknownType,
    WrongSeparator,
    MissingCell,
    NotANumber,
    PastLimit,
    BadPin,
    Repeated,
    BadLink,
    Rounded,
    MaybeThousands,
    ExtraCell,
    OutOfBounds,
    InObstacle,
    LooseLink,
    BadProperty,
}

/// Small enough to keep for every row.
pub(super) type Flaws = EnumSet<Flaw>;

impl Flaw {
    /// How grave it is, and what a row with it has.
    fn description(self) -> (Severity, &'static str) {
        match self {
            Self::UnknownType => (Severity::Error, "an unknown type"),
            Self::WrongSeparator => (Severity::Error, "another separator than the file's"),
            Self::MissingCell => (Severity::Error, "a missing cell"),
            Self::NotANumber => (Severity::Error, "a coordinate that is not a number"),
            Self::PastLimit => (Severity::Error, "a coordinate past the limit"),
            Self::BadPin => (Severity::Error, "a bad pin"),
            Self::Repeated => (Severity::Error, "a second player, gate or corner"),
            Self::BadLink => (Severity::Error, "a link that cannot be followed"),
            Self::LooseLink => (Severity::Warning, "a link that leads nowhere"),
            Self::BadProperty => (Severity::Warning, "a property that cannot be used"),
            Self::Rounded => (Severity::Warning, "a coordinate that is rounded"),
            Self::MaybeThousands => (Severity::Warning, "what may be a thousands separator"),
            Self::ExtraCell => (Severity::Warning, "a cell that does nothing"),
            Self::OutOfBounds => (Severity::Warning, "a mover outside the bounds"),
            Self::InObstacle => (Severity::Warning, "a mover inside an obstacle"),
        }
    }

    pub fn problem(self, cause: impl Into<String>, remedy: impl Into<String>) -> Problem {
        Problem { severity: self.description().0, ..Problem::error(cause, remedy) }
    }
}

#[derive(Default)]
pub(super) struct Problems {
    listed: Vec<Problem>,
    tallies: [Tally; Flaws::variant_count() as usize],
}

#[derive(Clone, Copy, Default)]
struct Tally {
    listed: usize,
    /// The rows on which none of it is listed, and the first of them.
    other_rows: usize,
    first_other_line: Option<u32>,
}

impl Problems {
    /// For one that a file has only once.
    pub fn push(&mut self, problem: Problem) {
        self.listed.push(problem);
    }

    /// `word` gives the cause and the remedy, and is called only if it is listed.
    pub fn add(&mut self, flaw: Flaw, line: u32, word: impl FnOnce() -> (String, String)) {
        self.add_row(flaw.into(), line, || {
            let (cause, remedy) = word();
            vec![(flaw, flaw.problem(cause, remedy))]
        });
    }

    /// `word` gives all the row's problems, and is called only if one of them is listed.
    pub fn add_row(&mut self, flaws: Flaws, line: u32, word: impl FnOnce() -> Vec<(Flaw, Problem)>) {
        let mut has_room = false;
        for flaw in flaws.iter() {
            let tally = &mut self.tallies[flaw as usize];
            if tally.listed < MOST_LISTED {
                has_room = true;
            } else {
                tally.other_rows += 1;
                tally.first_other_line.get_or_insert(line);
            }
        }
        if !has_room {
            return;
        }
        for (flaw, problem) in word() {
            let tally = &mut self.tallies[flaw as usize];
            if tally.listed < MOST_LISTED {
                tally.listed += 1;
                self.listed.push(problem.on_line(line));
            }
        }
    }

    /// In line order.
    pub fn into_list(mut self) -> Vec<Problem> {
        for (flaw, tally) in Flaws::all().iter().zip(self.tallies) {
            let Some(line) = tally.first_other_line else { continue };
            let cause = format!("{} with {}, from here on", count(tally.other_rows, "more row"), flaw.description().1);
            let problem = flaw.problem(cause, format!("only the first {MOST_LISTED} like problems are listed"));
            self.listed.push(Problem { count: tally.other_rows, ..problem.on_line(line) });
        }
        self.listed.sort_by_key(|problem| problem.line);
        self.listed
    }
}
