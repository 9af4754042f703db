//! What the program does with each kind of file. Each says whether the bytes were accepted.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use rand::RngExt;

use crate::content::Part;
use crate::content::making::{self, Named, Rename};
use crate::content::sheet::{Entry, Sheet, Type};
use crate::content::{Game, Language, Phrase, Words, definition};
use crate::editor::{Document, Editor, Template};
use crate::geom::{Direction, Pixel, Speed, Tick, Ticks};
use crate::net::Invite;
use crate::profile::{Course, Keymap, Place, Profile, Save, SaveHeader, Seat, Settings, Slot};
use crate::progress::Progress;
use crate::scene::{Dimensions, Moment, Overlay, Scene, decode_png, rasterise};
use crate::sim::{Change, Checksum, Controls, EntityId, Poke, Script, Seed};
use crate::store::maps::{Edits, Import, Map};
use crate::store::{Folders, GameRecovery, Link, Package, Recovery};
use crate::testing::{ART, GAME, WORDS, copy_sample_maps};
use crate::timeline::{Recording, Start, Timeline};

/// Enough to meet things, and few enough for thousands of cases.
const TICKS_PLAYED: u32 = 240;

static PACKAGES: LazyLock<Vec<Package>> = LazyLock::new(|| Package::built_in().collect());

pub fn level(bytes: &[u8]) -> bool {
    let is_played = |package: &Package| {
        let Ok(sheet) = Sheet::from_bytes(bytes, &package.game) else { return false };
        assert_eq!(sheet.to_bytes(), bytes);
        for problem in sheet.read(&package.game).problems {
            let row = problem.line.map(|line| sheet.rows()[line as usize - 1].text());
            assert!(problem.span.zip(row).is_none_or(|(span, row)| row.get(span).is_some()));
        }
        edit_and_play(&sheet, &package.game)
    };
    PACKAGES.iter().any(is_played)
}

pub fn game(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes);
    let Ok(mut game) = definition::read(&text) else { return false };
    let kinds = game.kinds().filter(|(_, kind)| !kind.is_player()).map(|(id, _)| id);
    let near_the_player =
        |(rank, id): (i32, _)| Entry::new(Type::Kind(id), Pixel::new(70 + rank % 6 * 50, 100 + rank / 6 * 150));
    let mut entries: Vec<Entry> = (0..).zip(kinds).map(near_the_player).collect();
    game.add_piece(&Sheet::of_entries(&entries, &game).read(&game).level);
    let game = Arc::new(game);
    for (id, _) in game.kinds().take(2) {
        // Each is carried out or refused, however the file is laid out.
        let rename = Rename { from: Named::Kind(game[id].name.clone()), to: "Renamed".into() };
        let changes = [
            Ok(making::Change::duplicating_kind(id, &game)),
            making::Change::adding_part(Part::Animation, id, &game),
            rename.change(&game),
        ];
        for change in changes.into_iter().flatten() {
            let _ = change.applied_to(&text);
        }
    }
    Keymap::of_game(&game, str::to_owned).prompting(WORDS.clone(), Seat::First).phrase(Phrase::FindGate, &game);
    for template in Template::ALL {
        assert!(edit_and_play(&template.sheet(&game), &game), "a template has errors");
    }
    entries.push(Entry::new(Type::Kind(game.player_id()), Pixel::new(64, 96)));
    edit_and_play(&Sheet::of_entries(&entries, &game), &game);
    true
}

pub fn key_script(bytes: &[u8]) -> bool {
    let script = Script::parse(&String::from_utf8_lossy(bytes), &GAME);
    script.inspect(|script| assert_eq!(Script::parse(&script.to_string(), &GAME).as_ref(), Ok(script))).is_ok()
}

pub fn recording(bytes: &[u8]) -> bool {
    Recording::from_bytes(bytes).inspect(watch).is_ok()
}

pub fn save(bytes: &[u8]) -> bool {
    let Ok(Save { header, recording }) = Save::from_bytes(bytes) else { return false };
    let _ = decode_png(&header.png());
    header.place.course.level_name(header.place.level, &recording.start.game, &WORDS);
    watch(&recording);
    true
}

pub fn profile(bytes: &[u8]) -> bool {
    let Ok(profile) = Profile::from_bytes(bytes) else { return false };
    assert_eq!(Profile::from_bytes(&profile.to_bytes()).as_ref(), Ok(&profile));
    for package in PACKAGES.iter() {
        let rebinds = profile.keys.get(&package.id()).cloned().unwrap_or_default();
        Keymap::of_game(&package.game, str::to_owned).rebound(&rebinds).prompting(WORDS.clone(), Seat::Alone);
        let mut standing = profile.standing(&package.id());
        standing.name_save_point(&first_level(package));
        if let Some(point) = standing.save_point {
            play(point.belongings.brought_into(first_level(package)).0);
        }
    }
    true
}

pub fn settings(bytes: &[u8]) -> bool {
    let Ok(settings) = Settings::from_bytes(bytes) else { return false };
    let merged = Settings::default().with_changes(&Settings::default(), &settings);
    assert_eq!(Settings::from_bytes(&merged.to_bytes()), Ok(merged));
    true
}

pub fn recovery(bytes: &[u8]) -> bool {
    let home = tempfile::tempdir().unwrap();
    std::fs::create_dir_all(home.path().join("state/recovery")).unwrap();
    std::fs::write(home.path().join("state/recovery/1.json"), bytes).unwrap();
    let (found, _) = Recovery::orphans(&Folders::under(home.path()), &GAME);
    for work in found.iter() {
        edit_and_play(&work.sheet, &GAME);
    }
    !found.is_empty()
}

pub fn language(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes);
    let mut language = Language::new("en");
    let is_accepted = language.add(&text).is_ok();
    let words = Keymap::of_game(&GAME, str::to_owned).prompting(Words::new(language.into()), Seat::Alone);
    for (id, _) in text.lines().filter_map(|line| line.split_once(' ')) {
        words.of_game(id);
    }
    is_accepted
}

/// A run of each game with every kind of poke, a change of tuning and something carried in.
pub fn eventful_recordings() -> Vec<Vec<u8>> {
    eventful_runs().map(|recording| recording.to_bytes()).collect()
}

pub fn small_saves() -> Vec<Vec<u8>> {
    let place = Place {
        tally: Default::default(),
        room: None,
        belongings: None,
        course: Course::Campaign,
        level: 1,
        level_file: None,
        tick: Some(Tick(9)),
        was_helped: false,
    };
    let header =
        SaveHeader::new(Slot::Numbered(2), 1_800_000_000_000, place, &crate::scene::png(ART.picture(ART.id(""))));
    eventful_runs().map(|recording| Save { header: header.clone(), recording }.to_bytes().unwrap()).collect()
}

fn eventful_runs() -> impl Iterator<Item = Recording> {
    PACKAGES.iter().map(|package| {
        let carried = package.game.uses_shared_rules().then(|| first_level(package).world().state().carried);
        let mut timeline = Timeline::new(Start { carried, ..first_level(package) });
        let changes = [
            Change::Position(Pixel::new(300, 300)),
            Change::Health(2),
            Change::Invincible(Ticks(9)),
            Change::Attack(Ticks(9)),
            Change::Cooldown(Ticks(9)),
            Change::Direction(Some(Direction::Up)),
            Change::Speed(Speed::FASTEST),
        ];
        for change in changes {
            for _ in 0..6 {
                timeline.play(Controls::walking(Some(Direction::Right)));
            }
            for id in [0, 1] {
                timeline.poke(Poke::Entity(EntityId(id), change));
            }
        }
        timeline.poke(Poke::Timescale(2.into()));
        timeline.tune(package.game.clone());
        for _ in 0..60 {
            timeline.play(Controls::default());
        }
        Recording::of(&timeline)
    })
}

fn first_level(package: &Package) -> Start {
    let sheet = package.read_level(package.campaign("/nowhere".as_ref()).last().unwrap()).unwrap();
    Start::new(package.game.clone(), "level.csv".into(), &sheet, Seed(0)).unwrap()
}

/// Says whether it could be played.
fn edit_and_play(sheet: &Sheet, game: &Arc<Game>) -> bool {
    let editor = Editor::new(Document::new(sheet.clone(), game.clone()), Seed(0));
    draw(Moment::still(game, &editor.snapshot().level, &editor.snapshot().world));
    let Ok(start) = Start::new(game.clone(), "level.csv".into(), sheet, Seed(0)) else { return false };
    let plain = Sheet::from_text(&sheet.plain_form(game), game).unwrap().read(game);
    assert!(plain.first_error().is_none() && plain.level.entities.len() == start.level.entities.len());
    crate::solve::Survey::of(&start.world(), None, game, &crate::progress::Progress::default()).unwrap();
    play(start);
    true
}

fn play(start: Start) {
    let mut random = Seed(Checksum::of_bytes(start.text.as_bytes()).0).stream("keys");
    let game = start.game.clone();
    let mut timeline = Timeline::new(start);
    for _ in 0..TICKS_PLAYED / 12 {
        let [first, second] = [(); 2].map(|()| {
            game.actions().filter(|_| random.random_bool(0.35)).fold(Controls::default(), Controls::pressing)
        });
        let keys =
            if game.co_op.is_some() && random.random_bool(0.1) { first.with_second_player(second) } else { first };
        for _ in 0..12 {
            timeline.play(keys);
        }
    }
    draw_run(&timeline);
    assert_eq!(Recording::of(&timeline).verify(|_| {}).1, None);
}

fn watch(recording: &Recording) {
    recording.verify(|event| drop(event.log_line(&recording.start.game)));
    // Only `replay` stops where a run diverges; the window goes on to its end.
    let (mut timeline, _) = recording.open(&Progress::default()).unwrap();
    draw_run(&timeline);
    timeline.seek(Tick(timeline.end().0 / 2));
    draw_run(&timeline);
}

fn draw_run(timeline: &Timeline) {
    let still = Moment::still(timeline.game(), &timeline.start().level, timeline.world());
    draw(
        Moment { previous: timeline.previous(), blend: 0.5, is_lively: true, ..still }.remembering(timeline.journal()),
    );
}

fn draw(moment: Moment) {
    let mut scene = Scene::of_play(moment, &ART, &WORDS);
    let overlays = [Overlay::Boxes, Overlay::Ranges, Overlay::FirePlaces, Overlay::Lanes, Overlay::Clearance];
    scene.add_overlays(&overlays.into(), moment, &moment.actors_near(scene.view, Overlay::REACH));
    scene.add_jump_arcs(scene.view.centre().point(), moment.game);
    rasterise(&scene, &ART, 48);
    let in_3d = Scene::of_play(Moment { dimensions: Dimensions::Three, ..moment }, &ART, &WORDS);
    in_3d.diorama.unwrap().entity_at(in_3d.view.centre(), &ART);
}

pub fn parcel(bytes: &[u8]) -> bool {
    let home = tempfile::tempdir().unwrap();
    let is_accepted = Folders::under(home.path()).receive_game(&crate::net::Parcel(bytes.into())).is_ok();
    assert!(std::fs::read_dir(home.path()).unwrap().all(|entry| entry.unwrap().file_name() == "cache"));
    is_accepted
}

/// Its checksums refuse nearly all damage, so it counts as accepted if the archive's list of files could be read.
pub fn bundle(bytes: &[u8]) -> bool {
    let home = tempfile::tempdir().unwrap();
    let path = home.path().join("gift.sdgame");
    std::fs::write(&path, bytes).unwrap();
    if let Ok(package) = Package::open(&path) {
        let _ = package.art_with_stand_ins(None);
    }
    zip::ZipArchive::new(std::io::Cursor::new(bytes)).is_ok()
}

/// Imports one of the sample maps, once `file` has been given these bytes. What is accepted must make a game that opens.
pub fn map(map: &str, file: &str, bytes: &[u8]) -> bool {
    let home = tempfile::tempdir().unwrap();
    copy_sample_maps(home.path());
    std::fs::write(home.path().join(file), bytes).unwrap();
    // The sample of an export comes back only to a game.
    let game = bytes.windows(16).any(|word| word == b"shadow-dimension").then(|| "escape".into());
    let import = Import { game, ..import_of(map, home.path()) };
    let Ok(plan) = Map::read(&import.map).and_then(|map| import.plan(&map)) else { return false };
    let (package, level) = plan.preview().unwrap();
    let sheet = package.read_level(&package.origin_of(&level, home.path())).unwrap();
    if import.game.is_none() {
        package.art(None).unwrap();
        assert_eq!(sheet.read(&package.game).first_error(), None);
    }
    true
}

/// Imports the sample map again, into a game whose `import.json` has these bytes.
pub fn import_record(bytes: &[u8]) -> bool {
    let home = tempfile::tempdir().unwrap();
    copy_sample_maps(home.path());
    let import = import_of("quarry.tmx", home.path());
    let map = Map::read(&import.map).unwrap();
    import.plan(&map).unwrap().write(Edits::Keep).unwrap();
    std::fs::write(import.folder.join("import.json"), bytes).unwrap();
    let Ok(plan) = import.plan(&map) else { return false };
    plan.preview().unwrap();
    true
}

fn import_of(map: &str, home: &Path) -> Import {
    Import {
        map: home.join(map),
        folder: home.join("out"),
        title: "Out".into(),
        template: None,
        game: None,
        roles: Default::default(),
    }
}

pub fn game_recovery(bytes: &[u8]) -> bool {
    let home = tempfile::tempdir().unwrap();
    std::fs::create_dir_all(home.path().join("state/game-recovery")).unwrap();
    std::fs::write(home.path().join("state/game-recovery/1.json"), bytes).unwrap();
    let dash = PACKAGES.iter().find(|package| package.game.name == "dash").unwrap();
    let (found, _) = GameRecovery::orphans(&Folders::under(home.path()), dash);
    !found.is_empty()
}

pub fn link(bytes: &[u8]) -> bool {
    let Some(Ok(link)) = Link::in_fragment(&String::from_utf8_lossy(bytes)) else { return false };
    let address = link.at("").unwrap();
    assert_eq!(Link::in_fragment(&address[1..]), Some(Ok(link)));
    true
}

/// It is only read, and never dialled.
pub fn invite(bytes: &[u8]) -> bool {
    let Ok(invite) = String::from_utf8_lossy(bytes).parse::<Invite>() else { return false };
    assert!(invite.to_string().bytes().all(|byte| byte.is_ascii_graphic()));
    true
}
