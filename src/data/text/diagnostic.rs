//! What is wrong with a file, and where.

use std::error::Error;
use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::clean::Text;
use crate::stage::base::names::folded;

/// Problems past this many are only counted.
const KEPT: usize = 1000;
/// Past this many errors, the rest of the files is not looked at.
const COUNTED: usize = 10_000;
/// Only this many problems get a suggestion, since each looks at every name.
const SUGGESTED: usize = 100;
/// How many bytes of a long line are shown on each side of a problem.
const CONTEXT: usize = 200;

/// Bytes of a file's clean text.
pub(crate) type Span = Range<usize>;

/// An error or a warning about a file. It displays as rustc's do, with the source line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// Whether it stops the load.
    pub is_error: bool,
    /// What is wrong.
    pub message: String,
    /// What to do about it.
    pub help: Option<String>,
    /// The file's path, as it was given.
    pub file: PathBuf,
    /// From 1, or 0 if it is about the whole file.
    pub line: u32,
    /// In characters from 1, or 0 if it is about the whole file.
    pub column: u32,
    /// Its own place, and then any other that it refers to.
    excerpts: Vec<Excerpt>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Excerpt {
    place: String,
    line: u32,
    column: u32,
    text: String,
    span: Span,
    label: &'static str,
}

/// A place that a diagnostic points at.
#[cfg(feature = "lsp")]
pub(crate) struct Place<'a> {
    pub file: &'a str,
    pub line: u32,
    pub column: u32,
    /// The text that is marked there.
    pub marked: &'a str,
    pub label: &'static str,
}

#[cfg(feature = "lsp")]
impl Diagnostic {
    /// Its own place, and then any other that it refers to.
    pub(crate) fn places(&self) -> impl Iterator<Item = Place<'_>> {
        self.excerpts.iter().map(|excerpt| Place {
            file: &excerpt.place,
            line: excerpt.line,
            column: excerpt.column,
            marked: &excerpt.text[excerpt.span.clone()],
            label: excerpt.label,
        })
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let level = if self.is_error { Level::ERROR } else { Level::WARNING };
        let mut group = Group::with_title(level.primary_title(&self.message));
        for (index, excerpt) in self.excerpts.iter().enumerate() {
            let kind = if index == 0 { AnnotationKind::Primary } else { AnnotationKind::Context };
            let mark = kind
                .span(excerpt.span.clone())
                .label(Some(excerpt.label).filter(|label| !label.is_empty()));
            let snippet =
                Snippet::source(&excerpt.text).line_start(excerpt.line as usize).annotation(mark);
            // The renderer counts columns in the excerpt, which is wrong if its start is cut off.
            group = match excerpt.text[..excerpt.span.start].chars().count() + 1
                == excerpt.column as usize
            {
                true => group.element(snippet.path(&excerpt.place)),
                false => group
                    .element(
                        annotate_snippets::Origin::path(&excerpt.place)
                            .line(excerpt.line as usize)
                            .char_column(excerpt.column as usize),
                    )
                    .element(snippet),
            };
        }
        let group = group.elements(self.help.iter().map(|help| Level::HELP.message(help)));
        f.write_str(&Renderer::plain().render(&[group]))
    }
}

/// Why [`Playbook::load`](crate::data::Playbook::load) loaded nothing.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct LoadError {
    /// The errors and warnings, by file and line. Past the first thousand they are only counted.
    pub diagnostics: Vec<Diagnostic>,
    errors: usize,
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.diagnostics.iter().try_for_each(|diagnostic| writeln!(f, "{diagnostic}\n"))?;
        let shown = self.diagnostics.iter().filter(|diagnostic| diagnostic.is_error).count();
        match self.errors {
            1 => write!(f, "could not load, because of 1 error"),
            all if all == shown => write!(f, "could not load, because of {all} errors"),
            all => {
                let over = if all > COUNTED { "over " } else { "" };
                let all = all.min(COUNTED);
                write!(
                    f,
                    "could not load, because of {over}{all} errors, of which {shown} are shown"
                )
            }
        }
    }
}

/// It reads as it displays, so that `unwrap` and `?` in `main` show the source lines.
impl fmt::Debug for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

impl Error for LoadError {}

#[derive(Default)]
pub(crate) struct Problems {
    found: Vec<Diagnostic>,
    errors: usize,
    warnings: usize,
    /// The warnings that are about a file which cannot be read, as errors.
    missing_files: Option<Box<Problems>>,
}

/// A problem that has just been noted, to add to.
pub(crate) struct NewProblem<'a>(Option<&'a mut Problems>);

impl Problems {
    pub fn has_errors(&self) -> bool {
        self.errors > 0
    }

    pub fn first_message(self) -> Option<String> {
        self.found.into_iter().next().map(|first| first.message)
    }

    pub fn are_too_many(&self) -> bool {
        self.errors > COUNTED
    }

    fn add(&mut self, is_error: bool, file: &Path, message: impl fmt::Display) -> NewProblem<'_> {
        let count = if is_error { &mut self.errors } else { &mut self.warnings };
        *count += 1;
        if *count > KEPT {
            return NewProblem(None);
        }
        let message = message.to_string();
        let file = file.to_owned();
        self.found.push(Diagnostic {
            is_error,
            message,
            help: None,
            file,
            line: 0,
            column: 0,
            excerpts: Vec::new(),
        });
        NewProblem(Some(self))
    }

    pub fn about_file(&mut self, path: &Path, cause: impl fmt::Display) {
        self.add(true, path, format_args!("cannot read {}: {cause}", path.display()));
    }

    pub fn error(&mut self, text: &Text, span: Span, message: impl fmt::Display) -> NewProblem<'_> {
        self.add(true, &text.path, message).also(text, span, "")
    }

    pub fn parse_error(&mut self, text: &Text, parse_error: ParseError) {
        let problem = self.error(text, parse_error.span, parse_error.message);
        if let Some(help) = parse_error.help {
            problem.help(help);
        }
    }

    pub fn warning(
        &mut self,
        text: &Text,
        span: Span,
        message: impl fmt::Display,
    ) -> NewProblem<'_> {
        self.add(false, &text.path, message).also(text, span, "")
    }

    /// A warning that something stands in for a file. A game that is packed may have none.
    pub fn missing_file(
        &mut self,
        text: &Text,
        span: Span,
        message: impl fmt::Display,
    ) -> NewProblem<'_> {
        self.missing_files
            .get_or_insert_default()
            .error(text, span.clone(), &message)
            .help("a packed game needs every file that it names");
        self.warning(text, span, message)
    }

    /// The missing files as errors, unless there are worse ones.
    #[cfg(feature = "_shell")]
    pub fn needing_every_file(mut self) -> Self {
        match self.missing_files.take() {
            Some(missing) if !self.has_errors() => *missing,
            _ => self,
        }
    }

    fn excerpt(file: &Text, span: Span, label: &'static str) -> Excerpt {
        let text = &*file.text;
        let line = file.line_of(span.start);
        let span =
            text.floor_char_boundary(span.start)..text.ceil_char_boundary(span.end.max(span.start));
        let start = text[..span.start].rfind('\n').map_or(0, |at| at + 1);
        let end = text.floor_char_boundary(span.start + CONTEXT);
        let end = text[span.start..end].find('\n').map_or(end, |at| span.start + at);
        let column = text[start..span.start].chars().count() as u32 + 1;
        let start = start.max(text.ceil_char_boundary(span.start.saturating_sub(CONTEXT)));

        let span = span.start - start..span.end.min(end) - start;
        Excerpt {
            place: file.path.display().to_string(),
            line,
            column,
            text: text[start..end].to_owned(),
            span,
            label,
        }
    }

    /// The warnings, if there is no error.
    pub fn finish(mut self) -> Result<Vec<Diagnostic>, LoadError> {
        self.found.sort_by(|a, b| (&a.file, a.line, a.column).cmp(&(&b.file, b.line, b.column)));
        if self.has_errors() {
            Err(LoadError { diagnostics: self.found, errors: self.errors })
        } else {
            Ok(self.found)
        }
    }
}

impl NewProblem<'_> {
    fn diagnostic(&mut self) -> Option<&mut Diagnostic> {
        self.0.as_mut()?.found.last_mut()
    }

    /// Shows another place.
    pub fn also(mut self, text: &Text, span: Span, label: &'static str) -> Self {
        let excerpt = self.0.is_some().then(|| Problems::excerpt(text, span, label));
        if let Some((diagnostic, excerpt)) = self.diagnostic().zip(excerpt) {
            if diagnostic.excerpts.is_empty() {
                diagnostic.line = excerpt.line;
                diagnostic.column = excerpt.column;
            }
            diagnostic.excerpts.push(excerpt);
        }
        self
    }

    /// The first help given stays.
    pub fn help(mut self, help: impl fmt::Display) -> Self {
        if let Some(diagnostic) = self.diagnostic() {
            diagnostic.help.get_or_insert_with(|| help.to_string());
        }
        self
    }

    pub fn suggest<'n>(self, wrong: &str, known: impl IntoIterator<Item = &'n str>) -> Self {
        let is_early = self.0.as_ref().is_some_and(|problems| problems.found.len() <= SUGGESTED);
        match is_early.then(|| nearest(wrong, known)).flatten() {
            Some(name) => self.help(format_args!("did you mean `{name}`?")),
            None => self,
        }
    }
}

/// The known name that is most likely meant, if any is near.
pub(crate) fn nearest<'n>(
    wrong: &str,
    known: impl IntoIterator<Item = &'n str>,
) -> Option<&'n str> {
    let wrong = Some(folded(wrong)).filter(|wrong| wrong.len() <= 100)?;
    let limit = (wrong.chars().count() / 3).max(1);
    let similar = known.into_iter().filter(|name| name.len().abs_diff(wrong.len()) <= 2 * limit);
    // The true distance is slow to find, so names are tried in the order of a bound on it, until no
    // other can win. Among a thousand alike names, that leaves a few dozen.
    let own = Letters::of(&wrong);
    let bounded = similar.map(|name| (own.least_edits(Letters::of(name)), name));
    let mut candidates: Vec<_> = bounded.filter(|(bound, _)| *bound <= limit).collect();
    candidates.sort_unstable();
    let mut best = None;
    for (bound, name) in candidates {
        if best.is_some_and(|best| best <= (bound, name)) {
            break;
        }
        let scored = (strsim::osa_distance(&wrong, &folded(name)), name);
        if scored.0 <= limit && best.is_none_or(|best| scored < best) {
            best = Some(scored);
        }
    }
    best.map(|(_, name)| name)
}

/// The letters that a name has once or more, and twice or more, as bits. Some share a bit.
#[derive(Clone, Copy, Default)]
struct Letters {
    once: u128,
    twice: u128,
    length: usize,
}

impl Letters {
    fn of(name: &str) -> Self {
        // Folding allocates, and ASCII does not need it.
        let name = if name.is_ascii() { name.into() } else { folded(name) };
        let mut letters = Self::default();
        for c in name.chars() {
            let bit = 1 << (u32::from(c.to_ascii_lowercase()) % 128);
            letters.twice |= letters.once & bit;
            letters.once |= bit;
            letters.length += 1;
        }
        letters
    }

    /// No fewer edits turn one name into the other, since each adds one letter at most.
    fn least_edits(self, other: Self) -> usize {
        let lacking = |a: Self, b: Self| {
            ((a.once & !b.once).count_ones() + (a.twice & !b.twice).count_ones()) as usize
        };
        lacking(self, other).max(lacking(other, self)).max(self.length.abs_diff(other.length))
    }
}

/// A name in backticks, cut short if it is very long.
pub(crate) fn quoted(name: &str) -> String {
    let cut = name.floor_char_boundary(60);
    format!("`{}{}`", &name[..cut], if cut < name.len() { "…" } else { "" })
}

/// Something wrong, with any advice.
pub(crate) struct ParseError {
    pub span: Span,
    pub message: String,
    pub help: Option<&'static str>,
}

impl ParseError {
    pub fn new(span: Span, message: impl Into<String>) -> Self {
        Self { span, message: message.into(), help: None }
    }

    pub fn help(self, help: &'static str) -> Self {
        Self { help: Some(help), ..self }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_suggestion_is_the_one_that_trying_every_name_gives() {
        let parts = ["", "a", "ab", "B", "é", "ß", "1", "scene"];
        let name = |n: usize| [1, 8, 64].map(|unit| parts[n / unit % 8]).concat();
        let known: Vec<_> = (0..512).step_by(5).map(name).collect();
        for wrong in (0..512).map(name) {
            let plain = folded(&wrong);
            let limit = (plain.chars().count() / 3).max(1);
            let best = known
                .iter()
                .filter(|name| name.len().abs_diff(plain.len()) <= 2 * limit)
                .map(|name| (strsim::osa_distance(&plain, &folded(name)), &**name))
                .filter(|(distance, _)| *distance <= limit)
                .min();
            let found = nearest(&wrong, known.iter().map(String::as_str));
            assert_eq!(found, best.map(|(_, name)| name), "{wrong}");
        }
    }
}
