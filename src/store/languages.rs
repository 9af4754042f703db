//! Finds the languages: those in the binary, those that the user has added, and a game's own messages.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use include_dir::{Dir, include_dir};

use super::assets::LANGUAGES;
use super::files::{FileError, list, read_text};
use super::{Folders, Package};
use crate::content::Language;

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/res/languages");
const MOST_BYTES: u64 = 1 << 20;

/// The fallback language comes first. A file with a mistake is used as far as it can be, and complained of.
pub fn languages(folders: Option<&Folders>, package: &Package) -> (Vec<Arc<Language>>, Vec<FileError>) {
    let mut files = BTreeMap::<String, Vec<(PathBuf, String)>>::new();
    let mut complaints = Vec::new();
    let is_language = |path: &Path| path.extension().is_some_and(|ending| ending == "ftl");
    let mut add = |path: &Path, text: String| {
        let tag = path.file_stem().unwrap_or_default().to_string_lossy().into();
        files.entry(tag).or_default().push((path.into(), text));
    };
    for file in BUILT_IN.files().filter(|file| is_language(file.path())) {
        add(file.path(), file.contents_utf8().unwrap_or_default().into());
    }
    let of_the_user = folders.and_then(|folders| list(&folders.config.join(LANGUAGES)).ok()).unwrap_or_default().files;
    let of_the_game = package.own_files_in(LANGUAGES).into_iter().filter(|name| !name.contains('/'));
    let mut texts = Vec::new();
    for path in of_the_user.into_iter().filter(|path| is_language(path)) {
        texts.push((read_text(&path, MOST_BYTES), path));
    }
    for name in of_the_game.filter(|name| is_language(name.as_ref())) {
        let name = format!("{LANGUAGES}/{name}");
        texts.push((package.own_text(&name, MOST_BYTES), package.source().join(name)));
    }
    for (text, path) in texts {
        match text {
            Ok(text) => add(&path, text),
            Err(error) => complaints.push(error),
        }
    }

    let fallback = files.remove(Language::FALLBACK).unwrap_or_default();
    let all = [(Language::FALLBACK.into(), Vec::new())].into_iter().chain(files).map(|(tag, own)| {
        let mut language = Language::new(&tag);
        for (path, text) in fallback.iter().chain(&own) {
            complaints.extend(language.add(text).err().map(|problem| FileError::of_problem(path, problem)));
        }
        Arc::new(language)
    });
    (all.collect(), complaints)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use fluent_syntax::ast::{Entry, Expression, InlineExpression, PatternElement};

    use super::*;
    use crate::content::Words;

    /// Each message's name, with the values that it uses.
    fn messages(text: &str) -> BTreeMap<&str, BTreeSet<&str>> {
        let entries = fluent_syntax::parser::parse(text).unwrap().body.into_iter();
        let messages =
            entries.filter_map(|entry| if let Entry::Message(message) = entry { Some(message) } else { None });
        let value = |element| match element {
            PatternElement::Placeable {
                expression: Expression::Inline(InlineExpression::VariableReference { id }),
            } => Some(id.name),
            _ => None,
        };
        messages
            .map(|message| (message.id.name, message.value.unwrap().elements.into_iter().filter_map(value).collect()))
            .collect()
    }

    #[test]
    fn every_language_has_the_same_messages_with_the_same_values() {
        let english = messages(BUILT_IN.get_file("en.ftl").unwrap().contents_utf8().unwrap());
        assert!(english.len() > 100 && BUILT_IN.files().count() >= 2);
        for file in BUILT_IN.files().filter(|file| file.path().extension() == Some("ftl".as_ref())) {
            assert_eq!(messages(file.contents_utf8().unwrap()), english, "{}", file.path().display());
        }
        for package in Package::built_in() {
            let prefix = format!("{}-", package.game.name);
            let ids: Vec<_> = package.definition.split('"').filter(|text| text.starts_with(&prefix)).collect();
            assert!(!ids.is_empty() && ids.iter().all(|id| english.contains_key(id)), "{ids:?}");
        }
    }

    #[test]
    fn a_new_language_is_one_file_and_what_it_lacks_or_gets_wrong_is_english() {
        let home = tempfile::tempdir().unwrap();
        let folder = home.path().join("config/languages");
        std::fs::create_dir_all(&folder).unwrap();
        std::fs::write(folder.join("de.ftl"), "\u{FEFF}menu-quit = Beenden\nmenu-load Laden\n").unwrap();
        let (all, complaints) = languages(Some(&Folders::under(home.path())), &Package::default_game());
        let german = Words::new(Language::closest(&all, "de_AT.UTF-8").unwrap().clone());
        assert_eq!([german.text("menu-quit"), german.text("menu-load")], ["Beenden", "Load"]);
        assert!(complaints.len() == 1 && complaints[0].to_string().contains("de.ftl: line 2"), "{complaints:?}");
    }

    fn with_files(files: &[(&str, &[u8])]) -> Vec<Arc<Language>> {
        let home = tempfile::tempdir().unwrap();
        let folder = home.path().join("config/languages");
        std::fs::create_dir_all(&folder).unwrap();
        for (name, bytes) in files {
            std::fs::write(folder.join(name), bytes).unwrap();
        }
        languages(Some(&Folders::under(home.path())), &Package::default_game()).0
    }

    #[test]
    fn a_locale_gets_its_own_script_and_then_its_own_region() {
        let all = with_files(&[("zh-Hant.ftl", b""), ("pt.ftl", b""), ("pt-PT.ftl", b""), ("notes.txt", b"")]);
        let chosen = |locale| Language::closest(&all, locale).map(|language| language.tag());
        assert_eq!(
            ["zh_TW.UTF-8", "zh-HK", "zh-SG", "zh"].map(chosen),
            ["zh-Hant", "zh-Hant", "zh-CN", "zh-CN"].map(Some)
        );
        assert_eq!(["pt_PT@euro", "pt-BR", "pt-AO"].map(chosen), ["pt-PT", "pt", "pt"].map(Some));
        assert_eq!(["notes", "C", ""].map(chosen), [None; 3]);
    }

    #[test]
    fn a_number_chooses_its_plural_in_a_file_from_an_old_editor() {
        let text = b"saves-slot = { $number ->\n  [one] une case\n *[other] { $number } cases pr\xEAtes\n}\n";
        let french = Words::new(Language::closest(&with_files(&[("fr.ftl", text)]), "fr").unwrap().clone());
        let slots = [1, 3].map(|number| french.text_of("saves-slot", &[("number", number.into())]));
        assert_eq!(slots, ["une case", "3 cases prêtes"]);
    }
}
