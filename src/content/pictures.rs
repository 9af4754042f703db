//! One picture, or one for each way of facing.

use std::fmt;

use serde::de::value::MapAccessDeserializer;
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use crate::geom::Direction;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Pictures {
    One(String),
    Faced(Faced),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Faced {
    left: String,
    right: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    up: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    down: Option<String>,
}

impl Pictures {
    /// A way that has no picture of its own gets the one for the right.
    pub fn facing(&self, facing: Direction) -> &str {
        let faced = match self {
            Self::One(name) => return name,
            Self::Faced(faced) => faced,
        };
        match facing {
            Direction::Left => &faced.left,
            Direction::Right => &faced.right,
            Direction::Up => faced.up.as_ref().unwrap_or(&faced.right),
            Direction::Down => faced.down.as_ref().unwrap_or(&faced.right),
        }
    }

    pub(super) fn names(&self) -> [&str; 4] {
        Direction::ALL.map(|facing| self.facing(facing))
    }

    pub(super) fn faces_up_or_down(&self) -> bool {
        matches!(self, Self::Faced(faced) if faced.up.is_some() || faced.down.is_some())
    }
}

/// Derived, it would take any further field in silence, and could not say what is wrong with a table.
impl<'de> Deserialize<'de> for Pictures {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(NameOrTable)
    }
}

struct NameOrTable;

impl<'de> Visitor<'de> for NameOrTable {
    type Value = Pictures;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a picture's name in quotes, or `{ left = \"…\", right = \"…\" }`")
    }

    fn visit_str<E>(self, name: &str) -> Result<Pictures, E> {
        Ok(Pictures::One(name.into()))
    }

    fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<Pictures, A::Error> {
        Faced::deserialize(MapAccessDeserializer::new(table)).map(Pictures::Faced)
    }
}
