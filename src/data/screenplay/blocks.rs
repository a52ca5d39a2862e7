//! The statements that hold other statements.

use super::compile::Compiler;
use crate::data::compile::group::arguments_of;
use crate::data::compile::literal;
use crate::data::compile::shown::{Showing, split_id};
use crate::data::program::code::{Address, Arm, Choice, Fork, MenuOption, Op};
use crate::data::program::expression::Expression;
use crate::data::program::operand::Operand;
use crate::data::program::signature::Kind;
use crate::data::text::diagnostic::{Span, quoted};
use crate::data::text::shown::Holder;
use crate::data::text::token::Token;
use crate::data::text::word::{Thing, Word};

pub(super) const OPENERS: [&str; 9] =
    ["if", "once", "repeat", "loop", "while", "together", "first", "do", "choice"];

const BLOCK_USAGE: &str = "its statements go on the lines below, up to `end`";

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
    pub fn is_loop(&self) -> bool {
        matches!(self.shape, BlockKind::Loop(_))
    }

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

    fn condition(&mut self, keyword: &Token<'_>, tokens: &[Token<'_>]) -> Option<Expression> {
        if self.is_broken {
            return None;
        }
        Some(self.binder.formula(&keyword.span, tokens)?.expression)
    }

    fn test(&mut self, keyword: &Token<'_>, tokens: &[Token<'_>]) -> Address {
        let condition = self.condition(keyword, tokens);
        self.emit(condition.map_or(Op::Stop, |condition| Op::JumpUnless(Box::new(condition), 0)))
    }

    /// The key by which a `once` is remembered. It is made of text and not of a line's number, so
    /// that edits elsewhere in the file leave it as it is.
    fn once_key(&mut self, text: &str) -> Word {
        let (_, count) = self.onces.entry(text, || 0);
        *count += 1;
        Word::from(&*format!("{}\n{}\n{text}\n{count}", self.code.file, self.code.name))
    }

    fn open_once(&mut self, word: &Token<'_>, rest: &[Token<'_>]) -> BlockKind {
        self.exactly::<0>(word, rest, BLOCK_USAGE);
        let source = self.binder.text;
        let mut below = source.text[word.span.end..].lines().skip(1).map(str::trim);
        let first = below.find(|line| !line.is_empty() && !line.starts_with('#'));
        let key = self.once_key(first.unwrap_or_default());
        BlockKind::If(Some(self.emit(Op::JumpUnless(Box::new(Expression::FirstTime(key)), 0))))
    }

    /// A `break` or a `continue`.
    pub fn leave_turn(&mut self, word: &Token<'_>, rest: &[Token<'_>]) {
        self.exactly::<0>(word, rest, "put it inside an `if` to make it count only then");
        let jump = self.emit(Op::Jump(0));
        for block in self.blocks.iter_mut().rev() {
            match block.shape {
                BlockKind::Loop(_) if word.is("break") => block.exits.push(jump),
                BlockKind::Loop(top) => self.code.ops[jump].0 = Op::Jump(top),
                BlockKind::Mistyped => {}
                _ => continue,
            }
            return;
        }
        let message = format!("this {} is in no `loop`, `while` or `repeat`", quoted(word.raw));
        self.binder.error(&word.span, message).help("`stop` ends the script");
    }

    pub fn open(&mut self, keyword: &'static str, word: &Token<'_>, rest: &[Token<'_>]) {
        let mut exits = Vec::new();
        let shape = match keyword {
            "if" => BlockKind::If(Some(self.test(word, rest))),
            "once" => self.open_once(word, rest),
            "while" => {
                exits.push(self.test(word, rest));
                BlockKind::Loop(exits[0])
            }
            "repeat" => {
                let usage = "write `repeat COUNT`, or `loop` to go on forever";
                let rest = self.binder.group_brackets(rest);
                let times = rest
                    .as_ref()
                    .and_then(|rest| self.exactly(word, rest, usage))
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
                self.exactly::<0>(word, rest, BLOCK_USAGE);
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
        let Some(rest) = self.binder.group_brackets(rest) else {
            return Choice::default();
        };
        let (rest, id) = split_id(&rest);
        let rest = &*rest;
        let (speaker, prompt) = match rest {
            [] => (None, None),
            [prompt] => (None, Some(prompt)),
            _ => self
                .exactly(word, rest, "write `choice`, `choice TEXT` or `choice ACTOR TEXT`")
                .map(|[who, prompt]| (who, prompt))
                .unzip(),
        };
        let who = speaker.and_then(|who| self.binder.operand(Kind::Listed(Thing::Actor), who));
        let showing = Showing { holder: Holder::Line, speaker: speaker.zip(who.as_ref()), id };
        let prompt = prompt.filter(|_| !self.is_broken);
        let prompt = prompt.and_then(|prompt| self.binder.shown_operand(prompt, showing));
        Choice { speaker: who, prompt, ..Choice::default() }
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
        let (written, mut after) = rest.split_at(arguments_of(rest).next().map_or(0, <[_]>::len));
        let mut id = None;
        if let [keyword, name, rest @ ..] = after
            && keyword.is("id")
            && let Ok(name) = literal::name(name)
        {
            id = Some(name);
            after = rest;
        }
        let mut once = None;
        if after.first().is_some_and(|next| next.is("once")) {
            after = &after[1..];
            once = Some(self.once_key(&written.iter().map(|token| token.raw).collect::<String>()));
        }
        let mut condition = None;
        if let [keyword, tokens @ ..] = after
            && keyword.is("if")
        {
            after = &[];
            condition = self.condition(keyword, tokens);
        }
        let usage = "write `option \"text\"` or `option \"text\" if CONDITION`";
        if let [keyword, _, ..] = after
            && keyword.is("id")
        {
            self.binder.error(&keyword.span, "an option's `id` comes before `once` and `if`");
            after = &[];
        }
        let arguments = [written, after].concat();
        let arguments = self.binder.group_brackets(&arguments);
        let text = arguments.as_ref().and_then(|arguments| self.exactly(word, arguments, usage));
        let showing = Showing { holder: Holder::Option, speaker: None, id };
        let text = text.and_then(|[text]| self.binder.shown_operand(text, showing));
        let text = text.unwrap_or(Operand::Myself);
        let option = MenuOption { text, once, condition, line: self.line, start: self.here() };
        if let Some(BlockKind::Choice(_, choice)) = self.innermost() {
            choice.options.push(option);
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
