use glam::{vec2, vec3};

use super::*;

fn pick(staged: &Staged, diorama: &Diorama, spot: Spot, z: f32) -> Option<u32> {
    let seen_at = in_view(&diorama.camera, diorama.camera.place(spot, z));
    diorama.entity_at(seen_at, &staged.art).map(|id| id.0)
}

#[test]
fn a_block_is_picked_by_its_top_and_its_sides_and_a_hole_by_its_opening() {
    let staged = Staged::from_above("Fae,100,100 Wall,500,400 Sinkhole,700,400");
    let diorama = staged.diorama();
    let pick = |x, y, z| pick(&staged, &diorama, Spot::new(x, y), z);
    assert_eq!(pick(529.0, 402.0, 34.0), Some(1));
    assert_eq!(pick(529.0, 466.0, 5.0), Some(1));
    assert_eq!(pick(529.0, 470.0, 0.0), None);
    assert_eq!(pick(529.0, 390.0, 0.0), Some(1), "the wall hides the floor behind it");
    assert_eq!(pick(731.0, 418.0, 0.0), Some(2));
    assert_eq!(pick(731.0, 442.0, 0.0), None, "the pit under the floor is not seen");
    assert_eq!(pick(701.0, 401.0, 0.0), None, "nor is the clear corner of its picture");
}

#[test]
fn a_figure_is_picked_by_its_outline_from_any_side() {
    let staged = Staged::from_above("Fae,100,100 Navec,500,400,moves=none,faces=left");
    let moment = staged.moment();
    let mut orbit = Orbit::default();
    for _ in 0..12 {
        orbit.turn(vec2(0.5, 0.0), moment.game);
        let diorama = staged.seen_by(orbit.camera(moment.camera(), 1.3, moment.game));
        let navec = diorama.batches.iter().find(|batch| batch.picture == staged.art.id("navec/navecLeft")).unwrap();
        let at = in_view(&diorama.camera, navec.instances[0].centre);
        assert_eq!(diorama.entity_at(at, &staged.art), Some(EntityId(1)));
    }
    let diorama = staged.diorama();
    let navec = staged.batch("navec/navecLeft");
    let clear_corner = navec.instances[0].centre + navec.turn * (vec3(-0.47, 0.47, 0.5) * navec.instances[0].size);
    assert_eq!(diorama.entity_at(in_view(&diorama.camera, clear_corner), &staged.art), None);
}

#[test]
fn the_nearer_of_two_is_picked_but_a_player_shows_through() {
    let staged = Staged::in_escape("Fae,100,300 Shard,410,310 Crawler,400,310 Slab,90,290 Fern,390,300");
    let diorama = staged.diorama();
    assert_eq!(pick(&staged, &diorama, Spot::new(424.0, 328.0), 0.0), Some(2));
    let fae = Area::from(staged.run.world().players()[0].body(staged.run.game()));
    assert_eq!(pick(&staged, &diorama, fae.centre(), 0.0), Some(0));
    assert_eq!(pick(&staged, &diorama, Spot::new(250.0, 350.0), 0.0), Some(3));
}
