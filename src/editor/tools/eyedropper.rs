//! Takes up the kind of what is under the pointer as the ink.

use crate::content::sheet::Type;
use crate::editor::snapshot::Placed;
use crate::editor::{Editor, Pointer};

impl Editor {
    /// What the eyedropper would take up. A locked layer gives its kinds too.
    pub fn sample_at(&self, pointer: Pointer) -> Option<Placed> {
        self.snapshot.placed_at(pointer.at, !self.kit.hidden, self.document.game()).first().copied()
    }
}

pub(super) fn pick(editor: &mut Editor, pointer: Pointer) {
    let Some(Placed { kind, .. }) = editor.sample_at(pointer) else { return };
    let game = editor.document.game();
    editor.kit.choose_ink(Type::Kind(game.ink_for(kind)), game);
}
