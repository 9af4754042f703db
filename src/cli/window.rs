//! The commands that open the window.

use std::path::{Path, PathBuf};

use super::args::Options;
use super::{Context, Failure};
use crate::net::Listening;
use crate::profile::Opening;
use crate::store::{self, Origin, Package};

const WITHOUT_A_WINDOW: &str = "These commands need none: new, import, export, run, check, fmt, replay, diff, solve, difficulty, render, games, and host or join with --keys.";

pub fn campaign(context: Context) -> Result<(), Failure> {
    open(context, Opening::Campaign)
}

pub fn play(context: Context, level: Option<PathBuf>, windowed: bool) -> Result<(), Failure> {
    let (context, level) = playable(context, level)?;
    open(context, Opening::Play { level, full_screen: !windowed })
}

/// Settles the game, and checks what is to be played.
pub fn playable(context: Context, level: Option<PathBuf>) -> Result<(Context, Option<PathBuf>), Failure> {
    let (mut context, level) = game_or_level(context, level)?;
    // A full-screen window is no place to read a level's errors.
    match &level {
        Some(path) => context.package = context.start(path)?.0,
        None => {
            context.package = context.package.complete()?;
            context.options.game = Some(context.package.source().into());
            for path in context.package.campaign(Path::new("")).iter().filter_map(Origin::path) {
                context.start(path)?;
            }
        }
    }
    Ok((context, level))
}

pub fn edit(context: Context, level: Option<PathBuf>) -> Result<(), Failure> {
    let (mut context, level) = game_or_level(context, level)?;
    let Some(path) = level else { return open(context, Opening::Edit(None)) };
    let bytes = store::read_level_bytes(&path);
    context.package = context.game_of(&path, bytes.as_deref().unwrap_or_default())?;
    // The editor can make a level that the game names.
    let absolute = store::absolute(&path);
    if context.package.awaits_level(&absolute) {
        return open(context, Opening::Edit(Some(absolute)));
    }
    let sheet = store::parse_sheet(&path, &bytes?, &context.package.game)?;
    if context.options.game.is_none()
        && let Some(problem) = store::problem_of_other_game(&sheet, &context.package)
    {
        // It still opens, since its rows may be mistakes that are to be mended here.
        store::print_problem(&path.to_string_lossy(), None, &problem);
    }
    open(context, Opening::Edit(Some(path)))
}

/// A game's folder or bundle in place of a level is as good as `--game`.
pub fn game_or_level(context: Context, path: Option<PathBuf>) -> Result<(Context, Option<PathBuf>), Failure> {
    let Some(folder) = path.as_ref().filter(|path| Package::is_game(path)) else { return Ok((context, path)) };
    if context.options.game.is_some() {
        return Err(Failure::WrongCall(format!("{} is a game, so leave out `--game`", folder.display())));
    }
    // With `./`, a folder is never taken for the built-in game of its name.
    let game = Some(Path::new(".").join(folder));
    Ok((Context::new(Options { game, ..context.options })?, None))
}

pub fn watch(context: Context, file: &Path) -> Result<(), Failure> {
    store::read_recording(file)?;
    open(context, Opening::Watch(file.into()))
}

pub fn open(context: Context, opening: Opening) -> Result<(), Failure> {
    open_listening(context, opening, Listening::default())
}

/// `listening` is for when the window hosts a game.
#[cfg(feature = "gui")]
pub fn open_listening(context: Context, opening: Opening, listening: Listening) -> Result<(), Failure> {
    let Context { package, options } = context;
    let res = options.res.as_deref();
    let art = if matches!(opening, Opening::Play { .. } | Opening::Host { .. }) {
        package.art(res)
    } else {
        package.art_with_stand_ins(res)
    }?;
    let launch = crate::app::launch::Launch {
        package,
        art,
        res: options.res,
        seed: options.seed.map(crate::sim::Seed),
        opening,
        view: options.view,
        listening,
        folders: store::Folders::of_user(),
        working_folder: PathBuf::new(),
        locale: sys_locale::get_locale(),
        speakers: Box::new(crate::platform::speakers::Speakers::default()),
    };
    crate::app::desktop::run(launch).map_err(|cause| no_window(&format!("no window can be opened: {cause}.")))
}

#[cfg(not(feature = "gui"))]
pub fn open_listening(_: Context, _: Opening, _: Listening) -> Result<(), Failure> {
    Err(no_window("this build has no `gui` feature, so it cannot use a display."))
}

fn no_window(message: &str) -> Failure {
    store::print_error(message);
    store::print_aside(WITHOUT_A_WINDOW);
    Failure::Reported
}
