//! A game as data: its kinds, keys, settings and text.

use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZeroU16;
use std::ops::Index;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};

use super::screens::Screens;
use super::view::{Parallax, Piece, PieceRow};
use super::{Action, Cue, Kind, KindId, Level, Occasion, Part, Phrase, Placement, SideView, SpriteSheet, TopView};
use crate::geom::{Factor, Length, Pixel, Size};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Game {
    pub(super) version: u32,
    pub name: String,
    pub title: String,
    /// The campaign's files, in order.
    pub levels: Vec<String>,
    /// Shown on each level's start screen.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub level_names: Vec<String>,
    /// Offered once the campaign is won, and from the cabinet.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub more_levels: Vec<MoreLevel>,
    /// The files that only exits lead to.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rooms: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) view_size: Option<Size>,
    /// Its pictures are enlarged without smoothing.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub pixel_art: bool,
    /// By the name of each one's picture.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub sheets: BTreeMap<String, SpriteSheet>,
    /// The files that take the place of the program's effects.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub sounds: BTreeMap<Cue, String>,
    /// Files that a level can name as its music, besides those of the settings.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub music: Vec<String>,
    /// What is played in place of the program's loops for these.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) music_for: BTreeMap<Occasion, String>,
    #[serde(default, skip_serializing_if = "Screens::is_empty")]
    pub screens: Screens,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) top_view: Option<TopView>,
    /// A game without this is seen from above.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub side_view: Option<SideView>,
    #[serde(default = "no_timescale", deserialize_with = "seven_factors")]
    pub timescale_factors: [Factor; 7],
    /// The actions that this game has, each with the name of its key.
    pub keys: BTreeMap<Action, String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub co_op: Option<CoOp>,
    pub bounds: DefaultBounds,
    pub gate: Gate,
    #[serde(default)]
    text: BTreeMap<Phrase, String>,
    #[serde(rename = "setting")]
    pub settings: Vec<Setting>,
    #[serde(rename = "kind")]
    pub(super) kinds: Vec<Kind>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CoOp {
    /// The second player's.
    pub name: String,
    /// The second player is drawn with each of these beginnings of a picture's name replaced.
    pub pictures: BTreeMap<String, String>,
    pub first: BTreeMap<Action, String>,
    pub second: BTreeMap<Action, String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MoreLevel {
    pub file: String,
    pub name: String,
    /// Its idea, in a line.
    pub about: String,
}

impl CoOp {
    pub fn picture(&self, first: &str) -> String {
        self.pictures
            .iter()
            .find_map(|(from, to)| Some(format!("{to}{}", first.strip_prefix(from)?)))
            .unwrap_or(first.into())
    }
}

fn seven_factors<'de, D: Deserializer<'de>>(deserializer: D) -> Result<[Factor; 7], D::Error> {
    let factors = Vec::<Factor>::deserialize(deserializer)?;
    factors.try_into().map_err(|_| D::Error::custom("there are seven factors, for the timescales -3 to 3"))
}

fn no_timescale() -> [Factor; 7] {
    [Factor::ONE; 7]
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DefaultBounds {
    pub top_left: Pixel,
    pub bottom_right: Pixel,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Gate {
    /// Where it is in a level that does not say.
    pub at: Pixel,
    /// How far right of and below a placed gate the player's position may be.
    pub reach: Size,
    pub picture: String,
    pub glow: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Setting {
    pub name: String,
    pub background: String,
    /// The size at which the background repeats, where that is not the view's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tile: Option<Size>,
    /// In a side view, how much of the camera's movement the background makes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub background_percent: Option<u8>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub layers: Vec<Parallax>,
    /// A file or one of the program's loops, where that is not the one with the setting's name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub music: Option<String>,
}

impl Setting {
    pub fn music(&self) -> &str {
        self.music.as_ref().unwrap_or(&self.name)
    }
}

impl Game {
    pub fn kinds(&self) -> impl Iterator<Item = (KindId, &Kind)> {
        (0..).map(KindId).zip(&self.kinds)
    }

    /// Looks a kind up by its name or an alias, in any letter case.
    pub fn kind_named(&self, name: &str) -> Option<KindId> {
        let is_it = |own: &String| own.eq_ignore_ascii_case(name);
        self.kinds().find_map(|(id, kind)| (is_it(&kind.name) || kind.aliases.iter().any(is_it)).then_some(id))
    }

    pub fn player_id(&self) -> KindId {
        self.kinds().find_map(|(id, kind)| kind.is_player().then_some(id)).expect("a checked game has a player")
    }

    pub fn player(&self) -> &Kind {
        &self[self.player_id()]
    }

    /// Of any kind's box or fire.
    pub fn largest_side(&self) -> Length {
        let sizes =
            self.kinds.iter().flat_map(|kind| [kind.size, kind.fire.as_ref().map_or(kind.size, |fire| fire.size)]);
        Length::pixels(sizes.map(|size| size.width.max(size.height)).max().unwrap_or(0))
    }

    /// How far any kind's picture reaches beyond its box.
    pub fn overhang(&self) -> Length {
        Length::pixels(self.kinds.iter().filter_map(|kind| Some(kind.drawn?.overhang(kind.size))).max().unwrap_or(0))
    }

    /// Whether its runs have lives, a score and the rest of what the shared rules keep. Shadow Dimension's do not.
    pub fn uses_shared_rules(&self) -> bool {
        let in_the_world = self.kinds.iter().filter(|kind| kind.prop.is_none());
        self.describes_its_view() || in_the_world.flat_map(Kind::parts).any(Part::is_shared)
    }

    /// Whether any of its kinds has that.
    pub fn has_part(&self, part: Part) -> bool {
        self.kinds.iter().any(|kind| kind.has(part))
    }

    /// Whether anything in it gives points.
    pub fn keeps_score(&self) -> bool {
        let scores = |kind: &Kind| kind.is_collectable() || kind.score.is_some();
        self.hud().score.is_some() || self.endless().is_some() || self.kinds.iter().any(scores)
    }

    /// Up walks from above, so only a side view can do without a key for it.
    pub fn talk_action(&self) -> Action {
        if self.has_key_for(Action::Talk) { Action::Talk } else { Action::Up }
    }

    pub fn chunk_names(&self) -> &[String] {
        self.endless().map_or(&[], |endless| &endless.chunks)
    }

    /// Takes in a chunk's file. A player in it is only there for play-tests.
    pub fn add_piece(&mut self, chunk: &Level) {
        let row_of = |entity: &Placement| PieceRow::new(self[entity.kind].name.clone(), entity.at, entity.pins);
        let rows = chunk.entities.iter().filter(|entity| !self[entity.kind].is_player()).map(row_of).collect();
        let props = chunk.props.all().iter().map(row_of).collect();
        let width = (chunk.bottom_right.x + self.player().size.width).clamp(1, u16::MAX.into()) as u16;
        let width = NonZeroU16::new(width).unwrap_or(NonZeroU16::MIN);
        if let Some(SideView { endless: Some(endless), .. }) = &mut self.side_view {
            endless.pieces.push(Piece { width, rows, props });
        }
    }

    pub fn actions(&self) -> impl Iterator<Item = Action> {
        self.keys.keys().copied()
    }

    /// Whether a player who is alone can do this.
    pub fn has_key_for(&self, action: Action) -> bool {
        self.keys.contains_key(&action)
    }

    pub(super) fn own_text(&self, phrase: Phrase) -> Option<&str> {
        self.text.get(&phrase).map(String::as_str)
    }

    /// The files that an exit can lead to: the campaign, the further levels and the rooms.
    pub fn playable_files(&self) -> impl Iterator<Item = &String> {
        let further = self.more_levels.iter().map(|level| &level.file);
        self.levels.iter().chain(further).chain(&self.rooms)
    }

    /// Every level file that the game names, chunks included.
    pub fn level_files(&self) -> impl Iterator<Item = &String> {
        self.playable_files().chain(self.chunk_names())
    }

    /// The pictures other than backgrounds.
    pub fn sprite_names(&self) -> BTreeSet<&str> {
        let hud = self.hud();
        let icons = [&hud.health, &hud.lives, &hud.score].into_iter().flatten();
        let mut names: BTreeSet<&str> = self.kinds.iter().flat_map(Kind::picture_names).collect();
        names.extend(icons.chain([&self.gate.picture, &self.gate.glow]).map(String::as_str));
        names
    }

    /// With the frames of sheets, as the game spells them.
    pub fn picture_names(&self) -> BTreeSet<String> {
        let second = self.co_op.iter().flat_map(|co_op| self.player().picture_names().map(|name| co_op.picture(name)));
        let named = self.backgrounds().chain(self.sprite_names()).chain(self.screens.picture_names());
        named.map(String::from).chain(second).collect()
    }

    /// The pictures that repeat: each setting's own, and those of its layers.
    pub fn backgrounds(&self) -> impl Iterator<Item = &str> {
        let layers = self.settings.iter().flat_map(|setting| &setting.layers).map(|layer| &*layer.picture);
        self.settings.iter().map(|setting| &*setting.background).chain(layers)
    }

    /// The names of the files that its pictures come from, with no ending.
    pub fn picture_files(&self) -> BTreeSet<String> {
        let names = self.picture_names();
        let files = names.iter().map(|name| self.file_of_picture(name).to_owned());
        files.chain(self.sheets.keys().cloned()).collect()
    }

    /// Whether the pictures that were loaded for this game do for `other`.
    pub fn has_same_art(&self, other: &Self) -> bool {
        fn tile_sets(game: &Game) -> BTreeSet<&String> {
            game.kinds.iter().filter_map(|kind| kind.tiles.as_ref()).collect()
        }
        self.pixel_art == other.pixel_art
            && self.sheets == other.sheets
            && self.backgrounds().eq(other.backgrounds())
            && tile_sets(self) == tile_sets(other)
            && self.picture_names() == other.picture_names()
    }

    /// Whether `other` has the same kinds in the same roles, so that a running world can take on its numbers.
    pub fn has_same_cast(&self, other: &Self) -> bool {
        fn role(kind: &Kind) -> impl PartialEq {
            (
                &kind.name,
                &kind.aliases,
                kind.is_player(),
                kind.is_enemy(),
                kind.is_obstacle(),
                kind.boss,
                kind.pin_keys(),
                kind.switch,
                kind.linked,
                kind.prop,
            )
        }
        self.is_seen_from_the_side() == other.is_seen_from_the_side()
            && self.uses_shared_rules() == other.uses_shared_rules()
            && self.kinds.len() == other.kinds.len()
            && self.kinds.iter().zip(&other.kinds).all(|(a, b)| role(a) == role(b))
    }
}

impl Index<KindId> for Game {
    type Output = Kind;
    fn index(&self, id: KindId) -> &Kind {
        &self.kinds[id.index()]
    }
}
