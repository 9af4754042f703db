//! Keeping, taking up and deleting the open game's prefabs.

use crate::app::App;
use crate::content::quoted;
use crate::editor::Stamp;
use crate::store::Prefabs;

impl App {
    pub(super) fn prefabs(&self) -> Prefabs {
        Prefabs::of(&self.game.package, &self.folders)
    }

    pub(super) fn keep_prefab(&mut self, name: &str) {
        let Some(stamp) = self.workbench.editor.stamp_to_keep() else {
            return self.notices.info("A level has one player, one gate and two corners, so there is nothing to keep.");
        };
        match self.prefabs().keep(name, &stamp.to_text(self.workbench.game())) {
            Ok(()) => self.workbench.editor.take_stamp(stamp),
            Err(error) => self.notices.error(format!("The prefab was not kept. {error}")),
        }
        self.panel_states.forget_thumbnails();
    }

    /// Says whether it is in hand now.
    pub(super) fn take_prefab(&mut self, name: &str) -> bool {
        let game = self.workbench.game();
        match self.prefabs().read(name, game).map(|entries| Stamp::of(entries.into_iter(), game)) {
            Ok(Some(stamp)) => {
                self.workbench.editor.take_stamp(stamp.into());
                return true;
            }
            Ok(None) => self.notices.error(format!("The prefab {} has no row that can be stamped.", quoted(name))),
            Err(error) => self.notices.error(error),
        }
        false
    }

    /// It is taken up first, so that a slip can be undone. One that cannot be read is left for its maker to mend.
    pub(super) fn delete_prefab(&mut self, name: &str) {
        if !self.take_prefab(name) {
            return;
        }
        match self.prefabs().delete(name) {
            Ok(()) => self
                .notices
                .info(format!("Deleted {}. It is in hand as the stamp, and can be kept again.", quoted(name))),
            Err(error) => self.notices.error(error),
        }
        self.panel_states.forget_thumbnails();
    }
}
