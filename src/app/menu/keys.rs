//! The page that rebinds the keys of the game that is open.

use egui::Key;

use super::{Form, Page, PageContext, Turn};
use crate::app::common::keys::{can_be_bound, name_of_control};
use crate::content::{Actions, Phrase, Words};
use crate::profile::{Control, Seat};

#[derive(Default)]
pub struct State {
    /// The control whose new key is awaited.
    listening: Option<Control>,
    refused: Option<Key>,
}

pub(super) fn is_listening(page: &Page) -> bool {
    matches!(page, Page::Keys(State { listening: Some(_), .. }))
}

pub(super) fn show(form: &mut Form, context: &mut PageContext, state: &mut State) -> Option<Turn> {
    let words = form.words;
    let game_id = context.package.id();
    match state.listening.zip(form.key) {
        Some((_, Key::Escape)) => *state = State::default(),
        Some((control, key)) if can_be_bound(key) => {
            let game_id = game_id.clone();
            context.user.change(move |profile| {
                profile.keys.entry(game_id.clone()).or_default().insert(control.id(), key.name().into());
            });
            *state = State::default();
        }
        Some((_, key)) => state.refused = Some(key),
        None if form.ui.input(|input| input.pointer.any_pressed()) => *state = State::default(),
        None => {}
    }

    let keymap = context.user.keymap().clone();
    form.title(&words.text_with("keys-title", &[("game", &words.phrase(Phrase::Title, &context.package.game))]));
    let seats = if context.package.game.co_op.is_some() { &Seat::ALL[..] } else { &Seat::ALL[..1] };
    if seats.len() > 1 {
        form.table_row("", &Seat::ALL.map(|seat| seat_name(seat, words)), form.colours.warning);
    }
    let actions =
        Actions::all().iter().map(|action| seats.iter().map(|&seat| Control::Act(seat, action)).collect::<Vec<_>>());
    let general =
        keymap.bindings().filter(|(control, _)| !matches!(control, Control::Act(..))).map(|(control, _)| vec![control]);
    let mut current = None;
    for row in actions.chain(general).filter(|row| row.iter().any(|&control| keymap.key(control).is_some())) {
        let cell = |column: usize| {
            let (control, key) = row.get(column).and_then(|&control| Some((control, keymap.key(control)?)))?;
            Some(if state.listening == Some(control) {
                (words.text("keys-press"), false)
            } else {
                (words.key(key), keymap.clash(control).is_some())
            })
        };
        let cells: Vec<_> = (0..seats.len()).map(cell).collect();
        if let Some((column, is_chosen)) = form.table_buttons(&name_of_control(row[0], words), &cells) {
            current = Some(row[column]);
            if is_chosen {
                state.listening = current;
            }
        }
    }

    // The clash under the cursor, or else any.
    let mut controls = current.into_iter().chain(keymap.bindings().map(|(control, _)| control));
    if let Some((first, second)) = controls.find_map(|control| Some((control, keymap.clash(control)?))) {
        let key = words.key(keymap.key(first).unwrap_or_default());
        let [first, second] = [first, second].map(|each| full_name(each, words));
        form.footnote(
            words.text_with("keys-clash", &[("key", &key), ("first", &first), ("second", &second)]),
            form.colours.error,
        );
    }
    match (state.listening, state.refused) {
        (Some(_), Some(key)) => {
            form.footnote(words.text_with("keys-reserved", &[("key", &words.key(key.name()))]), form.colours.error)
        }
        (Some(_), None) => form.footnote(words.text("keys-press-about"), form.colours.text),
        (None, _) => {}
    }
    form.gap();
    if form.button("keys-reset") {
        context.user.change(move |profile| {
            profile.keys.remove(&game_id);
        });
    }
    form.button("menu-back").then_some(Turn::Back(1))
}

fn seat_name(seat: Seat, words: &Words) -> String {
    words.text(&format!("keys-{}", seat.name()))
}

fn full_name(control: Control, words: &Words) -> String {
    match control {
        Control::Act(seat @ (Seat::First | Seat::Second), _) => words.text_with(
            "keys-of-player",
            &[("action", &name_of_control(control, words)), ("player", &seat_name(seat, words))],
        ),
        _ => name_of_control(control, words),
    }
}
