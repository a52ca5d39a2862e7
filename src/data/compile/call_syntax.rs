//! Code in strings, such as `GetWorldElement("lift").SetIsMoving(true); Wait(2)`. It compiles to
//! what a screenplay does.

use std::rc::Rc;

use super::binder::{Binder, UnknownVerb};
use super::group::{brought_in, may_open_bracket};
use super::scope::Scope;
use crate::data::declarations::Declarations;
use crate::data::program::code::{Code, Op};
use crate::data::program::expression::Formula;
use crate::data::program::operand::Operand;
use crate::data::program::signature::{Kind, VerbTable};
use crate::data::text::diagnostic::{ParseError, quoted};
use crate::data::text::mapped::Mapped;
use crate::data::text::token::{Gap, Shape, Token};

pub(crate) const MAX_DEPTH: usize = 16;
pub(crate) const LOOK_UP: &str = "GetWorldElement";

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
fn calls<'t>(statement: &[Token<'t>], all: &mut Vec<Vec<Token<'t>>>) -> Result<(), ParseError> {
    let (subject, mut rest) =
        looked_up(statement).map_or((None, statement), |(id, rest)| (Some(id), rest));
    if let Some(id) = subject.filter(|_| rest.is_empty()) {
        return Err(ParseError::new(id.span.clone(), "nothing is done with this element")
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
            return Err(ParseError::new(
                verb.span,
                format!("{} does not belong here", quoted(verb.raw)),
            )
            .help("put `;` or a line end between calls"));
        }
        let Some(open) = rest.split_off_first().filter(|open| open.is("(")) else {
            return Err(ParseError::new(
                verb.span,
                format!("expected `(` after {}", quoted(verb.raw)),
            )
            .help("code is calls, such as `GetWorldElement(\"gate\").Open()`"));
        };
        let mut call: Vec<_> = [verb].into_iter().chain(subject.cloned()).collect();
        let first_written = call.len();
        let mut depth = 0;
        loop {
            let gap = rest.first().map_or(Gap::Plain, |next| next.gap);
            let next = looked_up(rest).or_else(|| rest.split_first());
            let (token, after) =
                next.ok_or_else(|| ParseError::new(open.span.clone(), "this `(` is not closed"))?;
            rest = after;
            if token.is(")") && depth == 0 {
                break;
            }
            let before = call[first_written..].last().filter(|_| gap == Gap::Plain);
            let is_verb = |word: &Token<'_>| word.shape == Shape::Word && !may_open_bracket(word);
            if token.is("(") && before.is_some_and(is_verb) {
                return Err(ParseError::new(token.span.clone(), "an argument cannot be a call")
                    .help("code that is to run later goes in quotes"));
            }
            depth += i32::from(token.is("(")) - i32::from(token.is(")"));
            // The element before the dot is an argument of its own.
            let gap = if call.len() == first_written { Gap::Comma } else { gap };
            call.push(Token { gap, ..token.clone() });
        }
        all.push(call);
    }
    Ok(())
}

pub(crate) fn parse<'t>(
    code: &'t Mapped,
    mut report: impl FnMut(ParseError),
) -> Vec<Vec<Token<'t>>> {
    let mut tokens = code.tokens().map_err(&mut report).unwrap_or_default();
    let mut all = Vec::new();
    // A chain may go on in the next line.
    tokens.dedup_by(|next, end| {
        let is_line_end = end.is(";") && end.span.is_empty();
        let goes_on = is_line_end && next.shape == Shape::Word && next.raw.starts_with('.');
        if goes_on {
            std::mem::swap(next, end);
        }
        goes_on
    });
    for statement in tokens.split(|token| token.is(";")) {
        calls(statement, &mut all).unwrap_or_else(&mut report);
    }
    all
}

/// Notes the actors that code introduces and the scripts that it makes pilots.
pub(crate) fn survey(
    code: &Mapped,
    verbs: &VerbTable,
    declarations: &mut Declarations,
    depth: usize,
) {
    for call in parse(code, drop) {
        for (kind, name) in brought_in(&call, verbs) {
            declarations.note_mention(kind, &name);
        }
        let parameters = verbs
            .overloads(call[0].raw)
            .and_then(<[_]>::first)
            .into_iter()
            .flat_map(|overload| &overload.parameters);
        for (_, token) in parameters
            .zip(&call[1..])
            .filter(|(parameter, _)| parameter.kind == Kind::Code && depth < MAX_DEPTH)
        {
            survey(&Mapped::unquoted(token), verbs, declarations, depth + 1);
        }
    }
}

pub(crate) fn compile(binder: &mut Binder<'_>, written: &Mapped) -> Code {
    let mut code = Code::new(binder.script.clone(), binder.text, false);
    for call in parse(written, |error| binder.problems.parse_error(binder.text, error)) {
        let Some((verb, arguments)) = call.split_first() else {
            continue;
        };
        match binder.call_by_name(verb, arguments) {
            Ok(Some(call)) => code.ops.push((Op::Call(call), binder.text.line_of(verb.span.start))),
            Ok(None) => {}
            Err(UnknownVerb) if verb.is(LOOK_UP) => {
                binder.error(&verb.span, "`GetWorldElement` takes one id");
            }
            Err(UnknownVerb) => binder.unknown_verb(verb, [LOOK_UP]),
        }
    }
    code
}

impl Binder<'_> {
    /// Code that is an argument. It keeps the `self` and the parameters of what it is quoted in.
    pub(super) fn quoted_code(&mut self, token: &Token<'_>) -> Option<Operand> {
        let outer = self.scope;
        if outer.depth == MAX_DEPTH {
            return self.parse_error(ParseError::new(
                token.span.clone(),
                format!("code may be quoted in code at most {MAX_DEPTH} deep"),
            ));
        }
        self.scope = Scope { is_code: true, is_pilot: false, depth: outer.depth + 1, ..outer };
        let inner = Mapped::unquoted(token);
        let code = compile(self, &inner);
        self.scope = outer;
        Some(Operand::Code(inner.text.trim().into(), Rc::new(code)))
    }

    /// An expression in a world's property, or in braces.
    pub(super) fn formula_in_code(&mut self, written: &Mapped) -> Option<Formula> {
        let mut tokens = written.tokens().map_err(|error| self.parse_error::<()>(error)).ok()?;
        tokens.retain(|token| !token.is(";"));
        let start = written.places.first().copied().unwrap_or(0);
        self.formula(&(start..start), &tokens)
    }
}
