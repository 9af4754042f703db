//! Which game a level's file belongs to.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::package::MOST_THUMBNAIL_BYTES;
use super::{FileError, Package, PackageError};
use crate::content::sheet::{Sheet, Type, named_game};
use crate::content::{Problem, decode_text, quoted};
use crate::platform::disk;

pub struct Owner {
    pub package: Package,
    /// Why it is not the game of the folder that the level is in, where that would be expected.
    pub aside: Option<String>,
}

/// The game that a `# game:` line names, or else the `game.toml` nearest above `path`, or else `usual`.
///
/// A level that has no errors in `usual`, and cannot be played in that other game, stays with `usual`: its comment or
/// the file above it is then about something else. `cabinet` gives the folders of the user's games.
pub fn owner_of(
    path: &Path,
    bytes: &[u8],
    usual: &Package,
    cabinet: impl FnOnce() -> Vec<PathBuf>,
) -> Result<Owner, FileError> {
    let Some(claimed) = claimant(path, bytes, usual, cabinet) else {
        return Ok(Owner { package: usual.clone(), aside: None });
    };
    let why_not = match &claimed {
        Ok(package) if package.source() == usual.source() => return Ok(Owner { package: usual.clone(), aside: None }),
        Ok(package) if is_playable(bytes, package) => None,
        Ok(package) => Some(format!("it has errors in the game {}", package.source().display())),
        Err(error) if error.path == path => Some(error.cause.clone()),
        Err(error) => Some(error.problem_with_path().cause),
    };
    match why_not {
        Some(why_not) if is_playable(bytes, usual) => {
            let aside = format!("{} is read as a level of {} ({why_not})", path.display(), usual.game.title);
            Ok(Owner { package: usual.clone(), aside: Some(aside) })
        }
        _ => Ok(Owner { package: claimed?, aside: None }),
    }
}

/// Whether a file is one of this game's levels, and not another's or a table of something else.
/// One that is too large to read unasked is taken to be.
pub fn is_level_of(path: &Path, package: &Package) -> bool {
    if disk::size(path) > MOST_THUMBNAIL_BYTES {
        return true;
    }
    let bytes = disk::read(path, MOST_THUMBNAIL_BYTES).unwrap_or_default();
    let Ok(sheet) = Sheet::from_bytes(&bytes, &package.game) else { return false };
    let is_unclaimed = || match claimant(path, &bytes, package, Vec::new) {
        Some(Ok(owner)) => owner.source() == package.source(),
        Some(Err(_)) => is_playable(&bytes, package),
        None => others_that_know(&sheet, package).is_empty(),
    };
    sheet.rows().iter().any(|row| row.entry().is_some()) && is_unclaimed()
}

fn is_playable(level: &[u8], package: &Package) -> bool {
    Sheet::from_bytes(level, &package.game).is_ok_and(|sheet| sheet.read(&package.game).first_error().is_none())
}

/// For a level that does not say whose it is, and has types that `package` lacks.
pub fn other_game_that_plays(level: &[u8], package: &Package) -> Option<Package> {
    let sheet = Sheet::from_bytes(level, &package.game).ok()?;
    others_that_know(&sheet, package).into_iter().find(|other| is_playable(level, other))
}

/// The built-in games that have every type of a level that a built-in `package` lacks.
fn others_that_know(sheet: &Sheet, package: &Package) -> Vec<Package> {
    if package.path().is_some() || sheet.unknown_types().next().is_none() {
        return Vec::new();
    }
    let knows_all = |other: &Package| sheet.unknown_types().all(|(_, name)| Type::named(&name, &other.game).is_some());
    Package::built_in().filter(knows_all).collect()
}

/// `None` if nothing says whose the level is.
fn claimant(
    path: &Path,
    bytes: &[u8],
    usual: &Package,
    cabinet: impl FnOnce() -> Vec<PathBuf>,
) -> Option<Result<Package, FileError>> {
    let above = game_above(path);
    let text = decode_text(bytes).unwrap_or_default();
    let Some((line, name)) = named_game(&text) else { return above };

    // A copy of a built-in game has its name, and is the nearer of the two.
    let is_named = |package: &Package| package.game.name.eq_ignore_ascii_case(name);
    let own = above.iter().flatten().chain([usual]).find(|package| is_named(package)).cloned();
    if own.is_some() {
        return own.map(Ok);
    }
    if let Some(built_in) = Package::built_in().find(is_named) {
        return Some(Package::open(built_in.source()).map_err(|error| match error {
            PackageError::File(error) => error,
            PackageError::Unknown(_) => FileError::new(path, error.to_string(), ""),
        }));
    }
    let added = cabinet().into_iter().filter_map(|path| Package::open(&path).ok()).find(is_named);
    added.map(Ok).or(above).or_else(|| {
        let names: Vec<String> = Package::built_in().map(|package| package.game.name.clone()).collect();
        let cause = format!("there is no game named {}", quoted(name));
        let remedy = format!("write one of {}, or give its folder with `--game`", names.join(", "));
        Some(Err(FileError::of_problem(path, Problem::error(cause, remedy).on_line(line))))
    })
}

fn game_above(level: &Path) -> Option<Result<Package, FileError>> {
    // `..` and symlinks would lead through folders that the level is not in.
    let level = disk::absolute(level);
    let folder = level.ancestors().skip(1).find_map(disk::real_path)?;
    let is_meant_as_game =
        |folder: &&Path| Package::is_game_folder(folder) || Package::misnamed_definition(folder).is_some();
    let game = folder.ancestors().find(is_meant_as_game)?;
    // The folder keeps the spelling that the user gave it, which its saves are filed under.
    let as_given = level.ancestors().find(|given| disk::real_path(given).is_some_and(|real| real == game));
    Some(Package::in_folder(as_given.filter(|given| given.file_name().is_some()).unwrap_or(game)))
}

/// If another built-in game knows every type that the level's own does not, the one error that says so.
pub fn problem_of_other_game(sheet: &Sheet, package: &Package) -> Option<Problem> {
    const MOST_NAMED: usize = 3;
    let (first_line, _) = sheet.unknown_types().next()?;
    let others = others_that_know(sheet, package);
    let first = others.first()?;

    let known = sheet.unknown_types().filter_map(|(_, name)| Type::named(&name, &first.game));
    let types: BTreeSet<&str> = known.map(|what| what.name(&first.game)).collect();
    let mut named: Vec<String> = types.iter().take(MOST_NAMED).map(|name| quoted(name)).collect();
    if types.len() > MOST_NAMED {
        named.push(format!("{} more", types.len() - MOST_NAMED));
    }
    let titles: Vec<&str> = others.iter().map(|other| other.game.title.as_str()).collect();
    let options: Vec<String> = others.iter().map(|other| format!("`--game {}`", other.game.name)).collect();
    let cause = format!(
        "this looks like a level of {}, since {} has no {}",
        titles.join(" or "),
        package.game.title,
        named.join(", ")
    );
    let remedy = format!("give {}, or add the line `# game: {}`", options.join(" or "), first.game.name);
    Some(Problem::error(cause, remedy).on_line(first_line))
}
