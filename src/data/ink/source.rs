//! A story's files as one list of lines.
//!
//! The compiler can follow `INCLUDE` by itself, but then gives the wrong lines for errors.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::limits::Limits;
use crate::data::assets::Assets;
use crate::data::declarations::files::NamedFiles;
use crate::data::text::clean::Text;
use crate::data::text::diagnostic::{Problems, Span};
use crate::data::text::source::{Source, read_limited};

const DECLARATIONS: [&str; 6] = ["VAR ", "CONST ", "LIST ", "EXTERNAL ", "INCLUDE ", "TODO"];

pub(super) struct Line {
    pub file: Rc<Text>,
    /// Of its code.
    pub span: Span,
    /// Without its comments and the blanks at its ends.
    pub code: String,
    /// What it starts with. It means nothing to ink, but the compiler goes by it.
    pub indent: String,
}

pub(super) struct Header<'a> {
    pub name: &'a str,
    pub is_function: bool,
}

impl Line {
    pub fn number(&self) -> u32 {
        self.file.line_of(self.span.start)
    }

    pub fn is_declaration(&self) -> bool {
        DECLARATIONS.iter().any(|word| self.code.starts_with(word))
    }

    /// Whether it makes a story do anything.
    pub fn is_content(&self) -> bool {
        let is_ending = matches!(&*self.code.replace(' ', ""), "->END" | "->DONE");
        !self.code.is_empty() && !self.code.starts_with('#') && !self.is_declaration() && !is_ending
    }

    /// The global variable that it declares.
    pub fn variable(&self) -> Option<&str> {
        Some(self.code.strip_prefix("VAR ")?.split('=').next()?.trim())
    }

    /// The knot or the function that it starts.
    pub fn header(&self) -> Option<Header<'_>> {
        let rest = self.code.strip_prefix("==")?.trim_start_matches(['=', ' ', '\t']);
        let function = rest.strip_prefix("function").filter(|rest| rest.starts_with([' ', '\t']));
        let name = function.unwrap_or(rest).trim_start().split(['(', '=', ' ', '\t']).next()?;
        Some(Header { name, is_function: function.is_some() })
    }
}

pub(super) struct Reader<'a> {
    pub assets: &'a dyn Assets,
    /// The ways to write the translation's language, the shortest last. None if there is none.
    pub codes: Vec<String>,
    pub files: &'a mut NamedFiles,
    pub problems: &'a mut Problems,
}

#[derive(Default)]
struct Lines {
    /// What each file has before its first knot. It runs where the file is included.
    top: Vec<Line>,
    knots: Vec<Line>,
    included: BTreeSet<PathBuf>,
    has_failed: bool,
}

impl Reader<'_> {
    pub fn read(&mut self, file: &Rc<Text>) -> Option<Vec<Line>> {
        let mut lines = Lines::default();
        lines.included.insert(self.assets.identity(&file.path));
        self.add(file, file.path.parent().unwrap_or(Path::new("")), 0, &mut lines);
        lines.top.append(&mut lines.knots);
        (!lines.has_failed).then_some(lines.top)
    }

    /// The file to read: `story.de.ink` in place of `story.ink`, if it is there.
    pub fn in_language(&mut self, file: &Rc<Text>) -> Option<Rc<Text>> {
        let (stem, extension) = split_name(&file.name);
        let is_translation = self.codes.iter().any(|code| stem.ends_with(&format!(".{code}")));
        let Some(shortest) = self.codes.last().filter(|_| !is_translation).cloned() else {
            return Some(Rc::clone(file));
        };
        let folder = file.path.parent().unwrap_or(&file.path);
        for code in self.codes.clone() {
            let path = self.files.add(self.assets, folder, &format!("{stem}.{code}{extension}"));
            if self.assets.exists(&path) {
                return self.open(&path, (file, 0..0));
            }
        }
        // A file of nothing but variables and functions needs none.
        let has_text = |line: &Line| !line.code.starts_with(['~', '=']) && line.is_content();
        if lines_of(file).iter().any(has_text) {
            let message =
                format!("the story {} has no translation, so it is shown as it is", file.name);
            self.problems
                .warning(file, 0..0, message)
                .help(format_args!("save one beside it as `{stem}.{shortest}{extension}`"));
        }
        Some(Rc::clone(file))
    }

    /// `blamed` is the place that names the file.
    fn open(&mut self, path: &Path, blamed: (&Text, Span)) -> Option<Rc<Text>> {
        match self.assets.open(path).and_then(read_limited) {
            Ok(bytes) => Source::new(path, bytes).decode(self.problems).map(Rc::new),
            Err(cause) => {
                let message = format!("cannot include {}: {cause}", path.display());
                self.problems.error(blamed.0, blamed.1, message);
                None
            }
        }
    }

    fn add(&mut self, file: &Rc<Text>, root: &Path, depth: usize, lines: &mut Lines) {
        let mut knots = Vec::new();
        let mut limits = Limits::new(depth);
        for line in lines_of(file) {
            if let Some(message) = limits.excess(&line.code) {
                self.problems.error(file, line.span, message);
                lines.has_failed = true;
                return;
            }
            if let Some(written) = line.code.strip_prefix("INCLUDE ") {
                self.include(written.trim(), &line, root, depth, lines);
            } else if knots.is_empty() && line.header().is_none() {
                lines.top.push(line);
            } else {
                knots.push(line);
            }
        }
        lines.knots.append(&mut knots);
    }

    /// ink's paths start from the story's first file. Some tools take them from the includer.
    fn include(
        &mut self,
        written: &str,
        line: &Line,
        root: &Path,
        depth: usize,
        lines: &mut Lines,
    ) {
        let is_from_root = self.assets.exists(&self.assets.find(root, written));
        let folder = line.file.path.parent().filter(|_| !is_from_root).unwrap_or(root);
        let path = self.files.add(self.assets, folder, written);
        if lines.included.insert(self.assets.identity(&path)) {
            let file = self.open(&path, (&line.file, line.span.clone()));
            match file.and_then(|file| self.in_language(&file)) {
                Some(file) => self.add(&file, root, depth + 1, lines),
                None => lines.has_failed = true,
            }
        }
    }
}

/// Splits `story.ink.json` into `story` and `.ink.json`.
pub(super) fn split_name(name: &str) -> (&str, &str) {
    name.split_at(name.to_ascii_lowercase().rfind(".ink").unwrap_or(name.len()))
}

fn lines_of(file: &Rc<Text>) -> Vec<Line> {
    let text = without_comments(&file.text);
    let line = |whole: &str| {
        let code = whole.trim();
        let start = code.as_ptr().addr() - text.as_ptr().addr();
        Line {
            file: Rc::clone(file),
            span: start..start + code.len(),
            code: code.to_owned(),
            indent: whole[..whole.len() - whole.trim_start().len()].to_owned(),
        }
    };
    text.lines().map(line).collect()
}

/// Blanks take their place, so that every other byte stays where it is.
fn without_comments(text: &str) -> String {
    let mut kept = String::with_capacity(text.len());
    let mut rest = text;
    while let Some(c) = rest.chars().next() {
        let comment = if rest.starts_with("//") {
            rest.find('\n').unwrap_or(rest.len())
        } else if let Some(inside) = rest.strip_prefix("/*") {
            inside.find("*/").map_or(rest.len(), |end| end + 4)
        } else {
            0
        };
        if comment == 0 {
            kept.push(c);
        }
        kept.extend(rest[..comment].bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }));
        rest = &rest[comment.max(c.len_utf8())..];
    }
    kept
}
