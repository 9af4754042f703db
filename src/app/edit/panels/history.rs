//! The undo history. Clicking a step goes back, or forward, to it.

use egui::{Button, RichText, ScrollArea, Ui};

use crate::editor::Editor;

pub fn show(ui: &mut Ui, editor: &mut Editor) {
    let document = editor.document();
    let mut clicked = None;
    ui.spacing_mut().item_spacing.y = 0.0;
    let area = ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true);
    area.show_rows(ui, ui.spacing().interact_size.y, document.step_names().len() + 1, |ui, shown| {
        for (done, name) in
            ["As opened"].into_iter().chain(document.step_names()).enumerate().skip(shown.start).take(shown.len())
        {
            let text =
                if done > document.steps_done() { RichText::new(name).weak().italics() } else { RichText::new(name) };
            let saved = if document.saved_at() == Some(done) && done > 0 { "saved" } else { "" };
            let button = Button::selectable(done == document.steps_done(), text).shortcut_text(saved).truncate();
            if ui.add(button.min_size([ui.available_width(), 0.0].into())).clicked() {
                clicked = Some(done);
            }
        }
    });
    if let Some(done) = clicked {
        editor.change(|document| document.go_to_step(done));
    }
}
