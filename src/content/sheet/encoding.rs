//! Bytes to text and back, without loss: text that is decoded and encoded again gives the same bytes.

use encoding_rs::WINDOWS_1252;

use crate::content::Problem;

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

impl Encoding {
    pub fn decode(bytes: &[u8]) -> Result<(Self, String), Problem> {
        let (encoding, text) = match bytes {
            [0xFF, 0xFE, rest @ ..] => (Self::Utf16Le, decode_utf16(rest, u16::from_le_bytes)?),
            [0xFE, 0xFF, rest @ ..] => (Self::Utf16Be, decode_utf16(rest, u16::from_be_bytes)?),
            [0xEF, 0xBB, 0xBF, rest @ ..] => decode_bytewise(rest, Self::Utf8WithBom, Self::Windows1252AfterUtf8Bom),
            _ => decode_bytewise(bytes, Self::Utf8, Self::Windows1252),
        };
        if looks_binary(&text) {
            return Err(Problem::error(
                "the file is binary, not text",
                "save it as CSV in UTF-8; a spreadsheet's own format, or UTF-16 without a BOM, cannot be read",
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

fn decode_bytewise(bytes: &[u8], if_utf8: Encoding, otherwise: Encoding) -> (Encoding, String) {
    match str::from_utf8(bytes) {
        Ok(text) => (if_utf8, text.into()),
        Err(_) => (otherwise, WINDOWS_1252.decode_without_bom_handling(bytes).0.into_owned()),
    }
}

fn decode_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, Problem> {
    let (pairs, odd_byte) = bytes.as_chunks();
    let text = char::decode_utf16(pairs.iter().copied().map(unit)).collect::<Result<String, _>>();
    text.ok().filter(|_| odd_byte.is_empty()).ok_or_else(|| {
        Problem::error("the file begins as UTF-16, but is cut short or damaged", "save it again, as UTF-8")
    })
}

/// A stray control character is one row's problem; a NUL, or many of them, is the file's.
fn looks_binary(text: &str) -> bool {
    let opening = &text.as_bytes()[..text.len().min(4096)];
    let controls = opening.iter().filter(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace()).count();
    text.contains('\0') || controls > 2 + opening.len() / 16
}
