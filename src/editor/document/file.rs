//! A level's bytes on disk.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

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
    pub fn of<'t>(bytes: &[u8], text: &'t str) -> (Self, &'t str) {
        let unit: Option<fn(u16) -> [u8; 2]> = match bytes {
            [0xff, 0xfe, ..] => Some(u16::to_le_bytes),
            [0xfe, 0xff, ..] => Some(u16::to_be_bytes),
            _ => None,
        };
        let bare = text.trim_start_matches('\u{feff}');
        let mark = [if unit.is_some() { "\u{feff}" } else { "" }, &text[..text.len() - bare.len()]]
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

/// Puts the whole new file in place, or leaves the old one. A link is followed, and permissions stay.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let permissions = fs::metadata(&path).ok().map(|old| old.permissions());
    if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
    }
    let draft = path.with_added_extension(format!("{}.part", std::process::id()));
    let mut file = File::create_new(&draft)?;
    let written = file
        .write_all(bytes)
        .and_then(|()| permissions.map_or(Ok(()), |permissions| file.set_permissions(permissions)))
        .and_then(|()| file.sync_all());
    drop(file);
    written.and_then(|()| fs::rename(&draft, &path)).inspect_err(|_| drop(fs::remove_file(&draft)))
}
