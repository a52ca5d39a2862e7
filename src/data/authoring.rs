//! What the editor needs to know of the loader: its element types, its verbs, its opinion of a file,
//! and where code names an element.

use std::ops::Range;
use std::path::Path;

use super::calls::{self, LOOK_UP, MAX_DEPTH, Mapped};
use super::diagnostic::{Diagnostic, Problems};
use super::playbook::Playbook;
pub(crate) use super::source::read;
use super::source::{self, Source, Text};
pub(crate) use super::staging::Origin;
use super::token::{Shape, Token};
use super::verbs::{Form, Kind, Need, Verbs};
use super::word::Thing;
pub(crate) use super::world::property::{decimal, truth};
use super::world::schema::Schemas;
pub(crate) use super::world::schema::{Field, FieldKind, Schema};
use super::world::xml;
use crate::stage::names::folded;

/// A file's text exactly as it is written, without any padding at its end.
///
/// # Errors
/// With the loader's message, if it is not well-formed XML in an encoding that is read.
pub(crate) fn well_formed(path: &Path, bytes: &[u8]) -> Result<String, String> {
    let mut problems = Problems::default();
    Source::new(path, bytes)
        .decode(&mut problems)
        .map(|text| xml::parse(&text, &mut problems).is_some());
    problems.finish().map_err(|error| error.to_string())?;
    Ok(source::decode(bytes).0)
}

/// Text with its line ends and accents as the loader sees them.
pub(crate) fn normalised(text: &str) -> String {
    Text::new("".into(), text).text
}

pub(crate) struct Vocabulary {
    book: Playbook,
    verbs: Verbs,
    pub types: Schemas,
}

/// As code spells it: with a capital.
fn spelt(form: &Form) -> String {
    let mut letters = form.spelling.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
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

    fn forms(&self) -> impl Iterator<Item = &Form> {
        self.verbs.names().flat_map(|name| self.verbs.forms(name)).flatten().map(|form| &**form)
    }

    /// Each verb, with its usage and help.
    pub fn verbs(&self) -> Vec<(String, String)> {
        let look_up =
            (LOOK_UP.to_owned(), "Gives an element to the verb after the dot.".to_owned());
        let described = self.forms().zip(self.verbs.iter());
        let verbs =
            described.map(|(form, (usage, help))| (spelt(form), format!("{usage}\n{help}")));
        let mut all: Vec<_> = [look_up].into_iter().chain(verbs).collect();
        all.dedup_by(|next, first| next.0 == first.0);
        all
    }

    /// The calls that can be made on an element with nothing more to fill in, each with its code.
    pub fn actions(&self, id: &str, things: &[Thing]) -> Vec<(String, String)> {
        let mut actions = Vec::new();
        for form in self.forms() {
            let arguments: &[&str] = match &form.parameters[..] {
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
                let call = format!("{}({argument})", spelt(form));
                actions.push((format!("{id}: {call}"), format!("{LOOK_UP}(\"{id}\").{call}")));
            }
        }
        actions
    }

    /// Where a field's text names an element, in written order.
    pub fn references(&self, kind: &FieldKind, text: &str) -> Vec<Range<usize>> {
        let (written, mut found) =
            (Mapped { text: text.to_owned(), places: (0..=text.len()).collect() }, Vec::new());
        match kind {
            FieldKind::Code => self.in_code(&written, 0, &mut found),
            FieldKind::Condition => {
                let tokens = written.tokens().unwrap_or_default();
                found.extend(
                    tokens
                        .windows(2)
                        .filter(|pair| pair[1].is("has"))
                        .filter_map(|pair| inside(&pair[0])),
                );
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
        for call in calls::parse(code, drop) {
            let forms = self.verbs.forms(call[0].raw).unwrap_or_default();
            for (index, token) in call[1..].iter().enumerate() {
                let takes = |is_wanted: fn(Kind) -> bool| {
                    forms.iter().any(|form| kind_at(form, index).is_some_and(is_wanted))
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

fn kind_at(form: &Form, index: usize) -> Option<Kind> {
    let mut kinds = form.parameters.iter().flat_map(|parameter| {
        let count = if parameter.need == Need::Repeated { usize::MAX } else { parameter.width };
        std::iter::repeat_n(parameter.kind, count)
    });
    kinds.nth(index)
}

fn names_element(kind: Kind) -> bool {
    kind == Kind::Newcomer
        || matches!(kind, Kind::Listed(thing) if thing.is_entity() || thing == Thing::Event)
}

/// The place of a name, without its quotes.
fn inside(token: &Token<'_>) -> Option<Range<usize>> {
    let places = token.places.filter(|_| matches!(token.shape, Shape::Word | Shape::Text))?;
    Some(*places.first()?..*places.last()?)
}
