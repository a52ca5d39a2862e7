//! Refusing a map before the `tiled` crate sets aside memory for it, which it does without limit.

use std::io::{self, Read};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::bufread::{GzDecoder, ZlibDecoder};

use crate::data::source::Text;
use crate::data::token::Flaw;
use crate::data::world::xml::Node;

pub(super) const MAX_SIDE: u32 = 2048;
pub(super) const MAX_TILE: u32 = 1024;
/// The cells of all tile layers together, and the tiles of all tilesets.
pub(super) const MAX_CELLS: u64 = 1 << 24;
const MAX_TILES: u64 = 1 << 18;
/// An infinite map is kept in squares of this side.
const CHUNK: u64 = 16;

/// What a map's files have asked for so far.
#[derive(Default)]
pub(super) struct Demands {
    cells: u64,
    unpacked_cells: u64,
    tiles: u64,
}

fn attribute(node: &Node<'_>, name: &str, text: &Text) -> Option<String> {
    Some(node.attribute(name)?.content(text).ok()?.text)
}

/// How many cells the data unpacks to, or one more than the limit.
fn unpacked_cells(packed: &str, compression: &str) -> Option<u64> {
    let bytes = STANDARD.decode(packed).ok()?;
    let unpacked: Box<dyn Read> = match compression {
        "zlib" => Box::new(ZlibDecoder::new(&*bytes)),
        "gzip" => Box::new(GzDecoder::new(&*bytes)),
        _ => return Some(0),
    };
    Some(io::copy(&mut unpacked.take(4 * (MAX_CELLS + 1)), &mut io::sink()).ok()? / 4)
}

impl Demands {
    /// `compression` is that of the data that `node` is in.
    pub fn add(
        &mut self,
        node: &Node<'_>,
        text: &Text,
        compression: Option<&str>,
    ) -> Result<(), Flaw> {
        let number = |name| {
            attribute(node, name, text)
                .and_then(|number| number.parse::<i64>().ok())
                .map_or(0, i64::unsigned_abs)
        };
        let ([width, height], mut reach) = (["width", "height"].map(number), 0);
        if node.is("layer") {
            self.cells = self.cells.saturating_add(width.saturating_mul(height));
            reach = width.max(height);
        } else if node.is("chunk") {
            let [width, height] = [width, height].map(|side| side.div_ceil(CHUNK).max(1) * CHUNK);
            self.cells = self.cells.saturating_add(width.saturating_mul(height));
            reach = number("x").max(number("y")).max(width).max(height);
        } else if node.is("tileset") {
            self.tiles = self.tiles.saturating_add(number("tilecount"));
        }

        let own = attribute(node, "compression", text).filter(|_| node.is("data"));
        let compression = own.as_deref().or(compression);
        if let Some(compression) = compression.filter(|_| node.is("data") || node.is("chunk")) {
            let packed = node.content(text)?.text;
            let cells =
                if packed.is_empty() { Some(0) } else { unpacked_cells(&packed, compression) };
            self.unpacked_cells +=
                cells.ok_or_else(|| Flaw::new(node.span.clone(), "this data is damaged"))?;
        }

        let is_too_large = reach > MAX_SIDE.into()
            || self.cells.max(self.unpacked_cells) > MAX_CELLS
            || self.tiles > MAX_TILES
            || number("tilewidth").max(number("tileheight")) > 8 * u64::from(MAX_TILE);
        if is_too_large {
            return Err(Flaw::new(node.span.clone(), "this is larger than the limits").help("a map may have 2,048 rows and columns, 16 million cells in all its layers, and 262,144 tiles in all its tilesets"));
        }
        node.children
            .iter()
            .filter(|child| !child.is_attribute)
            .try_for_each(|child| self.add(child, text, compression))
    }
}
