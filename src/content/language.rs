//! The text that players read, from Fluent files. Everything that they read goes through [`Words`].

use std::collections::BTreeMap;
use std::sync::Arc;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};
use unic_langid::LanguageIdentifier;

use super::text::line_at;
use super::{Game, Phrase, Problem};

pub struct Language {
    tag: String,
    bundle: FluentBundle<FluentResource>,
}

impl Language {
    /// The language that stands in for whatever another lacks.
    pub const FALLBACK: &str = "en";

    /// `tag` is a name such as `zh-CN`.
    pub fn new(tag: &str) -> Self {
        let mut bundle = FluentBundle::new_concurrent(tag.parse().into_iter().collect());
        // The marks that isolate a value have no glyphs in our font.
        bundle.set_use_isolating(false);
        Self { tag: tag.into(), bundle }
    }

    /// Lays a file's messages over those it has. Those round a mistake are still taken.
    pub fn add(&mut self, text: &str) -> Result<(), Problem> {
        let text = text.trim_start_matches('\u{FEFF}');
        if let Some(line) = line_nested_too_deeply(text) {
            return Err(Problem::error("the brackets are nested too deeply", "close each `{` and `(`").on_line(line));
        }
        let (resource, errors) = FluentResource::try_new(text.into()).map_or_else(|both| both, |all| (all, Vec::new()));
        self.bundle.add_resource_overriding(resource);
        errors.first().map_or(Ok(()), |error| {
            let line = line_at(text, error.pos.start);
            Err(Problem::error(error.to_string(), "write each message as `name = text`").on_line(line))
        })
    }

    pub fn tag(&self) -> &str {
        &self.tag
    }

    /// The one that best suits a tag or a locale such as `zh_TW.UTF-8`: by language, then script, then region.
    pub fn closest<'a>(languages: &'a [Arc<Self>], locale: &str) -> Option<&'a Arc<Self>> {
        let wanted_tag = locale.split(['.', '@']).next().unwrap_or_default();
        if let Some(exact) = languages.iter().find(|language| language.tag == wanted_tag) {
            return Some(exact);
        }
        let (_, wanted) = as_written_and_in_full(wanted_tag)?;
        let ranked = languages.iter().filter_map(|language| {
            let (written, full) = as_written_and_in_full(&language.tag)?;
            let closeness = (full.script == wanted.script, full.region == wanted.region, written.region.is_none());
            (full.language == wanted.language).then_some((closeness, language))
        });
        ranked.max_by_key(|&(closeness, _)| closeness).map(|(_, language)| language)
    }
}

/// In full, `zh-TW` is `zh-Hant-TW`.
fn as_written_and_in_full(tag: &str) -> Option<(LanguageIdentifier, LanguageIdentifier)> {
    let written: LanguageIdentifier = tag.parse().ok()?;
    let mut full = written.clone();
    full.maximize();
    Some((written, full))
}

/// Fluent's parser goes down one call for each open bracket, with no limit but the stack.
fn line_nested_too_deeply(text: &str) -> Option<u32> {
    const DEEPEST: usize = 100;
    let mut depth = 0_usize;
    let mut line = 1;
    text.bytes().find_map(|byte| {
        match byte {
            b'{' | b'(' => depth += 1,
            b'}' | b')' => depth = depth.saturating_sub(1),
            b'\n' => line += 1,
            _ => {}
        }
        (depth > DEEPEST).then_some(line)
    })
}

/// A language, with the names of the keys that its prompts mention.
#[derive(Clone)]
pub struct Words {
    language: Arc<Language>,
    /// By what a message calls them, such as `attack`.
    keys: BTreeMap<&'static str, String>,
}

impl Words {
    pub fn new(language: Arc<Language>) -> Self {
        Self { language, keys: BTreeMap::new() }
    }

    pub fn naming_keys(self, keys: impl IntoIterator<Item = (&'static str, String)>) -> Self {
        Self { keys: keys.into_iter().collect(), ..self }
    }

    pub fn tag(&self) -> &str {
        self.language.tag()
    }

    /// One of the program's own messages.
    pub fn text(&self, id: &str) -> String {
        self.text_with(id, &[])
    }

    pub fn text_with(&self, id: &str, values: &[(&str, &str)]) -> String {
        let values: Vec<_> = values.iter().map(|&(name, text)| (name, text.into())).collect();
        self.text_of(id, &values)
    }

    /// A number must come as one, for a language to choose its plural by.
    pub fn text_of(&self, id: &str, values: &[(&str, FluentValue)]) -> String {
        debug_assert!(self.language.bundle.has_message(id), "there is no message `{id}`");
        self.message(id, values).unwrap_or_else(|| id.into())
    }

    /// A text from a game's file: the name of a message, or else the words themselves, where `{attack}` is that key.
    pub fn of_game(&self, text: &str) -> String {
        let with_key = |text: String, (name, key): (&&str, &String)| text.replace(&format!("{{{name}}}"), key);
        self.message(text, &[]).unwrap_or_else(|| self.keys.iter().fold(text.into(), with_key))
    }

    /// Empty if neither the game nor the language has anything to say there.
    pub fn phrase(&self, phrase: Phrase, game: &Game) -> String {
        match game.own_text(phrase) {
            Some(text) => self.of_game(text),
            None if phrase == Phrase::Title => game.title.to_uppercase(),
            None => self.message(&phrase.message_id(), &[]).unwrap_or_default(),
        }
    }

    /// What a character is called on the screen.
    pub fn name(&self, name: &str) -> String {
        self.message(&format!("name-{}", name.to_lowercase()), &[]).unwrap_or_else(|| name.to_uppercase())
    }

    /// What is printed on a key, from a name such as `ArrowLeft`.
    pub fn key(&self, name: &str) -> String {
        let name = name.trim_start_matches("Arrow");
        self.message(&format!("key-{}", name.to_lowercase()), &[]).unwrap_or_else(|| name.to_uppercase())
    }

    fn message(&self, id: &str, values: &[(&str, FluentValue)]) -> Option<String> {
        let bundle = &self.language.bundle;
        let pattern = bundle.get_message(id)?.value()?;
        let keys = self.keys.iter().map(|(&name, key)| (name, FluentValue::from(key.as_str())));
        let arguments: FluentArgs = keys.chain(values.iter().cloned()).collect();
        // A value that is missing shows as its name in braces, which tells a translator enough.
        Some(bundle.format_pattern(pattern, Some(&arguments), &mut Vec::new()).into_owned())
    }
}
