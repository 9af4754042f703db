//! A grid of pictures to choose from.

use egui::{Align, FontId, Rect, Stroke, StrokeKind, Vec2, vec2};

use super::Form;
use super::drawing::{display, wrap};
use crate::app::common::thumbnail::Thumbnail;

const GAP: f32 = 16.0;
const CAPTION_HEIGHT: f32 = 56.0;
const ABOUT_HEIGHT: f32 = 62.0;

pub struct Card<'a> {
    pub picture: &'a mut Thumbnail,
    pub title: String,
    pub detail: String,
    /// A sentence under the rest, or nothing.
    pub about: String,
}

impl Form<'_> {
    /// `picture` is the size of each card's. Gives the card that has the cursor, and whether it was chosen.
    pub fn cards(&mut self, mut cards: Vec<Card>, columns: usize, picture: Vec2) -> Option<(usize, bool)> {
        let width = picture.x.min((self.ui.available_width() - 16.0) / self.unit / columns as f32 - GAP).max(40.0);
        let has_sentences = cards.iter().any(|card| !card.about.is_empty());
        let picture_height = width * picture.y / picture.x;
        let height = picture_height + CAPTION_HEIGHT + if has_sentences { ABOUT_HEIGHT } else { 0.0 };
        let mut current = None;
        for (line, cards) in cards.chunks_mut(columns).enumerate() {
            let row = self.next_row(columns as f32 * (width + GAP) - GAP, height + GAP);
            for (column, card) in cards.iter_mut().enumerate() {
                let corner = row.min + vec2(column as f32 * (width + GAP), GAP / 2.0) * self.unit;
                let rect = Rect::from_min_size(corner, vec2(width, height) * self.unit);
                let item = self.item(rect, &format!("{}: {}", card.title, card.detail));
                self.card(rect, rect.with_max_y(rect.top() + picture_height * self.unit), card, item.is_current);
                if item.is_current {
                    current = Some((line * columns + column, item.is_chosen));
                }
            }
        }
        current
    }

    /// `frame` is the part of `rect` that has the picture.
    fn card(&mut self, rect: Rect, frame: Rect, card: &mut Card, is_current: bool) {
        card.picture.update(self.ui.ctx());
        let colours = self.colours;
        let unit = self.unit;
        let painter = self.ui.painter().with_clip_rect(rect.expand(8.0));
        painter.rect_filled(rect, 6, if is_current { colours.accent } else { colours.panel });
        painter.rect_filled(frame, 6, colours.raised);
        match &card.picture {
            Thumbnail::Drawn(texture) => {
                // A picture of another shape is cropped, and not squeezed.
                let shares = frame.size() / texture.size_vec2();
                let part = Rect::from_center_size(egui::pos2(0.5, 0.5), shares / shares.max_elem());
                egui::Image::new(texture).uv(part).corner_radius(6).paint_at(self.ui, frame);
            }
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
        let (caption, about) =
            rect.with_min_y(frame.bottom()).split_top_bottom_at_y(frame.bottom() + CAPTION_HEIGHT * unit);
        if !card.about.is_empty() {
            let ink = if is_current { egui::Color32::WHITE } else { colours.text };
            wrap(self.ui, about.shrink2(vec2(10.0, 3.0) * unit), &card.about, FontId::proportional(15.0 * unit), ink);
        }
        let (title, detail) = caption.shrink2(vec2(8.0, 4.0) * unit).split_top_bottom_at_fraction(0.58);
        self.draw(title, Align::Center, &card.title, display(25.0 * unit), ink);
        self.draw(detail, Align::Center, &card.detail, FontId::proportional(14.0 * unit), weak);
        let edge = if is_current { Stroke::new(4.0 * unit, colours.warning) } else { Stroke::new(1.0, colours.edge) };
        painter.rect_stroke(rect, 6, edge, StrokeKind::Middle);
    }
}
