//! Finding the names that a story gets wrong.
//!
//! The compiler lets some of them pass, and gives no line for the others.

use std::collections::{HashMap, HashSet};

use super::compiled::Contents;
use super::source::Line;
use crate::data::text::clean::Text;
use crate::data::text::diagnostic::{Problems, quoted};

/// Only this many names are looked for, since each is a search of the story.
const MAX_REPORTED: usize = 100;

/// The first line that has a name in its logic. The same word may be in prose.
pub(super) fn line_with<'l>(name: &str, lines: &'l [Line]) -> Option<&'l Line> {
    let has_name = |code: &str| {
        code.split(|c: char| !c.is_alphanumeric() && !"_.".contains(c)).any(|word| word == name)
    };
    let in_logic = |line: &&Line| {
        let signs = ["->", "<-", "{", "~", "=", "("];
        let start = signs.iter().filter_map(|sign| line.code.find(sign)).min();
        start.is_some_and(|start| has_name(&line.code[start..]))
    };
    // Its own header or label is not where it is used.
    let defines =
        |line: &&Line| line.code.starts_with('=') || line.code.contains(&format!(" ({name})"));
    let mut uses = lines.iter().filter(in_logic).filter(|line| !defines(line));
    uses.next().or_else(|| lines.iter().find(|line| has_name(&line.code)))
}

/// Finds what the compiler would misread. Returns whether there is none.
pub(super) fn check_source(lines: &[Line], problems: &mut Problems) -> bool {
    let mut open = Vec::new();
    let mut variables = HashSet::new();
    for line in lines {
        let name = line.header().map(|header| header.name).or(line.variable());
        let flaw = if name.is_some_and(|name| !name.is_ascii()) {
            Some("our ink compiler takes only A to Z, digits and `_` in a name")
        } else {
            let is_new = line.variable().is_none_or(|name| variables.insert(name));
            (!is_new).then_some("this variable is declared twice")
        };
        if let Some(message) = flaw {
            problems.error(&line.file, line.span.clone(), message);
            return false;
        }
        if line.header().is_some() && !open.is_empty() {
            break;
        }
        // Only a block may stay open at the end of its line, and the compiler checks the others.
        let is_block = line.code.ends_with(['{', ':']) && line.code.contains('{');
        let braces = |sign| line.code.matches(sign).count();
        if is_block && braces('{') > braces('}') {
            open.push(line);
        } else if braces('}') > braces('{') {
            open.pop();
        }
    }
    if let Some(line) = open.last() {
        problems.error(&line.file, line.span.clone(), "this `{` is not closed");
    }
    open.is_empty()
}

/// Warns of each knot and variable that a translation has lost, since screenplays go by their names.
pub(super) fn compare(
    original: &[Line],
    translated: &[Line],
    file: &Text,
    problems: &mut Problems,
) {
    fn name_of(line: &Line) -> Option<&str> {
        line.header().map(|header| header.name).or(line.variable())
    }
    let kept: HashSet<_> = translated.iter().filter_map(name_of).collect();
    for line in original {
        if let Some(name) = name_of(line).filter(|name| !kept.contains(name)) {
            problems
                .warning(file, 0..0, format_args!("this translation has no {}", quoted(name)))
                .also(&line.file, line.span.clone(), "the original has it here")
                .help("keep the names of knots and variables as they are");
        }
    }
}

/// Returns whether the story can be played.
pub(super) fn check(contents: &Contents, lines: &[Line], problems: &mut Problems) -> bool {
    let mut is_sound = true;
    let mut knots = HashMap::new();
    for (line, header) in lines.iter().filter_map(|line| Some((line, line.header()?))) {
        if let Some(first) = knots.insert(header.name, line) {
            let message = format!("there is already a knot {}", quoted(header.name));
            problems.error(&line.file, line.span.clone(), message).also(
                &first.file,
                first.span.clone(),
                "the first is here",
            );
            is_sound = false;
        }
    }
    for path in contents.dead_ends.iter().take(MAX_REPORTED) {
        let name = path.rsplit('.').next().unwrap_or(path);
        if let Some(line) = line_with(path, lines).or_else(|| line_with(name, lines)) {
            let message = format!("there is no knot, function or label {} here", quoted(name));
            problems
                .error(&line.file, line.span.clone(), message)
                .suggest(name, knots.keys().copied())
                .help("a label in another stitch needs its whole path, as in `knot.label`");
            is_sound = false;
        }
    }
    let is_plain = |name: &&String| !name.contains('.');
    for name in contents.used.difference(&contents.defined).filter(is_plain).take(MAX_REPORTED) {
        if let Some(line) = line_with(name, lines) {
            let message = format!("this story has no variable {}", quoted(name));
            problems
                .warning(&line.file, line.span.clone(), message)
                .suggest(name, contents.defined.iter().map(String::as_str))
                .help("declare it with `VAR`, even if a screenplay sets it");
        }
    }
    is_sound
}
