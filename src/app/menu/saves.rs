//! The pages that save and load.

use super::form::Card;
use super::{Form, Page, PageContext, Turn};
use crate::app::common::Command;
use crate::app::common::command::Beginning;
use crate::app::common::thumbnail::Thumbnail;
use crate::content::{Game, Words};
use crate::platform::clock::local_date_and_time;
use crate::profile::Slot;
use crate::scene::decode_png;
use crate::store::{Package, SaveFile};

pub struct Slots {
    package: Package,
    is_for_saving: bool,
    slots: Vec<(Slot, Option<SaveFile>, Thumbnail)>,
}

impl Slots {
    pub(super) fn for_saving(context: &mut PageContext) -> Self {
        let saves = context.user.list_saves(context.package);
        let slots =
            Slot::all_numbered().map(|slot| shelved(slot, saves.iter().find(|save| save.header.slot == slot).cloned()));
        Self { package: context.package.clone(), is_for_saving: true, slots: slots.collect() }
    }

    /// If two windows have saved into one slot, both saves are here.
    pub(super) fn for_loading(package: Package, context: &mut PageContext) -> Self {
        let slots =
            context.user.list_saves(&package).into_iter().map(|save| shelved(save.header.slot, Some(save))).collect();
        Self { package, is_for_saving: false, slots }
    }

    pub(super) fn show(&mut self, form: &mut Form, context: &mut PageContext) -> Option<Turn> {
        let words = form.words;
        form.title(&words.text(if self.is_for_saving { "menu-save" } else { "menu-load" }));
        if self.slots.is_empty() {
            form.note(&words.text("saves-none"), form.colours.weak);
        }
        let columns = if self.slots.len() > 6 { 4 } else { self.slots.len().clamp(1, 3) };
        let cards = self.slots.iter_mut().map(|(slot, save, picture)| Card {
            about: String::new(),
            picture,
            title: slot_name(*slot, words),
            detail: save
                .as_ref()
                .map_or_else(|| words.text("saves-empty"), |save| describe(save, &self.package.game, words)),
        });
        let chosen = form.cards(cards.collect(), columns, egui::vec2(254.0, 190.0)).filter(|&(_, is_chosen)| is_chosen);
        let turn = chosen.and_then(|(index, _)| match &self.slots[index] {
            (slot, None, _) => context.close_with(Command::SaveGame(*slot, None)),
            (slot, Some(save), _) if self.is_for_saving => Some(Turn::Open(Page::Replace(*slot, save.clone()))),
            (_, Some(save), _) => context.begin(&self.package, Beginning::Save(save.clone())),
        });
        form.or_back(turn)
    }
}

fn shelved(slot: Slot, save: Option<SaveFile>) -> (Slot, Option<SaveFile>, Thumbnail) {
    let png = save.as_ref().map(|save| save.header.png());
    (slot, save, png.map_or(Thumbnail::Blank, |png| Thumbnail::new(move || decode_png(&png))))
}

pub(super) fn confirm_replacing(
    form: &mut Form,
    context: &mut PageContext,
    slot: Slot,
    save: &SaveFile,
) -> Option<Turn> {
    form.title(&form.words.text("saves-replace"));
    form.note(
        &format!("{}  ·  {}", slot_name(slot, form.words), describe(save, &context.package.game, form.words)),
        form.colours.text,
    );
    let mut turn = None;
    if form.button("saves-replace-yes") {
        turn = context.close_with(Command::SaveGame(slot, Some(save.clone())));
    }
    if form.button("menu-cancel") { Some(Turn::Back(1)) } else { turn }
}

fn slot_name(slot: Slot, words: &Words) -> String {
    match slot {
        Slot::Continue => words.text("saves-continue"),
        Slot::Numbered(number) => words.text_of("saves-slot", &[("number", number.into())]),
    }
}

/// Its level, how far into it, and its date in local time.
pub(super) fn describe(save: &SaveFile, game: &Game, words: &Words) -> String {
    let place = &save.header.place;
    let date = local_date_and_time(save.header.saved_at_ms);
    let level = place.course.level_name(place.level_in(game), game, words);
    format!("{level} · {} · {date}", place.tick.unwrap_or_default().clock())
}
