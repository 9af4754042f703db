mod handles;
mod painting;
mod undo;

use super::*;
use crate::content::sheet::{Sheet, Type};
use crate::geom::{Length, Pixel, Size};
use crate::progress::Progress;
use crate::solve::solve;
use crate::store::Package;
use crate::testing::{GAME, level_text};

const GRID: Snap = Snap { grid: Some(Size { width: 16, height: 16 }), edges_within: None };
const GRID_AND_EDGES: Snap = Snap { edges_within: Some(Length::pixels(6)), ..GRID };

fn open(bytes: &[u8]) -> Editor {
    Editor::new(Document::new(Sheet::from_bytes(bytes, &GAME).unwrap(), GAME.clone()), Seed(3))
}

fn editing(rows: &str, selected: &[usize]) -> Editor {
    let mut editor = open(level_text(rows).as_bytes());
    editor.select(selected);
    editor
}

fn at(x: i32, y: i32) -> Pointer {
    let at = Pixel::new(x, y).point();
    Pointer {
        at,
        screen_pixel: Length::pixels(1),
        extends: false,
        picks_beneath: false,
        is_free: false,
        erases: false,
        snap: Snap::default(),
    }
}

fn escape() -> Arc<Game> {
    Package::open("escape".as_ref()).unwrap().game
}

fn editing_in(game: Arc<Game>, rows: &str) -> Editor {
    Editor::new(Document::new(Sheet::from_text(&level_text(rows), &game).unwrap(), game), Seed(0))
}

impl Editor {
    fn take_up(&mut self, tool: Tool, ink: &str) {
        self.kit.ink = Type::named(ink, self.document.game()).unwrap();
        self.choose_tool(tool);
    }

    fn select(&mut self, rows: &[usize]) {
        self.change(|document| document.select(rows.iter().copied().collect()));
    }

    /// Without the corners.
    fn rows(&self) -> String {
        let text = self.text();
        let rows = text.lines().filter(|row| !row.starts_with("TopLeft") && !row.starts_with("BottomRight"));
        rows.collect::<Vec<_>>().join(" ")
    }

    /// Presses at the first pointer, passes through the rest, and lets go at the last.
    fn stroke(&mut self, path: &[Pointer]) {
        self.press(path[0]);
        for &pointer in path.iter() {
            self.drag(pointer);
        }
        self.release(path[path.len() - 1]);
    }

    fn text(&self) -> String {
        self.document.sheet().to_text()
    }

    fn selected(&self) -> Vec<usize> {
        self.document.selection().iter().collect()
    }

    fn steps(&self) -> Vec<&str> {
        self.document.step_names().collect()
    }
}

#[test]
fn moving_one_entity_changes_one_cell_of_one_line() {
    let text = "Type;x;y\r\nplayer;5;5\r\n# note\r\n\"wall\" ; 100,0 ; +200;mine\r\nWal;1;2";
    let mut editor = open(text.as_bytes());
    editor.select(&[3]);
    editor.stroke(&[at(110, 210), at(140, 210)]);
    assert_eq!(editor.text(), text.replace("100,0", "130"));
}

#[test]
fn new_rows_go_between_the_player_and_the_bounds_and_change_no_roll() {
    let mut editor = editing("Fae,0,0 Demon,300,300 Demon,500,300 Navec,700,300", &[]);
    let before = editor.snapshot().world.enemies().to_vec();
    editor.take_up(Tool::Brush, "Demon");
    editor.stroke(&[at(39, 619)]);
    assert_eq!(editor.text(), level_text("Fae,0,0 Demon,300,300 Demon,500,300 Navec,700,300 Demon,9,600"));
    assert_eq!((&editor.snapshot().world.enemies()[..3], editor.selected()), (&before[..], vec![4]));
}

#[test]
fn a_drag_is_one_step_and_so_is_a_run_of_nudges() {
    let mut editor = editing("Fae,0,0 Wall,100,100", &[1]);
    editor.stroke(&[at(110, 110), at(150, 110), at(210, 130)]);
    for _ in 0..5 {
        editor.apply(|document| document.nudge(Pixel::new(1, 0)));
    }
    editor.end_run();
    editor.apply(|document| document.nudge(Pixel::new(0, 1)));
    assert_eq!(editor.steps(), ["Move Wall", "Nudge Wall", "Nudge Wall"]);
    for place in ["205,121", "205,120", "200,120", "100,100"] {
        assert_eq!(editor.text(), level_text(&format!("Fae,0,0 Wall,{place}")));
        editor.undo();
    }
}

#[test]
fn undo_goes_past_a_save_and_only_the_saved_state_is_unmodified() {
    let mut editor = editing("Fae,0,0 Wall,100,100", &[1]);
    let right: fn(&mut Editor) = |editor| editor.apply(|document| document.nudge(Pixel::new(1, 0)));
    let save = |editor: &mut Editor| editor.change(Document::mark_saved);
    let redo = |editor: &mut Editor| editor.change(Document::redo);
    let delete = |editor: &mut Editor| editor.apply(Document::delete);
    let modified = [right, save, right, Editor::undo, Editor::undo, redo, Editor::undo, delete].map(|act| {
        act(&mut editor);
        editor.document().is_modified()
    });
    assert_eq!(modified, [true, false, true, false, true, false, true, true]);
    editor.undo();
    assert_eq!((editor.text(), editor.selected()), (level_text("Fae,0,0 Wall,100,100"), vec![1]));
}

#[test]
fn undo_in_mid_drag_takes_back_the_drag_and_its_problem_and_nothing_more() {
    let mut editor = editing("Fae,100,100 Sinkhole,400,400", &[0]);
    editor.apply(|document| document.nudge(Pixel::new(1, 0)));
    editor.press(at(410, 410));
    editor.drag(at(110, 110));
    assert!(editor.snapshot().problems.iter().any(|problem| problem.cause.starts_with("unsafe start")));
    editor.undo();
    editor.release(at(120, 120));
    assert_eq!((editor.text(), editor.selected()), (level_text("Fae,101,100 Sinkhole,400,400"), vec![0]));
    assert_eq!((&editor.snapshot().problems[..], editor.steps()), (&[][..], vec!["Nudge Fae"]));
}

#[test]
fn alt_click_goes_down_through_a_stack_and_round_again() {
    let mut editor = editing("Fae,0,0 Sinkhole,300,300 Wall,300,300 Demon,300,300", &[]);
    let picked = [false, true, true, true].map(|picks_beneath| {
        editor.stroke(&[Pointer { picks_beneath, ..at(310, 310) }]);
        editor.selected()
    });
    assert_eq!(picked, [[3], [2], [1], [3]]);
}

#[test]
fn a_marquee_selects_what_it_touches_and_shift_click_toggles() {
    let mut editor = editing("Fae,0,0 Wall,100,100 Wall,200,100 Wall,300,100", &[0]);
    editor.stroke(&[at(90, 90), at(210, 110)]);
    assert_eq!(editor.selected(), [1, 2]);
    for x in [110, 310] {
        editor.stroke(&[Pointer { extends: true, ..at(x, 110) }]);
    }
    assert_eq!((editor.selected(), editor.steps().len()), (vec![2, 3], 0));
}

#[test]
fn a_drag_snaps_to_the_grid_and_rather_to_a_neighbours_edge() {
    for (snap, place) in [(Snap::default(), "362,203"), (GRID, "368,208"), (GRID_AND_EDGES, "359,201")] {
        let mut editor = editing("Fae,0,0 Wall,100,100 Wall,301,201", &[1]);
        editor.stroke(&[at(110, 110), at(372, 213)].map(|pointer| Pointer { snap, ..pointer }));
        assert_eq!(editor.text(), level_text(&format!("Fae,0,0 Wall,{place} Wall,301,201")));
    }
}

#[test]
fn a_group_snaps_by_the_entity_that_was_grabbed() {
    let mut editor = editing("Fae,0,0 Wall,100,100 Wall,203,105", &[1, 2]);
    editor.stroke(&[at(210, 110), at(230, 130)].map(|pointer| Pointer { snap: GRID_AND_EDGES, ..pointer }));
    assert_eq!(editor.text(), level_text("Fae,0,0 Wall,121,123 Wall,224,128"));
}

#[test]
fn aligning_distributing_and_flipping_go_by_each_box() {
    // Their boxes are 40 x 59, 58 x 66 and 62 x 37.
    let expected = [
        "Fae,100,10 Wall,100,100 Sinkhole,100,301",
        "Fae,261,10 Wall,252,100 Sinkhole,250,301",
        "Fae,422,10 Wall,404,100 Sinkhole,400,301",
        "Fae,100,10 Wall,150,10 Sinkhole,400,10",
        "Fae,100,144 Wall,150,141 Sinkhole,400,155",
        "Fae,100,279 Wall,150,272 Sinkhole,400,301",
        "Fae,100,10 Wall,241,100 Sinkhole,400,301",
        "Fae,100,10 Wall,150,152 Sinkhole,400,301",
        "Fae,422,10 Wall,354,100 Sinkhole,100,301",
        "Fae,100,279 Wall,150,182 Sinkhole,400,10",
    ];
    for (arrangement, rows) in Arrangement::ALL.into_iter().zip(expected) {
        let mut editor = editing("Fae,100,10 Wall,150,100 Sinkhole,400,301", &[0, 1, 2, 3]);
        editor.apply(|document| document.arrange(arrangement));
        assert_eq!(editor.text(), level_text(rows), "{arrangement:?}");
    }
}

#[test]
fn flipping_turns_round_what_is_pinned_along_that_axis() {
    let mut editor = editing("Fae,0,0 Demon,100,100,moves=up,faces=left Demon,300,100,moves=left", &[1, 2]);
    editor.apply(|document| document.arrange(Arrangement::FlipAcross));
    assert_eq!(editor.text(), level_text("Fae,0,0 Demon,300,100,moves=up,faces=right Demon,100,100,moves=right"));
    editor.apply(|document| document.arrange(Arrangement::FlipDown));
    assert_eq!(editor.text(), level_text("Fae,0,0 Demon,300,100,moves=down,faces=right Demon,100,100,moves=right"));
}

#[test]
fn a_copy_is_plain_csv_and_pastes_in_the_files_own_style_without_a_second_player() {
    let copied = editing("Player,0,0 demon,300,200,moves=up,mine Wall,100,250", &[0, 1, 2]).document().copy();
    assert_eq!(copied, "Fae,0,0\nDemon,300,200,moves=up,mine\nWall,100,250\n");
    let mut editor = open(b"Fae;5;5\r\nTopLeft;0;0\r\n");
    editor.apply(|document| document.paste(&copied, |corner| Pixel::new(10, 20) - corner).unwrap());
    assert_eq!(editor.text(), "Fae;5;5\r\nDemon;210;20;moves=up;mine\r\nWall;10;70\r\nTopLeft;0;0\r\n");
    assert_eq!(editor.selected(), [1, 2]);
    let refusal = editor.document().paste("Wall,1,2\nWal,3,4", |corner| corner).unwrap_err();
    assert_eq!((refusal.line, &*refusal.cause), (Some(2), "unknown type `Wal`"));
}

#[test]
fn pinned_rolls_are_the_same_on_every_seed() {
    let demons: String = (0..8).map(|rank| format!("Demon,{},600 ", rank * 100)).collect();
    let mut editor = editing(&format!("Fae,0,0 {demons} Navec,800,100"), &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9]);
    let rolls = |editor: &Editor| -> Vec<_> {
        let enemies = editor.snapshot().world.enemies().iter();
        enemies.map(|enemy| (enemy.facing, enemy.heading.map(|heading| (heading, enemy.speed)))).collect()
    };
    let rolled = rolls(&editor);
    let snapshot = editor.snapshot().clone();
    editor.apply(|document| document.pin_rolls(&snapshot));
    editor.set_seed(Seed(99));
    assert_eq!((&rolls(&editor), &editor.snapshot().problems[..]), (&rolled, &[][..]));
    editor.undo();
    assert_ne!(rolls(&editor), rolled);
}

#[test]
fn an_unsafe_start_names_the_culprit_if_any_seed_could_hurt() {
    for (demon, when) in [
        ("500,400", Some("on the first tick")),
        ("450,400", Some("within the first second")),
        ("450,400,moves=none", None),
        ("100,100", None),
    ] {
        let editor = editing(&format!("Fae,565,440 Tree,0,0 Demon,{demon}"), &[]);
        let found: Vec<_> =
            editor.snapshot().problems.iter().map(|problem| (problem.line, problem.cause.clone())).collect();
        let expected = when.map(|when| (Some(3), format!("unsafe start: this Demon can hurt Fae {when}")));
        assert_eq!(found, expected.as_slice(), "{demon}");
    }
}

#[test]
fn every_template_has_no_problems_and_can_be_won() {
    for template in Template::ALL {
        let editor = open(&template.sheet(&GAME).to_bytes());
        let verdict = solve(&editor.snapshot().world, &GAME, &Progress::default()).unwrap();
        assert_eq!((&editor.snapshot().problems[..], verdict.name()), (&[][..], "winnable"), "{template:?}");
    }
}

#[test]
fn in_a_large_level_a_drag_is_previewed_and_the_snapshot_follows_the_drop_and_its_undo() {
    let walls: String =
        (0..5000).map(|rank| format!(" Wall,{}.0,+{}", 100 * (rank % 80), 200 + 100 * (rank / 80))).collect();
    let mut editor =
        Editor::new(Document::new(crate::testing::sheet(&format!("Fae,0,0{walls}")), GAME.clone()), Seed(0));
    let original = editor.text();
    let last_wall = |editor: &Editor| {
        editor.snapshot().level.entities[5000].at + editor.displacement().map(|(_, offset)| offset).unwrap_or_default()
    };

    editor.select_all();
    editor.press(at(10, 210));
    editor.drag(at(40, 210));
    assert_eq!((last_wall(&editor), editor.text() == original), (Pixel::new(3930, 6400), true));
    editor.release(at(50, 210));
    assert!(last_wall(&editor) == Pixel::new(3940, 6400) && editor.text().contains("Wall,3940,+6400\n"));
    editor.undo();
    assert_eq!((last_wall(&editor), editor.text() == original), (Pixel::new(3900, 6400), true));
    while editor.poll() {}
    assert_eq!(editor.snapshot().level, editor.document().sheet().read(&GAME).level);
}

#[test]
fn a_move_keeps_its_old_spelling_through_a_change_of_header_and_its_undo() {
    let original = "title\nFae,30.0,+30\nWall,100,100\n";
    let mut editor = open(original.as_bytes());
    editor.change(|document| document.select([1].into()));
    editor.apply(|document| document.nudge(Pixel::new(1, 1)));
    editor.apply(|document| document.retype_row(0, "Type,y,x"));
    assert_eq!(editor.text(), "Type,y,x\nFae,31,31\nWall,100,100\n");
    for _ in 0..2 {
        editor.undo();
    }
    assert_eq!(editor.text(), original);
}

#[test]
fn a_press_that_just_misses_takes_hold_only_of_what_is_selected() {
    let mut editor = open(b"Fae,0,0\nWall,3000,3000\n");
    let pointer = Pointer { screen_pixel: Length::pixels(50), ..at(2940, 3000) };
    assert_eq!(editor.grip_at(pointer), None);
    editor.change(|document| document.select([1].into()));
    assert_eq!(editor.grip_at(pointer), Some(Grip::Row(1)));
}

#[test]
fn a_selection_is_its_rows_however_long_it_once_was_and_maps_to_their_entities() {
    let mut shrunk = Selection::from([2, 11, 900]);
    assert_ne!(shrunk, [2, 11].into());
    shrunk.toggle(900);
    assert_eq!(shrunk, [2, 11].into());
    let editor = editing(&format!("#note Fae,0,0 {}", "Wall,100,100 ".repeat(10)), &[]);
    assert_eq!(editor.snapshot().entities_on(&shrunk).iter().collect::<Vec<_>>(), [1, 10]);
}

#[test]
fn in_a_large_level_the_snapshot_follows_a_deletion_and_its_undo() {
    let walls = " Wall,300,300".repeat(5000);
    let mut editor =
        Editor::new(Document::new(crate::testing::sheet(&format!("Fae,0,0{walls}")), GAME.clone()), Seed(0));
    editor.change(|document| document.select((1..4001).collect()));
    editor.apply(Document::delete);
    assert!(editor.awaits_renumbering());
    editor.catch_up();
    assert_eq!(editor.snapshot().level.entities.len(), 1001);
    editor.undo();
    assert!(editor.awaits_renumbering());
    editor.catch_up();
    assert_eq!(editor.snapshot().level, editor.document().sheet().read(&GAME).level);
    assert_eq!(editor.snapshot().level.entities.len(), 5001);
}

#[test]
fn a_new_level_with_a_gate_can_be_won_in_every_game() {
    let packages = crate::store::Package::built_in().chain(crate::store::Package::templates());
    for game in packages.map(|package| package.game).filter(|game| game.endless().is_none()) {
        for template in [Template::Gate, Template::Scrolling, Template::Room] {
            let snapshot = Snapshot::of(&template.sheet(&game), &game, Seed(0));
            let verdict = solve(&snapshot.world, &game, &Progress::default()).unwrap();
            assert_eq!(verdict.name(), "winnable", "{template:?} in {}", game.name);
        }
    }
}
