//! A picture of a whole level. A long one is cut into strips, like lines of text, and a tall one into columns.

use tiny_skia::{Pixmap, PixmapPaint, Transform};

use super::{Area, Art, Moment, Scene, rasterise};

/// Of the picture's width to its height.
const SHAPE: f64 = 4.0 / 3.0;
const MOST_STRIPS: f64 = 12.0;
/// In pixels of the picture.
const GAP: u32 = 4;

/// It fits a 4:3 frame that is about `width` wide.
pub fn in_strips(moment: Moment, art: &Art, width: u32) -> Pixmap {
    let all: Area = moment.level.area(moment.game).into();
    let stretch = all.width() / all.height() / SHAPE;
    let count = |stretch: f64| stretch.sqrt().round().clamp(1.0, MOST_STRIPS) as u32;
    let [rows, columns] = [count(stretch), count(1.0 / stretch)];
    let part_width = all.width() / f64::from(rows);
    let part_height = all.height() / f64::from(columns);
    let scale = f64::from(width) / (part_width * f64::from(columns)).max(part_height * f64::from(rows) * SHAPE);
    let part = |row: u32, column: u32| {
        let min = all.min.moved(part_width * f64::from(row), part_height * f64::from(column));
        let view = Area { min, max: min.moved(part_width, part_height) };
        rasterise(&Scene::of_world(moment, view, art), art, (part_width.max(part_height) * scale).round() as u32)
    };
    let places = (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
    let parts: Vec<_> = places.map(|(row, column)| (row, column, part(row, column))).collect();

    let [across, down] = [parts[0].2.width() + GAP, parts[0].2.height() + GAP];
    let mut picture = Pixmap::new(across * columns - GAP, down * rows - GAP).expect("each part has some size");
    for (row, column, part) in parts {
        let [left, top] = [column * across, row * down].map(|offset| offset as i32);
        picture.draw_pixmap(left, top, part.as_ref(), &PixmapPaint::default(), Transform::identity(), None);
    }
    picture
}
