//! The selected entity's values, which can be poked while the run is paused.

use egui::emath::Numeric;
use egui::{ComboBox, Grid, Response, Ui};

use super::name_of;
use crate::app::common::command::Keep;
use crate::app::common::field::Number;
use crate::app::common::{Command, theme};
use crate::content::{Kind, Moves, PinKey};
use crate::geom::{Pixel, Speed, Tick, Ticks};
use crate::session::Session;
use crate::sim::{Actor, Change, Entity, EntityId, Poke, Who};

const LONGEST_TIMER: u32 = 36_000;

pub fn show(ui: &mut Ui, play: &mut Session, commands: &mut Vec<Command>) {
    let moment = play.moment();
    let start = play.timeline().start();
    let Some(id) = play.debugger.selected else {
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
    let before = if play.is_paused() { moment.previous.entity(id) } else { None };
    let mut form = Form { id, has_row, before, change: None, commands };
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
        let x = entity.at().x.to_pixels();
        let y = entity.at().y.to_pixels();
        ui.horizontal(|ui| {
            let limit = f64::from(Pixel::LIMIT);
            let [new_x, new_y] = [("x", x), ("y", y)].map(|(axis, value)| {
                self.number(ui, &label, axis, Number::new(value, -limit..=limit).decimals(3).speed(1.0))
            });
            if new_x.is_some() || new_y.is_some() {
                self.change = Some(Change::Position(Pixel::nearest(new_x.unwrap_or(x), new_y.unwrap_or(y))));
            }
        });
        self.end_row(ui, Some(Keep::Position));
    }

    fn life(&mut self, ui: &mut Ui, actor: &Actor, kind: &Kind, now: Tick) {
        let before = self.before.and_then(Entity::actor).copied().unwrap_or(*actor);
        let label = ui.label(theme::marked(ui, "Health", before.health != actor.health));
        if let Some(health) = self.number(ui, &label, "health", Number::new(actor.health, 1..=kind.full_health())) {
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
            let attack = now.until(actor.attacking_until);
            let cooldown = actor.attacking_until.max(now).until(actor.cooling_until);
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
        let label = ui.label(theme::marked(ui, "Top speed", before.speed != actor.speed));
        let label = label.on_hover_text("How fast it goes while it walks or runs. States has how fast it is moving.");
        let speed = Number::new(f64::from(actor.speed), Speed::SLOWEST.into()..=Speed::FASTEST.into());
        if let Some(speed) = self.number(ui, &label, "speed", speed.decimals(3).speed(0.01).suffix(" px a tick")) {
            self.change = Some(Change::Speed(Speed::nearest(speed)));
        }
        self.end_row(ui, kind.pin_keys().contains(PinKey::Speed).then_some(Keep::Speed));
    }

    fn number<N: Numeric>(&self, ui: &mut Ui, label: &Response, name: &str, number: Number<N>) -> Option<N> {
        let edited = number.show(ui, (self.id, name));
        edited.response.labelled_by(label.id);
        edited.value
    }

    fn timer(&mut self, ui: &mut Ui, (name, has_changed): (&str, bool), left: Ticks, change: fn(Ticks) -> Change) {
        let label = ui.label(theme::marked(ui, name, has_changed));
        if let Some(ticks) = self.number(ui, &label, name, Number::new(left.0, 0..=LONGEST_TIMER).suffix(" ticks")) {
            self.change = Some(change(Ticks(ticks)));
        }
        self.end_row(ui, None);
    }

    fn end_row(&mut self, ui: &mut Ui, keep: Option<Keep>) {
        if let Some(keep) = keep
            && self.has_row
            && ui.button("Keep in level").on_hover_text("Writes this value into the level in the editor.").clicked()
        {
            self.commands.push(Command::KeepInLevel(self.id, keep));
        }
        ui.end_row();
    }
}
