//! A game as data: its kinds, keys, settings and text.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Index;

use serde::{Deserialize, Serialize};

use super::side_view::{Endless, Layer, Piece, PieceRow, SideView};
use super::{Action, Kind, KindId, Level, Marker};
use crate::geom::{Factor, Length, Pixel, Size};

const VERSION: u32 = 1;
const MOST_KINDS: usize = 1000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Game {
    version: u32,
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
    /// A game without this is seen from above.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub side_view: Option<SideView>,
    #[serde(default = "no_timescale")]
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
    kinds: Vec<Kind>,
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
    /// In a side view, how much of the camera's movement the background makes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub background_percent: Option<u8>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub layers: Vec<Layer>,
    /// One of the program's loops, where that is not the one with the setting's name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub music: Option<String>,
}

impl Setting {
    pub fn music(&self) -> &str {
        self.music.as_ref().unwrap_or(&self.name)
    }
}

/// A piece of text that players read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phrase {
    Title,
    Start,
    FindGate,
    Attack,
    DefeatBoss,
    LevelComplete,
    Congratulations,
    GameOver,
    Paused,
    AnyKey,
    HintSkip,
    HintTimescale,
    HintRetry,
    HintStartOver,
    HintQuit,
    HintStopTest,
    HintCabinet,
    Score,
    Best,
    Talk,
    Saved,
    HintCoOp,
    HintNewGame,
    HintMenu,
    HintContinue,
    HintMoreLevels,
    HintRewind,
}

impl Phrase {
    /// The message for a game that has no text of its own for this: `game-hint-skip` for `hint_skip`.
    pub(super) fn message_id(self) -> String {
        let name = serde_json::to_value(self).unwrap_or_default();
        format!("game-{}", name.as_str().unwrap_or_default().replace('_', "-"))
    }
}

impl Game {
    pub(super) fn wrong_version(version: u32) -> Option<String> {
        (version != VERSION)
            .then(|| format!("the game has version {version}, and this program reads version {VERSION}"))
    }

    /// Refuses what the types alone let through. Every game from outside passes here.
    pub fn checked(self) -> Result<Self, String> {
        if let Some(cause) = Self::wrong_version(self.version) {
            return Err(cause);
        }
        if self.kinds.len() > MOST_KINDS {
            return Err(format!("a game has at most {MOST_KINDS} kinds"));
        }
        if self.kinds.iter().filter(|kind| kind.is_player()).count() != 1 {
            return Err("exactly one kind must be the `player`".into());
        }
        if self.settings.is_empty() || self.levels.is_empty() {
            return Err("a game needs at least one setting and one level".into());
        }
        let mut names: BTreeSet<String> = Marker::ALL.iter().map(|marker| marker.name().to_lowercase()).collect();
        for kind in &self.kinds {
            if let Some(fault) = kind.contradiction(self.side_view.is_some()) {
                return Err(format!("kind {:?}: {fault}", kind.name));
            }
            // The inventory is a set of 64 bits.
            let is_item = |id: KindId| self[id].item.is_some() && id.index() < 64;
            if let Some(name) = kind
                .item_names()
                .chain(kind.item.iter().map(|_| &kind.name))
                .find(|name| !self.kind_named(name).is_some_and(is_item))
            {
                return Err(format!("{name:?} is not one of the first 64 kinds with an `item` part"));
            }
            if kind.is_player() && kind.fly.is_some() != self.endless().is_some() {
                return Err(format!("kind {:?}: `fly` and `[side_view.endless]` need each other", kind.name));
            }
            if self.endless().is_some() && (kind.is_enemy() || kind.explores() || self.co_op.is_some()) {
                return Err(format!(
                    "kind {:?}: an endless game has no enemies with `health`, items, locks or talk, and no `[co_op]`",
                    kind.name
                ));
            }
            if let Some(name) =
                kind.shot_names().find(|name| self.kind_named(name).is_none_or(|id| self[id].shot.is_none()))
            {
                return Err(format!("{name:?} is not a kind with a `shot` part"));
            }
            if kind.setting.as_ref().is_some_and(|name| self.settings.iter().all(|setting| &setting.name != name)) {
                return Err(format!("kind {:?}: its setting is not among the game's", kind.name));
            }
            for name in kind.aliases.iter().chain([&kind.name]) {
                if name.is_empty() || !name.chars().all(char::is_alphanumeric) || !names.insert(name.to_lowercase()) {
                    return Err(format!("the name {name:?} is used twice, or is not all letters and digits"));
                }
            }
        }
        Ok(self)
    }

    pub fn kinds(&self) -> impl Iterator<Item = (KindId, &Kind)> {
        (0..).map(KindId).zip(&self.kinds)
    }

    /// Looks a kind up by its name or an alias, in any letter case.
    pub fn kind_named(&self, name: &str) -> Option<KindId> {
        let is_named = |kind: &Kind| kind.aliases.iter().chain([&kind.name]).any(|own| own.eq_ignore_ascii_case(name));
        self.kinds().find_map(|(id, kind)| is_named(kind).then_some(id))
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

    pub fn endless(&self) -> Option<&Endless> {
        self.side_view.as_ref()?.endless.as_ref()
    }

    pub fn chunk_names(&self) -> &[String] {
        self.endless().map_or(&[], |endless| &endless.chunks)
    }

    /// Takes in a chunk's file. A player in it is only there for play-tests.
    pub fn add_piece(&mut self, chunk: &Level) {
        let rows = chunk.entities.iter().filter(|entity| !self[entity.kind].is_player()).map(|entity| PieceRow {
            kind: self[entity.kind].name.clone(),
            at: entity.at,
            path: [entity.pins.dx, entity.pins.dy].map(Option::unwrap_or_default),
            speed: entity.pins.speed,
        });
        let width = (chunk.bottom_right.x + self.player().size.width).clamp(1, u16::MAX.into()) as u16;
        let piece = Piece { width: width.try_into().unwrap_or(std::num::NonZeroU16::MIN), rows: rows.collect() };
        self.side_view
            .iter_mut()
            .flat_map(|view| &mut view.endless)
            .for_each(|endless| endless.pieces.push(piece.clone()));
    }

    pub fn actions(&self) -> impl Iterator<Item = Action> {
        self.keys.keys().copied()
    }

    pub(super) fn own_text(&self, phrase: Phrase) -> Option<&str> {
        self.text.get(&phrase).map(String::as_str)
    }

    /// Every level file that the game names: the campaign, the further levels and the chunks.
    pub fn level_files(&self) -> impl Iterator<Item = &String> {
        self.levels.iter().chain(self.more_levels.iter().map(|level| &level.file)).chain(self.chunk_names())
    }

    /// The pictures other than backgrounds.
    pub fn sprite_names(&self) -> BTreeSet<&str> {
        let hud = self.side_view.iter().flat_map(|view| [&*view.hud.health, &view.hud.lives, &view.hud.score]);
        self.kinds
            .iter()
            .flat_map(Kind::picture_names)
            .chain([&*self.gate.picture, &*self.gate.glow])
            .chain(hud)
            .collect()
    }

    pub fn picture_names(&self) -> BTreeSet<String> {
        let second = self.co_op.iter().flat_map(|co_op| self.player().picture_names().map(|name| co_op.picture(name)));
        let layers = self.settings.iter().flat_map(|setting| &setting.layers).map(|layer| &*layer.picture);
        self.settings
            .iter()
            .map(|setting| &*setting.background)
            .chain(layers)
            .chain(self.sprite_names())
            .map(String::from)
            .chain(second)
            .collect()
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
            )
        }
        self.side_view.is_some() == other.side_view.is_some()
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
