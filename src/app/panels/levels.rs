//! The campaign's levels and those beside the open one, with thumbnails.

use std::path::Path;
use std::task::Poll;

use egui::{Align2, FontId, Rect, Role, Sense, Stroke, StrokeKind, TextureHandle, Ui, WidgetInfo, vec2};

use super::{Body, Panel};
use crate::app::open_game::OpenGame;
use crate::app::paint::{Textures, texture_of};
use crate::app::{Command, Mode, theme};
use crate::editor::Template;
use crate::platform::jobs::Job;
use crate::scene::{Scene, rasterise};
use crate::sim::{Seed, World};
use crate::store::{self, Origin, Package};

pub const PANEL: Panel = Panel {
    title: "Levels",
    modes: &[Mode::Edit],
    body: Body::Form,
    show: |ui, app| {
        show(ui, &mut app.states.levels, app.game, app.working_folder, app.workbench.origin(), app.commands)
    },
};

const THUMBNAIL_PIXELS: u32 = 400;
const NO_LEVEL: &str = "no level to show";
const WIDEST: f32 = 200.0;

enum Thumbnail {
    NotAskedFor,
    Drawing(Job<Result<TextureHandle, String>>),
    /// Or why there is none.
    Drawn(Result<TextureHandle, String>),
}

#[derive(Default)]
pub struct State {
    /// The open level when the list was made.
    listed_for: Option<Origin>,
    levels: Vec<(Origin, Thumbnail)>,
}

fn show(
    ui: &mut Ui,
    state: &mut State,
    OpenGame { package, textures, .. }: &OpenGame,
    working_folder: &Path,
    open: &Origin,
    commands: &mut Vec<Command>,
) {
    let has_come_back = ui.input(|input| input.events.contains(&egui::Event::WindowFocused(true)));
    if state.listed_for.as_ref() != Some(open) || has_come_back {
        let levels = listed(package.all_levels(working_folder), open)
            .into_iter()
            .map(|origin| (origin, Thumbnail::NotAskedFor))
            .collect();
        *state = State { listed_for: Some(open.clone()), levels };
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
                thumbnail.update(ui.ctx(), origin, package, textures);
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

fn listed(campaign: Vec<Origin>, open: &Origin) -> Vec<Origin> {
    let beside = open.path().and_then(|path| store::list(path.parent()?).ok()).unwrap_or_default().files;
    let beside =
        beside.into_iter().filter(|path| path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("csv")));
    let mut levels: Vec<Origin> = beside.map(Origin::File).collect();
    for origin in campaign {
        let origin = origin.path().map(store::absolute).map_or(origin, Origin::File);
        if !levels.contains(&origin) {
            levels.push(origin);
        }
    }
    levels
}

impl Thumbnail {
    fn update(&mut self, ctx: &egui::Context, origin: &Origin, package: &Package, textures: &Textures) {
        match self {
            Self::NotAskedFor => {
                let (origin, package, art, uploader) =
                    (origin.clone(), package.clone(), textures.art().clone(), ctx.clone());
                *self = Self::Drawing(Job::spawn(ctx, move |_| {
                    let level = package.level_for_thumbnail(&origin).map_err(|error| error.cause)?;
                    if level.entities.is_empty() {
                        return Err(NO_LEVEL.into());
                    }
                    let scene = Scene::of_level(
                        &level,
                        &World::new(&level, &package.game, Seed::default()),
                        &package.game,
                        &art,
                    );
                    Ok(texture_of(&uploader, &rasterise(&scene, &art, THUMBNAIL_PIXELS)))
                }));
            }
            Self::Drawing(job) => {
                if let Poll::Ready(texture) = job.poll() {
                    *self = Self::Drawn(texture.unwrap_or(Err(NO_LEVEL.into())));
                }
            }
            Self::Drawn(_) => {}
        }
    }
}

fn card(ui: &Ui, rect: Rect, name: &str, thumbnail: &Thumbnail, edge: egui::Color32) {
    let (painter, font) = (ui.painter().with_clip_rect(rect), FontId::proportional(12.5));
    let frame = rect.with_max_y(rect.max.y - 20.0);
    painter.rect_filled(frame, 0, theme::of(ui).backdrop);
    match thumbnail {
        Thumbnail::Drawn(Ok(texture)) => {
            let size = texture.size_vec2() * (frame.size() / texture.size_vec2()).min_elem();
            egui::Image::new(texture).paint_at(ui, Rect::from_center_size(frame.center(), size));
        }
        Thumbnail::Drawn(Err(cause)) => {
            let galley = painter.layout(cause.clone(), font.clone(), theme::of(ui).weak, frame.width() - 12.0);
            painter.galley(frame.center() - galley.size() / 2.0, galley, theme::of(ui).weak);
        }
        Thumbnail::NotAskedFor | Thumbnail::Drawing(_) => {}
    }
    painter.rect_stroke(frame, 0, Stroke::new(1.5, edge), StrokeKind::Inside);
    painter.text(frame.left_bottom() + vec2(0.0, 3.0), Align2::LEFT_TOP, name, font, theme::of(ui).text);
}
