//! The flat view of a moment: its backdrops, and a sprite for each figure.

use super::backdrop::Backdrop;
use super::look::Look;
use super::sink::{Gate, Owner, Sink};
use super::{Area, Art, Item, Moment, PictureId, Scene, Spot, Stamp};
use crate::geom::{Length, Point, Rect};
use crate::sim::Actor;

/// Further out than this, a layer is left unfinished.
const MOST_SCREENS: f64 = 64.0;

impl Scene {
    /// `actors` has at least those near the view.
    pub fn of_actors(moment: Moment, view: Area, actors: &[&Actor], art: &Art) -> Self {
        let mut scene = Self::of_game(view, moment.game);
        for backdrop in moment.backdrops(view, art) {
            scene.add_backdrop(backdrop, 1.0);
        }
        if let Some((coming, opacity)) = moment.coming_backdrops(view, art) {
            for backdrop in coming {
                scene.add_backdrop(backdrop, opacity);
            }
        }
        scene.backdrop = scene.items.len();
        let stamps = Vec::with_capacity(2 * actors.len());
        let mut sprites = Sprites { origin: view.min.point(), scene, stamps };
        moment.show(view.rect(), actors, art, &mut sprites);
        sprites.flush();
        sprites.scene
    }

    pub(super) fn add_backdrop(&mut self, Backdrop { picture, tile, repeats_down, .. }: Backdrop, opacity: f32) {
        if repeats_down {
            // Such a one cannot be faded, so it comes all at once.
            if opacity >= 1.0 {
                self.items.push(Item::Ground { picture, tile });
            }
            return;
        }
        let across = ((self.view.max.x - tile.min.x) / tile.width()).ceil().min(MOST_SCREENS);
        for column in 0..across as u32 {
            let left = tile.min.x + f64::from(column) * tile.width();
            let area = Area { min: Spot::new(left, tile.min.y), max: Spot::new(left + tile.width(), tile.max.y) };
            self.sprite(picture, area, opacity);
        }
    }
}

struct Sprites {
    scene: Scene,
    /// The view's top left.
    origin: Point,
    /// The plain sprites since the last that was not one. They make one item.
    stamps: Vec<Stamp>,
}

impl Sprites {
    fn flush(&mut self) {
        if !self.stamps.is_empty() {
            self.scene.items.push(Item::Stamps(std::mem::take(&mut self.stamps)));
        }
    }
}

impl Sink for Sprites {
    // As a call, it takes a tenth of a frame that has 100,000 entities.
    #[inline(always)]
    fn add_plain(&mut self, _: Owner, picture: PictureId, area: Rect) {
        let offset = in_pixels(area.min - self.origin);
        self.stamps.push(Stamp { picture, offset, size: in_pixels(area.max - area.min) });
    }

    fn add_posed(&mut self, _: Owner, look: Look, area: Rect) {
        self.flush();
        self.scene.items.push(look.sprite(area));
        if look.flash > 0.0 && look.quarter_turns == 0 {
            let glow =
                Item::Glow { picture: look.picture, area: area.into(), mirrored: look.mirrored, strength: look.flash };
            // Once is too faint on a dark picture.
            self.scene.items.extend(std::iter::repeat_n(glow, 3));
        }
    }

    fn add_fire(&mut self, picture: PictureId, area: Area, quarter_turns: u8) {
        self.flush();
        self.scene.items.push(Item::Sprite { picture, area, quarter_turns, mirrored: false, opacity: 1.0 });
    }

    fn add_gate(&mut self, gate: Gate) {
        self.flush();
        self.scene.sprite(gate.glow, gate.glow_area, gate.glow_opacity);
        self.scene.sprite(gate.picture, gate.area, 1.0);
    }
}

/// For an offset within a view, where an `f32` is exact enough.
pub(super) fn in_pixels(offset: Point) -> [f32; 2] {
    [offset.x, offset.y].map(|length| length.0 as f32 / Length::pixels(1).0 as f32)
}
