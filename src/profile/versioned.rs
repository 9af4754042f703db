//! Reads the JSON files that carry a version.

use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::content::without_bom;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unusable {
    #[error("it is damaged ({0})")]
    Damaged(String),
    #[error("it is version {0}, from a newer release")]
    Newer(u32),
}

/// The version is read first, since a newer file may differ in everything else.
pub fn parse<T: DeserializeOwned>(bytes: &[u8], newest: u32) -> Result<T, Unusable> {
    #[derive(Deserialize)]
    struct Header {
        version: u32,
    }
    let bytes = without_bom(bytes);
    let damaged = |error: serde_json::Error| Unusable::Damaged(error.to_string());
    match serde_json::from_slice::<Header>(bytes).map_err(damaged)?.version {
        version if version > newest => Err(Unusable::Newer(version)),
        _ => serde_json::from_slice(bytes).map_err(damaged),
    }
}
