//! Paths, ranges and links, changed by dragging.

use super::*;
use crate::testing::keep;

impl Editor {
    fn drag_handle(&mut self, handle: Handle, by: [i32; 2]) {
        let knob = self.knobs(Length::pixels(1)).into_iter().find(|knob| knob.handle == handle).unwrap();
        let from = knob.at.rounded();
        self.stroke(&[at(from.x, from.y), at(from.x + by[0], from.y + by[1])]);
    }
}

#[test]
fn a_new_lift_moves_and_a_drag_draws_its_path() {
    for (end, path) in [(at(160, 112), "dx=240"), (at(163, 400), "dy=288")] {
        let mut editor = editing_in(escape(), "Fae,900,0");
        editor.take_up(Tool::Brush, "Lift");
        editor.stroke(&[at(160, 112), end]);
        assert_eq!((editor.rows(), editor.selected()), (format!("Fae,900,0 Lift,100,100,{path}"), vec![1]));
    }
}

#[test]
fn each_handle_of_a_path_writes_its_cell_in_one_step() {
    for (handle, by, cells) in [
        (Handle::FarEnd, [100, 3], "dx=400"),
        (Handle::Bend(0), [0, 90], "dx=300,via=150:90"),
        (Handle::Phase, [50, 0], "dx=300,phase=50"),
        (Handle::Pause, [20, 0], "dx=300,pause=60"),
    ] {
        let mut editor = editing_in(escape(), "Fae,900,0 Lift,100,100,dx=300");
        editor.select(&[1]);
        editor.drag_handle(handle, by);
        assert_eq!((editor.rows(), editor.steps().len()), (format!("Fae,900,0 Lift,100,100,{cells}"), 1));
    }
}

#[test]
fn a_waypoint_that_is_dropped_on_its_neighbour_is_taken_out() {
    let mut editor = editing_in(escape(), "Fae,900,0 Lift,100,100,dx=300,via=150:90");
    editor.select(&[1]);
    editor.drag_handle(Handle::Waypoint(0), [148, -88]);
    assert_eq!(editor.rows(), "Fae,900,0 Lift,100,100,dx=300");
}

#[test]
fn a_range_is_dragged_for_a_chaser_and_for_one_that_fires() {
    for (game, enemy, range) in [(escape(), "Hound", 350), (GAME.clone(), "Demon", 200)] {
        let mut editor = editing_in(game, &format!("Fae,900,0 {enemy},100,300"));
        editor.select(&[1]);
        editor.drag_handle(Handle::Range, [50, 0]);
        assert_eq!(editor.rows(), format!("Fae,900,0 {enemy},100,300,range={range}"));
    }
}

#[test]
fn a_link_that_is_dropped_on_a_door_names_it_and_one_dropped_elsewhere_changes_nothing() {
    let mut editor = editing_in(keep().game, "Fae,900,0 Lever,100,100 Bars,300,50");
    editor.select(&[1]);
    editor.drag_handle(Handle::Link, [0, 300]);
    assert_eq!((editor.steps().len(), editor.links().len()), (0, 0));
    editor.drag_handle(Handle::Link, [200, 0]);
    assert_eq!(
        (editor.rows().as_str(), editor.links().len()),
        ("Fae,900,0 Lever,100,100,to=bars Bars,300,50,name=bars", 1)
    );
}
