//! The properties by which an exported map is made into its level again. `docs/maps.md` describes them.

use std::fmt::Write;

use crate::content::Game;
use crate::content::sheet::Sheet;
use crate::store::maps::rows::write_row;

/// Its value is the version of these properties.
pub const EXPORTED: &str = "shadow-dimension";
pub const VERSION: u32 = 1;
pub const GAME: &str = "game";
pub const FILE: &str = "file";
/// Of the level's [`plain_text`] when it was exported.
pub const FINGERPRINT: &str = "fingerprint";
/// The level's position of the map's top left, as `x,y`.
pub const ORIGIN: &str = "origin";
/// How many the level had. An object's id is its line, so one with a greater id is new.
pub const LINES: &str = "lines";
/// The level's comments and blank lines, each after its number.
pub const COMMENTS: &str = "comments";
/// Of a tile layer: the lines of its tiles in reading order, as `3-40 77`.
pub const ROWS: &str = "rows";
/// After a kind's name, for the tileset in which a tile's number is its `frame=`.
pub const FRAMES: &str = " frames";

/// What a row that places nothing comes back as. Titles and headers do not.
pub fn comment_on(text: &str) -> Option<&str> {
    let text = text.trim_end();
    (text.is_empty() || text.trim_start().starts_with('#')).then_some(text)
}

/// A level as it would come back if nothing were changed in Tiled.
pub fn plain_text(sheet: &Sheet, game: &Game) -> String {
    let mut text = String::new();
    for row in sheet.rows() {
        if let Some(entry) = row.entry() {
            let mut extras: Vec<String> = sheet.extras_of(row, game).into_iter().map(String::from).collect();
            extras.sort();
            let pins = entry.pins.iter().map(|pin| pin.to_string());
            write_row(&mut text, entry.what.name(game), entry.at, pins.chain(extras));
        } else if let Some(comment) = comment_on(row.text()) {
            text += comment;
            text.push('\n');
        }
    }
    text
}

pub fn ranges_of(lines: &[u32]) -> String {
    let mut text = String::new();
    for run in lines.chunk_by(|&one, &next| next == one + 1) {
        match run {
            [first, .., last] => write!(text, "{first}-{last} "),
            _ => write!(text, "{} ", run[0]),
        }
        .expect("a string takes any text");
    }
    text.trim_end().into()
}

/// The reverse of [`ranges_of`], for as long as the text makes sense.
pub fn lines_in(text: &str) -> impl Iterator<Item = u32> {
    let range = |word: &str| {
        let (first, last) = word.split_once('-').unwrap_or((word, word));
        Some(first.parse::<u32>().ok()?..=last.parse().ok()?)
    };
    text.split_whitespace().map_while(range).flatten()
}
