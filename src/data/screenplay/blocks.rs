//! The statements that hold other statements.

use super::compile::Compiler;
use crate::data::code::{Address, Arm, Choice, Fork, Op};
use crate::data::condition::Condition;
use crate::data::diagnostic::{Span, quoted};
use crate::data::token::Token;
use crate::data::verbs::Kind;
use crate::data::word::Thing;

pub(super) const OPENERS: [&str; 7] = ["if", "repeat", "loop", "together", "first", "do", "choice"];

pub(super) struct Block {
    pub keyword: &'static str,
    pub span: Span,
    shape: Shape,
    /// The jumps that go to its end.
    exits: Vec<Address>,
}

enum Shape {
    Do,
    /// With the test of its latest branch, unless that is the `else`.
    If(Option<Address>),
    /// With the instruction that its end goes back to.
    Loop(Address),
    Fork(Address, Fork),
    Choice(Address, Choice),
    /// Its keyword is unknown, so anything goes.
    Mistyped,
}

impl Block {
    pub fn is_fork(&self) -> bool {
        matches!(self.shape, Shape::Fork(..))
    }
}

impl Compiler<'_> {
    /// Points a jump at the next instruction.
    fn land(&mut self, jump: Address) {
        let here = self.here();
        if let (Op::Jump(to) | Op::JumpUnless(_, to) | Op::Again(_, to), _) =
            &mut self.code.ops[jump]
        {
            *to = here;
        }
    }

    fn innermost(&mut self) -> Option<&mut Shape> {
        self.blocks.last_mut().map(|block| &mut block.shape)
    }

    pub fn begin_statement(&mut self, first: &Token<'_>, meanwhile: Option<&Token<'_>>) {
        let (start, strand) = (self.here(), self.code.strands);
        match (self.innermost(), meanwhile) {
            (Some(Shape::Fork(_, fork)), _) => {
                fork.arms.push(Arm { strand, start, end: start, listened: meanwhile.is_none() });
                self.code.strands += 1;
                self.jumps.enter_room(start);
            }
            (Some(Shape::Mistyped), _) => {}
            (Some(Shape::Choice(_, choice)), _) if choice.options.is_empty() => {
                self.binder.error(&first.span, "a `choice` starts with an `option`");
            }
            (_, Some(word)) => {
                _ = self.binder.error(
                    &word.span,
                    "`meanwhile` works only directly inside `together` or `first`",
                )
            }
            (None, None) => self.jumps.steps.push(start),
            (Some(_), None) => {}
        }
    }

    pub fn end_statement(&mut self) {
        let end = self.here();
        if let Some(Shape::Fork(_, fork)) = self.innermost() {
            fork.arms.last_mut().into_iter().for_each(|arm| arm.end = end);
            self.jumps.leave_room(end);
            self.emit(Op::Stop);
        }
    }

    fn test(&mut self, keyword: &Token<'_>, tokens: &[Token<'_>]) -> Address {
        let condition = if self.is_broken {
            None
        } else {
            Condition::parse(&mut self.binder, &keyword.span, tokens)
        };
        self.emit(condition.map_or(Op::Stop, |condition| Op::JumpUnless(Box::new(condition), 0)))
    }

    pub fn open(&mut self, keyword: &'static str, word: &Token<'_>, rest: &[Token<'_>]) {
        let mut exits = Vec::new();
        let shape = match keyword {
            "if" => Shape::If(Some(self.test(word, rest))),
            "repeat" => {
                let times =
                    self.exactly(word, rest, "write `repeat COUNT`, or `loop` to go on for good");
                let times = times
                    .and_then(|[times]| self.binder.operand(Kind::Whole(0.0, f64::MAX), times));
                let counter = self.code.counters;
                self.code.counters += 1;
                self.emit(times.map_or(Op::Stop, |times| Op::Count(counter, times)));
                exits.push(self.emit(Op::Again(counter, 0)));
                self.jumps.enter_room(self.here());
                Shape::Loop(exits[0])
            }
            "choice" => Shape::Choice(self.emit(Op::Stop), self.question(word, rest)),
            _ => {
                self.exactly::<0>(word, rest, "its statements go on the lines below, up to `end`");
                match keyword {
                    "loop" => Shape::Loop(self.here()),
                    "do" => Shape::Do,
                    _ => Shape::Fork(
                        self.emit(Op::Stop),
                        Fork { is_race: keyword == "first", ..Fork::default() },
                    ),
                }
            }
        };
        self.blocks.push(Block { keyword, span: word.span.clone(), shape, exits });
    }

    pub fn open_mistyped(&mut self, word: &Token<'_>) {
        self.blocks.push(Block {
            keyword: "do",
            span: word.span.clone(),
            shape: Shape::Mistyped,
            exits: Vec::new(),
        });
    }

    fn question(&mut self, word: &Token<'_>, rest: &[Token<'_>]) -> Choice {
        let (speaker, prompt) = match rest {
            [] => (None, None),
            [prompt] => (None, Some(prompt)),
            _ => self
                .exactly(word, rest, "write `choice`, `choice TEXT` or `choice ACTOR TEXT`")
                .map(|[who, prompt]| (who, prompt))
                .unzip(),
        };
        Choice {
            speaker: speaker.and_then(|who| self.binder.operand(Kind::Listed(Thing::Actor), who)),
            prompt: prompt
                .filter(|_| !self.is_broken)
                .and_then(|prompt| self.binder.operand(Kind::Text, prompt)),
            ..Choice::default()
        }
    }

    /// Ends a branch or an option with a jump to the block's end.
    fn leave_branch(&mut self) {
        let jump = self.emit(Op::Jump(0));
        self.blocks.last_mut().into_iter().for_each(|block| block.exits.push(jump));
    }

    pub fn otherwise(&mut self, word: &Token<'_>, rest: &[Token<'_>]) {
        let test = match self.innermost() {
            Some(Shape::If(Some(test))) => *test,
            Some(Shape::Mistyped) => return,
            Some(Shape::If(None)) => {
                self.binder.error(&word.span, "this `if` has had its `else`");
                return;
            }
            _ => {
                self.binder.error(&word.span, "this `else` is not directly inside an `if`");
                return;
            }
        };
        self.leave_branch();
        self.land(test);
        let test = match rest {
            [keyword, condition @ ..] if keyword.is("if") => Some(self.test(keyword, condition)),
            _ => self.exactly::<0>(word, rest, "write `else` or `else if CONDITION`").and(None),
        };
        self.innermost().into_iter().for_each(|shape| *shape = Shape::If(test));
    }

    pub fn option(&mut self, word: &Token<'_>, rest: &[Token<'_>]) {
        match self.innermost() {
            Some(Shape::Choice(..)) => self.leave_branch(),
            Some(Shape::Mistyped) => return,
            _ => {
                self.binder
                    .error(&word.span, "this `option` is not directly inside a `choice`")
                    .help("only the whole `choice` has an `end`");
                return;
            }
        }
        let (text, condition) = match rest {
            [_, keyword, condition @ ..] if keyword.is("if") && !self.is_broken => {
                (&rest[..1], Condition::parse(&mut self.binder, &keyword.span, condition))
            }
            _ => (rest, None),
        };
        let text =
            self.exactly(word, text, "write `option \"text\"` or `option \"text\" if CONDITION`");
        let text = text.and_then(|[text]| self.binder.operand(Kind::Text, text));
        let start = self.here();
        if let Some(Shape::Choice(_, choice)) = self.innermost() {
            choice.options.push((
                text.unwrap_or(crate::data::operand::Operand::Myself),
                condition,
                start,
            ));
        }
    }

    pub fn end(&mut self, word: &Token<'_>, rest: &[Token<'_>]) {
        let Some(block) = self.blocks.last() else {
            self.binder
                .error(&word.span, "this `end` closes nothing")
                .help("a script needs no `end`: it runs up to the next `script`");
            return;
        };
        // `end if` is as good as `end`.
        if let Some(extra) = rest.iter().find(|extra| !extra.is(block.keyword)) {
            let message = format!(
                "this `end` closes a `{}`, and {} does not belong",
                block.keyword,
                quoted(extra.raw)
            );
            let (text, span) = (self.binder.text, block.span.clone());
            self.binder.error(&extra.span, message).also(text, span, "it opens here");
        }
        self.close();
    }

    pub fn close(&mut self) {
        let Some(Block { keyword, span, shape, mut exits }) = self.blocks.pop() else {
            return;
        };
        let end = self.here();
        match shape {
            Shape::Do | Shape::Mistyped => {}
            Shape::If(test) => exits.extend(test),
            Shape::Loop(top) => {
                self.emit(Op::Jump(top));
                if keyword == "repeat" {
                    self.jumps.leave_room(end);
                }
            }
            Shape::Fork(at, fork) => {
                if fork.is_race && !fork.arms.iter().any(|arm| arm.listened) {
                    self.binder.error(&span, "this `first` has no statement to wait for");
                }
                self.code.ops[at].0 = Op::Fork(Box::new(Fork { end, ..fork }));
            }
            Shape::Choice(at, choice) => {
                self.code.ops[at].0 = Op::Choice(Box::new(Choice { end, ..choice }))
            }
        }
        exits.into_iter().for_each(|jump| self.land(jump));
        self.end_statement();
    }
}
