//! What the mouse does on the canvas: it moves the camera, or works the tool in hand.

use egui::{CursorIcon, Event, Modifiers, PointerButton, Pos2, Response, Ui, Vec2};

use crate::app::common::keys;
use crate::app::common::paint::Projection;
use crate::app::edit::workbench::Workbench;
use crate::editor::{Editor, Grip, Pointer, Snap, Tool};
use crate::geom::Length;
use crate::profile::Snapping;

/// An edge snaps to a neighbour's from this many points away.
const EDGE_PULL: i64 = 6;
/// In points. A drag scrolls the canvas from this near its edge.
const SCROLL_MARGIN: f32 = 8.0;
/// In points a second: for each point that the pointer is into that margin, and at most.
const SCROLL_RATE: f32 = 18.0;
const FASTEST_SCROLL: f32 = 1400.0;

#[derive(Default)]
pub struct State {
    is_panning: bool,
    /// The one that began the latest gesture.
    button: Option<PointerButton>,
}

impl State {
    pub fn move_camera(&mut self, ui: &Ui, response: &Response, projection: Projection, bench: &mut Workbench) {
        let (middle, primary_pressed) =
            ui.input(|input| (input.pointer.middle_down(), input.pointer.primary_pressed()));
        self.is_panning &= response.is_pointer_button_down_on();
        self.is_panning |= response.hovered() && primary_pressed && keys::is_panning(ui.ctx());
        if response.dragged() && (self.is_panning || middle) {
            bench.camera.pan(response.drag_delta());
        }
        if let Some(position) = response.hover_pos() {
            let (wheel, pinch) = ui.input(|input| (input.smooth_scroll_delta, input.zoom_delta()));
            if wheel.y != 0.0 || pinch != 1.0 {
                bench.camera.zoom_about(projection.to_world(position), f64::from((wheel.y / 250.0).exp() * pinch));
            }
            if wheel.x != 0.0 {
                bench.camera.pan(egui::vec2(wheel.x, 0.0));
            }
        }
        // In a slow frame, the pointer can have left the canvas since the button was let go.
        if bench.editor.is_dragging() && ui.input(|input| input.pointer.any_down()) {
            scroll_at_edge(ui, response.rect, bench);
        }
    }

    /// Gives the pointer, while it is over the canvas and not panning.
    pub fn follow(
        &mut self,
        ui: &Ui,
        response: &Response,
        projection: Projection,
        snapping: Snapping,
        bench: &mut Workbench,
    ) -> Option<Pointer> {
        let pointer_at = |position, modifiers| pointer(position, modifiers, projection, snapping);
        if !self.is_panning {
            self.use_tool(ui, response, pointer_at, &mut bench.editor);
        }
        let hovering = response.hover_pos().map(|position| pointer_at(position, ui.input(|input| input.modifiers)));
        if !response.context_menu_opened() {
            bench.pointer = hovering.map(|pointer| pointer.at).or(bench.pointer);
            bench.pointer_is_on_canvas = hovering.is_some();
        }
        if let Some(pointer) = hovering {
            ui.ctx().set_cursor_icon(self.cursor(ui, pointer, &bench.editor));
        }
        if self.is_panning { None } else { hovering }
    }

    /// Follows the events one by one, so that a press, a move and a release within one slow frame still make a drag.
    fn use_tool(
        &mut self,
        ui: &Ui,
        response: &Response,
        pointer_at: impl Fn(Pos2, Modifiers) -> Pointer,
        editor: &mut Editor,
    ) {
        let (events, modifiers, latest) =
            ui.input(|input| (input.events.clone(), input.modifiers, input.pointer.latest_pos()));
        let has_ended_here = response.clicked() || response.secondary_clicked() || response.drag_stopped();
        let is_ours = response.is_pointer_button_down_on() || has_ended_here;
        let may_press = is_ours && !response.context_menu_opened() && !keys::is_panning(ui.ctx());
        let held = |button: Option<PointerButton>, position, modifiers| Pointer {
            erases: button == Some(PointerButton::Secondary),
            ..pointer_at(position, modifiers)
        };
        for event in events {
            match event {
                // A brush must pass through each place, however few frames there are.
                Event::PointerMoved(position) if editor.follows_every_move() => {
                    editor.drag(held(self.button, position, modifiers))
                }
                Event::PointerButton { pos, button, pressed: false, modifiers } if self.button == Some(button) => {
                    editor.release(held(self.button, pos, modifiers));
                }
                Event::PointerButton { pos, button, pressed: true, modifiers } => {
                    let pointer = held(Some(button), pos, modifiers);
                    match button {
                        PointerButton::Secondary if editor.cancel_gesture() => {}
                        PointerButton::Secondary if editor.kit.tool == Tool::Select && response.contains_pointer() => {
                            select_for_menu(editor, pointer)
                        }
                        PointerButton::Secondary if editor.kit.tool == Tool::Select => {}
                        PointerButton::Primary | PointerButton::Secondary if may_press => {
                            self.button = Some(button);
                            editor.press(pointer);
                        }
                        _ => {}
                    }
                }
                _ => {}
            }
        }
        if let Some(position) = latest {
            editor.drag(held(self.button, position, modifiers));
        }
    }

    fn cursor(&self, ui: &Ui, pointer: Pointer, editor: &Editor) -> CursorIcon {
        if self.is_panning {
            return CursorIcon::Grabbing;
        }
        if keys::is_panning(ui.ctx()) {
            return CursorIcon::Grab;
        }
        if editor.kit.tool != Tool::Select {
            return CursorIcon::Crosshair;
        }
        match editor.grip_at(pointer) {
            Some(Grip::Knob(_)) => CursorIcon::PointingHand,
            Some(grip) if editor.marquee().is_none() && editor.drag_would_move(grip) => CursorIcon::Move,
            _ => CursorIcon::Default,
        }
    }
}

fn scroll_at_edge(ui: &Ui, screen: egui::Rect, bench: &mut Workbench) {
    let (Some(position), seconds) = ui.input(|input| (input.pointer.latest_pos(), input.stable_dt.min(0.1))) else {
        return;
    };
    let calm = screen.shrink(SCROLL_MARGIN.min(screen.size().min_elem() / 2.0));
    let beyond = position - calm.clamp(position);
    if beyond != Vec2::ZERO {
        let velocity = (beyond * SCROLL_RATE).clamp(Vec2::splat(-FASTEST_SCROLL), Vec2::splat(FASTEST_SCROLL));
        bench.camera.pan(-velocity * seconds);
        ui.request_repaint();
    }
}

fn select_for_menu(editor: &mut Editor, pointer: Pointer) {
    if let Some(Grip::Row(row)) = editor.grip_at(pointer)
        && !editor.document().selection().contains(row)
    {
        editor.change(|document| document.select([row].into()));
    }
}

fn pointer(position: Pos2, modifiers: Modifiers, projection: Projection, snapping: Snapping) -> Pointer {
    let screen_pixel = projection.screen_pixel();
    // Ctrl turns snapping off while it is on, and both kinds on while it is off.
    let snaps = |is_on: bool| if modifiers.command { !snapping.to_grid && !snapping.to_edges } else { is_on };
    Pointer {
        at: projection.to_world(position).point(),
        screen_pixel,
        extends: modifiers.shift,
        picks_beneath: modifiers.alt,
        is_free: modifiers.command,
        erases: false,
        snap: Snap {
            grid: snaps(snapping.to_grid).then_some(snapping.cell),
            edges_within: snaps(snapping.to_edges).then_some((screen_pixel * EDGE_PULL).min(Length::pixels(16))),
        },
    }
}
