//! A map and its layers, as the files have them.

use super::cells::{self, Patch};
use super::element::{Element, Failure, Remark, Result};
use super::json;
use super::limits::{self, MAX_TILE};
use super::object::Object;
use super::properties::{OF_LAYER, OF_MAP, Properties};
use super::reader::Reader;
use super::tileset::{Image, Numbering, Tileset};
use crate::data::text::diagnostic::{Span, quoted};
use crate::data::text::xml::Node;
use crate::data::world::loader::Loader;

pub(crate) struct Map {
    pub span: Span,
    /// Its columns and rows. The tiles of an infinite map may be anywhere.
    pub size: [u32; 2],
    pub is_infinite: bool,
    pub cell_size: [u32; 2],
    /// Whether tiles are drawn from right to left, and from the bottom up.
    pub is_backwards: [bool; 2],
    pub background: Option<[u8; 4]>,
    pub parallax_origin: [f32; 2],
    pub properties: Properties,
    pub tilesets: Vec<Tileset>,
    pub numbering: Numbering,
    /// From back to front, without the groups.
    pub layers: Vec<Layer>,
}

pub(crate) struct Layer {
    pub span: Span,
    pub name: String,
    pub class: String,
    pub style: Style,
    pub content: Content,
}

/// What a layer has from itself and from the groups that it is in.
#[derive(Clone, Copy)]
pub(crate) struct Style {
    pub offset: [f32; 2],
    pub parallax: [f32; 2],
    /// It is 0 for a hidden layer.
    pub alpha: f32,
    pub tint: [u8; 3],
    pub is_solid: bool,
}

pub(crate) enum Content {
    Tiles(Vec<Patch>),
    Objects {
        objects: Vec<Object>,
        /// Whether they are drawn in the file's order, and not from the top down.
        is_in_order: bool,
    },
    Image {
        image: Image,
        repeats: [bool; 2],
    },
}

impl Layer {
    pub fn objects(&self) -> &[Object] {
        match &self.content {
            Content::Objects { objects, .. } => objects,
            _ => &[],
        }
    }
}

/// How the loader's file is written.
#[derive(Clone, Copy)]
pub(crate) enum Format<'t> {
    /// With its `<map>`, which is parsed already.
    Xml(&'t Node<'t>),
    Json,
}

/// `None` if there is an error, which is then among the loader's problems.
pub(crate) fn read(format: Format<'_>, loader: &mut Loader<'_>) -> Option<Map> {
    let root = match format {
        Format::Xml(root) => Element::from_xml(loader.text, root),
        Format::Json => json::parse(loader.text, "map"),
    };
    let mut reader = Reader::new(loader);
    match root.and_then(|root| reader.map(&root)) {
        Ok(map) => {
            reader.report_warnings();
            return Some(map);
        }
        Err(Failure::At(remark)) => {
            let Remark { file, problem } = *remark;
            loader.problems.parse_error(&file, problem);
        }
        Err(Failure::Reported) => {}
    }
    None
}

impl Reader<'_, '_> {
    fn map(&mut self, root: &Element<'_>) -> Result<Map> {
        if let Some(kind @ ("tileset" | "template" | "world")) = root.text("type") {
            let remark = root.remark_on("type", format!("this is a Tiled {kind}, and not a map"));
            return Err(remark.help("name only the maps; each finds its own files").into());
        }
        let cell_size = root.counts(["tilewidth", "tileheight"])?;
        if !cell_size.iter().all(|side| (1..=MAX_TILE).contains(side)) {
            return Err(root.remark(format!("a tile's sides must be from 1 to {MAX_TILE}")).into());
        }
        if root.text("orientation").is_some_and(|orientation| orientation != "orthogonal") {
            self.warn(root.remark("this map is not orthogonal, and is drawn as if it were"));
        }
        let size = limits::size(root)?;
        let numbering = self.numbering(root)?;
        let plain = Style {
            offset: [0.0; 2],
            parallax: [1.0; 2],
            alpha: 1.0,
            tint: [255; 3],
            is_solid: false,
        };
        let mut layers = Vec::new();
        self.add_layers(root, plain, &numbering, &mut layers)?;
        let order = root.text("renderorder").unwrap_or_default();
        Ok(Map {
            span: root.span.clone(),
            size,
            is_infinite: root.flag("infinite")? == Some(true),
            cell_size,
            is_backwards: [order.starts_with("left"), order.ends_with("up")],
            background: self.color(root, "backgroundcolor"),
            parallax_origin: root.pair(["parallaxoriginx", "parallaxoriginy"], 0.0)?,
            properties: self.properties(root, OF_MAP),
            tilesets: std::mem::take(&mut self.tilesets),
            numbering,
            layers,
        })
    }

    fn add_layers(
        &mut self,
        group: &Element<'_>,
        outer: Style,
        tiles: &Numbering,
        layers: &mut Vec<Layer>,
    ) -> Result<()> {
        for element in &group.children {
            let content = match element.name {
                "layer" => Content::Tiles(cells::read(element, &mut self.demands)?),
                "objectgroup" => {
                    let objects =
                        element.all("object").map(|object| self.map_object(object, tiles));
                    let is_in_order = element.text("draworder") == Some("index");
                    Content::Objects { objects: objects.collect::<Result<_>>()?, is_in_order }
                }
                "imagelayer" => {
                    let Some(image) = self.image(element)? else {
                        continue;
                    };
                    let repeats = [element.flag("repeatx")?, element.flag("repeaty")?];
                    Content::Image { image, repeats: repeats.map(|flag| flag == Some(true)) }
                }
                "group" => {
                    let style = self.style(element, outer)?;
                    self.add_layers(element, style, tiles, layers)?;
                    continue;
                }
                _ => continue,
            };
            layers.push(Layer {
                span: element.span.clone(),
                name: element.text("name").unwrap_or_default().to_owned(),
                class: element.class().unwrap_or_default().to_owned(),
                style: self.style(element, outer)?,
                content,
            });
        }
        Ok(())
    }

    fn style(&mut self, layer: &Element<'_>, outer: Style) -> Result<Style> {
        if let Some(mode) = layer.text("mode").filter(|mode| *mode != "normal") {
            let message = format!("this layer is drawn without its blend mode {}", quoted(mode));
            self.warn(layer.remark_on("mode", message));
        }
        // Before Tiled 0.15 an image layer's offset was its `x` and `y`. Tiled still reads those if
        // there is no `offsetx`.
        let is_old = layer.is("imagelayer") && layer.text("offsetx").is_none();
        if is_old && layer.text("offsety").is_some() {
            let remark = layer.remark_on("offsety", "this offset is ignored, as it is in Tiled");
            self.warn(remark.help("give the image layer an `offsetx` too"));
        }
        let offset = layer.pair(if is_old { ["x", "y"] } else { ["offsetx", "offsety"] }, 0.0)?;
        let parallax = layer.pair(["parallaxx", "parallaxy"], 1.0)?;
        let tint = self.color(layer, "tintcolor").unwrap_or([255; 4]).map(f32::from);
        let opacity = layer.number("opacity")?.unwrap_or(1.0).clamp(0.0, 1.0);
        let is_visible = layer.flag("visible")?.unwrap_or(true);
        Ok(Style {
            offset: [0, 1].map(|i| outer.offset[i] + offset[i]),
            // Deeply nested factors must not multiply to infinity.
            parallax: [0, 1].map(|i| (outer.parallax[i] * parallax[i]).clamp(-1e6, 1e6)),
            alpha: outer.alpha * opacity * (tint[3] / 255.0) * f32::from(is_visible),
            tint: [0, 1, 2].map(|i| (f32::from(outer.tint[i]) * tint[i] / 255.0).round() as u8),
            is_solid: self.properties(layer, OF_LAYER).solidity() == Some(true) || outer.is_solid,
        })
    }
}
