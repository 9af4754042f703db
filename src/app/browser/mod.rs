//! Opens the window in a web page, and takes the page's news. `res/web/main.ts` calls these.

mod bridge;
mod probe;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::PathBuf;

use eframe::{WebOptions, WebRunner};
use wasm_bindgen::prelude::*;

use crate::app::App;
use crate::app::common::Command;
use crate::app::launch::Launch;
use crate::app::shell::loss::Loss;
use crate::platform::browser::page;
use crate::platform::browser::speakers::Speakers;
use crate::platform::disk;
use crate::platform::file_dialog::{self, Answer};
use crate::profile::Opening;
use crate::store::{Bundle, Folders, Link, Package};

thread_local! {
    static RUNNER: WebRunner = WebRunner::new();
    /// The page's own, until the window opens.
    static FILES: RefCell<BTreeMap<String, Vec<u8>>> = RefCell::default();
}

/// `None` until the window has opened, and after a fault.
fn with_app<T>(work: impl FnOnce(&mut App) -> T) -> Option<T> {
    RUNNER.with(|runner| {
        let mut app = runner.app_mut::<App>()?;
        app.ctx.request_repaint();
        Some(work(&mut app))
    })
}

/// One that is part of the page.
#[wasm_bindgen(js_name = addFile)]
pub fn add_file(name: String, bytes: Vec<u8>) {
    FILES.with_borrow_mut(|files| files.insert(name, bytes));
}

/// One that was kept at an earlier visit.
#[wasm_bindgen(js_name = restoreFile)]
pub fn restore_file(path: &str, bytes: Vec<u8>) {
    disk::restore(path.as_ref(), bytes);
}

/// `address` is the page's whole one, and `locale` a tag such as `zh-CN`.
#[wasm_bindgen]
pub async fn start(
    canvas: web_sys::HtmlCanvasElement,
    address: String,
    locale: String,
    has_only_touch: bool,
) -> Result<(), JsValue> {
    page::take_in(FILES.take());
    let (address, fragment) = address.split_once('#').unwrap_or((&address, ""));
    let link = if page::own_game().is_none() { Link::in_fragment(fragment) } else { None };
    let launch = launch_for(link.as_ref().and_then(|link| link.as_ref().ok()), locale)?;
    let address = address.to_owned();
    let create = move |creation: &eframe::CreationContext| -> Result<Box<dyn eframe::App>, _> {
        bridge::install(&creation.egui_ctx);
        let mut app = App::new(&creation.egui_ctx, launch);
        app.touches.is_in_use = has_only_touch;
        // An address on this computer's disk is of no use to anyone else.
        if address.starts_with("http") {
            app.settings.web_address = address;
        }
        forget_bundles_other_than(&app.settings.game_folders);
        match link {
            Some(Ok(Link::Run { tick, .. })) => app.files.opens_on = Some(tick),
            Some(Err(cause)) => app.notices.error(format!("The link cannot be opened: {cause}.")),
            Some(Ok(Link::Level { .. })) | None => {}
        }
        Ok(Box::new(app))
    };
    RUNNER.with(WebRunner::clone).start(canvas, WebOptions::default(), Box::new(create)).await
}

fn launch_for(link: Option<&Link>, locale: String) -> Result<Launch, String> {
    let as_a_file = |path: &str, bytes: &[u8]| {
        disk::restore(path.as_ref(), bytes.into());
        disk::absolute(path.as_ref())
    };
    let default_game = || Package::default_game().source().to_owned();
    let (game, opening): (PathBuf, _) = match (page::own_game(), link) {
        (Some(bundle), _) => (as_a_file("/game.sdgame", bundle), Opening::Play { level: None, full_screen: false }),
        (None, Some(Link::Level { game, level })) => {
            (game.into(), Opening::Edit(Some(disk::bring_in("from-a-link.csv", level.clone()))))
        }
        (None, Some(Link::Run { recording, .. })) => {
            (default_game(), Opening::Watch(as_a_file("link.sdrec", recording)))
        }
        (None, None) => (default_game(), Opening::Campaign),
    };
    let package = Package::open(&game).map_err(|error| error.to_string())?;
    Ok(Launch {
        art: package.art_with_stand_ins(None).map_err(|error| error.to_string())?,
        package,
        res: None,
        seed: None,
        opening,
        view: None,
        listening: Default::default(),
        folders: Folders::of_user(),
        working_folder: disk::EXCHANGE.into(),
        locale: Some(locale),
        speakers: Box::new(Speakers::default()),
    })
}

/// Those that were refused, or have been taken off the cabinet's list, only take up the storage.
fn forget_bundles_other_than(listed: &[PathBuf]) {
    for path in disk::entries(disk::EXCHANGE.as_ref()).unwrap_or_default() {
        if Bundle::is_named_by(&path) && !listed.contains(&path) {
            // It was there a moment ago.
            let _ = disk::remove_file(&path);
        }
    }
}

/// The answer to `pickFile`, which has no name if it was cancelled.
#[wasm_bindgen(js_name = filePicked)]
pub fn file_picked(name: Option<String>, bytes: Vec<u8>) {
    file_dialog::answer(name.map_or(Answer::Cancelled, |name| Answer::Chosen(disk::bring_in(&name, bytes))));
    wake();
}

#[wasm_bindgen(js_name = fileDropped)]
pub fn file_dropped(name: &str, bytes: Vec<u8>) {
    with_app(|app| bridge::drop_file(&app.ctx, disk::bring_in(name, bytes)));
}

#[wasm_bindgen(js_name = fileRefused)]
pub fn file_refused(name: &str, cause: &str) {
    with_app(|app| app.notices.error(format!("{name}: {cause}")));
}

/// The answer to `requestPaste`.
#[wasm_bindgen]
pub fn paste(text: String) {
    with_app(|app| bridge::paste(&app.ctx, text));
}

#[wasm_bindgen(js_name = storageFailed)]
pub fn storage_failed(is_full: bool) {
    let message = if is_full { "notice-storage-full" } else { "notice-storage-forbidden" };
    with_app(|app| app.notices.error(app.user.words().text(message)));
}

/// For a page that is hidden or is closing.
#[wasm_bindgen(js_name = keepWork)]
pub fn keep_work(is_closing: bool) {
    with_app(|app| {
        // Saving a run that has ended moves on from it, and a player who comes back wants it as it was.
        if is_closing || !app.main_play().timeline().world().is_over() {
            app.keep_everything();
        } else {
            app.keep_unsaved_work();
        }
        app.store_settings(&app.ctx.clone());
    });
}

/// Whether the desktop's window would ask before it closed.
#[wasm_bindgen(js_name = hasUnsavedWork)]
pub fn has_unsaved_work() -> bool {
    with_app(|app| Loss::ALL.into_iter().any(|loss| app.would_lose(loss, &Command::Quit))) == Some(true)
}

/// Has a frame drawn.
#[wasm_bindgen]
pub fn wake() {
    with_app(|_| ());
}
