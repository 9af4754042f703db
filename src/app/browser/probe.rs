//! What the tests in a real browser ask, since a canvas shows them nothing but pixels. It is no public API.

use serde_json::json;
use wasm_bindgen::prelude::*;

use super::with_app;
use crate::app::common::Mode;
use crate::timeline::Recording;

/// As JSON, and `null` until the window has opened.
#[wasm_bindgen]
pub fn state() -> String {
    let state = with_app(|app| {
        let world = app.play.timeline().world();
        let player = world.player().map(|player| player.at.rounded());
        let buttons: Vec<_> = app.touch_buttons(&app.ctx).iter().map(|own| [own.centre.x, own.centre.y]).collect();
        json!({
            "game": app.game.package.game.name,
            "isEditing": app.mode == Mode::Edit,
            "tick": world.tick().0,
            "outcome": world.outcome().name(),
            "player": player,
            "level": app.workbench.editor.document().sheet().to_text(),
            "verdict": app.workbench.verdict_by_itself().map(|verdict| verdict.name()),
            "hasDialog": app.dialog.is_some(),
            "view": app.user.presentation(app.game.art(), false).dimensions,
            "notices": app.notices.texts().collect::<Vec<_>>(),
            "touchButtons": buttons,
        })
    });
    json!(state).to_string()
}

/// Whether a recording's file replays with the checksums that it has.
#[wasm_bindgen]
pub fn verifies(recording: &[u8]) -> bool {
    Recording::from_bytes(recording).is_ok_and(|recording| recording.verify(|_| ()).1.is_none())
}
