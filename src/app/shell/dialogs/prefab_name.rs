//! Asks what to call a new prefab.

use egui::{TextEdit, Ui};

use super::{Decision, Dialog, Outcome, Reply, confirm_or_cancel};
use crate::app::common::widgets::keep_focus;
use crate::app::common::{Command, theme};
use crate::store::Prefabs;

pub struct PrefabName {
    prefabs: Prefabs,
    typed: String,
    /// To the name that was last entered.
    objection: Option<String>,
}

impl PrefabName {
    pub fn new(prefabs: Prefabs) -> Self {
        Self { prefabs, typed: String::new(), objection: None }
    }

    pub(super) fn show(mut self, ui: &mut Ui) -> Outcome {
        ui.set_width(340.0);
        let heading = ui.heading("Name the prefab");
        let field = TextEdit::singleline(&mut self.typed).hint_text("such as Hill").desired_width(f32::INFINITY);
        let field = ui.add(field).labelled_by(heading.id);
        keep_focus(&field);
        if field.changed() {
            self.objection = None;
        }
        if let Some(objection) = &self.objection {
            ui.colored_label(theme::of(ui).error, objection);
        }
        ui.add_space(8.0);
        match confirm_or_cancel(ui, "Keep", true) {
            Some(Reply::Cancelled) => return Outcome::Closed,
            Some(Reply::Confirmed) => {
                let name = self.typed.trim();
                self.objection = self.prefabs.objection_to(name);
                if self.objection.is_none() {
                    return Outcome::Decided(Decision::Command(Command::KeepPrefab(name.into())));
                }
            }
            None => {}
        }
        Outcome::Open(Dialog::PrefabName(self))
    }
}
