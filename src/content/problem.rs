//! Something wrong with a level file, in words that say what to do about it.

use std::fmt;
use std::ops::Range;

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// Stops play.
    Error,
    Warning,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub severity: Severity,
    /// From 1. A problem with the file as a whole has none.
    pub line: Option<u32>,
    /// The bytes of the line that are to blame, if not all of them.
    pub span: Option<Range<usize>>,
    pub cause: String,
    pub remedy: String,
    /// How many it stands for: one, unless it counts the like problems that are not listed.
    pub count: usize,
}

impl Problem {
    pub fn error(cause: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self { severity: Severity::Error, line: None, span: None, cause: cause.into(), remedy: remedy.into(), count: 1 }
    }

    pub fn warning(cause: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(cause, remedy) }
    }

    pub fn on_line(self, line: u32) -> Self {
        Self { line: Some(line), ..self }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}; {}", self.cause, self.remedy)
    }
}
