//! `games` and `completions`: what the program has.

use std::path::Path;

use clap::CommandFactory;

use super::args::Args;
use super::{Context, Failure};
use crate::content::count;
use crate::store::{self, Package};

pub fn games(context: &Context, json: bool) -> Result<(), Failure> {
    let mut games: Vec<Package> = Package::built_in().collect();
    for folder in store::Folders::of_user().added_games() {
        match Package::open(&folder) {
            Ok(package) => games.push(package),
            Err(error) => {
                for line in error.to_string().lines() {
                    store::print_error(line);
                }
            }
        }
    }
    if games.iter().all(|known| known.path() != context.package.path()) {
        games.push(context.package.clone());
    }
    let in_folder = |package: &Package, name: &str| {
        package.folder().unwrap_or("".as_ref()).join(name).to_string_lossy().into_owned()
    };
    if json {
        let item = |package: &Package| {
            let game = &package.game;
            let folder = package.folder().map(Path::to_string_lossy);
            let levels: Vec<_> = game.levels.iter().map(|name| in_folder(package, name)).collect();
            let mut item =
                serde_json::json!({"name": game.name, "title": game.title, "levels": levels, "folder": folder});
            if package.is_bundle() {
                item["bundle"] = package.source().to_string_lossy().into();
            }
            item
        };
        return Ok(store::print_json(&games.iter().map(item).collect::<Vec<_>>())?);
    }
    for package in &games {
        let game = &package.game;
        let folder = package.path().map(|folder| format!(" in {}", folder.display()));
        let levels = count(game.levels.len() + game.rooms.len(), "level");
        store::print_line(&format!("{:<18} {} ({levels}){}", game.name, game.title, folder.unwrap_or_default()))?;
    }
    Ok(())
}

pub fn completions(shell: clap_complete::Shell) -> Result<(), Failure> {
    // The generator panics on an output that it cannot write to.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Args::command(), env!("CARGO_PKG_NAME"), &mut script);
    // For bash, clap_complete 4.6 spells a hyphenated name in two ways, and so completes nothing after a command.
    let script = String::from_utf8_lossy(&script).replace("shadow__subcmd__dimension", "shadow__dimension");
    Ok(store::print_document(&script)?)
}
