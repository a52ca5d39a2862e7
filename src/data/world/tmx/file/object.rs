//! Objects and their templates, as the files have them.

use std::rc::Rc;

use super::element::{Element, Failure, Result, number};
use super::properties::{OF_OBJECT, Properties};
use super::reader::Reader;
use super::tileset::{Numbering, TileRef};
use crate::data::text::diagnostic::{Span, quoted};

/// An object, with all that it has from its template and its tile.
#[derive(Clone)]
pub(crate) struct Object {
    pub id: u32,
    pub span: Span,
    pub name: String,
    pub class: String,
    /// The point that it turns about.
    pub position: [f32; 2],
    pub size: [f32; 2],
    /// Clockwise.
    pub degrees: f32,
    pub opacity: f32,
    pub is_visible: bool,
    pub form: Form,
    pub tile: Option<TileRef>,
    pub properties: Properties,
    /// Whether it is solid by its own word or its template's, and not just by its tile's.
    pub own_solidity: Option<bool>,
}

#[derive(Clone)]
pub(crate) enum Form {
    Rectangle,
    Ellipse,
    Capsule,
    Point,
    /// With its points measured from the object's position.
    Polygon(Rc<[[f32; 2]]>),
    Polyline(Rc<[[f32; 2]]>),
    Text(Rc<Lettering>),
}

pub(crate) struct Lettering {
    pub text: String,
    pub color: [u8; 4],
    pub pixels: f32,
    pub wraps: bool,
    /// The share of the spare room that is left of the text, and above it.
    pub alignment: [f32; 2],
    pub is_underlined: bool,
    pub is_struck_out: bool,
}

impl Default for Object {
    fn default() -> Self {
        Self {
            id: 0,
            span: 0..0,
            name: String::new(),
            class: String::new(),
            position: [0.0; 2],
            size: [0.0; 2],
            degrees: 0.0,
            opacity: 1.0,
            is_visible: true,
            form: Form::Rectangle,
            tile: None,
            properties: Properties::default(),
            own_solidity: None,
        }
    }
}

fn points(element: &Element<'_>) -> Result<Rc<[[f32; 2]]>> {
    let point = |written: &str| {
        let read = written.split_once(',').and_then(|(x, y)| Some([number(x)?, number(y)?]));
        let wrong = || element.remark_on("points", format!("{} is not a point", quoted(written)));
        Ok(read.ok_or_else(wrong)?.map(|at| at as f32))
    };
    element.text("points").unwrap_or_default().split_whitespace().map(point).collect()
}

impl Reader<'_, '_> {
    /// An object of a map, with what it has from its tile.
    pub(super) fn map_object(
        &mut self,
        element: &Element<'_>,
        tiles: &Numbering,
    ) -> Result<Object> {
        let mut object = self.object(element, Some(tiles))?;
        if let Some(tile) = object.tile.and_then(|it| self.tilesets[it.set].tiles.get(&it.id)) {
            object.properties.inherit(&tile.properties);
            if object.class.is_empty() {
                object.class.clone_from(&tile.class);
            }
        }
        if matches!(object.form, Form::Text(_)) && object.degrees != 0.0 {
            self.warn(element.remark("this text is drawn without its rotation"));
        }
        Ok(object)
    }

    /// A tile's collision shapes have no `tiles` to show.
    pub(super) fn object(
        &mut self,
        element: &Element<'_>,
        tiles: Option<&Numbering>,
    ) -> Result<Object> {
        let base = self.template(element)?.unwrap_or_default();
        let mut properties = self.properties(element, OF_OBJECT);
        properties.inherit(&base.properties);
        let mut tile = base.tile;
        if let Some((gid, tiles)) = element.count("gid")?.filter(|gid| *gid > 0).zip(tiles) {
            tile = tiles.tile(gid);
            if tile.is_none() {
                self.warn(element.remark_on("gid", "no tileset has this tile, so it is not drawn"));
            }
        }
        let size = element.pair(["width", "height"], 0.0)?;
        Ok(Object {
            id: element.count("id")?.unwrap_or(0),
            span: element.span.clone(),
            name: element.text("name").unwrap_or(&base.name).to_owned(),
            class: element.class().unwrap_or(&base.class).to_owned(),
            position: element.pair(["x", "y"], 0.0)?,
            size: [0, 1].map(|i| if size[i] == 0.0 { base.size[i] } else { size[i] }),
            degrees: element.number("rotation")?.unwrap_or(base.degrees),
            opacity: element.number("opacity")?.unwrap_or(base.opacity),
            is_visible: element.flag("visible")?.unwrap_or(base.is_visible),
            form: self.form(element)?.unwrap_or_else(|| base.form.clone()),
            tile,
            own_solidity: properties.solidity(),
            properties,
        })
    }

    fn template(&mut self, element: &Element<'_>) -> Result<Option<Rc<Object>>> {
        let Some(written) = element.text("template") else {
            return Ok(None);
        };
        let path = self.find(element, written);
        if !self.templates.contains_key(&path) {
            let template =
                self.open((element, "template"), path.clone(), "template", |reader, top| {
                    let tiles = reader.numbering(top)?;
                    let object = top.child("object");
                    let object = object.ok_or_else(|| top.remark("this template has no object"))?;
                    reader.object(object, Some(&tiles))
                })?;
            self.templates.insert(path.clone(), Rc::new(template));
        }
        Ok(self.templates.get(&path).cloned())
    }

    fn form(&mut self, object: &Element<'_>) -> Result<Option<Form>> {
        for child in &object.children {
            return Ok(Some(match child.name {
                "ellipse" => Form::Ellipse,
                "capsule" => Form::Capsule,
                "point" => Form::Point,
                "polygon" => Form::Polygon(points(child)?),
                "polyline" => Form::Polyline(points(child)?),
                "text" => Form::Text(Rc::new(self.lettering(child)?)),
                _ => continue,
            }));
        }
        Ok(None)
    }

    fn lettering(&mut self, element: &Element<'_>) -> Result<Lettering> {
        let is_on = |name| Ok::<_, Failure>(element.flag(name)? == Some(true));
        let family = element.text("fontfamily").map(|name| name.to_lowercase().replace('-', " "));
        let left_out = [
            (
                "fontfamily",
                family.is_some_and(|name| name != "sans serif"),
                "in the game's own font",
            ),
            ("italic", is_on("italic")?, "without italics"),
            ("halign", element.text("halign") == Some("justify"), "without being justified"),
        ];
        for (attribute, is_asked_for, how) in left_out {
            if is_asked_for {
                self.warn(element.remark_on(attribute, format!("this text is drawn {how}")));
            }
        }
        Ok(Lettering {
            text: element.content.text.to_string(),
            color: self.color(element, "color").unwrap_or([0, 0, 0, 255]),
            pixels: element.number("pixelsize")?.unwrap_or(16.0),
            wraps: is_on("wrap")?,
            alignment: ["halign", "valign"].map(|name| match element.text(name) {
                Some("center") => 0.5,
                Some("right" | "bottom") => 1.0,
                _ => 0.0,
            }),
            is_underlined: is_on("underline")?,
            is_struck_out: is_on("strikeout")?,
        })
    }
}
