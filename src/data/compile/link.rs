//! Checking all files against each other, and compiling them.

use std::rc::Rc;

use super::binder::{Binder, Scope, Unresolved};
use super::call_syntax;
use super::file::{File, ScriptOutline};
use crate::data::declarations::snippet::{Compiled, Snippet, SnippetKind};
use crate::data::program::code::Code;
use crate::data::program::condition::Condition;
use crate::data::program::signature::{Kind, VerbTable};
use crate::data::text::clean::Text;
use crate::data::text::diagnostic::{Problems, Span, nearest, quoted};
use crate::data::text::mapped::Mapped;
use crate::data::text::token::{Shape, Token, scan};
use crate::data::text::word::{Catalogue, Thing, Word, WordMap};

/// Only this many unset variables are compared with those that are set.
const MAX_COMPARED: usize = 100;

/// A file with no header is `main`, or goes by the file's name if that is taken.
fn name_scripts<'a>(
    files: &'a [Rc<File>],
    catalogue: &mut Catalogue,
    problems: &mut Problems,
) -> Vec<(Word, &'a File, &'a ScriptOutline)> {
    let outlines =
        || files.iter().flat_map(|file| file.scripts.iter().map(move |outline| (&**file, outline)));
    let mut has_main = catalogue.scripts.get("main").is_some()
        || outlines().any(|(_, outline)| {
            outline.name.as_ref().is_some_and(|name| name.eq_ignore_ascii_case("main"))
        });
    let mut places = WordMap::<(&Text, Span)>::default();
    let mut scripts = Vec::new();
    for (file, outline) in outlines() {
        let name =
            outline.name.clone().unwrap_or_else(|| match std::mem::replace(&mut has_main, true) {
                false => "main".into(),
                true => {
                    Word::from(&*file.text.path.file_stem().unwrap_or_default().to_string_lossy())
                }
            });
        if catalogue.scripts.get(&name).is_some() {
            let problem = problems.error(
                &file.text,
                outline.header.clone(),
                format_args!("there is already a script {}", quoted(&name)),
            );
            match places.get(&name) {
                Some((text, span)) => problem.also(text, span.clone(), "the first is here"),
                None => problem.help("the game has one of that name"),
            };
        }
        places.entry(&name, || (&file.text, outline.header.clone()));
        catalogue.scripts.add(&name);
        scripts.push((name, file, outline));
    }
    scripts
}

#[derive(Default)]
pub(crate) struct Linked {
    pub scripts: WordMap<Rc<Code>>,
    /// For each of the files' snippets, in order.
    pub snippets: Vec<Compiled>,
}

fn check_ids(files: &[Rc<File>], problems: &mut Problems) {
    let mut places = WordMap::<(&Text, &Span)>::default();
    for (file, (id, span)) in files
        .iter()
        .flat_map(|file| file.declarations.unchecked.ids.iter().map(move |id| (file, id)))
    {
        if let Some((text, first)) = places.get(id) {
            problems
                .error(
                    &file.text,
                    span.clone(),
                    format_args!("there is already an element with the id {}", quoted(id)),
                )
                .also(text, (*first).clone(), "the first is here");
        }
        places.entry(id, || (&file.text, span));
    }
}

/// A `door` or an `item` with no place needs an object to take it from.
fn check_objects(files: &[Rc<File>], problems: &mut Problems) {
    if files.iter().all(|file| file.declarations.unchecked.wanted_objects.is_empty()) {
        return;
    }
    let mut objects = WordMap::default();
    let elements = files.iter().flat_map(|file| &file.declarations.elements);
    for id in elements.filter_map(|element| element.id.as_ref()) {
        objects.add(id);
    }
    for file in files {
        let wanted = &file.declarations.unchecked.wanted_objects;
        for (name, span) in wanted.iter().filter(|(name, _)| objects.get(name).is_none()) {
            problems
                .error(
                    &file.text,
                    span.clone(),
                    format_args!("no map has an object {}", quoted(name)),
                )
                .suggest(name, objects.names())
                .help("give it a place with `at X Y`, or name an object so in Tiled");
        }
    }
}

/// The scripts in which `self` is the player: those that `on` lines name, and all that they call.
fn scripts_for_handlers(files: &[Rc<File>], outlines: &[(Word, &File, &ScriptOutline)]) -> WordMap {
    let handlers = files.iter().flat_map(|file| &file.declarations.handlers);
    let mut to_visit: Vec<_> = handlers.map(|handler| &handler.script).collect();
    let mut found = WordMap::default();
    if to_visit.is_empty() {
        return found;
    }
    let mut calls = WordMap::default();
    for (name, _, outline) in outlines {
        calls.entry(name, || &outline.calls);
    }
    while let Some(name) = to_visit.pop() {
        if found.get(name).is_none() {
            found.add(name);
            to_visit.extend(calls.get(name).into_iter().copied().flatten());
        }
    }
    found
}

/// `catalogue` has the names that the game supplies.
pub(crate) fn link(
    files: &[Rc<File>],
    verbs: &VerbTable,
    mut catalogue: Catalogue,
    problems: &mut Problems,
) -> Linked {
    for file in files {
        catalogue.extend(&file.declarations.names);
    }
    let outlines = name_scripts(files, &mut catalogue, problems);
    check_ids(files, problems);
    check_objects(files, problems);
    let art = catalogue.of(Thing::Art);
    for file in files {
        for (name, span) in
            file.declarations.unchecked.textures.iter().filter(|(name, _)| art.get(name).is_none())
        {
            if let Some(span) = span {
                let message = format!("there is no picture {}", quoted(name));
                problems
                    .warning(&file.text, span.clone(), message)
                    .help("a placeholder is drawn; put a PNG of that name beside this file");
            }
        }
        for (name, span) in file
            .declarations
            .unchecked
            .wanted_art
            .iter()
            .filter(|(name, _)| art.get(name).is_none())
        {
            problems
                .error(&file.text, span.clone(), format_args!("there is no art {}", quoted(name)))
                .suggest(name, art.names())
                .help("declare it with `art NAME \"FILE.png\"`");
        }
    }

    let handled = scripts_for_handlers(files, &outlines);
    let mut scripts = WordMap::default();
    let mut unresolved = Unresolved::default();
    for (name, file, outline) in outlines {
        let is_pilot = catalogue.of(Thing::Pilot).get(&name).is_some();
        let scope = Scope {
            verbs,
            catalogue: &catalogue,
            is_pilot,
            has_self: is_pilot || handled.get(&name).is_some(),
            is_code: false,
            depth: 0,
        };
        let code = (outline.compile)(Binder {
            scope,
            script: name.clone(),
            text: &file.text,
            problems,
            unresolved: &mut unresolved,
        });
        scripts.entry(&name, || Rc::new(code));
    }
    let scope = Scope {
        verbs,
        catalogue: &catalogue,
        is_pilot: false,
        has_self: true,
        is_code: true,
        depth: 0,
    };
    let mut snippets = Vec::new();
    for file in files {
        for (name, _) in &file.declarations.constants {
            unresolved.set.add(name);
        }
        for snippet in &file.declarations.unchecked.snippets {
            snippets.push(snippet.compile(&mut Binder {
                scope,
                script: snippet.name.clone(),
                text: &file.text,
                problems,
                unresolved: &mut unresolved,
            }));
        }
    }
    unresolved.set.add("lights");
    check_unresolved(unresolved, &scripts, problems);
    Linked { scripts, snippets }
}

fn check_unresolved(
    Unresolved { entries, set, read }: Unresolved,
    scripts: &WordMap<Rc<Code>>,
    problems: &mut Problems,
) {
    for (script, label, text, span) in entries {
        let labels = scripts.get(&script).map(|code| &code.entries);
        if labels.is_none_or(|labels| labels.get(&label).is_none()) {
            let message =
                format!("{} has no label {} to start from", quoted(&script), quoted(&label));
            problems
                .error(&text, span, message)
                .suggest(&label, labels.into_iter().flat_map(WordMap::names))
                .help("it must be in no `repeat`, `together` or `first`");
        }
    }
    for (name, (text, span, is_unlikely)) in
        read.iter().filter(|(name, _)| set.get(name).is_none()).take(MAX_COMPARED)
    {
        let help =
            match nearest(name, set.names().chain(["true", "false"])).filter(|_| name.len() > 3) {
                Some(other) => format!("did you mean `{other}`?"),
                None if *is_unlikely => {
                    "a bare word here is a variable; text goes in double quotes".to_owned()
                }
                None => continue,
            };
        problems
            .warning(
                text,
                span.clone(),
                format_args!("no script sets the variable {}", quoted(name)),
            )
            .help(help);
    }
}

impl Snippet {
    pub fn compile(&self, binder: &mut Binder<'_>) -> Compiled {
        let Mapped { text, places } = &self.written;
        let span = places[0]..places[text.len()];
        let mut check_name = |kind| {
            let span = span.clone();
            let token =
                Token { shape: Shape::Word, raw: text, span, places: None, after_comma: false };
            binder.operand(kind, &token);
            Compiled::Nothing
        };
        let condition = match self.kind {
            SnippetKind::Name(thing) => return check_name(Kind::Listed(thing)),
            SnippetKind::Script => return check_name(Kind::Script),
            SnippetKind::Code => {
                return Compiled::Code(Rc::new(call_syntax::compile(binder, &self.written)));
            }
            SnippetKind::Condition => call_syntax::compile_condition(binder, &self.written),
            SnippetKind::LineCondition => {
                let mut tokens = Vec::new();
                match scan(text, span.start, false, &mut tokens) {
                    Ok(()) => Condition::parse(binder, &span, &tokens),
                    Err(parse_error) => binder.parse_error(parse_error),
                }
            }
        };
        condition.map_or(Compiled::Nothing, |condition| {
            let code = Rc::new(Code::new(self.name.clone(), binder.text, false));
            Compiled::Condition(Rc::new((condition, code)))
        })
    }
}
