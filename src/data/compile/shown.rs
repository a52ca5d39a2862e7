//! Noting the text that the player will see.

use std::rc::Rc;

use super::binder::Binder;
use super::literal;
use crate::data::program::signature::Kind;
use crate::data::text::shown::{Holder, Shown};
use crate::data::text::token::{Shape, Token};
use crate::stage::values::text::Piece;

impl Binder<'_> {
    /// Notes an argument of a verb that shows text, if it is that text and is written out.
    pub(super) fn note_shown(&mut self, holder: Holder, kind: Kind, token: &Token<'_>) {
        let words = match (kind, token.shape) {
            // An emote's symbol needs no quotes.
            (Kind::Name, Shape::Word) if holder == Holder::Emote => token.raw.to_owned(),
            (Kind::Name | Kind::Text | Kind::LiveText, Shape::Text) => written_words(token),
            _ => return,
        };
        let (file, span) = (Rc::clone(self.text), token.span.clone());
        self.notes.shown.push(Shown { holder, words, file, span });
    }
}

fn written_words(token: &Token<'_>) -> String {
    let (pieces, _) = literal::pieces(token).unwrap_or_default();
    let words = pieces.iter().filter_map(|piece| match piece {
        Piece::Text(words) => Some(&**words),
        Piece::Variable(_) => None,
    });
    words.collect()
}
