//! A game that is cut down to one level, so that the level can be shared by itself.

use std::path::Path;

use serde_json::Value;

use super::bundle::MOST_BYTES;
use super::package::DEFINITION;
use super::{Bundle, FileError, LONGEST_TITLE, Package};
use crate::content::making::{self, Change, stem_of};
use crate::content::sheet::Sheet;

const LEVEL: &str = "levels/shared-level.csv";

impl Package {
    /// In memory. It is named after the level, so that its saves and scores are not this game's.
    pub fn with_only_level(&self, file_name: &str, sheet: &Sheet, working_folder: &Path) -> Result<Self, FileError> {
        let level = sheet.read(&self.game).level;
        let name = level.properties.name.as_deref().unwrap_or(stem_of(file_name));
        let title: String = name.chars().take(LONGEST_TITLE).collect();
        let leads_elsewhere = level.entities.iter().any(|entity| entity.pins.to.is_some_and(|to| to.level().is_some()));
        let rooms: Vec<&str> = self.game.playable_files().map(String::as_str).filter(|&file| file != LEVEL).collect();
        let change = Change::default()
            .setting(making::Path::of("levels"), vec![LEVEL])
            .setting(making::Path::of("rooms"), if leads_elsewhere { rooms.into() } else { Value::Null })
            .removing(making::Path::of("level_names"))
            .removing(making::Path::of("more_levels"));
        let definition = self.retitled(&title).and_then(|text| change.applied_to(&text));
        let definition = definition.map_err(|cause| FileError::new(self.source(), cause, ""))?;

        let mut contents = self.contents(working_folder, MOST_BYTES)?;
        contents.insert(DEFINITION.into(), definition.into());
        contents.insert(LEVEL.into(), sheet.clone().without_game_line().to_bytes());
        Self::in_bundle(Bundle { path: file_name.into(), contents })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::editor::Template;
    use crate::progress::Progress;
    use crate::review::Review;
    use crate::sim::Seed;
    use crate::testing::keep;

    fn warnings(package: Package) -> Vec<String> {
        let review = Review { package, working_folder: "".into(), edited: None, seed: Seed(0) };
        review.warnings(&Progress::default()).unwrap()
    }

    #[test]
    fn a_new_level_of_any_game_is_a_game_that_can_be_bundled_and_won() {
        let games = Package::built_in().chain(Package::templates()).chain([keep()]);
        for game in games.filter(|package| package.game.endless().is_none()) {
            let alone = game.with_only_level("My cave.csv", &Template::Gate.sheet(&game.game), "".as_ref()).unwrap();
            let bytes = alone.bundled("".as_ref()).unwrap();
            let arrived = Package::in_bundle(Bundle::of_bytes("a.sdgame".as_ref(), &bytes).unwrap()).unwrap();
            assert_eq!((arrived.game.title.as_str(), arrived.game.level_files().count()), ("My cave", 1));
            assert_eq!(warnings(arrived), [""; 0], "{}", game.game.name);
        }
    }

    #[test]
    fn a_level_with_exits_takes_the_rooms_along() {
        let game = keep();
        let hall = game.read_level(&game.campaign("".as_ref())[0]).unwrap();
        let alone = game.with_only_level("hall.csv", &hall, "".as_ref()).unwrap();
        assert_eq!(alone.game.rooms, ["hall.csv", "vault.csv"]);
        assert_eq!(warnings(alone), [""; 0]);
    }
}
