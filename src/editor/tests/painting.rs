//! What each tool lays or takes out.

use super::*;
use crate::content::{Layer, Property};
use crate::testing::keep;

const FAE: &str = "Fae,900,100";

fn woods(rows: &str, tool: Tool, ink: &str) -> Editor {
    let mut editor = editing_in(escape(), &format!("{FAE} {rows}"));
    editor.take_up(tool, ink);
    editor
}

/// In the middle of a cell of 48 pixels.
fn cell(column: i32, row: i32) -> Pointer {
    at(column * 48 + 24, row * 48 + 24)
}

fn erasing(pointer: Pointer) -> Pointer {
    Pointer { erases: true, ..pointer }
}

/// The first cells of the level, with the initial of what is in each and a space between rows.
fn map(editor: &Editor, columns: i32, rows: i32) -> String {
    let game = editor.document.game();
    let initial = |column, row| match editor.snapshot.placed_at(cell(column, row).at, !Layer::InFront, game)[..] {
        [] => '.',
        [only] => game[only.kind].name.chars().next().unwrap(),
        _ => '2',
    };
    let line = |row| (0..columns).map(|column| initial(column, row)).collect::<String>();
    (0..rows).map(line).collect::<Vec<_>>().join(" ")
}

#[test]
fn the_brush_leaves_no_gaps_and_a_stroke_is_one_step() {
    let mut editor = woods("", Tool::Brush, "Ground");
    editor.stroke(&[cell(0, 0), cell(3, 0), cell(3, 2), cell(3, 0)]);
    assert_eq!((map(&editor, 5, 3).as_str(), editor.steps()), ("GGGG. ...G. ...G.", vec!["Paint 6 Grounds"]));
}

#[test]
fn a_tile_snaps_to_its_own_kinds_grid() {
    let mut editor = editing("Fae,0,0", &[]);
    editor.take_up(Tool::Brush, "Wall");
    editor.stroke(&[Pointer { snap: GRID_AND_EDGES, ..at(170, 140) }]);
    assert_eq!(editor.rows(), "Fae,0,0 Wall,116,132");
}

#[test]
fn a_line_and_a_rectangle_go_from_the_press_to_the_release() {
    for (tool, expected) in [(Tool::Line, "G... .G.. ..G."), (Tool::Rectangle, "GGG. GGG. GGG.")] {
        let mut editor = woods("", tool, "Ground");
        editor.stroke(&[cell(2, 2), cell(3, 0), cell(0, 0)]);
        assert_eq!(map(&editor, 4, 3), expected);
    }
}

#[test]
fn a_tile_replaces_the_one_in_its_cell_and_the_same_one_changes_nothing() {
    let mut editor = woods("Ground,0,0 Steel,48,0 Hollow,0,0", Tool::Brush, "Steel");
    editor.stroke(&[cell(1, 0)]);
    assert_eq!(editor.steps(), [""; 0]);
    editor.stroke(&[cell(0, 0), cell(1, 0)]);
    assert_eq!(editor.rows(), format!("{FAE} Steel,48,0 Hollow,0,0 Steel,0,0"));
}

#[test]
fn erasing_part_of_a_slab_leaves_the_rest_as_tiles() {
    let mut editor = woods("Slab,0,0", Tool::Eraser, "Ground");
    editor.stroke(&[cell(1, 0), cell(2, 0)]);
    assert_eq!(map(&editor, 5, 2), "G..G. GGGG.");
}

#[test]
fn the_right_button_erases_with_the_shape_of_the_tool() {
    for (tool, expected) in [(Tool::Brush, ".GGG G.GG"), (Tool::Rectangle, "..GG ..GG"), (Tool::Fill, ".... ....")] {
        let mut editor = woods("Slab,0,0", tool, "Ground");
        editor.stroke(&[cell(0, 0), cell(1, 1)].map(erasing));
        assert_eq!(map(&editor, 4, 2), expected, "{tool:?}");
    }
}

#[test]
fn the_eraser_keeps_to_the_layer_that_it_starts_on_and_spares_the_player() {
    let mut editor = woods("Ground,0,0 Crawler,10,10 Ground,48,0", Tool::Eraser, "Ground");
    editor.stroke(&[cell(0, 0), cell(1, 0), at(910, 110)]);
    assert_eq!(editor.rows(), format!("{FAE} Ground,0,0 Ground,48,0"));
}

#[test]
fn a_fill_stops_at_terrain_and_recolours_only_what_is_joined() {
    let mut editor = woods("Ground,96,0 Ground,96,48 Ground,0,96 Ground,48,96", Tool::Fill, "Hollow");
    editor.stroke(&[cell(0, 0)]);
    assert_eq!(map(&editor, 4, 3), "HHG. HHG. GG..");
    editor.take_up(Tool::Fill, "Steel");
    editor.stroke(&[cell(2, 0)]);
    assert_eq!(map(&editor, 4, 3), "HHS. HHS. GG..");
}

#[test]
fn an_unbounded_fill_stops_at_the_bounds_and_one_outside_them_is_refused() {
    let mut editor = editing_in(keep().game, "Fae,0,0 TopLeft,0,0 BottomRight,200,85");
    editor.take_up(Tool::Fill, "Rug");
    editor.hover_at(Some(cell(9, 9)));
    assert_eq!(editor.preview(), Some(Err(Refusal::OutOfBounds)));
    editor.stroke(&[cell(2, 2)]);
    assert_eq!(editor.steps(), ["Paint 15 Rugs"]);
}

#[test]
fn a_stroke_past_the_limit_of_rows_is_refused() {
    for tool in [Tool::Fill, Tool::Rectangle] {
        let mut editor = woods("TopLeft,0,0 BottomRight,9000000,9000000", tool, "Ground");
        editor.press(cell(0, 0));
        editor.drag(cell(2000, 2000));
        assert_eq!(editor.preview(), Some(Err(Refusal::TooMany)));
        editor.release(cell(2000, 2000));
        assert_eq!(editor.rows(), FAE);
    }
}

#[test]
fn a_large_stroke_is_previewed_and_the_snapshot_follows_it() {
    let mut editor = woods("TopLeft,0,0 BottomRight,9000,9000", Tool::Rectangle, "Hollow");
    editor.press(cell(0, 0));
    editor.drag(cell(99, 99));
    assert_eq!((editor.preview().unwrap().unwrap().count(), editor.rows().as_str()), (10_000, FAE));
    editor.release(cell(99, 99));
    while editor.poll() {}
    assert_eq!((editor.snapshot().level.props.all().len(), editor.steps().len()), (10_000, 1));
    editor.undo();
    while editor.poll() {}
    assert!(editor.snapshot().level.props.all().is_empty() && editor.rows() == FAE);
}

#[test]
fn a_hover_previews_and_changes_nothing() {
    let mut editor = woods("", Tool::Brush, "Ground");
    editor.hover_at(Some(cell(2, 1)));
    assert_eq!(editor.preview().unwrap().unwrap().runs()[0].entry.at, Pixel::new(96, 48));
    assert_eq!(editor.rows(), FAE);
}

#[test]
fn a_thing_stands_on_the_ground_that_it_is_put_near() {
    let mut editor = woods("Slab,0,480", Tool::Brush, "Crawler");
    editor.stroke(&[at(100, 470)]);
    assert_eq!(editor.rows(), format!("{FAE} Slab,0,480 Crawler,74,444"));
}

#[test]
fn the_eyedropper_takes_up_a_slab_as_its_tile() {
    let mut editor = woods("Girder,0,0", Tool::Eyedropper, "Shard");
    editor.stroke(&[cell(1, 1)]);
    editor.stroke(&[cell(0, 2)]);
    assert_eq!(editor.rows(), format!("{FAE} Girder,0,0 Steel,0,96"));
}

#[test]
fn a_stamp_keeps_to_the_grid_and_can_be_flipped() {
    let mut editor = woods("Ground,0,48 Ground,48,48 Ground,48,0", Tool::Select, "Ground");
    editor.select(&[0, 1, 2, 3]);
    editor.choose_tool(Tool::Stamp);
    editor.arrange(Arrangement::FlipAcross);
    editor.stroke(&[at(200, 40)]);
    assert_eq!((map(&editor, 5, 2).as_str(), editor.steps().len()), (".G.G. GG.GG", 1));
}

#[test]
fn each_stamped_switch_works_its_own_door() {
    let mut editor = editing_in(keep().game, "Fae,900,0 Lever,0,0,to=bars Bars,100,0,name=bars");
    editor.select(&[1, 2]);
    editor.choose_tool(Tool::Stamp);
    editor.stroke(&[at(74, 372)]);
    assert!(editor.rows().ends_with("name=bars Lever,0,300,to=bars-2 Bars,100,300,name=bars-2"), "{}", editor.rows());
}

#[test]
fn a_locked_or_hidden_layer_is_neither_painted_erased_nor_selected() {
    for close in [Editor::toggle_locked, Editor::toggle_hidden] {
        let mut editor = woods("Ground,0,0", Tool::Brush, "Ground");
        close(&mut editor, Layer::Terrain);
        editor.hover_at(Some(cell(1, 0)));
        assert_eq!(editor.preview(), Some(Err(Refusal::Closed(Layer::Terrain))));
        editor.stroke(&[cell(1, 0)]);
        editor.stroke(&[erasing(cell(0, 0))]);
        editor.select_all();
        assert_eq!((editor.steps().len(), editor.selected()), (0, vec![0]));
    }
}

#[test]
fn a_drag_on_terrain_selects_and_moves_only_what_was_selected() {
    let mut editor = woods("Ground,0,0 Ground,48,0 Ground,96,0", Tool::Select, "Ground");
    editor.stroke(&[cell(0, 0), cell(1, 0)]);
    assert_eq!((editor.selected(), editor.steps().len()), (vec![1, 2], 0));
    editor.stroke(&[cell(0, 0), at(30, 60)]);
    assert_eq!(map(&editor, 3, 2), "..G GG.");
}

#[test]
fn select_same_kind_widens_the_selection() {
    let mut editor = woods("Shard,0,0 Ground,48,0 Shard,96,0", Tool::Select, "Ground");
    editor.select(&[3]);
    editor.select_same_kind();
    assert_eq!(editor.selected(), [1, 3]);
}

#[test]
fn a_property_is_one_line_that_is_changed_in_its_place() {
    let mut editor = open(b"# mine\r\nFae;5;5\r\n");
    for (value, line) in [(Some("One"), "# level.name: One\r\n"), (Some("Two"), "# level.name: Two\r\n"), (None, "")] {
        editor.apply(|document| document.set_property(Property::Name, value));
        assert_eq!(editor.text(), format!("# mine\r\n{line}Fae;5;5\r\n"));
        assert_eq!(editor.snapshot().level.properties.name.as_deref(), value);
    }
}

#[test]
fn steel_does_not_turn_a_new_forest_into_the_lab() {
    let game = escape();
    let mut editor = Editor::new(Document::new(Template::Gate.sheet(&game), game.clone()), Seed(0));
    editor.take_up(Tool::Brush, "Steel");
    editor.stroke(&[cell(5, 5)]);
    assert_eq!(editor.snapshot().world.setting(&editor.snapshot().level, &game).name, "woods");
    editor.apply(|document| document.set_property(Property::Setting, None));
    assert_eq!(editor.snapshot().world.setting(&editor.snapshot().level, &game).name, "lab");
}
