//! The text that is being typed into a field, and the input that has to wait for it.
//!
//! A click elsewhere can change the selection before the field is drawn again. So that click, or a command's key, is
//! held back for one frame, in which the field finishes with everything else as it was.

use egui::{Event, Id, Key, RawInput, Rect, TextEdit, Ui};

use super::Edited;
use crate::app::common::{command, theme};

#[derive(Default)]
struct Typing {
    draft: Option<Draft>,
    /// Whether the draft's field has been drawn since the last input.
    was_shown: bool,
    must_finish: bool,
    held_back: Vec<Event>,
}

#[derive(Clone)]
struct Draft {
    field: Id,
    rect: Rect,
    /// What the field showed. If the value changes from elsewhere, the draft is no longer about it.
    began_as: String,
    text: String,
}

impl egui::Plugin for Typing {
    fn debug_name(&self) -> &'static str {
        "typing"
    }

    fn input_hook(&mut self, ctx: &egui::Context, input: &mut RawInput) {
        input.events.splice(..0, self.held_back.drain(..));
        self.must_finish = false;
        if !std::mem::take(&mut self.was_shown) {
            self.draft = None;
        }
        let Some(draft) = &self.draft else { return };
        if let Some(first) = input.events.iter().position(|event| turns_away(event, draft.rect)) {
            self.held_back = input.events.split_off(first);
            self.must_finish = true;
            ctx.request_repaint();
        }
    }
}

fn turns_away(event: &Event, field: Rect) -> bool {
    match *event {
        Event::PointerButton { pos, pressed: true, .. } => !field.contains(pos),
        Event::Key { key, pressed: true, modifiers, .. } => {
            command::listed().any(|command| command.works_in_a_field() && command.has_shortcut(key, modifiers))
        }
        _ => false,
    }
}

pub fn install(ctx: &egui::Context) {
    ctx.add_plugin(Typing::default());
}

pub(super) fn is_typed_in(ui: &Ui, field: Id) -> bool {
    ui.is_enabled() && (ui.memory(|memory| memory.has_focus(field)) || draft_in(ui, field).is_some())
}

fn draft_in(ui: &Ui, field: Id) -> Option<Draft> {
    ui.ctx().with_plugin(|typing: &mut Typing| typing.draft.clone().filter(|draft| draft.field == field)).flatten()
}

pub(super) fn show<T>(
    ui: &mut Ui,
    field: Id,
    shown: &str,
    parse: impl Fn(&str) -> Option<T>,
    dress: impl for<'t> FnOnce(TextEdit<'t>) -> TextEdit<'t>,
) -> Edited<T> {
    let was_typed_in = is_typed_in(ui, field);
    let draft = draft_in(ui, field).filter(|draft| draft.began_as == shown);
    let mut text = draft.map_or_else(|| shown.to_owned(), |draft| draft.text);
    let colour = (text != shown && parse(&text).is_none()).then_some(theme::of(ui).error);
    let response = ui.add(dress(TextEdit::singleline(&mut text).id(field).text_color_opt(colour)));

    let has_focus = ui.memory(|memory| memory.has_focus(field));
    let must_finish = ui.ctx().with_plugin(|typing: &mut Typing| typing.must_finish) == Some(true);
    if has_focus && !must_finish {
        let draft = Draft { field, rect: response.rect, began_as: shown.into(), text };
        ui.ctx().with_plugin(|typing: &mut Typing| {
            typing.draft = Some(draft);
            typing.was_shown = true;
        });
        return Edited { response, value: None, is_finished: false };
    }
    if !was_typed_in {
        return Edited { response, value: None, is_finished: false };
    }
    response.surrender_focus();
    ui.ctx().with_plugin(|typing: &mut Typing| typing.draft.take_if(|draft| draft.field == field));
    ui.ctx().request_repaint();
    let is_cancelled = ui.input(|input| input.key_pressed(Key::Escape));
    let value = if is_cancelled || text == shown { None } else { parse(&text) };
    Edited { response, value, is_finished: true }
}
