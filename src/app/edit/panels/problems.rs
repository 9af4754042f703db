//! What is wrong with the level, as it is edited. Clicking a problem selects its row.

use egui::{Button, RichText, ScrollArea, TextWrapMode, Ui};

use crate::app::common::theme;
use crate::app::edit::workbench::Workbench;
use crate::editor::Tool;

pub fn show(ui: &mut Ui, bench: &mut Workbench) {
    let snapshot = bench.editor.snapshot().clone();
    if snapshot.problems.is_empty() {
        return theme::hint(ui, "No problems. Mistakes in the file, and an unsafe start, are listed here as you edit.");
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
    ScrollArea::both().auto_shrink(false).show_rows(
        ui,
        ui.spacing().interact_size.y,
        snapshot.problems.len(),
        |ui, shown| {
            for problem in &snapshot.problems[shown] {
                let (severity, colour) = if problem.is_error() {
                    ("Error", theme::of(ui).error)
                } else {
                    ("Warning", theme::of(ui).warning)
                };
                let place = problem.line.map(|line| format!(", line {line}")).unwrap_or_default();
                let row = problem.line.map(|line| line as usize - 1);
                let is_selected = row.is_some_and(|row| bench.editor.document().selection().contains(row));
                let atoms = (RichText::new(format!("{severity}{place}:")).color(colour), problem.to_string());
                if ui.add(Button::selectable(is_selected, atoms)).clicked()
                    && let Some(row) = row
                {
                    bench.editor.tool = Tool::Select;
                    bench.editor.change(|document| document.select([row].into()));
                    bench.reveal_row(row);
                }
            }
        },
    );
}
