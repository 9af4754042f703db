//! The picture that stands for a figure, and how it is turned and faded.

use super::figure::Figure;
use super::{Art, Item, Moment, PictureId, Scene};
use crate::content::{Flip, Game, Kind, Pictures, Pins, Pose};
use crate::geom::{Direction, Point, Rect, Tick};
use crate::sim::{EntityId, beads};

const BLINK_TICKS: u32 = 6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Look {
    pub picture: PictureId,
    pub mirrored: bool,
    pub quarter_turns: u8,
    pub opacity: f32,
    /// How brightly a hit lights it up, from 0 to 1.
    pub flash: f32,
}

impl Look {
    pub fn of(figure: &Figure, moment: Moment, art: &Art) -> Self {
        let game = moment.game;
        let (name, mirrored) = picture_of(figure, moment);
        let picture = match &game.co_op {
            Some(co_op) if figure.who.id == EntityId::SECOND_PLAYER => art.id(&co_op.picture(name)),
            _ => art.id(name),
        };
        let quarter_turns = quarter_turns_of(figure, game);
        Self { picture, mirrored, quarter_turns, opacity: opacity_of(figure, moment), flash: 0.0 }
    }

    pub fn plain(picture: PictureId) -> Self {
        Self { picture, mirrored: false, quarter_turns: 0, opacity: 1.0, flash: 0.0 }
    }

    /// With what a row's cells have chosen.
    pub fn as_chosen(mut self, choice: Choice, kind: &Kind, art: &Art) -> Self {
        if let Some((frame, sheet)) = choice.frame.zip(kind.sheet()) {
            self.picture = art.frame(sheet, frame.into());
        }
        // Upside down is a mirror image that is turned half round.
        self.mirrored ^= matches!(choice.flip, Some(Flip::Across | Flip::Down));
        if matches!(choice.flip, Some(Flip::Down | Flip::Both)) {
            self.quarter_turns = (self.quarter_turns + 2) % 4;
        }
        self
    }

    /// For one of `kind` whose box is `body`. A picture that lies off the middle of its box is mirrored and turned about that.
    pub fn area(self, kind: &Kind, body: Rect) -> Rect {
        let upright = kind.drawn_area(body);
        let off_centre = upright.centre() - body.centre();
        let mut turned = if self.mirrored { Point::new(-off_centre.x, off_centre.y) } else { off_centre };
        for _ in 0..self.quarter_turns {
            turned = Point::new(-turned.y, turned.x);
        }
        upright.moved(turned - off_centre)
    }

    pub fn sprite(self, area: Rect) -> Item {
        let Self { picture, mirrored, quarter_turns, opacity, .. } = self;
        Item::Sprite { picture, area: area.into(), quarter_turns, mirrored, opacity }
    }

    /// Whether a stamp can show it.
    pub fn is_plain(&self) -> bool {
        !self.mirrored && self.quarter_turns == 0 && self.opacity == 1.0
    }
}

/// The cells of a row that change how it looks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Choice {
    frame: Option<u16>,
    flip: Option<Flip>,
}

impl Choice {
    pub fn of(pins: &Pins) -> Self {
        Self { frame: pins.frame, flip: pins.flip }
    }

    pub fn is_made(self) -> bool {
        self != Self::default()
    }
}

impl Scene {
    /// A row as the editor shows it before it is placed.
    pub fn add_sample(&mut self, kind: &Kind, pins: Pins, body: Rect, opacity: f32, art: &Art) {
        let look = Look { opacity, ..Look::plain(art.sample_of(kind)) }.as_chosen(Choice::of(&pins), kind, art);
        match kind.spin {
            Some(spin) => self.items.extend(beads(spin, body, Tick::START).map(|bead| look.sprite(bead))),
            None => self.items.push(look.sprite(look.area(kind, body))),
        }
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

/// A shot or a missile with no picture of its own for that way.
fn is_turned_in_flight(kind: &Kind, facing: Direction) -> bool {
    (kind.shot.is_some() || kind.missile.is_some())
        && kind.picture.facing(facing) == kind.picture.facing(Direction::Right)
}

fn opacity_of(figure: &Figure, moment: Moment) -> f32 {
    if figure.is_crumbling {
        return 0.75;
    }
    if !moment.game.describes_its_view() {
        let is_outlived = figure.is_dead && moment.world.players().len() > 1;
        return if is_outlived { 0.3 } else { 1.0 };
    }
    let blinks = figure.is_invincible && moment.game[figure.who.kind].invincible_picture.is_none();
    let is_off_beat = !moment.is_lively || (moment.world.tick().0 / BLINK_TICKS).is_multiple_of(2);
    if figure.is_dead || (blinks && is_off_beat) { 0.45 } else { 1.0 }
}
