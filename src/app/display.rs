//! Why no window opens, in words that a user can act on.

/// What winit loads for X11, and the Debian package of each. Without the first it panics.
#[cfg(target_os = "linux")]
const X11_LIBRARIES: [(&str, &str); 3] =
    [("libxkbcommon-x11.so.0", "libxkbcommon-x11-0"), ("libXcursor.so.1", "libxcursor1"), ("libXi.so.6", "libxi6")];

/// Finds what can be known before a window is tried.
pub fn check() -> Result<(), String> {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    if !cfg!(all(unix, not(target_os = "macos"))) || is_set("WAYLAND_DISPLAY") || is_set("WAYLAND_SOCKET") {
        return Ok(());
    }
    if !is_set("DISPLAY") {
        return Err("there is no display, since neither DISPLAY nor WAYLAND_DISPLAY is set".into());
    }
    #[cfg(target_os = "linux")]
    load(&X11_LIBRARIES)?;
    Ok(())
}

#[cfg(target_os = "linux")]
fn load(libraries: &[(&str, &str)]) -> Result<(), String> {
    // SAFETY: winit loads the same libraries next. They stay loaded, so that it need not read them again.
    let is_missing = |file: &str| unsafe { libloading::Library::new(file) }.map(std::mem::forget).is_err();
    let (files, packages): (Vec<_>, Vec<_>) = libraries.iter().copied().filter(|(file, _)| is_missing(file)).unzip();
    if files.is_empty() {
        return Ok(());
    }
    Err(format!("{} could not be loaded; on Debian, install {}", files.join(", "), packages.join(" ")))
}

pub fn explain(error: &eframe::Error) -> String {
    if let eframe::Error::NoGlutinConfigs(..) = error {
        return "no OpenGL driver was found; on Debian, install libgl1 libegl1".into();
    }
    without_source_line(&error.to_string()).into()
}

/// winit's errors begin with the line of its own source that raised them.
fn without_source_line(message: &str) -> &str {
    let cause = message.split_once(".rs:").and_then(|(_, rest)| rest.split_once(": "));
    cause.map_or(message, |(_, cause)| cause).trim_end_matches('.')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[cfg(target_os = "linux")]
    fn only_missing_libraries_are_named_with_their_packages() {
        let libraries = [("libabsent.so.1", "libabsent1"), ("libc.so.6", "libc6"), ("libgone.so.2", "libgone2")];
        assert_eq!(load(&libraries[1..2]), Ok(()));
        assert_eq!(
            load(&libraries).unwrap_err(),
            "libabsent.so.1, libgone.so.2 could not be loaded; on Debian, install libabsent1 libgone2"
        );
    }

    #[test]
    fn an_error_keeps_its_cause_and_loses_its_place_in_the_source() {
        let message = "winit EventLoopError: os error at src/linux/mod.rs:788: Failed to connect: refused.";
        assert_eq!(without_source_line(message), "Failed to connect: refused");
        assert_eq!(without_source_line("glutin error: bad context"), "glutin error: bad context");
    }
}
