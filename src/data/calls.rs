//! Code in strings, such as `GetWorldElement("lift").SetIsMoving(true); Wait(2)`. It compiles to
//! what a screenplay does.

use std::rc::Rc;

use super::binder::Binder;
use super::code::{Code, Op};
use super::condition::Condition;
use super::diagnostic::quoted;
use super::operand::Operand;
use super::props::Props;
use super::screenplay::brought_in;
use super::token::{Flaw, Shape, Token, scan};
use super::verbs::{Kind, Verbs};
use super::word::Thing;

pub(super) const MAX_DEPTH: usize = 16;
pub(super) const LOOK_UP: &str = "GetWorldElement";

/// Text that has been unescaped, and where each byte of it and its end are in the file.
#[derive(Clone, Debug, Default)]
pub(super) struct Mapped {
    pub text: String,
    pub places: Vec<usize>,
}

impl Mapped {
    /// Text that has no closer place than this one.
    pub fn all_at(text: &str, place: usize) -> Self {
        Self { text: text.to_owned(), places: vec![place; text.len() + 1] }
    }

    pub fn push(&mut self, letter: char, place: usize) {
        self.text.push(letter);
        self.places.resize(self.text.len(), place);
    }

    pub fn unquoted(token: &Token<'_>) -> Self {
        let first = token.span.start + (token.span.len().saturating_sub(token.raw.len())) / 2;
        let place = |at: usize| token.places.map_or(first + at, |places| places[at]);
        let (mut inner, mut letters) = (Self::default(), token.raw.char_indices().peekable());
        while let Some((at, letter)) = letters.next() {
            let escaped = letters.next_if(|(_, next)| letter == '\\' && "\\\"'“”".contains(*next));
            inner.push(escaped.map_or(letter, |(_, letter)| letter), place(at));
        }
        inner.places.push(place(token.raw.len()));
        inner
    }

    /// Its tokens, with a `;` for each line end that is in no brackets.
    pub fn tokens(&self) -> Result<Vec<Token<'_>>, Flaw> {
        let (mut tokens, mut line_tokens, mut start, mut depth) =
            (Vec::new(), Vec::new(), 0, 0_usize);
        let in_file =
            |span: &std::ops::Range<usize>| self.places[span.start]..self.places[span.end];
        for line in self.text.split('\n') {
            scan(line, start, true, &mut line_tokens)
                .map_err(|flaw| Flaw { span: in_file(&flaw.span), ..flaw })?;
            for token in line_tokens.drain(..) {
                depth = (depth + usize::from(token.is("("))).saturating_sub(token.is(")").into());
                let offset = if token.shape == Shape::Symbol {
                    token.span.start
                } else {
                    token.raw.as_ptr().addr() - self.text.as_ptr().addr()
                };
                tokens.push(Token {
                    span: in_file(&token.span),
                    places: Some(&self.places[offset..=offset + token.raw.len()]),
                    ..token
                });
            }
            start += line.len();
            if depth == 0 {
                tokens.push(Token {
                    shape: Shape::Symbol,
                    raw: ";",
                    span: in_file(&(start..start)),
                    places: None,
                    after_comma: false,
                });
            }
            start += 1;
        }
        Ok(tokens)
    }
}

/// The element that `GetWorldElement(..)` names at the start of some tokens, and the rest.
fn looked_up<'a, 't>(tokens: &'a [Token<'t>]) -> Option<(&'a Token<'t>, &'a [Token<'t>])> {
    match tokens {
        [word, open, id, close, rest @ ..] if word.is(LOOK_UP) && open.is("(") && close.is(")") => {
            Some((id, rest))
        }
        _ => None,
    }
}

/// One statement's calls, each as a screenplay would have it: the verb, and then its arguments.
fn calls<'t>(statement: &[Token<'t>], all: &mut Vec<Vec<Token<'t>>>) -> Result<(), Flaw> {
    let (subject, mut rest) =
        looked_up(statement).map_or((None, statement), |(id, rest)| (Some(id), rest));
    if let Some(id) = subject.filter(|_| rest.is_empty()) {
        return Err(Flaw::new(id.span.clone(), "nothing is done with this element")
            .help("go on with a verb, as in `.Open()`"));
    }
    while let Some(mut verb) = rest.split_off_first().cloned() {
        if let Some(name) = verb.raw.strip_prefix('.').filter(|_| subject.is_some()) {
            verb = if name.is_empty() {
                rest.split_off_first().cloned().unwrap_or(verb)
            } else {
                Token { raw: name, span: verb.span.start + 1..verb.span.end, ..verb }
            };
        } else if subject.is_some() || rest.len() + 1 < statement.len() {
            return Err(Flaw::new(verb.span, format!("{} does not belong here", quoted(verb.raw)))
                .help("put `;` or a line end between calls"));
        }
        let Some(open) = rest.split_off_first().filter(|open| open.is("(")) else {
            return Err(Flaw::new(verb.span, format!("expected `(` after {}", quoted(verb.raw)))
                .help("code is calls, such as `GetWorldElement(\"gate\").Open()`"));
        };
        let mut call: Vec<_> = [verb].into_iter().chain(subject.cloned()).collect();
        loop {
            let next = looked_up(rest).or_else(|| rest.split_first());
            match next.ok_or_else(|| Flaw::new(open.span.clone(), "this `(` is not closed"))? {
                (close, after) if close.is(")") => break rest = after,
                (inner, _) if inner.is("(") => {
                    return Err(Flaw::new(inner.span.clone(), "an argument cannot be a call")
                        .help("code that is to run later goes in quotes"));
                }
                (argument, after) => (rest, _) = (after, call.push(argument.clone())),
            }
        }
        all.push(call);
    }
    Ok(())
}

pub(super) fn parse<'t>(code: &'t Mapped, mut report: impl FnMut(Flaw)) -> Vec<Vec<Token<'t>>> {
    let (mut tokens, mut all) =
        (code.tokens().map_err(&mut report).unwrap_or_default(), Vec::new());
    // A chain may go on in the next line.
    tokens.dedup_by(|next, end| {
        end.is(";")
            && end.span.is_empty()
            && next.shape == Shape::Word
            && next.raw.starts_with('.')
            && {
                std::mem::swap(next, end);
                true
            }
    });
    for statement in tokens.split(|token| token.is(";")) {
        calls(statement, &mut all).unwrap_or_else(&mut report);
    }
    all
}

/// Notes the actors that code introduces and the scripts that it makes pilots.
pub(super) fn survey(code: &Mapped, verbs: &Verbs, props: &mut Props, depth: usize) {
    for call in parse(code, drop) {
        for (kind, name) in brought_in(&call, verbs) {
            if kind == Kind::Newcomer {
                drop(props.newcomers.add(&name))
            } else {
                props.names.add(Thing::Pilot, &name)
            }
        }
        let parameters = verbs
            .forms(call[0].raw)
            .and_then(<[_]>::first)
            .into_iter()
            .flat_map(|form| &form.parameters);
        for (_, token) in parameters
            .zip(&call[1..])
            .filter(|(parameter, _)| parameter.kind == Kind::Code && depth < MAX_DEPTH)
        {
            survey(&Mapped::unquoted(token), verbs, props, depth + 1);
        }
    }
}

pub(super) fn compile(binder: &mut Binder<'_>, written: &Mapped) -> Code {
    let mut code = Code::new(binder.script.clone(), binder.text, false);
    for call in parse(written, |flaw| _ = binder.flaw::<()>(flaw)) {
        let Some((verb, arguments)) = call.split_first() else {
            continue;
        };
        match binder.scope.verbs.forms(verb.raw).filter(|_| verb.shape == Shape::Word) {
            Some(forms) => code.ops.extend(
                binder
                    .call(forms, verb, arguments)
                    .map(|call| (Op::Call(call), binder.text.line_of(verb.span.start))),
            ),
            None if verb.is(LOOK_UP) => {
                _ = binder.error(&verb.span, "`GetWorldElement` takes one id")
            }
            None => binder.unknown_verb(verb, [LOOK_UP]),
        }
    }
    code
}

/// Code that is an argument. It keeps the `self` of what it is quoted in.
pub(super) fn compile_quoted(binder: &mut Binder<'_>, token: &Token<'_>) -> Option<Operand> {
    let outer = binder.scope;
    if outer.depth == MAX_DEPTH {
        return binder.flaw(Flaw::new(
            token.span.clone(),
            format!("code may be quoted in code at most {MAX_DEPTH} deep"),
        ));
    }
    (binder.scope.is_code, binder.scope.is_pilot, binder.scope.depth) =
        (true, false, outer.depth + 1);
    let inner = Mapped::unquoted(token);
    let code = compile(binder, &inner);
    binder.scope = outer;
    Some(Operand::Code(inner.text.trim().into(), Rc::new(code)))
}

pub(super) fn compile_condition(binder: &mut Binder<'_>, written: &Mapped) -> Option<Condition> {
    let mut tokens = written.tokens().map_err(|flaw| binder.flaw::<()>(flaw)).ok()?;
    tokens.retain(|token| !token.is(";"));
    let start = written.places.first().copied().unwrap_or(0);
    Condition::parse(binder, &(start..start), &tokens)
}
