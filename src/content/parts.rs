//! The fields of each part that a kind can have.
//!
//! Every part refuses a field that it does not know, so that a misspelling is not silently without effect.

use std::num::NonZeroU16;

use serde::{Deserialize, Serialize};

use super::Pictures;
use crate::geom::{Pace, Pixel, Point, Rect, Size, Speed, Ticks};

/// Is moved by the keys.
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
    pub range: u16,
    pub size: Size,
    pub picture: String,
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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Run {
    pub acceleration: Pace,
    pub braking: Pace,
    pub air_acceleration: Pace,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Jump {
    pub speed: Pace,
    /// Letting go of the key slows a rising jump to this.
    pub cut_speed: Pace,
    pub stomp_speed: Pace,
    /// How long after running off an edge a jump still works.
    pub grace_ticks: Ticks,
    /// How long before landing a press still counts.
    pub buffer_ticks: Ticks,
    /// The item that gives a second jump in the air.
    pub again_with: Option<String>,
}

/// Holding the jump key slows a fall.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Glide {
    pub fall_speed: Pace,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub needs: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fly {
    pub thrust: Pace,
    pub rise_speed: Pace,
}

/// Each press of the jump key sends the player up.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Flap {
    pub speed: Pace,
}

/// What the attack key does once a power-up has been taken.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Throw {
    pub shot: String,
    pub cooldown_ticks: Ticks,
    /// An item that does in place of a power-up.
    pub needs: Option<String>,
    /// It needs neither.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub always: bool,
}

/// Flies straight, until it hits someone or something solid, or its ticks run out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shot {
    pub speed: Pace,
    pub damage: u16,
    pub ticks: Ticks,
}

/// The usual speed of something that walks, or that goes along a path and back.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Gait {
    pub speed: Speed,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Chase {
    pub speed: Speed,
    pub range: u16,
}

/// What happens to a player who overlaps it. What is collected, heals or powers up then vanishes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Touch {
    pub hurt: u16,
    pub collect: u16,
    pub heal: u16,
    pub power_up: bool,
    pub bounce: Option<Pace>,
    pub checkpoint: bool,
    /// Heals, and is where the game goes on from after a loss or a restart.
    pub save: bool,
}

impl Touch {
    pub fn is_picked_up(&self) -> bool {
        self.collect > 0 || self.heal > 0 || self.power_up
    }

    /// Whether it is picked up, or becomes the place to go on from.
    pub fn gives_something(&self) -> bool {
        self.is_picked_up() || self.checkpoint || self.save
    }
}

/// What a player who steps onto a switch does to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Switch {
    /// Turns it on for good.
    Once,
    /// Turns it on or off.
    Toggle,
    /// Keeps it on for as long as they stay.
    Held,
}

/// What a thing does while a switch that leads to it is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Linked {
    /// It is out of the way.
    Opens,
    /// It follows its path.
    Moves,
}

/// Decoration, which the world never sees.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Prop {
    Behind,
    Front,
}

/// Where a kind's picture is drawn, if that is not over its box.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Drawn {
    pub size: Size,
    /// From the box's top left to the picture's, while it faces right.
    #[serde(default)]
    pub offset: Pixel,
}

impl Drawn {
    pub const FURTHEST: i32 = 4096;

    /// For a kind with a box of size `usual`, which is now at `body`. An attack changes the box, and the picture with it.
    pub fn area(self, body: Rect, usual: Size) -> Rect {
        let min = body.min + self.offset.point();
        let growth: Point = body.max - body.min - usual.diagonal();
        Rect::spanning(min, min + self.size.diagonal() + growth)
    }

    /// In pixels, on the side where it is most.
    pub(super) fn overhang(self, usual: Size) -> i32 {
        let right = self.offset.x + self.size.width - usual.width;
        let below = self.offset.y + self.size.height - usual.height;
        [-self.offset.x, -self.offset.y, right, below].into_iter().fold(0, i32::max)
    }
}

/// How a kind is shown in the 3D view, where the usual will not do. Lengths are pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct In3d {
    /// From above, its picture is a plan, which is raised so far. 0 lies flat, and less is a hole.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub height: Option<i16>,
    /// From its front to its back. From above, it then stands up.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub depth: Option<NonZeroU16>,
    /// How far its light reaches. 0 gives none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub light: Option<u16>,
}

impl In3d {
    pub const LONGEST: i32 = 4096;
}
