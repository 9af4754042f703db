//! What a new kind starts as.

use serde_json::json;
use strum::{EnumIter, IntoEnumIterator};

use super::{Change, Path, Proportions};
use crate::content::{Game, Part};
use crate::geom::Size;

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter)]
pub enum Role {
    Walker,
    Chaser,
    Hazard,
    Coin,
    Key,
    Door,
    Talker,
    Exit,
    Block,
    Terrain,
    Decoration,
    Plain,
}

impl Role {
    pub fn all() -> impl Iterator<Item = Self> {
        Self::iter()
    }

    /// What a kind is called until its maker names it.
    pub fn name(self) -> String {
        format!("{self:?}")
    }

    pub fn about(self) -> &'static str {
        match self {
            Self::Walker => "An enemy that walks to and fro",
            Self::Chaser => "An enemy that chases",
            Self::Hazard => "Something that hurts",
            Self::Coin => "Something to collect",
            Self::Key => "A key, or another item",
            Self::Door => "A door that an item opens",
            Self::Talker => "Someone to talk to",
            Self::Exit => "An exit to another place",
            Self::Block => "A solid block",
            Self::Terrain => "Terrain from a set of tiles",
            Self::Decoration => "Decoration",
            Self::Plain => "Something with no parts yet",
        }
    }

    fn parts(self) -> &'static [Part] {
        match self {
            Self::Walker => &[Part::Health, Part::Walk, Part::Touch, Part::Stompable],
            Self::Chaser => &[Part::Health, Part::Chase, Part::Touch, Part::Stompable],
            Self::Hazard | Self::Coin => &[Part::Touch],
            Self::Key => &[Part::Item],
            Self::Door => &[Part::Blocks, Part::Lock],
            Self::Talker => &[Part::Talk],
            Self::Exit => &[Part::Exit],
            Self::Block => &[Part::Blocks],
            Self::Terrain => &[Part::Blocks, Part::Tiles],
            Self::Decoration => &[Part::Prop],
            Self::Plain => &[],
        }
    }

    /// The change that adds a kind in this role, as the game's last.
    pub fn new_kind(self, name: &str, picture: &str, size: Size, game: &Game) -> Result<Change, String> {
        let mut kind = json!({ "name": name, "size": size, "picture": picture });
        let mut change = Change::named(format!("Make {name}"));
        for &part in self.parts().iter().filter(|part| part.suits(game)) {
            if let Some(lack) = part.lack_in(game) {
                return Err(lack);
            }
            kind[part.to_string()] = match part {
                Part::Touch if self == Self::Coin => json!({ "collect": 10 }),
                Part::Item => json!(format!("YOU FOUND THE {}!", name.to_uppercase())),
                Part::Tiles => json!(picture),
                _ => part.first_value(size, picture, game),
            };
            change = part.with_its_key(change, game);
        }
        Ok(change.pushing(Path::of("kind"), kind))
    }

    /// The box for a picture or a frame of this size. One that would dwarf the player is scaled down.
    pub fn size_for(self, picture: Size, game: &Game) -> Size {
        const TILES_HIGH: i32 = 3;
        let tile = (picture.height / TILES_HIGH).max(1);
        let own = if self == Self::Terrain { Size { width: tile, height: tile } } else { picture };
        let longest = own.width.max(own.height);
        let proportions = Proportions::of(game);
        if longest <= proportions.pixels(4.0) {
            return own;
        }
        let scaled = |side: i32| (side * proportions.pixels(2.0) / longest).max(1);
        Size { width: scaled(own.width), height: scaled(own.height) }
    }
}
