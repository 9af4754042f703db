//! Labels, boxes, ranges and trails over a diorama. They are made as for the flat view, and then seen through the camera.

use std::f64::consts::TAU;

use glam::{Mat4, Vec4};

use super::Camera;
use crate::scene::{Area, Item, Spot};

const CIRCLE_STEPS: u32 = 48;

pub(in crate::scene) struct Perspective {
    camera: Camera,
    matrix: Mat4,
    /// How far out of the world's plane text is, which takes it clear of the heads of those who stand on a floor.
    lift_of_text: f32,
}

impl Perspective {
    pub fn new(camera: Camera, lift_of_text: f32) -> Self {
        Self { camera, matrix: camera.matrix(), lift_of_text }
    }

    /// Adds an item of the world's plane to `items`, in the camera's view. Pictures are the diorama's to show.
    pub fn add(&self, item: Item, items: &mut Vec<Item>) {
        match item {
            Item::Fill { area, colour } => items.push(Item::Polygon { points: self.polygon(&area.corners()), colour }),
            Item::Polygon { points, colour } => items.push(Item::Polygon { points: self.polygon(&points), colour }),
            Item::Disc { centre, radius, colour } => {
                items.push(Item::Polygon { points: self.polygon(&circle(centre, radius)), colour });
            }
            Item::Frame { area, colour, width } => {
                let lines = self.lines(&closed(area.corners().into()));
                items.extend(lines.into_iter().map(|points| Item::Line { points, colour, width }));
            }
            Item::Ring { centre, radius, colour, width } => {
                let lines = self.lines(&closed(circle(centre, radius)));
                items.extend(lines.into_iter().map(|points| Item::Line { points, colour, width }));
            }
            Item::Line { points, colour, width } => {
                items.extend(self.lines(&points).into_iter().map(|points| Item::Line { points, colour, width }));
            }
            Item::Text(mut text) => {
                let point = self.clipped(text.at, self.lift_of_text);
                if self.is_ahead(point) {
                    text.at = self.in_view(point);
                    items.push(Item::Text(text));
                }
            }
            Item::Ground { .. } | Item::Sprite { .. } | Item::Stamps(_) | Item::Glow { .. } => {}
        }
    }

    /// Where an upright picture is seen that is centred on `area`. `None` if that is behind the camera.
    pub fn area(&self, area: Area) -> Option<Area> {
        let ends = [area.min.x, area.max.x].map(|x| self.clipped(Spot::new(x, area.centre().y), 0.0));
        if !ends.iter().all(|&end| self.is_ahead(end)) {
            return None;
        }
        let [left, right] = ends.map(|end| self.in_view(end));
        let width = (right.x - left.x).hypot(right.y - left.y);
        let centre = Spot::new(left.x.midpoint(right.x), left.y.midpoint(right.y));
        Some(Area::around(centre, width, width * area.height() / area.width()))
    }

    /// In clip space, where w is the depth into the picture.
    fn clipped(&self, spot: Spot, z: f32) -> Vec4 {
        self.matrix * self.camera.place(spot, z).extend(1.0)
    }

    fn is_ahead(&self, point: Vec4) -> bool {
        point.w >= self.camera.nearest()
    }

    fn in_view(&self, point: Vec4) -> Spot {
        let view = self.camera.view;
        let [across, up] = [point.x, point.y].map(|part| f64::from(part / point.w) / 2.0);
        view.centre().moved(across * view.width(), -up * view.height())
    }

    /// Where a line comes out from behind the camera, or goes there.
    fn crossing(&self, from: Vec4, to: Vec4) -> Option<Spot> {
        let part = (self.camera.nearest() - from.w) / (to.w - from.w);
        (self.is_ahead(from) != self.is_ahead(to)).then(|| self.in_view(from.lerp(to, part)))
    }

    /// The stretches of a line that are ahead of the camera.
    fn lines(&self, spots: &[Spot]) -> Vec<Vec<Spot>> {
        let mut lines = Vec::new();
        let mut line = Vec::new();
        let mut last = None;
        for &spot in spots {
            let point = self.clipped(spot, 0.0);
            line.extend(last.and_then(|last| self.crossing(last, point)));
            if self.is_ahead(point) {
                line.push(self.in_view(point));
            } else if !line.is_empty() {
                lines.push(std::mem::take(&mut line));
            }
            last = Some(point);
        }
        if !line.is_empty() {
            lines.push(line);
        }
        lines
    }

    /// The part of a convex shape that is ahead of the camera.
    fn polygon(&self, corners: &[Spot]) -> Vec<Spot> {
        let mut points = self.lines(&closed(corners.into())).concat();
        if points.first() == points.last() {
            points.pop();
        }
        points
    }
}

fn circle(centre: Spot, radius: f64) -> Vec<Spot> {
    let angles = (0..CIRCLE_STEPS).map(|step| TAU * f64::from(step) / f64::from(CIRCLE_STEPS));
    angles.map(|angle| centre.moved(radius * angle.cos(), radius * angle.sin())).collect()
}

fn closed(mut corners: Vec<Spot>) -> Vec<Spot> {
    corners.extend(corners.first().copied());
    corners
}
