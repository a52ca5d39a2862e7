//! The words that may come next.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use super::document::Document;
use super::game::Game;
use super::hover::{as_markdown, usages};
use crate::data::index::{Class, FUNCTIONS, Keyword, Mention, Role, STATEMENTS, expected_after};
use crate::data::text::token::{Shape, scan};
use crate::stage::base::names::folded;

const INCLUDABLE: [&str; 4] = ["scene", "xml", "tmx", "tmj"];

/// The protocol's number for a kind of completion, which picks its icon.
fn kind_of(class: Class) -> u8 {
    match class {
        Class::Verb | Class::Function => 3,
        Class::Script => 2,
        Class::Variable | Class::Parameter => 6,
        Class::Actor => 7,
        Class::Words(_) | Class::Literal(_) => 14,
        Class::File | Class::TextFile => 17,
        _ => 21,
    }
}

/// The folders, and the files with these extensions, that go on from what has been typed of a path.
fn files(document: &Document, typed: &str, extensions: &[&str]) -> Vec<String> {
    let start = &typed[..typed.rfind('/').map_or(0, |slash| slash + 1)];
    let folder = document.path().parent().unwrap_or(Path::new("")).join(start);
    let mut found = Vec::new();
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let (path, name) = (entry.path(), entry.file_name().to_string_lossy().into_owned());
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        if path.is_dir() && !name.starts_with('.') {
            found.push(format!("{start}{name}/"));
        } else if extensions.contains(&&*extension) && path != document.path() {
            found.push(format!("{start}{name}"));
        }
    }
    found.sort();
    found
}

/// The names of a class that the game has. `is_typed` finds the word that is being completed.
fn names(
    game: &Game<'_>,
    class: Class,
    script: &str,
    is_typed: impl Fn(&Document, &Mention) -> bool,
) -> Vec<String> {
    // These are never declared, so any mention of one counts.
    let is_free = matches!(class, Class::Item | Class::Flag | Class::Signal | Class::Name);
    let found = game.mentions().filter(|(document, mention)| {
        mention.classes[0] == class
            && (is_free || mention.role != Role::Uses)
            && (!class.is_local() || folded(&mention.script) == folded(script))
            && !is_typed(document, mention)
    });
    let found = found.map(|(_, mention)| &*mention.name);
    found.chain(game.checker.given(class)).map(str::to_owned).collect()
}

fn is_bare_word(name: &str) -> bool {
    let mut tokens = Vec::new();
    scan(name, 0, false, &mut tokens).is_ok()
        && matches!(&tokens[..], [only] if only.raw == name && only.shape != Shape::Symbol)
}

fn item(game: &Game<'_>, class: Class, name: &str) -> Value {
    let mut item = json!({ "label": name, "kind": kind_of(class) });
    let usages = usages(game.checker, class, name);
    if let Some(noun) = class.noun() {
        item["detail"] = noun.into();
    } else if let Some((usage, _)) = usages.first() {
        item["detail"] = usage.clone().into();
        item["documentation"] = json!({ "kind": "markdown", "value": as_markdown(&usages) });
    }
    item
}

pub(super) fn complete(game: &Game<'_>, document: &Document, at: usize) -> Option<Value> {
    let text = &document.clean.text;
    let line = document.positions().line_around(at);
    let section = document.index(game.checker).section_at(at);
    let expected = expected_after(&text[line.start..at], section, &game.checker.verbs)?;
    if expected.role == Role::Declares {
        return None;
    }
    let start = line.start + expected.span.start;
    let is_quoted = text[..start].ends_with(['"', '“', '„', '«']);
    let range = document.range(&(start..at));

    let mut classes = expected.classes.clone();
    let takes_name = classes.iter().any(|class| class.is_global());
    if takes_name {
        classes.insert(0, Class::Parameter);
    }
    if takes_name || classes.contains(&Class::Verb) {
        classes.push(Class::Given);
    }
    let is_typed = |file: &Document, mention: &Mention| {
        mention.span.start == start && file.uri == document.uri
    };
    let words = |keywords: &'static [Keyword]| keywords.iter().map(Keyword::word);
    let mut seen = BTreeSet::new();
    let mut items = Vec::new();
    for class in classes {
        let names = match class {
            Class::Verb => {
                let verbs = game.checker.verbs.names().map(str::to_owned);
                verbs.chain(words(STATEMENTS).map(str::to_owned)).collect()
            }
            Class::Function => words(FUNCTIONS).map(str::to_owned).collect(),
            Class::Words(_) | Class::Literal(_) => class.words(),
            Class::File => files(document, &text[start..at], &INCLUDABLE),
            Class::TextFile => files(document, &text[start..at], &["txt"]),
            _ => names(game, class, &expected.script, is_typed),
        };
        for name in names.into_iter().filter(|name| seen.insert(folded(name).into_owned())) {
            let mut item = item(game, class, &name);
            let is_path = matches!(class, Class::File | Class::TextFile);
            let needs_quotes = !is_quoted && (is_path || !is_bare_word(&name));
            let written = if needs_quotes { format!("\"{name}\"") } else { name };
            item["textEdit"] =
                Value::from_iter([("range", range.clone()), ("newText", written.into())]);
            items.push(item);
        }
    }
    Some(items.into())
}
