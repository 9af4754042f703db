//! The selected entity's values, which can be poked while the run is paused.

use egui::{ComboBox, DragValue, Grid, Ui};

use super::{Body, Panel, name_of};
use crate::app::command::Keep;
use crate::app::play::Play;
use crate::app::{Command, Mode, theme};
use crate::content::{Kind, Moves, PinKey};
use crate::geom::{Pixel, Speed, Tick, Ticks};
use crate::sim::{Actor, Change, Entity, EntityId, Poke, Who};

pub const PANEL: Panel = Panel {
    title: "Inspector",
    modes: &[Mode::Play],
    body: Body::Form,
    show: |ui, app| show(ui, app.play, app.commands),
};

const LONGEST_TIMER: u32 = 36_000;

fn show(ui: &mut Ui, play: &mut Play, commands: &mut Vec<Command>) {
    let (moment, start) = (play.moment(), play.timeline().start());
    let Some(id) = play.selected else {
        return theme::hint(
            ui,
            "Click an entity, in the game or in a list, to see its values and change them while paused.",
        );
    };
    let Some(entity) = moment.world.entity(id) else {
        let name = start.level.entities.get(id.0 as usize).map(|placed| name_of(Who { id, kind: placed.kind }, start));
        return theme::hint(
            ui,
            format!("{} is gone on this tick. Step back (Shift+F10) to see it.", name.as_deref().unwrap_or("It")),
        );
    };
    ui.horizontal_wrapped(|ui| {
        ui.strong(name_of(entity.who(), start));
        ui.weak(if play.is_paused() { "Edits change this run, not the level." } else { "Pause (F9) to change these." });
    });
    let has_row = id.line_in(&start.level).is_some();
    let mut form =
        Form { id, has_row, before: moment.previous.entity(id).filter(|_| play.is_paused()), change: None, commands };
    ui.add_enabled_ui(play.is_paused(), |ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        Grid::new("values").num_columns(3).show(ui, |ui| {
            form.position(ui, entity);
            if let Some(actor) = entity.actor().filter(|actor| moment.game[actor.kind].health.is_some()) {
                form.life(ui, actor, &moment.game[actor.kind], moment.world.tick());
            }
        });
    });
    if let Some(change) = form.change {
        play.poke(Poke::Entity(id, change));
    }
}

struct Form<'a> {
    id: EntityId,
    has_row: bool,
    /// The entity a tick ago, if changes are to be marked.
    before: Option<Entity<'a>>,
    change: Option<Change>,
    commands: &'a mut Vec<Command>,
}

impl Form<'_> {
    fn position(&mut self, ui: &mut Ui, entity: Entity) {
        let label =
            ui.label(theme::marked(ui, "Position", self.before.is_some_and(|before| before.at() != entity.at())));
        let (mut x, mut y) = (entity.at().x.to_pixels(), entity.at().y.to_pixels());
        ui.horizontal(|ui| {
            let fields = [&mut x, &mut y].map(|value| ui.add(field(value).max_decimals(3)).labelled_by(label.id));
            if fields.iter().any(egui::Response::changed)
                && (x, y) != (entity.at().x.to_pixels(), entity.at().y.to_pixels())
            {
                self.change = Some(Change::Position(Pixel::nearest(x, y)));
            }
        });
        self.end_row(ui, Some(Keep::Position));
    }

    fn life(&mut self, ui: &mut Ui, actor: &Actor, kind: &Kind, now: Tick) {
        let before = self.before.and_then(Entity::actor).copied().unwrap_or(*actor);
        let label = ui.label(theme::marked(ui, "Health", before.health != actor.health));
        let mut health = actor.health;
        if ui
            .add(field(&mut health).range(1..=kind.full_health()).clamp_existing_to_range(false))
            .labelled_by(label.id)
            .changed()
        {
            self.change = Some(Change::Health(health));
        }
        self.end_row(ui, None);

        let invincible = now.until(actor.invincible_until);
        self.timer(
            ui,
            ("Invincible", before.invincible_until != actor.invincible_until),
            invincible,
            Change::Invincible,
        );
        if kind.attack.is_some() {
            let (attack, cooldown) =
                (now.until(actor.attacking_until), actor.attacking_until.max(now).until(actor.cooling_until));
            self.timer(ui, ("Attack", before.attacking_until != actor.attacking_until), attack, Change::Attack);
            self.timer(ui, ("Cooldown", before.cooling_until != actor.cooling_until), cooldown, Change::Cooldown);
        }
        if kind.patrol.is_some() {
            ui.label(theme::marked(ui, "Direction", before.heading != actor.heading));
            ComboBox::from_id_salt("direction").width(80.0).selected_text(Moves(actor.heading).name()).show_ui(
                ui,
                |ui| {
                    for moves in Moves::ALL {
                        if ui.selectable_label(moves.0 == actor.heading, moves.name()).clicked() {
                            self.change = Some(Change::Direction(moves.0));
                        }
                    }
                },
            );
            self.end_row(ui, Some(Keep::Direction));
        }
        let label = ui.label(theme::marked(ui, "Speed", before.speed != actor.speed));
        let mut speed = f64::from(actor.speed);
        if ui.add(field(&mut speed).speed(0.01).max_decimals(3).suffix(" px a tick")).labelled_by(label.id).changed() {
            self.change = Some(Change::Speed(Speed::nearest(speed)));
        }
        self.end_row(ui, kind.pin_keys().contains(&PinKey::Speed).then_some(Keep::Speed));
    }

    fn timer(&mut self, ui: &mut Ui, (name, has_changed): (&str, bool), mut left: Ticks, change: fn(Ticks) -> Change) {
        let label = ui.label(theme::marked(ui, name, has_changed));
        let value = field(&mut left.0).range(0..=LONGEST_TIMER).clamp_existing_to_range(false).suffix(" ticks");
        if ui.add(value).labelled_by(label.id).changed() {
            self.change = Some(change(left));
        }
        self.end_row(ui, None);
    }

    fn end_row(&mut self, ui: &mut Ui, keep: Option<Keep>) {
        if let Some(keep) = keep.filter(|_| self.has_row)
            && ui.button("Keep in level").on_hover_text("Writes this value into the level in the editor.").clicked()
        {
            self.commands.push(Command::KeepInLevel(self.id, keep));
        }
        ui.end_row();
    }
}

/// A half-typed number is no poke, so it counts only once it is entered.
fn field<N: egui::emath::Numeric>(value: &mut N) -> DragValue<'_> {
    DragValue::new(value).update_while_editing(false)
}
