//! `fmt` and `render`: a level in another form.

use std::path::Path;

use super::check::{Checked, Contents};
use super::{Context, Failure};
use crate::content::harmless;
use crate::scene::{Scene, png, rasterise};
use crate::store::{self, Package};

/// A larger level is scaled down to this.
const LONGEST_SIDE: f64 = 4096.0;

pub fn fmt(context: &Context, level: &Path, output: Option<&Path>) -> Result<(), Failure> {
    let checked = Checked::file(level, context);
    checked.report();
    let Contents { package, sheet, .. } = checked.playable().ok_or(Failure::Reported)?;
    let mut text = sheet.plain_form(&package.game);
    // Other comments go, but without this one the level would lose its game.
    if sheet.named_game().is_some() && package.source() != Package::default_game().source() {
        text.insert_str(0, &format!("# game: {}\n", harmless(&package.game.name)));
    }
    Ok(output.map_or_else(|| store::print_document(&text), |path| store::write(path, text.as_bytes()))?)
}

pub fn render(context: &Context, level: &Path, output: &Path) -> Result<(), Failure> {
    if output.extension().is_some_and(|ending| !ending.eq_ignore_ascii_case("png")) {
        return Err(Failure::WrongCall(format!("`render` writes a PNG, so {} should end in .png", output.display())));
    }
    let (package, start) = context.start(level)?;
    let art = package.art(context.options.res.as_deref())?;
    let scene = Scene::of_level(&start.level, &start.world(), &start.game, &art);
    let side = scene.view.width().max(scene.view.height()).min(LONGEST_SIDE);
    Ok(store::write(output, &png(&rasterise(&scene, &art, side as u32)))?)
}
