//! All that the 3D view works out from one picture. Each part is worked out once, when it is first wanted.

use std::sync::{Arc, OnceLock};

use glam::{Vec3, vec3};
use tiny_skia::{Pixmap, PremultipliedColorU8};

use super::Mesh;
use super::outline::Outline;
use crate::scene::{Art, PictureId};

/// A picture that covers so much of its box is a block's, and not a figure's.
const FULL: f32 = 0.88;
/// About so many of a picture's pixels stand for all of them.
const SAMPLES: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    Card,
    Relief,
    Slab,
    Block,
    Hole,
}

#[derive(Debug, Default)]
pub struct Model {
    /// By shape.
    meshes: [OnceLock<Arc<Mesh>>; 5],
    traits: OnceLock<Traits>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Traits {
    pub fills_its_box: bool,
    /// Most of what it shows can be seen through.
    pub is_translucent: bool,
    /// If its foot is solid all along: the top and the foot of the clear band above that, as parts of its height.
    pub clear_band: Option<[f32; 2]>,
    /// Of the light that it would give. Its brightest channel is 1.
    pub colour: Vec3,
}

impl Art {
    pub(in crate::scene::diorama) fn mesh(&self, id: PictureId, shape: Shape) -> Arc<Mesh> {
        let build = || match shape {
            Shape::Card => Mesh::card(),
            Shape::Relief => Mesh::relief(self.picture(id)),
            Shape::Slab => Mesh::slab(),
            Shape::Block => Mesh::block(self.picture(id)),
            Shape::Hole => Mesh::hole(self.picture(id)),
        };
        self.model(id).meshes[shape as usize].get_or_init(|| build().into()).clone()
    }

    pub(in crate::scene::diorama) fn traits(&self, id: PictureId) -> Traits {
        *self.model(id).traits.get_or_init(|| {
            let outline = Outline::of(self.picture(id), 64);
            Traits {
                fills_its_box: outline.coverage() >= FULL,
                is_translucent: is_translucent(self.picture(id)),
                clear_band: outline.clear_band(),
                colour: colour_of(self.picture(id)),
            }
        })
    }
}

fn samples_of(picture: &Pixmap) -> impl Iterator<Item = &PremultipliedColorU8> {
    picture.pixels().iter().step_by(picture.pixels().len().div_ceil(SAMPLES))
}

fn is_translucent(picture: &Pixmap) -> bool {
    let shown = samples_of(picture).filter(|pixel| pixel.alpha() > 0).count();
    let dense = samples_of(picture).filter(|pixel| pixel.alpha() >= 224).count();
    dense * 8 < shown
}

/// Bright, strong colours count the most, since white highlights and dark outlines are in every picture.
fn colour_of(picture: &Pixmap) -> Vec3 {
    let mut sum = Vec3::ZERO;
    for pixel in samples_of(picture) {
        let colour = vec3(pixel.red().into(), pixel.green().into(), pixel.blue().into()) / 255.0;
        let strength = colour.max_element() - colour.min_element();
        sum += colour * colour.max_element() * (0.02 + strength * strength);
    }
    if sum == Vec3::ZERO { Vec3::ONE } else { sum / sum.max_element() }
}
