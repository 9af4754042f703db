//! Tiled's maps, on their first way in.

use std::io::Write;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};

use super::*;
use crate::content::{Blocks, Pose, Prop};
use crate::geom::{Direction, Pixel, Size, Tick};

const CELLS: [u32; 6] = [0, 2, 0x8000_0003, 2, 2, 0x1000_0002];

fn map_of(attributes: &str, layers: &str) -> String {
    let head = r#"orientation="orthogonal" width="3" height="2" tilewidth="16" tileheight="16""#;
    format!(r#"<map {head} {attributes}><tileset firstgid="1" source="rocks.tsx"/>{layers}</map>"#)
}

fn layer_of(data: &str) -> String {
    format!(r#"<layer name="Rock" width="3" height="2">{data}</layer>"#)
}

fn packed(compression: &str, bytes: &[u8]) -> String {
    let packed = match compression {
        "zlib" => {
            let mut packer = ZlibEncoder::new(Vec::new(), Compression::fast());
            packer.write_all(bytes).unwrap();
            packer.finish().unwrap()
        }
        "gzip" => {
            let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
            packer.write_all(bytes).unwrap();
            packer.finish().unwrap()
        }
        "zstd" => ruzstd::encoding::compress_to_vec(bytes, ruzstd::encoding::CompressionLevel::Fastest),
        _ => bytes.into(),
    };
    format!("<data encoding='base64' compression='{compression}'>\n  {}\n</data>", BASE64_STANDARD.encode(packed))
}

/// `quarry-by-tiled.png` is from `tmxrasterizer --no-smoothing`, with the templates detached, and cut to the map.
#[test]
fn a_map_looks_as_tiled_draws_it_and_can_be_won() {
    let desk = Desk::new();
    let plan = desk.import("quarry.tmx");
    assert_eq!((plan.levels[0].tiles, plan.levels[0].objects), (168, 11));
    assert_alike(&desk.picture(0), &picture_at(&desk.path("quarry-by-tiled.png")));
    assert!(desk.is_won(0));
    assert_eq!(plan.notes, [""; 0]);
    let left_out = ["1 polygon", "1 text", "2 hidden pieces of decoration", "2 custom properties that no part reads"];
    assert_eq!(plan.left_out(), left_out);
}

#[test]
fn names_and_marks_give_the_first_roles_and_those_give_the_parts() {
    let desk = Desk::new();
    let roles = "Sky=decoration mist=decoration Ground=solid Ground:spikes=hazard Planks:one-way=ledge Cracks=decoration \
                 Trees=decoration Things=decoration Exit=goal gem=pickup Beetle=kind Hero=player Foreground=in-front \
                 Sketch=decoration Collision=solid";
    let sorted = |text: &str| text.split(' ').map(String::from).collect::<std::collections::BTreeSet<_>>();
    assert_eq!(sorted(&desk.roles("quarry.tmx")), sorted(roles));

    desk.import("quarry.tmx");
    assert_eq!(desk.kind("Ground").blocks, Some(Blocks::Everyone));
    assert_eq!(desk.kind("Foreground").prop, Some(Prop::Front));
    assert!(desk.kind("Collision").unseen && desk.kind("Hero").is_player() && desk.kind("Gem").only_scores());
    assert_eq!(desk.kind("Spikes").size, Size { width: 16, height: 8 }, "only what is drawn of it hurts");
    assert!(desk.kind("Beetle").stompable, "it does what the template's beetle does");
    assert!(desk.read("out/levels/quarry.csv").contains(",speed=0.2,faces=left\n"));
}

#[test]
fn an_animated_tile_keeps_the_time_of_each_frame() {
    let desk = Desk::new();
    desk.import("quarry.tmx");
    let animation = desk.kind("CracksAnimated").animation.unwrap();
    let frames =
        [0, 5, 6, 17, 18].map(|tick| animation.frame(Pose::Idle, Direction::Right, false, Tick(tick)).unwrap());
    assert_eq!(frames.map(|name| &name[name.len() - 2..]), ["#6", "#6", "#7", "#7", "#6"]);
}

#[test]
fn every_encoding_gives_the_same_level() {
    let bytes = CELLS.map(u32::to_le_bytes).concat();
    let elements = CELLS.map(|gid| if gid == 0 { "<tile/>".into() } else { format!("<tile gid='{gid}'/>") });
    let mut forms = vec![
        format!("<data encoding='csv'>\r\n{}\r\n</data>", CELLS.map(|gid| gid.to_string()).join(",")),
        format!("<data>{}</data>", elements.concat()),
    ];
    forms.extend(["", "zlib", "gzip", "zstd"].map(|compression| packed(compression, &bytes)));
    for form in forms {
        let desk = Desk::new();
        desk.write("small.tmx", map_of("", &layer_of(&form)));
        desk.import("small.tmx");
        let rows = "Rock,16,0,frame=1\nRock,32,0,frame=2,flip=across\nRock,0,16,frame=1\nRock,16,16,frame=1\nRock,32,16,frame=1\n";
        assert!(desk.read("out/levels/small.csv").contains(rows), "{form}");
    }
}

#[test]
fn an_infinite_map_keeps_its_coordinates_and_has_the_size_that_tiled_gives_it() {
    let desk = Desk::new();
    let chunks =
        "<chunk x='-18' y='3' width='2' height='1'>2,2</chunk><chunk x='0' y='16' width='1' height='1'>2</chunk>";
    desk.write("wide.tmx", map_of("infinite='1'", &layer_of(&format!("<data encoding='csv'>{chunks}</data>"))));
    desk.import("wide.tmx");
    let level = desk.level(0);
    assert_eq!((level.top_left, level.bottom_right), (Pixel::new(-512, 0), Pixel::new(256 - 10, 512 - 15)));
    assert!(
        desk.read("out/levels/wide.csv").contains("Rock,-288,48,frame=1\nRock,-272,48,frame=1\nRock,0,256,frame=1\n")
    );
}

#[test]
fn every_template_takes_a_map_and_is_scaled_to_its_grid() {
    for name in Package::template_names() {
        let desk = Desk::new();
        desk.change("quarry.tmx", r#"tilewidth="16" tileheight="16""#, r#"tilewidth="32" tileheight="32""#);
        desk.import_with(Import { template: Some(name.into()), ..desk.asking("quarry.tmx") }, &[]);
        let template = Package::templates().find(|own| own.game.name == name).unwrap().game;
        let speed = |game: &crate::content::Game| f64::from(game.player().player.unwrap().speed);
        let game = desk.game().game;
        assert_eq!(speed(&game), 2.0 * speed(&template), "{name}");
        assert_eq!(game.level_files().filter(|file| *file != "levels/quarry.csv").count(), 0);
        desk.game().art(None).unwrap();
    }
}

#[test]
fn a_map_that_is_floor_all_over_is_seen_from_above_and_gets_a_start_and_a_goal() {
    let desk = Desk::new();
    let layer = |name: &str, cell: fn(u32) -> u32| {
        let cells: Vec<String> = (0..100).map(|index| cell(index).to_string()).collect();
        format!("<layer name='{name}' width='10' height='10'><data encoding='csv'>{}</data></layer>", cells.join(","))
    };
    let layers = layer("Ground", |_| 1) + &layer("Walls", |index| if index % 10 == 4 && index < 90 { 2 } else { 0 });
    desk.write("yard.tmx", map_of("", &layers).replace(r#"width="3" height="2""#, r#"width="10" height="10""#));
    assert_eq!(desk.roles("yard.tmx"), "Ground=decoration Walls=solid");
    assert_eq!(desk.import("yard.tmx").notes.len(), 2);
    assert!(!desk.game().game.is_seen_from_the_side() && desk.is_won(0));
    assert!(desk.level(0).gate.unwrap().x > 80, "the gate is beyond the wall");
}

#[test]
fn what_cannot_be_held_is_listed_and_terrain_with_no_picture_stays_solid() {
    let desk = Desk::new();
    fs::remove_file(desk.path("rocks.png")).unwrap();
    desk.change("quarry.tmx", r#"rotation="90""#, r#"rotation="80""#);
    desk.change("quarry.tmx", r#"name="Sky""#, r#"name="Sky" parallaxx="0.5""#);
    desk.change("quarry.tmx", r#"gid="103" x="96""#, r#"gid="190" x="96""#);
    desk.change("quarry.tmx", r#"x="120" y="88""#, r#"x="120.25" y="88""#);
    let left_out = desk.import("quarry.tmx").left_out().join("; ");
    for words in
        ["`rocks.png`: it is missing", "free rotation of 1", "parallax of 1", "1 tile that no", "pixel in 1 place"]
    {
        assert!(left_out.contains(words), "{left_out}");
    }
    assert!(!desk.kind("Ground").unseen && desk.is_won(0));
}

#[test]
fn a_bad_map_gets_its_cause() {
    let good = map_of("", &layer_of("<data encoding='csv'>1,1,1,1,1,1</data>"));
    let with_data = |data: &str| map_of("", &layer_of(data));
    let deep = format!("{}{}", "<group>".repeat(5000), "</group>".repeat(5000));
    let far = "<objectgroup><object x='1e30' y='0' width='5' height='5'/></objectgroup>";
    let cases = [
        (good.replace("orthogonal", "isometric"), "the map is isometric"),
        (good.replace("orthogonal", "hexagonal"), "the map is hexagonal"),
        (good.replace("orthogonal", "staggered"), "staggered isometric"),
        (good[..good.len() - 9].into(), "not well-formed"),
        (String::new(), "not well-formed"),
        ("{\"width\": 3}".into(), "JSON"),
        ("<tileset/>".into(), "and not a map"),
        (format!("<!DOCTYPE map [<!ENTITY a 'b'>]>{good}"), "entities"),
        (good.replace("tilewidth=\"16\"", "tilewidth=\"0\""), "`tilewidth` is `0`"),
        (good.replace("rocks.tsx", "gone.tsx"), "gone.tsx: the map needs this file"),
        (with_data("\n\n<data encoding='csv'>1,1</data>"), "line 3: the layer holds 2 of its 6 cells"),
        (with_data("<data encoding='csv'>1,x</data>"), "`x` is not a tile"),
        (with_data("<data encoding='base64'>?</data>"), "not Base64"),
        (with_data("<data encoding='base64' compression='zstd'>AAAA</data>"), "zstd data is damaged"),
        (with_data("<data encoding='base64' compression='lzma'>AAAA</data>"), "no compression `lzma`"),
        (with_data(&packed("zlib", &vec![0; 8 << 20])), "more than its 6 cells"),
        (good.replace("name=\"Rock\" width=\"3\"", "width=\"2000000000\""), "16 million cells"),
        (map_of("", &deep), "50 groups"),
        (map_of("", far), "±10,000,000"),
    ];
    let desk = Desk::new();
    for (text, cause) in cases {
        desk.write("bad.tmx", text);
        let refusal = desk.refusal("bad.tmx");
        assert!(refusal.contains(cause), "{cause}: {refusal}");
    }
}

#[test]
fn a_map_may_be_saved_as_windows_would_and_its_names_stay_text() {
    let desk = Desk::new();
    desk.import("quarry.tmx");
    let level = desk.read("out/levels/quarry.csv");

    let other = Desk::new();
    other.write(
        "quarry.tmx",
        format!("\u{FEFF}{}", other.read("quarry.tmx").replace('\n', "\r\n").replace("props/", "props\\")),
    );
    other.import("quarry.tmx");
    assert_eq!(other.read("out/levels/quarry.csv"), level);

    let odd = Desk::new();
    odd.change("quarry.tmx", r#"name="Trees""#, r#"name="../&quot;a,b&#10;Gate""#);
    odd.change("quarry.tmx", r#"type="Exit""#, r#"type="TopLeft""#);
    odd.import("quarry.tmx");
    assert_eq!(odd.level(0).top_left, Pixel::new(0, 0));
}
