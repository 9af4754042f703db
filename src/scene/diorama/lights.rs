//! The sun, which casts the shadows, and the lights that things give.

use glam::camera::rh::proj::opengl::orthographic;
use glam::camera::rh::view::look_to_mat4;
use glam::{Mat4, Vec3, vec3};

use super::Camera;
use crate::content::{Game, Kind};

/// The shader has room for so many.
pub const MOST_LIGHTS: usize = 16;
pub const SHADOW_MAP_SIDE: u32 = 2048;
/// Shadows are cast within this part of the camera's distance from its target.
const SHADOWS_REACH: f32 = 0.8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Light {
    /// The middle of what gives it.
    pub source: Vec3,
    /// Where it has faded to nothing.
    pub reach: f32,
    pub colour: Vec3,
    /// How much of it shows in the air round it, from 0 to 1.
    pub halo: f32,
}

/// `scale` is the game's pixels for one of the usual view's.
impl Light {
    fn new(reach: f32, colour: Vec3, halo: f32) -> Self {
        Self { source: Vec3::ZERO, reach, colour, halo }
    }

    pub(super) fn of_fire(colour: Vec3, scale: f32) -> Self {
        Self::new(230.0 * scale, colour * 1.5, 1.0)
    }

    pub(super) fn of_gate(colour: Vec3, scale: f32) -> Self {
        Self::new(340.0 * scale, colour * 1.6, 0.4)
    }

    pub(super) fn of_kind(kind: &Kind, colour: Vec3, scale: f32) -> Option<Self> {
        match kind.in_3d.and_then(|own| own.light) {
            Some(0) => None,
            Some(reach) => Some(Self::new(reach.into(), colour * 1.1, 0.7)),
            None if kind.shot.is_some() => Some(Self::new(190.0 * scale, colour * 1.5, 1.0)),
            // It keeps what they are about to meet out of the shadows.
            None if kind.is_player() => Some(Self::new(300.0 * scale, vec3(0.8, 0.64, 0.42), 0.0)),
            None if kind.is_collectable() || kind.item.is_some() => Some(Self::new(90.0 * scale, colour * 0.7, 0.6)),
            None => None,
        }
    }

    /// A little out of the world's plane, since from within that it would only graze what lies in it.
    pub fn shines_from(&self) -> Vec3 {
        self.source + Vec3::Z * self.reach / 7.0
    }
}

/// Those that matter the most at `target`, as many as there is room for.
pub(super) fn nearest(mut lights: Vec<Light>, target: Vec3) -> Vec<Light> {
    if lights.len() <= MOST_LIGHTS {
        return lights;
    }
    let remoteness = |light: &Light| light.source.distance(target) / light.reach;
    let (kept, first_left_out, _) =
        lights.select_nth_unstable_by(MOST_LIGHTS, |a, b| remoteness(a).total_cmp(&remoteness(b)));
    // One that is about to give way to another is dim already, and so does not blink out.
    for light in kept {
        light.colour *= (remoteness(first_left_out) - remoteness(light)).min(1.0);
    }
    lights.truncate(MOST_LIGHTS);
    lights
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sun {
    pub towards: Vec3,
    /// Where the sky is.
    pub up: Vec3,
    /// From the diorama's space to the clip space of the shadow map.
    pub matrix: Mat4,
    /// The side of one of that map's cells, in pixels.
    pub cell: f32,
}

impl Sun {
    pub(super) fn over(camera: &Camera, game: &Game) -> Self {
        let up = if game.is_seen_from_the_side() { Vec3::Y } else { Vec3::Z };
        let towards = if game.is_seen_from_the_side() { vec3(-0.56, 0.62, 0.55) } else { vec3(-0.66, -0.26, 0.7) };
        let towards = towards.normalize();
        let turn = look_to_mat4(Vec3::ZERO, -towards, up);
        let reach = SHADOWS_REACH * camera.distance;
        let cell = 2.0 * reach / SHADOW_MAP_SIDE as f32;
        // The cells stay put in the world as the camera moves, or the shadows' edges would crawl.
        let slip = |axis: usize| {
            let along = turn.row(axis);
            let [x, y] = [camera.origin.x, -camera.origin.y].map(f64::from);
            (f64::from(along.x) * x + f64::from(along.y) * y).rem_euclid(cell.into()) as f32
        };
        let [across, above] = [slip(0), slip(1)];
        let deep = 2.0 * reach;
        let lens = orthographic(-reach - across, reach - across, -reach - above, reach - above, -deep, deep);
        Self { towards, up, matrix: lens * turn, cell }
    }
}
