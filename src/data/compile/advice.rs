//! Noting what each argument means, and warning of arguments that load but are surely mistakes.

use std::rc::Rc;

use super::binder::Binder;
use super::notes::{Place, Read};
use crate::data::program::operand::Operand;
use crate::data::program::signature::{Kind, Overload};
use crate::data::text::diagnostic::{Span, quoted};
use crate::data::text::token::{Shape, Token, is_blank};
use crate::data::text::word::Thing;
use crate::stage::Value;

/// Nothing that is meant to be seen lasts this few frames.
const FEW_FRAMES: f64 = 5.0;
/// No text can be read in this few.
const FEW_FRAMES_FOR_TEXT: f64 = 15.0;
/// No credits can be read in this few.
const FEW_FRAMES_FOR_CREDITS: f64 = 180.0;

fn takes(overload: &Overload, kind: Kind) -> bool {
    overload.parameters.iter().any(|parameter| parameter.kind == kind)
}

impl Binder<'_> {
    fn place(&self, span: &Span) -> Place {
        Place(Rc::clone(self.text), span.clone())
    }

    pub(super) fn note_read(&mut self, name: &str, span: &Span, may_be_text: bool) {
        let place = self.place(span);
        let (_, read) = self.notes.read.entry(name, || Read { place, may_be_text, blank: None });
        read.may_be_text |= may_be_text;
    }

    pub(super) fn note_flag_test(&mut self, name: &str, span: &Span) {
        let place = self.place(span);
        self.notes.flags_tested.entry(name, || place);
    }

    pub(super) fn note_flags(&mut self, overload: &Overload, operands: &[Operand]) {
        for operand in operands {
            if let ("setflag" | "flipflags", Operand::Name(flag)) = (&*overload.name, operand) {
                self.notes.flags_set.add(flag);
            }
        }
    }

    pub(super) fn note_value(&mut self, value: &Value) {
        if let Value::Text(text) = value {
            self.notes.passed.add(text);
        }
    }

    pub(super) fn note_no_expression(&mut self, inside: &Token<'_>, reason: Option<String>) {
        let place = self.place(&inside.span);
        self.notes.odd_blanks.push((inside.raw.into(), place, reason));
    }

    /// `before` is the argument before this one.
    pub(super) fn note(
        &mut self,
        kind: Kind,
        token: &Token<'_>,
        operand: &Operand,
        before: Option<&Operand>,
    ) {
        let place = self.place(&token.span);
        match (kind, operand, before) {
            (Kind::Label, Operand::Name(label), Some(Operand::Name(script))) => {
                self.notes.entries.push((script.clone(), label.clone(), place));
            }
            (Kind::Variable, Operand::Name(name), _) => self.notes.set.add(name),
            (Kind::GivenItem, Operand::Name(name), _) => self.notes.given.add(name),
            (Kind::GivenItem, ..) => self.notes.gives_unknown = true,
            (Kind::Item, Operand::Name(name), _) => {
                self.notes.tested.entry(name, || place);
            }
            (Kind::Argument, Operand::Actor(name), _) => self.notes.passed.add(name),
            (Kind::Argument | Kind::Any, Operand::Value(value), _) => self.note_value(value),
            (_, Operand::Variable(name) | Operand::Timed(name, _), _) => {
                let may_be_text =
                    kind.is_text() || matches!(kind, Kind::Bool | Kind::Any | Kind::Argument);
                self.note_read(name, &token.span, may_be_text);
            }
            (Kind::Listed(Thing::Hud), Operand::Name(name), _)
                if self.scope.catalogue.of(Thing::Actor).get(name).is_some() =>
            {
                self.error(&token.span, format_args!("{} is an actor already", quoted(name)))
                    .help("give the hud a name of its own, so that `hide` can tell them apart");
            }
            (Kind::NoArt, ..) if self.scope.catalogue.of(Thing::Art).get("none").is_some() => {
                let message = "this takes the picture away, and does not show the art `none`";
                self.problems
                    .warning(self.text, token.span.clone(), message)
                    .help("write `\"none\"` in quotes for the art, or give it another name");
            }
            (Kind::Listed(thing), Operand::Name(name), _) if self.scope.is_open(kind) => {
                let (noun, name) = (thing.noun(), quoted(name));
                let message = format!("no {noun} is declared, so {name} must come from the game");
                self.problems.warning(self.text, token.span.clone(), message);
            }
            _ => {}
        }
    }

    /// Checks and notes what it can of a call whose later arguments are not known yet.
    #[cfg(feature = "ink")]
    pub fn check_start_of_call(&mut self, verb: &Token<'_>, arguments: &[Token<'_>]) {
        let Some(overloads) = self.scope.verbs.overloads(verb.raw) else {
            return self.unknown_verb(verb, []);
        };
        let kinds = overloads.iter().take(1).flat_map(|it| &it.parameters).map(|it| it.kind);
        let mut gives = overloads.iter().any(|overload| takes(overload, Kind::GivenItem));
        for (kind, token) in kinds.zip(arguments) {
            if let (Kind::Variable | Kind::GivenItem, Ok(name)) =
                (kind, self.scope.read(kind, token))
            {
                gives &= kind != Kind::GivenItem;
                self.note(kind, token, &name, None);
            }
        }
        self.notes.gives_anything |= gives;
    }

    /// Notes a bare duration, which counts frames, where seconds were surely meant.
    pub(super) fn note_frames(&mut self, overload: &Overload, token: &Token<'_>) {
        let Shape::Number(frames) = token.shape else {
            return;
        };
        let few = if takes(overload, Kind::CreditsFile) {
            FEW_FRAMES_FOR_CREDITS
        } else if takes(overload, Kind::Text) {
            FEW_FRAMES_FOR_TEXT
        } else {
            FEW_FRAMES
        };
        // Pilots and loops do count frames, but not parts of one.
        let may_count = (self.scope.is_pilot || self.may_repeat) && frames.fract() == 0.0;
        if self.scope.is_code || may_count || frames <= 0.0 || frames > few {
            return;
        }
        let place = self.place(&token.span);
        self.notes.few_frames.push((frames, place));
    }

    /// A comment straight after this token that looks like a colour: its place, and what to write.
    pub(super) fn colour_comment(&self, last: &Token<'_>) -> Option<(Span, String)> {
        let after = self.text.text.get(last.span.end..)?;
        let comment = after.trim_start_matches(|c| c != '\n' && (is_blank(c) || c == ','));
        let digits = comment.strip_prefix('#')?;
        let length = digits.find(|c: char| !c.is_alphanumeric()).unwrap_or(digits.len());
        let (digits, rest) = digits.split_at(length);
        let ends_line = rest.lines().next().is_none_or(|line| line.trim().is_empty());
        let full = match length {
            _ if !digits.bytes().all(|digit| digit.is_ascii_hexdigit()) => return None,
            6 => digits.to_owned(),
            3 if ends_line => digits.chars().flat_map(|digit| [digit; 2]).collect(),
            _ => return None,
        };
        let start = self.text.text.len() - comment.len();
        let help = format!("`#` starts a comment; put the colour in quotes, as in `\"#{full}\"`");
        Some((start..start + 1 + length, help))
    }

    /// Warns if a verb has room for a colour, and `#` has made a comment of it.
    pub(super) fn check_colour(&mut self, overload: &Overload, given: &[Kind], last: &Token<'_>) {
        if takes(overload, Kind::Color)
            && !given.contains(&Kind::Color)
            && let Some((span, help)) = self.colour_comment(last)
        {
            let message = "this colour is read as a comment, so it does nothing";
            self.problems.warning(self.text, span, message).help(help);
        }
    }
}
