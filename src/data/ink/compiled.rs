//! Reading and adjusting ink's compiled format.
//!
//! A container is a JSON array. Its last element is an object with its named children, or null.
//! Text is a string that starts with `^`.

use std::collections::BTreeSet;

use serde_json::{Value as Json, json};

use crate::data::program::story::{BY_ZERO, Counts, STATEMENT, WRITTEN};
use crate::data::text::word::Word;

#[derive(Default)]
pub(super) struct Contents {
    /// Each with its parameters.
    pub knots: Vec<(String, Vec<Word>)>,
    /// The text that each statement starts with, and whether that is all of it.
    pub statements: Vec<(String, bool)>,
    pub counts: Counts,
    /// The variables and list items that it has, anywhere.
    pub defined: BTreeSet<String>,
    /// The variables that it reads or changes.
    pub used: BTreeSet<String>,
    /// The paths that it goes to or counts, and that lead nowhere.
    pub dead_ends: BTreeSet<String>,
}

pub(super) fn prepare(story: &mut Json) -> Contents {
    let mut contents = Contents::default();
    let lists = story.get("listDefs").and_then(Json::as_object);
    for items in lists.into_iter().flat_map(|lists| lists.values().filter_map(Json::as_object)) {
        contents.defined.extend(items.keys().cloned());
    }
    let Some(root) = story.get_mut("root") else {
        return contents;
    };
    let named = root.as_array().and_then(|root| root.last()?.as_object());
    for (name, knot) in named.into_iter().flatten().filter(|(name, _)| *name != "global decl") {
        if let Some(knot) = knot.as_array() {
            contents.knots.push((name.clone(), parameters(knot)));
        }
    }
    contents.visit(root);
    contents.dead_ends.retain(|path| path.split('.').try_fold(&*root, child).is_none());
    contents
}

/// One step of a path: an index or a name.
fn child<'j>(container: &'j Json, step: &str) -> Option<&'j Json> {
    let children = container.as_array()?;
    if let Ok(index) = step.parse::<usize>() {
        return children.get(index);
    }
    let has_name = |child: &&Json| {
        child.as_array().and_then(|child| child.last()?.get("#n")).is_some_and(|name| name == step)
    };
    children.last()?.get(step).or_else(|| children.iter().find(has_name))
}

/// A knot starts by taking its arguments off the stack, the last first.
fn parameters(knot: &[Json]) -> Vec<Word> {
    let mut names: Vec<Word> =
        knot.iter().map_while(|step| Some(step.get("temp=")?.as_str()?.into())).collect();
    names.reverse();
    names
}

impl Contents {
    fn visit(&mut self, node: &mut Json) {
        match node {
            Json::Array(container) => {
                for child in &mut *container {
                    self.visit(child);
                }
                self.mark_statements(container);
            }
            Json::Object(fields) => {
                // A divert that is a value may be given to `READ_COUNT`.
                let counted = ["CNT?", "^->"].iter().filter_map(|key| fields.get(*key)?.as_str());
                for path in counted {
                    self.counts.visits.extend(path.rsplit('.').next().map(str::to_owned));
                }
                let name = |key: &str| Some(fields.get(key)?.as_str()?.to_owned());
                let assigned = name("VAR=").or_else(|| name("temp="));
                if fields.contains_key("re") {
                    self.used.extend(assigned);
                } else {
                    self.defined.extend(assigned);
                }
                self.used.extend(name("VAR?"));
                let paths = ["->", "->t->", "f()", "CNT?", "^->"].into_iter().filter_map(name);
                let is_fixed =
                    |path: &String| !path.starts_with('.') && !fields.contains_key("var");
                self.dead_ends.extend(paths.filter(is_fixed));
                for child in fields.values_mut() {
                    self.visit(child);
                }
            }
            // bladeink would panic at a divisor of zero, so it is tested first.
            Json::String(sign) if sign == "/" || sign == "%" => {
                *node = json!(["du", 0, "==", {"->": BY_ZERO, "var": true, "c": true}, sign, null]);
            }
            Json::String(command) => self.counts.reads_turns |= command.starts_with("turn"),
            _ => {}
        }
    }

    /// Marks the text of statements as [`WRITTEN`].
    ///
    /// After each line, ink runs on until it finds more text, and only then undoes what it did. If
    /// it finds choices or the end, it undoes nothing. They would then not see what a statement
    /// does to the variables, so an empty statement follows each one.
    fn mark_statements(&mut self, container: &mut [Json]) {
        let [open, close] = WRITTEN;
        let mut is_in_statement = false;
        // Text in an expression or in a tag is not printed where it stands.
        let mut is_printed = true;
        for at in 0..container.len() {
            let step = container[at].as_str().unwrap_or_default().to_owned();
            let text = step.strip_prefix('^').filter(|_| is_printed);
            let statement = text.and_then(|text| text.trim_start().strip_prefix(STATEMENT));
            if let Some(statement) = statement.filter(|_| !is_in_statement) {
                let is_whole =
                    container.get(at + 1).is_some_and(|next| next == "\n" || next == "#");
                self.statements.push((statement.trim().to_owned(), is_whole));
                is_in_statement = true;
            }
            match (&*step, text) {
                ("ev" | "#", _) => is_printed = false,
                ("/ev" | "/#", _) => is_printed = true,
                (_, Some(text)) if is_in_statement => {
                    container[at] = format!("^{open}{text}{close}").into()
                }
                ("\n", _) if is_in_statement => {
                    // It is one element, as the line end was, since paths count elements.
                    container[at] = json!(["\n", format!("^{open}{STATEMENT}"), "\n", null]);
                    is_in_statement = false;
                }
                _ => {}
            }
        }
    }
}
