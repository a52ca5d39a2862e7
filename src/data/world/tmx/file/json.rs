//! Tiled's JSON, read into the elements that its XML would have.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::rc::Rc;

use serde_json::value::RawValue;

use super::element::{Element, Remark, Result, Value};
use crate::data::text::clean::Text;
use crate::data::text::diagnostic::{ParseError, Span};

/// Each level is parsed by itself, to learn its place, so depth multiplies the cost.
const MAX_DEPTH: usize = 16;

type Members<'t> = BTreeMap<String, &'t RawValue>;

/// The keys whose values become elements. For a list, each item becomes one.
const CHILDREN: [(&str, &str); 7] = [
    ("objectgroup", "objectgroup"),
    ("object", "object"),
    ("objects", "object"),
    ("tileset", "tileset"),
    ("tilesets", "tileset"),
    ("tileoffset", "tileoffset"),
    ("tiles", "tile"),
];

/// Reads a file whose top is an element of this name.
pub(super) fn parse<'t>(file: &'t Rc<Text>, name: &'t str) -> Result<Element<'t>> {
    let json = Json { file };
    let top = serde_json::from_str(&file.text).map_err(|cause| json.damaged(&file.text, &cause))?;
    json.element(name, top, 0)
}

struct Json<'t> {
    file: &'t Rc<Text>,
}

fn is_list(raw: &RawValue) -> bool {
    raw.get().starts_with('[')
}

fn is_object(raw: &RawValue) -> bool {
    raw.get().starts_with('{')
}

impl<'t> Json<'t> {
    /// The place of a part of the file's text.
    fn place(&self, part: &str) -> Span {
        let start = part.as_ptr().addr().saturating_sub(self.file.text.as_ptr().addr());
        start..start + part.len()
    }

    fn remark(&self, span: Span, message: String) -> Remark {
        Remark { file: Rc::clone(self.file), problem: ParseError::new(span, message) }
    }

    /// The error counts its line and column from the start of `part`.
    fn damaged(&self, part: &str, cause: &serde_json::Error) -> Remark {
        let before = part.split_inclusive('\n').take(cause.line().saturating_sub(1));
        let offset = before.map(str::len).sum::<usize>() + cause.column().saturating_sub(1);
        let at = self.place(part).start + offset.min(part.len());
        let cause = cause.to_string();
        let cause = cause.rsplit_once(" at line ").map_or(&*cause, |(cause, _)| cause);
        self.remark(at..at, format!("this is not JSON as Tiled writes it: {cause}"))
    }

    fn members(&self, raw: &'t RawValue) -> Result<Members<'t>> {
        Ok(serde_json::from_str(raw.get()).map_err(|cause| self.damaged(raw.get(), &cause))?)
    }

    fn items(&self, raw: &'t RawValue) -> Result<Vec<&'t RawValue>> {
        Ok(serde_json::from_str(raw.get()).map_err(|cause| self.damaged(raw.get(), &cause))?)
    }

    /// A string's text, nothing for `null`, and anything else as it is written.
    fn value(&self, raw: &'t RawValue) -> Result<Value<'t>> {
        let written = raw.get();
        let text = match written {
            "null" => Cow::Borrowed(""),
            _ if written.starts_with('"') => Cow::Owned(
                serde_json::from_str(written).map_err(|cause| self.damaged(written, &cause))?,
            ),
            _ => Cow::Borrowed(written),
        };
        Ok(Value { text, span: self.place(written), node: None })
    }

    fn empty(&self, name: &'t str, raw: &RawValue) -> Element<'t> {
        let start = self.place(raw.get()).start;
        Element::new(self.file, name, start..start + 1)
    }

    fn element(&self, name: &'t str, raw: &'t RawValue, depth: usize) -> Result<Element<'t>> {
        let mut element = self.empty(name, raw);
        if depth > MAX_DEPTH {
            return Err(element.remark(format!("JSON may nest at most {MAX_DEPTH} deep")).into());
        }
        let members = self.members(raw)?;
        for (key, &raw) in &members {
            let child = CHILDREN.iter().find(|(known, _)| known == key).map(|(_, child)| *child);
            match (&**key, child) {
                _ if raw.get() == "null" => {}
                ("tiles", _) if is_object(raw) => {
                    for (id, tile) in self.members(raw)? {
                        element.children.push(with_id(self.element("tile", tile, depth + 1)?, id));
                    }
                }
                ("tileproperties", _) => {
                    for (id, properties) in self.members(raw)? {
                        let mut tile = with_id(self.empty("tile", properties), id);
                        tile.children.push(self.properties(properties, depth + 1)?);
                        element.children.push(tile);
                    }
                }
                (_, Some(child)) if is_list(raw) => self.list(&mut element, child, raw, depth)?,
                (_, Some(child)) => element.children.push(self.element(child, raw, depth + 1)?),
                ("layers", _) => {
                    for layer in self.items(raw)? {
                        let layer = self.element("layer", layer, depth + 1)?;
                        element.children.push(named_for_its_type(layer)?);
                    }
                }
                ("data" | "chunks", _) if name == "layer" => {
                    element.children.push(self.data(key, raw, &members, depth)?);
                }
                ("data", _) => element.content = self.cells(raw)?,
                ("animation", _) => {
                    let mut animation = self.empty("animation", raw);
                    self.list(&mut animation, "frame", raw, depth)?;
                    element.children.push(animation);
                }
                ("properties", _) => element.children.push(self.properties(raw, depth + 1)?),
                ("value", _) if is_list(raw) => self.list(&mut element, "item", raw, depth)?,
                ("image", _) => element.children.push(self.image(raw, &members)?),
                ("polygon", _) => element.children.push(self.line("polygon", raw)?),
                ("polyline", _) => element.children.push(self.line("polyline", raw)?),
                ("text", _) if is_object(raw) => {
                    let mut text = self.element("text", raw, depth + 1)?;
                    text.content = text.value("text").cloned().unwrap_or_default();
                    element.children.push(text);
                }
                _ => element.attributes.push((key.clone().into(), self.value(raw)?)),
            }
        }
        for shape in ["ellipse", "capsule", "point"] {
            if element.text(shape) == Some("true") {
                element.children.push(self.empty(shape, raw));
            }
        }
        Ok(element)
    }

    fn list(
        &self,
        parent: &mut Element<'t>,
        name: &'t str,
        raw: &'t RawValue,
        depth: usize,
    ) -> Result<()> {
        for item in self.items(raw)? {
            parent.children.push(self.element(name, item, depth + 1)?);
        }
        Ok(())
    }

    /// They are a list, or before Tiled 1.2 an object.
    fn properties(&self, raw: &'t RawValue, depth: usize) -> Result<Element<'t>> {
        let mut properties = self.empty("properties", raw);
        if is_list(raw) {
            self.list(&mut properties, "property", raw, depth)?;
            return Ok(properties);
        }
        for (name, raw) in self.members(raw)? {
            let value = self.value(raw)?;
            let name = Value { text: name.into(), ..value.clone() };
            let attributes = vec![("name".into(), name), ("value".into(), value)];
            properties.children.push(Element { attributes, ..self.empty("property", raw) });
        }
        Ok(properties)
    }

    /// A tile layer's `data` or `chunks`. Their format stands beside them, among its `members`.
    fn data(
        &self,
        key: &str,
        raw: &'t RawValue,
        members: &Members<'t>,
        depth: usize,
    ) -> Result<Element<'t>> {
        let mut data = self.empty("data", raw);
        if key == "chunks" {
            self.list(&mut data, "chunk", raw, depth)?;
        } else {
            data.content = self.cells(raw)?;
        }
        for name in ["encoding", "compression"] {
            if let Some(raw) = members.get(name) {
                data.attributes.push((name.into(), self.value(raw)?));
            }
        }
        if !members.contains_key("encoding") {
            let csv = Value { text: "csv".into(), span: data.span.clone(), node: None };
            data.attributes.push(("encoding".into(), csv));
        }
        Ok(data)
    }

    /// A string of Base64, or a list of numbers, which without its brackets is CSV.
    fn cells(&self, raw: &'t RawValue) -> Result<Value<'t>> {
        match raw.get().strip_prefix('[').and_then(|list| list.strip_suffix(']')) {
            Some(csv) => Ok(Value { text: csv.into(), span: self.place(csv), node: None }),
            None => self.value(raw),
        }
    }

    /// An image's attributes stand beside it, among its owner's `members`.
    fn image(&self, raw: &'t RawValue, members: &Members<'t>) -> Result<Element<'t>> {
        let mut image = self.empty("image", raw);
        for (key, name) in [
            ("image", "source"),
            ("imagewidth", "width"),
            ("imageheight", "height"),
            ("transparentcolor", "trans"),
        ] {
            if let Some(raw) = members.get(key) {
                image.attributes.push((name.into(), self.value(raw)?));
            }
        }
        Ok(image)
    }

    fn line(&self, name: &'t str, raw: &'t RawValue) -> Result<Element<'t>> {
        let mut points = Vec::new();
        for point in self.items(raw)? {
            let point = self.members(point)?;
            let [x, y] = ["x", "y"].map(|key| point.get(key).map_or("0", |raw| raw.get()));
            points.push(format!("{x},{y}"));
        }
        let line = self.empty(name, raw);
        let points = Value { text: points.join(" ").into(), span: line.span.clone(), node: None };
        Ok(Element { attributes: vec![("points".into(), points)], ..line })
    }
}

/// In XML, each type of layer has a tag of its own.
fn named_for_its_type(mut layer: Element<'_>) -> Result<Element<'_>> {
    layer.name = match layer.text("type") {
        Some("tilelayer") => "layer",
        Some("objectgroup") => "objectgroup",
        Some("imagelayer") => "imagelayer",
        Some("group") => "group",
        _ => {
            let message = "a layer's `type` must be tilelayer, objectgroup, imagelayer or group";
            return Err(layer.remark_on("type", message).into());
        }
    };
    Ok(layer)
}

/// Before Tiled 1.2, a tile's id was its key.
fn with_id(mut tile: Element<'_>, id: String) -> Element<'_> {
    let id = Value { text: id.into(), span: tile.span.clone(), node: None };
    tile.attributes.push(("id".into(), id));
    tile
}
