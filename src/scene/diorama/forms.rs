//! What solid each kind becomes, from its parts and its picture. Its `in_3d` has the last word.

use super::Finish;
use super::model::{Shape, Traits};
use crate::content::{Blocks, Game, Kind, Prop, Switch};
use crate::geom::VIEW;

// These suit the usual view, and are scaled to each game's.

/// In a side view, how far terrain reaches before and behind those who walk on it.
const TERRAIN_FRONT: f32 = 28.0;
const TERRAIN_BACK: f32 = -84.0;
/// From above, the height of what hangs over the players.
const OVERHEAD: f32 = 70.0;

/// A wall's height from above, and a figure's thickness, as parts of the shorter side.
const WALL_HEIGHT: f32 = 0.6;
const PLUMPNESS: f32 = 0.22;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Posture {
    /// Its picture is parallel to the world's plane, and it reaches between two values of z.
    Level { back: f32, front: f32 },
    /// From above: it stands on the foot of its picture.
    Standing { thickness: f32 },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Form {
    pub shape: Shape,
    pub posture: Posture,
    pub finish: Finish,
}

/// The forms of one game.
#[derive(Clone, Copy)]
pub(super) struct Forms<'a> {
    game: &'a Game,
    /// Its pixels for one of the usual view's.
    pub scale: f32,
}

fn relief(back: f32, front: f32, finish: Finish) -> Form {
    Form { shape: Shape::Relief, posture: Posture::Level { back, front }, finish }
}

fn standing(thickness: f32, finish: Finish) -> Form {
    Form { shape: Shape::Relief, posture: Posture::Standing { thickness }, finish }
}

fn flat(z: f32, finish: Finish) -> Form {
    Form { shape: Shape::Card, posture: Posture::Level { back: z, front: z }, finish }
}

fn shorter_side(kind: &Kind) -> f32 {
    let size = kind.drawn_size();
    size.width.min(size.height) as f32
}

fn finish_of_figure(kind: &Kind) -> Finish {
    if kind.is_player() {
        Finish::Player
    } else if kind.shot.is_some() {
        Finish::Burning
    } else if kind.prop.is_some() {
        Finish::Prop
    } else {
        Finish::Figure
    }
}

impl<'a> Forms<'a> {
    pub fn new(game: &'a Game) -> Self {
        Self { game, scale: game.view_size().y as f32 / VIEW.y as f32 }
    }

    pub fn of(self, kind: &Kind, picture: Traits) -> Form {
        let form = if self.game.is_seen_from_the_side() {
            self.in_a_side_view(kind)
        } else {
            self.seen_from_above(kind, picture)
        };
        // Glass, water and smoke have no outline to give thickness to.
        if picture.is_translucent && !kind.is_player() {
            Form { shape: Shape::Card, finish: Finish::Haze, ..form }
        } else {
            form
        }
    }

    fn in_a_side_view(self, kind: &Kind) -> Form {
        let stated = kind.in_3d.and_then(|own| own.depth).map(|depth| f32::from(depth.get()));
        let plump = PLUMPNESS * shorter_side(kind);
        let behind = |front: f32, usual_depth: f32, finish| {
            let front = front * self.scale;
            relief(front - stated.unwrap_or(usual_depth), front, finish)
        };
        let is_tiled = kind.tiles.is_some();
        match kind.prop {
            Some(Prop::Behind) if is_tiled => behind(TERRAIN_BACK, 8.0 * self.scale, Finish::Block),
            Some(Prop::Behind) => behind(-34.0, plump.min(30.0 * self.scale), Finish::Prop),
            Some(Prop::Front) if is_tiled => behind(TERRAIN_FRONT + 1.0, 8.0 * self.scale, Finish::Block),
            Some(Prop::Front) => behind(TERRAIN_FRONT + 2.0, plump.min(8.0 * self.scale), Finish::Prop),
            None if kind.blocks == Some(Blocks::FromAbove) => self.terrain(stated.or(Some(68.0 * self.scale))),
            None if kind.blocks.is_some() && (is_tiled || kind.talk.is_empty()) => self.terrain(stated),
            None if is_tiled => behind(2.0, -TERRAIN_BACK * self.scale, Finish::Block),
            // The players pass in front of enemies, and enemies in front of things.
            None if kind.is_player() => behind(7.0, plump, Finish::Player),
            None if !kind.is_obstacle() => behind(6.0, plump, finish_of_figure(kind)),
            None => behind(4.0, plump, Finish::Figure),
        }
    }

    /// In a side view. However deep it is, little of it is in front of the players.
    pub fn terrain(self, depth: Option<f32>) -> Form {
        let depth = depth.unwrap_or((TERRAIN_FRONT - TERRAIN_BACK) * self.scale);
        let front = (depth / 4.0).min(TERRAIN_FRONT * self.scale);
        relief(front - depth, front, Finish::Block)
    }

    fn seen_from_above(self, kind: &Kind, picture: Traits) -> Form {
        let stated = kind.in_3d.unwrap_or_default();
        let usual_height = || if stated.depth.is_some() { None } else { self.usual_height(kind, picture) };
        let Some(height) = stated.height.map(f32::from).or_else(usual_height) else {
            let thickness = stated.depth.map_or(PLUMPNESS * shorter_side(kind), |depth| depth.get().into());
            return standing(thickness, finish_of_figure(kind));
        };
        let is_block = kind.tiles.is_some() || picture.fills_its_box;
        let finish = if is_block && !kind.is_player() { Finish::Block } else { finish_of_figure(kind) };
        if height < 0.0 {
            Form { shape: Shape::Hole, ..relief(height, 0.0, Finish::Hole) }
        } else if height == 0.0 {
            let is_overhead = kind.prop == Some(Prop::Front) && is_block;
            flat(if is_overhead { OVERHEAD * self.scale } else { 0.0 }, finish)
        } else if picture.fills_its_box && kind.tiles.is_none() {
            Form { shape: Shape::Block, ..relief(0.0, height, finish) }
        } else {
            relief(0.0, height, finish)
        }
    }

    /// Of a kind whose picture is a plan of it. `None` for one that stands up.
    fn usual_height(self, kind: &Kind, picture: Traits) -> Option<f32> {
        let is_wall = kind.blocks == Some(Blocks::Everyone);
        if let Some(cell) = kind.tiles.as_deref().and_then(|set| self.game.cell_of_set(set)) {
            return Some(if is_wall { WALL_HEIGHT * cell.width.min(cell.height) as f32 } else { 0.0 });
        }
        // A long door across the way would leave most of its box bare if it stood at the near end.
        let lies_lengthways = kind.drawn.is_none() && kind.size.height >= 2 * kind.size.width;
        if kind.trap.is_some() {
            Some(-0.8 * shorter_side(kind))
        } else if is_wall && (picture.fills_its_box || lies_lengthways) {
            Some(WALL_HEIGHT * shorter_side(kind))
        } else if kind.switch == Some(Switch::Held) || (kind.is_obstacle() && picture.fills_its_box) {
            Some(0.0)
        } else {
            None
        }
    }

    /// Only enemies that are seen from above have it.
    pub fn fire(self) -> Form {
        standing(6.0 * self.scale, Finish::Burning)
    }

    /// The gate and its glow.
    pub fn gate(self) -> [Form; 2] {
        let thickness = 16.0 * self.scale;
        if self.game.is_seen_from_the_side() {
            let front = -8.0 * self.scale;
            return [relief(front - thickness, front, Finish::Burning), flat(front - thickness, Finish::Haze)];
        }
        [standing(thickness, Finish::Burning), flat(0.0, Finish::Haze)]
    }

    /// How far from the world's plane the game's usual things reach.
    pub fn reach(self) -> f32 {
        -TERRAIN_BACK * self.scale
    }
}
