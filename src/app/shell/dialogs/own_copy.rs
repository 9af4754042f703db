//! Asks what to call the maker's own copy of the open game.

use std::path::PathBuf;

use egui::{Key, Ui};

use super::game_name::GameName;
use super::{Decision, Dialog, Facts, Outcome};
use crate::app::common::command::Making;
use crate::app::common::theme;
use crate::app::shell::files::Purpose;
use crate::app::shell::loss::Pending;

/// What the copy is being made for.
pub enum AfterCopy {
    Nothing,
    /// To save changes to a built-in game, with any command that waits for that.
    GoOn(Option<Pending>),
    /// Likewise for a built-in level.
    SaveLevel(Option<Pending>),
    Make(Making),
}

pub struct OwnCopy {
    name: GameName,
    after: AfterCopy,
}

impl OwnCopy {
    pub fn new(title: &str, parent: PathBuf, after: AfterCopy) -> Self {
        let title: String = format!("My {title}").chars().take(36).collect();
        Self { name: GameName::new(title, parent), after }
    }

    pub(super) fn show(mut self, ui: &mut Ui, facts: &Facts) -> Outcome {
        ui.set_width(430.0);
        ui.heading("Make your own copy?");
        ui.add_space(4.0);
        ui.label(self.reason(facts));
        ui.add_space(8.0);
        let named = self.name.show(ui);
        ui.add_space(8.0);
        let is_for_a_level = matches!(self.after, AfterCopy::SaveLevel(_));
        let buttons = ui.horizontal(|ui| {
            let make = ui.add_enabled_ui(named.is_some(), |ui| theme::main_button(ui, "Make My Own Copy")).inner;
            [make.clicked(), is_for_a_level && ui.button("Save as a File…").clicked(), ui.button("Cancel").clicked()]
        });
        let [is_made, is_a_file, is_cancelled] = buttons.inner;
        let is_entered = !ui.is_sizing_pass() && ui.input(|input| input.key_pressed(Key::Enter));
        match (named, self.after) {
            _ if is_cancelled => Outcome::Closed,
            (_, AfterCopy::SaveLevel(then)) if is_a_file => {
                Outcome::Decided(Decision::ChooseFile(Purpose::SaveLevel(then)))
            }
            (Some((title, folder)), after) if is_made || is_entered => {
                Outcome::Decided(Decision::MakeOwnCopy { title, folder, after })
            }
            (_, after) => Outcome::Open(Dialog::OwnCopy(Self { name: self.name, after })),
        }
    }

    fn reason(&self, facts: &Facts) -> String {
        let game = facts.game_title;
        let [whole, part] = if facts.is_bundle { ["a bundle", "bundled with"] } else { ["built in", "built into"] };
        match self.after {
            AfterCopy::Nothing => {
                format!("The copy has all of {game}, and all of it can be changed. The original stays as it is.")
            }
            AfterCopy::GoOn(_) | AfterCopy::Make(_) => {
                format!("{game} is {whole}, so the change is made in a copy of your own.")
            }
            AfterCopy::SaveLevel(_) => format!(
                "{} is {part} {game}. In your own copy of the game, it plays as you have edited it. \
                 A file by itself leaves the game as it is.",
                facts.origin.file_name()
            ),
        }
    }
}
