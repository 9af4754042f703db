//! Asks which template a new game starts from, and what it is called.

use std::path::PathBuf;

use egui::Ui;

use super::game_name::GameName;
use super::{Decision, Dialog, Outcome, Reply, confirm_or_cancel};
use crate::app::common::Command;
use crate::app::common::thumbnail::Thumbnail;
use crate::store::Package;

pub struct NewGame {
    templates: Vec<(Package, Thumbnail)>,
    chosen: usize,
    name: GameName,
}

impl NewGame {
    pub fn new(parent: PathBuf) -> Self {
        let with_picture = |template: Package| {
            let picture = Thumbnail::of_first_screen(template.clone(), template.campaign("".as_ref()).remove(0));
            (template, picture)
        };
        let templates = Package::templates().map(with_picture).collect();
        Self { templates, chosen: 0, name: GameName::new("My Game".into(), parent) }
    }

    pub(super) fn show(mut self, ui: &mut Ui) -> Outcome {
        const COLUMNS: usize = 3;
        let room = ui.ctx().content_rect().size();
        ui.set_width((room.x - 60.0).min(room.y * 1.05).clamp(150.0, 760.0));
        ui.heading("New game");
        ui.add_space(4.0);
        let width = (ui.available_width() - ui.spacing().item_spacing.x * (COLUMNS - 1) as f32) / COLUMNS as f32 - 1.0;
        ui.horizontal_wrapped(|ui| {
            for (index, (template, picture)) in self.templates.iter_mut().enumerate() {
                if picture.card(ui, [width, width * 0.6], &template.game.title, index == self.chosen).clicked() {
                    self.chosen = index;
                    self.name.focus();
                }
            }
        });
        let (template, _) = &self.templates[self.chosen];
        ui.label(format!("{}: {}.", template.game.title, template.about().unwrap_or_default()));
        ui.add_space(8.0);
        let named = self.name.show(ui);
        ui.add_space(8.0);
        let reply = confirm_or_cancel(ui, "Make the Game", named.is_some());
        match (reply, named) {
            (Some(Reply::Cancelled), _) => Outcome::Closed,
            (Some(Reply::Confirmed), Some((title, folder))) => {
                Outcome::Decided(Decision::Command(Command::StartGame {
                    template: template.game.name.clone(),
                    title,
                    folder,
                }))
            }
            _ => Outcome::Open(Dialog::NewGame(self)),
        }
    }
}
