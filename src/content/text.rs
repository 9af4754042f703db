//! Users' text, and numbers of things, made fit for a message.

use std::borrow::Cow;

/// Whether a terminal would obey it and not show it: a control character, or one that reorders the line.
pub fn is_obeyed(character: char) -> bool {
    character.is_control() || matches!(character, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// `text` as one line, with each character that a terminal would obey spelt out, as in `\u{1b}`.
pub fn harmless(text: &str) -> Cow<'_, str> {
    if !text.contains(is_obeyed) {
        return text.into();
    }
    let mut shown = String::new();
    for character in text.chars() {
        if is_obeyed(character) { shown.extend(character.escape_default()) } else { shown.push(character) }
    }
    shown.into()
}

/// A user's text within a message: quoted, short and [`harmless`].
pub fn quoted(text: &str) -> String {
    const LONGEST: usize = 48;
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("`{}…`", harmless(&text[..end])),
        None => format!("`{}`", harmless(text)),
    }
}

/// `1 error`, `2 errors`, `3 entities`, `4 Torches`, `5 Spikes`.
pub fn count(number: usize, noun: &str) -> String {
    match (number, noun.strip_suffix("ty")) {
        (1, _) => format!("1 {noun}"),
        (_, Some(stem)) => format!("{number} {stem}ties"),
        _ if ["ss", "x", "ch", "sh"].iter().any(|ending| noun.ends_with(ending)) => format!("{number} {noun}es"),
        _ if noun.ends_with('s') => format!("{number} {noun}"),
        _ => format!("{number} {noun}s"),
    }
}

/// Two digits for each byte, in lower case.
pub fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// In characters. It looks no further than the limit.
pub fn is_longer_than(text: &str, longest: usize) -> bool {
    text.chars().nth(longest).is_some()
}

/// The line, from 1, that the byte at `offset` is on.
pub(super) fn line_at(text: &str, offset: usize) -> u32 {
    text.bytes().take(offset).filter(|&byte| byte == b'\n').count() as u32 + 1
}

#[test]
fn a_kinds_name_is_counted_as_english_would() {
    let counted = ["Wall", "entity", "Torch", "Box", "Moss", "Spikes"].map(|noun| count(2, noun));
    assert_eq!(counted, ["2 Walls", "2 entities", "2 Torches", "2 Boxes", "2 Mosses", "2 Spikes"]);
}
