//! A kind's box over its picture, to be dragged and stretched.

use egui::{CursorIcon, Pos2, Rect, Sense, Stroke, StrokeKind, Ui, Vec2, vec2};

use super::form::Form;
use crate::app::common::paint::backing;
use crate::app::common::theme;
use crate::app::common::widgets::name_picture;
use crate::content::making::{Change, Shape};
use crate::content::{Drawn, KindId};
use crate::geom::{Pixel, Size};

/// In points.
const MARGIN: f32 = 22.0;
const GRIP: f32 = 7.0;

/// A drag that is under way.
#[derive(Clone, Copy)]
pub(super) struct Drag {
    /// As it began. In the picture's pixels, from its top left.
    body: Rect,
    /// Whether the left, top, right and bottom edges move.
    edges: [bool; 4],
    /// It must not change under the pointer.
    view: View,
}

#[derive(Clone, Copy)]
struct View {
    /// Of the picture's top left.
    origin: Pos2,
    scale: f32,
}

impl View {
    fn fitting(shown: Rect, room: Rect) -> Self {
        let fitting = (room.shrink(MARGIN).size() / shown.size()).min_elem().max(0.001);
        let scale = if fitting > 1.0 { fitting.floor() } else { fitting };
        Self { origin: (room.center() - shown.center().to_vec2() * scale).round(), scale }
    }

    fn on_screen(self, area: Rect) -> Rect {
        (area * self.scale).translate(self.origin.to_vec2())
    }
}

pub(super) fn show(ui: &mut Ui, form: &mut Form, id: KindId, side: f32, drag: &mut Option<Drag>) {
    let kind = &form.game[id];
    let drawn = kind.drawn.unwrap_or(Drawn { size: kind.size, offset: Pixel::default() });
    let picture = Rect::from_min_size(Pos2::ZERO, extent(drawn.size));
    let body = Rect::from_min_size(Pos2::new(-drawn.offset.x as f32, -drawn.offset.y as f32), extent(kind.size));
    // A tile fills its box, so there is nothing to drag that over.
    let sense = if kind.tiles.is_some() { Sense::hover() } else { Sense::DRAG };
    let (room, response) = ui.allocate_exact_size(Vec2::splat(side), sense);
    name_picture(&response, "Box over the picture");
    let view = drag.map_or_else(|| View::fitting(picture.union(body), room), |drag| drag.view);
    paint(ui, form, id, room, view.on_screen(picture), view.on_screen(body));
    if kind.tiles.is_some() {
        return;
    }

    let pressed_at = ui.input(|input| input.pointer.press_origin());
    if response.drag_started() {
        *drag = pressed_at.and_then(|at| Some(Drag { body, edges: edges_at(at, view.on_screen(body))?, view }));
    } else if !response.dragged() {
        *drag = None;
    }
    let hovered = response.hover_pos().and_then(|at| edges_at(at, view.on_screen(body)));
    if let Some(edges) = drag.map(|drag| drag.edges).or(hovered) {
        ui.ctx().set_cursor_icon(cursor_for(edges));
    }
    if let Some((drag, (from, to))) = drag.zip(pressed_at.zip(response.interact_pointer_pos())) {
        let moved = drag.moved_by(((to - from) / view.scale).round());
        if moved != body {
            let size = Size { width: moved.width() as i32, height: moved.height() as i32 };
            let offset = Pixel::new(-moved.min.x as i32, -moved.min.y as i32);
            form.change(Change::boxing(id, kind, size, Drawn { offset, ..drawn }));
        }
    }
}

impl Drag {
    fn moved_by(self, pixels: Vec2) -> Rect {
        let [left, top, right, bottom] = self.edges;
        if left && right {
            return self.body.translate(pixels);
        }
        let longest = Shape::LARGEST_SIDE as f32;
        let Rect { mut min, mut max } = self.body;
        for (axis, moves_near, moves_far) in [(0, left, right), (1, top, bottom)] {
            if moves_near {
                min[axis] = (min[axis] + pixels[axis]).clamp(max[axis] - longest, max[axis] - 1.0);
            } else if moves_far {
                max[axis] = (max[axis] + pixels[axis]).clamp(min[axis] + 1.0, min[axis] + longest);
            }
        }
        Rect { min, max }
    }
}

fn extent(size: Size) -> Vec2 {
    vec2(size.width as f32, size.height as f32)
}

/// Inside the box, all four.
fn edges_at(at: Pos2, body: Rect) -> Option<[bool; 4]> {
    if !body.expand(GRIP).contains(at) {
        return None;
    }
    let left = at.x < (body.left() + GRIP).min(body.center().x);
    let top = at.y < (body.top() + GRIP).min(body.center().y);
    let edges = [left, top, !left && at.x > body.right() - GRIP, !top && at.y > body.bottom() - GRIP];
    Some(if edges == [false; 4] { [true; 4] } else { edges })
}

fn cursor_for(edges: [bool; 4]) -> CursorIcon {
    match edges {
        [true, true, true, true] => CursorIcon::Move,
        [true, true, ..] | [.., true, true] => CursorIcon::ResizeNwSe,
        [true, _, _, true] | [_, true, true, _] => CursorIcon::ResizeNeSw,
        [_, false, _, false] => CursorIcon::ResizeHorizontal,
        _ => CursorIcon::ResizeVertical,
    }
}

fn paint(ui: &mut Ui, form: &Form, id: KindId, room: Rect, picture: Rect, body: Rect) {
    let ink = theme::opaque(crate::scene::Colour::SKY);
    backing(ui, room);
    let mut inside = ui.new_child(egui::UiBuilder::new().max_rect(room));
    inside.shrink_clip_rect(room);
    form.open.textures.icon(form.open.art().sample_of(&form.game[id]), 1.0).paint_at(&inside, picture);
    let painter = inside.painter();
    painter.rect_stroke(picture, 0, Stroke::new(1.0, egui::Color32::from_white_alpha(40)), StrokeKind::Outside);
    painter.rect(body, 0, ink.gamma_multiply(0.14), Stroke::new(1.5, ink), StrokeKind::Middle);
    if form.game[id].tiles.is_none() {
        for corner in [body.left_top(), body.right_top(), body.left_bottom(), body.right_bottom()] {
            painter.rect_filled(Rect::from_center_size(corner, Vec2::splat(GRIP)), 1, ink);
        }
    }
}
