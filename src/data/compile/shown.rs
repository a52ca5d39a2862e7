//! Compiling the text that the player will see, and noting it for translators.

use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Arc;

use super::binder::Binder;
use super::literal;
use crate::data::program::expression::Expression;
use crate::data::program::operand::Operand;
use crate::data::program::signature::Kind;
use crate::data::text::diagnostic::{ParseError, quoted};
use crate::data::text::shown::{Holder, Shown};
use crate::data::text::token::{Shape, Token};
use crate::data::text::word::Word;
use crate::stage::Value;
use crate::stage::base::names::{NameMap, folded};
use crate::stage::text::shown::{Origin, ShownText, Template};

/// Somewhere that text can be put, and shown from later. Names are folded.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Slot {
    Variable(String),
    /// With its script and its index.
    Parameter(String, usize),
}

/// The text that scripts show.
#[derive(Default)]
pub(super) struct Texts {
    written: Vec<Shown>,
    /// Text and actors that are put somewhere. They count only if that slot is shown.
    stored: Vec<(Slot, Shown)>,
    /// A parameter, and one that it is passed on to.
    passed_on: Vec<(Slot, Slot)>,
    shown_slots: BTreeSet<Slot>,
}

impl Texts {
    pub fn add(&mut self, shown: Shown) {
        self.written.push(shown);
    }

    pub fn finish(mut self) -> Vec<Shown> {
        let mut to_visit: Vec<_> = self.shown_slots.iter().cloned().collect();
        self.passed_on.sort_by(|(_, one), (_, other)| one.cmp(other));
        while let Some(slot) = to_visit.pop() {
            let first = self.passed_on.partition_point(|(_, to)| *to < slot);
            for (from, _) in self.passed_on[first..].iter().take_while(|(_, to)| *to == slot) {
                if self.shown_slots.insert(from.clone()) {
                    to_visit.push(from.clone());
                }
            }
        }
        let stored = self.stored.into_iter().filter(|(slot, _)| self.shown_slots.contains(slot));
        self.written.extend(stored.map(|(_, shown)| shown));
        self.written
    }
}

/// Takes out an `id NAME` that follows text in quotes.
pub(crate) fn split_id<'t>(tokens: &[Token<'t>]) -> (Vec<Token<'t>>, Option<Word>) {
    let text = tokens.iter().position(|token| token.shape == Shape::Text).unwrap_or(tokens.len());
    let mut tokens = tokens.to_vec();
    for at in text + 1..tokens.len().saturating_sub(1) {
        if tokens[at].is("id")
            && let Ok(id) = literal::name(&tokens[at + 1])
        {
            tokens.drain(at..at + 2);
            return (tokens, Some(id));
        }
    }
    (tokens, None)
}

/// Where a text is shown, and what goes with it.
pub(crate) struct Showing<'a> {
    pub holder: Holder,
    pub speaker: Option<(&'a Token<'a>, &'a Operand)>,
    pub id: Option<Word>,
}

impl Binder<'_> {
    /// Compiles the text of a choice or an option.
    pub fn shown_operand(&mut self, token: &Token<'_>, showing: Showing<'_>) -> Option<Operand> {
        if token.shape == Shape::Text {
            return self.shown(Kind::Text, token, Operand::Myself, showing);
        }
        let operand = self.operand(Kind::Text, token)?;
        self.shown(Kind::Text, token, operand, showing)
    }

    /// Completes an argument that is shown. Text in quotes is compiled afresh.
    pub(super) fn shown(
        &mut self,
        kind: Kind,
        token: &Token<'_>,
        operand: Operand,
        Showing { holder, speaker, id }: Showing<'_>,
    ) -> Option<Operand> {
        if let Some((name, who)) = speaker.filter(|_| holder == Holder::Line) {
            self.note_shown_value(name, who);
        }
        if token.shape != Shape::Text {
            if id.is_some() {
                let error = ParseError::new(token.span.clone(), "only text in quotes has an `id`");
                return self.parse_error(error);
            }
            self.note_shown_value(token, &operand);
            return Some(operand);
        }
        let formula =
            self.template_of(token, Origin::File { has_markup: self.scope.has_markup }, id)?;
        let Expression::Template(template, blanks) = &formula.expression else {
            return None;
        };
        for blank in blanks {
            if let Some(Expression::Parameter(index)) = blank.expression {
                self.notes.texts.shown_slots.insert(self.parameter_slot(index));
            }
        }
        let speaker = speaker.map(|(name, _)| Word::from(name.raw));
        self.add_shown(holder, template, speaker, token);
        Some(if blanks.is_empty() {
            Operand::Shown(ShownText::new(Arc::clone(template), NameMap::default()).into())
        } else {
            self.scope.computed(kind, formula.into())
        })
    }

    fn add_shown(
        &mut self,
        holder: Holder,
        template: &Arc<Template>,
        speaker: Option<Word>,
        token: &Token<'_>,
    ) {
        let (template, file, span) =
            (Arc::clone(template), Rc::clone(self.text), token.span.clone());
        self.notes.texts.add(Shown { holder, template, speaker, file, span });
    }

    /// Finds the text of a file of credits, which was read with the file that names it.
    pub(super) fn credits_file(&mut self, token: &Token<'_>) -> Option<Operand> {
        let written = quoted(token.raw);
        let text = match self.scope.credits.and_then(|files| files.get(token.raw)) {
            Some(Ok(text)) => Arc::clone(text),
            Some(Err(cause)) => {
                let message = format!("cannot read {written}: {cause}");
                self.problems
                    .missing_file(self.text, token.span.clone(), message)
                    .help("its name is rolled in its place");
                token.raw.into()
            }
            None => {
                self.error(&token.span, format_args!("{written} cannot be read at load from here"))
                    .help("put `credits` on a line of a script, with the file's name written out");
                return None;
            }
        };
        Some(Operand::Credits(token.raw.into(), text))
    }

    /// Notes text that another format shows.
    #[cfg(feature = "ink")]
    pub fn note_shown(&mut self, shown: Shown) {
        self.notes.texts.add(shown);
    }

    /// An emote is not translated, but its symbol must be in the font.
    pub(super) fn note_emote(&mut self, token: &Token<'_>, operand: &Operand) {
        if let Operand::Name(symbol) = operand {
            let shown = Shown::phrase(Holder::Emote, symbol, self.text, token.span.clone());
            self.notes.texts.add(shown);
        }
    }

    fn parameter_slot(&self, index: usize) -> Slot {
        Slot::Parameter(folded(&self.script).into_owned(), index)
    }

    fn note_shown_value(&mut self, token: &Token<'_>, operand: &Operand) {
        let slot = match (operand, self.scope.parameter(token)) {
            (_, Some(index)) => self.parameter_slot(index),
            (Operand::Variable(name), _) => Slot::Variable(folded(name).into_owned()),
            (Operand::Actor(name), _) => {
                let shown = Shown::phrase(Holder::ActorName, name, self.text, token.span.clone());
                return self.notes.texts.add(shown);
            }
            _ => return,
        };
        self.notes.texts.shown_slots.insert(slot);
    }

    fn note_stored(&mut self, slot: Slot, token: &Token<'_>, operand: &Operand) {
        let (holder, text) = match (operand, self.scope.parameter(token)) {
            (_, Some(index)) => {
                let passed = (self.parameter_slot(index), slot);
                return self.notes.texts.passed_on.push(passed);
            }
            (Operand::Value(Value::Text(text)), _) => (Holder::Value, &**text),
            (Operand::Actor(name), _) => (Holder::ActorName, &**name),
            _ => return,
        };
        let shown = Shown::phrase(holder, text, self.text, token.span.clone());
        self.notes.texts.stored.push((slot, shown));
    }

    /// Notes the text that a call passes to a script. The script's name is first in both lists.
    pub(super) fn note_arguments(&mut self, tokens: &[Token<'_>], operands: &[Operand]) {
        let Some(Operand::Name(script)) = operands.first() else {
            return;
        };
        for (index, (token, operand)) in tokens.iter().zip(operands).skip(1).enumerate() {
            self.note_stored(Slot::Parameter(folded(script).into_owned(), index), token, operand);
        }
    }

    /// Notes the text of a `set VARIABLE "text"`.
    pub(super) fn note_assignment(
        &mut self,
        kinds: &[Kind],
        tokens: &[Token<'_>],
        operands: &[Operand],
    ) {
        if let ([Kind::Variable, Kind::Any], [Operand::Name(name), value]) = (kinds, operands) {
            self.note_stored(Slot::Variable(folded(name).into_owned()), &tokens[1], value);
        }
    }
}
