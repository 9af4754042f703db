//! Shows any field of `game.toml` by its shape, with its unit, its range and its line of help.

use std::rc::Rc;

use egui::{Align, Button, ComboBox, Key, Label, Layout, Response, RichText, Ui, vec2};
use serde_json::{Value, json};

use super::{Shelf, gallery};
use crate::app::common::command::Making;
use crate::app::common::field::{self, Number};
use crate::app::common::open_game::OpenGame;
use crate::app::common::{Command, theme};
use crate::content::making::{Change, Field, Path, Shape};
use crate::content::{Game, USUAL_MUSIC};

const LABEL_WIDTH: f32 = 122.0;
const VALUE_WIDTH: f32 = 230.0;
const SENTENCE_WIDTH: f32 = 360.0;
/// With less room than this beside a value, its help is a tip.
const NARROWEST_HELP: f32 = 150.0;
const LONGEST_TEXT: usize = 1000;

pub(super) struct Form<'a> {
    pub open: &'a OpenGame,
    pub game: &'a Game,
    pub shelf: &'a mut Shelf,
    pub commands: &'a mut Vec<Command>,
    values: Rc<Value>,
}

impl<'a> Form<'a> {
    pub fn new(open: &'a OpenGame, shelf: &'a mut Shelf, commands: &'a mut Vec<Command>) -> Self {
        Self { open, game: &open.package.game, values: shelf.values(&open.package), shelf, commands }
    }

    pub fn make(&mut self, making: Making) {
        self.commands.push(Command::Make(making));
    }

    pub fn change(&mut self, change: Change) {
        self.make(Making::Change(change));
    }

    pub fn value_at(&self, path: &Path) -> Value {
        path.in_values(&self.values).clone()
    }

    pub fn fields(&mut self, ui: &mut Ui, table: &Path, fields: &[Field]) {
        for field in fields {
            self.field(ui, table.then(field.key), &field.key.replace(['_', '.'], " "), field);
        }
    }

    pub fn field(&mut self, ui: &mut Ui, path: Path, name: &str, field: &Field) {
        let value = self.value_at(&path);
        let edited = ui.push_id(&path, |ui| row(ui, name, &help_of(field), |ui| self.value(ui, &path, &value, field)));
        if let Some(new) = edited.inner.filter(|new| *new != value) {
            self.change(Change::of_field(path, new));
        }
    }

    /// Gives the new value, which is `Null` if the field is to go.
    fn value(&mut self, ui: &mut Ui, path: &Path, value: &Value, field: &Field) -> Option<Value> {
        let label = path.to_string();
        let text = value.as_str();
        let edited = match field.shape {
            Shape::Flag => return flag(ui, &label, value),
            Shape::Whole { .. } | Shape::Decimal { .. } | Shape::Size { .. } if value.is_null() => {
                named(ui.button("Set"), &format!("Set {label}")).clicked().then(|| self.first_number(field))
            }
            Shape::Whole { least, most, unit } => {
                let shown = Number::new(value.as_f64().unwrap_or(0.0), least.into()..=most.into());
                return number(ui, &label, shown.unit(unit)).map(Value::from);
            }
            Shape::Decimal { most, unit } => {
                let now = value.as_f64().unwrap_or(0.0);
                let shown = Number::new(now, Shape::SLOWEST..=most).decimals(3).speed((now / 200.0).max(0.001));
                number(ui, &label, shown.unit(unit)).map(Value::from)
            }
            Shape::Size { least } => pair(ui, &label, value, ["width", "height"], least, Shape::LARGEST_SIDE),
            Shape::Place { furthest } => return pair(ui, &label, value, ["x", "y"], -furthest, furthest),
            Shape::Word(words) => choice(ui, &label, text, "", words.iter().copied()),
            Shape::Text if field.key.is_empty() => sentence(ui, &label, text.unwrap_or(""), "").map(Value::from),
            Shape::Text => line(ui, &label, text.unwrap_or(""), "").map(Value::from),
            Shape::Lines => lines(ui, &label, value),
            Shape::Picture => self.picture(ui, &label, text).map(Value::from),
            Shape::Faced => self.faced(ui, &label, value),
            Shape::Kind(part) => {
                let kinds = self.game.kinds().filter(|(_, kind)| kind.has(part));
                choice(ui, &label, text, "none", kinds.map(|(_, kind)| kind.name.as_str()))
            }
            Shape::Setting => choice(ui, &label, text, "none", self.game.settings.iter().map(|own| own.name.as_str())),
            Shape::Music => self.sound(ui, &label, text, "that of its name, or none", &USUAL_MUSIC),
            Shape::Sound => self.sound(ui, &label, text, "the usual", &[]),
            Shape::Key => {
                choice(ui, &label, text, "none", Key::ALL.iter().filter(|key| is_for_games(**key)).map(key_name))
            }
            // These need a kind, and more room than a row.
            Shape::Poses | Shape::Phases => None,
        };
        let is_cleared = field.is_optional && !value.is_null() && clear_button(ui, &label);
        if is_cleared { Some(Value::Null) } else { edited }
    }

    /// What an optional number is when it is first set.
    fn first_number(&self, field: &Field) -> Value {
        let view = self.game.view_size();
        let player = self.game.player();
        match field.shape {
            Shape::Size { least: 1 } => {
                json!([player.size.height * 2, player.size.height * 2].map(|side| side.min(Shape::LARGEST_SIDE)))
            }
            Shape::Size { .. } => json!(view),
            Shape::Decimal { .. } => json!(player.player.map_or(1.0, |own| f64::from(own.speed) * 4.0)),
            _ => json!(100),
        }
    }

    fn picture(&mut self, ui: &mut Ui, label: &str, name: Option<&str>) -> Option<String> {
        let picked = gallery::chooser(ui, label, name, self.open, self.shelf);
        if let Some(name) = name {
            ui.scope(|ui| {
                ui.set_max_width(110.0);
                ui.add(Label::new(name).truncate());
            });
        }
        picked
    }

    fn faced(&mut self, ui: &mut Ui, label: &str, value: &Value) -> Option<Value> {
        if !value.is_object() {
            let picked = self.picture(ui, label, value.as_str()).map(Value::from);
            let is_split =
                !value.is_null() && ui.small_button("By facing").on_hover_text("A picture for each way").clicked();
            return if is_split { Some(json!({ "left": value, "right": value })) } else { picked };
        }
        let mut edited = None;
        let ways = if self.game.has_four_facings() { &["left", "right", "up", "down"][..] } else { &["left", "right"] };
        for &way in ways {
            let name = value[way].as_str().or(value["right"].as_str());
            let chooser =
                ui.push_id(way, |ui| gallery::chooser(ui, &format!("{label}.{way}"), name, self.open, self.shelf));
            if let Some(picked) = chooser.inner {
                edited.get_or_insert_with(|| value.clone())[way] = picked.into();
            }
        }
        if ui.small_button("One").on_hover_text("One picture, mirrored for the left").clicked() {
            return Some(value["right"].clone());
        }
        edited
    }

    fn sound(&mut self, ui: &mut Ui, label: &str, name: Option<&str>, unset: &str, usual: &[&str]) -> Option<Value> {
        let own = self.shelf.sounds(&self.open.package).iter().map(String::as_str);
        let chosen = choice(ui, label, name, unset, own.chain(usual.iter().copied()));
        if let Some(name) = name {
            self.hear_button(ui, name);
        }
        chosen
    }

    pub fn hear_button(&mut self, ui: &mut Ui, name: &str) {
        if named(ui.small_button("▶"), &format!("Hear {name}")).clicked() {
            self.commands.push(Command::Hear(name.into()));
        }
    }
}

/// A name, what `add_value` shows, and the help.
pub(super) fn row<T>(ui: &mut Ui, name: &str, help: &str, add_value: impl FnOnce(&mut Ui) -> T) -> T {
    let has_room = ui.available_width() >= LABEL_WIDTH + VALUE_WIDTH + NARROWEST_HELP;
    let cell = |width: f32| vec2(width, ui.spacing().interact_size.y);
    let [label_cell, value_cell] = [LABEL_WIDTH, VALUE_WIDTH].map(cell);
    let along = Layout::left_to_right(Align::Center);
    let shown = ui.horizontal(|ui| {
        ui.allocate_ui_with_layout(label_cell, along, |ui| {
            ui.set_width(LABEL_WIDTH);
            let label = ui.add(Label::new(name).truncate());
            if !has_room {
                label.on_hover_text(help);
            }
        });
        let value = ui.allocate_ui_with_layout(value_cell, along, |ui| {
            ui.set_min_width(if has_room { VALUE_WIDTH } else { 0.0 });
            add_value(ui)
        });
        if has_room {
            ui.add(Label::new(RichText::new(help).weak().size(12.0)).wrap());
        }
        value.inner
    });
    shown.inner
}

fn help_of(field: &Field) -> String {
    let help = plain(field.help);
    match field.shape {
        Shape::Whole { least, most, .. } => format!("{help}. From {least} to {most}"),
        Shape::Decimal { most, .. } => format!("{help}. Up to {most}"),
        _ => help,
    }
}

/// Without the marks that the manual has round a name.
pub(super) fn plain(help: &str) -> String {
    help.replace('`', "")
}

/// Gives a widget the name that a screen reader knows it by.
pub(super) fn named(response: Response, name: &str) -> Response {
    response.ctx.accesskit_node_builder(response.id, |node| node.set_label(name));
    response
}

pub(super) fn clear_button(ui: &mut Ui, what: &str) -> bool {
    let button = ui.add(Button::new(RichText::new("✖").color(theme::of(ui).weak)).small().frame(false));
    named(button, &format!("Remove {what}")).on_hover_text("Remove").clicked()
}

/// `false` is left out of the file.
fn flag(ui: &mut Ui, label: &str, value: &Value) -> Option<Value> {
    let mut is_on = value.as_bool().unwrap_or(false);
    named(ui.checkbox(&mut is_on, ""), label).changed().then(|| if is_on { true.into() } else { Value::Null })
}

fn number(ui: &mut Ui, label: &str, field: Number<f64>) -> Option<f64> {
    let edited = field.show(ui, label);
    named(edited.response, label);
    edited.value
}

fn pair(ui: &mut Ui, label: &str, value: &Value, names: [&str; 2], least: i32, most: i32) -> Option<Value> {
    let mut edited = None;
    for (index, name) in names.into_iter().enumerate() {
        ui.weak(&name[..1]);
        let shown = Number::new(value[index].as_f64().unwrap_or(0.0), least.into()..=most.into()).unit("px");
        if let Some(new) = number(ui, &format!("{label}.{name}"), shown) {
            edited.get_or_insert_with(|| value.clone())[index] = new.into();
        }
    }
    edited
}

pub(super) fn choice<'n>(
    ui: &mut Ui,
    label: &str,
    now: Option<&str>,
    unset: &str,
    names: impl Iterator<Item = &'n str>,
) -> Option<Value> {
    let mut chosen = None;
    let list = ComboBox::from_id_salt(label).width(160.0).height(360.0).truncate().selected_text(now.unwrap_or(unset));
    let list = list.show_ui(ui, |ui| {
        let mut is_empty = true;
        for name in names {
            is_empty = false;
            if ui.selectable_label(now == Some(name), name).clicked() {
                chosen = Some(name.into());
            }
        }
        if is_empty {
            theme::hint(ui, "The game has none yet.");
        }
    });
    named(list.response, label);
    chosen
}

pub(super) fn line(ui: &mut Ui, label: &str, text: &str, hint: &str) -> Option<String> {
    let width = room_for(ui, VALUE_WIDTH - 34.0);
    text_field(ui, label, text, hint, width)
}

pub(super) fn sentence(ui: &mut Ui, label: &str, text: &str, hint: &str) -> Option<String> {
    let width = room_for(ui, SENTENCE_WIDTH);
    // A sentence is wider than the cell of a value.
    ui.set_max_width(ui.max_rect().width().max(width));
    text_field(ui, label, text, hint, width)
}

/// The width of a field that stays inside the panel.
fn room_for(ui: &Ui, widest: f32) -> f32 {
    (ui.clip_rect().right() - ui.cursor().left() - 40.0).clamp(60.0, widest)
}

fn text_field(ui: &mut Ui, label: &str, text: &str, hint: &str, width: f32) -> Option<String> {
    let parse = |typed: &str| Some(typed.trim().to_owned());
    let edited =
        field::text(ui, label, text, parse, |own| own.hint_text(hint).char_limit(LONGEST_TEXT).desired_width(width));
    named(edited.response, label);
    edited.value
}

/// A line that is emptied goes, and the empty one at the end adds another.
fn lines(ui: &mut Ui, label: &str, value: &Value) -> Option<Value> {
    let mut all: Vec<&str> = value.as_array().into_iter().flatten().filter_map(Value::as_str).collect();
    all.push("");
    let mut edited = None;
    ui.vertical(|ui| {
        for (index, text) in all.iter().enumerate() {
            if let Some(new) = sentence(ui, &format!("{label} {}", index + 1), text, "another line") {
                edited = Some((index, new));
            }
        }
    });
    let (index, new) = edited?;
    all[index] = &new;
    all.retain(|text| !text.is_empty());
    Some(if all.is_empty() { Value::Null } else { json!(all) })
}

/// The others are the window's own, or are on few keyboards.
fn is_for_games(key: Key) -> bool {
    let others = [Key::Space, Key::Enter, Key::Tab, Key::Comma, Key::Period, Key::Slash, Key::Semicolon, Key::Minus];
    (Key::ArrowDown..=Key::ArrowUp).contains(&key) || (Key::Num0..=Key::Z).contains(&key) || others.contains(&key)
}

/// As `game.toml` usually spells it.
fn key_name(key: &Key) -> &'static str {
    match key {
        Key::ArrowLeft => "ArrowLeft",
        Key::ArrowRight => "ArrowRight",
        Key::ArrowUp => "ArrowUp",
        Key::ArrowDown => "ArrowDown",
        _ => key.name(),
    }
}
