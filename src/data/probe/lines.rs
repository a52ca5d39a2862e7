//! The lines that scripts can come to.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::data::declarations::snippet::Compiled;
use crate::data::program::code::{Code, Op};
use crate::data::runtime::library::Library;

/// A line that does something, from [`Probe::lines`](super::Probe::lines).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[doc(hidden)]
pub struct ScriptLine {
    /// The file, as reports name it.
    pub file: String,
    /// Its number, from 1.
    pub line: u32,
    /// The script that it is in, or that it starts if it is an `on` line.
    pub script: String,
    /// Its verb in lower case. A statement such as `if` has none.
    pub verb: Option<String>,
    /// Whether an event starts it: it is an `on` line, or the first line of a world's code.
    pub is_handler: bool,
}

/// One file's lines by number.
type Lines = BTreeMap<u32, ScriptLine>;

fn add_code(lines: &mut Lines, code: &Code, mut is_handler: bool) {
    for (op, line) in &code.ops {
        if code.continuations.binary_search(line).is_ok() {
            continue;
        }
        let verb = match op {
            Op::Call(call) => Some(call.overload.name.to_string()),
            // A knot may also be reached by a divert. The story has its own list of lines.
            #[cfg(feature = "ink")]
            Op::Ink(_) => continue,
            _ => None,
        };
        lines.entry(*line).or_insert_with(|| ScriptLine {
            file: code.file.to_string(),
            line: *line,
            script: code.name.to_string(),
            verb,
            is_handler,
        });
        is_handler = false;
    }
}

/// Each with the name that its file's scripts share.
pub(super) fn of(library: &Library) -> Vec<(Arc<str>, ScriptLine)> {
    let scripts = library.scripts();
    let mut all = Vec::new();
    for file in library.files() {
        let name = &file.text.name;
        let mut lines = Lines::new();
        for handler in &file.declarations.handlers {
            let line = ScriptLine {
                file: name.to_string(),
                line: handler.line,
                script: handler.script.to_string(),
                verb: None,
                is_handler: true,
            };
            lines.insert(handler.line, line);
        }
        for snippet in &file.declarations.unchecked.snippets {
            if let Compiled::Code(code) = &*snippet.slot.borrow() {
                add_code(&mut lines, code, true);
            }
        }
        for code in scripts.iter().filter(|code| Arc::ptr_eq(&code.file, name)) {
            add_code(&mut lines, code, false);
        }
        all.extend(lines.into_values().map(|line| (Arc::clone(name), line)));
    }
    #[cfg(feature = "ink")]
    add_stories(&scripts, &mut all);
    all
}

#[cfg(feature = "ink")]
fn add_stories(scripts: &[std::rc::Rc<Code>], all: &mut Vec<(Arc<str>, ScriptLine)>) {
    for code in scripts {
        let [(Op::Ink(knot), _)] = &code.ops[..] else {
            continue;
        };
        let mut lines: Vec<_> = knot.story.lines.iter().filter(|_| knot.name.is_none()).collect();
        lines.sort_by_key(|line| (&line.file, line.number));
        for line in lines {
            let (file, script) = (line.file.to_string(), line.script.to_string());
            let verb = line.verb.clone();
            let described = ScriptLine { file, line: line.number, script, verb, is_handler: false };
            all.push((Arc::clone(&line.file), described));
        }
    }
}
