//! Worlds: XML files of elements, and Tiled maps.

mod constants;
mod creatures;
mod events;
mod fixtures;
mod forces;
mod looks;
mod properties;
pub(super) mod property;
pub(super) mod schema;
mod snippet;
mod tmx;
mod triggers;
pub(super) mod xml;

use std::rc::Rc;

use hecs::Entity;

pub(super) use self::creatures::{release, respawn};
pub(super) use self::events::EventPlan;
pub use self::fixtures::{Door, Platform};
pub(super) use self::fixtures::{set_moving, set_open};
use self::properties::Loader;
pub use self::properties::Properties;
pub use self::property::Property;
pub use self::snippet::Reaction;
pub(super) use self::snippet::{Compiled, Snippet};
pub(super) use self::tmx::Marker;
pub use self::tmx::Route;
use self::xml::Node;
use super::diagnostic::{Problems, quoted};
use super::playbook::{Playbook, WeakBook};
use super::props::{Media, Props};
use super::source::Text;
use super::token::is_blank;
use super::verbs::{Pending, Verbs};
use super::word::{Index, Thing, Word};

pub(super) type Build = Box<dyn Fn(Entity) -> Pending>;
pub(super) type Read = Rc<dyn Fn(&mut Properties<'_>) -> Build>;
pub(super) type ElementTypes = Index<Read>;

pub(super) fn erase<F: IntoFuture + 'static>(build: impl Fn(Entity) -> F + 'static) -> Build {
    Box::new(move |entity| {
        let script = build(entity);
        Box::pin(async move { drop(script.await) })
    })
}

/// An element that has been read.
pub(super) struct Placed {
    pub id: Option<Word>,
    /// Its id or `Type:line`.
    pub name: Word,
    pub line: u32,
    pub build: Build,
}

/// What reading a world needs of its book.
pub(super) struct Reading<'a> {
    pub book: WeakBook,
    pub verbs: &'a Verbs,
    pub types: &'a ElementTypes,
    pub media: Media,
}

pub(super) fn add_elements(book: &Playbook) {
    for add in [creatures::add, fixtures::add, forces::add, triggers::add, events::add] {
        add(book);
    }
}

pub(super) fn is_world(text: &Text) -> bool {
    let ending = text.path.extension().unwrap_or_default().to_ascii_lowercase();
    ending == "xml"
        || ending == "tmx"
        || (ending != "scene" && text.text.trim_start_matches(is_blank).starts_with('<'))
}

/// `None` if the file is not XML at all.
pub(super) fn outline(
    text: &Rc<Text>,
    reading: &Reading<'_>,
    problems: &mut Problems,
) -> Option<Props> {
    let (top, mut props) = (xml::parse(text, problems)?, Props::default());
    let mut loader = Loader { text, reading, problems, props: &mut props };
    let is_type = |node: &Node<'_>| node.is("Constants") || reading.types.get(node.name).is_some();
    let root = match &top.children[..] {
        [map] if map.is("map") && map.attribute("tilewidth").is_some() => {
            return tmx::read(map, &mut loader).map(|()| props.with_newcomers());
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
    root.children
        .iter()
        .filter(|node| !node.is_attribute)
        .for_each(|node| element(node, &mut loader));
    Some(props.with_newcomers())
}

fn element(node: &Node<'_>, loader: &mut Loader<'_>) {
    let Loader { text, reading, problems, props } = loader;
    if problems.are_too_many() {
        return;
    }
    if node.is("Constants") {
        return constants::read(node, Loader { text, reading, problems, props });
    }
    let Some((kind, read)) = reading.types.find(node.name) else {
        let known = || reading.types.names().chain(["Constants"]);
        problems
            .error(
                text,
                node.span.clone(),
                format_args!("there is no element {}", quoted(node.name)),
            )
            .suggest(node.name, known())
            .help(format_args!("there are {}", known().collect::<Vec<_>>().join(", ")));
        return;
    };
    let line = text.line_of(node.span.start);
    let mut properties = Properties::new(
        Loader { text, reading, problems, props },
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
    let (id, name) = (properties.id.clone(), properties.owner.clone());
    properties.finish();
    props.elements.push(Placed { id, name, line, build });
}

/// Each type of element, in the order they were added.
#[cfg(feature = "editor")]
pub(super) fn describe(reading: &Reading<'_>) -> schema::Schemas {
    let (text, node) = (&Rc::new(Text::new("".into(), "")), Node::default());
    let describe = |(name, read): (&Word, &Read)| {
        let loader = Loader {
            text,
            reading,
            problems: &mut Problems::default(),
            props: &mut Props::default(),
        };
        let schema = Properties::new(loader, &node, name.clone()).described_by(|own| {
            own.optional::<String>("Id");
            read(own)
        });
        (name.clone(), schema)
    };
    reading.types.iter().map(describe).collect()
}

impl Properties<'_> {
    fn take_id(&mut self, id: &str, span: super::diagnostic::Span) {
        (self.id, self.owner) = (Some(id.into()), id.into());
        self.loader.props.ids.push((id.into(), span));
        self.is_a(Thing::Actor);
    }
}

impl Props {
    fn with_newcomers(mut self) -> Self {
        for name in std::mem::take(&mut self.newcomers).names() {
            self.introduce(name);
        }
        self
    }
}

/// A rectangle's corner and size.
fn split([x, y, width, height]: [f32; 4]) -> ([f32; 2], [f32; 2]) {
    ([x, y], [width, height])
}

fn position([x, y]: [f32; 2]) -> crate::stage::Position {
    crate::stage::Position::new(x, y)
}
