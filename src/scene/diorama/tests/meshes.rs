use proptest::prelude::*;
use tiny_skia::{ColorU8, Pixmap};

use super::*;
use crate::scene::diorama::mesh::MOST_EDGES;
use crate::scene::diorama::model::Shape;
use crate::testing::{ART, seeded};

fn picture(width: u32, height: u32, is_solid: impl Fn(u32, u32) -> bool) -> Pixmap {
    let mut picture = Pixmap::new(width, height).unwrap();
    for (index, pixel) in (0..).zip(picture.pixels_mut()) {
        let alpha = if is_solid(index % width, index / width) { 255 } else { 90 };
        *pixel = ColorU8::from_rgba(200, 200, 200, alpha).premultiply();
    }
    picture
}

fn walls(mesh: &Mesh) -> impl Iterator<Item = [&Vertex; 3]> {
    mesh.triangles().filter(|corners| corners[0].is_wall == 1.0)
}

/// By its winding, and twice as long as its area.
fn facing(corners: [&Vertex; 3]) -> Vec3 {
    (corners[1].position - corners[0].position).cross(corners[2].position - corners[0].position)
}

/// What the walls enclose, by the divergence theorem. It comes out right only if they are closed and face outwards.
fn volume(mesh: &Mesh) -> f32 {
    walls(mesh).map(|corners| corners[0].position.x * facing(corners).x / 2.0).sum()
}

#[test]
fn a_ring_has_four_walls_outside_and_four_inside() {
    let ring = Mesh::relief(&picture(6, 6, |x, y| !((2..4).contains(&x) && (2..4).contains(&y))));
    assert_eq!(walls(&ring).count(), 2 * 8);
    assert!((volume(&ring) - 32.0 / 36.0).abs() < 1e-5);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn walls_enclose_just_the_solid_pixels_and_take_their_colours_from_those(
        width in 1..12u32,
        cells in prop::collection::vec(any::<bool>(), 12..144),
    ) {
        let height = cells.len() as u32 / 12;
        let picture = picture(width, height, |x, y| cells[(y * 12 + x) as usize]);
        let mesh = Mesh::relief(&picture);
        let solid = picture.pixels().iter().filter(|pixel| pixel.is_opaque()).count();
        prop_assert!((volume(&mesh) - solid as f32 / (width * height) as f32).abs() < 1e-4);
        for corners in walls(&mesh) {
            let middle = corners.map(|corner| corner.uv).into_iter().sum::<glam::Vec2>() / 3.0;
            prop_assert!(outline::is_solid_at(&picture, middle));
            prop_assert!(outline::is_solid_at(&picture, middle + corners[0].inward));
            prop_assert!(corners[0].normal.is_normalized());
        }
    }
}

#[test]
fn a_noisy_picture_is_traced_more_coarsely() {
    let noise = Mesh::relief(&picture(300, 300, |x, y| (x * 7 + y * 13 + x * y) % 5 < 2));
    assert!((1..=2 * MOST_EDGES).contains(&walls(&noise).count()));
}

#[test]
fn any_picture_makes_any_shape() {
    for picture in [picture(1, 1, |_, _| true), picture(1, 1, |_, _| false), picture(4096, 1, |x, _| x % 2 == 0)] {
        for mesh in [Mesh::relief(&picture), Mesh::block(&picture), Mesh::hole(&picture)] {
            let numbers: &[f32] = bytemuck::cast_slice(&mesh.vertices);
            assert!(numbers.iter().all(|number| number.is_finite()));
        }
    }
}

#[test]
fn a_blocks_painted_front_goes_on_its_sides_and_not_on_its_top() {
    let wall = ART.mesh(ART.id("wall"), Shape::Block);
    assert!((volume(&wall) - 1.0).abs() < 1e-5);
    let lowest_on_top = wall.vertices[..4].iter().map(|vertex| vertex.uv.y).fold(0.0, f32::max);
    assert!((0.65..0.75).contains(&lowest_on_top), "{lowest_on_top}");
    assert!(walls(&wall).flatten().all(|vertex| vertex.uv.y >= lowest_on_top));

    let plain = Mesh::block(&picture(8, 8, |_, _| true));
    assert_eq!(plain.vertices[..4], Mesh::card().vertices);
}

#[test]
fn a_slab_is_a_whole_box() {
    let slab = Mesh::slab();
    assert_eq!(volume(&slab), 1.0);
    assert!(walls(&slab).all(|corners| facing(corners).normalize() == corners[0].normal));
}

#[test]
fn the_inside_of_a_hole_faces_up_and_in() {
    let hole = ART.mesh(ART.id("sinkhole"), Shape::Hole);
    assert!(hole.triangles().all(|corners| facing(corners).z >= 0.0));
    assert!(hole.vertices.iter().any(|vertex| vertex.position.z == -0.5));
}

#[test]
fn each_frame_of_an_animation_has_its_own_mesh_which_is_built_once() {
    let mut staged = Staged::in_escape("Fae,100,613 Slab,0,672 Slab,192,672 Slab,384,672").after("right*6");
    let of_the_player = |staged: &Staged| {
        staged.diorama().batches.iter().find(|batch| batch.finish == Finish::Player).unwrap().mesh.clone()
    };
    let first = of_the_player(&staged);
    staged = staged.after("right*6");
    assert_ne!(of_the_player(&staged), first);
    staged = staged.after("right*18");
    assert!(Arc::ptr_eq(&of_the_player(&staged), &first));

    // The graphics card lets go of a mesh when nothing else holds it.
    drop(staged);
    assert_eq!(Arc::strong_count(&first), 1);
}
