//! The switches for what Play from Here grants.

use egui::containers::menu::{MenuConfig, SubMenuButton};
use egui::{PopupCloseBehavior, Ui};

use crate::app::edit::workbench::{Grants, Workbench};

pub fn menu(ui: &mut Ui, bench: &mut Workbench) {
    if Grants::offered(bench.game()).next().is_some() {
        let stays_open = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        SubMenuButton::new("Holding").config(stays_open).ui(ui, |ui| switches(ui, bench));
    }
}

pub fn section(ui: &mut Ui, bench: &mut Workbench) {
    if Grants::offered(bench.game()).next().is_some() {
        ui.separator();
        ui.strong("Play from Here, holding");
        ui.horizontal_wrapped(|ui| switches(ui, bench));
    }
}

fn switches(ui: &mut Ui, bench: &mut Workbench) {
    let game = bench.game().clone();
    for (_, kind) in Grants::offered(&game) {
        if ui.checkbox(&mut bench.grants.has(kind), &kind.name).changed() {
            bench.grants.toggle(kind);
        }
    }
}
