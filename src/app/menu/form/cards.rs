//! A grid of pictures to choose from.

use egui::{Align, FontId, Rect, Stroke, StrokeKind, Vec2, vec2};

use super::Form;
use super::drawing::display;
use crate::app::common::thumbnail::Thumbnail;

const GAP: f32 = 16.0;
const CAPTION_HEIGHT: f32 = 56.0;

pub struct Card<'a> {
    pub picture: &'a mut Thumbnail,
    pub title: String,
    pub detail: String,
}

impl Form<'_> {
    /// `width` is a card's. Gives the card that has the cursor, and whether it was chosen.
    pub fn cards(&mut self, mut cards: Vec<Card>, columns: usize, width: f32) -> Option<(usize, bool)> {
        let width = width.min((self.ui.available_width() - 16.0) / self.unit / columns as f32 - GAP).max(40.0);
        let height = width * 0.75 + CAPTION_HEIGHT;
        let mut current = None;
        for (line, cards) in cards.chunks_mut(columns).enumerate() {
            let row = self.next_row(columns as f32 * (width + GAP) - GAP, height + GAP);
            for (column, card) in cards.iter_mut().enumerate() {
                let corner = row.min + vec2(column as f32 * (width + GAP), GAP / 2.0) * self.unit;
                let rect = Rect::from_min_size(corner, vec2(width, height) * self.unit);
                let item = self.item(rect, &format!("{}: {}", card.title, card.detail));
                self.card(rect, card, item.is_current);
                if item.is_current {
                    current = Some((line * columns + column, item.is_chosen));
                }
            }
        }
        current
    }

    fn card(&mut self, rect: Rect, card: &mut Card, is_current: bool) {
        card.picture.update(self.ui.ctx());
        let colours = self.colours;
        let unit = self.unit;
        let painter = self.ui.painter().with_clip_rect(rect.expand(8.0));
        let frame = Rect::from_min_size(rect.min, vec2(rect.width(), rect.width() * 0.75));
        painter.rect_filled(rect, 6, if is_current { colours.accent } else { colours.panel });
        painter.rect_filled(frame, 6, colours.raised);
        match &card.picture {
            Thumbnail::Drawn(texture) => egui::Image::new(texture).corner_radius(6).paint_at(self.ui, frame),
            Thumbnail::Failed(cause) => {
                let galley = painter.layout(
                    cause.clone(),
                    FontId::proportional(14.0 * unit),
                    colours.error,
                    frame.width() * 0.9,
                );
                painter.with_clip_rect(frame).galley(
                    frame.min + Vec2::splat(frame.width() * 0.05),
                    galley,
                    colours.error,
                );
            }
            Thumbnail::Blank | Thumbnail::Unseen(_) | Thumbnail::UnderWay(_) => {}
        }
        let (ink, weak) =
            if is_current { (egui::Color32::WHITE, egui::Color32::WHITE) } else { (colours.text, colours.weak) };
        let (title, detail) =
            rect.with_min_y(frame.bottom()).shrink2(vec2(8.0, 4.0) * unit).split_top_bottom_at_fraction(0.58);
        self.draw(title, Align::Center, &card.title, display(25.0 * unit), ink);
        self.draw(detail, Align::Center, &card.detail, FontId::proportional(14.0 * unit), weak);
        let edge = if is_current { Stroke::new(4.0 * unit, colours.warning) } else { Stroke::new(1.0, colours.edge) };
        painter.rect_stroke(rect, 6, edge, StrokeKind::Middle);
    }
}
