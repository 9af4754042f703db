//! The rows that a page is made of.

mod cards;
mod cursor;
mod drawing;
mod table;

pub use cards::Card;
pub use cursor::{Cursor, uses};
pub use drawing::show_progress;
use drawing::{cover, display, draw, pointer, wrap, write};
use egui::{
    Align, Align2, Color32, FontId, Id, Key, Pos2, Rect, Response, Role, Sense, Stroke, Ui, UiBuilder, Vec2,
    WidgetInfo, vec2,
};

use super::Turn;
use crate::app::common::fonts;
use crate::app::common::theme::{self, Colours};
use crate::app::common::widgets::keep_focus;
use crate::content::Cue;
use crate::content::Words;

// Sizes are for a window of the game's own size, and grow with it.
const ROW_WIDTH: f32 = 640.0;
const ROW_HEIGHT: f32 = 44.0;
const TABLE_ROW_HEIGHT: f32 = 33.0;
const HEAD_HEIGHT: f32 = 104.0;
const FOOT_HEIGHT: f32 = 70.0;
const PADDING: f32 = 26.0;

pub struct Form<'a> {
    pub ui: &'a mut Ui,
    pub words: &'a Words,
    pub colours: &'static Colours,
    /// Points for each unit of the sizes here.
    unit: f32,
    /// This frame's, until an item takes it.
    pub key: Option<Key>,
    cursor: &'a mut Cursor,
    places: Vec<Rect>,
    /// The keys are the page's to read, and nothing can be chosen.
    is_raw: bool,
    sound: Option<Cue>,
    title: String,
    footnote: Option<(String, Color32)>,
}

struct Item {
    pub response: Response,
    pub is_current: bool,
    pub is_chosen: bool,
}

impl Form<'_> {
    /// Covers the window with a page. Gives what `page` gives, and the sound that goes with it.
    pub fn show<T>(
        ctx: &egui::Context,
        cursor: &mut Cursor,
        words: &Words,
        key: Option<Key>,
        is_raw: bool,
        shows_game: bool,
        page: impl FnOnce(&mut Form) -> Option<T>,
    ) -> (Option<T>, Option<Cue>) {
        let was_at = cursor.index;
        let colours = theme::of(ctx);
        if !is_raw && let Some(key) = key {
            cursor.steer(key);
        }
        cover(ctx, if shows_game { 0.8 } else { 1.0 }, |ui, unit| {
            let window = ctx.content_rect();
            let room = window.height() - (HEAD_HEIGHT + FOOT_HEIGHT) * unit;
            let top = window.top() + HEAD_HEIGHT * unit + ((room - cursor.height) * 0.4).max(0.0).round();
            let body =
                Rect::from_x_y_ranges(window.x_range(), top..=(window.bottom() - FOOT_HEIGHT * unit).max(top + 1.0));
            let mut ui = ui.new_child(UiBuilder::new().max_rect(body));
            ui.spacing_mut().item_spacing = Vec2::ZERO;
            if !cursor.is_ready() {
                ctx.request_discard("a page is centred once its height is known");
                ctx.request_repaint();
            }
            let scrolled = egui::ScrollArea::vertical()
                .auto_shrink([false, true])
                .min_scrolled_height(theme::SHORTEST_SCROLLED)
                .animated(false)
                .show(&mut ui, |ui| {
                    let mut form = Form {
                        ui,
                        words,
                        colours,
                        unit,
                        key,
                        cursor,
                        places: Vec::new(),
                        is_raw,
                        sound: None,
                        title: String::new(),
                        footnote: None,
                    };
                    let result = page(&mut form);
                    form.cursor.index = form.cursor.index.min(form.places.len().saturating_sub(1));
                    form.cursor.places = form.places;
                    (result, form.sound, form.title, form.footnote)
                });
            if (scrolled.content_size.y - cursor.height).abs() > 1.0 {
                ctx.request_repaint();
            }
            cursor.height = scrolled.content_size.y;
            let (result, sound, title, footnote) = scrolled.inner;
            let line = |y: f32, height: f32| {
                Rect::from_center_size(
                    egui::pos2(window.center().x, y),
                    vec2(window.width() - 2.0 * PADDING * unit, height * unit),
                )
            };
            write(&ui, line(top - 48.0 * unit, 60.0), Align::Center, &title, display(52.0 * unit), colours.text);
            if let Some((text, colour)) = footnote {
                write(
                    &ui,
                    line(window.bottom() - 52.0 * unit, 24.0),
                    Align::Center,
                    &text,
                    FontId::proportional(17.0 * unit),
                    colour,
                );
            }
            write(
                &ui,
                line(window.bottom() - 24.0 * unit, 20.0),
                Align::Center,
                &words.text("menu-how"),
                FontId::proportional(14.0 * unit),
                colours.weak,
            );
            (result, sound.or((cursor.index != was_at).then_some(Cue::MenuMove)))
        })
    }

    pub fn title(&mut self, title: &str) {
        self.title = title.into();
    }

    /// A line under the rows, which stays in view. The last one that a page gives is shown.
    pub fn footnote(&mut self, text: String, colour: Color32) {
        self.footnote = Some((text, colour));
    }

    pub fn gap(&mut self) {
        self.ui.add_space(12.0 * self.unit);
    }

    /// A line that is only read.
    pub fn note(&mut self, text: &str, colour: Color32) {
        let rect = self.next_row(ROW_WIDTH * 1.4, ROW_HEIGHT);
        write(self.ui, rect, Align::Center, text, FontId::proportional(19.0 * self.unit), colour);
    }

    /// A few lines that are only read. They take up `lines` of room, whatever their length.
    pub fn paragraph(&mut self, text: &str, lines: u8) {
        let rect = self.next_row(ROW_WIDTH * 1.35, 25.0 * f32::from(lines));
        wrap(self.ui, rect, text, FontId::proportional(19.0 * self.unit), self.colours.text);
    }

    /// Says whether it was chosen.
    pub fn button(&mut self, id: &str) -> bool {
        self.row(&self.words.text(id), "")
    }

    /// A page's last row. Gives where the page leads: back, or else `turn`.
    pub(super) fn or_back(&mut self, turn: Option<Turn>) -> Option<Turn> {
        self.gap();
        if self.button("menu-back") { Some(Turn::Back(1)) } else { turn }
    }

    /// A button that is dimmed and passed over unless `is_enabled`.
    pub fn button_if(&mut self, is_enabled: bool, id: &str) -> bool {
        if !is_enabled {
            let rect = self.next_row(ROW_WIDTH, ROW_HEIGHT);
            self.plate(rect, self.colours.panel.gamma_multiply(0.5));
            self.write_label(rect, &self.words.text(id), self.colours.weak.gamma_multiply(0.6));
        }
        is_enabled && self.button(id)
    }

    /// A button with a detail at its right.
    pub fn row(&mut self, label: &str, detail: &str) -> bool {
        let (rect, item, ink) = self.labelled_row(label);
        let room = rect.with_min_x(rect.center().x + 40.0 * self.unit).shrink2(vec2(PADDING * self.unit, 0.0));
        let ink = if item.is_current { ink } else { self.colours.weak };
        write(self.ui, room, Align::Max, detail, FontId::proportional(18.0 * self.unit), ink);
        item.is_chosen
    }

    /// One of `options`. The arrows step through them, and Enter goes round. Gives the new one.
    pub fn pick<T: Clone + PartialEq>(
        &mut self,
        id: &'static str,
        options: &[T],
        now: &T,
        name: impl Fn(&T) -> String,
    ) -> Option<T> {
        let (rect, item, ink) = self.labelled_row(&self.words.text(id));
        let index = options.iter().position(|option| option == now);
        let previous = index.map_or(Some(0), |index| index.checked_sub(1));
        let next = Some(index.map_or(0, |index| index + 1)).filter(|&next| next < options.len());
        let field = rect.with_min_x(rect.right() - 290.0 * self.unit).shrink2(vec2(PADDING * self.unit, 0.0));
        for (at, way, is_open) in
            [(field.left_center(), -1.0, previous.is_some()), (field.right_center(), 1.0, next.is_some())]
        {
            self.ui.painter().add(pointer(
                at,
                way * 7.0 * self.unit,
                if is_open { ink } else { ink.gamma_multiply(0.25) },
            ));
        }
        write(
            self.ui,
            field.shrink2(vec2(16.0 * self.unit, 0.0)),
            Align::Center,
            &name(now),
            FontId::proportional(20.0 * self.unit),
            ink,
        );

        if item.is_current {
            self.cursor.name = id;
            self.cursor.holds_sideways = true;
        }
        let clicked_at = if item.response.clicked() { item.response.interact_pointer_pos() } else { None };
        let is_on_arrow = |end: Pos2| clicked_at.is_some_and(|at| (at.x - end.x).abs() < 40.0 * self.unit);
        let is_pressed = |key| item.is_current && self.key == Some(key);
        let picked = if is_pressed(Key::ArrowLeft) || is_on_arrow(field.left_center()) {
            previous?
        } else if is_pressed(Key::ArrowRight) || is_on_arrow(field.right_center()) {
            next?
        } else if item.is_chosen {
            next.unwrap_or(0)
        } else {
            return None;
        };
        self.sound = Some(Cue::MenuChoose);
        options.get(picked).cloned()
    }

    pub fn switch(&mut self, id: &'static str, is_on: bool) -> Option<bool> {
        let words = self.words;
        self.pick(id, &[false, true], &is_on, |&on| words.text(if on { "menu-on" } else { "menu-off" }))
    }

    /// A square of colour in the row before this call.
    pub fn swatch(&mut self, colour: Color32) {
        if let Some(row) = self.places.last() {
            let rect = Rect::from_center_size(
                row.right_center() - vec2(305.0 * self.unit, 0.0),
                Vec2::splat(26.0 * self.unit),
            );
            self.ui.painter().rect(rect, 4, colour, Stroke::new(1.5, self.colours.text), egui::StrokeKind::Inside);
        }
    }

    /// Says whether Enter was pressed in it.
    pub fn field(&mut self, label: &str, text: &mut String) -> bool {
        self.text_field(label, text, false)
    }

    /// A field that shows a dot for each letter.
    pub fn secret_field(&mut self, label: &str, text: &mut String) -> bool {
        self.text_field(label, text, true)
    }

    fn text_field(&mut self, label: &str, text: &mut String, is_secret: bool) -> bool {
        let rect = self.next_row(ROW_WIDTH, ROW_HEIGHT * 1.3).shrink2(vec2(0.0, 4.0 * self.unit));
        // Here a space is a letter.
        self.key = self.key.filter(|&key| key != Key::Space || self.cursor.index != self.places.len());
        let item = self.item(rect, "");
        let font = FontId::proportional(24.0 * self.unit);
        let ink = self.colours.text;
        let mut lay_out = |ui: &Ui, text: &dyn egui::TextBuffer, _| {
            let shown = if is_secret {
                "•".repeat(text.as_str().chars().count())
            } else {
                fonts::drawable(ui, text.as_str())
            };
            ui.painter().layout_no_wrap(shown, font.clone(), ink)
        };
        let id = Id::unique("menu field");
        if !self.cursor.is_ready() {
            // The caret starts at the end, not where it was on the last page that had a field.
            egui::text_edit::TextEditState::default().store(self.ui.ctx(), id);
        }
        let edit = egui::TextEdit::singleline(text)
            .id(id)
            .password(is_secret)
            .layouter(&mut lay_out)
            .font(font.clone())
            .background_color(self.colours.panel)
            .align(Align2::LEFT_CENTER)
            .margin(vec2(14.0 * self.unit, 0.0))
            .char_limit(4096);
        let response = self.ui.place(rect, edit);
        response.widget_info(|| WidgetInfo::labeled(Role::TextInput, true, label));
        if response.clicked() {
            self.cursor.index = self.places.len() - 1;
        } else if item.is_current {
            keep_focus(&response);
        } else {
            response.surrender_focus();
        }
        self.cursor.holds_sideways |= item.is_current;
        item.is_chosen
    }

    fn next_row(&mut self, width: f32, height: f32) -> Rect {
        let (_, line) = self.ui.allocate_space(vec2(self.ui.available_width(), (height * self.unit).round()));
        Rect::from_center_size(
            line.center(),
            vec2((width * self.unit).min(line.width() - 16.0).max(1.0), line.height()),
        )
    }

    /// Makes `rect` a place for the cursor.
    fn item(&mut self, rect: Rect, label: &str) -> Item {
        let index = self.places.len();
        self.places.push(rect);
        let response = self.ui.interact(rect, Id::unique(("menu item", index)), Sense::CLICK);
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, label));
        let is_pointed_at = response.hovered() && self.ui.input(|input| input.pointer.delta() != Vec2::ZERO);
        if !self.is_raw && (is_pointed_at || response.clicked()) {
            self.cursor.index = index;
        }
        let is_current = self.cursor.index == index;
        if is_current {
            self.cursor.name = "";
            self.cursor.holds_sideways = false;
            if self.key.is_some() || !self.cursor.is_ready() {
                self.ui.scroll_to_rect(rect.expand(TABLE_ROW_HEIGHT * self.unit), None);
            }
        }
        let is_live = is_current && !self.is_raw;
        let is_chosen =
            is_live && (response.clicked() || self.key.take_if(|key| matches!(key, Key::Enter | Key::Space)).is_some());
        if is_chosen {
            self.sound = Some(Cue::MenuChoose);
        }
        Item { response, is_current, is_chosen }
    }

    fn labelled_row(&mut self, label: &str) -> (Rect, Item, Color32) {
        let rect = self.next_row(ROW_WIDTH, ROW_HEIGHT);
        let item = self.item(rect, label);
        self.plate(rect, if item.is_current { self.colours.accent } else { self.colours.panel });
        if item.is_current {
            self.ui.painter().add(pointer(
                rect.left_center() + vec2(13.0 * self.unit, 0.0),
                5.0 * self.unit,
                Color32::WHITE,
            ));
        }
        let ink = if item.is_current { Color32::WHITE } else { self.colours.text };
        self.write_label(rect, label, ink);
        (rect, item, ink)
    }

    fn plate(&self, row: Rect, fill: Color32) {
        self.ui.painter().rect_filled(row.shrink2(vec2(0.0, 2.0 * self.unit)), 6, fill);
    }

    fn write_label(&self, row: Rect, label: &str, ink: Color32) {
        let room = row.with_min_x(row.left() + PADDING * self.unit).with_max_x(row.left() + row.width() * 0.6);
        self.draw(room, Align::Min, label, display(28.0 * self.unit), ink);
    }

    fn draw(&self, room: Rect, align: Align, text: &str, font: FontId, ink: Color32) {
        draw(self.ui, room, align, text, font, ink);
    }
}
