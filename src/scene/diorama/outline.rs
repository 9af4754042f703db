//! Which parts of a picture are solid, and the edges round them.

use glam::{Vec2, vec2};
use tiny_skia::Pixmap;

/// A pixel with less alpha than this is no part of the solid. The shaders draw the same line.
const SOLID_ALPHA: u8 = 128;

/// A picture as a grid of cells, each solid or not.
pub(super) struct Outline {
    columns: i32,
    rows: i32,
    is_solid: Vec<bool>,
}

/// A straight stretch of an outline. Its places are parts of the picture's size, from the top left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Edge {
    /// Clockwise round the solid, as the picture is seen.
    pub ends: [Vec2; 2],
    /// Half a cell, into the solid.
    pub inset: Vec2,
    /// From there, as far in as it is solid all along.
    pub inward: Vec2,
    /// Which way the outline faces here, with its steps smoothed out.
    pub facing: Vec2,
}

type Cell = [i32; 2];

fn stepped([column, row]: Cell, [across, down]: Cell, steps: i32) -> Cell {
    [column + across * steps, row + down * steps]
}

pub(super) fn is_solid_at(picture: &Pixmap, place: Vec2) -> bool {
    let x = ((place.x * picture.width() as f32) as u32).min(picture.width() - 1);
    let y = ((place.y * picture.height() as f32) as u32).min(picture.height() - 1);
    picture.pixel(x, y).is_some_and(|pixel| pixel.alpha() >= SOLID_ALPHA)
}

impl Outline {
    /// A cell is a pixel, unless that would make a side longer than `most_cells`.
    pub fn of(picture: &Pixmap, most_cells: u32) -> Self {
        let step = picture.width().max(picture.height()).div_ceil(most_cells);
        let columns = picture.width().div_ceil(step) as i32;
        let rows = picture.height().div_ceil(step) as i32;
        let mut outline = Self { columns, rows, is_solid: Vec::with_capacity((columns * rows) as usize) };
        for row in 0..rows {
            for column in 0..columns {
                let middle = (vec2(column as f32, row as f32) + 0.5) / outline.size();
                outline.is_solid.push(is_solid_at(picture, middle));
            }
        }
        outline
    }

    fn size(&self) -> Vec2 {
        vec2(self.columns as f32, self.rows as f32)
    }

    fn has(&self, [column, row]: Cell) -> bool {
        let is_inside = (0..self.columns).contains(&column) && (0..self.rows).contains(&row);
        is_inside && self.is_solid[(row * self.columns + column) as usize]
    }

    /// The part of it that is solid.
    pub fn coverage(&self) -> f32 {
        self.is_solid.iter().filter(|&&is_solid| is_solid).count() as f32 / self.is_solid.len() as f32
    }

    /// If the last row is solid: the lowest stretch of clear rows, as parts of the height.
    pub fn clear_band(&self) -> Option<[f32; 2]> {
        let rows: Vec<&[bool]> = self.is_solid.chunks(self.columns as usize).collect();
        if rows.last()?.contains(&false) {
            return None;
        }
        let foot = rows.iter().rposition(|row| !row.contains(&true))? + 1;
        let top = rows[..foot].iter().rposition(|row| row.contains(&true)).map_or(0, |row| row + 1);
        Some([top, foot].map(|row| row as f32 / self.rows as f32))
    }

    pub fn edges(&self) -> Vec<Edge> {
        let mut edges = Vec::new();
        for row in 0..self.rows {
            for column in 0..self.columns {
                let cell = [column, row];
                if !self.has(cell) {
                    continue;
                }
                for outward in [[0, -1], [1, 0], [0, 1], [-1, 0]] {
                    if !self.has(stepped(cell, outward, 1)) {
                        edges.extend(self.edge_from(cell, outward));
                    }
                }
            }
        }
        edges
    }

    /// The edge on one side of a cell, if it begins there.
    fn edge_from(&self, first: Cell, outward: Cell) -> Option<Edge> {
        let along = [-outward[1], outward[0]];
        let is_on_it = |cell: Cell| self.has(cell) && !self.has(stepped(cell, outward, 1));
        if is_on_it(stepped(first, along, -1)) {
            return None;
        }
        let mut length = 0;
        let mut depth = self.columns.max(self.rows);
        while is_on_it(stepped(first, along, length)) {
            let cell = stepped(first, along, length);
            depth = (1..depth).find(|&steps| !self.has(stepped(cell, outward, -steps))).unwrap_or(depth);
            length += 1;
        }
        let [first_corner, out, forward] = [first, outward, along].map(|[x, y]| vec2(x as f32, y as f32));
        let start = first_corner + 0.5 + (out - forward) / 2.0;
        let size = self.size();
        Some(Edge {
            ends: [start / size, (start + forward * length as f32) / size],
            inset: -out / 2.0 / size,
            inward: -out * (depth - 1) as f32 / size,
            facing: (self.way_out_of(stepped(first, along, length / 2)) + out).normalize_or(out),
        })
    }

    /// Towards the clear cells near one.
    fn way_out_of(&self, [column, row]: Cell) -> Vec2 {
        let mut sum = Vec2::ZERO;
        for down in -2..=2 {
            for across in -2..=2 {
                if !self.has([column + across, row + down]) {
                    sum += vec2(across as f32, down as f32);
                }
            }
        }
        sum
    }
}
