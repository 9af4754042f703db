//! The commands that open the window.

use std::path::{Path, PathBuf};

use super::{Context, Failure};
use crate::profile::Opening;
use crate::store;

const WITHOUT_A_WINDOW: &str = "These commands need none: run, check, fmt, replay, solve, difficulty, render, games.";

pub fn campaign(context: Context) -> Result<(), Failure> {
    open(context, Opening::Campaign)
}

pub fn play(context: Context, level: Option<PathBuf>, windowed: bool) -> Result<(), Failure> {
    // A full-screen window is no place to read a level's errors.
    let campaign = context.package.campaign(Path::new(""));
    let files: Vec<&Path> =
        level.as_deref().map_or_else(|| campaign.iter().filter_map(store::Origin::path).collect(), |path| vec![path]);
    for path in files {
        context.start(path)?;
    }
    open(context, Opening::Play { level, full_screen: !windowed })
}

pub fn edit(context: Context, level: Option<PathBuf>) -> Result<(), Failure> {
    let absolute = level.as_deref().and_then(|path| std::path::absolute(path).ok());
    // The editor can make a level that the game names.
    if let Some(path) = absolute.filter(|path| context.package.awaits_level(path)) {
        return open(context, Opening::Edit(Some(path)));
    }
    if let Some(path) = &level {
        store::read_sheet(path, &context.package.game)?;
    }
    open(context, Opening::Edit(level))
}

pub fn watch(context: Context, file: &Path) -> Result<(), Failure> {
    store::read_recording(file)?;
    open(context, Opening::Watch(file.into()))
}

#[cfg(feature = "gui")]
fn open(Context { package, options }: Context, opening: Opening) -> Result<(), Failure> {
    let art = package.art(options.res.as_deref())?;
    let launch = crate::app::launch::Launch {
        package,
        art,
        res: options.res,
        seed: options.seed.map(crate::sim::Seed),
        opening,
        folders: store::Folders::of_user(),
        working_folder: PathBuf::new(),
        locale: sys_locale::get_locale(),
        speakers: Box::new(crate::app::Speakers::default()),
    };
    crate::app::launch::run(launch)
        .map_err(|cause| Failure::Failed(format!("no window can be opened: {cause}.\n{WITHOUT_A_WINDOW}")))
}

#[cfg(not(feature = "gui"))]
fn open(_: Context, _: Opening) -> Result<(), Failure> {
    Err(Failure::Failed(format!("this build has no `gui` feature, so it cannot use a display.\n{WITHOUT_A_WINDOW}")))
}
