//! The screenplay format. A file is read twice: for its outline, and, once every file's names are
//! known, for its code.

mod blocks;
mod compile;
mod declare;
mod jumps;

use std::ops::Range;
use std::rc::Rc;

pub(super) use self::compile::compile;
use self::declare::Declarer;
use super::diagnostic::{Problems, Span, quoted};
use super::literal;
use super::props::{Media, Props};
use super::source::Text;
use super::token::{Flaw, Shape, Token, scan};
use super::verbs::{Kind, Verbs};
use super::word::{Thing, Word};

/// The part of a file that is one script.
pub(super) struct Section {
    /// `None` if the file has no header.
    pub name: Option<Word>,
    pub header: Span,
    bytes: Range<usize>,
    first_line: u32,
}

/// One line, cut up.
struct Line<'a, 't> {
    number: u32,
    bytes: Range<usize>,
    labels: &'a [Token<'t>],
    statement: &'a [Token<'t>],
    flaw: Option<Flaw>,
}

/// Visits the lines that are not empty, until `visit` returns `false`.
fn each_line<'t>(
    text: &'t str,
    bytes: Range<usize>,
    first_line: u32,
    mut visit: impl FnMut(Line<'_, 't>) -> bool,
) {
    let (mut start, mut tokens) = (bytes.start, Vec::new());
    for (number, line) in (first_line..).zip(text[bytes].split('\n')) {
        tokens.clear();
        let flaw = scan(line, start, false, &mut tokens).err();
        let labelled = tokens
            .chunks_exact(2)
            .take_while(|pair| pair[0].shape != Shape::Symbol && pair[1].is(":"))
            .count();
        let (labels, statement) = tokens.split_at(2 * labelled);
        let bytes = start..start + line.len();
        start = bytes.end + 1;
        if (flaw.is_some() || !tokens.is_empty())
            && !visit(Line { number, bytes, labels, statement, flaw })
        {
            return;
        }
    }
}

/// Finds a file's scripts, its declarations, and the names that its statements bring in.
pub(super) fn outline(
    text: &Rc<Text>,
    verbs: &Verbs,
    media: Media,
    problems: &mut Problems,
) -> (Vec<Section>, Props) {
    let (mut sections, mut newcomers) = (Vec::<Section>::new(), super::word::Index::default());
    let mut declarer = Declarer::new(text, media, problems);
    each_line(&text.text, 0..text.text.len(), 1, |mut line| {
        if declarer.problems.are_too_many() {
            return false;
        }
        let end = text.text.len();
        if let [keyword, rest @ ..] = line.statement
            && keyword.is("script")
            && line.labels.is_empty()
        {
            let name = header(keyword, rest, line.flaw).map_err(|flaw| declarer.flaw(flaw));
            match sections.last_mut() {
                Some(Section { name: None, header, .. }) => {
                    let flaw = Flaw::new(header.clone(), "this statement is in no script");
                    declarer.flaw(flaw.help("put a line such as `script main` above it"));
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
            });
            return true;
        }
        if sections.is_empty() {
            if line.labels.is_empty() && declarer.declare(line.statement, &mut line.flaw) {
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
            });
        }
        let start = line.statement.iter().take_while(|token| token.is("meanwhile")).count();
        for (kind, name) in brought_in(&line.statement[start..], verbs) {
            if kind == Kind::Newcomer {
                drop(newcomers.add(&name))
            } else {
                declarer.props.names.add(Thing::Pilot, &name)
            }
        }
        true
    });
    let mut props = declarer.finish();
    if props.roles.is_empty() {
        newcomers.names().for_each(|name| props.introduce(name));
    }
    (sections, props)
}

fn header(keyword: &Token<'_>, rest: &[Token<'_>], flaw: Option<Flaw>) -> Result<Word, Flaw> {
    let usage = "write `script NAME`, with the name in quotes if it has spaces";
    flaw.map_or(Ok(()), Err)?;
    match rest {
        [] => Err(Flaw::new(keyword.span.clone(), "this script has no name").help(usage)),
        [name, colon @ ..] if colon.iter().all(|token| token.is(":")) => literal::name(name)
            .map_err(|_| {
                Flaw::new(name.span.clone(), format!("{} is not a name", quoted(name.raw)))
            }),
        [.., last] => Err(Flaw::new(last.span.clone(), "a script has one name").help(usage)),
    }
}

/// The actors that a statement introduces, and the scripts that it makes pilots.
pub(super) fn brought_in(statement: &[Token<'_>], verbs: &Verbs) -> Vec<(Kind, Word)> {
    const PILOT: Kind = Kind::Listed(Thing::Pilot);
    let [verb, arguments @ ..] = statement else {
        return Vec::new();
    };
    let form = verbs.forms(verb.raw).and_then(<[_]>::first).into_iter();
    let kinds = verb
        .is("gotoscript")
        .then_some(PILOT)
        .into_iter()
        .chain(form.flat_map(|form| &form.parameters).map(|parameter| parameter.kind));
    let named = kinds.zip(arguments).filter(|(kind, token)| {
        *kind == PILOT
            || (*kind == Kind::Newcomer && matches!(token.shape, Shape::Word | Shape::Text))
    });
    named.filter_map(|(kind, token)| Some((kind, literal::name(token).ok()?))).collect()
}
