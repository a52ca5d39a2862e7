//! The screenplay statements in a story, and its speakers.

use std::rc::Rc;
use std::sync::Arc;

use super::source::Line;
use crate::data::compile::binder::Binder;
use crate::data::compile::group::brought_in;
use crate::data::compile::literal;
use crate::data::compile::scope::Scope;
use crate::data::declarations::Declarations;
use crate::data::program::signature::VerbTable;
use crate::data::program::story::STATEMENT;
use crate::data::screenplay::lone_statement;
use crate::data::text::clean::Text;
use crate::data::text::diagnostic::Span;
use crate::data::text::shown::{Holder, Shown};
use crate::data::text::token::{Token, scan};
use crate::data::text::word::{Thing, Word};

/// The signs at which ink takes over from a statement's text.
const COMPUTED: [&str; 3] = ["{", "\\", "<>"];
const ENDINGS: [&str; 2] = ["#", "->"];

pub(super) struct Statement {
    file: Rc<Text>,
    /// Its text, up to anything that ink computes.
    text: String,
    /// Where that starts in the file.
    start: usize,
    /// ink computes none of it.
    is_whole: bool,
    /// It ends inside quotes, as it does if ink has taken the rest for something of its own.
    is_cut: bool,
}

pub(super) fn verb_of(code: &str) -> Option<String> {
    Some(code.strip_prefix(STATEMENT)?.split_whitespace().next()?.to_lowercase())
}

/// A line without the marks, the label and the conditions of a gather or a choice.
fn after_marks(code: &str) -> &str {
    if !code.starts_with(['-', '*', '+']) || code.starts_with("->") {
        return code;
    }
    let mut rest = code.trim_start_matches(['-', '*', '+', ' ', '\t']);
    for (open, close) in [('(', ')'), ('{', '}'), ('[', ']')] {
        let after = rest.strip_prefix(open).and_then(|inside| inside.split_once(close));
        // Only a choice has conditions, and text that is just for the menu.
        if let Some((_, after)) = after.filter(|_| open == '(' || !code.starts_with('-')) {
            rest = after.trim_start();
        }
    }
    rest
}

impl Statement {
    pub fn of_line(line: &Line) -> Option<Self> {
        let text = after_marks(&line.code).strip_prefix(STATEMENT)?;
        let first = |signs: &[&str]| signs.iter().filter_map(|sign| text.find(sign)).min();
        let end = first(&ENDINGS).unwrap_or(text.len());
        let is_cut = text[..end].matches('"').count() % 2 == 1;
        let computed = first(&COMPUTED).filter(|at| *at < end);
        // A word that touches what is computed is not known either.
        let known = computed.map_or(end, |at| text[..at].rfind([' ', '\t']).unwrap_or(0));
        Some(Self {
            file: Rc::clone(&line.file),
            text: text[..known].to_owned(),
            start: line.span.end - text.len(),
            is_whole: computed.is_none(),
            is_cut: is_cut && computed.is_none(),
        })
    }

    /// One from a compiled story, which has it as a JSON string.
    pub fn of_json(file: &Rc<Text>, text: String, is_whole: bool) -> Self {
        let start = file.text.find(&text).unwrap_or(0);
        Self { file: Rc::clone(file), text, start, is_whole, is_cut: false }
    }

    /// Its text and its place, if ink computes none of it.
    pub fn place(&self) -> Option<(String, (Arc<str>, u32))> {
        let place = (Arc::clone(&self.file.name), self.file.line_of(self.start));
        self.is_whole.then(|| (self.text.trim().to_owned(), place))
    }

    fn tokens(&self) -> Vec<Token<'_>> {
        let mut tokens = Vec::new();
        // The error is reported when the statement is checked.
        let _ = scan(&self.text, self.start, false, &mut tokens);
        tokens
    }

    /// Notes the actors, huds and pilots that it brings in.
    pub fn declare(&self, verbs: &VerbTable, declarations: &mut Declarations) {
        for (kind, name) in brought_in(&self.tokens(), verbs) {
            declarations.note_mention(kind, &name);
        }
    }

    /// The script that it calls or starts.
    pub fn callee(&self) -> Option<Word> {
        match &self.tokens()[..] {
            [verb, callee, ..] if verb.is("call") || verb.is("start") => literal::name(callee).ok(),
            _ => None,
        }
    }

    pub fn check(&self, outer: &mut Binder<'_>) {
        let scope = Scope { has_self: true, parameters: None, ..outer.scope };
        let script = outer.script.clone();
        let mut binder = Binder::new(scope, script, &self.file, outer.problems, outer.notes);
        if self.is_cut {
            binder
                .error(
                    &(self.start..self.start + self.text.len()),
                    "this text has no closing quote",
                )
                .help(
                    "ink ends a line at `#`, `//` and `->`, even in quotes; write `\\#` or `\\/`",
                );
        } else if self.is_whole {
            lone_statement(&mut binder, &self.text, self.start);
        } else if let [verb, arguments @ ..] = &self.tokens()[..] {
            binder.check_start_of_call(verb, arguments);
        }
    }
}

/// A line of the story's own text.
pub(super) struct Prose {
    file: Rc<Text>,
    span: Span,
    code: String,
    /// What it prints.
    text: String,
}

impl Prose {
    pub fn of_line(line: &Line) -> Option<Self> {
        let text = after_marks(&line.code);
        let is_prose = line.is_content() && !text.starts_with(['~', '=', '>']);
        is_prose.then(|| Self {
            file: Rc::clone(&line.file),
            span: line.span.clone(),
            text: text.to_owned(),
            code: line.code.clone(),
        })
    }

    /// Has its letters and its voice checked, and its speaker's name listed for translators.
    pub fn note(&self, binder: &mut Binder<'_>) {
        let shown = |holder, text| Shown::phrase(holder, text, &self.file, self.span.clone());
        let mut tags = self.code.split('#').map(str::trim);
        let mut line = shown(Holder::Story, tags.next().unwrap_or_default());
        let id = tags.find_map(|tag| tag.strip_prefix("id:"));
        Arc::make_mut(&mut line.template).id = id.map(|id| id.trim().to_owned());
        binder.note_shown(line);
        let actors = binder.scope.catalogue.of(Thing::Actor);
        let speaker =
            self.text.split_once([':', '：']).and_then(|(name, _)| actors.find(name.trim()));
        if let Some((name, _)) = speaker {
            binder.note_shown(shown(Holder::ActorName, name));
        }
    }
}
