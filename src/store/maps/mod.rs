//! Other tools' maps: Tiled's and LDtk's come in, and levels go back to Tiled. `docs/maps.md` is the manual.
//!
//! A reader gives a [`Map`]. An [`Import`] gives its groups their roles, and makes a [`Plan`] of the files to write.

mod builder;
mod casting;
mod definition;
mod ends;
mod export;
mod first_roles;
mod fitting;
mod import;
mod ldtk;
mod left_out;
mod model;
mod pictures;
mod plan;
mod record;
mod returning;
mod roles;
mod rows;
#[cfg(test)]
mod tests;
mod tiled;

use std::path::Path;

pub use export::export_level;
pub use import::Import;
pub use model::{Group, Map, Sort};
pub use plan::{Edits, Plan};
pub use roles::{Role, Roles};

use super::FileError;

impl Map {
    pub const TILED: &str = "tmx";
    pub const LDTK: &str = "ldtk";

    pub fn is_named_by(path: &Path) -> bool {
        [Self::TILED, Self::LDTK].contains(&ending_of(path).as_str())
    }

    pub fn read(path: &Path) -> Result<Self, FileError> {
        let refusal = |cause, remedy| Err(FileError::new(path, cause, remedy));
        match ending_of(path).as_str() {
            Self::TILED => tiled::read(path),
            Self::LDTK => ldtk::read(path),
            "ldtkl" => refusal("it is one level of an LDtk project", "name the project's .ldtk file"),
            "tmj" | "json" => refusal("only Tiled's XML format is read", "have Tiled save the map as .tmx"),
            _ => refusal("it is not named as a map is", "name a Tiled map (.tmx) or an LDtk project (.ldtk)"),
        }
    }
}

fn ending_of(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
