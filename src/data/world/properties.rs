//! Reading an element's properties as typed values.

use std::fmt;

use super::loader::Loader;
use super::property::Property;
use super::schema::{Field, FieldKind, Schema};
use crate::data::declarations::snippet::SnippetKind;
use crate::data::runtime::reaction::Reaction;
use crate::data::text::diagnostic::{ParseError, Span, quoted};
use crate::data::text::mapped::Mapped;
use crate::data::text::token::number;
use crate::data::text::word::{Thing, Word};
use crate::data::text::xml::Node;
use crate::stage::Sheet;

/// The properties of one element of an XML world, for
/// [`Playbook::add_element`](crate::data::Playbook::add_element).
///
/// A property is a child element or an attribute, in any letter case. One that is wrong is a load
/// error, and reads as missing meanwhile.
pub struct Properties<'a> {
    pub(crate) loader: Loader<'a>,
    pub(crate) node: &'a Node<'a>,
    /// The element's id or `Type:line`.
    pub(crate) owner: Word,
    pub(crate) id: Option<Word>,
    asked: Vec<&'static str>,
    missing: Vec<&'static str>,
    /// What has been asked for, if the element is only being described.
    pub(crate) schema: Option<Schema>,
}

impl<'a> Properties<'a> {
    pub(crate) fn new(loader: Loader<'a>, node: &'a Node<'a>, owner: Word) -> Self {
        Self { loader, node, owner, id: None, asked: Vec::new(), missing: Vec::new(), schema: None }
    }

    /// A property that may be left out.
    pub fn optional<T: Property>(&mut self, name: &'static str) -> Option<T> {
        self.describe(name, || T::KIND);
        let child = self.child(name).filter(|child| !child.is_nil(self.loader.text))?;
        self.within(child, name, |own| own.value())
    }

    /// A property that is `default` when left out, which the editor then shows.
    pub fn or<T: Property>(&mut self, name: &'static str, default: T) -> T {
        let value = self.optional(name);
        self.amend(name, |field| field.default = default.parts());
        value.unwrap_or(default)
    }

    fn describe(&mut self, name: &'static str, kind: impl FnOnce() -> FieldKind) {
        if let Some(Schema { fields, .. }) = &mut self.schema
            && !fields.iter().any(|field| field.name == name)
        {
            fields.push(Field { name, kind: kind(), is_required: false, default: Vec::new() });
        }
    }

    fn amend(&mut self, name: &str, change: impl FnOnce(&mut Field)) {
        let mut fields = self.schema.iter_mut().flat_map(|schema| &mut schema.fields);
        if let Some(field) = fields.find(|field| field.name == name) {
            change(field);
        }
    }

    /// Reads each child of a name that may come any number of times.
    pub(crate) fn groups<T>(
        &mut self,
        name: &'static str,
        read: fn(&mut Properties<'_>) -> Option<T>,
    ) -> Vec<T> {
        if self.schema.is_some() {
            let schema = self.within(&Node::default(), name, |own| own.described_by(read));
            self.describe(name, || FieldKind::Groups(schema.fields));
        }
        self.children(name).filter_map(|child| self.within(child, name, read)).collect()
    }

    pub(crate) fn described_by<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> Schema {
        self.schema = Some(Schema::default());
        read(self);
        self.schema.take().unwrap_or_default()
    }

    /// A property that must be there.
    pub fn required<T: Property>(&mut self, name: &'static str) -> T {
        let is_given = |child: &Node<'_>| child.is(name) && !child.is_nil(self.loader.text);
        if !self.node.children.iter().any(is_given) {
            self.missing.push(name);
        }
        let value = self.optional(name);
        self.amend(name, |field| field.is_required = true);
        value.unwrap_or_default()
    }

    /// Makes a load error at a property, or at the element if it has none of that name.
    pub fn reject(&mut self, name: &str, message: impl fmt::Display) {
        let at = self.node.children.iter().find(|child| child.is(name)).unwrap_or(self.node);
        self.error(&at.span, message);
    }

    fn error(&mut self, span: &Span, message: impl fmt::Display) {
        self.loader.problems.error(self.loader.text, span.clone(), message);
    }

    pub(crate) fn children(
        &mut self,
        name: &'static str,
    ) -> impl Iterator<Item = &'a Node<'a>> + use<'a> {
        self.asked.push(name);
        self.node.children.iter().filter(move |child| child.is(name))
    }

    fn child(&mut self, name: &'static str) -> Option<&'a Node<'a>> {
        let mut all = self.children(name);
        let first = all.next()?;
        if let Some(second) = all.next() {
            let Loader { text, problems, .. } = &mut self.loader;
            problems
                .error(text, second.span.clone(), format_args!("`{name}` is given twice"))
                .also(text, first.span.clone(), "the first is here");
        }
        Some(first)
    }

    /// Reads a child's own properties, and checks that it has no others.
    pub(crate) fn within<T>(
        &mut self,
        child: &Node<'_>,
        name: &str,
        read: impl FnOnce(&mut Properties<'_>) -> T,
    ) -> T {
        let Loader { text, reading, problems, declarations } = &mut self.loader;
        let mut own = Properties::new(
            Loader { text, reading, problems, declarations },
            child,
            Word::from(&*format!("{}.{name}", self.owner)),
        );
        let value = read(&mut own);
        own.finish();
        value
    }

    pub(crate) fn stated_type(&mut self) -> Option<(String, Span)> {
        let Mapped { text, places } = self.loader.content(self.node.attribute("type")?)?;
        let span = places[0]..places[text.len()];
        Some((text, span))
    }

    pub(crate) fn value<T: Property>(&mut self) -> Option<T> {
        if let Some((stated, span)) = self.stated_type() {
            let is_whole = ["int", "integer"].iter().any(|word| word.eq_ignore_ascii_case(&stated));
            if !T::TYPES.iter().any(|word| word.eq_ignore_ascii_case(&stated)) {
                self.error(
                    &span,
                    format_args!(
                        "{} is a `{}`, not {}",
                        quoted(self.node.name),
                        T::TYPES[0],
                        quoted(&stated)
                    ),
                );
            } else if is_whole
                && self.node.content(self.loader.text).is_ok_and(|content| {
                    number(&content.text).is_some_and(|value| value.fract() != 0.0)
                })
            {
                self.error(&span, "this is no `int`, since it has a fraction");
            }
        }
        T::read(self)
    }

    pub(crate) fn content(&mut self) -> Option<Mapped> {
        self.asked.push("");
        self.loader.content(self.node)
    }

    pub(crate) fn parsed<T>(
        &mut self,
        what: &str,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Option<T> {
        let Mapped { text, places } = self.content()?;
        parse(&text).or_else(|| {
            let span = if text.is_empty() {
                self.node.span.clone()
            } else {
                places[0]..places[text.len()]
            };
            let is_comma = text.contains(',') && number(&text.replace(',', ".")).is_some();
            let parse_error = ParseError::new(
                span,
                format!(
                    "expected {what}, found {}",
                    if text.is_empty() { "nothing".to_owned() } else { quoted(&text) }
                ),
            );
            self.loader.problems.parse_error(
                self.loader.text,
                if is_comma {
                    ParseError {
                        message: format!(
                            "{} has a comma, and a number needs a point",
                            quoted(&text)
                        ),
                        ..parse_error
                    }
                } else {
                    parse_error
                },
            );
            None
        })
    }

    /// Reports what is missing, and what nobody asked for.
    pub(crate) fn finish(mut self) {
        let (node, Loader { text, problems, .. }) = (self.node, &mut self.loader);
        for child in node
            .children
            .iter()
            .filter(|child| !child.is_markup() && !self.asked.iter().any(|name| child.is(name)))
        {
            if problems.are_too_many() {
                break;
            }
            let known = self.asked.iter().copied().filter(|name| !name.is_empty());
            self.missing.retain(|name| {
                crate::data::text::diagnostic::nearest(child.name, [*name]).is_none()
            });
            let list = known.clone().map(|name| format!("`{name}`")).collect::<Vec<_>>().join(", ");
            let help = if list.is_empty() {
                "it holds only text".to_owned()
            } else {
                format!("it may have {list}")
            };
            problems
                .error(
                    text,
                    child.span.clone(),
                    format_args!("{} has no property {}", quoted(node.name), quoted(child.name)),
                )
                .suggest(child.name, known)
                .help(help);
        }
        let stray = node
            .content(text)
            .ok()
            .filter(|content| !content.text.is_empty() && !self.asked.contains(&""));
        if let Some(Mapped { text: stray, places }) = stray {
            let wanted = self
                .missing
                .drain(..)
                .map(|name| format!("`<{name}>`"))
                .collect::<Vec<_>>()
                .join(", ");
            let problem = problems.error(
                text,
                places[0]..places[stray.len()],
                format_args!("{} holds properties, and this text is in none", quoted(node.name)),
            );
            if !wanted.is_empty() {
                problem.help(format_args!("it needs {wanted}"));
            }
        }
        for name in &self.missing {
            problems.error(
                text,
                node.span.clone(),
                format_args!("{} needs `{name}`", quoted(node.name)),
            );
        }
    }

    pub(crate) fn at_least(&mut self, name: &'static str, least: f32, default: f32) -> f32 {
        let value = self.or(name, default);
        if value < least {
            self.reject(name, format_args!("`{name}` must be at least {least}"));
        }
        value
    }

    pub(crate) fn size(&mut self) -> Option<[f32; 2]> {
        let size: [f32; 2] = self.optional("Size")?;
        if size.iter().any(|side| *side < 0.0) {
            self.reject("Size", "a size cannot be negative");
        }
        Some(size)
    }

    pub(crate) fn condition(&mut self, name: &'static str) -> Reaction {
        self.describe(name, || FieldKind::Condition);
        let read = |own: &mut Properties<'_>| {
            own.content()
                .filter(|content| !content.text.is_empty())
                .map(|content| own.loader.defer(&own.owner, SnippetKind::Condition, content))
        };
        self.child(name).and_then(|child| self.within(child, name, read)).unwrap_or_default()
    }

    /// A property that lists names of one kind.
    pub(crate) fn names(&mut self, name: &'static str, thing: Thing, but: &str) -> Vec<Word> {
        self.describe(name, || FieldKind::Names(thing));
        let written =
            self.child(name).and_then(|child| self.within(child, name, |own| own.content()));
        written.map(|written| self.loader.names(&written, thing, but)).unwrap_or_default()
    }

    /// Lets verbs that need this kind of thing take the element.
    pub(crate) fn is_a(&mut self, thing: Thing) {
        if let Some(schema) = &mut self.schema {
            schema.things.push(thing);
        }
        if let Some(id) = &self.id {
            self.loader.declarations.names.add(thing, id);
        }
    }

    /// The name of some art. A PNG of that name beside the file is read; or else a screenplay or
    /// the game may have it.
    pub(crate) fn texture(&mut self, name: &'static str) -> Option<Word> {
        let texture = self.optional::<String>(name).filter(|texture| !texture.is_empty())?;
        let Loader { text, reading, problems, declarations } = &mut self.loader;
        let span = self
            .node
            .children
            .iter()
            .find(|child| child.is(name))
            .unwrap_or(self.node)
            .span
            .clone();
        if let Some(read) = reading
            .media
            .picture
            .as_ref()
            .filter(|_| declarations.unchecked.textures.get(&texture).is_none())
        {
            let file = if texture.to_lowercase().ends_with(".png") {
                texture.clone()
            } else {
                format!("{texture}.png")
            };
            let assets = &*reading.media.assets;
            let is_there =
                assets.exists(&assets.find(text.path.parent().unwrap_or(&text.path), &file));
            match declarations.files.read(assets, &text.path, &file, read) {
                Ok(bitmap) => {
                    declarations.names.add(Thing::Art, &texture);
                    declarations.scenery.add_sheet(&texture, Sheet::new(bitmap));
                }
                Err(cause) if is_there => {
                    problems.missing_file(
                        text,
                        span.clone(),
                        format_args!("cannot read {}: {cause}", quoted(&file)),
                    );
                }
                Err(_) => {}
            }
            declarations.unchecked.textures.entry(&texture, || (!is_there).then_some(span));
        }
        Some(Word::from(&*texture))
    }
}

impl fmt::Debug for Properties<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Properties({})", self.owner)
    }
}

impl Properties<'_> {
    pub(crate) fn take_id(&mut self, id: &str, span: Span) {
        self.id = Some(id.into());
        self.owner = id.into();
        self.loader.declarations.unchecked.ids.push((id.into(), span));
        self.is_a(Thing::Actor);
    }
}
