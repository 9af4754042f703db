//! A game's files in one piece, as a host sends them, and the cache that a guest keeps them in.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use super::contents::{Contents, MOST_FILES, check_name};
use super::files::{FileError, write_making_folder};
use super::sharing::unique_name;
use super::{Folders, Package};
use crate::content::hex;
use crate::net::{MOST_PARCEL_BYTES, Offer, Parcel};
use crate::platform::disk;

const MOST_GAMES_KEPT: usize = 8;
/// The game's own folder. Scores and keys are filed by that name, so they outlast a change to the game.
const GAME: &str = "received";
/// Beside that. Its text sorts by the time of the game's last use.
const LAST_USE: &str = "last-use";

impl Package {
    /// With its levels, so that a guest never takes it for a game that differs only in those.
    pub fn parcel(&self, working_folder: &Path) -> Result<Parcel, FileError> {
        let files = self.contents(working_folder, MOST_PARCEL_BYTES)?;
        Ok(Parcel(postcard::to_stdvec(&files).expect("names and bytes can always be written")))
    }
}

impl Folders {
    fn hosts_games(&self) -> PathBuf {
        disk::absolute(&self.cache.join("hosts-games"))
    }

    fn shelf_of(&self, offer: &Offer) -> PathBuf {
        self.hosts_games().join(hex(&offer.digest[..16]))
    }

    /// The game that a host offers, if it is built in or was sent before.
    pub fn game_offered(&self, offer: &Offer) -> Option<Package> {
        let is_it = |package: &Package| package.parcel("".as_ref()).is_ok_and(|parcel| parcel.offer() == *offer);
        if let Some(built_in) = Package::built_in().filter(|package| package.game.co_op.is_some()).find(is_it) {
            return Some(built_in);
        }
        let shelf = self.shelf_of(offer);
        let kept = Package::in_folder(&shelf.join(GAME)).ok().filter(is_it)?;
        note_use(&shelf).ok()?;
        Some(kept)
    }

    /// Unpacks a host's game into the cache, and opens it as any other folder. A failure leaves nothing behind.
    pub fn receive_game(&self, parcel: &Parcel) -> Result<Package, FileError> {
        let shelf = self.shelf_of(&parcel.offer());
        let folder = shelf.join(GAME);
        let files = unpack(parcel).map_err(|cause| FileError::new("the game".as_ref(), cause, ""))?;
        self.make_room();
        let _ = disk::remove_folder(&shelf);
        let written = files.iter().try_for_each(|(name, bytes)| write_making_folder(&folder.join(name), bytes));
        let opened = written.and_then(|()| note_use(&shelf)).and_then(|()| Package::in_folder(&folder));
        if opened.is_err() {
            let _ = disk::remove_folder(&shelf);
        }
        opened
    }

    /// The folders of the games that hosts have sent, from the one that was used last.
    pub fn games_received(&self) -> Vec<PathBuf> {
        self.shelves().iter().map(|shelf| shelf.join(GAME)).collect()
    }

    fn shelves(&self) -> Vec<PathBuf> {
        let last_use = |shelf: &PathBuf| disk::read_first_line(&shelf.join(LAST_USE), 100).unwrap_or_default();
        let mut shelves = disk::entries(&self.hosts_games()).unwrap_or_default();
        shelves.sort_by_cached_key(|shelf| Reverse(last_use(shelf)));
        shelves
    }

    /// For one more. What will not go only takes space.
    fn make_room(&self) {
        for shelf in self.shelves().iter().skip(MOST_GAMES_KEPT - 1) {
            let _ = disk::remove_folder(shelf);
        }
    }
}

fn note_use(shelf: &Path) -> Result<(), FileError> {
    write_making_folder(&shelf.join(LAST_USE), unique_name().as_bytes())
}

fn unpack(parcel: &Parcel) -> Result<Contents, String> {
    let damaged = |_| "it is damaged".to_owned();
    let (count, _) = postcard::take_from_bytes::<usize>(&parcel.0).map_err(damaged)?;
    if count > MOST_FILES {
        return Err(format!("it is over the limit of {MOST_FILES} files"));
    }
    let files: Contents = postcard::from_bytes(&parcel.0).map_err(damaged)?;
    files.keys().try_for_each(|name| check_name(name))?;
    Ok(files)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::assets::{PICTURES, files_below};
    use crate::store::package::DEFINITION;
    use crate::testing::{changed, keep};

    fn parcel_of(package: &Package) -> Parcel {
        package.parcel("".as_ref()).unwrap()
    }

    #[test]
    fn every_game_arrives_whole_with_its_pictures() {
        let home = tempfile::tempdir().unwrap();
        let folders = Folders::under(home.path());
        for package in Package::built_in().chain(Package::templates()).chain([keep()]) {
            let parcel = parcel_of(&package);
            let arrived = folders.receive_game(&parcel).unwrap().complete().unwrap();
            assert_eq!(arrived.game, package.game);
            assert_eq!(parcel_of(&arrived).offer(), parcel.offer(), "{}", package.game.name);
        }
        assert_eq!(folders.games_received().len(), MOST_GAMES_KEPT);
        assert_eq!(disk::entries(home.path()).unwrap(), [home.path().join("cache")]);
    }

    #[test]
    fn a_game_that_is_built_in_or_came_before_is_not_needed_again() {
        let home = tempfile::tempdir().unwrap();
        let folders = Folders::under(home.path());
        let built_in = folders.game_offered(&parcel_of(&Package::default_game()).offer()).unwrap();
        assert_eq!(built_in.folder(), None);

        let tuned = parcel_of(&changed(&Package::default_game(), &[("\n", " # Changed.\n")]));
        assert!(folders.game_offered(&tuned.offer()).is_none());
        let folder = folders.receive_game(&tuned).unwrap().folder().unwrap().to_owned();
        assert!(folders.game_offered(&tuned.offer()).is_some());
        std::fs::remove_dir_all(folder.join(PICTURES)).unwrap();
        assert!(folders.game_offered(&tuned.offer()).is_none());
    }

    #[test]
    fn a_built_in_game_with_another_level_has_scores_of_its_own_which_outlast_a_change() {
        let home = tempfile::tempdir().unwrap();
        let folders = Folders::under(home.path());
        let ids = ["Fae,0,0", "Fae,9,9"].map(|rows| {
            write_making_folder(&home.path().join("levels/level1.csv"), rows.as_bytes()).unwrap();
            let parcel = Package::default_game().parcel(home.path()).unwrap();
            assert!(folders.game_offered(&parcel.offer()).is_none());
            folders.receive_game(&parcel).unwrap().id()
        });
        assert!(ids[0] == ids[1] && ids[0] != Package::default_game().id());
    }

    #[test]
    fn a_bad_parcel_is_refused_and_writes_nothing() {
        let home = tempfile::tempdir().unwrap();
        let folders = Folders::under(&home.path().join("deep/down"));
        let refusal = |files: &Contents| {
            let error = folders.receive_game(&Parcel(postcard::to_stdvec(files).unwrap())).unwrap_err();
            assert_eq!(files_below(home.path()), [""; 0]);
            error.to_string()
        };
        let outside = home.path().join("x.png").to_string_lossy().into_owned();
        for name in ["../x.png", "a/../../x.png", &outside, "C:x.png", "a\\..\\x.png", "nul.png", "COM1.csv", "run.sh"]
        {
            let mut files = unpack(&parcel_of(&keep())).unwrap();
            files.insert(name.into(), vec![1]);
            assert!(refusal(&files).contains("is not a name"), "{name}");
        }
        assert!(refusal(&Contents::from([(DEFINITION.into(), b"name = ".into())])).contains("line 1"));
        let many = (0..=MOST_FILES).map(|number| (format!("{number}.png"), Vec::new())).collect();
        assert!(refusal(&many).contains("limit of 5000 files"));
    }
}
