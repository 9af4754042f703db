//! Small plots.

use egui_plot::{AxisHints, GridInput, GridMark, Plot};

/// A plot that always shows all of its data, and leaves the wheel to the panel.
pub fn still_plot<'a>(id: impl egui::AsIdSalt) -> Plot<'a> {
    let plot = Plot::new(id).allow_drag(false).allow_zoom(false).allow_scroll(false).allow_boxed_zoom(false);
    // These plots are small, and the usual spacing of labels would leave an axis with none.
    let across = AxisHints::new_x().label_spacing(22.0..=26.0);
    let up = AxisHints::new_y().label_spacing(10.0..=12.0);
    let across = across.formatter(|mark, _| label_of(mark));
    let up = up.formatter(|mark, _| label_of(mark));
    let plot = plot.custom_x_axes(vec![across]).custom_y_axes(vec![up.min_thickness(26.0)]);
    plot.allow_axis_zoom_drag(false).show_grid(false).x_grid_spacer(round_marks).y_grid_spacer(round_marks)
}

/// Up to five marks, at multiples of 1, 2 or 5 times a power of ten.
fn round_marks(GridInput { bounds: (low, high), .. }: GridInput) -> Vec<GridMark> {
    let least = ((high - low) / 4.0).max(1e-3);
    let power = 10_f64.powf(least.log10().floor());
    let step_size =
        [1.0, 2.0, 5.0].map(|digit| digit * power).into_iter().find(|&step| step >= least).unwrap_or(10.0 * power);
    let marks = ((low / step_size).ceil() as i64..=(high / step_size).floor() as i64).take(8);
    marks.map(|index| GridMark { value: index as f64 * step_size, step_size }).collect()
}

/// With the decimals that its step needs. The usual labels round a step of 0.5 to whole numbers.
fn label_of(mark: GridMark) -> String {
    let decimals = (-mark.step_size.log10()).ceil().max(0.0) as usize;
    format!("{:.decimals$}", mark.value)
}

#[test]
fn the_labels_of_an_axis_all_differ() {
    let labels =
        |high| round_marks(GridInput { bounds: (-0.001, high), base_step_size: 0.0 }).into_iter().map(label_of);
    assert_eq!(labels(1.05).collect::<Vec<_>>(), ["0.0", "0.5", "1.0"]);
    assert_eq!(labels(0.07).collect::<Vec<_>>(), ["0.00", "0.02", "0.04", "0.06"]);
    assert_eq!(labels(105.0).collect::<Vec<_>>(), ["0", "50", "100"]);
}
