//! What each living thing is doing, with the time that each state has left.

use egui::{Align, Layout, Sense, Ui};
use egui_extras::{Column, TableBuilder};

use super::name_of;
use crate::app::common::theme;
use crate::content::Game;
use crate::geom::{Direction, Length, Point, Tick};
use crate::session::Session;
use crate::sim::{Actor, Stance, World};

const COLUMNS: [(&str, f32); 6] =
    [("Entity", 64.0), ("State", 80.0), ("Invincible", 58.0), ("Direction", 54.0), ("Speed", 44.0), ("Fire", 78.0)];

/// The text of each column after the name, with the part that is a state and not a countdown.
fn cells(actor: &Actor, world: &World, game: &Game) -> [(String, String); 5] {
    let now = world.tick();
    let plain = |text: String| (text.clone(), text);
    let left = |until: Tick| now.until(until).0;
    let stance = actor.stance(now);
    let state = match stance {
        Stance::Idle => actor.motion.pose.name().into(),
        Stance::Attack => format!("{} {}", stance.name(), left(actor.attacking_until)),
        Stance::Cooldown => format!("{} {}", stance.name(), left(actor.cooling_until)),
    };
    let is_invincible = actor.is_invincible(now);
    let velocity = world.velocity_of(actor, game);
    let speed = velocity.length().to_pixels();
    [
        (state, format!("{stance:?} {:?}", actor.motion.pose)),
        (
            if is_invincible { format!("yes {}", left(actor.invincible_until)) } else { "no".into() },
            is_invincible.to_string(),
        ),
        plain(direction_name(velocity)),
        plain(((speed * 1000.0).round() / 1000.0).to_string()),
        plain(match world.fire_of(actor, game) {
            Some((corner, _)) => corner.name().into(),
            None if game[actor.kind].fire.is_some() => "out".into(),
            None => String::new(),
        }),
    ]
}

/// Such as `up right`.
fn direction_name(velocity: Point) -> String {
    let is_along = |way: &Direction| {
        let unit = way.offset(Length(1));
        velocity.x.0 * unit.x.0 + velocity.y.0 * unit.y.0 > 0
    };
    let ways = [Direction::Up, Direction::Down, Direction::Left, Direction::Right];
    let names: Vec<&str> = ways.into_iter().filter(is_along).map(Direction::name).collect();
    if names.is_empty() { "still".into() } else { names.join(" ") }
}

pub fn show(ui: &mut Ui, play: &mut Session) {
    let moment = play.moment();
    let mut selected = play.debugger.selected;
    ui.spacing_mut().item_spacing = egui::vec2(4.0, 1.0);
    let mut builder = TableBuilder::new(ui)
        .striped(true)
        .sense(Sense::CLICK)
        .min_scrolled_height(theme::SHORTEST_SCROLLED)
        .auto_shrink(false);
    // A game with no fire has longer names and directions, and the room goes to those.
    let has_fire = moment.game.kinds().any(|(_, kind)| kind.fire.is_some());
    let columns = &COLUMNS[..COLUMNS.len() - usize::from(!has_fire)];
    for (index, &(_, width)) in columns.iter().enumerate() {
        let width = if matches!(index, 0 | 3) && !has_fire { width + 26.0 } else { width };
        builder = builder.column(Column::remainder().at_least(width).clip(true));
    }
    let table = builder.cell_layout(Layout::left_to_right(Align::Center)).header(18.0, |mut header| {
        for &(title, _) in columns {
            header.col(|ui| {
                ui.strong(title)
                    .on_hover_text("A number after a state is the ticks that it has left, this one included.");
            });
        }
    });
    table.body(|body| {
        body.rows(18.0, moment.world.actor_count(), |mut row| {
            let Some(actor) = moment.world.actors().nth(row.index()) else { return };
            let before = if play.is_paused() { moment.previous.actor(actor.id) } else { None };
            let before = before.map(|before| cells(before, moment.previous, moment.game));
            row.set_selected(selected == Some(actor.id));
            row.col(|ui| {
                ui.label(name_of(actor.who(), play.timeline().start()));
            });
            for (column, (text, state)) in
                cells(actor, moment.world, moment.game).into_iter().take(columns.len() - 1).enumerate()
            {
                let has_changed = before.as_ref().is_some_and(|before| before[column].1 != state);
                row.col(|ui| {
                    ui.label(theme::marked(ui, text, has_changed));
                });
            }
            if row.response().clicked() {
                selected = Some(actor.id);
            }
        });
    });
    play.debugger.selected = selected;
}
