//! Holds the source to the layers of `docs/architecture.md`. `.clippy.toml` keeps them from the machine.

#![allow(clippy::disallowed_methods, reason = "it reads the source")]

use std::fs;
use std::path::{Path, PathBuf};

/// Each layer, with all that it may import.
const LAYERS: [(&str, &str); 17] = [
    ("progress", ""),
    ("platform", "progress"),
    ("geom", ""),
    ("content", "geom"),
    ("sim", "geom content"),
    ("timeline", "progress geom content sim"),
    ("solve", "progress platform geom content sim"),
    ("editor", "platform geom content sim"),
    ("scene", "progress geom content sim"),
    ("profile", "geom content sim timeline scene"),
    ("net", "progress platform geom content sim timeline profile"),
    ("session", "platform geom content sim timeline editor scene profile net"),
    ("store", "platform geom content sim timeline scene profile net session"),
    ("review", "progress content sim timeline solve profile store"),
    ("run", "progress geom content sim timeline store"),
    ("app", "progress platform geom content sim timeline solve editor scene profile net session store review"),
    ("cli", "progress platform geom content sim timeline solve scene profile net session store review app"),
];

/// Likewise for the parts of `app`. `App` stands for the type that holds them all.
const PARTS_OF_APP: [(&str, &str); 8] = [
    ("common", ""),
    ("play", "common"),
    ("edit", "common"),
    ("make", "common"),
    ("menu", "common play"),
    ("shell", "common play edit make"),
    ("browser", "common shell launch App"),
    ("wiring", "common play edit menu shell launch App"),
];

/// At the top of `src`, and in no layer.
const OUTSIDE: [&str; 5] = ["build", "fuzz", "lib", "main", "testing"];

/// What `source` names after `prefix`, other than `own` and what `table` allows that.
fn breaches(source: &str, prefix: &str, own: &str, table: &[(&str, &str)]) -> Vec<String> {
    let (_, allowed) = table.iter().find(|(name, _)| *name == own).unwrap_or_else(|| panic!("{own} has no row"));
    let mut found = Vec::new();
    for rest in source.split(prefix).skip(1) {
        let name: String = rest.chars().take_while(|letter| letter.is_alphabetic()).collect();
        if name != own && !allowed.split_whitespace().any(|other| other == name) {
            found.push(format!("{prefix}{name}"));
        }
    }
    found
}

struct Source {
    /// From `src`, with no ending.
    path: Vec<String>,
    /// Without the file's own tests, which come last and may use anything.
    text: String,
}

fn sources() -> Vec<Source> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut sources = Vec::new();
    for file in files_in(&root) {
        let relative = file.strip_prefix(&root).unwrap().with_extension("");
        let path: Vec<String> = relative.iter().map(|name| name.to_string_lossy().into()).collect();
        let is_test = path.iter().any(|name| name == "tests" || name.ends_with("_tests"));
        if is_test || OUTSIDE.contains(&path[0].as_str()) {
            continue;
        }
        let whole = fs::read_to_string(&file).unwrap().replace("\r\n", "\n");
        let tests = ["#[cfg(test)]\nmod tests {", "#[test]"].iter().filter_map(|start| whole.find(start)).min();
        sources.push(Source { path, text: whole[..tests.unwrap_or(whole.len())].into() });
    }
    assert!(sources.len() > 100);
    sources
}

fn files_in(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| files_in(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.into()],
    }
}

#[test]
fn imports_between_layers_point_one_way() {
    for Source { path, text } in sources() {
        assert_eq!(breaches(&text, "crate::", &path[0], &LAYERS), [""; 0], "in {path:?}");
    }
}

#[test]
fn imports_within_the_window_point_one_way() {
    for Source { path, text } in sources() {
        if let [layer, part, _, ..] = path.as_slice()
            && layer == "app"
        {
            assert_eq!(breaches(&text, "crate::app::", part, &PARTS_OF_APP), [""; 0], "in {path:?}");
            // Either would get round the check.
            let leaves_its_part = path[2] == "mod" && text.contains("use super::");
            assert!(!leaves_its_part && !text.contains("super::super"), "in {path:?}");
        }
    }
}

#[test]
fn only_the_window_and_the_platform_name_egui() {
    for Source { path, text } in sources() {
        let names_it = text.contains("egui::") || text.contains("eframe::");
        assert!(!names_it || path[0] == "app" || path[0] == "platform", "in {path:?}");
    }
}

#[test]
fn only_one_module_names_opengl() {
    for Source { path, text } in sources() {
        assert!(!text.contains("HasContext") || path.join("/").starts_with("app/common/paint/opengl/"), "in {path:?}");
    }
}

#[test]
fn a_breach_is_found() {
    let source = "use crate::geom::Tick;\nuse crate::store::read;\nuse crate::{app, cli};";
    assert_eq!(breaches(source, "crate::", "sim", &LAYERS), ["crate::store", "crate::"]);
}
