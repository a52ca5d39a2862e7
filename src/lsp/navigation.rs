//! Definitions, references and the outline.

use std::path::Path;

use serde_json::{Value, json};

use super::document::Document;
use super::game::Game;
use super::uri;
use crate::data::index::{Class, Index, Role};
use crate::data::text::diagnostic::Span;

/// The protocol's numbers for kinds of symbol, which pick their icons.
mod kind {
    pub const MODULE: u8 = 2;
    pub const FUNCTION: u8 = 12;
    pub const CONSTANT: u8 = 14;
    pub const OBJECT: u8 = 19;
    pub const KEY: u8 = 20;
    pub const EVENT: u8 = 24;
}

/// `None` if there is no such file.
fn start_of(path: &Path) -> Option<Value> {
    let start = json!({ "line": 0, "character": 0 });
    let range = json!({ "start": start, "end": start });
    path.is_file().then(|| json!([{ "uri": uri::from_path(path), "range": range }]))
}

pub(super) fn definition(game: &Game<'_>, document: &Document, at: usize) -> Option<Value> {
    let mention = game.mention_at(document, at)?;
    if mention.classes[0] == Class::File {
        let (_, path) = document.includes.iter().find(|(written, _)| **written == *mention.name)?;
        return start_of(path);
    }
    if mention.classes[0] == Class::TextFile {
        let path = document.path().parent()?.join(mention.name.replace('\\', "/"));
        return start_of(&uri::tidied(&path));
    }
    let (document, definition) = game.symbol(mention).definition()?;
    Some(json!([document.location(&definition.span)]))
}

pub(super) fn references(
    game: &Game<'_>,
    document: &Document,
    at: usize,
    with_declaration: bool,
) -> Option<Value> {
    let mentions = game.symbol(game.mention_at(document, at)?).mentions.into_iter();
    let wanted = mentions.filter(|(_, mention)| with_declaration || mention.role != Role::Declares);
    Some(wanted.map(|(document, mention)| document.location(&mention.span)).collect())
}

fn entry(document: &Document, name: &str, kind: u8, whole: &Span, own: &Span) -> Value {
    // VS Code refuses the whole outline if one name is blank.
    let name = if name.trim().is_empty() { "\"\"" } else { name };
    let mut entry = json!({ "name": name, "kind": kind });
    entry["range"] = document.range(&(whole.start.min(own.start)..whole.end.max(own.end)));
    entry["selectionRange"] = document.range(own);
    entry
}

/// The declarations, the `on` lines, and the scripts with their labels.
pub(super) fn outline(document: &Document, index: &Index) -> Value {
    let line = |span: &Span| document.positions().line_around(span.start);
    let mut entries = Vec::new();
    let mut labels = vec![Vec::new(); index.sections.len()];
    for mention in index.mentions.iter().filter(|mention| mention.role == Role::Declares) {
        let span = &mention.span;
        let kind = match mention.classes[0] {
            Class::Label => {
                let after = index.sections.partition_point(|it| it.span.start <= span.start);
                if let Some(labels) = labels.get_mut(after.saturating_sub(1)) {
                    labels.push(entry(document, &mention.name, kind::KEY, span, span));
                }
                continue;
            }
            Class::Script | Class::Parameter | Class::Given => continue,
            Class::Actor => kind::OBJECT,
            Class::Map => kind::MODULE,
            _ => kind::CONSTANT,
        };
        entries.push((span.start, entry(document, &mention.name, kind, &line(span), span)));
    }
    for span in &index.handlers {
        let name = &document.clean.text[span.clone()];
        entries.push((span.start, entry(document, name, kind::EVENT, &line(span), span)));
    }
    for (section, labels) in index.sections.iter().zip(labels) {
        let start = section.span.start;
        let (name, own) = match &section.header {
            Some(header) => (&*section.name, header.clone()),
            None => ("main", start..start),
        };
        let mut script = entry(document, name, kind::FUNCTION, &section.span, &own);
        let parameters: Vec<&str> = section.parameters.iter().map(|name| &**name).collect();
        script["detail"] = parameters.join(" ").into();
        script["children"] = labels.into();
        entries.push((start, script));
    }
    entries.sort_by_key(|(start, _)| *start);
    entries.into_iter().map(|(_, entry)| entry).collect()
}
