//! One world file, as it is being read.

use std::rc::Rc;

use crate::data::assets::Media;
use crate::data::compile::call_syntax;
use crate::data::declarations::Declarations;
use crate::data::declarations::snippet::{Snippet, SnippetKind};
use crate::data::program::signature::VerbTable;
use crate::data::runtime::library::WeakLibrary;
use crate::data::runtime::reaction::Reaction;
use crate::data::text::clean::Text;
use crate::data::text::diagnostic::{Problems, Span};
use crate::data::text::mapped::Mapped;
use crate::data::text::shown::{Holder, Shown};
use crate::data::text::word::{Thing, Word};
use crate::data::text::xml::Node;

/// What reading a world needs of its library.
pub(crate) struct Reading<'a> {
    pub library: WeakLibrary,
    pub verbs: &'a VerbTable,
    pub media: &'a Media,
}

/// One file, as it is being read.
pub(crate) struct Loader<'a> {
    pub text: &'a Rc<Text>,
    pub reading: &'a Reading<'a>,
    pub problems: &'a mut Problems,
    pub declarations: &'a mut Declarations,
}

impl Loader<'_> {
    pub fn content(&mut self, node: &Node<'_>) -> Option<Mapped> {
        node.content(self.text)
            .map_err(|parse_error| self.problems.parse_error(self.text, parse_error))
            .ok()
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
                SnippetKind::Name(thing),
                Mapped {
                    text: name.to_owned(),
                    places: places[start..=start + name.len()].to_vec(),
                },
            );
        }
        names.map(Word::from).collect()
    }

    /// Notes text that the player will see, for translators.
    pub fn note_sign(&mut self, text: &str, span: Span) {
        self.declarations.unchecked.shown.push(Shown::phrase(Holder::Sign, text, self.text, span));
    }

    pub fn defer(&mut self, name: &str, kind: SnippetKind, written: Mapped) -> Reaction {
        if matches!(kind, SnippetKind::Code) {
            call_syntax::survey(&written, self.reading.verbs, self.declarations, 0);
        }
        let slot = Rc::default();
        self.declarations.unchecked.snippets.push(Snippet {
            name: name.into(),
            kind,
            written,
            slot: Rc::clone(&slot),
        });
        Reaction::new(self.reading.library.clone(), Some(slot))
    }
}
