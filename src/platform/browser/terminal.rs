//! The browser's console, for both of the standard streams.

use std::io::{self, Write};

use super::browser::page;

pub fn write_output(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut output = Vec::new();
    write(&mut output)?;
    write_error(&String::from_utf8_lossy(&output));
    Ok(())
}

pub fn write_error(text: &str) {
    page::log(text.trim_end());
}

pub fn is_watched() -> bool {
    false
}

pub fn wants_colour() -> bool {
    false
}
