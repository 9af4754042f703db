//! The solids that a picture can be made into. Each fills the cube from -0.5 to 0.5, and is scaled where it is placed.

use std::f32::consts::TAU;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, vec2, vec3};
use tiny_skia::{Pixmap, PremultipliedColorU8};

use super::outline::{Edge, Outline, is_solid_at};

/// An outline with more edges than this is traced again more coarsely.
pub(super) const MOST_EDGES: usize = 600;
const FINEST_OUTLINE: u32 = 1024;
const FRONT: f32 = 0.5;
const BACK: f32 = -0.5;

#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
    /// A part of the picture's size, from its top left.
    pub uv: Vec2,
    /// On a wall, how far into the picture its colours may be taken from.
    pub inward: Vec2,
    /// 1 on a wall, which is solid all over. 0 on a face, which is cut to the picture's outline.
    pub is_wall: f32,
}

#[derive(Debug, PartialEq)]
pub struct Mesh {
    pub vertices: Vec<Vertex>,
    /// Anticlockwise from outside. The first [`Self::FRONT_INDICES`] are the front face, which is the whole picture.
    pub indices: Vec<u16>,
}

/// The point of the cube that a place in the picture is at.
fn position_of(uv: Vec2, z: f32) -> Vec3 {
    vec3(uv.x - 0.5, 0.5 - uv.y, z)
}

fn on_a_face(uv: Vec2, z: f32, normal: Vec3) -> Vertex {
    Vertex { position: position_of(uv, z), normal, uv, inward: Vec2::ZERO, is_wall: 0.0 }
}

/// Clockwise from the top left.
const CORNERS: [Vec2; 4] = [vec2(0.0, 0.0), vec2(1.0, 0.0), vec2(1.0, 1.0), vec2(0.0, 1.0)];

impl Mesh {
    pub const FRONT_INDICES: usize = 6;

    /// The front face alone.
    pub(super) fn card() -> Self {
        let mut mesh = Self { vertices: Vec::new(), indices: Vec::new() };
        mesh.add_quad(CORNERS.map(|uv| on_a_face(uv, FRONT, Vec3::Z)));
        mesh
    }

    /// Two faces, with a wall along each edge of the outline.
    pub(super) fn relief(picture: &Pixmap) -> Self {
        let mut most_cells = FINEST_OUTLINE.min(picture.width().max(picture.height()));
        let mut edges = Outline::of(picture, most_cells).edges();
        while edges.len() > MOST_EDGES {
            most_cells = most_cells.div_ceil(2);
            edges = Outline::of(picture, most_cells).edges();
        }
        Self::walled(edges)
    }

    /// A relief of the whole picture, whatever is clear in it.
    pub(super) fn slab() -> Self {
        let edge = |side: usize| {
            let ends = [CORNERS[side], CORNERS[(side + 1) % CORNERS.len()]];
            let inward = (ends[1] - ends[0]).perp();
            Edge { ends, inset: Vec2::ZERO, inward, facing: -inward }
        };
        Self::walled((0..CORNERS.len()).map(edge).collect())
    }

    fn walled(edges: Vec<Edge>) -> Self {
        let mut mesh = Self::card();
        mesh.add_quad([3, 2, 1, 0].map(|corner| on_a_face(CORNERS[corner], BACK, Vec3::NEG_Z)));
        for edge in edges {
            mesh.add_wall(edge);
        }
        mesh
    }

    fn add_wall(&mut self, Edge { ends: [start, end], inset, inward, facing }: Edge) {
        let vertex = |place: Vec2, z: f32| Vertex {
            position: position_of(place, z),
            normal: vec3(facing.x, -facing.y, 0.0),
            uv: place + inset,
            inward,
            is_wall: 1.0,
        };
        self.add_quad([vertex(start, FRONT), vertex(start, BACK), vertex(end, BACK), vertex(end, FRONT)]);
    }

    /// A box with the picture on its top and upright on each side. A painted front goes on the sides alone.
    pub(super) fn block(picture: &Pixmap) -> Self {
        let brow = brow_of(picture);
        let top_of_a_side = brow.unwrap_or(0.3);
        let mut mesh = Self::card();
        for vertex in &mut mesh.vertices {
            vertex.uv.y *= brow.unwrap_or(1.0);
        }
        for side in 0..CORNERS.len() {
            let start = CORNERS[side];
            let end = CORNERS[(side + 1) % CORNERS.len()];
            let normal = (position_of(start, 0.0) + position_of(end, 0.0)).normalize();
            let vertex = |place: Vec2, z: f32, uv: Vec2| Vertex {
                position: position_of(place, z),
                normal,
                uv,
                inward: Vec2::ZERO,
                is_wall: 1.0,
            };
            mesh.add_quad([
                vertex(start, FRONT, vec2(1.0, top_of_a_side)),
                vertex(start, BACK, vec2(1.0, 1.0)),
                vertex(end, BACK, vec2(0.0, 1.0)),
                vertex(end, FRONT, vec2(0.0, top_of_a_side)),
            ]);
        }
        mesh
    }

    /// The picture pressed down into a pit with a lip. Its front face is the opening.
    pub(super) fn hole(picture: &Pixmap) -> Self {
        const SPOKES: usize = 28;
        /// From the outside in: how far out of the way to the outline each ring is, and its height.
        const RINGS: [[f32; 2]; 7] =
            [[1.04, FRONT], [0.88, FRONT + 0.12], [0.74, FRONT], [0.7, 0.2], [0.66, -0.15], [0.6, BACK], [0.0, BACK]];
        /// A hole is painted as it is seen at a slant, so what is deeper in it is lower in its picture.
        const SLANT: f32 = 0.55;
        let middle = Vec2::splat(0.5);
        let spoke = |index: usize| {
            let way = Vec2::from_angle(TAU * index as f32 / SPOKES as f32);
            let to_the_border = way / 2.0 / way.abs().max_element();
            let mut parts = (1..=32).rev().map(|step| step as f32 / 32.0);
            to_the_border * parts.find(|&part| is_solid_at(picture, middle + to_the_border * part)).unwrap_or(0.0)
        };
        let mut mesh = Self::card();
        for index in 0..SPOKES {
            let [left, right] = [spoke(index), spoke(index + 1)];
            for rings in RINGS.windows(2) {
                let corners = [(left, rings[0]), (right, rings[0]), (right, rings[1]), (left, rings[1])];
                let positions = corners.map(|(spoke, [reach, z])| position_of(middle + spoke * reach, z));
                let normal = (positions[3] - positions[0]).cross(positions[1] - positions[0]).normalize_or(Vec3::Z);
                mesh.add_quad(std::array::from_fn(|corner| {
                    let (spoke, [reach, z]) = corners[corner];
                    let lowered = spoke * reach + Vec2::Y * SLANT * (FRONT - z).max(0.0);
                    let uv = middle + lowered.clamp_length_max(reach.max(0.66) * spoke.length());
                    let uv = uv.clamp(Vec2::ZERO, Vec2::ONE);
                    Vertex { position: positions[corner], normal, uv, inward: Vec2::ZERO, is_wall: 0.0 }
                }));
            }
        }
        mesh
    }

    /// The corners are clockwise, as seen from outside.
    fn add_quad(&mut self, corners: [Vertex; 4]) {
        let first = self.vertices.len() as u16;
        self.vertices.extend(corners);
        self.indices.extend([0, 2, 1, 0, 3, 2].map(|corner| first + corner));
    }

    pub(super) fn triangles(&self) -> impl ExactSizeIterator<Item = [&Vertex; 3]> {
        self.indices.as_chunks().0.iter().map(|corners| corners.map(|index| &self.vertices[usize::from(index)]))
    }
}

/// Where a block's painted front begins, as a part of its height, if the foot of its picture is much the darker.
fn brow_of(picture: &Pixmap) -> Option<f32> {
    let brightness_of = |row: &[PremultipliedColorU8]| -> f32 {
        row.iter().map(|pixel| f32::from(pixel.red()) + f32::from(pixel.green()) + f32::from(pixel.blue())).sum()
    };
    let rows: Vec<f32> = picture.pixels().chunks(picture.width() as usize).map(brightness_of).collect();
    let mean = |rows: &[f32]| rows.iter().sum::<f32>() / rows.len() as f32;
    let fall_at = |row: usize| rows[row - 1] - rows[row];
    let brow =
        ((rows.len() * 55 / 100).max(1)..rows.len() * 85 / 100).max_by(|&a, &b| fall_at(a).total_cmp(&fall_at(b)))?;
    (mean(&rows[brow..]) < 0.7 * mean(&rows[..brow])).then(|| brow as f32 / rows.len() as f32)
}
