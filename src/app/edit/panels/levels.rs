//! The campaign's levels and the game's others beside the open one, with thumbnails.

use std::path::Path;
use std::task::Poll;

use egui::{Role, Ui, WidgetInfo};

use crate::app::common::Command;
use crate::app::common::open_game::OpenGame;
use crate::app::common::thumbnail::Thumbnail;
use crate::app::common::widgets::has_regained_focus;
use crate::editor::Template;
use crate::platform::jobs::Job;
use crate::progress::Progress;
use crate::store::{self, Origin, Package};

const WIDEST: f32 = 260.0;

#[derive(Default)]
pub struct State {
    /// The open level when the list was made.
    listed_for: Option<Origin>,
    /// Each file must be read to learn whose it is.
    listing: Option<Job<Vec<Origin>>>,
    levels: Vec<(Origin, Thumbnail)>,
}

pub fn show(
    ui: &mut Ui,
    state: &mut State,
    OpenGame { package, textures, .. }: &OpenGame,
    working_folder: &Path,
    open: &Origin,
    commands: &mut Vec<Command>,
) {
    if state.listed_for.as_ref() != Some(open) || has_regained_focus(ui) {
        let campaign = package.all_levels(working_folder);
        state.listed_for = Some(open.clone());
        let package = package.clone();
        let open = open.clone();
        state.listing = Some(Job::spawn(ui.ctx(), move |progress| listed(campaign, &open, &package, progress)));
    }
    if let Some(Poll::Ready(origins)) = state.listing.as_ref().map(Job::poll) {
        let thumbnail =
            |origin: &Origin| Thumbnail::of_whole_level(package.clone(), origin.clone(), textures.art().clone());
        state.levels = origins.unwrap_or_default().iter().map(|origin| (origin.clone(), thumbnail(origin))).collect();
        state.listing = None;
    }
    ui.horizontal_wrapped(|ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        ui.menu_button("New…", |ui| {
            for command in Template::ALL.map(Command::New) {
                if ui.button(command.label()).clicked() {
                    commands.push(command);
                }
            }
        });
        if ui.button("Open…").clicked() {
            commands.push(Command::ChooseLevel);
        }
    });
    let width = ui.available_width().min(WIDEST);
    ui.horizontal_wrapped(|ui| {
        for (origin, thumbnail) in &mut state.levels {
            let name = if let Origin::File(_) = origin { origin.file_name() } else { origin.to_string() };
            let response = thumbnail.card(ui, [width, width * 0.75], &name, origin == open);
            response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Open {name}")));
            if response.on_hover_text(origin.to_string()).clicked() && origin != open {
                let is_its_own = package.all_levels(working_folder).contains(origin);
                commands.push(match origin.path() {
                    Some(path) if !is_its_own => Command::OpenFile(path.into()),
                    _ => Command::Open(origin.clone()),
                });
            }
        }
    });
}

fn listed(campaign: Vec<Origin>, open: &Origin, package: &Package, progress: &Progress) -> Vec<Origin> {
    let mut beside = open.path().and_then(|path| store::list(path.parent()?).ok()).unwrap_or_default().files;
    beside.retain(|path| store::has_ending(path, "csv"));
    beside.retain(|path| progress.check().is_ok() && (open.path() == Some(path) || store::is_level_of(path, package)));
    let mut levels: Vec<Origin> = beside.into_iter().map(Origin::File).collect();
    for origin in campaign {
        let origin = origin.path().map(store::absolute).map_or(origin, Origin::File);
        if !levels.contains(&origin) {
            levels.push(origin);
        }
    }
    levels
}
