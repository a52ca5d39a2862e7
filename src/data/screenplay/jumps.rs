//! Labels, steps, and the jumps to them.

use std::ops::RangeInclusive;

use super::compile::Compiler;
use crate::data::compile::literal;
use crate::data::program::code::{Address, Op};
use crate::data::text::diagnostic::{Span, quoted};
use crate::data::text::token::{Shape, Token};
use crate::data::text::word::{Word, WordMap};

struct Label {
    address: Address,
    room: Option<usize>,
    span: Span,
}

enum Target {
    Label(Word),
    Step(f64),
}

#[derive(Default)]
pub(super) struct Jumps {
    /// Where each top-level statement starts.
    pub steps: Vec<Address>,
    labels: WordMap<Label>,
    gotos: Vec<(Address, Target, Span)>,
    /// What cannot be jumped into: the inside of a `repeat`, and each statement that runs beside
    /// others.
    rooms: Vec<RangeInclusive<Address>>,
    open_rooms: Vec<usize>,
}

impl Jumps {
    pub fn has_labels(&self) -> bool {
        !self.labels.is_empty()
    }

    pub fn enter_room(&mut self, start: Address) {
        self.open_rooms.push(self.rooms.len());
        self.rooms.push(start..=start);
    }

    pub fn leave_room(&mut self, end: Address) {
        if let Some(room) = self.open_rooms.pop() {
            self.rooms[room] = *self.rooms[room].start()..=end;
        }
    }
}

impl Compiler<'_> {
    pub fn label(&mut self, token: &Token<'_>, has_statement: bool) {
        if !has_statement && self.blocks.last().is_some_and(|block| block.is_fork()) {
            self.binder
                .error(&token.span, "a label here would belong to no statement")
                .help("put it on a statement's line, or inside a `do`");
        }
        let name = literal::name(token).unwrap_or_else(|_| token.raw.into());
        if let Some(first) = self.jumps.labels.get(&name) {
            let text = self.binder.text;
            let first = first.span.clone();
            self.binder
                .error(
                    &token.span,
                    format_args!("this script already has a label {}", quoted(&name)),
                )
                .also(text, first, "the first is here");
            return;
        }
        let address = self.here();
        let room = self.jumps.open_rooms.last().copied();
        self.jumps.labels.entry(&name, || Label { address, room, span: token.span.clone() });
        if room.is_none() {
            self.code.entries.entry(&name, || address);
        }
    }

    pub fn goto(&mut self, word: &Token<'_>, rest: &[Token<'_>]) {
        let Some([token]) =
            self.exactly(word, rest, "write `goto LABEL`, `gotostep LABEL` or `gotostep NUMBER`")
        else {
            return;
        };
        let target = match token.shape {
            Shape::Number(step) if word.is("gotostep") => Target::Step(step),
            _ => Target::Label(literal::name(token).unwrap_or_else(|_| token.raw.into())),
        };
        let jump = self.emit(Op::Jump(0));
        self.jumps.gotos.push((jump, target, token.span.clone()));
    }

    pub fn resolve_jumps(&mut self) {
        let Jumps { steps, labels, gotos, rooms, .. } = &self.jumps;
        for (jump, target, span) in gotos {
            match target {
                Target::Step(step) => match steps
                    .get(*step as usize)
                    .filter(|_| *step >= 0.0 && step.fract() == 0.0)
                {
                    Some(address) => self.code.ops[*jump].0 = Op::Jump(*address),
                    None => {
                        let help = format!(
                            "this script's steps run from 0 to {}",
                            steps.len().saturating_sub(1)
                        );
                        self.binder.error(span, format_args!("there is no step {step}")).help(help);
                    }
                },
                Target::Label(name) => match labels.get(name) {
                    Some(label) if label.room.is_none_or(|room| rooms[room].contains(jump)) => {
                        self.code.ops[*jump].0 = Op::Jump(label.address)
                    }
                    Some(label) => {
                        let text = self.binder.text;
                        self.binder
                            .error(span, "cannot jump into a `repeat`, `together` or `first`")
                            .also(text, label.span.clone(), "the label is here");
                    }
                    None => {
                        self.binder
                            .error(span, format_args!("this script has no label {}", quoted(name)))
                            .suggest(name, labels.names());
                    }
                },
            }
        }
    }
}
