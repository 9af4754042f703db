//! The custom properties by which engines are commonly told that something is solid. Tiled has no such notion.

use crate::store::maps::model::{Mark, Properties};

const OF_SOLIDS: [&str; 7] = ["solid", "collides", "collide", "collision", "collidable", "blocked", "blocking"];
const OF_LEDGES: [&str; 4] = ["oneway", "jumpthrough", "jumpthru", "floating"];

/// The properties that it goes by are taken out.
pub(super) fn take_mark(properties: &mut Properties) -> Option<Mark> {
    let mut marks = Vec::new();
    properties.retain(|(name, value)| {
        let mark = mark_of(name, value);
        marks.extend(mark);
        mark.is_none()
    });
    [Mark::Ledge, Mark::Solid].into_iter().find(|mark| marks.contains(mark))
}

fn mark_of(name: &str, value: &str) -> Option<Mark> {
    let name = name.to_lowercase().replace(['_', '-', ' '], "");
    let is_set = value == "1" || value.eq_ignore_ascii_case("true");
    if is_set && OF_LEDGES.contains(&name.as_str()) {
        return Some(Mark::Ledge);
    }
    let is_solid = (is_set && OF_SOLIDS.contains(&name.as_str())) || (name == "bodytype" && value == "static");
    is_solid.then_some(Mark::Solid)
}
