//! Tilesets, their tiles and their images.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::rc::Rc;

use super::cells::base64;
use super::element::{Element, Result};
use super::limits::{MAX_TILE, too_large};
use super::object::Object;
use super::properties::{OF_OBJECT, Properties};
use super::reader::Reader;

#[derive(Default)]
pub(crate) struct Tileset {
    pub tile_size: [u32; 2],
    pub margin: u32,
    pub spacing: u32,
    /// How far from their places its tiles are drawn.
    pub offset: [f32; 2],
    /// The point of a tile object that its x and y give, as shares of its size.
    pub alignment: [f32; 2],
    /// Whether a layer scales its tiles to the map's cells.
    pub fits_grid: bool,
    /// Whether a scaled tile keeps its proportions.
    pub keeps_aspect: bool,
    /// With none, each tile has an image of its own.
    pub image: Option<Image>,
    /// The tiles that are more than a part of the image.
    pub tiles: BTreeMap<u32, Tile>,
}

#[derive(Default)]
pub(crate) struct Tile {
    pub class: String,
    pub properties: Properties,
    pub image: Option<Image>,
    /// The corner and size of the part of its own image that it shows.
    pub part: Option<[[u32; 2]; 2]>,
    pub shapes: Vec<Object>,
    /// Each frame's tile and milliseconds.
    pub animation: Vec<(u32, u32)>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum ImageSource {
    File(PathBuf),
    Embedded(Rc<[u8]>),
}

pub(crate) struct Image {
    pub source: ImageSource,
    /// The colour that stands for clear.
    pub clear: Option<[u8; 4]>,
    /// As the file states it, which may be out of date or zero.
    pub size: [u32; 2],
}

/// A tile as a cell or an object shows it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct TileRef {
    /// An index in the map's tilesets.
    pub set: usize,
    pub id: u32,
    /// Left to right, top to bottom, and along the diagonal.
    pub flips: [bool; 3],
}

/// How one file numbers its tiles: each tileset's index, by the number of its first tile.
#[derive(Default)]
pub(crate) struct Numbering(BTreeMap<u32, usize>);

impl Numbering {
    /// The four high bits of a number are flags. The fourth turns a hexagon, and is ignored.
    pub const NUMBER_BITS: u32 = u32::MAX >> 4;

    pub fn tile(&self, gid: u32) -> Option<TileRef> {
        let number = Some(gid & Self::NUMBER_BITS).filter(|number| *number > 0)?;
        let (first, set) = self.0.range(..=number).next_back()?;
        let flips = [31, 30, 29].map(|bit| gid >> bit & 1 == 1);
        Some(TileRef { set: *set, id: number - first, flips })
    }
}

fn alignment(written: &str) -> [f32; 2] {
    match written {
        "topleft" => [0.0, 0.0],
        "top" => [0.5, 0.0],
        "topright" => [1.0, 0.0],
        "left" => [0.0, 0.5],
        "center" => [0.5, 0.5],
        "right" => [1.0, 0.5],
        "bottom" => [0.5, 1.0],
        "bottomright" => [1.0, 1.0],
        _ => [0.0, 1.0],
    }
}

impl Reader<'_, '_> {
    /// Reads the tilesets of a map or a template.
    pub(super) fn numbering(&mut self, owner: &Element<'_>) -> Result<Numbering> {
        let mut numbering = Numbering::default();
        for element in owner.all("tileset") {
            let first = element.count("firstgid")?;
            let first = first.ok_or_else(|| element.remark("this tileset has no `firstgid`"))?;
            numbering.0.insert(first, self.tileset_index(element)?);
        }
        Ok(numbering)
    }

    fn tileset_index(&mut self, element: &Element<'_>) -> Result<usize> {
        let tileset = match element.text("source") {
            None => self.tileset(element)?,
            Some(source) if source.starts_with(":/") || source.starts_with("qrc:") => {
                let remark = element.remark_on("source", "this tileset is built into Tiled");
                self.warn(remark.help("its tiles are not drawn"));
                Tileset::default()
            }
            Some(source) => {
                let path = self.find(element, source);
                if let Some(index) = self.tileset_files.get(&path) {
                    return Ok(*index);
                }
                let tileset =
                    self.open((element, "source"), path.clone(), "tileset", Self::tileset)?;
                self.tileset_files.insert(path, self.tilesets.len());
                tileset
            }
        };
        self.tilesets.push(tileset);
        Ok(self.tilesets.len() - 1)
    }

    fn tileset(&mut self, element: &Element<'_>) -> Result<Tileset> {
        let stated = u64::from(element.count("tilecount")?.unwrap_or(0));
        self.demands.add_tiles(element, stated.max(element.all("tile").count() as u64))?;
        let tile_size = element.counts(["tilewidth", "tileheight"])?;
        if tile_size.iter().any(|side| *side > MAX_TILE) {
            return Err(too_large(element));
        }
        let image = self.image(element)?;
        if image.is_some() && tile_size.contains(&0) {
            return Err(element
                .remark("this tileset needs a `tilewidth` and a `tileheight`")
                .into());
        }
        let mut tiles = BTreeMap::new();
        for tile in element.all("tile") {
            let id = tile.count("id")?.unwrap_or(0);
            self.add_to_tile(tile, tiles.entry(id).or_default())?;
        }
        let [margin, spacing] = element.counts(["margin", "spacing"])?;
        let offset = element.child("tileoffset").map(|offset| offset.pair(["x", "y"], 0.0));
        Ok(Tileset {
            tile_size,
            margin,
            spacing,
            offset: offset.transpose()?.unwrap_or_default(),
            alignment: alignment(element.text("objectalignment").unwrap_or_default()),
            fits_grid: element.text("tilerendersize") == Some("grid"),
            keeps_aspect: element.text("fillmode") == Some("preserve-aspect-fit"),
            image,
            tiles,
        })
    }

    /// Old JSON describes one tile in two places.
    fn add_to_tile(&mut self, element: &Element<'_>, tile: &mut Tile) -> Result<()> {
        if let Some(class) = element.class() {
            tile.class = class.to_owned();
        }
        tile.properties.inherit(&self.properties(element, OF_OBJECT));
        if let Some(image) = self.image(element)? {
            let part = [element.counts(["x", "y"])?, element.counts(["width", "height"])?];
            if part[1].iter().any(|side| *side > MAX_TILE) {
                return Err(too_large(element));
            }
            tile.image = Some(image);
            tile.part = Some(part).filter(|[_, size]| !size.contains(&0));
        }
        for shape in element.all("objectgroup").flat_map(|group| group.all("object")) {
            tile.shapes.push(self.object(shape, None)?);
        }
        for frame in element.all("animation").flat_map(|animation| animation.all("frame")) {
            tile.animation.push(frame.counts(["tileid", "duration"])?.into());
        }
        Ok(())
    }

    /// The image of a tileset, a tile or a layer, if it has one.
    pub(super) fn image(&mut self, owner: &Element<'_>) -> Result<Option<Image>> {
        let Some(element) = owner.child("image") else {
            return Ok(None);
        };
        let embedded = |text: &str| {
            let damaged = || element.remark("this image is damaged").help("it is not valid Base64");
            base64(text).map(|bytes| ImageSource::Embedded(bytes.into())).ok_or_else(damaged)
        };
        let source = match (element.text("source"), element.child("data")) {
            (Some(source), _) => match source.strip_prefix("data:") {
                Some(url) => embedded(url.split_once(',').unwrap_or_default().1)?,
                None => ImageSource::File(self.find(element, source)),
            },
            (None, Some(data)) => embedded(&data.content.text)?,
            (None, None) => return Ok(None),
        };
        // Tiled writes -1 for the size of an image that it could not read.
        let size = element.pair(["width", "height"], 0.0)?.map(|side| side as u32);
        Ok(Some(Image { source, clear: self.color(element, "trans"), size }))
    }
}
