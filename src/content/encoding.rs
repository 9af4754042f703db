//! Bytes to text and back, without loss: text that is decoded and encoded again gives the same bytes.

use std::borrow::Cow;

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::Problem;

const UTF8_BOM: &[u8] = b"\xEF\xBB\xBF";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Encoding {
    #[default]
    Utf8,
    Utf8WithBom,
    Utf16Le,
    Utf16Be,
    Windows1252,
    /// What an old editor leaves when it adds an accent to a file that had a BOM.
    Windows1252AfterUtf8Bom,
}

/// The text of any file that people write: a level, a `game.toml`, a language or a key script.
pub fn decode_text(bytes: &[u8]) -> Result<Cow<'_, str>, Problem> {
    Encoding::decode(bytes).map(|(_, text)| text)
}

/// For JSON, to which some editors add one.
pub fn without_bom(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix(UTF8_BOM).unwrap_or(bytes)
}

impl Encoding {
    pub fn decode(bytes: &[u8]) -> Result<(Self, Cow<'_, str>), Problem> {
        let (declared, bom_length) = encoding_rs::Encoding::for_bom(bytes).unwrap_or((UTF_8, 0));
        let has_bom = bom_length > 0;
        let bytes = &bytes[bom_length..];
        let (encoding, text) = match declared.decode_without_bom_handling_and_without_replacement(bytes) {
            Some(text) if declared == UTF_16LE => (Self::Utf16Le, text),
            Some(text) if declared == UTF_16BE => (Self::Utf16Be, text),
            Some(text) => (if has_bom { Self::Utf8WithBom } else { Self::Utf8 }, text),
            None if declared == UTF_8 => {
                let encoding = if has_bom { Self::Windows1252AfterUtf8Bom } else { Self::Windows1252 };
                (encoding, WINDOWS_1252.decode_without_bom_handling(bytes).0)
            }
            None => {
                let cause = "the file begins as UTF-16, but is cut short or damaged";
                return Err(Problem::error(cause, "save it again, as UTF-8"));
            }
        };
        if looks_binary(&text) {
            return Err(Problem::error(
                "the file is binary, not text",
                "save it as text in UTF-8; a spreadsheet's own format, or UTF-16 without a BOM, cannot be read",
            ));
        }
        Ok((encoding, text))
    }

    /// Text that Windows-1252 cannot hold is written as UTF-8 with a BOM, so that no character is lost.
    pub fn encode(self, text: &str) -> Vec<u8> {
        let with_bom = || [0xFEFF].into_iter().chain(text.encode_utf16());
        match self {
            Self::Utf8 => text.into(),
            Self::Utf8WithBom => [UTF8_BOM, text.as_bytes()].concat(),
            Self::Utf16Le => with_bom().flat_map(u16::to_le_bytes).collect(),
            Self::Utf16Be => with_bom().flat_map(u16::to_be_bytes).collect(),
            Self::Windows1252 | Self::Windows1252AfterUtf8Bom => match WINDOWS_1252.encode(text) {
                (_, _, true) => Self::Utf8WithBom.encode(text),
                (bytes, _, false) if self == Self::Windows1252 => bytes.into_owned(),
                (bytes, _, false) => [UTF8_BOM, &bytes].concat(),
            },
        }
    }
}

/// A stray control character is one row's problem; a NUL, or many of them, is the file's.
fn looks_binary(text: &str) -> bool {
    let opening = &text.as_bytes()[..text.len().min(4096)];
    let controls = opening.iter().filter(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace()).count();
    text.contains('\0') || controls > 2 + opening.len() / 16
}
