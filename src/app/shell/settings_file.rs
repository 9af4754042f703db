//! Keeps the file of the window's settings up to date.

use crate::app::common::timer::{RETRY_SECONDS, Timer};
use crate::profile::Settings;
use crate::store::{FileError, Folders, SetAside};

pub struct SettingsFile {
    /// As the file has them.
    stored: Settings,
    /// Runs while settings that could not be written wait for another try.
    retry: Timer,
}

impl SettingsFile {
    pub fn holding(settings: &Settings) -> Self {
        Self { stored: settings.clone(), retry: Timer::default() }
    }

    /// Not for a while after a failure, nor in the middle of a drag.
    pub fn may_be_written(&mut self, ctx: &egui::Context) -> bool {
        let has_waited = self.retry.has_run_out(ctx) || !self.retry.is_running(ctx);
        has_waited && !ctx.input(|input| input.pointer.any_down())
    }

    /// Writes what has changed, if anything. Tells of a file that had to be set aside for that.
    pub fn write(
        &mut self,
        ctx: &egui::Context,
        folders: &Folders,
        settings: &Settings,
    ) -> Result<Option<SetAside>, FileError> {
        if *settings == self.stored {
            return Ok(None);
        }
        let result = folders.save_settings(&self.stored, settings);
        match result {
            Ok(_) => self.stored = settings.clone(),
            Err(_) => self.retry.start(ctx, RETRY_SECONDS),
        }
        result
    }
}
