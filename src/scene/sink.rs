//! The one walk through a moment's figures, which the flat and the 3D view are both made from.

use super::look::Look;
use super::tiling::Tiling;
use super::{Area, Art, Moment, PictureId};
use crate::content::{Goal, KindId, Layer, Marker};
use crate::geom::Rect;
use crate::sim::{Actor, EntityId, Who};

/// Takes the figures of a moment, from the back to the front.
pub(super) trait Sink {
    /// A tile, or a picture that is neither turned nor faded. Most of a large level is these.
    fn add_plain(&mut self, owner: Owner, picture: PictureId, area: Rect);

    /// `area` is the picture's before it is turned.
    fn add_posed(&mut self, owner: Owner, look: Look, area: Rect);

    fn add_fire(&mut self, picture: PictureId, area: Area, quarter_turns: u8);

    fn add_gate(&mut self, gate: Gate);
}

/// What a picture stands for.
#[derive(Clone, Copy, Debug)]
pub(super) struct Owner {
    pub kind: KindId,
    /// A prop has none.
    pub id: Option<EntityId>,
}

impl From<Who> for Owner {
    fn from(who: Who) -> Self {
        Self { kind: who.kind, id: Some(who.id) }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Gate {
    pub picture: PictureId,
    pub area: Area,
    pub glow: PictureId,
    pub glow_area: Area,
    pub glow_opacity: f32,
}

impl Moment<'_> {
    /// `actors` has at least those near `view`. Finding them is the one look that a frame takes at all of them.
    pub(super) fn show(self, view: Rect, actors: &[&Actor], art: &Art, sink: &mut impl Sink) {
        let props = self.props_in(Tiling::surroundings(view, self.game).expanded(self.game.overhang()));
        let tiling = Tiling::of(self, view, &props, art);
        let pictures = vec![None; self.game.kinds().count()];
        let mut walk = Walk { moment: self, view, tiling: &tiling, art, sink, pictures };
        walk.add_ordered(&props);
        walk.add_props(Layer::Behind, &props);
        if let Some(gate) = self.gate(art) {
            walk.sink.add_gate(gate);
        }
        walk.add_entities(if self.hidden.contains(Layer::Things) { &[] } else { actors });
        walk.add_props(Layer::InFront, &props);
    }

    fn gate(&self, art: &Art) -> Option<Gate> {
        const PULSE_TICKS: f64 = 150.0;
        let Self { game, level, world, .. } = *self;
        let background = art.id(&world.setting(level, game).background);
        let is_painted = art.painted_gate == Some((background, level.marker(Marker::Gate, game)));
        if is_painted || !matches!(world.goal(), Goal::Gate(_)) {
            return None;
        }
        let area = Area::from(level.gate_area(game));
        let phase = if self.is_lively { self.time() / PULSE_TICKS * std::f64::consts::TAU } else { 0.0 };
        let side = area.height() * (2.3 + 0.12 * phase.cos());
        Some(Gate {
            picture: art.id(&game.gate.picture),
            area,
            glow: art.id(&game.gate.glow),
            glow_area: Area::around(area.centre(), side, side),
            glow_opacity: 0.8 + 0.2 * phase.cos() as f32,
        })
    }
}

/// Goes through what is in `view`. `ordered`, `props` and `entities` each have their share of it.
pub(super) struct Walk<'a, S> {
    pub moment: Moment<'a>,
    pub view: Rect,
    pub tiling: &'a Tiling<'a>,
    pub art: &'a Art,
    pub sink: &'a mut S,
    /// By kind, once one has been drawn: the picture of a prop, or of an obstacle that is not lit.
    pub pictures: Vec<Option<PictureId>>,
}
