//! Help on the word under the pointer.

use serde_json::{Value, json};

use super::document::Document;
use super::game::{Found, Game};
use crate::data::index::{Checker, Class, FUNCTIONS, Keyword, OPERATORS, STATEMENTS};

/// A longer line, such as that of a whole map in JSON, is not shown.
const MAX_LINE: usize = 300;

/// Each way to use a word of the language, with what it does.
pub(super) fn usages(checker: &Checker, class: Class, word: &str) -> Vec<(String, String)> {
    let overloads = checker.verbs.overloads(word).filter(|_| class == Class::Verb);
    if let Some(overloads) = overloads {
        return overloads.iter().map(|form| (form.usage(), form.help.clone())).collect();
    }
    let keywords = match class {
        Class::Verb => STATEMENTS,
        Class::Function => FUNCTIONS,
        Class::Words(_) => OPERATORS,
        _ => &[],
    };
    let keywords = keywords.iter().filter(|keyword| keyword.word().eq_ignore_ascii_case(word));
    keywords.map(|Keyword(usage, help)| ((*usage).to_owned(), (*help).to_owned())).collect()
}

pub(super) fn as_markdown(usages: &[(String, String)]) -> String {
    let parts = usages.iter().map(|(usage, help)| format!("```scene\n{usage}\n```\n{help}"));
    parts.collect::<Vec<_>>().join("\n\n")
}

/// The line that defines a name, the comment above that line, and where it is.
fn describe(noun: &str, (document, mention): Found<'_>) -> String {
    let text = &document.clean.text;
    let line = document.positions().line_around(mention.span.start);
    let mut parts = Vec::new();
    if !mention.span.is_empty() && line.len() <= MAX_LINE {
        parts.push(format!("```scene\n{}\n```", text[line.clone()].trim()));
    }
    let above = text[..line.start].lines().rev();
    let mut comment: Vec<_> = above.map_while(|line| line.trim().strip_prefix('#')).collect();
    comment.reverse();
    if !comment.is_empty() {
        parts.push(comment.iter().map(|line| line.trim()).collect::<Vec<_>>().join("\n"));
    }
    let number = document.clean.line_of(line.start);
    parts.push(format!("{noun} `{}`, {}:{number}", mention.name, document.clean.name));
    parts.join("\n\n")
}

pub(super) fn hover(game: &Game<'_>, document: &Document, at: usize) -> Option<Value> {
    let mention = game.mention_at(document, at)?;
    let symbol = game.symbol(mention);
    let help = match (symbol.class.noun(), symbol.definition()) {
        (Some(noun), Some(definition)) => describe(noun, definition),
        (Some(_), None) => return None,
        (None, _) => as_markdown(&usages(game.checker, symbol.class, &mention.name)),
    };
    if help.is_empty() {
        return None;
    }
    let contents = json!({ "kind": "markdown", "value": help });
    Some(json!({ "contents": contents, "range": document.range(&mention.span) }))
}
