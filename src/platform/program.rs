//! The file that this program was started from.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::replace::replace;

pub fn path() -> io::Result<PathBuf> {
    fs::canonicalize(std::env::current_exe()?)
}

/// The copy can be run too.
pub fn copy_to(target: &Path) -> io::Result<()> {
    let mut own = File::open(path()?)?;
    replace(target, |copy| io::copy(&mut own, copy).map(drop))?;
    #[cfg(unix)]
    fs::set_permissions(target, std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
    Ok(())
}

/// The script and the packed WebAssembly that `res/web/build` makes.
///
/// Their folder is named by a variable, or is beside this program, or beside its folder as in cargo's `target`.
pub fn web_player() -> Option<(String, Vec<u8>)> {
    let folders: Vec<PathBuf> = match std::env::var_os("SHADOW_DIMENSION_WEB_PLAYER") {
        Some(folder) => vec![folder.into()],
        None => path().ok()?.ancestors().skip(1).take(2).map(|folder| folder.join("web-player")).collect(),
    };
    let read = |folder: &PathBuf| {
        Some((fs::read_to_string(folder.join("player.js")).ok()?, fs::read(folder.join("player.wasm.gz")).ok()?))
    };
    folders.iter().find_map(read)
}
