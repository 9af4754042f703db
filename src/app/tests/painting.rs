//! The painting tools, the palette and prefabs, through the window.

use super::*;
use crate::editor::Tool;

const FLOOR: &str = "Fae,100,613 Slab,0,672";

fn editing_in(home: &Path, game: &str, rows: &str) -> Window {
    let file = home.join("level.csv");
    fs::write(&file, level_text(rows)).unwrap();
    Window::of_game(home, Package::open(game.as_ref()).unwrap(), Opening::Edit(Some(file)))
}

#[test]
fn each_tool_has_its_key() {
    let home = home();
    let mut window = Window::editing(home.path(), "Fae,100,100");
    let tools = [Key::R, Key::B, Key::L, Key::P, Key::F, Key::E, Key::I, Key::T].map(|key| {
        window.tap(key);
        window.app().workbench.editor.kit.tool
    });
    assert_eq!(tools.to_vec(), Tool::all().collect::<Vec<_>>());
}

#[test]
fn the_right_button_erases_and_opens_no_menu() {
    let home = home();
    let mut window = editing_in(home.path(), "escape", "Fae,100,613 Ground,480,480");
    window.click("Place Ground");
    window.right_click(window.at(500.0, 500.0));
    assert!(window.rows() == "Fae,100,613" && !window.shows("Paste in Place"));
}

#[test]
fn a_drag_at_the_edge_scrolls_the_canvas_and_goes_on_painting() {
    let home = home();
    let mut window = editing_in(home.path(), "escape", "Fae,100,613 TopLeft,0,0 BottomRight,4000,768");
    window.click("Place Ground");
    let from = window.at(500.0, 700.0);
    let beyond = egui::pos2(window.projection().screen.right() + 60.0, from.y);
    let first_edge = window.projection().view.max.x;
    window.press_and_move(from, beyond, Modifiers::NONE);
    window.frames(60);
    window.release(beyond, Modifiers::NONE);
    let last = window.app().workbench.editor.snapshot().level.entities.last().unwrap().at;
    assert!(f64::from(last.x) > first_edge + 500.0 && last.y == 672, "{last}");
}

#[test]
fn paste_in_place_keeps_the_coordinates_for_that_paste_only() {
    let home = home();
    let mut window = Window::editing(home.path(), "Fae,100,100");
    window.send([Event::PointerMoved(window.at(800.0, 160.0))]);
    for modifiers in [CTRL | Modifiers::SHIFT, CTRL] {
        window.send([Event::ModifiersChanged(modifiers), Event::Paste("Demon,300,400".into())]);
    }
    assert_eq!(window.rows(), "Fae,100,100 Demon,300,400 Demon,800,160");
}

#[test]
fn a_prefab_outlasts_the_window_is_never_replaced_and_can_be_deleted() {
    let home = home();
    let with_prefabs_in_sight = |rows: &str| {
        let mut window = editing_in(home.path(), "escape", rows);
        for layer in [crate::content::Layer::Things, crate::content::Layer::Terrain] {
            window.click(&format!("Fold {}", layer.name()));
        }
        window
    };
    let mut window = with_prefabs_in_sight(&format!("{FLOOR} Shard,48,600"));
    for _ in 0..2 {
        window.command(Command::SelectAll);
        window.click("Keep…");
        window.choose("Step");
    }
    assert!(window.shows("has a prefab of that name already"));

    let mut window = with_prefabs_in_sight("Fae,100,613");
    window.click("Stamp Step");
    window.click_level(576.0, 288.0, Modifiers::NONE);
    assert_eq!(window.rows(), "Fae,100,613 Slab,480,288 Shard,528,216");
    window.command(Command::DeletePrefab("Step".into()));
    assert!(!window.shows("Stamp Step"));
}

#[test]
fn play_from_here_grants_what_is_ticked_and_a_plain_play_test_does_not() {
    let home = home();
    let mut window = editing_in(home.path(), "depths", "Fae,100,613 Floor,0,672");
    let wings = window.harness.get_by_role_and_label(egui::accesskit::Role::CheckBox, "Wings").rect().center();
    window.drag(wings, wings, Modifiers::NONE);
    window.send([Event::PointerMoved(window.at(100.0, 500.0))]);
    let held = [Key::F6, Key::F5].map(|key| {
        window.tap(key);
        let items = window.world().state().carried.held_items(window.app().workbench.game());
        let names = items.map(|kind| kind.name.clone()).collect::<String>();
        window.tap(Key::Escape);
        names
    });
    assert_eq!(held, ["Wings", ""]);
}

#[test]
fn the_level_gets_a_par_time_and_a_length_in_properties() {
    let home = home();
    let mut window = editing_in(home.path(), "escape", &format!("{FLOOR} TopLeft,0,0 BottomRight,984,768"));
    for (field, text) in [("Par time", "1:30"), ("across", "4")] {
        window.click(field);
        window.chord(CTRL, Key::A);
        window.type_text(text);
        window.tap(Key::Enter);
    }
    window.chord(CTRL, Key::S);
    assert_eq!(
        window.file(),
        format!("# level.par: 1:30\n{}", level_text(&format!("{FLOOR} TopLeft,0,0 BottomRight,5424,768")))
    );
}

#[test]
fn the_levels_panel_lists_only_this_games() {
    let home = home();
    for (name, text) in [
        ("ours", "Fae,0,0\nSpring,9,9"),
        ("first", "Fae,0,0\nWall,9,9"),
        ("named", "# game: depths\nFae,0,0"),
        ("bills", "a,b"),
    ] {
        fs::write(home.path().join(format!("{name}.csv")), text).unwrap();
    }
    let mut window = editing_in(home.path(), "escape", FLOOR);
    window.reveal(Panel::Levels);
    window.wait_until(|window| window.shows("Open ours.csv"));
    assert_eq!(
        ["level", "first", "named", "bills"].map(|name| window.shows(&format!("Open {name}.csv"))),
        [true, false, false, false]
    );
}
