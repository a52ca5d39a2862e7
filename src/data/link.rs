//! Checking all files against each other, and compiling them.

use std::rc::Rc;

use super::binder::{Binder, Loose, Scope};
use super::code::Code;
use super::diagnostic::{Problems, Span, nearest, quoted};
use super::props::Props;
use super::screenplay::{self, Section};
use super::source::Text;
use super::verbs::{Pending, Verbs};
use super::word::{Catalogue, Index, Thing, Word};
use super::world::Compiled;

/// Only this many unset variables are compared with those that are set.
const MAX_COMPARED: usize = 100;

pub(super) struct File {
    pub text: Rc<Text>,
    pub sections: Vec<Section>,
    pub props: Props,
}

#[derive(Clone)]
pub(super) enum Entry {
    Data(Rc<Code>),
    Rust(Rc<dyn Fn() -> Pending>),
}

/// A file with no header is `main`, or goes by the file's name if that is taken.
fn name_scripts<'a>(
    files: &'a [Rc<File>],
    catalogue: &mut Catalogue,
    problems: &mut Problems,
) -> Vec<(Word, &'a File, &'a Section)> {
    let sections = || {
        files.iter().flat_map(|file| file.sections.iter().map(move |section| (&**file, section)))
    };
    let mut has_main = catalogue.scripts.get("main").is_some()
        || sections().any(|(_, section)| {
            section.name.as_ref().is_some_and(|name| name.eq_ignore_ascii_case("main"))
        });
    let (mut places, mut scripts) = (Index::<(&Text, Span)>::default(), Vec::new());
    for (file, section) in sections() {
        let name =
            section.name.clone().unwrap_or_else(|| match std::mem::replace(&mut has_main, true) {
                false => "main".into(),
                true => {
                    Word::from(&*file.text.path.file_stem().unwrap_or_default().to_string_lossy())
                }
            });
        if catalogue.scripts.get(&name).is_some() {
            let noted = problems.error(
                &file.text,
                section.header.clone(),
                format_args!("there is already a script {}", quoted(&name)),
            );
            match places.get(&name) {
                Some((text, span)) => noted.also(text, span.clone(), "the first is here"),
                None => noted.help("the game has one of that name"),
            };
        }
        places.entry(&name, || (&file.text, section.header.clone()));
        catalogue.scripts.add(&name);
        scripts.push((name, file, section));
    }
    scripts
}

#[derive(Default)]
pub(super) struct Linked {
    pub scripts: Index<Rc<Code>>,
    /// For each of the files' snippets, in order.
    pub snippets: Vec<Compiled>,
}

fn check_ids(files: &[Rc<File>], problems: &mut Problems) {
    let mut places = Index::<(&Text, &Span)>::default();
    for (file, (id, span)) in
        files.iter().flat_map(|file| file.props.ids.iter().map(move |id| (file, id)))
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

/// `catalogue` has the names that the game supplies.
pub(super) fn link(
    files: &[Rc<File>],
    verbs: &Verbs,
    mut catalogue: Catalogue,
    problems: &mut Problems,
) -> Linked {
    files.iter().for_each(|file| catalogue.extend(&file.props.names));
    let sections = name_scripts(files, &mut catalogue, problems);
    check_ids(files, problems);
    let art = catalogue.of(Thing::Art);
    for file in files {
        for (name, span) in file.props.textures.iter().filter(|(name, _)| art.get(name).is_none()) {
            span.as_ref().map(|span| {
                problems
                    .warning(
                        &file.text,
                        span.clone(),
                        format_args!("there is no picture {}", quoted(name)),
                    )
                    .help("a placeholder is drawn; put a PNG of that name beside this file")
            });
        }
        for (name, span) in file.props.wanted_art.iter().filter(|(name, _)| art.get(name).is_none())
        {
            problems
                .error(&file.text, span.clone(), format_args!("there is no art {}", quoted(name)))
                .suggest(name, art.names())
                .help("declare it with `art NAME \"FILE.png\"`");
        }
    }

    let (mut scripts, mut loose) = (Index::default(), Loose::default());
    for (name, file, section) in sections {
        let is_pilot = catalogue.of(Thing::Pilot).get(&name).is_some();
        let scope = Scope {
            verbs,
            catalogue: &catalogue,
            is_pilot,
            has_self: is_pilot,
            is_code: false,
            depth: 0,
        };
        let code = screenplay::compile(
            &name,
            section,
            Binder { scope, script: name.clone(), text: &file.text, problems, loose: &mut loose },
        );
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
        file.props.constants.iter().for_each(|(name, _)| drop(loose.set.add(name)));
        for snippet in &file.props.snippets {
            snippets.push(snippet.compile(&mut Binder {
                scope,
                script: snippet.name.clone(),
                text: &file.text,
                problems,
                loose: &mut loose,
            }));
        }
    }
    loose.set.add("lights");
    tie_up(loose, &scripts, problems);
    Linked { scripts, snippets }
}

fn tie_up(Loose { entries, set, read }: Loose, scripts: &Index<Rc<Code>>, problems: &mut Problems) {
    for (script, label, text, span) in entries {
        let labels = scripts.get(&script).map(|code| &code.entries);
        if labels.is_none_or(|labels| labels.get(&label).is_none()) {
            let message =
                format!("{} has no label {} to start from", quoted(&script), quoted(&label));
            problems
                .error(&text, span, message)
                .suggest(&label, labels.into_iter().flat_map(Index::names))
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
