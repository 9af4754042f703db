//! What is kept where, and what is printed. `platform` does the reading and writing.

mod art;
mod assets;
mod best_runs;
mod bundle;
#[cfg(test)]
mod bundle_tests;
mod contents;
mod files;
mod folders;
mod game_files;
mod game_levels;
mod game_recovery;
#[cfg(test)]
mod kill_tests;
mod languages;
mod level_file;
mod link;
pub mod maps;
mod new_game;
mod one_level;
mod owner;
mod package;
mod page;
mod parcel;
mod prefabs;
mod profiles;
mod program;
mod recordings;
mod recovery;
mod resources;
mod saves;
mod sharing;
mod shipped;
mod streams;
#[cfg(test)]
mod tests;

pub use assets::read_asset;
pub use best_runs::BestRuns;
pub use bundle::Bundle;
pub use files::{
    FileError, Listing, absolute, exists, has_ending, is_same_file, list, make_folder, path_as_typed, read_text, size,
    typed_path, write,
};
pub use folders::Folders;
pub use game_files::GameFiles;
pub use game_levels::Rewritten;
pub use game_recovery::{GameRecovery, RecoveredGame};
pub use languages::languages;
pub use level_file::{LevelFile, Origin, OutsideChange, SaveError, parse_sheet, read_level_bytes};
pub use link::Link;
pub use new_game::{LONGEST_TITLE, folder_for_game};
pub use owner::{Owner, is_level_of, other_game_that_plays, owner_of, problem_of_other_game};
pub use package::{Package, PackageError};
pub use page::WebPlayer;
pub use prefabs::Prefabs;
pub use profiles::{ProfileError, Profiles};
pub use program::own_game;
pub use recordings::{RECORDING_EXTENSION, read_recording, write_recording};
pub use recovery::{Recovered, Recovery};
pub use resources::{MUSIC, Resources};
pub use saves::{LoadError, SaveFile, Saves};
pub use sharing::SetAside;
pub use streams::{
    print_aside, print_document, print_error, print_json, print_line, print_lines, print_problem, print_progress,
};
