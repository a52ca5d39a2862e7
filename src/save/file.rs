//! The format of a save.
//!
//! | Bytes | Are |
//! |---|---|
//! | 8 | [`MAGIC`] |
//! | 4 | the format's number |
//! | 4 | the length of the rest, after the checksum |
//! | 4 | the CRC-32 of the rest |
//! | the rest | a [`Body`] in postcard, with each value of the game's as RON text inside it |
//!
//! The numbers are little-endian. postcard names no fields, so any change to the types in a `Body`
//! needs a new number, and a reader for the old one. They hold no type that nests without limit.

use serde::{Deserialize, Serialize};

use super::error::Error;
use super::world::SavedWorld;
use crate::director::executor::SavedEngine;
use crate::director::journal::handles::SavedHandles;
use crate::director::journal::scopes::Scopes;

/// The line break shows a file that has been through a conversion as text.
const MAGIC: [u8; 8] = *b"DSTGSV\r\n";
const FORMAT: u32 = 1;
pub(super) const MAX_BYTES: usize = 256 << 20;

/// `S` is [`Scopes`], or a reference to them.
#[derive(Serialize, Deserialize)]
pub(super) struct Body<S = Scopes> {
    pub game: String,
    pub version: u32,
    pub engine: SavedEngine,
    pub world: SavedWorld,
    /// The resources and the library's own state, by name.
    pub parts: Vec<(String, String)>,
    pub journals: S,
    pub handles: SavedHandles,
}

pub(super) fn write(body: &Body<&Scopes>) -> Result<Vec<u8>, String> {
    let rest = postcard::to_allocvec(body).map_err(|error| error.to_string())?;
    if rest.len() > MAX_BYTES {
        return Err("it would be larger than the limit of 256 MiB".to_owned());
    }
    let numbers = [FORMAT, rest.len() as u32, crc32fast::hash(&rest)].map(u32::to_le_bytes);
    Ok([&MAGIC, numbers.as_flattened(), &rest].concat())
}

pub(super) fn read(bytes: &[u8]) -> Result<Body, Error> {
    let damaged = |cause: &str| Error::Damaged(cause.to_owned());
    let Some(mut rest) = bytes.strip_prefix(&MAGIC) else {
        let is_cut = MAGIC.starts_with(bytes);
        return Err(damaged(if is_cut { "it is cut short" } else { "it is not a Downstage save" }));
    };
    let mut next_number = || {
        let (number, after) = rest.split_first_chunk().ok_or_else(|| damaged("it is cut short"))?;
        rest = after;
        Ok(u32::from_le_bytes(*number))
    };
    match next_number()? {
        FORMAT => {}
        0 => return Err(damaged("it has no format")),
        newer => return Err(Error::Newer(format!("format, {newer}; this release reads {FORMAT}"))),
    }
    let (length, checksum) = (next_number()? as usize, next_number()?);
    if length > MAX_BYTES {
        return Err(damaged("it is larger than the limit of 256 MiB"));
    }
    if rest.len() != length {
        return Err(damaged(if rest.len() < length {
            "it is cut short"
        } else {
            "it has bytes past its end"
        }));
    }
    if crc32fast::hash(rest) != checksum {
        return Err(damaged("its checksum is wrong"));
    }
    let mut body: Body =
        postcard::from_bytes(rest).map_err(|error| Error::Damaged(error.to_string()))?;
    body.journals.index().map_err(Error::Damaged)?;
    Ok(body)
}
