//! Sheets, pictures apart from their boxes, and a view of the game's own.

use super::*;
use crate::content::sheet::Sheet;
use crate::store::Package;
use crate::testing::WORDS;
use crate::timeline::{Start, Timeline};

struct Shown {
    scene: Scene,
    art: Art,
}

impl Shown {
    fn of(template: &str, rows: &str, keys: &str) -> Self {
        let package = Package::templates().find(|own| own.game.name == template).unwrap();
        let game = &package.game;
        let art = package.art(None).unwrap();
        let sheet = Sheet::from_text(&rows.replace(' ', "\n"), game).unwrap();
        let mut run = Timeline::new(Start::new(game.clone(), "test".into(), &sheet, Default::default()).unwrap());
        run.play_script(&crate::sim::Script::parse(keys, game).unwrap());
        Self { scene: Scene::of_play(Moment::still(game, &run.start().level, run.world()), &art, &WORDS), art }
    }

    /// The top left and the width of each place where a picture is drawn.
    fn places_of(&self, name: &str) -> Vec<[f64; 3]> {
        let id = self.art.id(name);
        let areas = self.scene.items.iter().flat_map(|item| match item {
            Item::Sprite { picture, area, .. } if *picture == id => vec![*area],
            Item::Stamps(stamps) => {
                stamps.iter().filter(|own| own.picture == id).map(|own| own.area(self.scene.view)).collect()
            }
            _ => Vec::new(),
        });
        areas.map(|area| [area.min.x, area.min.y, area.width()]).collect()
    }

    /// The pixels of a 16-pixel square of the view, row by row.
    fn square_at(&self, left: u32, top: u32) -> Vec<tiny_skia::PremultipliedColorU8> {
        let picture = rasterise(&self.scene, &self.art, self.scene.view.width() as u32);
        (0..256).map(|index| picture.pixel(left + index % 16, top + index / 16).unwrap()).collect()
    }
}

#[test]
fn a_picture_lies_round_its_box_and_shows_while_only_it_is_in_view() {
    let shown = Shown::of("adventure", "Apprentice,100,100 Tree,324,64 Tree,400,64", "wait");
    assert_eq!(shown.places_of("hero#0"), [[97.0, 94.0, 16.0]]);
    assert_eq!(shown.places_of("tree"), [[316.0, 48.0, 32.0]]);
}

#[test]
fn a_row_chooses_its_frame_and_flips_it_for_a_prop_and_for_a_thing() {
    for kind in ["Ornament", "Stairs"] {
        let square = |cells: &str| {
            Shown::of("adventure", &format!("Apprentice,9,99 {kind},64,64,frame=7{cells}"), "wait").square_at(64, 64)
        };
        let plain = square("");
        let art = Shown::of("adventure", "Apprentice,9,99", "wait").art;
        assert_eq!(plain, art.picture(art.id("things#7")).pixels());
        let mirrored = |across: usize, down: usize| {
            (0..256).map(|index| plain[index ^ (15 * across) ^ (240 * down)]).collect::<Vec<_>>()
        };
        assert_eq!(
            [",flip=across", ",flip=down", ",flip=both"].map(square),
            [mirrored(1, 0), mirrored(0, 1), mirrored(1, 1)]
        );
    }
}

#[test]
fn a_chunks_rows_keep_their_frames() {
    let shown = Shown::of("runner", "Robot,48,193 TopLeft,0,0 BottomRight,60,193", "wait*3");
    let chosen = (17..24).flat_map(|frame| shown.places_of(&format!("things#{frame}")));
    assert!(chosen.count() > 0);
}

#[test]
fn a_small_background_repeats_and_pixel_art_is_enlarged_in_whole_blocks() {
    let shown = Shown::of("adventure", "Apprentice,9,9", "wait");
    assert!(shown.square_at(64, 64) == shown.square_at(160, 128) && shown.square_at(64, 64) != shown.square_at(80, 64));
    let large = rasterise(&shown.scene, &shown.art, 4 * 320);
    assert!((400..800).all(|x| large.pixel(x, 401) == large.pixel(x / 4 * 4, 403)));
}

#[test]
fn the_camera_and_the_display_go_by_the_games_own_view() {
    let shown = Shown::of("platformer", "Fox,1000,100 TopLeft,0,0 BottomRight,2000,240", "");
    let view = shown.scene.view;
    assert_eq!((view.centre(), view.width(), view.height()), (Spot::new(1005.0, 120.0), 416.0, 240.0));
    let [left, top, width] = shown.places_of("things#0")[0];
    assert!(left + width < view.max.x && left > view.max.x - 60.0 && top < 10.0 && width < 10.0, "the score's coin");
}

#[test]
fn a_gif_has_the_shape_of_the_games_view() {
    let package = Package::templates().next().unwrap();
    let game = &package.game;
    let level = package.read_level(&package.campaign("".as_ref())[0]).unwrap().read(game).level;
    let world = crate::sim::World::new(&level, game, Default::default());
    let parts = (&**game, &level, &package.art(None).unwrap(), &*WORDS);
    let gif = export_gif(parts, world, Default::default(), |_, _| {}, &Default::default()).unwrap();
    let decoder = gif::Decoder::new(&gif[..]).unwrap();
    assert_eq!((decoder.width(), decoder.height()), (768, 443));
}
