//! Every read and write of a file, and of the standard streams.

mod art;
mod files;
mod folders;
mod level_file;
mod package;
mod recordings;
mod recovery;
#[cfg(test)]
mod tests;
#[cfg(feature = "gui")]
mod watch;

pub use files::{FileError, Listing, exists, list, print, print_error, read, write};
pub use folders::Folders;
pub use level_file::{LevelFile, Origin, OutsideChange, SaveError, read_sheet};
pub use package::{Package, PackageError};
pub use recordings::{RECORDING_EXTENSION, read_recording, write_recording};
pub use recovery::{Recovered, Recovery};
#[cfg(feature = "gui")]
pub use watch::Watch;
