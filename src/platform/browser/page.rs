//! What the program asks of its page, and the files that came with that.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use wasm_bindgen::prelude::*;

// Each is described where it is written, in `res/web`.
#[wasm_bindgen(raw_module = "page")]
extern "C" {
    #[wasm_bindgen(js_name = keepFile)]
    pub(in crate::platform) fn keep_file(path: &str, bytes: &[u8]);
    #[wasm_bindgen(js_name = forgetFile)]
    pub(in crate::platform) fn forget_file(path: &str);
    pub(in crate::platform) fn download(name: &str, bytes: &[u8]);
    #[wasm_bindgen(js_name = pickFile)]
    pub(in crate::platform) fn pick_file(endings: &str);
    #[wasm_bindgen(js_name = jobIsWaiting)]
    pub(in crate::platform) fn job_is_waiting();
    #[wasm_bindgen(js_name = startSound)]
    pub(in crate::platform) fn start_sound();
    #[wasm_bindgen(js_name = playerScript)]
    pub(in crate::platform) fn player_script() -> String;
    #[wasm_bindgen(js_name = playerModule)]
    pub(in crate::platform) fn player_module() -> Vec<u8>;
    #[wasm_bindgen(js_name = setFullScreen)]
    pub fn set_full_screen(is_on: bool);
    #[wasm_bindgen(js_name = isFullScreen)]
    pub fn is_full_screen() -> bool;
    #[wasm_bindgen(js_name = setTitle)]
    pub fn set_title(title: &str);
    #[wasm_bindgen(js_name = requestPaste)]
    pub fn request_paste();
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = console)]
    pub(in crate::platform) fn log(text: &str);
}

/// The name under which a game's own page has its bundle.
const OWN_GAME: &str = "own-game.sdgame";

static FILES: OnceLock<BTreeMap<String, Vec<u8>>> = OnceLock::new();

/// Once, before the window opens.
pub fn take_in(files: BTreeMap<String, Vec<u8>>) {
    FILES.get_or_init(|| files);
}

/// By their names.
pub fn files() -> &'static BTreeMap<String, Vec<u8>> {
    FILES.get_or_init(BTreeMap::new)
}

pub fn own_game() -> Option<&'static [u8]> {
    files().get(OWN_GAME).map(Vec::as_slice)
}
