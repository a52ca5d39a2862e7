//! The files that are loaded together, and what each name means among them.

use std::rc::Rc;

use super::document::Document;
use crate::data::index::{Checker, Class, Mention, Role};
use crate::stage::base::names::folded;

/// A mention, and the file that has it.
pub(super) type Found<'a> = (&'a Document, &'a Mention);

pub(super) struct Game<'a> {
    pub checker: &'a Checker,
    documents: Vec<Rc<Document>>,
    /// The names of the scripts that have no header, each with its file's place in `documents`.
    unnamed: Vec<(usize, Mention)>,
}

/// What a word means, and all the words that mean the same.
pub(super) struct Symbol<'a> {
    pub class: Class,
    pub mentions: Vec<Found<'a>>,
}

impl<'a> Symbol<'a> {
    /// Its declaration, or else the first line that sets it.
    pub fn definition(&self) -> Option<Found<'a>> {
        let best = self.mentions.iter().min_by_key(|(_, mention)| mention.role);
        best.filter(|(_, mention)| mention.role != Role::Uses).copied()
    }
}

/// The class of a mention, given the classes in which its name is defined.
fn settle(mention: &Mention, defined: &[Class]) -> Class {
    let has_it = |class: &&Class| {
        defined.contains(class)
            || class.words().iter().any(|word| word.eq_ignore_ascii_case(&mention.name))
    };
    let classes = || mention.classes.iter();
    let class = classes().find(has_it).or_else(|| classes().find(|class| class.noun().is_some()));
    let class = *class.unwrap_or(&mention.classes[0]);
    let may_be_given = class == Class::Verb || class.is_global();
    if may_be_given && defined.contains(&Class::Given) {
        Class::Given
    } else if class == Class::Item && defined.contains(&Class::Actor) {
        // An item that lies on a map is an actor too.
        Class::Actor
    } else {
        class
    }
}

impl<'a> Game<'a> {
    pub fn new(documents: Vec<Rc<Document>>, checker: &'a Checker) -> Self {
        let sections = || {
            documents.iter().enumerate().flat_map(|(number, document)| {
                document.index(checker).sections.iter().map(move |section| (number, section))
            })
        };
        let mut has_main = sections().any(|(_, section)| folded(&section.name) == "main");
        let mut unnamed = Vec::new();
        // As in the loader, such a script is `main`, or has its file's name if that is taken.
        for (number, section) in sections().filter(|(_, section)| section.header.is_none()) {
            let stem = documents[number].path().file_stem().unwrap_or_default().to_string_lossy();
            let mention = Mention {
                name: if has_main { &stem } else { "main" }.into(),
                span: section.span.start..section.span.start,
                classes: vec![Class::Script],
                role: Role::Declares,
                script: section.name.clone(),
            };
            unnamed.push((number, mention));
            has_main = true;
        }
        Self { checker, documents, unnamed }
    }

    pub fn mentions(&self) -> impl Iterator<Item = Found<'_>> {
        let written = self.documents.iter().flat_map(|document| {
            let mentions = &document.index(self.checker).mentions;
            mentions.iter().map(move |mention| (&**document, mention))
        });
        let unnamed = self.unnamed.iter();
        written.chain(unnamed.map(|(number, mention)| (&*self.documents[*number], mention)))
    }

    /// The word that a byte is in, or just after.
    pub fn mention_at<'d>(&self, document: &'d Document, at: usize) -> Option<&'d Mention> {
        let mentions = || document.index(self.checker).mentions.iter();
        let inside = mentions().find(|mention| mention.span.contains(&at));
        inside.or_else(|| mentions().find(|mention| mention.span.end == at))
    }

    pub fn symbol(&self, mention: &Mention) -> Symbol<'_> {
        let name = folded(&mention.name);
        let mut mentions: Vec<_> =
            self.mentions().filter(|(_, other)| folded(&other.name) == name).collect();
        let mut defined = Vec::new();
        for (_, other) in mentions.iter().filter(|(_, other)| other.role != Role::Uses) {
            if !defined.contains(&other.classes[0]) {
                defined.push(other.classes[0]);
            }
        }
        let class = settle(mention, &defined);
        mentions.retain(|(_, other)| {
            settle(other, &defined) == class
                && (!class.is_local() || folded(&other.script) == folded(&mention.script))
        });
        // An `item` line mentions its name twice.
        mentions.dedup_by(|next, first| next.0.uri == first.0.uri && next.1.span == first.1.span);
        Symbol { class, mentions }
    }
}
