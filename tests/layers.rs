//! Holds the source to the layers of `docs/architecture.md`.

use std::fs;
use std::path::{Path, PathBuf};

/// Each layer, with all that it may import.
const LAYERS: [(&str, &str); 15] = [
    ("platform", ""),
    ("progress", ""),
    ("geom", ""),
    ("content", "geom"),
    ("sim", "geom content"),
    ("timeline", "progress geom content sim"),
    ("solve", "progress geom content sim"),
    ("editor", "geom content sim"),
    ("scene", "progress geom content sim"),
    ("profile", "geom content sim timeline scene"),
    ("session", "platform geom content sim timeline editor scene profile"),
    ("store", "geom content sim timeline scene profile session"),
    ("run", "progress geom content sim timeline store"),
    ("app", "progress geom content sim timeline solve editor scene profile session store"),
    ("cli", "progress geom content sim timeline solve scene profile store app"),
];

/// What only some layers may name.
const RESERVED: [(&str, &str); 8] = [
    ("egui::", "app"),
    ("eframe::", "app"),
    ("std::fs", "store"),
    ("println!", "store"),
    ("stdout()", "store"),
    ("stderr(),", "store"),
    ("std::time", "platform session store app cli"),
    ("std::env", "store app cli"),
];

fn breaches(layer: &str, source: &str) -> Vec<String> {
    let (_, allowed) = LAYERS.iter().find(|(name, _)| *name == layer).unwrap_or_else(|| panic!("{layer} is no layer"));
    // A file's own tests come last, and may use anything.
    let source = source.replace("\r\n", "\n");
    let source = source.split("#[cfg(test)]\nmod tests {").next().unwrap().split("#[test]").next().unwrap();
    let has = |list: &str, name: &str| list.split(' ').any(|own| own == name && !own.is_empty());
    let imports =
        source.split("crate::").skip(1).map(|rest| rest.split(|letter: char| !letter.is_alphabetic()).next().unwrap());
    let imports = imports.filter(|&name| name != layer && !has(allowed, name)).map(|name| format!("crate::{name}"));
    let reserved = RESERVED.iter().filter(|(name, layers)| source.contains(name) && !has(layers, layer));
    imports.chain(reserved.map(|(name, _)| name.to_string())).collect()
}

fn sources(path: &Path) -> Vec<PathBuf> {
    let name = path.file_stem().unwrap().to_string_lossy();
    match fs::read_dir(path) {
        _ if name.contains("test") || ["build", "fuzz", "lib", "main"].contains(&&*name) => Vec::new(),
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.into()],
    }
}

#[test]
fn imports_point_one_way_and_only_the_outer_layers_touch_the_outside() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let files = sources(&root);
    assert!(files.len() > 100);
    let found = files.iter().filter_map(|file| {
        let layer = Path::new(file.strip_prefix(&root).unwrap().iter().next()?).file_stem()?.to_str()?;
        Some((file, breaches(layer, &fs::read_to_string(file).unwrap()))).filter(|(_, breaches)| !breaches.is_empty())
    });
    assert_eq!(found.collect::<Vec<_>>(), []);
}

#[test]
fn a_breach_is_found() {
    let source = "use crate::geom::Tick;\nuse crate::store::read;\nuse crate::{app, cli};\nuse std::time::Instant;";
    assert_eq!(breaches("sim", source), ["crate::store", "crate::", "std::time"]);
}
