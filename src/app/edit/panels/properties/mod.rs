//! The selection's kind, position and pins, and the level's seed.

mod summary;

use egui::{Button, ComboBox, Grid, Ui};
pub use summary::Summary;

use crate::app::common::field::{self, Edited, Number};
use crate::app::common::widgets::command_button;
use crate::app::common::{Command, theme};
use crate::content::sheet::{Entry, Type};
use crate::content::{Moves, Pin, PinKey, Problem};
use crate::editor::{Document, Edit, Editor};
use crate::geom::{Pixel, Speed};
use crate::sim::{Actor, Seed};

const MIXED: &str = "mixed";

pub fn show(ui: &mut Ui, summary: &mut Summary, editor: &mut Editor, commands: &mut Vec<Command>) {
    seed_row(ui, editor, commands);
    ui.separator();
    let document = editor.document();
    let Some(first_row) = document.selection().first() else {
        return theme::hint(ui, "Select entities to see and change their kind, position and pins.");
    };
    let is_single = document.selection().len() == 1;
    let entries = summary.entries(editor);
    let rolled = if is_single { editor.snapshot().actor(first_row).copied() } else { None };
    let mut form = Form { document, entries: &entries, edit: None, ends_run: false };
    ui.horizontal(|ui| {
        ui.strong(if is_single { format!("Line {}", first_row + 1) } else { summary.description.clone() });
        if entries.iter().any(|entry| entry.what.is_rolled(document.game())) {
            command_button(ui, Button::new("Pin rolls"), true, Command::PinRolls, commands);
        }
    });
    // Fields are known by the selection, so that text half typed for one entity never lands in another.
    ui.push_id((first_row, document.selection().len()), |ui| {
        Grid::new("properties").num_columns(2).min_col_width(56.0).show(ui, |ui| {
            form.kind(ui);
            form.position(ui);
            form.pins(ui, rolled);
        });
        if is_single {
            form.row_text(ui, first_row);
        }
    });
    let Form { edit, ends_run, .. } = form;
    for problem in if is_single { problems_of_row(editor, first_row) } else { Vec::new() } {
        ui.colored_label(
            if problem.is_error() { theme::of(ui).error } else { theme::of(ui).warning },
            problem.to_string(),
        );
    }
    if let Some(edit) = edit {
        editor.apply(|_| edit);
    }
    if ends_run {
        editor.end_run();
    }
}

/// Its own, which the level's list may only have counted, and those that the list has for its line besides.
fn problems_of_row(editor: &Editor, row: usize) -> Vec<Problem> {
    let sheet = editor.document().sheet();
    let game = editor.document().game();
    let mut problems = sheet.problems_of(&sheet.rows()[row], game);
    for listed in editor.snapshot().problems.iter().filter(|listed| listed.line == Some(row as u32 + 1)) {
        if listed.count == 1 && problems.iter().all(|own| own.cause != listed.cause) {
            problems.push(listed.clone());
        }
    }
    problems
}

fn seed_row(ui: &mut Ui, editor: &mut Editor, commands: &mut Vec<Command>) {
    ui.horizontal_wrapped(|ui| {
        let label =
            ui.label("Seed").on_hover_text("Decides whatever is not pinned. The canvas, the verdict and F5 use it.");
        // A number field holds only 53 bits, and a seed has 64.
        let shown = editor.snapshot().seed.to_string();
        let edited =
            field::text(ui, "seed", &shown, |text| text.trim().parse().ok(), |field| field.desired_width(130.0));
        edited.response.labelled_by(label.id);
        if let Some(seed) = edited.value {
            editor.set_seed(Seed(seed));
        }
        command_button(ui, Button::new("Reroll"), true, Command::Reroll, commands);
    });
}

/// The value that all share, if they do.
fn common<T: PartialEq>(mut values: impl Iterator<Item = T>) -> Option<T> {
    values.next().filter(|first| values.all(|value| value == *first))
}

struct Form<'a> {
    document: &'a Document,
    entries: &'a [Entry],
    edit: Option<Edit>,
    ends_run: bool,
}

impl Form<'_> {
    /// What each selected entity that takes a pin has for it.
    fn pins_of(&self, key: PinKey) -> impl Iterator<Item = Option<Pin>> {
        let takes_it = move |entry: &&Entry| entry.what.pin_keys(self.document.game()).contains(&key);
        self.entries.iter().filter(takes_it).map(move |entry| entry.pins.get(key))
    }

    /// All the changes of one drag of a field, or one spell of typing in it, are one step.
    fn new_value<T>(&mut self, edited: Edited<T>, label: &egui::Response) -> Option<T> {
        edited.response.labelled_by(label.id);
        self.ends_run |= edited.is_finished;
        edited.value
    }

    fn kind(&mut self, ui: &mut Ui) {
        if !self.entries.iter().any(|entry| matches!(entry.what, Type::Kind(_))) {
            return;
        }
        let game = self.document.game();
        let shared = common(self.entries.iter().map(|entry| entry.what));
        let label = ui.label("Kind");
        let chooser = ComboBox::from_id_salt("kind")
            .selected_text(shared.map_or(MIXED, |what| what.name(game)))
            .show_ui(ui, |ui| {
                for (id, kind) in game.kinds() {
                    if ui.selectable_label(shared == Some(Type::Kind(id)), &kind.name).clicked() {
                        self.edit = Some(self.document.set_kind(id));
                    }
                }
            });
        chooser.response.labelled_by(label.id);
        ui.end_row();
    }

    /// For several entities this is the top left of them all, and a change moves them together.
    fn position(&mut self, ui: &mut Ui) {
        let places = self.entries.iter().map(|entry| entry.at);
        let Some(corner) = places.reduce(|a, b| Pixel::new(a.x.min(b.x), a.y.min(b.y))) else { return };
        let mut moved = corner;
        ui.label("Position");
        ui.horizontal(|ui| {
            for (name, value) in [("x", &mut moved.x), ("y", &mut moved.y)] {
                let label = ui.weak(name);
                let edited = Number::new(*value, -Pixel::LIMIT..=Pixel::LIMIT).speed(1.0).show(ui, name);
                *value = self.new_value(edited, &label).unwrap_or(*value);
            }
        });
        ui.end_row();
        if moved != corner {
            self.edit = Some(self.document.move_by(moved - corner).in_run("position"));
        }
    }

    fn pins(&mut self, ui: &mut Ui, rolled: Option<Actor>) {
        for key in PinKey::ALL {
            match key {
                _ if self.pins_of(key).next().is_none() => {}
                PinKey::Moves => self.choice(
                    ui,
                    "Moves",
                    &Moves::ALL.map(Pin::Moves),
                    rolled.map(|actor| Moves(actor.heading).name()),
                ),
                PinKey::Speed => self.speed(ui, rolled.map(|actor| actor.speed)),
                PinKey::Faces => self.faces(ui, rolled),
                PinKey::Name => self.link(ui, "Name", key),
                PinKey::To => self.link(ui, "Leads to", key),
                PinKey::Dx => self.path(ui, "Path dx", Pin::Dx),
                PinKey::Dy => self.path(ui, "Path dy", Pin::Dy),
            }
        }
    }

    fn faces(&mut self, ui: &mut Ui, rolled: Option<Actor>) {
        let game = self.document.game();
        let takers = self.entries.iter().filter(|entry| entry.what.pin_keys(game).contains(&PinKey::Faces));
        let Some(facings) = takers.map(|entry| entry.what.facings(game)).min_by_key(|facings| facings.len()) else {
            return;
        };
        let pins: Vec<Pin> = facings.iter().copied().map(Pin::Faces).collect();
        self.choice(ui, "Faces", &pins, rolled.map(|actor| actor.facing.name()));
    }

    /// No text takes the cell out.
    fn link(&mut self, ui: &mut Ui, name: &str, key: PinKey) {
        let shared = common(self.pins_of(key));
        let shown = shared.flatten().map(Pin::value).unwrap_or_default();
        let hint = if shared.is_some() { "none" } else { MIXED };
        let parse = |text: &str| match text.trim() {
            "" => Some(None),
            text => key.with_value(text, None, &[]).map(Some),
        };
        let label = ui.label(name).on_hover_text(format!("Write {}.", key.allowed_values(&[])));
        let edited = field::text(ui, name, &shown, parse, |field| field.hint_text(hint).desired_width(150.0));
        if let Some(pin) = self.new_value(edited, &label) {
            self.edit = Some(self.document.set_pin(key, pin));
        }
        ui.end_row();
    }

    fn path(&mut self, ui: &mut Ui, name: &str, pin: fn(i16) -> Pin) {
        let key = pin(0).key();
        let pixels =
            if let Some(Some(Pin::Dx(pixels) | Pin::Dy(pixels))) = self.pins_of(key).next() { pixels } else { 0 };
        let label = ui.label(name);
        let suffix = if common(self.pins_of(key)).is_some() { " px" } else { " px, mixed" };
        let edited = Number::new(pixels, -30_000..=30_000).speed(1.0).suffix(suffix).show(ui, name);
        if let Some(pixels) = self.new_value(edited, &label) {
            self.edit = Some(self.document.set_pin(key, (pixels != 0).then(|| pin(pixels))).in_run(key.name()));
        }
        ui.end_row();
    }

    fn choice(&mut self, ui: &mut Ui, name: &str, pins: &[Pin], rolled: Option<&str>) {
        let key = pins[0].key();
        let shared = common(self.pins_of(key));
        let unpinned = if self.entries.iter().any(|entry| entry.what.is_rolled(self.document.game())) {
            "rolled"
        } else {
            "usual"
        };
        let text = match (shared, rolled) {
            (None, _) => MIXED.into(),
            (Some(Some(pin)), _) => pin.value(),
            (Some(None), Some(rolled)) => format!("{unpinned}: {rolled}"),
            (Some(None), None) => unpinned.into(),
        };
        let label = ui.label(name);
        let chooser = ComboBox::from_id_salt(name).selected_text(text).show_ui(ui, |ui| {
            for pin in [None].into_iter().chain(pins.iter().copied().map(Some)) {
                if ui.selectable_label(shared == Some(pin), pin.map_or(unpinned.into(), Pin::value)).clicked() {
                    self.edit = Some(self.document.set_pin(key, pin));
                }
            }
        });
        chooser.response.labelled_by(label.id);
        ui.end_row();
    }

    fn speed(&mut self, ui: &mut Ui, rolled: Option<Speed>) {
        let pinned = self.entries.iter().find_map(|entry| entry.pins.speed);
        let is_mixed = common(self.pins_of(PinKey::Speed)).is_none();
        let mut is_pinned = pinned.is_some();
        let speed = pinned.or(rolled).map_or(0.5, f64::from);
        let label = ui.label("Speed");
        ui.horizontal(|ui| {
            let edited = Number::new(speed, 0.001..=10.0).speed(0.01).decimals(3).show(ui, "speed");
            let new_speed = self.new_value(edited, &label);
            let is_toggled = ui
                .add(
                    egui::Checkbox::new(&mut is_pinned, if is_mixed { MIXED } else { "pinned" })
                        .indeterminate(is_mixed),
                )
                .changed();
            let pin = Pin::Speed(Speed::nearest(new_speed.unwrap_or(speed)));
            if new_speed.is_some() {
                self.edit = Some(self.document.set_pin(PinKey::Speed, Some(pin)).in_run("speed"));
            } else if is_toggled {
                self.edit = Some(self.document.set_pin(PinKey::Speed, is_pinned.then_some(pin)));
            }
        });
        ui.end_row();
    }

    /// The row as the file has it, which is the way to mend one that cannot be read.
    fn row_text(&mut self, ui: &mut Ui, row: usize) {
        const LONGEST: usize = 2000;
        let text = self.document.sheet().text_of(&self.document.sheet().rows()[row]);
        if text.len() > LONGEST {
            return theme::hint(ui, "This row is too long to show. It can be deleted.");
        }
        let label = ui.weak("Row in the file");
        let edited = field::text(
            ui,
            "row",
            &text,
            |typed| Some(typed.to_owned()),
            |field| field.font(egui::TextStyle::Monospace).char_limit(LONGEST).desired_width(f32::INFINITY),
        );
        if let Some(typed) = self.new_value(edited, &label) {
            self.edit = Some(self.document.retype_row(row, &typed));
        }
    }
}
