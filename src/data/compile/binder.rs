//! Checking a verb's arguments against its forms, and saying what is wrong with them.

use std::rc::Rc;

use super::literal::Mismatch;
use super::notes::Notes;
use super::scope::Scope;
use super::shown::{Showing, split_id};
use crate::data::program::code::{Call, count_error};
use crate::data::program::expression::Formula;
use crate::data::program::operand::Operand;
use crate::data::program::signature::{Kind, Need, Overload};
use crate::data::text::clean::Text;
use crate::data::text::diagnostic::{NewProblem, ParseError, Problems, Span, quoted};
use crate::data::text::shown::Holder;
use crate::data::text::token::{Shape, Token, has_brackets};
use crate::data::text::word::{Thing, Word};

pub(crate) struct Binder<'a> {
    pub scope: Scope<'a>,
    /// The name of the script being compiled.
    pub script: Word,
    pub text: &'a Rc<Text>,
    pub problems: &'a mut Problems,
    pub notes: &'a mut Notes,
    /// The statement is in a loop, or after a label.
    pub may_repeat: bool,
    /// The expressions that [`Shape::Group`] stands for.
    pub(super) groups: Vec<Rc<Formula>>,
}

/// A form of a verb that fits a line.
struct Fit<'o> {
    overload: &'o Rc<Overload>,
    /// The pilot's own actor comes before the written arguments.
    implies_actor: bool,
    kinds: Vec<Kind>,
    operands: Vec<Operand>,
}

impl Fit<'_> {
    fn into_call(self) -> Call {
        let implied = self.implies_actor.then_some(Operand::Myself);
        Call::new(self.overload, implied.into_iter().chain(self.operands).collect())
    }

    fn is_computed(&self) -> bool {
        self.operands.iter().any(|operand| matches!(operand, Operand::Computed(_)))
    }

    /// Whether it has nothing in quotes that is still to be compiled.
    fn is_complete(&self) -> bool {
        !self.kinds.contains(&Kind::Code)
            && !self.operands.iter().any(|operand| matches!(operand, Operand::Shown(_)))
    }
}

/// The words before the expression, if a form ends with one that takes the rest of the line.
fn lead_in(overload: &Overload) -> Option<&'static [&'static str]> {
    overload.parameters.last()?.kind.lead_in()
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

impl<'a> Binder<'a> {
    pub fn new(
        scope: Scope<'a>,
        script: Word,
        text: &'a Rc<Text>,
        problems: &'a mut Problems,
        notes: &'a mut Notes,
    ) -> Self {
        Self { scope, script, text, problems, notes, may_repeat: false, groups: Vec::new() }
    }

    pub fn error(&mut self, span: &Span, message: impl std::fmt::Display) -> NewProblem<'_> {
        self.problems.error(self.text, span.clone(), message)
    }

    pub fn parse_error<T>(&mut self, parse_error: ParseError) -> Option<T> {
        self.problems.parse_error(self.text, parse_error);
        None
    }

    fn read(&self, kind: Kind, token: &Token<'_>) -> Result<Operand, Mismatch> {
        match (token.shape, kind) {
            (Shape::Group(_), _) if kind == Kind::Variable || kind.is_fixed_at_load() => {
                Err(Mismatch::Wrong)
            }
            (Shape::Group(index), _) => {
                Ok(self.scope.computed(kind, Rc::clone(&self.groups[index])))
            }
            _ => self.scope.read(kind, token),
        }
    }

    /// Compiles the code or the braces in an argument that has been read.
    fn complete(&mut self, kind: Kind, token: &Token<'_>, operand: Operand) -> Option<Operand> {
        match operand {
            _ if kind == Kind::Code => self.quoted_code(token),
            _ if kind == Kind::CreditsFile => self.credits_file(token),
            Operand::Shown(_) => {
                let formula = self.template(token)?;
                Some(self.scope.computed(kind, formula.into()))
            }
            other => Some(other),
        }
    }

    /// One argument by itself.
    pub fn operand(&mut self, kind: Kind, token: &Token<'_>) -> Option<Operand> {
        let operand = match self.read(kind, token) {
            Ok(operand) => self.complete(kind, token, operand)?,
            Err(mismatch) => return self.mismatch(token, &[kind], mismatch, None),
        };
        self.note(kind, token, &operand, None);
        Some(operand)
    }

    /// Checks that a script has as many parameters as it is given arguments.
    pub(super) fn check_count(&mut self, script: &Operand, span: &Span, given: usize) {
        let Operand::Name(script) = script else {
            return;
        };
        let parameters = self.scope.catalogue.parameters.get(script).map_or(&[][..], Vec::as_slice);
        if let Some(message) = count_error(script, parameters, given) {
            self.error(span, message);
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

    /// A line with no brackets is first read as plain arguments, since a sign may be a name too.
    fn call(
        &mut self,
        overloads: &[Rc<Overload>],
        verb: &Token<'_>,
        tokens: &[Token<'_>],
    ) -> Option<Call> {
        if !has_brackets(tokens)
            && let Ok(fits) = self.fits(overloads, tokens)
        {
            return self.bind(fits, verb, tokens, None);
        }
        for overload in overloads {
            let Some(words) = lead_in(overload) else {
                continue;
            };
            let count = overload.parameters.len() - 1;
            let found = tokens.get(count..count + words.len());
            if found
                .is_some_and(|found| found.iter().zip(words).all(|(token, word)| token.is(word)))
            {
                let (before, expression) = tokens.split_at(count + words.len());
                let mut arguments = tokens[..count].to_vec();
                arguments.push(self.group(before.last().unwrap_or(verb), expression)?);
                return match self.fit(overload, false, &arguments) {
                    Ok(fit) => self.bind(vec![fit], verb, &arguments, None),
                    Err(miss) => self.explain(overloads, verb, &arguments, vec![miss]),
                };
            }
        }
        let arguments = if self.scope.is_code {
            self.group_at_commas(tokens)?.into()
        } else {
            self.group_brackets(tokens)?
        };
        // No verb that shows text takes two more arguments after it, so an `id` is no argument.
        let (arguments, id) = if overloads.iter().all(|overload| overload.shows_text()) {
            split_id(&arguments)
        } else {
            (arguments.to_vec(), None)
        };
        match self.fits(overloads, &arguments) {
            Ok(fits) => self.bind(fits, verb, &arguments, id),
            Err(misses) => self.explain(overloads, verb, &arguments, misses),
        }
    }

    fn fit<'o>(
        &self,
        overload: &'o Rc<Overload>,
        implies_actor: bool,
        tokens: &[Token<'_>],
    ) -> Result<Fit<'o>, Miss> {
        let kinds = kinds(overload, implies_actor.into(), tokens.len())?;
        let read = |(at, kind): (usize, &Kind)| {
            self.read(*kind, &tokens[at]).map_err(|mismatch| Miss::At(at, *kind, mismatch))
        };
        let operands = kinds.iter().enumerate().map(read).collect::<Result<_, _>>()?;
        Ok(Fit { overload, implies_actor, kinds, operands })
    }

    /// Tries the ways to read a line: with the actor implied and zeros dropped first, in a pilot.
    /// It stops at the first that is sure to fit as the script runs.
    fn fits<'o>(
        &self,
        overloads: &'o [Rc<Overload>],
        tokens: &[Token<'_>],
    ) -> Result<Vec<Fit<'o>>, Vec<Miss>> {
        let (mut fits, mut misses) = (Vec::new(), Vec::new());
        let names_itself = tokens.first().is_some_and(|first| first.is("self"));
        for implies_actor in [true, false] {
            for overload in overloads.iter().filter(|overload| lead_in(overload).is_none()) {
                let is_pilots = self.scope.is_pilot && overload.is_for_pilots;
                let first = overload.parameters.first();
                let takes_actor = first.is_some_and(|it| it.kind == Kind::Listed(Thing::Actor));
                let may_imply = is_pilots && takes_actor && !names_itself;
                if implies_actor && !may_imply {
                    continue;
                }
                let least = if is_pilots { without_zeros(tokens) } else { tokens.len() };
                for count in least..=tokens.len().min(least + 16) {
                    match self.fit(overload, implies_actor, &tokens[..count]) {
                        Ok(fit) => {
                            let is_sure = !fit.is_computed();
                            fits.push(fit);
                            if is_sure {
                                return Ok(fits);
                            }
                        }
                        // Naming the actor in a pilot works, but is not what an error should
                        // assume.
                        Err(_) if may_imply && !implies_actor => {}
                        Err(miss) => misses.push(miss),
                    }
                }
            }
        }
        if fits.is_empty() { Err(misses) } else { Ok(fits) }
    }

    /// Makes a call of the first form, with the others to fall back on.
    fn bind(
        &mut self,
        fits: Vec<Fit<'_>>,
        verb: &Token<'_>,
        tokens: &[Token<'_>],
        mut id: Option<Word>,
    ) -> Option<Call> {
        let mut fits = fits.into_iter();
        let mut fit = fits.next()?;
        for (at, (kind, token)) in fit.kinds.iter().copied().zip(tokens).enumerate() {
            let operand = fit.operands[at].clone();
            fit.operands[at] = if kind.is_text() && fit.overload.shows_text() {
                let has_actor = fit.kinds[0] == Kind::Listed(Thing::Actor);
                let speaker = has_actor.then(|| (&tokens[0], &fit.operands[0]));
                let holder = Holder::of_verb(&fit.overload.name);
                self.shown(kind, token, operand, Showing { holder, speaker, id: id.take() })?
            } else {
                self.complete(kind, token, operand)?
            };
            self.note(kind, token, &fit.operands[at], fit.operands[..at].last());
            if kind == Kind::Name && &*fit.overload.name == "emote" {
                self.note_emote(token, &fit.operands[at]);
            }
            if kind == Kind::Duration {
                self.note_frames(fit.overload, token);
            }
        }
        let last = tokens.last().unwrap_or(verb);
        self.check_colour(fit.overload, &fit.kinds, last);
        if let [script, arguments @ ..] = &fit.operands[..]
            && fit.overload.starts_script
        {
            self.check_count(script, &(tokens[0].span.start..last.span.end), arguments.len());
            self.note_arguments(tokens, &fit.operands);
        }
        self.notes.makes_requests |= fit.overload.makes_request;
        self.note_flags(fit.overload, &fit.operands);
        self.note_assignment(&fit.kinds, tokens, &fit.operands);
        let fallbacks = fits.filter(Fit::is_complete).map(Fit::into_call).collect();
        Some(Call { fallbacks, ..fit.into_call() })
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

    fn explain<T>(
        &mut self,
        overloads: &[Rc<Overload>],
        verb: &Token<'_>,
        tokens: &[Token<'_>],
        misses: Vec<Miss>,
    ) -> Option<T> {
        let plain = overloads.iter().filter(|it| lead_in(it).is_none() || overloads.len() == 1);
        let usage: Vec<_> = plain.map(|overload| format!("`{}`", overload.usage())).collect();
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
                let colour = self.colour_comment(tokens.last().unwrap_or(verb));
                self.error(
                    &span,
                    format_args!("{name} needs more: {} is missing", kind.description()),
                )
                .help(colour.map_or(usage, |(_, help)| help));
            }
            Miss::TooMany(takes) => match ParseError::comma(tokens) {
                Some(parse_error) => return self.parse_error(parse_error),
                None => {
                    let span = tokens[takes].span.start..tokens.last()?.span.end;
                    let given = tokens.len();
                    let is_sum =
                        tokens.iter().any(|it| ["+", "-", "*", "/"].iter().any(|sign| it.is(sign)));
                    let usage = match is_sum {
                        true if verb.is("set") => "write `set VARIABLE = EXPRESSION`".to_owned(),
                        true => "an expression goes in brackets, as in `(gold - 1)`".to_owned(),
                        false => usage,
                    };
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
    pub(super) fn mismatch<T>(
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
