use glam::vec2;
use proptest::prelude::*;

use super::*;
use crate::geom::Point;
use crate::scene::Colour;
use crate::sim::{Change, Poke};
use crate::testing::seeded;

fn is_within(view: Area, spot: Spot) -> bool {
    (view.min.x..=view.max.x).contains(&spot.x) && (view.min.y..=view.max.y).contains(&spot.y)
}

#[test]
fn a_side_view_has_the_worlds_plane_just_where_the_flat_view_has_it() {
    let staged = Staged::in_escape("Fae,9000000,300 TopLeft,0,0 BottomRight,9900000,768");
    let camera = staged.moment().camera_in_3d();
    assert_eq!(camera.view, staged.moment().camera());
    for corner in camera.view.corners() {
        assert!(gap(in_view(&camera, camera.place(corner, 0.0)), corner) < 0.01);
    }
    let foot = camera.view.max;
    assert!(in_view(&camera, camera.place(foot, -50.0)).y < foot.y - 10.0, "the tops of things are seen");
}

#[test]
fn from_above_both_players_are_in_sight_wherever_they_are() {
    let places = [[0, 0], [984, 0], [0, 709], [984, 709], [500, 350]];
    for first in places {
        for [x, y] in places {
            let mut staged =
                Staged::from_above(&format!("Fae,{},{} Navec,200,200", first[0], first[1])).after("p2.attack");
            let second = crate::geom::Pixel::new(x, y);
            staged.run.poke(Poke::Entity(EntityId::SECOND_PLAYER, Change::Position(second)));
            assert_eq!(staged.run.world().players()[1].at.rounded(), second);

            let diorama = staged.diorama();
            let players: Vec<_> = diorama.batches.iter().filter(|batch| batch.finish == Finish::Player).collect();
            assert_eq!(players.len(), 2);
            for batch in players {
                let Instance { centre, size, .. } = batch.instances[0];
                for vertex in &batch.mesh.vertices {
                    let spot = in_view(&diorama.camera, centre + batch.turn * (vertex.position * size));
                    assert!(is_within(diorama.camera.view, spot), "{first:?} and {second:?}: {spot:?}");
                }
            }
        }
    }
}

#[test]
fn the_camera_follows_without_a_jump() {
    let mut staged = Staged::from_above("Fae,500,709 Gate,0,0");
    let start = staged.moment().camera_in_3d();
    let mut last = start;
    for _ in 0..245 {
        staged = staged.after("right");
        let camera = staged.moment().camera_in_3d();
        let fixed = Spot::new(100.0, 100.0);
        assert!(gap(in_view(&camera, camera.place(fixed, 0.0)), in_view(&last, last.place(fixed, 0.0))) < 3.0);
        last = camera;
    }
    assert!(last.origin.x > start.origin.x + 50);
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn from_any_orbit_rays_undo_the_matrix_and_nothing_in_sight_is_culled(
        is_side: bool,
        angles in (-4.0..4.0f32, -2.0..2.0f32),
        zoom in 0.5..4.0f32,
        aspect in 0.3..3.0f64,
        aside in (-900.0..900.0f64, -700.0..700.0f64),
    ) {
        static STAGES: std::sync::LazyLock<[Staged; 2]> = std::sync::LazyLock::new(|| {
            let rows = "Fae,5000,5000 TopLeft,0,0 BottomRight,10000,10000";
            [Staged::from_above(rows), Staged::in_escape(rows)]
        });
        let moment = STAGES[usize::from(is_side)].moment();
        let mut orbit = Orbit::default();
        orbit.turn(vec2(angles.0, angles.1), moment.game);
        orbit.zoom_by(zoom);
        let camera = orbit.camera(moment.camera(), aspect, moment.game);
        prop_assert!(camera.eye().z > 0.0);

        let spot = moment.camera().centre().moved(aside.0, aside.1);
        let point = camera.place(spot, 0.0);
        let depth = (camera.matrix() * point.extend(1.0)).w;
        let seen_at = in_view(&camera, point);
        if depth > camera.nearest() && depth < camera.furthest() && is_within(camera.view, seen_at) {
            prop_assert!(gap(camera.world_at(seen_at), spot) < 0.5);
            prop_assert!(is_within(moment.in_sight_of(&camera), spot));
        }
    }
}

#[test]
fn a_drag_keeps_the_ground_under_the_pointer() {
    let staged = Staged::from_above("Fae,500,300");
    let moment = staged.moment();
    let camera_of = |orbit: &Orbit| orbit.camera(moment.camera(), 1.5, moment.game);
    let mut orbit = Orbit::default();
    let before = camera_of(&orbit);
    let [from, to] = [Spot::new(500.0, 400.0), Spot::new(650.0, 300.0)];
    orbit.drag(&before, from, to);
    assert!(gap(camera_of(&orbit).world_at(to), before.world_at(from)) < 0.1);
}

#[test]
fn shadows_keep_their_cells_as_the_camera_moves() {
    let place_in_a_cell = |x: i32| {
        let staged = Staged::in_escape(&format!("Fae,{x},300 TopLeft,0,0 BottomRight,90000,768"));
        let diorama = staged.diorama();
        let in_the_map = diorama.sun.matrix.project_point3(diorama.camera.place(Spot::new(50_000.0, 500.0), 0.0));
        (in_the_map.truncate() * SHADOW_MAP_SIDE as f32 / 2.0).rem_euclid(glam::Vec2::ONE)
    };
    assert!(place_in_a_cell(50_000).abs_diff_eq(place_in_a_cell(50_137), 0.01));
}

#[test]
fn marks_lie_on_the_world_and_are_cut_where_they_pass_the_camera() {
    let staged = Staged::from_above("Fae,5000,5000 TopLeft,0,0 BottomRight,10000,10000");
    let moment = staged.moment();
    let camera = moment.camera_in_3d();
    let mut scene = Scene::of_world(moment, Viewpoint::In3d(camera), &staged.art);
    let [near, far_behind] = [Spot::new(5100.0, 4900.0), Spot::new(5100.0, 9000.0)];
    scene.add_in_the_world(moment, |world| {
        world.line([near, far_behind, near].map(Spot::point), Colour::MINT, 1.0);
        world.fill(Area { min: near, max: far_behind.moved(50.0, 0.0) }, Colour::MINT);
        world.frame(Area::around(far_behind, 10.0, 10.0), Colour::MINT, 1.0);
        world.line(Vec::<Point>::new(), Colour::MINT, 1.0);
    });
    let [Item::Line { points: out, .. }, Item::Line { points: back, .. }, Item::Polygon { points, .. }] =
        &scene.items[..]
    else {
        panic!("{:?}", scene.items);
    };
    assert!(gap(camera.world_at(out[0]), near) < 0.1);
    assert!(out[1].y > camera.view.max.y && gap(out[1], back[0]) < 0.1);
    assert_eq!(points.len(), 4);
}
