//! A grid of pictures to choose from, which are drawn in the background.

use std::task::Poll;

use egui::{Align, FontId, Rect, Stroke, StrokeKind, TextureHandle, Vec2, vec2};
use tiny_skia::Pixmap;

use super::Form;
use super::drawing::display;
use crate::app::paint::texture_of;
use crate::platform::jobs::Job;
use crate::scene::{Moment, Scene, rasterise};
use crate::sim::{Seed, World};
use crate::store::{Origin, Package};

const GAP: f32 = 16.0;
const CAPTION_HEIGHT: f32 = 56.0;
const PICTURE_PIXELS: u32 = 640;

pub enum Picture {
    Blank,
    Drawing(Job<Result<TextureHandle, String>>),
    Drawn(TextureHandle),
    Failed(String),
}

impl Picture {
    pub fn new(ctx: &egui::Context, draw: impl FnOnce() -> Result<Pixmap, String> + Send + 'static) -> Self {
        let uploader = ctx.clone();
        Self::Drawing(Job::spawn(ctx, move |_| Ok(texture_of(&uploader, &draw()?))))
    }

    /// What a player first sees of a level.
    pub fn of_level(ctx: &egui::Context, package: Package, origin: Origin) -> Self {
        Self::new(ctx, move || {
            let (game, art) = (&package.game, package.art(None).map_err(|error| error.to_string())?);
            let level = package.level_for_thumbnail(&origin).map_err(|error| error.to_string())?;
            let world = World::new(&level, game, Seed::default());
            let moment = Moment::still(game, &level, &world);
            Ok(rasterise(&Scene::of_world(moment, moment.camera(), &art), &art, PICTURE_PIXELS))
        })
    }
}

pub struct Card<'a> {
    pub picture: &'a mut Picture,
    pub title: String,
    pub detail: String,
}

impl Form<'_> {
    /// `width` is a card's. Gives the card that has the cursor, and whether it was chosen.
    pub fn cards(&mut self, mut cards: Vec<Card>, columns: usize, width: f32) -> Option<(usize, bool)> {
        let width = width.min((self.ui.available_width() - 16.0) / self.unit / columns as f32 - GAP).max(40.0);
        let (height, mut current) = (width * 0.75 + CAPTION_HEIGHT, None);
        for (line, cards) in cards.chunks_mut(columns).enumerate() {
            let row = self.next_row(columns as f32 * (width + GAP) - GAP, height + GAP);
            for (column, card) in cards.iter_mut().enumerate() {
                let corner = row.min + vec2(column as f32 * (width + GAP), GAP / 2.0) * self.unit;
                let rect = Rect::from_min_size(corner, vec2(width, height) * self.unit);
                let item = self.item(rect, &format!("{}: {}", card.title, card.detail));
                self.card(rect, card, item.is_current);
                current = item.is_current.then_some((line * columns + column, item.is_chosen)).or(current);
            }
        }
        current
    }

    fn card(&mut self, rect: Rect, card: &mut Card, is_current: bool) {
        if let Picture::Drawing(job) = card.picture
            && let Poll::Ready(drawn) = job.poll()
        {
            *card.picture = drawn.map_or(Picture::Blank, |drawn| drawn.map_or_else(Picture::Failed, Picture::Drawn));
        }
        let (colours, unit, painter) = (self.colours, self.unit, self.ui.painter().with_clip_rect(rect.expand(8.0)));
        let frame = Rect::from_min_size(rect.min, vec2(rect.width(), rect.width() * 0.75));
        painter.rect_filled(rect, 6, if is_current { colours.accent } else { colours.panel });
        painter.rect_filled(frame, 6, colours.raised);
        match &card.picture {
            Picture::Drawn(texture) => egui::Image::new(texture).corner_radius(6).paint_at(self.ui, frame),
            Picture::Failed(cause) => {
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
            Picture::Blank | Picture::Drawing(_) => {}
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
