//! Warnings about text as it is written.

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use crate::data::compile::file::File;
use crate::data::text::diagnostic::{Problems, quoted};
use crate::data::text::shown::{Flaw, Holder, Shown, TextCheck};
use crate::stage::text::markup::{self, Node};
use crate::stage::text::shown::Template;

pub(super) fn with_declared_fonts(
    files: &[Rc<File>],
    renderer: &dyn TextCheck,
    problems: &mut Problems,
) -> Box<dyn TextCheck> {
    let mut fonts = Vec::new();
    for file in files {
        for (bytes, span) in &file.declarations.wording.fonts {
            if renderer.is_font(bytes) {
                fonts.push(Arc::clone(bytes));
            } else {
                problems
                    .warning(&file.text, span.clone(), "this is not a TrueType or OpenType font")
                    .help("the other fonts stand in for it");
            }
        }
    }
    renderer.with_fonts(&fonts)
}

/// Text with bad markup has none. That has been reported.
pub(super) fn nodes(template: &Template) -> Vec<Node> {
    markup::parse(&template.pieces, template.origin.has_markup()).unwrap_or_default()
}

pub(super) fn missing_letters(renderer: &dyn TextCheck, nodes: &[Node]) -> Option<Flaw> {
    let mut letters = String::new();
    markup::walk(nodes, &mut |node| {
        if let Node::Text(text) = node {
            letters += text;
        }
    });
    renderer.missing_letters(&letters)
}

pub(super) fn overflow(renderer: &dyn TextCheck, holder: Holder, nodes: &[Node]) -> Option<Flaw> {
    renderer.overflow(holder, &words(nodes))
}

/// Without the values, which are not known until it runs, and with each plural's longest form.
fn words(nodes: &[Node]) -> String {
    let of_node = |node: &Node| match node {
        Node::Text(text) => text.clone(),
        Node::Styled(_, inside) => words(inside),
        Node::Plural(_, forms) => {
            forms.iter().map(|(_, form)| words(form)).max_by_key(String::len).unwrap_or_default()
        }
        Node::Variable(_) | Node::Pause(_) => String::new(),
    };
    nodes.iter().map(of_node).collect()
}

pub(super) fn drawing(shown: &[Shown], renderer: &dyn TextCheck, problems: &mut Problems) {
    for text in shown {
        let nodes = nodes(&text.template);
        // A writer can see that a long option is wrapped. A translator may never play the game.
        let overflow =
            overflow(renderer, text.holder, &nodes).filter(|_| text.holder != Holder::Option);
        for (message, help) in missing_letters(renderer, &nodes).into_iter().chain(overflow) {
            problems.warning(&text.file, text.span.clone(), message).help(help);
        }
    }
}

/// Two texts with one id would share a voice clip.
pub(super) fn ids(shown: &[Shown], problems: &mut Problems) {
    let mut firsts = HashMap::new();
    for text in shown.iter().filter(|text| text.holder == Holder::Line) {
        let Some(id) = &text.template.id else {
            continue;
        };
        let first: &Shown = firsts.entry(id).or_insert(text);
        if first.template.written != text.template.written {
            let message = format!("another line has the id {}", quoted(id));
            problems
                .warning(&text.file, text.span.clone(), message)
                .also(&first.file, first.span.clone(), "the first is here")
                .help("an id names a voice clip, so give each line its own");
        }
    }
}
