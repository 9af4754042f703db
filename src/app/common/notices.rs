//! Short messages in a corner of the window. Among the panels, errors stay until they are closed.

use egui::{Align2, Area, Button, Frame, Id, Label, Order, RichText, Stroke, Ui, vec2};

use super::theme;
use crate::content::Words;

const SECONDS_SHOWN: f64 = 4.0;
const LETTERS_READ_A_SECOND: f64 = 10.0;
/// For an error in front of a player, who may have no mouse at hand.
pub const ERROR_SECONDS_SHOWN: f64 = 14.0;
const MOST_SHOWN: usize = 4;

struct Notice {
    text: String,
    is_error: bool,
    shown_since: Option<f64>,
}

#[derive(Default)]
pub struct Notices {
    shown: Vec<Notice>,
    said_once: Vec<String>,
}

impl Notices {
    pub fn info(&mut self, text: impl Into<String>) {
        self.shown.retain(|notice| notice.is_error);
        self.add(text.into(), false);
    }

    pub fn error(&mut self, text: impl ToString) {
        self.add(text.to_string(), true);
    }

    /// For a failure of something that the program tries again and again by itself.
    pub fn error_once(&mut self, text: String) {
        if !self.said_once.contains(&text) {
            self.said_once.push(text.clone());
            self.error(text);
        }
    }

    /// For when what was complained of has since succeeded.
    pub fn clear(&mut self) {
        self.shown.clear();
    }

    #[cfg(browser)]
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.shown.iter().map(|notice| notice.text.as_str())
    }

    fn add(&mut self, text: String, is_error: bool) {
        self.shown.retain(|notice| notice.text != text);
        self.shown.push(Notice { text, is_error, shown_since: None });
        self.shown.drain(..self.shown.len().saturating_sub(MOST_SHOWN));
    }

    pub fn show(&mut self, ctx: &egui::Context, words: &Words, errors_stay: bool) {
        let now = ctx.time();
        let seconds = |notice: &Notice| {
            let to_read_it = SECONDS_SHOWN.max(notice.text.chars().count() as f64 / LETTERS_READ_A_SECOND);
            if notice.is_error { (!errors_stay).then_some(ERROR_SECONDS_SHOWN) } else { Some(to_read_it) }
        };
        self.shown.retain(|notice| {
            notice.shown_since.zip(seconds(notice)).is_none_or(|(since, seconds)| now < since + seconds)
        });
        if self.shown.is_empty() {
            return;
        }
        let area =
            Area::new(Id::unique("notices")).order(Order::Tooltip).anchor(Align2::RIGHT_BOTTOM, vec2(-14.0, -38.0));
        area.show(ctx, |ui| {
            ui.set_max_width(460.0_f32.min(ctx.content_rect().width() - 50.0).max(60.0));
            self.shown.retain_mut(|notice| {
                let since = *notice.shown_since.get_or_insert(now);
                if let Some(seconds) = seconds(notice) {
                    ctx.request_repaint_after_secs((since + seconds - now) as f32);
                }
                let is_dismissed = notice.show(ui, words, if errors_stay { 13.0 } else { 17.0 });
                !is_dismissed
            });
        });
    }
}

impl Notice {
    /// Says whether it was dismissed.
    fn show(&self, ui: &mut Ui, words: &Words, text_size: f32) -> bool {
        let colours = theme::of(ui);
        let edge = Stroke::new(1.5, if self.is_error { colours.error } else { colours.good });
        let frame = Frame::popup(ui.style()).fill(colours.raised).stroke(edge).inner_margin(10);
        let card = frame.show(ui, |ui| {
            ui.add(Label::new(RichText::new(&self.text).size(text_size)).wrap());
            self.is_error && ui.add(Button::new(words.text("notice-dismiss")).fill(colours.panel)).clicked()
        });
        card.inner
    }
}
