//! Where the diorama is seen from: following the play, or moved by hand.

use std::f32::consts::FRAC_PI_2;

use glam::camera::rh::proj::opengl::frustum;
use glam::{Mat4, Quat, Vec2, Vec3, vec2, vec3};

use crate::content::Game;
use crate::geom::{Pixel, Point, Rect};
use crate::scene::{Area, Moment, Spot};

/// The nearest and the furthest that is drawn, in camera distances.
const NEAREST: f32 = 0.1;
const FURTHEST: f32 = 3.0;

/// Across. A wider picture is taken from further off, or its sides would be stretched.
const WIDEST_SPREAD: f32 = 0.6;

/// In radians above the floor.
const PITCH_FROM_ABOVE: f32 = 0.9;
/// From above, the camera goes this part of the way from the flat view's middle to the players, across and down.
const DRIFT: Vec2 = vec2(0.16, 0.14);
/// From above, the players stay within this part of the picture.
const PLAYERS_ROOM: f32 = 0.94;

#[derive(Clone, Copy, Debug, PartialEq)]
struct Lens {
    /// The tangent of half the angle from the picture's top to its foot.
    spread: f32,
    /// How far up the picture the horizon is, from 0 in the middle to 1 at the top.
    shift: f32,
}

impl Lens {
    const FROM_ABOVE: Self = Self { spread: 0.32, shift: 0.0 };
    /// It looks straight at the world's plane, which is then just as in the flat view, and sees the tops of things.
    const FROM_THE_SIDE: Self = Self { spread: 0.4, shift: 0.6 };
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The flat view that it stands in for. The HUD and the marks are laid out in this.
    pub view: Area,
    /// The diorama is measured from here, so that an `f32` is exact enough anywhere in a level.
    pub(super) origin: Pixel,
    /// On the world's plane, in the middle of the picture.
    pub(super) target: Vec3,
    pub(super) distance: f32,
    turn: Quat,
    lens: Lens,
}

impl Moment<'_> {
    /// The camera of the play. It has every living player in sight.
    pub fn camera_in_3d(&self) -> Camera {
        let view = self.camera();
        if self.game.is_seen_from_the_side() {
            return Camera::facing(view);
        }
        let Some(players) = self.followed_players() else { return Camera::new(view, view.centre(), self.game) };
        // A player who has been dragged off the level is out of the flat view too.
        let [min, max] = [players.min, players.max].map(|corner| view.rect().nearest(corner));
        let players = Area::from(Rect { min, max });
        let centre = view.centre();
        let across = (players.centre().x - centre.x) * f64::from(DRIFT.x);
        let down = (players.centre().y - centre.y) * f64::from(DRIFT.y);
        let mut camera = Camera::new(view, centre.moved(across, down), self.game);
        let height = self.game.player().drawn_size().height as f32;
        for corner in players.corners() {
            for z in [0.0, height] {
                camera.draw_back_for(camera.place(corner, z));
            }
        }
        camera
    }
}

impl Camera {
    /// As far off as shows the height of `view` at `target`.
    fn with_lens(view: Area, target: Spot, lens: Lens, turn: Quat) -> Self {
        let spread = lens.spread.min(WIDEST_SPREAD * (view.height() / view.width()) as f32);
        let lens = Lens { spread, ..lens };
        let distance = view.height() as f32 / 2.0 / spread;
        let mut camera = Self { view, origin: target.point().rounded(), target: Vec3::ZERO, distance, turn, lens };
        camera.target = camera.place(target, 0.0);
        camera
    }

    /// A side view's usual one.
    pub(super) fn facing(view: Area) -> Self {
        Self::with_lens(view, view.centre(), Lens::FROM_THE_SIDE, Quat::IDENTITY)
    }

    fn new(view: Area, target: Spot, game: &Game) -> Self {
        Self::turned(view, target, Vec2::ZERO, game)
    }

    /// By so many radians from the usual: round to the right, and up.
    fn turned(view: Area, target: Spot, angles: Vec2, game: &Game) -> Self {
        if game.is_seen_from_the_side() {
            let turn = Quat::from_rotation_y(angles.x) * Quat::from_rotation_x(-angles.y);
            return Self::with_lens(view, target, Lens::FROM_THE_SIDE, turn);
        }
        let turn = Quat::from_rotation_z(angles.x) * Quat::from_rotation_x(FRAC_PI_2 - PITCH_FROM_ABOVE - angles.y);
        Self::with_lens(view, target, Lens::FROM_ABOVE, turn)
    }

    fn draw_back_for(&mut self, point: Vec3) {
        let seen = self.turn.inverse() * (point - self.target);
        let needed = (seen.truncate() / (self.spreads() * PLAYERS_ROOM)).abs().max_element();
        self.distance = self.distance.max(seen.z + needed);
    }

    /// Across, and up.
    fn spreads(&self) -> Vec2 {
        vec2((self.view.width() / self.view.height()) as f32, 1.0) * self.lens.spread
    }

    /// The point that is `z` out of the world's plane at `spot`.
    pub(super) fn place(&self, spot: Spot, z: f32) -> Vec3 {
        vec3((spot.x - f64::from(self.origin.x)) as f32, (f64::from(self.origin.y) - spot.y) as f32, z)
    }

    pub(super) fn spot_under(&self, point: Vec3) -> Spot {
        Spot::from(self.origin.point()).moved(point.x.into(), (-point.y).into())
    }

    pub fn eye(&self) -> Vec3 {
        self.target + self.turn * vec3(0.0, self.lens.shift * self.lens.spread, 1.0) * self.distance
    }

    /// The ways to the right and up, in the picture.
    pub fn axes(&self) -> [Vec3; 2] {
        [self.turn * Vec3::X, self.turn * Vec3::Y]
    }

    pub(super) fn nearest(&self) -> f32 {
        NEAREST * self.distance
    }

    pub fn furthest(&self) -> f32 {
        FURTHEST * self.distance
    }

    /// From the diorama's space to OpenGL's clip space.
    pub fn matrix(&self) -> Mat4 {
        let near = self.nearest();
        let half = self.spreads() * near;
        let drop = self.lens.shift * half.y;
        // The backdrops, which nothing is measured against, lie beyond the furthest.
        let lens = frustum(-half.x, half.x, -half.y - drop, half.y - drop, near, 4.0 * self.furthest());
        lens * Mat4::from_rotation_translation(self.turn, self.eye()).inverse()
    }

    /// From the eye through a spot of [`Self::view`]. One of it goes a pixel deeper into the picture.
    pub(super) fn ray_through(&self, spot: Spot) -> Vec3 {
        let centre = self.view.centre();
        let across = ((spot.x - centre.x) / self.view.width() * 2.0) as f32;
        let up = ((centre.y - spot.y) / self.view.height() * 2.0) as f32;
        self.turn * (vec2(across, up - self.lens.shift) * self.spreads()).extend(-1.0)
    }

    /// Where the ray through `spot` is `z` out of the world's plane, or else where it is lost in the distance.
    fn meeting(&self, spot: Spot, z: f32) -> Spot {
        let ray = self.ray_through(spot);
        let depth = (z - self.eye().z) / ray.z;
        let depth = if depth >= 0.0 { depth.min(self.furthest()) } else { self.furthest() };
        self.spot_under(self.eye() + ray * depth)
    }

    /// The spot of the world's plane that is seen at a spot of [`Self::view`].
    pub fn world_at(&self, spot: Spot) -> Spot {
        self.meeting(spot, 0.0)
    }

    /// All that it can see of what lies within `relief` of the world's plane.
    pub(super) fn footprint(&self, relief: f32) -> Rect {
        let mut seen = Rect::speck(self.spot_under(self.target).point());
        for corner in self.view.corners() {
            for z in [-relief, relief] {
                let point: Point = self.meeting(corner, z).point();
                seen = seen.union(Rect::speck(point));
            }
        }
        seen
    }
}

/// How far a camera has been moved by hand from the view that it follows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Orbit {
    /// In radians: round to the right, and up.
    angles: Vec2,
    zoom: f32,
    pan: Spot,
}

impl Default for Orbit {
    /// A little to one side, which shows the most of a shape.
    fn default() -> Self {
        Self { angles: vec2(-0.3, 0.0), zoom: 1.0, pan: Spot::default() }
    }
}

impl Orbit {
    const ZOOMS: [f32; 2] = [0.05, 8.0];

    /// For a picture that is `aspect` times as wide as it is high, and shows about as much as `followed`.
    pub fn camera(&self, followed: Area, aspect: f64, game: &Game) -> Camera {
        let height = followed.height().max(followed.width() / aspect);
        let view = Area::around(followed.centre(), height * aspect, height);
        let target = followed.centre().moved(self.pan.x, self.pan.y);
        let mut camera = Camera::turned(view, target, Self::within_limits(self.angles, game), game);
        // Any nearer, it would be inside the terrain.
        let nearest = Area::first_screen(game).height() as f32 / 4.0;
        camera.distance = (camera.distance * 1.1 / self.zoom).max(nearest);
        camera
    }

    /// It stays over the floor, or in front of a side view.
    fn within_limits(angles: Vec2, game: &Game) -> Vec2 {
        if game.is_seen_from_the_side() {
            return angles.clamp(vec2(-1.1, -0.7), vec2(1.1, 0.7));
        }
        vec2(angles.x, angles.y.clamp(0.15 - PITCH_FROM_ABOVE, FRAC_PI_2 - PITCH_FROM_ABOVE))
    }

    pub fn turn(&mut self, radians: Vec2, game: &Game) {
        self.angles = Self::within_limits(Self::within_limits(self.angles, game) + radians, game);
    }

    pub fn zoom_by(&mut self, factor: f32) {
        self.zoom = (self.zoom * factor).clamp(Self::ZOOMS[0], Self::ZOOMS[1]);
    }

    /// Slides the world's plane so that what `camera` showed at `from` is at `to`.
    pub fn drag(&mut self, camera: &Camera, from: Spot, to: Spot) {
        let [from, to] = [from, to].map(|spot| camera.world_at(spot));
        self.pan = self.pan.moved(from.x - to.x, from.y - to.y);
    }
}
