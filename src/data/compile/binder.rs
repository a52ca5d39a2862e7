//! Checking a verb's arguments against its forms, and saying what is wrong with them.

use std::rc::Rc;

use super::call_syntax;
use super::literal::Mismatch;
use crate::data::program::code::Call;
use crate::data::program::operand::Operand;
use crate::data::program::signature::{Kind, Need, Overload, VerbTable};
use crate::data::text::clean::Text;
use crate::data::text::diagnostic::{NewProblem, ParseError, Problems, Span, quoted};
use crate::data::text::token::{Shape, Token};
use crate::data::text::word::{Catalogue, Thing, Word, WordMap};

/// What words mean in one script.
#[derive(Clone, Copy)]
pub(crate) struct Scope<'a> {
    pub verbs: &'a VerbTable,
    pub catalogue: &'a Catalogue,
    pub is_pilot: bool,
    pub has_self: bool,
    /// It is the code of a world, and not a screenplay.
    pub is_code: bool,
    /// How much other code it is quoted in.
    pub depth: usize,
}

/// What can be checked only when every script has been compiled.
#[derive(Default)]
pub(crate) struct Unresolved {
    /// A pilot, a label that it is started from, and where that is written.
    pub entries: Vec<(Word, Word, Rc<Text>, Span)>,
    pub set: WordMap,
    /// Where each variable is first read, and whether that is in place of text.
    pub read: WordMap<(Rc<Text>, Span, bool)>,
}

pub(crate) struct Binder<'a> {
    pub scope: Scope<'a>,
    /// The name of the script being compiled.
    pub script: Word,
    pub text: &'a Rc<Text>,
    pub problems: &'a mut Problems,
    pub unresolved: &'a mut Unresolved,
}

pub(crate) struct UnknownVerb;

/// Why a form does not fit a line.
enum Miss {
    TooFew(Kind),
    /// With how many it takes.
    TooMany(usize),
    At(usize, Kind, Mismatch),
}

impl Miss {
    /// Higher for a miss that says more about what the writer meant.
    fn rank(&self, tokens: &[Token<'_>]) -> (u8, usize) {
        match self {
            Self::At(at, _, Mismatch::Unknown) if matches!(tokens[*at].shape, Shape::Number(_)) => {
                (0, *at)
            }
            Self::At(at, _, Mismatch::Wrong) => (2, 2 * at),
            Self::At(at, ..) => (2, 2 * at + 1),
            Self::TooFew(_) => (1, 0),
            Self::TooMany(takes) => (1, *takes),
        }
    }
}

/// The kind that each of `count` tokens has in a form, without its first `skipped` parameters.
fn kinds(overload: &Overload, skipped: usize, count: usize) -> Result<Vec<Kind>, Miss> {
    let mut kinds = Vec::with_capacity(count);
    for parameter in &overload.parameters[skipped..] {
        let left = count - kinds.len();
        let taken = match parameter.need {
            Need::Optional if left == 0 => 0,
            Need::Repeated => left.max(1).next_multiple_of(parameter.width),
            _ => parameter.width,
        };
        if taken > left {
            return Err(Miss::TooFew(parameter.kind));
        }
        kinds.extend(std::iter::repeat_n(parameter.kind, taken));
    }
    if kinds.len() < count { Err(Miss::TooMany(kinds.len())) } else { Ok(kinds) }
}

/// How many tokens are left without the trailing zeros.
pub(crate) fn without_zeros(tokens: &[Token<'_>]) -> usize {
    tokens.iter().rposition(|token| token.shape != Shape::Number(0.0)).map_or(0, |last| last + 1)
}

impl Binder<'_> {
    pub fn error(&mut self, span: &Span, message: impl std::fmt::Display) -> NewProblem<'_> {
        self.problems.error(self.text, span.clone(), message)
    }

    pub fn parse_error<T>(&mut self, parse_error: ParseError) -> Option<T> {
        self.problems.parse_error(self.text, parse_error);
        None
    }

    /// One argument by itself.
    pub fn operand(&mut self, kind: Kind, token: &Token<'_>) -> Option<Operand> {
        match self.scope.read(kind, token) {
            Ok(operand) => {
                self.note(kind, token, &operand, None);
                Some(operand)
            }
            Err(mismatch) => self.mismatch(token, &[kind], mismatch, None),
        }
    }

    /// Compiles a call of the verb with this name. It is how every front end calls verbs.
    ///
    /// `Err` means that there is no such verb, which the caller must report. `Ok(None)` means that
    /// the arguments are wrong, which has been reported.
    pub fn call_by_name(
        &mut self,
        verb: &Token<'_>,
        arguments: &[Token<'_>],
    ) -> Result<Option<Call>, UnknownVerb> {
        let overloads = self.scope.verbs.overloads(verb.raw).filter(|_| verb.shape == Shape::Word);
        Ok(self.call(overloads.ok_or(UnknownVerb)?, verb, arguments))
    }

    /// Tries the ways to read a line: with the actor implied and zeros dropped first, in a pilot.
    fn call(
        &mut self,
        overloads: &[Rc<Overload>],
        verb: &Token<'_>,
        tokens: &[Token<'_>],
    ) -> Option<Call> {
        let scope = self.scope;
        let mut misses = Vec::new();
        let names_itself = tokens.first().is_some_and(|first| first.is("self"));
        for implied in [1, 0] {
            for overload in overloads {
                let is_pilots = scope.is_pilot && overload.is_for_pilots;
                let takes_actor = overload
                    .parameters
                    .first()
                    .is_some_and(|first| first.kind == Kind::Listed(Thing::Actor));
                if implied == 1 && (!is_pilots || !takes_actor || names_itself) {
                    continue;
                }
                let least = if is_pilots { without_zeros(tokens) } else { tokens.len() };
                for count in least..=tokens.len().min(least + 16) {
                    let read = |kinds: Vec<Kind>| {
                        let one = |(at, kind): (usize, &Kind)| {
                            scope
                                .read(*kind, &tokens[at])
                                .map_err(|mismatch| Miss::At(at, *kind, mismatch))
                        };
                        kinds
                            .iter()
                            .enumerate()
                            .map(one)
                            .collect::<Result<Vec<_>, _>>()
                            .map(|operands| (kinds, operands))
                    };
                    match kinds(overload, implied, count).and_then(read) {
                        Ok((kinds, mut operands)) => {
                            for at in (0..count).filter(|at| kinds[*at] == Kind::Code) {
                                operands[at] = call_syntax::compile_quoted(self, &tokens[at])?;
                            }
                            for (at, operand) in operands.iter().enumerate() {
                                self.note(kinds[at], &tokens[at], operand, operands[..at].last());
                            }
                            let operands = std::iter::repeat_n(Operand::Myself, implied)
                                .chain(operands)
                                .collect();
                            return Some(Call { overload: Rc::clone(overload), operands });
                        }
                        // Naming the actor in a pilot works, but is not what an error should
                        // assume.
                        Err(_) if is_pilots && takes_actor && implied == 0 && !names_itself => {}
                        Err(miss) => misses.push(miss),
                    }
                }
            }
        }
        self.explain(overloads, verb, tokens, misses)
    }

    pub fn unknown_verb<'k>(
        &mut self,
        word: &Token<'_>,
        keywords: impl IntoIterator<Item = &'k str>,
    ) {
        let message = match word.shape {
            Shape::Word => format!("there is no verb {}", quoted(word.raw)),
            _ => format!("a statement starts with a verb, not {}", quoted(word.raw)),
        };
        let mut known: Vec<&str> = self.scope.verbs.names().collect();
        for keyword in keywords {
            known.push(keyword);
        }
        self.error(&word.span, message)
            .suggest(word.raw, known)
            .help("`downstage verbs` lists them");
    }

    fn note(&mut self, kind: Kind, token: &Token<'_>, operand: &Operand, before: Option<&Operand>) {
        let place = || (Rc::clone(self.text), token.span.clone());
        let mut read = |name: &str, as_text| {
            self.unresolved.read.entry(name, || (place().0, place().1, as_text));
        };
        match (kind, operand, before) {
            (Kind::Label, Operand::Name(label), Some(Operand::Name(script))) => {
                self.unresolved.entries.push((script.clone(), label.clone(), place().0, place().1));
            }
            (Kind::Variable, Operand::Name(name), _) => self.unresolved.set.add(name),
            (_, Operand::Variable(name) | Operand::Timed(name, _), _) => {
                read(name, matches!(kind, Kind::Text | Kind::Bool))
            }
            (_, Operand::Template(template), _) => {
                for name in template.variables() {
                    read(name, false);
                }
            }
            (Kind::Listed(Thing::Hud), Operand::Name(name), _)
                if self.scope.catalogue.of(Thing::Actor).get(name).is_some() =>
            {
                self.error(&token.span, format_args!("{} is an actor already", quoted(name)))
                    .help("give the hud a name of its own, so that `hide` can tell them apart");
            }
            (Kind::Listed(thing), Operand::Name(name), _) if self.scope.is_open(kind) => {
                let message = format!(
                    "no {} is declared, so {} must come from the game",
                    thing.noun(),
                    quoted(name)
                );
                self.problems.warning(self.text, token.span.clone(), message);
            }
            _ => {}
        }
    }

    fn explain<T>(
        &mut self,
        overloads: &[Rc<Overload>],
        verb: &Token<'_>,
        tokens: &[Token<'_>],
        misses: Vec<Miss>,
    ) -> Option<T> {
        let usage: Vec<_> =
            overloads.iter().map(|overload| format!("`{}`", overload.usage())).collect();
        let implied = self.scope.is_pilot
            && overloads
                .iter()
                .any(|overload| overload.is_for_pilots && overload.usage().contains("ACTOR"));
        let usage = format!(
            "write {}{}",
            usage.join(" or "),
            if implied { ", leaving out the actor in a pilot" } else { "" }
        );
        let kinds: Vec<_> = misses
            .iter()
            .filter_map(
                |miss| if let Miss::At(at, kind, _) = miss { Some((*at, *kind)) } else { None },
            )
            .collect();
        let name = quoted(verb.raw);
        match misses.into_iter().rev().max_by_key(|miss| miss.rank(tokens))? {
            Miss::At(at, kind, mismatch) => {
                let others = kinds.iter().filter(|(other, _)| *other == at).map(|(_, kind)| *kind);
                return self.mismatch(
                    &tokens[at],
                    &[kind].into_iter().chain(others).collect::<Vec<_>>(),
                    mismatch,
                    Some(&usage),
                );
            }
            Miss::TooFew(kind) => {
                let span = verb.span.start..tokens.last().unwrap_or(verb).span.end;
                self.error(
                    &span,
                    format_args!("{name} needs more: {} is missing", kind.description()),
                )
                .help(usage);
            }
            Miss::TooMany(takes) => match ParseError::comma(tokens) {
                Some(parse_error) => return self.parse_error(parse_error),
                None => {
                    let span = tokens[takes].span.start..tokens.last()?.span.end;
                    let given = tokens.len();
                    self.error(
                        &span,
                        format_args!("too many arguments: {name} takes {takes} here, not {given}"),
                    )
                    .help(usage);
                }
            },
        }
        None
    }

    /// The first kind is the one to name, and all give suggestions.
    fn mismatch<T>(
        &mut self,
        token: &Token<'_>,
        kinds: &[Kind],
        mismatch: Mismatch,
        usage: Option<&str>,
    ) -> Option<T> {
        let found = quoted(token.raw);
        let message = match (mismatch, kinds[0]) {
            (Mismatch::Invalid(parse_error), _) => return self.parse_error(parse_error),
            (Mismatch::Unknown, _) if token.is("self") => {
                "`self` is an actor only in a pilot, or in a world's code".to_owned()
            }
            (Mismatch::Unknown, Kind::Listed(thing))
                if thing.is_entity()
                    && self.scope.catalogue.of(Thing::Actor).get(token.raw).is_some() =>
            {
                format!("{found} is no {}", thing.noun())
            }
            (Mismatch::Unknown, Kind::Listed(thing)) => {
                format!("there is no {} {found}", thing.noun())
            }
            (Mismatch::Unknown, Kind::SpawnsActor) => format!("there is no actor {found}"),
            (Mismatch::Unknown, _) => format!("there is no script {found}"),
            (Mismatch::Wrong, kind) if token.shape == Shape::Text => {
                format!("expected {}, found the text {found}", kind.description())
            }
            (Mismatch::Wrong, kind) => format!("expected {}, found {found}", kind.description()),
        };
        let scope = self.scope;
        let problem = self
            .error(&token.span, message)
            .suggest(token.raw, kinds.iter().flat_map(|kind| scope.candidates(*kind)));
        if let Some(usage) = usage {
            problem.help(usage);
        }
        None
    }
}
