//! Adding, moving, copying and deleting elements.

use super::element::Part;
use super::shapes::parts_of;
use super::{Area, Element, Key, Level, Shape, place_of};
use crate::data::Thing;
use crate::data::authoring::{Field, FieldKind, well_formed};

impl Element {
    /// Gives a field a first value that suits an element in this area.
    pub fn start_field(&mut self, field: &Field, [x, y, w, h]: Area) {
        let at = [(field.name, 0)];
        match (&field.kind, field.name) {
            (FieldKind::Vector | FieldKind::Rectangle, _) if !field.default.is_empty() => {
                for (part, text) in parts_of(&field.kind).iter().zip(&field.default) {
                    self.set(&[at[0], (part, 0)], text, "");
                }
            }
            (FieldKind::Vector, "Size") => self.set_numbers(&at, &[w, h]),
            (FieldKind::Vector, name) if name.ends_with("Position") => {
                self.set_numbers(&at, &[x, y])
            }
            (FieldKind::Vector, _) => self.set_numbers(&at, &[0.0; 2]),
            (FieldKind::Rectangle, "TriggerArea") => {
                self.set_numbers(&at, &[x - 48.0, y, w + 80.0, h])
            }
            (FieldKind::Rectangle, "OpenCollisionArea") => {
                self.set_numbers(&at, &[x, y, w, h.min(8.0)])
            }
            (FieldKind::Rectangle, _) => self.set_numbers(&at, &[x, y, w, h]),
            (FieldKind::Path, _) => {
                for (nth, rise) in [0.0, 64.0].into_iter().enumerate() {
                    self.set_numbers(&[at[0], ("point", nth)], &[x, y - rise]);
                }
            }
            (FieldKind::Groups(_), name) => {
                self.append(Self::new(name));
            }
            (FieldKind::Number, _) => self.set(&at, "0", ""),
            (FieldKind::Bool, _) => self.set(&at, "false", ""),
            (FieldKind::Text, name) => self.set(&at, name, ""),
            _ => {
                self.reach(&at);
            }
        }
    }
}

impl Level {
    pub fn fields(&self, element: &Element) -> &[Field] {
        self.schema(element).map_or(&[], |schema| &schema.fields)
    }

    /// Its shapes, with a body of no stated size counted as a point.
    pub fn shapes(&self, key: Key) -> Vec<Shape> {
        self.element(key)
            .map(|element| element.shapes(self.fields(element), [0.0; 2]))
            .unwrap_or_default()
    }

    fn indent(&self) -> String {
        let usual = [self.line_end, if self.holder().is_some() { "  " } else { "" }].concat();
        self.root().indent().filter(|indent| !indent.is_empty()).map_or(usual, str::to_owned)
    }

    fn append(&mut self, mut element: Element) -> Key {
        self.last_key += 1;
        element.key = self.last_key;
        let indent = self.indent();
        let line_end = self.line_end.to_owned();
        let root = self.edit_root();
        if root.append_after(indent, element) + 1 == root.parts.len() {
            root.parts.push(Part::Text(line_end));
        }
        self.last_key
    }

    /// Adds an element with what it must have. With no `size` it takes a usual one.
    pub fn place(&mut self, kind: &str, [x, y]: [f64; 2], size: Option<[f64; 2]>) -> Key {
        let mut element = Element::new(kind);
        let schema = self.words.schema(kind).cloned().unwrap_or_default();
        let [w, h] = size.unwrap_or(match kind {
            _ if schema.things.contains(&Thing::Door) => [8.0, 48.0],
            "Hazard" | "JumpPad" => [32.0, 8.0],
            _ => [32.0, 32.0],
        });
        // What verbs act on needs an id.
        if schema.things.iter().any(|thing| *thing != Thing::Actor) {
            element.set(&[("Id", 0)], &self.unused_id(&kind.to_lowercase(), 1), "");
        }
        for field in schema
            .fields
            .iter()
            .filter(|field| field.is_required || (field.name == "Size" && size.is_some()))
        {
            element.start_field(field, [x, y, w, h]);
        }
        let outer = self.indent();
        let step = Some(outer.trim_start_matches(['\r', '\n']))
            .filter(|step| !step.is_empty())
            .unwrap_or("  ");
        let lines = element
            .children()
            .flat_map(|child| [Part::Text([&outer, step].concat()), Part::Element(child.clone())]);
        element.parts = lines.chain([Part::Text(outer.clone())]).collect();
        self.append(element)
    }

    pub fn shift(&mut self, key: Key, by: [f64; 2]) {
        let shapes = self.shapes(key);
        self.edit(key, |element, _| {
            for shape in shapes.iter() {
                element.shift(shape, by);
            }
        });
    }

    pub fn delete(&mut self, key: Key) {
        if let Some(at) = place_of(self.root(), key) {
            self.edit_root().remove_part(at);
        }
    }

    /// Their XML, in the level's order.
    pub fn copy(&self, keys: &[Key]) -> String {
        let picked = self.elements().filter(|element| keys.contains(&element.key));
        picked.map(|element| format!("{element}\n")).collect()
    }

    /// Adds the elements in some XML, moved by `by`. Those whose ids are taken get new ones, and
    /// their code follows.
    pub fn paste(&mut self, xml: &str, by: [f64; 2]) -> Vec<Key> {
        let text = well_formed("".as_ref(), xml.as_bytes())
            .map(|decoded| decoded.text)
            .unwrap_or_default();
        let top = Element::parse(&text, &mut self.last_key).unwrap_or_default();
        let mut keys = Vec::new();
        let mut renamed = Vec::new();
        for element in top.children() {
            let mut element = Element::clone(element);
            if let Some(old) = element.id().filter(|id| self.with_id(id).is_some()) {
                let new =
                    self.unused_id(old.trim_end_matches(|last: char| last.is_ascii_digit()), 2);
                element.set(&[("Id", 0)], &new, "");
                renamed.push((old, new));
            }
            keys.push(self.append(element));
        }
        for &key in &keys {
            self.shift(key, by);
            self.redirect(key, &renamed);
        }
        keys
    }

    /// Adds a constant with an unused name.
    pub fn add_constant(&mut self) {
        let known =
            self.elements().find(|element| element.is("Constants")).map(|element| element.key);
        let key = known.unwrap_or_else(|| self.append(Element::new("Constants")));
        self.edit(key, |constants, _| {
            let name = (1..)
                .map(|n| format!("Constant{n}"))
                .find(|name| constants.get(&[(name, 0)]).is_none());
            if let Some(name) = name {
                constants.set(&[(&name, 0)], "0", "");
            }
        });
    }
}
