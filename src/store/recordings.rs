//! Recordings as files.

use std::path::Path;

use super::Folders;
use super::files::{FileError, check_size, read, write, write_making_folder};
use super::sharing::unique_name;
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
