//! The names on each line of a screenplay.

use std::path::{Path, PathBuf};

use super::reader::Reader;
use super::{Class, Index, Mention, Role, Section};
use crate::data::assets::{Assets, Folder};
use crate::data::program::signature::{Kind, VerbTable};
use crate::data::text::clean::Text;
use crate::data::text::diagnostic::Span;
use crate::data::text::token::{Shape, Token, is_blank, scan};

/// Starts a comment that lists the names which the game supplies from Rust.
const GIVEN: &str = "# from the game:";
const EVENTS: Class = Class::Words(&["talk", "enter", "exit", "take", "arrive", "press"]);
const BUTTONS: Class = Class::Words(&["up", "down", "left", "right", "confirm", "back"]);
const ACTOR_OPTIONS: Class = Class::Words(&[
    "player", "name", "on", "art", "portrait", "at", "facing", "speed", "layer", "solid", "hidden",
]);
const TITLE_OPTIONS: Class = Class::Words(&["art", "music"]);
const PROP_OPTIONS: Class = Class::Words(&["on", "at", "art"]);

/// The tokens of a line, up to any error.
fn tokens_of(line: &str, start: usize) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    let _ = scan(line, start, false, &mut tokens);
    tokens
}

/// The files that a screenplay includes, as they are written and as they are found.
pub(crate) fn includes(text: &Text) -> Vec<(String, PathBuf)> {
    let folder = text.path.parent().unwrap_or(Path::new(""));
    let mut found = Vec::new();
    // Every screenplay near an open one is searched, so other lines are not cut into tokens.
    let is_likely = |line: &&str| line.trim_start_matches(is_blank).starts_with(['i', 'I']);
    for line in text.text.split('\n').filter(is_likely) {
        if let [keyword, file, ..] = &tokens_of(line, 0)[..]
            && keyword.is("include")
        {
            found.push((file.raw.to_owned(), Folder.find(folder, file.raw)));
        }
    }
    found
}

/// The word that is being typed at the end of `line`, with its place in that line.
pub(crate) fn expected_after(
    line: &str,
    section: Option<&Section>,
    verbs: &VerbTable,
) -> Option<Mention> {
    // A letter makes sure that there is a word. Any open text and braces are then closed.
    let mut text = format!("{line}a");
    if scan(&text, 0, false, &mut Vec::new()).is_err() {
        text += "}\"";
    }
    let mut reader = Reader::new(&text, verbs);
    reader.is_partial = true;
    if let Some(section) = section {
        reader.script = section.name.clone();
    }
    reader.line(&tokens_of(&text, 0));
    reader.index.mentions.into_iter().rfind(|mention| mention.span.contains(&line.len()))
}

pub(super) fn screenplay(text: &Text, verbs: &VerbTable) -> Index {
    let mut reader = Reader::new(&text.text, verbs);
    reader.script = (*text.path.to_string_lossy()).into();
    let mut start = 0;
    for line in text.text.split('\n') {
        if let Some(names) = line.trim_start().strip_prefix(GIVEN) {
            for token in tokens_of(names, start + line.len() - names.len()) {
                reader.note(&token, &[Class::Given], Role::Declares);
            }
        }
        reader.line(&tokens_of(line, start));
        start += line.len() + 1;
    }
    reader.index
}

impl Reader<'_> {
    fn line(&mut self, mut tokens: &[Token<'_>]) {
        let (Some(first), Some(last)) = (tokens.first(), tokens.last()) else {
            return;
        };
        let span = first.span.start..last.span.end;
        let is_labelled = tokens.get(1).is_some_and(|colon| colon.is(":"));
        if !is_labelled && self.declaration(first, &tokens[1..], &span) {
            self.note(first, &[Class::Verb], Role::Uses);
            return;
        }
        match self.index.sections.last_mut() {
            Some(section) => section.span.end = span.end,
            None => {
                let name = self.script.clone();
                let section = Section { name, header: None, parameters: Vec::new(), span };
                self.index.sections.push(section);
            }
        }
        while let [label, colon, rest @ ..] = tokens
            && colon.is(":")
        {
            self.note(label, &[Class::Label], Role::Declares);
            tokens = rest;
        }
        while let [word, rest @ ..] = tokens {
            self.note(word, &[Class::Verb], Role::Uses);
            if !word.is("meanwhile") {
                return self.statement(word, rest);
            }
            tokens = rest;
        }
    }

    fn statement(&mut self, word: &Token<'_>, rest: &[Token<'_>]) {
        // An id is no name that anything else can use.
        let rest = &*crate::data::compile::shown::split_id(rest).0;
        match (&*word.raw.to_ascii_lowercase(), rest) {
            ("if" | "while", _) => self.expression(rest),
            ("else", _) => self.conditional(rest, Class::Words(&["if"])),
            ("option", [text, rest @ ..]) => {
                self.note(text, &[Class::Variable], Role::Uses);
                self.conditional(rest, Class::Words(&["if", "once"]));
            }
            ("choice", [speaker, prompt]) => {
                self.note(speaker, &[Class::Actor], Role::Uses);
                self.note(prompt, &[Class::Variable], Role::Uses);
            }
            ("choice", [first]) => self.note(first, &[Class::Variable, Class::Actor], Role::Uses),
            ("choice" | "repeat", _) => self.expression(rest),
            ("goto" | "gotostep", _) => {
                self.uses(rest, &[Class::Label]);
            }
            ("gotoscript", _) => self.script_call(rest),
            ("end" | "loop" | "together" | "first" | "do" | "stop", _) => {}
            _ => self.call(word, rest),
        }
    }

    /// Some of these words, and a condition after any `if` among them.
    fn conditional(&mut self, tokens: &[Token<'_>], words: Class) {
        for (at, token) in tokens.iter().enumerate() {
            self.note(token, &[words], Role::Uses);
            if token.is("if") {
                return self.expression(&tokens[at + 1..]);
            }
        }
    }

    /// Returns whether the line is one that is in no script.
    fn declaration(&mut self, keyword: &Token<'_>, rest: &[Token<'_>], line: &Span) -> bool {
        let is_at_top = self.index.sections.is_empty();
        let has_file = rest.get(1).is_some_and(|file| file.shape == Shape::Text);
        match &*keyword.raw.to_ascii_lowercase() {
            "script" => self.header(rest, line),
            "sound" | "music" if is_at_top && has_file => self.declare(Class::Sound, rest, None),
            _ if self.verbs.overloads(keyword.raw).is_some() => return false,
            "on" => self.handler(keyword, rest),
            "include" => {
                self.uses(rest, &[Class::File]);
            }
            "actor" => self.declare(Class::Actor, rest, Some(ACTOR_OPTIONS)),
            "door" | "item" => self.declare(Class::Actor, rest, Some(PROP_OPTIONS)),
            "area" => self.declare(Class::Actor, rest, Some(Class::Words(&["on"]))),
            "art" => self.declare(Class::Art, rest, None),
            "map" => {
                self.declare(Class::Map, rest, None);
                self.uses(rest.get(1..).unwrap_or_default(), &[Class::Art]);
            }
            "title" if is_at_top => self.options(rest.get(1..).unwrap_or_default(), TITLE_OPTIONS),
            "animation" => self.animation(rest),
            "tile" | "row" | "key" | "end" | "markup" | "language" | "font" | "voices" | "game"
            | "view"
                if is_at_top => {}
            _ => return false,
        }
        if let Some(name) = rest.first().filter(|_| keyword.is("item")) {
            self.note(name, &[Class::Item], Role::Sets);
        }
        true
    }

    fn header(&mut self, tokens: &[Token<'_>], line: &Span) {
        let Some((name, parameters)) = tokens.split_first() else {
            return;
        };
        self.script = name.raw.into();
        self.note(name, &[Class::Script], Role::Declares);
        self.parameters.clear();
        for parameter in parameters.iter().filter(|token| token.shape != Shape::Symbol) {
            self.note(parameter, &[Class::Parameter], Role::Declares);
            self.parameters.push(parameter.raw.into());
        }
        self.index.sections.push(Section {
            name: self.script.clone(),
            header: Some(name.span.clone()),
            parameters: self.parameters.clone(),
            span: line.clone(),
        });
    }

    fn declare(&mut self, class: Class, tokens: &[Token<'_>], options: Option<Class>) {
        let Some(name) = tokens.first() else {
            return;
        };
        self.note(name, &[class], Role::Declares);
        if let Some(options) = options {
            self.options(&tokens[1..], options);
        }
    }

    fn options(&mut self, tokens: &[Token<'_>], options: Class) {
        let mut next = options;
        for token in tokens {
            self.note(token, &[next], Role::Uses);
            next = match &*token.raw.to_ascii_lowercase() {
                _ if next != options => options,
                "on" => Class::Map,
                "art" | "portrait" => Class::Art,
                "music" => Class::Sound,
                "facing" => Class::Literal(Kind::Direction),
                _ => options,
            };
        }
    }

    fn animation(&mut self, tokens: &[Token<'_>]) {
        let Some(name) = self.uses(tokens, &[Class::Art]).first() else {
            return;
        };
        // Scripts leave out the direction.
        let directions = ["north", "south", "east", "west"];
        match name.raw.rsplit_once('_') {
            Some((plain, way)) if directions.contains(&&*way.to_ascii_lowercase()) => {
                self.add(plain, name.span.clone(), &[Class::Animation], Role::Declares);
            }
            _ => self.note(name, &[Class::Animation], Role::Declares),
        }
    }

    fn handler(&mut self, keyword: &Token<'_>, tokens: &[Token<'_>]) {
        // An `on` line may stand among a script's lines, but cannot see its parameters.
        let parameters = std::mem::take(&mut self.parameters);
        let subject = match tokens.first() {
            Some(event) if event.is("arrive") => Class::Map,
            Some(event) if event.is("press") => BUTTONS,
            _ => Class::Actor,
        };
        let rest = self.uses(tokens, &[EVENTS, subject]);
        let end = rest.iter().skip(1).position(|token| token.is("if"));
        let (call, condition) = rest.split_at(end.map_or(rest.len(), |end| end + 1));
        self.script_call(call);
        self.conditional(condition, Class::Words(&["if"]));
        if let Some(subject) = tokens.get(1) {
            self.index.handlers.push(keyword.span.start..subject.span.end);
        }
        self.parameters = parameters;
    }
}
