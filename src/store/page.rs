//! A game, or the whole app, as one web page: the web player, with files in Base64 beside it.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::path::Path;

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use strum::IntoEnumIterator;

use super::program::OWN_GAME;
use super::shipped::{GAMES, TEMPLATES};
use super::{FileError, MUSIC, Package, Resources};
use crate::content::{Occasion, Part};
use crate::platform::program;

const TEMPLATE: &str = include_str!("../../res/web/page.html");
/// The name of the program among a page's files.
const MODULE: &str = "player.wasm.gz";

/// What `res/web/build` makes.
pub struct WebPlayer {
    script: String,
    module: Vec<u8>,
}

impl WebPlayer {
    pub fn find() -> Result<Self, FileError> {
        let remedy = "run `res/web/build` in the program's source, and put the folder `target/web-player` beside the \
                      program; or export the page from the web app";
        let (script, module) = program::web_player().ok_or_else(|| {
            FileError::new("web-player".as_ref(), "a page needs this folder, which is not here", remedy)
        })?;
        Ok(Self { script, module })
    }

    /// It has the game, and those of the program's tunes that the game plays.
    pub fn page_of(&self, package: &Package, working_folder: &Path) -> Result<String, FileError> {
        let bundle = package.bundled(working_folder)?;
        let mut tunes: BTreeSet<String> = package.game.settings.iter().map(|setting| setting.music().into()).collect();
        for origin in package.all_levels(working_folder) {
            let level = package.read_level(&origin).map(|sheet| sheet.read(&package.game).level);
            tunes.extend(level.ok().and_then(|level| level.properties.music));
        }
        if package.game.uses_shared_rules() {
            let is_heard = |&occasion: &Occasion| occasion != Occasion::Boss || package.game.has_part(Part::Boss);
            tunes.extend(Occasion::iter().filter(is_heard).map(|occasion| package.game.tune_for(occasion).to_owned()));
        }
        let mut files = vec![(OWN_GAME.to_owned(), bundle.as_slice())];
        files.extend(tunes.iter().filter_map(|tune| named(&MUSIC, &format!("{tune}.ogg"))));
        Ok(self.page(&package.game.title, files))
    }

    /// The cabinet, the debugger and the editor, with every built-in game and template.
    pub fn page_of_the_app(&self) -> String {
        let folders = GAMES.iter().chain(&TEMPLATES).map(|shipped| &shipped.pictures).chain([&MUSIC]);
        let files = folders.flat_map(|folder| folder.names().into_iter().filter_map(|name| named(folder, &name)));
        self.page("Shadow Dimension", files.collect())
    }

    fn page<'a>(&'a self, title: &str, mut files: Vec<(String, &'a [u8])>) -> String {
        files.push((MODULE.into(), &self.module));
        let mut elements = String::new();
        for (name, bytes) in files {
            let element = format!(r#"<script type="text/plain" data-file="{}">"#, as_text(&name));
            writeln!(elements, "{element}{}</script>", BASE64.encode(bytes)).expect("a string takes any text");
        }
        // Each part is put in once, so a title that looks like a placeholder stays a title.
        let mut page = String::new();
        for (index, part) in TEMPLATE.split("%%").enumerate() {
            match part {
                _ if index % 2 == 0 => page += part,
                "title" => page += &as_text(title),
                "length" => page += &elements.len().to_string(),
                "script" => page += &self.script,
                "files" => page += &elements,
                _ => unreachable!("the template has no other placeholder"),
            }
        }
        page
    }
}

fn named(folder: &'static Resources, name: &str) -> Option<(String, &'static [u8])> {
    Some((format!("{}/{name}", folder.folder), folder.get(name)?))
}

/// For an element's text or a quoted attribute.
fn as_text(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::changed;

    fn player() -> WebPlayer {
        WebPlayer { script: "start()".into(), module: vec![1, 2, 3] }
    }

    fn files_in(page: &str) -> Vec<&str> {
        page.split("data-file=\"").skip(1).map(|rest| rest.split('"').next().unwrap()).collect()
    }

    #[test]
    fn a_games_page_has_only_its_own_tunes_and_its_title_stays_text() {
        let title = "</title><script>alert(1)</script> & %%files%%";
        let escape = Package::open("escape".as_ref()).unwrap();
        let page = player()
            .page_of(&changed(&escape, &[("title = \"Escape\"", &format!("title = \"{title}\""))]), "".as_ref())
            .unwrap();
        let tunes = ["boss", "ending", "lab", "rift", "title", "woods"].map(|tune| format!("music/{tune}.ogg"));
        assert_eq!(files_in(&page), [&[OWN_GAME.into()], &tunes[..], &[MODULE.into()]].concat());
        assert!(page.contains("<title>&lt;/title&gt;&lt;script&gt;alert(1)&lt;/script&gt; &amp; %%files%%</title>"));
        assert!(!page.contains("<script>alert"));
    }

    #[test]
    fn the_apps_page_has_every_picture_and_no_game_of_its_own() {
        let page = player().page_of_the_app();
        let files = files_in(&page);
        assert!(files.contains(&"flappy/hero.png") && files.contains(&"music/cave.ogg") && !files.contains(&OWN_GAME));
    }
}
