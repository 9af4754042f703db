//! A kind of entity: a box, pictures, and the parts that give it behaviour.

use serde::{Deserialize, Serialize};

use super::side_view::{Animation, Chase, Fly, Gait, Jump, Patterns, Run, Shot, Throw, Touch};
use super::{Pictures, PinKey};
use crate::geom::{Facing, Length, Size, Speed, Ticks};

/// A kind's place in its game's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct KindId(pub(super) u16);

impl KindId {
    pub fn index(self) -> usize {
        self.0.into()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Kind {
    pub name: String,
    /// Other spellings that level files may use.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub aliases: Vec<String>,
    pub size: Size,
    pub picture: Pictures,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub invincible_picture: Option<Pictures>,
    /// Shown in turn with `picture` while a player seen from above walks.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub steps: Vec<Pictures>,
    /// The setting that a level with this kind is in.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub setting: Option<String>,
    /// A level with bosses is won by killing them all.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub boss: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub player: Option<Player>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub health: Option<Health>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attack: Option<Attack>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub patrol: Option<Patrol>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fire: Option<Fire>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub blocks: Option<Blocks>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trap: Option<Trap>,

    // The parts below are for a game seen from the side.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub run: Option<Run>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub jump: Option<Jump>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub throw: Option<Throw>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shot: Option<Shot>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub walk: Option<Gait>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub path: Option<Gait>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub chase: Option<Chase>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub patterns: Option<Patterns>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub touch: Option<Touch>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub animation: Option<Animation>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fly: Option<Fly>,
    /// Goes into the inventory, with this message.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub item: Option<String>,
    /// Opens for a player who has this item.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lock: Option<String>,
    /// A player's shot destroys it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub burns: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub talk: Vec<String>,
    /// For killing it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<u16>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub stompable: bool,
}

impl Kind {
    pub fn is_player(&self) -> bool {
        self.player.is_some()
    }

    pub fn is_enemy(&self) -> bool {
        self.health.is_some() && !self.is_player()
    }

    /// It neither lives nor moves.
    pub fn is_obstacle(&self) -> bool {
        self.health.is_none() && self.path.is_none() && self.shot.is_none()
    }

    /// In a side view, whether gravity pulls it onto floors.
    pub fn falls(&self) -> bool {
        self.health.is_some() && self.path.is_none() && self.fly.is_none()
    }

    pub fn is_save_point(&self) -> bool {
        self.is_obstacle() && self.touch.as_ref().is_some_and(|touch| touch.save)
    }

    /// Whether touching it scores.
    pub fn is_collectable(&self) -> bool {
        self.health.is_none() && self.touch.as_ref().is_some_and(|touch| touch.collect > 0)
    }

    /// The `key=value` cells that its parts read from a level.
    pub fn pin_keys(&self) -> &'static [PinKey] {
        if self.patrol.is_some() {
            &[PinKey::Moves, PinKey::Speed, PinKey::Faces]
        } else if self.path.is_some() {
            &[PinKey::Dx, PinKey::Dy, PinKey::Speed]
        } else if self.walk.is_some() {
            &[PinKey::Speed, PinKey::Faces]
        } else {
            &[]
        }
    }

    /// In a side view, the speed of something that moves by itself.
    pub fn usual_speed(&self) -> Option<Speed> {
        let gait = self.walk.as_ref().or(self.path.as_ref()).map(|gait| gait.speed);
        gait.or(self.chase.as_ref().map(|chase| chase.speed))
            .or(self.patterns.as_ref().map(|patterns| patterns.charge.speed))
    }

    pub fn full_health(&self) -> u16 {
        self.health.map_or(0, |health| health.points)
    }

    pub fn picture_names(&self) -> impl Iterator<Item = &str> {
        let attack = self.attack.as_ref().map(|attack| &attack.picture);
        let faced =
            [Some(&self.picture), self.invincible_picture.as_ref(), attack].into_iter().flatten().chain(&self.steps);
        faced
            .flat_map(|pictures| Facing::ALL.map(|facing| pictures.facing(facing)))
            .chain(self.fire.as_ref().map(|fire| fire.picture.as_str()))
            .chain(
                self.animation
                    .iter()
                    .flat_map(|animation| animation.poses.values().chain(animation.powered.values()))
                    .flatten()
                    .map(String::as_str),
            )
    }
}

/// Walks in one of four directions, by the keys.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Player {
    pub speed: Speed,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Health {
    pub points: u16,
    /// How long an attack or a fire leaves its victim invincible.
    pub invincible_ticks: Ticks,
}

/// While it runs, the attacker's box has this size and hurts the enemies that it overlaps.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Attack {
    pub damage: u16,
    pub size: Size,
    pub ticks: Ticks,
    pub cooldown_ticks: Ticks,
    pub picture: Pictures,
}

/// Walks back and forth on one line, or stands still, as rolled at the start.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Patrol {
    pub percent_moving: u8,
    pub slowest: Speed,
    pub fastest: Speed,
}

/// Burns at the corner of its owner that is nearest to a player in range.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fire {
    pub damage: u16,
    range: u16,
    pub size: Size,
    pub picture: String,
}

impl Fire {
    pub fn range(&self) -> Length {
        Length::pixels(self.range.into())
    }
}

/// Whose steps an obstacle refuses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Blocks {
    Everyone,
    Enemies,
    /// A platform that can be jumped up through.
    FromAbove,
}

/// Hurts a player who steps in, invincible or not, and then vanishes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Trap {
    pub damage: u16,
}
