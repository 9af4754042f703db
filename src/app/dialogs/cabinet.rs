//! The cabinet: a picture of each game, to choose from.

use std::path::PathBuf;
use std::task::Poll;

use egui::{
    Align2, FontId, Key, Modifiers, Rect, Role, ScrollArea, Sense, Stroke, StrokeKind, TextureHandle, TextureOptions,
    Ui, WidgetInfo, vec2,
};

use crate::app::job::Job;
use crate::app::paint::image_of;
use crate::app::theme;
use crate::scene::{Moment, Scene, rasterise};
use crate::sim::{Seed, World};
use crate::store::Package;

const PICTURE_WIDTH: f32 = 400.0;
const CAPTION_HEIGHT: f32 = 62.0;

struct Card {
    /// What `--game` would be given.
    source: PathBuf,
    title: String,
    is_added: bool,
    drawing: Option<Job<Result<TextureHandle, String>>>,
    picture: Option<Result<TextureHandle, String>>,
}

pub struct Cabinet {
    cards: Vec<Card>,
    highlighted: usize,
    typed_folder: String,
    complaint: Option<String>,
}

pub enum Choice {
    Play(PathBuf),
    Close,
}

impl Card {
    fn new(ctx: &egui::Context, source: PathBuf, is_added: bool) -> Self {
        let package = Package::open(&source).map_err(|error| error.to_string());
        let title = package.as_ref().map_or("Cannot be opened".into(), |package| package.game.title.clone());
        let uploader = ctx.clone();
        let drawing = Job::spawn(ctx, move |_| {
            let package = package?;
            let (game, art) = (&package.game, package.art(None).map_err(|error| error.to_string())?);
            let first = package.read_level(&package.campaign("".as_ref())[0]).map_err(|error| error.to_string())?;
            let level = first.read(game).level;
            let world = World::new(&level, game, Seed::default());
            let moment = Moment::still(game, &level, &world);
            let picture = rasterise(&Scene::of_world(moment, moment.camera(), &art), &art, 2 * PICTURE_WIDTH as u32);
            Ok(uploader.load_texture("game", image_of(&picture), TextureOptions::LINEAR))
        });
        Self { source, title, is_added, drawing: Some(drawing), picture: None }
    }

    fn show(&mut self, ui: &mut Ui, width: f32, is_highlighted: bool) -> egui::Response {
        if let Some(Poll::Ready(picture)) = self.drawing.as_ref().map(Job::poll) {
            (self.drawing, self.picture) = (None, picture);
        }
        let (rect, response) = ui.allocate_exact_size(vec2(width, width * 0.75 + CAPTION_HEIGHT), Sense::CLICK);
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Play {}", self.title)));
        let (painter, frame) =
            (ui.painter().with_clip_rect(rect), Rect::from_min_size(rect.min, vec2(width, width * 0.75)));
        painter.rect_filled(rect, 6, theme::BACKDROP);
        match &self.picture {
            Some(Ok(texture)) => egui::Image::new(texture).corner_radius(6).paint_at(ui, frame),
            Some(Err(cause)) => {
                let galley = painter.layout(cause.clone(), FontId::proportional(14.0), theme::ERROR, width - 32.0);
                painter.galley(frame.min + vec2(16.0, 16.0), galley, theme::ERROR);
            }
            None => {}
        }
        let title = FontId::new(30.0, theme::display_family());
        painter.text(
            frame.center_bottom() + vec2(0.0, 9.0),
            Align2::CENTER_TOP,
            self.title.to_uppercase(),
            title,
            theme::TEXT,
        );
        let home = if self.is_added { self.source.to_string_lossy() } else { "built in".into() };
        painter.text(
            rect.center_bottom() - vec2(0.0, 6.0),
            Align2::CENTER_BOTTOM,
            home,
            FontId::proportional(12.0),
            theme::WEAK,
        );
        let edge = if is_highlighted {
            Stroke::new(3.0, theme::WARNING)
        } else if response.hovered() {
            Stroke::new(2.0, theme::TEXT)
        } else {
            Stroke::new(1.0, theme::EDGE)
        };
        painter.rect_stroke(rect, 6, edge, StrokeKind::Inside);
        response
    }
}

impl Cabinet {
    pub fn new(ctx: &egui::Context, added: &[PathBuf], current: &Package) -> Self {
        let built_in = Package::built_in().map(|package| Card::new(ctx, package.game.name.clone().into(), false));
        let cards: Vec<Card> =
            built_in.chain(added.iter().map(|folder| Card::new(ctx, folder.clone(), true))).collect();
        let source = current.folder().unwrap_or(current.game.name.as_ref());
        let highlighted = cards.iter().position(|card| card.source == source).unwrap_or(0);
        Self { cards, highlighted, typed_folder: String::new(), complaint: None }
    }

    /// `added` is the list of the user's folders, which it changes.
    pub fn show(&mut self, ui: &mut Ui, added: &mut Vec<PathBuf>) -> Option<Choice> {
        let room = ui.ctx().content_rect().size() - vec2(70.0, 200.0);
        let width = PICTURE_WIDTH.min(room.x / 2.0 - 8.0).min((room.y / 2.0 - CAPTION_HEIGHT - 6.0) / 0.75).max(150.0);
        let columns = ((room.x / (width + 8.0)) as usize).clamp(1, self.cards.len().div_ceil(2).max(2));
        ui.set_width(columns as f32 * (width + 8.0) - 6.0);
        ui.label(egui::RichText::new("CHOOSE A GAME").font(FontId::new(36.0, theme::display_family())));
        let is_typing = ui.ctx().text_edit_focused();
        let pressed = |key| usize::from(!is_typing && ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)));
        let [left, right, up, down, enter, space] =
            [Key::ArrowLeft, Key::ArrowRight, Key::ArrowUp, Key::ArrowDown, Key::Enter, Key::Space].map(pressed);
        let (left, right) = (left + up * columns, right + down * columns);
        self.highlighted = (self.highlighted + right).saturating_sub(left).min(self.cards.len() - 1);
        let mut chosen = (enter + space > 0).then_some(self.highlighted);
        ScrollArea::vertical().max_height(room.y).min_scrolled_height(room.y).show(ui, |ui| {
            ui.horizontal_wrapped(|ui| {
                for (index, card) in self.cards.iter_mut().enumerate() {
                    let response = card.show(ui, width, index == self.highlighted);
                    if index == self.highlighted && left + right > 0 {
                        response.scroll_to_me(None);
                    }
                    chosen = response.clicked().then_some(index).or(chosen);
                }
            });
        });
        theme::hint(ui, "Arrows choose, Enter plays, Escape goes back.");
        let is_closed = ui.horizontal_wrapped(|ui| self.folder_row(ui, added)).inner;
        self.complaint.iter().for_each(|complaint| drop(ui.colored_label(theme::ERROR, complaint)));
        let choice = chosen.and_then(|index| self.cards.get(index)).map(|card| Choice::Play(card.source.clone()));
        choice.or(is_closed.then_some(Choice::Close))
    }

    fn folder_row(&mut self, ui: &mut Ui, added: &mut Vec<PathBuf>) -> bool {
        let label = ui.label("Folder of a game");
        let field = egui::TextEdit::singleline(&mut self.typed_folder)
            .hint_text("one that holds a game.toml")
            .desired_width(240.0);
        let is_entered =
            ui.add(field).labelled_by(label.id).lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if ui.button("Add").clicked() || is_entered {
            let opened = Package::open(self.typed_folder.trim().as_ref());
            self.complaint = opened.as_ref().err().map(ToString::to_string);
            if let Some(folder) =
                opened.iter().filter_map(Package::folder).find(|&folder| added.iter().all(|known| known != folder))
            {
                added.push(folder.into());
                self.highlighted = self.cards.len();
                self.cards.push(Card::new(ui.ctx(), folder.into(), true));
                self.typed_folder.clear();
            }
        }
        if self.cards[self.highlighted].is_added
            && ui.button("Take off the list").on_hover_text("The folder itself stays.").clicked()
        {
            let removed = self.cards.remove(self.highlighted);
            added.retain(|folder| *folder != removed.source);
            self.highlighted -= 1;
        }
        ui.button("Close").clicked()
    }
}
