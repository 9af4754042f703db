//! The comment with which a level names its game: `# game: escape`.

use super::cells::is_space;
use super::{LineEnd, Row, Sheet, split_lines};
use crate::content::Game;

/// The name on the first such line of a level's text, and that line's number.
pub fn named_game(text: &str) -> Option<(u32, &str)> {
    // Only the text as far as the last comment is gone through, and most levels have theirs at the top.
    let last_comment = text.rfind('#')?;
    let end = text[last_comment..].find(['\r', '\n']).map_or(text.len(), |length| last_comment + length);
    let text = &text[..end];
    (1..).zip(split_lines(text)).find_map(|(number, (line, _))| Some((number, name_on(line)?)))
}

/// A spreadsheet may put the comment in quotes, and pads its row with separators.
fn name_on(line: &str) -> Option<&str> {
    let is_padding = |character| is_space(character) || matches!(character, '"' | ',' | ';' | '|');
    let (key, name) = line.trim_start_matches(is_padding).strip_prefix('#')?.split_once(':')?;
    let name = name.trim_matches(is_padding);
    (key.trim().eq_ignore_ascii_case("game") && !name.is_empty()).then_some(name)
}

impl Sheet {
    /// The name of the game that it says that it is for.
    pub fn named_game(&self) -> Option<&str> {
        self.rows.iter().filter(|row| row.entry().is_none()).find_map(|row| name_on(&row.text))
    }

    /// This new sheet, with a first line that names `game`.
    pub fn naming_game(mut self, game: &Game) -> Self {
        self.rows.insert(0, Row::new(format!("# game: {}", game.name).into(), LineEnd::Lf, self.dialect, game));
        self
    }

    /// For a level that goes into a game's folder, which then says whose it is.
    pub fn without_game_line(mut self) -> Self {
        self.rows.retain(|row| name_on(&row.text).is_none());
        self
    }
}
