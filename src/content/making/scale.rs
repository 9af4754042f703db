//! Makes a whole game larger or smaller, so that it plays the same on another grid.

use serde_json::{Value, json};

use super::{Change, Field, Group, KIND_FIELDS, Path, SETTING_FIELDS, Shape};
use crate::content::Game;

impl Change {
    /// Every length and speed, each within its field's limits. The view's size and the levels stay as they are.
    pub fn scaling(game: &Game, factor: f64) -> Self {
        let mut fields: Vec<(Path, Field)> = Vec::new();
        let mut add =
            |outer: &Path, own: &[Field]| fields.extend(own.iter().map(|field| (outer.then(field.key), *field)));
        for (id, kind) in game.kinds() {
            add(&Path::of_kind(id), &KIND_FIELDS);
            for part in kind.parts() {
                add(&Path::of_kind(id).key(&part.to_string()), &part.fields());
            }
        }
        for group in Group::of_world(game) {
            add(&group.path, &group.fields);
        }
        for index in 0..game.settings.len() {
            add(&Path::of("setting").index(index), &SETTING_FIELDS);
        }

        let values = game.values();
        let mut change = Self::named("Scale the game");
        for (path, field) in fields {
            let old = path.in_values(&values);
            if let Some(new) = scaled(old, field.shape, factor).filter(|new| new != old) {
                change = change.setting(path, new);
            }
        }
        change
    }
}

/// `None` for what is not measured in pixels, or is not given.
fn scaled(value: &Value, shape: Shape, factor: f64) -> Option<Value> {
    let whole =
        |value: &Value, least: i32, most: i32| Some(((value.as_f64()? * factor).round() as i32).clamp(least, most));
    let pair = |least: i32, most: i32| Some(json!([whole(&value[0], least, most)?, whole(&value[1], least, most)?]));
    match shape {
        Shape::Whole { least, most, unit: "px" } => whole(value, least, most).map(Value::from),
        Shape::Decimal { most, unit } if unit.starts_with("px") => {
            Some(json!((value.as_f64()? * factor).clamp(Shape::SLOWEST, most)))
        }
        Shape::Size { least } => pair(least, Shape::LARGEST_SIDE),
        Shape::Place { furthest } => pair(-furthest, furthest),
        _ => None,
    }
}
