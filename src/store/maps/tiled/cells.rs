//! The cells of a tile layer, in each of Tiled's encodings.

use std::io::{self, Read};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use super::xml::Element;
use crate::content::{Flip, quoted};
use crate::store::files::FileError;

/// A tile's number among all of a map's tilesets, with its flips in the top bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Gid(pub u32);

impl Gid {
    pub const ACROSS: u32 = 1 << 31;
    pub const DOWN: u32 = 1 << 30;
    pub const DIAGONAL: u32 = 1 << 29;
    /// The fourth is for hexagonal maps, and may be left set in others.
    const FLAGS: u32 = 0xF000_0000;

    /// 0 is an empty cell.
    pub fn number(self) -> u32 {
        self.0 & !Self::FLAGS
    }

    pub fn has(self, flag: u32) -> bool {
        self.0 & flag != 0
    }
}

/// `holder` is `data` itself, or one of its chunks. It must hold just `count` cells.
pub(super) fn decode(data: Element, holder: Element, count: usize) -> Result<Vec<Gid>, FileError> {
    let cells = match data.text("encoding") {
        None => {
            let gid = |tile: Element| Ok(Gid(tile.id("gid")?.unwrap_or(0)));
            holder.children("tile").map(gid).collect::<Result<_, FileError>>()?
        }
        Some("csv") => of_csv(holder.contents(), count).map_err(|cause| holder.error(cause))?,
        Some("base64") => {
            let compression = data.text("compression").unwrap_or_default();
            of_base64(holder.contents(), compression, count).map_err(|cause| holder.error(cause))?
        }
        Some(other) => return Err(data.error(format!("Tiled has no encoding {}", quoted(other)))),
    };
    match cells.len() {
        found if found == count => Ok(cells),
        found if found > count => Err(holder.error(format!("the layer holds more than its {count} cells"))),
        found => Err(holder.error(format!("the layer holds {found} of its {count} cells"))),
    }
}

fn of_csv(text: &str, count: usize) -> Result<Vec<Gid>, String> {
    // For cells this short, a list of separators is searched much faster than a lone one.
    let cells = text.split([',']).map(str::trim_ascii).filter(|cell| !cell.is_empty());
    let gid =
        |cell: &str| cell.parse().map(Gid).map_err(|_| format!("the cell {} is not a tile's number", quoted(cell)));
    cells.take(count + 1).map(gid).collect()
}

/// It unpacks at most one cell more than is expected.
fn of_base64(text: &str, compression: &str, count: usize) -> Result<Vec<Gid>, String> {
    let letters: String = text.split_whitespace().collect();
    let packed = BASE64_STANDARD.decode(letters).map_err(|error| format!("the layer is not Base64 ({error})"))?;
    let damaged = |error: io::Error| format!("the layer's {compression} data is damaged ({error})");
    let packed = packed.as_slice();
    let unpacker: Box<dyn Read> = match compression {
        "" => Box::new(packed),
        "zlib" => Box::new(flate2::read::ZlibDecoder::new(packed)),
        "gzip" => Box::new(flate2::read::GzDecoder::new(packed)),
        "zstd" => Box::new(ruzstd::decoding::StreamingDecoder::new(packed).map_err(io::Error::other).map_err(damaged)?),
        other => return Err(format!("Tiled has no compression {}", quoted(other))),
    };
    let mut bytes = Vec::new();
    unpacker.take(4 * (count as u64 + 1)).read_to_end(&mut bytes).map_err(damaged)?;
    Ok(bytes.as_chunks().0.iter().map(|&cell| Gid(u32::from_le_bytes(cell))).collect())
}

/// The bits of a gid for a row's `flip=`.
pub(in crate::store::maps) fn flags_of(flip: Option<Flip>) -> u32 {
    match flip {
        None => 0,
        Some(Flip::Across) => Gid::ACROSS,
        Some(Flip::Down) => Gid::DOWN,
        Some(Flip::Both) => Gid::ACROSS | Gid::DOWN,
    }
}
