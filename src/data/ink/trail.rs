//! Compiling a story so that it tells which of its lines have run.

use std::sync::Arc;
use std::thread;

use bladeink_compiler::{Compiler, CompilerError};

use super::source::Line;
use super::statements;
use crate::data::program::story::{StoryLine, TRAIL};
use crate::data::text::clean::Text;
use crate::data::text::diagnostic::Problems;
use crate::data::text::word::Word;
use crate::util::catch_panic;

/// The compiler needs more stack than a game's thread may have, even within our limits.
const STACK_BYTES: usize = 64 << 20;

/// Gives ink's JSON, and the lines that leave a trail. `top` is the script that starts at the top.
pub(super) fn compile(
    file: &Text,
    lines: &[Line],
    top: &Word,
    problems: &mut Problems,
) -> Option<(String, Vec<StoryLine>)> {
    let plain: String =
        lines.iter().map(|line| format!("{}{}\n", line.indent, line.code)).collect();
    // The errors are those of the story as it is written.
    let plain = to_json(&plain).map_err(|error| report(&error, file, lines, problems)).ok()?;
    let (marked, story_lines) = mark(lines, top);
    Some(to_json(&marked).map_or((plain, Vec::new()), |json| (json, story_lines)))
}

fn to_json(source: &str) -> Result<String, CompilerError> {
    let failed = || Err(CompilerError::invalid_source("the ink compiler failed on this story"));
    let compile = || catch_panic(|| Compiler::new().compile(source)).unwrap_or_else(|_| failed());
    thread::scope(|scope| {
        match thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, compile) {
            Ok(compiler) => compiler.join().unwrap_or_else(|_| failed()),
            // A target such as wasm has no threads.
            Err(_) => compile(),
        }
    })
}

fn report(error: &CompilerError, file: &Text, lines: &[Line], problems: &mut Problems) {
    let (CompilerError::InvalidSource { message, line, .. }
    | CompilerError::UnsupportedFeature { message, line, .. }) = error;
    let stated = line.and_then(|number| lines.get(number.saturating_sub(1)).or(lines.last()));
    match stated.or_else(|| line_that_has(message, lines)) {
        Some(line) => problems.error(&line.file, line.span.clone(), message),
        None => problems.error(file, 0..0, message),
    };
}

/// Errors about names come with no line, but do quote the name.
fn line_that_has<'l>(message: &str, lines: &'l [Line]) -> Option<&'l Line> {
    let quoted = message.split(['\'', '"', '`']).nth(1).or(message.rsplit(' ').next())?;
    super::names::line_with(quoted.trim_start_matches(['-', '>', ' ']), lines)
}

/// Puts a line of logic before each line where that changes nothing else.
fn mark(lines: &[Line], top: &Word) -> (String, Vec<StoryLine>) {
    let mut source = format!("VAR {TRAIL} = \"\"\n");
    let mut marked = Vec::new();
    // It is `None` in a function, so that the line which calls it stays the last to have run.
    let mut script = Some(top.clone());
    let mut previous = "";
    for line in lines.iter().filter(|line| !line.code.is_empty()) {
        if let Some(header) = line.header() {
            script = (!header.is_function).then(|| header.name.into());
        }
        if let Some(script) = script.clone().filter(|_| can_be_marked(line, previous)) {
            source += &format!("{}~ {TRAIL} = {TRAIL} + \"{} \"\n", line.indent, marked.len());
            marked.push(StoryLine {
                file: Arc::clone(&line.file.name),
                number: line.number(),
                script,
                verb: statements::verb_of(&line.code),
                is_text: !["~", "->", "<-"].iter().any(|start| line.code.starts_with(start)),
            });
        }
        source += &format!("{}{}\n", line.indent, line.code);
        previous = &line.code;
    }
    (source, marked)
}

fn can_be_marked(line: &Line, previous: &str) -> bool {
    let code = &line.code;
    let is_structure = code.starts_with(['*', '+', '-', '=', '}', '#']) && !code.starts_with("->");
    // A choice's conditions and text, and a list's items, may go on in the next line.
    let continues_choice =
        previous.starts_with(['*', '+']) && previous.ends_with(['*', '+', '}', ')']);
    let continues_list = previous.starts_with("LIST ") && previous.ends_with([',', '=']);
    !is_structure && !line.is_declaration() && !continues_choice && !continues_list
}
