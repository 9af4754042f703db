//! Asks what each part of a map is to become, and shows what would come of that.

mod importing;
mod preview;

use std::path::PathBuf;
use std::sync::Arc;

use egui::{ComboBox, Grid, ScrollArea, Ui, vec2};
pub use importing::Importing;
use preview::Preview;

use super::game_name::GameName;
use super::{Decision, Dialog, Outcome, Reply, confirm_or_cancel};
use crate::app::common::job::Latest;
use crate::app::common::{Command, theme};
use crate::content::{count, harmless};
use crate::store::maps::{Group, Import, Map, Role, Roles, Sort};
use crate::store::{self, Package};

/// Of the dialog's height, all but its two columns take about so much.
const OTHER_ROWS: f32 = 290.0;

pub struct ImportMap {
    map: Arc<Map>,
    /// If it has a folder.
    open_game: Option<Package>,
    goes_into_open_game: bool,
    name: GameName,
    /// A new game's folder as far as the preview is concerned, so that typing a name works nothing out again.
    spare_folder: PathBuf,
    /// `None` until one is chosen.
    template: Option<String>,
    /// Empty until one is chosen.
    roles: Roles,
    previewed: Option<Arc<Import>>,
    preview: Latest<Import, Result<Preview, String>>,
}

impl ImportMap {
    pub fn new(map: Map, open_game: &Package, parent: PathBuf) -> Self {
        let open_game = open_game.folder().map(|_| open_game.clone());
        Self {
            goes_into_open_game: open_game.as_ref().is_some_and(|game| game.knows(&map)),
            open_game,
            spare_folder: store::folder_for_game(&parent, "preview").unwrap_or_default(),
            name: GameName::new(map.title().chars().take(store::LONGEST_TITLE).collect(), parent),
            map: map.into(),
            template: None,
            roles: Roles::default(),
            previewed: None,
            preview: Latest::default(),
        }
    }

    /// `title` and `folder` are for a new game.
    fn import(&self, title: String, folder: PathBuf) -> Import {
        let existing = if self.goes_into_open_game { self.open_game.as_ref() } else { None };
        Import {
            map: self.map.path.clone(),
            folder: existing.map_or(folder, |game| game.source().into()),
            title,
            template: if existing.is_some() { None } else { self.template.clone() },
            game: None,
            roles: self.roles.clone(),
        }
    }

    /// Whether the preview is of the present choices, and found nothing wrong with them.
    pub fn is_ready(&self) -> bool {
        self.previewed.as_ref().is_some_and(|input| matches!(self.preview.current(input), Some(Ok(_))))
    }

    fn keep_preview_up(&mut self, ctx: &egui::Context) {
        let wanted = self.import(self.map.title(), self.spare_folder.clone());
        let input = self.previewed.take().filter(|old| **old == wanted).unwrap_or_else(|| wanted.into());
        if self.preview.wants(&input) {
            let map = self.map.clone();
            let uploader = ctx.clone();
            self.preview.start(ctx, &input, move |import, _| Some(Preview::of(import, &map, &uploader)));
        }
        self.previewed = Some(input);
    }

    pub(super) fn show(mut self: Box<Self>, ui: &mut Ui) -> Outcome {
        let room = ui.ctx().content_rect().size();
        ui.set_width((room.x - 60.0).clamp(150.0, 940.0));
        ui.heading(format!("Import {}", harmless(&self.map.file_name())));
        ui.add_space(4.0);
        self.show_destination(ui);
        let named = if self.goes_into_open_game { Some(Default::default()) } else { self.name.show(ui) };
        ui.separator();
        let height = (room.y - OTHER_ROWS).clamp(60.0, 440.0);
        ui.columns(2, |columns| {
            for column in &mut *columns {
                column.set_height(height);
            }
            ScrollArea::vertical().id_salt("roles").auto_shrink(false).show(&mut columns[0], |ui| self.show_roles(ui));
            match self.preview.last() {
                Some(Ok(preview)) => preview.show(&mut columns[1], height),
                Some(Err(cause)) => _ = columns[1].colored_label(theme::of(&columns[1]).error, cause),
                None => _ = columns[1].label("Looking at the map…"),
            }
        });
        ui.separator();

        self.keep_preview_up(ui.ctx());
        let import = if self.is_ready() { named.map(|(title, folder)| self.import(title, folder)) } else { None };
        let reply = confirm_or_cancel(ui, "Import", import.is_some());
        match (reply, import) {
            (Some(Reply::Cancelled), _) => Outcome::Closed,
            (Some(Reply::Confirmed), Some(import)) => {
                Outcome::Decided(Decision::Command(Command::Import(Box::new(import))))
            }
            _ => Outcome::Open(Dialog::ImportMap(self)),
        }
    }

    fn show_destination(&mut self, ui: &mut Ui) {
        let before = (self.goes_into_open_game, self.template.clone());
        ui.horizontal_wrapped(|ui| {
            if let Some(game) = &self.open_game {
                ui.radio_value(&mut self.goes_into_open_game, true, format!("Into {}", game.game.title));
                ui.radio_value(&mut self.goes_into_open_game, false, "As a new game");
                ui.separator();
            }
            if self.goes_into_open_game {
                return theme::hint(ui, "The game keeps its own kinds and numbers.");
            }
            ui.label("It plays as");
            let base = self.preview.last().and_then(|preview| Some(&preview.as_ref().ok()?.base));
            let in_use = self.template.as_ref().or(base.map(|base| &base.game.name)).cloned();
            for name in Package::template_names() {
                if ui.selectable_label(in_use.as_deref() == Some(name), name).clicked() {
                    self.template = Some(name.into());
                }
            }
            if let Some(about) = base.and_then(Package::about) {
                theme::hint(ui, format!("{about}."));
            }
        });
        // Another game calls for other first choices.
        if before != (self.goes_into_open_game, self.template.clone()) {
            self.roles = Roles::default();
        }
    }

    fn show_roles(&mut self, ui: &mut Ui) {
        let Some(Ok(preview)) = self.preview.last() else { return };
        let Some(first) = &preview.roles else {
            let title = &preview.base.game.title;
            ui.label(format!("This is a level of {title}. Its tiles and objects are that game's kinds already."));
            return;
        };
        let mut roles = if self.roles == Roles::default() { first.clone() } else { self.roles.clone() };
        let mut chosen = None;
        let width_of_names = (ui.available_width() - 270.0).max(40.0);
        Grid::new("roles").num_columns(3).striped(true).show(ui, |ui| {
            for (heading, are_objects) in [("Layers", false), ("Objects", true)] {
                let is_here =
                    |(_, group): &(usize, &Group)| (group.sort == Sort::Class) == are_objects && group.count > 0;
                let mut groups = self.map.groups.iter().enumerate().filter(is_here).peekable();
                if groups.peek().is_some() {
                    ui.strong(heading);
                    ui.end_row();
                }
                for (index, group) in groups {
                    let layout = egui::Layout::left_to_right(egui::Align::Center);
                    let label = ui.allocate_ui_with_layout(vec2(width_of_names, 20.0), layout, |ui| {
                        ui.set_width(width_of_names);
                        ui.add(egui::Label::new(harmless(&group.name)).truncate())
                    });
                    ui.weak(group.count.to_string()).on_hover_text(count(group.count, "piece"));
                    let now = roles.of(group).unwrap_or(Role::Decoration);
                    let list = ComboBox::from_id_salt(index).width(170.0).height(320.0).selected_text(now.label());
                    let shown = list.show_ui(ui, |ui| {
                        for role in Role::for_group(group, &preview.base.game) {
                            if ui.selectable_label(role == now, role.label()).clicked() {
                                chosen = Some((group, role));
                            }
                        }
                    });
                    shown.response.labelled_by(label.inner.id);
                    ui.end_row();
                }
            }
        });
        if let Some((group, role)) = chosen {
            roles.choose(group, role);
            self.roles = roles;
        }
    }
}
