//! Small pictures of levels and saves. Each is drawn in the background, once it is first shown.

use std::sync::Arc;
use std::task::Poll;

use egui::{Align2, FontId, Response, Role, Sense, Stroke, StrokeKind, TextureHandle, Ui, WidgetInfo, vec2};
use tiny_skia::Pixmap;

use super::paint::texture_of;
use super::pictures::paint_fitted;
use super::theme;
use crate::content::Game;
use crate::content::sheet::{Entry, Sheet};
use crate::editor::Stamp;
use crate::geom::Pixel;
use crate::platform::jobs::Job;
use crate::scene::{Area, Art, Moment, Scene, decode_png, in_strips, rasterise};
use crate::sim::{Seed, World};
use crate::store::{Origin, Package, Prefabs};

/// Or why there is none.
type Drawing = Result<Pixmap, String>;

pub enum Thumbnail {
    Blank,
    Unseen(Box<dyn FnOnce() -> Drawing + Send>),
    UnderWay(Job<Result<TextureHandle, String>>),
    Drawn(TextureHandle),
    Failed(String),
}

impl Thumbnail {
    pub fn new(draw: impl FnOnce() -> Drawing + Send + 'static) -> Self {
        Self::Unseen(Box::new(draw))
    }

    /// What a player first sees of a level.
    pub fn of_first_screen(package: Package, origin: Origin) -> Self {
        Self::of_level_as(package, origin, |moment, art| Scene::of_world(moment, moment.camera(), art))
    }

    /// The illustration of its title or, if it has none, what a player first sees of `first_level`.
    pub fn of_game(package: Package, first_level: Origin) -> Self {
        if package.game.screens.title.layers.is_empty() {
            return Self::of_first_screen(package, first_level);
        }
        Self::of_level_as(package, first_level, |moment, art| {
            Scene::of_illustration(&moment.game.screens.title, moment, 0.0, art)
        })
    }

    fn of_level_as(package: Package, origin: Origin, scene_of: fn(Moment, &Art) -> Scene) -> Self {
        const WIDTH: u32 = 640;
        Self::new(move || {
            let art = package.art_with_stand_ins(None).map_err(|error| error.to_string())?;
            let level = package.level_for_thumbnail(&origin).map_err(|error| error.to_string())?;
            let world = World::new(&level, &package.game, Seed::default());
            Ok(rasterise(&scene_of(Moment::still(&package.game, &level, &world), &art), &art, WIDTH))
        })
    }

    pub fn of_whole_level(package: Package, origin: Origin, art: Arc<Art>) -> Self {
        const WIDTH: u32 = 520;
        Self::new(move || {
            let level = package.level_for_thumbnail(&origin).map_err(|error| error.cause)?;
            if level.entities.is_empty() {
                return Err("no level to show".into());
            }
            let world = World::new(&level, &package.game, Seed::default());
            Ok(in_strips(Moment::still(&package.game, &level, &world), &art, WIDTH))
        })
    }

    pub fn of_prefab(prefabs: Prefabs, name: String, game: Arc<Game>, art: Arc<Art>) -> Self {
        const WIDTH: u32 = 120;
        /// Clear of a level's gate, and of the edges past which terrain goes on.
        const ASIDE: Pixel = Pixel::new(-1_200_000, 0);
        Self::new(move || {
            let entries = prefabs.read(&name, &game).map_err(|error| error.cause)?;
            let stamp = Stamp::of(entries.into_iter(), &game).ok_or("nothing to show")?;
            let moved: Vec<Entry> =
                stamp.entries().iter().map(|&entry| Entry { at: entry.at + ASIDE, ..entry }).collect();
            let level = Sheet::of_entries(&moved, &game).read(&game).level;
            let world = World::new(&level, &game, Seed::default());
            let view = Area::from(stamp.area().moved(ASIDE.point()));
            Ok(rasterise(&Scene::of_world(Moment::still(&game, &level, &world), view, &art), &art, WIDTH))
        })
    }

    pub fn of_picture(package: Package, name: String) -> Self {
        Self::new(move || decode_png(&package.picture(&name).map_err(|error| error.cause)?.1))
    }

    /// A button that shows it at up to `size`, over its name.
    pub fn card(&mut self, ui: &mut Ui, size: [f32; 2], name: &str, is_chosen: bool) -> Response {
        const CAPTION: f32 = 20.0;
        let (rect, response) = ui.allocate_exact_size(vec2(size[0], size[1] + CAPTION), Sense::click());
        response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_chosen, name));
        if !ui.is_rect_visible(rect) {
            return response;
        }
        self.update(ui.ctx());
        let colours = theme::of(ui);
        let painter = ui.painter().with_clip_rect(rect);
        let font = FontId::proportional(12.5);
        let frame = rect.with_max_y(rect.max.y - CAPTION);
        painter.rect_filled(frame, 0, colours.backdrop);
        match self {
            Self::Drawn(texture) => paint_fitted(ui, texture, frame),
            Self::Failed(cause) => {
                let galley = painter.layout(cause.clone(), font.clone(), colours.weak, frame.width() - 12.0);
                painter.galley(frame.center() - galley.size() / 2.0, galley, colours.weak);
            }
            Self::Blank | Self::Unseen(_) | Self::UnderWay(_) => {}
        }
        let edge = match (is_chosen, response.hovered()) {
            (true, _) => Stroke::new(2.5, colours.warning),
            (false, true) => Stroke::new(1.5, colours.text),
            (false, false) => Stroke::new(1.5, colours.edge),
        };
        painter.rect_stroke(frame, 0, edge, StrokeKind::Inside);
        painter.text(frame.left_bottom() + vec2(0.0, 3.0), Align2::LEFT_TOP, name, font, colours.text);
        response
    }

    /// For each frame in which it is shown.
    pub fn update(&mut self, ctx: &egui::Context) {
        *self = match std::mem::replace(self, Self::Blank) {
            Self::Unseen(draw) => {
                let uploader = ctx.clone();
                Self::UnderWay(Job::spawn(ctx, move |_| Ok(texture_of(&uploader, &draw()?))))
            }
            Self::UnderWay(job) => match job.poll() {
                Poll::Pending => Self::UnderWay(job),
                Poll::Ready(Some(Ok(texture))) => Self::Drawn(texture),
                Poll::Ready(Some(Err(cause))) => Self::Failed(cause),
                Poll::Ready(None) => Self::Blank,
            },
            finished => finished,
        };
    }
}
