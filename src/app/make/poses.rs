//! The frames of each pose, with a preview that plays them.

use egui::{Button, CollapsingHeader, Sense, Ui, Vec2};
use serde_json::Value;
use strum::IntoEnumIterator;

use super::form::{Form, named, plain};
use super::gallery::{self, Picks};
use crate::app::common::paint::backing;
use crate::app::common::pictures::{BUTTON_SIDE, paint_centred, picture_button};
use crate::content::making::{Change, Field, Path};
use crate::content::{Game, Kind, Pose};
use crate::geom::{Direction, Ticks};

const PREVIEW_SIDE: f32 = 52.0;

/// One table of the animation of `kind`, such as `poses` or `up`.
pub(super) fn show(ui: &mut Ui, form: &mut Form, path: &Path, kind: &Kind, field: &Field) {
    let table = form.value_at(path);
    let is_of_use = match field.key {
        "up" | "down" => form.game.has_four_facings() && !kind.is_obstacle(),
        "powered" => {
            kind.throw.is_some()
                && form.game.kinds().any(|(_, own)| own.touch.as_ref().is_some_and(|touch| touch.power_up))
        }
        _ => true,
    };
    let is_empty = table.as_object().is_none_or(|poses| poses.is_empty());
    if is_empty && !is_of_use {
        return;
    }
    let game = form.game;
    let poses = Pose::iter().filter(|&pose| !table[pose.name()].is_null() || can_have(pose, kind, game));
    let heading = CollapsingHeader::new(plain(field.help)).id_salt(path).default_open(!is_empty || !field.is_optional);
    heading.show(ui, |ui| {
        for pose in poses {
            let path = path.key(pose.name());
            ui.push_id(&path, |ui| ui.horizontal_wrapped(|ui| frames(ui, form, &path, pose, kind)));
        }
    });
}

fn can_have(pose: Pose, kind: &Kind, game: &Game) -> bool {
    let is_carried_along = kind.is_player() && game.endless().is_some();
    match pose {
        Pose::Idle => !is_carried_along,
        Pose::Run => kind.is_player() || kind.patrol.is_some() || kind.walk.is_some() || kind.chase.is_some(),
        Pose::Jump | Pose::Fall => kind.is_player() && game.is_seen_from_the_side(),
        Pose::BeforeCharge | Pose::Charge => kind.patterns.is_some() || kind.missile.is_some(),
        Pose::BeforeVolley => kind.patterns.is_some() || kind.shoots.is_some(),
        Pose::BeforeRing => kind.ring.is_some(),
        Pose::BeforeWave => kind.wave.is_some(),
        Pose::BeforeRain => kind.rain.is_some(),
        Pose::Dazed => kind.armour.is_some(),
        Pose::Glide => kind.glide.is_some(),
        Pose::Fidget => kind.is_player() && !is_carried_along,
        Pose::Hurt => kind.health.is_some(),
        Pose::Throw => kind.throw.is_some(),
        Pose::Won => (kind.is_player() || !kind.talk.is_empty()) && game.endless().is_none(),
        Pose::Lit => kind.switch.is_some() || kind.touch.as_ref().is_some_and(|touch| touch.checkpoint || touch.save),
    }
}

fn frames(ui: &mut Ui, form: &mut Form, path: &Path, pose: Pose, kind: &Kind) {
    let value = form.value_at(path);
    let mut names: Vec<&str> = value.as_array().into_iter().flatten().filter_map(Value::as_str).collect();
    let usual = kind.picture.facing(Direction::Right);
    ui.add_sized([62.0, PREVIEW_SIDE], egui::Label::new(pose.name().replace('_', " ")).wrap());
    preview(ui, form, if names.is_empty() { std::slice::from_ref(&usual) } else { &names }, kind);

    // This comes before the frames, so that it and its gallery stay put as they are added.
    let add = named(ui.add_sized(Vec2::splat(BUTTON_SIDE), Button::new("➕")), &format!("Add frames to {path}"));
    let add = add.on_hover_text("Add frames");
    let picked = gallery::popup(&add, Picks::Several, names.last().unwrap_or(&usual), form.open, form.shelf);
    let mut removed = None;
    for (index, name) in names.iter().enumerate() {
        let label = format!("Remove {name} from {path}");
        let button = picture_button(ui, form.open.art().id(name), &form.open.textures, false, &label);
        if button.on_hover_text(format!("{name}. A click takes it out")).clicked() {
            removed = Some(index);
        }
    }
    match (&picked, removed) {
        (Some(name), _) => names.push(name),
        (None, Some(index)) => _ = names.remove(index),
        (None, None) => return,
    }
    form.change(Change::of_field(path.clone(), if names.is_empty() { Value::Null } else { names.into() }));
}

fn preview(ui: &mut Ui, form: &Form, names: &[&str], kind: &Kind) {
    let (rect, _) = ui.allocate_exact_size(Vec2::splat(PREVIEW_SIDE), Sense::hover());
    if !ui.is_rect_visible(rect) {
        return;
    }
    let seconds = kind.animation.as_ref().map_or(Ticks(1), |animation| animation.frame_ticks()).seconds();
    let beats = ui.input(|input| input.time) / seconds;
    if names.len() > 1 {
        ui.ctx().request_repaint_after_secs(((1.0 - beats.fract()) * seconds) as f32);
    }
    backing(ui, rect);
    let image = form.open.textures.icon(form.open.art().id(names[beats as usize % names.len()]), PREVIEW_SIDE - 4.0);
    paint_centred(ui, &image, rect.center());
}
