//! Puts a moment's figures into a diorama. Their meshes are kept with their pictures, so a frame only says where.

use std::f32::consts::FRAC_PI_2;

use glam::{Mat3, Vec4, vec3};
use rustc_hash::FxHashMap;

use super::forms::{Form, Forms, Posture};
use super::lights::{self, Light, Sun};
use super::model::Shape;
use super::{Batch, Camera, Diorama, Finish, Instance};
use crate::content::KindId;
use crate::geom::{Length, Point, Rect};
use crate::scene::flat::in_pixels;
use crate::scene::look::Look;
use crate::scene::sink::{Gate, Owner, Sink};
use crate::scene::{Area, Art, Moment, PictureId};
use crate::sim::Actor;

/// With more than these in sight, the largest crowds are drawn as flat cards.
pub(super) const MOST_TRIANGLES: usize = 1_500_000;
/// From above, a figure stands at this angle to the floor, in radians. Upright, it would look squat.
const STANCE: f32 = 1.1;
/// In pixels of the usual view. A figure's walls have little more than the colours of its edge.
const BAND_OF_A_BLOCK: f32 = 11.0;
const BAND_OF_A_FIGURE: f32 = 3.0;
/// The ranks up to this one are for the kinds of tiles, each of which has one so that its seams do not show.
const TILES_RANKS: f32 = 0.2;

impl Moment<'_> {
    /// The part of the world that can show through `camera`, or cast a shadow into its sight.
    pub fn in_sight_of(&self, camera: &Camera) -> Area {
        let seen = self.surroundings_of(camera);
        let margin = Length::pixels(Forms::new(self.game).reach() as i32);
        let level = self.stage(seen);
        let level = if self.game.is_seen_from_the_side() { level.expanded(margin) } else { level };
        seen.shared_with(level).unwrap_or(Rect::speck(seen.centre())).into()
    }

    /// Likewise, if the level had no end.
    fn surroundings_of(&self, camera: &Camera) -> Rect {
        let reach = Forms::new(self.game).reach();
        camera.footprint(reach).expanded(Length::pixels(reach as i32))
    }

    /// All that a flat view can come to show. An endless game's goes on beyond `seen`.
    pub(super) fn stage(&self, seen: Rect) -> Rect {
        let mut stage = self.level.seen_area(self.game);
        if self.game.endless().is_some() {
            stage.min.x = stage.min.x.min(seen.min.x - seen.width());
            stage.max.x = stage.max.x.max(seen.max.x + seen.width());
        }
        stage
    }
}

impl Diorama {
    /// `actors` has at least those near [`Moment::in_sight_of`].
    pub(in crate::scene) fn of(moment: Moment, camera: Camera, actors: &[&Actor], art: &Art) -> Self {
        let seen = moment.in_sight_of(&camera).rect();
        let mut builder = Builder {
            moment,
            art,
            camera,
            forms: Forms::new(moment.game),
            origin: camera.origin.point(),
            stage: moment.stage(seen),
            groups: Vec::new(),
            known: FxHashMap::default(),
            tiled_kinds: Vec::new(),
            ranked: 0.0,
            lights: Vec::new(),
        };
        builder.add_scenery();
        moment.show(seen, actors, art, &mut builder);
        builder.finish()
    }
}

/// All that those in one batch have in common.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Likeness {
    /// `None` for fire.
    kind: Option<KindId>,
    picture: PictureId,
    mirrored: bool,
    quarter_turns: u8,
}

/// A batch, and how more are added to it.
pub(super) struct Group {
    pub batch: Batch,
    posture: Posture,
    is_on_its_side: bool,
    /// For tiles.
    shared_rank: Option<f32>,
    /// That each gives.
    light: Option<Light>,
}

pub(super) struct Builder<'a> {
    pub moment: Moment<'a>,
    pub art: &'a Art,
    pub camera: Camera,
    pub forms: Forms<'a>,
    origin: Point,
    stage: Rect,
    groups: Vec<Group>,
    known: FxHashMap<Likeness, usize>,
    tiled_kinds: Vec<KindId>,
    /// How many have been given a rank of their own.
    ranked: f32,
    lights: Vec<Light>,
}

impl Builder<'_> {
    /// Gives its index.
    pub fn add_group(&mut self, form: Form, look: Look) -> usize {
        let Form { shape, posture, finish } = form;
        let mirror = Mat3::from_diagonal(vec3(if look.mirrored { -1.0 } else { 1.0 }, 1.0, 1.0));
        let mut turn = Mat3::from_rotation_z(-FRAC_PI_2 * f32::from(look.quarter_turns)) * mirror;
        if let Posture::Standing { .. } = posture {
            turn = Mat3::from_rotation_x(STANCE) * turn;
        }
        let batch = Batch {
            mesh: self.art.mesh(look.picture, shape),
            picture: look.picture,
            window: Vec4::new(0.0, 0.0, 1.0, 1.0),
            turn,
            finish,
            band: self.forms.scale * if finish == Finish::Block { BAND_OF_A_BLOCK } else { BAND_OF_A_FIGURE },
            instances: Vec::new(),
        };
        let is_on_its_side = look.quarter_turns % 2 == 1;
        self.groups.push(Group { batch, posture, is_on_its_side, shared_rank: None, light: None });
        self.groups.len() - 1
    }

    pub fn group(&mut self, index: usize) -> &mut Group {
        &mut self.groups[index]
    }

    #[inline(always)]
    fn group_for(&mut self, kind: Option<KindId>, look: Look) -> usize {
        let likeness =
            Likeness { kind, picture: look.picture, mirrored: look.mirrored, quarter_turns: look.quarter_turns };
        match self.known.get(&likeness) {
            Some(&index) => index,
            None => {
                let index = self.add_group_for(kind, look);
                self.known.insert(likeness, index);
                index
            }
        }
    }

    #[cold]
    fn add_group_for(&mut self, kind: Option<KindId>, look: Look) -> usize {
        let traits = self.art.traits(look.picture);
        let scale = self.forms.scale;
        let Some(id) = kind else {
            let index = self.add_group(self.forms.fire(), look);
            self.groups[index].light = Some(Light::of_fire(traits.colour, scale));
            return index;
        };
        let kind = &self.moment.game[id];
        let index = self.add_group(self.forms.of(kind, traits), look);
        self.groups[index].light = Light::of_kind(kind, traits.colour, scale);
        if kind.tiles.is_some() {
            if !self.tiled_kinds.contains(&id) {
                self.tiled_kinds.push(id);
            }
            let place = 1 + self.tiled_kinds.iter().take_while(|&&known| known != id).count();
            self.groups[index].shared_rank = Some((place as f32 / 100.0).min(TILES_RANKS));
        }
        index
    }

    /// With no rank yet.
    #[inline(always)]
    pub fn instance_in(&self, group: usize, area: Rect) -> Instance {
        let [left, top] = in_pixels(area.min - self.origin);
        let [width, height] = in_pixels(area.max - area.min);
        let [x, y] = [left + width / 2.0, -top - height / 2.0];
        let Group { posture, is_on_its_side, .. } = self.groups[group];
        match posture {
            Posture::Level { back, front } => {
                Instance::new(vec3(x, y, (back + front) / 2.0), vec3(width, height, front - back))
            }
            Posture::Standing { thickness } => {
                let half = if is_on_its_side { width } else { height } / 2.0;
                let foot = vec3(x, y - half + thickness / 2.0, 0.0);
                Instance::new(foot + vec3(0.0, STANCE.cos(), STANCE.sin()) * half, vec3(width, height, thickness))
            }
        }
    }

    #[inline(always)]
    fn add(&mut self, group: usize, mut instance: Instance) {
        let group = &mut self.groups[group];
        instance.rank = group.shared_rank.unwrap_or_else(|| {
            self.ranked += 1.0;
            TILES_RANKS + (1.0 - TILES_RANKS) * self.ranked / (self.ranked + 100.0)
        });
        if let Some(light) = group.light {
            self.lights.push(Light { source: instance.centre, ..light });
        }
        group.batch.instances.push(instance);
    }

    /// Perspective sees past the edges of a side view's level, so terrain that reaches one goes on a little.
    fn carry_on_beyond_the_stage(&mut self, group: usize, area: Rect) {
        const MOST_STEPS: i64 = 4;
        let stage = self.stage;
        let reach = Length::pixels(self.forms.reach() as i32 / 2);
        let steps = |size: Length, is_at_an_edge: bool| {
            if is_at_an_edge { (reach.0 / size.0.max(1) + 1).min(MOST_STEPS) } else { 0 }
        };
        let left = steps(area.width(), area.min.x <= stage.min.x);
        let right = steps(area.width(), area.max.x >= stage.max.x);
        let up = steps(area.height(), area.min.y <= stage.min.y);
        let down = steps(area.height(), area.max.y >= stage.max.y);
        for column in -left..=right {
            for row in -up..=down {
                if [column, row] != [0, 0] {
                    let offset = Point::new(area.width() * column, area.height() * row);
                    let instance = self.instance_in(group, area.moved(offset));
                    self.groups[group].batch.instances.push(instance);
                }
            }
        }
    }

    fn finish(self) -> Diorama {
        let mut batches: Vec<Batch> = self.groups.into_iter().map(|group| group.batch).collect();
        let triangles = |batch: &Batch| batch.instances.len() * batch.mesh.triangles().len();
        let mut total: usize = batches.iter().map(triangles).sum();
        if total > MOST_TRIANGLES {
            let mut crowds: Vec<_> = batches.iter_mut().filter(|batch| batch.finish != Finish::Player).collect();
            crowds.sort_by_key(|batch| triangles(batch));
            while total > MOST_TRIANGLES
                && let Some(largest) = crowds.pop()
            {
                total -= triangles(largest);
                largest.mesh = self.art.mesh(largest.picture, Shape::Card);
                largest.finish = if largest.finish == Finish::Hole { Finish::Block } else { largest.finish };
                total += triangles(largest);
            }
        }
        let game = self.moment.game;
        let mut lights = lights::nearest(self.lights, self.camera.target);
        // One that comes into sight brightens, since it may reach further than is looked.
        let seen = Area::from(self.moment.surroundings_of(&self.camera));
        for light in &mut lights {
            let at = self.camera.spot_under(light.source);
            let inside = (at.x - seen.min.x).min(seen.max.x - at.x).min(at.y - seen.min.y).min(seen.max.y - at.y);
            light.colour *= (inside as f32 / self.forms.reach()).clamp(0.0, 1.0);
        }
        Diorama {
            camera: self.camera,
            batches,
            sun: Sun::over(&self.camera, game),
            lights,
            gloom: self.forms.reach() * if game.is_seen_from_the_side() { 3.0 } else { 0.8 },
        }
    }
}

impl Sink for Builder<'_> {
    #[inline(always)]
    fn add_plain(&mut self, owner: Owner, picture: PictureId, area: Rect) {
        self.add_posed(owner, Look::plain(picture), area);
    }

    #[inline(always)]
    fn add_posed(&mut self, owner: Owner, look: Look, area: Rect) {
        let group = self.group_for(Some(owner.kind), look);
        let instance = Instance {
            opacity: look.opacity,
            flash: look.flash,
            owner: owner.id.map_or(Instance::NOBODY, |id| id.0),
            ..self.instance_in(group, area)
        };
        self.add(group, instance);
        let game = self.moment.game;
        if game.is_seen_from_the_side() && area.overlaps(self.stage) && game[owner.kind].is_tile() {
            self.carry_on_beyond_the_stage(group, area);
        }
    }

    fn add_fire(&mut self, picture: PictureId, area: Area, quarter_turns: u8) {
        let group = self.group_for(None, Look { quarter_turns, ..Look::plain(picture) });
        self.add(group, self.instance_in(group, area.rect()));
    }

    fn add_gate(&mut self, gate: Gate) {
        let [of_the_gate, of_the_glow] = self.forms.gate();
        let glow = self.add_group(of_the_glow, Look::plain(gate.glow));
        self.add(glow, Instance { opacity: gate.glow_opacity, ..self.instance_in(glow, gate.glow_area.rect()) });
        let group = self.add_group(of_the_gate, Look::plain(gate.picture));
        let colour = self.art.traits(gate.glow).colour;
        self.groups[group].light = Some(Light::of_gate(colour * gate.glow_opacity, self.forms.scale));
        self.add(group, self.instance_in(group, gate.area.rect()));
    }
}
