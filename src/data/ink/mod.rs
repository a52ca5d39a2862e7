//! The reader of stories in ink.
//!
//! [`source`] joins a story's files, and [`trail`] compiles them. [`compiled`] takes it from there,
//! or from a `.ink.json` file. The top of the story and each knot become scripts, and
//! [`statements`] checks the lines that start with `>>>`. [`names`] finds mistyped names, and
//! [`limits`] what is too deep.

mod compiled;
mod limits;
mod names;
mod source;
mod statements;
mod trail;

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use serde_json::Value as Json;

use self::source::{Line, Reader, split_name};
use self::statements::{Prose, Statement};
use super::compile::binder::Binder;
use super::compile::file::{File, Precedence, ScriptOutline};
use super::declarations::Declarations;
use super::program::code::{Code, Op};
use super::program::story::{Knot, Story, StoryLine, TRAIL, from_ink};
use super::text::clean::Text;
use super::text::diagnostic::{Problems, quoted};
use super::text::word::{Word, WordMap};
use super::world::loader::Reading;
use crate::stage::text::locale::spellings;
use crate::util::catch_panic;

/// `language` is that of the book's translation.
pub(super) fn outline(
    text: &Rc<Text>,
    reading: &Reading<'_>,
    language: Option<&str>,
    problems: &mut Problems,
) -> Option<File> {
    let mut declarations = Declarations::default();
    let assets = &*reading.media.assets;
    let codes = language.map(spellings).unwrap_or_default();
    let mut reader = Reader { assets, codes, files: &mut declarations.files, problems };
    let file = reader.in_language(text)?;
    let is_compiled = split_name(&file.name).1.len() > ".ink".len();
    let lines = if is_compiled { Vec::new() } else { reader.read(&file)? };
    if !is_compiled && !Rc::ptr_eq(&file, text) {
        reader.codes.clear();
        names::compare(&reader.read(text)?, &lines, &file, problems);
    }
    if !names::check_source(&lines, problems) {
        return None;
    }

    let top = Word::from(split_name(&text.name).0);
    let (json, mut story_lines) = match is_compiled {
        true => (file.text.clone(), Vec::new()),
        false => trail::compile(&file, &lines, &top, problems)?,
    };
    if story_lines.is_empty() {
        let (file, verb) = (Arc::clone(&file.name), Some("ink".to_owned()));
        story_lines.push(StoryLine { file, number: 1, script: top.clone(), verb, is_text: true });
    }
    let mut json = read_json(&json, &file, is_compiled, problems)?;
    let contents = compiled::prepare(&mut json);
    if !names::check(&contents, &lines, problems) {
        return None;
    }
    let json = json.to_string();
    let shared = share_variables(&json, &file, &mut declarations, problems)?;

    let mut statements: Vec<_> = lines.iter().filter_map(Statement::of_line).collect();
    if is_compiled {
        let of_json = |(text, is_whole)| Statement::of_json(&file, text, is_whole);
        statements.extend(contents.statements.into_iter().map(of_json));
    }
    for statement in &statements {
        statement.declare(reading.verbs, &mut declarations);
    }
    declarations.introduce_mentioned();
    let story = Rc::new(Story {
        #[cfg(feature = "save")]
        knots: std::cell::OnceCell::new(),
        json,
        lines: story_lines,
        shared,
        counts: contents.counts,
        statements: statements.iter().filter_map(Statement::place).collect(),
    });

    let has_top = is_compiled
        || lines.iter().take_while(|line| line.header().is_none()).any(Line::is_content);
    let mut scripts = vec![top_script(&story, statements, &lines)];
    scripts.extend(knot_scripts(&story, contents.knots, &lines, text));
    // The top takes the file's name if `main` is taken, and a knot may have that name too.
    if scripts
        .iter()
        .any(|knot| knot.name.as_ref().is_some_and(|name| name.eq_ignore_ascii_case(&top)))
    {
        scripts[0].name = Some((*text.name).into());
    }
    if !has_top {
        // It has nothing to play, so it takes a name that no screenplay wants.
        scripts[0].name = Some((*text.name).into());
        for script in &mut scripts {
            script.precedence = Precedence::Last;
        }
    }
    // Any knot may divert to any statement.
    let calls = scripts[0].calls.clone();
    for script in &mut scripts[1..] {
        script.calls.clone_from(&calls);
    }
    Some(File { text: Rc::clone(text), scripts, declarations })
}

fn read_json(json: &str, file: &Text, is_compiled: bool, problems: &mut Problems) -> Option<Json> {
    if let Some(message) = limits::json_excess(json) {
        problems.error(file, 0..0, message);
        return None;
    }
    let mut reader = serde_json::Deserializer::from_str(json);
    reader.disable_recursion_limit();
    let error = match reader.into_iter().next() {
        Some(Err(error)) => error,
        // An empty file is refused as a story, as any other JSON is.
        other => return Some(other.and_then(Result::ok).unwrap_or_default()),
    };
    let lines_before = file.text.split_inclusive('\n').take(error.line().saturating_sub(1));
    let at = lines_before.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
    let at = if is_compiled { file.text.floor_char_boundary(at) } else { 0 };
    problems.error(file, at..at, format_args!("cannot read the compiled story: {error}"));
    None
}

/// Makes the story's global variables the file's constants, and gives their names.
fn share_variables(
    json: &str,
    file: &Text,
    declarations: &mut Declarations,
    problems: &mut Problems,
) -> Option<Vec<String>> {
    let read = catch_panic(|| {
        let story = bladeink::story::Story::new_with_seed(json, 0).map_err(|it| it.to_string())?;
        let mut names = story.get_global_variables();
        names.retain(|name| name != TRAIL);
        names.sort();
        let with_value = |name: String| Some((from_ink(&story.get_variable(&name)?)?, name));
        Ok(names.into_iter().filter_map(with_value).collect::<Vec<_>>())
    });
    let variables = read
        .unwrap_or_else(|_| Err("it is damaged".to_owned()))
        .map_err(|cause| {
            problems.error(file, 0..0, format_args!("cannot read the compiled story: {cause}"))
        })
        .ok()?;
    let mut shared = WordMap::default();
    for (value, name) in variables {
        if let Some((other, ())) = shared.find(&name) {
            let span = file.text.find(&name).map_or(0..0, |at| at..at + name.len());
            let message = format!("only ink can tell {} from {}", quoted(&name), quoted(other));
            problems
                .warning(file, span, message)
                .help("our names ignore letter case, so this variable is not shared");
        } else {
            shared.add(&name);
            declarations.constants.push((name.as_str().into(), value));
        }
    }
    Some(shared.names().map(str::to_owned).collect())
}

fn code(binder: &Binder<'_>, story: &Rc<Story>, name: Option<String>, line: u32) -> Code {
    let mut code = Code::new(binder.script.clone(), binder.text, binder.scope.is_pilot);
    code.ops.push((Op::Ink(Knot { story: Rc::clone(story), name }), line));
    code
}

/// Compiling it also checks the whole story against the other files.
fn top_script(story: &Rc<Story>, statements: Vec<Statement>, lines: &[Line]) -> ScriptOutline {
    let story = Rc::clone(story);
    let mut callees = WordMap::default();
    for callee in statements.iter().filter_map(Statement::callee) {
        callees.add(&callee);
    }
    let prose: Vec<_> = lines.iter().filter_map(Prose::of_line).collect();
    ScriptOutline {
        name: None,
        header: 0..0,
        parameters: Vec::new(),
        calls: callees.names().map(Word::from).collect(),
        precedence: Precedence::Usual,
        compile: Box::new(move |mut binder| {
            for statement in &statements {
                statement.check(&mut binder);
            }
            for line in &prose {
                line.note(&mut binder);
            }
            code(&binder, &story, None, 1)
        }),
    }
}

/// In written order, and without the functions, if the source is there to tell.
fn knot_scripts(
    story: &Rc<Story>,
    mut knots: Vec<(String, Vec<Word>)>,
    lines: &[Line],
    text: &Rc<Text>,
) -> Vec<ScriptOutline> {
    let headers = lines.iter().enumerate().filter_map(|(index, line)| {
        let header = line.header()?;
        Some((header.name, (index, header.is_function)))
    });
    let headers: HashMap<_, _> = headers.collect();
    knots.retain(|(name, _)| !headers.get(&**name).is_some_and(|(_, is_function)| *is_function));
    knots.sort_by_key(|(name, _)| (headers.get(&**name).copied(), name.clone()));
    let outline = |(name, parameters): (String, Vec<Word>)| {
        let line = headers.get(&*name).map(|(index, _)| &lines[*index]);
        let line = line.filter(|line| Rc::ptr_eq(&line.file, text));
        let (story, number) = (Rc::clone(story), line.map_or(1, Line::number));
        ScriptOutline {
            name: Some(name.as_str().into()),
            header: line.map_or(0..0, |line| line.span.clone()),
            parameters,
            calls: Vec::new(),
            precedence: Precedence::Yielding,
            compile: Box::new(move |binder| code(&binder, &story, Some(name.clone()), number)),
        }
    };
    knots.into_iter().map(outline).collect()
}
