//! A level or a run of a built-in game, in the fragment of the web app's address. No server ever sees a fragment.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD as BASE64;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};

use super::shipped::GAMES;
use crate::content::quoted;
use crate::geom::Tick;

const VERSION: u32 = 1;
/// Chromium takes twice this.
const MOST_CHARACTERS: usize = 1_000_000;
const MOST_BYTES_UNPACKED: usize = 32 << 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Link {
    /// The game by its name, and the bytes of the level's file.
    Level { game: String, level: Vec<u8> },
    /// The bytes of the recording's file, and the tick to open on.
    Run { recording: Vec<u8>, tick: Tick },
}

impl Link {
    /// Fails if it would be too long.
    pub fn at(&self, address: &str) -> Result<String, String> {
        let pack = |bytes: &[u8]| BASE64.encode(miniz_oxide::deflate::compress_to_vec(bytes, 9));
        let (bytes, fields) = match self {
            Self::Level { game, level } => (level, format!("game={game}&level=")),
            Self::Run { recording, tick } => (recording, format!("tick={}&run=", tick.0)),
        };
        let page = address.trim().split('#').next().unwrap_or_default();
        let link = format!("{page}#v={VERSION}&{fields}{}", pack(bytes));
        if link.len() > MOST_CHARACTERS || bytes.len() > MOST_BYTES_UNPACKED {
            return Err("It is over the limit of 1,000,000 characters for a link. Send the file instead.".into());
        }
        Ok(link)
    }

    /// From what follows the `#`. `None` if that is not one of ours.
    #[cfg_attr(not(browser), allow(dead_code, reason = "only a page has a fragment"))]
    pub fn in_fragment(fragment: &str) -> Option<Result<Self, String>> {
        let field = |name: &str| fragment.split('&').find_map(|part| part.strip_prefix(name)?.strip_prefix('='));
        let version = field("v")?;
        let read = || {
            if version != VERSION.to_string() {
                return Err(format!("it is of version {}, and this page reads version {VERSION}", quoted(version)));
            }
            if fragment.len() > MOST_CHARACTERS {
                return Err("it is over the limit of 1,000,000 characters".into());
            }
            if let Some(packed) = field("run") {
                let tick = field("tick").unwrap_or("0").parse().map_err(|_| "its tick is not a number")?;
                return Ok(Self::Run { recording: unpack(packed)?, tick: Tick(tick) });
            }
            let (game, packed) = field("game").zip(field("level")).ok_or("it has neither a level nor a run")?;
            if GAMES.iter().all(|built_in| built_in.name != game) {
                return Err(format!("{} is not a built-in game", quoted(game)));
            }
            Ok(Self::Level { game: game.into(), level: unpack(packed)? })
        };
        Some(read())
    }
}

fn unpack(packed: &str) -> Result<Vec<u8>, String> {
    const DAMAGED: &str = "it is damaged, or was cut short on its way";
    let bytes = BASE64.decode(packed).map_err(|_| DAMAGED)?;
    decompress_to_vec_with_limit(&bytes, MOST_BYTES_UNPACKED).map_err(|error| match error.status {
        TINFLStatus::HasMoreOutput => "it unpacks to over the limit of 32 MiB".into(),
        _ => DAMAGED.into(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(link: &str) -> Result<Link, String> {
        Link::in_fragment(link.split_once('#').unwrap().1).unwrap()
    }

    #[test]
    fn a_link_comes_back_as_it_went() {
        let level = Link::Level { game: "escape".into(), level: b"Fae,0,0\n".into() };
        let run = Link::Run { recording: include_bytes!("../../tests/samples/escape-1.sdrec").into(), tick: Tick(77) };
        for link in [level, run] {
            let text = link.at(" https://example.org/play/#v=1&old ").unwrap();
            assert!(text.starts_with("https://example.org/play/#v=1&"));
            assert_eq!(read(&text), Ok(link));
        }
    }

    #[test]
    fn a_link_of_version_1_opens() {
        let level = Link::Level { game: "escape".into(), level: b"Fae,0,0\n".into() };
        assert_eq!(read("#v=1&game=escape&level=c0tM1THQMeACAA"), Ok(level));
    }

    #[test]
    fn a_bad_link_says_what_is_wrong() {
        assert_eq!(Link::in_fragment("top"), None);
        let huge = BASE64.encode(miniz_oxide::deflate::compress_to_vec(&vec![0; MOST_BYTES_UNPACKED + 1], 1));
        for (fragment, cause) in [
            ("v=2&run=", "version `2`"),
            ("v=1", "neither"),
            ("v=1&game=../x&level=", "not a built-in game"),
            ("v=1&game=escape&level=c0tM1THQ", "cut short"),
            ("v=1&tick=x&run=", "not a number"),
            (&format!("v=1&run={huge}"), "over the limit"),
        ] {
            assert!(Link::in_fragment(fragment).unwrap().unwrap_err().contains(cause), "{cause}");
        }
    }
}
