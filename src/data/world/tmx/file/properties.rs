//! The custom properties that mean something to us, whatever type Tiled gave them.

use std::rc::Rc;

use super::element::{Element, flag};
use super::reader::Reader;
use crate::data::text::diagnostic::{nearest, quoted};
use crate::data::text::mapped::Mapped;
use crate::data::world::property::decimal;

pub(crate) const OF_MAP: &[&str] = &["Gravity", "PlayerSpeed", "JumpSpeed"];
pub(super) const OF_LAYER: &[&str] = &["solid", "collides"];
/// A tile has these too, and passes them on to its objects.
pub(super) const OF_OBJECT: &[&str] =
    &["solid", "collides", "OnEnter", "OnExit", "OnInteract", "If", "Once", "By"];
/// The properties that make an object a trigger.
pub(crate) const HANDLERS: [&str; 3] = ["OnEnter", "OnExit", "OnInteract"];
const FLAGS: [&str; 3] = ["solid", "collides", "Once"];

#[derive(Clone)]
pub(crate) struct Property {
    /// As we spell it.
    name: &'static str,
    /// Its value. A list has commas between its items.
    pub text: String,
    /// The same with its places, if it is in the map's own file.
    pub written: Option<Mapped>,
    /// The ids of the objects that it refers to.
    pub objects: Vec<u32>,
}

/// Of two with one name, the first counts.
#[derive(Clone, Default)]
pub(crate) struct Properties(Vec<Rc<Property>>);

impl Properties {
    pub fn get(&self, name: &str) -> Option<&Property> {
        self.0.iter().find(|property| property.name == name).map(|property| &**property)
    }

    pub fn flag(&self, name: &str) -> Option<bool> {
        flag(&self.get(name)?.text)
    }

    /// What `solid` and `collides` say, if either is there.
    pub fn solidity(&self) -> Option<bool> {
        self.flag("solid").into_iter().chain(self.flag("collides")).reduce(|a, b| a || b)
    }

    /// Adds those of a template or a tile, which its own override.
    pub fn inherit(&mut self, from: &Self) {
        for property in &from.0 {
            if self.get(property.name).is_none() {
                self.0.push(Rc::clone(property));
            }
        }
    }
}

/// The known name that a name is a slip for. A game's own `cold`, `On` or `id` is not one.
fn near_miss(name: &str, known: &[&'static str]) -> Option<&'static str> {
    let letters: String = name.chars().filter(|c| c.is_alphanumeric()).collect();
    let letters = letters.to_lowercase();
    let meant = nearest(&letters, known.iter().copied())?;
    let allowed = match meant.len() {
        ..=4 => 0,
        5..=8 => 1,
        _ => 2,
    };
    (strsim::osa_distance(&letters, &meant.to_lowercase()) <= allowed).then_some(meant)
}

impl Reader<'_, '_> {
    /// Those of an element's properties that are among the `known`.
    pub(super) fn properties(&mut self, owner: &Element<'_>, known: &[&'static str]) -> Properties {
        let mut properties = Properties::default();
        for element in owner.all("properties").flat_map(|all| all.all("property")) {
            let name = element.text("name").unwrap_or_default();
            if let Some(name) = known.iter().find(|known| known.eq_ignore_ascii_case(name)) {
                properties.0.push(Rc::new(self.property(element, name)));
            } else if HANDLERS.iter().any(|handler| handler.eq_ignore_ascii_case(name)) {
                let remark =
                    element.remark_on("name", format!("{} has no effect here", quoted(name)));
                self.warn(remark.help("put it on an object"));
            } else if let Some(meant) = near_miss(name, known) {
                let message = format!("the property {} has no effect", quoted(name));
                self.suggest(element.remark_on("name", message), meant);
            }
        }
        properties
    }

    fn property(&mut self, element: &Element<'_>, name: &'static str) -> Property {
        let mut texts = Vec::new();
        let mut objects = Vec::new();
        for item in [element].into_iter().chain(element.all("item")) {
            let text = item.value("value").unwrap_or(&item.content).text.trim();
            match item.text("type") {
                // Tiled writes 0 for no object.
                Some("object") => objects.extend(text.parse().ok().filter(|id: &u32| *id > 0)),
                Some("class") => self.warn(item.remark(format!("`{name}` cannot be a class"))),
                _ if text.is_empty() => {}
                _ => texts.push(text),
            }
        }
        let text = texts.join(", ");

        let wanted = if FLAGS.contains(&name) && flag(&text).is_none() {
            Some("`true`, `false` or a number")
        } else if OF_MAP.contains(&name) && decimal(&text).is_none() {
            Some("a number")
        } else {
            None
        };
        if let Some(wanted) = wanted.filter(|_| !text.is_empty()) {
            let message =
                format!("`{name}` is ignored: it must be {wanted}, not {}", quoted(&text));
            self.warn(element.remark_on("value", message));
        }

        let value = element.value("value").unwrap_or(&element.content);
        let node = value.node.filter(|_| Rc::ptr_eq(element.file, self.loader.text));
        let written = node.and_then(|node| node.content(element.file).ok());
        Property { name, text, written: written.filter(|it| !it.text.is_empty()), objects }
    }
}
