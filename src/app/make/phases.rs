//! The phases of a boss, each with the order of its attacks.

use egui::Ui;
use serde_json::json;
use strum::IntoEnumIterator;

use super::form::{Form, clear_button, named, row};
use crate::content::making::{Change, PHASE_FIELDS, Path};
use crate::content::{Assault, Kind, Phase};

pub(super) fn show(ui: &mut Ui, form: &mut Form, list: &Path, kind: &Kind) {
    for (index, phase) in kind.phases.iter().enumerate() {
        let path = list.index(index);
        let name = format!("phase {}", index + 1);
        if row(ui, &name, "", |ui| kind.phases.len() > 1 && clear_button(ui, &name)) {
            form.change(Change::named("Remove a phase").removing(path.clone()));
        }
        for field in PHASE_FIELDS {
            form.field(ui, path.key(field.key), &format!("    {}", field.key.replace('_', " ")), &field);
        }
        ui.push_id(index, |ui| ui.horizontal_wrapped(|ui| attacks(ui, form, &path.key("attacks"), phase, kind)));
    }
    let lowest = kind.phases.iter().min_by_key(|phase| phase.health);
    if let Some(lowest) = lowest.filter(|lowest| lowest.health > 0 && kind.phases.len() < Phase::MOST)
        && row(ui, "", "", |ui| ui.button("➕ New phase").clicked())
    {
        let next = Phase { health: lowest.health / 2, ..lowest.clone() };
        form.change(Change::named("Add a phase").pushing(list.clone(), json!(next)));
    }
}

fn attacks(ui: &mut Ui, form: &mut Form, path: &Path, phase: &Phase, kind: &Kind) {
    ui.label("    attacks");
    for (index, assault) in phase.attacks.iter().enumerate() {
        let button = ui.add_enabled(phase.attacks.len() > 1, egui::Button::new(assault.name()));
        if button.on_hover_text("A click takes it out").clicked() {
            form.change(Change::named("Remove an attack").removing(path.index(index)));
        }
    }
    let menu = ui.menu_button("➕", |ui| {
        for assault in Assault::iter().filter(|&assault| kind.can_make(assault)) {
            if ui.button(assault.name()).clicked() {
                form.change(Change::named("Add an attack").pushing(path.clone(), assault.name()));
            }
        }
    });
    named(menu.response, &format!("Add an attack to {path}"));
}
