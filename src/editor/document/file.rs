//! A level's bytes on disk.

use encoding_rs::{UTF_16BE, UTF_16LE};

use crate::data::authoring::Decoded;

/// All about a file's bytes that is not its text.
#[derive(Clone, Default)]
pub struct Wrapping {
    /// How a UTF-16 unit is written, unless it is UTF-8.
    unit: Option<fn(u16) -> [u8; 2]>,
    /// The byte-order mark, and what pads the end.
    mark: String,
    padding: Vec<u8>,
}

impl Wrapping {
    /// Also gives the text without its mark.
    pub fn of<'t>(bytes: &[u8], decoded: &'t Decoded) -> (Self, &'t str) {
        let Decoded { text, marked_as, .. } = decoded;
        // `encoding_rs` reads UTF-16, and does not write it.
        let unit: Option<fn(u16) -> [u8; 2]> = match *marked_as {
            Some(encoding) if encoding == UTF_16LE => Some(u16::to_le_bytes),
            Some(encoding) if encoding == UTF_16BE => Some(u16::to_be_bytes),
            _ => None,
        };
        let bare = text.trim_start_matches('\u{feff}');
        let mark =
            [if marked_as.is_some() { "\u{feff}" } else { "" }, &text[..text.len() - bare.len()]]
                .concat();
        let mut wrapping = Self { unit, mark, padding: Vec::new() };
        wrapping.padding = bytes.get(wrapping.wrap(bare).len()..).unwrap_or_default().to_vec();
        (wrapping, bare)
    }

    pub fn wrap(&self, text: &str) -> Vec<u8> {
        let text = [&self.mark, text].concat();
        let bytes = match self.unit {
            Some(unit) => text.encode_utf16().flat_map(unit).collect(),
            None => text.into_bytes(),
        };
        [bytes, self.padding.clone()].concat()
    }
}
