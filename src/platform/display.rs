//! What each desktop needs before a window opens, and why none does, in words that a user can act on.

/// What winit loads for X11, and the Debian package of each. Without the first it panics.
#[cfg(target_os = "linux")]
const X11_LIBRARIES: [(&str, &str); 3] =
    [("libxkbcommon-x11.so.0", "libxkbcommon-x11-0"), ("libXcursor.so.1", "libxcursor1"), ("libXi.so.6", "libxi6")];

/// Chooses the display, and finds what can be known before a window is tried.
#[cfg(target_os = "linux")]
pub fn prepare(options: &mut eframe::NativeOptions) -> Result<(), String> {
    use winit::platform::x11::EventLoopBuilderExtX11;

    let variable = |name| std::env::var_os(name).filter(|value| !value.is_empty());
    let wayland = variable("WAYLAND_DISPLAY");
    // The variable outlives its compositor, as in a terminal multiplexer, and winit would try nothing else.
    let answers = |name| {
        let socket = std::path::PathBuf::from(variable("XDG_RUNTIME_DIR").unwrap_or_default()).join(name);
        std::os::unix::net::UnixStream::connect(socket).is_ok()
    };
    if variable("WAYLAND_SOCKET").is_some() || wayland.as_ref().is_some_and(answers) {
        return Ok(());
    }
    match (variable("DISPLAY"), wayland) {
        (None, None) => return Err("there is no display, since neither DISPLAY nor WAYLAND_DISPLAY is set".into()),
        (None, Some(_)) => return Err("there is no display, since nothing answers at WAYLAND_DISPLAY".into()),
        (Some(_), _) => load(&X11_LIBRARIES)?,
    }
    options.event_loop_builder = Some(Box::new(|builder| _ = builder.with_x11()));
    Ok(())
}

/// The default menu's Quit ends the program at once. Without it, Cmd+Q is a key like any other.
#[cfg(target_os = "macos")]
pub fn prepare(options: &mut eframe::NativeOptions) -> Result<(), String> {
    use winit::platform::macos::EventLoopBuilderExtMacOS;

    options.event_loop_builder = Some(Box::new(|builder| _ = builder.with_default_menu(false)));
    Ok(())
}

/// The commands need a console program. Started from the desktop it gets a console of its own, which is closed here.
#[cfg(windows)]
pub fn prepare(_: &mut eframe::NativeOptions) -> Result<(), String> {
    use windows_sys::Win32::System::Console::{FreeConsole, GetConsoleProcessList};

    let mut processes = [0; 2];
    // SAFETY: the list has room for as many as are named, and writing to a closed console only fails.
    unsafe {
        if GetConsoleProcessList(processes.as_mut_ptr(), 2) == 1 {
            FreeConsole();
        }
    }
    Ok(())
}

#[cfg(not(any(target_os = "linux", target_os = "macos", windows)))]
pub fn prepare(_: &mut eframe::NativeOptions) -> Result<(), String> {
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
