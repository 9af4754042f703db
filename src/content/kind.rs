//! A kind of entity: a box, pictures, and the parts that give it behaviour.

use serde::{Deserialize, Serialize};

use super::fighting::{Armour, Burst};
use super::parts::{Attack, Chase, Fire, Flap, Fly, Gait, Glide, Health, Jump, Patrol, Player, Run, Shot, Throw, Trap};
use super::{
    Animation, Blocks, Drawn, In3d, Linked, Patterns, Pictures, PinKey, PinKeys, Prop, Switch, Touch, split_frame_name,
};
use super::{Crumbles, Magnet, Missile, Phase, Pursues, Rain, Shield, Shoots, Spin};
use crate::geom::{Direction, Pace, Rect, Size, Speed};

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
    /// Shown in turn with `picture` while it walks.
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
    #[serde(skip_serializing_if = "Option::is_none")]
    pub flap: Option<Flap>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub switch: Option<Switch>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub linked: Option<Linked>,
    /// Leads a player who steps in to a named place, in this level or another.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub exit: bool,
    /// Somewhere for an exit to lead to. An exit is one too.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub place: bool,
    /// The picture of a set of tiles, from which it is drawn to fit its neighbours.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tiles: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub prop: Option<Prop>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub drawn: Option<Drawn>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub in_3d: Option<In3d>,
    /// Its place among the kinds that are drawn like the layers of a map, from the back.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub order: Option<u16>,
    /// Only the editor draws it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unseen: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub glide: Option<Glide>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shoots: Option<Shoots>,
    /// An attack that shoots all round.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ring: Option<Burst>,
    /// An attack that runs along the ground.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wave: Option<Burst>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rain: Option<Rain>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub armour: Option<Armour>,
    /// How fast it throws aside a player whose stomp does not hurt it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub throws_off: Option<Pace>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub crumbles: Option<Crumbles>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pursues: Option<Pursues>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub missile: Option<Missile>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub spin: Option<Spin>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shield: Option<Shield>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub magnet: Option<Magnet>,
    /// What taking it adds to the players' full health.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grows: Option<u8>,
    /// The points that taking it costs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub price: Option<u16>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub phases: Vec<Phase>,
    /// It is counted apart from the rest of what is collected.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub secret: bool,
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
        self.health.is_none() && self.path.is_none() && self.shot.is_none() && self.missile.is_none()
    }

    /// In a side view, whether gravity pulls it onto floors.
    pub fn falls(&self) -> bool {
        self.health.is_some() && self.path.is_none() && !self.flies()
    }

    pub fn flies(&self) -> bool {
        self.fly.is_some() || self.flap.is_some()
    }

    /// Whether an exit can lead to it.
    pub fn is_destination(&self) -> bool {
        self.exit || self.place
    }

    pub fn is_save_point(&self) -> bool {
        self.is_obstacle() && self.touch.as_ref().is_some_and(|touch| touch.save)
    }

    /// Whether touching it scores.
    pub fn is_collectable(&self) -> bool {
        self.health.is_none() && self.touch.as_ref().is_some_and(|touch| touch.collect > 0)
    }

    pub fn only_scores(&self) -> bool {
        let only_collects = |touch: &Touch| *touch == Touch { collect: touch.collect, ..Touch::default() };
        self.is_obstacle()
            && self.blocks.is_none()
            && !self.is_a_boon()
            && self.touch.as_ref().is_some_and(only_collects)
    }

    /// Whether taking it gives a player something to keep.
    pub fn is_a_boon(&self) -> bool {
        self.item.is_some() || self.shield.is_some() || self.magnet.is_some() || self.grows.is_some()
    }

    /// Whether a player can make it vanish, by taking, unlocking, burning, springing or crumbling it.
    pub fn can_be_used_up(&self) -> bool {
        let is_taken = self.touch.as_ref().is_some_and(Touch::is_picked_up);
        let gives_way = self.lock.is_some() || self.burns || self.trap.is_some() || self.crumbles.is_some();
        is_taken || self.is_a_boon() || gives_way
    }

    /// The `key=value` cells that its parts read from a level.
    pub fn pin_keys(&self) -> PinKeys {
        let mut keys = PinKeys::new();
        if self.patrol.is_some() {
            keys |= PinKey::Moves | PinKey::Speed | PinKey::Faces;
        }
        if self.path.is_some() {
            keys |= PinKey::Dx | PinKey::Dy | PinKey::Via | PinKey::Speed | PinKey::Pause | PinKey::Phase;
        }
        if self.walk.is_some() || self.missile.is_some() {
            keys |= PinKey::Speed | PinKey::Faces;
        }
        if self.usual_range().is_some() {
            keys |= PinKey::Range;
        }
        if self.exit || self.place || self.linked.is_some() {
            keys |= PinKey::Name;
        }
        if self.exit || self.switch.is_some() {
            keys |= PinKey::To;
        }
        if !self.talk.is_empty() {
            keys |= PinKey::Say;
        }
        if self.is_obstacle() && self.tiles.is_none() {
            if self.sheet().is_some() {
                keys |= PinKey::Frame | PinKey::Flip;
            } else if self.prop.is_some() || self.order.is_some() {
                keys |= PinKey::Flip;
            }
        }
        keys
    }

    /// The sheet that its `picture` is a frame of.
    pub fn sheet(&self) -> Option<&str> {
        split_frame_name(self.picture.facing(Direction::Right)).map(|(sheet, _)| sheet)
    }

    /// Of its picture, which may differ from its box.
    pub fn drawn_size(&self) -> Size {
        self.drawn.map_or(self.size, |drawn| drawn.size)
    }

    /// Where its picture is, unmirrored, when its box is at `body`.
    pub fn drawn_area(&self, body: Rect) -> Rect {
        self.drawn.map_or(body, |drawn| drawn.area(body, self.size))
    }

    /// Within which it chases a player or, if it does not chase, fires or shoots at one.
    pub fn usual_range(&self) -> Option<u16> {
        let of_chase = self.chase.as_ref().map(|chase| chase.range);
        of_chase.or(self.fire.as_ref().map(|fire| fire.range)).or(self.shoots.as_ref().map(|shoots| shoots.range))
    }

    /// The speed of something that moves by itself, and is not rolled.
    pub fn usual_speed(&self) -> Option<Speed> {
        let gait = self.walk.as_ref().or(self.path.as_ref()).map(|gait| gait.speed);
        gait.or(self.chase.as_ref().map(|chase| chase.speed))
            .or(self.patterns.as_ref().map(|patterns| patterns.charge.speed))
            .or(self.missile.map(|missile| missile.speed))
    }

    pub fn full_health(&self) -> u16 {
        self.health.map_or(0, |health| health.points)
    }

    pub(super) fn faced_pictures(&self) -> impl Iterator<Item = &Pictures> {
        let attack = self.attack.as_ref().map(|attack| &attack.picture);
        let single = [Some(&self.picture), self.invincible_picture.as_ref(), attack];
        single.into_iter().flatten().chain(&self.steps)
    }

    pub fn picture_names(&self) -> impl Iterator<Item = &str> {
        let faced = self.faced_pictures().flat_map(Pictures::names);
        let fire = self.fire.as_ref().map(|fire| fire.picture.as_str());
        let frames = self.animation.iter().flat_map(Animation::picture_names);
        faced.chain(fire).chain(frames).chain(self.tiles.as_deref())
    }
}
