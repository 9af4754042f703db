//! Numbers that a spreadsheet may have written with a thousands separator: `1.056`, `1,056`, `1 056`, `1'056`.

const SEPARATORS: [char; 7] = ['.', ',', ' ', '\u{A0}', '\u{202F}', '\'', '’'];

/// The separator that `text` could have, and `text` as a plain whole number if it does.
pub(super) fn without_separator(text: &str) -> Option<(char, String)> {
    let unsigned = text.trim_start_matches(['+', '-', '\u{2212}']);
    let separator = unsigned.chars().find(|character| SEPARATORS.contains(character))?;
    let is_decimal_mark = |character| character != separator && matches!(character, '.' | ',');
    let whole = unsigned.split(is_decimal_mark).next()?;

    let is_digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    let (first, rest) = whole.split_once(separator)?;
    let leads = (1..=3).contains(&first.len()) && is_digits(first) && !first.starts_with('0');
    let follows = rest.split(separator).all(|group| group.len() == 3 && is_digits(group));
    let sign = if text.starts_with(['-', '\u{2212}']) { "-" } else { "" };
    (leads && follows).then(|| (separator, format!("{sign}{}", whole.replace(separator, ""))))
}

/// What to do about it, if `text` could have one.
pub(super) fn remedy(text: &str) -> Option<String> {
    let (separator, plain) = without_separator(text)?;
    let name = if separator.is_whitespace() { "space".into() } else { format!("`{separator}`") };
    let plain = crate::content::quoted(&plain);
    Some(format!("if the {name} is a thousands separator, write {plain}, or turn digit grouping off and save it again"))
}
