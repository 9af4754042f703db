//! `export`: a level as a Tiled map; a whole game as a bundle, a web page or a program; or the app as a web page.

use std::path::{Path, PathBuf};

use super::args::ExportArgs;
use super::check::{Checked, Contents};
use super::{Context, Failure, report};
use crate::review::Review;
use crate::store::maps::{Map, export_level};
use crate::store::{self, Bundle, Origin, WebPlayer};

enum Form {
    Bundle,
    Page(WebPlayer),
    Program,
}

pub fn export(
    context: &Context,
    ExportArgs { level, output, desktop, web_app, json }: ExportArgs,
) -> Result<(), Failure> {
    if let Some((level, output)) = level.as_ref().zip(output.as_ref()) {
        return export_map(context, level, output, json);
    }
    if let Some(file) = web_app {
        store::write(&file, WebPlayer::find()?.page_of_the_app().as_bytes())?;
        return tell("the web app", &file, &[], json);
    }
    let form = form_of(output.as_deref())?;
    let path = output.or(desktop).expect("clap asks for one");
    let package = &context.package;
    let here = Path::new("");
    let review = Review { package: package.clone(), working_folder: here.into(), edited: None, seed: context.seed() };
    let warnings = report::with_progress("solving", |progress| review.warnings(progress)).unwrap_or_default();
    for warning in &warnings {
        store::print_aside(&format!("warning: {warning}"));
    }

    let file: PathBuf = match form {
        Form::Bundle => store::write(&path, &package.bundled(here)?).map(|()| path)?,
        Form::Page(player) => store::write(&path, player.page_of(package, here)?.as_bytes()).map(|()| path)?,
        Form::Program => package.write_program(&path, here)?,
    };
    tell(&package.game.title, &file, &warnings, json)
}

fn is_a_map(path: &Path) -> bool {
    store::has_ending(path, Map::TILED)
}

fn export_map(context: &Context, level: &Path, output: &Path, json: bool) -> Result<(), Failure> {
    if !is_a_map(output) {
        let cause = format!("a level becomes a Tiled map, so {} should end in .tmx", output.display());
        return Err(Failure::WrongCall(format!("{cause}; for a whole game, give `--game` and no level")));
    }
    let checked = Checked::file(level, context);
    checked.report();
    let Contents { package, sheet, .. } = checked.playable().ok_or(Failure::Reported)?;
    let art = package.art(context.options.res.as_deref())?;
    export_level(package, &art, sheet, &Origin::File(level.into()), output)?;
    tell(&level.to_string_lossy(), output, &[], json)
}

/// What cannot be made is refused before the solver is waited for.
fn form_of(output: Option<&Path>) -> Result<Form, Failure> {
    match output {
        Some(path) if Bundle::is_named_by(path) => Ok(Form::Bundle),
        Some(path) if store::has_ending(path, "html") => Ok(Form::Page(WebPlayer::find()?)),
        Some(path) if is_a_map(path) => Err(Failure::WrongCall("a Tiled map is of one level, so name that".into())),
        Some(path) => Err(Failure::WrongCall(format!("{} should end in .sdgame or .html", path.display()))),
        None if cfg!(feature = "gui") => Ok(Form::Program),
        None => Err(Failure::Failed("this build has no `gui` feature, so a copy of it could not be played".into())),
    }
}

fn tell(what: &str, file: &Path, warnings: &[String], json: bool) -> Result<(), Failure> {
    if json {
        return Ok(store::print_json(&serde_json::json!({ "file": file.to_string_lossy(), "warnings": warnings }))?);
    }
    Ok(store::print_line(&format!("Exported {what} as {}", file.display()))?)
}
