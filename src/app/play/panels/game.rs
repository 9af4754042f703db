//! The game's view, with the debugger's marks on it.

use egui::{Align2, CursorIcon, FontId, Pos2, Rect, Response, Sense, Ui, vec2};

use super::marks;
use crate::app::common::paint::{Projection, Textures, paint};
use crate::app::common::widgets::name_picture;
use crate::app::common::{Command, theme};
use crate::geom::Point;
use crate::scene::{Art, Overlays, Scene, Viewpoint};
use crate::session::{Presentation, Session, Transport};
use crate::sim::{Change, EntityId, Event, Hit, Poke};
use crate::timeline::Start;

#[derive(Default)]
pub struct State {
    /// The entity being dragged, its offset from the pointer, and the view, which must not follow it meanwhile.
    dragged: Option<(EntityId, Point, Viewpoint)>,
}

/// Full screen, or a window with no panels.
pub fn show_alone(ui: &mut Ui, play: &mut Session, presentation: Presentation, textures: &Textures) {
    let room = ui.max_rect();
    if let Some(fault) = play.fault() {
        ui.painter().rect_filled(room, 0, theme::of(ui).panel);
        ui.centered_and_justified(|ui| ui.heading(fault));
        return;
    }
    let scene = play.scene(presentation);
    let screen = Projection::letterboxed(scene.view, room).screen;
    paint(ui.painter(), screen, &scene, textures);
    if play.is_paused() {
        banner(ui, screen, &["Paused · F9 plays on".into()]);
    }
    if ui.rect_contains_pointer(room) {
        ui.ctx().set_cursor_icon(CursorIcon::None);
    }
}

pub fn show(
    ui: &mut Ui,
    state: &mut State,
    play: &mut Session,
    presentation: Presentation,
    overlays: &Overlays,
    textures: &Textures,
    commands: &mut Vec<Command>,
) {
    let (room, response) = ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
    if let Some(fault) = play.fault() {
        ui.painter().rect_filled(room, 0, theme::of(ui).panel);
        ui.scope_builder(egui::UiBuilder::new().max_rect(room.shrink(30.0)), |ui| {
            ui.heading("This level cannot be played");
            ui.colored_label(theme::of(ui).error, fault);
            if theme::main_button(ui, "Mend It in the Editor").clicked() {
                commands.push(Command::EditPlayedLevel);
            }
        });
        return;
    }
    let shows_world = play.shown_screen().is_none();
    let usual = play.moment_as_shown(presentation).viewpoint();
    let viewpoint = state.dragged.map_or(usual, |(.., viewpoint)| viewpoint);
    name_picture(&response, "Running game");
    if shows_world {
        let projection = Projection::letterboxed(viewpoint.view(), room);
        use_pointer(ui, &response, Sight { projection, viewpoint, art: textures.art() }, state, play);
    }

    let mut scene = play.scene(presentation);
    if shows_world && !play.waits_for_a_key() {
        if play.moment_as_shown(presentation).viewpoint() != viewpoint {
            scene = Scene::of_world(play.moment(), viewpoint, textures.art());
            play.add_ghost(&mut scene, textures.art());
        }
        marks::add(&mut scene, play, overlays);
    }
    let screen = Projection::letterboxed(scene.view, room).screen;
    paint(ui.painter(), screen, &scene, textures);
    banner(ui, screen, &captions(play));
}

/// How the world lies under the pointer.
#[derive(Clone, Copy)]
struct Sight<'a> {
    projection: Projection,
    viewpoint: Viewpoint,
    art: &'a Art,
}

impl Sight<'_> {
    fn world_at(self, position: Pos2) -> Point {
        self.viewpoint.world_at(self.projection.to_world(position)).point()
    }

    fn entity_at(self, position: Pos2, play: &Session) -> Option<EntityId> {
        play.moment().entity_at(self.viewpoint, self.projection.to_world(position), self.art)
    }
}

fn use_pointer(ui: &Ui, response: &Response, sight: Sight, state: &mut State, play: &mut Session) {
    if response.clicked() && !play.regain_focus() {
        play.debugger.selected = response.interact_pointer_pos().and_then(|position| sight.entity_at(position, play));
    }
    if response.drag_started() && play.is_paused() {
        state.dragged = ui.input(|input| input.pointer.press_origin()).and_then(|position| {
            let id = sight.entity_at(position, play)?;
            Some((id, play.timeline().world().entity(id)?.at() - sight.world_at(position), sight.viewpoint))
        });
        play.debugger.selected = state.dragged.map(|(id, ..)| id).or(play.debugger.selected);
    }
    if !response.dragged() || !play.is_paused() {
        state.dragged = None;
    }
    if let Some(((id, offset, _), position)) = state.dragged.zip(response.interact_pointer_pos()) {
        let at = (sight.world_at(position) + offset).rounded();
        if play.timeline().world().entity(id).is_some_and(|entity| entity.at() != at.point()) {
            play.poke(Poke::Entity(id, Change::Position(at)));
        }
        ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
    } else if play.is_paused() && response.hover_pos().and_then(|position| sight.entity_at(position, play)).is_some() {
        ui.ctx().set_cursor_icon(CursorIcon::Grab);
    }
}

fn captions(play: &Session) -> Vec<String> {
    let timeline = play.timeline();
    let now = timeline.now();
    let start = timeline.start();
    let world = timeline.world();
    match play.transport() {
        Transport::Live => Vec::new(),
        Transport::Replaying(_) => vec!["Replaying · press a game key to take over".into()],
        Transport::Seeking(tick) => vec![format!("Tick {now}, on the way to {tick} · F9 stops")],
        Transport::Stepping(_) | Transport::Searching(_) | Transport::Restoring(_) => {
            vec![format!("Tick {now}… · F9 stops")]
        }
        Transport::Paused => {
            let ending = if world.is_over() {
                format!(", where the level is {}", world.outcome().name())
            } else {
                String::new()
            };
            let keys = if now < timeline.end() { "F8 replays · F9 plays on into a new future" } else { "F9 plays on" };
            let stop = play
                .debugger
                .last_break
                .map(|found| format!("Breakpoint: {} ({})", found.trigger.name(), start.name_of(found.who)));
            let hits = timeline.events().iter().filter_map(Event::hit).take(3).map(|hit| why(hit, start));
            let refusals =
                timeline.refusals_on(now).take(2).map(|refusal| format!("Why not? {}", timeline.why_not(refusal)));
            hits.chain(refusals).chain(stop).chain([format!("Paused on tick {now}{ending} · {keys}")]).collect()
        }
    }
}

fn why(hit: &Hit, start: &Start) -> String {
    let by = start.name_of(hit.by);
    let on = start.name_of(hit.on);
    let kind = &start.game[hit.by.kind];
    let overlap = hit.overlap();
    let [width, height] = [overlap.width(), overlap.height()].map(|side| (side.to_pixels() * 100.0).ceil() / 100.0);
    let size = format!("{width} × {height} px");
    let what = if kind.trap.is_some() {
        format!("{on} stepped {size} into {by}")
    } else if kind.attack.is_none() && kind.fire.is_none() {
        format!("{by} overlapped {on} by {size}")
    } else {
        format!("The {} of {by} overlapped {on} by {size}", if kind.is_player() { "attack" } else { "fire" })
    };
    format!("{what}: {} damage, {} health left", hit.damage, hit.health_left)
}

/// Lines of text at the foot of the view.
fn banner(ui: &mut Ui, screen: Rect, lines: &[String]) {
    let mut bottom = screen.center_bottom() - vec2(0.0, 10.0);
    for (rank, line) in lines.iter().rev().enumerate() {
        let colour = if rank == 0 { theme::of(ui).text } else { theme::of(ui).warning };
        let galley = ui.painter().layout(line.clone(), FontId::proportional(14.0), colour, screen.width() - 30.0);
        let rect = Align2::CENTER_BOTTOM.anchor_size(bottom, galley.size());
        ui.painter().rect_filled(rect.expand2(vec2(10.0, 4.0)), 5, theme::of(ui).backdrop.gamma_multiply(0.88));
        ui.painter().galley(rect.min, galley, colour);
        let label = ui.interact(rect, ui.scope_id().with(("banner", rank)), Sense::hover());
        label.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, line));
        bottom.y = rect.top() - 11.0;
    }
}
