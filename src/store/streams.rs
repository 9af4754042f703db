//! All that the program prints. Text from a file may hold anything, so nothing here lets a terminal obey it.

use std::io::{self, ErrorKind, Write};

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use serde::Serialize;

use super::FileError;
use crate::content::{Problem, Severity, harmless, is_obeyed};
use crate::platform::terminal;

/// A line longer than this is no row that anyone typed, and is not shown.
const LONGEST_SHOWN: usize = 2000;

/// Writes lines to standard output. A line break within one of them is spelt out too.
pub fn print_lines(lines: impl IntoIterator<Item = impl AsRef<str>>) -> Result<(), FileError> {
    write_out(|out| lines.into_iter().try_for_each(|line| writeln!(out, "{}", harmless(line.as_ref()))))
}

pub fn print_line(line: &str) -> Result<(), FileError> {
    print_lines([line])
}

/// For the contents of a file, which keep their line breaks and tabs.
pub fn print_document(text: &str) -> Result<(), FileError> {
    write_out(|out| out.write_all(spelling_out(text, |character| character.escape_default().to_string()).as_bytes()))
}

/// JSON escapes only the controls below a space by itself. Escaping the others leaves the value as it is.
pub fn print_json(value: &impl Serialize) -> Result<(), FileError> {
    let json = serde_json::to_string(value).expect("every key is a string");
    write_out(|out| writeln!(out, "{}", spelling_out(&json, |character| format!("\\u{:04x}", u32::from(character)))))
}

/// `text` with another spelling for each character that a terminal would obey, other than a line break or a tab.
fn spelling_out(text: &str, spell: impl Fn(char) -> String) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        if is_obeyed(character) && !matches!(character, '\n' | '\t') {
            shown.push_str(&spell(character));
        } else {
            shown.push(character);
        }
    }
    shown
}

/// A reader that has gone away, such as `head`, is no failure.
fn write_out(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), FileError> {
    match terminal::write_output(write) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(FileError::writing("standard output".as_ref(), &error))
        }
        _ => Ok(()),
    }
}

/// Writes a plain line to standard error.
pub fn print_aside(line: &str) {
    write_error(&harmless(line));
}

pub fn print_error(message: &str) {
    write_error(&render(Group::with_title(Level::ERROR.primary_title(harmless(message)))));
}

/// Shows the problem's line, `source`, with the cell underlined.
pub fn print_problem(file: &str, source: Option<&str>, problem: &Problem) {
    let level = match problem.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
    };
    let file = harmless(file);
    let title = level.primary_title(harmless(&problem.cause));
    // A stand-in of as many bytes keeps the span right.
    let stand_in = |character: char| ["?", "¿", "\u{FFFD}"][character.len_utf8() - 1].to_owned();
    let source = source.filter(|line| line.len() <= LONGEST_SHOWN).map(|line| spelling_out(line, stand_in));
    let group = match (problem.line, source) {
        (Some(line), Some(source)) => {
            let underline = AnnotationKind::Primary.span(problem.span.clone().unwrap_or(0..source.len()));
            title.element(Snippet::source(source).path(file).line_start(line as usize).annotation(underline))
        }
        (Some(line), None) => title.element(Origin::path(file).line(line as usize)),
        (None, _) => title.element(Origin::path(file)),
    };
    write_error(&(render(group.element(Level::HELP.message(harmless(&problem.remedy)))) + "\n"));
}

/// Writes over the line that the cursor is on.
pub fn print_progress(line: &str) {
    terminal::write_error(&format!("\r{}\r", harmless(line)));
}

fn render(group: Group) -> String {
    let renderer = if terminal::wants_colour() { Renderer::styled() } else { Renderer::plain() };
    renderer.render(&[group])
}

fn write_error(line: &str) {
    terminal::write_error(&format!("{line}\n"));
}
