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
