//! The fields of the selection: its kind, position and pins.

use std::ops::RangeInclusive;

use egui::{ComboBox, Grid, Popup, ScrollArea, Ui};

use super::{common, destinations, top_left_of};
use crate::app::common::field::{self, Edited, Number};
use crate::app::common::open_game::OpenGame;
use crate::app::common::pictures::{frame_grid, picture_button};
use crate::app::common::theme;
use crate::content::sheet::{Entry, Type};
use crate::content::{FURTHEST_ON_A_PATH, Flip, Game, Kind, Moves, Pin, PinKey, PinKeys};
use crate::editor::{Document, Edit};
use crate::geom::{Pixel, Speed};
use crate::sim::Actor;

const MIXED: &str = "mixed";

pub struct Form<'a> {
    pub document: &'a Document,
    pub open: &'a OpenGame,
    pub entries: &'a [Entry],
    pub edit: Option<Edit>,
    pub ends_run: bool,
}

/// Of those `entries` that are no markers.
fn kinds_of<'a>(entries: &'a [Entry], game: &'a Game) -> impl Iterator<Item = &'a Kind> {
    entries.iter().filter_map(move |entry| match entry.what {
        Type::Kind(kind) => Some(&game[kind]),
        Type::Marker(_) => None,
    })
}

impl Form<'_> {
    /// `rolled` is the one selected entity, as the seed has made it.
    pub fn fields(&mut self, ui: &mut Ui, rolled: Option<Actor>) {
        Grid::new("properties").num_columns(2).min_col_width(56.0).show(ui, |ui| {
            self.kind(ui);
            self.position(ui);
            self.pins(ui, rolled);
        });
    }

    /// What each selected entity that takes a pin has for it.
    fn pins_of(&self, key: PinKey) -> impl Iterator<Item = Option<Pin>> {
        let takes_it = move |entry: &&Entry| entry.what.pin_keys(self.document.game()).contains(key);
        self.entries.iter().filter(takes_it).map(move |entry| entry.pins.get(key))
    }

    /// All the changes of one drag of a field, or one spell of typing in it, are one step.
    fn new_value<T>(&mut self, edited: Edited<T>, label: &egui::Response) -> Option<T> {
        edited.response.labelled_by(label.id);
        self.ends_run |= edited.is_finished;
        edited.value
    }

    fn kind(&mut self, ui: &mut Ui) {
        let game = self.document.game();
        if kinds_of(self.entries, game).next().is_none() {
            return;
        }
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
        let Some(corner) = places.reduce(top_left_of) else { return };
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
        for key in PinKeys::all() {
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
                PinKey::Name => self.text(ui, "Name", key),
                PinKey::To => self.text(ui, "Leads to", key),
                PinKey::Dx => self.whole(ui, "Path dx", key, -FURTHEST_ON_A_PATH..=FURTHEST_ON_A_PATH, "px", 0),
                PinKey::Dy => self.whole(ui, "Path dy", key, -FURTHEST_ON_A_PATH..=FURTHEST_ON_A_PATH, "px", 0),
                PinKey::Via => self.text(ui, "Waypoints", key),
                PinKey::Pause => self.whole(ui, "Pause", key, 0..=30_000, "ticks", 0),
                PinKey::Phase => self.whole(ui, "Phase", key, 0..=99, "%", 0),
                PinKey::Range => self.whole(ui, "Range", key, 1..=30_000, "px", self.usual_range()),
                PinKey::Say => self.text(ui, "Says", key),
                PinKey::Frame => self.frame(ui),
                PinKey::Flip => self.choice(ui, "Flip", &Flip::ALL.map(Pin::Flip), None),
            }
        }
    }

    fn faces(&mut self, ui: &mut Ui, rolled: Option<Actor>) {
        let game = self.document.game();
        let takers = self.entries.iter().filter(|entry| entry.what.pin_keys(game).contains(PinKey::Faces));
        let Some(facings) = takers.map(|entry| entry.what.facings(game)).min_by_key(|facings| facings.len()) else {
            return;
        };
        let pins: Vec<Pin> = facings.iter().copied().map(Pin::Faces).collect();
        self.choice(ui, "Faces", &pins, rolled.map(|actor| actor.facing.name()));
    }

    /// No text takes the cell out.
    fn text(&mut self, ui: &mut Ui, name: &str, key: PinKey) {
        let shared = common(self.pins_of(key));
        let shown = shared.flatten().map(Pin::value).unwrap_or_default();
        let hint = match key {
            _ if shared.is_none() => MIXED,
            PinKey::Say => "the kind's own lines",
            _ => "none",
        };
        let parse = |text: &str| match text.trim() {
            "" => Some(None),
            text => key.with_value(text, None, &[]).map(Some),
        };
        let label = ui.label(name).on_hover_text(format!("Write {}.", key.allowed_values(&[])));
        ui.horizontal(|ui| {
            let edited = field::text(ui, name, &shown, parse, |field| field.hint_text(hint).desired_width(150.0));
            let listed = if key == PinKey::To { self.listed_target(ui) } else { None };
            if let Some(pin) = self.new_value(edited, &label).or(listed.map(Some)) {
                self.edit = Some(self.document.set_pin(key, pin));
            }
        });
        ui.end_row();
    }

    fn listed_target(&self, ui: &mut Ui) -> Option<Pin> {
        let game = self.document.game();
        let is_exit = kinds_of(self.entries, game).any(|kind| kind.exit);
        destinations::menu(ui, is_exit, self.document, self.open).map(Pin::To)
    }

    /// Of the sheet of the first selected kind that has one.
    fn frame(&mut self, ui: &mut Ui) {
        let game = self.document.game();
        let mut takers = kinds_of(self.entries, game).filter(|kind| kind.pin_keys().contains(PinKey::Frame));
        let Some((kind, sheet)) = takers.find_map(|kind| Some((kind, kind.sheet()?))) else { return };
        let chosen = self.entries.iter().find_map(|entry| entry.pins.frame).map(usize::from);
        let textures = &self.open.textures;
        let picture = chosen.map_or(textures.art().sample_of(kind), |frame| textures.art().frame(sheet, frame));
        ui.label("Frame");
        let button = picture_button(ui, picture, textures, false, "Choose the frame");
        Popup::menu(&button).show(|ui| {
            ui.set_width(340.0);
            if ui.selectable_label(chosen.is_none(), "The kind's own").clicked() {
                self.edit = Some(self.document.set_pin(PinKey::Frame, None));
            }
            let grid =
                ScrollArea::vertical().show(ui, |ui| frame_grid(ui, sheet, textures, |frame| chosen == Some(frame)));
            if let Some(frame) = grid.inner {
                self.edit = Some(self.document.set_pin(PinKey::Frame, Some(Pin::Frame(frame as u16))));
            }
        });
        ui.end_row();
    }

    fn usual_range(&self) -> i32 {
        kinds_of(self.entries, self.document.game()).find_map(Kind::usual_range).map_or(1, i32::from)
    }

    /// The `usual` value takes the cell out.
    fn whole(&mut self, ui: &mut Ui, name: &str, key: PinKey, range: RangeInclusive<i32>, unit: &str, usual: i32) {
        let pinned = self.pins_of(key).next().flatten().and_then(|pin| pin.value().parse().ok());
        let label = ui.label(name);
        let suffix = if common(self.pins_of(key)).is_some() { String::new() } else { format!(", {MIXED}") };
        let edited = Number::new(pinned.unwrap_or(usual), range).speed(1.0).unit(unit).suffix(&suffix).show(ui, name);
        if let Some(number) = self.new_value(edited, &label) {
            let pin = if number == usual { None } else { key.with_value("", Some(number.into()), &[]) };
            self.edit = Some(self.document.set_pin(key, pin).in_run(key.name()));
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
    pub fn row_text(&mut self, ui: &mut Ui, row: usize) {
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
