//! Splits one line into cells.
//!
//! The `csv` crate does not say where in a line a cell lies. That is needed to underline a cell in a message, and
//! to change one while every other byte stays.

use std::borrow::Cow;
use std::ops::Range;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Cell<'a> {
    /// Without quotes or surrounding spaces.
    pub text: Cow<'a, str>,
    /// Where `text` is written in the line.
    pub span: Range<usize>,
    /// With any quotes and spaces, it is from `start` to `end`.
    pub start: usize,
    /// Where the next separator is, or the line ends.
    pub end: usize,
}

pub(super) fn split(line: &str, separator: char) -> impl Iterator<Item = Cell<'_>> {
    let mut next = Some(0);
    std::iter::from_fn(move || {
        let start = next?;
        let cell = quoted_cell(line, start, separator).unwrap_or_else(|| bare_cell(line, start, separator));
        next = (cell.end < line.len()).then(|| cell.end + separator.len_utf8());
        Some(cell)
    })
}

/// Joined files carry a BOM in mid-text, pasted text a zero-width space, and DOS files an end mark.
pub(super) fn is_space(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{FEFF}' | '\u{200B}' | '\u{1A}')
}

fn bare_cell(line: &str, start: usize, separator: char) -> Cell<'_> {
    let end = line[start..].find(separator).map_or(line.len(), |length| start + length);
    let span = trimmed(line, start..end);
    Cell { text: Cow::Borrowed(&line[span.clone()]), span, start, end }
}

/// `None` unless the cell opens with a quote, closes it, and has only spaces after it.
fn quoted_cell(line: &str, start: usize, separator: char) -> Option<Cell<'_>> {
    let is_padding = |character| character != separator && is_space(character);
    let inner = line[start..].trim_start_matches(is_padding).strip_prefix('"')?;
    let mut length = inner.find('"')?;
    while inner[length + 1..].starts_with('"') {
        length += 2 + inner[length + 2..].find('"')?;
    }
    let rest = inner[length + 1..].trim_start_matches(is_padding);
    if !rest.is_empty() && !rest.starts_with(separator) {
        return None;
    }
    let opening = line.len() - inner.len();
    let span = trimmed(line, opening..opening + length);
    let text = &line[span.clone()];
    let text = if text.contains('"') { Cow::Owned(text.replace("\"\"", "\"")) } else { Cow::Borrowed(text) };
    Some(Cell { text, span, start, end: line.len() - rest.len() })
}

fn trimmed(line: &str, span: Range<usize>) -> Range<usize> {
    let from_first = line[span.clone()].trim_start_matches(is_space);
    let start = span.end - from_first.len();
    start..start + from_first.trim_end_matches(is_space).len()
}

/// `text` as a cell, in quotes if it needs them.
pub(super) fn written(text: &str, separator: char) -> Cow<'_, str> {
    if text.contains([separator, '"']) { format!("\"{}\"", text.replace('"', "\"\"")).into() } else { text.into() }
}
