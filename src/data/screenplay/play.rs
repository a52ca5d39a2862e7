//! Reading the `area`, `door`, `item` and `on` lines.

use std::rc::Rc;

use super::declare::Declarer;
use super::rest_of_line::RestOfLine;
use crate::data::declarations::play::{Cause, Deed, Handler, Prop, PropKind};
use crate::data::declarations::snippet::{Snippet, SnippetKind, SnippetSlot};
use crate::data::program::signature::VerbTable;
use crate::data::text::diagnostic::{ParseError, Span};
use crate::data::text::mapped::Mapped;
use crate::data::text::token::Token;
use crate::data::text::word::{Thing, Word};
use crate::stage::Button;

pub(super) const AREA_USAGE: &str = "write `area NAME X Y WIDTH HEIGHT`, in tiles, and `on MAP`";
pub(super) const PROP_USAGE: &str =
    "write `door NAME` or `item NAME`, and any of `on MAP`, `at X Y` and `art ART`";
const HANDLER_USAGE: &str = "write `on talk ACTOR`, `on enter AREA`, `on exit AREA`, `on take \
    ITEM`, `on arrive MAP` or `on press BUTTON`, then a script and its arguments, and `if CONDITION` if it has one";
const DEEDS: [(&str, Deed); 4] =
    [("talk", Deed::Talk), ("enter", Deed::Enter), ("exit", Deed::Exit), ("take", Deed::Take)];
const BUTTONS: [(&str, Button); 6] = [
    ("up", Button::Up),
    ("down", Button::Down),
    ("left", Button::Left),
    ("right", Button::Right),
    ("confirm", Button::Confirm),
    ("back", Button::Back),
];

/// Whether a statement is an `on` line. It is not if the game has a verb of that name.
pub(super) fn is_handler(statement: &[Token<'_>], verbs: &VerbTable) -> bool {
    statement.first().is_some_and(|first| first.is("on")) && verbs.overloads("on").is_none()
}

fn look_up<T: Copy>(table: &[(&str, T)], token: &Token<'_>) -> Option<T> {
    table.iter().find(|(word, _)| token.is(word)).map(|(_, value)| *value)
}

impl Declarer<'_> {
    /// Has the linker check or compile some text, once it knows every file's names.
    fn defer(&mut self, kind: SnippetKind, text: &str, span: Span) -> SnippetSlot {
        let mut written = Mapped::all_at(text, span.start);
        written.places[text.len()] = span.end;
        let slot = Rc::default();
        let snippet = Snippet { name: "on".into(), kind, written, slot: Rc::clone(&slot) };
        self.declarations.unchecked.snippets.push(snippet);
        slot
    }

    /// Reads a name that any file may have declared.
    pub fn known_name(
        &mut self,
        kind: SnippetKind,
        rest: &mut RestOfLine<'_, '_>,
    ) -> Result<Word, ParseError> {
        let name = rest.name()?;
        self.defer(kind, &name, rest.last.span.clone());
        Ok(name)
    }

    pub fn area(&mut self, rest: &mut RestOfLine<'_, '_>) -> Result<(), ParseError> {
        self.prop(PropKind::Area, rest)
    }

    pub fn door(&mut self, rest: &mut RestOfLine<'_, '_>) -> Result<(), ParseError> {
        self.prop(PropKind::Door, rest)
    }

    pub fn item(&mut self, rest: &mut RestOfLine<'_, '_>) -> Result<(), ParseError> {
        self.prop(PropKind::Item, rest)
    }

    fn prop(&mut self, kind: PropKind, rest: &mut RestOfLine<'_, '_>) -> Result<(), ParseError> {
        let name = self.new_name(Thing::Actor, rest)?;
        let span = rest.last.span.clone();
        match kind {
            PropKind::Area => {}
            PropKind::Door => self.declarations.names.add(Thing::Door, &name),
            PropKind::Item => self.declarations.names.add(Thing::Item, &name),
        }
        let line = self.text.line_of(span.start);
        let mut prop = Prop { kind, name, line, map: None, at: None, size: [1.0; 2], art: None };
        let mut options = &["on", "at", "art"][..];
        if kind == PropKind::Area {
            prop.at = Some([rest.number()?, rest.number()?]);
            prop.size = [rest.length()?, rest.length()?];
            options = &["on"];
        }
        while !rest.tokens.is_empty() {
            match *rest.next("an option", |token| options.iter().find(|option| token.is(option)))? {
                "on" => prop.map = Some(self.known_name(SnippetKind::Name(Thing::Map), rest)?),
                "at" => prop.at = Some([rest.number()?, rest.number()?]),
                _ => prop.art = Some(self.art_name(rest)?),
            }
        }
        let unchecked = &mut self.declarations.unchecked;
        let list =
            if prop.at.is_some() { &mut unchecked.ids } else { &mut unchecked.wanted_objects };
        list.push((prop.name.clone(), span));
        self.declarations.props.push(prop);
        Ok(())
    }

    /// Takes a line of which [`is_handler`] holds.
    pub fn handler(&mut self, statement: &[Token<'_>], parse_error: Option<ParseError>) {
        let Some((keyword, tokens)) = statement.split_first() else {
            return;
        };
        let mut rest = RestOfLine { tokens, last: keyword, usage: HANDLER_USAGE };
        let read = match parse_error {
            Some(error) => Err(error),
            None => self.read_handler(&mut rest).and_then(|()| rest.finish(statement)),
        };
        if let Err(error) = read {
            self.parse_error(error);
        }
    }

    fn read_cause(&mut self, rest: &mut RestOfLine<'_, '_>) -> Result<Cause, ParseError> {
        let is_event = |token: &Token<'_>| {
            (look_up(&DEEDS, token).is_some() || token.is("arrive") || token.is("press"))
                .then_some(())
        };
        rest.next("an event", is_event)?;
        if let Some(deed) = look_up(&DEEDS, rest.last) {
            return Ok(Cause::Deed(deed, self.known_name(SnippetKind::Name(Thing::Actor), rest)?));
        }
        if rest.last.is("arrive") {
            return Ok(Cause::Arrive(self.known_name(SnippetKind::Name(Thing::Map), rest)?));
        }
        let buttons = "`up`, `down`, `left`, `right`, `confirm` or `back`";
        Ok(Cause::Press(rest.next(buttons, |token| look_up(&BUTTONS, token))?))
    }

    fn read_handler(&mut self, rest: &mut RestOfLine<'_, '_>) -> Result<(), ParseError> {
        let line = self.text.line_of(rest.last.span.start);
        let cause = self.read_cause(rest)?;
        let script = rest.name()?;
        let start = rest.last.span.start;
        let count = rest.tokens.iter().position(|token| token.is("if"));
        let (written, after) = rest.tokens.split_at(count.unwrap_or(rest.tokens.len()));
        rest.tokens = after;
        let span = start..written.last().unwrap_or(rest.last).span.end;
        let text = Rc::clone(self.text);
        let arguments = self.defer(SnippetKind::LineCall, &text.text[span.clone()], span);
        let mut condition = None;
        if let [keyword, .., last] | [keyword @ last] = rest.tokens
            && keyword.is("if")
        {
            let span = keyword.span.end..last.span.end;
            condition =
                Some(self.defer(SnippetKind::LineCondition, &text.text[span.clone()], span));
            rest.tokens = &[];
        }
        self.declarations.handlers.push(Handler { cause, script, arguments, condition, line });
        Ok(())
    }
}
