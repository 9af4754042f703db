//! `export`: a whole game as a bundle or as a program.

use std::path::{Path, PathBuf};

use super::args::ExportArgs;
use super::{Context, Failure, report};
use crate::review::Review;
use crate::store::{self, Bundle};

pub fn export(context: &Context, ExportArgs { output, desktop, json }: ExportArgs) -> Result<(), Failure> {
    if let Some(output) = output.as_deref().filter(|output| !Bundle::is_named_by(output)) {
        return Err(Failure::WrongCall(format!("{} should end in .{}", output.display(), Bundle::ENDING)));
    }
    if desktop.is_some() && !cfg!(feature = "gui") {
        return Err(Failure::Failed("this build has no `gui` feature, so a copy of it could not be played".into()));
    }
    let package = &context.package;
    let here = Path::new("");
    let review = Review { package: package.clone(), working_folder: here.into(), edited: None, seed: context.seed() };
    let warnings = report::with_progress("solving", |progress| review.warnings(progress)).unwrap_or_default();
    for warning in &warnings {
        store::print_aside(&format!("warning: {warning}"));
    }

    let file: PathBuf = match (output, desktop) {
        (Some(output), _) => store::write(&output, &package.bundled(here)?).map(|()| output)?,
        (None, folder) => package.write_program(&folder.expect("clap asks for one of the two"), here)?,
    };
    if json {
        return Ok(store::print_json(&serde_json::json!({ "file": file.to_string_lossy(), "warnings": warnings }))?);
    }
    Ok(store::print_line(&format!("Exported {} as {}", package.game.title, file.display()))?)
}
