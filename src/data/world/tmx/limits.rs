//! Refusing a map before the `tiled` crate sees it, which sets aside memory without limit and takes
//! a layer's stated size on trust.

use std::io::{self, Read};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::bufread::{GzDecoder, ZlibDecoder};

use crate::data::text::clean::Text;
use crate::data::text::diagnostic::ParseError;
use crate::data::text::xml::Node;

pub(super) const MAX_SIDE: u32 = 2048;
pub(super) const MAX_TILE: u32 = 1024;
/// The cells of all tile layers together, and the tiles of all tilesets.
pub(super) const MAX_CELLS: u64 = 1 << 24;
const MAX_TILES: u64 = 1 << 18;
/// Each different stack of tiles on a cell becomes a frame.
pub(super) const MAX_STACKS: usize = 1 << 20;
/// An infinite map is kept in squares of this side.
const CHUNK: u64 = 16;
const OTHER_FORMAT: &str = "choose another tile layer format in the map's properties";

/// What a map's files have asked for so far.
#[derive(Default)]
pub(super) struct Demands {
    cells: u64,
    unpacked_cells: u64,
    tiles: u64,
    is_infinite: bool,
}

/// As the `tiled` crate finds it, in this letter case alone.
fn attribute(node: &Node<'_>, name: &str, text: &Text) -> Option<String> {
    let found = node.children.iter().rfind(|child| child.is_attribute && child.name == name)?;
    Some(found.content(text).ok()?.text)
}

fn number(node: &Node<'_>, name: &str, text: &Text) -> u64 {
    attribute(node, name, text).and_then(|number| number.parse().ok()).map_or(0, i64::unsigned_abs)
}

fn size(node: &Node<'_>, text: &Text) -> [u64; 2] {
    ["width", "height"].map(|name| number(node, name, text))
}

fn named<'n, 't>(node: &'n Node<'t>, name: &'n str) -> impl Iterator<Item = &'n Node<'t>> {
    node.children.iter().filter(move |child| !child.is_attribute && child.name == name)
}

/// How many cells `part` has, or one more than the limit. It is `data` itself or one of its chunks.
fn cells_in(part: &Node<'_>, data: &Node<'_>, text: &Text) -> Result<u64, ParseError> {
    let parse_error = |message| ParseError::new(part.span.clone(), message);
    let written = part.content(text)?.text;
    match attribute(data, "encoding", text).as_deref() {
        Some("csv") => return Ok(written.split_terminator(',').count() as u64),
        Some("base64") => {}
        _ => return Err(parse_error("this data is not CSV or Base64").help(OTHER_FORMAT)),
    }
    let bytes = STANDARD.decode(written).map_err(|_| parse_error("this data is damaged"))?;
    let unpacked: Box<dyn Read> = match attribute(data, "compression", text).as_deref() {
        Some("zlib") => Box::new(ZlibDecoder::new(&*bytes)),
        Some("gzip") => Box::new(GzDecoder::new(&*bytes)),
        None => Box::new(&*bytes),
        Some(_) => {
            return Err(
                parse_error("only zlib and gzip compression can be read").help(OTHER_FORMAT)
            );
        }
    };
    let length = io::copy(&mut unpacked.take(4 * (MAX_CELLS + 1)), &mut io::sink());
    Ok(length.map_err(|_| parse_error("this data is damaged"))? / 4)
}

impl Demands {
    pub fn add(&mut self, node: &Node<'_>, text: &Text) -> Result<(), ParseError> {
        let number = |name| number(node, name, text);
        let [width, height] = size(node, text);
        let mut reach = 0;
        if node.is("layer") {
            self.cells = self.cells.saturating_add(width.saturating_mul(height));
            reach = width.max(height);
        } else if node.is("chunk") {
            let [width, height] = [width, height].map(|side| side.div_ceil(CHUNK).max(1) * CHUNK);
            self.cells = self.cells.saturating_add(width.saturating_mul(height));
            reach = number("x").max(number("y")).max(width).max(height);
        } else if node.is("tileset") {
            self.tiles = self.tiles.saturating_add(number("tilecount"));
        } else if node.is("map") {
            self.is_infinite = number("infinite") == 1;
        }
        let tile = number("tilewidth").max(number("tileheight"));
        if reach > MAX_SIDE.into() || tile > 8 * u64::from(MAX_TILE) || self.is_too_much() {
            return Err(too_large(node));
        }
        let mut elements = node.children.iter().filter(|child| !child.is_attribute);
        elements.try_for_each(|child| self.add(child, text))?;
        if node.name == "layer" { self.add_data(node, text) } else { Ok(()) }
    }

    fn is_too_much(&self) -> bool {
        self.cells.max(self.unpacked_cells) > MAX_CELLS || self.tiles > MAX_TILES
    }

    /// A layer's data must fill the size that is stated for it.
    fn add_data(&mut self, layer: &Node<'_>, text: &Text) -> Result<(), ParseError> {
        if !self.is_infinite && named(layer, "data").next().is_none() {
            return Err(ParseError::new(layer.span.clone(), "this layer has no data"));
        }
        for data in named(layer, "data") {
            let parts: Vec<_> = match self.is_infinite {
                true => named(data, "chunk").map(|chunk| (chunk, size(chunk, text))).collect(),
                false => vec![(data, size(layer, text))],
            };
            for (part, [width, height]) in parts {
                let cells = cells_in(part, data, text)?;
                self.unpacked_cells += cells;
                if self.is_too_much() {
                    return Err(too_large(part));
                }
                if cells < width * height {
                    let message = format!("this has {cells} cells, too few for {width} × {height}");
                    return Err(ParseError::new(part.span.clone(), message));
                }
            }
        }
        Ok(())
    }
}

fn too_large(node: &Node<'_>) -> ParseError {
    ParseError::new(node.span.clone(), "this is larger than the limits").help(
        "a map may have 2,048 rows and columns, 16 million cells in all its layers, and 262,144 \
         tiles in all its tilesets",
    )
}
