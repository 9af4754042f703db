//! The 3D view of a moment, as meshes, lights and a camera. It knows no graphics library.
//!
//! Its space is the world's plane, in the world's pixels from the camera's origin: x to the right, y up the picture, and
//! z out of it. So z is height from above, and nearness in a side view.

mod building;
mod camera;
mod forms;
mod lights;
mod marks;
mod mesh;
mod model;
mod outline;
mod picking;
mod scenery;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
pub use camera::{Camera, Orbit};
use glam::{Mat3, Vec3, Vec4};
pub use lights::{Light, MOST_LIGHTS, SHADOW_MAP_SIDE, Sun};
pub(super) use marks::Perspective;
pub use mesh::{Mesh, Vertex};
pub(super) use model::Model;

use super::PictureId;
use crate::sim::EntityId;

#[derive(Clone, Debug, PartialEq)]
pub struct Diorama {
    pub camera: Camera,
    /// From the back to the front.
    pub batches: Vec<Batch>,
    pub sun: Sun,
    /// At most [`MOST_LIGHTS`].
    pub lights: Vec<Light>,
    /// What lies this far behind the world's plane is in the dark.
    pub gloom: f32,
}

/// One mesh in many places.
#[derive(Clone, Debug, PartialEq)]
pub struct Batch {
    pub mesh: Arc<Mesh>,
    pub picture: PictureId,
    /// The part of the picture that the mesh shows, as a corner and a size. Beyond 0 to 1 it repeats.
    pub window: Vec4,
    /// It may mirror.
    pub turn: Mat3,
    pub finish: Finish,
    /// The width of the strip along the outline that is repeated down the walls.
    pub band: f32,
    pub instances: Vec<Instance>,
}

/// How a batch takes light, and what it hides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finish {
    /// Behind everything, and as bright as it was painted.
    Backdrop,
    /// It casts no shadow.
    Floor,
    /// Seen through the floor, wherever its front face is.
    Hole,
    /// It has hard edges, and joins its neighbours.
    Block,
    /// It is shaded as if it were rounded, and keeps the soft parts of its picture.
    Prop,
    /// Likewise, and it shows through blocks, since the players may meet it.
    Figure,
    /// A figure that shows through whatever is in front of it.
    Player,
    /// A figure that shines by its own light.
    Burning,
    /// Nothing but a soft picture, which hides nothing.
    Haze,
}

#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Instance {
    pub centre: Vec3,
    /// Before the batch's turn.
    pub size: Vec3,
    pub opacity: f32,
    pub flash: f32,
    /// Of two that are in one plane, the higher is in front. From 0 to 1.
    pub rank: f32,
    /// An [`EntityId`], or [`Self::NOBODY`].
    owner: u32,
}

impl Instance {
    /// Ids count up from 0, and the second player's is the last of all.
    const NOBODY: u32 = EntityId::SECOND_PLAYER.0 - 1;

    fn new(centre: Vec3, size: Vec3) -> Self {
        Self { centre, size, opacity: 1.0, flash: 0.0, rank: 0.0, owner: Self::NOBODY }
    }

    fn owner(&self) -> Option<EntityId> {
        (self.owner != Self::NOBODY).then_some(EntityId(self.owner))
    }
}
