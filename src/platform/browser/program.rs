//! The program that this page runs, which is also the web player.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::browser::page;

/// A page has no file that it was started from.
pub fn path() -> io::Result<PathBuf> {
    Err(ErrorKind::Unsupported.into())
}

pub fn copy_to(_: &Path) -> io::Result<()> {
    Err(ErrorKind::Unsupported.into())
}

/// The script, and the packed WebAssembly.
pub fn web_player() -> Option<(String, Vec<u8>)> {
    Some((page::player_script(), page::player_module()))
}
