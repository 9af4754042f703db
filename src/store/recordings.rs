//! Recordings as files.

use std::path::{Path, PathBuf};

use super::Folders;
use super::files::{FileError, check_size, read, write, write_making_folder};
use super::sharing::unique_name;
use crate::content::Words;
use crate::net::{Desync, Ending, Role};
use crate::platform::folders;
use crate::timeline::{MOST_RECORDING_BYTES, Recording, Timeline};

pub const RECORDING_EXTENSION: &str = "sdrec";

pub fn read_recording(path: &Path) -> Result<Recording, FileError> {
    Recording::from_bytes(&read(path, MOST_RECORDING_BYTES)?)
        .map_err(|error| FileError::new(path, error.to_string(), ""))
}

pub fn write_recording(path: &Path, recording: &Recording) -> Result<(), FileError> {
    let bytes = recording.to_bytes();
    check_size(path, &bytes, MOST_RECORDING_BYTES)?;
    write(path, &bytes)
}

impl Folders {
    /// Writes the two sides' recordings, and gives the folder that has them.
    fn keep_desync(&self, desync: &Desync) -> Result<PathBuf, FileError> {
        let folder = self.state.join("desyncs").join(unique_name());
        for (role, recording) in &desync.recordings {
            let name = if *role == Role::Host { "host" } else { "guest" };
            write_making_folder(&folder.join(name).with_extension(RECORDING_EXTENSION), &recording.to_bytes())?;
        }
        Ok(folder)
    }

    /// In words for a player. After a desync, it keeps the recordings and says where.
    pub fn account_of(&self, ending: &Ending, words: &Words) -> String {
        let Ending::Desync(desync) = ending else { return ending.describe(words) };
        let recordings = match self.keep_desync(desync) {
            Ok(folder) => words.text_with("online-desync-kept", &[("folder", &folder.to_string_lossy())]),
            Err(error) => words.text_with("online-desync-not-kept", &[("cause", &error.to_string())]),
        };
        format!("{} {recordings}", ending.describe(words))
    }

    /// Writes the run that was going on when the program panicked, and gives the sentence that says where.
    pub fn keep_crashed_run(&self, timeline: &Timeline) -> String {
        let name = format!("crash-{}.{RECORDING_EXTENSION}", unique_name());
        let bytes = Recording::of(timeline).to_bytes();
        let attempt = |folder: &Path| write_making_folder(&folder.join(&name), &bytes).map(|()| folder.join(&name));
        match attempt(&self.state.join("crashes")).or_else(|_| attempt(&folders::temporary())) {
            Ok(path) => format!("The run up to this fault is recorded in {}", path.display()),
            Err(error) => format!("The run up to this fault could not be recorded: {error}"),
        }
    }
}
