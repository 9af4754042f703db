//! The list of every key and gesture.

use egui::{Grid, RichText, ScrollArea, Ui};

use crate::app::common::keys::{COMMAND_KEY, name_of_control};
use crate::app::common::{command, theme};
use crate::content::Words;
use crate::profile::{Control, Keymap, Seat};

const ON_THE_CANVAS: [(&str, &str); 12] = [
    ("Erase, with a tool that paints", "Right button"),
    ("Paint a straight line", "Shift+drag"),
    ("Take up a kind, while painting", "Alt+click"),
    ("Add to the selection", "Shift+click"),
    ("Pick the one beneath", "Alt+click"),
    ("Select an area", "Drag on the ground"),
    ("Toggle snapping while held", COMMAND_KEY),
    ("Cancel a drag", "Escape"),
    ("Nudge by a pixel", "Arrows"),
    ("Nudge by a cell", "Shift+arrows"),
    ("Pan", "Middle or Space+drag"),
    ("Zoom", "Wheel"),
];
const ON_THE_TIMELINE: [(&str, &str); 4] =
    [("Scrub", "Drag"), ("Mark a range", "Shift+drag"), ("Zoom", "Wheel"), ("See why", "Click a hit")];

/// Says whether it was closed.
pub fn show(ui: &mut Ui, keymap: &Keymap, words: &Words) -> bool {
    let room = ui.ctx().content_rect().size() - egui::vec2(80.0, 160.0);
    ui.set_width(room.x.min(860.0));
    ui.heading("Shortcuts");
    let owned =
        |rows: &[(&str, &str)]| rows.iter().map(|&(what, keys)| (what.to_owned(), keys.to_owned())).collect::<Vec<_>>();
    let alone =
        keymap.bindings().filter(|(control, _)| !matches!(control, Control::Act(Seat::First | Seat::Second, _)));
    let actions = alone.map(|(control, key)| (name_of_control(control, words), words.key(key)));
    let mut sections = vec![
        ("In the game", actions.chain(owned(&[("Quit, or end a play-test", "Escape")])).collect()),
        ("On the canvas", owned(&ON_THE_CANVAS)),
        ("On the timeline", owned(&ON_THE_TIMELINE)),
    ];
    sections.extend(command::MENUS.iter().map(|menu| {
        let rows = menu.commands().map(|command| (command.label().to_owned(), command.shortcut_text(ui.ctx())));
        (menu.name, rows.filter(|(_, keys)| !keys.is_empty()).collect())
    }));
    sections.retain(|(_, rows)| !rows.is_empty());

    ScrollArea::both().max_width(room.x).max_height(room.y).min_scrolled_height(room.y).show(ui, |ui| {
        ui.horizontal_top(|ui| {
            for (index, column) in sections.chunks(3).enumerate() {
                Grid::new(("shortcuts", index)).spacing([18.0, 0.0]).min_row_height(20.0).show(ui, |ui| {
                    for (name, rows) in column {
                        ui.label(RichText::new(*name).color(theme::of(ui).warning));
                        ui.end_row();
                        for (what, keys) in rows {
                            ui.label(what);
                            ui.weak(keys);
                            ui.end_row();
                        }
                        ui.end_row();
                    }
                });
                ui.add_space(16.0);
            }
        });
    });
    theme::main_button(ui, "Close").clicked()
}
