use std::collections::BTreeMap;

use super::*;
use crate::scene::diorama::building::MOST_TRIANGLES;
use crate::testing::{changed, keep};

/// How often each picture of an entity or a prop is in a flat scene.
fn pictures_in(scene: &Scene) -> BTreeMap<PictureId, usize> {
    let mut counts = BTreeMap::new();
    for item in &scene.items[scene.backdrop..] {
        match item {
            Item::Sprite { picture, .. } => *counts.entry(*picture).or_default() += 1,
            Item::Stamps(stamps) => stamps.iter().for_each(|stamp| *counts.entry(stamp.picture).or_default() += 1),
            _ => {}
        }
    }
    counts
}

#[test]
fn every_game_has_the_same_figures_in_both_views() {
    let games = ["shadow-dimension", "escape", "dash", "depths"].map(|name| Package::open(name.as_ref()).unwrap());
    for package in games.into_iter().chain(Package::templates()).chain([keep()]) {
        for origin in package.campaign("no such folder".as_ref()) {
            let staged = Staged::of_sheet(&package, &package.read_level(&origin).unwrap()).after("wait*40");
            let diorama = staged.diorama();
            let flat = Scene::of_world(staged.moment(), staged.moment().in_sight_of(&diorama.camera), &staged.art);
            let mut counts = BTreeMap::new();
            for batch in &diorama.batches {
                // Scenery, and terrain that is carried on beyond the level, have no rank.
                for _ in batch.instances.iter().filter(|instance| instance.rank > 0.0) {
                    *counts.entry(batch.picture).or_default() += 1;
                }
            }
            assert!(!counts.is_empty());
            assert_eq!(counts, pictures_in(&flat), "{origin:?}");
        }
    }
}

#[test]
fn the_display_and_the_health_figures_are_those_of_the_flat_view() {
    let staged = Staged::from_above("Fae,100,100 Demon,500,400,moves=none");
    let texts = |dimensions| -> Vec<_> {
        let scene = Scene::of_play(Moment { dimensions, ..staged.moment() }, &staged.art, &WORDS);
        scene.items.into_iter().filter_map(|item| if let Item::Text(text) = item { Some(text) } else { None }).collect()
    };
    let [flat, in_3d] = [Dimensions::Two, Dimensions::Three].map(texts);
    assert_eq!(flat[1], in_3d[1]);
    assert_eq!(flat[0], crate::scene::Text { at: flat[0].at, ..in_3d[0].clone() });
    let camera = staged.diorama().camera;
    let demon = in_view(&camera, camera.place(Spot::new(500.0, 438.0), 0.0));
    assert!((in_3d[0].at.x - demon.x).abs() < 3.0 && (30.0..55.0).contains(&(demon.y - in_3d[0].at.y)));
}

#[test]
fn from_above_walls_rise_holes_sink_and_the_rest_stand() {
    let staged = Staged::from_above("Fae,100,100 Wall,300,300 Sinkhole,500,300 Tree,700,300");
    assert_eq!(extent_in_z(&staged.batch("wall")).map(f32::round), [0.0, 35.0]);
    assert_eq!(extent_in_z(&staged.batch("sinkhole"))[0].round(), -30.0);
    let [foot, top] = extent_in_z(&staged.batch("tree"));
    assert!(foot <= 0.0 && top > 55.0);
    assert_eq!(extent_in_z(&staged.batch("background1"))[1], 0.0);
}

#[test]
fn a_kind_may_state_its_height_depth_and_light() {
    let stating = |fields: &str| {
        let wall = format!("picture = \"wall\"\nin_3d = {{ {fields} }}");
        let changes = [("version = 1", "version = 2"), ("picture = \"wall\"", wall.as_str())];
        Staged::new(&changed(&Package::default_game(), &changes), "Fae,100,100 Wall,300,300 Gate,100,600")
    };
    assert_eq!(extent_in_z(&stating("height = 90").batch("wall")), [0.0, 90.0]);
    assert_eq!(extent_in_z(&stating("height = 0").batch("wall")), [0.0, 0.0]);
    assert_eq!(stating("height = -20").batch("wall").finish, Finish::Hole);
    assert_eq!(stating("depth = 7").batch("wall").instances[0].size.z, 7.0);
    assert!(stating("light = 123").diorama().lights.iter().any(|light| light.reach == 123.0));

    let deep = changed(&escape(), &[("picture = \"ledge\"", "picture = \"ledge\"\nin_3d = { depth = 300 }")]);
    assert_eq!(extent_in_z(&Staged::new(&deep, "Fae,100,100 Ledge,300,300").batch("ledge")), [-272.0, 28.0]);
}

#[test]
fn what_cannot_be_meant_by_in_3d_is_refused() {
    let refusal = |package: &Package, after: &str, fields: &str| {
        let text = package.definition.replacen(after, &format!("{after}\nin_3d = {{ {fields} }}"), 1);
        package.with_definition(&text).expect_err(fields).to_string()
    };
    assert!(refusal(&escape(), "picture = \"ledge\"", "height = 5").contains("works only from above"));
    assert!(refusal(&escape(), "picture = \"ledge\"", "depth = 5000").contains("at most 4096"));
    assert!(refusal(&keep(), "picture = \"key\"", "height = 5, depth = 5").contains("give only one"));
    assert!(refusal(&keep(), "tiles = \"wall\"", "height = -5").contains("0 or more"));
    assert!(refusal(&Package::default_game(), "picture = \"wall\"", "height = 5").contains("version = 2"));
}

#[test]
fn slower_layers_lie_further_back_and_are_seen_as_in_the_flat_view() {
    let staged = Staged::in_escape("Fae,3000,300 TopLeft,0,0 BottomRight,9000,768");
    let camera = staged.diorama().camera;
    let [far, near] = ["backgroundWoods", "backgroundWoodsNear"].map(|name| staged.batch(name));
    assert!(extent_in_z(&far)[0] < extent_in_z(&near)[0] - 100.0 && extent_in_z(&near)[0] < -84.0);

    for (batch, flat) in [far, near].iter().zip(staged.moment().backdrops(camera.view, &staged.art)) {
        let Instance { centre, size, .. } = batch.instances[0];
        let top_left = in_view(&camera, centre + size * Vec3::new(-0.5, 0.5, 0.0));
        let tiles_along = (top_left.x - flat.tile.min.x) / flat.tile.width();
        assert!((top_left.y - flat.tile.min.y).abs() < 0.1);
        assert!((tiles_along.rem_euclid(1.0) - f64::from(batch.window.x)).abs() < 0.001);
    }
}

#[test]
fn a_layer_is_solid_only_if_it_is_a_floor_where_the_bounds_are() {
    let dash = Package::open("dash".as_ref()).unwrap();
    assert_eq!(extent_in_z(&Staged::new(&dash, "Fae,100,500").batch("backgroundFloor")), [-84.0, 28.0]);
    let deeper = Staged::new(&dash, "Fae,100,500 TopLeft,0,0 BottomRight,1400,709");
    assert_eq!(deeper.batch("backgroundFloor").finish, Finish::Backdrop);
    for template in Package::templates().filter(|own| own.game.endless().is_some()) {
        assert_eq!(
            Staged::of_sheet(&template, &template.read_level(&template.campaign("".as_ref())[0]).unwrap())
                .batch("floor")
                .finish,
            Finish::Block
        );
    }
}

#[test]
fn a_layer_of_any_size_can_repeat() {
    let art = escape().art(None).unwrap();
    assert!(art.backgrounds.contains(&art.id("backgroundWoodsNear")));
}

#[test]
fn a_wall_of_glass_is_seen_and_can_be_picked() {
    for alpha in [100, 160] {
        let mut staged = Staged::from_above("Fae,100,100 Wall,500,400");
        let mut glass = std::io::Cursor::new(Vec::new());
        image::RgbaImage::from_pixel(8, 8, [0, 200, 255, alpha].into())
            .write_to(&mut glass, image::ImageFormat::Png)
            .unwrap();
        staged.art.add_picture("wall", glass.get_ref()).unwrap();
        let wall = staged.batch("wall");
        assert_eq!(wall.finish, Finish::Haze);
        let diorama = staged.diorama();
        assert_eq!(
            diorama.entity_at(in_view(&diorama.camera, wall.instances[0].centre), &staged.art),
            Some(EntityId(1))
        );
    }
}

#[test]
fn in_a_side_view_tiles_that_do_not_block_are_behind_what_is_in_them() {
    let pool = changed(&escape(), &[("tiles = \"tiles/hollow\"\nprop = \"behind\"", "tiles = \"tiles/hollow\"")]);
    let staged = Staged::new(&pool, "Fae,100,100 Hollow,480,288 Heart,488,296");
    let diorama = staged.diorama();
    let tile = diorama.batches.iter().find(|batch| batch.finish == Finish::Block).unwrap();
    assert!(extent_in_z(tile)[1] < extent_in_z(&staged.batch("heart"))[1]);
}

#[test]
fn tiny_tiles_at_the_levels_edge_are_carried_on_only_a_few_times() {
    let tiny = changed(
        &escape(),
        &[("size = [144, 20]", "size = [1, 1]"), ("blocks = \"from_above\"", "blocks = \"everyone\"")],
    );
    assert_eq!(Staged::new(&tiny, "Fae,100,100 Ledge,0,0").batch("ledge").instances.len(), 25);
}

#[test]
fn fire_shots_and_the_gate_give_light_in_their_own_colours() {
    let staged = Staged::from_above("Fae,400,400 Demon,480,340,moves=none Gate,700,400").after("wait");
    let diorama = staged.diorama();
    let light_of = |staged: &Staged, diorama: &Diorama, picture| {
        let centre = staged.batch(picture).instances[0].centre;
        diorama.lights.iter().find(|light| light.source == centre).expect(picture).colour
    };
    let fire = light_of(&staged, &diorama, "demon/demonFire");
    assert!(fire.x > fire.y && fire.y > fire.z);
    let gate = light_of(&staged, &diorama, "gate");
    assert!(gate.z > gate.y && gate.x > gate.y);

    let thrown = Staged::in_escape("Fae,100,613 Ember,100,620 Slab,0,672").after("wait*2 attack wait*9");
    assert!(light_of(&thrown, &thrown.diorama(), "fireball").x > 1.0);
}

#[test]
fn only_what_is_in_sight_is_placed_and_a_crowd_is_kept_within_the_limits() {
    let rows = |count: i32, apart: i32| -> String {
        let place = |index: i32| format!(" Demon,{},{},moves=none", index % 100 * apart, index / 100 * apart);
        format!("Fae,150,150 TopLeft,0,0 BottomRight,30000,30000{}", (0..count).map(place).collect::<String>())
    };
    let placed = |diorama: &Diorama| diorama.batches.iter().map(|batch| batch.instances.len()).sum::<usize>();
    assert!((20..200).contains(&placed(&Staged::from_above(&rows(10_000, 200)).diorama())));

    let crowd = Staged::from_above(&rows(10_000, 3)).after("wait").diorama();
    assert!(placed(&crowd) > 10_000);
    assert_eq!(crowd.lights.len(), MOST_LIGHTS);
    let triangles = crowd.batches.iter().map(|batch| batch.instances.len() * batch.mesh.triangles().len());
    assert!(triangles.sum::<usize>() <= MOST_TRIANGLES);
    let player = crowd.batches.iter().find(|batch| batch.finish == Finish::Player).unwrap();
    assert!(player.mesh.indices.len() > Mesh::FRONT_INDICES);
}
