//! `new`: a game from a template, or from another game.

use std::path::Path;

use super::{Context, Failure};
use crate::store::{self, Package};

pub fn new(context: &Context, folder: &Path, template: Option<&str>) -> Result<(), Failure> {
    let (original, title) = match template {
        Some(template) => {
            let template = Package::template(template).expect("clap has checked the name");
            let title = title_of(folder).unwrap_or(template.game.title.clone());
            (template, title)
        }
        None if context.options.game.is_some() => (context.package.clone(), context.package.game.title.clone()),
        None => {
            let names = Package::template_names().join(", ");
            return Err(Failure::WrongCall(format!(
                "give `--template` with one of {names}, or `--game` to copy a game"
            )));
        }
    };
    original.copy_to(folder, &title, None, "".as_ref())?;
    let folder = folder.display();
    Ok(store::print_line(&format!("Made {title} in {folder}. Give that folder to `edit` or to `play`."))?)
}

/// `moon-hop` gives `Moon Hop`.
pub fn title_of(folder: &Path) -> Option<String> {
    let name = store::absolute(folder).file_name()?.to_string_lossy().into_owned();
    let capitalised = |word: &str| {
        let mut characters = word.chars();
        characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect::<String>()
    };
    let words: Vec<String> = name.split(['-', '_']).map(capitalised).collect();
    (!name.trim().is_empty()).then(|| words.join(" "))
}
