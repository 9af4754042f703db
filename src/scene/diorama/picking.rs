//! Which entity is seen at a spot of the picture.

use glam::Vec3;

use super::outline::is_solid_at;
use super::{Batch, Diorama, Finish, Instance, Mesh, Vertex};
use crate::scene::{Art, Spot};
use crate::sim::EntityId;

#[derive(Clone, Copy)]
struct Ray {
    from: Vec3,
    way: Vec3,
}

impl Diorama {
    /// The nearest at a spot of the camera's view. Scenery and props are looked through.
    pub fn entity_at(&self, spot: Spot, art: &Art) -> Option<EntityId> {
        let ray = Ray { from: self.camera.eye(), way: self.camera.ray_through(spot) };
        let mut hits = Vec::new();
        for batch in &self.batches {
            for instance in &batch.instances {
                if let Some(owner) = instance.owner()
                    && let Some(depth) = depth_of_hit(ray, batch, instance, art)
                {
                    // A player shows through what is in front, and so is picked through it.
                    let depth = if batch.finish == Finish::Player { 0.0 } else { depth };
                    hits.push((depth - instance.rank, owner));
                }
            }
        }
        hits.into_iter().min_by(|(one, _), (other, _)| one.total_cmp(other)).map(|(_, owner)| owner)
    }
}

fn depth_of_hit(ray: Ray, batch: &Batch, instance: &Instance, art: &Art) -> Option<f32> {
    let to_the_centre = instance.centre - ray.from;
    if to_the_centre.reject_from(ray.way).length_squared() > instance.size.length_squared() {
        return None;
    }
    let back_again = batch.turn.transpose();
    let ray = Ray { from: back_again * -to_the_centre, way: back_again * ray.way };
    // The rest of a hole is under the floor.
    let seen = if batch.finish == Finish::Hole { Mesh::FRONT_INDICES / 3 } else { usize::MAX };
    let hits = batch.mesh.triangles().take(seen).filter_map(|corners| {
        let (depth, weights) = meeting(ray, corners.map(|corner| corner.position * instance.size))?;
        let [first, second, third]: [&Vertex; 3] = corners;
        let uv = first.uv * weights.x + second.uv * weights.y + third.uv * weights.z;
        let is_whole = first.is_wall > 0.0 || batch.finish == Finish::Haze;
        (is_whole || is_solid_at(art.picture(batch.picture), uv)).then_some(depth)
    });
    hits.min_by(f32::total_cmp)
}

/// How far along the ray it meets a triangle, and the share of each corner in that point (Möller and Trumbore).
fn meeting(ray: Ray, [first, second, third]: [Vec3; 3]) -> Option<(f32, Vec3)> {
    let [to_second, to_third, to_start] = [second - first, third - first, ray.from - first];
    let across = ray.way.cross(to_third);
    let along = to_start.cross(to_second);
    // Edge on, these are not numbers, and so fail the test.
    let [of_second, of_third, depth] =
        [to_start.dot(across), ray.way.dot(along), to_third.dot(along)].map(|part| part / to_second.dot(across));
    let weights = Vec3::new(1.0 - of_second - of_third, of_second, of_third);
    (weights.cmpge(Vec3::ZERO).all() && depth > 0.0).then_some((depth, weights))
}
