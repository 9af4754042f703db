//! The profiles, each in a folder of its own. Every change is made to the file as it is then, so that two windows
//! keep each other's.

use std::path::PathBuf;

use super::files::{FileError, check_size, list, write_making_folder};
use super::sharing::{MOST_JSON_BYTES, SetAside, load_or_set_aside, unique_name, wait_for_turn};
use super::{Folders, Saves};
use crate::platform::disk;
use crate::profile::{GameId, Name, NameError, Password, Profile, ProfileId};

pub struct Profiles {
    root: PathBuf,
    /// What has been found unusable, for the caller to take and tell of.
    pub set_aside: Vec<SetAside>,
    unwritten: Vec<(ProfileId, Change)>,
}

type Change = Box<dyn Fn(&mut Profile)>;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ProfileError {
    #[error(transparent)]
    Name(#[from] NameError),
    #[error(transparent)]
    File(#[from] FileError),
}

impl Profiles {
    pub fn new(folders: &Folders) -> Self {
        Self { root: folders.data.join("profiles"), set_aside: Vec::new(), unwritten: Vec::new() }
    }

    /// The oldest first, and at least one. A profile whose file is unusable starts afresh, and keeps its saves.
    pub fn all(&mut self) -> Vec<(ProfileId, Profile)> {
        let _turn = wait_for_turn(&self.root);
        self.read_all()
    }

    /// For a player who has given no password: `id` if it needs none, or else the first that does not, or a new one.
    pub fn named_or_open(&mut self, id: Option<&ProfileId>) -> (ProfileId, Profile) {
        let mut all = self.all();
        let wanted = all.iter().position(|(own, _)| Some(own) == id).unwrap_or(0);
        let is_open = |index: &usize| all[*index].1.password.is_none();
        if let Some(index) = [wanted].into_iter().chain(0..all.len()).find(is_open) {
            return all.swap_remove(index);
        }
        let mut guest = Profile::new(Name::unlike(all.iter().map(|(_, profile)| &profile.name)));
        // They have to be able to read the question.
        guest.preferences.language.clone_from(&all[wanted].1.preferences.language);
        // If this fails, so does the first change to it, and that is reported.
        (self.create(&guest).unwrap_or_else(|_| ProfileId(unique_name())), guest)
    }

    pub fn find(&mut self, id: &ProfileId) -> Option<Profile> {
        self.all().into_iter().find_map(|(own, profile)| (own == *id).then_some(profile))
    }

    pub fn set_password(&mut self, id: &ProfileId, password: Option<Password>) -> Result<(), FileError> {
        let _turn = wait_for_turn(&self.root);
        let gone = FileError::new(&self.root.join(&id.0), "the profile is no longer there", "choose another");
        let mut profile = self.read(id).ok_or(gone)?;
        profile.password = password;
        self.write(id, &profile)
    }

    pub fn create(&mut self, profile: &Profile) -> Result<ProfileId, ProfileError> {
        let _turn = wait_for_turn(&self.root);
        let id = ProfileId(unique_name());
        self.check_unique(&id, &profile.name)?;
        self.write(&id, profile)?;
        Ok(id)
    }

    /// `known` is brought up to date with the file, and changed even if the file then cannot be written.
    ///
    /// A change that could not be written is made again with each later one, so making it twice must do no harm.
    pub fn change(
        &mut self,
        id: &ProfileId,
        known: &mut Profile,
        change: impl Fn(&mut Profile) + 'static,
    ) -> Result<(), FileError> {
        self.unwritten.push((id.clone(), Box::new(change)));
        self.catch_up(id, known)
    }

    pub fn has_unwritten(&self, id: &ProfileId) -> bool {
        self.unwritten.iter().any(|(own, _)| own == id)
    }

    /// Makes the changes that the file does not have yet.
    pub fn catch_up(&mut self, id: &ProfileId, known: &mut Profile) -> Result<(), FileError> {
        let _turn = wait_for_turn(&self.root);
        if let Some(stored) = self.read(id) {
            *known = stored;
        }
        for (_, change) in self.unwritten.iter().filter(|(own, _)| own == id) {
            change(known);
        }
        self.write(id, known)?;
        self.unwritten.retain(|(own, _)| own != id);
        Ok(())
    }

    pub fn rename(&mut self, id: &ProfileId, name: Name) -> Result<(), ProfileError> {
        let _turn = wait_for_turn(&self.root);
        self.check_unique(id, &name)?;
        let mut profile = self.read(id).unwrap_or_else(|| Profile::new(name.clone()));
        profile.name = name;
        Ok(self.write(id, &profile)?)
    }

    /// With its saves.
    pub fn delete(&mut self, id: &ProfileId) -> Result<(), FileError> {
        self.unwritten.retain(|(own, _)| own != id);
        let _turn = wait_for_turn(&self.root);
        let folder = self.root.join(&id.0);
        disk::remove_folder(&folder).map_err(|error| FileError::writing(&folder, &error))
    }

    pub fn saves(&self, id: &ProfileId, game: &GameId) -> Saves {
        Saves::in_folder(self.root.join(&id.0).join("saves").join(game.as_str()))
    }

    fn read_all(&mut self) -> Vec<(ProfileId, Profile)> {
        let folders = list(&self.root).unwrap_or_default().folders;
        let mut ids: Vec<_> =
            folders.iter().filter_map(|folder| Some(ProfileId(folder.file_name()?.to_str()?.into()))).collect();
        if ids.is_empty() {
            ids.push(ProfileId("0".into()));
        }
        let mut all: Vec<_> = ids.into_iter().map(|id| (self.read(&id), id)).collect();
        for index in 0..all.len() {
            if all[index].0.is_none() {
                let fresh =
                    Profile::new(Name::unlike(all.iter().filter_map(|(profile, _)| Some(&profile.as_ref()?.name))));
                // If this fails, so does the first change to it, and that is reported.
                let _ = self.write(&all[index].1, &fresh);
                all[index].0 = Some(fresh);
            }
        }
        all.into_iter().filter_map(|(profile, id)| Some((id, profile?))).collect()
    }

    fn check_unique(&mut self, id: &ProfileId, name: &Name) -> Result<(), NameError> {
        let is_taken = self.read_all().iter().any(|(other, profile)| other != id && profile.name.reads_as(name));
        if is_taken { Err(NameError::Taken) } else { Ok(()) }
    }

    fn read(&mut self, id: &ProfileId) -> Option<Profile> {
        load_or_set_aside(&self.path(id), Profile::from_bytes).map_err(|aside| self.set_aside.push(aside)).ok()?
    }

    fn write(&self, id: &ProfileId, profile: &Profile) -> Result<(), FileError> {
        let path = self.path(id);
        let bytes = profile.to_bytes();
        check_size(&path, &bytes, MOST_JSON_BYTES)?;
        write_making_folder(&path, &bytes)
    }

    fn path(&self, id: &ProfileId) -> PathBuf {
        self.root.join(&id.0).join("profile.json")
    }
}
