//! The system's own file dialog, where it has one.

use std::path::PathBuf;

use super::jobs::{Job, Wake};

pub struct Request {
    pub title: &'static str,
    pub folder: PathBuf,
    pub name: String,
    pub extensions: &'static [&'static str],
    pub saves: bool,
}

impl Request {
    fn name_of_filter(&self) -> String {
        if self.extensions.is_empty() { "Folders".into() } else { self.extensions.join(", ") }
    }

    /// Each in both cases, since a dialog may tell them apart.
    fn endings(&self) -> Vec<String> {
        self.extensions.iter().flat_map(|&ending| [ending.into(), ending.to_uppercase()]).collect()
    }
}

#[derive(Debug, PartialEq, Eq)]
pub enum Answer {
    Chosen(PathBuf),
    Cancelled,
    /// There is none, or it failed.
    NoDialog,
}

/// `None` where it is known at once that there is no such dialog.
#[cfg(not(browser))]
pub fn open(owner: &impl Wake, request: Request) -> Option<Job<Answer>> {
    Some(Job::spawn(owner, move |_| ask(&request)))
}

/// A browser has a picker, and no dialog for saving.
#[cfg(browser)]
pub fn open(_: &impl Wake, request: Request) -> Option<Job<Answer>> {
    if request.saves {
        return None;
    }
    let (sender, answer) = std::sync::mpsc::channel();
    ASKER.set(Some(sender));
    super::browser::page::pick_file(&format!(".{}", request.endings().join(",.")));
    Some(Job::awaiting(answer))
}

#[cfg(browser)]
thread_local! {
    static ASKER: std::cell::Cell<Option<std::sync::mpsc::Sender<Answer>>> = const { std::cell::Cell::new(None) };
}

/// For the page, once its picker has closed.
#[cfg(browser)]
pub fn answer(answer: Answer) {
    if let Some(asker) = ASKER.take() {
        // Whoever asked may have gone.
        let _ = asker.send(answer);
    }
}

/// Waits for the user.
#[cfg(not(browser))]
fn ask(request: &Request) -> Answer {
    #[cfg(target_os = "linux")]
    if !linux::has_portal() {
        return linux::ask_zenity("zenity".as_ref(), request);
    }
    let dialog = rfd::FileDialog::new()
        .set_title(request.title)
        .set_directory(&request.folder)
        .set_file_name(&request.name)
        .add_filter(request.name_of_filter(), &request.endings())
        .add_filter("All files", &["*"]);
    let chosen = if request.saves { dialog.save_file() } else { dialog.pick_file() };
    chosen.map_or(Answer::Cancelled, Answer::Chosen)
}

/// rfd gives the same for a cancel as for a dialog that never opened, so it is used only where one is known to be.
#[cfg(target_os = "linux")]
mod linux {
    use std::ffi::{OsStr, OsString};
    use std::os::unix::ffi::OsStringExt;
    use std::process::{Command, Stdio};

    use super::{Answer, Request};

    pub fn has_portal() -> bool {
        let ask_version = async {
            let bus = zbus::Connection::session().await?;
            let service = "org.freedesktop.portal.Desktop";
            let path = "/org/freedesktop/portal/desktop";
            let property = ("org.freedesktop.portal.FileChooser", "version");
            bus.call_method(Some(service), path, Some("org.freedesktop.DBus.Properties"), "Get", &property).await
        };
        pollster::block_on(ask_version).is_ok()
    }

    pub fn ask_zenity(program: &OsStr, request: &Request) -> Answer {
        let mut zenity = Command::new(program);
        zenity.args(["--file-selection", "--title", request.title]);
        zenity.arg("--filename").arg(request.folder.join(&request.name));
        zenity.args(["--file-filter", &format!("{} | *.{}", request.name_of_filter(), request.endings().join(" *."))]);
        zenity.args(["--file-filter", "All files | *"]);
        if request.saves {
            zenity.args(["--save", "--confirm-overwrite"]);
        }
        let Ok(mut output) = zenity.stdin(Stdio::null()).output() else { return Answer::NoDialog };
        output.stdout.pop_if(|last| *last == b'\n');
        // GTK exits with the status of a cancel when it has no display.
        let had_display = !String::from_utf8_lossy(&output.stderr).contains("open display");
        match output.status.code() {
            Some(0) if !output.stdout.is_empty() => Answer::Chosen(OsString::from_vec(output.stdout).into()),
            Some(1) if had_display => Answer::Cancelled,
            _ => Answer::NoDialog,
        }
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn a_dialog_that_fails_is_told_from_a_cancel_by_its_status() {
        let request =
            Request { title: "Save", folder: "/".into(), name: "a.csv".into(), extensions: &["csv"], saves: true };
        let answer_of = |program: &str| linux::ask_zenity(program.as_ref(), &request);
        assert_eq!(answer_of("false"), Answer::Cancelled);
        // `ls` refuses these options with status 2.
        assert_eq!(["ls", "true", "no-such-program"].map(answer_of), [const { Answer::NoDialog }; 3]);
        assert!(
            matches!(answer_of("echo"), Answer::Chosen(path) if path.ends_with("a.csv --file-filter csv | *.csv *.CSV --file-filter All files | * --save --confirm-overwrite"))
        );
    }
}
