//! Asks what a picture that is being added is: a sheet or not, and what kind to make of it.

use std::path::PathBuf;
use std::sync::Arc;

use egui::{ComboBox, Grid, Rect, Sense, Stroke, StrokeKind, TextEdit, TextureHandle, Ui, vec2};
use tiny_skia::Pixmap;

use super::{Decision, Dialog, Outcome};
use crate::app::common::command::{Command, Making};
use crate::app::common::field::Number;
use crate::app::common::paint::{backing, texture_of};
use crate::app::common::theme;
use crate::content::making::{Change, Path, Role, Shape};
use crate::content::{Game, SpriteSheet, count, frame_name};
use crate::geom::Size;
use crate::scene::size_of_picture;
use crate::store::Package;

pub struct NewPicture {
    /// As the game will know it.
    pub name: String,
    pub png: Vec<u8>,
    /// The files that were dropped with it, and wait.
    pub later: Vec<PathBuf>,
    game: Arc<Game>,
    definition: Arc<str>,
    texture: TextureHandle,
    size: Size,
    is_a_sheet: bool,
    sheet: SpriteSheet,
    role: Role,
    kind: String,
    /// Why the kind could not be made when that was last tried.
    objection: Option<String>,
}

impl NewPicture {
    pub fn new(
        ctx: &egui::Context,
        name: String,
        png: Vec<u8>,
        picture: &Pixmap,
        package: &Package,
        later: Vec<PathBuf>,
    ) -> Self {
        let game = package.game.clone();
        let size = size_of_picture(picture);
        let side = size.width.min(size.height);
        let known = game.sheets.get(&name).copied();
        // An artist is likely to keep to the grid of the game's other sheets.
        let fits = |frame: &Size| size.width % frame.width == 0 && size.height % frame.height == 0;
        let frame =
            game.sheets.values().map(|sheet| sheet.frame).find(fits).unwrap_or(Size { width: side, height: side });
        Self {
            kind: game.free_name(&name),
            texture: texture_of(ctx, picture),
            is_a_sheet: known.is_some(),
            sheet: known.unwrap_or(SpriteSheet { frame, margin: 0, spacing: 0 }),
            role: Role::Walker,
            objection: None,
            definition: package.definition.clone(),
            name,
            png,
            later,
            game,
            size,
        }
    }

    /// The change that tells the game how it is cut, which does nothing for a plain picture.
    pub fn cutting(&self) -> Change {
        let change = Change::named(format!("Add {}", self.name));
        if self.is_a_sheet {
            change.setting(Path::of("sheets").key(&self.name), serde_json::json!(self.sheet))
        } else {
            change
        }
    }

    pub fn making_kind(&self) -> Result<Change, String> {
        let (picture, size) = if self.is_a_sheet {
            (frame_name(&self.name, 0), self.sheet.frame)
        } else {
            (self.name.clone(), self.size)
        };
        let size = self.role.size_for(size, &self.game);
        Ok(self.role.new_kind(self.kind.trim(), &picture, size, &self.game)?.and(self.cutting()))
    }

    pub(super) fn show(mut self: Box<Self>, ui: &mut Ui) -> Outcome {
        ui.set_width((ui.ctx().content_rect().width() - 60.0).clamp(150.0, 480.0));
        ui.heading(format!("Add {}.png", self.name));
        let can_be_cut = self.preview(ui);
        ui.checkbox(&mut self.is_a_sheet, "It is a sprite sheet");
        if self.is_a_sheet {
            self.grid_fields(ui);
        }
        ui.separator();
        self.kind_fields(ui);
        if let Some(objection) = &self.objection {
            ui.colored_label(theme::of(ui).error, format!("Not yet: {objection}."));
        }
        ui.add_space(8.0);
        let buttons = ui.horizontal(|ui| {
            let adding = ui.add_enabled_ui(can_be_cut, |ui| {
                [theme::main_button(ui, "Make the Kind").clicked(), ui.button("Only Add the Picture").clicked()]
            });
            (adding.inner, ui.button("Cancel").clicked())
        });
        let ([makes_a_kind, only_adds], is_cancelled) = buttons.inner;
        if is_cancelled {
            return self.skipped();
        }
        if makes_a_kind {
            self.objection = self.making_kind().and_then(|change| change.applied_to(&self.definition)).err();
        }
        if only_adds || (makes_a_kind && self.objection.is_none()) {
            return Outcome::Decided(Decision::AddPicture { picture: self, makes_a_kind });
        }
        Outcome::Open(Dialog::NewPicture(self))
    }

    /// The files that came with it are still added.
    pub(super) fn skipped(self) -> Outcome {
        if self.later.is_empty() {
            return Outcome::Closed;
        }
        Outcome::Decided(Decision::Command(Command::Make(Making::AddFiles(self.later))))
    }

    /// Says whether it has any frames, or needs none.
    fn preview(&self, ui: &mut Ui) -> bool {
        let height = (ui.ctx().content_rect().height() - 330.0).clamp(40.0, 190.0);
        let (room, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
        backing(ui, room);
        let own = vec2(self.size.width as f32, self.size.height as f32);
        let fitting = (room.shrink(6.0).size() / own).min_elem();
        let scale = if fitting > 1.0 { fitting.floor() } else { fitting };
        let shown = Rect::from_center_size(room.center().round(), own * scale);
        egui::Image::new(&self.texture).paint_at(ui, shown);
        let mut words = format!("{} × {} px", self.size.width, self.size.height);
        if self.is_a_sheet {
            let corners = match self.sheet.corners(self.size) {
                Ok(corners) => corners,
                Err(cause) => {
                    ui.colored_label(theme::of(ui).error, format!("Not yet: {cause}."));
                    return false;
                }
            };
            let frame = vec2(self.sheet.frame.width as f32, self.sheet.frame.height as f32) * scale;
            for corner in &corners {
                let area = Rect::from_min_size(shown.min + vec2(corner.x as f32, corner.y as f32) * scale, frame);
                ui.painter().rect_stroke(area, 0, Stroke::new(1.0, theme::of(ui).warning), StrokeKind::Inside);
            }
            words = format!("{words}, in {}", count(corners.len(), "frame"));
        }
        theme::hint(ui, words);
        true
    }

    fn grid_fields(&mut self, ui: &mut Ui) {
        let SpriteSheet { frame, margin, spacing } = &mut self.sheet;
        ui.horizontal_wrapped(|ui| {
            for (name, side) in [("Frame width", &mut frame.width), ("height", &mut frame.height)] {
                let label = ui.label(name);
                Number::new(*side, 1..=Shape::LARGEST_SIDE).edit(ui, name, side).labelled_by(label.id);
            }
            for (name, gap) in [("Margin", margin), ("Spacing", spacing)] {
                let label = ui.label(name);
                Number::new(*gap, 0..=u8::MAX).speed(0.1).edit(ui, name, gap).labelled_by(label.id);
            }
        });
    }

    fn kind_fields(&mut self, ui: &mut Ui) {
        Grid::new("new kind").num_columns(2).show(ui, |ui| {
            let label = ui.label("Name of the kind");
            ui.add(TextEdit::singleline(&mut self.kind).desired_width(220.0)).labelled_by(label.id);
            ui.end_row();
            let label = ui.label("It starts as");
            let roles = ComboBox::from_id_salt("role").width(228.0).height(400.0).selected_text(self.role.about());
            let roles = roles.show_ui(ui, |ui| {
                for role in Role::all() {
                    ui.selectable_value(&mut self.role, role, role.about());
                }
            });
            roles.response.labelled_by(label.id);
            ui.end_row();
        });
    }
}
