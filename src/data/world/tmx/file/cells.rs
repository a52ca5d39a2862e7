//! A tile layer's data, in each of its encodings.

use std::io::{self, Read};

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use flate2::bufread::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;

use super::element::{Element, Result, number};
use super::limits::{self, Demands, MAX_CELLS};
use super::tileset::Numbering;
use crate::data::text::diagnostic::{Span, quoted};

const OTHER_FORMAT: &str = "choose another tile layer format in the map's properties";

/// A rectangle of cells: all of a layer, or one chunk.
pub(crate) struct Patch {
    origin: [i32; 2],
    columns: u32,
    /// Row by row, each tile's number in the map with its flips, or 0 for none.
    gids: Vec<u32>,
}

impl Patch {
    /// The column and row of each cell that has a tile, with that tile's number and flips.
    pub fn filled(&self) -> impl Iterator<Item = ([i32; 2], u32)> {
        let filled = (0..).zip(&self.gids).filter(|(_, gid)| *gid & Numbering::NUMBER_BITS > 0);
        filled.map(|(index, gid)| {
            let within = [index % self.columns, index / self.columns];
            ([0, 1].map(|i| self.origin[i] + within[i].cast_signed()), *gid)
        })
    }
}

pub(super) fn read(layer: &Element<'_>, demands: &mut Demands) -> Result<Vec<Patch>> {
    let size = limits::size(layer)?;
    let origin = limits::origin(layer)?;
    let mut parts = Vec::new();
    for data in layer.all("data") {
        for chunk in data.all("chunk") {
            let start = limits::origin(chunk)?;
            parts.push((data, chunk, [0, 1].map(|i| origin[i] + start[i]), limits::size(chunk)?));
        }
        // An empty layer of an infinite map has neither chunks nor text.
        if data.child("tile").is_some() || !data.content.text.trim().is_empty() {
            parts.push((data, data, origin, size));
        }
    }
    for (_, part, _, size) in &parts {
        demands.add_cells(part, *size)?;
    }

    let mut patches = Vec::new();
    for (data, part, origin, [columns, rows]) in parts {
        let mut gids = decode(data, part)?;
        demands.add_unpacked(part, gids.len())?;
        let wanted = columns as usize * rows as usize;
        // Only a list of `<tile>` elements may stop early.
        if gids.len() < wanted && data.text("encoding").is_some() {
            let message = format!("this has {} cells, too few for {columns} × {rows}", gids.len());
            return Err(part.remark(message).into());
        }
        gids.truncate(wanted);
        patches.push(Patch { origin, columns, gids });
    }
    Ok(patches)
}

/// The cells of `part`, which is `data` itself or one of its chunks.
fn decode(data: &Element<'_>, part: &Element<'_>) -> Result<Vec<u32>> {
    match data.text("encoding") {
        Some("csv") => csv(part),
        Some("base64") => packed(data, part),
        None if part.content.text.trim().is_empty() => {
            part.all("tile").map(|tile| Ok(tile.count("gid")?.unwrap_or(0))).collect()
        }
        None => Err(data.remark("this data has text, but no `encoding`").help(OTHER_FORMAT).into()),
        Some(other) => {
            let message = format!("there is no encoding {}", quoted(other));
            Err(data.remark_on("encoding", message).help(OTHER_FORMAT).into())
        }
    }
}

fn csv(part: &Element<'_>) -> Result<Vec<u32>> {
    let cell = |written: &str| {
        let written = written.trim();
        let gid = written.parse().ok().or_else(|| {
            // Some tools write `1.0`, or a negative number for a tile that is flipped left to right.
            let whole = number(written).filter(|value| value.fract() == 0.0)?;
            Some(whole as i64 as u32)
        });
        match gid {
            Some(gid) => Ok(gid),
            None if written.is_empty() => Ok(0),
            None => {
                let message = format!("{} is not the number of a tile", quoted(written));
                Err(part.remark_at(place(part, written), message).into())
            }
        }
    };
    let cells = part.content.text.trim().split_terminator(',');
    cells.take(MAX_CELLS as usize + 1).map(cell).collect()
}

/// The place of a piece of an element's text, or of the element if its text had to be copied.
fn place(element: &Element<'_>, piece: &str) -> Span {
    let file = &element.file.text;
    let start = piece.as_ptr().addr().wrapping_sub(file.as_ptr().addr());
    if start < file.len() { start..start + piece.len() } else { element.span.clone() }
}

/// It may be wrapped into lines, and its padding may be left out.
pub(super) fn base64(text: &str) -> Option<Vec<u8>> {
    let mut digits: Vec<_> = text.bytes().filter(|byte| !byte.is_ascii_whitespace()).collect();
    while digits.pop_if(|last| *last == b'=').is_some() {}
    STANDARD_NO_PAD.decode(digits).ok()
}

fn packed(data: &Element<'_>, part: &Element<'_>) -> Result<Vec<u32>> {
    let not_base64 = || part.remark("this data is damaged").help("it is not valid Base64");
    let bytes = base64(&part.content.text).ok_or_else(not_base64)?;
    let compression = data.text("compression").unwrap_or_default();
    let unpacked = match compression {
        "" => unpack(&*bytes),
        // Tiled goes by the data's own header for these two, whichever the file names.
        "zlib" | "gzip" if bytes.starts_with(&[0x1f, 0x8b]) => unpack(GzDecoder::new(&*bytes)),
        "zlib" | "gzip" => unpack(ZlibDecoder::new(&*bytes)),
        "zstd" => StreamingDecoder::new(&*bytes).map_err(io::Error::other).and_then(unpack),
        _ => {
            let message = format!("there is no compression {}", quoted(compression));
            return Err(data.remark_on("compression", message).help(OTHER_FORMAT).into());
        }
    };
    let not_packed = |_| part.remark("this data is damaged").help("it cannot be unpacked");
    let unpacked = unpacked.map_err(not_packed)?;
    Ok(unpacked.as_chunks().0.iter().map(|bytes| u32::from_le_bytes(*bytes)).collect())
}

/// Stops one cell past the limit, which is enough for the map to be refused.
fn unpack(packed: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    packed.take(4 * (MAX_CELLS + 1)).read_to_end(&mut bytes)?;
    Ok(bytes)
}
