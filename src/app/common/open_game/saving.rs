//! Keeps changes to the open game from being lost: saving, and the recovery file.

use std::sync::Arc;

use super::OpenGame;
use crate::app::common::notices::Notices;
use crate::app::common::timer::{RECOVERY_SECONDS, RETRY_SECONDS};
use crate::content::making::Rename;
use crate::store::{FileError, Package, RecoveredGame, Rewritten};

impl OpenGame {
    /// Says whether it was saved.
    pub fn save(&mut self, notices: &mut Notices) -> bool {
        let saved = self.write(&self.package.clone(), notices);
        match &saved {
            Ok(()) => notices.info(format!("Saved {}", self.package.source().join("game.toml").display())),
            Err(error) => notices.error(format!("The game was not saved. {error}")),
        }
        saved.is_ok()
    }

    fn write(&mut self, package: &Package, notices: &mut Notices) -> Result<(), FileError> {
        let kept = package.keep_other_definition(&self.saved)?;
        package.save()?;
        if let Some(kept) = kept {
            let kept = kept.display();
            notices.error(format!("game.toml had been changed by another program. That version is kept as {kept}."));
        }
        self.saved = package.definition.clone();
        self.is_in_conflict = false;
        self.mistake = None;
        Ok(())
    }

    /// Takes on a `definition` that has the new name, and writes that name into the game's levels. If any has it, the
    /// game is saved too, since its files must agree.
    pub fn rename(
        &mut self,
        ctx: &egui::Context,
        rename: &Rename,
        definition: &str,
        notices: &mut Notices,
    ) -> Result<Vec<Rewritten>, String> {
        let plan = self.package.plan_rename(rename).map_err(|error| error.to_string())?;
        let mut rewritten = Vec::new();
        if !plan.is_empty() {
            let renamed = self.package.for_saving(definition).map_err(|error| error.cause)?;
            // With the old name as an alias, a kill at any moment leaves a game that reads every level.
            if let Some(bridge) = rename.bridge(&renamed.game) {
                let bridged = self.package.for_saving(&bridge.applied_to(definition)?);
                bridged.and_then(|bridged| self.write(&bridged, notices)).map_err(|error| error.to_string())?;
            }
            rewritten = plan.carry_out(|| self.write(&renamed, notices)).map_err(|error| error.to_string())?;
        }
        self.redefine(ctx, definition).map(|()| rewritten)
    }

    pub fn recover(&mut self, ctx: &egui::Context, work: RecoveredGame) -> Result<(), String> {
        self.redefine(ctx, &work.changed)?;
        // If it was saved after all, there is nothing to be in conflict with.
        if self.is_modified() {
            self.is_in_conflict = *self.saved != work.saved;
            self.saved = work.saved.into();
        }
        self.recovery = work.recovery;
        self.kept = Some(self.package.definition.clone());
        Ok(())
    }

    /// Does what has come due, and has the window woken for the rest.
    pub fn upkeep(&mut self, ctx: &egui::Context, notices: &mut Notices) {
        self.sounds.poll();
        if !self.is_modified() {
            return self.give_up_recovery();
        }
        if self.kept.as_ref().is_none_or(|kept| !Arc::ptr_eq(kept, &self.package.definition)) {
            self.keep.start_unless_running(ctx, RECOVERY_SECONDS);
        }
        if self.keep.has_run_out(ctx)
            && let Err(error) = self.keep_for_recovery()
        {
            notices.error_once(format!("Changes to the game cannot be kept for recovery, so save often. {error}"));
            self.keep.start(ctx, RETRY_SECONDS);
        }
    }

    pub fn keep_for_recovery(&mut self) -> Result<(), FileError> {
        self.recovery.keep(&self.package, &self.saved)?;
        self.kept = Some(self.package.definition.clone());
        Ok(())
    }

    /// For when the maker has said that the changes are not wanted.
    pub fn give_up_changes(&mut self) {
        self.saved = self.package.definition.clone();
        self.give_up_recovery();
    }

    fn give_up_recovery(&mut self) {
        self.keep.stop();
        if self.kept.take().is_some() {
            self.recovery.discard();
        }
    }
}
