//! Every read and write of a file, and of the standard streams.

mod art;
mod files;
mod folders;
#[cfg(test)]
mod kill_test;
mod languages;
mod level_file;
mod package;
mod profiles;
mod recordings;
mod recovery;
mod saves;
mod sharing;
#[cfg(test)]
mod tests;
#[cfg(feature = "gui")]
mod watch;

pub use files::{FileError, Listing, exists, is_same_file, list, print, print_error, read, size, write};
pub use folders::Folders;
pub use languages::languages;
pub use level_file::{LevelFile, Origin, OutsideChange, SaveError, read_sheet};
pub use package::{Package, PackageError};
pub use profiles::{ProfileError, Profiles};
pub use recordings::{RECORDING_EXTENSION, read_recording, write_recording};
pub use recovery::{Recovered, Recovery};
pub use saves::{LoadError, SaveFile, Saves};
pub use sharing::SetAside;
#[cfg(feature = "gui")]
pub use watch::Watch;
