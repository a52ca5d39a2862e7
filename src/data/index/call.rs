//! The names among a verb's arguments, by the kinds of its parameters.

use super::reader::{PASSED, Reader};
use super::{Class, Role};
use crate::data::compile::call_syntax::{self, MAX_DEPTH};
use crate::data::compile::group::arguments_of;
use crate::data::program::signature::{Kind, Need, Overload};
use crate::data::text::mapped::Mapped;
use crate::data::text::token::{Shape, Token, split_at_commas};
use crate::data::text::word::Thing;

const UNTIL: Class = Class::Words(&["until"]);
const NONE: Class = Class::Words(&["none"]);
const BOOLS: Class = Class::Words(&["true", "false"]);
/// The verbs that bring a flag, a signal or a hud into being.
const SETTERS: [&str; 4] = ["setflag", "flipflags", "emit", "hud"];

/// One way to read a line.
struct Form<'a> {
    overload: &'a Overload,
    /// 1 if a pilot leaves out the actor, and otherwise 0.
    implied: usize,
    /// Of each argument that it has room for.
    kinds: Vec<Kind>,
    /// The line has as many arguments as it takes.
    is_whole: bool,
}

impl<'a> Form<'a> {
    fn new(overload: &'a Overload, implied: usize, count: usize) -> Self {
        let mut kinds = Vec::new();
        let mut least = 0;
        for parameter in &overload.parameters[implied..] {
            let room = if parameter.need == Need::Repeated { count } else { parameter.width };
            kinds.extend(std::iter::repeat_n(parameter.kind, room));
            if parameter.need != Need::Optional {
                least += parameter.width;
            }
        }
        Self { overload, implied, is_whole: (least..=kinds.len()).contains(&count), kinds }
    }

    /// Whether no number stands where it wants an actor.
    fn is_likely(&self, arguments: &[&[Token<'_>]]) -> bool {
        self.kinds.iter().zip(arguments).all(|(kind, argument)| {
            *kind != Kind::Listed(Thing::Actor)
                || !matches!(argument[0].shape, Shape::Number(_) | Shape::Seconds(_))
        })
    }

    /// The class of a plain name, by what the verb's usage calls it.
    fn plain_class(&self, at: usize) -> Class {
        let usage = self.overload.usage();
        let word = usage.split(' ').take(at + self.implied + 2).last().unwrap_or_default();
        let classes = [("FLAG", Class::Flag), ("SIGNAL", Class::Signal)];
        let class = classes.into_iter().find(|(name, _)| word.contains(name));
        class.map_or(Class::Name, |(_, class)| class)
    }

    fn classes(&self, at: usize) -> Vec<Class> {
        let Some(kind) = self.kinds.get(at) else {
            return Vec::new();
        };
        match *kind {
            Kind::Listed(thing) => vec![Class::of(thing)],
            Kind::SpawnsActor => vec![Class::Actor],
            Kind::Script | Kind::AnyScript => vec![Class::Script],
            Kind::Label => vec![Class::Label],
            Kind::Name | Kind::BareWord => vec![self.plain_class(at)],
            Kind::Item | Kind::GivenItem => vec![Class::Item],
            Kind::Argument => PASSED.into(),
            Kind::CreditsFile => vec![Class::TextFile],
            Kind::NoArt => vec![NONE],
            Kind::Awaited => vec![UNTIL],
            Kind::Bool | Kind::Any => vec![BOOLS, Class::Variable],
            Kind::Variable
            | Kind::Number
            | Kind::Speed
            | Kind::Whole(..)
            | Kind::Amount
            | Kind::Text
            | Kind::LiveText
            | Kind::Duration => vec![Class::Variable],
            other => vec![Class::Literal(other)],
        }
    }

    fn role(&self, at: usize) -> Role {
        let is_setter = SETTERS.contains(&&*self.overload.name);
        match self.kinds.get(at) {
            Some(Kind::Variable | Kind::SpawnsActor | Kind::GivenItem) => Role::Sets,
            Some(kind) if kind.is_name() && !kind.is_entity() && is_setter => Role::Sets,
            _ => Role::Uses,
        }
    }
}

impl<'a> Reader<'a> {
    /// The forms that a line may be in, likeliest first.
    fn forms(&self, verb: &Token<'_>, arguments: &[&[Token<'_>]]) -> Vec<Form<'a>> {
        let overloads = self.verbs.overloads(verb.raw).unwrap_or_default();
        let mut forms = Vec::new();
        for implied in [0, 1] {
            for overload in overloads {
                let first = overload.parameters.first().map(|first| first.kind);
                let may_imply = overload.is_for_pilots && first == Some(Kind::Listed(Thing::Actor));
                if implied == 0 || may_imply {
                    forms.push(Form::new(overload, implied, arguments.len()));
                }
            }
        }
        if forms.iter().any(|form| form.is_likely(arguments)) {
            forms.retain(|form| form.is_likely(arguments));
        }
        if !self.is_partial && forms.iter().any(|form| form.is_whole) {
            forms.retain(|form| form.is_whole);
        }
        forms
    }

    /// Where a line's expression starts, if it ends with one as `set a = …` and `wait until …` do.
    fn start_of_expression(&self, verb: &Token<'_>, tokens: &[Token<'_>]) -> Option<usize> {
        self.verbs.overloads(verb.raw)?.iter().find_map(|overload| {
            let (last, others) = overload.parameters.split_last()?;
            let words = last.kind.lead_in()?;
            let start = others.len() + words.len();
            let written = tokens.get(others.len()..start).filter(|_| start < tokens.len())?;
            written.iter().zip(words).all(|(token, word)| token.is(word)).then_some(start)
        })
    }

    pub fn call(&mut self, verb: &Token<'_>, tokens: &[Token<'_>]) {
        let start = self.start_of_expression(verb, tokens);
        let (tokens, expression) = tokens.split_at(start.unwrap_or(tokens.len()));
        self.arguments(verb, tokens);
        self.expression(expression);
    }

    fn arguments(&mut self, verb: &Token<'_>, tokens: &[Token<'_>]) {
        let is_code = self.depth > 0;
        let arguments =
            if is_code { split_at_commas(tokens) } else { arguments_of(tokens).collect() };
        let forms = self.forms(verb, &arguments);
        let Some(likeliest) = forms.first() else {
            // It may be a verb of the game's.
            return self.values(tokens);
        };
        for (at, argument) in arguments.iter().enumerate() {
            let [token] = argument else {
                self.expression(argument);
                continue;
            };
            match likeliest.kinds.get(at) {
                Some(Kind::Code) => self.code(&Mapped::unquoted(token)),
                Some(Kind::Label) if at > 0 => {
                    let own = std::mem::replace(&mut self.script, arguments[at - 1][0].raw.into());
                    self.note(token, &[Class::Label], Role::Uses);
                    self.script = own;
                }
                _ => {
                    let classes: Vec<_> = forms.iter().flat_map(|form| form.classes(at)).collect();
                    self.note(token, &classes, likeliest.role(at));
                }
            }
        }
    }

    /// A script's name, and the arguments for it.
    pub fn script_call(&mut self, tokens: &[Token<'_>]) {
        let rest = self.uses(tokens, &[Class::Script]);
        self.values(rest);
    }

    /// Arguments of no particular kind.
    pub fn values(&mut self, tokens: &[Token<'_>]) {
        for argument in arguments_of(tokens) {
            match argument {
                [token] => self.note(token, &PASSED, Role::Uses),
                _ => self.expression(argument),
            }
        }
    }

    /// Calls as worlds write them.
    pub fn code(&mut self, code: &Mapped) {
        if self.depth == MAX_DEPTH {
            return;
        }
        self.depth += 1;
        for call in call_syntax::parse(code, drop) {
            if let Some((verb, arguments)) = call.split_first() {
                self.note(verb, &[Class::Verb], Role::Uses);
                self.call(verb, arguments);
            }
        }
        self.depth -= 1;
    }
}
