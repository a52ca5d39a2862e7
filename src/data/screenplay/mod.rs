//! The screenplay format. A file is read twice: for its outline, and, once every file's names are
//! known, for its code.

mod blocks;
mod compile;
mod declare;
mod game;
mod jumps;
mod play;
mod reach;
mod rest_of_line;
mod wording;

use std::ops::Range;
use std::rc::Rc;

use self::compile::compile;
#[cfg(feature = "ink")]
pub(crate) use self::compile::lone_statement;
use self::declare::Declarer;
use super::assets::Media;
use super::compile::file::{File, Precedence, ScriptOutline};
use super::compile::group::brought_in;
use super::compile::literal;
use super::program::signature::VerbTable;
use super::text::clean::Text;
use super::text::diagnostic::{ParseError, Problems, Span, quoted};
use super::text::token::{Shape, Token, scan};
use super::text::word::{Word, WordMap};

/// The part of a file that is one script.
pub(crate) struct Section {
    /// `None` if the file has no header.
    pub name: Option<Word>,
    pub header: Span,
    bytes: Range<usize>,
    first_line: u32,
    parameters: WordMap,
    calls: Vec<Word>,
}

/// One line, cut up.
struct Line<'a, 't> {
    number: u32,
    bytes: Range<usize>,
    labels: &'a [Token<'t>],
    statement: &'a [Token<'t>],
    parse_error: Option<ParseError>,
}

/// Visits the lines that are not empty, until `visit` returns `false`.
fn each_line<'t>(
    text: &'t str,
    bytes: Range<usize>,
    first_line: u32,
    mut visit: impl FnMut(Line<'_, 't>) -> bool,
) {
    let mut start = bytes.start;
    let mut tokens = Vec::new();
    for (number, line) in (first_line..).zip(text[bytes].split('\n')) {
        tokens.clear();
        let parse_error = scan(line, start, false, &mut tokens).err();
        let labelled = tokens
            .chunks_exact(2)
            .take_while(|pair| pair[0].shape != Shape::Symbol && pair[1].is(":"))
            .count();
        let (labels, statement) = tokens.split_at(2 * labelled);
        let bytes = start..start + line.len();
        start = bytes.end + 1;
        if (parse_error.is_some() || !tokens.is_empty())
            && !visit(Line { number, bytes, labels, statement, parse_error })
        {
            return;
        }
    }
}

/// Finds a file's scripts, its declarations, and the names that its statements bring in.
pub(crate) fn outline(
    text: &Rc<Text>,
    verbs: &VerbTable,
    media: &Media,
    problems: &mut Problems,
) -> File {
    let mut sections = Vec::<Section>::new();
    let mut declarer = Declarer::new(text, verbs, media, problems);
    each_line(&text.text, 0..text.text.len(), 1, |mut line| {
        if declarer.problems.are_too_many() {
            return false;
        }
        let end = text.text.len();
        if let [keyword, rest @ ..] = line.statement
            && keyword.is("script")
            && line.labels.is_empty()
        {
            let parameters = parameters(rest.get(1..).unwrap_or_default(), &mut declarer);
            let name = header(keyword, rest, line.parse_error)
                .map_err(|parse_error| declarer.parse_error(parse_error));
            match sections.last_mut() {
                Some(Section { name: None, header, .. }) => {
                    let parse_error =
                        ParseError::new(header.clone(), "this statement is in no script");
                    declarer
                        .parse_error(parse_error.help("put a line such as `script main` above it"));
                    sections.clear();
                }
                Some(last) => last.bytes.end = line.bytes.start.max(last.bytes.start),
                None => {}
            }
            // A script with no proper name is still checked, under one that nothing can refer to.
            let name = name.unwrap_or_else(|()| Word::from(&*format!("#{}", line.number)));
            let header = rest.first().unwrap_or(keyword).span.clone();
            sections.push(Section {
                name: Some(name),
                header,
                bytes: (line.bytes.end + 1).min(end)..end,
                first_line: line.number + 1,
                parameters,
                calls: Vec::new(),
            });
            return true;
        }
        if line.labels.is_empty() && play::is_handler(line.statement, verbs) {
            declarer.handler(line.statement, line.parse_error);
            return true;
        }
        if sections.is_empty() {
            if line.labels.is_empty() && declarer.declare(line.statement, &mut line.parse_error) {
                return true;
            }
            let header = line
                .labels
                .first()
                .or(line.statement.first())
                .map_or(line.bytes.clone(), |first| first.span.clone());
            sections.push(Section {
                name: None,
                header,
                bytes: line.bytes.start..end,
                first_line: line.number,
                parameters: WordMap::default(),
                calls: Vec::new(),
            });
        }
        let start = line.statement.iter().take_while(|token| token.is("meanwhile")).count();
        for (kind, name) in brought_in(&line.statement[start..], verbs) {
            let is_parameter =
                sections.last().is_some_and(|section| section.parameters.get(&name).is_some());
            if kind.is_fixed_at_load() || !is_parameter {
                declarer.declarations.note_mention(kind, &name);
            }
        }
        if let [verb, callee, ..] = &line.statement[start..]
            && (verb.is("call") || verb.is("start"))
            && let Some(section) = sections.last_mut()
        {
            section.calls.extend(literal::name(callee));
        }
        true
    });
    let mut declarations = declarer.finish();
    // A file that declares its actors wants a mistyped name to be an error.
    if !declarations.cast.has_roles() {
        declarations.introduce_mentioned();
    }
    let outline = |mut section: Section| ScriptOutline {
        calls: std::mem::take(&mut section.calls),
        parameters: section.parameters.names().map(Word::from).collect(),
        name: section.name.clone(),
        header: section.header.clone(),
        precedence: Precedence::Usual,
        compile: Box::new(move |binder| compile(&section, binder)),
    };
    File {
        text: Rc::clone(text),
        scripts: sections.into_iter().map(outline).collect(),
        declarations,
    }
}

fn header(
    keyword: &Token<'_>,
    rest: &[Token<'_>],
    parse_error: Option<ParseError>,
) -> Result<Word, ParseError> {
    let usage = "write `script NAME`, with the name in quotes if it has spaces";
    parse_error.map_or(Ok(()), Err)?;
    match rest {
        [] => Err(ParseError::new(keyword.span.clone(), "this script has no name").help(usage)),
        [name, ..] => literal::name(name).map_err(|_| {
            ParseError::new(name.span.clone(), format!("{} is not a name", quoted(name.raw)))
        }),
    }
}

/// Reads what follows a script's name. Colons may end the line.
fn parameters(tokens: &[Token<'_>], declarer: &mut Declarer<'_>) -> WordMap {
    let count = tokens.iter().rposition(|token| !token.is(":")).map_or(0, |last| last + 1);
    let mut names = WordMap::default();
    for token in &tokens[..count] {
        let is_taken = ["self", "true", "false"].iter().any(|word| token.is(word));
        let problem = match literal::variable(token) {
            Ok(name) if names.get(&name).is_some() => "is a parameter already",
            Ok(name) if !is_taken => {
                names.add(&name);
                continue;
            }
            _ => "cannot be the name of a parameter",
        };
        let error = ParseError::new(token.span.clone(), format!("{} {problem}", quoted(token.raw)));
        declarer.parse_error(error.help("write `script NAME`, and then a word for each parameter"));
        break;
    }
    names
}
