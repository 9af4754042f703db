use super::*;
use crate::content::Phrase;
use crate::geom::Tick;
use crate::sim::Script;
use crate::store::Package;
use crate::testing::{ART, GAME, WORDS, start};
use crate::timeline::Timeline;

fn played(rows: &str, keys: &str) -> Timeline {
    let mut timeline = Timeline::new(start(rows, 0));
    for controls in Script::parse(keys, &GAME).unwrap().after(Tick::START) {
        timeline.play(controls);
    }
    timeline
}

fn scene_of(timeline: &Timeline, blend: f64) -> Scene {
    let world = timeline.world();
    let previous = timeline.previous();
    Scene::of_play(Moment { previous, blend, ..Moment::still(&GAME, &timeline.start().level, world) }, &ART, &WORDS)
}

fn texts(scene: &Scene) -> Vec<(&str, f64, f64, f32)> {
    let texts = scene.items.iter().filter_map(|item| if let Item::Text(text) = item { Some(text) } else { None });
    texts.map(|text| (text.text.as_str(), text.at.x, text.at.y, text.size)).collect()
}

fn sprite(scene: &Scene, name: &str) -> Option<(Spot, u8)> {
    scene.items.iter().find_map(|item| match *item {
        Item::Sprite { picture, area, quarter_turns, .. } if picture == ART.id(name) => Some((area.min, quarter_turns)),
        _ => None,
    })
}

#[test]
fn the_title_is_504_pixels_wide_and_start_screens_hold_only_their_text() {
    assert!((ART.text_width(&WORDS.phrase(Phrase::Title, &GAME), 75.0) - 504.0).abs() < 1.0);
    let scene = Scene::of_screen(Screen::FindGate, &GAME, &WORDS);
    assert_eq!(
        texts(&scene),
        [
            ("SHADOW DIMENSION", 260.0, 250.0, 75.0),
            ("PRESS SPACE TO START", 350.0, 440.0, 40.0),
            ("USE ARROW KEYS TO FIND GATE", 350.0, 494.0, 40.0)
        ]
    );
    assert_eq!(scene.items.len(), 3);
    assert_eq!(
        texts(&Scene::of_screen(Screen::DefeatBoss, &GAME, &WORDS))[0],
        ("PRESS SPACE TO START", 350.0, 350.0, 40.0)
    );
}

#[test]
fn every_picture_has_the_size_of_its_box() {
    let size_of = |name: &str| {
        let (_, png) = Package::default_game().picture(name).unwrap();
        let image = image::load_from_memory(&png).unwrap();
        [image.width() as i32 / 2, image.height() as i32 / 2]
    };
    for (_, kind) in GAME.kinds() {
        let faced =
            [Some((&kind.picture, kind.size)), kind.invincible_picture.as_ref().map(|pictures| (pictures, kind.size))];
        for (pictures, size) in
            faced.into_iter().flatten().chain(kind.attack.iter().map(|attack| (&attack.picture, attack.size)))
        {
            assert_eq!(
                crate::geom::Direction::SIDEWAYS.map(|way| size_of(pictures.facing(way))),
                [<[i32; 2]>::from(size); 2]
            );
        }
        if let Some(fire) = &kind.fire {
            assert_eq!(size_of(&fire.picture), <[i32; 2]>::from(fire.size));
        }
    }
}

#[test]
fn a_fight_shows_health_the_attack_the_invincible_look_and_the_turned_fire() {
    let scene = scene_of(&played("Fae,540,360 Demon,500,400,moves=none,faces=left", "attack"), 1.0);
    assert_eq!(texts(&scene), [("50%", 500.0, 394.0, 15.0), ("90%", 20.0, 25.0, 30.0)]);
    assert_eq!(sprite(&scene, "demon/demonFire"), Some((Spot::new(560.0, 366.0), 1)));
    assert!(sprite(&scene, "fae/faeAttackRight").is_some() && sprite(&scene, "demon/demonInvincibleLeft").is_some());
    assert_eq!(scene.items[0], Item::Ground { picture: ART.id("background1"), tile: Area::VIEW });
}

#[test]
fn health_turns_orange_below_65_percent_and_red_below_35() {
    let [green, orange, red] = [Colour::rgb(0, 204, 51), Colour::rgb(230, 153, 0), Colour::rgb(255, 0, 0)];
    assert_eq!([65, 64, 35, 34].map(health_colour), [green, orange, orange, red]);
}

#[test]
fn motion_is_drawn_between_ticks_and_the_camera_follows_only_in_large_bounds() {
    let lab = scene_of(&played("Fae,100,100", "right"), 0.25);
    assert_eq!((sprite(&lab, "fae/faeRight"), lab.view), (Some((Spot::new(100.5, 100.0), 0)), Area::VIEW));
    assert_eq!(
        (&lab.items[0], sprite(&lab, "gate")),
        (&Item::Ground { picture: ART.id("background0"), tile: Area::VIEW }, Some((Spot::new(950.0, 670.0), 0)))
    );
    let wide = scene_of(&played("Fae,2000,100 Gate,0,0 TopLeft,0,0 BottomRight,5000,709", "wait"), 1.0);
    assert_eq!(wide.view.min, Spot::new(2020.0 - 512.0, 0.0));
    assert_eq!(texts(&wide), [("100%", 1528.0, 25.0, 30.0)]);
}

#[test]
fn overlays_show_a_patrol_lane_and_obstacles_grown_by_the_player() {
    let timeline = played("Fae,0,0 Demon,300,300,moves=left Tree,600,300", "");
    let mut scene = Scene::new(Area::VIEW);
    scene.add_overlays(
        &[Overlay::Lanes, Overlay::Clearance].into(),
        Moment::still(&GAME, &timeline.start().level, timeline.world()),
        &timeline.world().actors().collect::<Vec<_>>(),
    );
    let fills =
        scene.items.iter().filter_map(|item| if let Item::Fill { area, .. } = item { Some(area) } else { None });
    let corners: Vec<_> = fills.map(|area| [area.min.x, area.min.y, area.max.x, area.max.y]).collect();
    assert_eq!(corners, [[580.0, 270.5, 679.0, 392.5], [0.0, 300.0, 600.0, 338.0]]);
}

#[test]
fn flourishes_follow_from_the_run_and_reduced_motion_has_none() {
    let lively = |timeline: &Timeline, is_lively| {
        let still = Moment::still(&GAME, &timeline.start().level, timeline.world());
        Scene::of_play(Moment { is_lively, ..still }.remembering(timeline.journal()), &ART, &WORDS)
    };
    let count = |scene: &Scene, is: fn(&Item) -> bool| scene.items.iter().filter(|item| is(item)).count();
    let is_glow = |item: &Item| matches!(item, Item::Glow { .. });
    let is_disc = |item: &Item| matches!(item, Item::Disc { .. });
    let rows = "Fae,510,390 Demon,500,400,moves=none Demon,900,100,moves=none";

    let hit = played(rows, "attack wait");
    assert!(count(&lively(&hit, true), is_glow) > 0 && texts(&lively(&hit, true))[0].0 == "-20");
    assert_eq!(lively(&hit, false), scene_of(&hit, 1.0));
    assert_eq!(count(&lively(&played(rows, "attack wait*178"), true), is_disc), 0, "the attack is not ready");
    assert_eq!(count(&lively(&played(rows, "attack wait*180"), true), is_disc), 2, "now it is");
    let mut killed = played(rows, "attack wait*179 attack wait*5");
    assert_eq!(count(&lively(&killed, true), is_disc), 9, "a puff");
    killed.seek(Tick(2));
    assert_eq!(lively(&killed, true), lively(&hit, true));

    let walk = |ticks: u32| lively(&played("Fae,0,0", &format!("right*{ticks}")), true);
    assert!(
        sprite(&walk(1), "fae/faeRightStep1")
            .and(sprite(&walk(7), "fae/faeRight"))
            .and(sprite(&walk(14), "fae/faeRightStep2"))
            .is_some()
    );
}

fn side_scene(definition: &str, rows: &str, keys: &str) -> (Scene, Art) {
    let package = Package::open("escape".as_ref()).unwrap().with_definition(definition).unwrap();
    let game = &package.game;
    let art = package.art(None).unwrap();
    let sheet = crate::content::sheet::Sheet::from_text(&crate::testing::level_text(rows), game).unwrap();
    let mut run =
        Timeline::new(crate::timeline::Start::new(game.clone(), "test".into(), &sheet, Default::default()).unwrap());
    run.play_script(&Script::parse(keys, game).unwrap());
    (Scene::of_play(Moment::still(game, &run.start().level, run.world()), &art, &WORDS), art)
}

const ESCAPE: &str = include_str!("../../res/escape/game.toml");

#[test]
fn a_side_view_shows_the_invincible_picture_and_a_picture_for_the_left() {
    let own = "picture = { left = \"bat1\", right = \"fae/idle\" }\ninvincible_picture = \"hound1\"";
    let definition = ESCAPE.replace("picture = \"fae/idle\"", own);
    let mirroring_of = |name: &str, rows: &str| {
        let (scene, art) = side_scene(&definition, &format!("Fae,50,541 Slab,0,600 {rows}"), "left wait*20");
        scene.items.iter().find_map(|item| match *item {
            Item::Sprite { picture, mirrored, .. } if picture == art.id(name) => Some(mirrored),
            _ => None,
        })
    };
    assert_eq!([mirroring_of("bat1", ""), mirroring_of("hound1", "")], [Some(false), None]);
    assert_eq!(mirroring_of("hound1", "Spikes,50,576"), Some(true));
}

#[test]
fn a_bosss_bar_does_not_show_through_rock() {
    let has_bar = |rows: &str| {
        let (scene, _) =
            side_scene(ESCAPE, &format!("Fae,50,541 Slab,0,600 Navec,600,488 Slab,550,600 {rows}"), "wait");
        texts(&scene).iter().any(|(text, ..)| *text == "NAVEC")
    };
    assert_eq!(["", "Pillar,300,200", "Pillar,300,408"].map(has_bar), [true, true, false]);
}

#[test]
fn a_title_in_other_words_is_centred() {
    let chinese = crate::store::languages(None, &Package::default_game()).0.pop().unwrap();
    let scene = Scene::of_screen(Screen::FindGate, &GAME, &crate::content::Words::new(chinese));
    assert!(
        scene
            .items
            .iter()
            .all(|item| matches!(item, Item::Text(text) if text.align == Align::Centre && text.at.x == 512.0))
    );
}

/// The pictures that one cell of Escape's terrain is drawn with, among these neighbours.
fn pieces_of_cell(neighbours: &str) -> Vec<PictureId> {
    static ESCAPE: std::sync::LazyLock<(Package, Art)> = std::sync::LazyLock::new(|| {
        let package = Package::open("escape".as_ref()).unwrap();
        let art = package.art(None).unwrap();
        (package, art)
    });
    let (Package { game, .. }, art) = &*ESCAPE;
    let text = crate::testing::level_text(&format!("Fae,900,0 {neighbours}"));
    let level = crate::content::sheet::Sheet::from_text(&text, game).unwrap().read(game).level;
    let scene = Scene::of_level(&level, &crate::sim::World::new(&level, game, Default::default()), game, art);
    let stamps = scene.items.iter().flat_map(|item| if let Item::Stamps(stamps) = item { &stamps[..] } else { &[] });
    let is_in_cell = |stamp: &&Stamp| stamp.offset.iter().all(|offset| (240.0..288.0).contains(offset));
    stamps.filter(is_in_cell).map(|stamp| stamp.picture).collect()
}

#[test]
fn each_of_the_47_shapes_of_a_tile_is_drawn_in_its_own_way() {
    let around = [[192, 192], [240, 192], [288, 192], [192, 240], [288, 240], [192, 288], [240, 288], [288, 288]];
    let mut looks = Vec::new();
    for present in 0..256 {
        let rows = around.iter().enumerate().filter(|(bit, _)| present >> bit & 1 == 1);
        let rows: String = rows.map(|(_, [x, y])| format!(" Ground,{x},{y}")).collect();
        let look = pieces_of_cell(&format!("Ground,240,240{rows}"));
        if !looks.contains(&look) {
            looks.push(look);
        }
    }
    assert_eq!(looks.len(), 47);
}

#[test]
fn a_slab_is_drawn_as_its_tiles_would_be_and_another_set_is_no_neighbour() {
    let tiles: String = (0..8).map(|rank| format!(" Ground,{},{}", 192 + rank % 4 * 48, 240 + rank / 4 * 48)).collect();
    assert_eq!(pieces_of_cell("Slab,192,240"), pieces_of_cell(&tiles));
    assert_eq!(pieces_of_cell("Ground,240,240 Steel,240,192"), pieces_of_cell("Ground,240,240"));
}

#[test]
fn a_long_level_is_cut_into_strips_and_a_tall_one_into_columns() {
    for (corner, size) in [("984,709", [400, 300]), ("9176,709", [400, 308]), ("984,6853", [407, 300])] {
        let start = start(&format!("Fae,0,0 TopLeft,0,0 BottomRight,{corner}"), 0);
        let picture = in_strips(Moment::still(&GAME, &start.level, &start.world()), &ART, 400);
        assert_eq!([picture.width(), picture.height()], size);
    }
}
