//! Reads the text of a `game.toml`, and says where each mistake in it is.

use serde::Deserialize;
use toml::Spanned;
use toml::de::{DeTable, DeValue, Deserializer};

use super::game_checks::Mistake;
use super::text::line_at;
use super::{Game, Problem, quoted, split_frame_name};

/// Each further one costs another reading of the file.
pub const MOST_PROBLEMS: usize = 20;
const SEE_THE_MANUAL: &str = "see docs/making-a-game.md for what goes together";

/// Fails with all the problems, in line order. There is at least one.
pub fn read(text: &str) -> Result<Game, Vec<Problem>> {
    #[derive(Deserialize)]
    struct Header {
        version: u32,
    }
    let file = DeTable::parse(text).map_err(|error| vec![not_toml(text, &error)])?;
    // A newer file has fields that we do not know, and its version is the more useful thing to say.
    if let Ok(Header { version }) = Header::deserialize(Deserializer::from(file.clone()))
        && let Err(mistake) = Game::check_version(version)
    {
        return Err(vec![problem_of(mistake, "update the program, or correct the version", &file, text)]);
    }

    let mut rest =
        Rest { file, problems: Vec::new(), is_world_whole: true, damaged_kinds: Vec::new(), has_every_name: true };
    let game = rest.read_around_mistakes(text);
    let mistakes = game.as_ref().map(|game| rest.mistakes_of(game)).unwrap_or_default();
    let Rest { file, mut problems, .. } = rest;
    for mistake in mistakes.into_iter().take(MOST_PROBLEMS - problems.len()) {
        problems.push(problem_of(mistake, SEE_THE_MANUAL, &file, text));
    }
    problems.sort_by_key(|problem| problem.line);
    match game {
        Some(game) if problems.is_empty() => Ok(game),
        _ => Err(problems),
    }
}

/// What is left of a file once the fields that cannot be read are taken out. serde stops at the first of those.
struct Rest<'a> {
    file: Spanned<DeTable<'a>>,
    problems: Vec<Problem>,
    /// Whether all that was taken out is of kinds.
    is_world_whole: bool,
    damaged_kinds: Vec<usize>,
    /// Whether no kind had to be taken out whole.
    has_every_name: bool,
}

impl Rest<'_> {
    /// `None` if too little is left.
    fn read_around_mistakes(&mut self, text: &str) -> Option<Game> {
        let mut last_taken = None;
        while self.problems.len() < MOST_PROBLEMS {
            let error = match Game::deserialize(Deserializer::from(self.file.clone())) {
                Ok(game) => return Some(game),
                Err(error) => error,
            };
            let path = error.span().and_then(|span| path_in_table(self.file.get_ref(), span.start)).unwrap_or_default();
            // A table that lacks what has just been taken out of it has no further mistake.
            let follows = last_taken.is_some_and(|taken: Vec<Step>| taken.starts_with(&path));
            if !follows {
                self.problems.push(unreadable(text, &error, &path));
            }
            last_taken = Some(self.take_out(&path)?);
        }
        None
    }

    /// Takes out the part, kind or top-level field that `path` is within, and gives the path of that.
    fn take_out(&mut self, path: &[Step]) -> Option<Vec<Step>> {
        let table = self.file.get_mut();
        match path {
            [Step::Key(list), Step::Index(index), within @ ..] if list == "kind" => {
                let DeValue::Array(kinds) = table.get_mut("kind")?.get_mut() else { return None };
                let written = kinds.as_mut().get_mut(*index)?;
                self.damaged_kinds.push(*index);
                if let (DeValue::Table(kind), [Step::Key(part), ..]) = (written.get_mut(), within) {
                    kind.remove(part.as_str())?;
                    return Some(path[..3].to_vec());
                }
                self.has_every_name = false;
                // A stand-in keeps the later kinds in their places.
                *written = DeValue::parse("{ name = 'x', size = [1, 1], picture = 'x' }").ok()?;
                Some(Vec::new())
            }
            [Step::Key(key), ..] => {
                self.is_world_whole = false;
                table.remove(key.as_str())?;
                Some(path[..1].to_vec())
            }
            _ => None,
        }
    }

    /// Leaves out those that could only be there because something was taken out.
    fn mistakes_of(&self, game: &Game) -> Vec<Mistake> {
        if self.problems.is_empty() {
            return game.mistakes();
        }
        if !self.is_world_whole {
            return Vec::new();
        }
        let (damaged, whole): (Vec<_>, Vec<_>) =
            game.kinds().map(|(id, _)| id).partition(|id| self.damaged_kinds.contains(&id.index()));
        let mut mistakes = Vec::new();
        for id in whole {
            mistakes.extend(game.mistakes_of_kind(id));
            if self.has_every_name {
                mistakes.extend(game.mistakes_of_references(id, &damaged));
            }
        }
        mistakes
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Step {
    Key(String),
    Index(usize),
}

/// What leads to the innermost key or value at `offset`.
fn path_in_table(table: &DeTable, offset: usize) -> Option<Vec<Step>> {
    for (key, value) in table {
        let within = if key.span().contains(&offset) { Some(Vec::new()) } else { None };
        if let Some(mut path) = path_in_value(value, offset).or(within) {
            path.insert(0, Step::Key(key.get_ref().to_string()));
            return Some(path);
        }
    }
    None
}

fn path_in_value(value: &Spanned<DeValue>, offset: usize) -> Option<Vec<Step>> {
    let inner = match value.get_ref() {
        DeValue::Table(table) => path_in_table(table, offset),
        DeValue::Array(items) => items.iter().enumerate().find_map(|(index, item)| {
            let mut path = path_in_value(item, offset)?;
            path.insert(0, Step::Index(index));
            Some(path)
        }),
        _ => None,
    };
    inner.or_else(|| value.span().contains(&offset).then(Vec::new))
}

/// The parser says what it wanted next, which is seldom what went wrong.
fn not_toml(text: &str, error: &toml::de::Error) -> Problem {
    let mut problem = unreadable(text, error, &[]);
    let line = problem.line.and_then(|line| text.lines().nth(line as usize - 1)).unwrap_or_default();
    let values = || line.split('=').skip(1).map(|value| value.trim_start_matches([' ', '-']));
    let is_digit = |letter: char| letter.is_ascii_digit();
    let has_decimal_comma = |value: &str| {
        value.split_once(',').is_some_and(|(whole, rest)| whole.chars().all(is_digit) && rest.starts_with(is_digit))
    };
    problem.remedy = if line.contains(['“', '”', '‘', '’', '„']) && !line.contains('"') {
        "use straight quotes, as in `\"text\"`; a word processor curls them"
    } else if line.contains(|letter: char| letter.is_whitespace() && !letter.is_ascii()) {
        "this line has a no-break or a wide space; type it again as a plain one"
    } else if line.contains('\\') {
        "write `/` between folders, and not `\\`"
    } else if values().any(has_decimal_comma) {
        "write a fraction with a point, as in `0.5`"
    } else if values().any(|value| value.starts_with('.')) {
        "write a digit before the point, as in `0.5`"
    } else {
        "check the quotes, commas and brackets there"
    }
    .into();
    problem
}

fn unreadable(text: &str, error: &toml::de::Error, path: &[Step]) -> Problem {
    let message = in_makers_words(error.message());
    let remedy = match message.split(' ').next() {
        Some("unknown") => "correct its spelling, or delete it",
        Some("missing") => "add it",
        _ => "change the value there",
    };
    let mut keys = Vec::new();
    for step in path {
        if let Step::Key(key) = step {
            keys.push(key.as_str());
        }
    }
    let cause = if keys.is_empty() { message } else { format!("in {}: {message}", quoted(&keys.join("."))) };
    Problem { line: error.span().map(|span| line_at(text, span.start)), ..Problem::error(cause, remedy) }
}

/// serde names Rust's types, which mean nothing to someone who is writing TOML.
fn in_makers_words(message: &str) -> String {
    let Some((found, expected)) = message.rsplit_once(", expected ") else { return message.into() };
    let expected = match expected {
        "u8" => "a whole number from 0 to 255",
        "a nonzero u8" => "a whole number from 1 to 255",
        "u16" => "a whole number from 0 to 65535",
        "a nonzero u16" => "a whole number from 1 to 65535",
        "u32" => "a whole number from 0 up",
        "i16" | "i32" => "a whole number",
        "f64" => "a number",
        "a boolean" => "`true` or `false`",
        "a string" => "text in quotes",
        "a sequence" => "a list in `[ ]`",
        _ if expected == "a map" || expected.starts_with("struct ") => "a table of fields",
        _ => expected,
    };
    let beginnings = [
        ("invalid type: map", "found a table"),
        ("invalid type: sequence", "found a list"),
        ("invalid type: string", "found the text"),
        ("invalid type: floating point", "found the fraction"),
        ("invalid type: integer", "found the number"),
        ("invalid value: integer", "found the number"),
        ("invalid type: boolean", "found"),
        ("unknown variant", "unknown word"),
    ];
    let reworded = beginnings.into_iter().find_map(|(from, to)| Some(format!("{to}{}", found.strip_prefix(from)?)));
    format!("{}, expected {expected}", reworded.as_deref().unwrap_or(found))
}

/// On the line of the deepest part of its path that the file has.
fn problem_of(mistake: Mistake, remedy: &str, file: &Spanned<DeTable>, text: &str) -> Problem {
    let mut steps = mistake.path.split('.');
    let mut deepest = steps.next().and_then(|key| file.get_ref().get(key));
    for step in steps {
        let inner = deepest.and_then(|value| match step.parse::<usize>() {
            Ok(index) => value.get_ref().get(index),
            Err(_) => value.get_ref().get(step),
        });
        if inner.is_none() {
            break;
        }
        deepest = inner;
    }
    Problem { line: deepest.map(|value| line_at(text, value.span().start)), ..Problem::error(mistake.cause, remedy) }
}

/// The first line on which a value is the text `name`, such as that of a picture or a level's file.
pub fn line_naming(text: &str, name: &str) -> Option<u32> {
    fn first_offset(value: &Spanned<DeValue>, name: &str) -> Option<usize> {
        match value.get_ref() {
            DeValue::String(own) if own == name || split_frame_name(own).is_some_and(|(sheet, _)| sheet == name) => {
                Some(value.span().start)
            }
            DeValue::Array(items) => items.iter().filter_map(|item| first_offset(item, name)).min(),
            DeValue::Table(table) => table.values().filter_map(|value| first_offset(value, name)).min(),
            _ => None,
        }
    }
    let file = DeTable::parse(text).ok()?;
    let offset = file.get_ref().values().filter_map(|value| first_offset(value, name)).min()?;
    Some(line_at(text, offset))
}
