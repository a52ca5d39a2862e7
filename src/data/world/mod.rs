//! Worlds: XML files of elements, and Tiled maps.
//!
//! This file walks the XML. For each element it finds one of the [`element_types`], which reads
//! its [`properties`]. [`elements`] has the built-in types, and [`tmx`] reads Tiled maps.

pub(crate) mod constants;
pub(crate) mod element_types;
pub(crate) mod elements;
pub(crate) mod loader;
pub(crate) mod map_object;
pub(crate) mod place;
pub(crate) mod properties;
pub(crate) mod property;
pub(crate) mod props;
pub(crate) mod schema;
pub(crate) mod tmx;

use std::rc::Rc;

use self::element_types::ElementTypes;
use self::loader::{Loader, Reading};
use self::properties::Properties;
use super::declarations::element::Placed;
use super::declarations::{Declarations, is_tuning};
use super::text::clean::Text;
use super::text::diagnostic::{Problems, Span, quoted};
use super::text::token::is_blank;
use super::text::word::Word;
use super::text::xml::{self, Node};
use crate::data::declarations::element::identity_of;
use crate::util::StableHash;

fn has_extension(text: &Text, extension: &str) -> bool {
    text.path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

pub(crate) fn is_world(text: &Text) -> bool {
    let starts_with_tag = text.text.trim_start_matches(is_blank).starts_with('<');
    has_extension(text, "xml")
        || has_extension(text, "tmx")
        || is_json(text)
        || (starts_with_tag && !has_extension(text, "scene"))
}

/// Tiled's maps are the only JSON that is read.
fn is_json(text: &Text) -> bool {
    has_extension(text, "tmj")
        || (has_extension(text, "json") && text.text.trim_start().starts_with('{'))
}

/// `None` if so little can be read that the file's names are unknown.
pub(crate) fn outline(
    text: &Rc<Text>,
    reading: &Reading<'_>,
    types: &ElementTypes,
    problems: &mut Problems,
) -> Option<Declarations> {
    let mut declarations = Declarations::default();
    let mut loader = Loader { text, reading, problems, declarations: &mut declarations };
    if is_json(text) {
        return tmx::read(tmx::Format::Json, &mut loader).map(|()| declarations);
    }
    let top = xml::parse(text, loader.problems)?;
    let is_type = |node: &Node<'_>| types.knows(&type_of(node, text, types).0);
    let root = match &top.children[..] {
        [map] if map.is("map") && map.attribute("tilewidth").is_some() => {
            return tmx::read(tmx::Format::Xml(map), &mut loader).map(|()| declarations);
        }
        [] if has_extension(text, "tmx") => {
            loader.problems.error(text, 0..0, "there is no map in this file");
            return None;
        }
        [root] if !is_type(root) => root,
        _ => &top,
    };
    for node in [&top, root].into_iter().take(1 + usize::from(!root.name.is_empty())) {
        if let Some(stray) = loader.content(node).filter(|stray| !stray.text.is_empty()) {
            loader.problems.error(
                text,
                stray.places[0]..stray.places[stray.text.len()],
                "this text is in no element",
            );
        }
    }
    for constant in root.children.iter().filter(|node| node.is_attribute && is_tuning(node.name)) {
        let message = format!("{} has no effect here", quoted(constant.name));
        loader.problems.warning(text, constant.span.clone(), message).help("put it in `Constants`");
    }
    for node in root.children.iter().filter(|node| !node.is_attribute) {
        element(node, types, &mut loader);
    }
    Some(declarations)
}

/// An element's type and its place. .NET names the tag after a base class, and gives the type in
/// `xsi:type`. A known tag still counts if that type is unknown.
fn type_of(node: &Node<'_>, text: &Text, types: &ElementTypes) -> (String, Span) {
    let stated = node.schema_type(text);
    let stated = stated.filter(|(name, _)| types.knows(name) || !types.knows(node.name));
    stated.unwrap_or_else(|| (node.name.to_owned(), node.span.clone()))
}

fn element(node: &Node<'_>, types: &ElementTypes, loader: &mut Loader<'_>) {
    let Loader { text, reading, problems, declarations } = loader;
    if problems.are_too_many() {
        return;
    }
    let (name, span) = type_of(node, text, types);
    if name.eq_ignore_ascii_case("Constants") {
        return constants::read(node, Loader { text, reading, problems, declarations });
    }
    let Some((kind, read)) = types.0.find(&name) else {
        let known = || types.0.names().chain(["Constants"]);
        problems
            .error(text, span, format_args!("there is no element {}", quoted(&name)))
            .suggest(&name, known())
            .help(format_args!("there are {}", known().collect::<Vec<_>>().join(", ")));
        return;
    };
    let line = text.line_of(node.span.start);
    let mut properties = Properties::new(
        Loader { text, reading, problems, declarations },
        node,
        Word::from(&*format!("{kind}:{line}")),
    );
    if let Some(id) = properties.optional::<String>("Id").filter(|id| !id.is_empty()) {
        let written =
            node.children.iter().find(|child| child.is("Id")).and_then(|id| id.content(text).ok());
        properties.take_id(
            &id,
            written.map_or(node.span.clone(), |id| id.places[0]..id.places[id.text.len()]),
        );
    }
    let build = read(&mut properties);
    let id = properties.id.clone();
    let name = properties.owner.clone();
    properties.finish();
    let identity = id.as_deref().map_or_else(|| identity_by_content(node, text), identity_of);
    declarations.elements.push(Placed { id, identity, name, line, build });
}

/// An element with no id is known by what it says, however that is laid out.
fn identity_by_content(node: &Node<'_>, text: &Text) -> StableHash {
    let pieces = node.pieces.iter().map(|(span, _)| &text.text[span.clone()]);
    let own = pieces.flat_map(str::split_whitespace).fold(identity_of(node.name), StableHash::text);
    let children = node.children.iter().map(|child| identity_by_content(child, text).finish());
    own.number(children.fold(0, u64::wrapping_add))
}

/// Each type of element, in the order they were added.
#[cfg(feature = "editor")]
pub(crate) fn describe(reading: &Reading<'_>, types: &ElementTypes) -> schema::Schemas {
    let text = &Rc::new(Text::new("".into(), ""));
    let node = Node::default();
    let describe = |(name, read): (&Word, &element_types::ReadElement)| {
        let loader = Loader {
            text,
            reading,
            problems: &mut Problems::default(),
            declarations: &mut Declarations::default(),
        };
        let schema = Properties::new(loader, &node, name.clone()).described_by(|own| {
            own.optional::<String>("Id");
            read(own)
        });
        (name.clone(), schema)
    };
    types.0.iter().map(describe).collect()
}
