//! The fields of `game.toml` that belong to no part.

use super::field::{needed, optional};
use super::{Field, Path, Shape};
use crate::content::Game;
use crate::content::game_checks::SMALLEST_VIEW;
use crate::geom::Pixel;

const ANYWHERE: Shape = Shape::Place { furthest: Pixel::LIMIT };
const GAP: Shape = Shape::Whole { least: 0, most: 255, unit: "px" };

pub const KIND_FIELDS: [Field; 4] = [
    needed("picture", Shape::Faced, "One that faces right is mirrored for the left"),
    needed("size", Shape::SIZE, "Its box, which is what touches and blocks"),
    optional("invincible_picture", Shape::Faced, "Shown while it is safe after a hit. Without one, it blinks"),
    optional("setting", Shape::Setting, "A level with this kind is in that setting, unless it names its own"),
];

pub const SETTING_FIELDS: [Field; 3] = [
    needed("background", Shape::Picture, "Behind everything"),
    optional("tile", Shape::SIZE, "The size at which it repeats. Otherwise it fills a screen"),
    optional("music", Shape::Music, "Unless a level names its own"),
];

pub const SHEET_FIELDS: [Field; 3] = [
    needed("frame", Shape::SIZE, "Of one frame"),
    needed("margin", GAP, "Left of and above the first frame"),
    needed("spacing", GAP, "Between two frames"),
];

/// Besides its attacks.
pub const PHASE_FIELDS: [Field; 2] = [
    needed("health", Shape::HEALTH, "It begins once the enemy has no more than this"),
    needed("rest_ticks", Shape::TICKS, "Between two attacks"),
];

/// Of a layer of a title or an ending.
pub const STAGE_FIELDS: [Field; 6] = [
    needed("picture", Shape::Picture, "Over the layers before it"),
    needed("at", ANYWHERE, "Its top left, in the view"),
    optional("size", Shape::SIZE, "Otherwise it fills the view"),
    needed("drift", Shape::Whole { least: -32_768, most: 32_767, unit: "px/s" }, "Leftwards. It then repeats across"),
    needed("bob", Shape::PIXELS, "How far it rises and sinks"),
    optional("pulse", Shape::Flag, "It fades and brightens"),
];

/// Fields that a form shows together.
pub struct Group {
    pub title: &'static str,
    pub path: Path,
    pub fields: Vec<Field>,
}

impl Group {
    /// Of a setting in a side view.
    pub const BACKGROUND_PERCENT: Field =
        optional("background_percent", Shape::PERCENT, "The share of the camera's movement that it makes");
    pub const LAYER: [Field; 2] = [
        needed("picture", Shape::Picture, "A screen in size, over the background"),
        needed("percent", Shape::PERCENT, "The share of the camera's movement that it makes"),
    ];

    pub fn general() -> Self {
        let fields = vec![
            needed("title", Shape::Text, "In the cabinet, and on the window"),
            optional("view_size", Shape::Size { least: SMALLEST_VIEW }, "What a player sees. Otherwise 1024 × 768"),
            optional("pixel_art", Shape::Flag, "Pictures are enlarged without smoothing"),
        ];
        Self { title: "The game", path: Path::default(), fields }
    }

    /// The numbers of its view, its gate and its bounds.
    pub fn of_world(game: &Game) -> Vec<Self> {
        let mut groups = vec![Self::of_view(game)];
        groups.extend(game.endless().map(|_| Self::endless()));
        groups.extend([Self::gate(), Self::bounds()]);
        groups
    }

    fn of_view(game: &Game) -> Self {
        let shared = [
            needed("lives", Shape::Whole { least: 1, most: 255, unit: "lives" }, "At the start"),
            needed("respawn_ticks", Shape::TICKS, "The wait before the next life"),
            needed("wake_range", Shape::PIXELS, "Enemies further to the left or right than this wait"),
            optional("map", Shape::Flag, "Shows a map that fills in"),
            optional("hud.health", Shape::Picture, "With one, health is shown as hearts"),
            optional("hud.lives", Shape::Picture, "Beside the lives"),
            optional("hud.score", Shape::Picture, "Beside the score"),
        ];
        if game.is_seen_from_the_side() {
            let own = [
                needed("gravity", Shape::ACCELERATION, "Added to the downward speed on each tick"),
                needed("fall_speed", Shape::PACE, "That speed's limit"),
            ];
            Self { title: "The side view", path: Path::of("side_view"), fields: [&own[..], &shared].concat() }
        } else {
            let own = [
                optional("diagonal", Shape::Flag, "Two arrows walk between them"),
                optional("four_facings", Shape::Flag, "Everyone faces, strikes and throws up and down too"),
            ];
            Self { title: "The view from above", path: Path::of("top_view"), fields: [&own[..], &shared].concat() }
        }
    }

    fn endless() -> Self {
        let fields = vec![
            needed("gap", Shape::PIXELS, "Empty ground before each chunk"),
            needed("speed_gain_a_second", Shape::PACE, "Added to the player's speed in each second"),
            needed("top_speed", Shape::PACE, "That speed's limit"),
            needed("pixels_a_point", Shape::Whole { least: 1, most: 65_535, unit: "px" }, "The distance that scores 1"),
            optional(
                "pixels_a_setting",
                Shape::Whole { least: 1, most: 65_535, unit: "px" },
                "The distance after which the scenery is the next setting's",
            ),
            optional("deadly_floor", Shape::Flag, "Touching the floor costs a life"),
        ];
        Self { title: "Endless", path: Path::of("side_view.endless"), fields }
    }

    fn gate() -> Self {
        let fields = vec![
            needed("picture", Shape::Picture, "It covers the reach and the player's box"),
            needed("glow", Shape::Picture, "Behind it"),
            needed("reach", Shape::SIZE, "The positions at which the player wins"),
            needed("at", ANYWHERE, "Where it is in a level with no Gate row"),
        ];
        Self { title: "The gate", path: Path::of("gate"), fields }
    }

    fn bounds() -> Self {
        let fields = vec![
            needed("top_left", ANYWHERE, "The player's least position"),
            needed("bottom_right", ANYWHERE, "The greatest"),
        ];
        Self { title: "The bounds of a new level", path: Path::of("bounds"), fields }
    }
}
