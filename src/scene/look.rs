//! The picture that stands for a figure, and how it is turned and faded.

use super::figure::Figure;
use super::{Art, Moment, PictureId};
use crate::content::{Game, Kind, Pictures, Pose};
use crate::geom::Direction;
use crate::sim::EntityId;

const BLINK_TICKS: u32 = 6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Look {
    pub picture: PictureId,
    pub mirrored: bool,
    pub quarter_turns: u8,
    pub opacity: f32,
}

impl Look {
    pub fn of(figure: &Figure, moment: Moment, art: &Art) -> Self {
        let game = moment.game;
        let (name, mirrored) = picture_of(figure, moment);
        let picture = match &game.co_op {
            Some(co_op) if figure.who.id == EntityId::SECOND_PLAYER => art.id(&co_op.picture(name)),
            _ => art.id(name),
        };
        Self { picture, mirrored, quarter_turns: quarter_turns_of(figure, game), opacity: opacity_of(figure, moment) }
    }

    /// Whether a stamp can show it.
    pub fn is_plain(&self) -> bool {
        !self.mirrored && self.quarter_turns == 0 && self.opacity == 1.0
    }
}

/// Its name, and whether it is mirrored.
fn picture_of<'a>(figure: &Figure, moment: Moment<'a>) -> (&'a str, bool) {
    let game = moment.game;
    let kind = &game[figure.who.kind];
    let faced = |pictures: &'a Pictures| facing(pictures, figure.facing, game);
    if figure.is_attacking
        && let Some(attack) = &kind.attack
    {
        return faced(&attack.picture);
    }
    if figure.is_invincible
        && let Some(pictures) = &kind.invincible_picture
    {
        return faced(pictures);
    }
    let is_powered = kind.health.is_some() && moment.world.state().carried.is_powered;
    if let Some(animation) = &kind.animation
        && let Some(frame) = animation.frame(figure.pose, figure.facing, is_powered, moment.world.tick())
    {
        return (frame, figure.facing == Direction::Left);
    }
    if kind.switch.is_some() {
        // With no picture for being on, a lever at least leans the other way.
        return (kind.picture.facing(Direction::Right), figure.pose == Pose::Lit);
    }
    faced(figure.step.map_or(&kind.picture, |step| &kind.steps[step]))
}

/// One picture faces right, and stands in for the left too. A game with no table for its view shows it as it is.
fn facing<'a>(pictures: &'a Pictures, facing: Direction, game: &Game) -> (&'a str, bool) {
    let name = pictures.facing(facing);
    let stands_in = facing == Direction::Left && name == pictures.facing(Direction::Right);
    (name, stands_in && game.describes_its_view())
}

fn quarter_turns_of(figure: &Figure, game: &Game) -> u8 {
    let kind = &game[figure.who.kind];
    match figure.facing {
        _ if figure.is_dead && game.describes_its_view() => 3,
        Direction::Up if is_turned_in_flight(kind, Direction::Up) => 3,
        Direction::Down if is_turned_in_flight(kind, Direction::Down) => 1,
        _ => 0,
    }
}

/// A shot with no picture of its own for that way.
fn is_turned_in_flight(kind: &Kind, facing: Direction) -> bool {
    kind.shot.is_some() && kind.picture.facing(facing) == kind.picture.facing(Direction::Right)
}

fn opacity_of(figure: &Figure, moment: Moment) -> f32 {
    if !moment.game.describes_its_view() {
        let is_outlived = figure.is_dead && moment.world.players().len() > 1;
        return if is_outlived { 0.3 } else { 1.0 };
    }
    let blinks = figure.is_invincible && moment.game[figure.who.kind].invincible_picture.is_none();
    let is_off_beat = !moment.is_lively || (moment.world.tick().0 / BLINK_TICKS).is_multiple_of(2);
    if figure.is_dead || (blinks && is_off_beat) { 0.45 } else { 1.0 }
}
