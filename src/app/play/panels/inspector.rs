//! The values of the selected entity and of the run, which can be poked while it is paused.

use egui::{ComboBox, Grid, Response, Ui};

use crate::app::common::command::Keep;
use crate::app::common::field::Number;
use crate::app::common::{Command, theme};
use crate::content::{Kind, PinKey};
use crate::scene::Moment;
use crate::session::Session;
use crate::sim::{EntityId, Poke, Quantity, Unit, Who};

const LONGEST_TIMER: f64 = 36_000.0;

pub fn show(ui: &mut Ui, play: &mut Session, commands: &mut Vec<Command>) {
    let moment = play.moment();
    let start = play.timeline().start();
    let selected = play.debugger.selected;
    let entity = selected.and_then(|id| moment.world.entity(id));
    match (selected, entity) {
        (_, Some(entity)) => {
            ui.horizontal_wrapped(|ui| {
                ui.strong(start.name_of(entity.who()));
                ui.weak(if play.is_paused() {
                    "Edits change this run, not the level."
                } else {
                    "Pause (F9) to change these."
                });
            });
        }
        (Some(id), None) => {
            let name =
                start.level.entities.get(id.0 as usize).map(|placed| start.name_of(Who { id, kind: placed.kind }));
            let name = name.as_deref().unwrap_or("It");
            theme::hint(ui, format!("{name} is gone on this tick. Step back (Shift+F10) to see it."));
        }
        (None, None) => {
            theme::hint(
                ui,
                "Click an entity, in the game or in a list, to see its values and change them while paused.",
            );
        }
    }
    let mut form = Form { moment, id: None, kind: moment.game.player(), marks_changes: play.is_paused(), poke: None };
    ui.add_enabled_ui(play.is_paused(), |ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        Grid::new("values").num_columns(3).show(ui, |ui| {
            if let Some(entity) = entity {
                form.id = Some(entity.id());
                form.kind = &moment.game[entity.kind()];
                form.entity(ui, entity.id().line_in(&start.level).is_some(), commands);
            }
            form.id = None;
            form.run(ui);
        });
    });
    if let Some(poke) = form.poke {
        play.poke(poke);
    }
}

struct Form<'a> {
    moment: Moment<'a>,
    /// `None` for the run's own values.
    id: Option<EntityId>,
    kind: &'a Kind,
    marks_changes: bool,
    poke: Option<Poke>,
}

impl Form<'_> {
    fn entity(&mut self, ui: &mut Ui, has_row: bool, commands: &mut Vec<Command>) {
        for quantity in Quantity::of_kind(self.kind, self.moment.game) {
            match quantity {
                Quantity::Y | Quantity::Speed => continue,
                Quantity::X => self.row(ui, "Position", &[Quantity::X, Quantity::Y]),
                _ => self.row(ui, quantity.name(self.moment.game), &[quantity]),
            }
            let keep = match quantity {
                Quantity::X => Some(Keep::Position),
                Quantity::Direction => Some(Keep::Direction),
                Quantity::TopSpeed => self.kind.pin_keys().contains(PinKey::Speed).then_some(Keep::Speed),
                _ => None,
            };
            if let Some((id, keep)) = self.id.zip(keep)
                && has_row
                && ui.button("Keep in level").on_hover_text("Writes this value into the level in the editor.").clicked()
            {
                commands.push(Command::KeepInLevel(id, keep));
            }
            ui.end_row();
        }
    }

    fn run(&mut self, ui: &mut Ui) {
        let quantities = Quantity::carried(self.moment.game);
        if !quantities.is_empty() {
            ui.strong("The run");
            ui.end_row();
        }
        for quantity in quantities {
            self.row(ui, quantity.name(self.moment.game), &[quantity]);
            ui.end_row();
        }
    }

    fn row(&mut self, ui: &mut Ui, name: &str, quantities: &[Quantity]) {
        let has_changed = self.marks_changes && quantities.iter().any(|&quantity| self.has_changed(quantity));
        let mut label = ui.label(theme::marked(ui, name, has_changed));
        if let Some(help) = quantities[0].help() {
            label = label.on_hover_text(help);
        }
        ui.horizontal(|ui| {
            for &quantity in quantities {
                self.field(ui, quantity, &label);
            }
        });
    }

    /// A timer that has only gone down by its tick has not.
    fn has_changed(&self, quantity: Quantity) -> bool {
        let Moment { world, previous, game, .. } = self.moment;
        let [before, now] = [previous, world].map(|world| quantity.read(self.id, world, game));
        let is_timer = matches!(quantity.unit(self.kind), Unit::Timer);
        before != now && !(is_timer && before.map(|ticks| ticks - 1.0) == now)
    }

    fn field(&mut self, ui: &mut Ui, quantity: Quantity, label: &Response) {
        let Moment { world, game, .. } = self.moment;
        let unit = quantity.unit_in(self.id, self.kind, world, game);
        let value = quantity.read(self.id, world, game);
        let Some(value) = value.filter(|&value| quantity.poke(value, self.id, world, game).is_some()) else {
            ui.label(unit.text(value));
            return;
        };
        let subject = (self.id, quantity.name(game));
        let mut number = |number: Number<f64>| {
            let edited = number.show(ui, subject);
            edited.response.labelled_by(label.id);
            edited.value
        };
        let new_value = match &unit {
            &Unit::Decimal(least, most, suffix) => {
                let is_position = matches!(quantity, Quantity::X | Quantity::Y);
                number(
                    Number::new(value, least..=most)
                        .decimals(3)
                        .speed(if is_position { 1.0 } else { 0.01 })
                        .suffix(suffix),
                )
            }
            &Unit::Whole(least, most, suffix) => number(Number::new(value, least..=most).suffix(suffix)),
            Unit::Timer => number(Number::new(value, 0.0..=LONGEST_TIMER).unit("ticks")),
            Unit::Flag => {
                let mut is_set = value != 0.0;
                ui.checkbox(&mut is_set, "").labelled_by(label.id).changed().then_some(is_set.into())
            }
            Unit::Choice(names) => {
                let mut index = value as usize;
                let choice =
                    ComboBox::from_id_salt(subject)
                        .width(80.0)
                        .show_index(ui, &mut index, names.len(), |index| names[index]);
                choice.changed().then_some(index as f64)
            }
        };
        self.poke = self.poke.or(new_value.and_then(|value| quantity.poke(value, self.id, world, game)));
    }
}
