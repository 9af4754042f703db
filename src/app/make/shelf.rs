//! What the forms look up about the open game. It is kept until the game or its files change.

use std::collections::BTreeMap;
use std::rc::Rc;

use serde_json::Value;

use crate::app::common::thumbnail::Thumbnail;
use crate::store::Package;

#[derive(Default)]
pub struct Shelf {
    values: Option<Rc<Value>>,
    pictures: Option<BTreeMap<String, Thumbnail>>,
    sounds: Option<Vec<String>>,
    unlisted_levels: Option<Vec<String>>,
}

impl Shelf {
    pub(super) fn values(&mut self, package: &Package) -> Rc<Value> {
        self.values.get_or_insert_with(|| package.game.values().into()).clone()
    }

    /// Every picture in its folder. The thumbnails are for those that the game has not loaded.
    pub(super) fn pictures(&mut self, package: &Package) -> &mut BTreeMap<String, Thumbnail> {
        let with_thumbnail = |name: String| (name.clone(), Thumbnail::of_picture(package.clone(), name));
        self.pictures.get_or_insert_with(|| package.pictures_at_hand().into_iter().map(with_thumbnail).collect())
    }

    pub(super) fn sounds(&mut self, package: &Package) -> &[String] {
        self.sounds.get_or_insert_with(|| package.sounds_at_hand())
    }

    /// The levels in its folder that it does not name.
    pub(super) fn unlisted_levels(&mut self, package: &Package) -> &[String] {
        self.unlisted_levels.get_or_insert_with(|| {
            let mut files = package.sheets_in_folder();
            files.retain(|file| !file.starts_with("prefabs/") && package.game.level_files().all(|own| own != file));
            files
        })
    }
}
