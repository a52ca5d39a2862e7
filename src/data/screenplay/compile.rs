//! Turning a script's lines into instructions.

use super::blocks::{Block, OPENERS};
use super::jumps::Jumps;
use super::play::is_handler;
use super::{Line, Section, each_line};
use crate::data::compile::binder::{Binder, UnknownVerb, without_zeros};
use crate::data::program::code::{Address, Code, Op};
use crate::data::program::operand::Operand;
use crate::data::program::signature::Kind;
use crate::data::text::diagnostic::{ParseError, Span, nearest, quoted};
use crate::data::text::token::Token;
use crate::data::text::word::{Thing, WordMap};

const MAX_DEPTH: usize = 64;
const KEYWORDS: [&str; 11] = [
    "else",
    "end",
    "option",
    "meanwhile",
    "goto",
    "gotostep",
    "gotoscript",
    "stop",
    "script",
    "break",
    "continue",
];
/// A game's own verb wins over these.
const YIELDING: [&str; 4] = ["while", "once", "break", "continue"];
const DECLARATIONS: [&str; 16] = [
    "game",
    "actor",
    "art",
    "animation",
    "map",
    "tile",
    "area",
    "door",
    "item",
    "include",
    "markup",
    "language",
    "font",
    "voices",
    "title",
    "view",
];

pub(super) struct Compiler<'a> {
    pub binder: Binder<'a>,
    pub code: Code,
    pub blocks: Vec<Block>,
    pub jumps: Jumps,
    pub line: u32,
    /// The line has had its error, so only its effect on the blocks matters.
    pub is_broken: bool,
    /// Where each statement starts, with the place of its first word.
    pub statements: Vec<(Address, Span)>,
    /// How many `once`s there have been with each text.
    pub onces: WordMap<usize>,
}

pub(crate) fn compile(section: &Section, binder: Binder<'_>) -> Code {
    let (text, is_pilot) = (binder.text, binder.scope.is_pilot);
    let code = Code::new(binder.script.clone(), text, is_pilot);
    let mut compiler = Compiler {
        binder,
        code,
        blocks: Vec::new(),
        jumps: Jumps::default(),
        line: 0,
        is_broken: false,
        statements: Vec::new(),
        onces: WordMap::default(),
    };
    each_line(&text.text, section.bytes.clone(), section.first_line, |line| {
        compiler.line(line);
        compiler.blocks.len() <= MAX_DEPTH && !compiler.binder.problems.are_too_many()
    });
    if let Some(block) = compiler.blocks.get(MAX_DEPTH) {
        compiler
            .binder
            .error(&block.span, format_args!("blocks may nest at most {MAX_DEPTH} deep"));
        return compiler.code;
    }
    while let Some(block) = compiler.blocks.last() {
        compiler.binder.error(&block.span, format_args!("this `{}` has no `end`", block.keyword));
        compiler.close();
    }
    compiler.resolve_jumps();
    compiler.warn_of_unreachable();
    compiler.code
}

/// Compiles one verb and its arguments, which another format has at `start` in its file.
#[cfg(feature = "ink")]
pub(crate) fn lone_statement(
    binder: &mut Binder<'_>,
    text: &str,
    start: usize,
) -> Option<crate::data::program::code::Call> {
    let mut tokens = Vec::new();
    if let Err(error) = crate::data::text::token::scan(text, start, false, &mut tokens) {
        return binder.parse_error(error);
    }
    let (verb, arguments) = tokens.split_first()?;
    binder.call_by_name(verb, arguments).unwrap_or_else(|UnknownVerb| {
        if OPENERS.iter().chain(&KEYWORDS).chain(&DECLARATIONS).any(|word| verb.is(word)) {
            binder
                .error(&verb.span, format_args!("{} works only in a screenplay", quoted(verb.raw)))
                .help("put it in a script there, and `call` that");
        } else {
            binder.unknown_verb(verb, []);
        }
        None
    })
}

impl Compiler<'_> {
    pub fn here(&self) -> Address {
        self.code.ops.len()
    }

    pub fn emit(&mut self, op: Op) -> Address {
        self.code.ops.push((op, self.line));
        self.here() - 1
    }

    /// Exactly this many arguments, apart from a pilot's trailing zeros.
    pub fn exactly<'a, 't, const N: usize>(
        &mut self,
        keyword: &Token<'_>,
        rest: &'a [Token<'t>],
        usage: &'static str,
    ) -> Option<&'a [Token<'t>; N]> {
        let count = if self.code.is_pilot {
            without_zeros(rest).max(N).min(rest.len())
        } else {
            rest.len()
        };
        let found = rest[..count].try_into().ok().filter(|_| !self.is_broken);
        if found.is_none() && !self.is_broken {
            let name = quoted(keyword.raw);
            let parse_error = match rest.get(N) {
                Some(extra) => ParseError::comma(rest).unwrap_or_else(|| {
                    ParseError::new(
                        extra.span.clone(),
                        format!("too many arguments: {name} takes {N}"),
                    )
                    .help(usage)
                }),
                None => {
                    ParseError::new(keyword.span.clone(), format!("{name} needs more")).help(usage)
                }
            };
            return self.binder.parse_error(parse_error);
        }
        found
    }

    fn line(&mut self, Line { number, labels, mut statement, parse_error, .. }: Line<'_, '_>) {
        if labels.is_empty() && is_handler(statement, self.binder.scope.verbs) {
            // It was read with the outline, and is no statement of this script.
            if let Some((block, word)) = self.blocks.last().zip(statement.first()) {
                let message = format!("an `on` line cannot be inside `{}`", block.keyword);
                self.binder
                    .error(&word.span, message)
                    .help("move it out, and end it with `if CONDITION` to make it count only then");
            }
            return;
        }
        self.line = number;
        self.is_broken = parse_error.is_some();
        if let Some(error) = parse_error {
            self.binder.parse_error::<()>(error);
        }
        let meanwhile = statement.first().filter(|first| first.is("meanwhile"));
        statement = &statement[usize::from(meanwhile.is_some())..];
        let starts_one = statement
            .first()
            .is_some_and(|first| !["else", "end", "option"].iter().any(|word| first.is(word)));
        match (statement.first().filter(|_| starts_one), meanwhile) {
            (Some(first), _) => self.begin_statement(first, meanwhile),
            (None, Some(word)) if !self.is_broken => {
                self.binder.error(&word.span, "`meanwhile` needs a statement after it");
            }
            (None, _) => {}
        }
        for label in labels.iter().step_by(2) {
            self.label(label, starts_one);
        }
        let Some((word, rest)) = statement.split_first() else {
            return;
        };
        if !starts_one {
            self.code.continuations.push(number);
        }
        let depth = self.blocks.len();
        if starts_one {
            self.statements.push((self.here(), word.span.clone()));
        }
        self.binder.may_repeat = self.jumps.has_labels() || self.blocks.iter().any(Block::is_loop);
        self.statement(word, rest);
        if starts_one && self.blocks.len() == depth {
            self.end_statement();
        }
    }

    fn statement(&mut self, word: &Token<'_>, rest: &[Token<'_>]) {
        let verbs = self.binder.scope.verbs;
        let is_written = |keyword: &&str| {
            word.is(keyword) && !(YIELDING.contains(keyword) && verbs.overloads(keyword).is_some())
        };
        if let Some(keyword) = OPENERS.into_iter().find(is_written) {
            return self.open(keyword, word, rest);
        }
        match KEYWORDS.into_iter().find(is_written) {
            Some("break" | "continue") => self.leave_turn(word, rest),
            Some("else") => self.otherwise(word, rest),
            Some("option") => self.option(word, rest),
            Some("end") => self.end(word, rest),
            Some("goto" | "gotostep") => self.goto(word, rest),
            Some("gotoscript") => self.switch(word, rest),
            Some("stop") => {
                self.exactly::<0>(
                    word,
                    rest,
                    "`stop` ends this script; `cancel SCRIPT` ends another",
                );
                self.emit(Op::Stop);
            }
            _ if self.is_broken => {}
            _ => match self.binder.call_by_name(word, rest) {
                Ok(Some(call)) => {
                    self.emit(Op::Call(call));
                }
                Ok(None) => {}
                Err(UnknownVerb) => self.unknown(word),
            },
        }
    }

    fn switch(&mut self, word: &Token<'_>, rest: &[Token<'_>]) {
        let Some([name]) = self.exactly(word, rest, "write `gotoscript SCRIPT`") else {
            return;
        };
        if !self.code.is_pilot {
            self.binder
                .error(&word.span, "`gotoscript` works only in a pilot")
                .help("use `call` or `start`, or `pilot ACTOR SCRIPT`");
        } else if let Some(Operand::Name(name)) =
            self.binder.operand(Kind::Listed(Thing::Pilot), name)
        {
            self.emit(Op::Switch(name));
        }
    }

    fn unknown(&mut self, word: &Token<'_>) {
        if DECLARATIONS.iter().any(|keyword| word.is(keyword)) {
            self.binder
                .error(&word.span, format_args!("{} is a declaration", quoted(word.raw)))
                .help("declarations come before the first script");
            return;
        }
        self.binder.unknown_verb(word, OPENERS.into_iter().chain(KEYWORDS));
        // A mistyped opener must not make its `end` an error too.
        if word.raw.len() > 3
            && nearest(word.raw, OPENERS).is_some()
            && self.blocks.len() < MAX_DEPTH
        {
            self.open_mistyped(word);
        }
    }
}
