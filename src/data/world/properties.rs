//! Reading an element's properties as typed values.

use std::fmt;
use std::rc::Rc;

use super::Reading;
use super::property::Property;
use super::schema::{Field, FieldKind, Schema};
use super::snippet::{Reaction, Role, Snippet};
use super::xml::Node;
use crate::data::calls::{self, Mapped};
use crate::data::diagnostic::{Problems, Span, quoted};
use crate::data::props::{Props, find};
use crate::data::source::Text;
use crate::data::token::{Flaw, number};
use crate::data::word::{Thing, Word};
use crate::stage::Sheet;

/// One file, as it is being read.
pub(in crate::data) struct Loader<'a> {
    pub text: &'a Rc<Text>,
    pub reading: &'a Reading<'a>,
    pub problems: &'a mut Problems,
    pub props: &'a mut Props,
}

impl Loader<'_> {
    pub fn content(&mut self, node: &Node<'_>) -> Option<Mapped> {
        node.content(self.text).map_err(|flaw| self.problems.flaw(self.text, flaw)).ok()
    }

    /// Splits a list at its commas, and has each name checked. `but` needs no check.
    pub fn names(
        &mut self,
        Mapped { text, places }: &Mapped,
        thing: Thing,
        but: &str,
    ) -> Vec<Word> {
        let names = text.split([',', ';', '\n']).map(str::trim).filter(|name| !name.is_empty());
        for name in names.clone().filter(|name| !name.eq_ignore_ascii_case(but)) {
            let start = name.as_ptr().addr() - text.as_ptr().addr();
            self.defer(
                "",
                Role::Name(thing),
                Mapped {
                    text: name.to_owned(),
                    places: places[start..=start + name.len()].to_vec(),
                },
            );
        }
        names.map(Word::from).collect()
    }

    pub fn defer(&mut self, name: &str, role: Role, written: Mapped) -> Reaction {
        if matches!(role, Role::Code) {
            calls::survey(&written, self.reading.verbs, self.props, 0);
        }
        let slot = Rc::default();
        self.props.snippets.push(Snippet {
            name: name.into(),
            role,
            written,
            slot: Rc::clone(&slot),
        });
        Reaction(Some((self.reading.book.clone(), slot)))
    }
}

/// The properties of one element of an XML world, for [`Playbook::add_element`](crate::data::Playbook::add_element).
///
/// A property is a child element or an attribute, in any letter case. One that is wrong is a load
/// error, and reads as missing meanwhile.
pub struct Properties<'a> {
    pub(super) loader: Loader<'a>,
    pub(super) node: &'a Node<'a>,
    /// The element's id or `Type:line`.
    pub(super) owner: Word,
    pub(super) id: Option<Word>,
    asked: Vec<&'static str>,
    missing: Vec<&'static str>,
    /// What has been asked for, if the element is only being described.
    pub(super) schema: Option<Schema>,
}

/// The attributes that are about the XML, and no properties.
fn is_markup(node: &Node<'_>) -> bool {
    node.is_attribute
        && (node.is("type") || node.name.starts_with("xmlns") || node.name.contains(':'))
}

impl<'a> Properties<'a> {
    pub(super) fn new(loader: Loader<'a>, node: &'a Node<'a>, owner: Word) -> Self {
        Self { loader, node, owner, id: None, asked: Vec::new(), missing: Vec::new(), schema: None }
    }

    /// A property that may be left out.
    pub fn optional<T: Property>(&mut self, name: &'static str) -> Option<T> {
        self.describe(name, || T::KIND);
        let child = self.child(name)?;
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
        fields.find(|field| field.name == name).map(change);
    }

    /// Reads each child of a name that may come any number of times.
    pub(super) fn groups<T>(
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

    pub(super) fn described_by<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> Schema {
        self.schema = Some(Schema::default());
        read(self);
        self.schema.take().unwrap_or_default()
    }

    /// A property that must be there.
    pub fn required<T: Property>(&mut self, name: &'static str) -> T {
        if !self.node.children.iter().any(|child| child.is(name)) {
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

    pub(super) fn children(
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
    pub(super) fn within<T>(
        &mut self,
        child: &Node<'_>,
        name: &str,
        read: impl FnOnce(&mut Properties<'_>) -> T,
    ) -> T {
        let Loader { text, reading, problems, props } = &mut self.loader;
        let mut own = Properties::new(
            Loader { text, reading, problems, props },
            child,
            Word::from(&*format!("{}.{name}", self.owner)),
        );
        let value = read(&mut own);
        own.finish();
        value
    }

    pub(super) fn stated_type(&mut self) -> Option<(String, Span)> {
        let Mapped { text, places } = self.loader.content(self.node.attribute("type")?)?;
        let span = places[0]..places[text.len()];
        Some((text, span))
    }

    pub(super) fn value<T: Property>(&mut self) -> Option<T> {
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

    pub(super) fn content(&mut self) -> Option<Mapped> {
        self.asked.push("");
        self.loader.content(self.node)
    }

    pub(super) fn parsed<T>(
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
            let flaw = Flaw::new(
                span,
                format!(
                    "expected {what}, found {}",
                    if text.is_empty() { "nothing".to_owned() } else { quoted(&text) }
                ),
            );
            self.loader.problems.flaw(
                self.loader.text,
                if is_comma {
                    Flaw {
                        message: format!(
                            "{} has a comma, and a number needs a point",
                            quoted(&text)
                        ),
                        ..flaw
                    }
                } else {
                    flaw
                },
            );
            None
        })
    }

    /// Reports what is missing, and what nobody asked for.
    pub(super) fn finish(mut self) {
        let (node, Loader { text, problems, .. }) = (self.node, &mut self.loader);
        for child in node
            .children
            .iter()
            .filter(|child| !is_markup(child) && !self.asked.iter().any(|name| child.is(name)))
        {
            if problems.are_too_many() {
                break;
            }
            let known = self.asked.iter().copied().filter(|name| !name.is_empty());
            self.missing
                .retain(|name| crate::data::diagnostic::nearest(child.name, [*name]).is_none());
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
            let noted = problems.error(
                text,
                places[0]..places[stray.len()],
                format_args!("{} holds properties, and this text is in none", quoted(node.name)),
            );
            (!wanted.is_empty()).then(|| noted.help(format_args!("it needs {wanted}")));
        }
        for name in &self.missing {
            problems.error(
                text,
                node.span.clone(),
                format_args!("{} needs `{name}`", quoted(node.name)),
            );
        }
    }

    pub(super) fn at_least(&mut self, name: &'static str, least: f32, default: f32) -> f32 {
        let value = self.or(name, default);
        if value < least {
            self.reject(name, format_args!("`{name}` must be at least {least}"));
        }
        value
    }

    pub(super) fn size(&mut self) -> Option<[f32; 2]> {
        let size: [f32; 2] = self.optional("Size")?;
        if size.iter().any(|side| *side < 0.0) {
            self.reject("Size", "a size cannot be negative");
        }
        Some(size)
    }

    pub(super) fn condition(&mut self, name: &'static str) -> Reaction {
        self.describe(name, || FieldKind::Condition);
        let read = |own: &mut Properties<'_>| {
            own.content()
                .filter(|content| !content.text.is_empty())
                .map(|content| own.loader.defer(&own.owner, Role::Condition, content))
        };
        self.child(name).and_then(|child| self.within(child, name, read)).unwrap_or_default()
    }

    /// A property that lists names of one kind.
    pub(super) fn names(&mut self, name: &'static str, thing: Thing, but: &str) -> Vec<Word> {
        self.describe(name, || FieldKind::Names(thing));
        let written =
            self.child(name).and_then(|child| self.within(child, name, |own| own.content()));
        written.map(|written| self.loader.names(&written, thing, but)).unwrap_or_default()
    }

    /// Lets verbs that need this kind of thing take the element.
    pub(super) fn is_a(&mut self, thing: Thing) {
        self.schema.iter_mut().for_each(|schema| schema.things.push(thing));
        self.id.as_ref().inspect(|id| self.loader.props.names.add(thing, id));
    }

    /// The name of some art. A PNG of that name beside the file is read; or else a screenplay or
    /// the game may have it.
    pub(super) fn texture(&mut self, name: &'static str) -> Option<Word> {
        let texture = self.optional::<String>(name).filter(|texture| !texture.is_empty())?;
        let Loader { text, reading, problems, props } = &mut self.loader;
        let span = self
            .node
            .children
            .iter()
            .find(|child| child.is(name))
            .unwrap_or(self.node)
            .span
            .clone();
        if let Some(read) = reading.media.picture.filter(|_| props.textures.get(&texture).is_none())
        {
            let file = if texture.to_lowercase().ends_with(".png") {
                texture.clone()
            } else {
                format!("{texture}.png")
            };
            let is_there = find(text.path.parent().unwrap_or(&text.path), &file).exists();
            match props.read(&text.path, &file, read) {
                Ok(bitmap) => {
                    props.names.add(Thing::Art, &texture);
                    props.sheets.entry(&texture, || Sheet::new(bitmap));
                }
                Err(cause) if is_there => {
                    _ = problems.warning(
                        text,
                        span.clone(),
                        format_args!("cannot read {}: {cause}", quoted(&file)),
                    )
                }
                Err(_) => {}
            }
            props.textures.entry(&texture, || (!is_there).then_some(span));
        }
        Some(Word::from(&*texture))
    }
}

impl fmt::Debug for Properties<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Properties({})", self.owner)
    }
}
