//! The layers that a level is drawn and edited in, and the tiles that terrain is made of.

use enumset::{EnumSet, EnumSetType};

use super::{Blocks, Game, Kind, KindId, PinKey, Prop};
use crate::geom::Size;

/// That one slab is cut into.
const MOST_PIECES: i32 = 256;

/// From the back to the front. A kind's parts decide its layer, so a level's file need not say.
#[derive(Debug, EnumSetType)]
pub enum Layer {
    Behind,
    /// What is solid, and stays for good.
    Terrain,
    Things,
    InFront,
}

pub type Layers = EnumSet<Layer>;

impl Layer {
    pub fn name(self) -> &'static str {
        match self {
            Self::Behind => "Behind",
            Self::Terrain => "Terrain",
            Self::Things => "Things",
            Self::InFront => "In front",
        }
    }
}

impl Kind {
    pub fn layer(&self) -> Layer {
        let stays = self.is_obstacle() && !self.can_be_used_up() && self.linked.is_none();
        match self.prop {
            Some(Prop::Behind) => Layer::Behind,
            Some(Prop::Front) => Layer::InFront,
            None if self.blocks == Some(Blocks::Everyone) && stays && self.talk.is_empty() => Layer::Terrain,
            None => Layer::Things,
        }
    }

    /// Whether it is drawn by its `order`, under everything else. A prop in front is only sorted by that.
    pub fn is_among_the_ordered(&self) -> bool {
        self.order.is_some() && self.prop != Some(Prop::Front)
    }

    /// Whether it is painted on a grid, where it takes the place of other tiles of its layer.
    pub fn is_tile(&self) -> bool {
        let is_of_a_map = self.order.is_some() && self.prop.is_some() && self.sheet().is_some();
        self.tiles.is_some() || self.layer() == Layer::Terrain || is_of_a_map
    }

    /// Of two in one layer, whether painting this takes the other away. A map's layers of decoration lie over each other.
    pub fn takes_the_place_of(&self, other: &Self) -> bool {
        self.is_tile() && other.is_tile() && (self.prop.is_none() || self.order == other.order)
    }

    /// Whether a player could tell the two apart only by their looks and sizes.
    fn acts_like(&self, other: &Self) -> bool {
        self.parts().filter(|part| !part.is_only_seen()).eq(other.parts().filter(|part| !part.is_only_seen()))
            && self.blocks == other.blocks
            && self.touch == other.touch
            && self.prop == other.prop
            && self.order == other.order
            && self.unseen == other.unseen
            && self.setting == other.setting
            && self.lock == other.lock
    }
}

impl Game {
    /// The smallest tile that a kind can be cut into, which for most kinds is the kind itself.
    pub fn tile_of(&self, whole: KindId) -> KindId {
        let own = &self[whole];
        if !own.is_tile() || own.order.is_some() || !own.pin_keys().is_subset(PinKey::Frame | PinKey::Flip) {
            return whole;
        }
        let fits = |kind: &Kind| {
            let pieces = (own.size.width / kind.size.width) * (own.size.height / kind.size.height);
            own.size.width % kind.size.width == 0 && own.size.height % kind.size.height == 0 && pieces <= MOST_PIECES
        };
        let looks_right = |kind: &Kind| own.tiles.is_none() || kind.tiles == own.tiles;
        let pieces = self.kinds().filter(|(_, kind)| fits(kind) && looks_right(kind) && kind.acts_like(own));
        // Of two that are drawn from one set, the first stands for both. Otherwise each keeps its own picture.
        let smallest =
            pieces.min_by_key(|&(id, kind)| (kind.size.width * kind.size.height, own.tiles.is_none() && id != whole));
        smallest.map_or(whole, |(id, _)| id)
    }

    /// The kind that paints what looks like this one.
    pub fn ink_for(&self, kind: KindId) -> KindId {
        if self[kind].tiles.is_some() { self.tile_of(kind) } else { kind }
    }

    /// The size at which one tile of a set is drawn: that of the smallest kind that has the set.
    pub fn cell_of_set(&self, set: &str) -> Option<Size> {
        let users = self.kinds().filter(|(_, kind)| kind.tiles.as_deref() == Some(set));
        users.map(|(_, kind)| kind.size).min_by_key(|size| size.width * size.height)
    }
}
