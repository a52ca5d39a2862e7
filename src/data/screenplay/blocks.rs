//! The statements that hold other statements.

use super::compile::Compiler;
use crate::data::program::code::{Address, Arm, Choice, Fork, Op};
use crate::data::program::condition::Condition;
use crate::data::program::signature::Kind;
use crate::data::text::diagnostic::{Span, quoted};
use crate::data::text::token::Token;
use crate::data::text::word::Thing;

pub(super) const OPENERS: [&str; 7] = ["if", "repeat", "loop", "together", "first", "do", "choice"];

pub(super) struct Block {
    pub keyword: &'static str,
    pub span: Span,
    shape: BlockKind,
    /// The jumps that go to its end.
    exits: Vec<Address>,
}

enum BlockKind {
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
        matches!(self.shape, BlockKind::Fork(..))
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

    fn innermost(&mut self) -> Option<&mut BlockKind> {
        self.blocks.last_mut().map(|block| &mut block.shape)
    }

    pub fn begin_statement(&mut self, first: &Token<'_>, meanwhile: Option<&Token<'_>>) {
        let start = self.here();
        let thread = self.code.threads;
        match (self.innermost(), meanwhile) {
            (Some(BlockKind::Fork(_, fork)), _) => {
                fork.arms.push(Arm { thread, start, end: start, listened: meanwhile.is_none() });
                self.code.threads += 1;
                self.jumps.enter_room(start);
            }
            (Some(BlockKind::Mistyped), _) => {}
            (Some(BlockKind::Choice(_, choice)), _) if choice.options.is_empty() => {
                self.binder.error(&first.span, "a `choice` starts with an `option`");
            }
            (_, Some(word)) => {
                self.binder.error(
                    &word.span,
                    "`meanwhile` works only directly inside `together` or `first`",
                );
            }
            (None, None) => self.jumps.steps.push(start),
            (Some(_), None) => {}
        }
    }

    pub fn end_statement(&mut self) {
        let end = self.here();
        if let Some(BlockKind::Fork(_, fork)) = self.innermost() {
            if let Some(arm) = fork.arms.last_mut() {
                arm.end = end;
            }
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
            "if" => BlockKind::If(Some(self.test(word, rest))),
            "repeat" => {
                let times =
                    self.exactly(word, rest, "write `repeat COUNT`, or `loop` to go on forever");
                let times = times
                    .and_then(|[times]| self.binder.operand(Kind::Whole(0.0, f64::MAX), times));
                let counter = self.code.counters;
                self.code.counters += 1;
                self.emit(times.map_or(Op::Stop, |times| Op::Count(counter, times)));
                exits.push(self.emit(Op::Again(counter, 0)));
                self.jumps.enter_room(self.here());
                BlockKind::Loop(exits[0])
            }
            "choice" => BlockKind::Choice(self.emit(Op::Stop), self.question(word, rest)),
            _ => {
                self.exactly::<0>(word, rest, "its statements go on the lines below, up to `end`");
                match keyword {
                    "loop" => BlockKind::Loop(self.here()),
                    "do" => BlockKind::Do,
                    _ => BlockKind::Fork(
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
            shape: BlockKind::Mistyped,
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
        if let Some(block) = self.blocks.last_mut() {
            block.exits.push(jump);
        }
    }

    pub fn otherwise(&mut self, word: &Token<'_>, rest: &[Token<'_>]) {
        let test = match self.innermost() {
            Some(BlockKind::If(Some(test))) => *test,
            Some(BlockKind::Mistyped) => return,
            Some(BlockKind::If(None)) => {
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
        if let Some(shape) = self.innermost() {
            *shape = BlockKind::If(test);
        }
    }

    pub fn option(&mut self, word: &Token<'_>, rest: &[Token<'_>]) {
        match self.innermost() {
            Some(BlockKind::Choice(..)) => self.leave_branch(),
            Some(BlockKind::Mistyped) => return,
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
        if let Some(BlockKind::Choice(_, choice)) = self.innermost() {
            choice.options.push((
                text.unwrap_or(crate::data::program::operand::Operand::Myself),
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
            let text = self.binder.text;
            let span = block.span.clone();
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
            BlockKind::Do | BlockKind::Mistyped => {}
            BlockKind::If(test) => exits.extend(test),
            BlockKind::Loop(top) => {
                self.emit(Op::Jump(top));
                if keyword == "repeat" {
                    self.jumps.leave_room(end);
                }
            }
            BlockKind::Fork(at, fork) => {
                if fork.is_race && !fork.arms.iter().any(|arm| arm.listened) {
                    self.binder.error(&span, "this `first` has no statement to wait for");
                }
                self.code.ops[at].0 = Op::Fork(Box::new(Fork { end, ..fork }));
            }
            BlockKind::Choice(at, choice) => {
                self.code.ops[at].0 = Op::Choice(Box::new(Choice { end, ..choice }))
            }
        }
        for jump in exits {
            self.land(jump);
        }
        self.end_statement();
    }
}
