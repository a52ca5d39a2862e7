//! Checking all files against each other, and compiling them.

use std::collections::HashMap;
use std::rc::Rc;

use super::binder::Binder;
use super::call_syntax;
use super::file::{File, Precedence, ScriptOutline};
use super::notes::Notes;
use super::scope::Scope;
#[cfg(feature = "ink")]
use crate::data::declarations::credits::CreditsFiles;
use crate::data::declarations::game::GameLines;
use crate::data::declarations::snippet::{Compiled, Loose, Snippet, SnippetKind};
use crate::data::program::code::Code;
use crate::data::program::operand::Operand;
use crate::data::program::signature::{Kind, VerbTable};
use crate::data::text::clean::Text;
use crate::data::text::diagnostic::{Problems, Span, quoted};
use crate::data::text::mapped::Mapped;
use crate::data::text::shown::{Holder, Shown};
use crate::data::text::token::{Gap, Shape, Token, scan};
use crate::data::text::word::{Catalogue, Thing, Word, WordMap};

/// A file with no header is `main`, or goes by the file's name if that is taken.
fn name_scripts<'a>(
    files: &'a [Rc<File>],
    catalogue: &mut Catalogue,
    problems: &mut Problems,
) -> Vec<(Word, &'a File, &'a ScriptOutline)> {
    let of_file = |file: &'a Rc<File>| file.scripts.iter().map(move |outline| (&**file, outline));
    let mut outlines: Vec<_> = files.iter().flat_map(of_file).collect();
    outlines.sort_by_key(|(_, outline)| outline.precedence == Precedence::Last);
    let mut has_main = catalogue.scripts.get("main").is_some();
    let mut insisting = WordMap::default();
    for (_, outline) in &outlines {
        if let Some(name) = &outline.name {
            has_main |= name.eq_ignore_ascii_case("main");
            if outline.precedence == Precedence::Usual {
                insisting.add(name);
            }
        }
    }
    let mut places = WordMap::<(&Text, Span)>::default();
    let mut scripts = Vec::new();
    for (file, outline) in outlines {
        let name =
            outline.name.clone().unwrap_or_else(|| match std::mem::replace(&mut has_main, true) {
                false => "main".into(),
                true => {
                    Word::from(&*file.text.path.file_stem().unwrap_or_default().to_string_lossy())
                }
            });
        let is_taken = catalogue.scripts.get(&name).is_some() || insisting.get(&name).is_some();
        if is_taken && outline.precedence != Precedence::Usual {
            let message = format!("there is another script {}, which wins", quoted(&name));
            problems
                .warning(&file.text, outline.header.clone(), message)
                .help("only this story's own diverts can come to this knot");
            continue;
        }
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
        if !outline.parameters.is_empty() {
            catalogue.parameters.insert(&name, outline.parameters.clone());
        }
        scripts.push((name, file, outline));
    }
    scripts
}

#[derive(Default)]
pub(crate) struct Linked {
    pub scripts: WordMap<Rc<Code>>,
    /// For each of the files' snippets, in order.
    pub snippets: Vec<Compiled>,
    pub survey: Survey,
}

/// What is known of all the files together.
#[derive(Default)]
pub(crate) struct Survey {
    /// The text that a player can see, by file and then by place.
    pub shown: Vec<Shown>,
    /// Some expression asks where an actor is.
    pub reads_places: bool,
    /// Some line asks the host to save, load, end the game or quit.
    pub makes_requests: bool,
    /// For the statements that ink puts together as it runs.
    #[cfg(feature = "ink")]
    pub names: (VerbTable, Catalogue),
    /// For the same statements: the files of credits that each script may roll.
    #[cfg(feature = "ink")]
    pub credits: WordMap<CreditsFiles>,
}

fn all_shown(files: &[Rc<File>], mut shown: Vec<Shown>) -> Vec<Shown> {
    shown.extend(files.iter().flat_map(|file| file.declarations.unchecked.shown.clone()));
    // An actor's own name shows only if it has no other, and one place is enough for it.
    let mut settled = WordMap::default();
    for (name, role) in files.iter().flat_map(|file| file.declarations.cast.declared()) {
        if role.shown_name.is_some() {
            settled.add(name);
        }
    }
    let ranks: HashMap<_, usize> = files.iter().map(|file| &file.text.path).zip(0..).collect();
    shown.sort_by_cached_key(|text| {
        let rank = ranks.get(&text.file.path).copied().unwrap_or(usize::MAX);
        (rank, text.file.path.clone(), text.span.start)
    });
    shown.retain(|text| {
        let name = &text.template.written;
        let is_needless = text.holder == Holder::ActorName && settled.get(name).is_some();
        if text.holder == Holder::ActorName {
            settled.add(name);
        }
        !is_needless
    });
    shown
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

/// If they differed, the order of the files would decide, such as which saves a game can load.
fn check_agreement<T: PartialEq>(
    files: &[Rc<File>],
    lines: fn(&GameLines) -> &[(T, Span)],
    message: &str,
    problems: &mut Problems,
) {
    let mut all = files
        .iter()
        .flat_map(|file| lines(&file.declarations.game).iter().map(move |line| (file, line)));
    let Some((first_file, (first, first_span))) = all.next() else {
        return;
    };
    for (file, (_, span)) in all.filter(|(_, (other, _))| other != first) {
        problems.error(&file.text, span.clone(), message).also(
            &first_file.text,
            first_span.clone(),
            "the first is here",
        );
    }
}

fn check_game(files: &[Rc<File>], problems: &mut Problems) {
    check_agreement(files, |game| &game.names, "the game has another name or version", problems);
    check_agreement(files, |game| &game.titles, "the game has another `title`", problems);
    check_agreement(files, |game| &game.views, "the game has a view of another size", problems);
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

#[cfg(feature = "ink")]
fn credits_by_script(outlines: &[(Word, &File, &ScriptOutline)]) -> WordMap<CreditsFiles> {
    let mut credits = WordMap::default();
    for (name, file, _) in outlines {
        credits.insert(name, file.declarations.credits.clone());
    }
    credits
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
    check_game(files, problems);
    let art = catalogue.of(Thing::Art);
    for file in files {
        for (name, span) in
            file.declarations.unchecked.textures.iter().filter(|(name, _)| art.get(name).is_none())
        {
            if let Some(span) = span {
                let message = format!("there is no picture {}", quoted(name));
                problems
                    .missing_file(&file.text, span.clone(), message)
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

    #[cfg(feature = "ink")]
    let credits = credits_by_script(&outlines);
    let handled = scripts_for_handlers(files, &outlines);
    let mut scripts = WordMap::default();
    let mut notes = Notes::default();
    let plain = Scope::new(verbs, &catalogue);
    for (name, file, outline) in outlines {
        let is_pilot = catalogue.of(Thing::Pilot).get(&name).is_some();
        if is_pilot && !outline.parameters.is_empty() {
            problems
                .error(&file.text, outline.header.clone(), "a pilot cannot have parameters")
                .help("have the pilot `call` a script that has them");
        }
        let mut parameters = WordMap::default();
        for (index, parameter) in outline.parameters.iter().enumerate() {
            parameters.insert(parameter, index);
        }
        let has_self = is_pilot || handled.get(&name).is_some();
        let has_markup = file.declarations.wording.has_markup;
        let credits = Some(&file.declarations.credits);
        let scope = Scope {
            parameters: Some(&parameters),
            credits,
            is_pilot,
            has_self,
            has_markup,
            ..plain
        };
        let binder = Binder::new(scope, name.clone(), &file.text, problems, &mut notes);
        let code = Code { parameters: outline.parameters.clone(), ..(outline.compile)(binder) };
        scripts.entry(&name, || Rc::new(code));
    }
    let mut snippets = Vec::new();
    for file in files {
        let credits = Some(&file.declarations.credits);
        let scope = Scope { has_self: true, is_code: true, credits, ..plain };
        for (name, _) in &file.declarations.constants {
            notes.set.add(name);
        }
        for snippet in &file.declarations.unchecked.snippets {
            let name = snippet.name.clone();
            let mut binder = Binder::new(scope, name, &file.text, problems, &mut notes);
            snippets.push(snippet.compile(&mut binder).unwrap_or_default());
        }
    }
    let shown = all_shown(files, std::mem::take(&mut notes.texts).finish());
    let reads_places = notes.reads_places;
    let makes_requests = notes.makes_requests;
    notes.check(&scripts, &catalogue, problems);
    let survey = Survey {
        shown,
        reads_places,
        makes_requests,
        #[cfg(feature = "ink")]
        names: (verbs.clone(), catalogue),
        #[cfg(feature = "ink")]
        credits,
    };
    Linked { scripts, snippets, survey }
}

impl Snippet {
    fn compile(&self, binder: &mut Binder<'_>) -> Option<Compiled> {
        let Mapped { text, places } = &self.written;
        let span = places[0]..places[text.len()];
        Some(match self.kind {
            SnippetKind::Name(thing) => {
                let (shape, gap) = (Shape::Word, Gap::Plain);
                let token = Token { shape, raw: text, span, places: None, gap };
                binder.operand(Kind::Listed(thing), &token);
                Compiled::Nothing
            }
            SnippetKind::Code => {
                Compiled::Code(Rc::new(call_syntax::compile(binder, &self.written)))
            }
            SnippetKind::Condition => {
                let formula = binder.formula_in_code(&self.written)?;
                Compiled::Condition(self.loose(formula, binder))
            }
            SnippetKind::LineCondition => {
                let tokens = self.line_tokens(binder)?;
                let formula = binder.formula(&span, &tokens)?;
                Compiled::Condition(self.loose(formula, binder))
            }
            SnippetKind::LineCall => {
                let arguments = self.arguments(binder, &span)?;
                Compiled::Arguments(self.loose(arguments, binder))
            }
        })
    }

    fn line_tokens(&self, binder: &mut Binder<'_>) -> Option<Vec<Token<'_>>> {
        let mut tokens = Vec::new();
        match scan(&self.written.text, self.written.places[0], false, &mut tokens) {
            Ok(()) => Some(tokens),
            Err(error) => binder.parse_error(error),
        }
    }

    /// Checks a script's name, and compiles the arguments after it.
    fn arguments(&self, binder: &mut Binder<'_>, span: &Span) -> Option<Vec<Operand>> {
        let tokens = self.line_tokens(binder)?;
        let (name, rest) = tokens.split_first()?;
        let script = binder.operand(Kind::Script, name)?;
        let rest = binder.group_brackets(rest)?;
        binder.check_count(&script, span, rest.len());
        let arguments: Vec<_> = rest
            .iter()
            .map(|token| binder.operand(Kind::Argument, token))
            .collect::<Option<_>>()?;
        let all_tokens = [std::slice::from_ref(name), &rest].concat();
        binder.note_arguments(&all_tokens, &[&[script][..], &arguments].concat());
        Some(arguments)
    }

    fn loose<T>(&self, inner: T, binder: &Binder<'_>) -> Rc<Loose<T>> {
        Rc::new(Loose {
            inner,
            code: Rc::new(Code::new(self.name.clone(), binder.text, false)),
            line: binder.text.line_of(self.written.places[0]),
            has_faulted: false.into(),
        })
    }
}
