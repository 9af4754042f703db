//! What the figures stand on and in front of: the floor, or a side view's layers.

use glam::{Vec3, Vec4};

use super::building::Builder;
use super::forms::{Form, Posture};
use super::model::Shape;
use super::{Camera, Finish, Instance};
use crate::geom::{Length, Rect};
use crate::scene::backdrop::Backdrop;
use crate::scene::look::Look;
use crate::scene::{Area, Spot};

/// How many views wide a layer is, for a camera that has been turned aside.
const LAYER_WIDTH: f64 = 5.0;
/// A layer that stands still is so many views' heights behind one that moves with the world.
const DEEPEST_LAYER: f32 = 0.7;

impl Builder<'_> {
    pub(super) fn add_scenery(&mut self) {
        if !self.moment.game.is_seen_from_the_side() {
            for floor in self.moment.backdrops(self.camera.view, self.art) {
                self.add_floor(floor);
            }
            return;
        }
        let target = self.camera.spot_under(self.camera.target);
        let view = Area::around(target, self.camera.view.width(), self.camera.view.height());
        for layer in self.moment.backdrops(view, self.art) {
            if self.is_stood_on(layer) {
                self.add_tunnel(layer);
            } else {
                self.add_layer(layer, view);
            }
        }
    }

    /// The level is a slab, which rises from darker ground.
    fn add_floor(&mut self, floor: Backdrop) {
        let depth = 0.6 * self.forms.reach();
        let seen = self.camera.footprint(depth).expanded(Length::pixels(1));
        if let Some(level) = self.moment.stage(seen).shared_with(seen) {
            let posture = Posture::Level { back: -depth, front: 0.0 };
            self.add_repeated(floor, Form { shape: Shape::Slab, posture, finish: Finish::Floor }, level.into());
        }
        let posture = Posture::Level { back: -depth, front: -depth };
        self.add_repeated(floor, Form { shape: Shape::Card, posture, finish: Finish::Floor }, seen.into());
    }

    /// Whether it is a floor, and perhaps a ceiling, painted where the level's bounds stop the players.
    fn is_stood_on(&self, layer: Backdrop) -> bool {
        /// Of the layer's height, for what sticks up from such a floor.
        const LEEWAY: f64 = 0.06;
        if layer.percent != 100 || layer.repeats_down {
            return false;
        }
        let Some(band) = self.art.traits(layer.picture).clear_band else { return false };
        let [top, foot] = band.map(|part| layer.tile.min.y + f64::from(part) * layer.tile.height());
        let room = Area::from(self.moment.world.bounds().covered_by(self.moment.game.player().size));
        let leeway = LEEWAY * layer.tile.height();
        top <= room.min.y + leeway && (foot - room.max.y).abs() <= leeway
    }

    fn add_tunnel(&mut self, layer: Backdrop) {
        const MOST_EACH_WAY: f64 = 32.0;
        let group = self.add_group(self.forms.terrain(None), Look::plain(layer.picture));
        let seen = Area::from(self.camera.footprint(self.forms.reach()));
        let [first, last] = [seen.min.x, seen.max.x]
            .map(|x| ((x - layer.tile.min.x) / layer.tile.width()).floor().clamp(-MOST_EACH_WAY, MOST_EACH_WAY) as i64);
        let tile: Rect = layer.tile.rect();
        for column in first..=last {
            let left = Spot::new(column as f64 * layer.tile.width(), 0.0).point();
            let instance = self.instance_in(group, tile.moved(left));
            self.group(group).batch.instances.push(instance);
        }
    }

    /// It is set back by how slowly it moves, and enlarged so that the play's camera sees it as the flat view does.
    fn add_layer(&mut self, layer: Backdrop, view: Area) {
        let mut area = Area::around(view.centre(), LAYER_WIDTH * view.width(), LAYER_WIDTH * view.height());
        if !layer.repeats_down {
            area.min.y = layer.tile.min.y;
            area.max.y = layer.tile.max.y;
        }
        let slowness = 1.0 - f32::from(layer.percent.min(100)) / 100.0;
        let screen = Area::first_screen(self.moment.game);
        let depth = 1.2 * self.forms.reach() + slowness * DEEPEST_LAYER * screen.height() as f32;
        let play = Camera::facing(view);
        let eye: Vec3 = self.camera.target + play.eye() - play.target;
        let growth = 1.0 + depth / eye.z;

        let posture = Posture::Level { back: 0.0, front: 0.0 };
        let instance = self.add_repeated(layer, Form { shape: Shape::Card, posture, finish: Finish::Backdrop }, area);
        instance.centre = eye.lerp(instance.centre, growth);
        instance.size *= growth;
    }

    /// Over all of `area`.
    fn add_repeated(&mut self, backdrop: Backdrop, form: Form, area: Area) -> &mut Instance {
        let Backdrop { picture, tile, .. } = backdrop;
        let group = self.add_group(form, Look::plain(picture));
        let instance = self.instance_in(group, area.rect());
        let batch = &mut self.group(group).batch;
        batch.window = Vec4::new(
            ((area.min.x - tile.min.x) / tile.width()).rem_euclid(1.0) as f32,
            ((area.min.y - tile.min.y) / tile.height()).rem_euclid(1.0) as f32,
            (area.width() / tile.width()) as f32,
            (area.height() / tile.height()) as f32,
        );
        batch.instances.push_mut(instance)
    }
}
