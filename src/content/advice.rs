//! Things in a level that are allowed, and that its designer is unlikely to have meant.

use rustc_hash::FxHashMap;

use super::{Game, Level, Placement, Problem, count};
use crate::geom::{Grid, Length, Pixel, Point, Rect};

/// Of one sort.
const MOST_LISTED: usize = 20;

pub fn advice(level: &Level, game: &Game) -> Vec<Problem> {
    let mut problems = Vec::new();
    for sort in [beacons_over_pits(level, game), lifts_with_no_path(level, game), duplicates(level, game)] {
        problems.extend(sort);
    }
    problems
}

/// Words for the first few, and a count of the rest.
fn listed<T>(found: Vec<T>, what: &str, word: impl Fn(&T) -> Problem) -> Vec<Problem> {
    let mut problems: Vec<Problem> = found.iter().take(MOST_LISTED).map(&word).collect();
    if let Some(next) = found.get(MOST_LISTED) {
        let more = found.len() - MOST_LISTED;
        problems.push(Problem { cause: format!("{} {what}", count(more, "more row")), count: more, ..word(next) });
    }
    problems
}

/// A player who comes back there would fall to their death again, with every life.
fn beacons_over_pits(level: &Level, game: &Game) -> Vec<Problem> {
    let is_beacon =
        |entity: &&Placement| game[entity.kind].touch.as_ref().is_some_and(|touch| touch.checkpoint || touch.save);
    let mut beacons: Vec<&Placement> = level.entities.iter().filter(is_beacon).collect();
    if beacons.is_empty() || !game.is_seen_from_the_side() || game.endless().is_some() {
        return Vec::new();
    }
    let is_floor = |entity: &&Placement| game[entity.kind].blocks.is_some() && game[entity.kind].is_obstacle();
    let floors = Grid::new(level.entities.iter().filter(is_floor).map(|floor| floor.rect(game)));
    let size = game.player().size.diagonal();
    beacons.retain(|beacon| {
        let rect = beacon.rect(game);
        let left = rect.centre().x - size.x / 2;
        let deepest = (level.bounds().max.y + size.y).max(rect.max.y) + Length(1);
        let below = Rect { min: Point::new(left, rect.max.y), max: Point::new(left + size.x, deepest) };
        !floors.any(below, |_, _| true)
    });
    listed(beacons, "with a checkpoint over a pit", |beacon| {
        let cause = format!("this {} is over a pit, so whoever comes back to it falls", game[beacon.kind].name);
        Problem::warning(cause, "stand it on a floor").on_line(beacon.line)
    })
}

fn lifts_with_no_path(level: &Level, game: &Game) -> Vec<Problem> {
    let stands_still = |entity: &&Placement| {
        let kind = &game[entity.kind];
        let has_no_path = entity.pins.far_end() == Pixel::default() && entity.pins.via.is_none();
        kind.path.is_some() && kind.blocks.is_some() && has_no_path
    };
    listed(level.entities.iter().filter(stands_still).collect(), "with a lift that has no path", |lift| {
        let cause = format!("this {} has no path, so it never moves", game[lift.kind].name);
        Problem::warning(cause, "select it and drag its handle, or give it `dx=` or `dy=`").on_line(lift.line)
    })
}

/// Two patrols in one place go their own ways, as the seed rolls.
fn duplicates(level: &Level, game: &Game) -> Vec<Problem> {
    let mut first_at: FxHashMap<_, &Placement> = FxHashMap::default();
    first_at.reserve(level.entities.len());
    let mut copies = Vec::new();
    for entity in level.entities.iter().filter(|entity| game[entity.kind].patrol.is_none()) {
        let first = *first_at.entry((entity.kind.index(), entity.at.x, entity.at.y)).or_insert(entity);
        if first.line != entity.line && first.pins == entity.pins && !game[entity.kind].is_player() {
            copies.push((entity, first.line));
        }
    }
    listed(copies, "with an exact copy of another", |(copy, line)| {
        let cause = format!("this {} is an exact copy of the one on line {line}", game[copy.kind].name);
        Problem::warning(cause, "delete one").on_line(copy.line)
    })
}
