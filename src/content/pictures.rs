//! One picture, or one for each way of facing.

use std::fmt;

use serde::de::value::MapAccessDeserializer;
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use crate::geom::Facing;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Pictures {
    One(String),
    Faced { left: String, right: String },
}

impl Pictures {
    pub fn facing(&self, facing: Facing) -> &str {
        match (self, facing) {
            (Self::One(name), _)
            | (Self::Faced { left: name, .. }, Facing::Left)
            | (Self::Faced { right: name, .. }, Facing::Right) => name,
        }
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
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Faced {
            left: String,
            right: String,
        }
        let Faced { left, right } = Faced::deserialize(MapAccessDeserializer::new(table))?;
        Ok(Pictures::Faced { left, right })
    }
}
