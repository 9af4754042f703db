//! The level's own properties, and its size.

use egui::{ComboBox, Grid, Ui};

use crate::app::common::field::{self, Number};
use crate::content::sheet::Type;
use crate::content::{Marker, Properties, Property};
use crate::editor::Editor;
use crate::geom::{Pixel, TICKS_PER_SECOND};

const MOST_SCREENS: f64 = 5000.0;

pub fn show(ui: &mut Ui, editor: &mut Editor) {
    let game = editor.document().game().clone();
    let own = editor.snapshot().level.properties.clone();
    let settings: Vec<&str> = game.settings.iter().map(|setting| setting.name.as_str()).collect();
    let par = own
        .par
        .map(|ticks| egui::emath::round_to_decimals(f64::from(ticks.0) / f64::from(TICKS_PER_SECOND), 2).to_string());
    ui.strong("This level");
    Grid::new("level").num_columns(2).min_col_width(56.0).show(ui, |ui| {
        typed(ui, editor, "Name", Property::Name, own.name.as_deref(), "none");
        typed(ui, editor, "Idea", Property::About, own.about.as_deref(), "a line under its name");
        chosen(ui, editor, "Setting", Property::Setting, own.setting.as_deref(), "from its blocks", &settings);
        chosen(ui, editor, "Music", Property::Music, own.music.as_deref(), "the setting's", &game.tunes());
        typed(ui, editor, "Par time", Property::Par, par.as_deref(), "seconds, or 1:30");
        size(ui, editor);
    });
}

/// No text takes the property out.
fn typed(ui: &mut Ui, editor: &mut Editor, name: &str, property: Property, value: Option<&str>, hint: &str) {
    let game = editor.document().game().clone();
    let parse = |text: &str| match text.trim() {
        "" => Some(None),
        text => Properties::default().set(property, text, &game).ok().map(|()| Some(text.to_owned())),
    };
    let label = ui.label(name);
    let edited = field::text(ui, name, value.unwrap_or(""), parse, |field| field.hint_text(hint).desired_width(150.0));
    edited.response.labelled_by(label.id);
    if let Some(text) = edited.value {
        editor.apply(|document| document.set_property(property, text.as_deref()));
    }
    ui.end_row();
}

fn chosen(
    ui: &mut Ui,
    editor: &mut Editor,
    name: &str,
    property: Property,
    value: Option<&str>,
    unset: &str,
    choices: &[&str],
) {
    let label = ui.label(name);
    let chooser = ComboBox::from_id_salt(name).selected_text(value.unwrap_or(unset)).show_ui(ui, |ui| {
        for choice in [None].into_iter().chain(choices.iter().copied().map(Some)) {
            if ui.selectable_label(choice == value, choice.unwrap_or(unset)).clicked() && choice != value {
                editor.apply(|document| document.set_property(property, choice));
            }
        }
    });
    chooser.response.labelled_by(label.id);
    ui.end_row();
}

/// A change moves the bottom right corner by that many screens.
fn size(ui: &mut Ui, editor: &mut Editor) {
    let level = &editor.snapshot().level;
    let game = editor.document().game();
    let one_screen = game.corner_of_one_screen() - game.bounds.top_left;
    let view = game.view_size();
    let origin = level.top_left + one_screen - view;
    let before = level.bottom_right;
    let mut corner = before;
    let mut is_finished = false;
    ui.label("Screens");
    ui.horizontal(|ui| {
        for (name, edge, origin, screen) in
            [("across", &mut corner.x, origin.x, view.x), ("down", &mut corner.y, origin.y, view.y)]
        {
            let screens = f64::from(*edge - origin) / f64::from(screen);
            let edited = Number::new(screens, 1.0..=MOST_SCREENS).decimals(2).speed(0.02).show(ui, name);
            edited.response.labelled_by(ui.weak(name).id);
            is_finished |= edited.is_finished;
            *edge = edited.value.map_or(*edge, |screens| origin + (screens * f64::from(screen)).round() as i32);
        }
    });
    ui.end_row();
    if corner != before {
        let corner = Pixel::within_limit(corner);
        editor.apply(|document| {
            document.put(Type::Marker(Marker::BottomRight), corner).selecting(Default::default()).in_run("size")
        });
    }
    if is_finished {
        editor.end_run();
    }
}
