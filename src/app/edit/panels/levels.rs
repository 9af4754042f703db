//! The campaign's levels and the game's others beside the open one, with thumbnails.

use std::path::Path;
use std::task::Poll;

use egui::{Align2, FontId, Rect, Role, Sense, Stroke, StrokeKind, Ui, WidgetInfo, vec2};

use crate::app::common::open_game::OpenGame;
use crate::app::common::thumbnail::Thumbnail;
use crate::app::common::{Command, theme};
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
    let has_come_back = ui.input(|input| input.events.contains(&egui::Event::WindowFocused(true)));
    if state.listed_for.as_ref() != Some(open) || has_come_back {
        let campaign = package.all_levels(working_folder);
        state.listed_for = Some(open.clone());
        let (package, open) = (package.clone(), open.clone());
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
            let (rect, response) = ui.allocate_exact_size(vec2(width, width * 0.75 + 20.0), Sense::click());
            let name = if let Origin::File(_) = origin { origin.file_name() } else { origin.to_string() };
            response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Open {name}")));
            if ui.is_rect_visible(rect) {
                thumbnail.update(ui.ctx());
                let edge = if origin == open {
                    theme::of(ui).warning
                } else if response.hovered() {
                    theme::of(ui).text
                } else {
                    theme::of(ui).edge
                };
                card(ui, rect, &name, thumbnail, edge);
            }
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
    beside.retain(|path| path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("csv")));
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

fn card(ui: &Ui, rect: Rect, name: &str, thumbnail: &Thumbnail, edge: egui::Color32) {
    let painter = ui.painter().with_clip_rect(rect);
    let font = FontId::proportional(12.5);
    let frame = rect.with_max_y(rect.max.y - 20.0);
    painter.rect_filled(frame, 0, theme::of(ui).backdrop);
    match thumbnail {
        Thumbnail::Drawn(texture) => {
            let size = texture.size_vec2() * (frame.size() / texture.size_vec2()).min_elem();
            egui::Image::new(texture).paint_at(ui, Rect::from_center_size(frame.center(), size));
        }
        Thumbnail::Failed(cause) => {
            let galley = painter.layout(cause.clone(), font.clone(), theme::of(ui).weak, frame.width() - 12.0);
            painter.galley(frame.center() - galley.size() / 2.0, galley, theme::of(ui).weak);
        }
        Thumbnail::Blank | Thumbnail::Unseen(_) | Thumbnail::UnderWay(_) => {}
    }
    painter.rect_stroke(frame, 0, Stroke::new(1.5, edge), StrokeKind::Inside);
    painter.text(frame.left_bottom() + vec2(0.0, 3.0), Align2::LEFT_TOP, name, font, theme::of(ui).text);
}
