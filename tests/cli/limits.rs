//! What is too large is refused by name, or counted, before it fills the memory.

use super::*;

#[test]
fn a_level_full_of_extra_cells_prints_a_page_and_counts_the_rest() {
    let folder = Folder::new();
    folder
        .write("wide.csv", format!("Fae,5,5\n{}{BOUNDS}", format!("Wall,500,500{}\n", ",x".repeat(25)).repeat(20_000)));
    let printed = folder.run("check wide.csv", 0);
    assert!(printed.err.len() < 10_000 && printed.err.contains("19998 more rows"), "{}", printed.err);
}

#[test]
fn a_key_script_and_a_log_each_have_a_limit() {
    let folder = Folder::new();
    folder.write("long.txt", "faster slower ".repeat(1_000_001));
    folder.refuses("run rolled.csv --keys-file long.txt", 2, "at most 2000000 steps");

    folder.write_game(
        "tickle",
        &[("damage = 10,", "damage = 0,"), ("100, invincible_ticks = 180", "100, invincible_ticks = 0")],
    );
    folder.write("swarm.csv", format!("Fae,565,440\n{}{BOUNDS}", "Demon,500,400,moves=none\n".repeat(200)));
    folder.refuses("run swarm.csv --game tickle --keys wait*99999", 1, "the log has 2000000 lines");
}

#[test]
fn pictures_are_refused_by_their_sum_before_any_is_decoded() {
    let folder = Folder::new();
    image::GrayImage::new(4096, 4096).save(folder.path("large.png")).unwrap();
    for name in ["wall", "tree", "sinkhole", "gate", "gateGlow", "background0"] {
        fs::copy(folder.path("large.png"), folder.path(&format!("res/{name}.png"))).unwrap();
    }
    folder.refuses("render open.csv --res res -o out.png", 1, "100 million pixels");
}

#[test]
fn chunks_are_refused_by_their_sum() {
    let folder = Folder::new();
    for number in [1, 2] {
        folder.write(&format!("levels/dash/chunk0{number}.csv"), "Shard,1,1\n".repeat(100_001));
    }
    folder.refuses("run open.csv --game dash", 1, "limit of 200,000 rows");
}
