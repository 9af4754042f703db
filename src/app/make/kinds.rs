//! The Kinds panel: each kind's picture, box and parts. Every change takes effect at once.

use egui::{Align, Button, ComboBox, Frame, Layout, Popup, RichText, ScrollArea, Ui};

use super::form::{self, Form, clear_button, named, plain};
use super::{Shelf, boxes, header, poses};
use crate::app::common::command::Making;
use crate::app::common::open_game::OpenGame;
use crate::app::common::widgets::command_button;
use crate::app::common::{Command, theme};
use crate::content::making::{Change, Field, KIND_FIELDS, Named, Path, Rename, Role, Shape};
use crate::content::{Drawn, KindId, Part};
use crate::geom::Direction;

/// In a narrower panel than this, the list of kinds folds away.
const WIDE: f32 = 640.0;
const LIST_WIDTH: f32 = 150.0;
const BOX_SIDE: f32 = 190.0;

#[derive(Default)]
pub struct State {
    /// `None` for the player.
    shown: Option<KindId>,
    drag: Option<boxes::Drag>,
    /// A part that has just been added, and is to be scrolled to.
    added: Option<Part>,
    /// While their menu is open: the parts that the kind lacks, each with the change that adds it or why it cannot.
    additions: Vec<(Part, Result<Change, String>)>,
}

impl State {
    pub fn show_kind(&mut self, id: KindId) {
        self.shown = Some(id);
    }
}

pub fn show(ui: &mut Ui, state: &mut State, shelf: &mut Shelf, open: &OpenGame, commands: &mut Vec<Command>) {
    let form = &mut Form::new(open, shelf, commands);
    let game = form.game;
    let id = state.shown.filter(|&id| game.kinds().any(|(own, _)| own == id)).unwrap_or(game.player_id());
    let is_wide = ui.available_width() >= WIDE;
    header::complaints(ui, open);
    ui.horizontal_wrapped(|ui| {
        if !is_wide {
            let list = ComboBox::from_id_salt("kind").height(400.0).selected_text(&game[id].name);
            named(list.show_ui(ui, |ui| list_of_kinds(ui, form, state, id)).response, "Kind");
        }
        new_kind_menu(ui, form, id);
        header::buttons(ui, open, form.commands);
    });
    ui.separator();
    if is_wide {
        let list = egui::Panel::left("list of kinds").frame(Frame::NONE).resizable(false).exact_size(LIST_WIDTH);
        list.show(ui, |ui| ScrollArea::vertical().auto_shrink(false).show(ui, |ui| list_of_kinds(ui, form, state, id)));
    }
    ScrollArea::vertical().id_salt(id).auto_shrink(false).show(ui, |ui| {
        let margin = egui::Margin { left: if is_wide { 10 } else { 0 }, right: 10, ..Default::default() };
        Frame::new().inner_margin(margin).show(ui, |ui| {
            // Beside a running game, the numbers are what is wanted.
            if is_wide {
                looks(ui, form, state, id);
                parts(ui, form, state, id);
            } else {
                parts(ui, form, state, id);
                looks(ui, form, state, id);
            }
        });
    });
}

fn list_of_kinds(ui: &mut Ui, form: &Form, state: &mut State, shown: KindId) {
    ui.spacing_mut().item_spacing.y = 1.0;
    for (id, kind) in form.game.kinds() {
        let side = egui::Vec2::splat(22.0);
        let icon = form
            .open
            .textures
            .icon(form.open.art().sample_of(kind), side.x)
            .fit_to_exact_size(side)
            .maintain_aspect_ratio(false);
        let button = Button::selectable(id == shown, (icon, kind.name.as_str())).right_text("").truncate();
        if named(ui.add(button.min_size([LIST_WIDTH - 10.0, 26.0].into())), &format!("Kind {}", kind.name)).clicked() {
            state.shown = Some(id);
        }
    }
}

/// A new kind borrows the picture and the box of the one that is shown.
fn new_kind_menu(ui: &mut Ui, form: &mut Form, shown: KindId) {
    let game = form.game;
    let like = &game[shown];
    ui.menu_button("➕ New kind", |ui| {
        command_button(ui, Button::new("From a picture…"), true, Command::ChooseAsset, form.commands);
        ui.separator();
        for role in Role::all().filter(|&role| role != Role::Terrain) {
            let size = like.drawn_size();
            match role.new_kind(&game.free_name(&role.name()), like.picture.facing(Direction::Right), size, game) {
                Ok(change) => {
                    if ui.button(role.about()).clicked() {
                        form.make(Making::AddKind(change));
                    }
                }
                Err(lack) => {
                    ui.add_enabled(false, Button::new(role.about())).on_disabled_hover_text(plain(&lack));
                }
            }
        }
    });
}

fn looks(ui: &mut Ui, form: &mut Form, state: &mut State, id: KindId) {
    let kind = &form.game[id];
    let fields = |ui: &mut Ui, form: &mut Form| {
        name_and_life(ui, form, id);
        let is_of_use = |key: &str| match key {
            "invincible_picture" => kind.health.is_some(),
            "setting" => form.game.settings.len() > 1 || kind.setting.is_some(),
            _ => true,
        };
        let shown: Vec<_> = KIND_FIELDS.into_iter().filter(|field| is_of_use(field.key)).collect();
        form.fields(ui, &Path::of_kind(id), &shown);
        if kind.tiles.is_none() {
            theme::hint(ui, "Drag the box, its edges or its corners over the picture.");
            actual_size_button(ui, form, id);
        }
    };
    if ui.available_width() < WIDE - LIST_WIDTH {
        fields(ui, form);
        return boxes::show(ui, form, id, BOX_SIDE, &mut state.drag);
    }
    ui.horizontal_top(|ui| {
        boxes::show(ui, form, id, BOX_SIDE, &mut state.drag);
        ui.vertical(|ui| fields(ui, form));
    });
}

fn name_and_life(ui: &mut Ui, form: &mut Form, id: KindId) {
    let kind = &form.game[id];
    let itself = Named::Kind(kind.name.clone());
    let help = "Letters and digits. A new name is written into every level";
    if let Some(to) =
        ui.push_id(id, |ui| form::row(ui, "name", help, |ui| form::line(ui, "Name of the kind", &kind.name, ""))).inner
    {
        form.make(Making::Rename(Rename { from: itself.clone(), to }));
    }
    if kind.is_player() {
        return;
    }
    form::row(ui, "", "", |ui| {
        if ui.button("Duplicate").clicked() {
            form.make(Making::AddKind(Change::duplicating_kind(id, form.game)));
        }
        if named(ui.button("Delete"), "Delete the kind").clicked() {
            form.make(Making::Delete(itself));
        }
    });
}

/// For a picture that is stretched or squeezed. It then stands on the middle of the box's foot.
fn actual_size_button(ui: &mut Ui, form: &mut Form, id: KindId) {
    let kind = &form.game[id];
    let size = form.open.art().size_of(form.open.art().sample_of(kind));
    let is_as_drawn = size == kind.drawn_size();
    if form.game.pixel_art
        && !is_as_drawn
        && ui.button(format!("Draw it at its own {} × {}", size.width, size.height)).clicked()
    {
        let offset = crate::geom::Pixel::new((kind.size.width - size.width) / 2, kind.size.height - size.height);
        form.change(Change::boxing(id, kind, kind.size, Drawn { size, offset }));
    }
}

fn parts(ui: &mut Ui, form: &mut Form, state: &mut State, id: KindId) {
    let kind = &form.game[id];
    ui.add_space(4.0);
    add_part_menu(ui, form, state, id);
    for part in kind.parts() {
        let frame = Frame::new().stroke((1.0, theme::of(ui).edge)).corner_radius(5).inner_margin(7);
        let card = frame.show(ui, |ui| {
            ui.set_width(ui.available_width());
            part_heading(ui, form, id, part);
            let table = Path::of_kind(id).key(&part.to_string());
            let is_from_the_side = form.game.is_seen_from_the_side();
            let acts = |field: &Field| match part {
                Part::Touch => !kind.is_enemy() || field.key == "hurt",
                Part::In3d => !is_from_the_side || field.key != "height",
                _ => true,
            };
            for field in part.fields().into_iter().filter(acts) {
                match field.shape {
                    Shape::Poses => poses::show(ui, form, &table.key(field.key), kind, &field),
                    Shape::Phases => super::phases::show(ui, form, &table, kind),
                    _ => form.fields(ui, &table, &[field]),
                }
            }
        });
        if state.added.take_if(|added| *added == part).is_some() {
            card.response.scroll_to_me(None);
        }
    }
}

fn part_heading(ui: &mut Ui, form: &mut Form, id: KindId, part: Part) {
    ui.horizontal(|ui| {
        ui.label(RichText::new(part.to_string()).strong().size(15.0));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if part != Part::Player && clear_button(ui, &format!("the part {part}")) {
                form.change(Change::removing_part(part, id, form.game));
            }
            let help = egui::Label::new(RichText::new(plain(part.help())).weak()).truncate();
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(help));
        });
    });
}

fn add_part_menu(ui: &mut Ui, form: &mut Form, state: &mut State, id: KindId) {
    let game = form.game;
    let button = ui.button("➕ Add a part");
    if button.clicked() {
        let tried = |part: Part| {
            let change = Change::adding_part(part, id, game)?;
            change.applied_to(&form.open.package.definition).map(|_| change)
        };
        let lacking = Part::all().filter(|&part| part.suits(game) && !game[id].has(part));
        state.additions = lacking.map(|part| (part, tried(part))).collect();
        state.additions.sort_by_key(|(_, change)| change.is_err());
    }
    Popup::menu(&button).show(|ui| {
        ui.set_width(560.0_f32.min(ui.ctx().content_rect().width() - 30.0).max(60.0));
        ScrollArea::vertical().max_height(420.0).min_scrolled_height(420.0).show(ui, |ui| {
            for (part, change) in &state.additions {
                let words = (RichText::new(part.to_string()).strong(), RichText::new(plain(part.help())).weak());
                let item = named(
                    ui.add_enabled(change.is_ok(), Button::new(words).truncate()),
                    &format!("Add the part {part}"),
                );
                match change {
                    Ok(change) if item.clicked() => {
                        form.change(change.clone());
                        state.added = Some(*part);
                    }
                    Ok(_) => {}
                    Err(why_not) => _ = item.on_disabled_hover_text(plain(why_not)),
                }
            }
        });
    });
}
