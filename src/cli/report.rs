//! Problems, errors and progress on standard error.

use std::io::{IsTerminal, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use crate::content::{Problem, Severity};
use crate::progress::Progress;
use crate::store;

/// A line longer than this is no row that anyone typed, and is not shown.
const LONGEST_SHOWN: usize = 2000;

fn render(group: Group) -> String {
    let has_colour = std::io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none();
    if has_colour { Renderer::styled() } else { Renderer::plain() }.render(&[group])
}

pub fn error(message: &str) {
    store::print_error(&render(Group::with_title(Level::ERROR.primary_title(message))));
}

/// Shows the problem's line, `source`, with the cell underlined.
pub fn problem(file: &str, source: Option<&str>, problem: &Problem) {
    let level = match problem.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
    };
    let title = level.primary_title(&problem.cause);
    // The renderer does not replace every control character, and one byte for one keeps the spans right.
    let source = source.map(|line| line.replace(|letter: char| letter.is_ascii_control() && letter != '\t', "?"));
    let group = match (problem.line, source.filter(|line| line.len() <= LONGEST_SHOWN)) {
        (Some(line), Some(source)) => {
            let underline = AnnotationKind::Primary.span(problem.span.clone().unwrap_or(0..source.len()));
            title.element(Snippet::source(source).path(file).line_start(line as usize).annotation(underline))
        }
        (Some(line), None) => title.element(Origin::path(file).line(line as usize)),
        (None, _) => title.element(Origin::path(file)),
    };
    store::print_error(&(render(group.element(Level::HELP.message(&problem.remedy))) + "\n"));
}

/// Runs `work`, and shows how far it is if it takes a while and someone is watching.
pub fn with_progress<T>(label: &str, work: impl FnOnce(&Progress) -> T) -> T {
    let progress = &Progress::default();
    if !std::io::stderr().is_terminal() {
        return work(progress);
    }
    let (finished, waiting) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            while waiting.recv_timeout(Duration::from_millis(300)) == Err(RecvTimeoutError::Timeout) {
                let _ = write!(std::io::stderr(), "\r{label}: {:.0}%", progress.fraction() * 100.0);
            }
            let _ = write!(std::io::stderr(), "\r{:width$}\r", "", width = label.len() + 6);
        });
        let _ends_the_display = finished;
        work(progress)
    })
}
