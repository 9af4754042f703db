//! The standard streams. `store` decides what is written to them.

use std::io::{self, BufWriter, IsTerminal, Write};

pub fn write_output(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut output = BufWriter::new(io::stdout().lock());
    write(&mut output)?;
    output.flush()
}

/// If that fails there is nowhere left to say so.
pub fn write_error(text: &str) {
    let _ = io::stderr().write_all(text.as_bytes());
}

/// Whether a person is reading standard error.
pub fn is_watched() -> bool {
    io::stderr().is_terminal()
}

pub fn wants_colour() -> bool {
    is_watched() && std::env::var_os("NO_COLOR").is_none()
}
