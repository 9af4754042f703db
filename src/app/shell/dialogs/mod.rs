//! Modal dialogs. At most one is open, and Escape always takes the choice that loses nothing.

mod command_palette;
mod game_name;
mod import;
mod new_game;
mod new_picture;
mod own_copy;
mod prefab_name;
mod question;
mod share;
mod shortcuts;

use std::path::PathBuf;

use command_palette::CommandPalette;
use egui::{Frame, Id, Key, Modal, Ui};
pub use import::{ImportMap, Importing};
pub use new_game::NewGame;
pub use new_picture::NewPicture;
pub use own_copy::{AfterCopy, OwnCopy};
pub use prefab_name::PrefabName;
pub use share::{EditedLevel, Links, Share};

use super::files::{Chooser, Choosing, Purpose};
use super::loss::Pending;
use crate::app::common::user::User;
use crate::app::common::{Command, theme};
use crate::store::maps::Plan;
use crate::store::{Link, Origin, Recovered, RecoveredGame};

pub enum Dialog {
    /// A command would lose something.
    Loss(Pending),
    /// Saving would overwrite another program's change. It has what to do after a save.
    Conflict(Option<Pending>),
    NewGame(NewGame),
    ImportMap(Box<ImportMap>),
    Importing(Importing),
    OwnCopy(OwnCopy),
    NewPicture(Box<NewPicture>),
    /// A file exists under a name that the system's dialog did not ask about.
    Replace(Purpose, PathBuf),
    /// Offers the first; the others follow.
    Recover(Vec<Recovered>),
    RecoverGame(RecoveredGame),
    Chooser(Chooser),
    CommandPalette(CommandPalette),
    PrefabName(PrefabName),
    Share(Box<Share>),
    Shortcuts,
}

/// What the user has asked for in a dialog.
pub enum Decision {
    /// Give up what the command would lose.
    GoOn(Pending),
    /// Save what the command would lose, and then go on.
    SaveGame(Pending),
    SaveRecording(Pending),
    SaveLevel(Pending),
    MakeOwnCopy {
        title: String,
        folder: PathBuf,
        after: AfterCopy,
    },
    AddPicture {
        picture: Box<NewPicture>,
        makes_a_kind: bool,
    },
    /// `None` if the changes are not wanted now.
    RecoverGame(Option<RecoveredGame>),
    /// It has been written.
    OpenImported(Box<Plan>),
    ChooseFile(Purpose),
    UseFile(Purpose, PathBuf),
    Recover(Recovered),
    CopyLink {
        link: Link,
        address: String,
    },
    Command(Command),
}

/// What the dialogs need to know.
pub struct Facts<'a> {
    /// Of the level in the editor.
    pub origin: &'a Origin,
    pub game_title: &'a str,
    pub is_bundle: bool,
    pub is_exporting: bool,
    pub user: &'a User,
    pub is_available: &'a dyn Fn(&Command) -> bool,
}

pub enum Outcome {
    Open(Dialog),
    Closed,
    Decided(Decision),
}

impl Dialog {
    pub fn show(self, ctx: &egui::Context, facts: &Facts) -> Outcome {
        let loss = if let Self::Loss(pending) = &self { Some(pending.loss as u8) } else { None };
        let id = Id::unique(("dialog", std::mem::discriminant(&self), loss));
        let mut modal = Modal::new(id).frame(Frame::popup(&ctx.global_style()).inner_margin(16));
        if matches!(self, Self::CommandPalette(_)) {
            modal = modal.area(Modal::default_area(id).anchor(egui::Align2::CENTER_TOP, [0.0, 70.0]));
        }
        let response = modal.show(ctx, |ui| self.contents(ui, facts));
        let is_dismissed = response.should_close();
        match response.inner {
            Outcome::Open(dialog) if is_dismissed => dialog.dismissed(),
            outcome => outcome,
        }
    }

    /// What Escape does, or a click outside.
    fn dismissed(self) -> Outcome {
        match self {
            // The files would still be written, and nobody told.
            Self::Importing(Importing::Writing(_)) => Outcome::Open(self),
            Self::RecoverGame(_) => Outcome::Decided(Decision::RecoverGame(None)),
            Self::NewPicture(asking) => asking.skipped(),
            _ => Outcome::Closed,
        }
    }

    fn contents(self, ui: &mut Ui, facts: &Facts) -> Outcome {
        match self {
            Self::Loss(pending) => question::about_loss(ui, pending, facts),
            Self::Conflict(then) => question::about_conflict(ui, then, facts),
            Self::NewGame(choosing) => choosing.show(ui),
            Self::ImportMap(asking) => asking.show(ui),
            Self::Importing(work) => work.show(ui),
            Self::OwnCopy(naming) => naming.show(ui, facts),
            Self::NewPicture(asking) => asking.show(ui),
            Self::RecoverGame(work) => question::about_recovering_game(ui, work, facts),
            Self::Replace(purpose, path) => question::about_replacing(ui, purpose, path),
            Self::Recover(orphans) => question::about_recovery(ui, orphans),
            Self::Chooser(mut chooser) => match chooser.show(ui) {
                Choosing::GoesOn => Outcome::Open(Self::Chooser(chooser)),
                Choosing::Chosen(path) => Outcome::Decided(Decision::UseFile(chooser.purpose, path)),
                Choosing::Cancelled => Outcome::Closed,
            },
            Self::CommandPalette(mut palette) => match palette.show(ui, facts.is_available) {
                Some(command) => Outcome::Decided(Decision::Command(command)),
                None => Outcome::Open(Self::CommandPalette(palette)),
            },
            Self::PrefabName(naming) => naming.show(ui),
            Self::Share(sharing) => sharing.show(ui),
            Self::Shortcuts => {
                let is_closed = shortcuts::show(ui, facts.user.keymap(), facts.user.words());
                if is_closed { Outcome::Closed } else { Outcome::Open(Self::Shortcuts) }
            }
        }
    }
}

enum Reply {
    Confirmed,
    Cancelled,
}

/// A dialog's main button, which Enter presses too, and Cancel.
fn confirm_or_cancel(ui: &mut Ui, label: &str, can_confirm: bool) -> Option<Reply> {
    let buttons = ui.horizontal(|ui| {
        let main = ui.add_enabled_ui(can_confirm, |ui| theme::main_button(ui, label)).inner;
        [main.clicked(), ui.button("Cancel").clicked()]
    });
    let [is_clicked, is_cancelled] = buttons.inner;
    if is_cancelled {
        return Some(Reply::Cancelled);
    }
    let is_entered = ui.input(|input| input.key_pressed(Key::Enter));
    (can_confirm && (is_clicked || is_entered)).then_some(Reply::Confirmed)
}
