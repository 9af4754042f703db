//! Writes an exported map as XML.

use std::collections::BTreeMap;

use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesEnd, BytesStart, BytesText, Event};

use super::labels;
use super::layers::{Contents, Grid, Item, MapLayer};
use super::tilesets::{Tileset, Tilesets};
use crate::store::maps::model::{Properties, Rgba};

pub struct Document<'a> {
    pub grid: Grid,
    pub background: Rgba,
    pub properties: Properties,
    pub lines: usize,
    /// The folder of the tilesets' pictures, from the map's own.
    pub pictures: &'a str,
    pub tilesets: &'a Tilesets,
    pub layers: Vec<MapLayer<'a>>,
}

type Attributes<'a> = &'a [(&'a str, &'a dyn ToString)];

struct Xml(Writer<Vec<u8>>);

/// XML cannot hold most control characters, even escaped.
fn allowed(text: &str) -> String {
    let is_forbidden =
        |letter: char| (letter < ' ' && !"\t\n".contains(letter)) || matches!(letter, '\u{FFFE}' | '\u{FFFF}');
    text.replace(is_forbidden, " ")
}

fn start<'a>(tag: &'a str, attributes: Attributes) -> BytesStart<'a> {
    let mut element = BytesStart::new(tag);
    for (name, value) in attributes {
        element.push_attribute((*name, allowed(&value.to_string()).as_str()));
    }
    element
}

impl Xml {
    fn write(&mut self, event: Event) {
        self.0.write_event(event).expect("memory takes any text");
    }

    fn empty(&mut self, tag: &str, attributes: Attributes) {
        self.write(Event::Empty(start(tag, attributes)));
    }

    fn element(&mut self, tag: &str, attributes: Attributes, inside: impl FnOnce(&mut Self)) {
        self.write(Event::Start(start(tag, attributes)));
        inside(self);
        self.write(Event::End(BytesEnd::new(tag)));
    }

    fn text(&mut self, text: &str) {
        self.write(Event::Text(BytesText::new(&allowed(text))));
    }

    fn properties(&mut self, properties: &Properties) {
        self.element("properties", &[], |xml| {
            for (name, value) in properties {
                if value.contains(['\n', '\t']) {
                    xml.element("property", &[("name", name)], |xml| xml.text(value));
                } else {
                    xml.empty("property", &[("name", name), ("value", value)]);
                }
            }
        });
    }

    fn tileset(&mut self, set: &Tileset, first_gid: u32, folder: &str) {
        let attributes: Attributes = &[
            ("firstgid", &first_gid),
            ("name", &set.name),
            ("tilewidth", &set.tile.width),
            ("tileheight", &set.tile.height),
            ("tilecount", &(set.columns * set.rows())),
            ("columns", &set.columns),
        ];
        self.element("tileset", attributes, |xml| {
            let [width, height] = set.extent();
            xml.empty(
                "image",
                &[("source", &format!("{folder}/{}.png", set.picture)), ("width", &width), ("height", &height)],
            );
            if set.animation.is_empty() {
                return;
            }
            xml.element("tile", &[("id", &0)], |xml| {
                xml.element("animation", &[], |xml| {
                    for (tile, milliseconds) in &set.animation {
                        xml.empty("frame", &[("tileid", tile), ("duration", milliseconds)]);
                    }
                });
            });
        });
    }

    fn tiles(&mut self, tiles: &BTreeMap<usize, Item>, grid: Grid) {
        let lines: Vec<u32> = tiles.values().map(|item| item.line).collect();
        self.properties(&vec![(labels::ROWS.into(), labels::ranges_of(&lines))]);
        let mut gids = vec![0; (grid.columns * grid.rows) as usize];
        for (&cell, item) in tiles {
            gids[cell] = item.gid.unwrap_or(0);
        }
        let row_of = |row: &[u32]| row.iter().map(u32::to_string).collect::<Vec<_>>().join(",");
        let rows: Vec<String> = gids.chunks(grid.columns as usize).map(row_of).collect();
        self.element("data", &[("encoding", &"csv")], |xml| xml.text(&format!("\n{}\n", rows.join(",\n"))));
    }

    /// A tile hangs from its bottom left, and a shape from its top left.
    fn object(&mut self, Item { line, class, gid, area, properties, .. }: &Item) {
        let y = if gid.is_some() { area.end().y } else { area.at.y };
        let mut attributes: Vec<(&str, &dyn ToString)> = vec![("id", line), ("type", class)];
        if let Some(gid) = gid {
            attributes.push(("gid", gid));
        }
        attributes.extend([
            ("x", &area.at.x as &dyn ToString),
            ("y", &y),
            ("width", &area.width),
            ("height", &area.height),
        ]);
        if properties.is_empty() {
            self.empty("object", &attributes);
        } else {
            self.element("object", &attributes, |xml| xml.properties(properties));
        }
    }

    fn layer(&mut self, id: usize, MapLayer { name, is_hidden, contents }: &MapLayer, grid: Grid) {
        let visible = u8::from(!is_hidden);
        match contents {
            Contents::Tiles(tiles) => {
                let attributes: Attributes = &[
                    ("id", &id),
                    ("name", name),
                    ("width", &grid.columns),
                    ("height", &grid.rows),
                    ("visible", &visible),
                ];
                self.element("layer", attributes, |xml| xml.tiles(tiles, grid));
            }
            Contents::Objects(objects) => {
                let attributes: Attributes =
                    &[("id", &id), ("name", name), ("draworder", &"index"), ("visible", &visible)];
                self.element("objectgroup", attributes, |xml| {
                    for object in objects {
                        xml.object(object);
                    }
                });
            }
        }
    }
}

impl Document<'_> {
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut xml = Xml(Writer::new_with_indent(Vec::new(), b' ', 1));
        xml.write(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)));
        let attributes: Attributes = &[
            ("version", &"1.8"),
            ("orientation", &"orthogonal"),
            ("renderorder", &"right-down"),
            ("width", &self.grid.columns),
            ("height", &self.grid.rows),
            ("tilewidth", &self.grid.cell.width),
            ("tileheight", &self.grid.cell.height),
            ("infinite", &0),
            ("backgroundcolor", &format!("#{}", self.background.digits())),
            ("nextlayerid", &(self.layers.len() + 1)),
            ("nextobjectid", &(self.lines + 1)),
        ];
        xml.element("map", attributes, |xml| {
            xml.properties(&self.properties);
            for (set, first_gid) in self.tilesets.all.values().zip(self.tilesets.first_gids().into_values()) {
                xml.tileset(set, first_gid, self.pictures);
            }
            for (layer, id) in self.layers.iter().zip(1..) {
                xml.layer(id, layer, self.grid);
            }
        });
        let mut bytes = xml.0.into_inner();
        bytes.push(b'\n');
        bytes
    }
}
