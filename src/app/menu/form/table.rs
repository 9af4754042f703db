//! Rows with a label and several cells.

use egui::{Align, Color32, FontId, Rect, Stroke, vec2};

use super::drawing::{display, write};
use super::{Form, PADDING, ROW_WIDTH, TABLE_ROW_HEIGHT};

impl Form<'_> {
    /// A table's row: a label, and cells that are only read.
    pub fn table_row(&mut self, label: &str, cells: &[String], colour: Color32) {
        for (rect, text) in self.cells(label, cells.len(), colour).zip(cells) {
            write(self.ui, rect, Align::Center, text, FontId::proportional(18.0 * self.unit), colour);
        }
    }

    /// A table's row of buttons, each with its text and whether it is in trouble. Gives the one that has the cursor,
    /// and whether it was chosen.
    pub fn table_buttons(&mut self, label: &str, cells: &[Option<(String, bool)>]) -> Option<(usize, bool)> {
        let mut current = None;
        for (column, (rect, cell)) in self.cells(label, cells.len(), self.colours.text).zip(cells).enumerate() {
            let Some((text, is_troubled)) = cell else { continue };
            let item = self.item(rect, &format!("{label}: {text}"));
            let (fill, ink) = if item.is_current {
                (self.colours.accent, Color32::WHITE)
            } else {
                (self.colours.panel, self.colours.text)
            };
            let edge = if *is_troubled {
                Stroke::new(2.5, self.colours.error)
            } else if item.is_current {
                Stroke::new(2.0, self.colours.text)
            } else {
                Stroke::new(1.0, self.colours.edge)
            };
            self.ui.painter().rect(rect, 4, fill, edge, egui::StrokeKind::Inside);
            let text = if *is_troubled { format!("⚠ {text}") } else { text.clone() };
            self.draw(rect.shrink(3.0), Align::Center, &text, FontId::proportional(17.0 * self.unit), ink);
            if item.is_current {
                current = Some((column, item.is_chosen));
            }
        }
        current
    }

    fn cells(&mut self, label: &str, count: usize, colour: Color32) -> impl Iterator<Item = Rect> + use<> {
        let row = self.next_row(ROW_WIDTH.max(280.0 + 150.0 * count as f32), TABLE_ROW_HEIGHT);
        let unit = self.unit;
        let first = row.left() + row.width() * 0.37;
        let width = row.width() * 0.63 / count as f32;
        let room = row.with_max_x(first).with_min_x(row.left() + PADDING * unit);
        write(self.ui, room, Align::Min, label, display(23.0 * unit), colour);
        (0..count).map(move |column| {
            Rect::from_min_size(egui::pos2(first + width * column as f32, row.top()), vec2(width, row.height()))
                .shrink(2.0 * unit)
        })
    }
}
