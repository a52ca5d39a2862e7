//! What the editor needs to know of the loader: its element types, its verbs, its opinion of a
//! file, and where code names an element.

use std::ops::Range;
use std::path::Path;

use super::compile::call_syntax::{self, LOOK_UP, MAX_DEPTH};
use super::compile::group::is_expression;
use super::playbook::Playbook;
use super::program::signature::{Kind, Need, Overload, VerbTable};
use super::text::clean::Text;
use super::text::diagnostic::{Diagnostic, Problems};
use super::text::encoding::decode;
use super::text::mapped::Mapped;
use super::text::source::Source;
use super::text::token::{Gap, Shape, Token, split_at_commas};
use super::text::word::Thing;
use super::text::xml;
use super::world::schema::Schemas;
use crate::stage::base::names::folded;

pub(crate) use super::staging::Origin;
pub(crate) use super::text::encoding::Decoded;
pub(crate) use super::text::source::read;
pub(crate) use super::text::xml::Node;
pub(crate) use super::world::property::{decimal, truth};
pub(crate) use super::world::schema::{Field, FieldKind, Schema};

/// A file's text exactly as it is written, without any padding at its end.
///
/// # Errors
/// With the loader's message, if it is not well-formed XML in an encoding that is read.
pub(crate) fn well_formed(path: &Path, bytes: &[u8]) -> Result<Decoded, String> {
    let mut problems = Problems::default();
    if let Some(text) = Source::new(path, bytes).decode(&mut problems) {
        xml::parse(&text, &mut problems);
    }
    problems.finish().map_err(|error| error.to_string())?;
    Ok(decode(bytes))
}

/// Lends the loader's tree of some XML. Its places are those of `text` exactly as it is written.
pub(crate) fn with_xml<O>(text: &str, read: impl FnOnce(&Node<'_>) -> O) -> Option<O> {
    xml::parse(&Text::verbatim(text), &mut Problems::default()).as_ref().map(read)
}

/// Text with its line ends and accents as the loader sees them.
pub(crate) fn normalised(text: &str) -> String {
    Text::new("".into(), text).text
}

pub(crate) struct Vocabulary {
    book: Playbook,
    verbs: VerbTable,
    pub types: Schemas,
}

/// As code spells it: with a capital.
fn spelt(overload: &Overload) -> String {
    let mut chars = overload.spelling.chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).collect()
}

impl Vocabulary {
    pub fn of(book: &Playbook) -> Self {
        let (verbs, types) = book.describe();
        Self { book: book.clone(), verbs, types }
    }

    pub fn schema(&self, element: &str) -> Option<&Schema> {
        self.types
            .iter()
            .find(|(name, _)| folded(name) == folded(element))
            .map(|(_, schema)| schema)
    }

    /// Loads the files into a new book, as far as they can be read.
    pub fn load(&self, sources: Vec<Source>) -> (Playbook, Vec<Diagnostic>) {
        let book = self.book.blank_copy();
        let problems = book.load_if(sources, |_| true).finish();
        (book, problems.unwrap_or_else(|error| error.diagnostics))
    }

    fn overloads(&self) -> impl Iterator<Item = &Overload> {
        self.verbs.iter()
    }

    /// Each verb, with its usage and help.
    pub fn verbs(&self) -> Vec<(String, String)> {
        let look_up =
            (LOOK_UP.to_owned(), "Gives an element to the verb after the dot.".to_owned());
        let describe = |overload: &Overload| {
            (spelt(overload), format!("{}\n{}", overload.usage(), overload.help))
        };
        let verbs = self.overloads().map(describe);
        let mut all: Vec<_> = [look_up].into_iter().chain(verbs).collect();
        all.dedup_by(|next, first| next.0 == first.0);
        all
    }

    /// The calls that can be made on an element with nothing more to fill in, each with its code.
    pub fn actions(&self, id: &str, things: &[Thing]) -> Vec<(String, String)> {
        let mut actions = Vec::new();
        for overload in self.overloads() {
            let arguments: &[&str] = match &overload.parameters[..] {
                [first, ..] if !things.iter().any(|thing| first.kind == Kind::Listed(*thing)) => {
                    &[]
                }
                [_] => &[""],
                [_, second] if second.kind == Kind::Bool && second.need != Need::Repeated => {
                    &["true", "false"]
                }
                _ => &[],
            };
            for argument in arguments {
                let call = format!("{}({argument})", spelt(overload));
                actions.push((format!("{id}: {call}"), format!("{LOOK_UP}(\"{id}\").{call}")));
            }
        }
        actions
    }

    /// Where a field's text names an element, in written order.
    pub fn references(&self, kind: &FieldKind, text: &str) -> Vec<Range<usize>> {
        let written = Mapped { text: text.to_owned(), places: (0..=text.len()).collect() };
        let mut found = Vec::new();
        match kind {
            FieldKind::Code => self.in_code(&written, 0, &mut found),
            FieldKind::Condition => {
                in_expression(&written.tokens().unwrap_or_default(), &mut found)
            }
            FieldKind::Names(_) => {
                for name in
                    text.split([',', ';', '\n']).map(str::trim).filter(|name| !name.is_empty())
                {
                    let start = name.as_ptr().addr() - text.as_ptr().addr();
                    found.push(start..start + name.len());
                }
            }
            _ => {}
        }
        found.sort_by_key(|span| span.start);
        found.dedup();
        found
    }

    fn in_code(&self, code: &Mapped, depth: usize, found: &mut Vec<Range<usize>>) {
        for call in call_syntax::parse(code, drop) {
            let overloads = self.verbs.overloads(call[0].raw).unwrap_or_default();
            in_expression(&call[1..], found);
            for (index, token) in plain_arguments(&call[1..]) {
                let takes = |is_wanted: fn(Kind) -> bool| {
                    overloads.iter().any(|overload| kind_at(overload, index).is_some_and(is_wanted))
                };
                if takes(|kind| kind == Kind::Code) && depth < MAX_DEPTH {
                    self.in_code(&Mapped::unquoted(token), depth + 1, found);
                } else if takes(names_element) {
                    found.extend(inside(token));
                }
            }
        }
    }
}

/// Finds the actors and areas that tests and functions name.
fn in_expression(tokens: &[Token<'_>], found: &mut Vec<Range<usize>>) {
    let is_any = |token: &Token<'_>, words: &[&str]| words.iter().any(|word| token.is(word));
    for (index, token) in tokens.iter().enumerate() {
        let is_named = match (&tokens[..index], tokens.get(index + 1)) {
            (_, Some(next))
                if next.gap == Gap::Plain && is_any(next, &["has", "in", "on", "is"]) =>
            {
                true
            }
            ([.., function, open], _) if open.is("(") => is_any(function, &["count", "x", "y"]),
            ([.., _, word], _) => word.is("in") && token.gap == Gap::Plain,
            _ => false,
        };
        found.extend(inside(token).filter(|_| is_named));
    }
}

/// A call's arguments that are no expressions, each with its index among them all.
fn plain_arguments<'a, 't>(tokens: &'a [Token<'t>]) -> Vec<(usize, &'a Token<'t>)> {
    let arguments = split_at_commas(tokens).into_iter().flat_map(|part| {
        let length = if is_expression(part) { part.len() } else { 1 };
        part.chunks(length)
    });
    let plain = arguments.enumerate().filter(|(_, argument)| argument.len() == 1);
    plain.map(|(index, argument)| (index, &argument[0])).collect()
}

fn kind_at(overload: &Overload, index: usize) -> Option<Kind> {
    let mut kinds = overload.parameters.iter().flat_map(|parameter| {
        let count = if parameter.need == Need::Repeated { usize::MAX } else { parameter.width };
        std::iter::repeat_n(parameter.kind, count)
    });
    kinds.nth(index)
}

fn names_element(kind: Kind) -> bool {
    matches!(kind, Kind::SpawnsActor | Kind::Argument)
        || matches!(kind, Kind::Listed(thing) if thing.is_entity() || thing == Thing::Event)
}

/// The place of a name, without its quotes.
fn inside(token: &Token<'_>) -> Option<Range<usize>> {
    let places = token.places.filter(|_| matches!(token.shape, Shape::Word | Shape::Text))?;
    Some(*places.first()?..*places.last()?)
}
