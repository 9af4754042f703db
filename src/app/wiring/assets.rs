//! Adding pictures and sounds to the open game.

use std::path::{Path, PathBuf};

use crate::app::App;
use crate::app::common::Panel;
use crate::app::common::sound::{Clip, LONGEST_EFFECT};
use crate::app::shell::dialogs::{Dialog, NewPicture};
use crate::content::is_sound_file;
use crate::content::making::{self, Change};
use crate::scene::decode_png;
use crate::store::{self, FileError};

pub(super) fn is_asset(path: &Path) -> bool {
    is_picture(path) || is_sound_file(&path.to_string_lossy())
}

fn is_picture(path: &Path) -> bool {
    store::has_ending(path, "png")
}

impl App {
    /// A new picture asks what it is for, and the files after it wait for the answer.
    pub(super) fn add_files(&mut self, mut files: Vec<PathBuf>, ctx: &egui::Context) {
        while self.dialog.is_none() && !files.is_empty() {
            let path = files.remove(0);
            let added = match &path {
                path if is_picture(path) => self.offer_picture(path, &files, ctx),
                path if is_asset(path) => self.add_sound(path, ctx),
                _ => Err(FileError::new(&path, "it is not a PNG, a WAV or an Ogg file", "export it as one of those")),
            };
            if let Err(error) = added {
                self.notices.error(format!("Not added. {error}"));
            }
        }
    }

    fn offer_picture(&mut self, path: &Path, later: &[PathBuf], ctx: &egui::Context) -> Result<(), FileError> {
        let png = store::read_asset(path)?;
        let picture = decode_png(&png).map_err(|cause| FileError::new(path, cause, ""))?;
        let package = &self.game.package;
        let name = package.name_for_picture(path, &png);
        if !package.has_picture(&name) && package.game.picture_files().contains(&name) {
            package.add_picture(&name, &png)?;
            self.reload_game(ctx);
            self.notices.info(format!("Added pictures/{name}.png, which was missing."));
        } else {
            let asking = NewPicture::new(ctx, name, png, &picture, package, later.to_vec());
            self.dialog = Some(Dialog::NewPicture(asking.into()));
        }
        Ok(())
    }

    pub(super) fn add_picture(&mut self, picture: NewPicture, makes_a_kind: bool, ctx: &egui::Context) {
        let file = format!("pictures/{}.png", picture.name);
        if let Err(error) = self.game.package.add_picture(&picture.name, &picture.png) {
            self.notices.error(format!("Not added. {error}"));
        } else if let Err(cause) = self.use_picture(&picture, makes_a_kind, ctx) {
            self.notices.error(format!("Added {file}, but the game does not use it. {cause}"));
        } else {
            self.notices.info(format!("Added {file}"));
        }
        self.panel_states.forget_thumbnails();
        self.add_files(picture.later, ctx);
    }

    fn use_picture(&mut self, picture: &NewPicture, makes_a_kind: bool, ctx: &egui::Context) -> Result<(), String> {
        if makes_a_kind {
            self.add_kind(&picture.making_kind()?, ctx)
        } else {
            self.change_game(&picture.cutting(), None, ctx)
        }
    }

    /// One that is too long for an effect is offered to the levels as music.
    fn add_sound(&mut self, path: &Path, ctx: &egui::Context) -> Result<(), FileError> {
        let blame = |cause: String| FileError::new(path, cause, "");
        let bytes = store::read_asset(path)?;
        let clip = Clip::decode(&path.to_string_lossy(), &bytes).map_err(blame)?;
        let name = self.game.package.add_sound(path, &bytes)?;
        let is_music = clip.seconds() > LONGEST_EFFECT.as_secs_f64();
        if is_music && !self.game.package.game.tunes().contains(&name.as_str()) {
            let listing = Change::named(format!("Add {name}")).pushing(making::Path::of("music"), name.as_str());
            self.change_game(&listing, None, ctx).map_err(blame)?;
        }
        self.reload_game(ctx);
        self.panel_states.setup.show_sounds();
        self.docks.reveal(self.mode, Panel::Setup);
        let purpose = if is_music { "a setting's or a level's music" } else { "the sound of an event" };
        self.notices.info(format!("Added sounds/{name}. It can now be chosen as {purpose}."));
        Ok(())
    }

    pub(super) fn hear(&mut self, name: &str) {
        let of_its_file = || Clip::decode(name, &self.game.package.sound(name).map_err(|error| error.cause)?);
        match self.sound.tune(name, &self.game.sounds).map_or_else(of_its_file, Ok) {
            Ok(clip) => self.sound.play_once(clip, self.user.preferences()),
            Err(cause) => self.notices.error(format!("sounds/{name}: {cause}")),
        }
    }
}
