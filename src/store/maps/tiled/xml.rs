//! Tiled's XML, with errors that name the line.

use std::ops::RangeInclusive;
use std::path::Path;

use roxmltree::{Document, Node, ParsingOptions};

use crate::content::quoted;
use crate::geom::Size;
use crate::store::files::FileError;
use crate::store::maps::builder::{LARGEST_SIDE, over_the_limit};
use crate::store::maps::model::{Properties, Rgba};

const MOST_NODES: u32 = 8_000_000;
/// The parser takes some 80 bytes for each, and has no limit of its own.
const MOST_ATTRIBUTES: usize = 8_000_000;
pub(super) const REMEDY: &str = "open it in Tiled, and save it again";

pub(super) fn parse<'a>(path: &Path, text: &'a str) -> Result<Document<'a>, FileError> {
    if text.trim_start().starts_with('{') {
        return Err(FileError::new(path, "it is in Tiled's JSON format", "have Tiled save it as XML"));
    }
    // Early versions of Tiled wrote a document type.
    let options = ParsingOptions { allow_dtd: true, nodes_limit: MOST_NODES, ..ParsingOptions::default() };
    if text.contains("<!ENTITY") {
        return Err(FileError::new(path, "it declares XML entities, which no map needs", REMEDY));
    }
    if text.bytes().filter(|&byte| byte == b'=').count() > MOST_ATTRIBUTES {
        return Err(over_the_limit(path, "8,000,000 XML attributes"));
    }
    Document::parse_with_options(text, options).map_err(|error| match error {
        roxmltree::Error::NodesLimitReached => over_the_limit(path, "8,000,000 XML nodes"),
        error => FileError::new(path, format!("it is not well-formed XML ({error})"), REMEDY),
    })
}

/// An element, and the file that it is in.
#[derive(Clone, Copy)]
pub(super) struct Element<'a> {
    node: Node<'a, 'a>,
    pub file: &'a Path,
}

impl<'a> Element<'a> {
    pub fn root(document: &'a Document<'a>, file: &'a Path, wanted: &str) -> Result<Self, FileError> {
        let root = Self { node: document.root_element(), file };
        if root.tag() == wanted {
            return Ok(root);
        }
        Err(FileError::new(file, format!("it holds a {}, and not a {wanted}", quoted(root.tag())), "check the path"))
    }

    pub fn tag(self) -> &'a str {
        self.node.tag_name().name()
    }

    pub fn elements(self) -> impl Iterator<Item = Self> {
        self.node.children().filter(Node::is_element).map(move |node| Self { node, ..self })
    }

    pub fn children(self, tag: &'static str) -> impl Iterator<Item = Self> {
        self.elements().filter(move |child| child.tag() == tag)
    }

    pub fn child(self, tag: &'static str) -> Option<Self> {
        self.children(tag).next()
    }

    pub fn contents(self) -> &'a str {
        self.node.text().unwrap_or_default()
    }

    pub fn text(self, name: &str) -> Option<&'a str> {
        self.node.attribute(name)
    }

    /// Tiled 1.9 calls it `class`, and the versions before and after call it `type`.
    pub fn class(self) -> Option<&'a str> {
        self.text("type").or(self.text("class")).map(str::trim).filter(|class| !class.is_empty())
    }

    pub fn error(self, cause: impl std::fmt::Display) -> FileError {
        let line = self.node.document().text_pos_at(self.node.range().start).row;
        FileError::new(self.file, format!("line {line}: {cause}"), REMEDY)
    }

    fn parsed<T>(self, name: &str, allowed: &str, parse: impl Fn(&str) -> Option<T>) -> Result<Option<T>, FileError> {
        let Some(text) = self.text(name) else { return Ok(None) };
        let complaint = || self.error(format!("the {}'s `{name}` is {}, and not {allowed}", self.tag(), quoted(text)));
        parse(text.trim()).map(Some).ok_or_else(complaint)
    }

    pub fn number(self, name: &str) -> Result<Option<f64>, FileError> {
        self.parsed(name, "a number", |text| text.parse().ok().filter(|number: &f64| number.is_finite()))
    }

    pub fn id(self, name: &str) -> Result<Option<u32>, FileError> {
        self.parsed(name, "a whole number", |text| text.parse().ok())
    }

    pub fn whole(self, name: &str, range: RangeInclusive<i32>) -> Result<Option<i32>, FileError> {
        let allowed = format!("a whole number from {} to {}", range.start(), range.end());
        self.parsed(name, &allowed, |text| text.parse().ok().filter(|number| range.contains(number)))
    }

    pub fn needed(self, name: &str, range: RangeInclusive<i32>) -> Result<i32, FileError> {
        self.whole(name, range)?.ok_or_else(|| self.error(format!("the {} has no `{name}`", self.tag())))
    }

    pub fn tile_size(self) -> Result<Size, FileError> {
        let side = |name| self.needed(name, 1..=LARGEST_SIDE);
        Ok(Size { width: side("tilewidth")?, height: side("tileheight")? })
    }

    pub fn flag(self, name: &str) -> Option<bool> {
        self.text(name).map(|text| !matches!(text.trim(), "0" | "false"))
    }

    pub fn colour(self, name: &str) -> Result<Option<Rgba>, FileError> {
        self.parsed(name, "a colour", Rgba::parse)
    }

    /// A value of several lines is the element's text.
    pub fn properties(self) -> Properties {
        let pair = |each: Self| {
            let value = each.text("value").unwrap_or(each.contents());
            (each.text("name").unwrap_or_default().to_owned(), value.to_owned())
        };
        self.children("properties").flat_map(|list| list.children("property")).map(pair).collect()
    }
}

#[test]
fn attributes_are_counted_before_any_is_read() {
    let text = format!("<map>{}</map>", "<a b='' c='' d='' e=''/>".repeat(MOST_ATTRIBUTES / 4 + 1));
    assert!(parse("a.tmx".as_ref(), &text).unwrap_err().cause.contains("XML attributes"));
}
