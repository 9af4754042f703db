//! Bundles: ours, those that people zip by hand, and bad ones.

use std::io::{Cursor, Write};
use std::path::Path;

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::contents::Contents;
use super::*;
use crate::testing::{changed, copy_of, keep};

fn opened(bytes: &[u8]) -> Result<Package, FileError> {
    Package::in_bundle(Bundle::of_bytes("gift.sdgame".as_ref(), bytes)?)
}

fn contents_of(package: &Package) -> Contents {
    package.contents("".as_ref(), usize::MAX).unwrap()
}

fn zipped<Name: ToString>(files: impl IntoIterator<Item = (Name, Vec<u8>)>) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        archive.start_file(name.to_string(), SimpleFileOptions::DEFAULT).unwrap();
        archive.write_all(&bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn keep_with(name: &str, bytes: &[u8]) -> Vec<u8> {
    zipped(contents_of(&keep()).into_iter().chain([(name.to_owned(), bytes.to_vec())]))
}

fn refusal(bytes: &[u8]) -> String {
    opened(bytes).unwrap_err().to_string()
}

#[test]
fn every_game_comes_out_of_its_bundle_as_it_went_in() {
    for package in Package::built_in().chain(Package::templates()).chain([keep()]) {
        let bytes = package.bundled("".as_ref()).unwrap();
        let bundle = opened(&bytes).unwrap();
        assert_eq!(bundle.game, package.game);
        assert!(bundle.bundled("".as_ref()).unwrap() == bytes, "{}", package.game.name);
        assert_ne!(bundle.id(), package.id());
    }
}

#[test]
fn sounds_and_messages_go_with_it_and_it_unpacks_to_the_same_files() {
    let home = tempfile::tempdir().unwrap();
    let own = copy_of(&keep(), "loud", home.path());
    let folder = own.folder().unwrap();
    let tone = std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/tone.ogg")).unwrap();
    own.add_sound("tone.ogg".as_ref(), &tone).unwrap();
    files::write_making_folder(&folder.join("languages/en.ftl"), b"greeting = WELL MET").unwrap();
    let own = changed(&own, &[("version = 2", "version = 2\nmusic = [\"tone.ogg\"]")]);

    let bundle = opened(&own.bundled("".as_ref()).unwrap()).unwrap();
    std::fs::remove_dir_all(folder).unwrap();
    assert_eq!(bundle.sound("tone.ogg").unwrap(), tone);
    assert_eq!(crate::content::Words::new(languages(None, &bundle).0.remove(0)).text("greeting"), "WELL MET");
    assert_eq!(contents_of(&copy_of(&bundle, "loud", home.path())), contents_of(&bundle));
}

#[test]
fn a_bundle_of_version_1_opens() {
    let sample = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/v1.sdgame");
    let package = Package::open(&sample).unwrap().complete().unwrap();
    package.art(None).unwrap();
    for level in package.all_levels("".as_ref()) {
        assert_eq!(package.read_level(&level).unwrap().read(&package.game).first_error(), None);
    }
    assert_eq!(package.game.title, "Adventure");
}

#[test]
fn a_folder_that_was_zipped_by_hand_opens_as_ours_does() {
    let files = contents_of(&keep());
    let named = |rename: &dyn Fn(&str) -> String| -> Vec<(String, Vec<u8>)> {
        files.iter().map(|(name, bytes)| (rename(name), bytes.clone())).collect()
    };
    let mut from_a_mac = named(&|name| format!("My Keep/{name}"));
    for litter in ["__MACOSX/My Keep/._game.toml", "My Keep/.DS_Store", "My Keep/notes?.txt", "My Keep/pictures/"] {
        from_a_mac.push((litter.into(), Vec::new()));
    }
    let from_windows = named(&|name| format!("keep/{name}").replace('/', "\\"));
    for archive in [from_a_mac, from_windows, named(&|name| format!("./{name}"))] {
        assert_eq!(contents_of(&opened(&zipped(archive)).unwrap()), files);
    }
    let two = named(&|name| format!("one/{name}")).into_iter().chain(named(&|name| format!("two/{name}")));
    assert!(refusal(&zipped(two)).contains("more than one game"));
}

#[test]
fn a_path_that_leaves_it_is_refused() {
    for name in ["../x.png", "pictures/../../x.png", "/etc/x.png", "..\\x.png", "C:/x.png", "../run.sh"] {
        assert!(refusal(&keep_with(name, b"x")).contains("leaves it"), "{name}");
    }
    assert!(refusal(&keep_with("pictures/nul.png", b"x")).contains("is not a name"));

    let named_upwards = changed(&keep(), &[("name = \"keep\"", "name = \"../../keep\"")]);
    let bundle = opened(&named_upwards.bundled("".as_ref()).unwrap()).unwrap();
    assert_eq!(bundle.file_stem(), "keep");
    assert!(!bundle.id().as_str().contains('/'), "its prefabs are filed under that");
}

#[test]
fn a_damaged_or_newer_one_is_refused() {
    let whole = keep().bundled("".as_ref()).unwrap();
    for bytes in [&b""[..], b"Fae,0,0", &whole[..whole.len() / 2]] {
        assert!(refusal(bytes).contains("damaged"));
    }
    let in_a_picture = whole.windows(4).position(|bytes| bytes == b"IDAT").unwrap() + 9;
    let mut flipped = whole.clone();
    flipped[in_a_picture] ^= 1;
    assert!(refusal(&flipped).contains("damaged"));
    assert!(refusal(&zipped([("hall.csv", Vec::new())])).contains("it has no game.toml"));
    assert!(refusal(&zipped([("game.toml", b"name = ".to_vec())])).starts_with("gift.sdgame/game.toml: line 1"));
    assert!(refusal(&keep_with("sdgame.toml", b"version = 2")).contains("version 2 bundle"));
}

#[test]
fn an_oversized_one_is_refused_whatever_size_it_states() {
    let many = (0..5002).map(|number| (format!("{number}.png"), Vec::new()));
    assert!(refusal(&zipped(many)).contains("over the limit of 5000 files"));

    let stating = |size: u32| {
        const SIZE_IN_THE_DIRECTORY: usize = 24;
        let mut archive = zipped([("game.toml", vec![b' '; 100_000])]);
        let entry = archive.windows(4).rposition(|bytes| bytes == b"PK\x01\x02").unwrap() + SIZE_IN_THE_DIRECTORY;
        archive[entry..entry + 4].copy_from_slice(&size.to_le_bytes());
        refusal(&archive)
    };
    assert!(stating(4_000_000_000).contains("over the limit"));
    assert!(stating(10).contains("damaged"));
}

#[test]
fn a_game_that_lacks_a_picture_is_not_bundled() {
    let lacking = changed(&keep(), &[("picture = \"key\"", "picture = \"lost\"")]);
    assert!(lacking.bundled("".as_ref()).unwrap_err().to_string().contains("`pictures/lost.png` is missing"));
}

#[test]
fn a_file_that_is_named_nearly_right_stops_the_bundle_and_is_pointed_out() {
    let home = tempfile::tempdir().unwrap();
    let game = copy_of(&keep(), "near", home.path());
    let refusal = |game: &Package| game.bundled("".as_ref()).unwrap_err().to_string();
    for (name, remedy) in [("Key", "must match exactly"), ("key.png", "without its `.png`"), ("a\\tkey", "write `/`")] {
        let error = refusal(&changed(&game, &[("picture = \"key\"", &format!("picture = \"{name}\""))]));
        assert!(error.contains(remedy), "{error}");
    }
    let error = refusal(&changed(&game, &[("rooms = [\"vault.csv\"]", "rooms = [\"vault.csv\", \"lost.csv\"]")]));
    assert!(error.contains("`lost.csv` is missing"), "{error}");
}

#[test]
fn a_definition_that_an_editor_gave_another_ending_is_pointed_out() {
    let home = tempfile::tempdir().unwrap();
    let folder = copy_of(&keep(), "near", home.path()).source().to_owned();
    assert_eq!(Package::open(&folder.join("game.toml")).unwrap().source(), folder);
    std::fs::rename(folder.join("game.toml"), folder.join("game.toml.txt")).unwrap();
    let level = folder.join("hall.csv");
    let owner = owner_of(&level, &std::fs::read(&level).unwrap(), &Package::default_game(), Vec::new);
    for error in [Package::open(&folder).unwrap_err().to_string(), owner.err().unwrap().to_string()] {
        assert!(error.contains("game.toml.txt") && error.contains("rename it"), "{error}");
    }
}
