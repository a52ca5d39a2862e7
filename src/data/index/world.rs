//! The names that an XML world or a Tiled map defines, and those that its code uses.

use super::reader::Reader;
use super::{Class, Index, Role};
use crate::data::compile::file::File;
use crate::data::declarations::snippet::{Snippet, SnippetKind};
use crate::data::program::signature::VerbTable;
use crate::data::text::clean::Text;
use crate::data::text::diagnostic::Span;
use crate::data::text::word::{Thing, WordMap};

/// The places of each value of `name="…"` or `"name": "…"`. A loaded map keeps only the line that
/// each object starts on.
fn written_names(text: &str) -> WordMap<Vec<Span>> {
    let mut places = WordMap::<Vec<Span>>::default();
    for (at, key) in text.match_indices("name") {
        let rest = &text[at + key.len()..];
        let value = rest.strip_prefix('=').or_else(|| rest.strip_prefix("\":"));
        let Some(value) = value.and_then(|value| value.trim_start().strip_prefix(['"', '\'']))
        else {
            continue;
        };
        let start = text.len() - value.len();
        let quote = &text[start - 1..start];
        if let Some(length) = value.find(quote) {
            places.entry(&value[..length], Vec::new).1.push(start..start + length);
        }
    }
    places
}

/// Where each element with an id has it.
fn element_places(file: &File) -> WordMap<Span> {
    let Text { text, .. } = &*file.text;
    let mut places = WordMap::default();
    for (id, span) in &file.declarations.unchecked.ids {
        places.entry(id, || span.clone());
    }
    let written = written_names(text);
    let line_ends: Vec<_> = text.match_indices('\n').map(|(at, _)| at).collect();
    let elements = file.declarations.elements.iter();
    let elements = elements.filter_map(|element| Some((element.id.as_ref()?, element.line)));
    let events = file.declarations.events.iter().map(|event| (&event.id, event.line));
    for (id, line) in elements.chain(events) {
        let end_before = (line as usize).checked_sub(2).and_then(|line| line_ends.get(line));
        let start = end_before.map_or(0, |end| end + 1);
        let place = written.get(id).and_then(|spans| spans.iter().find(|it| it.start >= start));
        places.entry(id, || place.cloned().unwrap_or(start..start));
    }
    places
}

pub(super) fn index(file: &File, verbs: &VerbTable) -> Index {
    let text = &*file.text.text;
    let mut reader = Reader::new(text, verbs);
    let places = element_places(file);
    let first_place = |name: &str| text.find(name).map_or(0..0, |at| at..at + name.len());
    for thing in [Thing::Actor, Thing::Event, Thing::Art, Thing::Map] {
        for name in file.declarations.names.of(thing).names() {
            let (span, role) = match (thing, places.get(name)) {
                // A map has the name of its file.
                (Thing::Map, _) => (0..0, Role::Declares),
                (Thing::Actor | Thing::Event, Some(span)) => (span.clone(), Role::Declares),
                _ => (first_place(name), Role::Sets),
            };
            reader.add(name, span, &[Class::of(thing)], role);
        }
    }
    for (name, _) in &file.declarations.constants {
        reader.add(name, first_place(name), &[Class::Variable], Role::Declares);
    }
    for script in &file.scripts {
        if let Some(name) = &script.name {
            reader.add(name, script.header.clone(), &[Class::Script], Role::Declares);
        }
    }
    for snippet in &file.declarations.unchecked.snippets {
        reader.snippet(snippet);
    }
    reader.index
}

impl Reader<'_> {
    fn snippet(&mut self, Snippet { kind, written, .. }: &Snippet) {
        let span = written.places[0]..written.places[written.text.len()];
        match kind {
            SnippetKind::Code => self.code(written),
            SnippetKind::Name(thing) => {
                self.add(&written.text, span, &[Class::of(*thing)], Role::Uses);
            }
            SnippetKind::Condition => self.expression(&written.tokens().unwrap_or_default()),
            // Only screenplays have the others.
            _ => {}
        }
    }
}
