//! LDtk's projects. The sample has two worlds, and the second has its level in a file of its own.

use super::*;
use crate::content::Blocks;

fn colour_at(picture: &Pixmap, x: u32, y: u32) -> [u8; 3] {
    let pixel = picture.pixel(x, y).unwrap();
    [pixel.red(), pixel.green(), pixel.blue()]
}

#[test]
fn each_level_of_each_world_comes_in_with_its_counts_and_can_be_won() {
    let desk = Desk::new();
    let plan = desk.import("shafts.ldtk");
    let counts: Vec<_> = plan.levels.iter().map(|level| (level.tiles, level.objects)).collect();
    assert_eq!(counts, [(12, 3), (0, 0)]);
    assert_eq!(desk.game().game.levels, ["levels/upper-entry.csv", "levels/lower-entry.csv"]);
    assert!(desk.is_won(0) && desk.is_won(1));
    assert_eq!(
        plan.left_out(),
        ["the atlas `Icons`: it is part of LDtk, and has no file", "1 custom property that no part reads"]
    );
}

#[test]
fn a_cell_is_the_tile_on_it_or_else_is_unseen_or_its_colour() {
    let desk = Desk::new();
    desk.import("shafts.ldtk");
    let rows = desk.read("out/levels/upper-entry.csv");
    assert!(rows.contains("Rock,0,80,frame=1\nRock,16,80,frame=1,flip=both\n"), "{rows}");
    assert!(rows.contains("Cave,16,80,frame=4\n"), "a second tile on a cell is decoration: {rows}");
    assert!(rows.contains("Ladder,64,48\n") && desk.kind("Ladder").unseen);
    assert_eq!(desk.kind("Ladder").blocks, Some(Blocks::FromAbove));

    let lower = desk.picture(1);
    assert_eq!([colour_at(&lower, 70, 90), colour_at(&lower, 70, 5)], [[0x80, 0x40, 0x20], [0x10, 0x20, 0x30]]);
}

#[test]
fn layers_lie_top_first_with_their_offsets_and_entities_hang_on_their_pivots() {
    let desk = Desk::new();
    desk.import("shafts.ldtk");
    let picture = desk.picture(0);
    let rocks = picture_at(&desk.path("rocks.png"));
    // The third tile of the picture lies over the terrain, moved by (4, 8).
    assert_eq!(colour_at(&picture, 100 + 3, 72 + 12), colour_at(&rocks, 37 + 3, 1 + 12));
    let rows = desk.read("out/levels/upper-entry.csv");
    assert!(rows.contains("Player,19,65\n") && rows.contains("Exit,136,48\n"), "{rows}");
    assert!(rows.contains("Mob,81,70,speed=0.1,faces=right\n"), "{rows}");
}

#[test]
fn a_bad_project_gets_its_cause() {
    let changes = [
        ("\"defs\"", "\"deffs\"", "missing field `defs`"),
        ("\"defaultGridSize\": 16", "\"defaultGridSize\": 0", "0 pixels to a cell"),
        ("lower.ldtkl", "gone.ldtkl", "gone.ldtkl: the map needs this file"),
        ("\"layerDefUid\": 2", "\"layerDefUid\": 9", "does not define"),
        ("\"pxWid\": 160", "\"pxWid\": 4000000000", "±10,000,000"),
    ];
    for (from, to, cause) in changes {
        let desk = Desk::new();
        desk.change("shafts.ldtk", from, to);
        assert!(desk.refusal("shafts.ldtk").contains(cause), "{}", desk.refusal("shafts.ldtk"));
    }
    assert!(Desk::new().refusal("lower.ldtkl").contains("name the project's .ldtk file"));
}
