//! What an import would make: a picture of its first level, and what it would leave out or make up.

use egui::{ScrollArea, Sense, TextureHandle, Ui, vec2};
use tiny_skia::Pixmap;

use crate::app::common::paint::texture_of;
use crate::app::common::pictures::paint_fitted;
use crate::app::common::theme;
use crate::content::{Blocks, Goal, Kind};
use crate::scene::{Colour, Scene, rasterise};
use crate::sim::{Seed, World};
use crate::store::maps::{Import, Map, Plan, Roles};
use crate::store::{FileError, Origin, Package};

const LONGER_SIDE: u32 = 900;
const LEGEND: [(&str, Colour); 5] = [
    ("solid", Colour::SKY),
    ("ledge", Colour::MINT),
    ("hurts", Colour::ROSE),
    ("player", Colour::LIGHT),
    ("goal", Colour::GOLD),
];

pub struct Preview {
    /// The game that the map would go into.
    pub base: Package,
    pub roles: Option<Roles>,
    left_out: Vec<String>,
    notes: Vec<String>,
    /// Or why there is none.
    picture: Result<TextureHandle, String>,
}

impl Preview {
    pub fn of(import: &Import, map: &Map, ctx: &egui::Context) -> Result<Self, String> {
        let (base, roles) = import.first_choices(map).map_err(|error| error.to_string())?;
        let plan = import.plan(map).map_err(|error| error.to_string())?;
        let picture = picture_of(&plan).map(|picture| texture_of(ctx, &picture)).map_err(|error| error.cause);
        Ok(Self { base, roles, left_out: plan.left_out(), notes: plan.notes, picture })
    }

    pub fn show(&self, ui: &mut Ui, height: f32) {
        let (frame, _) = ui.allocate_exact_size(vec2(ui.available_width(), height * 0.56), Sense::hover());
        let colours = theme::of(ui);
        ui.painter().rect_filled(frame, 0, colours.backdrop);
        match &self.picture {
            Ok(texture) => {
                paint_fitted(ui, texture, frame);
                ui.horizontal_wrapped(|ui| {
                    for (name, colour) in LEGEND {
                        let (swatch, _) = ui.allocate_exact_size(vec2(10.0, 10.0), Sense::hover());
                        ui.painter().rect_filled(swatch, 2, theme::colour(colour));
                        ui.weak(name);
                    }
                });
            }
            Err(cause) => theme::hint(ui, format!("There is no picture: {cause}.")),
        }
        ScrollArea::vertical().id_salt("left out").auto_shrink(false).show(ui, |ui| {
            for (heading, lines) in [("Left out", &self.left_out), ("Made up", &self.notes)] {
                if !lines.is_empty() {
                    ui.colored_label(colours.warning, heading);
                }
                for line in lines {
                    ui.label(format!("• {line}"));
                }
            }
        });
    }
}

fn picture_of(plan: &Plan) -> Result<Pixmap, FileError> {
    let (package, file) = plan.preview()?;
    let game = &package.game;
    let level = package.level_for_thumbnail(&Origin::Embedded(file))?;
    let art = package.art_with_stand_ins(None)?;
    let mut scene = Scene::of_level(&level, &World::new(&level, game, Seed::default()), game, &art);
    for row in &level.entities {
        if game[row.kind].is_player() {
            scene.highlight(row.rect(game), Colour::LIGHT, 3.0);
        } else if let Some(colour) = colour_of(&game[row.kind]) {
            scene.fill(row.rect(game), colour.faded(0.5));
        }
    }
    if let Goal::Gate(_) = level.goal(game) {
        scene.highlight(level.gate_area(game), Colour::GOLD, 3.0);
    }
    Ok(rasterise(&scene, &art, LONGER_SIDE))
}

fn colour_of(kind: &Kind) -> Option<Colour> {
    match kind.blocks {
        Some(Blocks::Everyone) => Some(Colour::SKY),
        Some(Blocks::FromAbove) => Some(Colour::MINT),
        _ => kind.touch.as_ref().is_some_and(|touch| touch.hurt > 0).then_some(Colour::ROSE),
    }
}
