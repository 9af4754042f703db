//! The problems that no single row shows: who and what a level has, and where they stand to each other.

use super::flaw::{Flaw, Problems};
use super::{Blocks, Game, Goal, Level, Marker, Moves, Placement, Problem};
use crate::geom::Grid;

/// The line of each marker that a file gives, in the order of [`Marker::ALL`].
pub(super) type MarkerLines = [Option<u32>; 3];

pub(super) fn check(level: &Level, markers: MarkerLines, game: &Game, problems: &mut Problems) {
    check_players(level, game, problems);
    super::link_checks::check(level, game, problems);
    if check_bounds(level, markers, game, problems) {
        check_gate(level, markers, game, problems);
        check_starts(level, game, problems);
    }
}

fn check_players(level: &Level, game: &Game, problems: &mut Problems) {
    let name = &game.player().name;
    let mut players = level.entities.iter().filter(|entity| game[entity.kind].is_player());
    let Some(first) = players.next() else {
        if game.endless().is_none() {
            problems.push(Problem::error("the level has no player", format!("add a row such as `{name},100,100`")));
        }
        return;
    };
    for extra in players {
        problems.add(Flaw::Repeated, extra.line, || {
            (format!("a second player; {name} is already on line {}", first.line), "delete one of them".into())
        });
    }
}

/// Whether the bounds hold any position at all.
fn check_bounds(level: &Level, markers: MarkerLines, game: &Game, problems: &mut Problems) -> bool {
    for corner in [Marker::TopLeft, Marker::BottomRight] {
        if markers[corner as usize].is_none() {
            let name = corner.name();
            let at = level.marker(corner, game);
            problems.push(Problem::warning(
                format!("no `{name}` row, so that corner is {at}"),
                format!("add the row `{name},{},{}`", at.x, at.y),
            ));
        }
    }
    let top_left = level.top_left;
    let bottom_right = level.bottom_right;
    let inside_out = top_left.x > bottom_right.x || top_left.y > bottom_right.y;
    if inside_out {
        let cause = format!("the bounds are inside out: TopLeft is {top_left} and BottomRight is {bottom_right}");
        let line = markers[Marker::BottomRight as usize].or(markers[Marker::TopLeft as usize]);
        problems.push(Problem { line, ..Problem::error(cause, "give BottomRight the larger x and y") });
    }
    !inside_out
}

fn check_gate(level: &Level, markers: MarkerLines, game: &Game, problems: &mut Problems) {
    let Goal::Gate(gate) = level.goal(game) else { return };
    let line = markers[Marker::Gate as usize].or(markers[Marker::BottomRight as usize]);
    let at = level.marker(Marker::Gate, game);
    let problem = if !gate.contains(level.bounds().nearest(gate.min)) {
        Problem::warning(
            format!("the gate at {at} is the goal, but lies outside the bounds"),
            "widen the bounds, or place the gate inside them with a `Gate,x,y` row",
        )
    } else if level.gate.is_none() && level.exceeds_view(game) {
        Problem::warning(
            format!("the bounds exceed the view and there is no `Gate` row, so anywhere past {at} wins"),
            "add a `Gate,x,y` row",
        )
    } else {
        return;
    };
    problems.push(Problem { line, ..problem });
}

fn check_starts(level: &Level, game: &Game, problems: &mut Problems) {
    let obstacles: Vec<&Placement> = level
        .entities
        .iter()
        .filter(|entity| game[entity.kind].blocks.is_some_and(|blocks| blocks != Blocks::FromAbove))
        .collect();
    let grid = Grid::new(obstacles.iter().map(|obstacle| obstacle.rect(game)));
    for mover in level.entities.iter().filter(|entity| can_move(entity, game)) {
        let name = &game[mover.kind].name;
        if !level.bounds().contains(mover.at.point()) {
            problems.add(Flaw::OutOfBounds, mover.line, || {
                let remedy = format!("move it to between {} and {}", level.top_left, level.bottom_right);
                (format!("{name} starts outside the bounds"), remedy)
            });
        }
        grid.any(mover.rect(game), |index, _| {
            let obstacle = obstacles[index];
            problems.add(Flaw::InObstacle, mover.line, || {
                let cause = format!("{name} starts inside the {} on line {}", game[obstacle.kind].name, obstacle.line);
                (cause, "move one of them".into())
            });
            true
        });
    }
}

fn can_move(entity: &Placement, game: &Game) -> bool {
    let kind = &game[entity.kind];
    kind.is_player()
        || (kind.usual_speed().is_some() && kind.path.is_none())
        || (kind.patrol.is_some() && entity.pins.moves != Some(Moves(None)))
}
