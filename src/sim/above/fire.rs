//! Enemies' fire. Where it is follows from where everyone stands, so the world does not store it.

use crate::content::Game;
use crate::geom::{Point, Rect, Size};
use crate::sim::rules::damage::{Blow, strike_player};
use crate::sim::{Actor, Event, World};

/// A corner of an enemy, in the order in which the fire's picture turns clockwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Corner {
    TopLeft,
    TopRight,
    BottomRight,
    BottomLeft,
}

impl Corner {
    pub const ALL: [Self; 4] = [Self::TopLeft, Self::TopRight, Self::BottomRight, Self::BottomLeft];

    pub fn name(self) -> &'static str {
        match self {
            Self::TopLeft => "top left",
            Self::TopRight => "top right",
            Self::BottomRight => "bottom right",
            Self::BottomLeft => "bottom left",
        }
    }

    pub fn quarter_turns(self) -> u8 {
        self as u8
    }

    /// The box of a fire at this corner of `owner`.
    pub fn place(self, owner: Rect, fire: Size) -> Rect {
        let before = owner.min - fire.diagonal();
        let top_left = match self {
            Self::TopLeft => before,
            Self::TopRight => Point::new(owner.max.x, before.y),
            Self::BottomRight => owner.max,
            Self::BottomLeft => Point::new(before.x, owner.max.y),
        };
        Rect::new(top_left, fire)
    }

    fn towards(target: Point, from: Point) -> Self {
        match (target.x > from.x, target.y > from.y) {
            (false, false) => Self::TopLeft,
            (true, false) => Self::TopRight,
            (true, true) => Self::BottomRight,
            (false, true) => Self::BottomLeft,
        }
    }
}

impl World {
    /// The fire of `enemy`, if a player is within its range.
    pub fn fire_of(&self, enemy: &Actor, game: &Game) -> Option<(Corner, Rect)> {
        let nearest = self.nearest_player(enemy.body(game).centre(), game)?;
        aimed_at(nearest.present_box(self.tick, game).centre(), enemy, game)
    }
}

fn aimed_at(target: Point, enemy: &Actor, game: &Game) -> Option<(Corner, Rect)> {
    let fire = game[enemy.kind].fire.as_ref()?;
    let body = enemy.body(game);
    let centre = body.centre();
    let range = enemy.range_or(fire.range);
    // Most enemies are far away, and the first test spares them the 128-bit one.
    if (target.x - centre.x).abs() > range || target.distance_squared(centre) > range.squared() {
        return None;
    }
    let corner = Corner::towards(target, centre);
    Some((corner, corner.place(body, fire.size)))
}

pub(super) fn burn_player(world: &mut World, index: usize, near: &[usize], game: &Game, events: &mut Vec<Event>) {
    let now = world.tick;
    let mut player = world.players[index];
    let target = player.present_box(now, game);
    for enemy in near.iter().map(|&index| &world.enemies[index]).filter(|enemy| enemy.health > 0) {
        if player.is_invincible(now) || player.health == 0 {
            break;
        }
        // A fire that is aimed at one player burns the other too.
        if let Some((_, rect)) = world.fire_of(enemy, game)
            && rect.overlaps(target)
            && let Some(fire) = &game[enemy.kind].fire
        {
            strike_player(&mut player, target, Blow { by: enemy.who(), rect, damage: fire.damage }, now, game, events);
        }
    }
    world.players[index] = player;
}
