//! Whether each chunk can follow each other, at every speed that the game passes through.

use std::fmt;

use super::{TRIES, flying};
use crate::content::{Endless, Game, Level};
use crate::geom::{Length, Pace, Pixel};
use crate::platform::jobs::on_all_cores;
use crate::progress::{Cancelled, Progress};
use crate::sim::{Seed, World};

/// From the first speed to the top one, in even steps of at most a pixel a tick if there are enough of these.
const MOST_SPEEDS: usize = 9;
const MOST_PAIRS: usize = 2500;
/// Of each search.
const WORK: usize = 2_000_000;

/// Two chunks that the bot found no way through.
#[derive(Clone, Debug, PartialEq)]
pub struct Clash {
    pub first: String,
    pub second: String,
    /// The lowest such, in pixels a tick.
    pub speed: f64,
}

impl fmt::Display for Clash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "no way was found through {} and then {} at {} px a tick", self.first, self.second, self.speed)
    }
}

/// If `level` is one of the game's chunks, by the name of its `file`, only its own pairs are tried, with it as it is.
pub fn clashes(level: &Level, file: &str, game: &Game, progress: &Progress) -> Result<Vec<Clash>, Cancelled> {
    let Some(endless) = game.endless() else { return Ok(Vec::new()) };
    let mut endless = endless.clone();
    let short_name = |index: usize| game.chunk_names()[index].rsplit('/').next().unwrap_or_default();
    let chunks = endless.pieces.len().min(game.chunk_names().len());
    let own = (0..chunks).find(|&index| short_name(index) == file);
    if let Some(index) = own {
        let mut with_it = game.clone();
        with_it.add_piece(level);
        if let Some(piece) = with_it.endless().and_then(|endless| endless.pieces.last()) {
            endless.pieces[index] = piece.clone();
        }
    }
    let every = (0..chunks).flat_map(|first| (0..chunks).map(move |second| [first, second]));
    // A chunk never follows itself, unless there is no other.
    let pairs = every.filter(|pair| (pair[0] != pair[1] || chunks == 1) && own.is_none_or(|own| pair.contains(&own)));
    let pairs: Vec<[usize; 2]> = pairs.take(MOST_PAIRS).collect();

    let found = on_all_cores(&pairs, progress, |pair| {
        for speed in speeds(game, &endless) {
            if !can_be_flown(pair, speed, level, game, &endless, progress)? {
                let [first, second] = pair.map(|index| short_name(index).to_owned());
                return Ok(Some(Clash { first, second, speed: speed.into() }));
            }
        }
        Ok(None)
    })?;
    Ok(found.into_iter().flatten().collect())
}

fn speeds(game: &Game, endless: &Endless) -> Vec<Pace> {
    let top = f64::from(endless.top_speed);
    let first = game.player().player.map_or(top, |player| player.speed.into()).min(top);
    let steps = ((top - first).ceil() as usize).min(MOST_SPEEDS - 1);
    let speed = |step: usize| ((first + (top - first) * step as f64 / steps.max(1) as f64) * 1000.0).round() / 1000.0;
    (0..=steps).filter_map(|step| Pace::try_from(speed(step)).ok()).collect()
}

fn can_be_flown(
    [first, second]: [usize; 2],
    speed: Pace,
    level: &Level,
    game: &Game,
    endless: &Endless,
    progress: &Progress,
) -> Result<bool, Cancelled> {
    // Of two pieces, the one at index 1 is laid first. What only scores would just cost time.
    let mut pieces = vec![endless.pieces[second].clone(), endless.pieces[first].clone()];
    for piece in &mut pieces {
        piece.rows.retain(|row| game.kind_named(&row.kind).is_some_and(|kind| !game[kind].only_scores()));
    }
    let widths: i32 = pieces.iter().map(|piece| i32::from(piece.width.get()) + i32::from(endless.gap)).sum();
    let mut game = game.clone();
    if let Some(view) = &mut game.side_view {
        let at_once = Pace::try_from(60.0).unwrap_or(speed);
        view.endless =
            Some(Endless { pieces, chunks: Vec::new(), top_speed: speed, speed_gain_a_second: at_once, ..*endless });
    }
    let run_up = Level {
        top_left: Pixel::new(0, level.top_left.y),
        bottom_right: Pixel::new(0, level.bottom_right.y),
        ..Level::empty(&game)
    };
    let world = World::new(&run_up, &game, Seed::default());
    let end = world.ground(&game).max.x + Length::pixels(widths);
    for limits in TRIES {
        let limits = flying::Limits { work: WORK, ..limits };
        if flying::search(&world, &game, limits, |world| world.players()[0].at.x >= end, progress)?.has_arrived {
            return Ok(true);
        }
    }
    Ok(false)
}
