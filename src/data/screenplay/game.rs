//! The declarations `game`, `title` and `view`.

use super::declare::Declarer;
use super::rest_of_line::RestOfLine;
use crate::data::compile::literal;
use crate::data::declarations::game::{GameName, Title, ViewSize};
use crate::data::declarations::snippet::SnippetKind;
use crate::data::text::diagnostic::ParseError;
use crate::data::text::shown::{Holder, Shown};
use crate::data::text::token::Shape;
use crate::data::text::word::Thing;

pub(super) const TITLE_USAGE: &str =
    "write `title \"TEXT\"`, and either or both of `art ART` and `music SOUND` after it";

impl Declarer<'_> {
    pub(super) fn game(&mut self, rest: &mut RestOfLine<'_, '_>) -> Result<(), ParseError> {
        let name = rest.next("the game's name in quotes", |token| {
            (token.shape == Shape::Text && !token.raw.trim().is_empty()).then_some(token.raw)
        })?;
        let span = rest.last.span.clone();
        let mut version = 1;
        if !rest.tokens.is_empty() {
            version = rest.whole(0.0, u32::MAX.into())? as u32;
        }
        self.declarations.game.names.push((GameName { name: name.to_owned(), version }, span));
        Ok(())
    }

    pub(super) fn title(&mut self, rest: &mut RestOfLine<'_, '_>) -> Result<(), ParseError> {
        let text = rest.next("the title in quotes, with no variable in it", |token| {
            let text = literal::name(token).ok()?;
            (token.shape == Shape::Text && !text.trim().is_empty()).then_some(text)
        })?;
        let span = rest.last.span.clone();
        let mut title = Title { text: text.to_string(), art: None, music: None };
        while !rest.tokens.is_empty() {
            let option = rest.next("`art` or `music`", |token| {
                ["art", "music"].into_iter().find(|option| token.is(option))
            })?;
            let place = rest.last.span.clone();
            let earlier = match option {
                "art" => title.art.replace(self.art_name(rest)?),
                _ => title.music.replace(self.known_name(SnippetKind::Name(Thing::Sound), rest)?),
            };
            if earlier.is_some() {
                let message = format!("this title has `{option}` twice");
                return Err(ParseError::new(place, message).help(TITLE_USAGE));
            }
        }
        let shown = Shown::phrase(Holder::Title, &text, self.text, span.clone());
        self.declarations.unchecked.shown.push(shown);
        self.declarations.game.titles.push((title, span));
        Ok(())
    }

    pub(super) fn view(&mut self, rest: &mut RestOfLine<'_, '_>) -> Result<(), ParseError> {
        let (least, most) = ViewSize::SIDES.into_inner();
        let width = rest.whole(least.into(), most.into())? as u32;
        let start = rest.last.span.start;
        let height = rest.whole(least.into(), most.into())? as u32;
        let span = start..rest.last.span.end;
        let Some(view) = ViewSize::new([width, height]) else {
            let ratio = ViewSize::MAX_RATIO;
            let message = format!("one side of a view may be at most {ratio} times the other");
            return Err(ParseError::new(span, message));
        };
        self.declarations.game.views.push((view, span));
        Ok(())
    }
}
