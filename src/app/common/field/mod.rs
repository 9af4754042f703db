//! The one way to edit a value in a panel.
//!
//! What is typed counts once it is entered, or once the user turns to something else, and then for the thing that it
//! was typed for. Escape, and text that is no such value, change nothing.

mod typing;

use std::ops::RangeInclusive;

use egui::emath::Numeric;
use egui::{AsIdSalt, Response, TextEdit, Ui};
pub use typing::install;

const NUMBER_WIDTH: f32 = 64.0;

pub struct Edited<T> {
    pub response: Response,
    /// The new value, in a frame in which it changes.
    pub value: Option<T>,
    /// Whether a drag or a spell of typing has just ended.
    pub is_finished: bool,
}

/// A number that is dragged, or clicked and typed.
pub struct Number<'a, N> {
    value: N,
    range: RangeInclusive<f64>,
    decimals: usize,
    /// For each point that it is dragged.
    speed: f64,
    /// In the plural, such as `ticks`.
    unit: &'a str,
    suffix: &'a str,
}

impl<'a, N: Numeric> Number<'a, N> {
    /// A whole number, unless [`Self::decimals`] says otherwise.
    pub fn new(value: N, range: RangeInclusive<N>) -> Self {
        let range = range.start().to_f64()..=range.end().to_f64();
        Self { value, range, decimals: 0, speed: 0.25, unit: "", suffix: "" }
    }

    pub fn decimals(self, decimals: usize) -> Self {
        Self { decimals, ..self }
    }

    pub fn speed(self, speed: f64) -> Self {
        Self { speed, ..self }
    }

    /// What it counts, in the plural. For 1 it is shown in the singular.
    pub fn unit(self, unit: &'a str) -> Self {
        Self { unit, ..self }
    }

    /// It follows the number and any unit, as it is.
    pub fn suffix(self, suffix: &'a str) -> Self {
        Self { suffix, ..self }
    }

    /// `subject` tells this value from every other that is ever shown in the same place.
    pub fn show(self, ui: &mut Ui, subject: impl AsIdSalt) -> Edited<N> {
        let Edited { response, value, is_finished } = ui.push_id(subject, |ui| self.typed_or_dragged(ui)).inner;
        let value = value.map(N::from_f64).filter(|&value| value != self.value);
        Edited { response, value, is_finished }
    }

    /// For a value that belongs to no selection, and is set on the spot.
    pub fn edit(self, ui: &mut Ui, name: &str, target: &mut N) -> Response {
        let edited = self.show(ui, name);
        *target = edited.value.unwrap_or(*target);
        edited.response
    }

    fn typed_or_dragged(&self, ui: &mut Ui) -> Edited<f64> {
        let id = ui.next_auto_id();
        let shown = self.text_of(self.value.to_f64());
        if typing::is_typed_in(ui, id) {
            return typing::show(ui, id, &shown, |text| self.parse(text), |field| field.desired_width(NUMBER_WIDTH));
        }
        let mut dragged = self.value.to_f64();
        let ending = self.ending();
        #[expect(clippy::disallowed_methods, reason = "it is used for dragging alone, and reads no text")]
        let widget = egui::DragValue::new(&mut dragged)
            .range(self.range.clone())
            .clamp_existing_to_range(false)
            .speed(self.speed)
            .max_decimals(self.decimals)
            .suffix(ending.as_str())
            .custom_formatter(|value, _| self.text_of(value))
            .custom_parser(|_| None);
        let response = ui.add(widget);
        Edited {
            value: response.changed().then(|| self.rounded(dragged)),
            is_finished: response.drag_stopped(),
            response,
        }
    }

    /// All that follows the digits.
    fn ending(&self) -> String {
        if self.unit.is_empty() {
            return self.suffix.into();
        }
        let unit = if self.value.to_f64() == 1.0 { singular(self.unit) } else { self.unit };
        format!(" {unit}{}", self.suffix)
    }

    fn rounded(&self, value: f64) -> f64 {
        egui::emath::round_to_decimals(value, self.decimals)
    }

    fn text_of(&self, value: f64) -> String {
        // Adding zero turns -0 into 0.
        (self.rounded(value) + 0.0).to_string()
    }

    /// A number past the range goes to its end. A fraction is refused where there are none, since `1.056` may be 1056.
    fn parse(&self, text: &str) -> Option<f64> {
        let text = text.trim().trim_end_matches(self.suffix.trim());
        let text = text.trim_end_matches(self.unit).trim_end_matches(singular(self.unit));
        let text = text.trim_end().replace('\u{2212}', "-");
        if self.decimals == 0 && text.contains('.') {
            return None;
        }
        let number = text.parse::<f64>().ok().filter(|number| number.is_finite())?;
        Some(self.rounded(number).clamp(*self.range.start(), *self.range.end()))
    }
}

fn singular(unit: &str) -> &str {
    match unit {
        "lives" => "life",
        // A rate, such as `px/s`.
        _ if unit.contains('/') => unit,
        _ => unit.strip_suffix('s').unwrap_or(unit),
    }
}

/// A value that is only ever typed. `dress` sets the field's width and font.
pub fn text<T>(
    ui: &mut Ui,
    subject: impl AsIdSalt,
    shown: &str,
    parse: impl Fn(&str) -> Option<T>,
    dress: impl for<'t> FnOnce(TextEdit<'t>) -> TextEdit<'t>,
) -> Edited<T> {
    let id = ui.scope_id().with(subject);
    typing::show(ui, id, shown, parse, dress)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_number_is_read_and_it_is_kept_within_its_range() {
        let whole = Number::new(0, -100..=2000).suffix(" px");
        assert_eq!(["123", " −7 px", "1e3", "99999"].map(|text| whole.parse(text)), [123.0, -7.0, 1e3, 2e3].map(Some));
        assert_eq!(
            ["nan", "inf", "-infinity", "1e999", "", "12x", "1.056", "1,056"].map(|text| whole.parse(text)),
            [None; 8]
        );
        assert_eq!(Number::new(0.5, 0.001..=10.0).decimals(3).parse("0.12345"), Some(0.123));
    }

    #[test]
    fn a_unit_is_singular_for_one_and_can_be_typed_either_way() {
        let number = |value: u32, unit: &'static str| Number::new(value, 0..=9).unit(unit);
        assert_eq!([0, 1, 2].map(|value| number(value, "ticks").ending()), [" ticks", " tick", " ticks"]);
        assert_eq!(["lives", "px/s", "px", ""].map(|unit| number(1, unit).ending()), [" life", " px/s", " px", ""]);
        assert_eq!(["3 ticks", "3 tick", "3"].map(|text| number(1, "ticks").parse(text)), [Some(3.0); 3]);
    }
}
